"""The table that menus, shortcuts and buttons are built from."""

from typing import NamedTuple


class Command(NamedTuple):
    """One entry of a menu, with its shortcut, icon and tooltip."""

    name: str
    text: str
    keys: str = ""
    """Shortcuts, parted by semicolons."""
    icon: str = ""
    hint: str = ""
    is_on: bool | None = None
    """For a switch, how it begins."""
    short: str = ""
    """Its text on a button."""


class Menu(NamedTuple):
    """The commands of one menu. None stands for a separating line."""

    commands: list[Command | None]
    mode: str = ""
    """The mode in which its commands apply; all, if none is named."""


MODES = "coach", "level", "play", "study"
EXCLUSIVE = [
    tuple(f"{mode}_mode" for mode in MODES),
    ("arrange", "route"),
    ("move_start", "brush", "rectangle", "fill", "erase", "mark_place"),
]
"""Of each, one is on at a time."""

_LINE = None

MENUS = {
    "&File": Menu(
        [
            Command(
                "new", "&New scenario", "Ctrl+N", "new", "Begin with an empty field, in Level mode"
            ),
            Command(
                "gallery",
                "Scenario &gallery…",
                "Ctrl+G",
                "gallery",
                "Pick a shipped scenario",
                short="Gallery",
            ),
            Command("open", "&Open…", "Ctrl+O", "open", "Open a scenario file"),
            Command("recent", "Open r&ecent"),
            Command(
                "import_level",
                "I&mport a level…",
                "Ctrl+I",
                "import",
                "Import a Tiled, LDtk, Moving AI or text level, or drop it on the window",
                short="Import",
            ),
            Command(
                "reimport",
                "Import the level again, &keeping the coaching…",
                "Ctrl+Shift+I",
                hint="Take over changed walls. Agents and coaching stay",
            ),
            Command(
                "save",
                "&Save",
                "Ctrl+S",
                "save",
                "Save the scenario with its coaching and settings",
            ),
            Command("save_as", "Save &as…", "Ctrl+Shift+S"),
            Command(
                "reload",
                "Reloa&d the file",
                hint="Take in what the file now holds. Undo goes back",
                short="Reload",
            ),
            Command(
                "recover",
                "Recover &unsaved work…",
                hint="What a window left behind when it did not close properly",
            ),
            _LINE,
            Command(
                "load_team",
                "&Load team…",
                "Ctrl+L",
                hint="Watch a saved team, and compare it",
                short="Load…",
            ),
            Command(
                "last_team",
                "Load the last successful &run's team",
                hint="It is kept even if you did not save it",
            ),
            Command(
                "copy_agents",
                "&Copy agents and plays from another scenario…",
                hint="They take the place of the agents here, with their coaching",
            ),
            Command(
                "save_team", "Save &team…", "Ctrl+T", hint="Save the best team, with all its SAPs"
            ),
            _LINE,
            Command(
                "export",
                "E&xport to a game…",
                "Ctrl+Shift+X",
                hint="For Godot, Unity, Lua or Python",
            ),
            Command(
                "save_gif",
                "Save the replay as G&IF…",
                "Ctrl+E",
                "film",
                "Save the live game as an animated GIF",
            ),
            Command(
                "save_png",
                "Save the board as &PNG…",
                "Ctrl+Shift+E",
                hint="Save the board that you last clicked",
            ),
            _LINE,
            Command("quit", "&Quit", "Ctrl+Q"),
        ]
    ),
    "&Edit": Menu(
        [
            Command("undo", "&Undo", "Ctrl+Z", "undo"),
            Command("redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"),
            _LINE,
            Command(
                "done",
                "&Finish editing",
                "Esc",
                "done",
                "Leave this SAP as it is, and start a new one",
                short="Done",
            ),
        ]
    ),
    "&Coach": Menu(
        [
            Command(
                "arrange",
                "&Move pieces",
                "V",
                "move",
                "Move pieces, and draw single actions",
                True,
                "Move",
            ),
            Command(
                "route",
                "Draw a &route",
                "D",
                "route",
                "Drag a hunter along the way it should go",
                False,
                "Route",
            ),
            Command(
                "next_piece",
                "Select the &next piece",
                "S",
                hint="The arrow keys then move it, or draw its route",
            ),
            Command("turn_piece", "Turn &piece", "R", "turn", "Turn the selected piece clockwise"),
            Command(
                "to_start",
                "Pieces to their &starts",
                "Ctrl+R",
                "reset",
                "A new situation, as the game starts",
            ),
            _LINE,
            Command(
                "coach_here",
                "&Coach from here",
                "C",
                "coach",
                "Copy this turn of the live game to the situation board",
            ),
            Command(
                "why",
                "&Why this move",
                "W",
                "why",
                "Why this move: the SAP that decides. Or click an agent",
                False,
            ),
            Command(
                "open_winner",
                "&Edit the SAP that decides",
                "E",
                "coach",
                "Open this SAP on the situation board",
            ),
            Command(
                "hint",
                "Accept the &hint",
                "H",
                "hint",
                "Add the hint to the coaching",
                short="Accept hint",
            ),
            Command(
                "keep_drill",
                "&Keep this start as a drill",
                "K",
                "drill",
                "Keep this game's start as one to be won",
            ),
            _LINE,
            Command("duplicate", "&Duplicate card", "Ctrl+D", "duplicate"),
            Command(
                "earlier",
                "Move card e&arlier",
                "Ctrl+Up",
                "earlier",
                "Move it earlier: in a tie, the earlier wins",
            ),
            Command("later", "Move card &later", "Ctrl+Down", "later"),
            Command(
                "promote",
                "Pr&omote to coached",
                "P",
                "promote",
                "Make this SAP yours, so that learning keeps it",
                short="Promote",
            ),
            Command("delete", "Dele&te card", "Del; Backspace", "delete"),
            _LINE,
            Command("switch_play", "Sw&itch play on or off", "O"),
            Command(
                "mirror",
                "Mirror play left to right",
                "M",
                "mirror",
                "Mirror the play left to right. Duplicate it first to keep both",
            ),
            Command("flip", "Mirror play top to &bottom", "Shift+M", "flip"),
            Command("rotate", "Rotate play a &quarter turn", "Shift+R", "turn"),
            Command(
                "hand_on",
                "Cop&y play to a teammate",
                "T",
                "teammate",
                "Copy the play to a teammate: they swap parts",
            ),
            Command(
                "refit",
                "Re&fit play",
                "F",
                "refit",
                "Refit: work out the play's SAPs again, and lay it round new walls",
            ),
        ],
        "coach",
    ),
    "&Level": Menu(
        [
            Command(
                "move_start",
                "&Move starts",
                "V",
                "move",
                "Drag agents to where they start",
                True,
                "Move",
            ),
            Command("brush", "&Brush", "B", "brush", "Paint walls", False),
            Command("rectangle", "&Rectangle", "R", "rectangle", "Drag out a block of wall", False),
            Command(
                "fill", "&Fill", "F", "fill", "Fill floor with wall, or clear a whole wall", False
            ),
            Command("erase", "&Erase", "E", "erase", "Clear walls", False),
            Command(
                "mark_place",
                "Mar&k places",
                "K",
                "place",
                "Mark places for errands, searches and “go to”",
                False,
                "Place",
            ),
            Command("remove_place", "Remove the pla&ce", icon="delete"),
            _LINE,
            Command("add_hunter", "Add a &hunter", "H", short="+ Hunter"),
            Command("add_prey", "Add a &prey", "P", short="+ Prey"),
            Command(
                "add_bystander",
                "Add a b&ystander",
                "Y",
                hint="Add a bystander: a landmark, unlike a wall",
                short="+ Bystander",
            ),
            Command("copy_agent", "&Duplicate agent", "Ctrl+D", "duplicate"),
            Command("agent_up", "Agent moves e&arlier", "Ctrl+Up", "up"),
            Command("agent_down", "Agent moves &later", "Ctrl+Down", "down"),
            Command("remove_agent", "Rem&ove agent", "Del", "delete"),
        ],
        "level",
    ),
    "&Play": Menu(
        [
            Command("new_game", "&New game", "N", hint="Begin a new game"),
            Command(
                "take_over",
                "&Take over, or hand back",
                "T",
                "gamepad",
                "Take over at this turn, or let the agent's own brain go on",
            ),
            _LINE,
            Command("game_play", "Run or &pause the replay", "Return; Enter", "play"),
            Command("game_back", "Step &back", "Left", "back"),
            Command("game_forward", "Step &forward", "Right", "forward"),
            Command("game_first", "To the &start", "Home", "first"),
            Command("game_last", "To the &end", "End", "last"),
            _LINE,
            Command(
                "mark_start",
                "&Mark from this turn",
                "[",
                "mark-start",
                "Mark from this turn on, to trim or make SAPs",
            ),
            Command(
                "mark_end",
                "Mark &up to this turn",
                "]",
                "mark-end",
                "Mark up to this turn, to trim or make SAPs",
            ),
            Command("trim", "T&rim to the marked turns", "X", "cut"),
            Command(
                "make_saps",
                "Make &coached SAPs of the game",
                "K",
                hint=(
                    "Turn this game, or its marked turns, into coaching: "
                    "a few situations, each with your move"
                ),
                short="Make SAPs",
            ),
            _LINE,
            Command("load_games", "&Load games…", icon="open"),
            Command("save_game", "S&ave the game…", icon="save"),
            Command("delete_games", "&Delete the chosen games", "Del", "delete"),
            _LINE,
            Command(
                "rounds",
                "Start or stop the r&ounds",
                hint="Play the prey against hunters that learn you",
            ),
            Command(
                "make_difficulty",
                "Make a team as the d&ial says",
                hint="Give the team flaws until it catches the prey that often",
            ),
            Command(
                "make_difficulties",
                "Make easy, normal and &hard teams",
                hint="Three teams that catch 30%, 60% and 90%",
                short="Easy, normal and hard",
            ),
        ],
        "play",
    ),
    "&Double": Menu(
        [
            Command(
                "grow_double",
                "&Grow my double as I play",
                hint="Add your moves to your double",
                is_on=True,
            ),
            Command(
                "capture_games",
                "&Capture the chosen games",
                hint="Make a new double from the chosen games alone",
                short="New double",
            ),
            Command(
                "watch_double",
                "&Watch the double",
                "B",
                "play",
                "Watch it play a new game",
                short="Watch",
            ),
            Command(
                "use_double",
                "Learn with it or &against it",
                hint="Let it drive its agent in this scenario, while the others learn",
            ),
            Command("reinforce", "&Reinforce it, or cancel", "R", hint="Let it practise"),
            _LINE,
            Command(
                "whole_graph",
                "Show the wh&ole graph",
                "O",
                "graph",
                "Show the whole graph, not only what is near",
                False,
            ),
            Command(
                "delete_edge",
                "Delete the mov&e",
                hint="Delete this edge of the graph",
                short="Delete move",
            ),
            Command(
                "delete_node",
                "Delete the situatio&n",
                hint="Delete this node, with its moves",
                short="Delete situation",
            ),
            _LINE,
            Command(
                "rename_double",
                "Rename &it…",
                icon="coach",
                hint="Rename the double. Your next game then begins a new one",
            ),
            Command(
                "merge_doubles",
                "&Merge it with another…",
                icon="merge",
                hint="Make a new double of this one and another",
            ),
            Command("load_double", "&Load a double…", icon="open"),
            Command("save_double", "&Save the double…", icon="save"),
            Command("delete_double", "&Delete the double", icon="delete"),
            _LINE,
            Command(
                "blind_test",
                "Start or stop the &blind test",
                hint="Guess who is playing, clip by clip",
            ),
            Command("guess_person", "Guess: a &person", "P", short="A person"),
            Command("guess_machine", "Guess: a mac&hine", "M", short="A machine"),
        ],
        "play",
    ),
    "&Study": Menu(
        [
            Command(
                "keep_spot",
                "&Keep a lost start as a drill",
                "K",
                hint="Keep a lost start as a drill",
                short="A lost start",
            ),
            Command(
                "keep_board",
                "Keep the situation &board as a drill",
                "B",
                hint="Keep the situation board of Coach mode as a drill",
                short="Situation",
            ),
            Command(
                "replay_drill", "&Replay the drill", "R", "play", "Replay the drill in Coach mode"
            ),
            Command("remove_drill", "&Delete the drill", "Del", "delete"),
            _LINE,
            Command(
                "experiment",
                "Run or cancel the &experiment",
                "X",
                hint="Run or cancel the experiment",
                short="Run",
            ),
            Command("save_results", "&Save its results as CSV…", icon="save"),
            _LINE,
            Command(
                "keep_team",
                "Keep the &team with the scenario",
                "T",
                hint=(
                    "Keep the best team as it is now, or the chosen loaded one. "
                    "It is saved with the scenario"
                ),
                short="Keep",
            ),
            Command("drop_team", "&Put the chosen team away", icon="delete"),
            Command(
                "mix_prey",
                "Train against a &mix of prey",
                hint="From now on the prey flees, runs errands or is cunning, another in each game",
                short="Train on all three",
            ),
        ],
        "study",
    ),
    "Lear&ning": Menu(
        [
            Command(
                "learn",
                "&Learn or resume",
                "F5",
                hint="Start learning, or resume it",
                short="Learn",
            ),
            Command("pause", "&Pause", "F7", "pause", "Pause learning"),
            Command("stop", "&Stop", "F8", "stop", "End this run; its best team stays"),
            Command(
                "restore",
                "&Restore",
                "F9",
                hint=(
                    "Go back to the point picked on the curve. "
                    "At a recoaching mark, the coaching goes back too"
                ),
            ),
            _LINE,
            Command(
                "save_checkpoint",
                "Save a &checkpoint…",
                hint="Save the whole run, to go on with it later",
            ),
            Command(
                "open_checkpoint", "Open a chec&kpoint…", hint="Go on with a run that was saved"
            ),
            Command(
                "last_run",
                "&Go on with the last run",
                hint="The one that was last closed or replaced",
            ),
            _LINE,
            Command(
                "onward",
                "Learn &on from the loaded team",
                "Shift+F5",
                hint="Begin with what it has learned",
            ),
            Command(
                "against",
                "Learn &against the loaded team",
                hint="Its agents play as they are, while the others learn",
            ),
            Command(
                "solve",
                "Can it be &won?",
                hint="Work out the best possible moves, if the game is small enough",
            ),
        ]
    ),
    "&Replay": Menu(
        [
            Command("play", "Run or &pause the replay", "Return; Enter", "play"),
            Command("back", "Step &back", "Left", "back"),
            Command("forward", "Step &forward", "Right", "forward"),
            Command("first", "To the &start", "Home", "first"),
            Command("last", "To the &end", "End", "last"),
            _LINE,
            Command(
                "best",
                "Best &team",
                "Ctrl+1",
                hint="Watch the best team that learning has found",
                is_on=False,
            ),
            Command(
                "coaching",
                "&Coaching alone",
                "Ctrl+2",
                hint="Watch the coached SAPs with nothing learned",
                is_on=True,
            ),
            Command(
                "loaded",
                "&Loaded team",
                "Ctrl+3",
                hint="Watch the team from a file",
                is_on=False,
                short="Loaded",
            ),
            _LINE,
            Command(
                "newest",
                "Show the &newer best",
                "N",
                hint="Learning has found a newer best team",
                short="Newer best",
            ),
            Command(
                "another",
                "&Another game",
                "G",
                "dice",
                "Watch a game in which chance falls differently",
            ),
            Command(
                "take_over_from_here",
                "Take &over in Play mode",
                "J",
                "gamepad",
                "Take over from this turn, and play it yourself",
            ),
        ],
        "coach",
    ),
    "&View": Menu(
        [
            Command(
                "coach_mode",
                "&Coach mode",
                "Alt+1; F2",
                "coach",
                "Show the team what to do",
                True,
                "Coach",
            ),
            Command(
                "level_mode",
                "&Level mode",
                "Alt+2; F3",
                "level",
                "Change the board, the agents and the rules",
                False,
                "Level",
            ),
            Command(
                "play_mode",
                "&Play mode",
                "Alt+3; F6",
                "gamepad",
                "Play it yourself, and capture your style",
                False,
                "Play",
            ),
            Command(
                "study_mode",
                "&Study mode",
                "Alt+4; F4",
                "study",
                "Find weak spots, keep drills, compare teams",
                False,
                "Study",
            ),
            _LINE,
            Command(
                "fit",
                "&Fit the boards",
                "Ctrl+0",
                "fit",
                "Show the whole world. The wheel zooms, a middle drag pans",
            ),
            Command(
                "field",
                "&Arrow field",
                "A",
                "field",
                "Show what the agent would do from every cell",
                False,
            ),
            Command(
                "fog",
                "Fog: what an agent &knows",
                "Z",
                "fog",
                "Fog: show only what an agent with limited sight knows",
                False,
            ),
            Command("outlook", "S&hading and ghost of the SAP on the board", is_on=True),
            Command(
                "vector",
                "SAP as a &vector",
                icon="vector",
                hint="Show the SAP as the learner sees it",
                is_on=False,
            ),
            _LINE,
            Command("trails", "&Trails", is_on=True),
            Command("crowd", "Trails of the &other teams", is_on=True),
            Command("ghost", "&Ghost of the first generation", is_on=True),
            _LINE,
            Command("dark", "&Dark theme", is_on=True),
        ]
    ),
    "&Help": Menu(
        [
            Command("help", "&How it works", "F1"),
            Command("shortcuts", "&Shortcuts", "Ctrl+/; ?"),
            Command("tour", "Take the &tour"),
        ]
    ),
}
