"""Rules, moods and patrols through copies, studies, the API and PettingZoo."""

from dataclasses import replace

import numpy as np
import pytest

import xolemas as api
from tests.characters import SHY, ghosts_text, watch
from tests.mazes import PILLARS, all_do, maze, with_routes
from xolemas_core.coaching.copying_agents import with_agents_of
from xolemas_core.coaching.level_transfer import transplanted
from xolemas_core.coaching.saps_from_game import imitate
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Brain, Conditions, InputError, PlayedGame, Rule, Sap, Tactic, Team
from xolemas_core.model.team_fit import check_plays_a_part, team_notes
from xolemas_core.study.coaching_suggestions import find_hint
from xolemas_core.study.difficulty import weaken
from xolemas_core.study.experiment import ExperimentArm, ExperimentTrial, run_trial
from xolemas_core.study.rematch_training import study_player
from xolemas_core.study.strong_teams import strong_team
from xolemas_core.study.team_review import review
from xolemas_core.sweeps.remote_job import job_text

GHOSTS = parse_scenario(ghosts_text())
BARE = GHOSTS.with_coaching(rules=())
WATCH = watch()


def essence(rules):
    return [(rule.agent, rule.when, rule.orders) for rule in rules]


def test_a_copy_takes_rules_and_lays_their_pictures_and_patrols_on_the_new_level():
    hint = Sap("mate", WATCH.level.start, Tactic.GUARD, target="guard", distance=4, become="alert")
    copy, _, notes = with_agents_of(WATCH.with_coaching(saps=(hint,)), maze(PILLARS))
    assert essence(copy.coaching.rules) == essence(WATCH.coaching.rules)
    assert copy.coaching.saps[0].order == hint.order
    assert copy.agent("guard").patrol == ((1, 3), (17, 3))
    assert not copy.level.misfit(copy.coaching.rules[0].picture)
    assert notes == ["The patrol of guard was stretched to this level: check its points."]
    assert parse_scenario(scenario_text(copy)) == copy
    assert play(copy).orders["guard", 0].action in (Tactic.PATROL, Tactic.CHASE)


def test_copied_rules_join_those_of_a_namesake_before_its_otherwise():
    own = [SHY[1] | {"when": {"nearest": True}}, SHY[2] | {"action": "wait"}, SHY[0]]
    copy, losses, notes = with_agents_of(GHOSTS, parse_scenario(ghosts_text(own, PILLARS)))
    assert [rule.when for rule in copy.coaching.rules_of("shy")] == [
        Conditions(nearest=True),
        Conditions(steps=(0, 5)),
        Conditions(),
        Conditions(),
    ]
    assert (len(copy.coaching.rules_of("bold")), losses) == (1, [])
    assert notes[0].startswith("shy had rules here already")
    assert parse_scenario(scenario_text(copy)).coaching == copy.coaching


def test_a_team_from_a_smaller_level_keeps_its_rules_beside_a_patrol_that_would_not_fit_there():
    larger = with_agents_of(WATCH, maze(PILLARS)).scenario
    sap = Sap("guard", WATCH.level.start, Tactic.HOLD, coached=False, distance=2)
    moved = transplanted(larger, Team((sap,), home=WATCH.world, rules=WATCH.coaching.rules))
    assert essence(moved.rules) == essence(WATCH.coaching.rules)
    assert (moved.saps[0].order, moved.rules[0].picture) == (sap.order, None)


def test_a_closed_route_through_the_patrol_reads_as_patrolling():
    drawn = with_routes(
        WATCH, {"thief": (5, 3), "mate": (1, 3)}, {"guard": [(1, 1), (9, 1), (1, 1)]}
    )
    assert {sap.action for sap in drawn.coaching.saps} == {Tactic.PATROL}


