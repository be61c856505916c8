"""Sorts ways out into the few loopholes that a designer would tell apart, and ranks them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from xolemas_core.game.interruption import check_stop
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import Action, Cell, Drill, Pose, Recording, Trick
from xolemas_core.model.loopholes import (
    EASY,
    LARGEST_SPOT,
    USUAL_STARTS,
    KeptWay,
    Loophole,
    LoopholeKind,
)
from xolemas_core.study.cheap_tricks import plain_running
from xolemas_core.study.trick_trials import TrickTrials, Walk, Way

_KINDS = list(LoopholeKind)
_ON_THE_SPOT = LoopholeKind.IDLE, LoopholeKind.STAND, LoopholeKind.PACE
_MOST_OF_A_KIND = {
    LoopholeKind.PACE: 2,
    LoopholeKind.CIRCUIT: 2,
    LoopholeKind.DODGE: 1,
    LoopholeKind.TIMING: 1,
}
_MOST_OF_OTHER_KINDS, _MOST_WITHOUT_WIN, _MOST_LOOPHOLES = 3, 2, 8
_RATED_OF_A_SHAPE, _RATED_OF_A_GROUP = 10, 3
_OFTEN = 0.3
"""Plain running is a find if a simple prey gets away in this share of its games."""
_LONGEST_LAP, _LONGEST_PLAIN_LEAD = 48, 16
"""In cells."""
_SAME_SPOT, _SAME_CELLS = 4, 0.6
"""Spots so many cells apart are one, as are laps or routes that share so much of their cells."""
_RUN_UPS = 4, 8, 0, 16, 32
"""A drill begins so many moves before its spot or lap: the first of these that works."""


@dataclass
class _Find:
    """A way, where it happens, and the longer ways that come to the same."""

    trials: TrickTrials
    way: Way
    others: list["_Find"] = field(default_factory=list)
    is_idle: bool = False

    @cached_property
    def walk(self) -> Walk:
        return self.trials.walk(self.trials.played([self.way]), self.way.trick)

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.walk.cells

    @cached_property
    def area(self) -> frozenset[Cell]:
        return frozenset(self.cells)

    @cached_property
    def ease(self) -> float:
        return self.trials.ease(self.way)

    @cached_property
    def shape(self) -> LoopholeKind:
        """Its kind, were it easy."""
        if self.way.is_win and self.trials.packed.scenario.level.prey_wins:
            return LoopholeKind.ROUTE
        if len(self.area) == 1:
            return LoopholeKind.IDLE if self.is_idle else LoopholeKind.STAND
        if len(self.area) <= LARGEST_SPOT:
            return LoopholeKind.PACE
        if not self.walk.approach or len(self.area) < len(self.cells):
            return LoopholeKind.DODGE
        crosses_edge = any(map(sum, zip(*(move.step for move in self.way.trick.lap), strict=True)))
        is_long = len(self.cells) > _LONGEST_LAP
        return LoopholeKind.CIRCUIT if is_long or crosses_edge else LoopholeKind.LAP

    @property
    def kind(self) -> LoopholeKind:
        """A short way to a spot or a short lap needs no timing, only to keep going."""
        is_plain = (
            self.shape in (LoopholeKind.IDLE, LoopholeKind.STAND, LoopholeKind.LAP)
            and len(self.walk.approach) - 1 <= _LONGEST_PLAIN_LEAD
        )
        return self.shape if is_plain or self.ease >= EASY else LoopholeKind.TIMING

    @property
    def starts(self) -> int:
        return len({one.way.start for one in (self, *self.others)})

    def is_like(self, other: "_Find") -> bool:
        if self.way.is_win != other.way.is_win:
            return False
        if self.shape in _ON_THE_SPOT and other.shape in _ON_THE_SPOT:
            world = self.trials.packed.scenario.world
            offset = world.offset(Pose(*self.cells[0]), Pose(*other.cells[0]))
            return self.is_idle or other.is_idle or sum(map(abs, offset)) <= _SAME_SPOT
        return len(self.area & other.area) >= _SAME_CELLS * len(self.area | other.area)

    def covers(self, other: "_Find") -> bool:
        """Whether to keep this one is to keep the other, which must be no simpler."""
        return self.is_like(other) and _KINDS.index(self.shape) <= _KINDS.index(other.shape)


def name_loopholes(
    trials: TrickTrials, ways: Sequence[Way], searched: int
) -> tuple[tuple[Loophole, ...], tuple[KeptWay, ...]]:
    """Return the loopholes in the ways out from so many starts, and how the kept ways stand."""
    groups, kept = _grouped(_worth_naming(trials, ways, searched)), []
    for way in trials.packed.scenario.coaching.ways_to_win:
        check_stop()
        tried = _tried_again(trials, way)
        is_open = bool(tried.trials.succeed(tried.trials.played([tried.way]), True)[0])
        groups = [group for group in groups if not (is_open and tried.covers(group))]
        kept.append(KeptWay(way, is_open, _loophole(tried)))
    found = list(map(_loophole, _ranked(groups)))
    is_idle = any(one.kind is LoopholeKind.IDLE for one in (*found, *(way.shown for way in kept)))
    named = {one.way.trick for one in found} | {one.way.trick for one in kept}
    if not is_idle and (running := _running(trials, ways, searched, named)):
        # Plain running that is kept stays open while it works, whatever became of its example.
        same = [at for at, one in enumerate(kept) if one.way.name == running.way.name]
        for at in same:
            kept[at] = KeptWay(kept[at].way, True, running)
        found = found if same else [running, *found][:_MOST_LOOPHOLES]
    return tuple(found), tuple(kept)


def _running(
    trials: TrickTrials, ways: Sequence[Way], searched: int, named: set[Trick | None]
) -> Loophole | None:
    """Return the find that plain running works, if it does, with an example not yet `named`."""
    if not ways or trials.packed.scenario.level.prey_wins:
        return None
    share, attempts = plain_running(trials, ways[0].trick.agent)
    if share < _OFTEN:
        return None
    # A brain's moves may meet other luck when they are replayed. Then a way out is the example.
    examples = *trials.that_work(attempts), *reversed(ways)
    example = _loophole(_Find(trials, min(examples, key=lambda way: way.trick in named)))
    way, drill = (one._replace(name=LoopholeKind.RUN.words) for one in (example.way, example.drill))
    starts = max(round(share * min(searched, USUAL_STARTS)), 1)
    return example._replace(kind=LoopholeKind.RUN, way=way, drill=drill, ease=share, starts=starts)


def _worth_naming(trials: TrickTrials, ways: Sequence[Way], searched: int) -> Iterator[_Find]:
    """Where a player need not move at all, only a better result is worth another find."""
    idle = {way.start: way for way in ways if _is_idle(way.trick)}
    is_common = 2 * len(idle) >= searched
    for way in ways:
        still = idle.get(way.start)
        if not still or way is still or way.is_win > still.is_win:
            yield _Find(trials, way, is_idle=way is still and is_common)


def _is_idle(trick: Trick) -> bool:
    return not trick.lead and trick.lap == (Action.STAY,)


def _grouped(finds: Iterator[_Find]) -> list[_Find]:
    """Return the simplest find of each place, with the others of that place."""

    def simplicity(find: _Find) -> tuple[int, int]:
        check_stop()
        return _KINDS.index(find.shape), len(find.walk.approach) + len(find.cells)

    groups = list[_Find]()
    for find in sorted(finds, key=simplicity):
        check_stop()
        if group := next((group for group in groups if group.is_like(find)), None):
            group.others.append(find)
        else:
            groups.append(find)
    return groups


def _ranked(groups: list[_Find]) -> list[_Find]:
    """Return the easiest few. Only the most common of each shape are rated."""
    rated, shapes = list[_Find](), Counter[tuple[bool, LoopholeKind]]()
    for group in sorted(groups, key=lambda group: -group.starts):
        shapes[group.way.is_win, group.shape] += 1
        if shapes[group.way.is_win, group.shape] <= _RATED_OF_A_SHAPE:
            members = [group, *group.others]
            best = min(members[:_RATED_OF_A_GROUP], key=_rank)
            best.others = [one for one in members if one is not best]
            rated.append(best)
    chosen = list[_Find]()
    for find in sorted(rated, key=_rank):
        peers = [one for one in chosen if one.way.is_win == find.way.is_win]
        same = [one for one in peers if one.kind is find.kind]
        if same and find.kind is LoopholeKind.TIMING:
            same[0].others += [find, *find.others]
        most = _MOST_OF_A_KIND.get(find.kind, _MOST_OF_OTHER_KINDS)
        if len(same) < most and (find.way.is_win or len(peers) < _MOST_WITHOUT_WIN):
            chosen.append(find)
    return chosen[:_MOST_LOOPHOLES]


def _rank(find: _Find) -> tuple[bool, int, float, int]:
    return not find.way.is_win, _KINDS.index(find.kind), -find.ease, -find.starts


def _tried_again(trials: TrickTrials, way: Drill) -> _Find:
    """Return a kept way as a find. With chance, it is the first of many games that it wins.

    They have the luck of the window's search, so a way that needs luck is judged as it was found.
    """
    assert way.trick
    packed = trials.packed
    count = USUAL_STARTS if packed.rules.others_use_chance else 1
    own = TrickTrials(packed, packed.set_games([way] * count, stream(0, StreamPurpose.PLAY)))
    first = int(own.succeed(own.games, True).argmax())
    return _Find(own, Way(first, way.trick, True), is_idle=_is_idle(way.trick))


def _loophole(find: _Find) -> Loophole:
    trials, trick = find.trials, find.way.trick
    played = trials.played([find.way])
    game = trials.packed.record(played)
    drill = way = Drill(find.kind.words, game.trace[0], trick)
    if find.walk.approach and (nearer := list(_later_starts(trials, way, game))):
        works = trials.succeed(trials.moved(find.way, nearer), find.way.is_win).tolist()
        drill = nearer[works.index(True)] if any(works) else way
    assert drill.trick
    walk = trials.walk(trials.moved(find.way, [drill]), drill.trick)
    return Loophole(
        kind=find.kind,
        way=way,
        drill=drill,
        game=game,
        chance_seed=int(played.seeds[0]),
        approach=walk.approach,
        cells=walk.cells,
        ease=find.ease,
        starts=find.starts,
        is_win=find.way.is_win,
    )


def _later_starts(trials: TrickTrials, way: Drill, game: Recording) -> Iterator[Drill]:
    """Yield a way as it goes on from boards of its game that are near its spot or lap."""
    assert way.trick
    name, lead, lap = way.trick
    turns = [turn for turn, made in enumerate(game.actions) if name in made]
    for run_up in _RUN_UPS:
        if (made := max(len(lead) - run_up, 0)) < len(turns):
            board = game.trace[turns[made]]
            if len(board) == len(way.picture) and not trials.packed.scenario.level.misfit(board):
                yield Drill(way.name, board, Trick(name, lead[made:], lap))
