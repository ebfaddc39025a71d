/* Soft bodies touching rigid ones, each other and themselves, and what events and queries say of it. */
#include "grounds.h"
#include "soft_stage.h"

static World *world_with_floor(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    return world;
}

static ColliderDesc box(double x, double y, double z) {
    return rx(CuboidColliderDesc)(vec(x, y, z));
}

/* Along Z. In 2D it is a disk. */
static ColliderDesc rod(double radius) {
    return DIM == 3 ? rx(CapsuleColliderDesc)(vec(0, 0, -2), vec(0, 0, 2), (Real)radius)
                    : rx(BallColliderDesc)((Real)radius);
}

/* A plate whose underside is at `height`, and which moves only up and down. */
static Body add_press(World *world, double height, double mass) {
    Body press = add_weight(world, vec(0, height + 0.1, 0), box(2, 0.1, 2), mass, 20);
    rx(RigidBody_SetLockedAxes)(press, 63 & ~RX(LOCK_TRANSLATION_Y), 1);
    return press;
}

/* Loads. */

static void a_hammock_holds_50_times_its_mass(void) {
    World *world = rx(NewWorld)();
    SoftDesc desc = taut(sheet(-0.85, 0, 0.05, 0, 35, 9));
    desc.linearDamping = 2;
    Soft hammock = add_soft(world, desc);
    /* Its middle 0.5 lies level, and 0.6 rises on each side. */
    double sag = 0.6 * sqrt(0.5);
    for (size_t i = 0; i < size_of(hammock); i++) {
        Point place = particle(hammock, i);
        double climb = fmax(fabs(place.x) - 0.25, 0), rise = climb * sqrt(0.5);
        move_particle(hammock, i, (Point){place.x - copysign(climb - rise, place.x), rise - sag, place.z});
    }
    pin_face(hammock, 0, 1);
    Body load = add_weight(world, vec(0, 0.11 - sag, 0), box(0.245, 0.1, 0.25), 50, 2);
    run(world, 120);
    expect_within("sag", -particle(hammock, size_of(hammock) / 2).y, sag, 3);
    expect_near("the load's underside", place_of(load).y - 0.1, 0.01 - sag, 0.03 * sag);
    rx(FreeWorld)(world);
}

static void a_pad_shortens_under_80_times_its_mass(void) {
    World *world = world_with_floor();
    Soft pad = add_with_density(world, block(vec(0, 0.27, 0), vec(0.5, 0.25, 0.5), 7, 4, 7, 5e5), 50);
    Face top = face_of(pad, 0, 1), bottom = face_of(pad, 0, -1);
    Body press = add_press(world, 0.54, 2039);
    run(world, 90);
    expect_within("shortening", 0.5 - middle_of(pad, &top).y + middle_of(pad, &bottom).y, 0.02, 5);
    expect_near("the plate's underside", place_of(press).y - 0.1, 0.52, 2 * SLOP + 0.001);
    rx(FreeWorld)(world);
}

static void a_loaded_balloon_keeps_its_volume(void) {
    World *world = world_with_floor();
    SoftDesc desc = balloon(vec(0, 0.52, 0), 0.5, 2);
    desc.material.volumeSoftness = spring(1e4, 1);
    Soft soft = add_soft(world, desc);
    Body press = add_press(world, 1.04, 40);
    run(world, 120);
    expect_within("volume over rest", rx(SoftBody_Volume)(soft) / rx(SoftBody_RestVolume)(soft), 1, 1);
    expect_near("gap under the plate", place_of(press).y - 0.1 - top_of(soft), 0.02, SLOP + 0.001);
    rx(FreeWorld)(world);
}

static void a_cloth_survives_a_press(void) {
    World *world = world_with_floor();
    Soft cloth = add_soft(world, sheet(-0.5, 0.01, 0.1, 0, 11, 11));
    Body press = add_press(world, 0.1, 1000);
    run(world, 90);
    expect_near("the plate's underside", place_of(press).y - 0.1, 0.02, 2 * SLOP + 0.001);
    expect_between("top speed", top_speed(cloth), 0, 0.05);
    rx(FreeWorld)(world);
}

/* Collisions and friction. */

