"""Immutable descriptions of scenarios, teams and games."""

from xolemas_core.model.action import ACTION_SETS, COMPASS, Action
from xolemas_core.model.agent import (
    CHEAP_TRICKS,
    DEFAULT_BRAIN,
    PREY_KINDS,
    SCRIPTED,
    Agent,
    Role,
    Shape,
)
from xolemas_core.model.attachments import Attachments
from xolemas_core.model.catalogue import MAZE_SENSES, Brain, Sense, Tactic
from xolemas_core.model.coaching import Coaching
from xolemas_core.model.double import Double
from xolemas_core.model.errors import InputError
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.import_source import ImportSource
from xolemas_core.model.level import Goal, Level
from xolemas_core.model.objectives import Area, ItemGroup, PreyObjective, Zone
from xolemas_core.model.orders import Awareness, Contact, Order, Place, Situation
from xolemas_core.model.outcome import Outcome
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.plays import DrawnPlay, Drill, Route, Trick
from xolemas_core.model.pose import Cell, Facing, Picture, Pose
from xolemas_core.model.recording import CatchEvent, Recording
from xolemas_core.model.rule import Conditions, Rule
from xolemas_core.model.sap import Experience, Sap, Team, Weights
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.score import Score
from xolemas_core.model.settings import Fitness, LearnerKind, Opponents, RecoachingPolicy, Settings
from xolemas_core.model.solver_result import SolverResult
from xolemas_core.model.team_report import SapCancellation, TeamReport
from xolemas_core.model.world import Edges, World

__all__ = [
    "ACTION_SETS",
    "CHEAP_TRICKS",
    "COMPASS",
    "DEFAULT_BRAIN",
    "MAZE_SENSES",
    "PREY_KINDS",
    "SCRIPTED",
    "Action",
    "Agent",
    "Area",
    "Attachments",
    "Awareness",
    "Brain",
    "CatchEvent",
    "Cell",
    "Coaching",
    "Conditions",
    "Contact",
    "Double",
    "DrawnPlay",
    "Drill",
    "Edges",
    "Experience",
    "Facing",
    "Fitness",
    "FrozenMap",
    "Goal",
    "ImportSource",
    "InputError",
    "ItemGroup",
    "LearnerKind",
    "Level",
    "Opponents",
    "Order",
    "Outcome",
    "Picture",
    "Place",
    "PlayedGame",
    "Pose",
    "PreyObjective",
    "RecoachingPolicy",
    "Recording",
    "Role",
    "Route",
    "Rule",
    "Sap",
    "SapCancellation",
    "Scenario",
    "Score",
    "Sense",
    "Settings",
    "Shape",
    "Situation",
    "SolverResult",
    "Tactic",
    "Team",
    "TeamReport",
    "Trick",
    "Weights",
    "World",
    "Zone",
]
