import json
import threading
from dataclasses import replace
from functools import reduce

import pytest

import xolemas as api
from tests.exhaustive_escapes import exhaustive_rate
from tests.mazes import RING, all_do, board, braided, maze
from tests.scenarios import build, hunter, prey, text_of
from xolemas.session.loophole_closing import Closing
from xolemas.session.loophole_search import Standing, loophole_rows
from xolemas_core.files.recording import load_played_game
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import StoppedError, stop_when
from xolemas_core.game.playing_teams import play, try_drills
from xolemas_core.model import (
    Action,
    Brain,
    Drill,
    FrozenMap,
    InputError,
    Opponents,
    Tactic,
    Team,
    Trick,
)
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.loopholes import LoopholeKind as Kind
from xolemas_core.model.loopholes import LoopholeReport, with_all_closed, with_closed, with_kept
from xolemas_core.study.drill_scores import drill_scores
from xolemas_core.study.loopholes import find_loopholes

EIGHT = "#######\n#.....#\n#.#.#.#\n#.....#\n#######"


def duel(rows, hunter_at, prey_at, brain="chase-path", turns=60, **more):
    four = {"actions": "4-way"}
    agents = hunter(hunter_at, brain=brain, **four), prey(prey_at, brain="flee-path", **four)
    return build(*agents, world={"map": rows}, turns=turns, **more)


def search(scenario, team=None, games=20, threads=1):
    return find_loopholes(scenario, team or Team(), games, 1, BatchRunner(threads))


ROUND = duel(RING, [1, 1], [7, 4])
CORRIDOR = duel("......", [0, 0], [5, 0])
TRICK = Drill(
    "Lap",
    board(hunter=(1, 1), prey=(7, 4)),
    Trick("prey", (Action.STAY, Action.N), (Action.N, Action.S, Action.S, Action.N)),
)


def test_the_escape_rate_is_that_of_trying_every_move():
    scenario = maze(EIGHT, turns=12)
    team = all_do(scenario, Tactic.CHASE)
    report, exact = search(scenario, team), exhaustive_rate(scenario, team, 20, 1)
    assert 0 < exact < 1
    assert (report.escape_rate, report.proven) == (exact, 20 - report.escapes)


def test_the_threads_change_nothing():
    scenario = maze(EIGHT, turns=30)
    team = all_do(scenario, Tactic.CHASE)
    one, two = (search(scenario, team, 140, threads) for threads in (1, 2))
    assert one == two
    assert one.loopholes


def test_the_search_stops_from_within_and_leaves_no_thread():
    asked = iter(range(10**9))
    with pytest.raises(StoppedError), stop_when(lambda: next(asked) > 3):
        search(maze(EIGHT), games=5000, threads=2)
    assert not [one for one in threading.enumerate() if one.name.startswith("xolemas-work")]


def test_hunters_that_never_come_have_one_loophole_from_all_starts():
    (only,) = search(maze(EIGHT)).loopholes
    assert (only.kind, only.starts, only.details) == (Kind.IDLE, 20, "needs no skill")


def test_laps_of_one_block_are_one_find_whichever_way_and_from_wherever_they_go():
    report = search(duel(RING, "random", "random"))
    (lap,) = (one for one in report.loopholes if one.kind is Kind.LAP)
    assert len(set(lap.cells)) == len(lap.cells) == 18
    assert lap.starts > 10


def test_a_spot_where_a_hunter_gets_stuck_is_drilled_from_near_it():
    scenario = duel("." * 26 + "#...\n" + "." * 30, [0, 0], [10, 1], "chase", turns=120)
    running, spot, *_ = search(scenario).loopholes
    assert (running.kind, spot.kind) == (Kind.RUN, Kind.STAND)
    assert spot.cells[0][0] > 26
    assert spot.game.trace[0] == spot.way.picture == scenario.level.start
    assert len(spot.drill.trick.lead) <= 8 < len(spot.way.trick.lead)
    assert not try_drills(with_closed(scenario, [spot]))[0].wins


