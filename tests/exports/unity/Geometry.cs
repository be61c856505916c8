// Stand-ins for Unity's vectors, rectangles and rotations.

using System;
using N = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 up => new(0, 1, 0);
        public Vector3 normalized => Of(N.Vector3.Normalize(Own));
        internal N.Vector3 Own => new(x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.Own + b.Own);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Own - b.Own);
        public static Vector3 operator *(Vector3 a, float times) => Of(a.Own * times);
        // Vectors that are very near each other are equal.
        public static bool operator ==(Vector3 a, Vector3 b) => (a.Own - b.Own).Length() < 1e-5f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public override bool Equals(object? other) => other is Vector3 one && Own == one.Own;
        public override int GetHashCode() => Own.GetHashCode();

        public static float Dot(Vector3 a, Vector3 b) => N.Vector3.Dot(a.Own, b.Own);
        public static Vector3 Cross(Vector3 a, Vector3 b) => Of(N.Vector3.Cross(a.Own, b.Own));
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) =>
            a + (b - a) * Math.Clamp(t, 0, 1);
        internal static Vector3 Of(N.Vector3 one) => new(one.X, one.Y, one.Z);
    }

    public record struct Vector4(float x, float y, float z, float w)
    {
        public static implicit operator Vector4(Vector3 one) => new(one.x, one.y, one.z, 0);
        internal Vector3 Xyz => new(x, y, z);
    }

    public record struct Vector2Int(int x, int y)
    {
        public static Vector2Int zero => default;
        public static Vector2Int operator +(Vector2Int a, Vector2Int b) =>
            new(a.x + b.x, a.y + b.y);
        public static Vector2Int operator -(Vector2Int a, Vector2Int b) =>
            new(a.x - b.x, a.y - b.y);
    }

    public record struct Vector3Int(int x, int y, int z)
    {
        public static Vector3Int zero => default;
        public static implicit operator Vector3(Vector3Int one) => new(one.x, one.y, one.z);
        public static Vector3Int operator +(Vector3Int a, Vector3Int b) =>
            new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3Int FloorToInt(Vector3 one) =>
            new((int)MathF.Floor(one.x), (int)MathF.Floor(one.y), (int)MathF.Floor(one.z));
    }

    // The greatest coordinates of these two lie just outside them.
    public record struct RectInt(int xMin, int yMin, int width, int height)
    {
        public int xMax => xMin + width;
        public int yMax => yMin + height;
        public bool Contains(Vector2Int at) =>
            at.x >= xMin && at.x < xMax && at.y >= yMin && at.y < yMax;
    }

    public record struct BoundsInt(int xMin, int yMin, int xMax, int yMax)
    {
        public Vector3Int size => new(xMax - xMin, yMax - yMin, 1);
    }

    public record struct Color(float r, float g, float b, float a = 1);

    public record struct Matrix4x4(
        Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3)
    {
        public Vector3 MultiplyPoint3x4(Vector3 at) =>
            column0.Xyz * at.x + column1.Xyz * at.y + column2.Xyz * at.z + column3.Xyz;
    }

    public record struct Quaternion(N.Quaternion Own)
    {
        public static Quaternion identity => new(N.Quaternion.Identity);

        public static Quaternion operator *(Quaternion a, Quaternion b) => new(a.Own * b.Own);
        public static Vector3 operator *(Quaternion turn, Vector3 one) =>
            Vector3.Of(N.Vector3.Transform(one.Own, turn.Own));
        public static Quaternion Inverse(Quaternion turn) => new(N.Quaternion.Inverse(turn.Own));
        // 90 degrees about z turns x into y.
        public static Quaternion AngleAxis(float degrees, Vector3 axis) =>
            new(N.Quaternion.CreateFromAxisAngle(axis.normalized.Own, degrees / Mathf.Rad2Deg));
    }

    public static class Mathf
    {
        public const float Rad2Deg = 180 / MathF.PI;

        public static float Atan2(float y, float x) => MathF.Atan2(y, x);
        public static int Clamp(int value, int least, int most) => Math.Clamp(value, least, most);
        public static float Repeat(float t, float length) => t - MathF.Floor(t / length) * length;
        public static float MoveTowardsAngle(float current, float target, float most) =>
            current + Math.Clamp(Repeat(target - current + 180, 360) - 180, -most, most);
    }
}
