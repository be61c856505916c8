"""The commands that help a new user."""

from xolemas.window.commands.table import Menu, MenuCommand

HELP = Menu(
    [
        MenuCommand("help", "&How it works", "F1"),
        MenuCommand("shortcuts", "&Shortcuts", "Ctrl+/; ?"),
        MenuCommand("tour", "Take the &tour"),
    ]
)
