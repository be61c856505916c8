"""The commands of Study mode."""

from xolemas.window.commands.table import LINE, Menu, MenuCommand

STUDY = Menu(
    [
        MenuCommand("other_view", "Switch between loopholes and &weak spots", "W"),
        MenuCommand(
            "replay_loophole",
            "Watch the l&oophole",
            "O",
            "play",
            "Watch this game in Coach mode",
            short="Watch",
        ),
        MenuCommand(
            "try_loophole",
            "Tr&y the loophole yourself",
            "Y",
            "gamepad",
            "Play it from this board, with the way drawn in",
            short="Try",
        ),
        MenuCommand(
            "close_one",
            "&Close this loophole",
            "C",
            hint="Make it a drill, and let the hunters learn on",
            short="Close this one",
        ),
        MenuCommand(
            "close_all",
            "Close &all loopholes",
            "Shift+C",
            hint="Drill them, and learn against a perfect player. Kept ways may close too",
            short="Close them all",
        ),
        MenuCommand(
            "leave",
            "&Leave the loophole as a way to win",
            "L",
            hint="Keep it as a way for the player to win, and be warned if it closes",
            short="Leave it",
        ),
        MenuCommand(
            "forget_way", "&Forget this way to win", hint="Stop keeping it", short="Forget it"
        ),
        LINE,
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
            short="Situation board",
        ),
        MenuCommand(
            "replay_drill", "Watch the d&rill", "R", "play", "Watch the drill in Coach mode"
        ),
        MenuCommand("remove_drill", "&Delete the drill", "Backspace; Del", "delete"),
        LINE,
        MenuCommand(
            "experiment",
            "Start or cancel the &experiment",
            "X",
            hint="Measure what coaching and learning each add",
            short="Start",
        ),
        MenuCommand("save_results", "&Save the experiment's results as CSV…", icon="save"),
        LINE,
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
)
