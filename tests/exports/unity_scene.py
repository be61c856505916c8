"""A scene with the Unity package's component, on stand-ins for Unity's classes."""

import json
import os
import subprocess
from pathlib import Path

from tests import mazes
from tests.exports.kinds import NAMES
from tests.exports.runtimes import compile_csharp
from tests.scenarios import build, hunter, prey
from xolemas_core.export.exported_files import export_for
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.targets import ExportTarget
from xolemas_core.export.unity_package import PACKAGE
from xolemas_core.model import Team

STAND_INS = Path(__file__).with_name("unity")
EDITOR = "UNITY_EDITOR;ENABLE_LEGACY_INPUT_MANAGER"
FRAMES_A_TURN = 4
ORIGIN = (-3, 7)
"""The tile of the map's top left cell."""

THIEF = "".join(NAMES)
ROOMS = ["#########", "#...#...#", "#...#...#", "#...#...#", "#########"]
HALL = [row[:4] + "." + row[5:] if 0 < y < 4 else row for y, row in enumerate(ROOMS)]
CHASE = {"agent": "Mr. Fox", "when": {"contact": "seen"}, "action": "chase"}


def level(rows=HALL, fox=None, others=(), **more):
    return build(
        hunter([1, 2], "Mr. Fox", **mazes.WISE | (fox or {})),
        prey([7, 2], THIEF, brain="still", actions="8-way"),
        *others,
        world={"map": "\n".join(rows), "edges": "walls"},
        **{"coaching": [CHASE]} | more,
    )


def export(folder, scenario):
    files = export_for(folder, scenario, Team(), ExportTarget.CSHARP).files
    write_folder(folder, files)


def build_player(export, folder, symbols, *scripts):
    """The package is an assembly of its own, in C# 9 as in Unity. Returns the command to run."""
    folder.mkdir()
    engine, package = folder / "UnityEngine.dll", folder / "Xolemas.Team.dll"
    (friend := folder / "friend.cs").write_text(
        '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Player")]'
    )
    define = f"-define:{symbols}"
    compile_csharp(engine, [STAND_INS / "Engine.cs", STAND_INS / "Geometry.cs", friend], define)
    sources = (export / PACKAGE).rglob("*.cs")
    compile_csharp(package, sources, define, "-langversion:9", f"-r:{engine}")
    sources = [STAND_INS / "Driver.cs", *scripts]
    return compile_csharp(folder / "Player.exe", sources, f"-r:{engine}", f"-r:{package}")


def position(x, y, z=0):
    """The centre of a cell. A tile is two units wide, and y grows upwards."""
    return [2 * (ORIGIN[0] + x) + 1, 2 * (ORIGIN[1] - y) + 1, z]


def cell(at):
    return (at[0] - 1) / 2 - ORIGIN[0], ORIGIN[1] - (at[1] - 1) / 2


class Scene:
    """Calls a method of Driver.cs or of the component. `log` gets events and messages."""

    def __init__(self, command, export):
        self.log, self.shown = [], {}
        self.process = subprocess.Popen(
            [*command, export / PACKAGE / "Resources"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"DOTNET_ThreadPool_ForceMaxWorkerThreads": "1"},
        )
        # With no limit to the wait, the frame in which something happens is certain.
        self.set(longestWait=60_000, turnsPerSecond=8)

    def __call__(self, method, *arguments):
        print(json.dumps([method, *arguments]), file=self.process.stdin, flush=True)
        answer, lines = json.loads(self.process.stdout.readline())
        self.log += map(tuple, lines)
        return answer

    def close(self):
        self.process.kill()
        self.process.communicate()

    def set(self, **fields):
        for name, value in fields.items():
            self("Set", name, value)

    def add_tilemap(self, rows):
        """A "#" is a wall, a "." a tile without a collider, and anything else no tile."""
        self("Add", "tilemap", [0, 0, 0], None)
        self("Attach", "tilemap", "UnityEngine.Tilemaps.Tilemap, UnityEngine")
        self.set(walls="tilemap")
        self.paint({(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)})

    def paint(self, marks):
        tiles = [[ORIGIN[0] + x, ORIGIN[1] - y, ".#".find(mark)] for (x, y), mark in marks.items()]
        self("Paint", "tilemap", tiles)

    def add_characters(self, cells):
        for name, at in cells.items():
            self("Add", name, position(*at), None)
        self.set(characters=list(cells))

    def frames(self, count, seconds=1 / 8 / FRAMES_A_TURN):
        """The cell of each active object, after each frame."""
        frames = self("Frames", count, seconds)
        self.shown = frames[-1]
        return [{name: cell(one[0]) for name, one in frame.items()} for frame in frames]

    def begin(self):
        return self.frames(1)[0]

    def turns(self, count):
        return self.frames(count * FRAMES_A_TURN)[FRAMES_A_TURN - 1 :: FRAMES_A_TURN]

    def take_log(self):
        log, self.log = self.log, []
        return log
