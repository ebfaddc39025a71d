// backend.h on PhysX, in 3D. A step is one call of its default solver: PGS, with 4 position iterations and 1
// of velocity.
#include "backend.h"

#include <PxPhysicsAPI.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

using namespace physx;

struct World {
    PxScene *scene;
    float time_step;
    std::vector<PxRigidActor *> bodies;
};

namespace {

// Spares each step its temporary allocations. All worlds share it, since they are stepped in turn.
alignas(16) char scratch[16 << 20];

// Queries leave the processor's floating-point mode alone, as the other engines' do.
const PxGeometryQueryFlags NO_GUARD(0);

struct AbortOnErrors final : PxErrorCallback {
    void reportError(PxErrorCode::Enum code, const char *message, const char *, int) override {
        std::fprintf(stderr, "PhysX: %s\n", message);
        if (!(code & (PxErrorCode::eDEBUG_INFO | PxErrorCode::eDEBUG_WARNING | PxErrorCode::ePERF_WARNING))) {
            std::abort();
        }
    }
};

// What all worlds share.
struct Library {
    PxDefaultAllocator allocator;
    AbortOnErrors errors;
    PxPhysics *physics;
    PxCpuDispatcher *dispatcher;

    explicit Library(uint32_t threads) {
        PxFoundation *foundation = PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors);
        physics = PxCreateBasePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
        // The caller does the work if there are no workers, and otherwise only waits for them.
        dispatcher = PxDefaultCpuDispatcherCreate(threads == 1 ? 0 : threads);
    }
};

PxVec3 vector(Vec3 v) {
    return {v.x, v.y, v.z};
}

PxTransform transform(const Pose &pose) {
    Quat q = pose.rotation;
    return {vector(pose.position), PxQuat(q.x, q.y, q.z, q.w).getNormalized()};
}

// A bullet's shapes have a word0 of 1.
PxFilterFlags filter_pair(PxFilterObjectAttributes, PxFilterData a, PxFilterObjectAttributes, PxFilterData b,
                          PxPairFlags &flags, const void *, PxU32) {
    flags = PxPairFlag::eCONTACT_DEFAULT;
    if (a.word0 | b.word0) {
        flags |= PxPairFlag::eDETECT_CCD_CONTACT;
    }
    return PxFilterFlag::eDEFAULT;
}

PxGeometryHolder make_geometry(PxPhysics &physics, const Shape &shape) {
    PxCookingParams cooking(physics.getTolerancesScale());
    PxBoundedData points;
    points.data = shape.points.data, points.count = PxU32(shape.points.count), points.stride = sizeof(Vec3);
    switch (shape.kind) {
    case SHAPE_BALL:
        return PxSphereGeometry(shape.radius);
    case SHAPE_CUBOID:
        return PxBoxGeometry(vector(shape.half_extents));
    case SHAPE_CAPSULE:
        return PxCapsuleGeometry(shape.radius, shape.half_extents.y);
    case SHAPE_HULL:
    case SHAPE_CYLINDER: {
        PxConvexMeshDesc hull;
        hull.points = points;
        hull.flags = PxConvexFlag::eCOMPUTE_CONVEX;
        return PxConvexMeshGeometry(PxCreateConvexMesh(cooking, hull, physics.getPhysicsInsertionCallback()));
    }
    case SHAPE_MESH: {
        PxTriangleMeshDesc mesh;
        mesh.points = points;
        mesh.triangles.data = shape.triangles.data;
        mesh.triangles.count = PxU32(shape.triangles.count);
        mesh.triangles.stride = sizeof(Triangle);
        // No engine is asked to weld or clean the mesh.
        cooking.meshPreprocessParams = PxMeshPreprocessingFlag::eDISABLE_CLEAN_MESH;
        return PxTriangleMeshGeometry(
            PxCreateTriangleMesh(cooking, mesh, physics.getPhysicsInsertionCallback()));
    }
    }
    std::abort();
}

class Loader {
  public:
    Loader(PxPhysics &physics, const Scene &scene)
        : physics(physics), scene(scene),
          material(*physics.createMaterial(scene.friction, scene.friction, scene.restitution)) {
        for (size_t i = 0; i < scene.shapes.count; i++) {
            geometries.push_back(make_geometry(physics, scene.shapes.data[i]));
            shared.push_back(make_shape(uint32_t(i), PxTransform(PxIdentity)));
        }
    }

