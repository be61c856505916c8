#nullable enable
using UnityEngine;

namespace Xolemas
{
    /// <summary>Draws as gizmos what a team sees, thinks and knows of the level.</summary>
    static class DebugDrawing
    {
        static readonly Color Calm = new Color(1, 0.93f, 0.6f, 0.25f);
        static readonly Color Alarmed = new Color(1, 0.3f, 0.3f, 0.35f);
        static readonly Color Wall = new Color(1, 0.2f, 0.6f, 0.35f);
        static readonly Color Zone = new Color(0.24f, 0.86f, 0.59f, 0.25f);
        static readonly Color Item = new Color(1, 0.82f, 0.25f);

        public static void Draw(XolemasTeam team, Session session, SceneLevel level)
        {
            // The gizmos' coordinates are cells.
            var (usual, corner) = (Gizmos.matrix, level.PositionOf(0, 0));
            Gizmos.matrix = new Matrix4x4(
                level.Along(1, 0), level.Along(0, 1), level.Normal,
                new Vector4(corner.x, corner.y, corner.z, 1));
            if (team.debugLevel) DrawLevel(session.World);
            var present = session.Characters.FindAll(one => one.Agent.IsPresent && one.IsInScene);
            foreach (var character in present)
            {
                Gizmos.color = character.Agent.Contact == Runtime.Seen ? Alarmed : Calm;
                if (team.debugCones)
                    foreach (var cell in character.View) Shade(cell.x, cell.y, 1, 1);
            }
            Gizmos.matrix = usual;
#if UNITY_EDITOR
            foreach (var character in present)
                if (team.debugRules)
                    UnityEditor.Handles.Label(
                        character.Object.transform.position + level.Along(0.6f, -0.6f),
                        character.Thought);
#endif
        }

        static void DrawLevel(Runtime.World world)
        {
            Gizmos.color = Wall;
            for (int y = 0; y < world.Grid.Height; y++)
                for (int x = 0, first = 0; x <= world.Grid.Width; x++)
                {
                    if (x < world.Grid.Width && Runtime.IsSolid(world.Grid, x, y)) continue;
                    if (x > first) Shade(first, y, x - first, 1);
                    first = x + 1;
                }
            Gizmos.color = Zone;
            foreach (var zone in world.Scenario.Zones)
                Shade(zone.X, zone.Y, zone.Width, zone.Height);
            Gizmos.color = Item;
            foreach (var item in world.Items)
                if (item.IsLeft)
                    Gizmos.DrawCube(new Vector3(item.X, item.Y, 0), new Vector3(0.3f, 0.3f, 0.02f));
        }

        static void Shade(int x, int y, int width, int height) => Gizmos.DrawCube(
            new Vector3(x + (width - 1) / 2f, y + (height - 1) / 2f, 0),
            new Vector3(width, height, 0.01f));
    }
}
