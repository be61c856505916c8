"""The line at the foot of the window."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from xolemas.session.jobs.job_runner import JobRunner
from xolemas.widgets.basic_widgets import ShortLabel, label


class StatusBar(QStatusBar):
    """Shows a hint and, until the engine is ready, how far that is."""

    def __init__(self, engine: JobRunner) -> None:
        super().__init__(sizeGripEnabled=False)
        self._engine = engine
        self.hint, self.activity = ShortLabel(), label()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedWidth(90)
        self.setContentsMargins(8, 0, 8, 0)
        self.addWidget(self.hint, 1)
        self.addPermanentWidget(self.activity)
        self.addPermanentWidget(self.progress)
        for signal in (engine.progressed, engine.became_ready, engine.failed_to_load):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        engine = self._engine
        done, total = engine.compiled_parts or (0, 0)
        self.activity.setText(engine.activity)
        self.activity.setVisible(not engine.is_ready)
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self.progress.setVisible(not (engine.is_ready or engine.problem))
