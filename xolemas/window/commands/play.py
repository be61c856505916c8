"""The commands of Play mode."""

from xolemas.window.commands.table import LINE, Menu, MenuCommand

PLAY = Menu(
    [
        MenuCommand("new_game", "&New game", "N", hint="Begin a new game"),
        MenuCommand(
            "rounds",
            "Let the hunters practise against &you, or stop them",
            "L",
            hint="The hunters practise for a few seconds against the way you have played",
        ),
        MenuCommand(
            "more",
            "Sho&w difficulty, scores, replays and doubles",
            "G",
            hint="Turn to the other pages beside the board, or back to the game's",
            is_on=False,
        ),
        MenuCommand(
            "take_over",
            "&Take over, or hand back",
            "T",
            "gamepad",
            "Take over at this turn, or let the character's own brain go on",
        ),
        LINE,
        MenuCommand("game_play", "Watch or &pause the replay", "Return; Enter", "play"),
        MenuCommand("game_back", "Step &back", "Left", "back"),
        MenuCommand("game_forward", "Step &forward", "Right", "forward"),
        MenuCommand("game_first", "To the &start", "Home", "first"),
        MenuCommand("game_last", "To the &end", "End", "last"),
        LINE,
        MenuCommand(
            "mark_start",
            "&Mark from this turn",
            "[",
            "mark-start",
            "Mark from this turn on, to trim or make hints",
        ),
        MenuCommand(
            "mark_end",
            "Mark &up to this turn",
            "]",
            "mark-end",
            "Mark up to this turn, to trim or make hints",
        ),
        MenuCommand("trim", "T&rim to the marked turns", "X", "cut"),
        MenuCommand(
            "make_saps",
            "Make &coached hints of the game",
            "K",
            hint=(
                "Turn this game, or its marked turns, into coaching: "
                "a few situations, each with your move"
            ),
            short="Make hints",
        ),
        LINE,
        MenuCommand("save_game", "S&ave the game…", icon="save"),
        MenuCommand("delete_games", "&Delete the chosen games", "Backspace; Del", "delete"),
        LINE,
        MenuCommand("clear_scores", "Clear the sc&oreboard", short="Clear"),
        MenuCommand(
            "make_difficulty",
            "Make a team of the chosen d&ifficulty",
            hint="Give the team flaws until the games end as often as the slider says",
        ),
        MenuCommand(
            "make_difficulties",
            "Make easy, normal and &hard teams",
            hint="Three teams, from one that is easy to beat to one that is hard",
            short="Make easy, normal and hard teams",
        ),
    ],
    "play",
)

DOUBLE = Menu(
    [
        MenuCommand(
            "grow_double",
            "&Grow my double as I play",
            hint="Add your moves to your double",
            is_on=True,
        ),
        MenuCommand(
            "capture_games",
            "Make a double of the &chosen games",
            hint="Make a new double from the chosen games alone",
            short="New double",
        ),
        MenuCommand(
            "watch_double",
            "&Watch the double",
            "B",
            "play",
            "Watch it play a new game",
            short="Watch",
        ),
        MenuCommand(
            "use_double",
            "Learn with the double or &against it",
            hint="Let it stand in for its character, while the others learn",
        ),
        MenuCommand(
            "reinforce",
            "Let the double p&ractise, or cancel",
            "R",
            hint="It practises alone, and gets stronger in your style",
        ),
        LINE,
        MenuCommand(
            "whole_graph",
            "Show all &of its moves",
            "O",
            "graph",
            "Show all of the double's moves, not only those nearby",
            False,
        ),
        MenuCommand(
            "delete_edge",
            "Delete the mov&e",
            hint="Make the double forget this move",
            short="Delete move",
        ),
        MenuCommand(
            "delete_node",
            "Delete the situatio&n",
            hint="Make the double forget this situation, with its moves",
            short="Delete situation",
        ),
        LINE,
        MenuCommand(
            "rename_double",
            "Rename &the double…",
            icon="coach",
            hint="Rename the double. Your next game then begins a new one",
        ),
        MenuCommand(
            "merge_doubles",
            "&Merge the double with another…",
            icon="merge",
            hint="Make a new double of this one and another",
        ),
        MenuCommand("load_double", "&Load a double…", icon="open"),
        MenuCommand("save_double", "&Save the double…", icon="save"),
        MenuCommand("delete_double", "&Delete the double", icon="delete"),
        LINE,
        MenuCommand(
            "blind_test",
            "Start or stop “G&uess who”",
            hint="Guess who is playing, clip by clip",
        ),
        MenuCommand("guess_person", "Guess: a &person", "P", short="A person"),
        MenuCommand("guess_machine", "Guess: a mac&hine", "M", short="A machine"),
    ],
    "play",
)
