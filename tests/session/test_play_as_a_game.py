"""What makes Play a game, without its window: motion, moments, words, scores and practice."""

from dataclasses import replace
from itertools import pairwise

import pytest

from tests.objectives import all_obey, heist, pasture
from tests.players import play_by_habit
from tests.scenarios import build, hunter, prey
from xolemas.session.play.game_words import (
    headline,
    result_words,
    standing,
)
from xolemas.session.play.moments import MomentKind, item_moments, spotted_moments
from xolemas.session.play.motion import smoothed
from xolemas.session.play.player_view import bolting_line, without_allies_senses
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.session.scene import Scene
from xolemas_core.capture.double_from_games import capture
from xolemas_core.capture.objective_rewards import prey_gains
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import commented_text, scenario_text
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import (
    Action,
    Brain,
    Double,
    InputError,
    PlayedGame,
    Pose,
    Settings,
    Tactic,
    Team,
)
from xolemas_core.model.objectives import ItemGroup
from xolemas_core.model.pickups import pickups
from xolemas_core.model.player_wording import goal_sentence, marks_words
from xolemas_core.model.portrait import Activity
from xolemas_core.model.practice_wording import DOES, change_words, largest_shifts
from xolemas_core.model.scoreboard import Round, RoundResult, best_round
from xolemas_core.study.portraits import portray
from xolemas_core.study.rematch_training import effect_sentence, study_player

HALL = build(
    hunter([11, 1], "Ada", brain="still", sight=3),
    prey([0, 0], "thief", brain="seek", actions="4-way"),
    world={"width": 12, "height": 2},
    zones=[{"name": "exit", "area": [10, 0, 1, 1]}],
    items=[{"kind": "gem", "at": [[2, 0], [4, 0]], "signal": "alarm", "lasts": 5}],
    prey_wins={"collect": "all", "reach": "exit"},
    turns=12,
)


def replay_of(match):
    return Replay(match.scenario, match.team, match.game, "")


def walked(scenario, action=Action.E):
    match = SteppedGame(scenario, Team(), 0)
    while not match.is_over:
        match.advance({"thief": action})
    return match


@pytest.mark.parametrize(("speed", "ground"), [(75, "."), (50, "."), (100, "3"), (70, "2")])
def test_a_slow_agent_moves_evenly_while_its_game_is_still_being_played(speed, ground):
    agents = hunter([0, 1], brain="still"), prey([0, 0], speed=speed)
    match = SteppedGame(build(*agents, world={"map": "\n".join([ground * 20] * 2)}), Team(), 0)
    places = []
    for turn in range(16):
        match.advance({"prey": Action.E})
        replay = replay_of(match)
        for time in (turn, turn + 0.5):
            places.append(smoothed(replay_scene(replay, {}, time, False), replay, time).pieces[1].x)
    step = speed / 100 / int(ground.replace(".", "1")) / 2
    assert [b - a for a, b in pairwise(places)] == pytest.approx([step] * 31)


def test_items_and_being_seen_have_their_moments_and_the_strip_counts_down():
    match, level = walked(HALL), HALL.level
    taken = pickups(level, match.game)
    moments = [one for turn in range(11) for one in item_moments(level, taken, turn)]
    assert [(one.kind, one.turn, one.words) for one in moments] == [
        (MomentKind.MILESTONE, 2, "Alarm! 1 to go"),
        (MomentKind.MILESTONE, 4, "Alarm! Now to the exit!"),
    ]
    seen = [one for turn in range(10) for one in spotted_moments(replay_of(match), "thief", turn)]
    assert [one.words for one in seen] == ["Spotted by Ada!"]
    by_turns = standing(level, taken, 1, 3, 0)
    assert by_turns == ("1 gem to go", "alarm 4 turns", "9 turns left", 0.75)
    assert standing(level, taken, 1, 6, 2) == ("All taken", "alarm 1.5 s", "0:03", 0.5)


