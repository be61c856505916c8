"""Puts edits of the level into the document, after saying what they would lose."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.editing.level_edits import (
    revised,
    settled,
    with_agent_changed,
    with_appearance_changed,
)
from xolemas.session.editing.patrol_edits import with_patrol
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas_core.model import Agent, Cell, InputError, Level, Scenario
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.objective_losses import objective_losses
from xolemas_core.model.objective_wording import prey_goal_words, prey_words
from xolemas_core.model.patrol_rules import patrol_rule, with_patrol_rule
from xolemas_core.model.wording import listed

_MOST_LOSSES_NAMED = 10
_MANY_MORE_ITEMS = 5


class LevelEditor(QObject):
    """Applies edits to the level, and asks first if coaching or teams would lose by them."""

    changed = Signal()
    """The level or the chosen agent has changed.

    It also follows an edit that was turned down, so that its field goes back.
    """
    refused = Signal(str)
    remarked = Signal(str)
    """What an edit has done besides what was asked."""

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        confirm: Callable[[str], bool],
        parent: QObject,
    ) -> None:
        """`confirm` puts a question to the user, and returns whether they agree."""
        super().__init__(parent)
        self._document = document
        self._team_selection = team_selection
        self._confirm = confirm
        self._chosen = 0
        self._is_asking = False
        document.opened.connect(self.changed)
        document.scenario_edited.connect(self.changed)

    @property
    def scenario(self) -> Scenario:
        """The scenario that is open."""
        return self._document.scenario

    @property
    def agent(self) -> Agent:
        """The agent that the forms are about: the chosen one, or else the first."""
        return next(
            (agent for agent in self.scenario.agents if agent.id == self._chosen),
            self.scenario.agents[0],
        )

    def choose(self, agent: Agent) -> None:
        """Make the forms show an agent."""
        self._chosen = agent.id
        self.changed.emit()

    def change_agent(self, what: str, **changes: Any) -> None:
        """Replace fields of the chosen agent. `what` names them in the undo history."""
        agent = self.agent
        self.choose(agent)
        self.apply(
            f"change the {what} of {agent.name}",
            lambda old: settled(with_agent_changed(old, agent, **changes), agent),
        )

    def change_appearance(self, what: str, **changes: str) -> None:
        """Replace the chosen agent's colour or sprite. `what` names it in the undo history."""
        agent = self.agent
        self.apply(
            f"change the {what} of {agent.name}",
            lambda old: with_appearance_changed(old, agent, **changes),
        )

    def change_patrol(self, name: str, points: Sequence[Cell]) -> None:
        """Replace the points of an agent's patrol. Its first points bring a rule to walk them."""
        is_new = bool(points) and not self.scenario.agent(name).patrol
        is_made = self.apply(
            f"change the patrol of {name}",
            partial(with_patrol, name=name, points=points),
            lambda new: with_patrol_rule(new, name) if is_new else new,
        )
        if is_made and (rule := patrol_rule(self.scenario, name)):
            self._document.show(self._document.state.with_rule_open(rule))

    def change_map(self, text: str, edit: Callable[[Scenario], Scenario]) -> None:
        """Make an edit of the walls or the size, and say what went with the floor."""
        old = self.scenario.level
        if self.apply(text, edit) and (losses := objective_losses(old, self.scenario.level)):
            self.remarked.emit(f"With that went {listed(losses)}. Undo brings it all back.")

    def apply(
        self,
        text: str,
        edit: Callable[[Scenario], Scenario],
        recoach: Callable[[Scenario], Scenario] = lambda scenario: scenario,
    ) -> bool:
        """Make an edit as one step of undo, and return whether it was made.

        `recoach` changes the coaching, once that has followed the level.
        """
        if self._is_asking:  # a field that loses the focus to the question reports once more
            return False
        try:
            edited = edit(self.scenario)
            state, losses = revised(self._document.state, edited)
            state = replace(state, scenario=recoach(state.scenario))
        except InputError as error:
            self.refused.emit(f"Could not {text}: {error}.")
        else:
            if state.scenario != self.scenario and self.may_lose(
                text, losses + self._team_losses(edited)
            ):
                old = self.scenario.level
                self._document.edit(text, state)
                self._announce_goal(old)
                return True
        self.changed.emit()
        return False

    def _announce_goal(self, old: Level) -> None:
        level = self.scenario.level
        opening = f"To win, {prey_words(level)} must now"
        if level.prey_wins and level.prey_wins != old.prey_wins:
            self.remarked.emit(f"{opening} {prey_goal_words(level)}.")
        elif level.items_needed >= old.items_needed + _MANY_MORE_ITEMS:
            self.remarked.emit(
                f"{opening} take {level.items_needed:,} items, not {old.items_needed:,}. "
                "For fewer, choose “collecting some”, or undo."
            )

    def _team_losses(self, edited: Scenario) -> list[str]:
        """Of the run's and the loaded teams. `revised` lists those of the scenario's own."""
        revision, teams = LevelChange(self.scenario, edited), self._team_selection.options
        others = (option for option in teams if option not in self.scenario.attachments.teams)
        return [
            loss
            for option in others
            for loss in revision.team_losses(title_of(option), teams[option])
        ]

    def may_lose(self, text: str, losses: list[str]) -> bool:
        """Return whether an edit may go ahead, asking first if it has losses."""
        if not losses:
            return True
        if more := losses[_MOST_LOSSES_NAMED:]:
            losses = [*losses[:_MOST_LOSSES_NAMED], f"and {len(more)} more"]
        question = "\n".join(
            (
                f"If you {text}, this is lost:\n",
                *(f"•  {loss}" for loss in losses),
                "\nUndo brings it back.",
            )
        )
        self._is_asking = True
        is_allowed = self._confirm(question)
        self._is_asking = False
        return is_allowed
