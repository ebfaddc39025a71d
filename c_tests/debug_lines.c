/* Debug lines lie where the things that they show are, in the colours of their style. */
#include "pictures.h"

typedef Rx(DebugRenderStyle) Style;

static Rx(DebugLine) lines[1024];

static size_t draw(World *world, uint32_t mode) {
    return rx(DebugRender)(world, mode, lines, COUNT(lines));
}

static const float PLAIN[4] = {1, 1, 1, 1};

static int has_color(size_t line, const float *color, const float *multiplier) {
    for (int i = 0; i < 4; i++)
        if (lines[line].color[i] != color[i] * multiplier[i])
            return 0;
    return 1;
}

/* How many of the first `count` lines go from `a` to `b` in this colour. */
static int matches(size_t count, Vector a, Vector b, const float *color) {
    int found = 0;
    for (size_t i = 0; i < count; i++)
        found +=
            distance(lines[i].a, a) < 1e-4 && distance(lines[i].b, b) < 1e-4 && has_color(i, color, PLAIN);
    return found;
}

/* Lines on the surface that reach as far as the shape does along each of its axes. */
static void check_outline(Shape *shape) {
    Pose pose = rx(Pose)(vec(3, -2, 1), rotation_z(0.7));
    World *world = exhibit(shape, pose).world;
    size_t count = draw(world, RX(DEBUG_COLLIDER_SHAPES));
    Rx(Aabb) bounds = rx(SharedShape_ComputeAabb)(shape, at(0, 0, 0));
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < 2 * count; i++) {
        Vector end = i % 2 ? lines[i / 2].a : lines[i / 2].b;
        CHECK_NEAR(off_surface(world, end), 0, 1e-3);
        double y = rx(PoseTransformPoint)(rx(PoseInverse)(pose), end).y;
        low = fmin(low, y), high = fmax(high, y);
    }
    CHECK_NEAR(low, bounds.mins.y, 0.1);
    CHECK_NEAR(high, bounds.maxs.y, 0.1);
    rx(FreeWorld)(world);
}

static void outlines_lie_on_their_shapes(void) {
    for_each_solid(check_outline);
    for_each_round_shape(check_outline);
    for_each_thin_shape(check_outline);
}

static double outline_length(Shape *shape, const Style *style) {
    World *world = exhibit(shape, at(0, 0, 0)).world;
    size_t count = rx(DebugRenderWithStyle)(world, RX(DEBUG_COLLIDER_SHAPES), style, lines, COUNT(lines));
    double length = 0;
    for (size_t i = 0; i < count; i++)
        length += distance(lines[i].a, lines[i].b);
    rx(FreeWorld)(world);
    rx(FreeSharedShape)(shape);
    return length;
}

static void outlines_have_each_edge_once(void) {
    CHECK_NEAR(outline_length(rx(CuboidSharedShape)(vec(1, 2, 3)), NULL), BY_DIM(12, 48), 1e-4);
    Shape *mesh = rx(TrimeshSharedShape)(VIEW(VectorView, corners), VIEW(TriangleView, box_triangles));
    CHECK_NEAR(outline_length(mesh, NULL), BY_DIM(8 + sqrt(8), 24 + 6 * sqrt(8)), 1e-4);
    CHECK_NEAR(outline_length(rx(HalfspaceSharedShape)(vec(0, 1, 0)), NULL),
               BY_DIM(2000, 8000 + 4000 * sqrt(2)), 0.1);

    /* Circles become squares, and rounded corners single lines. */
    Style style = rx(DefaultDebugRenderStyle)();
    style.subdivisions = 4;
    style.border_subdivisions = 1;
    CHECK_NEAR(outline_length(rx(BallSharedShape)(1), &style), BY_DIM(4, 12) * sqrt(2), 1e-4);
    CHECK_NEAR(outline_length(rx(RoundCuboidSharedShape)(vec(1, 2, 3), 1), &style),
               BY_DIM(12 + 4 * sqrt(2), 96 + 24 * sqrt(2)), 1e-3);
}

