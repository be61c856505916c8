"""Replaces PyInstaller's hook, whose other plugins would bring GTK, QML and more with them."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from bundling.contents import is_wanted

hiddenimports, _all_binaries, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in _all_binaries
    if is_wanted(str(Path(folder, Path(source).name)))
]
