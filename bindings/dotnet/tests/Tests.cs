// Usage: Tests HEADERS EXPORTS [--other-precision]. It leaves mirror.cpp in the working folder.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Xml.Linq;
using Riposte;
using static Riposte.Native;

static unsafe class Tests {
    static void Expect(bool holds, [CallerLineNumber] int line = 0) {
        if (!holds)
            throw new Exception($"Tests.cs:{line} does not hold");
    }

    static void ExpectNone(string what, IEnumerable<string> names) {
        if (names.Any())
            throw new Exception($"{what}: {string.Join(", ", names)}");
    }

    static T Thrown<T>(Action action)
        where T : Exception {
        try {
            action();
        } catch (T error) {
            return error;
        }
        throw new Exception($"No {typeof(T).Name} was thrown");
    }

    static void Main(string[] arguments) {
        bool libraryFits = !arguments.Contains("--other-precision");
        string[] exports = File.ReadAllLines(arguments[1]);
        string headers = Mirror.ReadHeaders(arguments[0]);
        ExpectNone("Not in C#", Mirror.Missing(headers).Concat(exports.Except(Mirror.Imported)));
        ExpectNone("Not exported", Mirror.Imported.Except(exports));
        File.WriteAllLines("mirror.cpp", Mirror.Program(headers, libraryFits ? 12 : 0));
        Comments();
        Arithmetic();
        Conversions();
        KeptArraysTakeNoSpans();
        if (!libraryFits) {
            Expect(Thrown<RiposteException>(CheckLibrary).Status == R3_INVALID_ARGUMENT);
            return;
        }
        Errors();
        Buffers();
        Views();
        Text();
        foreach (Type example in new[] { typeof(Stack), typeof(Rain) }) {
            MethodInfo main = example.GetMethod("Main", BindingFlags.NonPublic | BindingFlags.Static);
            Expect(main.Invoke(null, null).Equals(0));
        }
        Console.WriteLine($"C# has all {exports.Length} functions of the library.");
    }

    static void Comments() {
        var members = XDocument.Load(Path.ChangeExtension(typeof(Tests).Assembly.Location, "xml"))
                          .Descendants("member")
                          .ToLookup(member => member.Attribute("name").Value.Split('(')[0]);
        ExpectNone("No comment", Mirror.Imported.Where(name => !members[$"M:Riposte.Native.{name}"].Any()));
        XElement[] rays = members["M:Riposte.Native.r3CastRays"].ToArray();
        Expect(rays.Length == 2 && rays.All(each => each.Element("summary").Element("c").Value == "rays"));
        Expect(rays[0].Element("remarks").Elements("para").Last().Value.StartsWith("Failures: "));
    }

    static void Arithmetic() {
        R3Vector a = new(1, 2, 3), b = new(4, 6, 8);
        Expect(a + b == new R3Vector(5, 8, 11) && b - a == new R3Vector(3, 4, 5) && a != b);
        Expect(2 * a == a * 2 && b / 2 == new R3Vector(2, 3, 4) && -a == new R3Vector(-1, -2, -3));
        Expect(new R2Vector(1, 2) - new R2Vector(3, 5) / 2 == new R2Vector(-0.5f, -0.5f));
        Expect(new R2Vector(0.5f, -2).ToString() == "(0.5, -2)");
        R3Pose flip = new(a, new R3Rotation(0, 1, 0, 0)), shift = r3TranslationPose(b);
        Expect((flip * shift).translation == new R3Vector(-3, 8, -5) && flip *shift *a == flip *(shift * a));
        Expect(flip * R3Pose.Identity == flip && R2Pose.Identity == new R2Pose());
        R3Vector unknown = new(float.NaN, 0, 0), copy = unknown;
        Expect(unknown != copy && unknown.Equals(copy));
        Expect(new HashSet<R3Vector> { a, b, b - a + a, new(), -new R3Vector() }.Count == 3);
    }

    static void Conversions() {
        R2Vector flat = new(1, 2);
        R3Vector vector = new(1, 2, 3);
        R3Rotation rotation = new(1, 2, 3, 4);
        Expect(flat.Equals(new Vector2(1, 2)) && (Vector2)flat == new Vector2(1, 2));
        Expect(vector.Equals(new Vector3(1, 2, 3)) && (Vector3)vector == new Vector3(1, 2, 3));
        Expect(rotation.Equals(new Quaternion(1, 2, 3, 4)) &&
               (Quaternion)rotation == new Quaternion(1, 2, 3, 4));
        Expect(flat == (UnityEngine.Vector2)flat && flat == (Godot.Vector2)flat);
        Expect(vector == (UnityEngine.Vector3)vector && vector == (Godot.Vector3)vector);
        Expect(rotation == (UnityEngine.Quaternion)rotation && rotation == (Godot.Quaternion)rotation);
    }

