// Plays a team that was exported from XOLEMAS. C# 7, with nothing but the base library. See HOW-TO.md.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using static Xolemas.Rules;

namespace Xolemas
{
    /// <summary>A cell, counted from the top left, and a facing: 0 to 3 for N, E, S and W.</summary>
    public struct Spot
    {
        public readonly int X, Y, Facing;

        public Spot(int x, int y, int facing = 0) { X = x; Y = y; Facing = facing & 3; }
    }

    /// <summary>The team in one game.</summary>
    public sealed class Brain
    {
        const int Format = 1;
        readonly Agent[] agents;
        readonly Dictionary<string, Agent> named;
        readonly Map map;
        readonly Spot tile, origin;
        readonly Func<double> random;

        /// <summary>Takes the text of a data file, and a source of numbers from 0 up to 1.</summary>
        public Brain(string json, Func<double> random = null)
        {
            var data = Json.Parse(json);
            if (!data.Has("format") || data["format"].Int != Format)
                throw new ArgumentException(
                    $"this runtime reads format {Format}; export the data and the runtime together");
            map = new Map(data);
            agents = data["agents"].Items.Select((agent, number) => new Agent(number, agent, data, map)).ToArray();
            foreach (var agent in agents) agent.Meet(agents);
            map.Loose = Array.FindAll(agents, agent => agent.IsObstacle && !agent.IsScenery);
            named = agents.ToDictionary(agent => agent.Name);
            tile = data["tile"].Spot;
            origin = data["origin"].Spot;
            this.random = random ?? new Random().NextDouble;
            Reset();
        }

        /// <summary>The cells by which an action moves a character. Y grows downwards.</summary>
        public static Spot Step(string action) => new Spot(DX[CodeOf(action)], DY[CodeOf(action)]);

        /// <summary>Forgets memories and signals, for a new game. Walls stay as they were set.</summary>
        public void Reset()
        {
            foreach (var agent in agents) agent.Forget();
        }

        /// <summary>
        /// Begins a turn: everybody looks and listens. Without it, each Move is a turn for that character.
        /// </summary>
        public void Tick(IReadOnlyDictionary<string, Spot> board)
        {
            Read(board);
            foreach (var agent in agents) agent.Tick();
        }

        /// <summary>The next action of a character, which has reached a cell.</summary>
        public string Move(string name, IReadOnlyDictionary<string, Spot> board)
        {
            var agent = Named(name);
            if (!agent.IsExported)
                throw new ArgumentException(
                    $"the {agent.Kind} brain of \"{name}\" is not exported; your game moves it");
            Read(board);
            return Actions[agent.IsPresent ? agent.Move(random) : Stay];
        }

        /// <summary>The turns that an action takes.</summary>
        public double Duration(string name, string action) =>
            Named(name).Takes[CodeOf(action)] * 100.0 / Named(name).Speed;

        public void SetWall(int x, int y, bool isWall) => map.SetWall(x, y, isWall);

        /// <summary>The cell that holds a pixel of the level.</summary>
        public Spot ToCell(double x, double y) =>
            new Spot((int)Math.Floor((x - origin.X) / tile.X), (int)Math.Floor((y - origin.Y) / tile.Y));

        /// <summary>The centre of a cell.</summary>
        public void ToPixel(Spot cell, out float x, out float y)
        {
            x = origin.X + (cell.X + 0.5f) * tile.X;
            y = origin.Y + (cell.Y + 0.5f) * tile.Y;
        }

        Agent Named(string name) =>
            named.ContainsKey(name) ? named[name] : throw new ArgumentException($"there is no agent named \"{name}\"");

        void Read(IReadOnlyDictionary<string, Spot> board)
        {
            foreach (var agent in agents)
            {
                bool isGiven = board.TryGetValue(agent.Name, out Spot spot), isPresent = isGiven || agent.IsFixed;
                spot = isGiven ? map.Wrap(spot.X, spot.Y, spot.Facing) : agent.Start;
                bool isShifted = agent.IsObstacle
                    && (isPresent != agent.IsPresent || !Same(spot, agent.At) || spot.Facing != agent.At.Facing);
                if (isShifted) map.Stamp(agent, -1);
                agent.IsPresent = isPresent;
                agent.At = spot;
                if (isShifted) map.Stamp(agent, 1);
            }
        }
    }

    static class Rules
    {
        public const int Stay = 0, NoAction = 11, None = -1;
        public const long Far = 1L << 40;
        public static readonly string[] Actions =
            { "stay", "N", "NE", "E", "SE", "S", "SW", "W", "NW", "left", "right" };
        public static readonly int[] DX = { 0, 0, 1, 1, 1, 0, -1, -1, -1, 0, 0 };
        public static readonly int[] DY = { 0, -1, -1, 0, 1, 1, 1, 0, -1, 0, 0 };
        static readonly int[] Quarters = { 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1 };

