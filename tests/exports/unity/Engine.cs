// Stand-ins for the parts of Unity that the package uses, as its Scripting API describes them.
// As in Unity, a destroyed object equals null, and using one, or any from another thread, throws.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object
    {
        static readonly int mainThread = Environment.CurrentManagedThreadId;
        string ownName = "";

        internal bool IsDestroyed { get; set; }
        public virtual string name { get => Checked(ownName); set => ownName = Checked(value); }

        public static bool operator ==(Object? a, Object? b) => ReferenceEquals(Live(a), Live(b));
        public static bool operator !=(Object? a, Object? b) => !(a == b);
        public override bool Equals(object? other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
        public override string ToString() => IsDestroyed ? "null" : $"{name} ({GetType()})";

        internal T Checked<T>(T value) =>
            IsDestroyed ? throw new InvalidOperationException("the object has been destroyed")
            : Environment.CurrentManagedThreadId == mainThread ? value
            : throw new InvalidOperationException("it can only be called from the main thread");

        static Object? Live(Object? one) => one is { IsDestroyed: false } ? one : null;
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();

        public GameObject(string name)
        {
            this.name = name;
            AddComponent<Transform>();
        }

        public Transform transform => Checked((Transform)Components[0]);
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy =>
            activeSelf && (transform.parent?.gameObject.activeInHierarchy ?? true);

        public void SetActive(bool value) => activeSelf = Checked(value);
        public T[] GetComponents<T>() => Checked(Components.OfType<T>().ToArray());
        public T[] GetComponentsInChildren<T>() => GetComponents<T>().Concat(
            transform.Children.SelectMany(one => one.gameObject.GetComponentsInChildren<T>())
        ).ToArray();
        public bool TryGetComponent<T>(out T found) =>
            (found = GetComponents<T>().FirstOrDefault()!) != null;

        public T AddComponent<T>() where T : Component, new()
        {
            Components.Add(new T { Owner = this });
            return (T)Components[^1];
        }
    }

    public class Component : Object
    {
        internal GameObject Owner = null!;

        public GameObject gameObject => Checked(Owner);
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.GetComponents<T>().FirstOrDefault()!;
    }

    public class MonoBehaviour : Component { }

    public sealed class SpriteRenderer : Component { public bool flipX; }

    // Nothing is scaled here.
    public sealed class Transform : Component, IEnumerable
    {
        internal readonly List<Transform> Children = new();

        public Transform? parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        Quaternion Outer => Checked(parent?.rotation ?? Quaternion.identity);

        public Vector3 position
        {
            get => Checked(parent?.TransformPoint(localPosition) ?? localPosition);
            set => localPosition = Checked(parent?.InverseTransformPoint(value) ?? value);
        }

        public Quaternion rotation
        {
            get => Outer * localRotation;
            set => localRotation = Quaternion.Inverse(Outer) * value;
        }

        public void SetParent(Transform newParent, bool worldPositionStays)
        {
            var before = position;
            (parent = newParent).Children.Add(this);
            if (worldPositionStays) position = before;
        }

        public Vector3 TransformPoint(Vector3 point) => position + rotation * point;
        public Vector3 InverseTransformPoint(Vector3 point) =>
            Quaternion.Inverse(rotation) * (point - position);
        public IEnumerator GetEnumerator() => Children.GetEnumerator();
    }

    public sealed class TextAsset : Object
    {
        readonly string content;

        public TextAsset(string text) => content = text;
        public string text => Checked(content);
    }

    public static class Resources
    {
        internal static string Folder = "";

        // The path has no extension.
        public static T? Load<T>(string path) where T : Object
        {
            string file = System.IO.Path.Combine(Folder, $"{path}.json");
            if (!System.IO.File.Exists(file)) return null;
            return new TextAsset(System.IO.File.ReadAllText(file)) as T;
        }
    }

    public static class Time { public static float deltaTime { get; internal set; } }

    public enum KeyCode { UpArrow, DownArrow, LeftArrow, RightArrow, Q, E }

    public static class Input
    {
        internal static readonly HashSet<string> Held = new();

#if ENABLE_LEGACY_INPUT_MANAGER
        public static bool GetKey(KeyCode key) => Held.Contains(key.ToString());
#else
        public static bool GetKey(KeyCode key) =>
            throw new InvalidOperationException("input is handled by the Input System package");
#endif
    }

    public static class Debug
    {
        internal static readonly List<object?[]> Lines = new();

        public static void Log(object text) => Lines.Add(new[] { "log", text });
        public static void LogWarning(object text, Object _) =>
            Lines.Add(new[] { "warning", text });
        public static void LogError(object text, Object _) => Lines.Add(new[] { "error", text });
    }

    public static class Gizmos
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }

        public static void DrawCube(Vector3 center, Vector3 size) => Debug.Lines.Add(
            new object[] { "cube", matrix.MultiplyPoint3x4(center), size, color.g });
    }

    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public sealed class HeaderAttribute : Attribute { public HeaderAttribute(string text) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float least) { } }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string path) { } }

    // Its cells are two units wide, so that a mix-up of cells and units shows.
    public class GridLayout : Component
    {
        public enum CellLayout { Rectangle, Hexagon }

        public CellLayout cellLayout { get; set; }

        public Vector3 CellToLocalInterpolated(Vector3 cell) => Checked(cell * 2);
        public Vector3 LocalToWorld(Vector3 local) => transform.TransformPoint(local);
        public Vector3Int WorldToCell(Vector3 world) =>
            Vector3Int.FloorToInt(transform.InverseTransformPoint(world) * 0.5f);
    }
}

