"""What the commands and the API say is true, and names what it is about."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import xolemas as api
from tests.runs import learned
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.team import load_team
from xolemas_core.game.playing_teams import play
from xolemas_core.game.solver import solve
from xolemas_core.learn.learner import make_learner, resume_learner
from xolemas_core.model import Brain, FrozenMap, InputError, Role
from xolemas_core.model.team_fit import team_notes
from xolemas_core.model.wording import percent, percent_range
from xolemas_core.study.team_report import report_team
from xolemas_core.study.team_review import review

pytestmark = pytest.mark.usefixtures("inputs")
TEAM = "corner-team.json"
USERS = [
    f"play {{}} --team {TEAM}",
    f"evaluate {{}} --team {TEAM} --games 10",
    f"compare {{}} {TEAM}",
    f"export {{}} --team {TEAM} --to lua -o out",
    f"difficulty {{}} --team {TEAM} --catches 100 -o easy.json",
]


def test_a_cancelled_sap_is_not_followed_and_the_report_says_which(xolemas):
    # With one door, and a sentry that does not give way, only overruling it wins.
    text = Path("doorway.toml").read_text().replace("#.....#\n#######", "#..#..#\n#######")
    Path("one-door.toml").write_text(text.replace('action = "wait"', 'action = "stay"'))
    command = "learn", "one-door.toml", "-o", "team.json", "--seed", 1
    assert (
        "Coaching followed: 50% (1 of 2 hints, in 1 game).\nsentry: hint 1 is cancelled"
        in xolemas(*command).out
    )
    found = xolemas.json(*command)
    assert (found["coaching_followed"], [sap["holds"] for sap in found["coached_saps"]]) == (
        0.5,
        [True, False],
    )


@pytest.mark.parametrize(
    "name", ["doorway.toml", "corner-random.toml", "the-pincer", "the-tip-off", "flush-it-out"]
)
def test_the_report_agrees_with_the_cards(name):
    scenario = load_scenario(Path(name)) if "." in name else shipped(name)
    scenario = replace(scenario, settings=replace(scenario.settings, games=30))
    team = learned(scenario, 2).best_team()
    cards, report = review(scenario, team), report_team(scenario, team, seed=7).coaching
    warned = {warning.sap.id for warning in cards.warnings if warning.kind != "contradictory"}
    assert len(report.saps) == len(scenario.coaching.saps) > 0
    assert all(one.uses == cards.uses_of(one.sap) for one in report.saps)
    assert all(one.uses and one.sap.id not in warned for one in report.saps if one.holds)
    assert report.followed == sum(one.holds for one in report.saps) / len(scenario.coaching.saps)


def test_a_sap_that_never_decides_is_not_followed_with_chance_either():
    scenario = load_scenario(Path("corner-random.toml"))
    scenario = scenario.with_coaching(
        saps=(*scenario.coaching.saps, replace(scenario.coaching.saps[0], action="S"))
    )
    assert report_team(scenario, scenario.coaching.team, 1).coaching.followed == 0.5


@pytest.mark.parametrize(
    "command",
    [*USERS, f"learn {{}} --against {TEAM} -o t.json", f"learn {{}} --from {TEAM} -o t.json"],
)
def test_a_team_that_plays_no_part_is_refused(xolemas, command):
    message = xolemas(*command.format("edited-chase.toml").split(), status=2).err
    assert f'{TEAM}: this team plays no part here, because wolf has the brain "chase"' in message


@pytest.mark.parametrize("command", USERS)
@pytest.mark.parametrize(
    ("name", "words"), [("recoach", "ignores 1 hint of wolf"), ("added", "no cards for cub")]
)
def test_a_team_that_lags_behind_says_so_wherever_it_is_played(xolemas, command, name, words):
    arguments = command.format(f"edited-{name}.toml").split()
    printed = xolemas(*arguments).out
    assert words in printed
    assert f"--from {TEAM}" in printed
    found = xolemas.json(*arguments)
    assert words in (found[0] if isinstance(found, list) else found)["team_notes"][0]
    assert "export" not in command or words in Path("out/HOW-TO.md").read_text()


def test_a_team_that_fits_has_no_notes_and_old_coaching_or_an_idle_part_is_named():
    scenario = load_scenario(Path("edited-added.toml"))
    team = load_team(Path(TEAM), scenario)
    team = replace(team, saps=(*team.saps, replace(team.learned[0], agent="cub")))
    assert team_notes(scenario, team) == []
    assert "still follows coaching" in team_notes(scenario.uncoached, team)[0]
    assert (
        'cub has the brain "chase"'
        in team_notes(scenario.with_brain([scenario.agent("cub")], Brain.CHASE), team)[0]
    )


def test_a_game_with_notes_is_still_a_recording(xolemas):
    Path("game.json").write_text(
        xolemas("play", "edited-recoach.toml", "--team", TEAM, "--json").out
    )
    assert (
        xolemas.json(
            "capture", "edited-recoach.toml", "game.json", "--agent", "wolf", "-o", "b.json"
        )["games"]
        == 1
    )


@pytest.mark.parametrize("learner", ["guided", "paper"])
def test_learning_on_from_a_team_keeps_what_it_learned_under_the_present_coaching(xolemas, learner):
    command = "learn", "edited-recoach.toml", "--from", TEAM, "-o", "new.json", "--learner", learner
    xolemas(*command, "--generations", 1, "--no-shrink")
    scenario = load_scenario(Path("edited-recoach.toml"))
    assert load_team(Path("new.json"), scenario) == load_team(Path(TEAM), scenario).under(
        scenario.coaching.saps
    )


def test_the_api_refuses_warns_and_learns_on():
    team = api.load_team(TEAM, api.load_scenario("corner-random.toml"))
    edited = api.load_scenario("edited-recoach.toml")
    with pytest.raises(InputError, match="plays no part"):
        api.evaluate(api.load_scenario("edited-chase.toml"), team)
    with pytest.warns(UserWarning, match="ignores 1 hint of wolf"):
        api.play(edited, team)
    assert api.Learner(edited, seed=1, team=team).team().notes(edited) == []


@pytest.fixture
def duel():
    """A prey that learns, and a hunter's team that wins unless it hesitates."""
    scenario = shipped("round-the-wall", games=20)
    hunters = replace(
        learned(scenario, 100, keep_going=False).best_team(), hesitate=FrozenMap({"hunter": 0.9})
    )
    return scenario.with_brain(scenario.level.agents_with_role(Role.PREY), Brain.LEARN), hunters


