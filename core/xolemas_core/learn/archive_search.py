"""The guided search for games without chance."""

from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import replace

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import total
from xolemas_core.game.population_packing import pack_population, unpack_population
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import hunters_won
from xolemas_core.game.team_packing import (
    empty_pool,
    empty_teams,
    overwritten,
    reobserved,
    unpack_learned,
    vacancies,
    with_room,
)
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.search.niche_archive import (
    CHAMPION,
    CHILD,
    FIRST_NICHE,
    JOINT_NICHES,
    SAPS_A_CHILD,
    SINGLE_NICHES,
    NicheArchive,
    explore,
)
from xolemas_core.learn.guided_search import GuidedSearch, LearningSide
from xolemas_core.model import Recording, Score, Team, Weights
from xolemas_core.model.checkpoint import SearchState, require
from xolemas_core.model.study_results import Walk

_NICHES = JOINT_NICHES + SINGLE_NICHES
_PATIENCE = 40
_NO_ROWS = np.zeros(0, np.int64)


class ArchiveSearch(GuidedSearch):
    """Evolves an archive of teams, with one for each way that a game can go.

    It begins with one team that has learned nothing, or with the side's first opening. Hunters that
    go on without a catch try, by turns, ignoring their teammates and heeding them again.
    """

    def __init__(self, side: LearningSide, given: Team, seed: int, _: BatchRunner) -> None:
        """Each child builds on those before it, so it has no use for threads."""
        super().__init__(side, seed, BatchRunner())
        self._given = given
        self._weights = Weights()
        self._ignores_teammates = False
        self._has_won = side.is_prey
        self._packed = side.packed(given, self._weights)
        self._context = side.context(self._packed, side.games(self._packed, 0, 1))
        rules = self._packed.rules
        rows = FIRST_NICHE + _NICHES
        longest = side.scenario.settings.longest_list
        self._archive = NicheArchive(
            teams=empty_teams(rules, empty_pool(rules, 0), rows, longest),
            niches=np.zeros(rows, records.NICHE),
            results=np.zeros((rows, len(self._context.games.seeds)), records.RESULT),
            filled=np.zeros(_NICHES, np.int64),
            has_fired=np.zeros((len(rules.agents), longest), bool),
            script=np.zeros((rules.turns, len(rules.agents)), np.uint32),
            single_endings=np.zeros(len(rules.movers), np.int64),
            missed=np.zeros(len(given.saps), np.int32),
        )
        self._archive.niches["is_filled"][CHAMPION] = True
        if opening := side.openings(self._packed, given)[0]:
            self.adopt(Team(tuple(replace(sap, coached=False) for sap in opening)))
        self._judge_all()

    def face(self, given: Team) -> None:
        """Judge every team of the archive against another given team."""
        self._given = given
        self._weights = self.side.without_teammates(given) if self._ignores_teammates else Weights()
        self._packed = self.side.packed(given, self._weights)
        old = self._context
        teams = self._archive.teams
        games = self.side.games(self._packed, 0, 1)
        self._context = self.side.context(self._packed, games)._replace(
            vacant=old.vacant, tally=old.tally
        )
        self._archive = self._archive._replace(
            teams=reobserved(self._packed.rules, teams),
            results=np.zeros((len(teams.counts), len(games.seeds)), records.RESULT),
            missed=np.zeros(len(given.saps), np.int32),
        )
        self._judge_all()

    def fork(self) -> "ArchiveSearch":
        """Return a twin with its own copy of the archive."""
        twin = copy(self)
        twin._archive = deepcopy(self._archive)
        twin._context = self._context._replace(tally=self._context.tally.copy())
        return twin

    def back_up(self) -> Callable[[], None]:
        """Return a function that puts the archive back as it is now.

        A fork would take longer than many a generation, so only what changes in place is copied.
        """
        attributes, archive, teams = dict(vars(self)), self._archive, self._archive.teams
        lists = teams.lists[..., : teams.counts.max()]
        changing = (
            lists,
            teams.counts,
            archive.niches,
            archive.results,
            archive.filled,
            self._context.tally,
        )
        copies = [array.view(np.uint8).copy() for array in changing]

        def restore() -> None:
            vars(self).update(attributes)
            for array, saved in zip(changing, copies, strict=True):
                array.view(np.uint8)[:] = saved

        return restore

    def state(self) -> SearchState:
        """Return the champion and the filled niches, for a checkpoint."""
        rows = self._rows().tolist()
        population = replace(
            unpack_population(self.side.scenario, self._archive.teams, rows),
            best=rows.index(self._best),
            ignores_teammates=self._ignores_teammates,
            niches=tuple(
                (row - FIRST_NICHE, int(self._archive.niches["tries"][row])) for row in rows[1:]
            ),
        )
        return SearchState((population,), self.games_played, has_won=self._has_won)

    def restore(self, state: SearchState) -> None:
        """Fill the archive from a checkpoint."""
        require(len(state.populations) == 1, "its populations")
        population, archive = state.populations[0], self._archive
        tries = {
            FIRST_NICHE + niche: count for niche, count in population.niches if niche < _NICHES
        }
        require(len(tries) == len(population.niches), "its niches")
        rows = [CHAMPION, *tries]
        teams = pack_population(
            self.side.scenario,
            self._packed.rules,
            population,
            archive.teams,
            rows,
            self.side.learners,
        )
        archive.niches["is_filled"][rows] = True
        archive.niches["tries"][rows[1:]] = list(tries.values())
        archive.filled[: len(tries)], self._context.tally["filled"] = rows[1:], len(tries)
        self._archive = archive._replace(teams=teams)
        self._context = self._context._replace(vacant=vacancies(teams))
        self._ignores_teammates, self._has_won = population.ignores_teammates, state.has_won
        self.face(self._given)
        self._best, self.games_played = rows[population.best], state.games_played

    def adopt(self, team: Team) -> None:
        """Empty the archive, and make what a team has learned the champion."""
        teams = overwritten(
            self._archive.teams, self.side.scenario, self._packed.rules, self.side.learned_in(team)
        )
        teams.counts[FIRST_NICHE:] = self._archive.niches[FIRST_NICHE:] = 0
        self._archive = self._archive._replace(teams=teams)
        self._context = self._context._replace(vacant=vacancies(teams))
        self._context.tally[:] = 0
        self._ignores_teammates = self.side.ignores_teammates_in(team)

    def step(self, generation: int) -> None:
        """Breed as many children as the population setting says, and file them."""
        children = self.side.scenario.settings.population
        if not self._has_won and generation % (2 * _PATIENCE) == _PATIENCE:
            self._ignores_teammates = not self._ignores_teammates
            self.face(self._given)
        if self._best != CHAMPION:
            self._crown(self._best)
        needed = SAPS_A_CHILD * children
        if self._context.tally["used"][0] + needed > len(self._context.vacant):
            # A backup may still refer to places in the pool that are given up here.
            teams = self._archive.teams._replace(pool=deepcopy(self._archive.teams.pool))
            teams, vacant = with_room(teams, 2 * needed)
            self._archive = self._archive._replace(teams=teams)
            self._context = self._context._replace(vacant=vacant)
            self._context.tally["used"] = 0
        self._context.chance[0] = stream(self._seed, StreamPurpose.BREEDING, generation)
        is_stuck = not self._has_won and generation > _PATIENCE

        def work(_: int, part: slice) -> None:
            explore(
                self._packed.rules,
                self._context,
                self._archive,
                _NO_ROWS,
                part.stop - part.start,
                is_stuck,
            )

        self._context.tally["games"] = 0
        self._runner.run(children, work, [self._context.work])
        self.games_played += int(self._context.tally["games"][0])
        self._has_won = self._has_won or bool(hunters_won(self._archive.results[CHAMPION]).any())

    def thin(self, share: float) -> None:
        """Empty all but the best share of the niches."""
        archive, ranking = self._archive, self._ranking()
        kept, dropped = np.split(ranking, [round(share * len(ranking))])
        self._crown(kept[0] if len(kept) else CHILD)
        archive.teams.counts[dropped if len(kept) else slice(None)] = 0
        archive.niches[dropped] = 0
        archive.filled[: len(kept)], self._context.tally["filled"] = kept, len(kept)
        self._judge_all()

    @property
    def best_score(self) -> Score:
        """The best team's score, without the sparring games."""
        return total(
            self._archive.results[self._best, ~self._context.games.is_sparring],
            self.side.scenario.measure,
        )

    @property
    def mean_fitness(self) -> float:
        """The fitness of the first game, over the teams of the archive."""
        return total(
            self._archive.results[self._rows(), 0], self.side.scenario.measure
        ).mean_fitness

    def best_part(self) -> Team:
        """Return the best team's learned SAPs, and the weights in use."""
        return Team(
            unpack_learned(self.side.scenario, self._archive.teams, self._best), self._weights
        )

    def best_game(self) -> Recording:
        """Return the best team's first game."""
        return self._packed.record(self._context.games, self._archive.teams, self._best)

    def walks(self, count: int) -> list[Walk]:
        """Return how the learners move, for teams from best to worst."""
        return self._packed.walks(
            self._context.games, self._archive.teams, self._ranking(), count, self._context.learners
        )

    def _rows(self) -> Array:
        return np.append(CHAMPION, self._archive.filled[: self._context.tally["filled"][0]])

    def _ranking(self) -> Array:
        rows = self._rows()[1:]
        return np.asarray(rows[self._archive.niches["cost"][rows].argsort(kind="stable")])

    def _judge_all(self) -> None:
        rows = self._rows()

        def work(_: int, part: slice) -> None:
            explore(self._packed.rules, self._context, self._archive, rows[part], 0, False)

        self._runner.run(len(rows), work, [self._context.work])
        self._best = int(rows[self._archive.niches["cost"][rows].argmin()])

    def _crown(self, row: int) -> None:
        archive = self._archive
        for array in (
            archive.teams.lists,
            archive.teams.counts,
            archive.results,
            archive.niches["cost"],
            archive.niches["game"],
        ):
            array[CHAMPION] = array[row]
        self._best = CHAMPION
