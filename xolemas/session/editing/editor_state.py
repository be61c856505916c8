"""Everything that undo restores, and the edits that can be made to it."""

from dataclasses import dataclass, field, replace
from typing import Any

from xolemas.session.editing.starting_boards import first_sketch
from xolemas_core.model import (
    Awareness,
    DrawnPlay,
    Order,
    Picture,
    Pose,
    Rule,
    Sap,
    Scenario,
    Situation,
    Team,
)
from xolemas_core.model.playbooks import holder_for, playbook_holders, with_places_changed
from xolemas_core.model.population_edit import AdoptTeam, PopulationEdit


@dataclass(frozen=True)
class EditorState:
    """A scenario and the situation on its coaching board.

    While a SAP is being edited, moving a piece changes that SAP. Otherwise the picture is a sketch,
    which changes nothing until an action is drawn on it. A rule does not depend on its picture, so
    moving a piece closes an open rule, and begins a sketch.
    """

    scenario: Scenario
    picture: Picture
    agent: str | None
    """Whose playbook is open."""
    editing: int | None = None
    """The id of a SAP."""
    team: Team | None = None
    """The team of that SAP, if it is a learned one."""
    chosen_play: str = ""
    population_edit: PopulationEdit | None = None
    """What was last done to the learner's population."""
    awareness: Awareness = field(default_factory=Awareness)
    """That of the agent whose playbook is open."""
    open_rule: int | None = None
    """The id of a rule of that agent. No SAP is being edited then."""

    @classmethod
    def of(cls, scenario: Scenario) -> "EditorState":
        """Return the state in which a scenario opens."""
        coachable = [agent.name for agent in playbook_holders(scenario)]
        cards: list[Rule | Sap] = [*scenario.coaching.rules, *scenario.coaching.saps]
        coached = [card.agent for card in cards if card.agent in coachable]
        return cls(scenario, first_sketch(scenario), next(iter(coached + coachable), None))

    def with_other_scenario(self, scenario: Scenario) -> "EditorState":
        """Swap in another scenario. The board stays only if level and coaching are the same."""
        if (scenario.game_definition, scenario.coaching.learner_input) == (
            self.scenario.game_definition,
            self.scenario.coaching.learner_input,
        ):
            return replace(self, scenario=scenario)
        fresh = EditorState.of(scenario)
        return (
            replace(fresh, agent=self.agent)
            if any(own.name == self.agent for own in playbook_holders(scenario))
            else fresh
        )

    @property
    def playbook(self) -> tuple[Sap, ...]:
        """The hints of the agent whose playbook is open."""
        return self.scenario.coaching.team.of(self.agent or "")

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules of the agent whose playbook is open."""
        return self.scenario.coaching.rules_of(self.agent or "")

    @property
    def rule(self) -> Rule | None:
        """The open rule."""
        return next((rule for rule in self.rules if rule.id == self.open_rule), None)

    @property
    def current(self) -> Sap | None:
        """The SAP on the board, of the agent whose playbook is open."""
        return self.drawn_for(self.agent or "")

    @property
    def play(self) -> DrawnPlay | None:
        """The play on the board: the chosen one, or else one that is on and begins there."""
        there = [play for play in self.scenario.coaching.plays if play.picture == self.picture]
        chosen = [play for play in there if play.name == self.chosen_play]
        return next(iter(chosen + [play for play in there if play.is_on]), None)

    @property
    def situation(self) -> Situation:
        """The board, with what the agent whose playbook is open knows of it."""
        return Situation(self.picture, self.awareness)

    @property
    def missing(self) -> list[str]:
        """The agents that are not on the board yet."""
        return [agent.name for agent in self.scenario.agents if agent.name not in self.picture]

    def drawn_for(self, agent: str) -> Sap | None:
        """Return an agent's SAP for exactly this board, if it has one."""
        if self.rule_for(agent):
            return None
        if self.team and agent == self.agent:
            return next(sap for sap in self.team.saps if sap.id == self.editing)
        drawn = [
            sap for sap in self.scenario.coaching.team.of(agent) if sap.picture == self.picture
        ]
        drawn = [sap for sap in drawn if agent != self.agent or sap.awareness == self.awareness]
        return min(drawn, key=lambda sap: sap.id != self.editing, default=None)

    def rule_for(self, agent: str) -> Rule | None:
        """Return the rule that an agent shows: the open one, or its last for exactly this board.

        An agent that goes by offsets shows only an open one, so that drawing gives it hints.
        """
        if agent == self.agent:
            return self.rule
        if not any(one.name == agent and one.is_tactical for one in self.scenario.agents):
            return None
        rules = reversed(self.scenario.coaching.rules_of(agent))
        return next((rule for rule in rules if rule.picture == self.picture), None)

    def rule_number(self, rule: Rule) -> int:
        """Return a rule's place among its agent's, from 1."""
        return [other.id for other in self.scenario.coaching.rules_of(rule.agent)].index(
            rule.id
        ) + 1

    def number(self, sap: Sap) -> int:
        """A SAP's place among its agent's coached or learned ones, from 1."""
        kind = self.team.learned if self.team and not sap.coached else self.scenario.coaching.saps
        return [other.id for other in kind if other.agent == sap.agent].index(sap.id) + 1

    def with_sap_open(self, sap: Sap, team: Team | None = None) -> "EditorState":
        """Open a SAP for editing. A learned one needs its team."""
        return replace(
            self,
            picture=sap.picture,
            agent=sap.agent,
            editing=sap.id,
            team=team,
            awareness=sap.awareness,
            open_rule=None,
        )

    def with_rule_open(self, rule: Rule) -> "EditorState":
        """Open a rule, on its picture if it has one."""
        return replace(
            self.sketching(rule.picture or self.picture),
            agent=rule.agent,
            awareness=rule.awareness,
            open_rule=rule.id,
        )

    def sketching(self, picture: Picture) -> "EditorState":
        """Put a picture on the board, with no SAP or rule being edited."""
        return replace(self, picture=picture, editing=None, team=None, open_rule=None)

    def with_agent(self, agent: str) -> "EditorState":
        """Open another agent's playbook on the same board, with the rule that it shows there.

        For an agent that only shares one, that is its model's.
        """
        if agent == self.agent or (agent := holder_for(self.scenario, agent)) == self.agent:
            return self
        if rule := self.rule_for(agent):
            return self.with_rule_open(rule)
        return replace(self.sketching(self.picture), agent=agent, awareness=Awareness())

    def with_piece(self, name: str, pose: Pose) -> "EditorState":
        """Move a piece on the board, and in the SAP that is being edited."""
        picture = self.picture | {name: pose}
        state = (
            self.with_changed(self.current, picture=picture)
            if self.editing and self.current
            else self
        )
        return replace(state, picture=picture, open_rule=None)

    def with_awareness(self, awareness: Awareness) -> "EditorState":
        """Change what the agent knows, on the board and in its SAP for that board."""
        state = self.with_changed(self.current, awareness=awareness) if self.current else self
        return replace(state, awareness=awareness)

    def with_situation(self, agent: str | None, situation: Situation) -> "EditorState":
        """Open an agent's playbook on a situation, with no SAP being edited."""
        return replace(
            self.sketching(situation.picture), agent=agent, awareness=situation.awareness
        )

    def with_moment_of(self, agent: str, situation: Situation) -> "EditorState":
        """Open an agent's situation. If it only shares a playbook, its model takes its place."""
        holder = holder_for(self.scenario, agent)
        picture = with_places_changed(situation.picture, agent, holder)
        return self.with_situation(holder, Situation(picture, situation.awareness))

    def with_model_in_place_of(self, agent: str) -> "EditorState":
        """Let an agent that only shares a playbook change places with its model on the board."""
        holder = holder_for(self.scenario, agent)
        if agent in (holder, self.agent):
            return self
        picture = with_places_changed(self.picture, agent, holder)
        return replace(self, picture=picture, editing=None, team=None)

    @property
    def playbook_names(self) -> list[str]:
        """The agents whose playbooks can be opened. The open one is always among them."""
        holders = playbook_holders(self.scenario)
        coachable = self.scenario.level.coachable
        return [one.name for one in coachable if one in holders or one.name == self.agent]

    def with_order(self, agent: str, order: Order) -> "EditorState":
        """Adds a SAP, or changes the one that the agent already has for this very situation."""
        state = replace(self.with_agent(agent), open_rule=None)
        if state.current:
            return state.with_changed(state.current, **order._asdict())
        situation = Situation(self.scenario.level.in_order(self.picture), state.awareness)
        return state._with_coached([*self.scenario.coaching.saps, Sap.of(agent, situation, order)])

    def with_changed(self, sap: Sap, **changes: Any) -> "EditorState":
        """Replace fields of a coached or a learned SAP."""
        if self.team and not sap.coached:
            return self._with_learned(
                [replace(s, **changes) if s.id == sap.id else s for s in self.team.saps]
            )
        return self._with_coached(
            [replace(s, **changes) if s.id == sap.id else s for s in self.scenario.coaching.saps]
        )

    def with_copy(self, sap: Sap) -> "EditorState":
        """Insert a copy after a coached SAP, and open the copy."""
        copy, coaching = sap.copy(), list(self.scenario.coaching.saps)
        coaching.insert([other.id for other in coaching].index(sap.id) + 1, copy)
        return self._with_coached(coaching).with_sap_open(copy)

    def without(self, sap: Sap) -> "EditorState":
        """Delete a SAP. Editing moves on to a neighbour, so several can be deleted in a row."""
        if self.team and not sap.coached:
            state = self._with_learned([other for other in self.team.saps if other.id != sap.id])
            rest = [
                other
                for other in self.team.learned
                if other.agent == sap.agent and other.id != sap.id
            ]
            if rest:
                return state.with_sap_open(rest[min(self.number(sap), len(rest)) - 1], state.team)
            return state.sketching(self.picture)
        state = self._with_coached(
            [other for other in self.scenario.coaching.saps if other.id != sap.id]
        )
        if self.editing and state.playbook:
            return state.with_sap_open(
                state.playbook[min(self.number(sap), len(state.playbook)) - 1]
            )
        return state.sketching(self.picture)

    def with_promoted(self, sap: Sap) -> "EditorState":
        """Turn a learned SAP into a coached one, and open it."""
        coached = replace(sap, coached=True)
        return (
            self.without(sap)
            ._with_coached([*self.scenario.coaching.saps, coached])
            .with_sap_open(coached)
        )

    def with_moved(self, sap: Sap, number: int) -> "EditorState":
        """Gives a SAP of the open playbook another place in it. Other agents' SAPs keep theirs."""
        playbook = [other for other in self.playbook if other.id != sap.id]
        playbook.insert(max(number - 1, 0), sap)
        coaching = [
            playbook.pop(0) if other.agent == sap.agent else other
            for other in self.scenario.coaching.saps
        ]
        return self._with_coached(coaching).with_sap_open(sap)

    def with_settings(self, **changes: Any) -> "EditorState":
        """Return a copy with these settings of learning replaced."""
        return self.with_scenario(settings=replace(self.scenario.settings, **changes))

    def with_scenario(self, **changes: Any) -> "EditorState":
        """Return a copy with these fields of the scenario replaced."""
        return replace(self, scenario=replace(self.scenario, **changes))

    def with_coaching(self, **changes: Any) -> "EditorState":
        """Return a copy with these fields of the scenario's coaching replaced."""
        return replace(self, scenario=self.scenario.with_coaching(**changes))

    def with_attachments(self, **changes: Any) -> "EditorState":
        """Return a copy with these attachments of the scenario replaced."""
        return replace(self, scenario=self.scenario.with_attachments(**changes))

    def _with_coached(self, saps: list[Sap]) -> "EditorState":
        return self.with_coaching(saps=tuple(saps))

    def _with_learned(self, saps: list[Sap]) -> "EditorState":
        original = self.team or Team()
        team = replace(original, saps=tuple(saps))
        return (
            self
            if team == original
            else replace(self, team=team, population_edit=AdoptTeam(team, original))
        )