        public static int CodeOf(string action) => Array.IndexOf(Actions, action);
        public static int Count(bool truth) => truth ? 1 : 0;
        public static int Mod(int value, int period) => (value % period + period) % period;
        public static int FloorDiv(int value, int divisor) => (value - Mod(value, divisor)) / divisor;
        public static bool Has(int set, int member) => (set >> member & 1) != 0;
        public static bool Same(Spot a, Spot b) => a.X == b.X && a.Y == b.Y;
        public static Spot Plus(Spot a, Spot b) => new Spot(a.X + b.X, a.Y + b.Y, a.Facing);
        public static Spot After(Spot a, int action) =>
            new Spot(a.X + DX[action], a.Y + DY[action], a.Facing + Quarters[action]);
    }

    /// <summary>The walls, where bodies fit, and the ways between cells.</summary>
    sealed class Map
    {
        /// <summary>A breadth-first search back from one target. It goes only as far as it is asked to.</summary>
        sealed class Field
        {
            public long Key = None;
            public int[] Marks; // one more than the steps, or 0
            public readonly Queue<int> Front = new Queue<int>();
        }

        public readonly int Width, Height;
        public Agent[] Loose;
        readonly int margin, stride, size;
        readonly bool wraps, isOpen, cutsCorners;
        readonly bool[] walls;
        readonly byte[] scenery;
        readonly Dictionary<int, int[][]> ways = new Dictionary<int, int[][]>();
        readonly Dictionary<long, Field> fields = new Dictionary<long, Field>();
        readonly Field[] slots;
        int nextSlot;

        public Map(Json data)
        {
            Width = data["width"].Int;
            Height = data["height"].Int;
            margin = data["margin"].Int;
            stride = Width + 2 * margin;
            size = stride * (Height + 2 * margin);
            wraps = data["edges"].Text == "wrap";
            isOpen = data["edges"].Text == "open";
            cutsCorners = data["cuts_corners"].IsTrue;
            walls = new bool[size];
            scenery = new byte[size];
            slots = new Field[Math.Max(Math.Min((1 << 20) / size, 256), 2 * data["agents"].Items.Count + 4)];
            for (int y = 0; y < data["map"].Items.Count; y++)
            {
                string row = data["map"].Items[y].Text;
                for (int x = 0; x < Width; x++) walls[Index(x, y)] = row[x] == '#';
            }
        }

        public Spot Wrap(int x, int y, int facing = 0) =>
            wraps ? new Spot(Mod(x, Width), Mod(y, Height), facing) : new Spot(x, y, facing);

        /// <summary>The short way round.</summary>
        public Spot Offset(Spot from, Spot to)
        {
            var shifted = Wrap(to.X - from.X + Width / 2, to.Y - from.Y + Height / 2);
            return new Spot(shifted.X - Width / 2, shifted.Y - Height / 2);
        }

        public int Manhattan(Spot from, Spot to) => Math.Abs(Offset(from, to).X) + Math.Abs(Offset(from, to).Y);

        int Index(int x, int y)
        {
            var cell = Wrap(x, y);
            int column = cell.X + margin, row = cell.Y + margin;
            return column < 0 || column >= stride || row < 0 || row >= Height + 2 * margin
                ? None : row * stride + column;
        }

        bool IsSolid(int x, int y)
        {
            if (!wraps && (x < 0 || x >= Width || y < 0 || y >= Height)) return !isOpen;
            int cell = Index(x, y);
            return walls[cell] || scenery[cell] > 0;
        }

        public void SetWall(int x, int y, bool isWall)
        {
            if (Index(x, y) == None || walls[Index(x, y)] == isWall) return;
            walls[Index(x, y)] = isWall;
            ForgetWays(x, y);
        }

        /// <summary>Sets an obstacle down with 1, and lifts it with -1.</summary>
        public void Stamp(Agent obstacle, int change)
        {
            if (!obstacle.IsPresent) return;
            foreach (var part in obstacle.Bodies[obstacle.At.Facing])
            {
                int x = obstacle.At.X + part.X, y = obstacle.At.Y + part.Y, cell = Index(x, y);
                if (obstacle.IsScenery && cell != None) scenery[cell] = (byte)(scenery[cell] + change);
                ForgetWays(x, y);
            }
        }

        void ForgetWays(int x, int y)
        {
            fields.Clear();
            foreach (var known in ways.Values)
                for (int dy = -margin; dy <= margin; dy++)
                    for (int dx = -margin; dx <= margin; dx++)
                        if (Index(x + dx, y + dy) != None) known[Index(x + dx, y + dy)] = null;
        }

