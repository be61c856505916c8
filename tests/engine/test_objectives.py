"""Items, zones, the prey's wins, pens, slow ground, and agents that bolt or do not reverse."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.mazes import WISE, braided
from tests.objectives import generated
from tests.scenarios import agent, build, hunter, prey
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.game.solver import solve
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, InputError, Outcome, Role, Team
from xolemas_core.model.objective_wording import hunters_goal_words, prey_goal_words
from xolemas_core.model.pickups import pickups, signals_up

LANE = {"width": 9, "height": 1}
EXIT = [{"name": "exit", "area": [6, 0, 2, 1]}]
WALKER = {"brain": "straight", "actions": ["E"]}
IDLE = hunter([0, 0], brain="still")


def gems(*columns, **more):
    return [{"kind": "gem", "at": [[x, 0] for x in columns], **more}]


def rule(name, action, when=None, **more):
    return {"agent": name, "when": when or {}, "action": action, **more}


@pytest.mark.parametrize(
    ("objective", "columns", "outcome"),
    [
        ({"collect": "all"}, (2, 4), Outcome.won_by_prey(3)),
        ({"collect": 1}, (2, 4), Outcome.won_by_prey(1)),
        ({"collect": 2}, (3, 3, 5), Outcome.won_by_prey(2)),
        ({"reach": "exit"}, (8,), Outcome.won_by_prey(5)),
        ({"collect": "all", "reach": "exit"}, (7,), Outcome.won_by_prey(6)),
        ({"collect": "all", "reach": "exit"}, (8,), Outcome.undecided(20)),
        ({"collect": "all"}, (1,), Outcome.undecided(20)),
    ],
)
def test_the_prey_win_once_they_have_collected_and_reached(objective, columns, outcome):
    walker = prey([1, 0], **WALKER)
    scenario = build(
        IDLE, walker, world=LANE, zones=EXIT, items=gems(*columns), prey_wins=objective, turns=20
    )
    assert play(scenario).outcome == outcome


def test_what_one_prey_collects_opens_the_exit_for_another():
    scenario = build(
        IDLE,
        prey([1, 0], "taker", **WALKER),
        prey([6, 0], "waiter", brain="still"),
        world=LANE,
        zones=EXIT,
        items=gems(3),
        prey_wins={"collect": "all", "reach": "exit"},
    )
    assert play(scenario).outcome == Outcome.won_by_prey(2)


def test_a_move_that_gets_a_prey_caught_takes_nothing_and_wins_nothing():
    guard = hunter([3, 0], brain="still")
    scenario = build(
        guard, prey([1, 0], **WALKER), world=LANE, items=gems(3), prey_wins={"collect": "all"}
    )
    game = play(scenario)
    assert (game.outcome, pickups(scenario.level, game)) == (Outcome.caught(2), [])


@pytest.mark.parametrize(("order", "winner"), [(1, Role.PREY), (-1, Role.HUNTER)])
def test_a_win_ends_the_game_before_later_agents_move(order, winner):
    pair = prey([5, 0], **WALKER), hunter([4, 0], brain="straight", actions=["E"])
    scenario = build(*pair[::order], world=LANE, zones=EXIT, prey_wins={"reach": "exit"})
    assert play(scenario).outcome[::2] == (winner, 1)


def test_a_game_that_the_prey_win_counts_as_the_turn_limit():
    scenario = build(
        IDLE, prey([1, 0], **WALKER), world=LANE, zones=EXIT, prey_wins={"reach": "exit"}, turns=50
    )
    score = evaluate(scenario, games=3)
    assert (score.rate, score.prey_rate, score.mean_turns) == (0, 1, 50)


@pytest.mark.parametrize("body", [{}, {"shape": "##", "anchor": [1, 0]}])
def test_a_still_escort_is_touched_from_one_step_away(body):
    escort = agent("king", "bystander", [7, 0], **body)
    scenario = build(IDLE, prey([1, 0], **WALKER), escort, world=LANE, prey_wins={"reach": "king"})
    assert play(scenario).outcome == Outcome.won_by_prey(4 if body else 5)


def test_a_bodyguard_keeps_an_assassin_from_an_escort_that_patrols():
    def scenario(order):
        return build(
            hunter([3, 3], "guard", **WISE),
            prey("random", brain="seek", actions="4-way", speed=70),
            agent(
                "king",
                "bystander",
                [2, 2],
                brain="learn",
                patrol=[[2, 2], [8, 2]],
                speed=30,
                **WISE,
            ),
            world={"width": 16, "height": 11},
            prey_wins={"reach": "king"},
            coaching=[rule("king", "patrol"), rule("guard", **order)],
            turns=60,
        )

    alone = evaluate(scenario({"action": "wait"}), games=40)
    guarded = evaluate(scenario({"action": "guard", "target": "king"}), games=40)
    assert alone.prey_rate > 0.9
    assert guarded.prey_rate < 0.4


def test_a_power_item_frightens_a_ghost_for_just_as_long_as_it_lasts():
    scenario = build(
        hunter([30, 0], "ghost", moods=["hunting", "frightened"], **WISE),
        prey([0, 0], **WALKER),
        world={"width": 60, "height": 1},
        items=gems(2, 4, signal="power", lasts=5),
        coaching=[
            rule("ghost", "keep-away", {"heard": ["power"]}, become="frightened"),
            rule("ghost", "chase", become="hunting"),
        ],
        turns=12,
    )
    game = play(scenario)
    assert "".join(made["ghost"] for made in game.actions) == "WW" + "E" * 7 + "WWW"
    moods = [belief.awareness.mood for belief in game.beliefs["ghost"]]
    assert moods == [""] * 3 + ["frightened"] * 7 + [""] * 2
    taken = pickups(scenario.level, game)
    left = [signals_up(scenario.level, taken, turn).get("power") for turn in range(11)]
    assert left == [None, None, 5, 4, 5, 4, 3, 2, 1, None, None]


@pytest.mark.parametrize(
    ("when", "turns"),
    [
        ({"taken": [1, 1]}, [2, 3]),
        ({"quarry_in": "exit"}, [6, 7]),
        ({"in": "home"}, [0]),
    ],
)
def test_a_rule_can_depend_on_zones_and_on_what_is_taken(when, turns):
    scenario = build(
        hunter([0, 1], **WISE),
        prey([0, 0], **WALKER),
        world={"width": 12, "height": 9},
        zones=[*EXIT, {"name": "home", "area": [0, 1, 1, 1]}],
        items=gems(2, 4),
        coaching=[rule("hunter", "S", when)],
        turns=10,
    )
    assert [turn for _, turn in play(scenario).rules_applied] == turns


def test_where_prey_are_herded_nobody_overlaps_and_the_pen_catches():
    def scenario(start):
        dog, sheep = hunter([start, 0], brain="chase"), prey([3, 0], takes=2)
        return build(dog, sheep, world=LANE, zones=EXIT, goal="herd", pen="exit", turns=30)

    assert play(scenario(2)).outcome == Outcome.caught(6)
    assert play(scenario(4)).outcome == Outcome.undecided(30)
    assert solve(scenario(2))[:2] == (1, 6)


def test_a_prey_that_bolts_does_so_whatever_it_is_told():
    sheep = prey([4, 0], brain="still", bolts=2)
    match = SteppedGame(build(IDLE, sheep, world=LANE), Team(), 0)
    for _ in range(5):
        match.advance({"prey": Action.W})
    assert [board["prey"].x for board in match.game.trace] == [4, 3, 2, 3, 2, 3]


@pytest.mark.parametrize(("name", "turns"), [("slow-ground", 4), ("no-reversing", 7)])
def test_the_reported_faults_end_as_their_first_lines_say(name, turns, shared_file):
    scenario = load_scenario(shared_file(f"scenarios/faults/{name}.toml"))
    assert play(scenario).outcome == Outcome.caught(turns)


@pytest.mark.parametrize(("ground", "turns"), [(".2.\n...", 3), (".9.\n...", 4), (".9.\n.4.", 7)])
def test_a_tactic_takes_the_quickest_way_over_slow_ground(ground, turns):
    scenario = build(
        hunter([0, 0], **WISE),
        prey([2, 0], brain="still"),
        world={"map": ground},
        coaching=[rule("hunter", "chase")],
    )
    assert play(scenario).outcome == Outcome.caught(turns)
    assert solve(scenario).mean_turns == turns


@pytest.mark.parametrize("tactic", ["chase", "cut-off", "ambush", "circle", "hold", "keep-away"])
@pytest.mark.parametrize("seed", range(3))
def test_an_agent_that_does_not_reverse_does_so_only_in_a_dead_end(tactic, seed):
    scenario = build(
        hunter("random", reverses=False, **WISE),
        prey("random", brain="errand", actions="4-way"),
        world={"map": braided(seed, 6, 5, 0.3)},
        coaching=[rule("hunter", tactic)],
    )
    walks = [[board["hunter"][:2] for board in play(scenario, seed=n).trace] for n in range(4)]
    for walk in walks:
        cells = [cell for cell, after in pairwise([*walk, None]) if cell != after]
        for before, (x, y), after in zip(cells, cells[1:], cells[2:], strict=False):
            beside = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
            assert before != after or sum(scenario.world.is_wall(*c) for c in beside) == 3
    assert max(map(len, map(set, walks))) > 3


def test_a_new_mood_lets_an_agent_turn_back_once():
    scenario = build(
        hunter([4, 0], reverses=False, moods=["calm", "shy"], **WISE),
        prey([8, 0], brain="still"),
        world=LANE,
        coaching=[
            rule("hunter", "W", {"mood": "shy", "mood_turns": [0, 0]}),
            rule("hunter", "E", {"mood": "shy"}),
            rule("hunter", "E", become="shy"),
        ],
        turns=4,
    )
    assert [board["hunter"].x for board in play(scenario).trace] == [4, 5, 4, 4, 4]


def test_two_that_do_not_reverse_get_past_each_other():
    scenario = build(
        hunter([1, 1], "a", reverses=False, patrol=[[7, 1], [1, 1]], **WISE),
        hunter([7, 1], "b", reverses=False, patrol=[[1, 1], [7, 1]], **WISE),
        prey([0, 3], brain="still"),
        world={"map": "####.####\n#.......#\n#########\n.########"},
        coaching=[rule("a", "patrol"), rule("b", "patrol")],
        turns=60,
    )
    trace = play(scenario).trace
    assert any(board["a"].x == 7 for board in trace)
    assert any(board["b"].x == 1 for board in trace)


@pytest.mark.parametrize("seed", range(40))
def test_a_generated_game_is_the_same_saved_stepped_and_cut_short(seed):
    scenario = generated(seed)
    assert parse_scenario(scenario_text(scenario)) == scenario
    team, game = scenario.coaching.team, play(scenario, seed=seed)
    taken = pickups(scenario.level, game)
    match = SteppedGame(scenario, team, seed, looks_ahead=True)
    while not match.is_over:
        match.advance({})
        gone = sorted(pickup.item for pickup in taken if pickup.turn <= match.turn)
        assert (~match.items_left).nonzero()[0].tolist() == gone
    assert (match.game.trace, match.outcome) == (game.trace, game.outcome)
    packed = PackedScenario(scenario, team)
    games = packed.games(0, 1)
    fields = ["winner", "turns", "fitness", "cost", "hunters_progress", "prey_progress"]
    assert packed.results(games)[0][fields] == packed.trace(games, is_whole=True)[1][fields]


def test_the_generated_games_have_every_ending():
    outcomes = {play(generated(seed), seed=seed).outcome.winner for seed in range(40)}
    assert outcomes == {Role.HUNTER, Role.PREY, None}


def test_a_signal_that_is_running_out_is_no_loop():
    scenario = build(
        hunter([8, 0], **WISE),
        prey([1, 0], brain="flee", actions=["W"]),
        world=LANE,
        items=gems(0, signal="power", lasts=30),
        coaching=[rule("hunter", "wait", {"heard": ["power"]}), rule("hunter", "chase")],
    )
    assert evaluate(scenario)[1:3] == (1, 38)


def test_the_solver_allows_for_an_exit_and_refuses_what_it_lacks_by_name():
    def scenario(column, guard=None, **rules):
        runner = prey([3, 0], brain="flee", actions=["E"], takes=2)
        zones = [{"name": "exit", "area": [column, 0, 1, 1]}]
        rules = {"prey_wins": {"reach": "exit"}} | rules
        return build(hunter([0, 0], **guard or {}), runner, world=LANE, zones=zones, **rules)

    assert [solve(scenario(column)).winnable_rate for column in (4, 5)] == [0, 1]
    with pytest.raises(InputError, match="collecting items"):
        solve(scenario(8, items=gems(5), prey_wins={"collect": 1}))
    with pytest.raises(InputError, match="reverses"):
        solve(scenario(8, {"reverses": False}))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"goal": "herd"}, 'needs a "pen"'),
        ({"pen": "exit"}, 'needs a "pen"'),
        ({"goal": "herd", "pen": "exits"}, 'no zone "exits"'),
        ({"prey_wins": {}}, "needs something to"),
        ({"prey_wins": {"collect": "all"}}, r"no \[\[items]] to collect"),
        ({"prey_wins": {"collect": "every"}, "items": gems(2)}, '"all" or a number'),
        ({"prey_wins": {"collect": 2}, "items": gems(2)}, "has only 1"),
        ({"prey_wins": {"reach": "prey"}}, "can reach no zone"),
        ({"items": gems(9)}, "off the board"),
        ({"items": gems(2, lasts=3)}, "there is none"),
        ({"items": [{"kind": "gem", "at": [2, 0]}]}, "a list of cells"),
        ({"zones": [{"name": "exit", "area": [8, 0, 2, 1]}]}, "reaches off the board"),
        ({"zones": [{"name": "exit", "area": [8, 0]}]}, "x, y, width, height"),
        ({"world": {"map": "......##."}}, "is all wall"),
        ({"world": {"map": "...1....."}}, "for slow ground, 2 to 9"),
        ({"coaching": [rule("hunter", "herd")]}, 'need a "target"'),
        ({"coaching": [rule("hunter", "herd", target="prey")]}, 'no zone "prey"'),
        ({"coaching": [rule("hunter", "advance")]}, "is for a prey"),
        ({"coaching": [rule("hunter", "wait", {"in": "hall"})]}, 'no zone "hall"'),
    ],
)
def test_a_mistake_in_the_file_is_named(parts, message):
    with pytest.raises(InputError, match=message):
        build(hunter([0, 0], **WISE), prey([1, 0]), **{"world": LANE, "zones": EXIT} | parts)


def test_the_goals_are_put_in_words():
    objective = {"collect": "all", "reach": "exit"}
    level = build(
        IDLE, prey([1, 0], "thief"), world=LANE, zones=EXIT, items=gems(2, 3), prey_wins=objective
    ).level
    assert prey_goal_words(level) == "take every gem, then reach the exit"
    assert prey_goal_words(replace(level, prey_wins=None)) == "stay free for 200 turns"
    assert hunters_goal_words(level) == "catch the thief"
