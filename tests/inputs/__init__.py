"""Small files on which faults were found. The tests that use them say what is right."""

import shutil
from pathlib import Path

INPUTS = Path(__file__).parent
HORDES = "horde-64-8", "horde-64-16", "horde-128-32"


def copy_inputs(folder):
    for path in INPUTS.iterdir():
        if path.suffix in (".toml", ".json", ".txt"):
            shutil.copyfile(path, folder / path.name)
