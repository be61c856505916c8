"""Immutable descriptions of scenarios, teams and games."""

from xolemas_core.model.action import ACTION_SETS, COMPASS, Action
from xolemas_core.model.agent import DEFAULT_BRAIN, PREY_KINDS, SCRIPTED, Agent, Brain, Role, Shape
from xolemas_core.model.appraisal import Appraisal, Cancellation
from xolemas_core.model.double import Double
from xolemas_core.model.errors import InputError
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.pose import Cell, Facing, Picture, Pose
from xolemas_core.model.recording import Capture, Recording
from xolemas_core.model.sap import Sap, Team, Weights
from xolemas_core.model.scenario import Goal, Scenario
from xolemas_core.model.score import Score
from xolemas_core.model.set_play import Drill, Route, SetPlay
from xolemas_core.model.settings import Fitness, Method, Recoaching, Settings
from xolemas_core.model.solution import Solution
from xolemas_core.model.source import Source
from xolemas_core.model.tactics import MAZE_SENSES, Awareness, Contact, Order, Place, Sense, Situation, Tactic
from xolemas_core.model.take import Take
from xolemas_core.model.world import Edges, World

__all__ = [
    "ACTION_SETS",
    "COMPASS",
    "DEFAULT_BRAIN",
    "MAZE_SENSES",
    "PREY_KINDS",
    "SCRIPTED",
    "Action",
    "Agent",
    "Appraisal",
    "Awareness",
    "Brain",
    "Cancellation",
    "Capture",
    "Cell",
    "Contact",
    "Double",
    "Drill",
    "Edges",
    "Facing",
    "Fitness",
    "FrozenMap",
    "Goal",
    "InputError",
    "Method",
    "Order",
    "Picture",
    "Place",
    "Pose",
    "Recoaching",
    "Recording",
    "Role",
    "Route",
    "Sap",
    "Scenario",
    "Score",
    "Sense",
    "SetPlay",
    "Settings",
    "Shape",
    "Situation",
    "Solution",
    "Source",
    "Tactic",
    "Take",
    "Team",
    "Weights",
    "World",
]
