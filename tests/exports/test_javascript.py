"""What is particular to the JavaScript export: its numbers, its types, and the Phaser sample."""

import json
import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import ModuleType

import pytest
from playwright.sync_api import sync_playwright

from tests import mazes
from tests.exports.kinds import NAMES
from tests.exports.runtimes import NODE_MODULES, output_of, require, run_script, samples
from tests.scenarios import build, hunter, prey
from xolemas_core.export.emit.compact_javascript import compacted
from xolemas_core.export.emit.javascript import JavaScriptEmitter
from xolemas_core.export.emit.program import Module, Program
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.targets import ExportTarget
from xolemas_core.model import Tactic


def export(folder, *agents, **more):
    require("node")
    scenario = build(*agents, **more)
    team = mazes.all_do(scenario, Tactic.CHASE)
    write_folder(folder, bundle(scenario, team, ExportTarget.JAVASCRIPT))


def run(folder, code):
    (folder / "probe.mjs").write_text(code, "utf-8")
    return run_script("node", folder, "probe.mjs", timeout=60)


ARITHMETIC = """
def worked_out(left: Long, right: Long) -> list[Long]:
    tally: dict[Long, Long] = {}
    tally[0] = left - -right
    tally[0 * left] += 1
    results = [left % right, left // right, tally[0], int(left < right) + ord("az"[1])]
    return results
"""


@pytest.mark.parametrize("is_compact", [False, True])
def test_whole_numbers_come_out_as_in_python_up_to_53_bits(is_compact, tmp_path):
    require("node")
    program = Program([Module("sums", ARITHMETIC, ModuleType("sums"))])
    lefts = 0, -1, -8, -9, 9, 2**31, -(2**32) - 1, 2**53 - 2**41, 2**41 - 2**53 + 1
    pairs = [(left, right) for left in lefts for right in (1, 4, 7, 2**40 - 87)]
    # Object.is tells -0 from 0.
    use = f"""for (const pair of {json.dumps(pairs)})
        console.log(...workedOut(...pair).map((one) => Object.is(one, -0) ? "-0" : `${{one}}`));"""
    code = JavaScriptEmitter(program).emit()
    printed = run(tmp_path, (compacted(code, program, use) if is_compact else code) + use)
    assert printed.splitlines() == [
        f"{a % b} {a // b} {a + b + 1} {(a < b) + ord('z')}" for a, b in pairs
    ]


def test_a_character_may_be_named_as_a_member_of_every_object_is(tmp_path):
    export(tmp_path, hunter([0, 0], "__proto__", **mazes.WISE), prey([3, 0], "constructor"))
    code = """import { Brain, Game } from "./brain.mjs";
        const game = new Game();
        game.step(new Map([["constructor", "stay"]]));
        console.log(JSON.stringify(game.board), new Brain().move("__proto__", game.board));
        console.log(JSON.stringify(new Game({ ["__proto__"]: [-0, 0.5] }).board));"""
    assert run(tmp_path, code).splitlines() == [
        '{"__proto__":[1,0,"N"],"constructor":[3,0,"N"]} E',
        '{"__proto__":[0,0,"N"]}',
    ]


def test_what_is_no_cell_is_refused_and_changes_nothing(tmp_path):
    export(tmp_path, hunter([0, 0], **mazes.WISE), prey([3, 0]))
    code = """import { Brain, Game } from "./brain.mjs";
        const game = new Game();
        for (const mistake of [
          () => new Game({ prey: { x: 1, y: 1 } }), () => new Game({ prey: [1] }),
          () => game.put("prey", NaN, 0), () => game.setWall("1", 0, true), () => game.step("E"),
          () => game.step({ prey: "E", nobody: "E" }), () => new Brain().move("hunter"),
        ]) try { mistake(); } catch (error) { console.log(error.message); }
        console.log(game.turn, game.board.prey.join());"""
    assert run(tmp_path, code).splitlines() == [
        'the cell of "prey" must be [x, y]',
        "a coordinate must be a number, not undefined",
        "a coordinate must be a number, not NaN",
        'a coordinate must be a number, not "1"',
        "the actions must be an object or a Map, with names as its keys",
        'there is no agent named "nobody"',
        "a board must be an object or a Map, with names as its keys",
        "0 3,0,N",
    ]


