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
            "&Fix this loophole",
            "C",
            hint="Make it a drill, and let the hunters learn on",
            short="Fix this one",
        ),
        MenuCommand(
            "close_all",
            "Fix &all loopholes",
            "Shift+C",
            hint="Drill them, and learn against a perfect player. Kept ways may close too",
            short="Fix them all",
        ),
        MenuCommand(
            "leave",
            "A&llow the loophole as a way to win",
            "L",
            hint="Keep it as a way for the player to win, and be warned if it closes",
            short="Allow it",
        ),
        MenuCommand(
            "forget_way",
            "Stop allowing this way to wi&n",
            hint="Stop keeping it",
            short="Stop allowing",
        ),
        LINE,
        MenuCommand(
            "keep_spot",
            "&Keep a weak spot as a drill",
            "K",
            hint="Make the team learn to win from a start that it loses from",
            short="Weak spot",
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
            short="Begin",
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
