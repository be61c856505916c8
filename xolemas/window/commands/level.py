"""The commands of Level mode."""

from xolemas.window.commands.table import LINE, Menu, MenuCommand

LEVEL = Menu(
    [
        MenuCommand(
            "move_start",
            "&Move starts",
            "V",
            "move",
            "Drag characters to where they start",
            True,
            "Move",
        ),
        MenuCommand("paint_walls", "&Walls", "W", "walls", "Build and clear walls", False),
        MenuCommand(
            "paint_slow",
            "&Slow ground",
            "S",
            "slow",
            "Paint ground that takes longer to cross",
            False,
            "Slow",
        ),
        MenuCommand(
            "paint_items", "&Items", "I", "item", "Put down things for the prey to take", False
        ),
        MenuCommand(
            "draw_zones",
            "&Zones",
            "O",
            "zone",
            "Drag out an exit, a pen, or an area for rules",
            False,
        ),
        MenuCommand(
            "mark_place",
            "Mar&k places",
            "K",
            "place",
            "Mark places for errands, searches and “go to”",
            False,
            "Places",
        ),
        LINE,
        MenuCommand("brush", "&Brush", "B", "brush", "Brush: paint cell by cell", True),
        MenuCommand(
            "rectangle", "&Rectangle", "R", "rectangle", "Rectangle: drag out a block", False
        ),
        MenuCommand(
            "fill", "&Fill", "F", "fill", "Fill: paint all that is joined to a cell", False
        ),
        MenuCommand("erase", "&Erase", "E", "erase", "Erase. The right button does so too", False),
        LINE,
        MenuCommand(
            "fill_corridors",
            "Fill &the corridors with pellets",
            hint="Put a pellet on all the free floor that the prey can reach",
            short="Fill corridors",
        ),
        MenuCommand("remove_items", "Remo&ve this kind of item", icon="delete"),
        MenuCommand("remove_zone", "Remove the zo&ne", icon="delete"),
        MenuCommand("remove_place", "Remove the pla&ce", icon="delete"),
        LINE,
        MenuCommand(
            "add_hunter",
            "Add a &hunter",
            "H",
            hint="Add one who chases, such as a ghost, guard or dog",
            short="+ Hunter",
        ),
        MenuCommand(
            "add_prey",
            "Add a &prey",
            "P",
            hint="Add one who is chased, such as a thief or sheep",
            short="+ Prey",
        ),
        MenuCommand(
            "add_bystander",
            "Add a b&ystander",
            "Y",
            hint="Add one who is only in the way. Hunters can steer by it, unlike by a wall",
            short="+ Bystander",
        ),
        MenuCommand("copy_agent", "&Duplicate the character", "Ctrl+D", "duplicate"),
        MenuCommand("agent_up", "Let the character move e&arlier", "Ctrl+Up", "up"),
        MenuCommand("agent_down", "Let the character move &later", "Ctrl+Down", "down"),
        MenuCommand("remove_agent", "Rem&ove the character", "Backspace; Del", "delete"),
    ],
    "level",
)