static void colliding_jellies_keep_their_momentum(void) {
    World *world = weightless_world();
    Soft a = add_soft(world, jelly(-0.4, 0.15, 0.05)), b = add_soft(world, jelly(0.4, -0.15, -0.05));
    launch(a, 4, 0, 0);
    Point origin = {0, 0, 0};
    double before = angular_momentum(a, origin).z;
    run(world, 40);
    Point sum = plus(mean_velocity(a), 1, mean_velocity(b));
    expect_between("the struck one's speed", mean_velocity(b).x, 0.8, 4);
    expect_near("error in momentum, %", 25 * distance(sum, (Point){4, 0, 0}), 0, 0.1);
    expect_within("angular momentum", angular_momentum(a, origin).z + angular_momentum(b, origin).z, before,
                  3);
    rx(FreeWorld)(world);
}

static Soft slab_on_slope(double slope, double friction) {
    World *world = world_with_floor();
    rx(SetGravity)(world, vec(GRAVITY * sin(atan(slope)), -GRAVITY * cos(atan(slope)), 0));
    SoftDesc desc = block(vec(0, 0.12, 0), vec(0.5, 0.1, 0.5), 6, 2, 6, 1e6);
    desc.collider.friction = (Real)friction;
    Soft slab = add_with_density(world, desc, 1000);
    run(world, 30);
    return slab;
}

static void a_slab_sticks_and_slides_by_coulombs_law(void) {
    Soft slab = slab_on_slope(0.4, 0.5);
    double start = center_of(slab).x;
    run(slab.world, 120);
    expect_near("creep", center_of(slab).x - start, 0, 0.005);
    rx(FreeWorld)(slab.world);
    /* The floor's friction is 0.5, and the two are averaged. */
    for (int i = 0; i < 2; i++) {
        slab = slab_on_slope(0.7, i ? 0.1 : 0.5);
        start = mean_velocity(slab).x;
        run(slab.world, 60);
        expect_within("acceleration", mean_velocity(slab).x - start,
                      GRAVITY * cos(atan(0.7)) * (0.7 - (i ? 0.3 : 0.5)), 5);
        rx(FreeWorld)(slab.world);
    }
}

static void restitution_bounces_a_ball_off_a_soft_surface(void) {
    for (int i = 0; i < 2; i++) {
        World *world = weightless_world();
        SoftDesc desc = jelly(0, 0, 0);
        ColliderDesc shape = rx(BallColliderDesc)((Real)0.1);
        desc.collider.restitution = shape.restitution = (Real)(0.8 * i);
        pin_all(add_soft(world, desc));
        Body ball = add_weight(world, vec(0.02, 1, 0.03), shape, 1, 0);
        rx(RigidBody_SetLinvel)(ball, vec(0, -4, 0), 1);
        run(world, 30);
        expect_near("rebound", velocity_of(ball).y, 3.2 * i, 0.2);
        rx(FreeWorld)(world);
    }
}

/* What touches what. */

static void a_jelly_rests_a_skin_above_every_ground(void) {
    Sample grounds[8];
    for (size_t i = 0, count = make_grounds(grounds); i < count; i++) {
        World *world = rx(NewWorld)();
        add_parentless(world, 0, grounds[i].height, collider_for(grounds[i].shape));
        Soft soft = add_soft(world, jelly(0.1, 0.35, 0.1));
        run(world, 60);
        expect_near(grounds[i].name, bottom_of(soft), 0.02, SLOP + 0.001);
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(grounds[i].shape);
    }
}

static void raised_ground_lifts_a_jelly(void) {
    Sample grounds[8];
    for (size_t i = 0, count = make_grounds(grounds); i < count; i++) {
        World *world = rx(NewWorld)();
        Collider ground = add_parentless(world, 0, grounds[i].height, collider_for(grounds[i].shape));
        Soft soft = add_soft(world, jelly(0.1, 0.3, 0.1));
        run(world, 30);
        rx(Collider_SetTranslation)(ground, vec(0, grounds[i].height + 0.35, 0));
        run(world, 120);
        expect_near(grounds[i].name, bottom_of(soft), 0.37, SLOP + 0.001);
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(grounds[i].shape);
    }
}

static void solid_ground_of_many_parts_expels_a_sheet(void) {
    Sample grounds[8];
    for (size_t i = 0, count = make_grounds(grounds); i < count; i++) {
        if (strcmp(grounds[i].name, "voxels") == 0 || strcmp(grounds[i].name, "tiles") == 0) {
            World *world = rx(NewWorld)();
            add_parentless(world, 0, grounds[i].height, collider_for(grounds[i].shape));
            Soft soft = add_soft(world, sheet(-0.47, -0.2, 0.1, 0, 11, 10));
            run(world, 120);
            expect_near(grounds[i].name, bottom_of(soft), 0.01, SLOP + 0.001);
            rx(FreeWorld)(world);
        }
        rx(FreeSharedShape)(grounds[i].shape);
    }
}

