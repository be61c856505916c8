import pytest

from tests.levels import layout_of


@pytest.fixture
def read(tmp_path):
    def read(text, *layers, **choices):
        (tmp_path / "level").write_bytes(text if isinstance(text, bytes) else text.encode())
        return layout_of(tmp_path / "level", *layers, **choices)

    return read
