"""The commands that start, pause and keep learning."""

from xolemas.window.commands.table import LINE, Menu, MenuCommand

LEARNING = Menu(
    [
        MenuCommand(
            "learn",
            "&Learn or resume",
            "Ctrl+Return; Ctrl+Enter; F5",
            hint="Start learning, or resume it",
            short="Learn",
        ),
        MenuCommand("pause", "&Pause", "Ctrl+P; F7", "pause", "Pause learning"),
        MenuCommand("stop", "&Stop", "Ctrl+.; F8", "stop", "End this run; its best team stays"),
        MenuCommand(
            "restore",
            "&Restore",
            "Ctrl+B; F9",
            hint=(
                "Go back to the point picked on the curve. "
                "At a recoaching mark, the coaching goes back too"
            ),
        ),
        LINE,
        MenuCommand(
            "save_checkpoint",
            "Save a &checkpoint…",
            hint="Save the whole run, to go on with it later",
        ),
        MenuCommand(
            "open_checkpoint", "Open a chec&kpoint…", hint="Go on with a run that was saved"
        ),
        MenuCommand(
            "last_run",
            "&Go on with the last run",
            hint="The one that was last closed or replaced",
        ),
        LINE,
        MenuCommand(
            "onward",
            "Learn &on from the loaded team",
            "Ctrl+Shift+Return; Shift+F5",
            hint="Begin with what it has learned",
        ),
        MenuCommand(
            "train_for_player",
            "Train it for a pla&yer",
            hint="Learn on from the chosen team, against all kinds of prey and from anywhere",
        ),
        MenuCommand(
            "against",
            "Learn &against the loaded team",
            hint="Its agents play as they are, while the others learn",
        ),
        MenuCommand(
            "solve",
            "Can it be &won?",
            hint="Work out the best possible moves, if the game is small enough",
        ),
    ]
)