def test_learning_against_a_team_keeps_its_hesitation_also_through_a_checkpoint(duel):
    learner = make_learner(duel[0], 1, fixed=duel[1])
    learner.step()
    stays = [made["hunter"] == "stay" for made in learner.best_game().actions if "hunter" in made]
    assert (learner.best_team().hesitate, sum(stays) / len(stays) > 0.7) == ({"hunter": 0.9}, True)
    checkpoint = learner.checkpoint()
    assert not checkpoint.difference(duel[0])
    for one in (learner, resumed := resume_learner(checkpoint)):
        one.step()
    assert resumed.best_team() == learner.best_team()


def test_a_checkpoint_that_left_the_hesitation_out_goes_on_with_it(duel):
    learner = make_learner(duel[0], 1, fixed=duel[1].flawless)
    learner.step()
    resumed = resume_learner(replace(learner.checkpoint(), against=duel[1]))
    assert resumed.best_team() == replace(learner.best_team(), hesitate=duel[1].hesitate)
    resumed.step()
    assert resumed.generation == 2


def test_the_solver_does_not_let_hunters_know_what_they_cannot_see():
    assert solve(build(hunter([0, 0], sight=1), prey([4, 0], brain="still"))).mean_turns == 4
    with pytest.raises(
        InputError, match='"hunter" has limited sight, so it does not know where "prey" starts'
    ):
        solve(build(hunter([0, 0], sight=1), prey("random", brain="still")))


def test_the_verdict_says_that_learning_prey_flee(xolemas):
    text = (
        Path("edited-recoach.toml")
        .read_text()
        .replace('start = "random"', 'start = [8, 2]\nbrain = "learn"')
    )
    Path("duel.toml").write_text(text.replace("turns = 60", "turns = 5"))
    assert "hare flees in place of learning" in xolemas("verdict", "duel.toml").out


@pytest.mark.parametrize(
    ("share", "decimals", "text"),
    [
        (1999 / 2000, 1, "99.95%"),
        (0.996, 0, "99.6%"),
        (1 / 5000, 1, "0.02%"),
        (1, 1, "100.0%"),
        (0, 0, "0%"),
        (0.5, 0, "50%"),
    ],
)
def test_only_all_is_100_percent_and_only_none_is_0(share, decimals, text):
    assert percent(share, decimals) == text
    assert percent_range(0.92, 0.998) == "92–99.8"


def test_no_interval_of_turns_leaves_what_a_game_can_last(xolemas):
    rows = xolemas.json("experiment", "flush-it-out", "--runs", 2, "--seed", 1)
    rows += xolemas.json("evaluate", "corner-random.toml", "--games", 2, "--baseline", "--seed", 1)[
        "prey"
    ]
    ends = [row[key] for row in rows for key in ("turns_low", "turns_high") if row[key] is not None]
    assert min(ends) == 1
    assert max(ends) <= 150


def test_each_fitness_names_its_measure(xolemas):
    learning = xolemas.json("learn", "flush-it-out", "-o", "team.json", "--seed", 1)
    game = xolemas.json("play", "flush-it-out", "--team", "team.json")
    assert (learning["fitness_measure"], learning["fitness"]) == ("turns", game["turns"])
    assert game["fitness_measure"] == "manhattan"
    assert (
        f"fitness {game['fitness']:,} (summed Manhattan distance)"
        in xolemas("play", "flush-it-out", "--team", "team.json").out
    )


def test_random_starts_lie_in_the_region_of_the_fixed_ones(xolemas):
    assert xolemas.json("evaluate", "other-region.toml")["caught_rate"] == 1
    assert json.loads(xolemas("solve", "other-region.toml", "--json").out)["winnable_rate"] == 1


@pytest.mark.parametrize(
    ("others", "columns"),
    [
        ([prey([5, 0], "p"), prey([0, 0], "q")], {1, 2}),
        ([prey([5, 0], "p"), {"name": "rock", "role": "bystander", "start": [0, 0]}], {4}),
        ([prey("random", "p"), {"name": "rock", "role": "bystander", "start": [5, 0]}], {0, 1, 2}),
    ],
    ids=["fixed starts in two regions", "a bystander elsewhere", "only a bystander is fixed"],
)
def test_the_largest_region_serves_unless_all_fixed_hunters_and_prey_share_another(others, columns):
    scenario = build(hunter("random"), *others, world={"map": "...#.."})
    assert {play(scenario, seed=seed).trace[0]["hunter"].x for seed in range(30)} == columns