static void colours_tell_type_and_state(void) {
    Style style = rx(DefaultDebugRenderStyle)();
    style.collider_parentless_color[0] = 77;
    World *world = weightless_world();
    add_parentless(world, 0, 0, unit_cube());
    add_body(world, rx(FixedRigidBodyDesc)(), vec(3, 0, 0), unit_cube());
    add_body(world, rx(KinematicVelocityBasedRigidBodyDesc)(), vec(6, 0, 0), unit_cube());
    add_cube(world, 9, 0);
    rx(RigidBody_Sleep)(add_cube(world, 12, 0));
    rx(Collider_SetEnabled)(collider_of(add_cube(world, 15, 0)), 0);
    size_t edges = BY_DIM(4, 12);
    CHECK(rx(DebugRenderWithStyle)(world, RX(DEBUG_COLLIDER_SHAPES), &style, lines, COUNT(lines)) ==
          6 * edges);
    CHECK(has_color(0, style.collider_parentless_color, PLAIN));
    CHECK(has_color(edges, style.collider_fixed_color, PLAIN));
    CHECK(has_color(2 * edges, style.collider_kinematic_color, PLAIN));
    CHECK(has_color(3 * edges, style.collider_dynamic_color, PLAIN));
    CHECK(has_color(4 * edges, style.collider_dynamic_color, style.sleep_color_multiplier));
    CHECK(has_color(5 * edges, style.collider_dynamic_color, style.disabled_color_multiplier));
    rx(FreeWorld)(world);

    Resting scene = cube_on_floor();
    BodyDesc restless = rx(DynamicRigidBodyDesc)();
    restless.canSleep = 0;
    add_body(scene.world, restless, vec(0, 1.5, 0), unit_cube());
    run(scene.world, 60);
    draw(scene.world, RX(DEBUG_COLLIDER_SHAPES));
    CHECK(has_color(edges, style.collider_dynamic_color, style.sleep_eligible_color_multiplier));
    CHECK(has_color(2 * edges, style.collider_dynamic_color, PLAIN));
    rx(FreeWorld)(scene.world);
}

static void axes_and_boxes_follow_a_turned_body(void) {
    World *world = rx(NewWorld)();
    ColliderDesc cube = unit_cube();
    cube.position.translation = vec(1, 0, 0);
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.position.rotation = rotation_z(PI / 2);
    add_body(world, desc, vec(2, 0, 0), cube);
    const float red[] = {0, 1, 0.4f, 1}, green[] = {120, 1, 0.4f, 1};
    CHECK(draw(world, RX(DEBUG_RIGID_BODY_AXES)) == DIM);
    CHECK(matches(DIM, vec(2, 1, 0), vec(2, 1.5, 0), red) &&
          matches(DIM, vec(2, 1, 0), vec(1.5, 1, 0), green));

    size_t count = draw(world, RX(DEBUG_COLLIDER_AABBS));
    Style style = rx(DefaultDebugRenderStyle)();
    CHECK(count == BY_DIM(4, 12));
    CHECK(matches(count, vec(1.5, 0.5, -0.5), vec(2.5, 0.5, -0.5), style.collider_aabb_color) == 1);
    CHECK(matches(count, vec(2.5, 0.5, 0.5), vec(2.5, 1.5, 0.5), style.collider_aabb_color) == 1);
    rx(FreeWorld)(world);
}

static void joints_show_their_anchors(void) {
    Style style = rx(DefaultDebugRenderStyle)();
    World *world = rx(NewWorld)();
    Body a = add_cube(world, 0, 0), b = add_cube(world, 4, 0);
    Rx(JointDesc) joint = rx(FixedJointDesc)();
    joint.localFrame1 = at(1, 1, 0);
    joint.localFrame2 = at(-1, 2, 0);
    rx(InsertImpulseJoint)(a, b, &joint);
    CHECK(draw(world, RX(DEBUG_MULTIBODY_JOINTS)) == 0);
    rx(InsertMultibodyJoint)(a, b, &joint);
    for (int multibody = 0; multibody < 2; multibody++) {
        const float *anchor =
            multibody ? style.multibody_joint_anchor_color : style.impulse_joint_anchor_color;
        const float *gap =
            multibody ? style.multibody_joint_separation_color : style.impulse_joint_separation_color;
        CHECK(draw(world, multibody ? RX(DEBUG_MULTIBODY_JOINTS) : RX(DEBUG_IMPULSE_JOINTS)) == 3);
        CHECK(matches(3, ZERO, vec(1, 1, 0), anchor) && matches(3, vec(4, 0, 0), vec(3, 2, 0), anchor));
        CHECK(matches(3, vec(1, 1, 0), vec(3, 2, 0), gap));
    }
    rx(RigidBody_SetEnabled)(b, 0);
    draw(world, RX(DEBUG_IMPULSE_JOINTS));
    CHECK(has_color(0, style.impulse_joint_anchor_color, style.disabled_color_multiplier));
    rx(FreeWorld)(world);
}

