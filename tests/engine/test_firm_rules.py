"""Rules hold whatever is learned, and learning makes the best of what they leave open."""

import json
from dataclasses import replace

import pytest

from tests.mazes import WISE, board, braided, steps_to
from tests.ruled import check_obeyed, ruled
from tests.scenarios import build, hunter, prey, text_of
from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import commented_text, scenario_text
from xolemas_core.files.team import load_team, parse_team, save_team
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.learn.learner import make_learner, resume_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.model import Action, Conditions, Contact, InputError, Sap, Tactic, Team


def taught(scenario, generations, seed=1):
    learner = make_learner(scenario, seed)
    for _ in range(generations):
        learner.step()
    return learner


@pytest.mark.parametrize("learner", ["guided", "paper"])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_every_choice_on_which_a_rule_holds_obeys_it_also_after_resuming(seed, learner, tmp_path):
    scenario = ruled(seed, learner)
    unbroken = taught(scenario, 2)
    save_checkpoint(unbroken.checkpoint(), tmp_path / "run.json")
    resumed = resume_learner(load_checkpoint(tmp_path / "run.json"))
    for one in (unbroken, resumed):
        one.step()
    team = resumed.best_team()
    assert team == unbroken.best_team()
    assert check_obeyed(scenario, resumed.best_game()) + check_obeyed(
        scenario, play(scenario, team)
    )
    if not scenario.level.has_chance:
        # The learners skip games that they can prove to be old ones.
        assert evaluate(scenario, team).turns == resumed.best_score.turns
        assert play(scenario, team).fitness == resumed.best_game().fitness


@pytest.mark.parametrize("seed", range(8))
def test_rules_read_back_from_scenarios_and_teams(seed, tmp_path):
    scenario = ruled(seed)
    assert parse_scenario(scenario_text(scenario)) == scenario
    team = taught(scenario, 1).best_team()
    save_team(team, tmp_path / "team.json", scenario)
    bare = scenario.with_coaching(rules=())
    assert play(bare, load_team(tmp_path / "team.json", bare)) == play(scenario, team)


SHY = {"agent": "hunter", "when": {"steps": [0, 3]}, "action": "keep-away"}


def field(*coaching, **traits):
    return build(
        hunter([0, 0], **WISE | traits), prey([8, 0], brain="still"), coaching=coaching, turns=12
    )


def test_nothing_outranks_a_rule_in_a_team_that_was_saved_before_it():
    picture = board(hunter=(5, 0), prey=(8, 0))
    saps = (
        Sap("hunter", picture, Tactic.CHASE, reach=1000, coached=False),
        Sap("hunter", picture, Action.E, reach=1000, is_flaw=True),
    )
    for sap in saps:
        assert play(field(), Team((sap,))).turns == 8
        trace = play(field(SHY), Team((sap,))).trace
        assert min(8 - one["hunter"].x + one["hunter"].y for one in trace) == 3
    assert field(SHY).uncoached.coaching.rules == field(SHY).coaching.rules


def test_the_rules_of_a_scenario_replace_those_in_a_team_file():
    bold = {"format": 1, "agents": {"hunter": [{"when": {}, "action": "chase"}]}}
    assert play(field(), parse_team(json.dumps(bold), field())).turns == 8
    assert not play(field(SHY), parse_team(json.dumps(bold), field(SHY))).outcome.is_decided


def test_a_list_of_actions_goes_to_the_nearest_sap_with_one_of_them_or_else_to_the_first():
    choice = {"agent": "hunter", "when": {}, "action": ["S", "E"]}
    near = {"agent": "hunter", "board": {}, "action": "chase"}
    far = {"agent": "hunter", "board": {"hunter": [7, 0]}, "action": "E"}
    assert play(field(choice, near)).actions[0]["hunter"] is Action.S
    assert play(field(choice, near, far)).actions[0]["hunter"] is Action.E


def test_a_mood_holds_from_the_next_choice_and_becoming_it_again_does_not_restart_it():
    def rule(mood, turns, action, become):
        when = {"mood": mood, "mood_turns": turns}
        return {"agent": "hunter", "when": when, "action": action, "become": become}

    rules = [rule("a", [0, 1], "E", "a"), rule("a", [2, 2], "S", "b"), rule("b", [0, 0], "W", "a")]
    game = play(field(*rules, moods=["a", "b"]))
    assert "".join(made["hunter"] for made in game.actions) == "EESW" * 3


def test_hints_are_matched_on_the_mood_even_in_a_world_with_open_edges():
    hints = [
        {"agent": "hunter", "board": {}, "action": "N", "become": "back"},
        {"agent": "hunter", "board": {"hunter": [30, 30]}, "action": "W", "mood": "back"},
    ]
    world = {"width": 5, "height": 5, "edges": "open"}
    guard = hunter([0, 0], moods=["out", "back"])
    game = play(build(guard, prey([4, 4], brain="still"), world=world, coaching=hints, turns=30))
    assert game.trace[-1]["hunter"][:2] == (-29, -1)