def test_notes_say_whose_rules_a_team_plays_by():
    team = replace(all_do(GHOSTS, Tactic.CHASE), rules=GHOSTS.coaching.rules)
    team = replace(team, saps=tuple(replace(sap, coached=False) for sap in team.saps))
    assert team_notes(GHOSTS, team) == team_notes(GHOSTS, Team()) == []
    assert team_notes(BARE, team) == [
        "The team brings rules of its own for bold and shy, because the scenario gives none."
    ]
    assert team_notes(GHOSTS.with_coaching(rules=GHOSTS.coaching.rules[:2]), team) == [
        "The team was learned under other rules for shy, and follows the scenario's."
    ]
    only_rules = Team(rules=GHOSTS.coaching.rules)
    check_plays_a_part(BARE, only_rules)
    with pytest.raises(InputError, match='plays no part here, because bold has the brain "still"'):
        check_plays_a_part(BARE.with_brain(BARE.level.coachable, Brain.STILL), only_rules)


def test_a_hint_that_a_rule_outranks_says_so():
    start = play(GHOSTS).trace[0]
    hints = Sap("bold", start, Tactic.WAIT), Sap("bold", start, Tactic.CHASE)
    scenario = GHOSTS.with_coaching(saps=hints)
    first, second = review(scenario, scenario.coaching.team).warnings
    assert first.text == "gives way to rule 1, which holds even in this very situation"
    assert second.text.startswith("never decides: a rule comes first, ")


def test_no_hint_is_suggested_where_only_rules_decide():
    waiting = parse_scenario(ghosts_text([one | {"action": "wait"} for one in SHY]))
    assert find_hint(waiting, Team(), play(waiting), BatchRunner()) is None
    free = parse_scenario(ghosts_text([one | {"action": ["wait", "chase"]} for one in SHY]))
    assert find_hint(free, Team(), play(free), BatchRunner()).sap.action is Tactic.CHASE


def test_imitating_counts_the_moves_that_rules_already_make():
    assert imitate(WATCH, PlayedGame.of("", play(WATCH), "guard"))[0] == ()
    assert imitate(GHOSTS, PlayedGame.of("", play(GHOSTS), "bold"))[0] == ()
    saps, share = imitate(GHOSTS, PlayedGame.of("", play(BARE, seed=1), "bold"))
    assert (saps, share < 0.2) == ((), True)


@pytest.mark.parametrize(("choices", "wanted"), [(["chase"], 0.9), (["chase", "keep-away"], 0.5)])
def test_the_dial_reaches_its_target_and_leaves_the_rules_in_force(choices, wanted):
    coaching = [{"agent": name, "when": {}, "action": choices} for name in ("bold", "shy")]
    scenario = parse_scenario(ghosts_text(coaching))
    weak = weaken(scenario, all_do(scenario, Tactic.CHASE), wanted, 1, BatchRunner(2))
    assert (weak.score.rate, weak.shortfall) == (pytest.approx(wanted, abs=0.05), "")
    assert weak.standing >= 0.97
    if len(choices) == 1:
        assert not any(sap.is_flaw for sap in weak.team.saps)
    game = play(scenario, weak.team, 1)
    assert {game.orders[key].action for key in game.rules_applied} <= set(map(Tactic, choices))


def test_a_team_that_learns_on_for_play_mode_keeps_the_rules_that_it_brought():
    team, runner = Team(rules=GHOSTS.coaching.rules), BatchRunner()
    assert strong_team(BARE, 1, runner, team) == replace(
        strong_team(GHOSTS, 1, runner), rules=team.rules
    )
    assert study_player(BARE, team, 1, 1, runner).team.rules == team.rules


def test_every_arm_of_an_experiment_and_a_remote_job_keep_the_rules():
    waits = Rule("bold", Conditions(), (Tactic.WAIT,)), Rule("shy", Conditions(), (Tactic.WAIT,))
    scenario = parse_scenario(ghosts_text(generations=2)).with_coaching(rules=waits)
    for arm in ExperimentArm:
        assert run_trial(ExperimentTrial(scenario, arm, 1)).score.wins == 0
    assert parse_scenario(job_text(WATCH)).game_definition == WATCH.game_definition
    assert parse_scenario(job_text(WATCH)).coaching == WATCH.coaching


