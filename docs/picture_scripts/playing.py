"""The how-tos of Play and Study mode: difficulty, teaching by playing, and loopholes."""

from docs.picture_scripts.reader import Reader
from tests.players import Creature

_PICTURED_TURN = 19


def make_it_easier(app: Reader) -> None:
    app.open_example("Four ghosts")
    app.push("Play")
    app.turn_to("Difficulty")
    app.push("Make easy, normal and hard teams")
    tuner = app.window.play.difficulty.tuner
    app.wait(lambda: len(tuner.found) == 3 and not tuner.job.is_busy)
    app.picture("difficulty")
    app.push("Play against it")
    app.ready()
    assert app.window.play.setup.team.currentText().startswith("Easy")
    app.turn_to("Difficulty")
    app.push("Set it exactly")
    app.find("Make this team")


def teach_by_playing(app: Reader) -> None:
    app.open_example("Museum heist")
    session, thief = app.play_session, Creature(app.state.scenario, "thief", 1)

    def picture_one_turn() -> None:
        if session.replay.game.turns == _PICTURED_TURN:
            session.playhead.seek(_PICTURED_TURN)
            app.picture("play")

    app.play_in_real_time(thief.choose, picture_one_turn)
    app.wait(app.window.play.setup.card.isVisible)
    app.push("Let them practise against you (L)")
    app.wait(lambda: app.window.play.series.news)
    app.push("Play again (N)")
    app.turn_to("Copy me")
    app.push("Learn against it")


def fix_a_loophole(app: Reader) -> None:
    app.open_example("Four ghosts")
    app.learn_a_while()
    app.push("Study")
    search = app.window.study.loopholes.search
    app.wait(lambda: search.is_fresh and search.rows)
    app.picture("loopholes")
    for words in ("Watch", "Try", "Allow it", "Fix them all"):
        app.find(words)
    app.push("Fix this one")
    assert app.state.scenario.coaching.drills
    assert app.run.is_active
    app.turn_to("Weak spots")
