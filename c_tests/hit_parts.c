/* Which part a hit was on. The reference is a second world, in which each part is a collider of its own. */
#include "random_scenes/random.h"

typedef Rx(SharedShape) Shape;

enum { SIDE = 5, MAX_PIECES = 256, TRIALS = 150 };
#define CLOSE 2e-3

typedef enum Kind { MESH, FIELD, VOXELS, CHILDREN, POLYLINE, MIXED, KINDS } Kind;

typedef struct Subject {
    Random random;
    World *world, *apart;
    Pose pose;
    Collider whole, pieces[MAX_PIECES];
    /* Of each piece. A voxel's number is for the library to choose, so its centre names it. */
    uint32_t parts[MAX_PIECES], children[MAX_PIECES];
    Vector centres[MAX_PIECES];
    int count;
    uint32_t next_part, child;
} Subject;

static ColliderDesc shared(const Shape *shape, Pose pose) {
    ColliderDesc desc = rx(DefaultColliderDesc)();
    desc.shape.kind = RX(SHAPE_DESC_SHARED), desc.shape.sharedShape = shape, desc.position = pose;
    return desc;
}

static void add_piece(Subject *it, Shape *shape, Pose pose, int is_voxel) {
    CHECK(it->count < MAX_PIECES);
    ColliderDesc desc = shared(shape, composed(it->pose, pose));
    it->pieces[it->count] = rx(InsertColliderWithoutParent)(it->apart, &desc);
    it->centres[it->count] = pose.translation, it->children[it->count] = it->child;
    it->parts[it->count++] = is_voxel ? RX(NO_PART) : it->next_part++;
    rx(FreeSharedShape)(shape);
}

static Shape *make_mesh(Subject *it, Pose pose) {
    Vector corners[3 * 12];
    Rx(Triangle) triangles[12];
    for (uint32_t i = 0; i < COUNT(triangles); i++) {
        Vector middle = random_vector(&it->random, -2, 2), *own = corners + 3 * i;
        for (int corner = 0; corner < 3; corner++)
            own[corner] = plus(middle, random_direction(&it->random));
        triangles[i] = (Rx(Triangle)){3 * i, 3 * i + 1, 3 * i + 2};
        add_piece(it, rx(TriangleSharedShape)(own[0], own[1], own[2]), pose, 0);
    }
    return rx(TrimeshSharedShape)((Rx(VectorView)){corners, COUNT(corners)},
                                  (Rx(TriangleView)){triangles, 12});
}

static Vector node(const Real *heights, int column, int row) {
    return vec(column - 2, heights[DIM == 3 ? row + column * SIDE : column], row - 2);
}

static Shape *make_field(Subject *it, Pose pose) {
    Real heights[SIDE * SIDE];
    for (size_t i = 0; i < COUNT(heights); i++)
        heights[i] = (Real)uniform(&it->random, -0.5, 0.5);
    for (int i = 0; i < (DIM == 3 ? 32 : 4); i++) {
        int row = i % 4, column = i / 4 % 4;
        Vector first = i < 16 ? node(heights, column, row) : node(heights, column + 1, row + 1);
        add_piece(it,
                  DIM == 2 ? rx(SegmentSharedShape)(node(heights, i, 0), node(heights, i + 1, 0))
                           : rx(TriangleSharedShape)(first, node(heights, column, row + 1),
                                                     node(heights, column + 1, row)),
                  pose, 0);
    }
    size_t columns = DIM == 3 ? SIDE : 1;
    return rx(HeightfieldSharedShape)((Rx(RealView)){heights, SIDE * columns}, SIDE, columns, vec(4, 1, 4));
}

static Shape *make_voxels(Subject *it, Pose pose) {
    Vector centres[64];
    size_t count = 0;
    for (int i = 0; i < (DIM == 3 ? 64 : 16); i++)
        if (i == 0 || chance(&it->random, 0.6)) {
            centres[count] = vec(i % 4 - 1.5, (i / 4 % 4 - 1.5) * 0.5, i / 16 - 1.5);
            add_piece(it, rx(CuboidSharedShape)(vec(0.5, 0.25, 0.5)),
                      composed(pose, rx(TranslationPose)(centres[count++])), 1);
        }
    return rx(VoxelsSharedShapeFromPoints)(vec(1, 0.5, 1), (Rx(VectorView)){centres, count});
}

