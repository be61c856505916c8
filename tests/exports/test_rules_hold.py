"""In games that each runtime plays by itself, every decision on which a rule holds obeys it.

The conditions are judged here from the boards alone, with neither the kernels nor the runtime.
"""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import pytest

from tests import mazes
from tests.exports.characters import random_conditions
from tests.exports.kinds import random_team
from tests.exports.runtimes import SUFFIXES, TARGETS, require, run_script, write_cases
from tests.scenarios import build, hunter, prey
from xolemas_core.export.runtime_data import describe
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import Action, Conditions, Contact, Rule, Tactic

MOODS = ["calm", "cross", "shy"]
STEPS = Action.N, Action.E, Action.S, Action.W
# For each folder, each prints a line for the start and for every turn: x, y, mood and rule of all.
PLAYERS = {
    "python": """
import json, sys, brain
for folder in sys.argv[1:]:
    data = json.load(open(folder + "/brain_data.json"))
    game = brain.Game(data=data)
    while not game.is_over:
        rows = ([*game.board[n][:2], game.mood_of(n), game.rule_of(n)] for n in game.board)
        print(folder, *(value for row in rows for value in row))
        game.step()
""",
    "lua": """
for _, folder in ipairs(arg) do
  local data = dofile(folder .. "/brain_data.lua")
  local game = require("brain").Game.new(nil, data)
  while not game.is_over do
    io.write(folder)
    for _, agent in ipairs(data.agents) do
      local name, pose = agent.name, game.board[agent.name]
      local mood = game:mood_of(name) or "-"
      io.write((" %d %d %s %d"):format(pose[1], pose[2], mood, game:rule_of(name)))
    end
    print()
    game:step()
  end
end
""",
    "javascript": """
import { Game } from "./brain.mjs";
for (const folder of process.argv.slice(2)) {
  const { default: data } = await import(`./${folder}/brain_data.mjs`);
  for (const game = new Game(null, { data }); !game.isOver; game.step()) {
    const rows = Object.entries(game.board)
      .map(([name, [x, y]]) => `${x} ${y} ${game.moodOf(name)} ${game.ruleOf(name)}`);
    console.log(folder, ...rows);
  }
}
""",
    "csharp": """
using System; using System.Linq; using Xolemas;
class Player { static void Main(string[] folders) {
    foreach (string folder in folders) {
        var game = new Game(System.IO.File.ReadAllText(folder + "/brain_data.json"));
        for (; !game.IsOver; game.Step())
            Console.WriteLine(folder + string.Concat(game.Board.Select(one =>
                $" {one.Value.X} {one.Value.Y}"
                + $" {game.MoodOf(one.Key) ?? "-"} {game.RuleOf(one.Key)}")));
    }
} }
""",
    "gdscript": """
extends SceneTree
const Brain := preload("res://brain.gd")
func _init() -> void:
    for folder: String in OS.get_cmdline_user_args():
        var game := Brain.Game.new(null, load(folder + "/brain_data.gd").DATA)
        while not game.is_over:
            var line := folder
            for one: String in game.board:
                var mood := game.mood_of(one) if game.mood_of(one) else "-"
                var cell := game.cell_of(one)
                line += " %d %d %s %d" % [cell.x, cell.y, mood, game.rule_of(one)]
            print(line)
            game.step()
    quit()
""",
}


def ruled_team(seed):
    """Rules whose moves show on a board, against random hints or a learned team."""
    rng = random.Random(seed)
    rows = mazes.braided(seed, 5, 4, 0.6)
    scenario = build(
        *(hunter("random", f"h{n}", moods=MOODS, signals=["now"], **mazes.WISE) for n in range(4)),
        prey("random", brain="flee-path", actions="4-way"),
        world={"map": rows},
        zones=[{"name": "west", "area": [0, 0, 6, 9]}, {"name": "south", "area": [0, 4, 11, 5]}],
        items=[{"kind": "pellet", "at": mazes.floor_of(rows)[::3]}],
        goal="immobilise",
        turns=40,
        learning={"games": 4},
    )
    choices = [(Tactic.WAIT,), (Tactic.KEEP_AWAY,), (Tactic.WAIT, Tactic.KEEP_AWAY)]
    rules = []
    for one in scenario.level.coachable:
        while sum(rule.agent == one.name for rule in rules) < 6:
            when = random_conditions(rng, scenario.level, one)
            if not any(rule.agent == one.name for rule in rules):  # it seldom holds with others
                when = Conditions(surrounded=rng.randint(4, 12), mood=rng.choice(MOODS))
            actions = rng.choice([*choices, (rng.choice(STEPS),), tuple(rng.sample(STEPS, 2))])
            if sum(value not in (None, "", frozenset()) for value in when) >= 2:
                rules.append(Rule(one.name, when, actions, signal="now", become=rng.choice(MOODS)))
    scenario = scenario.with_coaching(rules=tuple(rules))
    if seed:
        hints = random_team(scenario, rng, 8)
        return scenario, replace(hints, saps=tuple(replace(s, signal="") for s in hints.saps))
    learner = make_learner(scenario, seed=1)
    while learner.generation < 2:
        learner.step()
    return scenario, learner.best_team()


