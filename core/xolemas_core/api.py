"""The public names of docs/reference/api.md. They wrap the model, which stays free to change.

numba is imported by the first call that needs it.
"""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from xolemas_core import model
from xolemas_core.files import scenario_reader, scenario_writer
from xolemas_core.files import team as team_files
from xolemas_core.files.api_arguments import (
    given,
    instance,
    path_text,
    read_actor,
    read_controlled,
    read_path,
    read_seed,
    read_threads,
)
from xolemas_core.files.double import load_double
from xolemas_core.files.file_value import suggestion
from xolemas_core.files.recording import recording_data
from xolemas_core.files.rules import check_rule_count, is_rule, read_rule, rule_fields
from xolemas_core.files.saps import SAP_KEYS, read_sap
from xolemas_core.files.settings import read_settings
from xolemas_core.files.shipped_scenarios import find_scenario
from xolemas_core.model import InputError, limits
from xolemas_core.model.difficulty import Aim
from xolemas_core.model.loopholes import loophole_data, report_figures
from xolemas_core.model.objective_wording import hunters_goal_words, pickup_data, prey_goal_words
from xolemas_core.model.optional_packages import how_to_install
from xolemas_core.model.portrait import portrait_data
from xolemas_core.model.rule_from_picture import is_firm_must, must_as_rule
from xolemas_core.model.rule_wording import rule_sentences
from xolemas_core.model.score import USUAL_GAMES
from xolemas_core.model.settings import RANGES
from xolemas_core.model.team_fit import check_plays_a_part, team_notes, without_pictures

if TYPE_CHECKING:
    from xolemas_core.env import PursuitEnv

FileName = str | os.PathLike[str]
_BRAINS = (model.Brain.LEARN, *model.SCRIPTED)


class _Details(NamedTuple):
    rules: list[dict[str, int]]
    moods: list[dict[str, str]]
    taken: list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game, as `xolemas play --json` gives it."""

    caught: bool
    winner: Literal["hunters", "prey"] | None = None
    """None if time ran out."""
    turns: int
    fitness: int
    fitness_measure: str = model.Fitness.MANHATTAN.value
    """What `fitness` adds up.

    A game's is always the Manhattan distance, whatever learning lowers.
    """
    trace: list[dict[str, list[Any]]] = field(repr=False)
    """The start and each turn's end: `[x, y, facing]` by agent, without prey that are caught."""
    actions: list[dict[str, str]] = field(repr=False)
    """Each turn's new choices; a busy agent makes none."""
    seed: int

    _details: ClassVar[_Details] = _Details([], [], [])
    """`play` sets each game's own. It is no field, as the fields are those of every --json."""

    @property
    def rules(self) -> list[dict[str, int]]:
        """For each turn, by agent, the place of the rule that held for its choice, if one did."""
        return self._details.rules

    @property
    def moods(self) -> list[dict[str, str]]:
        """For each turn, the mood of each learning agent that has moods and is still free."""
        return self._details.moods

    @property
    def taken(self) -> list[dict[str, Any]]:
        """The items that were taken, in order: each with its `turn`, `prey`, `kind` and `at`."""
        return self._details.taken


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """The result of many games. One that the hunters do not win counts with the turn limit."""

    games: int
    caught_rate: float
    prey_win_rate: float = 0.0
    mean_turns: float
    seed: int


@dataclass(frozen=True, kw_only=True)
class Portrait:
    """How one character behaves, as an entry of `portraits` in `xolemas evaluate --json`."""

    agent: str
    text: str = field(repr=False)
    games: int
    activities: dict[str, float]
    moods: dict[str, float]
    usual_distance: int | None
    closest_distance: int | None
    catch_share: float | None
    rules: list[dict[str, Any]] = field(repr=False)
    sidelined: bool
    sharers: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Loophole:
    """One way to beat a team, as an entry of `loopholes` in `xolemas loopholes --json`."""

    kind: str
    words: str
    prey: str
    cells: list[list[int]] = field(repr=False)
    ease: float
    starts: int
    wins: bool


@dataclass(frozen=True, kw_only=True)
class Loopholes:
    """What a search of the prey's moves found, as `xolemas loopholes --json` gives it."""

    escape_rate: float
    win_rate: float
    games: int
    proven: int
    unbeatable: bool
    unbeatable_proven: bool
    loopholes: list[Loophole]
    ways_to_win: dict[str, bool]
    examples: list[Game] = field(repr=False)
    seed: int


