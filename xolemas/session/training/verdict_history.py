"""The verdicts on the coaching as it is, as it was before the last edit, and on none."""

from dataclasses import replace

from xolemas_core.model import RecoachingPolicy, Scenario
from xolemas_core.model.study_results import Verdict

_MOST_KEPT = 64


def _essence(scenario: Scenario) -> Scenario:
    """Return a scenario without what a verdict does not depend on."""
    idle = replace(
        scenario.settings,
        generations=1,
        recoaching=RecoachingPolicy.REEVALUATE,
        keep_share=0,
        keep_going=None,
        seed=0,
    )
    return replace(
        scenario.for_learning.with_coaching(plays=scenario.coaching.active_plays),
        name="",
        about="",
        settings=idle,
    )


class VerdictHistory:
    """Knows which three scenarios to judge, and keeps verdicts so that undo needs no new one."""

    def __init__(self, scenario: Scenario) -> None:
        self._known: dict[Scenario, Verdict] = {}
        self.reset(scenario)

    @property
    def scenarios(self) -> list[Scenario | None]:
        """The scenario now, before the last edit if there was one, and without coaching."""
        return [self.now, self._before, self.now.uncoached]

    @property
    def verdicts(self) -> list[Verdict | None]:
        """The verdict on each of `scenarios`, where it is known."""
        return [self._known.get(scenario) if scenario else None for scenario in self.scenarios]

    def reset(self, scenario: Scenario) -> None:
        """Go over to a scenario that was opened, and so has no version before it."""
        self.now = _essence(scenario)
        self._before: Scenario | None = None

    def follow(self, scenario: Scenario) -> bool:
        """Go over to an edited scenario, and return whether the edit matters to a verdict."""
        now = _essence(scenario)
        if now == self.now:
            return False
        self._before, self.now = self.now, now
        return True

    def next_to_judge(self) -> Scenario | None:
        """Return the first of `scenarios` that has a hunter who learns, and no verdict yet."""
        for scenario in self.scenarios:
            if scenario and scenario not in self._known and scenario.level.learning_hunters:
                return scenario
        return None

    def add(self, scenario: Scenario, verdict: Verdict) -> None:
        """Remember a verdict. Only the newest few dozen are kept."""
        self._known = dict([*self._known.items(), (scenario, verdict)][-_MOST_KEPT:])
