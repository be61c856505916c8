import pytest

from tests.scenarios import hunter, prey, route, shipped, text_of
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.model import Drill, InputError, Pose

FIELD = text_of(hunter([0, 0], actions="4-way"), prey([5, 5]))
PLAY = '[[plays]]\nname = "Run"\nboard = {}\nroutes = {hunter = "%s"}\n'
SAP = '[[coaching]]\nagent = "hunter"\nboard = {}\naction = "E"\nplay = "%s"\n'
DRILL = '[[drills]]\nname = "%s"\nboard = {hunter = %s}\n'


@pytest.mark.parametrize("name", ["the-pincer", "two-bridges"])
def test_plays_that_are_on_or_off_and_drills_are_saved_and_read_back(name):
    scenario = shipped(name)
    scenario = scenario.with_coaching(
        drills=(Drill('A "hard" one, é', scenario.level.start | {"prey": Pose(0, 0)}),)
    )
    assert parse_scenario(scenario_text(scenario)) == scenario


@pytest.mark.parametrize("text", ["2 E, 1 S", "2e,s", " east , East,  1 south, ", "2 E,\\n1 S"])
def test_a_route_is_read_however_it_is_spelt(text):
    assert parse_scenario(FIELD + PLAY % text).coaching.plays[0].routes["hunter"] == route(
        "2 E, 1 S"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAY % "2 NE", 'play "Run", routes, hunter: "hunter" has no step "NE"'),
        (PLAY % "2 Est", '"Est" is not known'),
        (PLAY % "", "expected steps such as"),
        (PLAY % "0 E", "expected steps such as"),
        (PLAY % "2 E 3 S", "expected steps such as"),
        (PLAY % "999999999 E", "longer than the limit of 2,000"),
        (PLAY % "E" * 2, 'already a play called "Run"'),
        (PLAY % "E" + SAP % "Rn", 'no play "Rn"; did you mean "Run"'),
        (PLAY % "E" + "on = false\n" + SAP % "Run", "is off"),
        (PLAY % "E" + "saps = []\n", "only for a play that is off"),
        (DRILL % ("Hard", "[5, 5]"), 'drill "Hard", board: "prey" overlaps "hunter"'),
        (DRILL % ("Hard", "[40, 5]"), "is off the board"),
        (DRILL % (" ", "[1, 1]"), "name: is empty"),
    ],
)
def test_a_bad_play_or_drill_is_named_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_scenario(FIELD + text)