class Scenario:
    """A level with its agents, coaching and settings, from `load_scenario`. It never changes."""

    def __init__(self, _model: model.Scenario) -> None:
        if not isinstance(_model, model.Scenario):
            raise InputError("a Scenario comes from load_scenario()")
        self._model = _model

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}>"

    @property
    def name(self) -> str:
        """The scenario's title."""
        return self._model.name

    @property
    def agents(self) -> dict[str, str]:
        """The role of each agent, in the order of the file."""
        return {agent.name: agent.role.value for agent in self._model.agents}

    @property
    def goals(self) -> dict[str, str]:
        """What the `hunters` and the `prey` play for, in words."""
        level = self._model.level
        return {"hunters": hunters_goal_words(level), "prey": prey_goal_words(level)}

    @property
    def zones(self) -> dict[str, tuple[int, int, int, int]]:
        """The x, y, width and height of each zone."""
        return {zone.name: (*zone.area,) for zone in self._model.level.zones}

    @property
    def items(self) -> dict[str, list[tuple[int, int]]]:
        """The cells on which each kind of item lies at the start."""
        level = self._model.level
        return {
            kind: [item.cell for item in level.all_items if item.group.kind == kind]
            for kind in level.item_kinds
        }

    @property
    def rules(self) -> dict[str, list[str]]:
        """The rules of each agent that has any, as sentences, in the order that it tries them."""
        level, coaching = self._model.level, self._model.coaching
        return {
            agent.name: rule_sentences(level, rules)
            for agent in level.agents
            if (rules := coaching.rules_of(agent.name))
        }

    def with_coaching(
        self,
        agent: str,
        board: Mapping[str, Sequence[int | str]] | None = None,
        action: str | Sequence[str] | None = None,
        **more: object,
    ) -> "Scenario":
        """Return a copy with one more hint or, given `when`, one more rule after the others.

        The arguments are the keys of a file's `[[coaching]]`. A rule needs no board.
        """
        scenario, coaching = self._model, self._model.coaching
        coached = read_actor(given(agent, "agent"), scenario)
        keys = {"board": board, "action": action, **more}
        value = given({key: one for key, one in keys.items() if one is not None}, "coaching")
        if is_rule(value):
            rule = read_rule(rule_fields(value), scenario, coached)
        else:
            sap = read_sap(value.table(("board", "action"), SAP_KEYS), scenario, coached)
            if not is_firm_must(scenario, sap):
                return Scenario(scenario.with_coaching(saps=(*coaching.saps, sap)))
            rule = must_as_rule(scenario, sap)
        check_rule_count(value, rules := (*coaching.rules, rule))
        return Scenario(scenario.with_coaching(rules=rules))

    def without_coaching(self) -> "Scenario":
        """Return a copy without hints and plays. Rules and drills are kept."""
        return Scenario(self._model.uncoached)

    def with_settings(self, **settings: object) -> "Scenario":
        """Return a copy with other settings of learning, named as in a file's `[learning]`."""
        return Scenario(read_settings(given(settings, "settings"), self._model))

    def with_brain(self, agent: str, brain: FileName) -> "Scenario":
        """Return a copy in which an agent has another brain.

        That is a name such as `cunning` or `learn`, or the file of a captured one.
        """
        driven = read_actor(given(agent, "agent"), self._model)
        if isinstance(brain, str) and brain in _BRAINS:
            return Scenario(self._model.with_brain([driven], model.Brain(brain)))
        if not os.path.lexists(name := path_text(brain, "brain")):
            raise InputError(f"{name}: no such file or brain; {suggestion(name, _BRAINS)}")
        double = load_double(read_path(name))
        # Two agents may be given different brains of one name.
        is_taken = any(
            other.name == double.name and other != double
            for other in self._model.attachments.doubles
        )
        double = replace(double, name=f"{driven.name}={name}") if is_taken else double
        return Scenario(self._model.driven(driven.name, double))

    def save(self, path: FileName) -> None:
        """Write a scenario file, with its captured brains.

        A scenario that is there is kept as a copy.
        """
        if problem := scenario_writer.save_scenario(self._model, read_path(path)).problem:
            warnings.warn(problem, stacklevel=2)