        bool Fits(Agent agent, int x, int y, int facing)
        {
            foreach (var part in agent.Bodies[facing])
                if (IsSolid(x + part.X, y + part.Y)) return false;
            return true;
        }

        bool ClearsCorners(Agent agent, Spot at, int action) =>
            cutsCorners || DX[action] == 0 || DY[action] == 0
            || (Fits(agent, at.X + DX[action], at.Y, at.Facing) && Fits(agent, at.X, at.Y + DY[action], at.Facing));

        /// <summary>Whether edges, walls and scenery let the agent take an action from a cell.</summary>
        public bool Allows(Agent agent, Spot cell, int action)
        {
            Spot at = new Spot(cell.X, cell.Y, agent.At.Facing), next = After(at, action);
            return Fits(agent, next.X, next.Y, next.Facing) && ClearsCorners(agent, at, action);
        }

        public bool Overlaps(Agent agent, Spot at, Agent other)
        {
            if (!other.IsPresent || Manhattan(at, other.At) > agent.Span + other.Span) return false;
            foreach (var own in agent.Bodies[at.Facing])
                foreach (var theirs in other.Bodies[other.At.Facing])
                    if (Manhattan(Plus(at, own), Plus(other.At, theirs)) == 0) return true;
            return false;
        }

        /// <summary>Where the line passes exactly between two cells, both must be walls to block it.</summary>
        public bool CanSee(long sight, Spot from, Spot to)
        {
            var line = Offset(from, to);
            if (sight > 0 && (long)line.X * line.X + (long)line.Y * line.Y > sight * sight) return false;
            int length = Math.Max(Math.Abs(line.X), Math.Abs(line.Y)), whole = 2 * length;
            for (int step = 1; step < length; step++)
            {
                int across = 2 * line.X * step + length, down = 2 * line.Y * step + length;
                if (IsSolid(from.X + FloorDiv(across, whole), from.Y + FloorDiv(down, whole))
                    && IsSolid(from.X + FloorDiv(across - 1, whole), from.Y + FloorDiv(down - 1, whole)))
                    return false;
            }
            return true;
        }

        /// <summary>
        /// In the agent's own steps. No path counts as width times height, or more for a larger body.
        /// </summary>
        public long Path(Agent agent, Spot from, Spot to)
        {
            if (isOpen) return Manhattan(from, to);
            bool isSmall = agent.Bodies[0].Length == 1;
            int origin = Index(from.X, from.Y), facing = isSmall ? 0 : agent.At.Facing;
            if (origin != None && Index(to.X, to.Y) != None)
            {
                var field = FieldOf(agent, facing, to);
                if (field.Marks[origin] == 0) Widen(field, agent, facing, origin);
                if (field.Marks[origin] > 0) return field.Marks[origin] - 1;
            }
            return Width * Height + (isSmall ? 0 : Manhattan(from, to));
        }

        /// <summary>The oldest makes way for a new one. A larger body arrives wherever it covers the target.</summary>
        Field FieldOf(Agent agent, int facing, Spot target)
        {
            long key = (long)agent.Walkers[facing] * size + Index(target.X, target.Y);
            if (fields.TryGetValue(key, out Field field)) return field;
            field = slots[nextSlot] = slots[nextSlot] ?? new Field { Marks = new int[size] };
            nextSlot = (nextSlot + 1) % slots.Length;
            if (fields.TryGetValue(field.Key, out Field known) && known == field) fields.Remove(field.Key);
            fields[field.Key = key] = field;
            Array.Clear(field.Marks, 0, size);
            field.Front.Clear();
            var body = agent.Bodies[facing];
            foreach (var part in body)
            {
                var end = body.Length == 1 ? target : new Spot(target.X - part.X, target.Y - part.Y, facing);
                if (body.Length > 1 && !IsWalkable(agent, end)) continue;
                field.Marks[Index(end.X, end.Y)] = 1;
                field.Front.Enqueue(Index(end.X, end.Y));
            }
            return field;
        }

        void Widen(Field field, Agent agent, int facing, int wanted)
        {
            if (!ways.TryGetValue(agent.Walkers[facing], out int[][] known))
                known = ways[agent.Walkers[facing]] = new int[size][];
            var marks = field.Marks;
            while (marks[wanted] == 0 && field.Front.Count > 0)
            {
                int cell = field.Front.Dequeue();
                foreach (int origin in known[cell] ?? (known[cell] = WaysInto(cell, agent, facing)))
                {
                    if (marks[origin] != 0) continue;
                    marks[origin] = marks[cell] + 1;
                    field.Front.Enqueue(origin);
                }
            }
        }