# It uses every call, and what is marked must be refused. It is compiled, and then run.
TYPED_GAME = """
import { Brain, Game, STEPS } from "./brain.mjs";
import type { Action, Board, Cell, GameEvent, Heading, Pose, Side, Thought } from "./brain.mjs";
import data from "./brain_data.mjs";

const board: Board = { hunter: [0, 0], prey: [4, 0, "W"], gone: undefined };
const game = new Game(board, { data, random: () => 0.5 });
const brain = new Brain({ random: Math.random });
brain.tick(game.board);
const move: Action = brain.move("hunter", new Map([["hunter", [0, 0]], ["prey", [4, 0]]]));
const isOpen: boolean = brain.canMove("hunter", move, board) && game.canMove("hunter", move);
brain.takeItem(0, 0);
brain.reset();
game.setWall(...game.toCell(...game.toPixel(5, 5)), true);
if (game.isReady("prey")) game.step({ prey: "stay" });
const thought: Thought = game.thoughtOf("hunter");
const [pose, goal]: [Pose | undefined, Cell | null] = [game.board["hunter"], thought.goal];
const heading: Heading = game.headingOf("hunter");
const mood: string | null = game.moodOf("hunter");
const items: [number, number, string][] = game.itemsLeft();
const total: number = game.turn + game.ruleOf("hunter") + game.itemsTaken()
  + game.duration("hunter", game.actionOf("hunter")) + STEPS[heading][0] + data.map.length;
game.put("prey", 1, 0);
const kinds: GameEvent["kind"][] = game.events.map((event) => event.kind);
game.remove("hunter");
const winner: Side | null = game.isOver && !game.sees("hunter", 0, 0) ? game.winner : null;
console.log(JSON.stringify({ isOpen, pose, goal, mood, items, total, kinds, winner, thought }));

export function mistakes(): void {
  // @ts-expect-error
  game.step({ prey: "up" });
  // @ts-expect-error
  new Game({ prey: [1] });
  // @ts-expect-error
  game.turn = 1;
  // @ts-expect-error
  game.winner.length;
  // @ts-expect-error
  brain.canMove("hunter", "N");
}
"""
PUBLIC_NAMES = """
import * as runtime from "./brain.mjs";
const names = Object.keys(runtime);
for (let one of [new runtime.Game(), new runtime.Brain()])
  for (; one !== Object.prototype; one = Object.getPrototypeOf(one))
    names.push(...Object.getOwnPropertyNames(one));
console.log(...names.filter((name) => name[0] !== "_" && name !== "constructor"));
"""


def test_a_strict_typescript_game_compiles_and_gets_what_the_types_say(tmp_path):
    require("typescript")
    export(tmp_path, hunter([0, 0], **mazes.WISE), prey([4, 0]))
    (tmp_path / "game.mts").write_text(TYPED_GAME)
    options = "--strict", "--module", "nodenext", "--target", "es2022", "--skipDefaultLibCheck"
    compiler = NODE_MODULES / "typescript" / "bin" / "tsc"
    assert output_of(["node", compiler, *options, "game.mts"], tmp_path) == ""
    assert json.loads(run_script("node", tmp_path, "game.mjs")) == {
        "isOpen": True,
        "pose": [1, 0, "N"],
        "goal": [4, 0],
        "mood": None,
        "items": [],
        "total": 3,
        "kinds": ["caught", "game_over"],
        "winner": "hunters",
        "thought": {
            "rule": 0,
            "order": "chase",
            "goal": [4, 0],
            "contact": "seen",
            "quarry": "prey",
            "quarryAt": [4, 0],
            "mood": None,
            "signal": None,
        },
    }


def test_every_public_name_is_declared_and_in_the_how_to(tmp_path):
    export(tmp_path, hunter([0, 0], **mazes.WISE), prey([4, 0]))
    names = set(run(tmp_path, PUBLIC_NAMES).split())
    types, page = ((tmp_path / name).read_text("utf-8") for name in ("brain.d.mts", "HOW-TO.md"))
    assert {"Game", "step", "events", "move"} < names
    assert {name for name in names if not re.search(rf" {name}(\(|:| extends)", types)} == set()
    assert {name for name in names if not re.search(rf"`(new )?{name}\b", page)} == set()


@contextmanager
def served(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def phaser_sample(folder, package):
    """The sample in Chromium, with its scene as `level`. It must report no error."""
    (folder / "index.html").write_text(samples(folder, "html")[0], "utf-8")
    (folder / "main.mjs").write_text(samples(folder, "javascript")[1], "utf-8")
    (folder / "node_modules").mkdir()
    (folder / "node_modules" / "phaser").symlink_to(NODE_MODULES / package)
    errors = []
    with served(folder) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.goto(address)
        page.evaluate("async () => { window.phaser = (await import('./main.mjs')).phaser; }")
        page.wait_for_function("Boolean(window.level = phaser.scene.scenes[0]) && !!level.news")
        yield page
    assert errors == []


@pytest.mark.slow
@pytest.mark.parametrize("package", ["phaser", "phaser3"])
def test_the_phaser_sample_is_lost_and_then_won_by_the_arrow_keys(package, tmp_path):
    require("chromium")
    require("phaser")
    player = "".join(NAMES)
    export(
        tmp_path,
        hunter([0, 0], "Mr. Fox", speed=20, **mazes.WISE),
        prey([4, 0], player, brain="seek"),
        world={"map": ".........\n.#######.\n.........", "edges": "walls"},
        zones=[{"name": "exit", "area": [8, 2, 1, 1]}],
        items=[{"kind": "gem", "at": [[6, 0]]}],
        prey_wins={"collect": "all", "reach": "exit"},
        turns=1000,
    )
    with phaser_sample(tmp_path, package) as page:
        page.wait_for_function("level.news.text.startsWith('The hunters win')")
        page.wait_for_function("level.sprites.get('Mr. Fox').x === 4.5 * 32")
        assert not page.evaluate("name => level.sprites.get(name).visible", player)
        page.keyboard.press("r")
        page.wait_for_function("!level.rules.isOver")
        page.keyboard.press("ArrowRight")
        page.wait_for_function("name => level.rules.board[name][0] === 5", arg=player)
        page.keyboard.down("ArrowRight")
        page.keyboard.down("ArrowDown")
        page.wait_for_function("level.rules.isOver")
        assert page.evaluate("level.news.text").startswith("The prey win")
        assert page.evaluate("level.items.map((item) => item.visible)") == [False]