static void every_shape_rests_between_the_particles_of_a_face(void) {
    Sample samples[] = {
        {"ball", rx(BallSharedShape)((Real)0.1), 0.1},
        {"cuboid", rx(CuboidSharedShape)(vec(0.1, 0.1, 0.1)), 0.1},
        {"round cuboid", rx(RoundCuboidSharedShape)(vec(0.1, 0.05, 0.1), (Real)0.05), 0.1},
        {"capsule", rx(CapsuleSharedShape)(vec(-0.1, 0, 0), vec(0.1, 0, 0), (Real)0.1), 0.1},
#if DIM == 3
        {"cylinder", r3CylinderSharedShape((Real)0.1, (Real)0.1), 0.1},
        {"cone", r3ConeSharedShape((Real)0.1, (Real)0.1), 0.1},
#endif
    };
    for (size_t i = 0; i < COUNT(samples); i++) {
        World *world = rx(NewWorld)();
        pin_all(add_soft(world, block(vec(0, -1, 0), vec(1, 1, 1), 2, 2, 2, 1e6)));
        Body body = add_weight(world, vec(0.4, 0.3, 0.1), collider_for(samples[i].shape), 1, 0);
        run(world, 60);
        expect_near(samples[i].name, place_of(body).y - samples[i].height, 0.02, SLOP + 0.001);
        rx(FreeWorld)(world);
        rx(FreeSharedShape)(samples[i].shape);
    }
}

static void soft_surfaces_rest_two_skins_apart(void) {
    World *world = world_with_floor();
    Soft lower = add_with_density(world, block(vec(0, 0.27, 0), vec(1, 0.25, 1), 2, 2, 2, 1e7), 1000);
    Soft upper = add_soft(world, jelly(0.1, 0.85, 0.05));
    Soft wire = add_soft(world, rope(vec(-0.9, 0.6, 0.3), vec(-0.5, 0.6, 0.4), 5, 1));
    run(world, 90);
    expect_near("jelly", bottom_of(upper) - top_of(lower), 0.04, SLOP + 0.001);
    expect_near("rope", bottom_of(wire) - top_of(lower), 0.03, SLOP + 0.001);
    rx(FreeWorld)(world);
}

#if DIM == 3
static void a_wire_hangs_on_a_wire_between_particles(void) {
    World *world = r3NewWorld();
    pin_all(add_soft(world, rope(vec(0, 0, -1), vec(0, 0, 1), 2, 1)));
    SoftDesc desc = rope(vec(-0.9, 0.05, 0), vec(0.9, 0.05, 0), 10, 1);
    desc.material.bendSoftness = spring(1, 1);
    desc.linearDamping = 3;
    Soft wire = add_soft(world, desc);
    run(world, 90);
    expect_near("height of the middle edge", (particle(wire, 4).y + particle(wire, 5).y) / 2, 0.02,
                SLOP + 0.001);
    r3FreeWorld(world);
}
#endif

static void a_wholly_pinned_body_pushes(void) {
    World *world = weightless_world();
    Soft pusher = add_soft(world, jelly(0, 0, 0)), pushed = add_soft(world, jelly(1.2, 0, 0));
    pin_all(pusher);
    launch(pusher, 1, 0, 0);
    Body body = add_weight(world, vec(0.6, 0, 0), box(0.2, 0.2, 0.2), 10, 0);
    run(world, 60);
    expect_within("the pusher's place", center_of(pusher).x, 1, 0.01);
    expect_between("the box's place", place_of(body).x, 1.46, 2);
    expect_between("the jelly's place", center_of(pushed).x, 1.9, 3);
    rx(FreeWorld)(world);
}

static void a_solid_expels_and_a_shell_holds(void) {
    for (Rx(Bool) is_solid = 0; is_solid < 2; is_solid++)
        for (int is_rigid = 0; is_rigid < 2; is_rigid++) {
            World *world = weightless_world();
            SoftDesc desc = balloon(ZERO, 1, 1);
            desc.oriented = (Rx(OptionalBool)){1, is_solid};
            pin_all(add_soft(world, desc));
            Soft guest = is_rigid ? (Soft){0} : add_soft(world, jelly(0.3, 0, 0));
            Body ball = is_rigid ? add_dynamic(world, 0.3, 0, rx(BallColliderDesc)((Real)0.25)) : (Body){0};
            rx(SetGravity)(world, vec(0, is_solid ? 0 : -GRAVITY, 0));
            run(world, 150);
            double offset = norm(is_rigid ? point(place_of(ball)) : center_of(guest));
            expect_between(is_rigid ? "the ball's offset" : "the jelly's offset", offset,
                           is_solid ? 1.2 : 0.5, is_solid ? 8 : 0.75);
            rx(FreeWorld)(world);
        }
}

