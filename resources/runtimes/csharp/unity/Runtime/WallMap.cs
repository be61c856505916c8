#nullable enable
using System;
using UnityEngine;

namespace Xolemas
{
    /// <summary>Which squares of a rectangle are walls. Those outside it are not.</summary>
    sealed class WallMap
    {
        readonly RectInt area;
        readonly bool[] walls;

        public WallMap(RectInt area)
        {
            this.area = area;
            walls = new bool[area.width * area.height];
        }

        /// <summary>
        /// The least rectangle that holds all walls. It is empty if there are none.
        /// </summary>
        public RectInt Bounds { get; private set; }

        public bool this[Vector2Int square] => area.Contains(square) && walls[Index(square)];

        /// <summary>
        /// The least rectangle that holds another, which may be empty, and a square.
        /// </summary>
        public static RectInt Including(RectInt old, Vector2Int square)
        {
            var (x, y) = (square.x, square.y);
            if (old.width == 0) return new RectInt(x, y, 1, 1);
            int left = Math.Min(old.xMin, x), top = Math.Min(old.yMin, y);
            int right = Math.Max(old.xMax, x + 1), bottom = Math.Max(old.yMax, y + 1);
            return new RectInt(left, top, right - left, bottom - top);
        }

        public void Add(Vector2Int square)
        {
            walls[Index(square)] = true;
            Bounds = Including(Bounds, square);
        }

        int Index(Vector2Int square) => (square.y - area.yMin) * area.width + square.x - area.xMin;
    }
}