class Team:
    """The SAPs of every agent, coached and learned, from `Learner.team` or `load_team`.

    It never changes.
    """

    def __init__(self, _model: model.Team, _scenario: model.Scenario | None = None) -> None:
        if not isinstance(_scenario, model.Scenario):
            raise InputError("a Team comes from Learner.team() or load_team()")
        self._model, self._scenario = _model, _scenario

    def __repr__(self) -> str:
        return f"<Team of {len(self._model.saps)} SAPs for {self._scenario.name!r}>"

    @property
    def learned_against(self) -> str | None:
        """The setting `opponents` that it last learned under, or None if that is not known.

        It is "one-game" if every game was the same. Such a team is not ready for a player.
        """
        return self._model.learned_against and self._model.learned_against.value

    def save(self, path: FileName) -> None:
        """Write a team file."""
        team_files.save_team(self._model, read_path(path), self._scenario)

    def notes(self, scenario: Scenario) -> list[str]:
        """Return sentences on how the team lags behind a scenario; none if it fits."""
        level = instance(scenario, Scenario, "scenario")._model
        return team_notes(level, self._read_for(level))

    def _read_for(self, scenario: model.Scenario) -> model.Team:
        """It goes through all that its file would, and so takes its rules along."""
        rules = without_pictures(self._scenario.played_by(self._model).coaching.rules)
        team = replace(self._model, rules=rules)
        if scenario.game_definition == self._scenario.game_definition:
            return team
        text = team_files.team_text(team_files.with_home_map(team, self._scenario))
        return team_files.parse_team(text, scenario, "team")

    def _fitted_to(self, scenario: model.Scenario) -> model.Team:
        from xolemas_core.coaching.level_transfer import transplanted

        check_plays_a_part(scenario, team := self._read_for(scenario))
        return transplanted(scenario, team)


class Learner:
    """Learns a team for a scenario, under its settings.

    It works only when called, and belongs to one thread.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        seed: int | None = None,
        threads: int | None = None,
        team: Team | None = None,
    ) -> None:
        """Begin a run. Given a team, what that has learned is the first generation."""
        from xolemas_core.learn.learner import make_learner

        taught = instance(scenario, Scenario, "scenario")._model
        self._begin = partial(
            make_learner, seed=read_seed(seed, taught.settings.seed), runner=read_threads(threads)
        )
        self._learner = self._begin(taught)
        if team is not None:
            onward_from = instance(team, Team, "team")._fitted_to(taught)
            self._learner.step()
            self._learner.adopt(onward_from)

    @property
    def seed(self) -> int:
        """The seed that repeats this run."""
        return self._learner.seed

    @property
    def generation(self) -> int:
        """How many generations have been learned."""
        return self._learner.generation

    @property
    def has_succeeded(self) -> bool:
        """Whether the best team wins a full set of games."""
        return self.generation > 0 and self._learner.has_succeeded

    def step(self) -> None:
        """Learn for one generation."""
        self._learner.step()

    def run(self, generations: int | None = None, *, keep_going: bool | None = None) -> None:
        """Learn until the first success, or for so many more generations.

        The defaults are the scenario's.
        """
        from xolemas_core.learn.unattended_run import run

        settings = self._learner.scenario.settings
        more = given(settings.generations if generations is None else generations, "generations")
        goes_on = (
            bool(settings.keep_going)
            if keep_going is None
            else given(keep_going, "keep_going").flag()
        )
        run(self._learner, self.generation + more.whole(*RANGES["generations"]), keep_going=goes_on)

    def recoach(self, scenario: Scenario) -> None:
        """Go on with the coaching of a scenario that is the same in all else."""
        old, new = self._learner.scenario, instance(scenario, Scenario, "scenario")._model
        way, share = new.settings.recoaching, new.settings.keep_share
        if new.game_definition != old.game_definition or new.settings != replace(
            old.settings, recoaching=way, keep_share=share
        ):
            raise InputError(
                "recoaching cannot change the level, the agents or the settings; make a new Learner"
            )
        if self.generation:
            self._learner.recoach(new, way)
        else:
            self._learner = self._begin(new)

    def team(self) -> Team:
        """Return the best team so far, as `xolemas learn` would save it. Asking changes nothing."""
        from xolemas_core.learn.shrinking import shrink

        scenario = self._learner.scenario
        team = (
            shrink(scenario, self._learner.best_team(), self.seed)
            if self.generation
            else scenario.coaching.team
        )
        return Team(team, scenario)


def load_scenario(name: FileName) -> Scenario:
    """Read a scenario from a file, or by the name of a shipped one."""
    return Scenario(scenario_reader.load_scenario(find_scenario(path_text(name, "name"))))


def load_team(path: FileName, scenario: Scenario) -> Team:
    """Read a team file, and check it against the scenario."""
    level = instance(scenario, Scenario, "scenario")._model
    return Team(team_files.load_team(read_path(path), level), level)


def _line_up(scenario: Scenario, team: Team | None) -> tuple[model.Scenario, model.Team]:
    level = instance(scenario, Scenario, "scenario")._model
    players = (
        level.coaching.team if team is None else instance(team, Team, "team")._fitted_to(level)
    )
    if notes := team and team.notes(scenario):
        warnings.warn(
            f"{' '.join(notes)} Learner(scenario, team=team) learns on from it.", stacklevel=3
        )
    return level.played_by(players), players


def play(scenario: Scenario, team: Team | None = None, *, seed: int | None = None) -> Game:
    """Play one game. Without a team, the coaching plays alone."""
    from xolemas_core.game.playing_teams import play as play_game

    seed = read_seed(seed)
    level, players = _line_up(scenario, team)
    return _public_game(level, play_game(level, players, seed), seed)


def _public_game(level: model.Scenario, game: model.Recording, seed: int) -> Game:
    fields: dict[str, Any] = recording_data(game)
    rules: list[dict[str, int]] = [{} for _ in range(game.turns)]
    for (name, turn), place in game.rules_applied.items():
        rules[turn][name] = place
    moods = [
        {
            agent.name: agent.mood_named(game.beliefs[agent.name][turn].awareness.mood)
            for agent in level.level.coachable
            if agent.moods and agent.name in board
        }
        for turn, board in enumerate(game.trace[:-1])
    ]
    played = Game(**fields, seed=seed)
    object.__setattr__(played, "_details", _Details(rules, moods, pickup_data(level.level, game)))
    return played


def evaluate(
    scenario: Scenario,
    team: Team | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Evaluation:
    """Play games that learning never saw: by default 1,000, or one where there is no chance."""
    from xolemas_core.game.playing_teams import evaluate as play_games

    (level, players), seed = _line_up(scenario, team), read_seed(seed)
    usual = USUAL_GAMES if level.level.has_chance else 1
    count = usual if games is None else given(games, "games").whole(1, limits.GAMES)
    score = play_games(level, players, count, seed, read_threads(threads))
    return Evaluation(
        games=count,
        caught_rate=score.rate,
        prey_win_rate=score.prey_rate,
        mean_turns=score.mean_turns,
        seed=seed,
    )


def loopholes(
    scenario: Scenario,
    team: Team | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Loopholes:
    """Search the prey's moves against a team: by default from 100 starts, or the only one."""
    from xolemas_core.study.loopholes import find_loopholes

    (level, players), seed = _line_up(scenario, team), read_seed(seed)
    count = None if games is None else given(games, "games").whole(1, limits.GAMES)
    report = find_loopholes(level, players, count, seed, read_threads(threads))
    return Loopholes(
        **report_figures(report),
        loopholes=[Loophole(**loophole_data(one)) for one in report.loopholes],
        examples=[_public_game(level, one.game, seed) for one in report.examples],
        seed=seed,
    )


