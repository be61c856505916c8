"""The choices that most levels do not need: layers, edges, and the number of hunters."""

from xolemas.modes.level.scenario_form import EDGES
from xolemas.session.editing.import_choices import ImportChoices
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, column, label, row
from xolemas.widgets.fields import NumberField
from xolemas.widgets.fold import Fold
from xolemas.widgets.form import NamedDropDown, form
from xolemas.window.importing.layer_tree import LayerTree
from xolemas_core.levels.new_scenario import MOST_HUNTERS
from xolemas_core.levels.start_positions import StartPositions
from xolemas_core.model import Role

_NEW_STARTS = {StartPositions.USUAL: "As in the level", StartPositions.RANDOM: "At random"}
_OLD_STARTS = {
    StartPositions.USUAL: "Where they were",
    StartPositions.MARKS: "As in the level",
    StartPositions.RANDOM: "At random",
}


class MoreChoices(Fold):
    """The folded part of the import dialog."""

    def __init__(self, theme: Theme, choices: ImportChoices) -> None:
        layers = LayerTree(choices)
        edges = NamedDropDown(
            "Edges", "What happens at the edge of the level.", EDGES, choices.choose_edges
        )
        hunters = NumberField(
            "Hunters", 1, MOST_HUNTERS, "Those that the level does not place start at random."
        )
        starts = NamedDropDown(
            "Starts",
            "The player is the prey, and enemies are hunters.",
            _OLD_STARTS if choices.old else _NEW_STARTS,
            choices.choose_starts,
        )
        heading = row(label("TICK THE WALLS", "caps"), STRETCH, label("CELLS", "caps"))
        fields = form({"Edges": edges, "Hunters": row(hunters, STRETCH), "Starts": starts})
        super().__init__(
            theme,
            "Layers, edges and hunters",
            "Choose the walls layer by layer, the edges, and how many hunters start where.",
            column(heading, layers, fields),
        )
        self.layers, self.edges, self.hunters, self.starts = layers, edges, hunters, starts
        self._choices = choices
        hunters.valueChanged.connect(choices.choose_hunters)
        choices.changed.connect(self._show_choices)

    def _show_choices(self) -> None:
        level = self._choices.outcome.scenario.level
        self.edges.show_value(self._choices.layout.edges)
        self.starts.show_value(self._choices.agent_options.starts)
        self.hunters.show_value(len(level.agents_with_role(Role.HUNTER)))
