"""Exports with subfolders, and exporting again."""

import os
import stat

import pytest

from xolemas_core.export.folder_writing import RECEIPT, ForeignFilesError, write_folder
from xolemas_core.model import InputError

FILES = {"a.txt": b"a\n", "addons/x/a.txt": b"b\n", "addons/x/art.png": b"\x89PNG one"}


def identities(folder):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*.*")}


def test_exporting_again_touches_only_the_files_that_change(tmp_path):
    write_folder(tmp_path, FILES)
    (tmp_path / "a.txt").write_bytes(b"a\r\n")
    before = identities(tmp_path)
    write_folder(tmp_path, FILES)
    assert identities(tmp_path) == before
    write_folder(tmp_path, FILES | {"addons/x/art.png": b"\x89PNG two"})
    changed = {path.name for path, now in identities(tmp_path).items() if now != before[path]}
    assert changed == {"art.png", RECEIPT}


def test_an_edit_in_a_subfolder_is_told_from_a_file_of_the_same_name_elsewhere(tmp_path):
    write_folder(tmp_path, FILES)
    (tmp_path / "addons/x/a.txt").write_bytes(FILES["a.txt"])
    with pytest.raises(ForeignFilesError, match=r"export: addons/x/a\.txt$"):
        write_folder(tmp_path, FILES)


@pytest.mark.parametrize("name", ["../a", "b/../../a", "/a", "b//a", "b/", "", "c:a", "..\\a"])
def test_a_name_that_is_not_plainly_inside_the_folder_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot be the name of a file"):
        write_folder(tmp_path / "out", FILES | {name: b""}, overwrites=True)
    assert not list(tmp_path.iterdir())


def test_a_file_in_the_place_of_a_subfolder_is_named_and_kept(tmp_path):
    (tmp_path / "addons").write_text("mine")
    with pytest.raises(InputError, match="addons is a file"):
        write_folder(tmp_path, FILES, overwrites=True)
    assert [path.name for path in tmp_path.iterdir()] == ["addons"]


def test_a_failed_write_leaves_no_new_folders(tmp_path, monkeypatch):
    def fill_the_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(InputError, match="no space left"):
        write_folder(tmp_path / "out", FILES)
    assert not list(tmp_path.iterdir())


def test_files_and_folders_are_made_in_place_with_the_usual_permissions(tmp_path, monkeypatch):
    """On Windows, a file keeps the permissions of the folder that it was made in."""
    moves, replace = [], os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (moves.append(paths), replace(*paths)))
    write_folder(tmp_path / "out", FILES)
    assert len(moves) > len(FILES)
    assert all(source.parent == target.parent for source, target in moves)
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    for path in (tmp_path / "out").rglob("*"):
        usual = tmp_path / ("folder" if path.is_dir() else "file")
        assert stat.S_IMODE(path.stat().st_mode) == stat.S_IMODE(usual.stat().st_mode)
