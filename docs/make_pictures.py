"""Makes the manual's pictures by following each how-to in the real window.

    .venv/bin/python -m docs.make_pictures [JOB]...

A step that no longer works as the how-to says ends it with an error.
"""

import os
import sys
import tempfile

from PySide6.QtWidgets import QApplication

from docs.picture_scripts import animation, coaching, levels, playing, web_page
from docs.picture_scripts.reader import Reader

JOBS = {
    job.__name__: job
    for job in (
        coaching.first_steps,
        coaching.the_window,
        coaching.make_ghosts,
        coaching.make_guards,
        coaching.fix_a_bad_move,
        levels.use_my_level,
        levels.make_a_game,
        levels.put_it_in_my_game,
        playing.make_it_easier,
        playing.teach_by_playing,
        playing.fix_a_loophole,
        web_page.the_web_page,
        animation.animation,
    )
}


def main(names: list[str]) -> None:
    """Run the jobs with these names, or all, each in a window that remembers nothing."""
    if unknown := set(names) - set(JOBS):
        sys.exit(f"Unknown: {', '.join(sorted(unknown))}. The jobs are: {', '.join(JOBS)}.")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication([]).setStyle("Fusion")
    for name in names or JOBS:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as data:
            os.environ["XDG_DATA_HOME"] = data
            app = Reader()
            try:
                JOBS[name](app)
            finally:
                app.close()


if __name__ == "__main__":
    main(sys.argv[1:])
