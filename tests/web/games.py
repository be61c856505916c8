"""Small scenarios for the page's tests, and the engine's view of what a page has played."""

import base64
import gzip
import json
import re

from tests.scenarios import build, hunter, prey
from xolemas_core.files.recording import recording_data
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, Facing, Picture, Pose
from xolemas_core.model.compared_player import with_stand_ins

CORRIDORS = """
#########
#.......#
#.###.#.#
#.......#
#########
#.#######
"""


def corridors(**more):
    """A prey in a small maze, and a hunter that is walled in."""
    runner = prey([1, 1], **{"actions": "4-way"} | more)
    return build(runner, hunter([1, 5], brain="still"), world={"map": CORRIDORS})


def field(*agents, **rules):
    """A prey on an open field, by default with a hunter far away."""
    agents = agents or (prey([10, 6]), hunter([0, 0], brain="still"))
    return build(*agents, **{"world": {"width": 21, "height": 13}} | rules)


def content_of(html):
    """Unpack what a page holds."""
    packed = re.search(rb'<script id="content"[^>]*>([^<]*)<', html)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def moves_of(recording, name=None):
    """The actions of one character in a downloaded game, by default the visitor's."""
    name = name or recording["played"]["agent"]
    return [made[name] for made in recording["actions"] if name in made]


def as_the_engine_plays(scenario, recording, team=None, told=()):
    """Return the fields of the engine's game from the same start, with the visitor's moves.

    Those who are `told`, and those who act by chance, move as they did too.
    """
    team = team or scenario.coaching.team
    scenario = with_stand_ins(scenario, team)
    by_chance = (agent.name for agent in scenario.played_by(team).agents if agent.acts_by_chance)
    told = {recording["played"]["agent"], *told, *by_chance}
    poses = recording["trace"][0].items()
    start = Picture((name, Pose(x, y, Facing[facing])) for name, (x, y, facing) in poses)
    game = SteppedGame(scenario, team, 0, start)
    for made in recording["actions"]:
        game.advance({name: Action(action) for name, action in made.items() if name in told})
    return recording_data(game.game)


def check_against_engine(scenario, recording, **more):
    expected = as_the_engine_plays(scenario, recording, **more)
    assert {key: recording[key] for key in expected} == expected
