"""What is worked out once for a board, and the table of all pairs, change no game."""

import pytest

from tests.mazes import all_do, braided, everything, maze
from tests.runs import learned
from tests.scenarios import build, hunter, prey
from xolemas_core.game import distance_index, packing
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Tactic


def forget_packed():
    packing.pack_rules.cache_clear()
    distance_index._distance_index.cache_clear()


@pytest.fixture
def both_ways(monkeypatch):
    """Plays games with the table of all pairs, and without it."""

    def results(scenario, team, games):
        found = []
        for pairs in (distance_index._MOST_PAIRS, 0):
            with monkeypatch.context() as patch:
                patch.setattr(distance_index, "_MOST_PAIRS", pairs)
                forget_packed()
                packed = PackedScenario(scenario, team)
                assert bool(len(packed.rules.distance_index.table)) == bool(pairs)
                found.append(packed.results(packed.games(0, games))[["fitness", "turns"]].tolist())
        return found

    yield results
    forget_packed()


@pytest.mark.parametrize("tactic", [Tactic.CHASE, Tactic.CUT_OFF, Tactic.CORNER, Tactic.OUTWIT])
@pytest.mark.parametrize(("hunters", "edges"), [(1, "walls"), (3, "wrap"), (9, "walls")])
def test_a_tactic_plays_the_same_with_and_without_the_table(both_ways, tactic, hunters, edges):
    rows = "\n".join(row[1:-1] for row in braided(hunters, 8, 6, 0.4).split()[1:-1])
    scenario = maze(rows, hunters, edges=edges, turns=60)
    with_table, without = both_ways(scenario, all_do(scenario, tactic), 20)
    assert with_table == without


@pytest.mark.parametrize("seed", range(6))
def test_so_does_a_learned_team_that_uses_everything(both_ways, seed):
    scenario = everything(seed)
    with_table, without = both_ways(scenario, learned(scenario, 1).best_team(), 1)
    assert with_table == without


def test_agents_with_moods_meet_in_a_world_without_paths():
    coaching = [{"agent": "hunter", "board": {}, "action": "E"}]
    scenario = build(
        hunter([0, 0], moods=["calm", "cross"]),
        prey([8, 0], brain="still"),
        world={"width": 9, "height": 3, "edges": "open"},
        coaching=coaching,
    )
    assert play(scenario).outcome.hunters_won
