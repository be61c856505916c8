"""Portraits, held against recordings of the same games, and the wording of rules."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.characters import SHY, ghosts_text, watch
from tests.mazes import WISE, all_do, steps_to
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import Conditions, Contact, Order, Rule, Tactic, Team
from xolemas_core.model.portrait import DOING, portrait_lines
from xolemas_core.model.room_to_learn import rules_decide_everything
from xolemas_core.model.rule_wording import condition_words, rule_sentence, rule_sentences
from xolemas_core.study.behaviour_tally import BehaviourTally, obeys
from xolemas_core.study.portraits import portray
from xolemas_core.study.team_report import growing_reports, report_team

GHOSTS = parse_scenario(ghosts_text())


def learned(scenario, tactic, name):
    return Team(tuple(replace(sap, coached=False) for sap in all_do(scenario, tactic).of(name)))


def test_rules_read_as_sentences():
    assert rule_sentences(GHOSTS.level, GHOSTS.coaching.rules_of("shy")) == [
        "When the thief is within 5 steps: keep away",
        "Otherwise: chase or cut off, as it learns",
    ]
    assert rule_sentence(GHOSTS.level, GHOSTS.coaching.rules[0]) == "Always: chase"
    assert [rule_sentence(watch().level, rule) for rule in watch().coaching.rules] == [
        "When it sees the thief: chase, signal “help” and become alert",
        "When it is calm: patrol",
        "When it hears “help”: follow guard within 1 step",
    ]


def test_every_condition_and_tactic_has_words():
    lost = frozenset({Contact.REMEMBERED, Contact.UNKNOWN})
    when = Conditions(lost, (6, 999), (2, 4), False, 3, frozenset("a"), "calm", (0, 1))
    assert condition_words(GHOSTS.level, "shy", when) == {
        "mood": "it is calm",
        "mood_turns": "its mood has lasted up to 1 turn",
        "contact": "it does not see the thief",
        "heard": "it hears “a”",
        "steps": "the thief is 6 steps or more away",
        "mate_steps": "its nearest teammate is 2 to 4 steps away",
        "nearest": "a teammate is nearer to the thief",
        "surrounded": "the thief is surrounded within 3 cells",
    }
    when = when._replace(zone="hall", quarry_in="exit", taken=(1, 2))
    assert condition_words(GHOSTS.level, "shy", when).keys() == set(Conditions._fields)
    assert DOING.keys() == set(Tactic)


def test_the_figures_are_those_of_the_recorded_games():
    packed = PackedScenario(GHOSTS, Team())
    games = packed.games(stream(5, StreamPurpose.PLAY), 15)
    applied, steps, least, catches = Counter(), [], [], Counter()
    for game in (packed.record(games.part(slice(n, n + 1))) for n in range(15)):
        turns = game.stuck_at or game.turns
        applied.update(game.rules_applied["shy", turn] for turn in range(turns))
        own = [
            steps_to(GHOSTS, "shy", board["thief"][:2])[board["shy"][:2]]
            for board in game.trace[:turns]
        ]
        steps, least = steps + own, [*least, min(own)]
        for _, turn, pose in game.captures:
            catches.update(name for name, at in game.trace[turn].items() if at[:2] == pose[:2])
    bold, shy = portray(GHOSTS, Team(), 5, most_games=15)
    assert [(rule.applied, rule.obeyed) for rule in shy.rules] == [(applied[0], 1), (applied[1], 1)]
    assert shy.activities["keeping away"] == shy.rules[0].share == applied[0] / applied.total()
    assert shy.closeness == (sorted(steps)[len(steps) // 2], sorted(least)[7], "step")
    assert bold.catch_share == catches["bold"] / catches.total() == 1 - shy.catch_share
    assert bold.summary.startswith("spends all its time chasing. It is usually ")
    assert f"comes within {shy.closeness.closest} in most games. It makes " in shy.summary
    assert sum(one <= shy.closeness.closest for one in least) > len(least) / 2


def test_obedience_is_read_from_the_orders_that_were_played():
    packed = PackedScenario(GHOSTS, Team())
    tally, shy = BehaviourTally(packed, packed.games(1, 5)), GHOSTS.agent("shy")
    first, second = GHOSTS.coaching.rules_of("shy")
    (applied, obeyed), _ = tally.obedience(shy, (first.with_actions((Tactic.WAIT,)), second))
    assert applied > obeyed == 0
    choice = Rule("shy", Conditions(), (Tactic.CHASE, Tactic.HOLD), become="alert")
    assert obeys(choice, Order(Tactic.HOLD, distance=5, become="alert"))
    assert not obeys(choice, Order(Tactic.HOLD))
    assert not obeys(choice, Order(Tactic.WAIT, become="alert"))


def test_a_rule_costs_what_the_same_games_take_longer_than_without_it():
    _, shy = portray(GHOSTS, Team(), 2)
    without = GHOSTS.with_coaching(rules=GHOSTS.coaching.rules[::2])
    with_it, without_it = (evaluate(one, None, 500, 2).mean_turns for one in (GHOSTS, without))
    assert shy.rules[0].cost == (pytest.approx(with_it - without_it), None, None)
    assert f"adds {round(with_it - without_it)} turns to a game" in shy.lines()[1]
    assert shy.rules[1].cost is None
    carried = Team(rules=GHOSTS.coaching.rules)
    assert portray(GHOSTS.with_coaching(rules=()), carried, 2)[1] == shy


def test_an_only_rule_is_compared_with_chasing_and_says_so():
    scenario = parse_scenario(ghosts_text([SHY[0], SHY[2] | {"action": "wait"}]))
    bold, idler = portray(scenario, Team(), 2)
    assert str(idler.rules[0].cost).endswith("to a game, compared with chasing")
    assert idler.rules[0].cost.turns > 0
    assert bold.rules[0].cost is None


def test_a_rule_that_never_applies_is_pointed_out():
    covered = {"agent": "shy", "when": {"steps": [2, 3]}, "action": "wait"}
    _, shy = portray(parse_scenario(ghosts_text([*SHY, covered])), Team(), 2, most_games=30)
    assert (shy.rules[2].applied, shy.rules[2].obeyed) == (0, 1)
    assert shy.warnings[0].startswith("Rule 3 of shy never applied in 30 games.")
    assert not shy.is_sidelined


def test_it_says_when_learning_keeps_a_character_away_from_its_rule():
    coaching = [SHY[0], SHY[1] | {"when": {"steps": [0, 3]}}, SHY[2]]
    coaching[2] = SHY[2] | {"action": ["chase", "cut-off", "spread-out"]}
    scenario = parse_scenario(ghosts_text(coaching))
    _, aloof = portray(scenario, learned(scenario, Tactic.SPREAD_OUT, "shy"), 2, most_games=60)
    assert aloof.is_sidelined
    assert aloof.warnings[0].startswith("Learning keeps shy out of the action: rule 1 applies to")
    _, keen = portray(scenario, learned(scenario, Tactic.CHASE, "shy"), 2, most_games=60)
    assert not keen.warnings


def test_moods_patrols_and_targets_are_named():
    guard, mate = portray(watch(), Team(), 0)
    assert (guard.activities, guard.games) == ({"patrolling": 0.5, "chasing": 0.5}, 1)
    assert guard.moods == {"calm": 5 / 8, "alert": 3 / 8}
    assert mate.activities.keys() == {"standing still", "following guard"}
    assert "makes none of the catches" in mate.summary


def test_agents_that_go_by_offsets_and_those_that_are_walled_off_get_portraits():
    scenario = shipped("flush-it-out")
    (only,) = portray(scenario, scenario.coaching.team, 0)
    assert (only.closeness.unit, only.catch_share, only.rules) == ("cell", None, ())
    apart = build(hunter([0, 0], **WISE), prey([2, 0]), world={"map": ".#."})
    assert portrait_lines(portray(apart, Team(), 0)) == [
        "hunter spends all its time standing still."
    ]


def test_the_last_of_the_growing_reports_is_the_whole_one():
    first, *_, last = growing_reports(GHOSTS, Team(), 3, BatchRunner(2))
    assert (first.score.games, last) == (1, report_team(GHOSTS, Team(), 3))
    assert last.lines()[0].startswith("bold spends")


def test_rules_leave_room_to_learn_only_by_a_gap_or_by_a_choice_that_can_come_up():
    def is_decided(*coaching):
        return rules_decide_everything(parse_scenario(ghosts_text(list(coaching))))

    bold, near, choice = SHY
    far = near | {"when": {"steps": [6, 999]}, "action": "chase"}
    assert is_decided(bold, near, far)
    assert is_decided(bold, near, far, choice)
    assert not is_decided(bold, near)
    assert not is_decided(near, far)
    assert not is_decided(bold, near, choice)


def test_the_report_tells_whether_learning_has_gained_on_the_coaching_alone():
    idle = parse_scenario(ghosts_text([SHY[0], SHY[2] | {"action": ["wait", "chase"]}]))
    assert report_team(idle, learned(idle, Tactic.CHASE, "shy"), 1).has_gained
    report = report_team(idle, learned(idle, Tactic.WAIT, "shy"), 1)
    assert "The learned team is no better than the coaching alone." in report.lines()
