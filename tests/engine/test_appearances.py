from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.scenarios import build, hunter, prey, shipped, text_of
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.model import InputError, Role
from xolemas_core.model.appearance import Appearance, Figure, Reaction
from xolemas_core.model.costumes import DEFAULT_COSTUMES, costumes_of
from xolemas_core.pictures.figure_poses import FigurePose
from xolemas_core.pictures.frame import FrameRenderer

# Normal sight, then Machado, Oliveira and Fernandes' protanopia, deuteranopia and tritanopia.
_EYES = (
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
)
_TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def _lab(colour, eye):
    srgb = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255
    linear = np.where(srgb > 0.04045, ((srgb + 0.055) / 1.055) ** 2.4, srgb / 12.92)
    x, y, z = np.cbrt(np.maximum(_TO_XYZ @ np.clip(np.array(eye) @ linear, 0, 1), 0.009))
    return np.array([116 * y, 500 * (x - y), 200 * (y - z)])


def _cell(scenario, x, y):
    return FrameRenderer(scenario).frame(scenario.level.start)[32 * y :, 32 * x :][:32, :32]


@pytest.mark.parametrize("theme", ["on_dark", "on_light"])
def test_the_default_colours_stay_apart_with_every_kind_of_colour_blindness(theme):
    costumes = DEFAULT_COSTUMES[Role.HUNTER] + DEFAULT_COSTUMES[Role.PREY]
    for one, other in combinations((getattr(costume, theme) for costume in costumes), 2):
        assert min(np.linalg.norm(_lab(one, eye) - _lab(other, eye)) for eye in _EYES) > 19


@pytest.mark.parametrize("name", ["four-ghosts", "rabbit-warren", "sheepdogs", "the-pincer"])
def test_chosen_colours_of_shipped_scenarios_stay_apart_too(name):
    colours = [costume.on_dark for costume in costumes_of(shipped(name)).values()]
    for one, other in combinations(colours, 2):
        assert min(np.linalg.norm(_lab(one, eye) - _lab(other, eye)) for eye in _EYES) > 15, (
            one,
            other,
        )


def _silhouette(pose):
    image = Image.new("1", (140, 140))
    for part in pose.parts():
        ImageDraw.Draw(image).polygon([(x + 70, y + 70) for x, y in part.outline], 1)
    return np.array(image)


@pytest.mark.parametrize("sprite", ["", *map(str, Figure)])
def test_teammates_with_one_figure_differ_in_silhouette(sprite):
    keys = {"sprite": sprite} if sprite else {}
    pack = [hunter([x, 0], name, **keys) for x, name in enumerate("abc")]
    costumes = costumes_of(build(*pack, prey([5, 5])))
    shapes = [_silhouette(FigurePose.of(costumes[name], Role.HUNTER)) for name in "abc"]
    for one, other in combinations(shapes, 2):
        assert (one ^ other).sum() > 150


@pytest.mark.parametrize("figure", [None, *Figure])
def test_a_figure_has_a_face_for_each_way_and_each_reaction(figure):
    pose = FigurePose(figure, True)
    poses = [pose._replace(reaction=reaction) for reaction in Reaction]
    poses += [pose._replace(faces_left=True), pose._replace(glance=1), pose._replace(glance=-1)]
    assert len({tuple(one.parts()) for one in poses}) == len(poses)


def test_each_character_has_its_own_colour_unless_one_is_chosen():
    pack = hunter([0, 0], "a"), hunter([1, 0], "b"), hunter([2, 0], "c", colour="#102030")
    costumes = costumes_of(build(*pack, prey([5, 5])))
    assert len({costume.on_dark for costume in costumes.values()}) == 4
    assert costumes["c"][:2] == ("#102030", "#102030")


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"colour": "red"}, 'colour: expected a colour as "#rrggbb"'),
        ({"colour": "#12345"}, 'colour: expected a colour as "#rrggbb"'),
        ({"colour": 3}, "colour: expected text"),
        ({"sprite": " "}, "sprite: expected the name of a figure"),
        ({"color": "#123456"}, 'did you mean "colour"'),
    ],
)
def test_a_bad_colour_or_sprite_is_refused_with_its_place(keys, complaint):
    with pytest.raises(InputError, match=f'agent "hunter".*{complaint}'):
        build(hunter([0, 0], **keys), prey([5, 5]))


def test_an_image_is_still_found_after_saving_elsewhere_and_comments_stay(tmp_path):
    text = text_of(hunter([0, 0], sprite="art/wolf.png"), prey([5, 5], sprite="sheep"))
    (tmp_path / "old.toml").write_text(text.replace('.png"', '.png" # drawn by Kim'))
    scenario = load_scenario(tmp_path / "old.toml")
    dyed = scenario.attachments.with_appearance("prey", Appearance("#ffffff", "sheep"))
    scenario = scenario.with_attachments(appearances=dyed.appearances)
    (tmp_path / "other").mkdir()
    saved = save_scenario(scenario, tmp_path / "other" / "new.toml").text
    assert 'sprite = "../art/wolf.png" # drawn by Kim' in saved
    assert load_scenario(tmp_path / "other" / "new.toml").attachments.appearances == {
        "hunter": Appearance("", str(tmp_path / "art" / "wolf.png")),
        "prey": Appearance("#ffffff", "sheep"),
    }


def test_frames_show_colours_figures_and_images(tmp_path):
    Image.new("RGB", (8, 8), "#00ff00").save(tmp_path / "green.png")
    cells = {
        sprite: _cell(build(hunter([1, 1], colour="#ff0000", sprite=sprite), prey([5, 5])), 1, 1)
        for sprite in (*map(str, Figure), str(tmp_path / "green.png"))
    }
    assert len({cell.tobytes() for cell in cells.values()}) == len(cells)
    assert all((cells[figure] == (255, 0, 0)).all(axis=2).sum() > 50 for figure in Figure)
    assert cells[str(tmp_path / "green.png")][16, 16].tolist() == [0, 255, 0]


def test_a_frame_warns_of_a_missing_image_and_shows_the_usual_figure(tmp_path):
    with pytest.warns(UserWarning, match="gone.png is missing"):
        cell = _cell(build(hunter([1, 1], sprite=str(tmp_path / "gone.png")), prey([5, 5])), 1, 1)
    assert (cell == _cell(build(hunter([1, 1]), prey([5, 5])), 1, 1)).all()
