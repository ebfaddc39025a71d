// backend.h on Jolt, in 3D. A step is one collision step, with 10 velocity and 2 position iterations.
#include "backend.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

[[noreturn]] void fail(const char *message) {
    std::fprintf(stderr, "Jolt: %s\n", message);
    std::abort();
}

JPH::Vec3 vector(Vec3 v) {
    return {v.x, v.y, v.z};
}

JPH::Quat rotation(Quat q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

JPH::Mat44 transform(const Pose &pose) {
    return JPH::Mat44::sRotationTranslation(rotation(pose.rotation), vector(pose.position));
}

// Each object layer has a broad-phase tree of its own.
enum Layer : JPH::uint8 { FIXED, MOVING, LAYER_COUNT };

struct Layers final : JPH::BroadPhaseLayerInterface,
                      JPH::ObjectVsBroadPhaseLayerFilter,
                      JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override {
        return LAYER_COUNT;
    }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(JPH::uint8(layer));
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return a == MOVING || b == JPH::BroadPhaseLayer(MOVING);
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return a == MOVING || b == MOVING;
    }
};

// Keeps jointed bodies from colliding. Only they have this filter, and their subgroup is their index.
struct JointFilter final : JPH::GroupFilter {
    std::vector<std::vector<uint32_t>> partners;

    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override {
        if (!a.GetGroupFilter() || !b.GetGroupFilter()) {
            return true;
        }
        const std::vector<uint32_t> &joined = partners[a.GetSubGroupID()];
        return std::find(joined.begin(), joined.end(), b.GetSubGroupID()) == joined.end();
    }
};

// Starts the library, whose threads all worlds share.
JPH::JobSystem *start(uint32_t threads) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
    if (threads == 1) {
        return new JPH::JobSystemSingleThreaded(JPH::cMaxPhysicsJobs);
    }
    return new JPH::JobSystemThreadPool(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, int(threads) - 1);
}

JPH::ShapeRefC create(const JPH::ShapeSettings &settings) {
    JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) {
        fail(result.GetError().c_str());
    }
    return result.Get();
}

// Fills in the lists directly, which skips a search for bad triangles.
JPH::ShapeRefC make_mesh(const Shape &shape) {
    JPH::MeshShapeSettings mesh;
    mesh.mTriangleVertices.reserve(shape.points.count);
    for (size_t i = 0; i < shape.points.count; i++) {
        Vec3 point = shape.points.data[i];
        mesh.mTriangleVertices.emplace_back(point.x, point.y, point.z);
    }
    mesh.mIndexedTriangles.reserve(shape.triangles.count);
    for (size_t i = 0; i < shape.triangles.count; i++) {
        const uint32_t *corners = shape.triangles.data[i].corners;
        mesh.mIndexedTriangles.emplace_back(corners[0], corners[1], corners[2], 0);
    }
    return create(mesh);
}

JPH::ShapeRefC make_shape(const Shape &shape) {
    JPH::Vec3 half = vector(shape.half_extents);
    switch (shape.kind) {
    case SHAPE_BALL:
        return new JPH::SphereShape(shape.radius);
    case SHAPE_CUBOID:
        // The default rounding does not fit into a thin box.
        return new JPH::BoxShape(half, std::min(JPH::cDefaultConvexRadius, 0.5f * half.ReduceMin()));
    case SHAPE_CAPSULE:
        return new JPH::CapsuleShape(half.GetY(), shape.radius);
    case SHAPE_CYLINDER:
        return new JPH::CylinderShape(half.GetY(), shape.radius);
    case SHAPE_HULL: {
        JPH::Array<JPH::Vec3> points(shape.points.count);
        std::transform(shape.points.data, shape.points.data + shape.points.count, points.begin(), vector);
        return create(JPH::ConvexHullShapeSettings(points));
    }
    case SHAPE_MESH:
        return make_mesh(shape);
    }
    fail("unknown shape");
}