def test_each_side_is_told_its_own_goal():
    field = pasture(1).level
    assert [goal_sentence(field, agent) for agent in field.agents[1:]] == [
        "You are dog 2: drive the sheep into the pen.",
        "You are the sheep: keep out of the pen until the time is up.",
    ]
    assert goal_sentence(HALL.level, HALL.agents[1]) == (
        "You are the thief: take every gem, then reach the exit."
    )


def test_games_are_scored_for_whoever_played_and_the_best_is_found():
    level, won, idle = HALL.level, walked(HALL).game, walked(HALL, Action.STAY).game
    games = (won, "thief"), (idle, "thief"), (won, "Ada")
    rounds = [Round.of(level, PlayedGame.of("", *game), "A") for game in games]
    assert [(headline(level, one), result_words(level, one)) for one in rounds] == [
        ("You win!", "won in 10 turns"),
        ("Out of time", "out of time after 12 turns, with 0 of 2 gems"),
        ("The thief won", "lost after 10 turns"),
    ]
    helped = Round.of(level, PlayedGame("", won, "thief", (0, 1)), "A")
    assert helped.result is RoundResult.UNFINISHED
    rivals = [replace(helped, turns=1), replace(rounds[0], turns=5, team="B"), *rounds[::-1]]
    assert best_round(level, rivals, "You", "thief", "A") is rounds[0]
    assert result_words(level, rounds[0], 4) == "won in 2.5 s"


def test_a_best_result_holds_only_for_the_level_that_it_was_made_on():
    level, (guard, thief) = HALL.level, HALL.agents
    one = Round.of(level, PlayedGame.of("", walked(HALL).game, "thief"), "A")
    saved = parse_scenario(scenario_text(HALL.with_attachments(scoreboard=(one,))))
    assert best_round(saved.level, saved.attachments.scoreboard, "You", "thief", "A") == one
    assert one.was_on(replace(level, agents=(replace(guard, name="Bo"), thief)))
    for changed in (
        replace(level, turns=13),
        replace(level, agents=(replace(guard, sight=4), thief)),
        replace(level, items=(replace(level.items[0], cells=((2, 0), (5, 0))),)),
    ):
        assert best_round(changed, [one], "You", "thief", "A") is None
        assert result_words(changed, one) == "won after 10 turns, with 2 items"


@pytest.mark.parametrize(("kind", "words"), [("big gem", "3 gems"), ("key", "3 items")])
def test_mixed_items_share_a_name_only_if_it_fits_them_all(kind, words):
    level = replace(HALL.level, items=(*HALL.level.items, ItemGroup(kind, ((0, 1),))))
    assert standing(level, [], 1, 0, 0).left == f"{words} to go"


def test_the_player_is_shown_the_opponents_sight_and_where_they_would_bolt():
    agents = hunter([8, 8], sight=3), prey([4, 4], "own", bolts=2), prey([0, 8], "mate", sight=4)
    field = build(*agents, world={"width": 9, "height": 9})
    scene = without_allies_senses(Scene.of(field, field.level.start), field.agent("own"))
    assert [piece.agent.name for piece in scene.pieces if piece.agent.sight] == ["hunter"]
    corners = [corner for edge in bolting_line(scene, scene.pieces[1]) for corner in edge]
    assert {max(abs(x - 4), abs(y - 4)) for x, y in corners} == {2.5}
    assert "in their circles. You bolt" in marks_words(field.level, field.agent("own"))


def test_a_change_within_chance_is_not_called_a_fall():
    won, lost = (evaluate(HALL.with_level(turns=turns), Team(), 1, 1) for turns in (12, 5))
    old = [won] * 13 + [lost] * 47

    def told(new):
        return effect_sentence(HALL.level, "it", old, new)

    assert told([lost] * 6 + [won] * 11 + [lost] * 43).startswith("It makes no clear difference")
    assert told([won] * 3 + [lost] * 57) == "The wins of it fell from 22% to 5%."


