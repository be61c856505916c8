"""The commands that help a new user."""

from xolemas.window.commands.table import Menu, MenuCommand

HELP = Menu(
    [
        MenuCommand(
            "palette",
            "&Find a command…",
            "Ctrl+K",
            "search",
            "Search every command, setting and example",
            short="Search",
        ),
        MenuCommand("help", "&How it works", "Ctrl+Shift+H; F1", hint="The basics, on one page"),
        MenuCommand("shortcuts", "&Shortcuts", "Ctrl+/; ?", hint="Every key, on one sheet"),
        MenuCommand("tour", "Take the &tour", hint="Three small challenges that teach coaching"),
    ]
)