@cache
def ruled_teams():
    return [ruled_team(seed) for seed in range(10)]


def is_in_hull(points):
    """Whether the origin is one of some points, between two of them, or inside three."""

    def cross(a, b):
        return a[0] * b[1] - a[1] * b[0]

    def is_between(a, b):
        return cross(a, b) == 0 and a[0] * b[0] + a[1] * b[1] < 0

    def is_inside(a, b, c):
        sides = cross(a, b), cross(b, c), cross(c, a)
        return min(sides) > 0 or max(sides) < 0

    return (
        (0, 0) in points
        or any(is_between(*pair) for pair in combinations(points, 2))
        or any(is_inside(*three) for three in combinations(points, 3))
    )


def holds(when, zones, own, mates, quarry, steps_to, mood, mood_turns, heard, taken):
    def is_in(zone, cell):
        return not zone or zones[zone].area.contains(*cell)

    def within(bounds, value):
        return bounds is None or bounds[0] <= value <= bounds[1]

    steps = steps_to(quarry)
    offsets = [(x - quarry[0], y - quarry[1]) for x, y in (own, *mates)]
    near = [one for one in offsets if max(map(abs, one)) <= (when.surrounded or 0)]
    return (
        Contact.SEEN in (when.contact or Contact)
        and within(when.steps, steps[own])
        and within(when.mate_steps, min(steps_to(mate)[own] for mate in mates))
        and when.nearest in (None, all(steps[mate] >= steps[own] for mate in mates))
        and (when.surrounded is None or is_in_hull(near))
        and (heard or not when.heard)
        and when.mood in ("", mood)
        and within(when.mood_turns, mood_turns)
        and is_in(when.zone, own)
        and is_in(when.quarry_in, quarry)
        and within(when.taken, taken)
    )


def could_come_of(verb, before, after, steps):
    """Any move may be lost, so staying is never a proof of disobedience."""
    if verb is Tactic.KEEP_AWAY:
        return after == before or steps[after] > steps[before]
    dx, dy = (0, 0) if verb is Tactic.WAIT else verb.step
    return after in (before, (before[0] + dx, before[1] + dy))


@cache
def check_game(seed, lines):
    """Counts the conditions that held. Runtimes that print the same game share the work."""
    scenario, met = ruled_teams()[seed][0], Counter()
    steps_to = cache(lambda cell: mazes.steps_to(scenario, "h0", cell))
    rows = [[line[at : at + 4] for at in range(0, len(line), 4)] for line in lines]
    boards = [[(int(x), int(y)) for x, y, _, _ in row] for row in rows]
    moods, since, raised = [MOODS[0]] * 4, [0] * 4, [False] * 4
    pellets, entered, zones = scenario.level.items[0].cells, set(), scenario.level.zones_by_name
    for turn, (board, after) in enumerate(pairwise(boards)):
        *pack, quarry = board
        taken = len(entered.intersection(pellets))
        entered |= {after[-1]} - {quarry}
        was_raised = list(raised)
        for n, own in enumerate(pack):
            mood, number = rows[turn + 1][n][2], int(rows[turn + 1][n][3])
            assert moods[n] in (mood, None)
            since[n] = turn if mood != rows[turn][n][2] else since[n]
            heard = any(was_raised[:n] + was_raised[n + 1 :])
            facts = own, pack[:n] + pack[n + 1 :], quarry, steps_to, mood, turn - since[n], heard
            rules = scenario.coaching.rules_of(f"h{n}")
            first = next(
                (at for at, rule in enumerate(rules, 1) if holds(rule.when, zones, *facts, taken)),
                0,
            )
            assert number == first, (turn, n)
            raised[n], moods[n] = bool(first), None
            if first:
                rule, steps = rules[first - 1], steps_to(quarry)
                assert any(could_come_of(verb, own, after[n], steps) for verb in rule.actions)
                moods[n] = rule.become
                met.update(k for k, v in rule.when._asdict().items() if v not in (None, "", set()))
                met["moves"] += after[n] != own
    return met


@cache
def ruled_cases():
    return [(describe(*one), {}) for one in ruled_teams()]


@pytest.mark.parametrize("program", TARGETS)
def test_every_decision_on_which_a_rule_holds_obeys_it(program, tmp_path):
    require(program)
    target, met = TARGETS[program], Counter()
    folders = write_cases(program, tmp_path, ruled_cases())
    (script := tmp_path / f"player.{SUFFIXES[target]}").write_text(PLAYERS[target])
    lines = [
        line.split() for line in run_script(program, tmp_path, script.name, *folders).split("\n")
    ]
    for seed, folder in enumerate(folders):
        met += check_game(seed, tuple(tuple(line[1:]) for line in lines if line[:1] == [folder]))
    assert [key for key in (*Conditions._fields, "moves") if met[key] < 5] == []
