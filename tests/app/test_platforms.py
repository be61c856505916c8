"""What differs on Windows and macOS, simulated."""

import ast
import errno
import io
import re
import sys
from pathlib import Path

import pytest

from xolemas.cli.terminal import command_line
from xolemas.window.commands import MENUS
from xolemas.window.shortcuts import key_sequences
from xolemas_core.files import text
from xolemas_core.files.shipped_scenarios import RESOURCES, shipped_scenarios
from xolemas_core.model import InputError

COMMANDS = [command for menu in MENUS.values() for command in menu.commands if command]


@pytest.mark.parametrize(("chosen", "printed"), [("", "狐".encode()), ("cp1252", rb"\u72d0")])
@pytest.mark.parametrize(("name", "status"), [("stdout", 0), ("stderr", 2)])
def test_redirected_output_takes_a_name_outside_the_code_page(
    xolemas, monkeypatch, tmp_path, chosen, printed, name, status
):
    file = tmp_path / "狐.toml"
    if not status:
        scenario = shipped_scenarios()["flush-it-out"].read_text(encoding="utf-8")
        file.write_text(re.sub('(?m)^name = "Flush.*', 'name = "狐"', scenario), encoding="utf-8")
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, name, stream)
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    xolemas("learn", file, "--seed", 1, "-o", tmp_path / "狐.json", status=status)
    assert printed in stream.buffer.getvalue()


@pytest.mark.parametrize(
    ("platform", "line"),
    [
        ("linux", r"xolemas learn 'my level.toml' --from 'C:\a&b.json' --set a=b"),
        ("win32", r'xolemas learn "my level.toml" --from "C:\a&b.json" --set a=b'),
    ],
)
def test_a_command_in_advice_is_quoted_for_the_shell_of_the_system(monkeypatch, platform, line):
    monkeypatch.setattr(sys, "platform", platform)
    assert command_line("learn", "my level.toml", "--from", r"C:\a&b.json", "--set", "a=b") == line
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "argv", ["xolemas-cli"])
    assert command_line("learn") == "xolemas-cli learn"


@pytest.fixture
def in_use(monkeypatch):
    """Makes a method of paths fail so many times, as on Windows, and returns the pauses taken."""

    def in_use(method, times):
        pauses, real = [], getattr(Path, method)

        def refusing(*arguments):
            if len(pauses) < times:
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*arguments)

        monkeypatch.setattr(text, "_LOCKS_OPEN_FILES", True)
        monkeypatch.setattr(text.time, "sleep", pauses.append)
        monkeypatch.setattr(Path, method, refusing)
        return pauses

    return in_use


@pytest.mark.parametrize("method", ["replace", "open"])
def test_saving_and_reading_wait_for_a_file_that_another_program_has_open(in_use, tmp_path, method):
    file = tmp_path / "team.json"
    file.write_text("new" if method == "open" else "old")
    pauses = in_use(method, times=3)
    if method == "replace":
        text.write_text(file, "new")
    assert (text.read_text(file), len(pauses)) == ("new", 3)


def test_a_file_that_stays_in_use_is_left_whole_and_the_message_says_why(in_use, tmp_path):
    file = tmp_path / "team.json"
    file.write_text("old")
    pauses = in_use("replace", times=100)
    with pytest.raises(InputError, match=r"team\.json: cannot be written: another program has it"):
        text.write_text(file, "new")
    assert 1 < sum(pauses) < 3
    assert (file.read_text(), list(tmp_path.iterdir())) == ("old", [file])


def test_on_a_mac_every_shortcut_is_on_a_laptop_and_none_types_a_character(qapp, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    for command in filter(lambda command: command.keys, COMMANDS):
        keys = [one.toString() for one in key_sequences(command.keys)]
        assert not re.search(r"(^|\+)(F\d+|Del|Ins)$", keys[0]), command.name
        assert not any(key.startswith("Alt+") for key in keys), command.name


def test_elsewhere_alt_and_a_digit_still_changes_the_mode(qapp, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert [one.toString() for one in key_sequences("Ctrl+3; Alt+3")] == ["Ctrl+3", "Alt+3"]


def test_no_text_of_the_window_names_a_key_that_a_mac_calls_otherwise():
    """Texts take a command's keys from `keys_of`. Only a shortcut itself is spelt out."""
    texts = [(RESOURCES / "help.html").read_text(encoding="utf-8")]
    for source in (Path(__file__).parents[2] / "xolemas").rglob("*.py"):
        if source.parent.name != "cli":
            nodes = list(ast.walk(ast.parse(source.read_text(encoding="utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            constants = (n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
            texts += [node.value for node in constants if isinstance(node.value, str)]
    sentences = [one for one in texts if not re.fullmatch(r"\S+(; \S+)*", one)]
    assert len(sentences) > 500
    assert [one for one in sentences if re.search(r"\b(Ctrl|Alt|Del|F\d{1,2})\b", one)] == []