static void an_open_mesh_has_two_sides(void) {
    for (int side = -1; side <= 1; side += 2) {
        World *world = rx(NewWorld)();
        rx(SetGravity)(world, vec(0, -side * GRAVITY, 0));
        pin_all(add_soft(world, sheet(-1, 0, 0.5, 0, 5, 5)));
        Body body = add_weight(world, vec(-0.5, side * 0.3, 0), box(0.1, 0.1, 0.1), 1, 0);
        Soft soft = add_soft(world, jelly(0.4, side * 0.4, 0));
        run(world, 60);
        expect_near("the box's gap", side * place_of(body).y - 0.1, 0.01, SLOP + 0.001);
        expect_near("the jelly's gap", -reach(soft, 0, -side), 0.03, SLOP + 0.001);
        rx(FreeWorld)(world);
    }
}

static void overlapping_bodies_separate_gently(void) {
    World *world = weightless_world();
    Soft a = add_soft(world, jelly(0, 0, 0)), b = add_soft(world, jelly(0.3, 0.07, 0.04));
    Soft sunk = add_soft(world, jelly(5, 0, 0));
    add_parentless(world, 5, -0.55, unit_cube());
    double fastest = 0;
    for (int step = 0; step < 120; step++) {
        run(world, 1);
        fastest =
            worse(fastest, worse(distance(mean_velocity(a), mean_velocity(b)), norm(mean_velocity(sunk))));
    }
    expect_equal("particles inside the other", particles_inside(a, b) + particles_inside(b, a), 0);
    expect_between("distance", distance(center_of(a), center_of(b)), 0.5, INFINITY);
    expect_between("height out of a fixed cube", center_of(sunk).y, 0.2, INFINITY);
    expect_between("separating speed", fastest, 0, 1.5 * rx(RecoveryRecoveryPace)(world));
    rx(FreeWorld)(world);
}

/* Self-contact. */

static void a_cloth_dropped_on_end_does_not_cross_itself(void) {
    World *world = world_with_floor();
    SoftDesc desc = sheet(0, 1, 0.001, 0.05, 60, 10);
    desc.selfContacts = 1;
    Soft cloth = add_soft(world, desc);
    for (size_t i = 0; i < size_of(cloth); i++)
        rx(SoftBody_SetParticleVelocity)(cloth, i, vec(0.1 * sin(9 * particle(cloth, i).y), 0, 0));
    double crossings = 0;
    for (int look = 0; look < 10; look++) {
        run(world, 15);
        crossings = worse(crossings, self_crossings(cloth));
    }
    expect_equal("most crossings", crossings, 0);
    expect_between("height of the heap", top_of(cloth), 0.025, 1);
    rx(FreeWorld)(world);
}

static void a_tangle_comes_undone(void) {
    World *world = weightless_world();
    SoftDesc desc = balloon(ZERO, 0.5, 1);
    desc.selfContacts = 1;
    desc.linearDamping = 2;
    desc.shapeMatching = (Rx(OptionalBool)){1, 1};
    desc.material.shapeMatchingSoftness = spring(1, 1);
    Soft soft = add_soft(world, desc);
    move_particle(soft, 0, plus((Point){0.03, 0.02, 0.01}, -1.3, particle(soft, 0)));
    expect_between("crossings at first", self_crossings(soft), 1, INFINITY);
    run(world, 120);
    expect_equal("crossings", self_crossings(soft), 0);
    rx(FreeWorld)(world);
}

static void self_contacts_are_quiet_at_the_default_radius(void) {
    SoftDesc descs[] = {sheet(0, 0, 0.1, 0, 8, 8), jelly(0, 0, 0), balloon(ZERO, 0.5, 1),
                        rope(ZERO, vec(1, 0, 0), 11, 1)};
    for (size_t i = 0; i < COUNT(descs); i++) {
        World *world = weightless_world();
        descs[i].selfContacts = 1;
        descs[i].particleRadius.enabled = 0;
        Soft soft = add_soft(world, descs[i]);
        run(world, 5);
        expect_near("top speed", top_speed(soft), 0, 1e-3);
        rx(FreeWorld)(world);
    }
}

