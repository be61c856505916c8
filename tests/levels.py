"""Small level files, written from drawings: a digit is a value, and anything else is empty."""

import base64
import gzip
import json
import struct
import zlib

from xolemas_core.levels.reader import read_levels
from xolemas_core.levels.tiled_data import zstd
from xolemas_core.levels.wall_layout import open_layout

FULL = ["1111111"] * 5
ROOM = ["1111111", "1.....1", "1.11..1", "1.....1", "1111111"]
MAZE = "#######\n#P...G#\n#.##..#\n#....G#\n#######\n"


def numbers(rows):
    return [int(symbol) if symbol.isdigit() else 0 for row in rows for symbol in row]


def terrain(rows):
    return tuple("".join("#" if symbol.isdigit() else "." for symbol in row) for row in rows)


def sized(rows):
    return {"width": len(rows[0]), "height": len(rows), "data": numbers(rows)}


def tiles(name, rows, **more):
    return {"type": "tilelayer", "name": name, **sized(rows), **more}


def chunked(name, x, y, rows):
    return {"type": "tilelayer", "name": name, "chunks": [{"x": x, "y": y, **sized(rows)}]}


def objects(name, *things, **more):
    return {"type": "objectgroup", "name": name, "objects": things, **more}


def point(name, x, y):
    return {"name": name, "x": 16 * x + 8, "y": 16 * y + 8, "point": True}


def tiled(*layers, **more):
    size = {"width": 7, "height": 5, "tilewidth": 16, "tileheight": 16}
    return json.dumps(
        {"type": "map", "orientation": "orthogonal", **size, "layers": layers, **more}
    )


def int_grid(name, rows, size=16, **more):
    grid = {
        "__cWid": len(rows[0]),
        "__cHei": len(rows),
        "__gridSize": size,
        "intGridCsv": numbers(rows),
    }
    return {"__identifier": name, "__type": "IntGrid", "layerDefUid": 1, **grid, **more}


def ldtk_level(name, *layers, at=(0, 0)):
    return {
        "identifier": name,
        "worldX": at[0],
        "worldY": at[1],
        "pxWid": 112,
        "pxHei": 80,
        "layerInstances": layers,
    }


def ldtk(*levels, values=(), **more):
    named = [{"value": value, "identifier": name} for value, name in enumerate(values, 1)]
    definitions = {"layers": [{"uid": 1, "intGridValues": named}]}
    return json.dumps({"jsonVersion": "1.5.3", "defs": definitions, "levels": levels, **more})


def layout_of(path, *layers, level="", edges=None):
    file = read_levels(path)
    name = file.find(level) if level else next(iter(file.levels))
    return open_layout(file, name, layers, edges)


def starts(scenario):
    return [agent.start and agent.start[:2] for agent in scenario.agents]


PACKED = struct.pack("<35I", *(number and number | 0xF0000000 for number in numbers(ROOM)))


def tmx(data, more="", before=""):
    size = 'width="7" height="5"'
    layer = f'<layer name="a" {size}>{data}</layer>'
    return f'{before}<map {size} tilewidth="16" tileheight="8">{layer}{more}</map>'


def encoded(packed, compression=""):
    text = base64.b64encode(packed).decode()
    return f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'


CSV = f'<data encoding="csv">\n{",".join(map(str, numbers(ROOM)))}\n</data>'
SPELLINGS = {
    "csv": tmx(CSV),
    "elements": tmx(
        "<data>"
        + "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in numbers(ROOM))
        + "</data>"
    ),
    "base64": tmx(encoded(PACKED)),
    "zlib": tmx(encoded(zlib.compress(PACKED), "zlib")),
    "gzip": tmx(encoded(gzip.compress(PACKED), "gzip")),
    "zstd": tmx(encoded(zstd.compress(PACKED), "zstd")),
    "doctype": tmx(CSV, before='<!DOCTYPE map SYSTEM "map.dtd">'),
    "utf-16": tmx(CSV, before='<?xml version="1.0" encoding="UTF-8"?>\r\n').encode("utf-16"),
    "json": tiled(tiles("a", ROOM)),
    "json base64": tiled(
        tiles("a", ROOM, encoding="base64", data=base64.b64encode(PACKED).decode())
    ),
    "json chunks": tiled(
        chunked("a", -9, -4, ["." * 9, *(f".{row}." for row in ROOM)]), infinite=True
    ),
    "ldtk": ldtk(ldtk_level("one", int_grid("a", ROOM))),
    "lone ldtk level": json.dumps(ldtk_level("one", int_grid("a", ROOM))),
    "old ldtk": ldtk(
        ldtk_level(
            "one",
            int_grid("a", ROOM, intGridCsv=None)
            | {
                "intGrid": [
                    {"coordId": index, "v": 0} for index, n in enumerate(numbers(ROOM)) if n
                ]
            },
        )
    ),
    "moving ai": (
        "type octile\r\nheight 5\r\nwidth 7\r\nmap\r\n"
        "@@@@@@@\r\nT.GS..T\r\nO.WW..O\r\n@.....@\r\n@@@@@@@"
    ),
    "maze": MAZE,
    "percent": MAZE.replace("#", "%").replace(".", " "),
    "vgdl": MAZE.replace("#", "w").replace("P", "A"),
    "vgdl sprites": MAZE.replace("#", "w").replace("P...G", "Aegk1").replace("....G", "egkeg"),
    "blocks": MAZE.replace("#", "█"),
    "header": '{\n  "title": "# 1"\n}\n---\n' + MAZE,
    "front matter": "---\nname: first\n---\n" + MAZE,
    "title and legend": "# Level one\n\n" + MAZE + "\nP is the player, # a wall\n",
    "trailing spaces": MAZE.replace("\n", "  \n"),
    "a trailing tab": MAZE.replace("\n", " \t\n", 2),
    "spreadsheet": "".join(
        ",".join(f'"{int(symbol == "#")}.0"' for symbol in row) + "\n" for row in MAZE.split()
    )
    + ",,\n",
    "bits": "\n".join(ROOM).replace(".", "0"),
    "exported csv": "\n".join(",".join(str(n - 1) for n in numbers([row])) for row in ROOM),
}