def test_the_api_adds_rules_and_reads_them_off_a_game():
    scenario = api.Scenario(BARE)
    for one in SHY:
        scenario = scenario.with_coaching(**one)
    assert scenario.without_coaching().rules == api.Scenario(GHOSTS).rules
    assert scenario.rules["shy"][0] == "When the thief is within 5 steps: keep away"
    assert api.play(scenario, seed=1) == api.play(api.Scenario(GHOSTS), seed=1)
    assert api.portraits(scenario, seed=1)["shy"].rules[0]["added_turns"] > 0
    game = api.play(api.Scenario(WATCH))
    assert [turn["guard"] for turn in game.rules] == [1] * 4 + [0] * 4
    assert [turn["guard"] for turn in game.moods] == ["calm"] * 5 + ["alert"] * 3


def test_must_is_a_rule_for_an_agent_with_tactics():
    board = {"bold": (11, 9), "shy": (1, 1), "thief": (2, 1)}
    scenario = api.Scenario(BARE).with_coaching("shy", board, "keep-away", must=True)
    assert scenario.rules == {"shy": ["When the thief is within 1 step: keep away"]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"when": {}}, "action"),
        ({"action": "chase"}, "board"),
        ({"when": {"steps": (5, 0)}, "action": "chase"}, r"did you mean \[0, 5\]"),
        ({"when": {"step": (0, 5)}, "action": "chase"}, "steps"),
        ({"when": {}, "action": []}, "is empty"),
    ],
)
def test_the_api_refuses_a_bad_rule(keys, message):
    with pytest.raises(InputError, match=message):
        api.Scenario(BARE).with_coaching("shy", **keys)


def test_a_team_of_the_api_takes_its_rules_along_as_its_file_does():
    team = api.Learner(api.Scenario(GHOSTS), seed=1).team()
    with pytest.warns(UserWarning, match="brings rules of its own"):
        game = api.play(api.Scenario(BARE), team, seed=2)
    assert game == api.play(api.Scenario(GHOSTS), team, seed=2)


def views(scenario, name):
    env = api.parallel_env(api.Scenario(scenario), agents=[name])
    found = [env.reset(seed=1)[0][name]]
    while env.agents:
        found.append(env.step(env.policy())[0][name])
    assert all(env.observation_space(name).contains(one) for one in found)
    return np.array([one["observation"] for one in found])


def test_observations_respect_cones_and_hearing_and_give_heading_mood_and_signals():
    thief, more = 10, 15 + 49
    guard, mate = views(WATCH, "guard"), views(WATCH, "mate")
    assert guard[:2, more : more + 2].tolist() == [[-1, 0], [1, 0]]
    assert guard[3:5, thief].tolist() == [0, 1]
    assert guard[3:5, more + 4 : more + 6].tolist() == [[0, 0], [0, -1]]
    assert guard[4:6, -3:-1].tolist() == [[1, 0], [0, 1]]
    assert mate[4:6, [-1, thief]].tolist() == [[0, 0], [1, 0.5]]
    assert views(watch(sight=9), "guard")[:2, thief].tolist() == [0, 1]
    assert views(watch(hearing=8), "guard")[0, thief] == 1


def test_rules_alone_change_no_space_and_agents_that_are_not_controlled_obey_them():
    env = api.parallel_env(api.Scenario(GHOSTS), agents=["thief"])
    assert env.observation_space("thief")["observation"].shape == (15 + 49,)
    env.reset(seed=4)
    cells = []
    while env.agents:
        env.step(env.policy())
        cells.append(env.state()[6:8].tolist())
    assert cells == [list(board["shy"][:2]) for board in play(GHOSTS, seed=4).trace[1:]]