static void contacts_show_their_depth_and_normal(void) {
    Style style = rx(DefaultDebugRenderStyle)();
    World *world = rx(NewWorld)();
    add_floor(world);
    add_dynamic(world, 2, 0.4, rx(BallColliderDesc)(0.5));
    rx(DetectCollisions)(world, NULL, NULL);
    CHECK(draw(world, RX(DEBUG_CONTACTS)) == 2);
    CHECK(matches(2, vec(2, 0, 0), vec(2, -0.1, 0), style.contact_depth_color));
    CHECK(matches(2, vec(2, 0, 0), vec(2, 0.3, 0), style.contact_normal_color));
    CHECK(draw(world, RX(DEBUG_SOLVER_CONTACTS)) == 1);
    CHECK(matches(1, vec(2, -0.05, 0), vec(2, 0.25, 0), style.contact_normal_color));
    rx(FreeWorld)(world);
}

/* On a box, they all point away from the centre. */
static void pseudo_normals_bisect_corners_and_edges(void) {
#ifdef RAPIER_DIM2
    const R2Edge sides[] = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
    Shape *box = r2OrientedPolylineSharedShape(VIEW(VectorView, corners), VIEW(EdgeView, sides));
#else
    Shape *box = r3TrimeshSharedShape(VIEW(VectorView, corners), VIEW(TriangleView, box_triangles));
#endif
    Style style = rx(DefaultDebugRenderStyle)();
    World *world = exhibit(box, rx(Pose)(ZERO, rotation_z(1))).world;
    size_t count = draw(world, RX(DEBUG_PSEUDO_NORMALS));
    CHECK(count == BY_DIM(4, 8 + 18));
    for (size_t i = 0; i < count; i++) {
        double far = rx(VectorLength)(lines[i].a);
        int is_corner = fabs(far - sqrt(DIM)) < 1e-4;
        CHECK(has_color(i, is_corner ? style.vertex_pseudo_normal_color : style.edge_pseudo_normal_color,
                        PLAIN));
        CHECK_VECTOR_NEAR(lines[i].b, rx(VectorScale)(lines[i].a, (Real)(1 + 0.2 / far)), 1e-4);
    }
    rx(FreeSharedShape)(box);
    rx(FreeWorld)(world);
}

static void bad_input_is_refused(void) {
    World *world = cube_on_floor().world;
    CHECK(draw(world, 0) == 0);
    CHECK(draw(world, RX(DEBUG_SOFT_BODIES) | RX(DEBUG_SOFT_VOLUME_CONTACTS) | RX(DEBUG_SOFT_BODY_STRESS)) ==
          0);
    CHECK(rx(DebugRender)(world, RX(DEBUG_COLLIDER_SHAPES), NULL, 0) == BY_DIM(8, 24));
    CHECK_FAILS(rx(DebugRender)(world, RX(DEBUG_COLLIDER_SHAPES), lines, 7), RX(BUFFER_TOO_SMALL),
                "capacity");
    CHECK_FAILS(draw(world, 2048), RX(INVALID_ARGUMENT), "mode");
    CHECK_FAILS(draw(NULL, 1), RX(NULL_POINTER), "world");
#define REFUSES(field, value, name)                                                                          \
    do {                                                                                                     \
        Style style = rx(DefaultDebugRenderStyle)();                                                         \
        style.field = value;                                                                                 \
        CHECK_FAILS(rx(DebugRenderWithStyle)(world, 1, &style, NULL, 0), RX(INVALID_ARGUMENT), name);        \
    } while (0)
    REFUSES(subdivisions, 0, "style.subdivisions");
    REFUSES(border_subdivisions, 0, "style.border_subdivisions");
    REFUSES(contact_normal_length, -1, "style.contact_normal_length");
    REFUSES(collider_aabb_color[2], NAN, "style.collider_aabb_color");
    rx(FreeWorld)(world);
}

int main(void) {
    RUN(outlines_lie_on_their_shapes);
    RUN(outlines_have_each_edge_once);
    RUN(colours_tell_type_and_state);
    RUN(axes_and_boxes_follow_a_turned_body);
    RUN(joints_show_their_anchors);
    RUN(contacts_show_their_depth_and_normal);
    RUN(pseudo_normals_bisect_corners_and_edges);
    RUN(bad_input_is_refused);
}
