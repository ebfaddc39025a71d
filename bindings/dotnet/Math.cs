// The functions of riposte_math.h that differ between the dimensions, step for step.
namespace Riposte {
public partial struct R2Rotation {
    /// <summary>Does not turn.</summary>
    public static R2Rotation Identity => new R2Rotation(0);
}

public partial struct R3Rotation {
    /// <summary>Does not turn. A rotation filled with zeros is an error.</summary>
    public static R3Rotation Identity => new R3Rotation(0, 0, 0, 1);
}

public static partial class Native {
    /// <summary>From its coordinates.</summary>
    public static R2Vector r2Vector(Real x, Real y) => new R2Vector(x, y);

    /// <summary><c>a</c> plus <c>b</c>.</summary>
    public static R2Vector r2VectorAdd(R2Vector a, R2Vector b) => r2Vector(a.x + b.x, a.y + b.y);

    /// <summary><c>a</c> minus <c>b</c>.</summary>
    public static R2Vector r2VectorSub(R2Vector a, R2Vector b) => r2Vector(a.x - b.x, a.y - b.y);

    /// <summary>Each coordinate times <c>scale</c>.</summary>
    public static R2Vector r2VectorScale(R2Vector vector, Real scale) {
        return r2Vector(vector.x * scale, vector.y * scale);
    }

    /// <summary>The scalar product.</summary>
    public static Real r2VectorDot(R2Vector a, R2Vector b) => a.x * b.x + a.y * b.y;

    /// <summary>By <c>angle</c> radians, counter-clockwise.</summary>
    public static R2Rotation r2Rotation(Real angle) => new R2Rotation(angle);

    /// <summary><c>b</c>, and then <c>a</c>.</summary>
    public static R2Rotation r2RotationMul(R2Rotation a, R2Rotation b) => r2Rotation(a.angle + b.angle);

    /// <summary>The rotation that undoes this one.</summary>
    public static R2Rotation r2RotationInverse(R2Rotation rotation) => r2Rotation(-rotation.angle);

    /// <summary>The vector, turned.</summary>
    public static R2Vector r2RotationTransformVector(R2Rotation rotation, R2Vector vector) {
        Real sine = r2Sin(rotation.angle), cosine = r2Cos(rotation.angle);
        return r2Vector(cosine * vector.x - sine * vector.y, sine * vector.x + cosine * vector.y);
    }

    /// <summary>A centre in metres, a mass in kilograms, and the inertia about that centre.</summary>
    public static R2MassProperties r2MassProperties(R2Vector local_com, Real mass, Real principal_inertia) {
        return new R2MassProperties { local_com = local_com, mass = mass,
                                      principal_inertia = principal_inertia };
    }

    /// <summary>From its coordinates.</summary>
    public static R3Vector r3Vector(Real x, Real y, Real z) => new R3Vector(x, y, z);

    /// <summary><c>a</c> plus <c>b</c>.</summary>
    public static R3Vector r3VectorAdd(R3Vector a, R3Vector b) => r3Vector(a.x + b.x, a.y + b.y, a.z + b.z);

    /// <summary><c>a</c> minus <c>b</c>.</summary>
    public static R3Vector r3VectorSub(R3Vector a, R3Vector b) => r3Vector(a.x - b.x, a.y - b.y, a.z - b.z);

    /// <summary>Each coordinate times <c>scale</c>.</summary>
    public static R3Vector r3VectorScale(R3Vector vector, Real scale) {
        return r3Vector(vector.x * scale, vector.y * scale, vector.z * scale);
    }

    /// <summary>The scalar product.</summary>
    public static Real r3VectorDot(R3Vector a, R3Vector b) => a.x * b.x + a.y * b.y + a.z * b.z;

    /// <summary>The right-handed vector product.</summary>
    public static R3Vector r3VectorCross(R3Vector a, R3Vector b) {
        return r3Vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    /// <summary>By <c>angle</c> radians about an axis of any length. A zero axis does not turn.</summary>
    public static R3Rotation r3RotationFromAxisAngle(R3Vector axis, Real angle) {
        Real half = r3VectorLength(axis) > 0 ? angle / 2 : 0;
        R3Vector part = r3VectorNormalize(axis) * r3Sin(half);
        return new R3Rotation(part.x, part.y, part.z, r3Cos(half));
    }

    /// <summary><c>b</c>, and then <c>a</c>.</summary>
    public static R3Rotation r3RotationMul(R3Rotation a, R3Rotation b) {
        Real x = a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y;
        Real y = a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z;
        Real z = a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x;
        Real w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z;
        return new R3Rotation(x, y, z, w);
    }

    /// <summary>The rotation that undoes this one.</summary>
    public static R3Rotation r3RotationInverse(R3Rotation rotation) {
        return new R3Rotation(-rotation.x, -rotation.y, -rotation.z, rotation.w);
    }

    /// <summary>The vector, turned.</summary>
    public static R3Vector r3RotationTransformVector(R3Rotation rotation, R3Vector vector) {
        R3Vector part = r3Vector(rotation.x, rotation.y, rotation.z);
        R3Vector swing = r3VectorCross(part, vector) * 2;
        return vector + (swing * rotation.w + r3VectorCross(part, swing));
    }

    /// <summary>A centre in metres, a mass in kilograms, and the inertia about X, Y and Z there.</summary>
    public static R3MassProperties r3MassProperties(R3Vector local_com, Real mass,
                                                    R3Vector principal_inertia) {
        return new R3MassProperties { local_com = local_com, mass = mass,
                                      principal_inertia = principal_inertia,
                                      principal_inertia_local_frame = R3Rotation.Identity };
    }
}
}
