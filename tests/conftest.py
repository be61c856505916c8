import json
import os

import pytest

from xolemas.cli import main
from xolemas_core.learn.warm_up import warm_up

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(scope="session", autouse=True)
def compiled():
    warm_up()


class Command:
    """Runs `xolemas` in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments, status=0):
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        printed = self._capsys.readouterr()
        assert ending.value.code == status, printed.err
        return printed

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").out)


@pytest.fixture
def xolemas(capsys):
    return Command(capsys)