def test_the_scoreboard_is_saved_and_a_bad_line_is_named():
    one = Round("You", "thief", "A", RoundResult.OUT_OF_TIME, 12, 1, ('Ada "guards".',))
    scenario = parse_scenario(scenario_text(HALL)).with_attachments(scoreboard=(one, one))
    text = commented_text(scenario)
    assert parse_scenario(text) == scenario
    assert "scoreboard" not in commented_text(parse_scenario(text).with_attachments(scoreboard=()))
    with pytest.raises(InputError, match='round 1, result: "drawn" is not known'):
        parse_scenario(text.replace("out-of-time", "drawn"))


def test_a_fair_start_is_clear_of_the_pen_and_of_the_hunters():
    field = pasture(1)
    x, y, width, height = field.level.zones[0].area
    for seed in range(12):
        *dogs, sheep = SteppedGame.fair(field, Team(), seed).game.trace[0].values()
        assert not (x - 1 <= sheep.x <= x + width and y - 1 <= sheep.y <= y + height)
        assert min(abs(dog.x - sheep.x) + abs(dog.y - sheep.y) for dog in dogs) >= 6


def test_the_sentence_names_the_largest_changes():
    chase, cut_off = Activity(Tactic.CHASE), Activity(Tactic.CUT_OFF)
    guard = Activity(Tactic.GUARD, "the gems")
    before = {"Ada": {chase: 1}, "Bo": {chase: 0.8, cut_off: 0.2}, "Cy": {chase: 1}}
    after = {"Ada": {guard: 1}, "Bo": {chase: 0.5, cut_off: 0.5}, "Cy": {chase: 0.9, guard: 0.1}}
    assert change_words(largest_shifts(before, after)) == (
        "Ada now guards the gems, and Bo cuts you off more"
    )
    assert change_words(largest_shifts(before, after | {"Cy": {guard: 1}})) == (
        "Ada now guards the gems, and so does Cy"
    )
    assert largest_shifts(before, before) == ()
    assert DOES.keys() >= set(Tactic)


def test_portraits_say_what_is_guarded_and_where_the_prey_is_herded():
    for scenario, tactic, target, words in (
        (heist(1), Tactic.GUARD, "gem", "guarding the gems"),
        (pasture(1), Tactic.HERD, "pen", "herding towards the pen"),
    ):
        team = all_obey(scenario, tactic, target)
        assert next(iter(portray(scenario, team, 1, most_games=3)[0].activities)) == words


def test_reinforcement_is_paid_for_items_and_for_steps_towards_the_goal():
    scenario = HALL.with_level(agents=(replace(HALL.agents[0], start=Pose(0, 1)), HALL.agents[1]))
    packed = PackedScenario(scenario, Team())
    trace, result = packed.trace(packed.games(1, 1))
    gains = prey_gains(packed, trace, int(result["turns"]), 1)
    assert gains[-1] == 2 * 4 + 10 - 2


def test_a_double_of_one_game_goes_for_the_objective_and_hunters_learn_to_stop_it():
    maze = heist(3)
    idle = maze.with_brain(maze.level.learning_hunters, Brain.STILL)
    double = capture(idle, [play_by_habit(idle, Team(), "thief", 1)], Double("habit"))
    assert evaluate(idle.driven("thief", double), Team(), 50, 2).prey_rate >= 0.5
    driven = replace(maze.driven("thief", double), settings=Settings(population=10, games=12))
    shown = []
    result = study_player(driven, Team(), 1, 1, BatchRunner(), watch=lambda *one: shown.append(one))
    assert result.after.prey_rate < result.before.prey_rate
    assert result.sentence.endswith(
        f"partly like you fell from {result.before.prey_rate:.0%} to {result.after.prey_rate:.0%}."
    )
    assert shown[0][0].drivers == {"thief": double}
