"""The how-tos, followed word for word in a project that no export made."""

import re
from pathlib import Path

import pytest

from tests import mazes
from tests.exports.kinds import NAMES
from tests.godot.projects import STRICT, complaints, contents, play, run_godot
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.godot.tiles import tile_map_data
from xolemas_core.export.godot.values import spelled
from xolemas_core.export.targets import ExportTarget
from xolemas_core.model import Tactic

MANUAL = Path(__file__).parents[2] / "docs" / "how-to" / "put-it-in-godot.md"
SETTINGS = 'config_version=5\n[application]\nrun/main_scene="res://level.tscn"\n' + STRICT
PLAYER = """
extends CharacterBody2D

func _physics_process(_delta: float) -> void:
	velocity = 70 * Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	move_and_slide()
"""
SCENE = """[gd_scene format=4]
[ext_resource type="Script" path="res://player.gd" id="player"]
[sub_resource type="GradientTexture2D" id="picture"]
[sub_resource type="CircleShape2D" id="circle"]
radius = 6.0
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("picture")
0:0/0 = 0
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
[sub_resource type="TileSet" id="tiles"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
[node name="Level" type="Node2D"]
[node name="Map" type="TileMapLayer" parent="."]
position = Vector2(100, 0)
tile_map_data = {tiles}
tile_set = SubResource("tiles")
[node name="Enemies" type="Node2D" parent="."]
[node name="Guard1" type="Sprite2D" parent="Enemies"]
position = Vector2(124, 104)
[node name="Guard2" type="CharacterBody2D" parent="Enemies"]
position = Vector2(476, 104)
[node name="Guard3" type="Area2D" parent="Enemies"]
position = Vector2(300, 40)
[node name="Burglar" type="CharacterBody2D" parent="."]
position = Vector2(300, 216)
motion_mode = 1
script = ExtResource("player")
[node name="Shape" type="CollisionShape2D" parent="Burglar"]
shape = SubResource("circle")
"""
CHOICES = {
    "Walls": 'NodePath("../Map")',
    "Characters": '[NodePath("../Enemies")]',
    "Player": 'NodePath("../Burglar")',
}
"""What the designer picks in the Inspector, by the label of each property."""


def samples(page):
    return re.findall(r"^```gdscript\n(.*?\n)```$", page, re.DOTALL | re.MULTILINE)


def add_resource(scene, path):
    heading, rest = scene.split("\n", 1)
    line = f'[ext_resource type="Script" path="res://{path}" id="{Path(path).stem}"]'
    return f"{heading}\n{line}\n{rest}"


def follow_steps(page, folder, scene):
    """Return the scene as the editor saves it after the steps, given the words that are bold."""
    steps = re.findall(r"^\d\. (.*(?:\n   .*)*)", page, re.MULTILINE)
    assert 0 < len(steps) <= 5
    node, *labels = re.findall(r"\*\*(.*?)\*\*", " ".join(steps[1:]))
    (script,) = (p for p in folder.rglob("*.gd") if f"class_name {node}\n" in p.read_text("utf-8"))
    names = {label: label.lower().replace(" ", "_") for label in labels}
    assert all(f"@export var {name}:" in script.read_text("utf-8") for name in names.values())
    paths = ", ".join(map(spelled, names.values()))
    return (
        add_resource(scene, script.relative_to(folder).as_posix())
        + f'[node name="{node}" type="Node2D" parent="." node_paths=PackedStringArray({paths})]\n'
        + f'script = ExtResource("{script.stem}")\n'
        + "".join(f"{name} = {CHOICES[label]}\n" for label, name in names.items())
    )


@pytest.mark.parametrize("is_manual", [False, True], ids=["HOW-TO.md", "the manual"])
def test_five_steps_give_moving_guards_and_the_sample_reacts(is_manual, xolemas, tmp_path):
    (folder := tmp_path / "game").mkdir()
    rows = [
        re.sub("[^#]", "a", row).replace("#", "b") for row in shipped("museum-heist").world.terrain
    ]
    scene = SCENE.format(tiles=spelled(tile_map_data(rows)))
    for name, text in {"project.godot": SETTINGS, "player.gd": PLAYER, "level.tscn": scene}.items():
        (folder / name).write_text(text)
    theirs = contents(folder)

    xolemas("export", "museum-heist", "--to", "gdscript", "-o", folder)
    assert contents(folder).items() >= theirs.items()
    page = (MANUAL if is_manual else folder / "addons/xolemas/HOW-TO.md").read_text("utf-8")
    scene = follow_steps(page, folder, scene)
    (folder / "level.tscn").write_text(scene)
    if not is_manual:
        report = play(folder, 60)
        moved = {path for path, at in report["last"].items() if at != report["first"][path]}
        assert moved == {"Enemies/Guard1", "Enemies/Guard2", "Enemies/Guard3"}

    assert len(samples(page)) == (1 if is_manual else 2)
    (folder / "sample.gd").write_text(samples(page)[0])
    root = '[node name="Level" type="Node2D"]\n'
    scene = add_resource(scene, "sample.gd").replace(
        root, root + 'script = ExtResource("sample")\n'
    )
    (folder / "level.tscn").write_text(scene)
    output = play(folder, 1500, "Up")["output"]
    assert re.search(r"Guard\d has spotted Burglar", output), output
    assert output.count("has caught Burglar") >= 2, "it restarts"


def test_the_sample_without_the_addon_needs_only_two_files_and_has_the_team_s_names(tmp_path):
    scenario = build(
        hunter([1, 3], "Mr. Fox", **mazes.WISE),
        prey([7, 1], "".join(NAMES), brain="cunning"),
        world={"map": "\n".join(["#" * 9, *["." * 9] * 4]), "edges": "wrap"},
    )
    files = bundle(scenario, mazes.all_do(scenario, Tactic.CHASE), ExportTarget.GDSCRIPT)
    (folder := tmp_path / "game").mkdir()
    for name in ("brain.gd", "brain_data.gd"):
        (folder / name).write_bytes(files[name])
    (folder / "sample.gd").write_text(samples(files["HOW-TO.md"].decode())[1], "utf-8")
    (folder / "project.godot").write_text(SETTINGS)
    node = '[gd_scene format=3]\n[node name="Any" type="Node"]\nscript = ExtResource("sample")\n'
    (folder / "level.tscn").write_text(add_resource(node, "sample.gd"))
    output = run_godot(folder, "--quit-after", 2)
    assert re.search(r"Mr\. Fox ends on \(\d, \d\)\nwinner: hunters", output), output
    assert not complaints(output), output
