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
        MenuCommand(
            "pause", "&Pause", "Ctrl+P; F7", "pause", "Pause learning", short="Pause learning"
        ),
        MenuCommand(
            "stop",
            "&Stop",
            "Ctrl+.; F8",
            "stop",
            "End learning, so that Learn begins anew. The best team stays",
        ),
        MenuCommand(
            "details",
            "&Details of learning",
            hint="Show the curve, the tables, the characters and the settings of learning",
            is_on=False,
            short="Details",
            is_kept=True,
        ),
        MenuCommand(
            "restore",
            "&Restore",
            "Ctrl+B; F9",
            hint=(
                "Go back to the point picked on the curve. "
                "Where you changed the coaching, that goes back too"
            ),
        ),
        LINE,
        MenuCommand(
            "save_checkpoint",
            "Save a &checkpoint…",
            hint="Save all that learning has found, to go on with it later",
        ),
        MenuCommand(
            "open_checkpoint", "Open a chec&kpoint…", hint="Go on learning from a saved checkpoint"
        ),
        MenuCommand(
            "last_run",
            "&Go on with earlier learning",
            hint="Take up the learning that was last closed or replaced",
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
            "Prepare it for a pla&yer",
            hint="Learn on from the chosen team, against all kinds of prey and from anywhere",
        ),
        MenuCommand(
            "against",
            "Learn &against the loaded team",
            hint="Its characters play as they are, while the others learn",
        ),
        MenuCommand(
            "solve",
            "Can it be &won?",
            hint="Work out the best possible moves, if the game is small enough",
        ),
    ]
)