        int[] WaysInto(int cell, Agent agent, int facing)
        {
            var origins = new List<int>(agent.Steps.Length);
            foreach (int action in agent.Steps)
            {
                var at = new Spot(cell % stride - margin - DX[action], cell / stride - margin - DY[action], facing);
                if (IsWalkable(agent, at) && ClearsCorners(agent, at, action)) origins.Add(Index(at.X, at.Y));
            }
            return origins.ToArray();
        }

        bool IsWalkable(Agent agent, Spot at)
        {
            foreach (var other in Loose)
                if (Overlaps(agent, at, other)) return false;
            return Fits(agent, at.X, at.Y, at.Facing);
        }
    }

    /// <summary>A character: what it is, where it stands, what it remembers, and how it decides.</summary>
    sealed class Agent
    {
        enum Contact { Unknown, Remembered, Seen }
        sealed class Feature { public string Kind; public int Of, Period; public long Weight; }
        sealed class Sap
        {
            public string Order;
            public int Action, Signal;
            public long Reach;
            public bool IsFlaw;
            public Spot Place;
            public int[] At;
        }

        public readonly string Name, Kind;
        public readonly bool IsExported, IsObstacle, IsFixed, IsScenery;
        public readonly Spot Start;
        public readonly Spot[][] Bodies;
        public readonly int[] Steps, Walkers, Takes;
        public readonly int Span, Speed;
        public bool IsPresent;
        public Spot At;

        readonly Map map;
        readonly string role, side;
        readonly int number, sight, actions;
        readonly long hesitation;
        readonly bool hasMind, kills;
        readonly Feature[] features;
        readonly Sap[] saps;
        readonly long[] distances;
        readonly Spot[] rounds;
        readonly Captured captured;
        Agent[] everybody, movers, blockers, mates, opponents, targets;

        Agent quarry;
        Spot believed;
        Contact contact;
        bool hasTicked;
        int age, goal, signal, heard, action, last, before, run, edge;

        public Agent(int number, Json data, Json game, Map map)
        {
            this.number = number;
            this.map = map;
            Name = data["name"].Text;
            Kind = data["brain"].Text;
            role = data["role"].Text;
            side = data["side"].Text;
            IsExported = data["is_exported"].IsTrue;
            IsObstacle = data["is_obstacle"].IsTrue;
            IsFixed = data["is_fixed"].IsTrue;
            IsScenery = data["is_scenery"].IsTrue;
            hasMind = data["has_mind"].IsTrue;
            Start = data["start"].Spot;
            Bodies = data["bodies"].Map(body => body.Map(part => part.Spot));
            actions = data["actions"].Ints.Sum(code => 1 << code);
            Steps = Array.FindAll(data["actions"].Ints, code => code >= 1 && code <= 8);
            Walkers = data["walkers"].Ints;
            Takes = data["takes"].Ints;
            Span = data["span"].Int;
            Speed = data["speed"].Int;
            sight = data["sight"].Int;
            hesitation = data["hesitation"].Number;
            features = data["features"].Map(item => new Feature
            {
                Kind = item["kind"].Text, Of = item["of"].Int,
                Period = item["period"].Int, Weight = item["weight"].Number,
            });
            saps = data["saps"].Map(item => new Sap
            {
                Order = item["order"].Text, Action = CodeOf(item["order"].Text), Signal = item["signal"].Int,
                Reach = item["reach"].Number, IsFlaw = item["is_flaw"].IsTrue, At = item["at"].Ints,
                Place = item.Has("place") ? item["place"].Spot : default(Spot),
            });
            distances = new long[saps.Length];
            captured = data.Has("double") ? new Captured(data["double"]) : null;
            rounds = game["rounds"].Map(cell => cell.Spot);
            kills = game["kills"].IsTrue;
        }

        bool Flees => Kind == "flee" || Kind == "flee-path";

        public void Meet(Agent[] all)
        {
            everybody = all;
            movers = Array.FindAll(all, other => other != this && !other.IsScenery);
            mates = Array.FindAll(movers, other => other.side == side);
            opponents = Array.FindAll(movers, other => other.role == (role == "prey" ? "hunter" : "prey"));
            targets = Array.FindAll(movers, other => other.role == (Flees ? "hunter" : "prey"));
            blockers = kills && role != "bystander" ? movers.Except(opponents).ToArray() : movers;
        }

        public void Forget()
        {
            contact = Contact.Unknown;
            hasTicked = false;
            goal = number % Math.Max(rounds.Length, 1);
            signal = edge = None;
            last = before = NoAction;
            run = 0;
        }

        public void Tick()
        {
            if (!IsPresent || !hasMind) return;
            Look(1);
            Listen();
            hasTicked = true;
        }

        public int Move(Func<double> random)
        {
            if (!hasTicked) Tick();
            else Look(0);
            hasTicked = false;
            signal = None;
            return action = Choose(random);
        }