namespace UnityEngine.Tilemaps
{
    public sealed class Tile
    {
        public enum ColliderType { None, Sprite, Grid }

        public ColliderType colliderType = ColliderType.Sprite;
    }

    public sealed class Tilemap : GridLayout
    {
        public struct SyncTile { public Vector3Int position; }

        readonly Dictionary<Vector3Int, Tile> tiles = new();

        public static event Action<Tilemap, SyncTile[]>? tilemapTileChanged;

        internal static int ListenerCount => tilemapTileChanged?.GetInvocationList().Length ?? 0;

        // It grows as tiles are set, and does not shrink when they are erased.
        public BoundsInt cellBounds { get; private set; }

        public bool HasTile(Vector3Int at) => Checked(tiles.ContainsKey(at));
        public Tile.ColliderType GetColliderType(Vector3Int at) =>
            HasTile(at) ? tiles[at].colliderType : Tile.ColliderType.None;

        public void SetTile(Vector3Int at, Tile? tile)
        {
            var old = cellBounds.size.x > 0 ? cellBounds : new BoundsInt(at.x, at.y, at.x, at.y);
            cellBounds = new BoundsInt(Math.Min(old.xMin, at.x), Math.Min(old.yMin, at.y),
                Math.Max(old.xMax, at.x + 1), Math.Max(old.yMax, at.y + 1));
            if (tile == null) tiles.Remove(at);
            else tiles[at] = tile;
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = at } });
        }
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        Action? listeners;
        public void AddListener(Action call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<A>
    {
        Action<A>? listeners;
        public void AddListener(Action<A> call) => listeners += call;
        public void Invoke(A a) => listeners?.Invoke(a);
    }

    public class UnityEvent<A, B>
    {
        Action<A, B>? listeners;
        public void AddListener(Action<A, B> call) => listeners += call;
        public void Invoke(A a, B b) => listeners?.Invoke(a, b);
    }

    public class UnityEvent<A, B, C>
    {
        Action<A, B, C>? listeners;
        public void AddListener(Action<A, B, C> call) => listeners += call;
        public void Invoke(A a, B b, C c) => listeners?.Invoke(a, b, c);
    }
}

#if ENABLE_INPUT_SYSTEM
namespace UnityEngine.InputSystem
{
    public enum Key { UpArrow, DownArrow, LeftArrow, RightArrow, Q, E }

    public sealed class KeyControl { public bool isPressed; }

    public sealed class Keyboard
    {
        public static Keyboard? current => new Keyboard();
        public KeyControl this[Key key] =>
            new() { isPressed = Input.Held.Contains(key.ToString()) };
    }
}
#endif

#if UNITY_EDITOR
namespace UnityEditor
{
    public static class Handles
    {
        public static void Label(UnityEngine.Vector3 position, string text) =>
            UnityEngine.Debug.Lines.Add(new object[] { "label", text });
    }
}
#endif
