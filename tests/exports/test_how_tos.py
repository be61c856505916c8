"""Each how-to's example, run just as it stands in an export."""

import re

import pytest

from tests import mazes
from tests.exports.kinds import NAMES
from tests.exports.runtimes import SUFFIXES, TARGETS, require, run_script
from tests.scenarios import build, hunter, prey
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.model import Tactic

GODOT_SCENE = """
extends SceneTree
var pack := preload("example.gd").new()
var fox := Node2D.new()
func _initialize() -> void:
    fox.name = "Mr. Fox"
    pack.add_child(fox)
    root.add_child(pack)
func _process(_seconds: float) -> bool:
    if pack.clock > 30:
        print("fox at ", fox.position.floor())
    return pack.clock > 30
"""
UNITY_STAND_INS = """
namespace UnityEngine {
  public class MonoBehaviour { public Transform transform = new Transform(); }
  public class TextAsset { public string text = System.IO.File.ReadAllText("brain_data.json"); }
  public class Transform : List<Transform> {
    public string name; public Vector3 localPosition; public Quaternion localRotation;
    public GameObject gameObject => new GameObject();
    public void SetParent(Transform parent) => parent.Add(this); }
  public class GameObject {
    public Transform transform = new Transform();
    public void SetActive(bool isActive) {}
    public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject(); }
  public struct Vector3 {
    public float x, y;
    public Vector3(float x, float y) { this.x = x; this.y = y; }
    public static Vector3 Lerp(Vector3 a, Vector3 b, float done) => done < 1 ? a : b; }
  public struct Quaternion {
    public static Quaternion Euler(float x, float y, float z) => new Quaternion(); }
  public enum PrimitiveType { Cube }
  public enum KeyCode { UpArrow, DownArrow, LeftArrow, RightArrow }
  public static class Input { public static bool GetKey(KeyCode key) => false; }
  public static class Time { public static float deltaTime = 1f / 30; }
  public static class Debug { public static void Log(string text) => Console.WriteLine(text); }
}
static class Scene { static void Main() {
  var pack = new Pack { data = new TextAsset() };
  var fox = new Transform { name = "Mr. Fox" };
  pack.transform.Add(fox);
  var hidden = System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance;
  typeof(Pack).GetMethod("Start", hidden).Invoke(pack, null);
  for (int frame = 0; frame < 150; frame++)
    typeof(Pack).GetMethod("Update", hidden).Invoke(pack, null);
  Console.WriteLine($"fox at ({fox.localPosition.x}.0, {-fox.localPosition.y}.0)");
} }
"""


@pytest.mark.parametrize("program", TARGETS)
def test_the_example_plays_a_game_to_the_catch_with_the_team_s_own_names(program, tmp_path):
    require(program)
    target = TARGETS[program]
    scenario = build(
        hunter([1, 3], "Mr. Fox", **mazes.WISE),
        prey([7, 1], "".join(NAMES), brain="cunning"),
        world={"map": "\n".join(["#" * 9, *["." * 9] * 4]), "edges": "wrap"},
    )
    files = bundle(scenario, mazes.all_do(scenario, Tactic.CHASE), target)
    write_folder(tmp_path, files)
    example = re.search(rf"\n```{target}\n(.*?\n)```\n", files["HOW-TO.md"].decode(), re.S)[1]
    script = tmp_path / f"example.{SUFFIXES[target]}"
    script.write_text(example + UNITY_STAND_INS * (program == "mcs"), "utf-8")
    if program == "godot":
        (script := tmp_path / "scene.gd").write_text(GODOT_SCENE)
    output = run_script(program, tmp_path, script.name, timeout=30)
    assert "winner: hunters" in output, output
    assert "ERROR" not in output, output
    assert program not in ("godot", "mcs") or "fox at (7.0, 1.0)" in output, output
