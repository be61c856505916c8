"""A spoilt file of any kind is either used or refused with a message. `--hypothesis-profile long` tries far more."""

import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.levels import MAZE, ROOM, SPELLINGS, objects, point, tiled, tiles
from tests.mangling import mangled
from xolemas.cli import main

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
BRIEFLY = "--generations 3 --threads 1 --set population=3 --set survivors=1 --set games=2 --set max_saps=5"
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

few = settings(
    max_examples=settings().max_examples // 5,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@pytest.fixture(autouse=True)
def _among_the_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLES, tmp_path / "samples"))


def assert_is_used_or_refused(command, content, capsys):
    Path("spoilt").write_bytes(content)
    with pytest.raises(SystemExit) as ending:
        main([*command.format("spoilt").split(), "--seed", "1"])
    message = capsys.readouterr().err
    assert (ending.value.code, message[:7]) in ((0, ""), (2, "Error: "))


@pytest.mark.parametrize("name", USES)
@few
@given(rng=st.randoms(use_true_random=True))
def test_a_spoilt_file_is_used_or_refused(name, rng, capsys):
    assert_is_used_or_refused(
        rng.choice(USES[name]), mangled(rng, Path(name).read_text(encoding="utf-8")), capsys
    )


@settings(few, max_examples=settings().max_examples)
@given(rng=st.randoms(use_true_random=True))
def test_a_spoilt_level_is_imported_or_refused(rng, capsys):
    command = f"import {{}} -o out.toml {rng.choice(['', '--fresh', '--fresh --layer a'])}"
    assert_is_used_or_refused(command, mangled(rng, rng.choice(LEVELS)), capsys)
