"""The blind test: a viewer's guesses of who plays each clip, and what they show."""

from collections.abc import Sequence

from xolemas_core.model.play_mode_results import BlindTestClip
from xolemas_core.model.wording import percent
from xolemas_core.study.confidence_intervals import rate_interval

_FEWEST_CLIPS = 10


class BlindTest:
    """Goes through some clips, takes a guess for each, and scores the guesses so far."""

    def __init__(self, clips: Sequence[BlindTestClip] = ()) -> None:
        self.clips = list(clips)
        self.guesses: list[bool] = []
        """For each clip so far, whether the viewer took it for a person's."""

    @property
    def clip(self) -> BlindTestClip | None:
        """The clip that waits for a guess. None once the test is over."""
        return self.clips[len(self.guesses)] if len(self.guesses) < len(self.clips) else None

    def guess(self, is_person: bool) -> None:
        """Take the viewer's guess for the current clip, and move on."""
        self.guesses.append(is_person)

    def stop(self) -> None:
        """End the test early. The clips without a guess do not count."""
        del self.clips[len(self.guesses) :]

    @property
    def right(self) -> int:
        """The number of right guesses."""
        return sum(clip.is_person == guess for clip, guess in self._guessed)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the share of right guesses. There must be a guess."""
        return rate_interval(self.right, len(self.guesses))

    def machine_text(self) -> str:
        """Return a sentence on how often the machine was taken for a person."""
        passed = [guess for clip, guess in self._guessed if not clip.is_person]
        return f"The machine passed for a person in {sum(passed)} of its {len(passed)} clips."

    def conclusion(self) -> str:
        """Return what the guesses show, and which of them were wrong."""
        low, high = self.interval
        text = f"The 95% interval is {percent(low)} to {percent(high)}. {self._meaning()}"
        misses = [
            f"{number} (a {'person' if clip.is_person else 'machine'})"
            for number, (clip, guess) in enumerate(self._guessed, 1)
            if clip.is_person != guess
        ]
        return f"{text}\n\nWrong on clip {', '.join(misses)}." if misses else text

    @property
    def _guessed(self) -> list[tuple[BlindTestClip, bool]]:
        return list(zip(self.clips, self.guesses, strict=False))

    def _meaning(self) -> str:
        low, high = self.interval
        if len(self.guesses) < _FEWEST_CLIPS:
            return "So few clips show nothing."
        if low > 0.5:
            return "That is better than guessing: the viewer can tell them apart."
        if high < 0.5:
            return "That is worse than guessing: the viewer takes the machine for the person."
        return "Guessing would give 50%, so this does not show that the viewer can tell them apart."
