"""Drives an exported page in a real Chromium, as a visitor would, on a clock that tests move."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
_PHONE = {"is_mobile": True, "has_touch": True, "device_scale_factor": 2}
UPRIGHT = _PHONE | {"viewport": {"width": 390, "height": 720}}
FLAT = _PHONE | {"viewport": {"width": 780, "height": 350}}
SCREENS = {"desktop": DESKTOP, "upright": UPRIGHT, "flat": FLAT}

KEYS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft", "stay": "Space"}
KEYS |= {"NE": "e", "NW": "q", "SE": "c", "SW": "z", "left": "j", "right": "l"}

# Frames come only when `passTime` is called. Chance is repeatable, and its first number is 0, so
# that the first game has the page's first start.
_CLOCK_AND_CHANCE = """
let now = 0, waiting = [], state = 0;
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.passTime = (milliseconds, frames) => {
  for (let frame = 0; frame < frames; frame++) {
    now += milliseconds;
    for (const callback of waiting.splice(0)) callback(now);
  }
  return waiting.length > 0;
};
Math.random = () => {
  const drawn = state / 2 ** 32;
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return drawn;
};
"""


@contextmanager
def chromium():
    """Start the Chromium on the PATH."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Without a graphics card, painting directly is far quicker than on an emulated one.
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


class Visitor:
    """Somebody with a page open. `faults` gathers console errors, warnings and requests."""

    def __init__(self, browser, file, screen=DESKTOP, script="", has_real_clock=False, **more):
        self.context = browser.new_context(**screen, offline=True, **more)
        self.context.set_default_timeout(20_000)
        self.page, self.faults, self.url = self.context.new_page(), [], Path(file).as_uri()
        self._has_real_clock = has_real_clock
        self.page.add_init_script(_CLOCK_AND_CHANCE * (not has_real_clock) + script)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_message)
        self.context.on("request", self._note_request)
        self.page.goto(self.url)
        self._wait_for_start()

    def reload(self):
        self.page.reload()
        self._wait_for_start()

    def wait(self, seconds, frames=None):
        """Let time pass in some frames, and return whether the page asks for another."""
        frames = frames or int(seconds / 0.2) + 1
        return self.page.evaluate(f"passTime({1000 * seconds / frames}, {frames})")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(KEYS.get(key, key))
            self.wait(0)

    def click(self, name, within="body"):
        button = self.page.locator(within).get_by_role("button", name=name, exact=True)
        button.locator("visible=true").first.click()
        self.wait(0)

    def choose(self, field, option):
        self.page.get_by_label(field).select_option(label=option)
        self.page.locator("#board").focus()
        self.wait(0)

    def play(self, moves, pace, make_move=None):
        """Make one move in each turn of real time, half a turn before it is due. None is no key."""
        for turn, move in enumerate(moves):
            if move:
                (make_move or self.page.keyboard.press)(move if make_move else KEYS[move])
            if not turn:
                self.wait(0)
            self.wait((1 if turn else 0.5) / pace, frames=1)

    def text(self, name):
        return self.page.locator(f"#{name}").text_content()

    @property
    def phase(self):
        return self.page.evaluate("document.body.dataset.phase")

    def download(self, folder, selector="#download"):
        """Click a button that downloads, and return the file."""
        with self.page.expect_download() as coming:
            self.page.locator(selector).click()
        coming.value.save_as(path := folder / coming.value.suggested_filename)
        return path

    def last_game(self, folder):
        """Stop the game, download it, and return what its file holds."""
        self.press("n")
        if is_phone := self.page.locator("#more").is_visible():
            self.page.locator("#more").click()
        path = self.download(folder, "#game-list li:first-child button")
        if is_phone:
            self.click("Back to the game")
        return json.loads(path.read_text("utf-8"))

    def _wait_for_start(self):
        self.page.wait_for_selector("#page:not([hidden]), #notice:not([hidden])", state="attached")
        if not self._has_real_clock:
            self.wait(0)

    def _note_message(self, message):
        if message.type in ("error", "warning"):
            self.faults.append(message.text)

    def _note_request(self, request):
        if request.url.partition("#")[0] != self.url:
            self.faults.append(f"a request for {request.url[:80]}")