// Lists the bodies that a query finds, each of which is one collider in the query scenes.
template <typename Collector> struct Found final : Collector {
    JPH::BodyID bodies[MAX_HITS];
    size_t count = 0;

    void AddHit(const typename Collector::ResultType &hit) override {
        if constexpr (std::is_same_v<typename Collector::ResultType, JPH::BodyID>) {
            bodies[count++] = hit;
        } else {
            bodies[count++] = hit.mBodyID2;
        }
        if (count == MAX_HITS) {
            this->ForceEarlyOut();
        }
    }
    void Reset() override {
        Collector::Reset();
        count = 0;
    }
};

} // namespace

struct World {
    Layers layers;
    JPH::PhysicsSystem system;
    JPH::TempAllocator *scratch;
    JPH::JobSystem *jobs;
    float time_step;
    // Jolt's bodies need a shape. A fixed one that has none is null, and its joints are to the world.
    std::vector<JPH::Body *> bodies;
    std::vector<Pose> starts;
};

namespace {

class Loader {
  public:
    Loader(World &world, const Scene &scene) : world(world), scene(scene) {
        for (size_t i = 0; i < scene.shapes.count; i++) {
            shapes.push_back(make_shape(scene.shapes.data[i]));
        }
        filter->partners.resize(scene.joints.count ? scene.bodies.count : 0);
        for (size_t i = 0; i < scene.joints.count; i++) {
            const uint32_t *ends = scene.joints.data[i].bodies;
            filter->partners[ends[0]].push_back(ends[1]);
            filter->partners[ends[1]].push_back(ends[0]);
        }
    }

    void load() {
        std::vector<std::vector<const Collider *>> parts(scene.bodies.count);
        for (size_t i = 0; i < scene.colliders.count; i++) {
            const Collider &collider = scene.colliders.data[i];
            if (collider.body == NO_BODY) {
                add(settings_for(shapes[collider.shape], collider.pose, JPH::EMotionType::Static));
            } else {
                parts[collider.body].push_back(&collider);
            }
        }
        for (uint32_t i = 0; i < scene.bodies.count; i++) {
            world.bodies.push_back(parts[i].empty() ? nullptr : add_body(i, parts[i]));
            world.starts.push_back(scene.bodies.data[i].pose);
        }
        // Adding all at once builds good trees.
        JPH::BodyInterface &interface = world.system.GetBodyInterfaceNoLock();
        if (int count = int(added.size())) {
            JPH::BodyInterface::AddState state = interface.AddBodiesPrepare(added.data(), count);
            interface.AddBodiesFinalize(added.data(), count, state, JPH::EActivation::Activate);
        }
        for (size_t i = 0; i < scene.joints.count; i++) {
            world.system.AddConstraint(make_joint(scene.joints.data[i]));
        }
    }

  private:
    JPH::BodyCreationSettings settings_for(const JPH::Shape *shape, const Pose &pose,
                                           JPH::EMotionType motion) const {
        Layer layer = motion == JPH::EMotionType::Static ? FIXED : MOVING;
        JPH::BodyCreationSettings settings(shape, vector(pose.position), rotation(pose.rotation), motion,
                                           layer);
        settings.mFriction = scene.friction;
        settings.mRestitution = scene.restitution;
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = scene.sleeping;
        return settings;
    }

    JPH::Body *add(const JPH::BodyCreationSettings &settings) {
        JPH::Body *body = world.system.GetBodyInterfaceNoLock().CreateBody(settings);
        if (!body) {
            fail("too many bodies");
        }
        added.push_back(body->GetID());
        return body;
    }

    JPH::ShapeRefC combine(const std::vector<const Collider *> &parts) const {
        if (parts.size() == 1 && transform(parts[0]->pose) == JPH::Mat44::sIdentity()) {
            return shapes[parts[0]->shape];
        }
        JPH::StaticCompoundShapeSettings compound;
        for (const Collider *part : parts) {
            compound.AddShape(vector(part->pose.position), rotation(part->pose.rotation),
                              shapes[part->shape]);
        }
        return create(compound);
    }

