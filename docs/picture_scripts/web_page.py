"""The picture of the web page, which a real Chromium takes."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from docs.picture_scripts.reader import PICTURES, Reader
from tests.scenarios import shipped
from tests.web.visitor import DESKTOP, UPRIGHT, Visitor, chromium
from xolemas_core.export.targets import PAGE
from xolemas_core.export.web.page import web_page
from xolemas_core.model.paces import USUAL_PACE

_GAP, _SEED = 16, 0
_MOVES = "N", None, "E", *[None] * 4, "N", *[None] * 5


def the_web_page(_: Reader | None = None) -> None:
    """The same game on a desktop, with the guards' thoughts, and on a phone."""
    scenario, shots = shipped("museum-heist"), []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        (file := Path(folder) / "index.html").write_bytes(
            web_page(scenario, scenario.coaching.team, _SEED).files[PAGE]
        )
        for screen, theme in ((DESKTOP, "dark"), (UPRIGHT, "light")):
            visitor = Visitor(browser, file, screen, color_scheme=theme)
            visitor.click("Play", "#title-card")
            if screen is DESKTOP:
                visitor.press("t")
            visitor.play(_MOVES, USUAL_PACE)
            assert visitor.phase == "running"
            assert not visitor.faults
            shot = visitor.page.screenshot(animations="disabled", scale="css")
            shots.append(Image.open(BytesIO(shot)))
    wide, narrow = shots
    picture = Image.new("RGB", (wide.width + _GAP + narrow.width, wide.height), "white")
    picture.paste(wide)
    picture.paste(narrow, (wide.width + _GAP, 0))
    picture.save(PICTURES / "web-page.png", optimize=True)
