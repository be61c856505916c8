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

        /// <summary>The least rectangle that holds all walls. It is empty if there are none.</summary>
        public RectInt Bounds { get; private set; }

        public bool this[int x, int y] => area.Contains(new Vector2Int(x, y)) && walls[Index(x, y)];

        /// <summary>The least rectangle that holds another, which may be empty, and a square.</summary>
        public static RectInt Including(RectInt old, int x, int y)
        {
            if (old.width == 0) return new RectInt(x, y, 1, 1);
            int left = Math.Min(old.xMin, x), top = Math.Min(old.yMin, y);
            int right = Math.Max(old.xMax, x + 1), bottom = Math.Max(old.yMax, y + 1);
            return new RectInt(left, top, right - left, bottom - top);
        }

        public void Add(int x, int y)
        {
            walls[Index(x, y)] = true;
            Bounds = Including(Bounds, x, y);
        }

        int Index(int x, int y) => (y - area.yMin) * area.width + x - area.xMin;
    }
}
