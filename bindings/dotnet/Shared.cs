// What is alike in both dimensions, for 3D. The arithmetic is that of riposte_math.h, step for step.
namespace Riposte {
public static unsafe partial class Native {
    /// <summary>Half a turn, in radians.</summary>
    public const Real R3_PI = (Real)System.Math.PI;

    /// <summary>Throws a <see cref="RiposteException"/> if this thread's last 3D call failed.</summary>
    public static void Check3D() {
        uint status = r3LastStatus();
        if (status != R3_OK)
            throw new RiposteException(status, ReadString(r3LastError()));
    }

    /// <summary>The Euclidean length.</summary>
    public static Real r3VectorLength(R3Vector vector) {
        return (Real)System.Math.Sqrt(r3VectorDot(vector, vector));
    }

    /// <summary>Scaled to unit length. The zero vector stays zero.</summary>
    public static R3Vector r3VectorNormalize(R3Vector vector) {
        Real length = r3VectorLength(vector);
        return r3VectorScale(vector, length > 0 ? 1 / length : 0);
    }

    /// <summary>The rotation, and then the translation.</summary>
    public static R3Pose r3Pose(R3Vector translation, R3Rotation rotation) {
        return new R3Pose(translation, rotation);
    }

    /// <summary>A pose that does not turn.</summary>
    public static R3Pose r3TranslationPose(R3Vector translation) => r3Pose(translation, R3Rotation.Identity);

    /// <summary>Takes a point from the pose's own frame to the outer one.</summary>
    public static R3Vector r3PoseTransformPoint(R3Pose pose, R3Vector point) {
        return pose.rotation * point + pose.translation;
    }

    /// <summary>The pose that undoes this one.</summary>
    public static R3Pose r3PoseInverse(R3Pose pose) {
        R3Rotation back = r3RotationInverse(pose.rotation);
        return r3Pose(back * -pose.translation, back);
    }
}

public partial struct R3Vector {
    public static R3Vector operator +(R3Vector a, R3Vector b) => Native.r3VectorAdd(a, b);
    public static R3Vector operator -(R3Vector a, R3Vector b) => Native.r3VectorSub(a, b);
    public static R3Vector operator -(R3Vector vector) => vector * -1;
    public static R3Vector operator *(R3Vector vector, Real factor) => Native.r3VectorScale(vector, factor);
    public static R3Vector operator *(Real factor, R3Vector vector) => vector * factor;
    /// <summary>Multiplies by the reciprocal.</summary>
    public static R3Vector operator /(R3Vector vector, Real divisor) => vector * (1 / divisor);
}

public partial struct R3Rotation {
    /// <summary><c>b</c>, and then <c>a</c>.</summary>
    public static R3Rotation operator *(R3Rotation a, R3Rotation b) => Native.r3RotationMul(a, b);
    /// <summary>The vector, turned.</summary>
    public static R3Vector operator *(R3Rotation a, R3Vector b) => Native.r3RotationTransformVector(a, b);
}

public partial struct R3Pose {
    /// <summary>Neither moves nor turns.</summary>
    public static R3Pose Identity => Native.r3TranslationPose(new R3Vector());
    /// <summary><c>b</c>, and then <c>a</c>.</summary>
    public static R3Pose operator *(R3Pose a, R3Pose b) {
        return new R3Pose(a * b.translation, a.rotation * b.rotation);
    }
    /// <summary>Takes a point from the pose's own frame to the outer one.</summary>
    public static R3Vector operator *(R3Pose a, R3Vector point) => Native.r3PoseTransformPoint(a, point);
}
}
