#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Xolemas
{
    /// <summary>
    /// One character and its object. It moves the object, or follows it if the game does.
    /// </summary>
    sealed class Character
    {
        // An object that goes more cells in one frame was put there, and did not pass those
        // between.
        const int LongestRun = 12;
        const int FarthestView = 64;
        const float DegreesATurn = 720;

        readonly Runtime.Grid grid;
        readonly SceneLevel level;
        readonly string[] rules;
        readonly bool turnsOnTheSpot;
        readonly Quaternion ownRotation;
        readonly int ownFacing;
        readonly SpriteRenderer[] sprites;
        // How far the object is in front of the map, or above it.
        readonly float height;
        // Where it stood when its last move landed, and the cell that a free object was last on.
        Vector2Int cell, objectCell;
        int facing;
        Glide glide;
        Vector3 putAt;
        float angle;
        double shownAt;
        bool isReleased;

        public Character(
            Runtime.Agent agent, GameObject own, Runtime.Grid grid, SceneLevel level,
            string[] rules)
        {
            (Agent, Object, this.grid, this.level, this.rules) = (agent, own, grid, level, rules);
            turnsOnTheSpot = agent.Traits.Actions.Any(action => Runtime.Quarters[action] != 0);
            (ownRotation, ownFacing) = (own.transform.rotation, agent.Facing);
            sprites = own.GetComponentsInChildren<SpriteRenderer>();
            HasScript = own.GetComponents<MonoBehaviour>().Any(
                one => one != null && one is not XolemasTeam);
            height = Vector3.Dot(own.transform.position - level.PositionOf(0, 0), level.Normal);
            glide = NewGlide(0);
            objectCell = cell;
        }

        public Runtime.Agent Agent { get; }
        public GameObject Object { get; }
        public bool HasScript { get; }

        /// <summary>Whether the game moves the object.</summary>
        public bool IsFree { get; private set; }

        /// <summary>
        /// The cells that the game has moved the object onto, and that are yet to be judged.
        /// </summary>
        public Queue<Vector2Int> Entered { get; } = new();

        /// <summary>The action that it has been told to take next.</summary>
        public int Told { get; set; } = Runtime.None;

        /// <summary>The cells that it saw at the last FindView.</summary>
        public IReadOnlyList<Vector2Int> View { get; private set; } = Array.Empty<Vector2Int>();

        public bool IsInScene => Object != null && Object.activeInHierarchy;

        /// <summary>Whether something else has moved the object since this last did.</summary>
        public bool WasMoved => IsInScene && Object.transform.localPosition != putAt;

        public string Mood => Agent.Traits.Moods.ElementAtOrDefault(Agent.Mood) ?? "";

        public Vector3 Heading =>
            level.Along(Runtime.Dx[Agent.Heading], Runtime.Dy[Agent.Heading]).normalized;

        /// <summary>Its name, mood and order, and on a second line the rule that decided.</summary>
        public string Thought
        {
            get
            {
                // The other thread may change them at any time.
                var (verb, rule) = (Agent.Verb, Agent.Rule);
                string who = Mood == "" ? Agent.Traits.Name : $"{Agent.Traits.Name} ({Mood})";
                if (verb == Runtime.None) return who;
                string why = rule == Runtime.None ? "By the card that fits best"
                    : $"Rule {rule + 1}. {rules.ElementAtOrDefault(rule)}".TrimEnd();
                return $"{who}: {Runtime.VerbNames[verb]}\n{why}";
            }
        }

        public bool Sees(Vector3 position)
        {
            var at = level.CellAt(position);
            return Agent.IsPresent && Runtime.IsInView(grid, Agent, at.x, at.y);
        }

        /// <summary>
        /// Lists the floor that a hunter with limited sight sees. Any thread may call it.
        /// </summary>
        public void FindView()
        {
            var view = new List<Vector2Int>();
            int range =
                Agent.IsPresent && Agent.IsHunter ? Math.Min(Agent.Traits.Sight, FarthestView) : 0;
            for (int y = Agent.Y - range; range > 0 && y <= Agent.Y + range; y++)
                for (int x = Agent.X - range; x <= Agent.X + range; x++)
                    if (!Runtime.IsSolid(grid, x, y) && Runtime.IsInView(grid, Agent, x, y))
                        view.Add(new Vector2Int(Runtime.WrapX(grid, x), Runtime.WrapY(grid, y)));
            View = view;
        }

        /// <summary>Leaves the object to the game for good, as after a catch.</summary>
        public void Release() => isReleased = true;

        /// <summary>
        /// Hands the object to the game or takes it back, and notes where the game moved it.
        /// </summary>
        public void Follow(bool isFree, double time)
        {
            if (isReleased || !Agent.IsPresent || !IsInScene) return;
            if (IsFree && !isFree) glide = NewGlide(time);
            else if (isFree && !IsFree) objectCell = cell;
            IsFree = isFree;
            if (!isFree) return;
            var now = level.CellAt(Object.transform.position);
            var way = ShortWay(now - objectCell);
            int steps = Math.Max(Math.Abs(way.x), Math.Abs(way.y));
            for (int step = 1; steps <= LongestRun && step < steps; step++)
                Entered.Enqueue(
                    objectCell + new Vector2Int(way.x * step / steps, way.y * step / steps));
            if (steps > 0) Entered.Enqueue(now);
            objectCell = now;
        }

        /// <summary>
        /// Heads for the end of the action that it has chosen, after some turns have ended.
        /// </summary>
        public void SetOut(int turn, bool willLand)
        {
            if (IsFree || !Agent.IsPresent) return;
            int action = willLand ? Agent.Action : Runtime.Stay;
            var move = new Vector3Int(
                Runtime.Dx[action], Runtime.Dy[action], Signed(Runtime.Quarters[action]));
            // What its speed still costs makes the pace even.
            glide.Plan(move, turn + Agent.Wait + (double)Agent.Debt / Agent.Traits.Speed);
        }

        /// <summary>Takes over where it stands, if its action has ended or the game has.</summary>
        public void Land(bool isCutShort)
        {
            if (IsFree || (Agent.Wait > 0 && Agent.IsPresent && !isCutShort)) return;
            var now = new Vector2Int(Agent.X, Agent.Y);
            var way = ShortWay(now - cell);
            glide.Land(new Vector3Int(way.x, way.y, Signed(Agent.Facing - facing)));
            (cell, facing) = (now, Agent.Facing);
        }

        /// <summary>Puts the object where the character is at a time, in turns.</summary>
        public void Show(double time, XolemasTeam.Facing style)
        {
            if (IsFree || isReleased || !IsInScene) return;
            var (pose, place) = (glide.Advance(time), Object.transform);
            float Wrapped(float at, int length) =>
                grid.Wraps ? Mathf.Repeat(at + 0.5f, length) - 0.5f : at;
            var normal = level.Normal;
            place.position =
                level.PositionOf(Wrapped(pose.x, grid.Width), Wrapped(pose.y, grid.Height))
                + normal * height;
            putAt = place.localPosition;
            var (dx, dy) = (Runtime.Dx[Agent.Heading], Runtime.Dy[Agent.Heading]);
            if (glide.Direction != Vector2Int.zero)
                (dx, dy) = (glide.Direction.x, glide.Direction.y);
            if (turnsOnTheSpot) angle = 90 * (pose.z - ownFacing);
            else if (style == XolemasTeam.Facing.Rotate)
            {
                float most = DegreesATurn * (float)Math.Max(time - shownAt, 0);
                angle = Mathf.MoveTowardsAngle(angle, Mathf.Atan2(dy, dx) * Mathf.Rad2Deg, most);
            }
            else if (style == XolemasTeam.Facing.Flip && dx != 0)
                foreach (var sprite in sprites)
                    if (sprite != null) sprite.flipX = dx < 0;
            if (turnsOnTheSpot || style == XolemasTeam.Facing.Rotate)
                place.rotation = Quaternion.AngleAxis(angle, normal) * ownRotation;
            shownAt = Math.Max(shownAt, time);
        }

        Glide NewGlide(double time)
        {
            (cell, facing, putAt) =
                (new Vector2Int(Agent.X, Agent.Y), Agent.Facing, Object.transform.localPosition);
            return new Glide(new Vector3Int(cell.x, cell.y, facing), time);
        }

        Vector2Int ShortWay(Vector2Int offset) =>
            new Vector2Int(Runtime.OffsetX(grid, offset.x), Runtime.OffsetY(grid, offset.y));

        // Quarter turns, from -1 to 2.
        static int Signed(int quarters) => ((quarters + 1) & 3) - 1;
    }
}
