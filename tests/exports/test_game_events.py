"""`events`, `put` and `remove` give the same in every language. Godot's are in `tests/godot`."""

import pytest

from tests.exports.runtimes import SUFFIXES, TARGETS, require, run_script
from tests.scenarios import build, hunter, prey
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.folder_writing import write_folder

# How each language begins, prints the events, makes a call, tells the thief to go north, and ends.
PROGRAMS = {
    "python": (
        "from brain import Game\ngame = Game()",
        "for e in game.events: print(e.kind, e.name, e.other, e.text, e.x, e.y, sep=',')",
        "game.{}({})",
        "{'thief': 'N'}",
        "",
    ),
    "lua": (
        'local game = require("brain").Game.new()',
        "for _, e in ipairs(game.events) do"
        ' print(table.concat({ e.kind, e.name, e.other, e.text, e.x, e.y }, ",")) end',
        "game:{}({})",
        '{ thief = "N" }',
        "",
    ),
    "javascript": (
        'import { Game } from "./brain.mjs";\nconst game = new Game();',
        "for (const e of game.events)"
        " console.log([e.kind, e.name, e.other, e.text, e.x, e.y].join());",
        "game.{}({});",
        '{ thief: "N" }',
        "",
    ),
    "csharp": (
        "class Probe { static void Main() {"
        ' var game = new Xolemas.Game(System.IO.File.ReadAllText("brain_data.json"));',
        "foreach (var e in game.Events) System.Console.WriteLine("
        '$"{e.Kind},{e.Name},{e.Other},{e.Text},{e.X},{e.Y}");',
        "game.{}({});",
        'new System.Collections.Generic.Dictionary<string, string> { ["thief"] = "N" }',
        "} }",
    ),
}


@pytest.mark.parametrize("program", [one for one in TARGETS if one != "godot"])
def test_a_game_tells_what_happens_to_a_character_that_is_moved_freely(program, tmp_path):
    require(program)
    target = TARGETS[program]
    rule = {"agent": "guard", "when": {"contact": "seen"}, "action": "stay", "become": "cross"}
    scenario = build(
        hunter([0, 0], "guard", sight=3, moods=["calm", "cross"]),
        prey([8, 0], "thief", brain="flee"),
        prey([8, 5], "lookout", brain="still"),
        items=[{"kind": "gem", "at": [[6, 2]]}],
        coaching=[rule],
    )
    write_folder(tmp_path, bundle(scenario, scenario.coaching.team, target))
    opening, printing, call, north, closing = PROGRAMS[target]
    calls = [
        ("put", '"thief", 2, 0', ""),
        ("step", "", "spotted,guard,thief,,2,0"),
        ("step", "", "mood_changed,guard,,cross,0,0"),
        ("put", '"thief", 6, 3', ""),
        ("step", "", "lost,guard,thief,,2,0"),
        ("step", north, "item_taken,thief,,gem,6,2"),
        ("remove", '"lookout"', ""),
        ("put", '"thief", 0, 0', "caught,thief,guard,,0,0 game_over,,,hunters,0,0"),
        ("step", "", ""),
    ]
    lines = (
        f"{call.format(name.title() if target == 'csharp' else name, arguments)}\n{printing}"
        for name, arguments, _ in calls
    )
    (script := tmp_path / f"probe.{SUFFIXES[target]}").write_text(
        "\n".join([opening, *lines, closing])
    )
    expected = [event for _, _, events in calls for event in events.split()]
    assert run_script(program, tmp_path, script.name, timeout=60).splitlines() == expected
