/* All that the test knows beyond types. A path is a function, an argument and its fields, joined by dots. */
#ifndef ARGUMENTS_EXCEPTIONS_H
#define ARGUMENTS_EXCEPTIONS_H

#include "types.h"

/* Values that are bad for their type, but may be accepted here. They are still tried. */
static const struct {
    const char *values, *paths;
} allowed[] = {
    /* Signed quantities. */
    {"negative",
     "*.x *.y *.z *.w *.angle *ngvel *Torque*.value *Angvel.value *ravityScale* *.min *.max *.offset"},
    {"negative", "*.target_position *.target_velocity *.targetPos *.targetVel *.steering *.engine_force"},
    {"negative", "*.heights.data *.values *.displacements *time *color* *.style.*_length"},
    {"negative", "*.ang_k* *.contact.distance *.restPosition MultibodyJoint_SetForce.value"},
    {"negative", "*.falloff_radius *.magnitude"},
    {"negative", "*.gear *.desc.gain *.bias *.polynomial *.coefficient Actuator_SetControl.value *.controls"},
    {"negative", "*.accelerations"},
    {"negative", "*.impulsePerArea"},
    {"negative", "InsertGearJoint.ratio InsertRackAndPinionJoint.radius"},
    {"negative", "*.state.ang_integral"},
    /* No limit. */
    {"infinity",
     "*.max_toi *.maxToi *.max_time_of_impact *.max_distance *.extent *.max *.maxForce *.max_force"},
    {"infinity", "*SetStrength.value.* *SetHitThreshold.speed"},
    {"infinity", "*.maxTorque"},
    {"-infinity", "*.min"},
    /* Any bits mean something. */
    {"all-bits top-bit", "*.memberships *roups*.filter *.word* *VoxelAtFlatId.id"},
    {"all-bits top-bit", "*.maxTearsPerStep *.minPiece.value *ParticleDestination.particle"},
    {"all-bits top-bit", "*.state.*_index *.state.*_generation *.state.ground_part"},
    {"top-bit", "*CollisionTypes*"},
    /* Reverse. */
    {"all-bits", "*_SetGear.gear"},
    /* Clamped, or of no use to a box. */
    {"all-bits top-bit", "*.style.*subdivisions *.ntheta *.nphi *.cover_smoothing"},
    /* Stored, and never used. */
    {"all-bits top-bit huge", "*.overlapSplit *.overlapPatience *.maxExtraSubsteps"},
    {"all-bits top-bit huge",
     "RecoverySetOverlapS*.value RecoverySetOverlapPatience.value *SetMaxExtra* FemSetMax*"},
    /* Checked when the shape is built. */
    {"*", "ShapeDesc_Set*.data.* ShapeDesc_Set*.flags"},
    /* Never read. */
    {"*", "*WriteStates.states.sleeping *WriteStates.states.enabled"},
    /* Optional. */
    {"null", "Free* *options *.selector *.hooks Step.events DetectCollisions.events *.callbacks *.system"},
    {"null", "*.filtering *.style *.predicate *.callback *.can_move *.hooks.* *.callbacks.* *.filtering.*"},
    {"null", "*.allocator *.profiler *.profiler.*"},
    {"null", "*ShapeMatchingTarget.target *SetClusterEdgeSoftness.softness"},
    {"null", "*.source.resolver *.source.contents.data"},
    {"huge negative-size", "SetMemoryBudget.bytes"},
    {"invalid zeroed", "*.exclude_* *.anchor"},
    /* Excluding what is gone, or asking whether it is. */
    {"stale", "*.exclude_* *.targets.data *_Contains.handle *MeshIsClosed.collider"},
    {"invalid", "Read*_Contains.handle *.leader.tendon *.spans.body* *.wrapBody"},
    {"invalid", "*.impulseJoint *.coordinate.tendon *.follower.tendon *.leader.multibodyJoint"},
    {"invalid",
     "*.gear*.tendon *.pinion.tendon *.rack.tendon *.gear*.multibodyJoint *.pinion.multibodyJoint"},
    {"stale", "Robot_*Index.*"},
    /* A tendon has no axis. */
    {"all-bits top-bit", "*.leader.axis"},
};

