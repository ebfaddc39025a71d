/* Nothing falls out of the level, whatever its shape and speed, and whatever happens to the ground. */
#include "meshes.h"

static void toss_in_room(ColliderDesc shape, double speed) {
    Shape *room = hollow_box(vec(1, 1, 1));
    for (int trial = 0; trial < 60; trial++) {
        Chance chance = seeded((uint64_t)trial);
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, collider_for(room));
        Body body = add_body(world, awake(within(&chance, speed)), ZERO, shape);
        rx(RigidBody_SetRotation)(body, any_rotation(&chance), 1);
        run(world, 2 * HZ);
        Rx(Aabb) bounds = rx(Collider_ComputeAabb)(collider_of(body));
        for (int axis = 0; axis < DIM; axis++) {
            Vector way = vec(axis == 0, axis == 1, axis == 2);
            CHECK_AT_MOST(fmax(-rx(VectorDot)(bounds.mins, way), rx(VectorDot)(bounds.maxs, way)), 1.02);
        }
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(room);
}

static void pointed_and_thin_bodies_stay_in_a_mesh_room(void) {
    const Vector corners[] = {vec(0, 0.3, 0), vec(0.1, -0.2, 0), vec(-0.05, -0.2, 0.1),
                              vec(-0.05, -0.2, -0.1)};
    Shape *spike = rx(ConvexHullSharedShape)((Rx(VectorView)){corners, DIM + 1});
    for (double speed = 4; speed < 100; speed *= 4) {
        toss_in_room(collider_for(spike), speed);
        toss_in_room(box(0.3, 0.01, 0.2), speed);
#if DIM == 3
        toss_in_room(r3ConeColliderDesc(0.25, (Real)0.15), speed);
#endif
    }
    rx(FreeSharedShape)(spike);
}

/* Its hits spin it up to several turns in a step. */
static void a_bouncy_spike_stays_in_a_mesh_room(void) {
    Shape *room = hollow_box(vec(3, 3, 3));
#if DIM == 3
    ColliderDesc spike = r3ConeColliderDesc((Real)0.2, (Real)0.05);
#else
    ColliderDesc spike = box(0.2, 0.02, 0);
#endif
    for (int trial = 0; trial < 300; trial++) {
        Chance chance = seeded((uint64_t)trial);
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, surfaced(collider_for(room), 0.5, trial % 3 * 0.5));
        BodyDesc desc = awake(within(&chance, between(&chance, 20, 150)));
        Body body = add_body(world, desc, ZERO, surfaced(spike, 0.5, trial % 3 * 0.5));
        run(world, 2 * HZ);
        for (int axis = 0; axis < DIM; axis++)
            CHECK_AT_MOST(fabs(rx(VectorDot)(place_of(body), vec(axis == 0, axis == 1, axis == 2))), 3);
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(room);
}

#if DIM == 3
/* A frictionless needle lies in a crease of a tilted room, and slides tip first into the corner. */
static void a_tip_does_not_slide_out_through_a_corner(void) {
    Shape *room = hollow_box(vec(1, 1, 1));
    for (double width = 0.02; width < 0.2; width *= 1.5) {
        const Vector corners[] = {vec(0, 0, 0.3), vec(0, 0, -0.3), vec(width, 0, -0.3), vec(0, width, -0.3)};
        Shape *needle = rx(ConvexHullSharedShape)((Rx(VectorView)){corners, 4});
        World *world = rx(NewWorld)();
        rx(SetGravity)(world, vec(-7, -7, 1));
        add_parentless(world, 0, 0, surfaced(collider_for(room), 0, 0));
        Body body = add_awake(world, vec(-1, -1, 0.6), surfaced(collider_for(needle), 0, 0));
        run(world, 3 * HZ);
        CHECK_AT_MOST(place_of(body).z, 0.7 + SLOP);
        rx(FreeWorld)(world), rx(FreeSharedShape)(needle);
    }
    rx(FreeSharedShape)(room);
}
#endif

static void a_dropped_mesh_lands_on_a_height_field(void) {
    Shape *field = level_field(20, 10, 0), *mesh = hollow_box(vec(0.1, 0.1, 0.1));
    for (int trial = 0; trial < 12; trial++) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, 0, collider_for(field));
        ColliderDesc desc = collider_for(mesh);
        desc.massMode = RX(MASS_PROPERTIES);
        Shape *solid = rx(CuboidSharedShape)(vec(0.1, 0.1, 0.1));
        desc.massProperties = rx(SharedShape_MassProperties)(solid, 500);
        Body body = add_body(world, awake(vec(0, -5 * trial, 0)), vec(0.3, 3 + 0.03 * trial, 0.1), desc);
        run(world, 3 * HZ);
        CHECK_NEAR(lowest_point(body), 0, 0.005);
        rx(FreeSharedShape)(solid);
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(field);
    rx(FreeSharedShape)(mesh);
}

