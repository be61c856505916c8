"""What the command palette knows of a command beyond its row in the table."""

SYNONYMS = {
    "new": "empty blank create make",
    "gallery": "start screen welcome examples samples",
    "open": "load file",
    "import_level": "map maze tiled ldtk use own",
    "reimport": "update sync reload tiled ldtk",
    "art": "plain view tiles tileset graphics",
    "export": "put godot unity javascript phaser lua python code engine",
    "share": "link html browser publish send itch phone",
    "load_games": "import recordings visitors colleagues zip",
    "save_gif": "video movie animation record",
    "save_png": "screenshot picture image",
    "quit": "exit close",
    "learn": "train evolve start run teach",
    "stop": "end cancel",
    "route": "path way line",
    "why": "explain reason",
    "new_rule": "behaviour always shy",
    "dark": "light colours night appearance",
    "fit": "zoom reset whole",
    "help": "manual guide documentation",
    "shortcuts": "keys keyboard hotkeys",
    "tour": "tutorial lesson beginner",
    "play_mode": "try test myself against",
    "level_mode": "edit map maze characters",
    "study_mode": "analyse exploits cheats",
    "paint_walls": "draw maze obstacle block",
    "paint_slow": "mud water terrain",
    "paint_items": "coin pellet key treasure pickup",
    "draw_zones": "exit pen area goal",
    "add_hunter": "new character enemy ghost guard dog",
    "add_prey": "new character player thief sheep",
    "remove_agent": "delete",
    "copy_agent": "copy clone",
    "new_game": "again restart",
    "rounds": "practise rematch adapt",
    "make_difficulty": "make easier harder balance",
    "make_difficulties": "make easier harder balance levels",
    "close_one": "fix exploit cheat",
    "close_all": "fix exploits cheats loopholes",
}
"""Other words by which people look for a command."""

_COMMANDS_THAT_NEED = {
    "Nothing has been changed yet.": "undo",
    "Nothing has been undone.": "redo",
    "Learning is already going on.": "learn",
    "Learning is not going on.": "pause stop",
    "Press Learn first, so that there is a team.": "save_team save_checkpoint keep_team best",
    "Load a team from the File menu, and stop any learning.": "onward against loaded",
    "Pick an earlier point on the curve of learning first.": "restore",
    "Learning has found no newer team.": "newest",
    "Learning has made no suggestion.": "suggestion",
    "This scenario has not been saved to a file.": "reload",
    "This scenario's level was not imported.": "reimport",
    "No unsaved work was left behind.": "recover",
    "No earlier learning was kept.": "last_team last_run",
    "Click a card first.": "done duplicate earlier later delete",
    "Click a learned card first.": "promote",
    "Click a hint first.": "as_rule",
    "Click a rule first.": "new_rule always as_hint",
    "Draw or click a route first.": "switch_play mirror flip rotate hand_on refit",
    "Click a character in the live game first.": "open_winner",
    "The character is already at that end of the list.": "agent_up agent_down",
    "The level has none to remove.": "remove_items remove_zone remove_place",
    "Play a game first, and choose it in the list of games.": (
        "take_over game_play game_back game_forward game_first game_last mark_start mark_end "
        "make_saps save_game delete_games capture_games clear_scores"
    ),
    "Mark some turns of one of your games first.": "trim",
    "Play a game as the prey first.": "rounds",
    "Play a game first. Your double is made from your games.": (
        "watch_double use_double reinforce rename_double save_double delete_double blind_test"
    ),
    "It takes two doubles.": "merge_doubles",
    "Click it in the double's map of moves first.": "delete_edge delete_node",
    "Start “Guess who” first.": "guess_person guess_machine",
    "Choose a loophole in Study mode first.": (
        "replay_loophole try_loophole close_one close_all leave forget_way"
    ),
    "Study mode has found no start from which the team loses.": "keep_spot",
    "Choose a drill in Study mode first.": "replay_drill remove_drill",
    "Do an experiment in Study mode first.": "save_results",
    "Choose a kept or loaded team in Study mode first.": "drop_team",
}
NEEDS = {name: need for need, names in _COMMANDS_THAT_NEED.items() for name in names.split()}
"""What to tell someone who asks for a command while it is disabled."""