/* Values that are refused with another status than is usual for their type. */
static const struct {
    const char *values, *paths;
    Rx(Status) status;
} other_statuses[] = {
    {"*", "*ById.id.*", RX(INVALID_HANDLE)},
    {"invalid", "SoftBody_Mesh*.collider", RX(INVALID_ARGUMENT)},
    /* A second handle in a coordinate. */
    {"stale",
     "*.desc.*.impulseJoint *.rack.impulseJoint *.coordinate.tendon *.follower.tendon "
     "*.leader.multibodyJoint",
     RX(INVALID_ARGUMENT)},
    {"stale", "*.gear*.tendon *.pinion.tendon *.rack.tendon *.gear*.multibodyJoint *.pinion.multibodyJoint",
     RX(INVALID_ARGUMENT)},
    {"invalid", "Robot_*Index.*", RX(INVALID_HANDLE)},
    {"*", "*.source.contents.count", RX(NULL_POINTER)},
};

/* Vectors that cannot be negative, unlike the rest. */
static const char sizes[] = "*.half_extents.* *.voxel_size.* *.principal_inertia.* Heightfield*.scale.*";

/* Not an accessor's handle, so the invalid handle is no null pointer. */
static const char no_accessor[] = "Insert*Collider.parent";

/* Copied as it is, to be normalised when it is used. */
static const char copied[] = "ShapeRegion.pose.rotation";

/* Each call takes a tenth of a second, so one coordinate stands for all. */
static const char too_slow[] = "ConvexDecomposition*.y ConvexDecomposition*.z";

/* Vectors of which only the direction counts. */
static const char directions[] = "*SetUp.up Halfspace*Shape.normal *.axis_vector *SetLocalAxis*.value "
                                 "*AddWheel.direction *.axle *.allowed_local_n1";

/* Functions that write to a world though they are given it as const, or that do not though they return a
 * status. */
static const char also_writing[] =
    "Insert* *_UpdateVehicle *_SolveCharacterCollisionImpulses "
    "*_AddCluster *_DetachParticle SoftBody_Tear CutSoftBody *_InsertUsing* *Handles_Apply*";
static const char only_reading[] =
    "KinematicCharacterController_SetState *_ValidateHandle SelectEach *_InverseKinematics SaveCheckpoint";

/* Functions that need a soft body, though they take no handle of one. */
static const char also_soft[] = "InsertDeformableCollider EventCollector_TearEvent*";

/* Functions that need the fixture's devices and robots, and those of them that never look into the world. */
static const char robotic[] =
    "*Tendon* *Coupling* InsertGearJoint InsertRack* *Actuator* *Robot* *Mjcf* *LoadedMeshes*";
static const char without_world[] =
    "*Handles_Bodies Robot_Body* Robot_Collider* Robot_*Joint Robot_Tendon Robot_Actuator";

/* Functions that need a world at rest. */
static const char stepping[] = "Step StepWorlds DetectCollisions FreeWorld RestoreCheckpoint";
static const char saving[] = "SerializeWorld SaveCheckpoint";

/* The fields that each kind of a description reads. Those that only other kinds read are ignored. */
typedef struct {
    uint32_t kind;
    const char *fields;
} Variant;

static const Variant shape_kinds[] = {
    {RX(SHAPE_DESC_BALL), "radius"},
    {RX(SHAPE_DESC_CUBOID), "a"},
    {RX(SHAPE_DESC_ROUND_CUBOID), "a radius"},
    {RX(SHAPE_DESC_CAPSULE), "a b radius"},
    {RX(SHAPE_DESC_SEGMENT), "a b"},
    {RX(SHAPE_DESC_TRIANGLE), "a b c"},
    {RX(SHAPE_DESC_HALFSPACE), "a"},
    {RX(SHAPE_DESC_CONVEX_HULL), "vertices"},
    {RX(SHAPE_DESC_TRIMESH), "vertices triangles flags"},
    {RX(SHAPE_DESC_POLYLINE), "vertices edges flags"},
    {RX(SHAPE_DESC_SHARED), "sharedShape"},
    {RX(SHAPE_DESC_HEIGHTFIELD), "heights rows columns scale flags"},
    {RX(SHAPE_DESC_COMPOUND), "children"},
#ifdef RAPIER_DIM3
    {R3_SHAPE_DESC_CYLINDER, "halfHeight radius"},
    {R3_SHAPE_DESC_CONE, "halfHeight radius"},
    {R3_SHAPE_DESC_ROUND_CYLINDER, "halfHeight radius borderRadius"},
    {R3_SHAPE_DESC_ROUND_CONE, "halfHeight radius borderRadius"},
#endif
};