static void parts_of_one_mesh_collide_only_with_self_contacts(void) {
    for (Rx(Bool) is_on = 0; is_on < 2; is_on++) {
        World *world = rx(NewWorld)();
        SoftDesc desc = jelly(0, -0.25, 0), upper = jelly(0.03, 0.35, 0.02);
        desc.appended = (Rx(SoftBodyDescView)){&upper, 1};
        desc.selfContacts = is_on;
        Soft soft = add_soft(world, desc);
        for (size_t i = 0; i < size_of(soft) / 2; i++)
            rx(SoftBody_SetParticlePinned)(soft, i, 1);
        run(world, 45);
        expect_near("top", top_of(soft), is_on ? 0.53 : 0, 0.03);
        rx(FreeWorld)(world);
    }
}

/* Binds a copy of the boundary elements of the particles from `first` to a new cluster of them. */
static void add_half_mesh(Soft soft, uint32_t first, Rx(Bool) has_self_contacts) {
    uint32_t count = (uint32_t)size_of(soft) / 2, particles[64], indices[324];
    Vector vertices[64];
    for (uint32_t i = 0; i < count; i++)
        vertices[i] = rx(SoftBody_ParticlePosition)(soft, particles[i] = first + i);
    Surface surface = surface_of(soft);
    size_t size = 0;
    for (size_t i = 0; i < surface.count * DIM; i++)
        if (surface.indices[i] - first < count)
            indices[size++] = surface.indices[i] - first;
    free_surface(surface);
    Body proxy = rx(SoftBody_ClusterProxy)(soft, rx(SoftBody_AddCluster)(soft, particles, count));
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.position = rx(PoseInverse)(rx(RigidBody_Position)(proxy));
    Rx(VectorView) view = {vertices, count};
#if DIM == 3
    r3ShapeDesc_SetTrimesh(&desc.shape, view, (R3TriangleView){(R3Triangle *)indices, size / 3},
                           R3_TRIMESH_DEFORMABLE);
#else
    r2ShapeDesc_SetPolyline(&desc.shape, view, (R2EdgeView){(R2Edge *)indices, size / 2},
                            R2_POLYLINE_DEFORMABLE);
#endif
    Rx(SoftMeshBindingDesc) binding = {RX(SOFT_BINDING_DIRECT), {particles, count}, 0, has_self_contacts};
    rx(InsertDeformableCollider)(&desc, &binding, proxy);
}

static void two_meshes_of_a_body_collide_if_both_have_self_contacts(void) {
    for (Rx(Bool) is_on = 0; is_on < 2; is_on++) {
        World *world = rx(NewWorld)();
        SoftDesc desc = jelly(0, -0.25, 0), upper = jelly(0.03, 0.35, 0.02);
        desc.appended = (Rx(SoftBodyDescView)){&upper, 1};
        desc.collisionEnabled = 0;
        Soft soft = add_soft(world, desc);
        add_half_mesh(soft, 0, 1);
        add_half_mesh(soft, (uint32_t)size_of(soft) / 2, is_on);
        rx(SoftBody_SetClusterPinned)(soft, 1, 1);
        run(world, 45);
        expect_near("top", top_of(soft), is_on ? 0.53 : 0, 0.03);
        rx(FreeWorld)(world);
    }
}

static void cut_pieces_keep_their_gap_and_collide(void) {
    World *world = weightless_world();
    Soft pieces[2] = {add_soft(world, weighing(block(ZERO, vec(0.5, 0.25, 0.25), 5, 3, 3, 1e6), 100, 0.02))};
    Vector blade[] = {vec(0.01, -9, -9), vec(0.01, 9, -9), vec(0.01, 0, 9)};
    rx(FreeSoftBodyTearEvent)(rx(CutSoftBody)(pieces[0], blade));
    CHECK(rx(SoftBodyHandles)(world, pieces, 2) == 2);
    run(world, 20);
    expect_near("top speed", worse(top_speed(pieces[0]), top_speed(pieces[1])), 0, 0.01);
    int left = center_of(pieces[1]).x < center_of(pieces[0]).x;
    launch(pieces[left], 1, 0, 0);
    run(world, 30);
    expect_between("the pushed piece's speed", mean_velocity(pieces[!left]).x, 0.4, 1.1);
    rx(FreeWorld)(world);
}

/* Speed. */

static void a_thin_rod_catches_a_thrown_cloth(void) {
    World *world = rx(NewWorld)();
    add_parentless(world, 0, 0, rod(0.005));
    Soft cloth = add_soft(world, sheet(-0.55, 0.5, 0.1, 0, 12, 12));
    launch(cloth, 0, -20, 0);
    double lowest = 0;
    for (int step = 0; step < 12; step++) {
        run(world, 1);
        lowest = -worse(-lowest, -top_of(cloth));
    }
    expect_between("least height of its top", lowest, -0.1, 0);
    rx(FreeWorld)(world);
}