/* The links land one after another, and the first to hit is the last. */
static void a_thrown_chain_stays_whole_and_before_a_thin_wall(void) {
    for (int n = 0; n < 3 * JOININGS; n++) {
        World *world = rx(NewWorld)();
        add_fixed(world, vec(5, 0, 0), box(0.01, 200, 200));
        Body links[8];
        Joint joints[8];
        Vector half = vec(0.12, 0.09, 0);
        for (int i = 0; i < 8; i++) {
            links[i] =
                add_body(world, awake(vec(10 * pow(3, n / JOININGS), 0, 0)), scaled(half, 2 * i), ball(0.1));
            JointDesc desc = anchored(pivot(), half, scaled(half, -1));
            if (i > 0 && n % JOININGS == IMPULSE)
                joints[i] = join(links[i - 1], links[i], desc);
            else if (i > 0)
                join_as(MULTIBODY, links[i - 1], links[i], desc);
        }
        for (int step = 0; step < HZ; step++) {
            run(world, 1);
            for (int i = 0; i < 8; i++) {
                CHECK_AT_MOST(place_of(links[i]).x, 4.99);
                if (i > 0 && n % JOININGS == IMPULSE)
                    CHECK_AT_MOST(gap_of(joints[i]), 0.05);
            }
        }
        rx(FreeWorld)(world);
    }
}

static void raised_ground_lifts_a_stack(void) {
    const double rises[] = {0.1, 0.3, 0.49, 3};
    for (size_t n = 0; n < 2 * COUNT(rises); n++) {
        double rise = rises[n / 2];
        Shape *low = level_field(10, 4, 0), *high = level_field(10, 4, rise);
        World *world = rx(NewWorld)();
        Collider ground = add_parentless(world, 0, 0, collider_for(low));
        Body bottom = add_sleepy(world, vec(0.3, 0.25, 0.4), cube(0.25)),
             top = add_sleepy(world, vec(0.3, 0.75, 0.4), cube(0.25));
        run(world, 2 * HZ);
        if (n % 2)
            rx(Collider_SetShape)(ground, high);
        else
            rx(Collider_SetTranslation)(ground, vec(0, rise, 0));
        run(world, 2 * HZ);
        CHECK_NEAR(lowest_point(bottom), rise, 0.01);
        CHECK_NEAR(lowest_point(top), rise + 0.5, 0.01);
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(low);
        rx(FreeSharedShape)(high);
    }
}

static void a_cave_under_a_height_field_keeps_what_is_in_it(void) {
    Shape *roof = level_field(10, 4, 1), *higher = level_field(10, 4, 1.2);
    World *world = world_with_ground();
    Collider field = add_parentless(world, 0, 0, collider_for(roof));
    Body body = add_body(world, awake(vec(0, 12, 0)), vec(0.3, 0.25, 0.4), cube(0.25));
    for (int step = 0; step < 2 * HZ; step++) {
        run(world, 1);
        if (step == 3)
            rx(Collider_SetShape)(field, higher);
        CHECK_AT_MOST(place_of(body).y, 1);
    }
    CHECK_NEAR(lowest_point(body), 0, 0.005);
    rx(FreeWorld)(world);
    rx(FreeSharedShape)(roof);
    rx(FreeSharedShape)(higher);
}

static void a_box_slides_off_a_mesh_cliff_unslowed(void) {
    Shape *mesa = hollow_box(vec(2, 2, 2));
    for (double speed = 0.7; speed < 30; speed *= 2) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, -2, surfaced(collider_for(mesa), 0, 0));
        Body body = add_awake(world, vec(0.5, 0.25, 0.3), surfaced(cube(0.25), 0, 0));
        run(world, 20);
        rx(RigidBody_SetLinvel)(body, vec(speed, 0, 0), 1);
        run(world, (int)ceil(1.4 / (speed * DT)));
        CHECK_NEAR(velocity_of(body).x, speed, 0.01 * speed);
        rx(FreeWorld)(world);
    }
    rx(FreeSharedShape)(mesa);
}

int main(void) {
    RUN(pointed_and_thin_bodies_stay_in_a_mesh_room);
    RUN(a_bouncy_spike_stays_in_a_mesh_room);
#if DIM == 3
    RUN(a_tip_does_not_slide_out_through_a_corner);
#endif
    RUN(a_dropped_mesh_lands_on_a_height_field);
    RUN(a_thrown_chain_stays_whole_and_before_a_thin_wall);
    RUN(raised_ground_lifts_a_stack);
    RUN(a_cave_under_a_height_field_keeps_what_is_in_it);
    RUN(a_box_slides_off_a_mesh_cliff_unslowed);
}
