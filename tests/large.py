"""Files at the limits, and beyond them."""

import base64
import json
import random
import zlib

from tests.levels import tmx

PAIR = (
    '[[agents]]\nname = "h"\nrole = "hunter"\nstart = [0, 0]\n'
    '[[agents]]\nname = "p"\nrole = "prey"\nstart = [3, 3]\n'
)
FIELD = "format = 1\n[world]\nwidth = 9\nheight = 9\n"


def large_scenario(side=32, agents=4, saps=20, turns=200, coached=1, pictured=128, prey="flee"):
    """Pillars, with hunters at one end and prey at the other. `coached` hunters get `saps` each."""
    rng, names = random.Random(1), [f"agent {number}" for number in range(agents)]
    rows = "\n".join((("." if y % 4 != 1 else "...#") * side)[:side] for y in range(side))
    parts = [f'format = 1\n[world]\nmap = """\n{rows}"""\n[rules]\nturns = {turns}']
    for number, name in enumerate(names):
        y, x = divmod(number // 2, side)
        role, start = (
            ("prey", [side - 1 - x, side - 2 - 2 * y]) if number % 2 else ("hunter", [x, 2 * y])
        )
        brain = prey if number % 2 else "learn"
        parts.append(
            f'[[agents]]\nname = "{name}"\nrole = "{role}"\nstart = {start}\nbrain = "{brain}"'
        )
    for name in names[: 2 * coached : 2]:
        for _ in range(saps):
            shown = dict.fromkeys([name, *names][:pictured])
            board = ", ".join(
                f'"{one}" = {[rng.randrange(side), rng.randrange(side)]}' for one in shown
            )
            action = rng.choice("NESW")
            parts.append(
                f'[[coaching]]\nagent = "{name}"\nboard = {{{board}}}\naction = "{action}"'
            )
    return "\n".join(parts)


def _bomb():
    packer = zlib.compressobj()
    data = b"".join(packer.compress(bytes(2**20)) for _ in range(100)) + packer.flush()
    return tmx(
        f'<data encoding="base64" compression="zlib">{base64.b64encode(data).decode()}</data>'
    )


def _laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map>&e10;</map>'


def _numbered(line, count):
    return "".join(line.format(number) for number in range(count))


MONSTERS = {
    "scenario": {
        "is larger than the limit of 64 MB": lambda: "#" * 70_000_000,
        "values and lines": lambda: FIELD + "\n" * 30_000_000,
        "the limit is 2,048 a side": lambda: (
            f'format = 1\n{PAIR}[world]\nmap = """{("." * 4000 + chr(10)) * 4000}"""'
        ),
        "from 1 to 2,048": lambda: f"format = 1\n{PAIR}[world]\nwidth = 1000000000\nheight = 9",
        "from 1 to 100,000": lambda: f"{FIELD}{PAIR}[rules]\nturns = 1e30",
        "agents: there are 200,000": lambda: FIELD + PAIR * 100_000,
        "nested too deeply": lambda: f"{FIELD}a = {'[' * 1_000_000}",
        "a key of more than": lambda: f"{FIELD}{'a.' * 1_000_000}a = 1",
        "a list of more than": lambda: f"{FIELD}a = [{'1,' * 5_000_000}]",
        "a table of more than": lambda: FIELD + _numbered("a{} = 1\n", 1_000_000),
        "kinds of table": lambda: FIELD + _numbered("[a{}]\n", 1_000_000),
        "found a huge number": lambda: f"{FIELD}{PAIR}[rules]\nturns = 0x{'f' * 100_000}",
    },
    "team": {
        "nested too deeply": lambda: "[" * 1_000_000,
        "values and lines": lambda: f"[{'[],' * 10_000_000}[]]",
        "5,000,000 entries": lambda: json.dumps({"format": 1, "agents": {"h": [0] * 5_000_000}}),
        'unknown key "a0"': lambda: (
            '{"format": 1, ' + _numbered('"a{}": 1,', 500_000) + '"agents": {}}'
        ),
        "is given twice": lambda: "{" + _numbered('"a{}": 1,', 500_000) + '"a0": 1}',
    },
    "level": {
        "holds more cells": _bomb,
        "defines XML entities": _laughs,
        "nested too deeply": lambda: "<map>" + "<group>" * 1_000_000,
        "XML elements": lambda: "<map>" + "<a/>" * 10_000_000,
        "lists and tables": lambda: f'{{"layers": [{"[]," * 15_000_000}[]]}}',
        "5,000 by 5,000 cells": lambda: ("#" * 5000 + "\n") * 5000,
        "1,000,000 by 1,000,000 cells": lambda: (
            "type octile\nheight 1000000\nwidth 1000000\nmap\n...."
        ),
    },
}
"""By kind, and then by what the refusal says."""


def command_for(kind, file, folder):
    (folder / "field.toml").write_text(FIELD + PAIR)
    return {
        "scenario": ["play", file],
        "team": ["play", folder / "field.toml", "--team", file],
        "level": ["import", file, "-o", folder / "out.toml"],
    }[kind]
