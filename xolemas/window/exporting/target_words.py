"""What the window says about each target of an export."""

from typing import NamedTuple

from xolemas_core.export.targets import ExportTarget


class TargetWords(NamedTuple):
    """A target's button, what it gives, and what to do once it is exported."""

    name: str
    about: str
    next_step: str


_FOR_A_PROGRAMMER = "HOW-TO.md in the folder has an example with your characters' names."
TARGET_WORDS = {
    ExportTarget.WEB: TargetWords(
        "Web page",
        "One file that anybody can play in a browser, also offline or on a phone.",
        "Send index.html to somebody, or upload it to any web host to get a link. Players can "
        "download their games. Drop those on the window, or load them from the File menu, and the "
        "hunters can practise against them.",
    ),
    ExportTarget.GDSCRIPT: TargetWords(
        "Godot",
        "A Godot 4 project that plays as it is. In your own project's folder, it adds an addon.",
        "Open the folder in Godot 4. HOW-TO.md says how to move your own characters, with no code.",
    ),
    ExportTarget.CSHARP: TargetWords(
        "Unity",
        "A package with a component that moves your characters, and plain C# for other games.",
        "HOW-TO.md in the folder says how to add the package to your Unity project.",
    ),
    ExportTarget.JAVASCRIPT: TargetWords(
        "JavaScript", "A module with types, for Phaser or any other web game.", _FOR_A_PROGRAMMER
    ),
    ExportTarget.LUA: TargetWords(
        "Lua",
        "One file and its data, for LÖVE or Defold, with a small game to try the team in.",
        _FOR_A_PROGRAMMER,
    ),
    ExportTarget.PYTHON: TargetWords(
        "Python", "One file and its data, which need no packages.", _FOR_A_PROGRAMMER
    ),
}