    JPH::Body *add_body(uint32_t index, const std::vector<const Collider *> &parts) {
        const Body &body = scene.bodies.data[index];
        JPH::EMotionType motion = body.kind == BODY_DYNAMIC ? JPH::EMotionType::Dynamic
                                  : body.kind == BODY_FIXED ? JPH::EMotionType::Static
                                                            : JPH::EMotionType::Kinematic;
        JPH::BodyCreationSettings settings = settings_for(combine(parts), body.pose, motion);
        settings.mLinearVelocity = vector(body.linear_velocity);
        settings.mAngularVelocity = vector(body.angular_velocity);
        settings.mMotionQuality =
            body.is_bullet ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
        // The density belongs to the shape, which is shared, so the mass is given instead.
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        for (const Collider *part : parts) {
            settings.mMassPropertiesOverride.mMass += part->density * shapes[part->shape]->GetVolume();
        }
        if (scene.joints.count && !filter->partners[index].empty()) {
            settings.mCollisionGroup = JPH::CollisionGroup(filter, 0, index);
        }
        return add(settings);
    }

    JPH::Constraint *make_joint(const Joint &joint) const {
        JPH::Body *ends[2];
        JPH::Mat44 frames[2];
        for (int end = 0; end < 2; end++) {
            JPH::Body *body = world.bodies[joint.bodies[end]];
            ends[end] = body ? body : &JPH::Body::sFixedToWorld;
            frames[end] = transform(world.starts[joint.bodies[end]]) * transform(joint.frames[end]);
        }
        if (joint.kind == JOINT_POINT) {
            JPH::PointConstraintSettings point;
            point.mPoint1 = frames[0].GetTranslation(), point.mPoint2 = frames[1].GetTranslation();
            return point.Create(*ends[0], *ends[1]);
        }
        if (joint.kind == JOINT_HINGE) {
            JPH::HingeConstraintSettings hinge;
            hinge.mPoint1 = frames[0].GetTranslation(), hinge.mPoint2 = frames[1].GetTranslation();
            hinge.mHingeAxis1 = frames[0].GetAxisX(), hinge.mHingeAxis2 = frames[1].GetAxisX();
            hinge.mNormalAxis1 = frames[0].GetAxisY(), hinge.mNormalAxis2 = frames[1].GetAxisY();
            hinge.mLimitsMin = joint.limits[0], hinge.mLimitsMax = joint.limits[1];
            return hinge.Create(*ends[0], *ends[1]);
        }
        JPH::SwingTwistConstraintSettings cone;
        cone.mPosition1 = frames[0].GetTranslation(), cone.mPosition2 = frames[1].GetTranslation();
        cone.mTwistAxis1 = frames[0].GetAxisX(), cone.mTwistAxis2 = frames[1].GetAxisX();
        cone.mPlaneAxis1 = frames[0].GetAxisY(), cone.mPlaneAxis2 = frames[1].GetAxisY();
        cone.mNormalHalfConeAngle = cone.mPlaneHalfConeAngle = joint.swing;
        cone.mTwistMinAngle = joint.limits[0], cone.mTwistMaxAngle = joint.limits[1];
        return cone.Create(*ends[0], *ends[1]);
    }

    World &world;
    const Scene &scene;
    std::vector<JPH::ShapeRefC> shapes;
    JPH::Ref<JointFilter> filter = new JointFilter;
    std::vector<JPH::BodyID> added;
};

} // namespace

