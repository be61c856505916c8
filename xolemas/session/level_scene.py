"""The scene of Level mode: the level at its start, with the chosen agent always in view."""

from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from xolemas.session.editing.starting_boards import typical_start
from xolemas.session.scene import PieceStyle, Scene
from xolemas_core.model import COMPASS, Action, Level, Picture, Pose, Scenario, World
from xolemas_core.model.wording import counted

_FARTHEST_LOOK = 20


@lru_cache(maxsize=8)
def shown_start(level: Level, chosen: str | None) -> Picture:
    """Return a level's start, with the chosen agent on a sample cell if it starts anywhere."""
    if not chosen or chosen in level.start:
        return level.start
    sample = typical_start(Scenario(level)).get(chosen)
    return level.start | {chosen: sample} if sample else level.start


_MOST_NAMED = 6


def level_scene(scenario: Scenario, chosen: str | None) -> tuple[Scene, str]:
    """Return the scene, and a note on the agents that start anywhere."""
    picture = shown_start(scenario.level, chosen)
    scene = replace(Scene.of(scenario, picture), shows_senses=True, tints_walls=True)
    scene = scene.restyled(chosen, look=PieceStyle.SELECTED)
    names = [agent.name for agent in scenario.agents if agent.name not in picture]
    hidden = counted(len(names), "agent") if len(names) > _MOST_NAMED else ", ".join(names)
    if not chosen or chosen in scenario.level.start or chosen not in picture:
        return scene, hidden and f"Starts anywhere, so not shown: {hidden}"
    heading = 45 * COMPASS.index(_most_open_way(scenario.world, picture[chosen]))
    note = f"{chosen} is on a sample cell; dragging it fixes its start."
    return (
        scene.restyled(chosen, remark="starts anywhere", heading=heading),
        f"{note} Not shown: {hidden}" if hidden else note,
    )


def _most_open_way(world: World, pose: Pose) -> Action:
    """A sample looks that way, so that its cone is not lost in a wall."""

    def free_cells(way: Action) -> int:
        x, y = way.step
        cells = (world.wrap(pose.x + x * n, pose.y + y * n) for n in range(_FARTHEST_LOOK))
        return len(list(takewhile(lambda cell: not world.misplacement(cell), cells)))

    return max(COMPASS[::2], key=free_cells)
