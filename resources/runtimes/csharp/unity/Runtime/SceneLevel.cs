#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Xolemas
{
    /// <summary>
    /// The level in a scene: where its cells are, and which of its tiles are walls.
    /// </summary>
    /// <remarks>
    /// A tilemap's y grows upwards, and a cell's downwards. So a "square" here is a tile with its y
    /// negated, and a cell is a square less Origin.
    /// </remarks>
    sealed class SceneLevel : IDisposable
    {
        readonly Tilemap? tilemap;
        readonly Transform owner;
        readonly HashSet<Vector3Int> changedTiles = new();
        readonly BoundsInt bounds;
        int rowsRead;

        /// <summary>Without a tilemap, a cell is one of the owner's units.</summary>
        public SceneLevel(Tilemap? walls, Transform owner)
        {
            this.owner = owner;
            if (walls == null) return;
            if (walls.cellLayout == GridLayout.CellLayout.Hexagon)
                throw new ArgumentException($"the cells of \"{walls.name}\" must not be hexagons");
            tilemap = walls;
            bounds = walls.cellBounds;
            Walls = new WallMap(
                new RectInt(bounds.xMin, 1 - bounds.yMax, bounds.size.x, bounds.size.y));
            Tilemap.tilemapTileChanged += NoteChanges;
        }

        /// <summary>By square, as they were when first read; or null without a tilemap.</summary>
        public WallMap? Walls { get; }

        /// <summary>The square of the cell at the top left.</summary>
        public Vector2Int Origin { get; set; }

        /// <summary>Whether the tilemap was destroyed.</summary>
        public bool IsGone => Walls != null && tilemap == null;

        /// <summary>The axis about which a positive angle turns clockwise on the map.</summary>
        public Vector3 Normal => Vector3.Cross(Along(1, 0), Along(0, 1)).normalized;

        public void Dispose() => Tilemap.tilemapTileChanged -= NoteChanges;

        /// <summary>Reads rows until a deadline, and returns whether all are read.</summary>
        public bool ReadWalls(Deadline deadline)
        {
            while (Walls != null && rowsRead < bounds.size.y)
            {
                int y = bounds.yMin + rowsRead++;
                for (int x = bounds.xMin; x < bounds.xMax; x++)
                    if (IsWall(new Vector3Int(x, y, 0))) Walls.Add(new Vector2Int(x, -y));
                if (deadline.HasPassed) return rowsRead == bounds.size.y;
            }
            return true;
        }

        /// <summary>The cells whose tiles have changed since the last call.</summary>
        public List<(Vector2Int Cell, bool IsWall)> TakeChanges()
        {
            var changes = new List<(Vector2Int, bool)>();
            foreach (var tile in changedTiles)
                changes.Add((new Vector2Int(tile.x, -tile.y) - Origin, IsWall(tile)));
            changedTiles.Clear();
            return changes;
        }

        public Vector2Int CellAt(Vector3 position)
        {
            var tile = tilemap != null ? tilemap.WorldToCell(position)
                : Vector3Int.FloorToInt(owner.InverseTransformPoint(position) + Vector3.up);
            return new Vector2Int(tile.x, -tile.y) - Origin;
        }

        /// <summary>
        /// The position of a place on the map. A cell's centre has whole numbers.
        /// </summary>
        public Vector3 PositionOf(float x, float y)
        {
            var inTiles = new Vector3(Origin.x + x + 0.5f, 0.5f - Origin.y - y, 0);
            return tilemap != null ? tilemap.LocalToWorld(tilemap.CellToLocalInterpolated(inTiles))
                : owner.TransformPoint(inTiles - Vector3.up);
        }

        /// <summary>An offset in cells, in the world's units.</summary>
        public Vector3 Along(float x, float y) => PositionOf(x, y) - PositionOf(0, 0);

        bool IsWall(Vector3Int tile) =>
            tilemap!.HasTile(tile) && tilemap.GetColliderType(tile) != Tile.ColliderType.None;

        void NoteChanges(Tilemap changed, Tilemap.SyncTile[] tiles)
        {
            if (changed != tilemap) return;
            foreach (var tile in tiles)
                if (tile.position.z == 0) changedTiles.Add(tile.position);
        }
    }
}