/* They overlap. */
static Shape *make_children(Subject *it, Pose pose, int are_outermost) {
    Rx(CompoundShapeDesc) children[10];
    for (uint32_t i = 0; i < COUNT(children); i++) {
        Vector half = random_vector(&it->random, 0.3, 1), place = random_vector(&it->random, -1.5, 1.5);
        children[i].pose = rx(Pose)(place, random_rotation(&it->random));
        children[i].shape = (i % 2 ? rx(BallColliderDesc)(half.x) : rx(CuboidColliderDesc)(half)).shape;
        it->child = are_outermost ? i : it->child;
        add_piece(it, rx(ShapeDesc_Build)(&children[i].shape), composed(pose, children[i].pose), 0);
    }
    return rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, COUNT(children)});
}

static Shape *make_polyline(Subject *it, Pose pose) {
    Vector points[12];
    Rx(Edge) edges[11];
    for (uint32_t i = 0; i < COUNT(points); i++) {
        points[i] = random_vector(&it->random, -2, 2);
        if (i > 0) {
            edges[i - 1] = (Rx(Edge)){i - 1, i};
            add_piece(it, rx(SegmentSharedShape)(points[i - 1], points[i]), pose, 0);
        }
    }
    return rx(PolylineSharedShape)((Rx(VectorView)){points, COUNT(points)},
                                   (Rx(EdgeView)){edges, COUNT(edges)});
}

static Shape *make_mixed(Subject *it) {
    Pose poses[] = {at(0, -1, 0), at(-2, 1, 0), rx(Pose)(vec(2, 1, 0), rotation_z(0.4))};
    Rx(CompoundShapeDesc) children[3];
    Shape *shapes[3];
    for (uint32_t i = 0; i < 3; i++) {
        it->child = i;
        shapes[i] = i == 0   ? make_field(it, poses[i])
                    : i == 1 ? make_children(it, poses[i], 0)
                             : make_voxels(it, poses[i]);
        children[i] = (Rx(CompoundShapeDesc)){poses[i], shared(shapes[i], poses[i]).shape};
    }
    Shape *shape = rx(CompoundSharedShape)((Rx(CompoundShapeView)){children, 3});
    for (int i = 0; i < 3; i++)
        rx(FreeSharedShape)(shapes[i]);
    return shape;
}

/* The piece that the library's number stands for. */
static int piece_of(const Subject *it, uint32_t part) {
    for (int i = 0; i < it->count; i++)
        if (part < it->next_part ? it->parts[i] == part
                                 : it->parts[i] == RX(NO_PART) &&
                                       length(minus(rx(Collider_VoxelAtFlatId)(it->whole, part).center,
                                                    it->centres[i])) < 1e-5) {
            CHECK(rx(Collider_ChildOfPart)(it->whole, part).child == it->children[i]);
            return i;
        }
    FAIL("no piece is part %u", (unsigned)part);
    return 0;
}

static Rx(Bool) RAPIER_CALL is_this(void *piece, const Read *read, Collider collider) {
    (void)read;
    return collider.index == ((Collider *)piece)->index;
}

static Rx(QueryOptions) only(Subject *it, uint32_t part) {
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = is_this, options.userData = &it->pieces[piece_of(it, part)];
    return options;
}

static Rx(QueryOptions) only_at(Subject *it, Vector point) {
    return only(it, rx(Collider_PartAtPoint)(it->whole, point));
}

static double distance_to(Subject *it, uint32_t part, Vector point) {
    Rx(QueryOptions) options = only(it, part);
    return length(minus(rx(ProjectPoint)(it->apart, &options, point, INFINITY, 1).point, point));
}

static Vector around(Subject *it, double reach) {
    return plus(it->pose.translation, random_vector(&it->random, -reach, reach));
}

