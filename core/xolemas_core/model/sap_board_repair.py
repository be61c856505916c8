"""Makes a picture fit a board whose walls have changed."""

from dataclasses import replace

from xolemas_core.model.agent_walk_map import set_down
from xolemas_core.model.pose import Picture
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.world import Edges


def settled_picture(scenario: Scenario, picture: Picture) -> Picture:
    """Whoever fits stays; the others move to the nearest place where they do, or are left out if
    there is none.
    """
    # An obstacle is in the way only once it has its place.
    loose = scenario.with_level(
        agents=tuple(replace(agent, start=None) for agent in scenario.agents)
    )
    world, placed = scenario.world, Picture()
    for name in sorted(picture, key=lambda name: not scenario.agent(name).is_fixed):
        if not loose.level.misfit(Picture({name: picture[name]})) and not loose.level.obstruction(
            name, picture[name], placed
        ):
            placed |= {name: picture[name]}
    has_floor = (
        world.edges is Edges.OPEN
        or not world.terrain
        or any(row.strip("#") for row in world.terrain)
    )
    for name, pose in picture.items():
        if name not in placed and has_floor:
            # On a torus, what has fallen off one side does not belong on the other.
            inside = pose._replace(
                x=min(max(pose.x, 0), world.width - 1), y=min(max(pose.y, 0), world.height - 1)
            )
            if found := set_down(loose, name, inside, placed):
                placed |= {name: found}
    return Picture((name, placed[name]) for name in picture if name in placed)