    void load(World &world) {
        for (size_t i = 0; i < scene.bodies.count; i++) {
            world.bodies.push_back(make_body(scene.bodies.data[i]));
        }
        std::vector<PxActor *> actors(world.bodies.begin(), world.bodies.end());
        std::vector<std::vector<float>> densities(scene.bodies.count);
        for (size_t i = 0; i < scene.colliders.count; i++) {
            const Collider &collider = scene.colliders.data[i];
            if (collider.body == NO_BODY) {
                PxRigidStatic *holder = physics.createRigidStatic(transform(collider.pose));
                holder->attachShape(*shared[collider.shape]);
                actors.push_back(holder);
            } else {
                world.bodies[collider.body]->attachShape(shape_on_body(collider));
                densities[collider.body].push_back(collider.density);
            }
        }
        for (size_t i = 0; i < scene.bodies.count; i++) {
            if (PxRigidDynamic *body = world.bodies[i]->is<PxRigidDynamic>()) {
                PxRigidBodyExt::updateMassAndInertia(*body, densities[i].data(), PxU32(densities[i].size()));
            }
        }
        world.scene->addActors(actors.data(), PxU32(actors.size()));
        for (size_t i = 0; i < scene.joints.count; i++) {
            add_joint(world, scene.joints.data[i]);
        }
    }

  private:
    PxShape *make_shape(uint32_t index, PxTransform pose) const {
        // PhysX's capsules lie along x.
        if (scene.shapes.data[index].kind == SHAPE_CAPSULE) {
            pose.q *= PxQuat(PxHalfPi, PxVec3(0, 0, 1));
        }
        PxShape *shape = physics.createShape(geometries[index].any(), material);
        shape->setLocalPose(pose);
        return shape;
    }

    // A shape holds its pose and its filter data, so only colliders with the usual ones can share it.
    PxShape &shape_on_body(const Collider &collider) const {
        bool is_bullet = scene.bodies.data[collider.body].is_bullet;
        PxTransform pose = transform(collider.pose);
        if (!is_bullet && pose == PxTransform(PxIdentity)) {
            return *shared[collider.shape];
        }
        PxShape *shape = make_shape(collider.shape, pose);
        shape->setSimulationFilterData(PxFilterData(is_bullet, 0, 0, 0));
        return *shape;
    }

    PxRigidActor *make_body(const Body &body) const {
        if (body.kind == BODY_FIXED) {
            return physics.createRigidStatic(transform(body.pose));
        }
        PxRigidDynamic *actor = physics.createRigidDynamic(transform(body.pose));
        actor->setLinearVelocity(vector(body.linear_velocity));
        actor->setAngularVelocity(vector(body.angular_velocity));
        actor->setAngularDamping(0);
        actor->setRigidBodyFlag(PxRigidBodyFlag::eENABLE_CCD, body.is_bullet);
        if (!scene.sleeping) {
            actor->setSleepThreshold(0);
        }
        return actor;
    }

    void add_joint(const World &world, const Joint &joint) const {
        PxRigidActor *a = world.bodies[joint.bodies[0]], *b = world.bodies[joint.bodies[1]];
        PxTransform frame_a = transform(joint.frames[0]), frame_b = transform(joint.frames[1]);
        if (joint.kind == JOINT_POINT) {
            PxSphericalJointCreate(physics, a, frame_a, b, frame_b);
        } else if (joint.kind == JOINT_HINGE) {
            PxRevoluteJoint *hinge = PxRevoluteJointCreate(physics, a, frame_a, b, frame_b);
            hinge->setLimit(PxJointAngularLimitPair(joint.limits[0], joint.limits[1]));
            hinge->setRevoluteJointFlag(PxRevoluteJointFlag::eLIMIT_ENABLED, true);
        } else {
            PxD6Joint *cone = PxD6JointCreate(physics, a, frame_a, b, frame_b);
            for (PxD6Axis::Enum axis : {PxD6Axis::eTWIST, PxD6Axis::eSWING1, PxD6Axis::eSWING2}) {
                cone->setMotion(axis, PxD6Motion::eLIMITED);
            }
            cone->setTwistLimit(PxJointAngularLimitPair(joint.limits[0], joint.limits[1]));
            cone->setSwingLimit(PxJointLimitCone(joint.swing, joint.swing));
        }
    }

    PxPhysics &physics;
    const Scene &scene;
    PxMaterial &material;
    std::vector<PxGeometryHolder> geometries;
    std::vector<PxShape *> shared;
};

// Lists the shapes whose bounds a query meets, and turns each down before the exact test.
struct Candidates final : PxQueryFilterCallback {
    const PxRigidActor *actors[MAX_HITS];
    size_t count = 0;