World *bench_create(const Scene *scene) {
    for (size_t i = 0; i < scene->joints.count; i++) {
        if (scene->joints.data[i].is_multibody) {
            return nullptr;
        }
    }
    static JPH::JobSystem *jobs = start(scene->threads);
    // Jolt's tables have fixed sizes. A step that overflows one aborts, so these drop no contact.
    size_t attached = std::count_if(scene->colliders.data, scene->colliders.data + scene->colliders.count,
                                    [](const Collider &collider) { return collider.body != NO_BODY; });
    JPH::uint bodies = JPH::uint(scene->bodies.count + scene->colliders.count - attached + 1);
    JPH::uint contacts = JPH::uint(8 * attached + 256), pairs = 2 * contacts;
    World *world = new World;
    world->system.Init(bodies, 0, pairs, contacts, world->layers, world->layers, world->layers);
    // Only the pages that a step touches count as its memory.
    world->scratch = new JPH::TempAllocatorImpl(1024 * contacts + (16 << 20));
    world->jobs = jobs;
    world->time_step = scene->time_step;
    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = 10;
    settings.mNumPositionSteps = 2;
    settings.mAllowSleeping = scene->sleeping;
    world->system.SetPhysicsSettings(settings);
    world->system.SetGravity(vector(scene->gravity));
    Loader(*world, *scene).load();
    return world;
}

void bench_step(World *world) {
    if (world->system.Update(world->time_step, 1, world->scratch, world->jobs) !=
        JPH::EPhysicsUpdateError::None) {
        fail("a table of pairs or contacts is full");
    }
}

void bench_kick(World *world, uint32_t body, const Vec3 *velocity) {
    world->system.GetBodyInterfaceNoLock().SetLinearVelocity(world->bodies[body]->GetID(), vector(*velocity));
}

void bench_read_bodies(const World *world, BodyState *states) {
    for (size_t i = 0; i < world->bodies.size(); i++) {
        states[i] = {world->starts[i], false};
        if (const JPH::Body *body = world->bodies[i]) {
            JPH::Vec3 p = body->GetPosition();
            JPH::Quat q = body->GetRotation();
            states[i] = {{{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}},
                         body->IsActive()};
        }
    }
}

Tally bench_cast_rays(const World *world, const Probe *probes, size_t count, float length) {
    const JPH::NarrowPhaseQuery &query = world->system.GetNarrowPhaseQueryNoLock();
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        JPH::RRayCast ray(vector(probes[i].origin), length * vector(probes[i].direction));
        JPH::RayCastResult hit;
        if (query.CastRay(ray, hit)) {
            const JPH::Body *body = world->system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
            JPH::Vec3 normal =
                body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
            tally.hits += !normal.IsNaN();
            tally.distance += hit.mFraction * length;
        }
    }
    return tally;
}

Tally bench_cast_balls(const World *world, const Probe *probes, size_t count, float length) {
    const JPH::NarrowPhaseQuery &query = world->system.GetNarrowPhaseQueryNoLock();
    JPH::SphereShape ball(SWEPT_RADIUS);
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        JPH::Vec3 origin = vector(probes[i].origin), path = length * vector(probes[i].direction);
        JPH::RShapeCast cast(&ball, JPH::Vec3::sReplicate(1), JPH::Mat44::sTranslation(origin), path);
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
        query.CastShape(cast, settings, origin, closest);
        if (closest.HadHit()) {
            tally.hits++;
            tally.distance += closest.mHit.mFraction * length;
        }
    }
    return tally;
}

Tally bench_overlap_boxes(const World *world, const Probe *probes, size_t count, float half_extent) {
    Found<JPH::CollideShapeBodyCollector> found;
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        found.Reset();
        world->system.GetBroadPhaseQuery().CollideAABox(JPH::AABox(vector(probes[i].origin), half_extent),
                                                        found);
        tally.hits += found.count;
    }
    return tally;
}

// Jolt has no plain test for overlap, so this finds each hit's depth and normal too.
Tally bench_overlap_balls(const World *world, const Probe *probes, size_t count, float radius) {
    const JPH::NarrowPhaseQuery &query = world->system.GetNarrowPhaseQueryNoLock();
    JPH::SphereShape ball(radius);
    JPH::CollideShapeSettings settings;
    Found<JPH::CollideShapeCollector> found;
    Tally tally = {};
    for (size_t i = 0; i < count; i++) {
        JPH::Vec3 origin = vector(probes[i].origin);
        found.Reset();
        query.CollideShape(&ball, JPH::Vec3::sReplicate(1), JPH::Mat44::sTranslation(origin), settings,
                           origin, found);
        tally.hits += found.count;
    }
    return tally;
}
