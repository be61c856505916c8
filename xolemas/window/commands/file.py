"""The commands on files, and those of undo."""

from xolemas.window.commands.table import LINE, Menu, MenuCommand

FILE = Menu(
    [
        MenuCommand(
            "new", "&New scenario", "Ctrl+N", "new", "Begin with an empty field, in Level mode"
        ),
        MenuCommand(
            "gallery",
            "&Go to Home",
            "Ctrl+G",
            "home",
            "Examples, recent files and the tour",
            short="Home",
        ),
        MenuCommand("open", "&Open…", "Ctrl+O", "open", "Open a scenario file"),
        MenuCommand("recent", "Open r&ecent"),
        MenuCommand(
            "import_level",
            "I&mport a level…",
            "Ctrl+I",
            "import",
            "Import a Tiled, LDtk, Moving AI or text level, or drop it on the window",
            short="Import",
        ),
        MenuCommand(
            "reimport",
            "Import the level again, &keeping the coaching…",
            "Ctrl+Shift+I",
            hint="Preview the level as it now is. Coaching and your own changes stay",
        ),
        MenuCommand(
            "save",
            "&Save",
            "Ctrl+S",
            "save",
            "Save the scenario with its coaching and settings",
        ),
        MenuCommand("save_as", "Save &as…", "Ctrl+Shift+S"),
        MenuCommand(
            "reload",
            "Reloa&d the file",
            hint="Take in what the file now holds. Undo goes back",
            short="Reload",
        ),
        MenuCommand(
            "recover",
            "Recover &unsaved work…",
            hint="What a window left behind when it did not close properly",
        ),
        LINE,
        MenuCommand(
            "load_team",
            "&Load team…",
            "Ctrl+L",
            hint="Watch a saved team, and compare it",
            short="Load…",
        ),
        MenuCommand(
            "load_games",
            "Load playe&rs' games…",
            icon="open",
            hint="Games that were saved, or downloaded from a shared page",
        ),
        MenuCommand(
            "last_team",
            "Load the last &winning team",
            hint="It is kept even if you did not save it",
        ),
        MenuCommand(
            "copy_agents",
            "&Copy characters and routes from another scenario…",
            hint="They take the place of the characters here, with their coaching",
        ),
        MenuCommand(
            "save_team",
            "Save &team…",
            "Ctrl+T",
            hint="Save the best team, with all it has learned",
        ),
        LINE,
        MenuCommand(
            "share",
            "S&hare as a web page…",
            icon="share",
            hint="Make one file that anybody can play in a browser",
            short="Share",
        ),
        MenuCommand(
            "export",
            "E&xport to a game…",
            "Ctrl+Shift+X",
            hint="For Godot, Unity, JavaScript, Lua or Python",
        ),
        MenuCommand(
            "save_gif",
            "Save the replay as G&IF…",
            "Ctrl+E",
            "film",
            "Save the live game as an animated GIF",
        ),
        MenuCommand(
            "save_png",
            "Save the board as &PNG…",
            "Ctrl+Shift+E",
            hint="Save the board that you last clicked",
        ),
        LINE,
        MenuCommand("quit", "&Quit", "Ctrl+Q"),
    ]
)

EDIT = Menu(
    [
        MenuCommand("undo", "&Undo", "Ctrl+Z", "undo"),
        MenuCommand("redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"),
        LINE,
        MenuCommand(
            "done",
            "&Finish editing",
            "Esc",
            "done",
            "Leave this card as it is, and start a new one",
            short="Done",
        ),
    ]
)