    PxQueryHitType::Enum preFilter(const PxFilterData &, const PxShape *, const PxRigidActor *actor,
                                   PxHitFlags &) override {
        if (count < MAX_HITS) {
            actors[count++] = actor;
        }
        return PxQueryHitType::eNONE;
    }
    PxQueryHitType::Enum postFilter(const PxFilterData &, const PxQueryHit &, const PxShape *,
                                    const PxRigidActor *) override {
        return PxQueryHitType::eNONE;
    }
};

} // namespace

// The harness has no scene with a multibody or a kinematic body for this back end.
World *bench_create(const Scene *scene) {
    const Body *bodies = scene->bodies.data, *bodies_end = bodies + scene->bodies.count;
    const Joint *joints = scene->joints.data, *joints_end = joints + scene->joints.count;
    if (std::any_of(joints, joints_end, [](const Joint &joint) { return joint.is_multibody; }) ||
        std::any_of(bodies, bodies_end, [](const Body &body) { return body.kind == BODY_KINEMATIC; })) {
        return nullptr;
    }
    static Library &library = *new Library(scene->threads);
    PxSceneDesc desc(library.physics->getTolerancesScale());
    desc.gravity = vector(scene->gravity);
    desc.cpuDispatcher = library.dispatcher;
    desc.filterShader = filter_pair;
    if (std::any_of(bodies, bodies_end, [](const Body &body) { return body.is_bullet; })) {
        desc.flags |= PxSceneFlag::eENABLE_CCD;
    }
    World *world = new World{library.physics->createScene(desc), scene->time_step, {}};
    Loader(*library.physics, *scene).load(*world);
    world->scene->flushQueryUpdates();
    return world;
}

void bench_step(World *world) {
    world->scene->simulate(world->time_step, nullptr, scratch, sizeof scratch);
    world->scene->fetchResults(true);
}

void bench_kick(World *world, uint32_t body, const Vec3 *velocity) {
    world->bodies[body]->is<PxRigidDynamic>()->setLinearVelocity(vector(*velocity));
}

void bench_read_bodies(const World *world, BodyState *states) {
    for (size_t i = 0; i < world->bodies.size(); i++) {
        PxTransform t = world->bodies[i]->getGlobalPose();
        const PxRigidDynamic *body = world->bodies[i]->is<PxRigidDynamic>();
        states[i] = {{{t.p.x, t.p.y, t.p.z}, {t.q.x, t.q.y, t.q.z, t.q.w}}, body && !body->isSleeping()};
    }
}

Tally bench_cast_rays(const World *world, const Probe *probes, size_t count, float length) {
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        PxRaycastBuffer hit;
        if (world->scene->raycast(vector(probes[i].origin), vector(probes[i].direction), length, hit,
                                  PxHitFlag::eNORMAL, PxQueryFilterData(), nullptr, nullptr, NO_GUARD)) {
            tally.hits++;
            tally.distance += hit.block.distance;
        }
    }
    return tally;
}

Tally bench_cast_balls(const World *world, const Probe *probes, size_t count, float length) {
    PxSphereGeometry ball(SWEPT_RADIUS);
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        PxSweepBuffer hit;
        if (world->scene->sweep(ball, PxTransform(vector(probes[i].origin)), vector(probes[i].direction),
                                length, hit, PxHitFlag::eDEFAULT, PxQueryFilterData(), nullptr, nullptr, 0,
                                NO_GUARD)) {
            tally.hits++;
            tally.distance += hit.block.distance;
        }
    }
    return tally;
}

Tally bench_overlap_boxes(const World *world, const Probe *probes, size_t count, float half_extent) {
    PxBoxGeometry box(half_extent, half_extent, half_extent);
    PxQueryFilterData filter(PxQueryFlag::eSTATIC | PxQueryFlag::eDYNAMIC | PxQueryFlag::ePREFILTER);
    Candidates found;
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        PxOverlapBuffer none;
        found.count = 0;
        world->scene->overlap(box, PxTransform(vector(probes[i].origin)), none, filter, &found, nullptr,
                              NO_GUARD);
        tally.hits += found.count;
    }
    return tally;
}

Tally bench_overlap_balls(const World *world, const Probe *probes, size_t count, float radius) {
    PxSphereGeometry ball(radius);
    PxQueryFilterData filter(PxQueryFlag::eSTATIC | PxQueryFlag::eDYNAMIC | PxQueryFlag::eNO_BLOCK);
    PxOverlapHit hits[MAX_HITS];
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        PxOverlapBuffer found(hits, MAX_HITS);
        world->scene->overlap(ball, PxTransform(vector(probes[i].origin)), found, filter, nullptr, nullptr,
                              NO_GUARD);
        tally.hits += found.nbTouches;
    }
    return tally;
}
