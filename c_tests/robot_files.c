/* The loaders through the C interface. The readers' own tests are in crates/robots. */
#include "aligned.h"
#include "robots.h"

#if defined __unix__ && !defined __EMSCRIPTEN__
#include <sys/resource.h>
#endif

static const char tetrahedron[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 1\nvt 1 1\n"
                                  "f 1/1 3/3 2/2\nf 1/1 2/2 4/4\nf 1/1 4/4 3/3\nf 2/2 3/3 4/4\n";

#define MASS                                                                                                 \
    "<inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='1' ixy='0' ixz='0' iyz='0'/></inertial>"

static const char arm[] =
    "<robot name='arm'><link name='base'>" MASS
    "<collision><geometry><mesh filename='package://kit/part.OBJ'/>"
    "</geometry></collision><visual><geometry><sphere radius='1'/></geometry></visual></link>\n"
    "<link name='finger'>" MASS "</link><link name='wheel'>" MASS "</link><link name='tool'/>\n"
    "<joint name='spin' type='continuous'><parent link='base'/><child link='wheel'/><axis xyz='0 0 "
    "1'/></joint>\n"
    "<joint name='slide' type='prismatic'><parent link='base'/><child link='finger'/><limit lower='-9' "
    "upper='9' effort='3'/>"
    "<mimic joint='spin' multiplier='2'/></joint>\n<gazebo/>"
    "<joint name='mount' type='fixed'><parent link='finger'/><child link='tool'/><origin xyz='0 1 "
    "0'/></joint></robot>";

static R3Bool RAPIER_CALL resolve(void *data, const char *path, R3ByteView *contents) {
    ++*(int *)data;
    *contents = (R3ByteView){(const uint8_t *)tetrahedron, strlen(tetrahedron)};
    return !strcmp(path, "packages/kit/part.OBJ") || !strcmp(path, "part.obj");
}

static bool has_name(const R3RobotModel *model, uint32_t list, size_t index, const char *part) {
    char name[200];
    r3RobotModel_Name(model, list, index, name, sizeof name);
    return strstr(name, part);
}

static void a_urdf_robot_loads_through_a_resolver_and_mimics(void) {
    int calls = 0;
    R3FileSource source = text_source("arm.urdf", arm);
    source.resolver = resolve, source.userData = &calls, source.packagePath = "packages";
    R3UrdfLoaderOptions options = r3DefaultUrdfLoaderOptions();
    options.makeRootsFixed = 1, options.shift = at(0, 0, 1);
    R3UrdfRobot *loaded = r3UrdfRobotFromSource(&source, &options);
    r3UrdfRobot_AppendTransform(loaded, at(0, 0, 2));
    const R3RobotModel *model = r3UrdfRobot_Model(loaded);
    CHECK(calls > 0 && r3RobotModel_Count(model, R3_ROBOT_IGNORED) == 1);
    CHECK(has_name(model, R3_ROBOT_IGNORED, 0, "arm.urdf:5") &&
          has_name(model, R3_ROBOT_IGNORED, 0, "gazebo"));
    CHECK(r3RobotModel_VisualCount(model, 1) == 1 &&
          !r3MjcfVisualMesh_Info(r3RobotModel_Visual(model, 1, 0)).is_trimesh);
    CHECK(r3RobotModel_Joint(model, r3RobotModel_Find(model, R3_ROBOT_JOINTS, "slide")).effortRange.max == 3);
    CHECK_FAILS(r3RobotModel_Find(model, R3_ROBOT_JOINTS, "elbow"), R3_NOT_FOUND, "elbow");
    for (int is_multibody = 0; is_multibody < 2; is_multibody++) {
        World *world = r3NewWorld();
        R3UrdfRobotHandles *handles = is_multibody ? r3UrdfRobot_InsertUsingMultibodyJoints(world, loaded, 0)
                                                   : r3UrdfRobot_InsertUsingImpulseJoints(world, loaded);
        const R3Robot *robot = r3UrdfRobotHandles_Robot(handles);
        Body bodies[3];
        CHECK(r3UrdfRobotHandles_Bodies(handles, bodies, 3) == 3);
        CHECK(has_name(model, R3_ROBOT_BODIES, r3Robot_BodyIndex(robot, bodies[1]), "finger"));
        CHECK(r3Robot_ColliderIndex(robot, r3Robot_Collider(robot, 0)) == 0);
        Real forces[8] = {0};
        size_t first =
            r3RobotModel_Joint(model, r3RobotModel_Find(model, R3_ROBOT_JOINTS, "spin")).firstVelocity;
        forces[first] = 5;
        r3Robot_SetForces(robot, forces, r3Robot_Velocities(robot, NULL, 0));
        simulate(world, 1);
        CHECK_NEAR(entry(r3Robot_Velocities, robot, first), 1, 0.005);
        CHECK_VECTOR_NEAR(
            r3Robot_SitePose(robot, r3RobotModel_Find(model, R3_ROBOT_SITES, "tool")).translation,
            vec(1, 1, 3), 0.01);
        r3FreeUrdfRobotHandles(handles), r3FreeWorld(world);
    }
    r3FreeUrdfRobot(loaded);
}

static void errors_name_the_file_the_line_and_the_cause(void) {
    R3UrdfLoaderOptions options = r3DefaultUrdfLoaderOptions();
    write_text("robot_files.urdf", arm);
    CHECK_FAILS(r3UrdfRobotFromFile("robot_files.urdf", &options), R3_INVALID_ARGUMENT, "robot_files.urdf:1");
    CHECK_FAILS(r3UrdfRobotFromString(arm, NULL, &options), R3_INVALID_ARGUMENT, "part.OBJ");
    CHECK_FAILS(load_mjcf("<mujoco>\n<worldbody>\n<geom size='0,5'/></worldbody></mujoco>"),
                R3_INVALID_ARGUMENT, "model.xml:3");
    CHECK_FAILS(load_mjcf("<!DOCTYPE a [<!ENTITY b 'c'>]><mujoco model='&b;'/>"), R3_INVALID_ARGUMENT,
                "model.xml");

    /* A resolver hides the disk. */
    int calls = 0;
    R3FileSource source = {.path = "robot_files.urdf", .resolver = resolve, .userData = &calls};
    CHECK_FAILS(r3UrdfRobotFromSource(&source, &options), R3_INVALID_ARGUMENT, "robot_files.urdf");
    CHECK(calls > 0 && !strstr(r3LastError(), "part"));
    R3MjcfLoaderOptions mjcf = r3DefaultMjcfLoaderOptions();
    write_text("robot_files.xml", "<mujoco><include file='robot_files.xml'/></mujoco>");
    CHECK_FAILS(r3MjcfRobotFromFile("robot_files.xml", &mjcf), R3_INVALID_ARGUMENT, "include");
}

static void keyframes_pose_a_body_with_several_joints(void) {
    R3MjcfRobot *loaded =
        load_mjcf("\xef\xbb\xbf<mujoco>\r\n<worldbody><body name='root'><freejoint/><geom size='.1'/>"
                  "<body name='tip'><joint name='x' type='slide' axis='1 0 0'/><joint/><geom "
                  "size='.1'/></body></body></worldbody>"
                  "<actuator><position joint='x'/></actuator><keyframe><key name='up' qpos='0 0 2 0 0 0 1 .5 "
                  "0' qvel='0 0 0 1 0 0 0 0'/>"
                  "</keyframe></mujoco>");
    r3MjcfRobot_AppendTransform(loaded, at(3, 0, 0));
    r3MjcfRobot_AppendKeyframe(loaded, loaded, 0);
    CHECK(r3MjcfRobot_BodyCount(loaded) == 4 && r3MjcfRobot_KeyframeCount(loaded) == 2);
    CHECK(r3MjcfRobot_BodyColliderCount(loaded, 2) == 0 && r3MjcfRobot_BodyColliderCount(loaded, 3) == 1);
    r3MjcfRobot_SetBodyColliderCollisionGroups(loaded, 3, 0, (R3InteractionGroups){4, 8, R3_GROUPS_AND});
    char name[3];
    Real control;
    CHECK(r3MjcfRobot_KeyframeName(loaded, 1, name, 3) == 3 && !strcmp(name, "up"));
    CHECK(r3MjcfRobot_KeyframeControls(loaded, 1, &control, 1) == 1 && control == 0.5);

    Rig rig = rig_in(r3NewWorld(), loaded);
    Body bodies[4];
    CHECK(r3MjcfRobotHandles_Bodies(rig.handles, bodies, 4) == 4 && !bodies[0].world);
    CHECK(r3Collider_CollisionGroups(r3Robot_Collider(rig.robot, 1)).filter == 8);
    r3MjcfRobotHandles_ApplyKeyframe(rig.handles, loaded, 1);
    CHECK_VECTOR_NEAR(r3RigidBody_Translation(bodies[3]), vec(2.5, 0, 2), 1e-6);
    CHECK_VECTOR_NEAR(r3RigidBody_Angvel(bodies[3]), vec(-1, 0, 0), 1e-6);
    r3RemoveRigidBody(bodies[3], 1);
    CHECK_FAILS(r3Robot_Positions(rig.robot, NULL, 0), R3_INVALID_HANDLE, "robot");
    simulate(rig.world, 0.01);
    free_rig(rig);
}

static void visuals_have_their_meshes_and_materials(void) {
    int calls = 0;
    R3FileSource source = text_source(
        "model.xml",
        "<mujoco><asset><mesh file='part.obj'/><texture name='t' type='2d' file='wood.png'/>"
        "<material name='m' texture='t' rgba='1 0 0 1' emission='.5'/></asset><worldbody><body><freejoint/>"
        "<geom type='mesh' mesh='part' material='m' contype='0' "
        "conaffinity='0'/></body></worldbody></mujoco>");
    source.resolver = resolve, source.userData = &calls;
    R3MjcfLoaderOptions options = r3DefaultMjcfLoaderOptions();
    Rig rig = rig_in(r3NewWorld(), r3MjcfRobotFromSource(&source, &options));
    CHECK(r3MjcfRobot_BodyVisualCount(rig.loaded, 1) == 1);
    const R3MjcfVisualMesh *visual = r3MjcfRobot_BodyVisual(rig.loaded, 1, 0);
    R3MjcfVisualMeshInfo info = r3MjcfVisualMesh_Info(visual);
    CHECK(info.is_trimesh && info.rgba[0] == 1 && info.material.emissive[0] == 0.5);
    float normals[12];
    char texture[20];
    CHECK(r3MjcfVisualMesh_Uvs(visual, NULL, 0) == 8 && r3MjcfVisualMesh_Normals(visual, normals, 12) == 12);
    CHECK_NEAR(normals[0], -1 / sqrt(3), 1e-6);
    CHECK(r3MjcfVisualMesh_Texture(visual, texture, sizeof texture) && !strcmp(texture, "wood.png"));
    CHECK_NEAR(r3RigidBody_Mass(r3Robot_Body(rig.robot, 1)), 1000.0 / 6, 1e-3);
    R3SharedShape *shape = r3MjcfVisualMesh_CloneShape(visual);
    free_rig(rig);
    CHECK(r3SharedShape_ContainsPoint(shape, at(0, 0, 0), vec(2, 2, 2)) == 0);
    CHECK_FAILS(r3MjcfVisualMesh_Info(visual), R3_INVALID_HANDLE, "visual");
    r3FreeSharedShape(shape);
}

static void a_mesh_file_becomes_a_hull_or_a_box(void) {
    write_text("robot_files.obj", tetrahedron);
    R3FileSource source = text_source("part.obj", tetrahedron);
    R3LoadedMeshes *meshes[] = {
        r3LoadedMeshesFromFile("robot_files.obj", R3_MESH_CONVERTER_CONVEX_HULL, 0, vec(-2, 1, 3)),
        r3LoadedMeshesFromSource(&source, R3_MESH_CONVERTER_AABB, 0, vec(-2, 1, 3))};
    for (int is_box = 0; is_box < 2; is_box++) {
        CHECK(r3LoadedMeshes_Count(meshes[is_box]) == 1);
        CHECK_VECTOR_NEAR(r3LoadedMeshes_Pose(meshes[is_box], 0).translation,
                          vec(-is_box, 0.5 * is_box, 1.5 * is_box), 1e-6);
        R3SharedShape *shape = r3LoadedMeshes_CloneShape(meshes[is_box], 0);
        CHECK_NEAR(r3SharedShape_MassProperties(shape, 1).mass, is_box ? 6 : 1, 1e-5);
        r3FreeSharedShape(shape), r3FreeLoadedMeshes(meshes[is_box]);
    }
}

static size_t held;

static void *RAPIER_CALL allocate_within_cap(void *data, size_t size, size_t alignment) {
    CHECK(!data && (held += size) < (size_t)128 << 20);
    return allocate_aligned(size, alignment);
}

static void RAPIER_CALL release(void *data, void *block, size_t size, size_t alignment) {
    (void)data, (void)alignment;
    held -= size, free_aligned(block);
}

static void small_files_that_ask_for_much_are_refused_within_caps(void) {
#if defined __unix__ && !defined __EMSCRIPTEN__
    CHECK(setrlimit(RLIMIT_CPU, &(struct rlimit){30, 30}) == 0);
#endif
    r3SetAllocator(&(R3Allocator){NULL, allocate_within_cap, release});
    static char deep[700000] = "<mujoco><worldbody>";
    for (size_t at = strlen(deep); at + 7 < sizeof deep; at += 6)
        memcpy(deep + at, "<body>", 6);
    const char *texts[] = {
        deep,
        "<mujoco><worldbody><replicate count='9999'><replicate count='9999'><replicate count='9999'><geom "
        "size='1'/>"
        "</replicate></replicate></replicate></worldbody></mujoco>",
        "<mujoco><asset><hfield name='h' nrow='99999' ncol='99999' size='1 1 1 1'/></asset><worldbody>"
        "<geom type='hfield' hfield='h'/></worldbody></mujoco>",
        "<mujoco><size nkey='2000000000'/></mujoco>",
    };
    for (size_t i = 0; i < COUNT(texts); i++)
        CHECK_FAILS(load_mjcf(texts[i]), R3_INVALID_ARGUMENT, "model.xml");
    r3SetAllocator(NULL);
}

int main(void) {
    RUN(a_urdf_robot_loads_through_a_resolver_and_mimics);
    RUN(errors_name_the_file_the_line_and_the_cause);
    RUN(keyframes_pose_a_body_with_several_joints);
    RUN(visuals_have_their_meshes_and_materials);
    RUN(a_mesh_file_becomes_a_hull_or_a_box);
    RUN(small_files_that_ask_for_much_are_refused_within_caps);
    return 0;
}