static Vector outside(Subject *it) {
    return plus(it->pose.translation, scaled(random_direction(&it->random), 8));
}

/* In each of these, the named part alone gives the answer that the whole shape gave. */
static void rays_and_projections(Subject *it) {
    for (int trial = 0; trial < TRIALS; trial++) {
        Vector from = trial % 3 ? outside(it) : around(it, 2), way = minus(around(it, 2), from);
        Rx(OptionalRayHit) ray = rx(TryCastRay)(it->world, NULL, from, way, 9, 1);
        if (ray.found) {
            Rx(QueryOptions) options = only_at(it, plus(from, scaled(way, ray.hit.time_of_impact)));
            CHECK_NEAR(rx(CastRay)(it->apart, &options, from, way, 9, 1).time_of_impact,
                       ray.hit.time_of_impact, CLOSE);
        }
        Vector nearest = rx(ProjectPoint)(it->world, NULL, from, INFINITY, 1).point;
        double distance = length(minus(rx(ProjectPoint)(it->apart, NULL, from, INFINITY, 1).point, from));
        CHECK_NEAR(distance_to(it, rx(Collider_PartAtPoint)(it->whole, nearest), from), distance, CLOSE);
        CHECK_NEAR(distance_to(it, rx(Collider_PartAtPoint)(it->whole, from), from), distance, CLOSE);
    }
}

static void shape_casts(Subject *it) {
    Shape *box = rx(CuboidSharedShape)(vec(0.3, 0.2, 0.4));
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        Vector from = outside(it), way = minus(around(it, 2), from);
        Pose pose = rx(Pose)(from, random_rotation(&it->random));
        Rx(ShapeCastOptions) how = rx(DefaultShapeCastOptions)();
        how.target_distance = trial % 2 ? 0.1f : 0;
        Rx(OptionalShapeCastHit) cast = rx(TryCastShape)(it->world, NULL, pose, way, box, how);
        if (cast.found) {
            Rx(QueryOptions) options = only_at(it, cast.hit.witness1);
            CHECK_NEAR(rx(CastShape)(it->apart, &options, pose, way, box, how).time_of_impact,
                       cast.hit.time_of_impact, CLOSE);
        }
        Rx(NonlinearRigidMotion) motion = {pose, ZERO, way, random_spin(&it->random, 4)};
        cast = rx(TryCastShapeNonlinear)(it->world, NULL, &motion, box, 0, 2, 1);
        if (cast.found) {
            Rx(QueryOptions) options = only_at(it, cast.hit.witness1);
            CHECK_NEAR(
                rx(TryCastShapeNonlinear)(it->apart, &options, &motion, box, 0, 2, 1).hit.time_of_impact,
                cast.hit.time_of_impact, CLOSE);
        }
    }
    rx(FreeSharedShape)(box);
}

static void overlaps(Subject *it) {
    Rx(CompoundShapeDesc)
        twins[] = {{at(-0.3, 0, 0), unit_cube().shape}, {at(0.4, 0.2, 0), unit_cube().shape}};
    Shape *shapes[] = {rx(BallSharedShape)(1), rx(CompoundSharedShape)((Rx(CompoundShapeView)){twins, 2})};
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        Vector place = around(it, 2);
        Pose pose = rx(Pose)(place, random_rotation(&it->random));
        uint32_t parts[MAX_PIECES];
        Collider touched[MAX_PIECES];
        size_t count = rx(Collider_PartsTouchingShape)(it->whole, pose, shapes[trial % 2], parts, MAX_PIECES);
        CHECK(count == rx(IntersectShape)(it->apart, NULL, pose, shapes[trial % 2], touched, MAX_PIECES));
        for (size_t i = 0; i < count; i++) {
            Rx(QueryOptions) options = only(it, parts[i]);
            CHECK(i == 0 || parts[i - 1] < parts[i]);
            CHECK(rx(IntersectShape)(it->apart, &options, pose, shapes[trial % 2], NULL, 0) == 1);
        }
    }
    rx(FreeSharedShape)(shapes[0]), rx(FreeSharedShape)(shapes[1]);
}