        int Choose(Func<double> random)
        {
            if (Kind == "still" || (hesitation > 0 && random() * (1L << 53) < hesitation))
            {
                edge = None;
                return Stay;
            }
            if (captured != null) return captured.Recall(Notice(), actions, random, ref edge);
            if (Kind != "learn") return Steer();
            if (saps.Length == 0) return Stay;
            var sap = NearestSap();
            signal = sap.Signal;
            return Resolve(sap);
        }

        // Who is where.

        long StepsTo(Spot from, Agent[] others)
        {
            long least = Far;
            foreach (var other in others)
                if (other.IsPresent) least = Math.Min(least, map.Path(this, from, other.At));
            return least;
        }

        Agent Nearest(Spot from, Agent[] others, Agent but = null, int within = 0)
        {
            Agent best = null;
            foreach (var other in others)
            {
                if (!other.IsPresent || other == but || (within > 0 && !map.CanSee(within, from, other.At))) continue;
                if (best == null || map.Path(this, from, other.At) < map.Path(this, from, best.At)) best = other;
            }
            return best;
        }

        /// <summary>An agent with limited sight knows only of its quarry.</summary>
        long StepsToKnown(Spot from, Agent[] others) =>
            sight == 0 ? StepsTo(from, others) : contact == Contact.Unknown ? Far : map.Path(this, from, believed);

        /// <summary>The set of the actions that would not be lost.</summary>
        int Possible()
        {
            int possible = 0;
            for (int code = 0; code < NoAction; code++)
            {
                bool isOpen = Has(actions, code) && map.Allows(this, At, code);
                foreach (var other in blockers)
                    isOpen = isOpen && (code == Stay || !map.Overlaps(this, After(At, code), other));
                possible |= Count(isOpen) << code;
            }
            return possible;
        }

        // Sight, signals and senses.

        /// <summary>A quarry out of sight is remembered until the agent gets there, or for a while.</summary>
        void Look(int turns)
        {
            var seen = Nearest(At, opponents, null, sight);
            if (seen != null)
            {
                quarry = seen;
                believed = seen.At;
                contact = Contact.Seen;
                age = 0;
            }
            else if (contact != Contact.Unknown)
            {
                age += turns;
                contact = Same(At, believed) || age > 4 * sight || !quarry.IsPresent
                    ? Contact.Unknown : Contact.Remembered;
            }
        }

        void Listen()
        {
            heard = 0;
            foreach (var mate in mates)
                if (mate.IsPresent && mate.signal != None) heard |= 1 << mate.signal;
        }

        /// <summary>Grades begin one step apart, and each is a third longer than the last.</summary>
        static int Grade(long steps)
        {
            int grade = 0;
            for (int bound = 0; steps > bound && grade < 16; bound += 1 + bound / 3) grade++;
            return grade;
        }

        /// <summary>One number of the situation, or null if it is about somebody who is absent.</summary>
        int? Observe(string kind, int of)
        {
            if (kind == "across" || kind == "down" || kind == "facing")
            {
                var other = everybody[of];
                var offset = map.Wrap(other.At.X - At.X, other.At.Y - At.Y);
                if (!other.IsPresent) return null;
                return kind == "across" ? offset.X : kind == "down" ? offset.Y : other.At.Facing;
            }
            if (kind == "wall") return Count(!map.Allows(this, At, 2 * of + 1));
            if (kind == "signal") return heard >> of & 1;
            if (kind == "apart") return Grade(StepsTo(At, mates));
            if (contact == Contact.Unknown) return kind == "own_path" || kind == "mate_path" ? Grade(Far) : 0;
            return ObserveQuarry(kind);
        }

        int ObserveQuarry(string kind)
        {
            switch (kind)
            {
                case "own_path": return Grade(map.Path(this, At, believed));
                case "mate_path": return Grade(StepsTo(believed, mates));
                case "rank": return Math.Min(mates.Count(IsNearer), 3);
                case "same_side": return Count(mates.Any(mate => mate.IsPresent && (Sides(At) & Sides(mate.At)) != 0));
                case "exits": return Enumerable.Range(0, 4).Count(way => map.Allows(quarry, believed, 2 * way + 1));
                case "contact": return sight > 0 ? (int)contact : Count(map.CanSee(0, At, believed));
                default: return kind == "quarry_down" ? map.Offset(At, believed).Y : map.Offset(At, believed).X;
            }
        }

        bool IsNearer(Agent mate) =>
            mate.IsPresent
            && map.Path(this, mate.At, believed) < map.Path(this, At, believed) + Count(mate.number < number);

        /// <summary>The set of the quarry's steps that lead towards a cell.</summary>
        int Sides(Spot comer)
        {
            int sides = 0;
            long apart = map.Path(this, believed, comer);
            foreach (int step in quarry.Steps)
                if (map.Allows(quarry, believed, step) && map.Path(this, After(believed, step), comer) < apart)
                    sides |= 1 << step;
            return sides;
        }

