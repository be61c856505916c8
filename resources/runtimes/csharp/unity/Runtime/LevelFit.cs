#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Xolemas
{
    /// <summary>Fits a team's data to the walls of a scene, which may be another level's.</summary>
    sealed class LevelFit
    {
        // Below this, the scene is taken for another level than the exported one.
        const double LeastLikeness = 0.75;
        const int MostSamples = 2000;

        readonly Json data;
        readonly WallMap exported;
        readonly WallMap? painted;
        readonly string[] rows;
        Vector2Int size;

        /// <summary>It changes the data if the map must be another, or grow.</summary>
        /// <param name="data">The team's data file.</param>
        /// <param name="painted">The scene's walls, or null to keep the exported ones.</param>
        /// <param name="givenOrigin">The square of the exported map's first cell, if known.</param>
        /// <param name="squares">By the number of each character that has an object: its
        /// square.</param>
        public LevelFit(
            Json data, WallMap? painted, Vector2Int? givenOrigin,
            Dictionary<int, Vector2Int> squares)
        {
            (this.data, this.painted) = (data, painted);
            size = new Vector2Int(data["width"].Int, data["height"].Int);
            rows = data["map"].Map(row => row.Text);
            exported = new WallMap(new RectInt(0, 0, size.x, size.y));
            foreach (var cell in Cells())
                if (MarkAt(cell) == '#') exported.Add(cell);
            if (painted == null) return;
            Origin = givenOrigin ?? FindOrigin(painted, squares);
            var area = squares.Values.Aggregate(painted.Bounds, WallMap.Including);
            if (IsSameLevel)
            {
                // The map grows only where the scene has more than a border round it.
                var map = Bordered(Origin, 0);
                bool isWithin = squares.Values.All(map.Contains)
                    && Corners(area).All(Bordered(Origin, 1).Contains);
                if (isWithin || data["edges"].Text != "walls") return;
                area = Corners(map).Aggregate(area, WallMap.Including);
            }
            MoveOnto(painted, area);
        }

        /// <summary>The square of the cell at the top left.</summary>
        public Vector2Int Origin { get; private set; }

        /// <summary>
        /// Whether the scene holds the exported level, with some changes at most.
        /// </summary>
        public bool IsSameLevel { get; private set; } = true;

        /// <summary>
        /// The nearest cell that suits, by steps along the axes; or else the cell itself.
        /// </summary>
        public Vector2Int Nearest(Vector2Int cell, Func<Vector2Int, bool> suits)
        {
            if (suits(cell)) return cell;
            cell = new Vector2Int(
                Mathf.Clamp(cell.x, 0, size.x - 1), Mathf.Clamp(cell.y, 0, size.y - 1));
            for (int apart = 0; apart < size.x + size.y; apart++)
                for (int across = -apart; across <= apart; across++)
                    for (int side = -1; side <= 1; side += 2)
                    {
                        var other =
                            cell + new Vector2Int(across, side * (apart - Math.Abs(across)));
                        if (suits(other)) return other;
                    }
            return cell;
        }

        /// <summary>
        /// Opens and closes a world's cells wherever the scene differs from the data.
        /// </summary>
        public void SetWalls(Runtime.World world)
        {
            if (painted == null) return;
            foreach (var cell in Cells())
                Runtime.ChangeWall(world.Grid, cell.x, cell.y, painted[Origin + cell]);
        }

        IEnumerable<Vector2Int> Cells()
        {
            for (int y = 0; y < size.y; y++)
                for (int x = 0; x < size.x; x++) yield return new Vector2Int(x, y);
        }

        RectInt Bordered(Vector2Int origin, int by) =>
            new RectInt(origin.x - by, origin.y - by, size.x + 2 * by, size.y + 2 * by);

        static Vector2Int[] Corners(RectInt area) => new[]
        {
            new Vector2Int(area.xMin, area.yMin), new Vector2Int(area.xMax - 1, area.yMax - 1),
        };

        char MarkAt(Vector2Int cell) =>
            cell.y >= 0 && cell.y < rows.Length && cell.x >= 0 && cell.x < rows[cell.y].Length
                ? rows[cell.y][cell.x] : ' ';

        // Of origins that fit the walls equally well, it takes the first with most characters
        // inside.
        Vector2Int FindOrigin(WallMap scene, Dictionary<int, Vector2Int> squares)
        {
            // Games leave the inside of thick walls unpainted.
            var walls =
                Sample(cell => MarkAt(cell) == '#' && Around(cell).Any(one => MarkAt(one) == '.'));
            var floor = Sample(cell => MarkAt(cell) != '#');
            double Share(List<Vector2Int> cells, Vector2Int origin, bool isWall) =>
                cells.Select(cell => scene[origin + cell] == isWall ? 1 : 0)
                    .DefaultIfEmpty(1).Average();
            double Likeness(Vector2Int origin) =>
                Math.Min(Share(walls, origin, true), Share(floor, origin, false));
            var best = LikelyOrigins(scene.Bounds, squares).Distinct()
                .OrderByDescending(Likeness)
                .ThenByDescending(origin => squares.Values.Count(Bordered(origin, 0).Contains))
                .First();
            IsSameLevel = Likeness(best) >= LeastLikeness;
            return best;
        }

        List<Vector2Int> Sample(Func<Vector2Int, bool> counts)
        {
            var cells = Cells().Where(counts).ToList();
            int stride = cells.Count / MostSamples + 1;
            return cells.Where((_, number) => number % stride == 0).ToList();
        }

        static IEnumerable<Vector2Int> Around(Vector2Int cell) =>
            Enumerable.Range(0, 9).Select(n => cell + new Vector2Int(n % 3 - 1, n / 3 - 1));

        IEnumerable<Vector2Int> LikelyOrigins(RectInt scene, Dictionary<int, Vector2Int> squares)
        {
            // The scene's corners are those of the walls, or of a border round the whole map.
            var guesses = new List<Vector2Int>();
            foreach (var map in new[] { exported.Bounds, Bordered(Vector2Int.zero, 1) })
                foreach (int x in new[] { scene.xMin - map.xMin, scene.xMax - map.xMax })
                    foreach (int y in new[] { scene.yMin - map.yMin, scene.yMax - map.yMax })
                        if (map.width > 0 && scene.width > 0) guesses.Add(new Vector2Int(x, y));
            foreach (var pair in squares.Take(8))
            {
                int[] start = data["agents"].Items[pair.Key]["start"].Ints;
                guesses.Add(pair.Value - new Vector2Int(start[0], start[1]));
            }
            return guesses.Concat(guesses.SelectMany(Around));
        }

        void MoveOnto(WallMap scene, RectInt area)
        {
            var corner = new Vector2Int(area.xMin, area.yMin);
            var shift = IsSameLevel ? Origin - corner : Vector2Int.zero;
            (Origin, size) = (corner, new Vector2Int(area.width, area.height));
            char NewMark(Vector2Int cell) => scene[corner + cell] ? '#'
                : IsSameLevel && char.IsDigit(MarkAt(cell - shift)) ? MarkAt(cell - shift) : '.';
            string marks = new string(Cells().Select(NewMark).ToArray());
            (data["width"].Number, data["height"].Number) = (size.x, size.y);
            data["map"].Items = Enumerable.Range(0, size.y)
                .Select(y => new Json { Text = marks.Substring(y * size.x, size.x) }).ToList();
            data["hierarchies"].Items.Clear();

            bool IsFloor(Vector2Int cell) =>
                area.Contains(corner + cell) && marks[cell.y * size.x + cell.x] != '#';
            void Shift(Json x, Json y) => (x.Number, y.Number) = (x.Int + shift.x, y.Int + shift.y);
            foreach (var zone in data["zones"].Items) Shift(zone["x"], zone["y"]);
            foreach (var agent in data["agents"].Items)
                Shift(agent["start"].Items[0], agent["start"].Items[1]);
            foreach (var (x, y) in Places())
            {
                var cell = Nearest(new Vector2Int(x.Int, y.Int) + shift, IsFloor);
                (x.Number, y.Number) = (cell.x, cell.y);
            }
        }

        // The coordinates of all that a character may have to walk to.
        IEnumerable<(Json X, Json Y)> Places()
        {
            var agents = data["agents"].Items;
            var points =
                data["search_points"].Items.Concat(agents.SelectMany(one => one["patrol"].Items));
            var orders = agents.Concat(agents.SelectMany(one => one["rules"].Items))
                .SelectMany(one => one["orders"].Items);
            var items = data["items"].Items
                .SelectMany(one => one["xs"].Items.Zip(one["ys"].Items, (x, y) => (x, y)));
            return points.Select(point => (point["x"], point["y"]))
                .Concat(orders.Select(order => (order["place_x"], order["place_y"])))
                .Concat(items);
        }
    }
}