typedef struct Log {
    size_t count;
    int started[8];
    /* The deepest contact of each start, in the subject's frame. */
    Vector points[8];
} Log;

static void RAPIER_CALL note(void *data, const Read *read, const Rx(CollisionEvent) * event,
                             const Rx(ContactPoint) * contacts, size_t count) {
    (void)read;
    Log *log = data;
    CHECK(log->count < COUNT(log->points));
    double deepest = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (contacts[i].distance < deepest)
            deepest = contacts[i].distance, log->points[log->count] = contacts[i].local_p1;
    log->started[log->count++] = event->started != 0;
}

/* Balls are thrown at it, slowly and fast enough to be swept. */
static void contacts_and_events(Subject *it) {
    Events *events = rx(NewEventCollector)();
    rx(EventCollector_SetHitThreshold)(events, 0.5);
    Log log = {0};
    rx(EventCollector_SetCallbacks)(events, &(Rx(EventCallbacks)){&log, note, NULL});
    size_t hits = 0;
    for (int trial = 0; trial < 12; trial++) {
        ColliderDesc desc = rx(BallColliderDesc)(0.25);
        desc.activeEvents = RX(COLLISION_EVENTS), desc.restitution = 1;
        Vector from = outside(it), way = rx(VectorNormalize)(minus(around(it, 1), from));
        Body ball = add_body(it->world, rx(DynamicRigidBodyDesc)(), from, desc);
        double speed = trial % 2 ? 60 : 6;
        rx(RigidBody_SetLinvel)(ball, scaled(way, speed), 1);
        Rx(HitEvent) hit;
        Rx(PartPair) parts[8];
        for (int step = 0; step < 720 / speed && !rx(EventCollector_HitEvents)(events, &hit, 1); step++)
            run_with(it->world, 1, NULL, events);
        if (rx(EventCollector_HitEventParts)(events, parts, 8)) {
            hits++;
            CHECK(distance_to(it, parts[0].part1, hit.point) < 0.06 && parts[0].part2 == 0);
            Rx(ContactPoint) points[32];
            size_t count = in_contact(it->whole, collider_of(ball))
                               ? rx(ContactPoints)(it->whole, collider_of(ball), points, 32)
                               : 0;
            for (size_t i = 0; i < count; i++) {
                Vector point = rx(PoseTransformPoint)(it->pose, points[i].local_p1);
                CHECK(distance_to(it, rx(Collider_PartAtPoint)(it->whole, point), point) < 0.02);
            }
        }
        rx(RemoveRigidBody)(ball, 1);
        run_with(it->world, 1, NULL, events);
        CHECK(rx(EventCollector_CollisionEventParts)(events, parts, 8) == log.count);
        for (size_t i = 0; i < log.count; i++)
            CHECK(log.started[i] ? distance_to(it, parts[i].part1,
                                               rx(PoseTransformPoint)(it->pose, log.points[i])) < 0.02
                                 : parts[i].part1 == RX(NO_PART) && parts[i].part2 == RX(NO_PART));
        log.count = 0;
        rx(EventCollector_Clear)(events);
    }
    CHECK(hits > 0);
    rx(FreeEventCollector)(events);
}

static void characters(Subject *it) {
    Rx(KinematicCharacterController) *controller = rx(NewKinematicCharacterController)();
    Shape *ball = rx(BallSharedShape)(0.4f);
    int landings = 0;
    for (int trial = 0; trial < TRIALS / 3; trial++) {
        Pose pose = rx(TranslationPose)(plus(around(it, 1.5), vec(0, 8, 0)));
        rx(KinematicCharacterController_MoveShape)(it->world, NULL, controller, 1, ball, pose,
                                                   vec(0.3, -10, 0));
        Rx(CharacterGround) ground = rx(KinematicCharacterController_Ground)(controller);
        uint32_t part = rx(KinematicCharacterController_GroundPart)(controller), parts[128];
        CHECK(ground.found ? distance_to(it, part, ground.point) < CLOSE : part == RX(NO_PART));
        landings += ground.found;
        Rx(CharacterCollision) met[128];
        size_t count = rx(KinematicCharacterController_Collisions)(controller, met, 128);
        CHECK(rx(KinematicCharacterController_CollisionParts)(controller, parts, 128) == count);
        for (size_t i = 0; i < count; i++)
            CHECK(distance_to(it, parts[i], met[i].hit.witness1) < CLOSE);
    }
    CHECK(landings > 0);
    rx(FreeSharedShape)(ball);
    rx(FreeKinematicCharacterController)(controller);
}

