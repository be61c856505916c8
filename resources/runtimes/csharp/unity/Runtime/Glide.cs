#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Xolemas
{
    /// <summary>The smooth path of one character.</summary>
    /// <remarks>
    /// A pose has x and y in cells, and z in quarter turns. Poses go on counting over a wrapping
    /// edge, and times are in turns.
    /// </remarks>
    sealed class Glide
    {
        // One that has fallen behind takes at least this long for a move.
        const double ShortestMove = 0.5;

        readonly List<(Vector3 Pose, double Time)> waypoints = new();
        // Where it stands by the rules, and the move that it is expected to make from there.
        Vector3Int landed, planned;
        Vector3 shown;
        double now;

        public Glide(Vector3Int pose, double time) => (landed, shown, now) = (pose, pose, time);

        /// <summary>The step that it last set out on; or zero.</summary>
        public Vector2Int Direction { get; private set; }

        /// <summary>
        /// Heads for the end of a move, in place of any other that has yet to land.
        /// </summary>
        public void Plan(Vector3Int move, double arrival)
        {
            if (move == planned) return;
            if (planned != Vector3Int.zero && waypoints.Count > 0)
                waypoints.RemoveAt(waypoints.Count - 1);
            planned = move;
            if (move.x != 0 || move.y != 0) Direction = new Vector2Int(move.x, move.y);
            double earliest = (waypoints.Count > 0 ? waypoints[^1].Time : now) + ShortestMove;
            waypoints.Add(
                (landed + move, move == Vector3Int.zero ? earliest : Math.Max(arrival, earliest)));
        }

        /// <summary>Notes the move that the character has made by the rules.</summary>
        public void Land(Vector3Int move)
        {
            Plan(move, now);
            (landed, planned) = (landed + move, Vector3Int.zero);
        }

        /// <summary>The pose at a time. It never goes back in time.</summary>
        public Vector3 Advance(double time)
        {
            while (waypoints.Count > 0 && time >= waypoints[0].Time)
            {
                (shown, now) = waypoints[0];
                waypoints.RemoveAt(0);
            }
            if (waypoints.Count > 0 && time > now)
                shown = Vector3.Lerp(
                    shown, waypoints[0].Pose, (float)((time - now) / (waypoints[0].Time - now)));
            now = Math.Max(now, time);
            return shown;
        }
    }
}
