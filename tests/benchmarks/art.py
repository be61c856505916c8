"""Compares the art of Tiled maps with what Tiled's own `tmxrasterizer` draws, pixel for pixel.

    XOLEMAS_GAMES=FOLDER .venv/bin/python -m tests.benchmarks.art [--pictures FOLDER] [MAP]...

Without maps it takes real games' levels from checkouts named OWNER+NAME in that folder.
"""

import argparse
import os
from pathlib import Path

import numpy as np
from PIL import Image

from tests.level_art import differing, rasterized, whole_map
from xolemas_core.model import InputError

GAMES = (
    "Tuxemon+Tuxemon/mods/tuxemon/maps/taba_town.tmx",
    "Tuxemon+Tuxemon/mods/tuxemon/maps/route1.tmx",
    "mikewesthad+phaser-3-tilemap-blog-posts/examples/post-1/assets/tilemaps/tuxemon-town.json",
    "ourcade+phaser3-dungeon-crawler-starter/public/tiles/dungeon-01.json",
    "challacade+legend-of-lua/maps/test.tmx",
    "challacade+legend-of-lua/maps/testCave.tmx",
    "pythonarcade+community-rpg/resources/maps/main_map.json",
    "kevinshen56714+SkyOffice/client/public/assets/map/map.json",
    "bitcraft+pyscroll/apps/tutorial/data/grasslands.tmx",
    "themanaworld+tmwa-client-data/maps/005-3.tmx",
)


def compare(path, pictures):
    try:
        ours = whole_map(path)
    except InputError as error:
        return f"plain view: {error}"
    if ours is None:
        return "no art"
    theirs = rasterized(path)
    if ours.shape != theirs.shape:
        return f"drawn smaller, at {ours.shape[1]} x {ours.shape[0]}"
    differs = differing(ours, theirs)
    if pictures:
        marked = np.where(differs[..., None], (255, 0, 255, 255), (0, 0, 0, 255)).astype(np.uint8)
        Image.fromarray(np.hstack([ours, theirs, marked])[..., :3]).save(
            pictures / f"{path.stem}.png"
        )
    return f"{differs.sum():,} of {differs.size:,} pixels differ ({differs.mean():.3%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", type=Path)
    parser.add_argument("--pictures", type=Path, help="for ours, Tiled's and the difference")
    options, games = parser.parse_args(), os.environ.get("XOLEMAS_GAMES")
    if not options.maps and not games:
        parser.error("name some maps, or set XOLEMAS_GAMES")
    if options.pictures:
        options.pictures.mkdir(parents=True, exist_ok=True)
    for path in options.maps or [Path(games, name) for name in GAMES]:
        print(f"{path.name:28} {compare(path, options.pictures)}", flush=True)


if __name__ == "__main__":
    main()
