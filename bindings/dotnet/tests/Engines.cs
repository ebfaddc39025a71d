// Stand-ins for the engines' types, with only the members that the conversions use.
#pragma warning disable 1591

namespace UnityEngine {
public struct Vector2 {
    public float x, y;
    public Vector2(float a, float b) => (x, y) = (a, b);
}

public struct Vector3 {
    public float x, y, z;
    public Vector3(float a, float b, float c) => (x, y, z) = (a, b, c);
}

public struct Quaternion {
    public float x, y, z, w;
    public Quaternion(float a, float b, float c, float d) => (x, y, z, w) = (a, b, c, d);
}
}

namespace Godot {
public struct Vector2 {
    public float X, Y;
    public Vector2(float a, float b) => (X, Y) = (a, b);
}

public struct Vector3 {
    public float X, Y, Z;
    public Vector3(float a, float b, float c) => (X, Y, Z) = (a, b, c);
}

public struct Quaternion {
    public float X, Y, Z, W;
    public Quaternion(float a, float b, float c, float d) => (X, Y, Z, W) = (a, b, c, d);
}
}