static void fast_bodies_do_not_tunnel(void) {
    for (int is_rigid = 0; is_rigid < 2; is_rigid++) {
        World *world = weightless_world();
        pin_all(add_soft(world, sheet(-2, 0, 1, 0, 5, 5)));
        Soft soft = add_soft(world, jelly(0.3, 1.2, 0.1));
        Body ball = add_weight(world, vec(-0.7, 1.2, 0.1), rx(BallColliderDesc)((Real)0.05), 1, 0);
        if (is_rigid)
            rx(RigidBody_SetLinvel)(ball, vec(0, -100, 0), 1);
        else
            launch(soft, 0, -40, 0);
        run(world, 10);
        expect_between(is_rigid ? "ball over a cloth" : "jelly over a cloth",
                       is_rigid ? place_of(ball).y : bottom_of(soft), 0, INFINITY);
        rx(FreeWorld)(world);
    }
    World *world = weightless_world();
    add_parentless(world, 0, 0, box(5, 0.005, 5));
    Soft soft = add_soft(world, jelly(0, 1.2, 0)), target = add_soft(world, jelly(10, 0, 0));
    launch(soft, 0, -40, 0);
    Body bullet = add_weight(world, vec(10.02, 1.2, 0.03), rx(BallColliderDesc)((Real)0.05), 1, 0);
    rx(RigidBody_SetLinvel)(bullet, vec(0, -100, 0), 1);
    run(world, 10);
    expect_between("jelly over a thin wall", bottom_of(soft), 0, INFINITY);
    expect_between("bullet over a jelly's centre", place_of(bullet).y - center_of(target).y, 0, INFINITY);
    expect_within("their momentum", velocity_of(bullet).y + JELLY_MASS * mean_velocity(target).y, -100, 1);
    rx(FreeWorld)(world);
}

/* Filters, events and queries. */

static int32_t RAPIER_CALL refuse(void *calls, const Read *read, Collider a, Collider b, Body p, Body q) {
    (void)read, (void)a, (void)b, (void)p, (void)q;
    ++*(int *)calls;
    return -1;
}

static void RAPIER_CALL convey(void *data, const Read *read, Collider a, Collider b, Context *context) {
    (void)data, (void)read, (void)a, (void)b;
    rx(ContactModificationContext_SetTangentVelocity)(context, vec(1, 0, 0));
}

static void groups_and_hooks_apply(void) {
    const char *rules[] = {"collision groups", "solver groups", "filter hook", "collisions off", "sensor"};
    for (int is_on_soft = 0; is_on_soft < 2; is_on_soft++)
        for (size_t rule = 0; rule < COUNT(rules); rule++) {
            World *world = rx(NewWorld)();
            if (is_on_soft)
                pin_all(add_soft(world, jelly(0, -0.25, 0)));
            else
                add_floor(world);
            SoftDesc desc = jelly(0, 0.3, 0);
            desc.collider.collisionGroups.filter *= rule != 0;
            desc.collider.solverGroups.filter *= rule != 1;
            desc.collider.activeHooks = rule == 2 ? RX(FILTER_CONTACT_PAIRS) : 0;
            desc.collisionEnabled = rule != 3;
            desc.collider.isSensor = rule == 4;
            Soft soft = add_soft(world, desc);
            int calls = 0;
            run_with(world, 20, &(Hooks){.user_data = &calls, .filter_contact_pair = refuse}, NULL);
            expect_within(rules[rule], mean_velocity(soft).y, -GRAVITY / 3, 0.1);
            CHECK(rule == 2 || calls == 0);
            rx(FreeWorld)(world);
        }
}

static void a_hook_makes_a_conveyor(void) {
    World *world = world_with_floor();
    SoftDesc desc = jelly(0, 0.27, 0);
    desc.collider.activeHooks = RX(MODIFY_SOLVER_CONTACTS);
    Soft soft = add_soft(world, desc);
    run_with(world, 90, &(Hooks){.modify_solver_contacts_context = convey}, NULL);
    expect_within("speed", fabs(mean_velocity(soft).x), 1, 5);
    rx(FreeWorld)(world);
}

