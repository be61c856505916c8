"""The commands on the live game of Coach mode."""

from xolemas.window.commands.table import LINE, Menu, MenuCommand

REPLAY = Menu(
    [
        MenuCommand("play", "Watch or &pause the replay", "Return; Enter", "play"),
        MenuCommand("back", "Step &back", "Left", "back"),
        MenuCommand("forward", "Step &forward", "Right", "forward"),
        MenuCommand("first", "To the &start", "Home", "first"),
        MenuCommand("last", "To the &end", "End", "last"),
        LINE,
        MenuCommand(
            "best",
            "Best &team",
            "1",
            hint="Watch the best team that learning has found",
            is_on=False,
        ),
        MenuCommand(
            "coaching",
            "&Coaching alone",
            "2",
            hint="Watch the rules and hints with nothing learned",
            is_on=True,
        ),
        MenuCommand(
            "loaded",
            "&Loaded team",
            "3",
            hint="Watch the team from a file",
            is_on=False,
            short="Loaded",
        ),
        LINE,
        MenuCommand(
            "newest",
            "Show the &newest team",
            "N",
            hint="Learning has found a better team since this game",
            short="Show newest team",
        ),
        MenuCommand(
            "first_try",
            "First tr&y beside now",
            "4",
            hint="Watch the first try and the best team on the same start, side by side",
        ),
        MenuCommand(
            "another",
            "&Another game",
            "G",
            "dice",
            "Watch a game in which chance falls differently",
        ),
        MenuCommand(
            "take_over_from_here",
            "Take &over in Play mode",
            "J",
            "gamepad",
            "Take over from this turn, and play it yourself",
        ),
        LINE,
        MenuCommand("trails", "Tra&ils", is_on=True, is_kept=True),
        MenuCommand("crowd", "Ot&her teams, as faint figures", is_on=True, is_kept=True),
        MenuCommand("ghost", "Outline of the earlier tea&m", is_on=True, is_kept=True),
    ],
    "coach",
)
