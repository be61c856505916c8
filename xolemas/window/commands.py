"""The table that menus, shortcuts and buttons are built from."""

from typing import NamedTuple


class MenuCommand(NamedTuple):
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

    commands: list[MenuCommand | None]
    mode: str = ""
    """The mode in which its commands apply; all, if none is named."""


MODES = "coach", "level", "play", "study"
EXCLUSIVE = [
    tuple(f"{mode}_mode" for mode in MODES),
    ("arrange", "route"),
    ("move_start", "paint_walls", "paint_slow", "paint_items", "draw_zones", "mark_place"),
    ("brush", "rectangle", "fill", "erase"),
]
"""Of each, one is on at a time."""

_LINE = None

MENUS = {
    "&File": Menu(
        [
            MenuCommand(
                "new", "&New scenario", "Ctrl+N", "new", "Begin with an empty field, in Level mode"
            ),
            MenuCommand(
                "gallery",
                "Scenario &gallery…",
                "Ctrl+G",
                "gallery",
                "Pick a shipped scenario",
                short="Gallery",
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
                hint="Take over changed walls. Agents and coaching stay",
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
            _LINE,
            MenuCommand(
                "load_team",
                "&Load team…",
                "Ctrl+L",
                hint="Watch a saved team, and compare it",
                short="Load…",
            ),
            MenuCommand(
                "last_team",
                "Load the last successful &run's team",
                hint="It is kept even if you did not save it",
            ),
            MenuCommand(
                "copy_agents",
                "&Copy agents and plays from another scenario…",
                hint="They take the place of the agents here, with their coaching",
            ),
            MenuCommand(
                "save_team",
                "Save &team…",
                "Ctrl+T",
                hint="Save the best team, with all it has learned",
            ),
            _LINE,
            MenuCommand(
                "export",
                "E&xport to a game…",
                "Ctrl+Shift+X",
                hint="For Godot, Unity, Lua or Python",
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
            _LINE,
            MenuCommand("quit", "&Quit", "Ctrl+Q"),
        ]
    ),
    "&Edit": Menu(
        [
            MenuCommand("undo", "&Undo", "Ctrl+Z", "undo"),
            MenuCommand("redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"),
            _LINE,
            MenuCommand(
                "done",
                "&Finish editing",
                "Esc",
                "done",
                "Leave this card as it is, and start a new one",
                short="Done",
            ),
        ]
    ),
    "&Coach": Menu(
        [
            MenuCommand(
                "arrange",
                "&Move pieces",
                "V",
                "move",
                "Move pieces, and draw single actions",
                True,
                "Move",
            ),
            MenuCommand(
                "route",
                "Draw a &route",
                "D",
                "route",
                "Drag a hunter along the way it should go",
                False,
                "Route",
            ),
            MenuCommand(
                "next_piece",
                "Select the &next piece",
                "S",
                hint="The arrow keys then move it, or draw its route",
            ),
            MenuCommand(
                "turn_piece", "Turn &piece", "R", "turn", "Turn the selected piece clockwise"
            ),
            MenuCommand(
                "to_start",
                "Pieces to their &starts",
                "Ctrl+R",
                "reset",
                "A new situation, as the game starts",
            ),
            _LINE,
            MenuCommand(
                "coach_here",
                "&Coach from here",
                "C",
                "coach",
                "Copy this turn of the live game to the situation board",
            ),
            MenuCommand(
                "why",
                "&Why this move",
                "W",
                "why",
                "Why this move: the rule or card that decides. Or click an agent",
                False,
            ),
            MenuCommand(
                "open_winner",
                "&Edit the card that decides",
                "E",
                "coach",
                "Open this card on the situation board",
            ),
            MenuCommand(
                "suggestion",
                "Accept the su&ggestion",
                "H",
                "hint",
                "Add the suggestion to the coaching",
                short="Accept",
            ),
            MenuCommand(
                "keep_drill",
                "&Keep this start as a drill",
                "K",
                "drill",
                "Keep this game's start as one to be won",
            ),
            _LINE,
            MenuCommand(
                "new_rule",
                "Begin another r&ule",
                "U",
                hint="Close the open rule, so that the next tactic makes a new one",
                short="New rule",
            ),
            MenuCommand(
                "always",
                "Remo&ve all conditions",
                "Shift+A",
                hint="Let this rule hold whenever no other does",
                short="Always",
            ),
            MenuCommand(
                "as_hint",
                "Make the rule a &hint",
                "Shift+H",
                hint="A hint is for situations like its picture, and learning may overrule it",
                short="Make it a hint",
            ),
            MenuCommand(
                "as_rule",
                "Fi&x the hint as a rule",
                "Shift+U",
                hint="A rule is always obeyed when its conditions hold",
                short="Make it a rule",
            ),
            _LINE,
            MenuCommand("duplicate", "&Duplicate card", "Ctrl+D", "duplicate"),
            MenuCommand(
                "earlier",
                "Move card e&arlier",
                "Ctrl+Up",
                "earlier",
                "Move it earlier: the first rule that holds decides",
            ),
            MenuCommand("later", "Move card &later", "Ctrl+Down", "later"),
            MenuCommand(
                "promote",
                "Pr&omote to a hint",
                "P",
                "promote",
                "Make this card a hint, so that learning keeps it",
                short="Promote",
            ),
            MenuCommand("delete", "Dele&te card", "Del; Backspace", "delete"),
            _LINE,
            MenuCommand("switch_play", "Sw&itch play on or off", "O"),
            MenuCommand(
                "mirror",
                "Mirror play left to right",
                "M",
                "mirror",
                "Mirror the play left to right. Duplicate it first to keep both",
            ),
            MenuCommand("flip", "Mirror play top to &bottom", "Shift+M", "flip"),
            MenuCommand("rotate", "Rotate play a &quarter turn", "Shift+R", "turn"),
            MenuCommand(
                "hand_on",
                "Cop&y play to a teammate",
                "T",
                "teammate",
                "Copy the play to a teammate: they swap parts",
            ),
            MenuCommand(
                "refit",
                "Re&fit play",
                "F",
                "refit",
                "Refit: work out the play's hints again, and lay it round new walls",
            ),
        ],
        "coach",
    ),
    "&Level": Menu(
        [
            MenuCommand(
                "move_start",
                "&Move starts",
                "V",
                "move",
                "Drag agents to where they start",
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
            _LINE,
            MenuCommand("brush", "&Brush", "B", "brush", "Brush: paint cell by cell", True),
            MenuCommand(
                "rectangle", "&Rectangle", "R", "rectangle", "Rectangle: drag out a block", False
            ),
            MenuCommand(
                "fill", "&Fill", "F", "fill", "Fill: paint all that is joined to a cell", False
            ),
            MenuCommand(
                "erase", "&Erase", "E", "erase", "Erase. The right button does so too", False
            ),
            _LINE,
            MenuCommand(
                "fill_corridors",
                "Fill &the corridors with pellets",
                hint="Put a pellet on all the free floor that the prey can reach",
                short="Fill the corridors with pellets",
            ),
            MenuCommand("remove_items", "Remo&ve this kind of item", icon="delete"),
            MenuCommand("remove_zone", "Remove the zo&ne", icon="delete"),
            MenuCommand("remove_place", "Remove the pla&ce", icon="delete"),
            _LINE,
            MenuCommand("add_hunter", "Add a &hunter", "H", short="+ Hunter"),
            MenuCommand("add_prey", "Add a &prey", "P", short="+ Prey"),
            MenuCommand(
                "add_bystander",
                "Add a b&ystander",
                "Y",
                hint="Add a bystander: a landmark, unlike a wall",
                short="+ Bystander",
            ),
            MenuCommand("copy_agent", "&Duplicate agent", "Ctrl+D", "duplicate"),
            MenuCommand("agent_up", "Agent moves e&arlier", "Ctrl+Up", "up"),
            MenuCommand("agent_down", "Agent moves &later", "Ctrl+Down", "down"),
            MenuCommand("remove_agent", "Rem&ove agent", "Del", "delete"),
        ],
        "level",
    ),
    "&Play": Menu(
        [
            MenuCommand("new_game", "&New game", "N", hint="Begin a new game"),
            MenuCommand(
                "rounds",
                "Let the hunters learn &you, or stop them",
                "L",
                hint="The hunters practise for a few seconds against the way you have played",
            ),
            MenuCommand(
                "more",
                "Sho&w scores, difficulty, games and doubles",
                "G",
                hint="Your games and scores, replays, your double, and the difficulty dial",
                is_on=False,
                short="Scores and difficulty",
            ),
            MenuCommand(
                "take_over",
                "&Take over, or hand back",
                "T",
                "gamepad",
                "Take over at this turn, or let the agent's own brain go on",
            ),
            _LINE,
            MenuCommand("game_play", "Run or &pause the replay", "Return; Enter", "play"),
            MenuCommand("game_back", "Step &back", "Left", "back"),
            MenuCommand("game_forward", "Step &forward", "Right", "forward"),
            MenuCommand("game_first", "To the &start", "Home", "first"),
            MenuCommand("game_last", "To the &end", "End", "last"),
            _LINE,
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
            _LINE,
            MenuCommand("load_games", "&Load games…", icon="open"),
            MenuCommand("save_game", "S&ave the game…", icon="save"),
            MenuCommand("delete_games", "&Delete the chosen games", "Del", "delete"),
            _LINE,
            MenuCommand("clear_scores", "Clear the sc&oreboard", short="Clear"),
            MenuCommand(
                "make_difficulty",
                "Make a team as the d&ial says",
                hint="Give the team flaws until the games end as often as the dial says",
            ),
            MenuCommand(
                "make_difficulties",
                "Make easy, normal and &hard teams",
                hint="Three teams, from one that is easy to beat to one that is hard",
                short="Easy, normal and hard",
            ),
        ],
        "play",
    ),
    "&Double": Menu(
        [
            MenuCommand(
                "grow_double",
                "&Grow my double as I play",
                hint="Add your moves to your double",
                is_on=True,
            ),
            MenuCommand(
                "capture_games",
                "&Capture the chosen games",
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
                "Learn with it or &against it",
                hint="Let it drive its agent in this scenario, while the others learn",
            ),
            MenuCommand("reinforce", "&Reinforce it, or cancel", "R", hint="Let it practise"),
            _LINE,
            MenuCommand(
                "whole_graph",
                "Show the wh&ole graph",
                "O",
                "graph",
                "Show the whole graph, not only what is near",
                False,
            ),
            MenuCommand(
                "delete_edge",
                "Delete the mov&e",
                hint="Delete this edge of the graph",
                short="Delete move",
            ),
            MenuCommand(
                "delete_node",
                "Delete the situatio&n",
                hint="Delete this node, with its moves",
                short="Delete situation",
            ),
            _LINE,
            MenuCommand(
                "rename_double",
                "Rename &it…",
                icon="coach",
                hint="Rename the double. Your next game then begins a new one",
            ),
            MenuCommand(
                "merge_doubles",
                "&Merge it with another…",
                icon="merge",
                hint="Make a new double of this one and another",
            ),
            MenuCommand("load_double", "&Load a double…", icon="open"),
            MenuCommand("save_double", "&Save the double…", icon="save"),
            MenuCommand("delete_double", "&Delete the double", icon="delete"),
            _LINE,
            MenuCommand(
                "blind_test",
                "Start or stop the &blind test",
                hint="Guess who is playing, clip by clip",
            ),
            MenuCommand("guess_person", "Guess: a &person", "P", short="A person"),
            MenuCommand("guess_machine", "Guess: a mac&hine", "M", short="A machine"),
        ],
        "play",
    ),
    "&Study": Menu(
        [
            MenuCommand("other_view", "Switch between loopholes and &weak spots", "W"),
            MenuCommand(
                "replay_loophole",
                "Replay the l&oophole",
                "O",
                "play",
                "Replay this game in Coach mode",
                short="Watch",
            ),
            MenuCommand(
                "try_loophole",
                "Tr&y it yourself",
                "Y",
                "gamepad",
                "Play it from this board, with the way drawn in",
                short="Try",
            ),
            MenuCommand(
                "close_one",
                "&Close this one",
                "C",
                hint="Make it a drill, and let the hunters learn on",
                short="Close this one",
            ),
            MenuCommand(
                "close_all",
                "Close them &all",
                "Shift+C",
                hint="Drill them, and learn against a perfect player. Kept ways may close too",
                short="Close them all",
            ),
            MenuCommand(
                "leave",
                "&Leave it as a way to win",
                "L",
                hint="Keep it as a way for the player to win, and be warned if it closes",
                short="Leave it",
            ),
            MenuCommand(
                "forget_way", "&Forget this way to win", hint="Stop keeping it", short="Forget it"
            ),
            _LINE,
            MenuCommand(
                "keep_spot",
                "&Keep a lost start as a drill",
                "K",
                hint="Keep a lost start as a drill",
                short="A lost start",
            ),
            MenuCommand(
                "keep_board",
                "Keep the situation &board as a drill",
                "B",
                hint="Keep the situation board of Coach mode as a drill",
                short="Situation",
            ),
            MenuCommand(
                "replay_drill", "&Replay the drill", "R", "play", "Replay the drill in Coach mode"
            ),
            MenuCommand("remove_drill", "&Delete the drill", "Del", "delete"),
            _LINE,
            MenuCommand(
                "experiment",
                "Run or cancel the &experiment",
                "X",
                hint="Run or cancel the experiment",
                short="Run",
            ),
            MenuCommand("save_results", "&Save its results as CSV…", icon="save"),
            _LINE,
            MenuCommand(
                "keep_team",
                "Keep the &team with the scenario",
                "T",
                hint=(
                    "Keep the best team as it is now, or the chosen loaded one. "
                    "It is saved with the scenario"
                ),
                short="Keep",
            ),
            MenuCommand("drop_team", "&Put the chosen team away", icon="delete"),
        ],
        "study",
    ),
    "Lear&ning": Menu(
        [
            MenuCommand(
                "learn",
                "&Learn or resume",
                "F5",
                hint="Start learning, or resume it",
                short="Learn",
            ),
            MenuCommand("pause", "&Pause", "F7", "pause", "Pause learning"),
            MenuCommand("stop", "&Stop", "F8", "stop", "End this run; its best team stays"),
            MenuCommand(
                "restore",
                "&Restore",
                "F9",
                hint=(
                    "Go back to the point picked on the curve. "
                    "At a recoaching mark, the coaching goes back too"
                ),
            ),
            _LINE,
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
            _LINE,
            MenuCommand(
                "onward",
                "Learn &on from the loaded team",
                "Shift+F5",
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
    ),
    "&Replay": Menu(
        [
            MenuCommand("play", "Run or &pause the replay", "Return; Enter", "play"),
            MenuCommand("back", "Step &back", "Left", "back"),
            MenuCommand("forward", "Step &forward", "Right", "forward"),
            MenuCommand("first", "To the &start", "Home", "first"),
            MenuCommand("last", "To the &end", "End", "last"),
            _LINE,
            MenuCommand(
                "best",
                "Best &team",
                "Ctrl+1",
                hint="Watch the best team that learning has found",
                is_on=False,
            ),
            MenuCommand(
                "coaching",
                "&Coaching alone",
                "Ctrl+2",
                hint="Watch the rules and hints with nothing learned",
                is_on=True,
            ),
            MenuCommand(
                "loaded",
                "&Loaded team",
                "Ctrl+3",
                hint="Watch the team from a file",
                is_on=False,
                short="Loaded",
            ),
            _LINE,
            MenuCommand(
                "newest",
                "Show the &newer best",
                "N",
                hint="Learning has found a newer best team",
                short="Newer best",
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
        ],
        "coach",
    ),
    "&View": Menu(
        [
            MenuCommand(
                "coach_mode",
                "&Coach mode",
                "Alt+1; F2",
                "coach",
                "Show the team what to do",
                True,
                "Coach",
            ),
            MenuCommand(
                "level_mode",
                "&Level mode",
                "Alt+2; F3",
                "level",
                "Change the board, the agents and the rules",
                False,
                "Level",
            ),
            MenuCommand(
                "play_mode",
                "&Play mode",
                "Alt+3; F6",
                "gamepad",
                "Play it yourself, against hunters that learn you",
                False,
                "Play",
            ),
            MenuCommand(
                "study_mode",
                "&Study mode",
                "Alt+4; F4",
                "study",
                "Find loopholes and weak spots, keep drills, compare teams",
                False,
                "Study",
            ),
            _LINE,
            MenuCommand(
                "fit",
                "&Fit the boards",
                "Ctrl+0",
                "fit",
                "Show the whole world. The wheel zooms, a middle drag pans",
            ),
            MenuCommand(
                "field",
                "&Arrow field",
                "A",
                "field",
                "Show what the agent would do from every cell",
                False,
            ),
            MenuCommand(
                "fog",
                "Fog: what an agent &knows",
                "Z",
                "fog",
                "Fog: show only what an agent with limited sight knows",
                False,
            ),
            MenuCommand("outlook", "S&hading and ghost of the card on the board", is_on=True),
            MenuCommand(
                "vector",
                "Card as a &vector",
                icon="vector",
                hint="Show the hint or learned card as the learner sees it",
                is_on=False,
            ),
            _LINE,
            MenuCommand("trails", "&Trails", is_on=True),
            MenuCommand("crowd", "Trails of the &other teams", is_on=True),
            MenuCommand("ghost", "&Ghost of the first generation", is_on=True),
            _LINE,
            MenuCommand("dark", "&Dark theme", is_on=True),
        ]
    ),
    "&Help": Menu(
        [
            MenuCommand("help", "&How it works", "F1"),
            MenuCommand("shortcuts", "&Shortcuts", "Ctrl+/; ?"),
            MenuCommand("tour", "Take the &tour"),
        ]
    ),
}