static const Variant region_kinds[] = {
    {RX(REGION_AABB), "a b"},         {RX(REGION_BALL), "a extent"},  {RX(REGION_RAY), "a b extent"},
    {RX(REGION_SHAPE), "shape pose"}, {RX(REGION_FRUSTUM), "planes"},
};

static const Variant mass_modes[] = {
    {RX(MASS_DENSITY), "density"}, {RX(MASS_TOTAL), "mass"}, {RX(MASS_PROPERTIES), "massProperties"}};

static const Variant soft_kinds[] = {
    {RX(SOFT_DESC_PARTICLES), "positions surface"},
    {RX(SOFT_DESC_ROPE), "a b nx"},
    {RX(SOFT_DESC_SURFACE), "positions surface"},
    {RX(SOFT_DESC_VOLUMETRIC), "positions surface meshing"},
#ifdef RAPIER_DIM2
    {R2_SOFT_DESC_GRID, "a b nx ny"},
    {R2_SOFT_DESC_DISK, "a radius nx"},
    {R2_SOFT_DESC_POLYGON, "positions"},
    {R2_SOFT_DESC_TRIMESH, "positions"},
#else
    {R3_SOFT_DESC_CUBOID, "a b nx ny nz"},
    {R3_SOFT_DESC_SPHERE, "a radius nx"},
    {R3_SOFT_DESC_CLOTH_TUBE, "a b radius radiusEnd nx ny"},
    {R3_SOFT_DESC_CLOTH_ANISOTROPIC, "a du dv nx ny warpSoftness weftSoftness shearSoftness"},
#endif
};

static const Variant binding_kinds[] = {{RX(SOFT_BINDING_DIRECT), "particles"},
                                        {RX(SOFT_BINDING_DIRECT_BY_POSITION), "epsilon"},
                                        {RX(SOFT_BINDING_SKINNED), ""}};

/* A mesh or a geom takes its place. */
static const char never_read[] = "InsertSoftBody.desc.collider.shape *.colliderBlueprint.shape";

/* Pointers whose targets are left alone: a snapshot, arrays that only an insertion reads, and the
 * descriptions of pieces and previews, which are read as an inserted one is. */
static const char not_followed[] =
    "Deserialize*.* SoftBodyDesc_Set*.data *.desc.appended.data SoftBodyDesc_*.desc";

static const Variant additional_masses[] = {{0, "additionalMass"}, {1, "additionalMassProperties"}};

/* The paths that depend on the kind. */
static const char varying[] =
    "ShapeDesc_Build.* *.desc.shape.* *.regions.data.* *.children.data.shape.* *Collider*.desc.*ass* "
    "*RigidBody*.desc.*ass* *.binding.epsilon InsertSoftBody.desc.a.* InsertSoftBody.desc.b.* "
    "InsertSoftBody.desc.du.* InsertSoftBody.desc.dv.* InsertSoftBody.desc.n* InsertSoftBody.desc.radius* "
    "InsertSoftBody.desc.w*Softness.* InsertSoftBody.desc.shearSoftness.* InsertSoftBody.desc.meshing.* "
    "InsertSoftBody.desc.positions.*";

static const struct {
    const char *type, *selector;
    const Variant *variants;
    size_t count;
    const char *never_read;
} unions[] = {
    {"ShapeDesc", "kind", shape_kinds, COUNT(shape_kinds), DIM == 2 ? "halfHeight borderRadius" : ""},
    {"SoftBodyDesc", "kind", soft_kinds, COUNT(soft_kinds), DIM == 2 ? "du dv nz radiusEnd" : ""},
    {"SoftMeshBindingDesc", "kind", binding_kinds, COUNT(binding_kinds), ""},
    {"Region", "kind", region_kinds, COUNT(region_kinds), ""},
    {"ColliderDesc", "massMode", mass_modes, COUNT(mass_modes), ""},
    {"RigidBodyDesc", "useAdditionalMassProperties", additional_masses, COUNT(additional_masses), ""},
};

#endif
