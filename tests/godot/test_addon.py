"""The addon in scenes that designers might have. The cases are in `scripts/`, in GDScript."""

import re

import pytest

from tests import mazes
from tests.godot.projects import SCRIPTS, complaints, own_project, run_script
from tests.scenarios import build, hunter, prey, shipped

CASES = [
    (script.name, name)
    for script in sorted(SCRIPTS.glob("*_cases.gd"))
    for name in re.findall(r"^func (test_\w+)", script.read_text(), re.MULTILINE)
]


def always(action, *names):
    return [{"agent": name, "when": {}, "action": action} for name in names]


def chaser(start, name):
    return hunter(start, name, **mazes.WISE)


def still(start, name="thief"):
    return prey(start, name, brain="still", actions="4-way")


def corridor(row):
    return {"map": "\n".join(["#" * len(row), row, "#" * len(row)])}


def loop(row, **traits):
    world = {"map": "\n".join([row, "#" * 9, "." * 9, "#" * 9]), "edges": "wrap"}
    agents = hunter([0, 0], "runner", **traits), still([0, 2])
    return build(*agents, world=world, coaching=always("E", "runner"))


def scenarios():
    fox = chaser([1, 1], "Mr. Fox"), still([7, 4])
    ring = build(*fox, world={"map": mazes.RING}, coaching=always("chase", "Mr. Fox"))
    rows = mazes.scattered(1, 96, 96, 0.15)
    floor = mazes.floor_of(rows)
    return {
        "": ring,
        "ring": ring,
        "field": build(*fox, world={"width": 9, "height": 6}, coaching=always("chase", "Mr. Fox")),
        "museum": shipped("museum-heist"),
        "heist": build(
            hunter([1, 1], "guard", sight=3, moods=["calm", "alert"]),
            still([12, 1]),
            world=corridor("#" + "." * 14 + "#"),
            zones=[{"name": "exit", "area": [14, 1, 1, 1]}],
            items=[{"kind": "gem", "at": [[8, 1], [10, 1]]}],
            prey_wins={"collect": "all", "reach": "exit"},
            coaching=[
                {"agent": "guard", "when": {"contact": "seen"}, "action": "stay", "become": "alert"}
            ],
        ),
        "loop": loop("." * 9),
        "slow_loop": loop("." * 9, speed=70),
        "mud": loop("." + "3" * 8),
        "truck": build(
            hunter([2, 2], "truck", shape="#\n#", actions=["E", "left", "right"]),
            still([6, 4]),
            world={"map": "\n".join(["#" * 8, *["#......#"] * 4, "#" * 8])},
            coaching=always("stay", "truck"),
        ),
        "door": build(
            chaser([1, 1], "guard"),
            still([7, 1]),
            world=corridor("#...#...#"),
            coaching=always("chase", "guard"),
            turns=30,
        ),
        "flock": build(
            chaser([3, 1], "dog"),
            chaser([1, 1], "puppy"),
            still([6, 1], "near"),
            still([9, 1], "far"),
            world=corridor("#" + "." * 9 + "#"),
            coaching=always("chase", "dog", "puppy"),
        ),
        "large": build(
            chaser(floor[len(floor) // 3], "a"),
            chaser(floor[len(floor) // 2], "b"),
            prey(floor[-300], brain="flee-path"),
            world={"map": rows},
            coaching=always("chase", "a") + always("cut-off", "b"),
        ),
    }


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """What each case printed, by its script and name."""
    folder = tmp_path_factory.mktemp("godot") / "game"
    own_project(folder, {name: (scenario, None) for name, scenario in scenarios().items()})
    (folder / "old_team.gd").write_text('const DATA: Dictionary = {"format": 1, "agents": []}')
    found = {}
    for script in dict(CASES):
        before, *cases = re.split(r"^CASE ", run_script(folder, script), flags=re.MULTILINE)
        assert not complaints(before), before
        found |= {(script, case.split()[0]): case for case in cases}
    return found


@pytest.mark.parametrize("case", CASES, ids=[name for _, name in CASES])
def test_the_addon(outputs, case):
    output = outputs[case]
    expected, made = re.findall(r"^EXPECTS (.*)", output, re.MULTILINE), complaints(output)
    assert "\nDONE" in output, output
    assert "FAILED" not in output, output
    assert len(made) == len(expected), output
    assert all(part in line for part, line in zip(expected, made, strict=True)), output
