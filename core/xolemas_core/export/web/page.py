"""Puts the web page together."""

import base64
import gzip
import hashlib
import html
import json
import re
from urllib.parse import quote

from xolemas_core.export.targets import PAGE, Export
from xolemas_core.export.web.content import page_content
from xolemas_core.export.web.page_source import (
    ICONS,
    page_loader,
    page_script,
    page_style,
    page_template,
)
from xolemas_core.model import Scenario, Team

_SLOT = re.compile(r"\{\{(\w+)\}\}")


def web_page(scenario: Scenario, team: Team, seed: int = 0) -> Export:
    """Return a page on which anybody can play a scenario against a team, or watch it.

    The seed picks the random starts and the games of the self-test.
    """
    content, notes = page_content(scenario, team, seed)
    loader, script, style = page_loader(), page_script(), page_style()
    slots = {
        "policy": _security_policy([loader, script], style),
        "title": html.escape(content["title"]),
        "icon": "data:image/svg+xml," + quote((ICONS / "app.svg").read_text("utf-8")),
        "style": style,
        "loader": loader,
        "code": _packed(script),
        "content": _packed(json.dumps(content, separators=(",", ":"))),
    }
    # One pass, so that a title that looks like a slot stays as it is.
    page = _SLOT.sub(lambda found: slots[found[1]], page_template())
    return Export({PAGE: page.encode()}, notes)


def _packed(text: str) -> str:
    """Gzip halves a page. In base64, users' text cannot end the element that holds it."""
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _security_policy(scripts: list[str], style: str) -> str:
    """Allow these very scripts and this style, and no request of any kind."""

    def source(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; script-src {' '.join(map(source, scripts))}; "
        f"style-src {source(style)}; img-src data:; base-uri 'none'; form-action 'none'"
    )