static int events_between(Events *events, Collider a, Collider b, Rx(Bool) started) {
    Rx(CollisionEvent) list[64];
    int count = 0;
    for (size_t i = rx(EventCollector_CollisionEvents)(events, list, COUNT(list)); i-- > 0;)
        count += list[i].started == started &&
                 ((SAME_HANDLE(list[i].collider1, a) && SAME_HANDLE(list[i].collider2, b)) ||
                  (SAME_HANDLE(list[i].collider1, b) && SAME_HANDLE(list[i].collider2, a)));
    return count;
}

static double weight_borne(Collider a, Collider b) {
    Rx(OptionalContactPair) pair = rx(TryContactPair)(a, b);
    return pair.found ? fabs(pair.pair.total_impulse.y) / (GRAVITY * DT) : 0;
}

static void events_and_pairs_name_the_mesh_and_carry_its_weight(void) {
    World *world = rx(NewWorld)();
    Collider floor = add_floor(world);
    SoftDesc desc = weighing(block(vec(0, 0.27, 0), vec(0.5, 0.25, 0.5), 4, 3, 4, 1e6), 100, 0.02);
    desc.collider.activeEvents = RX(COLLISION_EVENTS) | RX(CONTACT_FORCE_EVENTS);
    desc.linearDamping = 5;
    Soft lower = add_soft(world, desc), upper = add_soft(world, jelly(0, 0.81, 0));
    Collider mesh = mesh_of(lower), other = mesh_of(upper);
    Events *events = rx(NewEventCollector)();
    run_with(world, 120, NULL, events);
    expect_equal("starts with the floor", events_between(events, floor, mesh, 1), 1);
    expect_equal("starts with the jelly", events_between(events, mesh, other, 1), 1);
    expect_within("mass on the floor", weight_borne(floor, mesh), 100 + JELLY_MASS, 2);
    expect_within("mass on the lower body", weight_borne(mesh, other), JELLY_MASS, 2);
    if (in_contact(mesh, other))
        expect_equal("soft-soft points", (double)rx(ContactPoints)(mesh, other, NULL, 0), 0);
    rx(EventCollector_Clear)(events);
    run_with(world, 1, NULL, events);
    Rx(ContactForceEvent) forces[4];
    double total = 0;
    for (size_t i = rx(EventCollector_ContactForceEvents)(events, forces, COUNT(forces)); i-- > 0;)
        total += fabs(forces[i].total_force.y) / GRAVITY;
    expect_within("mass in force events", total, 100 + 2 * JELLY_MASS, 2);
    launch(upper, 0, 5, 0);
    run_with(world, 15, NULL, events);
    expect_equal("stops with the jelly", events_between(events, mesh, other, 0), 1);
    rx(FreeEventCollector)(events);
    rx(FreeWorld)(world);
}

static void queries_and_sensors_see_the_deformed_mesh(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, jelly(0, 0, 0));
    pin_all(soft);
    for (size_t i = 0; i < size_of(soft); i++)
        rx(SoftBody_SetParticleVelocity)(soft, i, vec(0, 18 * particle(soft, i).y, 0));
    ColliderDesc desc = rx(BallColliderDesc)((Real)0.05);
    desc.isSensor = 1;
    Collider sensors[] = {add_parentless(world, 0.25, 0.8, desc), add_parentless(world, 0, 0.6, desc),
                          add_parentless(world, 0.6, 0, desc)};
    run(world, 10);
    /* It is now 2 high. */
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.filter.flags = RX(QUERY_EXCLUDE_SENSORS);
    Rx(OptionalRayHit) ray = rx(TryCastRay)(world, &options, vec(0.01, 3, 0.02), vec(0, -1, 0), 9, 1);
    expect_near("ray from above", ray.found ? ray.hit.time_of_impact : 9, 2, 1e-4);
    ray = rx(TryCastRay)(world, &options, vec(0.01, 0.5, 0.02), vec(0, 1, 0), 9, 1);
    expect_near("solid ray from inside", ray.found ? ray.hit.time_of_impact : 9, 0.5, 1e-4);
    expect_equal("point inside", (double)rx(IntersectPoint)(world, &options, vec(0.01, 0.9, 0.02), NULL, 0),
                 1);
    expect_equal("point in the skin", (double)rx(IntersectPoint)(world, &options, vec(0, 1.01, 0), NULL, 0),
                 0);
    const char *places[] = {"sensor across", "sensor inside", "sensor outside"};
    for (size_t i = 0; i < COUNT(sensors); i++) {
        Rx(OptionalIntersectionPair) pair = rx(TryIntersectionPair)(sensors[i], mesh_of(soft));
        expect_equal(places[i], pair.found && pair.pair.intersecting, i < 2);
    }
    rx(FreeWorld)(world);
}