@pytest.mark.parametrize(
    ("action", "sight", "when"),
    [
        ("chase", {}, Conditions(steps=(3, 7))),
        ("keep-away", {}, Conditions(steps=(0, 5))),
        ("chase", {"sight": 5}, Conditions(frozenset({Contact.SEEN}), (3, 7))),
        ("chase", {"sight": 4}, Conditions(frozenset({Contact.REMEMBERED}), (3, 7))),
    ],
)
def test_a_must_of_an_agent_with_tactics_is_a_rule(action, sight, when):
    must = {"agent": "hunter", "board": {"hunter": [3, 0]}, "action": action, "must": True}
    coaching = field(must, **sight).coaching
    assert ([rule.when for rule in coaching.rules], coaching.saps) == ([when], ())
    assert not field(must, senses=["offsets"]).coaching.rules


def test_saving_keeps_rules_and_hints_in_the_order_of_the_file():
    hint = {"agent": "hunter", "board": {}, "action": "chase"}
    scenario = field(hint, SHY, hint | {"action": "wait"})
    (rule,) = scenario.coaching.rules
    wider = scenario.with_coaching(rules=(replace(rule, when=Conditions(steps=(0, 6))),))
    assert commented_text(wider) == scenario.original_file.text.replace("[0, 3]", "[0, 6]")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"when": {"step": [0, 3]}}, 'unknown key "step"; did you mean "steps"'),
        ({"when": {"steps": 3}}, r"\[least, most\]"),
        ({"when": {"steps": [5, 1]}}, r"did you mean \[1, 5\]"),
        ({"when": {"mood": "cross"}}, 'has no mood "cross"'),
        ({"when": {"heard": ["alarm"]}}, 'hears no signal "alarm"'),
        ({"when": {"contact": []}}, "could never apply"),
        ({"action": []}, "is empty"),
        ({"action": "patrol"}, 'has no "patrol" to walk'),
        ({"action": "follow"}, 'need a "target"'),
        ({"action": "follow", "target": "hunter"}, 'cannot follow "hunter"'),
        ({"distance": 3}, "is only for these tactics: ambush"),
        ({"become": "cross"}, 'has no mood "cross"'),
        ({"heard": []}, 'belongs in "when"'),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        parse_scenario(text_of(hunter([0, 0], **WISE), prey([8, 0]), coaching=[SHY | change]))


def shy_pack(rows, distance=5):
    names = ["shy", "b", "c"]
    attack = {"when": {}, "action": ["chase", "cut-off", "ambush"]}
    return build(
        *(hunter("random", name, **WISE) for name in names),
        prey("random", brain="flee-path", actions="4-way"),
        world={"map": rows},
        coaching=[SHY | {"agent": "shy", "when": {"steps": [0, distance]}}]
        + [attack | {"agent": name} for name in names],
    )


def closings_in(scenario, team, games, distance=5):
    """The shy hunter's choices within its distance, and how many of them led nearer."""
    near = closer = 0
    for seed in range(games):
        game = play(scenario, team, seed)
        for now, made in zip(game.trace, game.actions, strict=False):
            steps, (x, y, _) = steps_to(scenario, "shy", now["prey"][:2]), now["shy"]
            if steps[x, y] <= distance:
                dx, dy = made["shy"].step
                near, closer = (
                    near + 1,
                    closer + (steps[scenario.world.wrap(x + dx, y + dy)] < steps[x, y]),
                )
    return near, closer


@pytest.mark.slow
def test_a_shy_hunter_never_closes_in_and_learning_still_saves_turns():
    scenario = shy_pack(braided(5, 7, 5, 0.5))
    team = taught(scenario, 4).best_team()
    near, closer = closings_in(scenario, team, 15)
    assert (near > 10, closer) == (True, 0)
    assert evaluate(scenario, team, 300).turns < 0.9 * evaluate(scenario, None, 300).turns


@pytest.mark.parametrize("seed", range(3))
def test_learning_leaves_no_hunter_without_a_sap_or_standing_still(seed):
    starts = [[1, 1], [13, 1], [3, 5], [13, 9]]
    scenario = build(
        *(hunter(cell, f"h{number}", **WISE) for number, cell in enumerate(starts)),
        prey([1, 5], brain="flee-path", actions="4-way"),
        world={"map": braided(seed, 7, 5, 0.7)},
    )
    team = shrink(scenario, taught(scenario, 5, seed).best_team(), seed)
    game = play(scenario, team)
    assert game.outcome.is_decided
    for agent in scenario.level.coachable:
        assert team.of(agent.name)
        assert len({one[agent.name] for one in game.trace}) > 1
