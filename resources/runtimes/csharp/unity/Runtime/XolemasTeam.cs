#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Tilemaps;

namespace Xolemas
{
    /// <summary>Moves the characters of your game as a team from XOLEMAS would.</summary>
    [AddComponentMenu("XOLEMAS/Xolemas Team")]
    public sealed class XolemasTeam : MonoBehaviour
    {
        /// <summary>Who moves the player's object.</summary>
        public enum Mover { Automatic, YourGame, ArrowKeys, ItsBrain }

        /// <summary>How an object, which faces right, shows where it is going.</summary>
        public enum Facing { Keep, Flip, Rotate }

        const string OwnTeam = "XolemasTeam";

        [Tooltip("The data file of an export. If it is empty, the package's own team plays.")]
        public TextAsset? team;
        [Tooltip("Its tiles are walls, unless their Collider Type is None. If it is empty, the "
            + "exported map is used, with its top left at this object and one unit a cell.")]
        public Tilemap? walls;
        [Tooltip("The objects to move, or else this object's children. Each plays the character "
            + "with its name, or else the next hunter.")]
        public List<GameObject> characters = new List<GameObject>();
        [Tooltip("The player's object. Unless it is named after a character, it plays the prey.")]
        public GameObject? player;
        [Tooltip("Automatic: your game moves the player if it has a script, or is moved. "
            + "Otherwise the arrow keys do.")]
        public Mover playerControl;
        [Tooltip("A parent of your items. Each is hidden when the item on its cell is taken.")]
        public Transform? items;
        [Tooltip("A turn is one step of a character at full speed."), Min(0.1f)]
        public float turnsPerSecond = 6;
        [Tooltip("How the objects, which face right, show where they are going.")]
        public Facing facing;
        [Tooltip("Stops the characters. Step() then plays single turns.")]
        public bool paused;

        [Header("Rules")]
        [Tooltip("Whether the object of a caught prey is deactivated.")]
        public bool hidesCaught = true;
        [Tooltip("Whether the game ends at the scenario's turn limit.")]
        public bool hasTurnLimit;
        [Tooltip("Any but 0 makes chance repeat from game to game.")]
        public int randomSeed;
        [Tooltip("How many milliseconds a frame waits for a turn. One that takes longer goes on "
            + "in the background."), Min(0)]
        public float longestWait = 2;
        [Tooltip("Whether the exported map's place in the tilemap is found by its walls.")]
        public bool findsMapOrigin = true;
        [Tooltip("Otherwise: the tile at the top left of the exported map.")]
        public Vector2Int mapOrigin;

        [Header("Gizmos")]
        [Tooltip("Shades the cells that each hunter sees.")]
        public bool debugCones;
        [Tooltip("Says beside each character what it is doing, and by which rule.")]
        public bool debugRules;
        [Tooltip("Marks the walls, zones and items as the team knows them.")]
        public bool debugLevel;

        [Header("Events")]
        [Tooltip("A game has begun, a frame or more after the scene or Restart().")]
        public UnityEvent started = new UnityEvent();
        [Tooltip("A hunter has begun to see or hear a prey: the hunter, and the prey.")]
        public UnityEvent<GameObject, GameObject> spotted = new();
        [Tooltip("A hunter no longer sees or hears any prey: the hunter, and the prey.")]
        public UnityEvent<GameObject, GameObject> lost = new();
        [Tooltip("The prey, and the hunter that touched it or else the nearest, if there is one.")]
        public UnityEvent<GameObject, GameObject?> caught = new();
        [Tooltip("The prey, the kind of item, and where it lay.")]
        public UnityEvent<GameObject, string, Vector3> itemTaken = new();
        [Tooltip("The character, and its new mood.")]
        public UnityEvent<GameObject, string> moodChanged = new();
        [Tooltip("The winner: \"hunters\", \"prey\", or empty if the time ran out.")]
        public UnityEvent<string> gameOver = new();
        [Tooltip("The moves of a turn have landed: its number.")]
        public UnityEvent<int> turnPlayed = new();

        readonly StartState start = new StartState();
        // What SetWall was told, in order.
        readonly List<(Vector3 At, bool IsWall)> doors = new();
        SceneLevel? level;
        GameSetup? setup;
        Session? session;
        bool hasFailed;

        /// <summary>The turns that have been played.</summary>
        public int Turn => session?.Turn ?? 0;

        /// <summary>Whether a side has won or the time has run out.</summary>
        public bool IsOver => session?.IsOver ?? false;

        /// <summary>"hunters" or "prey", once a side has won; until then it is empty.</summary>
        public string Winner => session?.Winner ?? "";

        /// <summary>Puts the characters and items back, and begins a new game.</summary>
        public void Restart()
        {
            EndGame();
            start.Restore();
        }

        /// <summary>
        /// Plays one turn while paused, for a game in which all wait for the player.
        /// </summary>
        public void Step() => session?.AllowTurn();

