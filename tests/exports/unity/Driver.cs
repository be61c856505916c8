// A scene that a test drives. Each line of input is a call in JSON, and gets one line in answer.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Tilemaps;
using Xolemas;

sealed class PlayerScript : MonoBehaviour { }

static class Driver
{
    const BindingFlags Any = (BindingFlags)~0 & ~BindingFlags.DeclaredOnly;
    static readonly JsonSerializerOptions Options = new() { IncludeFields = true };
    static readonly Dictionary<string, GameObject> objects = new();
    static readonly HashSet<Component> started = new();
    static readonly SemaphoreSlim workerRelease = new(0);
    static readonly XolemasTeam team = Add("team", Vector3.zero, null).AddComponent<XolemasTeam>();

    static void Main(string[] folders)
    {
        Resources.Folder = folders[0];
        team.started.AddListener(() => Note("started"));
        team.spotted.AddListener((hunter, prey) => Note("spotted", hunter, prey));
        team.lost.AddListener((hunter, prey) => Note("lost", hunter, prey));
        team.caught.AddListener((prey, hunter) => Note("caught", prey, hunter));
        team.itemTaken.AddListener((prey, kind, at) => Note("itemTaken", prey, kind, at));
        team.moodChanged.AddListener((character, mood) => Note("moodChanged", character, mood));
        team.gameOver.AddListener(winner => Note("gameOver", winner));
        while (Console.ReadLine() is { } line)
        {
            var call = JsonSerializer.Deserialize<JsonElement[]>(line)!;
            string name = call[0].GetString()!;
            var method =
                typeof(XolemasTeam).GetMethod(name) ?? typeof(Driver).GetMethod(name, Any)!;
            var given =
                method.GetParameters().Select((one, at) => Read(call[at + 1], one.ParameterType));
            object? answer = null;
            try { answer = method.Invoke(team, given.ToArray()); }
            catch (TargetInvocationException error)
                when (error.InnerException is ArgumentException mistake)
            {
                Note("thrown", mistake.Message);
            }
            Console.WriteLine(
                JsonSerializer.Serialize(Plain(new[] { answer, Debug.Lines }), Options));
            Debug.Lines.Clear();
        }
    }

    static object? Read(JsonElement value, Type type)
    {
        if (type == typeof(JsonElement)) return value;
        if (value.ValueKind == JsonValueKind.Null) return null;
        if (type.IsEnum) return Enum.Parse(type, value.GetString()!);
        if (type == typeof(TextAsset)) return new TextAsset(value.GetString()!);
        if (type == typeof(GameObject)) return objects[value.GetString()!];
        if (type == typeof(List<GameObject>))
            return value.EnumerateArray().Select(one => objects[one.GetString()!]).ToList();
        if (type.IsSubclassOf(typeof(Component)))
            return objects[value.GetString()!].Components.First(type.IsInstanceOfType);
        if (type == typeof(Vector3))
            return new Vector3(value[0].GetSingle(), value[1].GetSingle(), value[2].GetSingle());
        return value.Deserialize(type, Options);
    }

    static object? Plain(object? value) => value switch
    {
        GameObject one => objects.First(pair => ReferenceEquals(pair.Value, one)).Key,
        Vector3 at => new[] { at.x, at.y, at.z }.Select(one => Math.Round(one, 3)),
        ValueTuple<string, Vector3> item => new[] { item.Item1, Plain(item.Item2) },
        System.Collections.IList list => list.Cast<object>().Select(Plain).ToList(),
        _ => value,
    };

    static void Note(params object?[] line) => Debug.Lines.Add(line);

    static void Send(Component component, string message) =>
        component.GetType()
            .GetMethod(message, Any)
            ?.Invoke(component, BindingFlags.DoNotWrapExceptions, null, null, null);

    static GameObject Add(string name, Vector3 at, GameObject? parent)
    {
        var own = objects[name] = new GameObject(name);
        own.transform.position = at;
        own.AddComponent<SpriteRenderer>();
        if (parent != null) own.transform.SetParent(parent.transform, true);
        return own;
    }

    static void Attach(GameObject one, string type) => typeof(GameObject).GetMethod("AddComponent")!
        .MakeGenericMethod(Type.GetType(type)!).Invoke(one, null);

    static void Set(string name, JsonElement value)
    {
        var field = typeof(XolemasTeam).GetField(name)!;
        field.SetValue(team, Read(value, field.FieldType));
    }

    // Each tile is x, y and 1 for a wall, 0 for one without a collider, or -1 for none.
    static void Paint(Tilemap map, int[][] tiles)
    {
        foreach (int[] tile in tiles)
            map.SetTile(new Vector3Int(tile[0], tile[1], 0),
                tile[2] < 0 ? null : new Tile { colliderType = (Tile.ColliderType)tile[2] });
    }

    static void Move(GameObject one, Vector3 to) => one.transform.position = to;
    static void Turn(GameObject one, float degrees, Vector3 axis) =>
        one.transform.rotation = Quaternion.AngleAxis(degrees, axis);
    static void Hold(string[] keys)
    {
        Input.Held.Clear();
        Input.Held.UnionWith(keys);
    }

    static int Destroy(GameObject one)
    {
        one.Components.ForEach(component => Send(component, "OnDestroy"));
        one.transform.parent?.Children.Remove(one.transform);
        foreach (var part in one.Components.Append<UnityEngine.Object>(one))
            part.IsDestroyed = true;
        return Tilemap.ListenerCount;
    }

    static void RestartWhenCaught() => team.caught.AddListener((_, _) => team.Restart());
    static void DrawGizmos() => Send(team, "OnDrawGizmos");

    // The pool has one thread.
    static void OccupyWorker()
    {
        var isBusy = new SemaphoreSlim(0);
        Task.Run(() => { isBusy.Release(); workerRelease.Wait(); });
        isBusy.Wait();
    }

    static void ReleaseWorker() => workerRelease.Release();

    // After each frame: the position, right side and flipping of each active object.
    static List<Dictionary<string, object?>> Frames(int count, float seconds)
    {
        var frames = new List<Dictionary<string, object?>>();
        IEnumerable<GameObject> Active() =>
            objects.Values.Where(one => one != null && one.activeInHierarchy);
        for (Time.deltaTime = seconds; frames.Count < count;)
        {
            var scripts = Active().SelectMany(one => one.GetComponents<MonoBehaviour>()).ToList();
            foreach (var script in scripts.Where(started.Add)) Send(script, "Start");
            foreach (var script in scripts) Send(script, "Update");
            frames.Add(Active().ToDictionary(one => one.name, one => Plain(new object[]
            {
                one.transform.position, one.transform.rotation * new Vector3(1, 0, 0),
                one.transform.GetComponent<SpriteRenderer>().flipX,
            })));
        }
        return frames;
    }
}
