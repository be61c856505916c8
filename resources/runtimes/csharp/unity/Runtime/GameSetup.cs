#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Xolemas
{
    /// <summary>
    /// Makes a game for a scene, on another thread. Read it once Job has finished.
    /// </summary>
    sealed class GameSetup
    {
        const int NoTurnLimit = 1_000_000_000;

        readonly List<GameObject> objects;
        readonly string[] names;
        readonly Vector2Int[] squares;
        readonly bool hasPlayer, hasTurnLimit;
        readonly int seed;
        readonly WallMap? walls;
        readonly Vector2Int? origin;
        // By the number of a character: the place of its object among `objects`.
        readonly Dictionary<int, int> cast = new();
        Json data = null!;

        /// <summary>The player's object, if there is one, is the first.</summary>
        public GameSetup(string json, XolemasTeam team, SceneLevel level, List<GameObject> objects)
        {
            this.objects = objects;
            names = objects.Select(one => one.name).ToArray();
            squares = objects.Select(one => level.CellAt(one.transform.position)).ToArray();
            hasPlayer = objects.Count > 0 && objects[0] == team.player;
            (hasTurnLimit, seed, walls) = (team.hasTurnLimit, team.randomSeed, level.Walls);
            if (!team.findsMapOrigin) origin = new Vector2Int(team.mapOrigin.x, -team.mapOrigin.y);
            Job = new BackgroundJob(() => Build(json));
        }

        public BackgroundJob Job { get; }
        public Runtime.World World { get; private set; } = null!;
        public LevelFit Fit { get; private set; } = null!;

        /// <summary>What is amiss, but does not stop the game.</summary>
        public List<string> Warnings { get; } = new();

        /// <summary>The object that plays a character, or null.</summary>
        public GameObject? ObjectOf(int number) =>
            cast.TryGetValue(number, out int at) ? objects[at] : null;

        /// <summary>A character's rules in words. Only the package's data file has them.</summary>
        public string[] RulesOf(int number) => data.Has("words")
            ? data["words"]["rules"].Items[number].Map(rule => rule.Text) : Array.Empty<string>();

        void Build(string json)
        {
            data = ExportedLevel.Parse(json);
            var agents = data["agents"].Items;
            Match(agents);
            var absent = agents
                .Where((one, number) => !cast.ContainsKey(number) && !one["is_obstacle"].IsTrue)
                .Select(one => one["name"].Text).ToList();
            if (cast.Count == 0)
                throw new ArgumentException(
                    $"add an object to Characters for each of {Quoted(absent)}");
            Warn("These have no object in Characters or Player, and are left out", absent);
            Warn("The team has no character left for these objects, so they are not moved",
                names.Where((_, at) => !cast.ContainsValue(at)).ToList());

            Fit = new LevelFit(
                data, walls, origin, cast.ToDictionary(one => one.Key, one => squares[one.Value]));
            if (!Fit.IsSameLevel)
                Warnings.Add(
                    $"The walls are not those of \"{data["name"].Text}\". The team plays on yours, "
                    + "and does best after learning on them. If it is the same level, "
                    + "set Map Origin.");
            if (!hasTurnLimit) data["turns"].Number = NoTurnLimit;
            // A fixed obstacle would go back to its start when its object is destroyed.
            foreach (int number in cast.Keys) agents[number]["is_fixed"].Number = 0;
            var random = seed == 0 ? new System.Random() : new System.Random(seed);
            World = Runtime.BuildWorld(new Runtime.Scenario(data), random.NextDouble);
            Fit.SetWalls(World);
            PlaceAll();
        }

        void Match(List<Json> agents)
        {
            void Give(int at, Func<int, bool> suits)
            {
                var free = Enumerable.Range(0, agents.Count).Except(cast.Keys).Where(suits);
                if (!cast.ContainsValue(at) && free.Any()) cast[free.First()] = at;
            }
            void MatchBy(Func<string, string> spelling)
            {
                var spelled = agents.ConvertAll(one => spelling(one["name"].Text));
                for (int at = 0; at < names.Length; at++)
                    Give(at, number => spelled[number] == spelling(names[at]));
            }
            bool Is(int number, string role) => agents[number]["role"].Text == role;

            MatchBy(name => name);
            MatchBy(Plain);
            if (hasPlayer && data.Has("words"))
                Give(0, number => number == data["words"]["player"].Int);
            if (hasPlayer) Give(0, number => Is(number, "prey"));
            MatchBy(name => Plain(name.Replace("(Clone)", "")).TrimEnd("0123456789".ToCharArray()));
            for (int at = hasPlayer ? 1 : 0; at < names.Length; at++)
                Give(at, number => Is(number, "hunter"));
        }

        // In lower case, without spaces and punctuation.
        static string Plain(string name) => name.Any(char.IsLetterOrDigit)
            ? string.Concat(name.Where(char.IsLetterOrDigit)).ToLowerInvariant() : name;

        void PlaceAll()
        {
            var misplaced = new List<string>();
            foreach (var agent in World.Agents.OrderByDescending(one => one.Traits.IsObstacle))
            {
                var traits = agent.Traits;
                if (!cast.TryGetValue(agent.Number, out int at))
                {
                    if (traits.IsObstacle && Fit.IsSameLevel) Runtime.PlaceAtStart(World, agent);
                    continue;
                }
                var (cell, facing) = (squares[at] - Fit.Origin, traits.Start[2]);
                var body = traits.Bodies[facing];
                var room = traits.IsObstacle ? cell
                    : Fit.Nearest(cell, one => Runtime.Fits(World.Grid, body, one.x, one.y));
                if (room != cell) misplaced.Add(names[at]);
                Runtime.PlaceAgent(World, agent, room.x, room.y, facing);
            }
            Warn("These stand in a wall or off the map, and start on the nearest floor", misplaced);
        }

        void Warn(string words, List<string> about)
        {
            if (about.Count > 0) Warnings.Add($"{words}: {Quoted(about)}.");
        }

        static string Quoted(IEnumerable<string> names) =>
            string.Join(", ", names.Select(name => $"\"{name}\""));
    }
}