        // Situation-action pairs and tactics.

        /// <summary>
        /// One within its reach beats all others, and a flaw counts only there. Ties go to the first.
        /// </summary>
        Sap NearestSap()
        {
            Array.Clear(distances, 0, distances.Length);
            for (int index = 0; index < features.Length; index++)
            {
                int? seen = Observe(features[index].Kind, features[index].Of);
                if (seen == null) continue;
                long value = seen.Value, weight = features[index].Weight, period = features[index].Period;
                for (int place = 0; place < saps.Length; place++)
                {
                    long gap = Math.Abs(saps[place].At[index] - value);
                    if (period > 0 && 2 * gap > period) gap = period - gap;
                    distances[place] += weight * gap * gap;
                }
            }
            Sap best = saps[0];
            long least = long.MaxValue;
            for (int place = 0; place < saps.Length; place++)
            {
                var sap = saps[place];
                long rank = distances[place] < sap.Reach * sap.Reach ? distances[place] - (1L << 52)
                    : sap.IsFlaw ? long.MaxValue : distances[place];
                if (rank < least) { best = sap; least = rank; }
            }
            return best;
        }

        int Resolve(Sap sap) => sap.Action != None ? sap.Action : Tactic(sap);

        int Tactic(Sap sap)
        {
            switch (sap.Order)
            {
                case "wait": return Stay;
                case "spread-out": return BestStep(cell => -StepsTo(cell, mates));
                case "keep-away": return BestStep(cell => -StepsToKnown(cell, opponents));
                case "go-to": return StepTowards(sap.Place);
                default:
                    if (contact == Contact.Unknown) return Search();
                    return StepTowards(sap.Order == "cut-off" ? Ambush() : believed);
            }
        }

        int BestStep(Func<Spot, long> costOf)
        {
            int best = Stay, possible = Possible();
            long least = long.MaxValue;
            for (int code = 0; code <= 8; code++)
            {
                long cost = Has(possible, code) ? costOf(After(At, code)) : long.MaxValue;
                if (cost < least) { best = code; least = cost; }
            }
            return best;
        }

        /// <summary>By the shortest path. Of several, by the step that ends nearest as the crow flies.</summary>
        int StepTowards(Spot target) => BestStep(cell =>
        {
            var line = map.Offset(cell, target);
            return (map.Path(this, cell, target) << 24) + (long)line.X * line.X + (long)line.Y * line.Y;
        });

        /// <summary>
        /// Follows the quarry's flight from the teammates, to the first cell that the agent can reach in time.
        /// </summary>
        Spot Ambush()
        {
            var cell = believed;
            for (int flown = 1; flown <= 12 && map.Path(this, cell, At) > flown; flown++)
            {
                var farthest = cell;
                foreach (int step in quarry.Steps)
                    if (map.Allows(quarry, cell, step) && StepsTo(After(cell, step), mates) > StepsTo(farthest, mates))
                        farthest = map.Wrap(cell.X + DX[step], cell.Y + DY[step]);
                if (Same(farthest, cell)) break;
                cell = farthest;
            }
            return Same(cell, At) ? believed : cell;
        }

        /// <summary>Walks the rounds, passing over a place that it is next to or cannot reach.</summary>
        int Search()
        {
            int step = StepTowards(rounds[goal]);
            if (step == Stay || map.Path(this, At, rounds[goal]) >= map.Width * map.Height
                || map.Manhattan(At, rounds[goal]) <= 1)
                goal = (goal + 1) % rounds.Length;
            return step;
        }

        /// <summary>The brains that flee or chase.</summary>
        int Steer()
        {
            int sign = Flees ? -1 : 1;
            if (sight > 0 && !Flees && contact == Contact.Unknown) return Search();
            if (sight > 0 || Kind.Contains("path")) return BestStep(cell => sign * StepsToKnown(cell, targets));
            return BestStep(cell => sign * targets.Aggregate(Far, (least, target) =>
                target.IsPresent ? Math.Min(least, map.Manhattan(cell, target.At)) : least));
        }

        // What a captured brain notices.

        /// <summary>
        /// The cues of the board: its digest; x, y, facing; across, down, bearing and range of the quarry; the open,
        /// closer and farther steps; another's bearing; whether it leads; the last action, its run, the one before.
        /// </summary>
        int[] Notice()
        {
            if (run > 0 && action != last) { before = last; last = action; run = 0; }
            run = Math.Min(run + 1, 7);
            int[] cues =
            {
                Digest(), At.X & 4095, At.Y & 4095, At.Facing, 0, 0, 0, 0, Possible(), 0, 0, 0, 0, last, run, before,
            };
            var nearest = sight == 0 ? Nearest(At, opponents) : null;
            if (nearest != null) NoticeQuarry(cues, nearest.At, nearest);
            else if (sight > 0 && contact != Contact.Unknown) NoticeQuarry(cues, believed, quarry);
            return cues;
        }

