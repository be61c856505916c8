"""The commands that change what is shown."""

from xolemas.window.commands.table import LINE, Menu, MenuCommand

VIEW = Menu(
    [
        MenuCommand(
            "coach_mode",
            "&Coach mode",
            "Ctrl+1; Alt+1; F2",
            "coach",
            "Show the team what to do",
            True,
            "Coach",
        ),
        MenuCommand(
            "level_mode",
            "&Level mode",
            "Ctrl+2; Alt+2; F3",
            "level",
            "Change the level, its characters and how a game is won",
            False,
            "Level",
        ),
        MenuCommand(
            "play_mode",
            "&Play mode",
            "Ctrl+3; Alt+3; F6",
            "gamepad",
            "Play it yourself, against hunters that learn you",
            False,
            "Play",
        ),
        MenuCommand(
            "study_mode",
            "&Study mode",
            "Ctrl+4; Alt+4; F4",
            "study",
            "Find loopholes and weak spots, keep drills, compare teams",
            False,
            "Study",
        ),
        LINE,
        MenuCommand(
            "fit",
            "&Reset the view",
            "Ctrl+0",
            "fit",
            "Reset the view. The wheel zooms, and a drag with the middle button pans",
        ),
        MenuCommand(
            "follow",
            "&Follow the action on large levels",
            hint="Stay close to the characters, with a small map. Off, the whole level is shown",
            is_on=True,
            is_kept=True,
        ),
        MenuCommand(
            "field",
            "&Arrow field",
            "A",
            "field",
            "Show what the character would do from every cell",
            False,
            is_kept=True,
        ),
        MenuCommand(
            "fog",
            "Fog: what a character &knows",
            "Z",
            "fog",
            "Fog: show only what a character with limited sight knows",
            False,
            is_kept=True,
        ),
        MenuCommand("outlook", "S&how where a card applies and leads", is_on=True, is_kept=True),
        MenuCommand(
            "vector",
            "Card as a &vector",
            icon="vector",
            hint="Show the hint or learned card as the learner sees it",
            is_on=False,
            is_kept=True,
        ),
        LINE,
        MenuCommand("dark", "&Dark theme", is_on=True, is_kept=True),
    ]
)
