"""The README's animation: draw in the live game, read the sentence, watch it learn, and play."""

from itertools import pairwise

from docs.picture_scripts.coaching import DOORS
from docs.picture_scripts.film import Film
from docs.picture_scripts.reader import Reader
from tests.players import Creature

_PLAYED_TURNS = 32


def animation(app: Reader) -> None:
    app.open_example("First steps", is_further=True)
    film = Film(app)
    _draw(app, film)
    _learn(app, film)
    _play(app, film)
    film.save("loop")


def _draw(app: Reader, film: Film) -> None:
    board, start = app.window.coach.live.board, app.replays.replay.game.trace[0]["hunter"][:2]
    film.frame(1000)
    film.push("Draw route")
    film.glide(app.cell(*start, board))
    points = [app.cell(*cell, board) for cell in (start, *DOORS)]
    film.press()
    for here, there in pairwise(points):
        film.glide(there, (there - here).manhattanLength() // 40)
    app.release(film.pointer)
    app.fitted()
    app.sentence_on_edit()
    film.glide(app.at(app.window.coach.learning))
    film.frame(2800)


def _learn(app: Reader, film: Film) -> None:
    replays = app.replays
    film.push("Learn")
    app.wait(lambda: replays.shows_breakthrough)
    turns = replays.replay.game.turns
    film.watch([*range(0, turns, 3), turns])
    film.frame(1800)
    app.menu("Replay", "First try beside now")
    app.wait(lambda: replays.replay.beside)
    turns = replays.replay.game.turns
    film.watch([*range(turns * 2 // 3, turns), turns])
    film.frame(2200)


def _play(app: Reader, film: Film) -> None:
    app.run.stop()
    app.window.document.mark_saved(None)
    film.push("Home")
    film.push("Museum heist")
    session, thief = app.play_session, Creature(app.state.scenario, "thief", 1)

    def film_turn() -> None:
        if (turn := session.replay.game.turns) <= _PLAYED_TURNS:
            session.playhead.seek(turn)
            film.frame(1500 if turn == _PLAYED_TURNS else 130)

    app.play_in_real_time(thief.choose, film_turn)