        void NoticeQuarry(int[] cues, Spot there, Agent who)
        {
            long apart = StepsToKnown(At, opponents);
            cues[4] = map.Offset(At, there).X & 4095;
            cues[5] = map.Offset(At, there).Y & 4095;
            cues[6] = Bearing(there);
            cues[7] = 1 + Count(apart > 1) + Count(apart > 2) + Count(apart > 4) + Count(apart > 8);
            foreach (int step in Steps)
            {
                long steps = Has(cues[8], step) ? StepsToKnown(After(At, step), opponents) : apart;
                cues[9] |= Count(steps < apart) << step;
                cues[10] |= Count(steps > apart) << step;
            }
            var other = Nearest(there, mates) ?? (sight == 0 ? Nearest(At, opponents, who) : null);
            cues[11] = other == null ? 0 : Bearing(other.At);
            cues[12] = Count(apart <= StepsTo(there, mates));
        }

        /// <summary>From 1, north, clockwise to 16. 0 is on the spot.</summary>
        int Bearing(Spot to)
        {
            var line = map.Offset(At, to);
            for (int quarters = 0; quarters < 4; quarters++, line = new Spot(line.Y, -line.X))
                if (line.X >= 0 && line.Y < 0)
                    return 1 + 4 * quarters + Count(line.X > 0) + Count(line.X >= -line.Y) + Count(line.X > -line.Y);
            return 0;
        }

        /// <summary>Of where all the others that it knows of stand.</summary>
        int Digest()
        {
            const long prime = (1 << 26) - 5;
            long digest = 0;
            foreach (var other in movers)
            {
                bool isOpponent = Array.IndexOf(opponents, other) != None;
                if (!other.IsPresent || (isOpponent && sight > 0)) continue;
                long cell = (other.At.X & 4095) * 4096 + (other.At.Y & 4095);
                long code = ((cell * 4 + other.At.Facing) * 2 + Count(isOpponent)) % prime;
                digest = (digest + code * code) % prime;
            }
            return (int)digest;
        }
    }

    /// <summary>
    /// A captured brain: the moves that a player was seen to make, filed under each view of their situations.
    /// </summary>
    sealed class Captured
    {
        sealed class View { public int[] Cues; public long Least; public bool Turns, Bumps; }
        sealed class Cases { public long Weight; public readonly List<int> Edges = new List<int>(); }

        const int CueCount = 16;
        readonly View[] views;
        readonly int[] cues, actions, onward, sequels;
        readonly long[] weights;
        readonly Dictionary<long, Cases[]> buckets = new Dictionary<long, Cases[]>();

        public Captured(Json data)
        {
            views = data["views"].Map(view => new View
            {
                Cues = view["cues"].Ints, Least = view["least"].Number,
                Turns = view["turns"].IsTrue, Bumps = view["bumps"].IsTrue,
            });
            cues = data["cues"].Ints;
            actions = data["actions"].Ints;
            onward = data["onward"].Ints;
            sequels = data["sequels"].Ints;
            weights = data["weights"].Map(weight => weight.Number);
            for (int edge = 0; edge < actions.Length; edge++)
                for (int view = 0; view < views.Length; view++)
                {
                    long key = Key(view, cues, edge * CueCount);
                    if (!buckets.TryGetValue(key, out Cases[] bucket)) bucket = buckets[key] = new Cases[NoAction];
                    var cases = bucket[actions[edge]] = bucket[actions[edge]] ?? new Cases();
                    cases.Edges.Add(edge);
                    cases.Weight += weights[edge];
                }
        }

        long Key(int view, int[] values, int first)
        {
            long key = view + 1;
            foreach (int cue in views[view].Cues) key = (key * 4099 + values[first + cue]) % ((1L << 40) - 87);
            return key;
        }

        static int Turned(int action, int quarters) =>
            action >= 1 && action <= 8 ? Mod(action - 1 + 2 * quarters, 8) + 1 : action;

        static int TurnedSet(int set, int quarters)
        {
            int steps = (set & 510) << 2 * quarters;
            return set & ~510 | (steps | steps >> 8) & 510;
        }

        /// <summary>
        /// As they would be with the board turned clockwise: first bearings, then sets of actions, then actions.
        /// </summary>
        static int[] TurnedCues(int[] seen, int quarters)
        {
            var turned = (int[])seen.Clone();
            for (int cue = 6; cue <= 11; cue += 5)
                turned[cue] = seen[cue] == 0 ? 0 : (seen[cue] - 1 + 4 * quarters) % 16 + 1;
            for (int cue = 8; cue <= 10; cue++) turned[cue] = TurnedSet(seen[cue], quarters);
            for (int cue = 13; cue <= 15; cue += 2) turned[cue] = Turned(seen[cue], quarters);
            return turned;
        }