def test_every_find_is_ranked_by_its_kind_and_is_a_game_that_the_hunters_do_not_win():
    cornering = maze(braided(1, 4, 3, 0.5), 1, turns=60)
    cornering = cornering.with_coaching(saps=all_do(cornering, Tactic.CORNER).saps)
    wide_ring = "\n".join(["." * 26, "." + "#" * 24 + ".", "." * 26])
    kinds = set()
    for scenario in (
        cornering,
        duel(EIGHT, "random", "random", "chase"),
        duel(wide_ring, [0, 0], [12, 2], turns=200),
    ):
        found = search(scenario, scenario.coaching.team).loopholes
        order = [list(Kind).index(one.kind) for one in found]
        assert order == sorted(order)
        for one in found:
            again = play(scenario, None, 0, one.way.picture, one.chance_seed, one.way.trick)
            assert again.trace == one.game.trace
            assert not again.outcome.hunters_won
            assert one.ease < 0.5 or one.kind is not Kind.TIMING
        assert not any(score.wins for score in try_drills(with_closed(scenario, found)))
        kinds.update(one.kind for one in found)
    assert kinds == set(Kind) - {Kind.IDLE, Kind.ROUTE}


def test_a_route_to_the_objective_comes_before_merely_staying_free():
    goal = {"zones": [{"name": "exit", "area": [7, 1, 1, 1]}], "prey_wins": {"reach": "exit"}}
    report = search(duel(RING, [1, 4], [4, 1], **goal))
    route, *others = report.loopholes
    assert (route.kind, route.game.outcome.prey_won, route.cells[-1]) == (Kind.ROUTE, True, (7, 1))
    assert not any(one.is_win for one in others)


def test_unbeatable_hunters_are_reported_as_proven_only_if_every_move_was_tried():
    proven = search(CORRIDOR)
    assert (proven.is_proven_unbeatable, proven.escape_rate, proven.loopholes) == (True, 0, ())
    assert proven.summary == "No player can win: every move was tried."
    assert "Unbeatable" in proven.warnings[0]
    hesitant = replace(CORRIDOR.agent("hunter"), hesitate=0.1)
    unsure = search(CORRIDOR.with_level(agents=(hesitant, CORRIDOR.agent("prey"))))
    assert (unsure.is_unbeatable, unsure.is_proven_unbeatable) == (True, False)
    assert "though one may exist" in unsure.summary


def test_a_kept_way_is_no_longer_a_loophole_and_is_reported_when_it_closes():
    idle = ROUND.with_brain([ROUND.agent("hunter")], Brain.STILL)
    first = search(idle)
    kept = with_kept(with_closed(idle, first.loopholes), first.loopholes[0])
    assert not kept.coaching.drills
    assert [row.standing for row in loophole_rows(first, kept.coaching)] == [Standing.KEPT]
    report = search(kept)
    assert (report.loopholes, report.kept[0].is_open, report.warnings) == ((), True, [])
    report = search(replace(ROUND, coaching=kept.coaching))
    assert report.warnings == ["Your way to win “Just stand still” has closed."]
    assert report.kept[0].shown.game.outcome.hunters_won
    rows = loophole_rows(report, with_all_closed(kept, report.loopholes).coaching)
    assert [row.standing for row in rows[:2]] == [Standing.LOST, Standing.DRILLED]


def test_a_way_that_needs_luck_is_kept_and_drilled_as_it_was_found_and_blamed_on_the_dial():
    scenario = maze("#" * 9 + "\n#.......#\n#.#.#.#.#\n#.......#\n" + "#" * 9, turns=40)
    strong = all_do(scenario, Tactic.CORNER)
    names = [agent.name for agent in scenario.level.learning_hunters]
    team = replace(strong, hesitate=FrozenMap(dict.fromkeys(names, 0.3)))
    found = find_loopholes(scenario, team, 60, 0, BatchRunner(1)).loopholes
    assert any(one.is_from_flaws for one in found)
    assert not any(one.is_from_flaws for one in search(scenario, strong).loopholes)
    assert not any(score.all_won for score in drill_scores(with_closed(scenario, found), team))
    kept = reduce(with_kept, found, scenario)
    assert not find_loopholes(kept, team, 4, 0, BatchRunner(1)).closed_ways


def test_where_a_simple_prey_gets_away_the_top_find_says_to_keep_running():
    scenario = duel(RING, "random", "random")
    top = search(scenario).loopholes[0]
    assert (top.kind, top.way.name) == (Kind.RUN, "Just keep running")
    assert top.details == f"a simple prey escapes {top.starts * 5}% of games"
    assert top.drill.picture in top.game.trace
    again = search(with_kept(scenario, top))
    assert (again.kept[0].is_open, again.kept[0].shown.kind) == (True, Kind.RUN)
    assert Kind.RUN not in {one.kind for one in again.loopholes}