    /// <summary>The collector could move an array while a description still pointed to it.</summary>
    static void KeptArraysTakeNoSpans() {
        string[] keepers = { "r3ShapeDesc_SetTrimesh", "r2SoftBodyDesc_SetMasses", "r3FrustumRegion",
                             "r3VolumetricSoftBodyDesc" };
        ExpectNone("Overloaded", keepers.Where(name => typeof(Native).GetMember(name).Length != 1));
    }

    static void Errors() {
        CheckLibrary();
        r2RigidBody_Position(R2_INVALID_RIGID_BODY_HANDLE);
        Check3D();
        var error = Thrown<RiposteException>(Check2D);
        Expect(error.Status == R2_NULL_POINTER && error.Message.StartsWith("r2RigidBody_Position: "));
    }

    static void Buffers() {
        IntPtr world = r2NewWorld();
        R2RigidBodyDesc desc = r2DynamicRigidBodyDesc();
        R2RigidBodyHandle[] bodies = { r2InsertRigidBody(world, &desc), r2InsertRigidBody(world, &desc) };
        Expect(r2RigidBodyHandles(world, default) == 2 && r2LastStatus() == R2_OK);
        var listed = new R2RigidBodyHandle[3];
        Expect(r2RigidBodyHandles(world, listed.AsSpan(0, 1)) == 2 && listed[0] == default);
        Expect(Thrown<RiposteException>(Check2D).Status == R2_BUFFER_TOO_SMALL);
        Expect(r2RigidBodyHandles(world, listed.AsSpan(1)) == 2 && listed[0] == default);
        Expect(listed.Skip(1).ToHashSet().SetEquals(bodies) && bodies[0] != bodies[1]);

        Span<R2RigidBodyState> states = stackalloc R2RigidBodyState[2];
        Expect(r2RigidBodyReadStates(world, bodies, states) == 2);
        states[1].linvel = new R2Vector(3, 4);
        Expect(r2RigidBodyWriteStates(world, bodies, states, R2_STATE_LINVEL, 1) == R2_OK);
        Expect(r2RigidBody_Linvel(bodies[1]) == new R2Vector(3, 4));
        r2FreeWorld(world);
    }

    static void Views() {
        IntPtr world = r3NewWorld();
        R3ColliderDesc hull = r3DefaultColliderDesc();
        R3Vector[] corners = { new(0, 0, 0), new(1, 0, 0), new(0, 1, 0), new(0, 0, 1) };
        fixed(R3Vector *pinned = corners) {
            r3ShapeDesc_SetConvexHull(&hull.shape, new R3VectorView(pinned, corners.Length));
            Expect(hull.shape.vertices.AsSpan().SequenceEqual(corners));
            r3InsertColliderWithoutParent(world, &hull);
            Check3D();
        }
        Thrown<OverflowException>(() => new R3VectorView(null, -1));
        IntPtr bytes = r3SerializeWorld(world);
        byte[] saved = r3Bytes_Data(bytes).AsSpan().ToArray();
        r3FreeBytes(bytes);
        IntPtr twin = r3DeserializeWorld(saved);
        Check3D();
        Expect(r3StateHash(twin) == r3StateHash(world) && (int)r3ColliderCount(twin) == 1);
        r3FreeWorld(twin);
        r3FreeWorld(world);
    }

    static void Text() {
        Expect(ReadString(null) == null && ReadString(r3Version()).Contains('.'));
        R3UrdfLoaderOptions options = r3DefaultUrdfLoaderOptions();
        IntPtr robot = r3UrdfRobotFromString("<robot name='r'><link name='a'/></robot>", null, &options);
        Check3D();
        r3FreeUrdfRobot(robot);
        r3UrdfRobotFromFile("bras-cassé.urdf", &options);
        Expect(Thrown<RiposteException>(Check3D).Message.Contains("bras-cassé.urdf"));
        Expect(Thrown<ArgumentException>(() => r3UrdfRobotFromFile("a\0b", null)).ParamName == "path");
    }
}
