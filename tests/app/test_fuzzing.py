"""A spoilt file is used or refused with a message, and a harmless change makes no difference.

`--hypothesis-profile long` tries far more.
"""

import random
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests.levels import MAZE, ROOM, SPELLINGS, objects, point, tiled, tiles
from tests.mangling import mangled, reencoded, respelt
from xolemas.cli import main

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
BRIEFLY = (
    "--generations 3 --threads 1 --set population=3 --set survivors=1 --set games=2 "
    "--set max_saps=5"
)
USES = {
    "field.toml": [
        "play {}",
        f"learn {{}} -o out.json {BRIEFLY}",
        "export {} --to lua -o out --force",
    ],
    "yard.toml": ["play {}", f"learn {{}} -o out.json {BRIEFLY}", "copy {} field.toml -o out.toml"],
    "team.json": ["play yard.toml --team {}"],
    "recording.json": ["capture yard.toml {} --agent prey -o out.json"],
    "brain.json": [
        "play yard.toml --brain prey={}",
        "reinforce yard.toml {} --agent prey --games 2 -o out.json",
    ],
    "checkpoint-paper.json": [
        "learn field.toml --resume {} --generations 4 --keep-going -o out.json"
    ],
    "checkpoint-explorer.json": [
        "learn the-pincer --resume {} --generations 4 --keep-going -o out.json"
    ],
    "checkpoint-climber.json": [
        "learn yard.toml --resume {} --generations 3 --keep-going -o out.json"
    ],
}
FIGURES = objects(
    "walls", point("player", 1, 1), {"x": 0, "y": 0, "width": 40, "height": 9, "rotation": 30}
)
LEVELS = [
    *(text for text in SPELLINGS.values() if isinstance(text, str)),
    tiled(tiles("a", ROOM), FIGURES),
    MAZE * 2,
]

IMPORTS = [f"import {{}} -o out.toml {options}" for options in ("", "--fresh", "--fresh --layer a")]
TRIES = settings().max_examples // 5
LEAST_SHARE = 0.05


@pytest.fixture(autouse=True)
def _among_the_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


def result_of(command, content, capsys):
    """Runs a command on a file. Returns its answer and what it wrote, or None for a refusal."""
    Path("spoilt").write_bytes(content)
    with pytest.raises(SystemExit) as ending:
        main([*command.format("spoilt").split(), "--seed", "1", "--json"])
    printed = capsys.readouterr()
    if ending.value.code:
        assert (ending.value.code, printed.err[:7]) == (2, "Error: ")
        return None
    # A team that is used may get a remark that its coaching differs from the scenario's, or
    # that a cheap trick beats it.
    remarks = "To learn on from it: ", "To see its loopholes: "
    assert not printed.err or any(remark in printed.err for remark in remarks)
    answer = re.sub(r'"\w*(seconds?|elapsed)": [\d.e+-]+', "", printed.out)
    files = [*Path().glob("out.*"), *Path().glob("out/*")]
    return answer, printed.err, {path: path.read_bytes() for path in files if path.is_file()}


def assert_respelling_is_harmless(command, text, respelt_content, capsys):
    results = []
    for content in (text.encode(), respelt_content):
        for path in Path().glob("out.*"):
            path.unlink()
        shutil.rmtree("out", ignore_errors=True)
        results.append(result_of(command, content, capsys))
    assert results[0] is not None
    assert results[1] == results[0]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "command"), [(n, use) for n in USES for use in USES[n]])
def test_a_harmless_change_gives_the_clean_files_result(name, command, capsys):
    text = Path(name).read_text(encoding="utf-8")
    assert_respelling_is_harmless(command, text, respelt(random.Random(command), text), capsys)


@pytest.mark.slow
def test_a_harmless_change_gives_the_clean_levels_scenario(capsys):
    rng = random.Random(1)
    for text in LEVELS:
        assert_respelling_is_harmless(IMPORTS[0], text, reencoded(rng, text), capsys)


def share_used(commands, texts, tries, capsys):
    """Spoils the texts until so many differ from their originals, and runs a command on each."""
    rng, used = random.Random(commands[0]), []
    while len(used) < tries:
        text = rng.choice(texts)
        if (content := mangled(rng, text)) != text.encode():
            used.append(result_of(rng.choice(commands), content, capsys) is not None)
    return sum(used) / tries


@pytest.mark.slow
@pytest.mark.parametrize("name", USES)
def test_spoilt_files_are_refused_with_a_message_but_a_fair_share_is_used(name, capsys):
    text = Path(name).read_text(encoding="utf-8")
    share = share_used(USES[name], [text], TRIES, capsys)
    assert LEAST_SHARE <= share < 1


@pytest.mark.slow
def test_spoilt_levels_are_refused_with_a_message_but_a_fair_share_is_imported(capsys):
    share = share_used(IMPORTS, LEVELS, 5 * TRIES, capsys)
    assert LEAST_SHARE <= share < 1