static void (*subject_test)(Subject *);

static void on_each_kind(void) {
    for (int seed = 0; seed < 2 * KINDS; seed++) {
        printf("  seed %d\n", seed);
        fflush(stdout);
        Subject it = {.random = {(uint64_t)seed}, .world = weightless_world(), .apart = rx(NewWorld)()};
        Pose here = at(0, 0, 0);
        it.pose = seed < KINDS ? here : rx(Pose)(vec(30, -20, 10), random_rotation(&it.random));
        Kind kind = (Kind)(seed % KINDS);
        Shape *shape = kind == MESH       ? make_mesh(&it, here)
                       : kind == FIELD    ? make_field(&it, here)
                       : kind == VOXELS   ? make_voxels(&it, here)
                       : kind == CHILDREN ? make_children(&it, here, 1)
                       : kind == POLYLINE ? make_polyline(&it, here)
                                          : make_mixed(&it);
        ColliderDesc desc = shared(shape, it.pose);
        it.whole = rx(InsertColliderWithoutParent)(it.world, &desc);
        subject_test(&it);
        rx(FreeSharedShape)(shape);
        rx(FreeWorld)(it.world), rx(FreeWorld)(it.apart);
    }
}

#define RUN_KINDS(test) (subject_test = test, run_test(#test, on_each_kind))

static Rx(Bool) RAPIER_CALL reads_the_second_child(void *shape, const Read *read, Collider collider) {
    uint32_t part = 0;
    CHECK(rx(ReadCollider_PartsTouchingShape)(read, collider, at(1, 0.6, 0), shape, &part, 1) == 1 &&
          part == 1);
    CHECK(rx(ReadCollider_PartAtPoint)(read, collider, vec(1, 0.5, 0)) == 1);
    return rx(ReadCollider_ChildOfPart)(read, collider, 1).child == 1;
}

static void a_callback_reads_parts_and_a_bad_one_is_named(void) {
    World *world = rx(NewWorld)();
    Rx(CompoundShapeDesc) twins[] = {{at(-1, 0, 0), unit_cube().shape}, {at(1, 0, 0), unit_cube().shape}};
    Shape *pair = rx(CompoundSharedShape)((Rx(CompoundShapeView)){twins, 2}),
          *ball = rx(BallSharedShape)(0.25);
    Collider collider = add_parentless(world, 0, 0, shared(pair, at(0, 0, 0)));
    Rx(QueryOptions) options = rx(DefaultQueryOptions)();
    options.predicate = reads_the_second_child, options.userData = ball;
    CHECK(rx(TryCastRay)(world, &options, vec(1, 5, 0), vec(0, -1, 0), 9, 1).found);
    CHECK_FAILS(rx(Collider_ChildOfPart)(collider, 2), RX(INVALID_ARGUMENT), "part must be below 2");
    CHECK_FAILS(rx(Collider_VoxelAtFlatId)(collider, 1), RX(INVALID_ARGUMENT), "voxel");
    CHECK(rx(Collider_PartAtPoint)(add_floor(world), vec(7, 7, 7)) == 0);
    rx(FreeSharedShape)(pair), rx(FreeSharedShape)(ball);
    rx(FreeWorld)(world);
}

int main(void) {
    RUN_KINDS(rays_and_projections);
    RUN_KINDS(shape_casts);
    RUN_KINDS(overlaps);
    RUN_KINDS(contacts_and_events);
    RUN_KINDS(characters);
    RUN(a_callback_reads_parts_and_a_bad_one_is_named);
}