def weaken(
    scenario: Scenario,
    team: Team,
    *,
    catches: float | None = None,
    player_wins: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Team:
    """Return a team with the flaws that leave it a share of catches, or the prey a share of wins.

    Where the prey have no objective, they win by lasting. A share that is missed gives a warning.
    """
    from xolemas_core.study import difficulty

    if (catches is None) == (player_wins is None):
        raise InputError("give either catches or player_wins")
    aim, share = (Aim.PLAYER_WINS, player_wins) if catches is None else (Aim.CATCHES, catches)
    wanted, level = given(share, aim).share(), instance(scenario, Scenario, "scenario")._model
    players = instance(team, Team, "team")._fitted_to(level)
    found = difficulty.weaken(level, players, wanted, read_seed(seed), read_threads(threads), aim)
    if found.shortfall:
        warnings.warn(f"The team {found}. {found.shortfall}", stacklevel=2)
    return Team(found.team, level)


def portraits(
    scenario: Scenario,
    team: Team | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
) -> dict[str, Portrait]:
    """Describe each agent whose brain is `learn`, from games that learning never saw."""
    from xolemas_core.study.portraits import portray

    found = portray(*_line_up(scenario, team), read_seed(seed), read_threads(threads))
    return {one.agent: Portrait(**portrait_data(one)) for one in found}


def parallel_env(
    scenario: Scenario,
    team: Team | None = None,
    *,
    agents: Iterable[str] | None = None,
    render_mode: Literal["rgb_array"] | None = None,
    flat: bool = False,
) -> "PursuitEnv":
    """Return a PettingZoo environment in which the caller controls some agents.

    By default they are those that learn, or else the hunters. With `flat`, an observation is
    one array, as SuperSuit's wrappers need, and the action mask is in the infos.
    """
    try:
        from xolemas_core.env import PursuitEnv
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("pettingzoo", "gymnasium"):
            raise
        raise InputError(f"this needs PettingZoo; {how_to_install('pettingzoo')}") from error
    if render_mode not in (None, "rgb_array"):
        given(render_mode, "render_mode").expected('"rgb_array" or None')
    is_flat = given(flat, "flat").flag()
    level, players = _line_up(scenario, team)
    return PursuitEnv(level, players, read_controlled(agents, level), render_mode, is_flat)