static void a_joint_on_a_cluster_turns_off_contact_with_the_mesh(void) {
    World *world = weightless_world();
    Soft soft = add_soft(world, jelly(0, 0, 0));
    Face face = face_of(soft, 1, 0);
    Body proxy = rx(SoftBody_ClusterProxy)(soft, rx(SoftBody_AddCluster)(soft, face.particles, face.count));
    Body sunk = add_weight(world, vec(0.25, 0, 0), rx(BallColliderDesc)((Real)0.1), 20, 0);
    Rx(JointDesc) weld = rx(FixedJointDesc)();
    weld.contactsEnabled = 0;
    rx(InsertImpulseJoint)(proxy, sunk, &weld);
    run(world, 60);
    expect_between("the particles' top speed", top_speed(soft), 0, 1e-3);
    rx(FreeWorld)(world);
}

/* The load is more than the material can bear at any squash. */
static void a_jelly_that_is_pressed_flat_does_not_lift_its_load(void) {
    World *world = rx(NewWorld)();
    add_floor(world);
    SoftDesc desc = jelly(0, 0.27, 0);
    desc.cellModel = RX(SOFT_CELL_NEO_HOOKEAN);
    desc.material.youngModulus = 2e4;
    add_soft(world, desc);
    Body plate =
        add_weight(world, vec(0, 0.65, 0), rx(CuboidColliderDesc)(vec(1, 0.1, 1)), 16 * JELLY_MASS, 2);
    rx(RigidBody_SetAngularDamping)(plate, 1e4);
    run(world, 240);
    double lowest = place_of(plate).y, rise = 0;
    for (int step = 0; step < 240; step++) {
        run(world, 1);
        lowest = fmin(lowest, place_of(plate).y);
        rise = fmax(rise, place_of(plate).y - lowest);
    }
    expect_between("the plate's rise", rise, 0, 0.01);
    rx(FreeWorld)(world);
}

int main(int argc, char **argv) {
    RUN_CHOSEN(a_hammock_holds_50_times_its_mass);
    RUN_CHOSEN(a_pad_shortens_under_80_times_its_mass);
    RUN_CHOSEN(a_loaded_balloon_keeps_its_volume);
    RUN_CHOSEN(a_cloth_survives_a_press);
    RUN_CHOSEN(colliding_jellies_keep_their_momentum);
    RUN_CHOSEN(a_slab_sticks_and_slides_by_coulombs_law);
    RUN_CHOSEN(restitution_bounces_a_ball_off_a_soft_surface);
    RUN_CHOSEN(a_jelly_rests_a_skin_above_every_ground);
    RUN_CHOSEN(raised_ground_lifts_a_jelly);
    RUN_CHOSEN(solid_ground_of_many_parts_expels_a_sheet);
    RUN_CHOSEN(every_shape_rests_between_the_particles_of_a_face);
    RUN_CHOSEN(soft_surfaces_rest_two_skins_apart);
#if DIM == 3
    RUN_CHOSEN(a_wire_hangs_on_a_wire_between_particles);
#endif
    RUN_CHOSEN(a_wholly_pinned_body_pushes);
    RUN_CHOSEN(a_solid_expels_and_a_shell_holds);
    RUN_CHOSEN(an_open_mesh_has_two_sides);
    RUN_CHOSEN(overlapping_bodies_separate_gently);
    RUN_CHOSEN(a_cloth_dropped_on_end_does_not_cross_itself);
    RUN_CHOSEN(a_tangle_comes_undone);
    RUN_CHOSEN(self_contacts_are_quiet_at_the_default_radius);
    RUN_CHOSEN(parts_of_one_mesh_collide_only_with_self_contacts);
    RUN_CHOSEN(two_meshes_of_a_body_collide_if_both_have_self_contacts);
    RUN_CHOSEN(cut_pieces_keep_their_gap_and_collide);
    RUN_CHOSEN(a_thin_rod_catches_a_thrown_cloth);
    RUN_CHOSEN(fast_bodies_do_not_tunnel);
    RUN_CHOSEN(groups_and_hooks_apply);
    RUN_CHOSEN(a_hook_makes_a_conveyor);
    RUN_CHOSEN(events_and_pairs_name_the_mesh_and_carry_its_weight);
    RUN_CHOSEN(queries_and_sensors_see_the_deformed_mesh);
    RUN_CHOSEN(a_joint_on_a_cluster_turns_off_contact_with_the_mesh);
    RUN_CHOSEN(a_jelly_that_is_pressed_flat_does_not_lift_its_load);
    return verdict();
}