        /// <summary>Makes a character take an action, such as "N", when it next chooses.</summary>
        public void Tell(GameObject character, string action)
        {
            if (Find(character) is { } found)
                found.Told = ExportedLevel.OwnAction(found.Agent, action);
        }

        /// <summary>The object of the character with a name, or null.</summary>
        public GameObject? ObjectOf(string characterName) =>
            session?.Characters.Find(one => one.Agent.Traits.Name == characterName)?.Object;

        /// <summary>A character's mood, or an empty text if it has no moods.</summary>
        public string MoodOf(GameObject character) => Find(character)?.Mood ?? "";

        /// <summary>The direction in which a character looks, with a length of 1.</summary>
        public Vector3 HeadingOf(GameObject character) => Find(character)?.Heading ?? Vector3.zero;

        /// <summary>What a character is doing, and on a second line by which rule.</summary>
        public string ThoughtOf(GameObject character) => Find(character)?.Thought ?? "";

        /// <summary>Whether a character has a position in view.</summary>
        public bool Sees(GameObject character, Vector3 at) => Find(character)?.Sees(at) ?? false;

        /// <summary>
        /// Opens or closes a cell, for a door that is no tile. It outlasts a restart.
        /// </summary>
        public void SetWall(Vector3 at, bool isWall)
        {
            doors.RemoveAll(door => door.At == at);
            doors.Add((at, isWall));
            session?.SetWall(at, isWall);
        }

        /// <summary>The items that have not been taken.</summary>
        public List<(string Kind, Vector3 Position)> ItemsLeft() => session?.ItemsLeft() ?? new();

        Character? Find(GameObject character)
        {
            if (session == null) return null;
            return session.Characters.Find(one => ReferenceEquals(one.Object, character))
                ?? throw new ArgumentException($"{character} plays no character of the team");
        }

        void Update()
        {
            if (hasFailed) return;
            var deadline = new Deadline(longestWait);
            if (level != null && level.IsGone) EndGame(hasFailed: true);
            else if (session != null) session.Advance(Time.deltaTime, deadline);
            else SetUp(deadline);
        }

        void OnDestroy() => EndGame();

        void OnDrawGizmos()
        {
            if (session != null && level is { IsGone: false })
                DebugDrawing.Draw(this, session, level);
        }

        // It takes as many frames as it needs.
        void SetUp(Deadline deadline)
        {
            try
            {
                level ??= new SceneLevel(walls, transform);
                if (!level.ReadWalls(deadline)) return;
                setup ??= BeginSetup(level);
                if (setup.Job.HasFinished(deadline)) Begin(setup, level);
            }
            catch (Exception error) when (session == null && error is ArgumentException)
            {
                EndGame(hasFailed: true);
                Debug.LogError($"XOLEMAS: {name} cannot start: {error.Message}.", this);
            }
        }

        GameSetup BeginSetup(SceneLevel scene)
        {
            var data = team != null ? team : Resources.Load<TextAsset>(OwnTeam);
            if (data == null) throw new ArgumentException("set Team to the data file of an export");
            var children = transform.Cast<Transform>().Where(child => child != items)
                .Select(child => child.gameObject)
                .Where(child => !child.TryGetComponent(out GridLayout _));
            var listed = characters.Count > 0 ? characters : children;
            var objects = new[] { player }.Concat(listed)
                .Where(one => one != null && one.activeInHierarchy).Select(one => one!).Distinct();
            return new GameSetup(data.text, this, scene, objects.ToList());
        }

        void Begin(GameSetup ready, SceneLevel scene)
        {
            foreach (string warning in ready.Warnings)
                Debug.LogWarning($"XOLEMAS: {warning}", this);
            scene.Origin = ready.Fit.Origin;
            session = new Session(this, ready, scene, React);
            start.Remember(session.Characters);
            foreach (var (at, isWall) in doors) session.SetWall(at, isWall);
            started.Invoke();
        }

        void EndGame(bool hasFailed = false)
        {
            session?.Stop();
            level?.Dispose();
            (session, setup, level) = (null, null, null);
            this.hasFailed = hasFailed;
        }

        void React(Runtime.GameEvent happened, GameObject? who, GameObject? other)
        {
            switch (happened.Kind)
            {
                case Runtime.SpottedEvent: spotted.Invoke(who!, other!); break;
                case Runtime.LostEvent: lost.Invoke(who!, other!); break;
                case Runtime.MoodEvent: moodChanged.Invoke(who!, happened.Text); break;
                case Runtime.EndEvent: gameOver.Invoke(happened.Text); break;
                case Runtime.ItemEvent:
                    var cell = new Vector2Int(happened.X, happened.Y);
                    var scene = level!;
                    if (items != null)
                        foreach (Transform item in items)
                            if (scene.CellAt(item.position) == cell) start.Hide(item.gameObject);
                    itemTaken.Invoke(who!, happened.Text, scene.PositionOf(cell.x, cell.y));
                    break;
                case Runtime.CaughtEvent:
                    if (hidesCaught && who != null) start.Hide(who);
                    caught.Invoke(who!, other);
                    break;
            }
        }
    }
}