def test_a_closing_is_told_with_the_team_that_was_left_and_a_before_and_after():
    before = LoopholeReport(100, 80, 80, 0, ())
    closing = Closing(before, (), "Easy", 0)
    assert closing.words(None, True) == (
        "Learning… This is now the best team: “Easy” stays as it was. "
        "Before: beatable from 80 of 100 starts."
    )
    assert closing._replace(left_team="").words(before._replace(wins=0), False) == (
        "Learning has stopped. Before: beatable from 80 of 100 starts. Now: no way to win found."
    )


def test_the_command_and_the_api_agree_and_the_examples_open_as_recordings(xolemas, tmp_path):
    scenario, file = duel(RING, "random", "random"), tmp_path / "ring.toml"
    file.write_text(scenario_text(scenario))
    printed = xolemas.json("loopholes", file, "--games", 10, "--seed", 3)
    found = api.loopholes(api.load_scenario(file), games=10, seed=3)
    assert printed["escape_rate"] == found.escape_rate > 0.5
    assert printed["loopholes"] == [vars(one) for one in found.loopholes]
    assert printed["examples"]
    for example, game in zip(printed["examples"], found.examples, strict=True):
        (tmp_path / "game.json").write_text(json.dumps(example))
        played = load_played_game(tmp_path / "game.json", scenario, "prey", "search")
        assert (played.game.turns, example["trace"]) == (60, game.trace)
    assert "Run round this block" in xolemas("loopholes", file, "--seed", 3, "--games", 10).out
    assert "--games" in xolemas("loopholes", file, "--games", 0, status=2).err
    assert "no hunter learns" in xolemas("loopholes", file, "--close", file, status=2).err
    with pytest.raises(api.InputError, match="games"):
        api.loopholes(api.load_scenario(file), games=0)


def test_the_command_saves_drills_that_close_them_all_and_adds_none_twice(xolemas, tmp_path):
    file = tmp_path / "eight.toml"
    file.write_text(scenario_text(maze(EIGHT, turns=30)))
    for said in ("1 new drill,", "0 new drills,"):
        assert said in xolemas("loopholes", file, "--games", 5, "--seed", 1, "--close", file).out
    closed = load_scenario(file)
    assert closed.settings.opponents is Opponents.PERFECT
    assert [drill.trick for drill in closed.coaching.drills] == [Trick("prey", (), (Action.STAY,))]


def test_tricks_are_saved_and_read_back():
    plain = TRICK._replace(name="Lead", trick=Trick("prey", (Action.W,)))
    scenario = ROUND.with_coaching(drills=(TRICK, plain), ways_to_win=(TRICK,))
    assert 'lap = "1 N, 2 S, 1 N"' in (text := scenario_text(scenario))
    assert parse_scenario(text).coaching == scenario.coaching


@pytest.mark.parametrize(
    ("table", "keys", "complaint"),
    [
        ("drills", 'moves = "2 N"', 'needs the "prey"'),
        ("drills", 'prey = "prey"', 'needs its "moves"'),
        ("drills", 'prey = "hunter"\nlap = "N"', '"hunter"'),
        ("drills", 'prey = "prey"\nlap = "2 NE"', 'has no step "NE"'),
        ("drills", 'prey = "prey"\nmoves = "0 N"', "steps such as"),
        ("drills", 'prey = "prey"\nmoves = "200000 N"', "longer than the limit"),
        ("ways_to_win", "", '"prey"'),
    ],
)
def test_a_bad_trick_is_refused_with_its_cause(table, keys, complaint):
    text = text_of(hunter([0, 0]), prey([3, 3], actions="4-way"))
    with pytest.raises(InputError, match=complaint):
        parse_scenario(f'{text}\n[[{table}]]\nname = "Bad"\nboard = {{}}\n{keys}\n')


def test_a_trick_follows_a_renamed_prey_and_goes_with_a_removed_one():
    chaser, runner = ROUND.agents
    other = duel(RING, [1, 1], [7, 1]).agent("prey")
    old = ROUND.with_level(agents=(chaser, runner, replace(other, name="other", id=-1)))
    drill = TRICK._replace(picture=old.level.start)
    old = old.with_coaching(drills=(drill,), ways_to_win=(drill,))
    renamed = old.with_level(agents=(chaser, replace(runner, name="hare"), old.agents[2]))
    new, losses = LevelChange(old, renamed).scenario()
    assert [one.trick.agent for one in new.coaching.drills + new.coaching.ways_to_win] == [
        "hare"
    ] * 2
    assert not losses
    new, losses = LevelChange(old, old.with_level(agents=old.agents[::2])).scenario()
    assert losses == ["the drill “Lap”", "the way to win “Lap”"]
    assert not new.coaching.drills + new.coaching.ways_to_win