        /// <summary>
        /// An action, from the finest view that has cases enough. The last edge gives way to the new one.
        /// </summary>
        public int Recall(int[] seen, int ownActions, Func<double> random, ref int edge)
        {
            int last = edge;
            for (int view = 0; view < views.Length; view++)
                for (int quarters = 0; quarters < (views[view].Turns ? 4 : 1); quarters++)
                {
                    long key = Key(view, quarters == 0 ? seen : TurnedCues(seen, quarters), 0);
                    edge = Draw(view, key, TurnedSet(views[view].Bumps ? ownActions : seen[8], quarters), last, random);
                    if (edge != None) return Turned(actions[edge], -quarters);
                }
            return Stay;
        }

        /// <summary>
        /// None if the allowed actions have too little weight. Edges that go on from the last one count more.
        /// </summary>
        int Draw(int view, long key, int allowed, int last, Func<double> random)
        {
            if (!buckets.TryGetValue(key, out Cases[] bucket)) return None;
            var open = bucket.Where((cases, action) => cases != null && Has(allowed, action)).ToArray();
            long total = open.Sum(cases => cases.Weight), bonus = 2 * open.Sum(cases => cases.Edges.Count);
            if (total < views[view].Least) return None;
            bool goesOn = last != None && sequels[last] > 0 && Key(view, cues, onward[last] * CueCount) == key;
            var following = Enumerable.Range(goesOn ? onward[last] : 0, goesOn ? sequels[last] : 0)
                .Where(edge => Has(allowed, actions[edge])).ToArray();
            total += following.Sum(edge => weights[edge] * bonus);
            long left = Math.Min((long)(random() * total), total - 1);
            foreach (int edge in following)
                if ((left -= weights[edge] * bonus) < 0) return edge;
            foreach (var cases in open)
                foreach (int edge in cases.Edges)
                    if ((left -= weights[edge]) < 0) return edge;
            return None;
        }
    }

    /// <summary>As much of JSON as an export uses. No reader of it comes with every platform.</summary>
    sealed class Json
    {
        public long Number;
        public string Text;
        public List<Json> Items;
        Dictionary<string, Json> entries;

        public Json this[string key] => entries[key];
        public bool Has(string key) => entries != null && entries.ContainsKey(key);
        public int Int => (int)Number;
        public bool IsTrue => Number != 0;
        public int[] Ints => Map(item => item.Int);
        public Spot Spot => new Spot(Items[0].Int, Items[1].Int, Items.Count > 2 ? Items[2].Int : 0);
        public T[] Map<T>(Func<Json, T> read) => Items.Select(read).ToArray();

        public static Json Parse(string text)
        {
            int at = 0;
            return Read(text, ref at);
        }

        static char Next(string text, ref int at)
        {
            while (at < text.Length && (char.IsWhiteSpace(text[at]) || ",:\uFEFF".IndexOf(text[at]) >= 0)) at++;
            return at < text.Length ? text[at] : throw new FormatException("the data file is cut short");
        }

        static Json Read(string text, ref int at)
        {
            var value = new Json();
            char mark = Next(text, ref at);
            int first = at++;
            if (mark == '"') value.Text = ReadText(text, ref at);
            else if (mark == '[')
            {
                value.Items = new List<Json>();
                while (Next(text, ref at) != ']') value.Items.Add(Read(text, ref at));
                at++;
            }
            else if (mark == '{')
            {
                value.entries = new Dictionary<string, Json>();
                while (Next(text, ref at) != '}') value.entries.Add(Read(text, ref at).Text, Read(text, ref at));
                at++;
            }
            else
            {
                while (at < text.Length && char.IsLetterOrDigit(text[at])) at++;
                string word = text.Substring(first, at - first);
                if (word == "true") value.Number = 1;
                else if (word != "false") value.Number = long.Parse(word, CultureInfo.InvariantCulture);
            }
            return value;
        }

        static string ReadText(string text, ref int at)
        {
            var read = new StringBuilder();
            for (; at + 1 < text.Length && text[at] != '"'; at++)
            {
                if (text[at] != '\\') read.Append(text[at]);
                else if (text[++at] != 'u') read.Append("\b\f\n\r\t\"\\/"["bfnrt\"\\/".IndexOf(text[at])]);
                else read.Append((char)Convert.ToInt32(text.Substring((at += 4) - 3, 4), 16));
            }
            at++;
            return read.ToString();
        }
    }
}
