#ifndef RIPOSTE2D_H
#define RIPOSTE2D_H

/** @file
 * Made from src/capi by `cargo xtask headers`. Do not edit. Include riposte.h, not this. */

#include "riposte_config.h"

/**
 * The call succeeded.
 */
#define R2_OK 0

/**
 * A pointer that is needed was NULL.
 */
#define R2_NULL_POINTER 1

/**
 * A value was out of range, not finite, unknown or misaligned.
 */
#define R2_INVALID_ARGUMENT 2

/**
 * A handle or an opaque pointer names nothing that is alive, or belongs to another world.
 */
#define R2_INVALID_HANDLE 3

/**
 * The results do not fit. Nothing was written, and the call returned how many there are.
 */
#define R2_BUFFER_TOO_SMALL 4

/**
 * The object, or this build, cannot do what was asked.
 */
#define R2_UNSUPPORTED 5

/**
 * A bug in the library. A world that the call was changing can now only be freed.
 */
#define R2_PANIC 6

/**
 * What was asked for does not exist, as when a ray hits nothing.
 */
#define R2_NOT_FOUND 7

/**
 * Another call, on this thread or another, is using the world in a way that excludes this one.
 */
#define R2_WORLD_BUSY 8

/**
 * The call would pass the world's memory budget, or the allocator refused. Nothing has changed; after a step,
 * no time has passed.
 */
#define R2_OUT_OF_MEMORY 9

/**
 * The number of coordinates in an R2Vector.
 */
#define R2_DIMENSION 2

/**
 * Leaves out colliders on fixed bodies, and those without a parent.
 */
#define R2_QUERY_EXCLUDE_FIXED 1

/**
 * Leaves out colliders on kinematic bodies of both kinds.
 */
#define R2_QUERY_EXCLUDE_KINEMATIC 2

/**
 * Leaves out colliders on dynamic bodies.
 */
#define R2_QUERY_EXCLUDE_DYNAMIC 4

/**
 * Leaves out sensors.
 */
#define R2_QUERY_EXCLUDE_SENSORS 8

/**
 * Leaves out all but sensors.
 */
#define R2_QUERY_EXCLUDE_SOLIDS 16

/**
 * Keeps only colliders on dynamic bodies.
 */
#define R2_QUERY_ONLY_DYNAMIC 3

/**
 * Keeps only colliders on kinematic bodies.
 */
#define R2_QUERY_ONLY_KINEMATIC 5

/**
 * Keeps only colliders on fixed bodies, and those without a parent.
 */
#define R2_QUERY_ONLY_FIXED 6

/**
 * In place of a part's number, where there is none.
 */
#define R2_NO_PART 4294967295

/**
 * The part of the shape that was hit is not known.
 */
#define R2_FEATURE_UNKNOWN 0

/**
 * A vertex. Rays report the face that they cross instead.
 */
#define R2_FEATURE_VERTEX 1

/**
 * An edge. Rays report the face that they cross instead.
 */
#define R2_FEATURE_EDGE 2

/**
 * A face was hit.
 */
#define R2_FEATURE_FACE 3

/**
 * The search ran out of iterations. The time is safe to move for, but may be early.
 */
#define R2_SHAPE_CAST_OUT_OF_ITERATIONS 0

/**
 * The time of impact was found.
 */
#define R2_SHAPE_CAST_CONVERGED 1

/**
 * A numerical failure. No cast in this library reports it.
 */
#define R2_SHAPE_CAST_FAILED 2

/**
 * The shapes overlapped, or were within the target distance, from the start.
 */
#define R2_SHAPE_CAST_PENETRATING 3

/**
 * The low word of the collider's user data, which is exact below 2^53.
 */
#define R2_FIELD_USER_DATA 0

/**
 * The low word of the parent's user data; 0 without a parent.
 */
#define R2_FIELD_BODY_USER_DATA 1

/**
 * How fast the parent's centre of mass moves; 0 without a parent.
 */
#define R2_FIELD_SPEED 2

/**
 * 1 if the parent is a dynamic or kinematic body that sleeps, and otherwise 0.
 */
#define R2_FIELD_SLEEPING 3

/**
 * A box from `a` to `b`, which may be flat.
 */
#define R2_REGION_AABB 0

/**
 * A ball around `a` of radius `extent`, which may be 0.
 */
#define R2_REGION_BALL 1

/**
 * The points `a + b * t` for `t` from 0 to `extent`, which may be infinite. Shapes count as solid.
 */
#define R2_REGION_RAY 2

/**
 * `shape` at `pose`.
 */
#define R2_REGION_SHAPE 3

/**
 * Bounded by `planes`. Only a collider that is entirely beyond one of them misses it.
 */
#define R2_REGION_FRUSTUM 4

/**
 * Every match touches the region.
 */
#define R2_ROLE_ALL 0

/**
 * Every match touches one or more of the regions that have this role.
 */
#define R2_ROLE_ANY 1

/**
 * No match touches the region.
 */
#define R2_ROLE_NONE 2

/**
 * New user data stops a member with the old value and starts it with the new.
 */
#define R2_OBSERVE_USER_DATA 1

/**
 * The members are bodies: those with at least one matching collider.
 */
#define R2_OBSERVE_BODIES 2

/**
 * The subject has become a member.
 */
#define R2_OBSERVER_START 0

/**
 * The subject is a member no longer.
 */
#define R2_OBSERVER_STOP 1

/**
 * Controls movement along the world's X axis.
 */
#define R2_AXES_MASK_LIN_X 1

/**
 * Controls movement along the world's Y axis.
 */
#define R2_AXES_MASK_LIN_Y 2

/**
 * Controls rotation about the world's Z axis, which is the only rotation in 2D.
 */
#define R2_AXES_MASK_ANG_Z 32

/**
 * `radius`.
 */
#define R2_SHAPE_DESC_BALL 0

/**
 * Half extents in `a`.
 */
#define R2_SHAPE_DESC_CUBOID 1

/**
 * Half extents in `a`, and the border in `radius`.
 */
#define R2_SHAPE_DESC_ROUND_CUBOID 2

/**
 * From `a` to `b`, with `radius`.
 */
#define R2_SHAPE_DESC_CAPSULE 3

/**
 * From `a` to `b`.
 */
#define R2_SHAPE_DESC_SEGMENT 4

/**
 * With corners `a`, `b` and `c`.
 */
#define R2_SHAPE_DESC_TRIANGLE 5

/**
 * The outward normal in `a`.
 */
#define R2_SHAPE_DESC_HALFSPACE 6

/**
 * Around `vertices`.
 */
#define R2_SHAPE_DESC_CONVEX_HULL 7

/**
 * `vertices`, `triangles` and `flags`.
 */
#define R2_SHAPE_DESC_TRIMESH 8

/**
 * `vertices`, `edges` and `flags`.
 */
#define R2_SHAPE_DESC_POLYLINE 9

/**
 * The geometry of `sharedShape`.
 */
#define R2_SHAPE_DESC_SHARED 10

/**
 * `heights`, `rows`, `columns`, `scale` and `flags`.
 */
#define R2_SHAPE_DESC_HEIGHTFIELD 11

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R2_SHAPE_DESC_CYLINDER 12

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R2_SHAPE_DESC_CONE 13

/**
 * `children`.
 */
#define R2_SHAPE_DESC_COMPOUND 14

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R2_SHAPE_DESC_ROUND_CYLINDER 15

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R2_SHAPE_DESC_ROUND_CONE 16

/**
 * Changes nothing: neighbours are always found.
 */
#define R2_TRIMESH_HALF_EDGE_TOPOLOGY 1

/**
 * Changes nothing.
 */
#define R2_TRIMESH_CONNECTED_COMPONENTS 2

/**
 * Changes nothing: any topology collides correctly.
 */
#define R2_TRIMESH_DELETE_BAD_TOPOLOGY_TRIANGLES 4

/**
 * The triangles are counter-clockwise from outside, so a 3D mesh contains points.
 */
#define R2_TRIMESH_ORIENTED 8

/**
 * Always in effect.
 */
#define R2_TRIMESH_MERGE_DUPLICATE_VERTICES 16

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R2_TRIMESH_DELETE_DEGENERATE_TRIANGLES 32

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R2_TRIMESH_DELETE_DUPLICATE_TRIANGLES 64

/**
 * Internal edges are always fixed. With R2_TRIMESH_ORIENTED, makes a 3D mesh's contacts one-sided.
 */
#define R2_TRIMESH_FIX_INTERNAL_EDGES 144

/**
 * Changes nothing.
 */
#define R2_TRIMESH_DEFORMABLE 256

/**
 * Keeps contacts two-sided, as they are by default.
 */
#define R2_TRIMESH_FIX_INTERNAL_EDGES_TWO_SIDED 656

/**
 * The solid is to the left of each segment, and only the right side has contacts.
 */
#define R2_POLYLINE_ORIENTED 1

/**
 * Changes nothing.
 */
#define R2_POLYLINE_DEFORMABLE 2

/**
 * Always in effect.
 */
#define R2_HEIGHTFIELD_FIX_INTERNAL_EDGES 1

/**
 * State bit: teleports the body to `position`, as r2RigidBody_SetPosition does.
 */
#define R2_STATE_POSITION 1

/**
 * State bit: makes `position` the target of a position-based kinematic body, as
 * r2RigidBody_SetNextKinematicPosition does.
 */
#define R2_STATE_NEXT_KINEMATIC_POSITION 2

/**
 * State bit: sets `linvel`.
 */
#define R2_STATE_LINVEL 4

/**
 * State bit: sets `angvel`.
 */
#define R2_STATE_ANGVEL 8

/**
 * Body type: moved by forces and contacts.
 */
#define R2_DYNAMIC 0

/**
 * Body type: never moves, unless it is teleported.
 */
#define R2_FIXED 1

/**
 * Body type: goes to the next pose it is given, whatever is in the way.
 */
#define R2_KINEMATIC_POSITION_BASED 2

/**
 * Body type: keeps the velocity it is given, whatever is in the way.
 */
#define R2_KINEMATIC_VELOCITY_BASED 3

/**
 * Locked-axes bit: forces and contacts cannot move the body along the world's X axis.
 */
#define R2_LOCK_TRANSLATION_X 1

/**
 * Locked-axes bit: forces and contacts cannot move the body along the world's Y axis.
 */
#define R2_LOCK_TRANSLATION_Y 2

/**
 * Locked-axes bit: forces and contacts cannot move the body along the world's Z axis.
 */
#define R2_LOCK_TRANSLATION_Z 4

/**
 * Locked-axes bit: forces and contacts cannot turn the body about the world's X axis.
 */
#define R2_LOCK_ROTATION_X 8

/**
 * Locked-axes bit: forces and contacts cannot turn the body about the world's Y axis.
 */
#define R2_LOCK_ROTATION_Y 16

/**
 * Locked-axes bit: forces and contacts cannot turn the body about the world's Z axis.
 */
#define R2_LOCK_ROTATION_Z 32

/**
 * Mass mode: `density` times the shape's volume.
 */
#define R2_MASS_DENSITY 0

/**
 * Mass mode: `mass`, spread evenly through the shape.
 */
#define R2_MASS_TOTAL 1

/**
 * Mass mode: `massProperties`, whatever the shape.
 */
#define R2_MASS_PROPERTIES 2

/**
 * Events bit: report when it starts and stops touching another collider.
 */
#define R2_COLLISION_EVENTS 1

/**
 * Events bit: report contact forces above its threshold.
 */
#define R2_CONTACT_FORCE_EVENTS 2

/**
 * Hooks bit: ask filter_contact_pair about its solid pairs.
 */
#define R2_FILTER_CONTACT_PAIRS 1

/**
 * Hooks bit: ask filter_intersection_pair about its pairs with a sensor.
 */
#define R2_FILTER_INTERSECTION_PAIR 2

/**
 * Hooks bit: pass its manifolds to the two modification hooks.
 */
#define R2_MODIFY_SOLVER_CONTACTS 4

/**
 * Combine rule: the mean of the two values. Of two colliders' rules, the higher number applies.
 */
#define R2_COMBINE_AVERAGE 0

/**
 * Combine rule: the smaller value.
 */
#define R2_COMBINE_MIN 1

/**
 * Combine rule: the product.
 */
#define R2_COMBINE_MULTIPLY 2

/**
 * Combine rule: the larger value.
 */
#define R2_COMBINE_MAX 3

/**
 * Combine rule: the sum, but at most 1.
 */
#define R2_COMBINE_CLAMPED_SUM 4

/**
 * Combine rule: the square root of the product.
 */
#define R2_COMBINE_GEOMETRIC_MEAN 5

/**
 * Group test: each side's filter has to admit the other.
 */
#define R2_GROUPS_AND 0

/**
 * Group test: one side's filter is enough, provided both sides choose this test.
 */
#define R2_GROUPS_OR 1

/**
 * Collision types: dynamic bodies against dynamic ones.
 */
#define R2_COLLISION_TYPES_DYNAMIC_DYNAMIC 1

/**
 * Collision types: dynamic bodies against kinematic ones.
 */
#define R2_COLLISION_TYPES_DYNAMIC_KINEMATIC 12

/**
 * Collision types: dynamic bodies against fixed ones.
 */
#define R2_COLLISION_TYPES_DYNAMIC_FIXED 2

/**
 * Collision types: kinematic bodies against kinematic ones.
 */
#define R2_COLLISION_TYPES_KINEMATIC_KINEMATIC 52224

/**
 * Collision types: kinematic bodies against fixed ones.
 */
#define R2_COLLISION_TYPES_KINEMATIC_FIXED 8704

/**
 * Collision types: fixed bodies against fixed ones.
 */
#define R2_COLLISION_TYPES_FIXED_FIXED 32

/**
 * Collision types: dynamic bodies against all. A collider without a parent counts as fixed.
 */
#define R2_COLLISION_TYPES_DEFAULT 15

/**
 * The number of axes that a joint has.
 */
#define R2_JOINT_DOF_COUNT 3

/**
 * Joint axis: along X of frame 1. An axis is an index; its bit in a mask is 1 << axis.
 */
#define R2_AXIS_LIN_X 0

/**
 * Joint axis: along Y of frame 1.
 */
#define R2_AXIS_LIN_Y 1

/**
 * Joint axis: the one rotation of the plane.
 */
#define R2_AXIS_ANG_X 2

/**
 * Locked axes: all.
 */
#define R2_JOINT_FIXED_AXES 7

/**
 * Locked axes: all but R2_AXIS_ANG_X.
 */
#define R2_JOINT_REVOLUTE_AXES 3

/**
 * Locked axes: all but R2_AXIS_LIN_X.
 */
#define R2_JOINT_PRISMATIC_AXES 6

/**
 * Motor model: stiffness and damping give an acceleration, so they act alike on every mass.
 */
#define R2_MOTOR_ACCELERATION_BASED 0

/**
 * Motor model: stiffness and damping give a force or a torque.
 */
#define R2_MOTOR_FORCE_BASED 1

/**
 * The R2_MULTIBODY_* bits are options for inserting a robot. With this one, no force changes its joints' rates.
 */
#define R2_MULTIBODY_JOINTS_ARE_KINEMATIC 1

/**
 * No two bodies of one of its trees collide, unless its file makes a pair of their geoms.
 */
#define R2_MULTIBODY_DISABLE_SELF_CONTACTS 2

/**
 * Leaves out its equalities and mimic joints.
 */
#define R2_MULTIBODY_SKIP_LOOP_CLOSURES 4

/**
 * Leaves out the dry friction of its joints and tendons. Springs, damping and actuators stay.
 */
#define R2_MULTIBODY_SKIP_JOINT_MOTORS 8

/**
 * Leaves out the limits of its joints and tendons.
 */
#define R2_MULTIBODY_SKIP_JOINT_LIMITS 16

/**
 * Leaves out the springs of its joints and tendons.
 */
#define R2_MULTIBODY_SKIP_JOINT_SPRINGS 32

/**
 * The control is the actuator's input.
 */
#define R2_ACTIVATION_NONE 0

/**
 * The input is the control's integral.
 */
#define R2_ACTIVATION_INTEGRATOR 1

/**
 * The input follows the control with a lag.
 */
#define R2_ACTIVATION_FILTER 2

/**
 * Body type: the proxy of a soft body's cluster. It follows the particles, and otherwise counts as dynamic. No body
 * can be given this type.
 */
#define R2_SOFT_FRAME 4

/**
 * Soft body kind: `positions`, with only the elements that are given.
 */
#define R2_SOFT_DESC_PARTICLES 0

/**
 * Soft body kind: `nx` particles from `a` to `b`.
 */
#define R2_SOFT_DESC_ROPE 1

/**
 * Soft body kind, 2D only: a box of cells about `a`, with half extents `b` and `nx` by `ny` particles.
 */
#define R2_SOFT_DESC_GRID 2

/**
 * Soft body kind, 3D only: `nx` by `ny` particles from `a`, at steps of `du` and `dv`.
 */
#define R2_SOFT_DESC_CLOTH 3

/**
 * Soft body kind, 3D only: a box of cells about `a`, with half extents `b` and `nx` by `ny` by `nz` particles.
 */
#define R2_SOFT_DESC_CUBOID 4

/**
 * Soft body kind: the hollow mesh of `positions` and `surface`, with shape matching.
 */
#define R2_SOFT_DESC_SURFACE 5

/**
 * Soft body kind, 2D only: a ring of `nx` particles at `radius` about `a`.
 */
#define R2_SOFT_DESC_DISK 6

/**
 * Soft body kind, 3D only: a hollow icosahedron of `radius` about `a`, subdivided `nx` times, at most 6.
 */
#define R2_SOFT_DESC_SPHERE 7

/**
 * Soft body kind, 3D only: `ny` rings of `nx` particles from `a` along `b`, from `radius` to `radiusEnd`.
 */
#define R2_SOFT_DESC_CLOTH_TUBE 8

/**
 * Soft body kind: cells that fill the mesh of `positions` and `surface`, as `meshing` says.
 */
#define R2_SOFT_DESC_VOLUMETRIC 9

/**
 * Soft body kind: a loop through `positions`.
 */
#define R2_SOFT_DESC_POLYGON 10

/**
 * Soft body kind: edges along the triangles of `positions` and `cells`, with shape matching and no cells.
 */
#define R2_SOFT_DESC_TRIMESH 11

/**
 * Cell model: a spring on the volume alone. Edges hold the shape.
 */
#define R2_SOFT_CELL_VOLUME 0

/**
 * Cell model: linear elasticity in a frame that turns with the cell.
 */
#define R2_SOFT_CELL_COROTATIONAL 1

/**
 * Cell model: rubber-like elasticity, for large strains.
 */
#define R2_SOFT_CELL_NEO_HOOKEAN 2

/**
 * Soft body solver: the default. One solver serves both choices.
 */
#define R2_SOFT_SOLVER_CONSTRAINTS 0

/**
 * Soft body solver: stored and returned, and acts as the default.
 */
#define R2_SOFT_SOLVER_FEM 1

/**
 * Plastic flow: edges keep both shortening and lengthening.
 */
#define R2_SOFT_EDGE_PLASTIC_FLOW_BOTH 0

/**
 * Plastic flow: edges keep only shortening.
 */
#define R2_SOFT_EDGE_PLASTIC_FLOW_COMPRESSION 1

/**
 * Plastic flow: edges keep only lengthening.
 */
#define R2_SOFT_EDGE_PLASTIC_FLOW_TENSION 2

/**
 * Binding: each vertex keeps its barycentric weights in the nearest cell that lies wholly in the cluster.
 */
#define R2_SOFT_BINDING_SKINNED 0

/**
 * Binding: each vertex follows the particle that is listed for it.
 */
#define R2_SOFT_BINDING_DIRECT 1

/**
 * Binding: each vertex follows the cluster's nearest particle.
 */
#define R2_SOFT_BINDING_DIRECT_BY_POSITION 2

/**
 * Tidying the spatial index and finding new pairs in it, with the pair filter.
 */
#define R2_PHASE_FIND_PAIRS 0

/**
 * Measuring pairs, with their hooks and collision events.
 */
#define R2_PHASE_CONTACTS 1

/**
 * Waking, joining and splitting islands, and putting them to sleep.
 */
#define R2_PHASE_ISLANDS 2

/**
 * Solving contacts and joints, and moving bodies, their colliders and their boxes in the index.
 */
#define R2_PHASE_SOLVER 3

/**
 * Continuous collision detection.
 */
#define R2_PHASE_CCD 4

/**
 * The rest of the step, such as kinematic targets and force events.
 */
#define R2_PHASE_OTHER 5

/**
 * The dynamic and kinematic bodies that are awake.
 */
#define R2_COUNTER_AWAKE_BODIES 0

/**
 * Contact and sensor pairs, touching or not, awake or not.
 */
#define R2_COUNTER_PAIRS 1

/**
 * Those of the pairs that have a contact, or overlap if one is a sensor.
 */
#define R2_COUNTER_TOUCHING_PAIRS 2

/**
 * The solver contacts of all pairs.
 */
#define R2_COUNTER_CONTACT_POINTS 3

/**
 * The joints that the last step solved, if the counters were on.
 */
#define R2_COUNTER_SOLVED_JOINTS 4

/**
 * The colliders that the last step swept because they were fast, if the counters were on.
 */
#define R2_COUNTER_SWEPT_COLLIDERS 5

/**
 * The colliders that looked for new neighbours in the last step, if the counters were on.
 */
#define R2_COUNTER_RELISTED_COLLIDERS 6

/**
 * Rigid bodies, and their islands.
 */
#define R2_MEMORY_BODIES 0

/**
 * Colliders, without their shapes.
 */
#define R2_MEMORY_COLLIDERS 1

/**
 * The shapes that were built from descriptions or opened from a snapshot. Shared shapes belong to no world.
 */
#define R2_MEMORY_SHAPES 2

/**
 * Impulse and multibody joints.
 */
#define R2_MEMORY_JOINTS 3

/**
 * The spatial index.
 */
#define R2_MEMORY_INDEX 4

/**
 * Pairs, their contacts, and the collision events that steps have put in collectors.
 */
#define R2_MEMORY_CONTACTS 5

/**
 * The working memory of the solver and of CCD.
 */
#define R2_MEMORY_SOLVER 6

/**
 * Observers, their members and their queued events.
 */
#define R2_MEMORY_OBSERVERS 7

/**
 * Soft bodies and their meshes.
 */
#define R2_MEMORY_SOFT_BODIES 8

/**
 * The rest.
 */
#define R2_MEMORY_OTHER 9

/**
 * For `overlapPatchConstraints`, which has no effect.
 */
#define R2_SOFT_PATCH_CONSTRAINTS_KEEP 0

/**
 * For `overlapPatchConstraints`, which has no effect.
 */
#define R2_SOFT_PATCH_CONSTRAINTS_STAND_DOWN 1

/**
 * For `overlapPatchConstraints`, which has no effect.
 */
#define R2_SOFT_PATCH_CONSTRAINTS_ALONG_NORMAL 2

/**
 * Collision event flag: one of the colliders is a sensor.
 */
#define R2_COLLISION_EVENT_SENSOR 1

/**
 * Collision event flag: they stopped touching because one was removed or disabled.
 */
#define R2_COLLISION_EVENT_REMOVED 2

/**
 * Verdict: the pair collides. It is asked about again when a filter input changes, or after a reset.
 */
#define R2_PAIR_DEFAULT 0

/**
 * Verdict bit: the pair is ignored until its bounds have parted and met again, or until a reset.
 */
#define R2_PAIR_KILL 1

/**
 * Verdict bit: as R2_PAIR_KILL, which it overrules, but a change of a filter input also has it asked again.
 */
#define R2_PAIR_SUPPRESS 2

/**
 * Verdict bit, for the shader: pairFound decides instead.
 */
#define R2_PAIR_CALLBACK 4

/**
 * Verdict bits, for pairFound: the pair is tracked, so it takes r2SetPairStatus and gets one pairLost.
 */
#define R2_PAIR_NOTIFY 12

/**
 * Pair action: its contacts carry forces.
 */
#define R2_PAIR_ACTION_SOLVE 1

/**
 * Pair action: its manifolds go through the modification hooks.
 */
#define R2_PAIR_ACTION_MODIFY_CONTACTS 2

/**
 * Pair action: it reports when it starts and stops touching.
 */
#define R2_PAIR_ACTION_COLLISION_EVENTS 4

/**
 * Pair action: it reports forces. If neither collider asks for that, the lower of their thresholds counts.
 */
#define R2_PAIR_ACTION_FORCE_EVENTS 8

/**
 * Pair action: continuous collision detection may consider it. Set at first.
 */
#define R2_PAIR_ACTION_CCD 16

/**
 * The outline of each collider.
 */
#define R2_DEBUG_COLLIDER_SHAPES 1

/**
 * Each dynamic body's axes, from its centre of mass: X red, Y green and Z blue.
 */
#define R2_DEBUG_RIGID_BODY_AXES 2

/**
 * For each multibody joint, a line from each centre of mass to its anchor, and one between the anchors.
 */
#define R2_DEBUG_MULTIBODY_JOINTS 4

/**
 * The same lines for each impulse joint.
 */
#define R2_DEBUG_IMPULSE_JOINTS 8

/**
 * The normal at each point that the solver acts on.
 */
#define R2_DEBUG_SOLVER_CONTACTS 16

/**
 * For each contact, the line between its two points, and its normal.
 */
#define R2_DEBUG_CONTACTS 32

/**
 * The box around each collider.
 */
#define R2_DEBUG_COLLIDER_AABBS 64

/**
 * Each soft body's structural edges and its cells' edges, and the axes of each cluster but the first.
 */
#define R2_DEBUG_SOFT_BODIES 128

/**
 * The normals at the vertices and edges of 3D meshes, at the vertices of 2D polylines, and on height fields.
 */
#define R2_DEBUG_PSEUDO_NORMALS 256

/**
 * Accepted, and draws nothing: overlaps of soft bodies are not resolved by volume.
 */
#define R2_DEBUG_SOFT_VOLUME_CONTACTS 512

/**
 * The lines of R2_DEBUG_SOFT_BODIES, with each edge coloured by how near it is to tearing.
 */
#define R2_DEBUG_SOFT_BODY_STRESS 1024

/**
 * Changes when a function or a struct changes incompatibly.
 */
#define R2_ABI_VERSION 1

/**
 * Feature bit: a field `fem` in R2SoftBodiesSettings, which this library does not have. It has the functions.
 */
#define R2_ABI_FEATURE_FEM 1

/**
 * Feature bit: robot file loaders. This library's change no struct, so its header does not assume the bit.
 */
#define R2_ABI_FEATURE_ROBOTICS 2

/**
 * The R2_ABI_FEATURE_* bits that this header assumes.
 */
#define R2_ABI_FEATURES 0

/**
 * Bytes that the library has made, and that do not change.
 */
typedef struct R2Bytes R2Bytes;

/**
 * A moment that a world can go back to, without its callbacks and threads. It costs memory for what has changed since.
 */
typedef struct R2Checkpoint R2Checkpoint;

/**
 * Lets a hook edit one manifold. It is valid until the hook returns, on the hook's thread; anywhere else
 * it gives R2_INVALID_HANDLE.
 */
typedef struct R2ContactModificationContext R2ContactModificationContext;

/**
 * Gathers the events of the steps that it is given to, until it is cleared.
 */
typedef struct R2EventCollector R2EventCollector;

/**
 * Finds how far a shape can walk, jump or fall. It keeps its settings and what it met in its latest move.
 * A call that would change it while another is using it gives R2_WORLD_BUSY.
 */
typedef struct R2KinematicCharacterController R2KinematicCharacterController;

/**
 * A PD controller that also sums the pose error over time, and so overcomes a steady load.
 */
typedef struct R2PidController R2PidController;

/**
 * Lets a callback read its world through the r2Read* functions. It is valid until the callback returns,
 * on the callback's thread; anywhere else it gives R2_INVALID_HANDLE.
 */
typedef struct R2ReadContext R2ReadContext;

/**
 * A shape as separate triangles and lines, in its own frame. Free it with r2FreeShapeMesh.
 */
typedef struct R2ShapeMesh R2ShapeMesh;

/**
 * A counted reference to geometry that never changes, so threads and worlds may share it. Each function
 * that returns one gives a reference of its own, to be released with r2FreeSharedShape.
 */
typedef struct R2SharedShape R2SharedShape;

/**
 * What a tear or a cut did to one soft body. Its particle indices are those after the copies were appended, and
 * before the pieces were renumbered. The old particles keep theirs.
 */
typedef struct R2SoftBodyTearEvent R2SoftBodyTearEvent;

/**
 * A simulation and everything in it. Many threads may read it at once, or one may change it. A change
 * waits for the reads in flight, unless either is in a callback; any other call that would break the rule
 * fails with R2_WORLD_BUSY. The pointer is not an address:
 * once the world is freed, it and the world's handles give R2_INVALID_HANDLE.
 */
typedef struct R2World R2World;

/**
 * How a call went: R2_OK, or one of the failures from R2_NULL_POINTER to R2_OUT_OF_MEMORY.
 */
typedef uint32_t R2Status;

/**
 * Hears of a failure, on the thread that failed. The message lasts until it returns. It may call the
 * library, or end the process, but must not unwind or jump out.
 */
typedef void (RAPIER_CALL *R2ErrorCallback)(R2Status status, const char *message, void *user_data);

/**
 * A thread's error callback with its data.
 */
typedef struct R2ErrorHandler {
    /**
     * NULL for none.
     */
    R2ErrorCallback callback;
    void *user_data;
} R2ErrorHandler;

#if !defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef float R2Real;
#endif

#if defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef double R2Real;
#endif

/**
 * 0 or 1. Anything else is R2_INVALID_ARGUMENT.
 */
typedef uint32_t R2Bool;

/**
 * Up to 32 groups that something is in, and those that it wants to meet.
 */
typedef struct R2InteractionGroups {
    /**
     * A bit for each group that it is in.
     */
    uint32_t memberships;
    /**
     * Admits whatever is in at least one of these groups.
     */
    uint32_t filter;
    /**
     * R2_GROUPS_AND or R2_GROUPS_OR.
     */
    uint32_t test_mode;
} R2InteractionGroups;

/**
 * Names a collider. It owns nothing, and gives R2_INVALID_HANDLE once the collider or the world is gone.
 */
typedef struct R2ColliderHandle {
    struct R2World *world;
    /**
     * The collider's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the colliders that have had this slot apart.
     */
    uint32_t generation;
} R2ColliderHandle;

/**
 * Names a rigid body. It owns nothing, and gives R2_INVALID_HANDLE once the body or the world is gone.
 */
typedef struct R2RigidBodyHandle {
    struct R2World *world;
    /**
     * The body's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the bodies that have had this slot apart.
     */
    uint32_t generation;
} R2RigidBodyHandle;

/**
 * The conditions on colliders that need no callback. All must hold.
 */
typedef struct R2QueryFilter {
    /**
     * R2_QUERY_* bits.
     */
    uint32_t flags;
    /**
     * Whether `groups` applies.
     */
    R2Bool use_groups;
    /**
     * Keeps the colliders whose collision groups would collide with these.
     */
    struct R2InteractionGroups groups;
    /**
     * A collider to leave out. An invalid, all-zero or stale handle leaves out nothing.
     */
    struct R2ColliderHandle exclude_collider;
    /**
     * A body whose colliders to leave out, on the same terms.
     */
    struct R2RigidBodyHandle exclude_rigid_body;
} R2QueryFilter;

/**
 * Returns 0 to leave the collider out. It runs after every other test, at most once for each collider in
 * a call. It may read the world and make further queries; a write gives R2_WORLD_BUSY.
 */
typedef R2Bool (RAPIER_CALL *R2QueryPredicate)(void *user_data, const struct R2ReadContext *read, struct R2ColliderHandle handle);

/**
 * Which colliders a query considers. Where a query takes NULL for it, all enabled ones count.
 */
typedef struct R2QueryOptions {
    struct R2QueryFilter filter;
    /**
     * NULL for none.
     */
    R2QueryPredicate predicate;
    /**
     * Passed to the predicate.
     */
    void *userData;
} R2QueryOptions;

/**
 * A point or a direction.
 */
typedef struct R2Vector {
    R2Real x;
    R2Real y;
} R2Vector;

/**
 * An orientation.
 */
typedef struct R2Rotation {
    /**
     * In radians, counter-clockwise. The library returns it between -pi and pi.
     */
    R2Real angle;
} R2Rotation;

/**
 * A rotation followed by a translation.
 */
typedef struct R2Pose {
    struct R2Vector translation;
    struct R2Rotation rotation;
} R2Pose;

/**
 * A part of a compound, as its child numbers it.
 */
typedef struct R2ChildPart {
    /**
     * The index among the children that the compound was made from.
     */
    uint32_t child;
    /**
     * 0 if the child is convex.
     */
    uint32_t part;
} R2ChildPart;

/**
 * Where a ray meets a collider.
 */
typedef struct R2RayHit {
    struct R2ColliderHandle collider;
    /**
     * The point is `origin + direction * time_of_impact`.
     * (multiples of the direction or velocity)
     */
    R2Real time_of_impact;
    /**
     * In the world's frame. Unspecified for a solid ray that starts inside.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal;
    /**
     * One of R2_FEATURE_*.
     */
    uint32_t feature_type;
    /**
     * On a mesh, polyline, height field or voxel grid, the part's number; on a convex shape or child, its face.
     * 0 for R2_FEATURE_UNKNOWN. r2Collider_PartAtPoint gives the part on any shape.
     */
    uint32_t feature_id;
} R2RayHit;

/**
 * A ray's hit, if it had one.
 */
typedef struct R2OptionalRayHit {
    /**
     * Meaningful only if `found`.
     */
    struct R2RayHit hit;
    R2Bool found;
} R2OptionalRayHit;

/**
 * Which collider a ray meets first, and when. The other fields are meaningful only if `found`.
 */
typedef struct R2RayToi {
    struct R2ColliderHandle collider;
    /**
     * The point is `origin + direction * toi`.
     * (multiples of the direction or velocity)
     */
    R2Real toi;
    R2Bool found;
} R2RayToi;

/**
 * One of the rays of r2CastRays. The fields are the arguments of r2TryCastRay.
 */
typedef struct R2Ray {
    /**
     * (metres, in the world's frame)
     */
    struct R2Vector origin;
    /**
     * (a direction, in the world's frame)
     */
    struct R2Vector direction;
    /**
     * (multiples of the direction or velocity)
     */
    R2Real maxToi;
    R2Bool solid;
} R2Ray;

/**
 * A borrowed array of rays.
 */
typedef struct R2RayView {
    const struct R2Ray *data;
    size_t count;
} R2RayView;

/**
 * How far a shape is cast, and what counts as a hit.
 */
typedef struct R2ShapeCastOptions {
    /**
     * The shape travels up to this many times its velocity. It may be infinite.
     * (multiples of the direction or velocity)
     */
    R2Real max_time_of_impact;
    /**
     * The gap at which the shapes count as touching.
     * (metres)
     */
    R2Real target_distance;
    /**
     * 1: a collider that the shape overlaps at the start is hit at time 0. 0: it is passed over if the
     * shape is moving out of it.
     */
    R2Bool stop_at_penetration;
    /**
     * Whether such a hit needs its witnesses and normals.
     */
    R2Bool compute_impact_geometry_on_penetration;
} R2ShapeCastOptions;

/**
 * Where a cast shape meets a collider.
 */
typedef struct R2ShapeCastHit {
    struct R2ColliderHandle collider;
    /**
     * (multiples of the direction or velocity)
     */
    R2Real time_of_impact;
    /**
     * The touching point on the collider, in the world's frame.
     * (metres, in the world's frame)
     */
    struct R2Vector witness1;
    /**
     * The touching point on the cast shape, in that shape's frame.
     * (metres, in the shape's frame)
     */
    struct R2Vector witness2;
    /**
     * The collider's outward normal, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal1;
    /**
     * The cast shape's outward normal, in that shape's frame.
     * (a direction, in the shape's frame)
     */
    struct R2Vector normal2;
    /**
     * One of R2_SHAPE_CAST_*.
     */
    uint32_t status;
} R2ShapeCastHit;

/**
 * A shape cast's hit, if it had one.
 */
typedef struct R2OptionalShapeCastHit {
    /**
     * Meaningful only if `found`.
     */
    struct R2ShapeCastHit hit;
    R2Bool found;
} R2OptionalShapeCastHit;

/**
 * An angular velocity, a torque or an inertia. Positive is counter-clockwise.
 */
typedef R2Real R2AngVector;

/**
 * A steady turn about a pivot that moves along a line.
 */
typedef struct R2NonlinearRigidMotion {
    /**
     * The pose at time 0.
     * (metres, in the world's frame)
     */
    struct R2Pose start;
    /**
     * The pivot, in the shape's frame.
     * (metres, in the shape's frame)
     */
    struct R2Vector local_center;
    /**
     * The pivot's velocity, in the world's frame.
     * (metres a second, in the world's frame)
     */
    struct R2Vector linvel;
    /**
     * In radians for each unit of time, in the world's frame.
     * (radians a second, in the world's frame)
     */
    R2AngVector angvel;
} R2NonlinearRigidMotion;

/**
 * The point of a collider that is closest to a given point.
 */
typedef struct R2PointProjection {
    struct R2ColliderHandle collider;
    /**
     * In the world's frame.
     * (metres, in the world's frame)
     */
    struct R2Vector point;
    /**
     * Whether the given point is inside the collider.
     */
    R2Bool is_inside;
} R2PointProjection;

/**
 * A projection, if any collider was within reach.
 */
typedef struct R2OptionalPointProjection {
    /**
     * Meaningful only if `found`.
     */
    struct R2PointProjection projection;
    R2Bool found;
} R2OptionalPointProjection;

/**
 * The deepest place where a shape is in a collider, in the world's frame.
 */
typedef struct R2ShapeOverlap {
    struct R2ColliderHandle collider;
    /**
     * How far the shape must move along the normal to be clear at this place. 0 if they only touch.
     * (metres)
     */
    R2Real depth;
    /**
     * Of unit length, out of the collider.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal;
    /**
     * On the collider.
     * (metres, in the world's frame)
     */
    struct R2Vector point;
    /**
     * The collider's triangle, segment, voxel or child; 0 if it is convex.
     */
    uint32_t part;
} R2ShapeOverlap;

/**
 * A box aligned with the axes, from its lowest corner to its highest.
 */
typedef struct R2Aabb {
    struct R2Vector mins;
    struct R2Vector maxs;
} R2Aabb;

/**
 * One side of a frustum, or the surface of a fluid. It keeps the points with `dot(normal, point) <= offset`.
 */
typedef struct R2Plane {
    /**
     * Of any length but zero.
     * (a direction, in the region's frame, or in the world's for a fluid)
     */
    struct R2Vector normal;
    /**
     * (metres, times the normal's length)
     */
    R2Real offset;
} R2Plane;

/**
 * A borrowed array of planes.
 */
typedef struct R2PlaneView {
    const struct R2Plane *data;
    size_t count;
} R2PlaneView;

/**
 * A part of space. Start from one of the rx*Region functions. Only the fields of its kind are read.
 */
typedef struct R2Region {
    /**
     * One of R2_REGION_*.
     */
    uint32_t kind;
    /**
     * One of R2_ROLE_*.
     */
    uint32_t role;
    /**
     * 1 tests each collider's tight box (that of r2Collider_ComputeAabb) in place of its shape.
     */
    R2Bool boundsOnly;
    /**
     * The body in whose frame the region is given. The invalid or all-zero handle means the world's frame.
     */
    struct R2RigidBodyHandle anchor;
    /**
     * 0 makes the region follow the anchor's position but not its rotation.
     */
    R2Bool anchorRotates;
    /**
     * (metres, in the world's frame, or in the anchor's if the region has one)
     */
    struct R2Vector a;
    /**
     * (metres, in the world's frame, or in the anchor's if the region has one)
     */
    struct R2Vector b;
    /**
     * (metres, or multiples of the direction for a ray)
     */
    R2Real extent;
    /**
     * (metres, in the world's frame, or in the anchor's if the region has one)
     */
    struct R2Pose pose;
    const struct R2SharedShape *shape;
    struct R2PlaneView planes;
} R2Region;

/**
 * A borrowed array of regions.
 */
typedef struct R2RegionView {
    const struct R2Region *data;
    size_t count;
} R2RegionView;

/**
 * Keeps the colliders whose `field` lies from `min` to `max`, both included. They may be infinite.
 */
typedef struct R2Range {
    /**
     * One of R2_FIELD_*.
     */
    uint32_t field;
    double min;
    double max;
} R2Range;

/**
 * A borrowed array of ranges.
 */
typedef struct R2RangeView {
    const struct R2Range *data;
    size_t count;
} R2RangeView;

/**
 * Which colliders are meant: those for which every part holds. A collider's tags here include its parent's.
 */
typedef struct R2Selector {
    struct R2RegionView regions;
    /**
     * A match has each of these tags.
     */
    uint64_t allTags;
    /**
     * A match has one or more of these, unless this is 0.
     */
    uint64_t anyTags;
    /**
     * A match has none of these.
     */
    uint64_t noTags;
    struct R2RangeView ranges;
    /**
     * Whether disabled colliders, and those of disabled bodies, can match.
     */
    R2Bool includeDisabled;
    /**
     * The predicate is asked after all else, and no more than once for a collider in one call.
     */
    struct R2QueryOptions options;
} R2Selector;

/**
 * Returns 0 to end the visit. It may read the world and make queries; a write gives R2_WORLD_BUSY.
 */
typedef R2Bool (RAPIER_CALL *R2SelectVisitor)(void *user_data, const struct R2ReadContext *read, struct R2ColliderHandle handle);

/**
 * One of the colliders nearest to a point.
 */
typedef struct R2Nearest {
    struct R2ColliderHandle collider;
    /**
     * Its closest point, in the world's frame: the given point itself if that is inside.
     * (metres, in the world's frame)
     */
    struct R2Vector point;
    /**
     * (metres)
     */
    R2Real distance;
} R2Nearest;

/**
 * It may read and change the world, which no other thread can enter meanwhile. Stepping, detecting
 * collisions and freeing the world give R2_WORLD_BUSY.
 */
typedef void (RAPIER_CALL *R2Command)(void *user_data, struct R2World *world);

/**
 * A borrowed array of collider handles.
 */
typedef struct R2ColliderHandleView {
    const struct R2ColliderHandle *data;
    size_t count;
} R2ColliderHandleView;

/**
 * Names an observer. It owns nothing, and gives R2_INVALID_HANDLE once the observer or the world is gone.
 */
typedef struct R2ObserverHandle {
    struct R2World *world;
    /**
     * The observer's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the observers that have had this slot apart.
     */
    uint32_t generation;
} R2ObserverHandle;

/**
 * 128 bits of the caller's own, which the library only keeps.
 */
typedef struct R2UserData {
    uint64_t low;
    uint64_t high;
} R2UserData;

/**
 * One change to an observer's members. A subject's events alternate, and the first is a START.
 *
 * A call reports first the STOPs of what it removes, which can still be read then, next the other STOPs,
 * and last the STARTs. Each lot is ordered by the observer's slot, and then by the subject's.
 */
typedef struct R2ObserverEvent {
    struct R2ObserverHandle observer;
    /**
     * From the observer's description.
     */
    uint64_t key;
    /**
     * R2_OBSERVER_START or R2_OBSERVER_STOP.
     */
    uint32_t kind;
    /**
     * Whether it stops because the subject is being removed.
     */
    R2Bool removed;
    /**
     * The invalid handle if the subject is a body.
     */
    struct R2ColliderHandle collider;
    /**
     * The subject, or else its parent if it has one, or else the invalid handle.
     */
    struct R2RigidBodyHandle body;
    /**
     * The subject's, which for a collider include its parent's. A STOP has those it last matched with.
     */
    uint64_t tags;
    /**
     * The subject's own. A STOP has the value it last matched with.
     */
    struct R2UserData userData;
} R2ObserverEvent;

/**
 * It may read the world and make queries. A write gives R2_WORLD_BUSY: pass it to r2Defer.
 */
typedef void (RAPIER_CALL *R2ObserverCallback)(void *user_data, const struct R2ReadContext *read, const struct R2ObserverEvent *event);

/**
 * An observer keeps the set of what its selector matches, and reports each change to that set before the
 * call that made it returns. Start from r2DefaultObserverDesc.
 */
typedef struct R2ObserverDesc {
    /**
     * The observer takes a copy, and its own reference to each shape. It matches nothing once one of its
     * anchors is removed.
     */
    struct R2Selector selector;
    /**
     * Unless it is empty, no other collider can match. Those that are gone are passed over.
     */
    struct R2ColliderHandleView targets;
    /**
     * R2_OBSERVE_* bits.
     */
    uint32_t flags;
    /**
     * How much larger a box or a ball of role ALL or ANY is for those who are members already. It keeps
     * something on the border from going in and out. Not negative.
     * (metres)
     */
    R2Real slack;
    /**
     * Any number. Each event repeats it.
     */
    uint64_t key;
    /**
     * With NULL, events go to the queue of r2ObserverEvents.
     */
    R2ObserverCallback callback;
    /**
     * Passed to the callback.
     */
    void *userData;
} R2ObserverDesc;

/**
 * A length in world units, or one that scales with the character.
 */
typedef struct R2CharacterLength {
    /**
     * Not negative.
     * (metres, or a share of the character's size if `relative` is set)
     */
    R2Real value;
    /**
     * 1: `value` is a share of the character's height. 0: it is in world units.
     */
    R2Bool relative;
} R2CharacterLength;

/**
 * Which steps a character climbs.
 */
typedef struct R2CharacterAutostep {
    R2Bool enabled;
    struct R2CharacterLength max_height;
    /**
     * The room needed on top. If relative, a share of the diagonal of the character's bounds across `up`.
     */
    struct R2CharacterLength min_width;
    /**
     * Whether it steps onto dynamic bodies too.
     */
    R2Bool include_dynamic_bodies;
} R2CharacterAutostep;

/**
 * A number that counts only if `enabled` is 1.
 */
typedef struct R2OptionalReal {
    R2Bool enabled;
    R2Real value;
} R2OptionalReal;

/**
 * A character's settings for sliding, slopes and snapping.
 */
typedef struct R2CharacterControllerSettings {
    R2Bool slide;
    /**
     * In radians.
     */
    R2Real max_slope_climb_angle;
    /**
     * In radians.
     */
    R2Real min_slope_slide_angle;
    R2Bool snap_to_ground;
    /**
     * 0.1, relative, while snapping is off.
     */
    struct R2CharacterLength snap_distance;
} R2CharacterControllerSettings;

/**
 * The result of a move.
 */
typedef struct R2CharacterMovement {
    /**
     * In the world's frame, for the caller to apply.
     * (metres, in the world's frame)
     */
    struct R2Vector translation;
    /**
     * Whether it ends on something, however steep.
     */
    R2Bool grounded;
    /**
     * Whether that is too steep to climb, or the character has slipped on it.
     */
    R2Bool is_sliding_down_slope;
} R2CharacterMovement;

/**
 * What a character stands on, in the world's frame. Without `found`, the handle is invalid and the rest zero.
 */
typedef struct R2CharacterGround {
    struct R2ColliderHandle collider;
    /**
     * On the collider.
     * (metres, in the world's frame)
     */
    struct R2Vector point;
    /**
     * Of unit length. On an edge, that of the face on top.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal;
    /**
     * Of the surface under the character: its body's motion there, plus its surface velocity.
     * (metres a second, in the world's frame)
     */
    struct R2Vector velocity;
    /**
     * The move's `grounded`.
     */
    R2Bool found;
} R2CharacterGround;

/**
 * Something that a character ran into.
 */
typedef struct R2CharacterCollision {
    struct R2ColliderHandle collider;
    /**
     * The character's pose at the hit.
     * (metres, in the world's frame)
     */
    struct R2Pose character_pos;
    /**
     * From the start of the move to the hit.
     * (metres, in the world's frame)
     */
    struct R2Vector translation_applied;
    /**
     * What was left of the motion that hit.
     * (metres, in the world's frame)
     */
    struct R2Vector translation_remaining;
    /**
     * Its time of impact is the distance that this motion had covered.
     */
    struct R2ShapeCastHit hit;
} R2CharacterCollision;

/**
 * All that a character controller carries from one move to the next, but its settings. It has no pointers, so it can
 * be copied and sent. All zeros is the state of a new controller.
 */
typedef struct R2CharacterState {
    /**
     * Where the latest move was to end. A move from elsewhere is taken for a teleport.
     * (metres, in the world's frame)
     */
    struct R2Vector position;
    /**
     * The length of that move's translation.
     * (metres)
     */
    R2Real move_length;
    /**
     * What moving bodies have given it, across `up`. Moves include it until it has run out.
     * (metres a second, in the world's frame)
     */
    struct R2Vector shove_velocity;
    /**
     * What it has lost of its walking velocity by pushing, and has yet to regain.
     * (metres a second, in the world's frame)
     */
    struct R2Vector spent_velocity;
    /**
     * As given to the push after the latest move, or 0.
     * (kilograms)
     */
    R2Real mass;
    /**
     * The rate at which both velocities run out.
     * (metres per second squared)
     */
    R2Real recovery_acceleration;
    /**
     * The `ground_` fields count only if `grounded`, and are those of R2CharacterGround.
     * (metres, in the world's frame)
     */
    struct R2Vector ground_point;
    /**
     * (a direction, in the world's frame)
     */
    struct R2Vector ground_normal;
    /**
     * (metres a second, in the world's frame)
     */
    struct R2Vector ground_velocity;
    R2Bool grounded;
    /**
     * Of the collider's handle.
     */
    uint32_t ground_index;
    uint32_t ground_generation;
    uint32_t ground_part;
    /**
     * Whether it has stood on a body that was given its next pose before the move.
     */
    R2Bool has_platform;
    /**
     * Of that body's handle.
     */
    uint32_t platform_index;
    uint32_t platform_generation;
    /**
     * Whether its own body was last seen to be teleported, and not moved by a step.
     */
    R2Bool is_teleported;
} R2CharacterState;

/**
 * For each world axis, the factors of the pose error (kp) and the velocity error (kd).
 */
typedef struct R2PdController {
    /**
     * (per second)
     */
    struct R2Vector lin_kp;
    /**
     * (a share of the error in velocity)
     */
    struct R2Vector lin_kd;
    /**
     * (per second)
     */
    R2AngVector ang_kp;
    /**
     * (a share of the error in velocity)
     */
    R2AngVector ang_kd;
    /**
     * R2_AXES_MASK_* bits. The other axes get no correction.
     */
    uint32_t axes;
} R2PdController;

/**
 * What to add to a body's velocities, in the world's frame.
 */
typedef struct R2VelocityCorrection {
    /**
     * (metres a second, in the world's frame)
     */
    struct R2Vector linear;
    /**
     * In radians a second.
     * (radians a second, in the world's frame)
     */
    R2AngVector angularVelocity;
} R2VelocityCorrection;

/**
 * For each world axis, the factors of the pose error (kp), its integral (ki) and the velocity error (kd).
 */
typedef struct R2PidGains {
    /**
     * (per second)
     */
    struct R2Vector lin_kp;
    /**
     * (per second squared)
     */
    struct R2Vector lin_ki;
    /**
     * (a share of the error in velocity)
     */
    struct R2Vector lin_kd;
    /**
     * (per second)
     */
    R2AngVector ang_kp;
    /**
     * (per second squared)
     */
    R2AngVector ang_ki;
    /**
     * (a share of the error in velocity)
     */
    R2AngVector ang_kd;
} R2PidGains;

/**
 * All that a PID controller carries from one correction to the next: the pose error summed over time.
 */
typedef struct R2PidState {
    /**
     * (metre seconds, in the world's frame)
     */
    struct R2Vector lin_integral;
    /**
     * (radian seconds, in the world's frame)
     */
    R2AngVector ang_integral;
} R2PidState;

/**
 * `count` borrowed vectors. `data` may be NULL if there are none.
 */
typedef struct R2VectorView {
    const struct R2Vector *data;
    size_t count;
} R2VectorView;

/**
 * `count` borrowed children of a compound. `data` may be NULL if there are none.
 */
typedef struct R2CompoundShapeView {
    const struct R2CompoundShapeDesc *data;
    size_t count;
} R2CompoundShapeView;

/**
 * A triangle, as the indices of its three vertices.
 */
typedef struct R2Triangle {
    uint32_t a;
    uint32_t b;
    uint32_t c;
} R2Triangle;

/**
 * `count` borrowed triangles. `data` may be NULL if there are none.
 */
typedef struct R2TriangleView {
    const struct R2Triangle *data;
    size_t count;
} R2TriangleView;

/**
 * A segment, as the indices of its two vertices.
 */
typedef struct R2Edge {
    uint32_t a;
    uint32_t b;
} R2Edge;

/**
 * `count` borrowed edges. `data` may be NULL if there are none.
 */
typedef struct R2EdgeView {
    const struct R2Edge *data;
    size_t count;
} R2EdgeView;

/**
 * `count` borrowed numbers. `data` may be NULL if there are none.
 */
typedef struct R2RealView {
    const R2Real *data;
    size_t count;
} R2RealView;

/**
 * The pieces of a boundary: edges, in the plane.
 */
typedef struct R2EdgeView R2SurfaceElementView;

/**
 * A recipe for a shape. Start from r2DefaultShapeDesc. Only the fields that `kind` uses are read, and
 * what they point to is borrowed until the shape is built or its collider inserted.
 */
typedef struct R2ShapeDesc {
    /**
     * One of R2_SHAPE_DESC_*, each of which names its fields.
     */
    uint32_t kind;
    /**
     * (metres, in the shape's frame)
     */
    struct R2Vector a;
    /**
     * (metres, in the shape's frame)
     */
    struct R2Vector b;
    /**
     * (metres, in the shape's frame)
     */
    struct R2Vector c;
    /**
     * (metres)
     */
    R2Real radius;
    /**
     * (metres)
     */
    R2Real halfHeight;
    /**
     * (metres)
     */
    R2Real borderRadius;
    /**
     * (metres, in the shape's frame)
     */
    struct R2VectorView vertices;
    struct R2TriangleView triangles;
    struct R2EdgeView edges;
    /**
     * R2_TRIMESH_*, R2_POLYLINE_* or R2_HEIGHTFIELD_* bits, by kind.
     */
    uint32_t flags;
    /**
     * (metres, once multiplied by the scale's Y)
     */
    struct R2RealView heights;
    size_t rows;
    size_t columns;
    /**
     * Of a height field.
     * (metres along the ground, and a factor on the heights along Y)
     */
    struct R2Vector scale;
    const struct R2SharedShape *sharedShape;
    struct R2CompoundShapeView children;
} R2ShapeDesc;

/**
 * How mass is spread. A mass or an inertia of 0 acts as an infinite one.
 */
typedef struct R2MassProperties {
    /**
     * The centre of mass.
     * (metres, in the frame of the shape, collider or body whose mass this is)
     */
    struct R2Vector local_com;
    /**
     * (kilograms)
     */
    R2Real mass;
    /**
     * About the centre of mass.
     * (kilogram square metres)
     */
    R2AngVector principal_inertia;
} R2MassProperties;

/**
 * What a renderer or a network needs of a body, in the world's frame.
 */
typedef struct R2RigidBodyState {
    /**
     * (metres, in the world's frame)
     */
    struct R2Pose position;
    /**
     * (metres a second, in the world's frame)
     */
    struct R2Vector linvel;
    /**
     * (radians a second, in the world's frame)
     */
    R2AngVector angvel;
    R2Bool sleeping;
    R2Bool enabled;
    struct R2UserData userData;
} R2RigidBodyState;

/**
 * A body to insert. Start from one of the constructors, such as r2DynamicRigidBodyDesc. It is checked on
 * insertion.
 */
typedef struct R2RigidBodyDesc {
    /**
     * In the world's frame, as are the velocities.
     * (metres, in the world's frame)
     */
    struct R2Pose position;
    /**
     * (metres a second, in the world's frame)
     */
    struct R2Vector linvel;
    /**
     * In radians a second.
     * (radians a second, in the world's frame)
     */
    R2AngVector angvel;
    /**
     * R2_DYNAMIC, R2_FIXED or one of R2_KINEMATIC_*.
     */
    uint32_t bodyType;
    /**
     * (no unit)
     */
    R2Real gravityScale;
    /**
     * Each step divides the velocity by 1 + dt * damping.
     * (per second)
     */
    R2Real linearDamping;
    /**
     * (per second)
     */
    R2Real angularDamping;
    /**
     * On top of the colliders' mass, and spread as theirs is.
     * (kilograms)
     */
    R2Real additionalMass;
    /**
     * 1 uses additionalMassProperties in place of additionalMass.
     */
    R2Bool useAdditionalMassProperties;
    /**
     * In the body's frame.
     */
    struct R2MassProperties additionalMassProperties;
    /**
     * R2_LOCK_* bits.
     */
    uint8_t lockedAxes;
    R2Bool canSleep;
    R2Bool sleeping;
    R2Bool ccdEnabled;
    /**
     * A distance.
     * (metres)
     */
    R2Real softCcdPrediction;
    /**
     * 1 lifts the cap on its spin. The cap is the spin that moves its farthest point at the world's maximum
     * linear speed, or pi/4 in a step if that is more.
     */
    R2Bool allowFastRotation;
    R2Bool enabled;
    /**
     * In a contact, the body of the higher group does not give way.
     */
    int8_t dominanceGroup;
    /**
     * Added to numSolverIterations, for it and the bodies it is connected to.
     */
    size_t additionalSolverIterations;
    /**
     * Extra passes in each substep, likewise.
     */
    size_t additionalPgsIterations;
    /**
     * Has no effect in 2D.
     */
    R2Bool gyroscopicForcesEnabled;
    struct R2UserData userData;
} R2RigidBodyDesc;

/**
 * A collider to insert. Start from a constructor, such as r2BallColliderDesc. No number in it may be
 * negative but those of the shape and the position.
 */
typedef struct R2ColliderDesc {
    struct R2ShapeDesc shape;
    /**
     * In the parent's frame, or the world's if there is no parent.
     * (metres, in the parent's frame, or in the world's if there is no parent)
     */
    struct R2Pose position;
    /**
     * One of R2_MASS_*, which picks one of the next three fields.
     */
    uint32_t massMode;
    /**
     * (kilograms per cubic metre, or per square metre in 2D)
     */
    R2Real density;
    /**
     * (kilograms)
     */
    R2Real mass;
    /**
     * In the collider's frame.
     */
    struct R2MassProperties massProperties;
    /**
     * (no unit)
     */
    R2Real friction;
    /**
     * (no unit)
     */
    R2Real restitution;
    /**
     * One of R2_COMBINE_*.
     */
    uint32_t frictionCombineRule;
    /**
     * One of R2_COMBINE_*.
     */
    uint32_t restitutionCombineRule;
    /**
     * A sensor notices overlaps and pushes nothing.
     */
    R2Bool isSensor;
    R2Bool enabled;
    /**
     * Which colliders it can touch at all.
     */
    struct R2InteractionGroups collisionGroups;
    /**
     * Which of those it exchanges forces with.
     */
    struct R2InteractionGroups solverGroups;
    /**
     * R2_COLLISION_TYPES_* masks.
     */
    uint16_t activeCollisionTypes;
    /**
     * R2_FILTER_CONTACT_PAIRS, R2_FILTER_INTERSECTION_PAIR and R2_MODIFY_SOLVER_CONTACTS bits.
     */
    uint32_t activeHooks;
    /**
     * R2_COLLISION_EVENTS and R2_CONTACT_FORCE_EVENTS bits.
     */
    uint32_t activeEvents;
    /**
     * The force above which force events are sent.
     * (newtons)
     */
    R2Real contactForceEventThreshold;
    /**
     * A gap that contacts keep around the shape.
     * (metres)
     */
    R2Real contactSkin;
    struct R2UserData userData;
} R2ColliderDesc;

#if !defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int32_t R2VoxelCoord;
#endif

#if defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int64_t R2VoxelCoord;
#endif

/**
 * A cell of a voxel grid.
 */
typedef struct R2VoxelKey {
    R2VoxelCoord x;
    R2VoxelCoord y;
} R2VoxelKey;

/**
 * One voxel of a collider.
 */
typedef struct R2VoxelQuery {
    struct R2VoxelKey key;
    /**
     * In the collider's frame.
     * (metres, in the collider's frame)
     */
    struct R2Vector center;
    /**
     * Along each axis.
     * (metres)
     */
    struct R2Vector size;
    /**
     * If 0, the other fields mean nothing.
     */
    R2Bool found;
} R2VoxelQuery;

/**
 * A rectangle of a height field's heights, or of the cells between them. Its values are listed column by
 * column, as a new field's are. In 3D rows follow Z and columns X. In 2D rows follow X, and the only column is 0.
 */
typedef struct R2HeightfieldRect {
    /**
     * The first row.
     */
    size_t row;
    /**
     * The first column.
     */
    size_t column;
    /**
     * How many rows.
     */
    size_t rows;
    /**
     * How many columns.
     */
    size_t columns;
} R2HeightfieldRect;

/**
 * The range of one axis, as lengths or radians. Either end may be infinite. Angles are unwrapped, so a
 * range may span any number of turns.
 */
typedef struct R2JointLimits {
    /**
     * (metres or radians, by the kind of axis)
     */
    R2Real min;
    /**
     * (metres or radians, by the kind of axis)
     */
    R2Real max;
} R2JointLimits;

/**
 * Drives one axis by stiffness * (targetPos - position) + damping * (targetVel - velocity).
 */
typedef struct R2JointMotor {
    /**
     * (metres or radians a second, by the kind of axis)
     */
    R2Real targetVel;
    /**
     * An angle here is unwrapped: the motor makes every turn on the way to it.
     * (metres or radians, by the kind of axis)
     */
    R2Real targetPos;
    /**
     * (an acceleration for each unit of error, or a force or torque with R2_MOTOR_FORCE_BASED)
     */
    R2Real stiffness;
    /**
     * (an acceleration for each unit of error, or a force or torque with R2_MOTOR_FORCE_BASED)
     */
    R2Real damping;
    /**
     * The most force or torque that it gives, in either model. It may be infinite.
     * (newtons or newton metres, by the kind of axis)
     */
    R2Real maxForce;
    /**
     * One of R2_MOTOR_*.
     */
    uint32_t model;
} R2JointMotor;

/**
 * A spring that acts alike on every mass. Neither number may be negative.
 */
typedef struct R2SpringCoefficients {
    /**
     * In hertz.
     */
    R2Real natural_frequency;
    /**
     * 1 is critical damping.
     */
    R2Real damping_ratio;
} R2SpringCoefficients;

/**
 * A joint, whose axes measure frame 2 in frame 1. Start from one of the constructors, such as
 * r2RevoluteJointDesc. It is checked on insertion.
 */
typedef struct R2JointDesc {
    /**
     * In the frame of body 1.
     * (metres, in the body's frame)
     */
    struct R2Pose localFrame1;
    /**
     * In the frame of body 2.
     * (metres, in the body's frame)
     */
    struct R2Pose localFrame2;
    /**
     * The axes that are held at zero. Each mask has the bit 1 << axis for an R2_AXIS_* index.
     */
    uint8_t lockedAxes;
    /**
     * The axes whose limits act.
     */
    uint8_t limitAxes;
    /**
     * The axes whose motors act.
     */
    uint8_t motorAxes;
    /**
     * The axes that act together, as one distance or one angle, with the settings of the first of them.
     * Two angular axes share only the limit, and each keeps its own motor.
     */
    uint8_t coupledAxes;
    struct R2JointLimits limits[R2_JOINT_DOF_COUNT];
    struct R2JointMotor motors[R2_JOINT_DOF_COUNT];
    /**
     * How the locks and limits give way. They are rigid from 60 / pi Hz for each of numSolverIterations
     * upwards, as by default. A multibody joint's locks are always rigid.
     */
    struct R2SpringCoefficients softness;
    /**
     * Whether the two bodies collide with each other.
     */
    R2Bool contactsEnabled;
    R2Bool enabled;
    struct R2UserData userData;
} R2JointDesc;

/**
 * The passive forces on one free axis of a multibody joint. They act beside its limit and its motor. All are
 * zero in a new joint, and only `restPosition` may be negative.
 */
typedef struct R2JointDynamics {
    /**
     * Inertia that this coordinate alone has, such as a rotor's times the square of its gear ratio.
     * (kilograms or kilogram square metres, by the kind of axis)
     */
    R2Real armature;
    /**
     * Gives -damping * velocity.
     * (newton seconds per metre or newton metre seconds per radian, by the kind of axis)
     */
    R2Real damping;
    /**
     * Gives stiffness * (restPosition - position).
     * (newtons per metre or newton metres per radian, by the kind of axis)
     */
    R2Real stiffness;
    /**
     * An angle here is unwrapped.
     * (metres or radians, by the kind of axis)
     */
    R2Real restPosition;
    /**
     * Dry friction: it holds the axis still against this much, and opposes sliding with as much.
     * (newtons or newton metres, by the kind of axis)
     */
    R2Real friction;
} R2JointDynamics;

/**
 * Names the multibody joint that holds a body to its parent. It owns nothing, and gives R2_INVALID_HANDLE
 * while that body has no parent, and once the body or the world is gone.
 */
typedef struct R2MultibodyJointHandle {
    struct R2World *world;
    /**
     * The child body's.
     */
    uint32_t index;
    /**
     * The child body's.
     */
    uint32_t generation;
} R2MultibodyJointHandle;

/**
 * How inverse kinematics searches.
 */
typedef struct R2InverseKinematicsOptions {
    /**
     * Not negative. More is steadier near a straightened limb, and needs more iterations.
     * (no unit)
     */
    R2Real damping;
    /**
     * At most 2^20.
     */
    size_t max_iters;
    /**
     * The world's axes along and about which the target counts, with bit `1 << R2_AXIS_*` for each.
     */
    uint8_t constrained_axes;
    /**
     * The search ends within this distance of the target, if it is within `epsilon_angular` too.
     * (metres)
     */
    R2Real epsilon_linear;
    /**
     * In radians.
     */
    R2Real epsilon_angular;
} R2InverseKinematicsOptions;

/**
 * The two bodies of a joint, in the order in which they were given. `body1` is invalid for a joint to the world.
 */
typedef struct R2JointBodies {
    struct R2RigidBodyHandle body1;
    struct R2RigidBodyHandle body2;
} R2JointBodies;

/**
 * Whether inverse kinematics may move the joint whose child is `body`, or `body` itself if it is the root.
 * It must not change the world.
 */
typedef R2Bool (RAPIER_CALL *R2IkJointCanMove)(void *user_data, struct R2RigidBodyHandle body);

/**
 * Names an impulse joint. It owns nothing, and gives R2_INVALID_HANDLE once the joint or the world is gone.
 */
typedef struct R2ImpulseJointHandle {
    struct R2World *world;
    /**
     * The joint's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the joints that have had this slot apart.
     */
    uint32_t generation;
} R2ImpulseJointHandle;

/**
 * What a joint exerted on body 2, by its locks, limits and motors together, as a mean over the last step
 * that moved it. Body 1 felt the opposite.
 */
typedef struct R2JointLoad {
    /**
     * In the world's frame.
     * (newtons, in the world's frame)
     */
    struct R2Vector force;
    /**
     * About anchor 2, in the world's frame.
     * (newton metres, in the world's frame)
     */
    R2AngVector torque;
} R2JointLoad;

/**
 * The sizes of an R2JointLoad above which a joint breaks. Infinity, the default, never breaks.
 */
typedef struct R2JointStrength {
    /**
     * (newtons)
     */
    R2Real force;
    /**
     * (newton metres)
     */
    R2Real torque;
} R2JointStrength;

/**
 * Turns a joint about all its free angular axes at once, as a spring that suits the inertia of the limb that it moves.
 * It acts beside the joint's motors.
 */
typedef struct R2RotationDrive {
    /**
     * If the joint's locks and limits do not allow it, the drive aims at a rotation nearby that they do.
     * (frame 2 in frame 1)
     */
    struct R2Rotation target;
    /**
     * With 0 there is no target, and the drive is dry friction of `maxTorque` in every direction.
     * (hertz)
     */
    R2Real frequency;
    /**
     * 1 is critical damping.
     * (no unit)
     */
    R2Real dampingRatio;
    /**
     * Caps the torque's magnitude. It may be infinite, and 0 switches the drive off.
     * (newton metres)
     */
    R2Real maxTorque;
} R2RotationDrive;

/**
 * What a joint gave body 1 at the end of a step, over one nominal substep, in the axes of frame 1. Body 2 got
 * the opposite.
 */
typedef struct R2JointImpulses {
    /**
     * From the locked linear axes.
     * (newton seconds, in the axes of frame 1)
     */
    struct R2Vector linear;
    /**
     * From the locked angular axes, about the anchor.
     * (newton metre seconds, in the axes of frame 1)
     */
    R2AngVector angular;
    /**
     * By R2_AXIS_* index.
     * (newton seconds or newton metre seconds, by the kind of axis)
     */
    R2Real limits[R2_JOINT_DOF_COUNT];
    /**
     * By R2_AXIS_* index.
     * (newton seconds or newton metre seconds, by the kind of axis)
     */
    R2Real motors[R2_JOINT_DOF_COUNT];
} R2JointImpulses;

/**
 * Names a tendon. It owns nothing, and gives R2_INVALID_HANDLE once the tendon or the world is gone.
 */
typedef struct R2TendonHandle {
    struct R2World *world;
    /**
     * Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the objects that have had this slot apart.
     */
    uint32_t generation;
} R2TendonHandle;

/**
 * A free axis of a joint, or a tendon's length. One of its handles is given, and the others are invalid.
 */
typedef struct R2Coordinate {
    struct R2MultibodyJointHandle multibodyJoint;
    struct R2ImpulseJointHandle impulseJoint;
    struct R2TendonHandle tendon;
    /**
     * A joint's R2_AXIS_*.
     */
    uint32_t axis;
} R2Coordinate;

/**
 * Turns a control into a force on a coordinate. With `length = gear * coordinate`, its force is
 * `(gain[0] + gain[1] * length + gain[2] * speed) * input + bias[0] + bias[1] * length + bias[2] * speed`, and the
 * coordinate gets `gear` times that.
 */
typedef struct R2ActuatorDesc {
    struct R2Coordinate coordinate;
    /**
     * (no unit)
     */
    R2Real gear;
    R2Real gain[3];
    R2Real bias[3];
    /**
     * An R2_ACTIVATION_*.
     */
    uint32_t activation;
    /**
     * The lag of R2_ACTIVATION_FILTER.
     * (seconds)
     */
    R2Real timeConstant;
    /**
     * These clamp the control, the activation and the force.
     */
    struct R2JointLimits controlRange;
    struct R2JointLimits activationRange;
    struct R2JointLimits forceRange;
} R2ActuatorDesc;

/**
 * Names an actuator. It owns nothing, and gives R2_INVALID_HANDLE once the actuator or the world is gone.
 */
typedef struct R2ActuatorHandle {
    struct R2World *world;
    /**
     * Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the objects that have had this slot apart.
     */
    uint32_t generation;
} R2ActuatorHandle;

/**
 * Holds one coordinate to a polynomial of another. Forces pass both ways.
 */
typedef struct R2CouplingDesc {
    struct R2Coordinate follower;
    /**
     * With only invalid handles, the follower is held at the polynomial's constant.
     */
    struct R2Coordinate leader;
    /**
     * Lowest power first.
     */
    R2Real polynomial[5];
} R2CouplingDesc;

/**
 * Names a coupling. It owns nothing, and gives R2_INVALID_HANDLE once the coupling or the world is gone.
 */
typedef struct R2CouplingHandle {
    struct R2World *world;
    /**
     * Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the objects that have had this slot apart.
     */
    uint32_t generation;
} R2CouplingHandle;

/**
 * Adds `coefficient` times a joint's coordinate to a tendon's length.
 */
typedef struct R2TendonTerm {
    /**
     * Not a tendon's.
     */
    struct R2Coordinate coordinate;
    /**
     * (no unit)
     */
    R2Real coefficient;
} R2TendonTerm;

/**
 * Adds `coefficient` times the length of the path between two points to a tendon's length. Each point is in its body's
 * frame, or in the world's if the body is the invalid handle.
 */
typedef struct R2TendonSpan {
    struct R2RigidBodyHandle body1;
    /**
     * (metres, in the body's frame)
     */
    struct R2Vector point1;
    struct R2RigidBodyHandle body2;
    /**
     * (metres, in the body's frame)
     */
    struct R2Vector point2;
    /**
     * (no unit)
     */
    R2Real coefficient;
    /**
     * The path goes round a ball of this radius where that is in the way. 0 is no ball.
     * (metres)
     */
    R2Real wrapRadius;
    struct R2RigidBodyHandle wrapBody;
    /**
     * In the frame of `wrapBody`.
     * (metres, in the body's frame)
     */
    struct R2Pose wrapPose;
    /**
     * The path keeps to the side of the ball that lies in this direction, in the frame of `wrapPose`. With zero it takes
     * the shorter way.
     * (a direction)
     */
    struct R2Vector wrapSide;
} R2TendonSpan;

/**
 * What acts on a tendon's length.
 */
typedef struct R2TendonDynamics {
    /**
     * The length is held within these.
     */
    struct R2JointLimits limits;
    /**
     * The spring is slack within these lengths. From 0 to a positive length, it is a cable: it only pulls, and damps only
     * while it does.
     */
    struct R2JointLimits restLength;
    R2Real stiffness;
    R2Real damping;
    /**
     * Inertia that the length alone has.
     */
    R2Real armature;
    /**
     * Dry friction: it holds the length against this much, and opposes its change with as much.
     */
    R2Real friction;
} R2TendonDynamics;

/**
 * A tendon, whose length is the sum of its terms and spans. There are from 1 to 1,024 of those in all.
 */
typedef struct R2TendonDesc {
    const struct R2TendonTerm *terms;
    size_t termCount;
    const struct R2TendonSpan *spans;
    size_t spanCount;
    struct R2TendonDynamics dynamics;
} R2TendonDesc;

/**
 * Names a soft body. It owns nothing, and gives R2_INVALID_HANDLE once the body or the world is gone.
 */
typedef struct R2SoftBodyHandle {
    struct R2World *world;
    /**
     * The soft body's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the soft bodies that have had this slot apart.
     */
    uint32_t generation;
} R2SoftBodyHandle;

/**
 * How a surface is filled with cells. In 2D they fill the outline exactly. In 3D they are the cubes of a lattice
 * that the solid reaches, so they enclose it. The box around it may span at most 4,194,304 cubes of the finest
 * size.
 */
typedef struct R2VolumeMeshParameters {
    /**
     * The length to aim at for a cell's sides. Positive.
     * (metres)
     */
    R2Real cell_size;
    /**
     * The angle that a cell's corners should reach. More than pi/6 may not be met.
     * (radians)
     */
    R2Real min_angle;
} R2VolumeMeshParameters;

/**
 * `count` borrowed indices. `data` may be NULL if there are none.
 */
typedef struct R2IndexView {
    const uint32_t *data;
    size_t count;
} R2IndexView;

/**
 * One edge's softness, in place of the material's.
 */
typedef struct R2SoftEdgeSoftness {
    uint32_t edge;
    struct R2SpringCoefficients softness;
} R2SoftEdgeSoftness;

/**
 * `count` borrowed softnesses. `data` may be NULL if there are none.
 */
typedef struct R2SoftEdgeSoftnessView {
    const struct R2SoftEdgeSoftness *data;
    size_t count;
} R2SoftEdgeSoftnessView;

/**
 * A factor on the load at which one edge tears. Not negative.
 */
typedef struct R2SoftEdgeTear {
    uint32_t edge;
    R2Real resistance;
} R2SoftEdgeTear;

/**
 * `count` borrowed resistances. `data` may be NULL if there are none.
 */
typedef struct R2SoftEdgeTearView {
    const struct R2SoftEdgeTear *data;
    size_t count;
} R2SoftEdgeTearView;

/**
 * Cells: triangles, in the plane.
 */
typedef struct R2TriangleView R2CellView;

/**
 * `count` borrowed descriptions. `data` may be NULL if there are none.
 */
typedef struct R2SoftBodyDescView {
    const struct R2SoftBodyDesc *data;
    size_t count;
} R2SoftBodyDescView;

/**
 * An integer that counts only if `enabled` is 1.
 */
typedef struct R2OptionalU32 {
    R2Bool enabled;
    uint32_t value;
} R2OptionalU32;

/**
 * What a soft body is made of. No number may be negative. A softness is a spring on the masses that it joins, so
 * it makes a finer mesh softer, which a modulus does not. A frequency of 0 turns its spring off.
 */
typedef struct R2SoftBodyMaterial {
    /**
     * Holds the length of structural edges.
     */
    struct R2SpringCoefficients edgeSoftness;
    /**
     * Holds the length of bend edges, and the angle of dihedrals.
     */
    struct R2SpringCoefficients bendSoftness;
    /**
     * Holds the volume of R2_SOFT_CELL_VOLUME cells, and of a body that preserves its own.
     */
    struct R2SpringCoefficients volumeSoftness;
    /**
     * Pulls particles to the rest shape, where shape matching is on.
     */
    struct R2SpringCoefficients shapeMatchingSoftness;
    /**
     * The stiffness of elastic cells, in pascals, or in newtons per metre in 2D, which is plane strain.
     */
    R2Real youngModulus;
    /**
     * How much an elastic cell narrows as it is stretched. Below 0.5, and counts as at most 0.499.
     */
    R2Real poissonRatio;
    /**
     * Damps each elastic cell at its own frequency. 1 is critical damping.
     */
    R2Real elasticDampingRatio;
    /**
     * The strain beyond which an elastic cell's rest shape flows. 0 for never.
     */
    R2Real plasticYield;
    /**
     * The share of the excess strain that a cell absorbs in a second.
     */
    R2Real plasticCreep;
    /**
     * The most strain that a cell absorbs in all.
     */
    R2Real plasticMax;
    /**
     * The rate, per second, at which all motion but the rigid one decays.
     */
    R2Real deformationDamping;
    /**
     * The strain of an edge, or the radians of a dihedral, beyond which it flows. 0 for never.
     */
    R2Real edgePlasticYield;
    /**
     * The share of the excess that an edge or a dihedral absorbs in a second.
     */
    R2Real edgePlasticCreep;
    /**
     * The most that one absorbs in all, as a share of its original length or in radians.
     */
    R2Real edgePlasticMax;
    /**
     * One of R2_SOFT_EDGE_PLASTIC_FLOW_*.
     */
    uint32_t edgePlasticFlow;
    /**
     * The strain at which an edge or an elastic cell tears.
     */
    struct R2OptionalReal tearStrain;
    /**
     * The tension at which an edge tears, in newtons.
     */
    struct R2OptionalReal tearForce;
    /**
     * The time over which loads are smoothed before they count for tearing, in seconds.
     */
    R2Real tearSmoothing;
    /**
     * If above 1, a factor on the strength of elements that touch neither the surface nor a crack.
     */
    R2Real interiorStrength;
    /**
     * How many edges may tear in a step, beside those under twice the load that they can bear.
     */
    uint32_t maxTearsPerStep;
    /**
     * The fewest cells, else triangles, else edges that may tear off. At least 1. Unset, it is 3 edges, 10
     * triangles, or 3 cells in 2D and 6 in 3D.
     */
    struct R2OptionalU32 minPiece;
} R2SoftBodyMaterial;

/**
 * A boolean that counts only if `enabled` is 1.
 */
typedef struct R2OptionalBool {
    R2Bool enabled;
    R2Bool value;
} R2OptionalBool;

/**
 * A soft body to insert. Start from a constructor, such as r2RopeSoftBodyDesc. Its kind generates particles and
 * elements, and each view of elements that is not empty replaces the generated ones. A body has at most 1,048,576
 * particles, and 4,194,304 elements of each kind. Where a kind makes particles of a mesh or a polygon, repeated
 * vertices become one and unused ones are dropped; `masses`, `pinned` and the views of elements still count them.
 */
typedef struct R2SoftBodyDesc {
    /**
     * One of R2_SOFT_DESC_*, which says which of the fields up to `radiusEnd` count.
     */
    uint32_t kind;
    /**
     * A centre or a start, in metres in the world's frame.
     */
    struct R2Vector a;
    /**
     * Half extents, a rope's end or a tube's axis, likewise.
     */
    struct R2Vector b;
    /**
     * The step between a cloth's rows, likewise.
     */
    struct R2Vector du;
    /**
     * The step along a row, likewise.
     */
    struct R2Vector dv;
    size_t nx;
    size_t ny;
    size_t nz;
    /**
     * In metres.
     */
    R2Real radius;
    /**
     * At a tube's far end, in metres.
     */
    R2Real radiusEnd;
    /**
     * Moves its own particles and its skin, but not its pieces. In metres, in the world's frame.
     */
    struct R2Vector translation;
    /**
     * In kilograms, spread evenly over its own particles. It overrides `masses` and `particleMass`.
     */
    struct R2OptionalReal totalMass;
    /**
     * For R2_SOFT_DESC_VOLUMETRIC.
     */
    struct R2VolumeMeshParameters meshing;
    /**
     * In metres, in the world's frame.
     */
    struct R2VectorView positions;
    /**
     * In kilograms: one for each particle, or none.
     */
    struct R2RealView masses;
    /**
     * The particles that only you move.
     */
    struct R2IndexView pinned;
    /**
     * Structural edges. If there are none, R2_SOFT_CELL_VOLUME cells supply theirs.
     */
    struct R2EdgeView edges;
    struct R2EdgeView bendEdges;
    /**
     * Edges that go slack. This and the next two count its own structural edges, and then its bend edges.
     */
    struct R2IndexView tensionOnlyEdges;
    struct R2SoftEdgeSoftnessView edgeSoftness;
    struct R2SoftEdgeTearView edgeTearResistance;
    /**
     * Each must have a volume, of either sign.
     */
    R2CellView cells;
    /**
     * The boundary, facing outwards. If there is none, the cells supply theirs.
     */
    R2SurfaceElementView surface;
    /**
     * A mesh that follows the cells, in metres in the world's frame. It is dropped if there are no cells.
     */
    struct R2VectorView skinVertices;
    R2SurfaceElementView skinIndices;
    /**
     * Pieces that add their particles, masses, pins and elements. They may have no skin, and no pieces.
     */
    struct R2SoftBodyDescView appended;
    /**
     * Further structural edges, between particles as they are numbered in the finished body.
     */
    struct R2EdgeView addedEdges;
    struct R2SoftBodyMaterial material;
    /**
     * One of R2_SOFT_CELL_*.
     */
    uint32_t cellModel;
    /**
     * One of R2_SOFT_SOLVER_*.
     */
    uint32_t solver;
    /**
     * In kilograms. Positive.
     */
    R2Real particleMass;
    /**
     * The gap that contacts keep around the body, in metres. Unset, it is about half the particles' spacing.
     */
    struct R2OptionalReal particleRadius;
    /**
     * Whether each closed piece keeps its volume.
     */
    R2Bool volumePreservation;
    /**
     * A factor on the volume that is kept. Positive.
     */
    R2Real volumeFactor;
    /**
     * Whether particles are pulled to the rest shape. Unset, the kind decides.
     */
    struct R2OptionalBool shapeMatching;
    /**
     * Whether a closed mesh is solid, as it is if unset. A shell holds its contents.
     */
    struct R2OptionalBool oriented;
    /**
     * Whether the mesh collides with itself.
     */
    R2Bool selfContacts;
    /**
     * Whether the skin collides in place of the boundary.
     */
    R2Bool skinCollision;
    R2Bool collisionEnabled;
    /**
     * What the mesh's collider is copied from, but for its shape, position, mass and contact skin.
     */
    struct R2ColliderDesc collider;
    /**
     * Per second.
     */
    R2Real linearDamping;
    R2Real gravityScale;
    /**
     * At most 10,000, as is the next.
     */
    size_t additionalSolverIterations;
    size_t additionalPgsIterations;
    R2Bool canSleep;
    /**
     * For the rigid colliders on its proxies.
     */
    int8_t dominanceGroup;
    struct R2UserData userData;
} R2SoftBodyDesc;

/**
 * How a deformable collider follows a cluster. Start from r2DefaultSoftMeshBindingDesc.
 */
typedef struct R2SoftMeshBindingDesc {
    /**
     * One of R2_SOFT_BINDING_*.
     */
    uint32_t kind;
    /**
     * For R2_SOFT_BINDING_DIRECT: one of the cluster's particles for each vertex.
     */
    struct R2IndexView particles;
    /**
     * For R2_SOFT_BINDING_DIRECT_BY_POSITION: how far a vertex may be from its particle.
     * (metres)
     */
    R2Real epsilon;
    /**
     * Whether the mesh collides with itself.
     */
    R2Bool selfContacts;
} R2SoftMeshBindingDesc;

/**
 * Names one of a soft body's meshes. Neither index is ever reused.
 */
typedef struct R2SoftMeshId {
    uint32_t cluster;
    /**
     * Its index in the cluster.
     */
    uint32_t mesh;
} R2SoftMeshId;

/**
 * One of a soft body's meshes.
 */
typedef struct R2SoftMeshInfo {
    struct R2SoftMeshId id;
    /**
     * The invalid handle if the mesh is only for drawing.
     */
    struct R2ColliderHandle collider;
    /**
     * 2 for segments, 3 for triangles.
     */
    size_t arity;
    /**
     * Whether its vertices follow cells rather than particles.
     */
    R2Bool is_skinned;
    /**
     * Whether it has a collider.
     */
    R2Bool collision_enabled;
} R2SoftMeshInfo;

/**
 * Where a particle is after a tear.
 */
typedef struct R2ParticleDestination {
    struct R2SoftBodyHandle body;
    /**
     * Its index in `body`.
     */
    uint32_t index;
} R2ParticleDestination;

/**
 * As R2ParticleDestination. The other fields mean nothing unless `found` is set.
 */
typedef struct R2OptionalParticleDestination {
    struct R2SoftBodyHandle body;
    uint32_t index;
    R2Bool found;
} R2OptionalParticleDestination;

/**
 * One part of a cluster that a tear has split.
 */
typedef struct R2SoftClusterSplit {
    /**
     * The cluster's index before the tear.
     */
    uint32_t source_cluster;
    struct R2SoftBodyHandle soft_body;
    /**
     * The part's index in `soft_body`.
     */
    uint32_t cluster;
    struct R2RigidBodyHandle proxy;
    /**
     * Whether this is the heaviest part, which has the old proxy.
     */
    R2Bool keeps_proxy;
} R2SoftClusterSplit;

/**
 * An impulse joint that a tear has moved from one proxy to another.
 */
typedef struct R2SoftJointMove {
    struct R2ImpulseJointHandle joint;
    struct R2RigidBodyHandle from;
    struct R2RigidBodyHandle to;
} R2SoftJointMove;

/**
 * Helps with whatever work its world is sharing out, and returns at once if there is none. It may be called
 * on any thread at any time, even after the world is freed.
 */
typedef void (RAPIER_CALL *R2Job)(void *job_data);

/**
 * Arranges for one call of `job(job_data)`, now or later, and returns 1; or declines and returns 0. It runs on
 * the thread that is using the world, and must not use that world itself.
 */
typedef R2Bool (RAPIER_CALL *R2EnqueueJob)(void *user_data, R2Job job, void *job_data);

/**
 * Your own threads, for a world to use. The world never waits for a job that has not begun.
 */
typedef struct R2JobSystem {
    void *userData;
    R2EnqueueJob enqueue;
    /**
     * How many threads may work at once, the caller included: 1 to 256. Fewer jobs than this are ever
     * waiting to begin.
     */
    size_t numThreads;
} R2JobSystem;

/**
 * One of the worlds that r2StepWorlds steps.
 */
typedef struct R2WorldEntry {
    struct R2World *world;
} R2WorldEntry;

/**
 * Returns a block of `size` bytes at a multiple of `alignment`, which is a power of two; or NULL to refuse.
 */
typedef void *(RAPIER_CALL *R2Allocate)(void *user_data, size_t size, size_t alignment);

/**
 * Takes a block back, with the size and alignment that it was asked for with.
 */
typedef void (RAPIER_CALL *R2Deallocate)(void *user_data, void *block, size_t size, size_t alignment);

/**
 * Your own allocator. Its functions run on any thread that works for the library, several at once, and must not
 * call the library.
 */
typedef struct R2Allocator {
    void *userData;
    R2Allocate allocate;
    R2Deallocate deallocate;
} R2Allocator;

/**
 * A body that the last step moved, as it is now.
 */
typedef struct R2MovedRigidBody {
    struct R2RigidBodyHandle body;
    struct R2UserData user_data;
    /**
     * (metres, in the world's frame)
     */
    struct R2Pose position;
    /**
     * 1 if it has fallen asleep, so that the next step will not list it unless it wakes.
     */
    R2Bool sleeping;
} R2MovedRigidBody;

/**
 * A zone begins. Each name has one address for as long as the library is loaded. The result goes to the zone's end.
 */
typedef uint64_t (RAPIER_CALL *R2BeginZone)(void *user_data, const char *name);

/**
 * The zone that began last ends.
 */
typedef void (RAPIER_CALL *R2EndZone)(void *user_data, const char *name, uint64_t zone);

/**
 * Your own profiler. It hears of the zone "Step", and within that of one zone at a time for each R2_PHASE_* value.
 * Its functions run on the stepping thread, and must not use the world.
 */
typedef struct R2Profiler {
    void *userData;
    R2BeginZone beginZone;
    R2EndZone endZone;
} R2Profiler;

/**
 * How tangled soft bodies are pulled apart. All but `recoveryPace` are stored and returned, with no effect.
 */
typedef struct R2SoftRecoverySettings {
    R2Bool authoredVelocityMargin;
    R2Bool edgeSpeculation;
    R2Bool invertedCellDetection;
    R2Bool selfCrossingDetection;
    R2Bool detectionMotionGating;
    R2Bool crossBodyDetection;
    R2Bool selfStandDown;
    R2Bool crossBodyExpelGate;
    R2Bool edgeStandDown;
    R2Bool crossingRepulsion;
    R2Bool crossingRepulsionGuide;
    R2Bool crossingRepulsionSelfGuide;
    /**
     * The speed at which overlapping soft bodies part, in length units a second.
     */
    R2Real recoveryPace;
    R2Bool overlapConstraints;
    R2Bool overlapRigid;
    R2Bool overlapSkipSelfTangled;
    R2Bool overlapEdgeStandDown;
    R2Real overlapConstraintPace;
    uint32_t overlapPatchConstraints;
    R2Bool overlapSkinVolume;
    R2Real overlapKeptDepth;
    R2Bool overlapSelfRegions;
    R2Bool overlapNormalPush;
    R2Bool overlapMultiVolume;
    uint32_t overlapSplit;
    uint32_t overlapPatience;
    R2Real overlapProgressMargin;
} R2SoftRecoverySettings;

/**
 * Settings for soft bodies. All but `recovery.recoveryPace` are stored and returned, with no effect.
 */
typedef struct R2SoftBodiesSettings {
    struct R2SoftRecoverySettings recovery;
    R2Real resweepStrain;
    size_t maxExtraSubsteps;
    R2Real contactStiffening;
} R2SoftBodiesSettings;

/**
 * The numbers that tune a step. None may be negative.
 */
typedef struct R2IntegrationParameters {
    /**
     * The length of a step, in seconds. Positive.
     */
    R2Real dt;
    /**
     * The shortest CCD substep, in seconds.
     */
    R2Real minCcdDt;
    /**
     * The spring that pushes two moving bodies out of each other. It stiffens under load, and its frequency
     * is capped at what the substeps can follow.
     */
    struct R2SpringCoefficients contactSoftness;
    /**
     * The spring that pushes a body out of a fixed one.
     */
    struct R2SpringCoefficients staticContactSoftness;
    /**
     * The share of the last step's contact and joint forces that the solver starts from, 0 to 1.
     */
    R2Real warmstartCoefficient;
    /**
     * How many of the world's units make a metre, which scales every tolerance. Positive.
     */
    R2Real lengthUnit;
    /**
     * Stored and returned, with no effect.
     */
    struct R2SoftBodiesSettings softBodies;
    /**
     * The overlap within which a body is clear of a one-way collider, in length units. The solver ignores it.
     */
    R2Real normalizedAllowedLinearError;
    /**
     * The top speed at which overlap is pushed out, in length units a second. It also bounds the speed that
     * a joint gains in one step from a limit that is moved inwards.
     */
    R2Real normalizedMaxCorrectiveVelocity;
    /**
     * The gap below which colliders are in contact, in length units.
     */
    R2Real normalizedPredictionDistance;
    /**
     * The top speed of a dynamic body, in length units a second. It caps spin too: see
     * R2RigidBodyDesc.allowFastRotation.
     */
    R2Real normalizedMaxLinearVelocity;
    /**
     * The least number of substeps in a step. At least 1. A step longer than 1/54 s takes more in
     * proportion, up to 4 times as many, and a heavily loaded island multiplies its own by up to 4.
     */
    size_t numSolverIterations;
    /**
     * The passes in each substep that push bodies apart. At least 1.
     */
    size_t numInternalPgsIterations;
    /**
     * The passes in each substep that take the speed of that push away again.
     */
    size_t numInternalStabilizationIterations;
    /**
     * The most CCD substeps in a step, 0 for no CCD.
     */
    size_t maxCcdSubsteps;
    /**
     * Whether a pair's manifolds that face the same way are merged.
     */
    R2Bool contactClustering;
    /**
     * Whether contacts are kept while their colliders barely move.
     */
    R2Bool contactRecycling;
    /**
     * How far colliders may move before kept contacts are found afresh, in length units.
     */
    R2Real normalizedContactRecycleDistance;
    /**
     * Whether friction is also solved in the passes that push bodies apart. It always is if
     * numInternalStabilizationIterations is 0.
     */
    R2Bool frictionInBiasPass;
    /**
     * Has no effect: warmstartCoefficient applies to joints too.
     */
    R2Bool warmstartJoints;
} R2IntegrationParameters;

/**
 * Settings for an iterative finite-element solver. Stored and returned, with no effect.
 */
typedef struct R2SoftFemParameters {
    R2Real linearTolerance;
    size_t maxLinearIterations;
    size_t maxDenseDofs;
} R2SoftFemParameters;

/**
 * Judges a pair. For contacts: negative drops it, 0 keeps contacts and events but applies no force, and
 * positive solves it. For a sensor: positive keeps it. A collider with no parent has the invalid body handle.
 */
typedef int32_t (RAPIER_CALL *R2PairFilter)(void *user_data, const struct R2ReadContext *read, struct R2ColliderHandle collider1, struct R2ColliderHandle collider2, struct R2RigidBodyHandle body1, struct R2RigidBodyHandle body2);

/**
 * What a manifold's points share. Only `user_data` lasts to the next step.
 */
typedef struct R2ContactModification {
    /**
     * From collider1 to collider2, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal;
    /**
     * (no unit)
     */
    R2Real friction;
    /**
     * (no unit)
     */
    R2Real restitution;
    /**
     * The hooks' own, 0 at first.
     */
    uint32_t user_data;
    /**
     * 0 hides all its points from the solver.
     */
    R2Bool enabled;
} R2ContactModification;

/**
 * Edits what the points of a manifold share. If any field is left invalid, the whole edit is ignored.
 */
typedef void (RAPIER_CALL *R2ModifyContacts)(void *user_data, const struct R2ReadContext *read, struct R2ColliderHandle collider1, struct R2ColliderHandle collider2, struct R2ContactModification *contact);

/**
 * Edits the points of a manifold, through the r2ContactModificationContext_* functions.
 */
typedef void (RAPIER_CALL *R2ModifyContactContext)(void *user_data, const struct R2ReadContext *read, struct R2ColliderHandle collider1, struct R2ColliderHandle collider2, struct R2ContactModificationContext *context);

/**
 * Callbacks for the pairs in which a collider asks for them. Any may be NULL. They run on the stepping
 * thread, one at a time, and reach its world only through `read`. collider1 has the lower index.
 */
typedef struct R2PhysicsHooks {
    void *user_data;
    /**
     * For R2_FILTER_CONTACT_PAIRS.
     */
    R2PairFilter filter_contact_pair;
    /**
     * For R2_FILTER_INTERSECTION_PAIR.
     */
    R2PairFilter filter_intersection_pair;
    /**
     * For R2_MODIFY_SOLVER_CONTACTS, once for each manifold.
     */
    R2ModifyContacts modify_solver_contacts;
    /**
     * Likewise, after modify_solver_contacts.
     */
    R2ModifyContactContext modify_solver_contacts_context;
} R2PhysicsHooks;

/**
 * `count` borrowed bytes. `data` may be NULL if there are none.
 */
typedef struct R2ByteView {
    const uint8_t *data;
    size_t count;
} R2ByteView;

/**
 * Two colliders started or stopped touching. The handle of one that was removed is stale.
 */
typedef struct R2CollisionEvent {
    struct R2ColliderHandle collider1;
    struct R2ColliderHandle collider2;
    /**
     * 0 for a stop.
     */
    R2Bool started;
    /**
     * R2_COLLISION_EVENT_* bits.
     */
    uint32_t flags;
} R2CollisionEvent;

/**
 * Where two colliders touch. Side 1 is the collider with the lower index.
 */
typedef struct R2ContactPoint {
    size_t manifold_index;
    /**
     * On collider 1, in its frame.
     * (metres, in the collider's frame)
     */
    struct R2Vector local_p1;
    /**
     * On collider 2, in its frame.
     * (metres, in the collider's frame)
     */
    struct R2Vector local_p2;
    /**
     * From 1 to 2, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal;
    /**
     * Negative where the shapes overlap.
     * (metres)
     */
    R2Real distance;
    /**
     * Along the normal, over the last step.
     * (newton seconds)
     */
    R2Real impulse;
    /**
     * Of friction, along the surface.
     * (newton seconds)
     */
    R2Real tangent_impulse[1];
} R2ContactPoint;

/**
 * Hears of a collision event during the step, once it is stored. There are no contacts for a sensor or a
 * removal. The pointers last until it returns.
 */
typedef void (RAPIER_CALL *R2CollisionEventCallback)(void *user_data, const struct R2ReadContext *read, const struct R2CollisionEvent *event, const struct R2ContactPoint *contacts, size_t contact_count);

/**
 * A contact force above its threshold. Forces act on collider2 along the normals, in the world's frame,
 * averaged over the step.
 */
typedef struct R2ContactForceEvent {
    struct R2ColliderHandle collider1;
    struct R2ColliderHandle collider2;
    /**
     * (newtons, in the world's frame)
     */
    struct R2Vector total_force;
    /**
     * The sum of the sizes, which may exceed the size of the sum.
     * (newtons)
     */
    R2Real total_force_magnitude;
    /**
     * (a direction, in the world's frame)
     */
    struct R2Vector max_force_direction;
    /**
     * At the contact point that bears the most.
     * (newtons)
     */
    R2Real max_force_magnitude;
    /**
     * 1 in the first of a run of such steps.
     */
    R2Bool started;
} R2ContactForceEvent;

/**
 * Hears of a force event during the step, once it is stored. The pointers last until it returns.
 */
typedef void (RAPIER_CALL *R2ContactForceEventCallback)(void *user_data, const struct R2ReadContext *read, const struct R2ContactForceEvent *event);

/**
 * Either callback may be NULL. They run on the stepping thread, and reach its world only through `read`.
 */
typedef struct R2EventCallbacks {
    void *user_data;
    R2CollisionEventCallback collision_event;
    R2ContactForceEventCallback contact_force_event;
} R2EventCallbacks;

/**
 * A joint has broken. It is now disabled, with its contacts on, and is yours to remove or to enable again.
 */
typedef struct R2JointBreakEvent {
    struct R2ImpulseJointHandle joint;
    /**
     * Invalid for a joint to the world.
     */
    struct R2RigidBodyHandle body1;
    struct R2RigidBodyHandle body2;
    /**
     * The load that broke it.
     */
    struct R2JointLoad load;
    /**
     * The joint's.
     */
    struct R2UserData userData;
} R2JointBreakEvent;

/**
 * A collision event with the user data that its colliders had then, even if they have been removed.
 */
typedef struct R2CollisionEventWithUserData {
    struct R2CollisionEvent event;
    struct R2UserData user_data1;
    struct R2UserData user_data2;
} R2CollisionEventWithUserData;

/**
 * The part of each collider that an event was on, as from r2Collider_PartAtPoint.
 */
typedef struct R2PartPair {
    uint32_t part1;
    uint32_t part2;
} R2PartPair;

/**
 * One solid collider struck another. collider1 has the lower index. All is in the world's frame.
 */
typedef struct R2HitEvent {
    struct R2ColliderHandle collider1;
    struct R2ColliderHandle collider2;
    /**
     * The colliders' own.
     */
    struct R2UserData user_data1;
    struct R2UserData user_data2;
    /**
     * Midway between the surfaces. Several points are averaged by their impulses.
     * (metres, in the world's frame)
     */
    struct R2Vector point;
    /**
     * From 1 to 2.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal;
    /**
     * Along the normal, just before the hit. It is positive.
     * (metres a second)
     */
    R2Real approach_speed;
    /**
     * On collider2 along the normal, the bounce included.
     * (newton seconds)
     */
    R2Real impulse;
} R2HitEvent;

/**
 * Two solid colliders whose bounds are close. collider1 has the lower index. Impulses acted on collider2
 * along the normals over the last step, in the world's frame.
 */
typedef struct R2ContactPair {
    struct R2ColliderHandle collider1;
    struct R2ColliderHandle collider2;
    /**
     * Whether they have a solver contact.
     */
    R2Bool has_any_active_contact;
    /**
     * (newton seconds, in the world's frame)
     */
    struct R2Vector total_impulse;
    /**
     * The sum of the sizes, which may exceed the size of the sum.
     * (newton seconds)
     */
    R2Real total_impulse_magnitude;
    /**
     * Of the manifold that bore the most.
     * (newton seconds)
     */
    R2Real max_impulse;
    /**
     * (a direction, in the world's frame)
     */
    struct R2Vector max_impulse_direction;
} R2ContactPair;

/**
 * Two colliders whose bounds are close, of which one or both are sensors.
 */
typedef struct R2IntersectionPair {
    struct R2ColliderHandle collider1;
    struct R2ColliderHandle collider2;
    /**
     * Whether the shapes overlap.
     */
    R2Bool intersecting;
} R2IntersectionPair;

/**
 * A contact pair, if `found` is 1.
 */
typedef struct R2OptionalContactPair {
    struct R2ContactPair pair;
    R2Bool found;
} R2OptionalContactPair;

/**
 * An intersection pair, if `found` is 1.
 */
typedef struct R2OptionalIntersectionPair {
    struct R2IntersectionPair pair;
    R2Bool found;
} R2OptionalIntersectionPair;

/**
 * Contact points that share a normal. Side 1 is the collider with the lower index.
 */
typedef struct R2ContactManifold {
    /**
     * Out of collider 1, in its frame.
     * (a direction, in the collider's frame)
     */
    struct R2Vector local_n1;
    /**
     * Out of collider 2, in its frame.
     * (a direction, in the collider's frame)
     */
    struct R2Vector local_n2;
    /**
     * From 1 to 2, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R2Vector normal;
    /**
     * A part of a composite shape that touches, or else 0. One manifold may span several level parts.
     */
    uint32_t subshape1;
    uint32_t subshape2;
    size_t num_points;
    /**
     * The points that reach the solver.
     */
    size_t num_solver_contacts;
    /**
     * What the modification hooks left there.
     */
    uint32_t user_data;
} R2ContactManifold;

/**
 * A contact as the solver sees it, in the world's frame.
 */
typedef struct R2SolverContact {
    /**
     * (metres, in the world's frame)
     */
    struct R2Vector point1;
    /**
     * (metres, in the world's frame)
     */
    struct R2Vector point2;
    /**
     * The gap less the contact skins, negative for an overlap.
     * (metres)
     */
    R2Real distance;
    /**
     * Friction drives the velocity of side 2, less that of side 1, towards this.
     * (metres a second, in the world's frame)
     */
    struct R2Vector tangent_velocity;
} R2SolverContact;

/**
 * Four words for the pair filter to interpret. They are 0 at first.
 */
typedef struct R2FilterData {
    uint32_t word0;
    uint32_t word1;
    uint32_t word2;
    uint32_t word3;
} R2FilterData;

/**
 * A collider as the pair filter sees it. These fields are the filter inputs, along with the collider's solver
 * groups, event flags and R2_MODIFY_SOLVER_CONTACTS.
 */
typedef struct R2FilterObject {
    struct R2ColliderHandle collider;
    struct R2FilterData data;
    /**
     * The parent's; R2_FIXED without one.
     */
    uint32_t bodyType;
    R2Bool isSensor;
} R2FilterObject;

/**
 * Returns a verdict of R2_PAIR_* bits for a pair whose bounds have begun to overlap. `first` has the lower
 * index. `actions` arrives as the R2_PAIR_ACTION_* bits that the colliders ask for, and may be changed.
 * Unknown bits in either are ignored.
 */
typedef uint32_t (RAPIER_CALL *R2PairShader)(void *user_data, const struct R2FilterObject *first, const struct R2FilterObject *second, uint32_t *actions);

/**
 * As the shader, whose actions it starts from and whose verdict it replaces. `pair` is not 0, and the world
 * never uses it again. With R2_PAIR_KILL and R2_PAIR_NOTIFY together, pairLost follows at once.
 */
typedef uint32_t (RAPIER_CALL *R2PairFound)(void *user_data, const struct R2ReadContext *read, uint64_t pair, const struct R2FilterObject *first, const struct R2FilterObject *second, uint32_t *actions);

/**
 * Runs once for a tracked pair, in the update after its bounds part, before it is asked about again, or
 * after a collider or its body was removed or disabled, which sets `removed`. `first` and `second` are what
 * pairFound saw, so their handles may be stale. Freeing the world does not call it.
 */
typedef void (RAPIER_CALL *R2PairLost)(void *user_data, const struct R2ReadContext *read, uint64_t pair, const struct R2FilterObject *first, const struct R2FilterObject *second, R2Bool removed);

/**
 * Called at the end of each step, over and over until it returns 0. Each other return hands in the arguments
 * of one r2SetPairStatus; unknown bits, and pairs that are not tracked, are ignored.
 */
typedef R2Bool (RAPIER_CALL *R2PairStatusChange)(void *user_data, uint64_t *pair, uint32_t *verdict, uint32_t *actions);

/**
 * The callbacks of pair filtering. Any may be NULL. They run on the stepping thread, one at a time, and may
 * use only the r2Read* functions and r2Defer on its world.
 */
typedef struct R2PairFiltering {
    void *userData;
    /**
     * Without it, every pair goes to pairFound.
     */
    R2PairShader shader;
    R2PairFound pairFound;
    R2PairLost pairLost;
    R2PairStatusChange statusChange;
} R2PairFiltering;

/**
 * Makes a collider solid from one side only.
 */
typedef struct R2OneWay {
    /**
     * Points out of the solid side, in the collider's frame. Any length will do; zero turns the rule off.
     * (a direction, in the collider's frame)
     */
    struct R2Vector localNormal;
    /**
     * How far a contact's normal may be from it, in radians.
     */
    R2Real angle;
} R2OneWay;

/**
 * What one triangle, segment or child of a collider's shape is made of.
 */
typedef struct R2PartMaterial {
    /**
     * (no unit)
     */
    R2Real friction;
    /**
     * (no unit)
     */
    R2Real restitution;
} R2PartMaterial;

/**
 * A fluid below a plane. Start from r2DefaultFluid.
 */
typedef struct R2Fluid {
    /**
     * In the world's frame, with its normal pointing out of the fluid.
     */
    struct R2Plane surface;
    /**
     * (kilograms per cubic metre, or per square metre in 2D)
     */
    R2Real density;
    /**
     * That of the current.
     * (metres a second, in the world's frame)
     */
    struct R2Vector velocity;
    /**
     * The drag on a submerged body is this, times the displaced mass, times the body's velocity through the fluid.
     * (per second)
     */
    R2Real linearDrag;
    /**
     * The drag coefficient: a further drag is this, times the frontal area, times density * speed * speed / 2.
     * (no unit)
     */
    R2Real quadraticDrag;
    /**
     * The damping ratio of a floating body's bobbing, which also damps its rocking. It does not slow its travel.
     * (no unit)
     */
    R2Real waveDamping;
} R2Fluid;

/**
 * An impulse that spreads from a point. Start from r2DefaultExplosion.
 */
typedef struct R2Explosion {
    /**
     * (metres, in the world's frame)
     */
    struct R2Vector center;
    /**
     * It has its full strength within this distance.
     * (metres)
     */
    R2Real radius;
    /**
     * Over this further distance, its strength falls linearly to zero.
     * (metres)
     */
    R2Real falloffDistance;
    /**
     * The impulse on each unit of the area that a shape shows to the centre. A negative one pulls.
     * (newton seconds per square metre, or per metre in 2D)
     */
    R2Real impulsePerArea;
} R2Explosion;

/**
 * The part of a body or a collider that is below a surface.
 */
typedef struct R2SubmergedVolume {
    /**
     * (cubic metres, or square metres in 2D)
     */
    R2Real volume;
    /**
     * The centroid of that part, which is the centre of buoyancy. With no volume, it is the body's or collider's origin.
     * (metres, in the world's frame)
     */
    struct R2Vector center;
} R2SubmergedVolume;

/**
 * How debug lines look. A colour is a hue in degrees, then saturation, lightness and alpha from 0 to 1. The
 * two volume colours are unused. No length may be negative.
 */
typedef struct R2DebugRenderStyle {
    /**
     * The pieces of a circle. It must be positive; under 3 counts as 3, and over 4096 as 4096.
     */
    uint32_t subdivisions;
    /**
     * The pieces of each rounded corner. It must be positive; over 4096 counts as 4096.
     */
    uint32_t border_subdivisions;
    float collider_dynamic_color[4];
    float collider_fixed_color[4];
    float collider_kinematic_color[4];
    float collider_parentless_color[4];
    /**
     * From a centre of mass to its anchor.
     */
    float impulse_joint_anchor_color[4];
    /**
     * From anchor to anchor.
     */
    float impulse_joint_separation_color[4];
    float multibody_joint_anchor_color[4];
    float multibody_joint_separation_color[4];
    /**
     * Each multiplier scales a colour number by number.
     */
    float sleep_color_multiplier[4];
    /**
     * For a body that is awake only because its island is.
     */
    float sleep_eligible_color_multiplier[4];
    float disabled_color_multiplier[4];
    /**
     * (metres)
     */
    R2Real rigid_body_axes_length;
    /**
     * Between a contact's two points.
     */
    float contact_depth_color[4];
    float contact_normal_color[4];
    /**
     * (metres)
     */
    R2Real contact_normal_length;
    float soft_body_element_color[4];
    float soft_body_slack_color[4];
    float soft_body_loaded_color[4];
    float soft_body_frame_color[4];
    float collider_aabb_color[4];
    float vertex_pseudo_normal_color[4];
    /**
     * Unused in 2D.
     */
    float edge_pseudo_normal_color[4];
    /**
     * (metres)
     */
    R2Real pseudo_normal_length;
    float volume_contact_normal_color[4];
    float volume_gradient_color[4];
} R2DebugRenderStyle;

/**
 * A line between two points in the world.
 */
typedef struct R2DebugLine {
    struct R2Vector a;
    struct R2Vector b;
    /**
     * Hue in degrees, then saturation, lightness and alpha from 0 to 1.
     */
    float color[4];
} R2DebugLine;

/**
 * How the library was built. Sizes are in bytes.
 */
typedef struct R2BuildInfo {
    uint32_t abi_version;
    uint32_t dimension;
    uint32_t real_size;
    uint32_t pointer_size;
} R2BuildInfo;

/**
 * What the library can do.
 */
typedef struct R2BuildFeatures {
    /**
     * Whether steps can be timed.
     */
    R2Bool profiling;
    /**
     * How many manifolds the solver takes at once on this processor: 4 or 8.
     */
    uint32_t simd_lanes;
    /**
     * Whether steps can use threads.
     */
    R2Bool parallel;
    /**
     * Whether the arithmetic avoids all that differs between platforms.
     */
    R2Bool enhanced_determinism;
} R2BuildFeatures;

/**
 * The size of each struct in bytes, or 0 if the library does not have it.
 */
typedef struct R2PodLayout {
    size_t rigidBodyDesc;
    size_t colliderDesc;
    size_t shapeDesc;
    size_t jointDesc;
    size_t softBodyMaterial;
    size_t integrationParameters;
    size_t softBodyDesc;
    size_t softMeshBindingDesc;
    size_t queryOptions;
    size_t urdfLoaderOptions;
    size_t mjcfLoaderOptions;
} R2PodLayout;

/**
 * A child of a compound.
 */
typedef struct R2CompoundShapeDesc {
    /**
     * In the compound's frame.
     * (metres, in the compound's frame)
     */
    struct R2Pose pose;
    struct R2ShapeDesc shape;
} R2CompoundShapeDesc;

/**
 * A tetrahedron, as the indices of its four vertices.
 */
typedef struct R2Tetrahedron {
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t d;
} R2Tetrahedron;

/**
 * `count` borrowed tetrahedra. `data` may be NULL if there are none.
 */
typedef struct R2TetrahedronView {
    const struct R2Tetrahedron *data;
    size_t count;
} R2TetrahedronView;

/**
 * A hinge between two triangles: their shared side from `a` to `b`, and their tips `c` and `d`.
 */
typedef struct R2Dihedral {
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t d;
} R2Dihedral;

/**
 * `count` borrowed dihedrals. `data` may be NULL if there are none.
 */
typedef struct R2DihedralView {
    const struct R2Dihedral *data;
    size_t count;
} R2DihedralView;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The status of this thread's last call that can fail.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Status RAPIER_CALL r2LastStatus(void);

/**
 * What went wrong in this thread's last call that can fail, in UTF-8; "" if it succeeded. The text is
 * the library's, and lasts until the thread's next such call.
 * - Ownership: the result is the library's memory.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API const char *RAPIER_CALL r2LastError(void);

/**
 * Installs this thread's error handler and returns the one before. It runs once for each failed call,
 * R2_NOT_FOUND and R2_BUFFER_TOO_SMALL included, after the call has let go of its world. Calls that fail
 * inside the handler or another callback do not reach it.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ErrorHandler RAPIER_CALL r2SetErrorHandler(struct R2ErrorHandler handler);

/**
 * The sine of `x` radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Sin(R2Real x);

/**
 * The cosine of `x` radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Cos(R2Real x);

/**
 * The tangent of `x` radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Tan(R2Real x);

/**
 * The arc sine, in radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Asin(R2Real x);

/**
 * The arc cosine, in radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Acos(R2Real x);

/**
 * The angle of the point (x, y), from -pi to pi. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Atan2(R2Real y, R2Real x);

/**
 * e to the power `x`. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Exp(R2Real x);

/**
 * The natural logarithm. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Ln(R2Real x);

/**
 * `base` to the power `exponent`. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R2Real RAPIER_CALL r2Powf(R2Real base, R2Real exponent);

/**
 * A filter that leaves out nothing.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2QueryFilter RAPIER_CALL r2DefaultQueryFilter(void);

/**
 * Options that leave out nothing.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2QueryOptions RAPIER_CALL r2DefaultQueryOptions(void);

/**
 * As r2Collider_PartAtPoint, from inside a callback.
 * - `point`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2ReadCollider_PartAtPoint(const struct R2ReadContext *context, struct R2ColliderHandle handle, struct R2Vector point);

/**
 * The part (triangle, segment, voxel or convex child) that is nearest to `point`, numbered as by
 * r2Collider_SetPartMaterials. Given the point of a ray's hit, a cast's `witness1`, a projection or a contact,
 * it is the part that was hit. 0 for a convex shape, and R2_NO_PART for a voxel grid that is empty.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2Collider_PartAtPoint(struct R2ColliderHandle handle, struct R2Vector point);

/**
 * As r2Collider_PartsTouchingShape, from inside a callback.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL. Ask
 *   r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadCollider_PartsTouchingShape(const struct R2ReadContext *context, struct R2ColliderHandle handle, struct R2Pose pose, const struct R2SharedShape *shape, uint32_t *buffer, size_t capacity);

/**
 * Lists the parts that `shape` touches at `pose`, each once and in rising order.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Collider_PartsTouchingShape(struct R2ColliderHandle handle, struct R2Pose pose, const struct R2SharedShape *shape, uint32_t *buffer, size_t capacity);

/**
 * As r2Collider_ChildOfPart, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2ChildPart RAPIER_CALL r2ReadCollider_ChildOfPart(const struct R2ReadContext *context, struct R2ColliderHandle handle, uint32_t part);

/**
 * Which child of a compound has this part, and that child's own number for it. Any other shape is its own
 * child 0.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2ChildPart RAPIER_CALL r2Collider_ChildOfPart(struct R2ColliderHandle handle, uint32_t part);

/**
 * The first hit on the ray from `origin` to `origin + direction * max_toi`. The direction may have any
 * length but zero, and `max_toi` may be infinite. With `solid`, a ray that starts inside a shape hits
 * it at time 0; without, where it leaves. A miss gives `found` = 0 and R2_OK.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalRayHit RAPIER_CALL r2TryCastRay(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Vector origin, struct R2Vector direction, R2Real max_toi, R2Bool solid);

/**
 * As r2TryCastRay, but a miss is R2_NOT_FOUND.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_NOT_FOUND, R2_WORLD_BUSY. Ask
 *   r2LastStatus().
 */
RAPIER_API struct R2RayHit RAPIER_CALL r2CastRay(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Vector origin, struct R2Vector direction, R2Real max_toi, R2Bool solid);

/**
 * As r2TryCastRay, without the cost of finding the normal and the feature.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2RayToi RAPIER_CALL r2CastRayToi(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Vector origin, struct R2Vector direction, R2Real max_toi, R2Bool solid);

/**
 * r2TryCastRay for each of `rays`, shared among the world's threads. The answers are in the order of the
 * rays, and their count is returned. With a predicate, or while another call is using those threads,
 * the calling thread casts them all. The predicate is asked anew for each ray.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2CastRays(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2RayView rays, struct R2OptionalRayHit *buffer, size_t capacity);

/**
 * The first hit on each collider along the ray, nearest first. The ray is as in r2TryCastRay. Returns
 * how many there are; pass (NULL, 0) for only that.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2IntersectRay(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Vector origin, struct R2Vector direction, R2Real max_toi, R2Bool solid, struct R2RayHit *buffer, size_t capacity);

/**
 * No limit on the time, no gap, and a starting overlap is a hit, with its geometry.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ShapeCastOptions RAPIER_CALL r2DefaultShapeCastOptions(void);

/**
 * The first collider that `shape` meets as it moves from `pose` at `velocity`, without turning. A miss
 * gives `found` = 0 and R2_OK.
 * - `pose`: metres, in the world's frame.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalShapeCastHit RAPIER_CALL r2TryCastShape(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Pose pose, struct R2Vector velocity, const struct R2SharedShape *shape, struct R2ShapeCastOptions options);

/**
 * As r2TryCastShape, but a miss is R2_NOT_FOUND.
 * - `pose`: metres, in the world's frame.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_NOT_FOUND, R2_WORLD_BUSY. Ask
 *   r2LastStatus().
 */
RAPIER_API struct R2ShapeCastHit RAPIER_CALL r2CastShape(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Pose pose, struct R2Vector velocity, const struct R2SharedShape *shape, struct R2ShapeCastOptions options);

/**
 * The first collider that `shape` meets between the two times as it follows `motion`. With
 * `stop_at_penetration`, one that it overlaps at `start_time` is hit then; without, it is passed over
 * if the shape is moving out of it. A miss gives `found` = 0 and R2_OK.
 * - `start_time`, `end_time`: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalShapeCastHit RAPIER_CALL r2TryCastShapeNonlinear(const struct R2World *world, const struct R2QueryOptions *query_options, const struct R2NonlinearRigidMotion *motion, const struct R2SharedShape *shape, R2Real start_time, R2Real end_time, R2Bool stop_at_penetration);

/**
 * The pose that `motion` has reached at `time`.
 * - `time`: seconds.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2NonlinearRigidMotion_PositionAtTime(const struct R2NonlinearRigidMotion *motion, R2Real time);

/**
 * The closest point of any collider within `max_distance`, which may be infinite. With `solid`, a point
 * inside a shape is its own projection; without, it goes to the boundary. A miss gives `found` = 0 and
 * R2_OK.
 * - `point`: metres, in the world's frame.
 * - `max_distance`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalPointProjection RAPIER_CALL r2TryProjectPoint(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Vector point, R2Real max_distance, R2Bool solid);

/**
 * As r2TryProjectPoint, but a miss is R2_NOT_FOUND.
 * - `point`: metres, in the world's frame.
 * - `max_distance`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_NOT_FOUND, R2_WORLD_BUSY. Ask
 *   r2LastStatus().
 */
RAPIER_API struct R2PointProjection RAPIER_CALL r2ProjectPoint(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Vector point, R2Real max_distance, R2Bool solid);

/**
 * The colliders that contain `point`, in no particular order. Returns how many there are; pass
 * (NULL, 0) for only that.
 * - `point`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2IntersectPoint(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Vector point, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * The colliders that `shape` touches at `pose`, listed as by r2IntersectPoint.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2IntersectShape(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Pose pose, const struct R2SharedShape *shape, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * The colliders of r2IntersectShape, each with the depth and the normal of its overlap, deepest first.
 * Returns how many there are; pass (NULL, 0) for only that.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2OverlapShape(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Pose pose, const struct R2SharedShape *shape, struct R2ShapeOverlap *buffer, size_t capacity);

/**
 * The colliders whose bounding boxes touch `aabb`, and perhaps some whose boxes come close, listed as
 * by r2IntersectPoint. It tests no shapes, which makes it the cheapest query.
 * - `aabb`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2IntersectAabbConservative(const struct R2World *world, const struct R2QueryOptions *query_options, struct R2Aabb aabb, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * A selector of all enabled colliders. So is NULL, wherever a function takes a selector.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Selector RAPIER_CALL r2DefaultSelector(void);

/**
 * A box that matches must touch.
 * - `mins`, `maxs`: metres, in the world's frame, or in the anchor's if the region has one.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Region RAPIER_CALL r2AabbRegion(struct R2Vector mins, struct R2Vector maxs);

/**
 * A ball that matches must touch.
 * - `center`: metres, in the world's frame, or in the anchor's if the region has one.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Region RAPIER_CALL r2BallRegion(struct R2Vector center, R2Real radius);

/**
 * A ray that matches must touch. `max_toi` counts multiples of `direction`.
 * - `origin`: metres, in the world's frame, or in the anchor's if the region has one.
 * - `direction`: a direction, in the region's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Region RAPIER_CALL r2RayRegion(struct R2Vector origin, struct R2Vector direction, R2Real max_toi);

/**
 * A shape that matches must touch. The region borrows it.
 * - `pose`: metres, in the world's frame, or in the anchor's if the region has one.
 * - Ownership: the result borrows what it was given.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Region RAPIER_CALL r2ShapeRegion(const struct R2SharedShape *shape, struct R2Pose pose);

/**
 * A frustum that matches must touch. The region borrows the planes.
 * - Ownership: the result borrows what it was given.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Region RAPIER_CALL r2FrustumRegion(struct R2PlaneView planes);

/**
 * The matching colliders, each once, in an order that is arbitrary but the same on every run. Returns
 * how many there are; pass (NULL, 0) for only that.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Select(const struct R2World *world, const struct R2Selector *selector, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * The bodies that have a matching collider, each once, listed as by r2Select.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SelectRigidBodies(const struct R2World *world, const struct R2Selector *selector, struct R2RigidBodyHandle *buffer, size_t capacity);

/**
 * Whether anything matches. The search ends at the first match.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2SelectAny(const struct R2World *world, const struct R2Selector *selector);

/**
 * Calls `visitor` for each match, in the order of r2Select, until it returns 0.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SelectEach(const struct R2World *world, const struct R2Selector *selector, R2SelectVisitor visitor, void *user_data);

/**
 * Fills `buffer` with the `k` matches nearest to `point` and within `max_distance` (which may be
 * infinite), and returns how many it found. Shapes count as solid. The nearest comes first, and of two
 * equally near, the one with the lower index.
 * - `point`: metres, in the world's frame.
 * - `max_distance`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SelectNearest(const struct R2World *world, const struct R2Selector *selector, struct R2Vector point, R2Real max_distance, struct R2Nearest *buffer, size_t k);

/**
 * r2TryCastRay among the matches.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalRayHit RAPIER_CALL r2SelectByRay(const struct R2World *world, const struct R2Selector *selector, struct R2Vector origin, struct R2Vector direction, R2Real max_toi, R2Bool solid);

/**
 * r2TryCastShape among the matches.
 * - `pose`: metres, in the world's frame.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalShapeCastHit RAPIER_CALL r2SelectByShapeCast(const struct R2World *world, const struct R2Selector *selector, struct R2Pose pose, struct R2Vector velocity, const struct R2SharedShape *shape, struct R2ShapeCastOptions options);

/**
 * Whether this one collider matches.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2Collider_Matches(struct R2ColliderHandle handle, const struct R2Selector *selector);

/**
 * As r2Collider_Tags, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r2ReadCollider_Tags(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The collider's own tags, without its parent's. 0 at first.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r2Collider_Tags(struct R2ColliderHandle handle);

/**
 * As r2RigidBody_Tags, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r2ReadRigidBody_Tags(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The body's tags. 0 at first.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r2RigidBody_Tags(struct R2RigidBodyHandle handle);

/**
 * Replaces the collider's 64 tag bits, whose meaning is yours. They do not affect the simulation.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetTags(struct R2ColliderHandle handle, uint64_t tags);

/**
 * Replaces the body's tags. To selectors and observers, each of its colliders carries them too.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetTags(struct R2RigidBodyHandle handle, uint64_t tags);

/**
 * Lets a hook or an event, pair or observer callback write: `command` runs once, just before the
 * outermost call on the world returns, after those deferred earlier. What it does has no effect on that
 * call's status.
 *
 * The context of a predicate or a visitor gives R2_UNSUPPORTED. A chain of commands that cause commands
 * ends with R2_INVALID_ARGUMENT after 1,000,000 of those.
 * - Ownership: `user_data` must last until the command has run.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED.
 */
RAPIER_API R2Status RAPIER_CALL r2Defer(const struct R2ReadContext *context, R2Command command, void *user_data);

/**
 * Runs `command` at once, and holds observers back until the outermost batch is over. They then report
 * the net changes. Only the STOPs of a removal do not wait.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Batch(struct R2World *world, R2Command command, void *user_data);

/**
 * An observer of all enabled colliders that reports to the queue.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ObserverDesc RAPIER_CALL r2DefaultObserverDesc(void);

/**
 * Lists the events of the observers that have no callback, oldest first. They stay until
 * r2ClearObserverEvents.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ObserverEvents(const struct R2World *world, struct R2ObserverEvent *buffer, size_t capacity);

/**
 * Empties the queue of r2ObserverEvents.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ClearObserverEvents(struct R2World *world);

/**
 * Adds an observer. Whatever matches already is started before this returns.
 * - Ownership: the world owns the observer. Its callbacks and their data must last as long as it.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2ObserverHandle RAPIER_CALL r2InsertObserver(struct R2World *world, const struct R2ObserverDesc *desc);

/**
 * Stops an observer's members, and then removes it.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveObserver(struct R2ObserverHandle handle);

/**
 * Lists the world's observers, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ObserverHandles(const struct R2World *world, struct R2ObserverHandle *buffer, size_t capacity);

/**
 * Replaces the selector, and its predicate with it. A member that still matches gets no event.
 * - Ownership: the selector is copied. Its predicate's data must last until it is replaced.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Observer_SetSelector(struct R2ObserverHandle handle, const struct R2Selector *selector);

/**
 * Replaces the callback and the predicate, either of which may be NULL, and reports what that changes.
 * An observer that was frozen for want of them catches up with the world.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Observer_SetCallbacks(struct R2ObserverHandle handle, R2ObserverCallback callback, void *user_data, R2QueryPredicate predicate, void *predicate_data);

/**
 * Asks the predicate about everything again. Otherwise it is only sure to be asked about a collider
 * when that or its parent has been edited or has moved.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Observer_Refresh(struct R2ObserverHandle handle);

/**
 * Lists the members of an observer of colliders, in an order that is arbitrary but the same on every
 * run. R2_INVALID_ARGUMENT for an observer of bodies.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Observer_Colliders(struct R2ObserverHandle handle, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * As r2Observer_Colliders, for an observer with R2_OBSERVE_BODIES and for no other.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Observer_RigidBodies(struct R2ObserverHandle handle, struct R2RigidBodyHandle *buffer, size_t capacity);

/**
 * A controller whose up is +Y, with an offset of 0.01 of the character's height. It slides, climbs up to 45
 * degrees, snaps by 0.2 of its height, and climbs no steps. Free it with r2FreeKinematicCharacterController.
 * - Ownership: the caller's, until r2FreeKinematicCharacterController(). No pointer of yours is kept.
 * - Failures: R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2KinematicCharacterController *RAPIER_CALL r2NewKinematicCharacterController(void);

/**
 * Accepts NULL.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeKinematicCharacterController(struct R2KinematicCharacterController *controller);

/**
 * The direction against gravity, of any length but zero.
 * - `up`: a direction, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetUp(struct R2KinematicCharacterController *controller, struct R2Vector up);

/**
 * Of unit length.
 * - Result: a direction, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2KinematicCharacterController_Up(const struct R2KinematicCharacterController *controller);

/**
 * The gap that the character keeps to everything. It must be positive.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetOffset(struct R2KinematicCharacterController *controller, struct R2CharacterLength offset);

/**
 * The gap that the character keeps to everything.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2CharacterLength RAPIER_CALL r2KinematicCharacterController_Offset(const struct R2KinematicCharacterController *controller);

/**
 * With 0, a move ends at its first hit instead of going on along it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetSlide(struct R2KinematicCharacterController *controller, R2Bool enabled);

/**
 * The character walks up slopes of at most `max_climb_angle`, and a downward move slides it down those
 * steeper than `min_slide_angle`. Both are in radians from level, and not negative.
 * - `max_climb_angle`, `min_slide_angle`: radians.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetSlopes(struct R2KinematicCharacterController *controller, R2Real max_climb_angle, R2Real min_slide_angle);

/**
 * Lets a character on the ground climb steps of up to `max_height` that have `min_width` of room on top.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetAutostep(struct R2KinematicCharacterController *controller, R2Bool enabled, struct R2CharacterLength max_height, struct R2CharacterLength min_width, R2Bool include_dynamic_bodies);

/**
 * While stepping is off, the other fields are the defaults.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2CharacterAutostep RAPIER_CALL r2KinematicCharacterController_Autostep(const struct R2KinematicCharacterController *controller);

/**
 * Keeps a character that is not moving up on ground that falls away, by up to `distance` below its slope.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetSnapToGround(struct R2KinematicCharacterController *controller, R2Bool enabled, struct R2CharacterLength distance);

/**
 * How much farther than the offset a walk ends from a wall that it slid along, in world units. Zero works.
 * - `value`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetNormalNudgeFactor(struct R2KinematicCharacterController *controller, R2Real value);

/**
 * In world units.
 * - Result: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2KinematicCharacterController_NormalNudgeFactor(const struct R2KinematicCharacterController *controller);

/**
 * The force, in newtons, that the character keeps up against dynamic bodies, and with which it stops after a shove. It must
 * be positive. By default it is not enabled, and the force is the character's weight, under a gravity of at least
 * 9.81 length units a second squared. It applies from the next push.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetMaxPushForce(struct R2KinematicCharacterController *controller, struct R2OptionalReal force);

/**
 * Not enabled while it is the character's weight.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalReal RAPIER_CALL r2KinematicCharacterController_MaxPushForce(const struct R2KinematicCharacterController *controller);

/**
 * The settings for sliding, slopes and snapping.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2CharacterControllerSettings RAPIER_CALL r2KinematicCharacterController_Settings(const struct R2KinematicCharacterController *controller);

/**
 * How far `shape` gets from `pose` when asked to make `desired_translation`, gravity included, in a step of
 * `dt`. It only reads the world: the caller applies the result. `options` should leave out the character's
 * own body, and sensors unless they are to block it.
 * - `dt`: seconds.
 * - `pose`, `desired_translation`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2CharacterMovement RAPIER_CALL r2KinematicCharacterController_MoveShape(const struct R2World *world, const struct R2QueryOptions *options, struct R2KinematicCharacterController *controller, R2Real dt, const struct R2SharedShape *shape, struct R2Pose pose, struct R2Vector desired_translation);

/**
 * What the character stood on at the end of the latest move. The collider may have been removed since.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2CharacterGround RAPIER_CALL r2KinematicCharacterController_Ground(const struct R2KinematicCharacterController *controller);

/**
 * The part of that collider which it stood on, numbered as by r2Collider_PartAtPoint, or R2_NO_PART.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2KinematicCharacterController_GroundPart(const struct R2KinematicCharacterController *controller);

/**
 * Lists the moving bodies that the latest move gave way to or held off, and then what it ran into, in order.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2KinematicCharacterController_Collisions(const struct R2KinematicCharacterController *controller, struct R2CharacterCollision *buffer, size_t capacity);

/**
 * For each of r2KinematicCharacterController_Collisions, the collider's part.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2KinematicCharacterController_CollisionParts(const struct R2KinematicCharacterController *controller, uint32_t *buffer, size_t capacity);

/**
 * Pushes the dynamic bodies that the latest move met, as a character of this `mass` would, and lets moving ones
 * push the character in the next move. Call it after every move, and before the step. Give it the
 * move's `shape`, `dt` and `options`. It changes that move's world, so the predicate, which is asked
 * about the colliders that were hit, may use only the r2Read* functions. Before the first move it does nothing.
 * - `dt`: seconds.
 * - `mass`: kilograms.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SolveCharacterCollisionImpulses(const struct R2KinematicCharacterController *controller, const struct R2SharedShape *shape, R2Real dt, R2Real mass, const struct R2QueryOptions *options);

/**
 * What to save beside a checkpoint or a snapshot. Take it after a step's move and push, not between them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2CharacterState RAPIER_CALL r2KinematicCharacterController_State(const struct R2KinematicCharacterController *controller);

/**
 * Puts back a state, for moves in `world`: the one that it was taken in, or one opened from that world's
 * snapshot. The settings stay, and the list of collisions is emptied.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2KinematicCharacterController_SetState(struct R2KinematicCharacterController *controller, const struct R2World *world, struct R2CharacterState state);

/**
 * A controller of all axes, with a kp of 60 and a kd of 0.8.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2PdController RAPIER_CALL r2DefaultPdController(void);

/**
 * The change of velocity that takes `body` towards the target. It changes nothing itself.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2VelocityCorrection RAPIER_CALL r2PdController_RigidBodyCorrection(const struct R2PdController *controller, struct R2RigidBodyHandle body, struct R2Pose target_pose, struct R2Vector target_linvel, R2AngVector target_angvel);

/**
 * As r2PdController_RigidBodyCorrection, from inside a callback.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2VelocityCorrection RAPIER_CALL r2ReadPdController_RigidBodyCorrection(const struct R2ReadContext *context, const struct R2PdController *controller, struct R2RigidBodyHandle body, struct R2Pose target_pose, struct R2Vector target_linvel, R2AngVector target_angvel);

/**
 * A controller of all axes, with a kp of 60, a ki of 1 and a kd of 0.8. Free it with r2FreePidController.
 * - Ownership: the caller's, until r2FreePidController(). No pointer of yours is kept.
 * - Failures: R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2PidController *RAPIER_CALL r2NewPidController(void);

/**
 * Does nothing for NULL.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FreePidController(struct R2PidController *controller);

/**
 * The gains of all axes, whether they are on or off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2PidGains RAPIER_CALL r2PidController_Gains(const struct R2PidController *controller);

/**
 * Keeps the axes and the integrals.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2PidController_SetGains(struct R2PidController *controller, struct R2PidGains gains);

/**
 * The R2_AXES_MASK_* bits of the axes that are on.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2PidController_Axes(const struct R2PidController *controller);

/**
 * Takes R2_AXES_MASK_* bits. An axis that is off gets no correction, and its integral stands still.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2PidController_SetAxes(struct R2PidController *controller, uint32_t axes);

/**
 * Forgets the linear and angular errors that it has summed.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2PidController_ResetIntegrals(struct R2PidController *controller);

/**
 * What to save beside a checkpoint or a snapshot. The gains and axes are no part of it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2PidState RAPIER_CALL r2PidController_State(const struct R2PidController *controller);

/**
 * Puts back a state, which may come from another controller.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2PidController_SetState(struct R2PidController *controller, struct R2PidState state);

/**
 * Adds the pose error over `dt` seconds to the integrals, and gives the change of velocity that takes
 * `body` towards the target. The body does not change.
 * - `dt`: seconds.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2VelocityCorrection RAPIER_CALL r2PidController_RigidBodyCorrection(struct R2PidController *controller, R2Real dt, struct R2RigidBodyHandle body, struct R2Pose target_pose, struct R2Vector target_linvel, R2AngVector target_angvel);

/**
 * As r2PidController_RigidBodyCorrection, from inside a callback.
 * - `dt`: seconds.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2VelocityCorrection RAPIER_CALL r2ReadPidController_RigidBodyCorrection(const struct R2ReadContext *context, struct R2PidController *controller, R2Real dt, struct R2RigidBodyHandle body, struct R2Pose target_pose, struct R2Vector target_linvel, R2AngVector target_angvel);

/**
 * A ball around the origin.
 * - `radius`: metres.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2BallSharedShape(R2Real radius);

/**
 * A box around the origin.
 * - `half_extents`: metres.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2CuboidSharedShape(struct R2Vector half_extents);

/**
 * A box grown by `border_radius` on every side.
 * - `half_extents`, `border_radius`: metres.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2RoundCuboidSharedShape(struct R2Vector half_extents, R2Real border_radius);

/**
 * Everything within `radius` of the segment from `a` to `b`.
 * - `a`, `b`: metres, in the shape's frame.
 * - `radius`: metres.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2CapsuleSharedShape(struct R2Vector a, struct R2Vector b, R2Real radius);

/**
 * A segment between two different points.
 * - `a`, `b`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2SegmentSharedShape(struct R2Vector a, struct R2Vector b);

/**
 * A triangle, which must have some area.
 * - `a`, `b`, `c`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2TriangleSharedShape(struct R2Vector a, struct R2Vector b, struct R2Vector c);

/**
 * Everything behind the plane through the origin. The normal may have any length but zero.
 * - `normal`: a direction, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2HalfspaceSharedShape(struct R2Vector normal);

/**
 * The smallest convex shape around the points.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ConvexHullSharedShape(struct R2VectorView vertices);

/**
 * A convex hull grown by `border_radius` on every side.
 * - `vertices`: metres, in the shape's frame.
 * - `border_radius`: metres.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2RoundConvexHullSharedShape(struct R2VectorView vertices, R2Real border_radius);

/**
 * A convex polygon from its corners in perimeter order, either way round.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ConvexPolylineSharedShape(struct R2VectorView vertices);

/**
 * A rigid group of shapes of any kind, other compounds included. The caller keeps its references.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2CompoundSharedShape(struct R2CompoundShapeView children);

/**
 * A triangle mesh: a two-sided surface in 3D, a solid in 2D.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2TrimeshSharedShape(struct R2VectorView vertices, struct R2TriangleView indices);

/**
 * A triangle mesh with R2_TRIMESH_* flags.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2TrimeshSharedShapeWithFlags(struct R2VectorView vertices, struct R2TriangleView indices, uint32_t flags);

/**
 * A set of segments. With no indices, each vertex is joined to the next.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2PolylineSharedShape(struct R2VectorView vertices, struct R2EdgeView indices);

/**
 * A polyline with the solid to the left of each segment, and contacts only on the right.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2OrientedPolylineSharedShape(struct R2VectorView vertices, struct R2EdgeView indices);

/**
 * Terrain centred on the origin and spanning `scale`, whose Y multiplies the heights. In 3D rows follow
 * Z, columns follow X, and a height's index is `row + column * rows`. In 2D there is one column.
 * - `heights`: metres, once multiplied by the scale's Y.
 * - `scale`: metres along the ground, and a factor on the heights along Y.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2HeightfieldSharedShape(struct R2RealView heights, size_t rows, size_t columns, struct R2Vector scale);

/**
 * A compound of convex hulls that approximates the solid within a surface.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ConvexDecompositionSharedShape(struct R2VectorView vertices, R2SurfaceElementView indices);

/**
 * The cells that hold the points, in a grid with a corner at the origin.
 * - `voxel_size`: metres.
 * - `points`: metres, in the shape's frame.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2VoxelsSharedShapeFromPoints(struct R2Vector voxel_size, struct R2VectorView points);

/**
 * The cells that a surface crosses or encloses, in a grid with a corner at the origin.
 * - `vertices`: metres, in the shape's frame.
 * - `voxel_size`: metres.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2VoxelizedMeshSharedShape(struct R2VectorView vertices, R2SurfaceElementView indices, R2Real voxel_size);

/**
 * A ball of radius 0.5.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ShapeDesc RAPIER_CALL r2DefaultShapeDesc(void);

/**
 * Builds the shape, copying the arrays it is made from.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ShapeDesc_Build(const struct R2ShapeDesc *desc);

/**
 * Describes a triangle mesh, and resets every other field. The arrays are borrowed; they and the flags are
 * checked when it is built.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ShapeDesc_SetTrimesh(struct R2ShapeDesc *desc, struct R2VectorView vertices, struct R2TriangleView indices, uint32_t flags);

/**
 * Describes a polyline, and resets every other field. The arrays are borrowed; they and the flags are checked
 * when it is built.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ShapeDesc_SetPolyline(struct R2ShapeDesc *desc, struct R2VectorView vertices, struct R2EdgeView indices, uint32_t flags);

/**
 * Describes the convex hull of some points, which are borrowed, and resets every other field.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ShapeDesc_SetConvexHull(struct R2ShapeDesc *desc, struct R2VectorView vertices);

/**
 * Releases one reference. Colliders and compounds keep their own. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeSharedShape(struct R2SharedShape *object);

/**
 * Another reference to the same geometry.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2SharedShape_Clone(const struct R2SharedShape *object);

/**
 * The shape with each point multiplied by `scale`, where a negative factor mirrors. A mesh or polyline
 * shares its vertices and tree with `shape`, which may then be freed. R2_UNSUPPORTED if the result is no
 * shape of the same kind, as for a ball with unequal factors.
 * - `scale`: no unit.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ScaledSharedShape(const struct R2SharedShape *shape, struct R2Vector scale);

/**
 * The world-space box around the shape at `pose`.
 * - `pose`, Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Aabb RAPIER_CALL r2SharedShape_ComputeAabb(const struct R2SharedShape *shape, struct R2Pose pose);

/**
 * In the shape's frame. Surfaces, half-spaces and the borders of round shapes weigh nothing.
 * - `density`: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2MassProperties RAPIER_CALL r2SharedShape_MassProperties(const struct R2SharedShape *shape, R2Real density);

/**
 * Whether a world-space point is in or on the shape at `pose`. A 3D mesh or a polyline has an inside
 * only if it is oriented.
 * - `pose`, `point`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2SharedShape_ContainsPoint(const struct R2SharedShape *shape, struct R2Pose pose, struct R2Vector point);

/**
 * Gives `handles[i]` the parts of `states[i]` that `fields`, a set of R2_STATE_* bits, chooses. The two counts
 * must be equal. It does what the single setters would, first for all poses and then for all velocities, but one
 * bad entry fails the whole call, and observers see only the final state.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBodyWriteStates(struct R2World *world, const struct R2RigidBodyHandle *handles, size_t handle_count, const struct R2RigidBodyState *states, size_t state_count, uint32_t fields, R2Bool wake_up);

/**
 * As r2RigidBodyCount, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadRigidBodyCount(const struct R2ReadContext *context);

/**
 * How many bodies there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2RigidBodyCount(const struct R2World *world);

/**
 * As r2RigidBodyHandles, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL. Ask
 *   r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadRigidBodyHandles(const struct R2ReadContext *context, struct R2RigidBodyHandle *buffer, size_t capacity);

/**
 * Lists every body, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2RigidBodyHandles(const struct R2World *world, struct R2RigidBodyHandle *buffer, size_t capacity);

/**
 * As r2RigidBodyReadStates, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL. Ask
 *   r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadRigidBodyReadStates(const struct R2ReadContext *context, const struct R2RigidBodyHandle *handles, size_t handle_count, struct R2RigidBodyState *states, size_t capacity);

/**
 * Writes the state of `handles[i]` to `states[i]`, an output buffer. One bad handle fails the whole
 * call.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2RigidBodyReadStates(const struct R2World *world, const struct R2RigidBodyHandle *handles, size_t handle_count, struct R2RigidBodyState *states, size_t capacity);

/**
 * As r2RigidBody_Contains, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_Contains(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether the body still exists. A stale handle is no error here, but a freed world is.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_Contains(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_ValidateHandle, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ReadRigidBody_ValidateHandle(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Fails unless the body exists.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ValidateHandle(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_Position, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2ReadRigidBody_Position(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The body's pose in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2RigidBody_Position(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_Translation, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2ReadRigidBody_Translation(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Where the body's origin is in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2RigidBody_Translation(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_Rotation, from inside a callback.
 * - Result: in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Rotation RAPIER_CALL r2ReadRigidBody_Rotation(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The body's orientation in the world.
 * - Result: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Rotation RAPIER_CALL r2RigidBody_Rotation(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_NextPosition, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2ReadRigidBody_NextPosition(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The pose that a position-based kinematic body is heading for; any other body's present pose.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2RigidBody_NextPosition(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_CenterOfMass, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2ReadRigidBody_CenterOfMass(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The centre of mass, in the world's frame.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2RigidBody_CenterOfMass(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_LocalCenterOfMass, from inside a callback.
 * - Result: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2ReadRigidBody_LocalCenterOfMass(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The centre of mass, in the body's frame.
 * - Result: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2RigidBody_LocalCenterOfMass(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_Linvel, from inside a callback.
 * - Result: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2ReadRigidBody_Linvel(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The velocity of the centre of mass, in the world's frame.
 * - Result: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2RigidBody_Linvel(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_Angvel, from inside a callback.
 * - Result: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2AngVector RAPIER_CALL r2ReadRigidBody_Angvel(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The angular velocity in radians a second, in the world's frame.
 * - Result: radians a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2AngVector RAPIER_CALL r2RigidBody_Angvel(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_UserForce, from inside a callback.
 * - Result: newtons, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2ReadRigidBody_UserForce(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The sum of the forces added since the last reset, in the world's frame.
 * - Result: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2RigidBody_UserForce(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_UserTorque, from inside a callback.
 * - Result: newton metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2AngVector RAPIER_CALL r2ReadRigidBody_UserTorque(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The sum of the torques added since the last reset, in the world's frame.
 * - Result: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2AngVector RAPIER_CALL r2RigidBody_UserTorque(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_Mass, from inside a callback.
 * - Result: kilograms.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadRigidBody_Mass(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The mass of the enabled colliders plus the additional mass. A fixed body with over 64 colliders is
 * weighed anew by each call of this, or of a getter of its centre of mass.
 * - Result: kilograms.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RigidBody_Mass(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_MassProperties, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2MassProperties RAPIER_CALL r2ReadRigidBody_MassProperties(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Its centre of mass, mass and principal inertia, in the body's frame, additional mass included. Locked axes and
 * the body's type do not change them.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2MassProperties RAPIER_CALL r2RigidBody_MassProperties(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_KineticEnergy, from inside a callback.
 * - Result: joules.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadRigidBody_KineticEnergy(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The energy of its translation and rotation together.
 * - Result: joules.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RigidBody_KineticEnergy(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_GravityScale, from inside a callback.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadRigidBody_GravityScale(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The factor on the world's gravity.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RigidBody_GravityScale(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_LinearDamping, from inside a callback.
 * - Result: per second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadRigidBody_LinearDamping(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The rate at which it loses speed, per second.
 * - Result: per second.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RigidBody_LinearDamping(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_AngularDamping, from inside a callback.
 * - Result: per second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadRigidBody_AngularDamping(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The rate at which it loses spin, per second.
 * - Result: per second.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RigidBody_AngularDamping(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_BodyType, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2ReadRigidBody_BodyType(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * R2_DYNAMIC, R2_FIXED, one of R2_KINEMATIC_*, or R2_SOFT_FRAME.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2RigidBody_BodyType(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsDynamic, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsDynamic(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether its type is R2_DYNAMIC or R2_SOFT_FRAME.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsDynamic(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsFixed, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsFixed(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether its type is R2_FIXED.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsFixed(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsKinematic, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsKinematic(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether it is of either kinematic type.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsKinematic(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsMoving, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsMoving(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether it has any velocity or spin at all.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsMoving(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsSleeping, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsSleeping(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether it is asleep.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsSleeping(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsEnabled, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsEnabled(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether it takes part in the simulation.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsEnabled(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_LockedAxes, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint8_t RAPIER_CALL r2ReadRigidBody_LockedAxes(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Its R2_LOCK_* bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint8_t RAPIER_CALL r2RigidBody_LockedAxes(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_DominanceGroup, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API int8_t RAPIER_CALL r2ReadRigidBody_DominanceGroup(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Its rank in contacts, where the higher does not give way.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API int8_t RAPIER_CALL r2RigidBody_DominanceGroup(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_AdditionalSolverIterations, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadRigidBody_AdditionalSolverIterations(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The extra substeps that it asks for.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2RigidBody_AdditionalSolverIterations(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_AdditionalPgsIterations, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadRigidBody_AdditionalPgsIterations(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The extra passes in each substep that it asks for.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2RigidBody_AdditionalPgsIterations(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsFastRotationAllowed, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsFastRotationAllowed(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether its spin is uncapped. See R2RigidBodyDesc.allowFastRotation.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsFastRotationAllowed(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsCcdEnabled, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsCcdEnabled(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Its ccdEnabled setting.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsCcdEnabled(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsCcdActive, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsCcdActive(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether it is dynamic and was fast enough to be swept in the last step, whatever its ccdEnabled.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsCcdActive(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_SoftCcdPrediction, from inside a callback.
 * - Result: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadRigidBody_SoftCcdPrediction(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Its softCcdPrediction setting, a distance.
 * - Result: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RigidBody_SoftCcdPrediction(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_UserData, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2UserData RAPIER_CALL r2ReadRigidBody_UserData(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2UserData RAPIER_CALL r2RigidBody_UserData(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_VelocityAtPoint, from inside a callback.
 * - `point`: metres, in the world's frame.
 * - Result: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2ReadRigidBody_VelocityAtPoint(const struct R2ReadContext *context, struct R2RigidBodyHandle handle, struct R2Vector point);

/**
 * The velocity of the body's material at `point`. Both are in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Result: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2RigidBody_VelocityAtPoint(struct R2RigidBodyHandle handle, struct R2Vector point);

/**
 * As r2RigidBody_Colliders, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL. Ask
 *   r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadRigidBody_Colliders(const struct R2ReadContext *context, struct R2RigidBodyHandle handle, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * Lists the body's colliders, in the order they were attached.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2RigidBody_Colliders(struct R2RigidBodyHandle handle, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * Teleports the body and its colliders, and cancels a kinematic target. Here and in the other setters,
 * `wake_up` wakes the body if the call changes anything.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetPosition(struct R2RigidBodyHandle handle, struct R2Pose value, R2Bool wake_up);

/**
 * Teleports the body's origin to a point in the world.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetTranslation(struct R2RigidBodyHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Turns the body about its origin, at once, to an orientation in the world.
 * - `value`: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetRotation(struct R2RigidBodyHandle handle, struct R2Rotation value, R2Bool wake_up);

/**
 * The pose in the world that a position-based kinematic body reaches in the next step.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetNextKinematicPosition(struct R2RigidBodyHandle handle, struct R2Pose value);

/**
 * Sets only the translation of the next kinematic pose.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetNextKinematicTranslation(struct R2RigidBodyHandle handle, struct R2Vector value);

/**
 * Sets only the rotation of the next kinematic pose.
 * - `value`: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetNextKinematicRotation(struct R2RigidBodyHandle handle, struct R2Rotation value);

/**
 * Sets the velocity, in the world's frame. Fixed and position-based bodies ignore it.
 * - `value`: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetLinvel(struct R2RigidBodyHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Sets the spin in radians a second, in the world's frame. Fixed and position-based bodies ignore it.
 * - `value`: radians a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetAngvel(struct R2RigidBodyHandle handle, R2AngVector value, R2Bool wake_up);

/**
 * Adds a world-frame force at the centre of mass, which acts in every step until
 * r2RigidBody_ResetForces. Only dynamic bodies take forces and impulses.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_AddForce(struct R2RigidBodyHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Adds a world-frame torque, which acts in every step until r2RigidBody_ResetTorques.
 * - `value`: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_AddTorque(struct R2RigidBodyHandle handle, R2AngVector value, R2Bool wake_up);

/**
 * Adds a force, and the torque that it has now about the centre of mass. Both arguments are in the
 * world's frame.
 * - `value`: newtons, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_AddForceAtPoint(struct R2RigidBodyHandle handle, struct R2Vector value, struct R2Vector point, R2Bool wake_up);

/**
 * As r2RigidBody_AddForce, but the force acts only in the next step. If the body sleeps through that
 * step, the force is lost.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_AddStepForce(struct R2RigidBodyHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * As r2RigidBody_AddTorque, but the torque acts only in the next step.
 * - `value`: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_AddStepTorque(struct R2RigidBodyHandle handle, R2AngVector value, R2Bool wake_up);

/**
 * As r2RigidBody_AddForceAtPoint, but the force and its torque act only in the next step.
 * - `value`: newtons, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_AddStepForceAtPoint(struct R2RigidBodyHandle handle, struct R2Vector value, struct R2Vector point, R2Bool wake_up);

/**
 * Drops the added forces, those for one step included, but not the torques.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ResetForces(struct R2RigidBodyHandle handle, R2Bool wake_up);

/**
 * Drops the added torques, those for one step included.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ResetTorques(struct R2RigidBodyHandle handle, R2Bool wake_up);

/**
 * Changes the momentum at once, in the world's frame.
 * - `value`: newton seconds, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ApplyImpulse(struct R2RigidBodyHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Changes the angular momentum at once, in the world's frame.
 * - `value`: newton metre seconds, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ApplyTorqueImpulse(struct R2RigidBodyHandle handle, R2AngVector value, R2Bool wake_up);

/**
 * Strikes the body at a point. Both arguments are in the world's frame.
 * - `value`: newton seconds, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ApplyImpulseAtPoint(struct R2RigidBodyHandle handle, struct R2Vector value, struct R2Vector point, R2Bool wake_up);

/**
 * Sets the factor on the world's gravity, which may be negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetGravityScale(struct R2RigidBodyHandle handle, R2Real value, R2Bool wake_up);

/**
 * Each step divides the velocity by 1 + dt * value. Not negative.
 * - `value`: per second.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetLinearDamping(struct R2RigidBodyHandle handle, R2Real value);

/**
 * Each step divides the spin by 1 + dt * value. Not negative.
 * - `value`: per second.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetAngularDamping(struct R2RigidBodyHandle handle, R2Real value);

/**
 * Replaces the mass on top of the colliders'. It is spread as theirs is, so the inertia grows with it.
 * - `value`: kilograms.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetAdditionalMass(struct R2RigidBodyHandle handle, R2Real value, R2Bool wake_up);

/**
 * Replaces the mass on top of the colliders' with a part described in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetAdditionalMassProperties(struct R2RigidBodyHandle handle, struct R2MassProperties properties, R2Bool wake_up);

/**
 * Sums the body's mass afresh. Never needed: every edit of mass takes effect at once.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_RecomputeMassPropertiesFromColliders(struct R2RigidBodyHandle handle);

/**
 * Makes it R2_DYNAMIC, R2_FIXED (which stops it) or one of R2_KINEMATIC_*.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetBodyType(struct R2RigidBodyHandle handle, uint32_t value, R2Bool wake_up);

/**
 * A disabled body stays as it is, and its colliders meet nothing.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetEnabled(struct R2RigidBodyHandle handle, R2Bool value);

/**
 * Replaces its R2_LOCK_* bits. Velocity that it already has along those axes stays.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetLockedAxes(struct R2RigidBodyHandle handle, uint8_t axes, R2Bool wake_up);

/**
 * Sets or clears all the R2_LOCK_TRANSLATION_* bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetTranslationsLocked(struct R2RigidBodyHandle handle, R2Bool value, R2Bool wake_up);

/**
 * Sets or clears all the R2_LOCK_ROTATION_* bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetRotationsLocked(struct R2RigidBodyHandle handle, R2Bool value, R2Bool wake_up);

/**
 * In a contact, the body of the higher group does not give way. Fixed bodies outrank all.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetDominanceGroup(struct R2RigidBodyHandle handle, int8_t value);

/**
 * Asks for extra substeps for this body and those connected to it.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetAdditionalSolverIterations(struct R2RigidBodyHandle handle, size_t value);

/**
 * Asks for extra passes in each substep for this body and those connected to it.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetAdditionalPgsIterations(struct R2RigidBodyHandle handle, size_t value);

/**
 * Has it swept against kinematic and dynamic bodies too. Every fast dynamic body is swept against fixed
 * colliders.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetCcdEnabled(struct R2RigidBodyHandle handle, R2Bool value);

/**
 * Has its contacts found as far ahead as it travels in a step, up to this distance. 0 turns that off.
 * - `value`: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetSoftCcdPrediction(struct R2RigidBodyHandle handle, R2Real value);

/**
 * 1 lifts the cap on its spin. See R2RigidBodyDesc.allowFastRotation.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetAllowFastRotation(struct R2RigidBodyHandle handle, R2Bool value);

/**
 * Stores the caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_SetUserData(struct R2RigidBodyHandle handle, struct R2UserData value);

/**
 * Wakes the body and its island. A strong wake also restarts its count towards sleep.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_WakeUp(struct R2RigidBodyHandle handle, R2Bool strong);

/**
 * Stops the body and puts it to sleep.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_Sleep(struct R2RigidBodyHandle handle);

/**
 * Describes a body of type R2_DYNAMIC, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2RigidBodyDesc RAPIER_CALL r2DynamicRigidBodyDesc(void);

/**
 * Describes a body of type R2_FIXED, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2RigidBodyDesc RAPIER_CALL r2FixedRigidBodyDesc(void);

/**
 * Describes a body of type R2_KINEMATIC_POSITION_BASED, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2RigidBodyDesc RAPIER_CALL r2KinematicPositionBasedRigidBodyDesc(void);

/**
 * Describes a body of type R2_KINEMATIC_VELOCITY_BASED, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2RigidBodyDesc RAPIER_CALL r2KinematicVelocityBasedRigidBodyDesc(void);

/**
 * Adds a body with no colliders. `desc` is not kept.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2RigidBodyHandle RAPIER_CALL r2InsertRigidBody(struct R2World *world, const struct R2RigidBodyDesc *desc);

/**
 * Removes a body. Its colliders go with it, or else stay where they are without a parent. For a soft body's
 * proxy it does what r2SoftBody_RemoveCluster does.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveRigidBody(struct R2RigidBodyHandle handle, R2Bool remove_attached_colliders);

/**
 * Never needed: colliders follow their bodies at once. It only checks that the world can be changed.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBodyPropagateModifiedBodyPositionsToColliders(struct R2World *world);

/**
 * A solid ball of radius 0.5, density 1 and friction 0.5 that collides with everything. The other
 * constructors differ only in shape; none checks its arguments, which insertion does.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2DefaultColliderDesc(void);

/**
 * Describes a ball about the origin.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2BallColliderDesc(R2Real radius);

/**
 * Describes a box about the origin.
 * - `half_extents`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2CuboidColliderDesc(struct R2Vector half_extents);

/**
 * Describes a box grown by `border_radius` in every direction.
 * - `half_extents`, `border_radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2RoundCuboidColliderDesc(struct R2Vector half_extents, R2Real border_radius);

/**
 * Describes all that lies within `radius` of the segment from `a` to `b`.
 * - `a`, `b`: metres, in the shape's frame.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2CapsuleColliderDesc(struct R2Vector a, struct R2Vector b, R2Real radius);

/**
 * Describes a segment, which has no mass.
 * - `a`, `b`: metres, in the shape's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2SegmentColliderDesc(struct R2Vector a, struct R2Vector b);

/**
 * Describes a triangle.
 * - `a`, `b`, `c`: metres, in the shape's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2TriangleColliderDesc(struct R2Vector a, struct R2Vector b, struct R2Vector c);

/**
 * Describes all that lies behind a plane through the origin, with `normal` pointing out.
 * - `normal`: a direction, in the shape's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2HalfspaceColliderDesc(struct R2Vector normal);

/**
 * Describes a capsule along X. `half_height` leaves out the caps.
 * - `half_height`, `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2CapsuleXColliderDesc(R2Real half_height, R2Real radius);

/**
 * Describes a capsule along Y. `half_height` leaves out the caps.
 * - `half_height`, `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ColliderDesc RAPIER_CALL r2CapsuleYColliderDesc(R2Real half_height, R2Real radius);

/**
 * As r2ColliderCount, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadColliderCount(const struct R2ReadContext *context);

/**
 * How many colliders there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ColliderCount(const struct R2World *world);

/**
 * As r2ColliderHandles, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL. Ask
 *   r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadColliderHandles(const struct R2ReadContext *context, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * Lists every collider, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ColliderHandles(const struct R2World *world, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * As r2Collider_Contains, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadCollider_Contains(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Whether the collider still exists. A stale handle is no error here, but a freed world is.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2Collider_Contains(struct R2ColliderHandle handle);

/**
 * As r2Collider_ValidateHandle, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ReadCollider_ValidateHandle(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Fails unless the collider exists.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_ValidateHandle(struct R2ColliderHandle handle);

/**
 * As r2Collider_Position, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2ReadCollider_Position(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The collider's pose in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2Collider_Position(struct R2ColliderHandle handle);

/**
 * As r2Collider_Translation, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2ReadCollider_Translation(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Where the collider's origin is in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2Collider_Translation(struct R2ColliderHandle handle);

/**
 * As r2Collider_Rotation, from inside a callback.
 * - Result: in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Rotation RAPIER_CALL r2ReadCollider_Rotation(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The collider's orientation in the world.
 * - Result: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Rotation RAPIER_CALL r2Collider_Rotation(struct R2ColliderHandle handle);

/**
 * As r2Collider_PositionWrtParent, from inside a callback.
 * - Result: metres, in the parent's frame, or in the world's if there is no parent.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2ReadCollider_PositionWrtParent(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its pose in its parent's frame, or in the world's if it has no parent.
 * - Result: metres, in the parent's frame, or in the world's if there is no parent.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Pose RAPIER_CALL r2Collider_PositionWrtParent(struct R2ColliderHandle handle);

/**
 * As r2Collider_Parent, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. The result is then the invalid
 *   handle.
 */
RAPIER_API struct R2RigidBodyHandle RAPIER_CALL r2ReadCollider_Parent(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its body; the invalid handle, and no error, if it has none.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R2RigidBodyHandle RAPIER_CALL r2Collider_Parent(struct R2ColliderHandle handle);

/**
 * As r2Collider_ComputeAabb, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2Aabb RAPIER_CALL r2ReadCollider_ComputeAabb(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The tight box around the shape as it lies in the world now.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Aabb RAPIER_CALL r2Collider_ComputeAabb(struct R2ColliderHandle handle);

/**
 * As r2Collider_Friction, from inside a callback.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadCollider_Friction(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its coefficient of friction.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_Friction(struct R2ColliderHandle handle);

/**
 * As r2Collider_Restitution, from inside a callback.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadCollider_Restitution(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its coefficient of restitution.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_Restitution(struct R2ColliderHandle handle);

/**
 * As r2Collider_FrictionCombineRule, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2ReadCollider_FrictionCombineRule(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its R2_COMBINE_* rule for friction.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2Collider_FrictionCombineRule(struct R2ColliderHandle handle);

/**
 * As r2Collider_RestitutionCombineRule, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2ReadCollider_RestitutionCombineRule(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its R2_COMBINE_* rule for restitution.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2Collider_RestitutionCombineRule(struct R2ColliderHandle handle);

/**
 * As r2Collider_Mass, from inside a callback.
 * - Result: kilograms.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadCollider_Mass(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its mass, however that was given.
 * - Result: kilograms.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_Mass(struct R2ColliderHandle handle);

/**
 * As r2Collider_Density, from inside a callback.
 * - Result: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadCollider_Density(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its mass for each unit of volume (of area, in 2D).
 * - Result: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_Density(struct R2ColliderHandle handle);

/**
 * As r2Collider_Volume, from inside a callback.
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadCollider_Volume(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The volume of its shape (the area, in 2D).
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_Volume(struct R2ColliderHandle handle);

/**
 * As r2Collider_MassProperties, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2MassProperties RAPIER_CALL r2ReadCollider_MassProperties(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * How its mass is spread, in its own frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2MassProperties RAPIER_CALL r2Collider_MassProperties(struct R2ColliderHandle handle);

/**
 * As r2Collider_IsSensor, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadCollider_IsSensor(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Whether it only notices overlaps.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2Collider_IsSensor(struct R2ColliderHandle handle);

/**
 * As r2Collider_IsEnabled, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadCollider_IsEnabled(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Whether it takes part in the simulation, for which its parent has to be enabled too.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2Collider_IsEnabled(struct R2ColliderHandle handle);

/**
 * As r2Collider_CollisionGroups, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2InteractionGroups RAPIER_CALL r2ReadCollider_CollisionGroups(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The groups that decide what it can touch.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2InteractionGroups RAPIER_CALL r2Collider_CollisionGroups(struct R2ColliderHandle handle);

/**
 * As r2Collider_SolverGroups, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2InteractionGroups RAPIER_CALL r2ReadCollider_SolverGroups(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The groups that decide what it exchanges forces with.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2InteractionGroups RAPIER_CALL r2Collider_SolverGroups(struct R2ColliderHandle handle);

/**
 * As r2Collider_ActiveCollisionTypes, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint16_t RAPIER_CALL r2ReadCollider_ActiveCollisionTypes(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Its R2_COLLISION_TYPES_* masks.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint16_t RAPIER_CALL r2Collider_ActiveCollisionTypes(struct R2ColliderHandle handle);

/**
 * As r2Collider_ActiveHooks, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2ReadCollider_ActiveHooks(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The bits of the hooks that it asks for.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2Collider_ActiveHooks(struct R2ColliderHandle handle);

/**
 * As r2Collider_ActiveEvents, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2ReadCollider_ActiveEvents(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The bits of the events that it asks for.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2Collider_ActiveEvents(struct R2ColliderHandle handle);

/**
 * As r2Collider_ContactSkin, from inside a callback.
 * - Result: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadCollider_ContactSkin(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The gap that contacts keep around its shape.
 * - Result: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_ContactSkin(struct R2ColliderHandle handle);

/**
 * As r2Collider_ContactForceEventThreshold, from inside a callback.
 * - Result: newtons.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ReadCollider_ContactForceEventThreshold(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The force above which it sends force events.
 * - Result: newtons.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_ContactForceEventThreshold(struct R2ColliderHandle handle);

/**
 * As r2Collider_UserData, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2UserData RAPIER_CALL r2ReadCollider_UserData(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2UserData RAPIER_CALL r2Collider_UserData(struct R2ColliderHandle handle);

/**
 * As r2Collider_ShapeIdentity, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ReadCollider_ShapeIdentity(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * A key for caching what is derived from the shape: equal for colliders that share one. It may be reused
 * once nothing refers to that shape.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Collider_ShapeIdentity(struct R2ColliderHandle handle);

/**
 * As r2Collider_IsVoxels, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadCollider_IsVoxels(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * Whether its shape is a grid of voxels.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2Collider_IsVoxels(struct R2ColliderHandle handle);

/**
 * As r2Collider_CloneShape, from inside a callback.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2ReadCollider_CloneShape(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * A new reference to its shape, to be released with r2FreeSharedShape. No geometry is copied.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY,
 *   R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2Collider_CloneShape(struct R2ColliderHandle handle);

/**
 * As r2Collider_VoxelAtFlatId, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2VoxelQuery RAPIER_CALL r2ReadCollider_VoxelAtFlatId(const struct R2ReadContext *context, struct R2ColliderHandle handle, uint32_t id);

/**
 * The filled voxel that a part's number names. In a compound, its key is in its own grid. R2_INVALID_ARGUMENT
 * if the shape, or the compound's child that has this part, is not voxels.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2VoxelQuery RAPIER_CALL r2Collider_VoxelAtFlatId(struct R2ColliderHandle handle, uint32_t id);

/**
 * The rectangle of all its heights, which is empty unless its shape is a height field. There is one row
 * of cells fewer, and in 3D one column fewer.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2HeightfieldRect RAPIER_CALL r2Collider_HeightfieldRect(struct R2ColliderHandle handle);

/**
 * Replaces a rectangle of heights, for this collider alone. The bodies there wake, and those that the
 * ground rises into are put on top of it at once. R2_INVALID_ARGUMENT if the shape is not a height field.
 * - `heights`: metres, once multiplied by the scale's Y.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetHeightfieldHeights(struct R2ColliderHandle handle, struct R2HeightfieldRect rect, struct R2RealView heights);

/**
 * Lists a rectangle of heights. R2_INVALID_ARGUMENT if the shape is not a height field.
 * - `buffer`: metres, once multiplied by the scale's Y.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Collider_HeightfieldHeights(struct R2ColliderHandle handle, struct R2HeightfieldRect rect, R2Real *buffer, size_t capacity);

/**
 * Says which cells of a rectangle are holes, for this collider alone. A hole has no surface, and the other
 * parts keep their numbers. The bodies there wake. R2_INVALID_ARGUMENT if the shape is not a height field.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetHeightfieldHoles(struct R2ColliderHandle handle, struct R2HeightfieldRect rect, const R2Bool *holes, size_t count);

/**
 * Lists whether each cell of a rectangle is a hole. R2_INVALID_ARGUMENT if the shape is not a height field.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Collider_HeightfieldHoles(struct R2ColliderHandle handle, struct R2HeightfieldRect rect, R2Bool *buffer, size_t capacity);

/**
 * Teleports the collider to a pose in the world. A parent takes it back: for an attached collider use
 * r2Collider_SetPositionWrtParent.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetPosition(struct R2ColliderHandle handle, struct R2Pose value);

/**
 * As r2Collider_SetPosition, keeping the rotation.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetTranslation(struct R2ColliderHandle handle, struct R2Vector value);

/**
 * As r2Collider_SetPosition, keeping the translation.
 * - `value`: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetRotation(struct R2ColliderHandle handle, struct R2Rotation value);

/**
 * Moves the collider, and its mass, to a pose in its parent's frame.
 * - `value`: metres, in the parent's frame, or in the world's if there is no parent.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetPositionWrtParent(struct R2ColliderHandle handle, struct R2Pose value);

/**
 * Sets its coefficient of friction. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetFriction(struct R2ColliderHandle handle, R2Real value);

/**
 * Sets its bounciness: 0 for none, 1 to lose no speed. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetRestitution(struct R2ColliderHandle handle, R2Real value);

/**
 * Sets its R2_COMBINE_* rule for friction.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetFrictionCombineRule(struct R2ColliderHandle handle, uint32_t value);

/**
 * Sets its R2_COMBINE_* rule for restitution.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetRestitutionCombineRule(struct R2ColliderHandle handle, uint32_t value);

/**
 * Derives its mass from this density and its shape. Not negative.
 * - `value`: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetDensity(struct R2ColliderHandle handle, R2Real value);

/**
 * Spreads this mass evenly through its shape. Not negative.
 * - `value`: kilograms.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetMass(struct R2ColliderHandle handle, R2Real value);

/**
 * Gives it these mass properties, in its own frame, whatever its shape.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetMassProperties(struct R2ColliderHandle handle, struct R2MassProperties properties);

/**
 * A sensor notices overlaps and pushes nothing. It still has mass.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetSensor(struct R2ColliderHandle handle, R2Bool value);

/**
 * A disabled collider meets nothing, weighs nothing and is hidden from queries.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetEnabled(struct R2ColliderHandle handle, R2Bool value);

/**
 * Sets the groups that decide what it can touch.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetCollisionGroups(struct R2ColliderHandle handle, struct R2InteractionGroups value);

/**
 * Sets the groups that decide what it exchanges forces with. Other contacts still give events.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetSolverGroups(struct R2ColliderHandle handle, struct R2InteractionGroups value);

/**
 * Sets its R2_COLLISION_TYPES_* masks. A pair collides if either collider allows it.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetActiveCollisionTypes(struct R2ColliderHandle handle, uint16_t value);

/**
 * Sets its R2_FILTER_CONTACT_PAIRS, R2_FILTER_INTERSECTION_PAIR and R2_MODIFY_SOLVER_CONTACTS bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetActiveHooks(struct R2ColliderHandle handle, uint32_t value);

/**
 * Sets its R2_COLLISION_EVENTS and R2_CONTACT_FORCE_EVENTS bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetActiveEvents(struct R2ColliderHandle handle, uint32_t value);

/**
 * Sets the gap that contacts keep around its shape. Not negative.
 * - `value`: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetContactSkin(struct R2ColliderHandle handle, R2Real value);

/**
 * Sets the force above which it sends force events. Not negative.
 * - `value`: newtons.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetContactForceEventThreshold(struct R2ColliderHandle handle, R2Real value);

/**
 * Stores the caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetUserData(struct R2ColliderHandle handle, struct R2UserData value);

/**
 * Fills or empties one voxel, for this collider alone. The bodies there wake.
 * R2_INVALID_ARGUMENT if the shape is not voxels.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetVoxel(struct R2ColliderHandle handle, struct R2VoxelKey key, R2Bool filled);

/**
 * Replaces its shape. The collider takes a reference of its own, so the caller still frees `shape`.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetShape(struct R2ColliderHandle handle, const struct R2SharedShape *shape);

/**
 * Attaches a collider to a body, whose mass changes at once. The description's arrays are copied and its
 * shared shapes retained.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2ColliderHandle RAPIER_CALL r2InsertCollider(struct R2RigidBodyHandle parent, const struct R2ColliderDesc *desc);

/**
 * As r2InsertCollider, for a collider that stands alone and counts as fixed.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2ColliderHandle RAPIER_CALL r2InsertColliderWithoutParent(struct R2World *world, const struct R2ColliderDesc *desc);

/**
 * Removes a collider and its share of its parent's mass. What it touched wakes; `wake_up` wakes the
 * parent too.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveCollider(struct R2ColliderHandle handle, R2Bool wake_up);

/**
 * Describes a joint that holds nothing yet, with both frames at their bodies' origins.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2DefaultJointDesc(void);

/**
 * Describes a weld.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2FixedJointDesc(void);

/**
 * Describes a hinge. Its free axis is R2_AXIS_ANG_X.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2RevoluteJointDesc(void);

/**
 * Describes a slider along a direction in each body's frame, which becomes R2_AXIS_LIN_X. A direction
 * that is zero or not finite is refused on insertion.
 * - `axis_vector`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2PrismaticJointDesc(struct R2Vector axis_vector);

/**
 * As r2PrismaticJointDesc, but free to turn as well.
 * - `axis_vector`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2PinSlotJointDesc(struct R2Vector axis_vector);

/**
 * Describes a joint that keeps its anchors at most `length` apart.
 * - `length`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2RopeJointDesc(R2Real length);

/**
 * Describes a spring between its anchors, at rest when they are `length` apart. `stiffness` is a force
 * per length, and `damping` a force per speed.
 * - `length`: metres.
 * - `stiffness`: newtons per metre.
 * - `damping`: newton seconds per metre.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2SpringJointDesc(R2Real length, R2Real stiffness, R2Real damping);

/**
 * The armature, damping, spring and friction of a free R2_AXIS_* axis. A locked one is R2_INVALID_ARGUMENT.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointDynamics RAPIER_CALL r2MultibodyJoint_Dynamics(struct R2MultibodyJointHandle handle, uint32_t joint_axis);

/**
 * Sets the armature, damping, spring and friction of a free R2_AXIS_* axis. A locked one is
 * R2_INVALID_ARGUMENT. r2MultibodyJoint_SetDesc keeps them. `wake_up` wakes both bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_SetDynamics(struct R2MultibodyJointHandle handle, uint32_t joint_axis, struct R2JointDynamics value, R2Bool wake_up);

/**
 * What r2MultibodyJoint_SetForce last gave a free R2_AXIS_* axis. A locked one is R2_INVALID_ARGUMENT.
 * - Result: newtons or newton metres, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2MultibodyJoint_Force(struct R2MultibodyJointHandle handle, uint32_t joint_axis);

/**
 * Applies a force or a torque to a free R2_AXIS_* axis in every step, until it is set again. A positive one
 * raises the coordinate, and the parent takes the reaction. A locked axis is R2_INVALID_ARGUMENT.
 * r2MultibodyJoint_SetDesc keeps it. `wake_up` wakes both bodies.
 * - `value`: newtons or newton metres, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_SetForce(struct R2MultibodyJointHandle handle, uint32_t joint_axis, R2Real value, R2Bool wake_up);

/**
 * Ten iterations with a damping of 1, towards the whole pose.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2InverseKinematicsOptions RAPIER_CALL r2DefaultInverseKinematicsOptions(void);

/**
 * Makes `body2` a child of `body1`, and wakes both. A second parent or a loop is R2_INVALID_ARGUMENT. The
 * joint's coordinates start at zero, and the next step moves the child to match. It has no damping until
 * r2MultibodyJoint_SetDynamics gives it some.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2MultibodyJointHandle RAPIER_CALL r2InsertMultibodyJoint(struct R2RigidBodyHandle body1, struct R2RigidBodyHandle body2, const struct R2JointDesc *joint);

/**
 * Removes a joint, which makes its child the root of what hangs from it. `wake_up` wakes both bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveMultibodyJoint(struct R2MultibodyJointHandle handle, R2Bool wake_up);

/**
 * How many multibody joints there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MultibodyJointCount(const struct R2World *world);

/**
 * Lists every multibody joint, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MultibodyJointHandles(const struct R2World *world, struct R2MultibodyJointHandle *buffer, size_t capacity);

/**
 * The parent, then the child.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointBodies RAPIER_CALL r2MultibodyJoint_Bodies(struct R2MultibodyJointHandle handle);

/**
 * All of its settings.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2MultibodyJoint_Desc(struct R2MultibodyJointHandle handle);

/**
 * Replaces its settings, of which `lockedAxes` must stay the same. It keeps its dynamics, its applied
 * forces and its coordinates, so new frames move and wake the child. `wake_up` wakes both bodies.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_SetDesc(struct R2MultibodyJointHandle handle, const struct R2JointDesc *desc, R2Bool wake_up);

/**
 * The degrees of freedom of the whole multibody. Lists have the root's first, then each joint's free axes
 * in the order of insertion, with no joint before its parent's. A root that is not dynamic has none
 * after the multibody's first step.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MultibodyJoint_Ndofs(struct R2MultibodyJointHandle handle);

/**
 * Lists the rate of each degree of freedom of the whole multibody.
 * - `buffer`: metres or radians a second, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MultibodyJoint_GeneralizedVelocity(struct R2MultibodyJointHandle handle, R2Real *buffer, size_t capacity);

/**
 * Sets the rate of each degree of freedom, and with it the bodies' velocities. It wakes those that change.
 * - `values`: metres or radians a second, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_SetGeneralizedVelocity(struct R2MultibodyJointHandle handle, const R2Real *values, size_t count);

/**
 * Adds one number to each degree of freedom, whole turns included. The bodies move and wake at once, and
 * the rates stay.
 * - `displacements`: metres or radians, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_ApplyDisplacements(struct R2MultibodyJointHandle handle, const R2Real *displacements, size_t count);

/**
 * Improves `displacements`, one for each degree of freedom, so that applying them takes the joint's child
 * towards `target`. Start from zeros. It moves nothing, and heeds no limits or contacts. NULL `options`
 * are the defaults, and a NULL `can_move` lets everything move.
 * - `target`: metres, in the world's frame.
 * - `displacements`: metres or radians, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_InverseKinematics(struct R2MultibodyJointHandle handle, const struct R2InverseKinematicsOptions *options, struct R2Pose target, R2IkJointCanMove can_move, void *user_data, R2Real *displacements, size_t count);

/**
 * The coordinate that a limit or a motor on this R2_AXIS_* acts on, as the bodies stand now: a length or
 * radians. A coupled axis gives the distance or angle that its limit shares. Any other angle is unwrapped:
 * it counts whole turns for a hinge, for a multibody joint's only free angular axis, and for an axis with a
 * limit, a motor or dynamics. A teleport keeps the turn that is nearest to the angle after the last step.
 * - Result: metres or radians, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2ImpulseJoint_Position(struct R2ImpulseJointHandle handle, uint32_t joint_axis);

/**
 * As r2ImpulseJoint_Position.
 * - Result: metres or radians, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2MultibodyJoint_Position(struct R2MultibodyJointHandle handle, uint32_t joint_axis);

/**
 * Zero before its first step, and while it is disabled.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointLoad RAPIER_CALL r2ImpulseJoint_Load(struct R2ImpulseJointHandle handle);

/**
 * As r2ImpulseJoint_Load. It includes its axes' armature, damping, springs, friction and applied forces.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointLoad RAPIER_CALL r2MultibodyJoint_Load(struct R2MultibodyJointHandle handle);

/**
 * The load at which it breaks.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointStrength RAPIER_CALL r2ImpulseJoint_Strength(struct R2ImpulseJointHandle handle);

/**
 * Has it break at the end of any step in which its force or its torque exceeds these. `wake_up` wakes
 * both of its bodies, without which a sleeping joint holds on.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetStrength(struct R2ImpulseJointHandle handle, struct R2JointStrength value, R2Bool wake_up);

/**
 * A critically damped drive to the identity rotation, at 10 Hz and with no cap.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2RotationDrive RAPIER_CALL r2DefaultRotationDrive(void);

/**
 * Its drive, with the target that was set last. A new joint's is off, with a `maxTorque` of 0.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2RotationDrive RAPIER_CALL r2ImpulseJoint_RotationDrive(struct R2ImpulseJointHandle handle);

/**
 * As r2ImpulseJoint_RotationDrive.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2RotationDrive RAPIER_CALL r2MultibodyJoint_RotationDrive(struct R2MultibodyJointHandle handle);

/**
 * Sets its drive. A new target is there at once, and stands still. r2ImpulseJoint_SetDesc keeps the drive. `wake_up`
 * wakes both bodies, if the call changes anything.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetRotationDrive(struct R2ImpulseJointHandle handle, struct R2RotationDrive value, R2Bool wake_up);

/**
 * As r2ImpulseJoint_SetRotationDrive.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_SetRotationDrive(struct R2MultibodyJointHandle handle, struct R2RotationDrive value, R2Bool wake_up);

/**
 * Has its drive's target move steadily to `value` during the next step, the short way. The drive follows that speed
 * too, so an animation that is played this way does not lag. A new target wakes both bodies, if the drive has a frequency.
 * - `value`: frame 2 in frame 1.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetNextDriveTarget(struct R2ImpulseJointHandle handle, struct R2Rotation value);

/**
 * As r2ImpulseJoint_SetNextDriveTarget.
 * - `value`: frame 2 in frame 1.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2MultibodyJoint_SetNextDriveTarget(struct R2MultibodyJointHandle handle, struct R2Rotation value);

/**
 * What its drive exerted on body 2 at the end of the last step that moved it.
 * - Result: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2AngVector RAPIER_CALL r2ImpulseJoint_DriveTorque(struct R2ImpulseJointHandle handle);

/**
 * As r2ImpulseJoint_DriveTorque.
 * - Result: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2AngVector RAPIER_CALL r2MultibodyJoint_DriveTorque(struct R2MultibodyJointHandle handle);

/**
 * Places the joint's frame on body 1, in that body's frame.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLocalFrame1(struct R2JointDesc *desc, struct R2Pose value);

/**
 * As r2JointDesc_SetLocalFrame1, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLocalFrame1(struct R2ImpulseJointHandle handle, struct R2Pose value, R2Bool wake_up);

/**
 * Places the joint's frame on body 2, in that body's frame.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLocalFrame2(struct R2JointDesc *desc, struct R2Pose value);

/**
 * As r2JointDesc_SetLocalFrame2, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLocalFrame2(struct R2ImpulseJointHandle handle, struct R2Pose value, R2Bool wake_up);

/**
 * Moves frame 1 to a point of body 1, and keeps its rotation.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLocalAnchor1(struct R2JointDesc *desc, struct R2Vector value);

/**
 * As r2JointDesc_SetLocalAnchor1, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLocalAnchor1(struct R2ImpulseJointHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Moves frame 2 to a point of body 2, and keeps its rotation.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLocalAnchor2(struct R2JointDesc *desc, struct R2Vector value);

/**
 * As r2JointDesc_SetLocalAnchor2, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLocalAnchor2(struct R2ImpulseJointHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Makes frame 1 the shortest turn from X to a direction in body 1, and keeps its anchor.
 * - `value`: a direction, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLocalAxis1(struct R2JointDesc *desc, struct R2Vector value);

/**
 * As r2JointDesc_SetLocalAxis1, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLocalAxis1(struct R2ImpulseJointHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Makes frame 2 the shortest turn from X to a direction in body 2, and keeps its anchor.
 * - `value`: a direction, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLocalAxis2(struct R2JointDesc *desc, struct R2Vector value);

/**
 * As r2JointDesc_SetLocalAxis2, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLocalAxis2(struct R2ImpulseJointHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Sets whether the two bodies collide with each other. Sensors overlap either way.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetContactsEnabled(struct R2JointDesc *desc, R2Bool value);

/**
 * As r2JointDesc_SetContactsEnabled, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetContactsEnabled(struct R2ImpulseJointHandle handle, R2Bool value, R2Bool wake_up);

/**
 * Switches the joint on or off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetEnabled(struct R2JointDesc *desc, R2Bool value);

/**
 * As r2JointDesc_SetEnabled, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetEnabled(struct R2ImpulseJointHandle handle, R2Bool value, R2Bool wake_up);

/**
 * Sets how the locks and limits give way.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetSoftness(struct R2JointDesc *desc, struct R2SpringCoefficients value);

/**
 * As r2JointDesc_SetSoftness, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetSoftness(struct R2ImpulseJointHandle handle, struct R2SpringCoefficients value, R2Bool wake_up);

/**
 * Sets the mask of the axes that are held at zero.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLockedAxes(struct R2JointDesc *desc, uint8_t value);

/**
 * As r2JointDesc_SetLockedAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLockedAxes(struct R2ImpulseJointHandle handle, uint8_t value, R2Bool wake_up);

/**
 * Sets the mask of the axes whose limits act.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLimitAxes(struct R2JointDesc *desc, uint8_t value);

/**
 * As r2JointDesc_SetLimitAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLimitAxes(struct R2ImpulseJointHandle handle, uint8_t value, R2Bool wake_up);

/**
 * Sets the mask of the axes whose motors act.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetMotorAxes(struct R2JointDesc *desc, uint8_t value);

/**
 * As r2JointDesc_SetMotorAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetMotorAxes(struct R2ImpulseJointHandle handle, uint8_t value, R2Bool wake_up);

/**
 * Sets the mask of the axes that act together.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetCoupledAxes(struct R2JointDesc *desc, uint8_t value);

/**
 * As r2JointDesc_SetCoupledAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetCoupledAxes(struct R2ImpulseJointHandle handle, uint8_t value, R2Bool wake_up);

/**
 * Stores 128 bits of the caller's own.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetUserData(struct R2JointDesc *desc, struct R2UserData value);

/**
 * As r2JointDesc_SetUserData, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetUserData(struct R2ImpulseJointHandle handle, struct R2UserData value, R2Bool wake_up);

/**
 * Limits an R2_AXIS_* axis, in lengths or radians, and sets its bit in limitAxes. Either end may be
 * infinite. A new range of angles that is narrower than a turn shifts the joint's angle by the whole turns
 * that bring it inside or nearest. An end that is moved inwards a little in each step drives the joint at
 * that speed, as a winch does.
 * - `min`, `max`: metres or radians, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetLimits(struct R2JointDesc *desc, uint32_t joint_axis, R2Real min, R2Real max);

/**
 * As r2JointDesc_SetLimits, on a joint. `wake_up` wakes both of its bodies.
 * - `min`, `max`: metres or radians, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetLimits(struct R2ImpulseJointHandle handle, uint32_t joint_axis, R2Real min, R2Real max, R2Bool wake_up);

/**
 * Keeps the X axis of frame 2 within `half_angle` radians, at most pi, of frame 1's. In 3D this couples
 * ANG_Y and ANG_Z and limits the former, and leaves the twist about X to ANG_X. In 2D it limits ANG_X.
 * - `half_angle`: radians.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetConeLimit(struct R2JointDesc *desc, R2Real half_angle);

/**
 * As r2JointDesc_SetConeLimit, on a joint. `wake_up` wakes both of its bodies.
 * - `half_angle`: radians.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetConeLimit(struct R2ImpulseJointHandle handle, R2Real half_angle, R2Bool wake_up);

/**
 * Sets the motor of an R2_AXIS_* axis, and its bit in motorAxes. Its model and its cap stay.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R2_MOTOR_FORCE_BASED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetMotor(struct R2JointDesc *desc, uint32_t joint_axis, R2Real target_position, R2Real target_velocity, R2Real stiffness, R2Real damping);

/**
 * As r2JointDesc_SetMotor, on a joint. `wake_up` wakes both of its bodies.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R2_MOTOR_FORCE_BASED.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetMotor(struct R2ImpulseJointHandle handle, uint32_t joint_axis, R2Real target_position, R2Real target_velocity, R2Real stiffness, R2Real damping, R2Bool wake_up);

/**
 * As r2JointDesc_SetMotor, with a target velocity of zero.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R2_MOTOR_FORCE_BASED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetMotorPosition(struct R2JointDesc *desc, uint32_t joint_axis, R2Real target_position, R2Real stiffness, R2Real damping);

/**
 * As r2JointDesc_SetMotorPosition, on a joint. `wake_up` wakes both of its bodies.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R2_MOTOR_FORCE_BASED.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetMotorPosition(struct R2ImpulseJointHandle handle, uint32_t joint_axis, R2Real target_position, R2Real stiffness, R2Real damping, R2Bool wake_up);

/**
 * As r2JointDesc_SetMotor, with no stiffness and `factor` as the damping.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `factor`: an acceleration for each unit of error, or a force or torque with R2_MOTOR_FORCE_BASED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetMotorVelocity(struct R2JointDesc *desc, uint32_t joint_axis, R2Real target_velocity, R2Real factor);

/**
 * As r2JointDesc_SetMotorVelocity, on a joint. `wake_up` wakes both of its bodies.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `factor`: an acceleration for each unit of error, or a force or torque with R2_MOTOR_FORCE_BASED.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetMotorVelocity(struct R2ImpulseJointHandle handle, uint32_t joint_axis, R2Real target_velocity, R2Real factor, R2Bool wake_up);

/**
 * Caps the force or torque of an axis's motor. It does not switch the motor on.
 * - `max_force`: newtons or newton metres, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetMotorMaxForce(struct R2JointDesc *desc, uint32_t joint_axis, R2Real max_force);

/**
 * As r2JointDesc_SetMotorMaxForce, on a joint. `wake_up` wakes both of its bodies.
 * - `max_force`: newtons or newton metres, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetMotorMaxForce(struct R2ImpulseJointHandle handle, uint32_t joint_axis, R2Real max_force, R2Bool wake_up);

/**
 * Gives an axis's motor one of R2_MOTOR_*. It does not switch the motor on.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2JointDesc_SetMotorModel(struct R2JointDesc *desc, uint32_t joint_axis, uint32_t model);

/**
 * As r2JointDesc_SetMotorModel, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetMotorModel(struct R2ImpulseJointHandle handle, uint32_t joint_axis, uint32_t model, R2Bool wake_up);

/**
 * Joins two different bodies of one world, and wakes both. `joint` is not kept.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2ImpulseJointHandle RAPIER_CALL r2InsertImpulseJoint(struct R2RigidBodyHandle body1, struct R2RigidBodyHandle body2, const struct R2JointDesc *joint);

/**
 * Joins a body to the world, and wakes it. It is body 2, and `localFrame1` is in the world's frame.
 * `contactsEnabled` has no effect.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2ImpulseJointHandle RAPIER_CALL r2InsertImpulseJointToWorld(struct R2RigidBodyHandle body, const struct R2JointDesc *joint);

/**
 * Removes a joint. `wake_up` wakes both of its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveImpulseJoint(struct R2ImpulseJointHandle handle, R2Bool wake_up);

/**
 * How many impulse joints there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ImpulseJointCount(const struct R2World *world);

/**
 * Lists every impulse joint, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ImpulseJointHandles(const struct R2World *world, struct R2ImpulseJointHandle *buffer, size_t capacity);

/**
 * The bodies that it joins.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointBodies RAPIER_CALL r2ImpulseJoint_Bodies(struct R2ImpulseJointHandle handle);

/**
 * All of its settings.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointDesc RAPIER_CALL r2ImpulseJoint_Desc(struct R2ImpulseJointHandle handle);

/**
 * Replaces all of its settings, and forgets the impulses of its limits and motors. `wake_up` wakes both
 * of its bodies.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ImpulseJoint_SetDesc(struct R2ImpulseJointHandle handle, const struct R2JointDesc *desc, R2Bool wake_up);

/**
 * The caller's own 128 bits.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2UserData RAPIER_CALL r2ImpulseJoint_UserData(struct R2ImpulseJointHandle handle);

/**
 * Its impulses at the end of the latest step that moved it; zero before the first. For forces, divide by
 * the nominal substep: dt over the sum of numSolverIterations and its island's additional ones, however
 * many substeps were taken.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2JointImpulses RAPIER_CALL r2ImpulseJoint_Impulses(struct R2ImpulseJointHandle handle);

/**
 * Describes an actuator whose force is its control.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ActuatorDesc RAPIER_CALL r2MotorActuatorDesc(struct R2Coordinate coordinate);

/**
 * Describes a spring and damper whose rest position is its control.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2ActuatorDesc RAPIER_CALL r2ServoActuatorDesc(struct R2Coordinate coordinate, R2Real stiffness, R2Real damping);

/**
 * Adds an actuator with a control of 0, and wakes its bodies. It is removed with its joint or tendon.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2ActuatorHandle RAPIER_CALL r2InsertActuator(struct R2World *world, const struct R2ActuatorDesc *desc);

/**
 * Removes an actuator, and wakes its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveActuator(struct R2ActuatorHandle handle);

/**
 * Lists every actuator, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ActuatorHandles(const struct R2World *world, struct R2ActuatorHandle *buffer, size_t capacity);

/**
 * The control as it was last set.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Actuator_Control(struct R2ActuatorHandle handle);

/**
 * Sets the control, which lasts until it is set again. A change wakes the bodies, and starts a robot's idle actuator.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Actuator_SetControl(struct R2ActuatorHandle handle, R2Real value);

/**
 * Its input: the clamped control, or what the activation has made of it.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Actuator_Input(struct R2ActuatorHandle handle);

/**
 * Its force at the end of the last step, before the gear.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Actuator_Force(struct R2ActuatorHandle handle);

/**
 * Describes `follower = ratio * leader + offset`.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2CouplingDesc RAPIER_CALL r2LinearCouplingDesc(struct R2Coordinate follower, struct R2Coordinate leader, R2Real ratio, R2Real offset);

/**
 * Adds a coupling, and wakes its bodies. It is removed with any of its joints or tendons.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2CouplingHandle RAPIER_CALL r2InsertCoupling(struct R2World *world, const struct R2CouplingDesc *desc);

/**
 * Removes a coupling, and wakes its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveCoupling(struct R2CouplingHandle handle);

/**
 * Lists every coupling, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2CouplingHandles(const struct R2World *world, struct R2CouplingHandle *buffer, size_t capacity);

/**
 * What it exerted on the follower at the end of the last step.
 * - Result: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Coupling_Force(struct R2CouplingHandle handle);

/**
 * Meshes two angular axes as they stand now: `gear2` turns by `ratio` times what `gear1` turns by. For wheels with n1
 * and n2 teeth on parallel axes that is -n1 / n2, and for a belt it is positive. It wakes the bodies, and is removed
 * with either joint or by r2RemoveCoupling.
 * - `ratio`: no unit.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2CouplingHandle RAPIER_CALL r2InsertGearJoint(struct R2World *world, struct R2Coordinate gear1, struct R2Coordinate gear2, R2Real ratio);

/**
 * Meshes an angular axis with a linear one, or with a tendon's length, as they stand now: `rack` grows by `radius` for
 * each radian of `pinion`. A negative radius reverses that. It wakes the bodies, and is removed with either
 * coordinate or by r2RemoveCoupling.
 * - `radius`: metres.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2CouplingHandle RAPIER_CALL r2InsertRackAndPinionJoint(struct R2World *world, struct R2Coordinate pinion, struct R2Coordinate rack, R2Real radius);

/**
 * Ties two bodies by a rope that runs from each one's anchor to a fixed pulley, and is taut as they stand now. The first
 * length plus `ratio` times the second cannot grow, so body 2 is pulled `ratio` times as hard, as by that many falls
 * of a tackle. The rope can go slack. It wakes the bodies, and is removed with either or by r2RemoveTendon.
 * - `local_anchor1`, `local_anchor2`: metres, in the body's frame.
 * - `pulley1`, `pulley2`: metres, in the world's frame.
 * - `ratio`: no unit.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2TendonHandle RAPIER_CALL r2InsertPulleyJoint(struct R2RigidBodyHandle body1, struct R2Vector local_anchor1, struct R2Vector pulley1, struct R2RigidBodyHandle body2, struct R2Vector local_anchor2, struct R2Vector pulley2, R2Real ratio);

/**
 * A tendon without terms, spans, limits or forces.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2TendonDesc RAPIER_CALL r2DefaultTendonDesc(void);

/**
 * The straight path between two points, with a coefficient of 1.
 * - `point1`, `point2`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2TendonSpan RAPIER_CALL r2StraightTendonSpan(struct R2RigidBodyHandle body1, struct R2Vector point1, struct R2RigidBodyHandle body2, struct R2Vector point2);

/**
 * Adds a tendon, and wakes its bodies. It is removed with any of its bodies or joints.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2TendonHandle RAPIER_CALL r2InsertTendon(struct R2World *world, const struct R2TendonDesc *desc);

/**
 * Removes a tendon, with the couplings and actuators that act on it, and wakes its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveTendon(struct R2TendonHandle handle);

/**
 * Lists every tendon, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2TendonHandles(const struct R2World *world, struct R2TendonHandle *buffer, size_t capacity);

/**
 * Its limits, spring, damping, armature and friction.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2TendonDynamics RAPIER_CALL r2Tendon_Dynamics(struct R2TendonHandle handle);

/**
 * Sets its limits, spring, damping, armature and friction. A change wakes its bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Tendon_SetDynamics(struct R2TendonHandle handle, struct R2TendonDynamics value);

/**
 * Its length at the bodies' present poses.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Tendon_Length(struct R2TendonHandle handle);

/**
 * How fast its length grows.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Tendon_Velocity(struct R2TendonHandle handle);

/**
 * What its limits, spring, damping and friction exerted at the end of the last step. A pull is negative.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Tendon_Force(struct R2TendonHandle handle);

/**
 * The coordinate of a multibody joint's free R2_AXIS_* axis.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Coordinate RAPIER_CALL r2MultibodyJointCoordinate(struct R2MultibodyJointHandle joint, uint32_t joint_axis);

/**
 * The coordinate of an impulse joint's free R2_AXIS_* axis.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Coordinate RAPIER_CALL r2ImpulseJointCoordinate(struct R2ImpulseJointHandle joint, uint32_t joint_axis);

/**
 * A tendon's length as a coordinate.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Coordinate RAPIER_CALL r2TendonCoordinate(struct R2TendonHandle tendon);

/**
 * Adds a soft body, with its root proxy and the collider of its mesh. Its present shape becomes its rest shape.
 * Neither `desc` nor its arrays are kept.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2SoftBodyHandle RAPIER_CALL r2InsertSoftBody(struct R2World *world, const struct R2SoftBodyDesc *desc);

/**
 * Removes a soft body and its proxies, with their colliders and joints. Pieces that tore off it stay.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RemoveSoftBody(struct R2SoftBodyHandle handle);

/**
 * How many soft bodies there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyCount(const struct R2World *world);

/**
 * Lists every soft body, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyHandles(const struct R2World *world, struct R2SoftBodyHandle *buffer, size_t capacity);

/**
 * Lists the soft bodies that the last step disabled and stopped because a particle was no longer finite. Their
 * positions are not repaired. Some may be gone by now.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2QuarantinedSoftBodies(const struct R2World *world, struct R2SoftBodyHandle *buffer, size_t capacity);

/**
 * Whether the soft body is still in its world.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2SoftBody_Contains(struct R2SoftBodyHandle handle);

/**
 * R2_INVALID_HANDLE unless the soft body is still in its world.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_ValidateHandle(struct R2SoftBodyHandle handle);

/**
 * Wakes the soft body, its proxies and their islands.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_WakeUp(struct R2SoftBodyHandle handle);

/**
 * Whether it is asleep. It sleeps as a unit, with its proxies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2SoftBody_IsSleeping(struct R2SoftBodyHandle handle);

/**
 * Whether it takes part in the simulation.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2SoftBody_IsEnabled(struct R2SoftBodyHandle handle);

/**
 * A disabled soft body neither moves nor collides, and is hidden from queries. Enabling it wakes it.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetEnabled(struct R2SoftBodyHandle handle, R2Bool value);

/**
 * Its material, exactly as it was given.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2SoftBodyMaterial RAPIER_CALL r2SoftBody_Material(struct R2SoftBodyHandle handle);

/**
 * Replaces its material with a copy of `data`, and wakes it. Edges with a softness of their own keep that.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetMaterial(struct R2SoftBodyHandle handle, const struct R2SoftBodyMaterial *data);

/**
 * The R2_SOFT_SOLVER_* value that it was given.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2SoftBody_Solver(struct R2SoftBodyHandle handle);

/**
 * Stores an R2_SOFT_SOLVER_* value. One solver serves both, so the motion does not change.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetSolver(struct R2SoftBodyHandle handle, uint32_t solver);

/**
 * The sum of its particles' masses, pins included.
 * - Result: kilograms.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2SoftBody_Mass(struct R2SoftBodyHandle handle);

/**
 * The centre of its particles' masses, pins included.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2SoftBody_CenterOfMass(struct R2SoftBodyHandle handle);

/**
 * What the closed pieces of its boundary now enclose. 0 for a cloth or a rope.
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2SoftBody_Volume(struct R2SoftBodyHandle handle);

/**
 * As r2SoftBody_Volume, in the rest shape.
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2SoftBody_RestVolume(struct R2SoftBodyHandle handle);

/**
 * The multiple of its rest volume that volume preservation aims at.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2SoftBody_VolumeFactor(struct R2SoftBodyHandle handle);

/**
 * Inflates or deflates a body that preserves its volume, and wakes it. Positive.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetVolumeFactor(struct R2SoftBodyHandle handle, R2Real value);

/**
 * Starts at 0, and changes when a tear, a cut or a removal changes its particles or elements.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2SoftBody_TopologyVersion(struct R2SoftBodyHandle handle);

/**
 * Lists two particles for each edge: the structural edges, and then the bend edges. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_Edges(struct R2SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * Lists the particles of each cell: three in 2D, four in 3D. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_Cells(struct R2SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * Lists the particles of each element of its boundary: two in 2D, three in 3D. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_Boundary(struct R2SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * Lists the bodies that tore directly off this one, oldest first. Some may be gone by now.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_Pieces(struct R2SoftBodyHandle handle, struct R2SoftBodyHandle *buffer, size_t capacity);

/**
 * As r2Collider_SoftBody, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. The result is then the invalid
 *   handle.
 */
RAPIER_API struct R2SoftBodyHandle RAPIER_CALL r2ReadCollider_SoftBody(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * The soft body whose mesh this is. The invalid handle for any other collider, even one on a proxy.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R2SoftBodyHandle RAPIER_CALL r2Collider_SoftBody(struct R2ColliderHandle handle);

/**
 * As r2RigidBody_SoftBody, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. The result is then the invalid
 *   handle.
 */
RAPIER_API struct R2SoftBodyHandle RAPIER_CALL r2ReadRigidBody_SoftBody(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * The soft body whose proxy this is. The invalid handle for an ordinary body.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R2SoftBodyHandle RAPIER_CALL r2RigidBody_SoftBody(struct R2RigidBodyHandle handle);

/**
 * As r2RigidBody_IsSoftFrame, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ReadRigidBody_IsSoftFrame(const struct R2ReadContext *context, struct R2RigidBodyHandle handle);

/**
 * Whether it is the proxy of a soft body's cluster, which the r2RigidBody_* setters refuse.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RigidBody_IsSoftFrame(struct R2RigidBodyHandle handle);

/**
 * Makes a cluster of these particles, and returns its index, which is never reused. Clusters may overlap, and
 * stay deformable. Each has a proxy: a rigid body that follows it, and takes joints and colliders on its behalf.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2SoftBody_AddCluster(struct R2SoftBodyHandle handle, const uint32_t *particles, size_t count);

/**
 * Lists the indices of its clusters, in ascending order. A new body has cluster 0, of all its particles.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_Clusters(struct R2SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * The proxy of its first cluster.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R2RigidBodyHandle RAPIER_CALL r2SoftBody_RootBody(struct R2SoftBodyHandle handle);

/**
 * A body of type R2_SOFT_FRAME. After each step it has the centre, mass, inertia and velocities of the cluster's
 * free particles, and the rotation that best fits their rest shape. If all are pinned it follows those, without mass.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R2RigidBodyHandle RAPIER_CALL r2SoftBody_ClusterProxy(struct R2SoftBodyHandle handle, uint32_t cluster);

/**
 * Lists a cluster's particles, in ascending order.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_ClusterParticles(struct R2SoftBodyHandle handle, uint32_t cluster, uint32_t *buffer, size_t capacity);

/**
 * As r2SoftBody_SetParticlePinned, for each of the cluster's particles.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetClusterPinned(struct R2SoftBodyHandle handle, uint32_t cluster, R2Bool value);

/**
 * Places the cluster's rest shape with its own centre of mass at this pose, and gives each of its pins that place
 * as a target.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetClusterKinematicTarget(struct R2SoftBodyHandle handle, uint32_t cluster, struct R2Pose value);

/**
 * Shape matching pulls the cluster's free particles towards its rest shape, with the material's
 * shapeMatchingSoftness.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetClusterShapeMatchingEnabled(struct R2SoftBodyHandle handle, uint32_t cluster, R2Bool value);

/**
 * Has shape matching place the rest shape with the whole body's centre of mass at `target`. With NULL it goes back
 * to the place that fits best.
 * - `target`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetClusterShapeMatchingTarget(struct R2SoftBodyHandle handle, uint32_t cluster, const struct R2Pose *target);

/**
 * Sets a factor on Young's modulus for the cells that lie wholly in the cluster. They keep it if the cluster is
 * removed. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetClusterStiffnessScale(struct R2SoftBodyHandle handle, uint32_t cluster, R2Real value);

/**
 * Sets the softness of the structural and bend edges that lie wholly in the cluster, or the material's for NULL.
 * They keep it if the cluster is removed.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetClusterEdgeSoftness(struct R2SoftBodyHandle handle, uint32_t cluster, const struct R2SpringCoefficients *softness);

/**
 * Sets a factor on the load that it takes to tear the edges and cells that lie wholly in the cluster. They keep it
 * if the cluster is removed. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetClusterTearResistance(struct R2SoftBodyHandle handle, uint32_t cluster, R2Real value);

/**
 * Cells of this size: with corners of 30 degrees or more in 2D, and a plain cover in 3D. There is nothing to
 * free.
 * - `cell_size`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2VolumeMeshParameters RAPIER_CALL r2NewVolumeMeshParameters(R2Real cell_size);

/**
 * A body of the default material with no particles yet, each of which would weigh 1 kg. The other constructors
 * start from it; none checks its arguments, which insertion and the previews do.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyDesc RAPIER_CALL r2DefaultSoftBodyDesc(void);

/**
 * Describes a rope of at least 2 particles, evenly spaced from `a` to `b`.
 * - `a`, `b`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyDesc RAPIER_CALL r2RopeSoftBodyDesc(struct R2Vector a, struct R2Vector b, size_t particles);

/**
 * Describes a box of cells. Particle i * ny + j is the i-th along X and the j-th along Y.
 * - `center`: metres, in the world's frame.
 * - `half_extents`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyDesc RAPIER_CALL r2GridSoftBodyDesc(struct R2Vector center, struct R2Vector half_extents, size_t nx, size_t ny);

/**
 * Describes a loop through at least 3 borrowed points, which keeps its area.
 * - `points`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyDesc RAPIER_CALL r2PolygonSoftBodyDesc(struct R2VectorView points);

/**
 * Describes a ring of 3 to 1,000,000 particles, counter-clockwise from +X, which keeps its area.
 * - `center`: metres, in the world's frame.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyDesc RAPIER_CALL r2DiskSoftBodyDesc(struct R2Vector center, R2Real radius, size_t particles);

/**
 * Describes cells that fill a borrowed mesh. Each insertion and preview makes them anew.
 * - `vertices`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyDesc RAPIER_CALL r2VolumetricSoftBodyDesc(struct R2VectorView vertices, R2SurfaceElementView surface, struct R2VolumeMeshParameters parameters);

/**
 * Sets the kind to R2_SOFT_DESC_PARTICLES, with these positions. Like the other setters, it borrows the array
 * without reading it, and changes nothing if the view is malformed.
 * - `positions`: metres, in the world's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetParticles(struct R2SoftBodyDesc *desc, struct R2VectorView positions);

/**
 * Sets the kind to R2_SOFT_DESC_SURFACE, with this borrowed mesh.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetSurfaceMesh(struct R2SoftBodyDesc *desc, struct R2VectorView vertices, R2SurfaceElementView elements);

/**
 * Sets the kind to R2_SOFT_DESC_TRIMESH, with this borrowed mesh.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetTrimesh(struct R2SoftBodyDesc *desc, struct R2VectorView vertices, struct R2TriangleView triangles);

/**
 * Sets `skinVertices` and `skinIndices` to this borrowed mesh.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetSkin(struct R2SoftBodyDesc *desc, struct R2VectorView vertices, R2SurfaceElementView elements);

/**
 * Sets `appended` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetAppended(struct R2SoftBodyDesc *desc, struct R2SoftBodyDescView view);

/**
 * Sets `addedEdges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetAddedEdges(struct R2SoftBodyDesc *desc, struct R2EdgeView view);

/**
 * Sets `masses` to this borrowed view.
 * - `view`: kilograms.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetMasses(struct R2SoftBodyDesc *desc, struct R2RealView view);

/**
 * Sets `pinned` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetPinnedParticles(struct R2SoftBodyDesc *desc, struct R2IndexView view);

/**
 * Sets `edges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetEdges(struct R2SoftBodyDesc *desc, struct R2EdgeView view);

/**
 * Sets `bendEdges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetBendEdges(struct R2SoftBodyDesc *desc, struct R2EdgeView view);

/**
 * Sets `cells` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetCells(struct R2SoftBodyDesc *desc, R2CellView view);

/**
 * Sets `surface` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetSurface(struct R2SoftBodyDesc *desc, R2SurfaceElementView view);

/**
 * Sets `tensionOnlyEdges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodyDesc_SetTensionOnlyEdges(struct R2SoftBodyDesc *desc, struct R2IndexView view);

/**
 * Lists the particles that insertion would make.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_BUFFER_TOO_SMALL. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyDesc_ParticlePositions(const struct R2SoftBodyDesc *desc, struct R2Vector *buffer, size_t capacity);

/**
 * Lists the corners of the cells that insertion would make, and counts integers. Insertion also swaps the
 * second and third corners of a cell whose volume is negative.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_BUFFER_TOO_SMALL. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyDesc_CellIndices(const struct R2SoftBodyDesc *desc, uint32_t *buffer, size_t capacity);

/**
 * Edges and volumes of 30 Hz, bends and shape matching of 10 Hz, and a modulus of 10,000, all critically
 * damped. It neither flows nor tears.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyMaterial RAPIER_CALL r2DefaultSoftBodyMaterial(void);

/**
 * The default material, with `value` as all four softnesses.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodyMaterial RAPIER_CALL r2UniformSoftBodyMaterial(struct R2SpringCoefficients value);

/**
 * Describes a binding of kind R2_SOFT_BINDING_SKINNED, without self contacts.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftMeshBindingDesc RAPIER_CALL r2DefaultSoftMeshBindingDesc(void);

/**
 * Adds a mesh that collides to the cluster whose proxy is `parent`. The shape is a polyline in 2D and a triangle
 * mesh in 3D, with the DEFORMABLE flag, and is placed in the proxy's present frame. It is solid if it is closed and
 * ORIENTED. A contact skin of 0 becomes the particles' radius. Removing the collider removes the mesh.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R2ColliderHandle RAPIER_CALL r2InsertDeformableCollider(const struct R2ColliderDesc *collider, const struct R2SoftMeshBindingDesc *binding, struct R2RigidBodyHandle parent);

/**
 * Lists its meshes, cluster by cluster. Cluster 0 starts with the skin, if there is one, and then has the wire or
 * the boundary, unless the skin collides.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_Meshes(struct R2SoftBodyHandle handle, struct R2SoftMeshInfo *buffer, size_t capacity);

/**
 * Lists the colliders of its meshes, in the same order. Their shapes, poses and masses cannot be set.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_MeshColliders(struct R2SoftBodyHandle handle, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * Lists where a mesh's vertices are now. Those of a wire or a boundary are the particles that it uses.
 * R2_INVALID_HANDLE if the body has no such mesh.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_MeshVerticesById(struct R2SoftBodyHandle handle, struct R2SoftMeshId id, struct R2Vector *buffer, size_t capacity);

/**
 * Lists the vertices of each of a mesh's elements. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_MeshIndicesById(struct R2SoftBodyHandle handle, struct R2SoftMeshId id, uint32_t *buffer, size_t capacity);

/**
 * As r2SoftBody_MeshVerticesById, for the mesh of a collider.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_MeshVertices(struct R2SoftBodyHandle handle, struct R2ColliderHandle collider, struct R2Vector *buffer, size_t capacity);

/**
 * As r2SoftBody_MeshIndicesById, for the mesh of a collider.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_MeshIndices(struct R2SoftBodyHandle handle, struct R2ColliderHandle collider, uint32_t *buffer, size_t capacity);

/**
 * 2 if the collider's mesh is made of segments, and 3 if of triangles.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_MeshArity(struct R2SoftBodyHandle handle, struct R2ColliderHandle collider);

/**
 * Starts at 0, and changes when the vertices or the indices of the collider's mesh are no longer the same ones.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2SoftBody_MeshTopologyVersion(struct R2SoftBodyHandle handle, struct R2ColliderHandle collider);

/**
 * Whether the collider's mesh encloses something. 0 for a collider that is not one of the body's meshes.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2SoftBody_MeshIsClosed(struct R2SoftBodyHandle handle, struct R2ColliderHandle collider);

/**
 * How many particles it has. Tears add some, and move some to other bodies.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_NumParticles(struct R2SoftBodyHandle handle);

/**
 * Where one particle is.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2SoftBody_ParticlePosition(struct R2SoftBodyHandle handle, size_t index);

/**
 * How one particle moves.
 * - Result: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2SoftBody_ParticleVelocity(struct R2SoftBodyHandle handle, size_t index);

/**
 * Lists where each particle is.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_ParticlePositions(struct R2SoftBodyHandle handle, struct R2Vector *buffer, size_t capacity);

/**
 * Lists how each particle moves.
 * - `buffer`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBody_ParticleVelocities(struct R2SoftBodyHandle handle, struct R2Vector *buffer, size_t capacity);

/**
 * Teleports a particle, and cancels its target. Its velocity and the rest shape stay. Like the other setters of
 * particles it wakes the body, and reaches proxies and queries with the next step or r2DetectCollisions.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetParticlePosition(struct R2SoftBodyHandle handle, size_t index, struct R2Vector value);

/**
 * Sets a particle's velocity, and cancels its target. A pin keeps that velocity.
 * - `value`: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetParticleVelocity(struct R2SoftBodyHandle handle, size_t index, struct R2Vector value);

/**
 * The position that a pin reaches in the next step, and then holds. A free particle ignores it.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetParticleKinematicTarget(struct R2SoftBodyHandle handle, size_t index, struct R2Vector value);

/**
 * A pin is kinematic: it ignores forces, impulses and contacts. Pinning stops a particle, and releasing it keeps
 * its velocity.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetParticlePinned(struct R2SoftBodyHandle handle, size_t index, R2Bool value);

/**
 * Adds a force to one particle, which acts in every step until r2SoftBody_ResetForces.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_AddParticleForce(struct R2SoftBodyHandle handle, size_t index, struct R2Vector value, R2Bool wake_up);

/**
 * Adds the whole of this force to every particle, until r2SoftBody_ResetForces.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_AddForce(struct R2SoftBodyHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Takes the added forces off every particle.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_ResetForces(struct R2SoftBodyHandle handle, R2Bool wake_up);

/**
 * Changes a free particle's velocity by this impulse over its mass.
 * - `value`: newton seconds, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_ApplyParticleImpulse(struct R2SoftBodyHandle handle, size_t index, struct R2Vector value, R2Bool wake_up);

/**
 * Adds `value` to the velocity of every free particle. Despite the name, mass plays no part.
 * - `value`: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_ApplyImpulse(struct R2SoftBodyHandle handle, struct R2Vector value, R2Bool wake_up);

/**
 * Gives each free particle this impulse, fading linearly from all of it at `point` to none at `falloff_radius`
 * from there. With a radius of 0 or less, each gets all of it.
 * - `impulse`: newton seconds, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - `falloff_radius`: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_ApplyImpulseAtPoint(struct R2SoftBodyHandle handle, struct R2Vector impulse, struct R2Vector point, R2Real falloff_radius, R2Bool wake_up);

/**
 * As r2SoftBody_ApplyImpulseAtPoint, away from `center`, or towards it for a negative `magnitude`. A particle at
 * the centre gets none.
 * - `center`: metres, in the world's frame.
 * - `magnitude`: newton seconds.
 * - `falloff_radius`: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_ApplyRadialImpulse(struct R2SoftBodyHandle handle, struct R2Vector center, R2Real magnitude, R2Real falloff_radius, R2Bool wake_up);

/**
 * Joins a particle to the point of a rigid body where it now is, as a ball joint would, until that body is
 * removed. A particle may have several attachments. The body must not be a proxy.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_AttachParticle(struct R2SoftBodyHandle handle, size_t index, struct R2RigidBodyHandle rigid_body);

/**
 * Removes all of a particle's attachments, and tells whether it had any.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2SoftBody_DetachParticle(struct R2SoftBodyHandle handle, size_t index);

/**
 * Frees a tear event. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeSoftBodyTearEvent(struct R2SoftBodyTearEvent *event);

/**
 * The body that tore.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R2SoftBodyHandle RAPIER_CALL r2SoftBodyTearEvent_SoftBody(const struct R2SoftBodyTearEvent *event);

/**
 * How many bodies it is now: 1 if nothing came off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_PieceCount(const struct R2SoftBodyTearEvent *event);

/**
 * The body that has a particle now, and its index there. R2_NOT_FOUND if there was no such particle.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_NOT_FOUND, R2_WORLD_BUSY. Ask
 *   r2LastStatus().
 */
RAPIER_API struct R2ParticleDestination RAPIER_CALL r2SoftBodyTearEvent_ParticleDestination(const struct R2SoftBodyTearEvent *event, uint32_t particle);

/**
 * As r2SoftBodyTearEvent_ParticleDestination, but a missing particle is no error.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalParticleDestination RAPIER_CALL r2SoftBodyTearEvent_TryParticleDestination(const struct R2SoftBodyTearEvent *event, uint32_t particle);

/**
 * Lists the pieces. The first is the body that tore.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_Bodies(const struct R2SoftBodyTearEvent *event, struct R2SoftBodyHandle *buffer, size_t capacity);

/**
 * Lists the event's index for each particle of a piece, in the piece's order, which is ascending.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_PieceParticles(const struct R2SoftBodyTearEvent *event, size_t piece_index, uint32_t *buffer, size_t capacity);

/**
 * Lists the former particles of the edges that tore or were crossed, two for each. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_TornEdges(const struct R2SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists the former particles of the cells that tore or were crossed: three for each in 2D, four in 3D.
 * Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_TornCells(const struct R2SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists the particles of the edges that lay across the crack and are gone, two for each. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_RemovedEdges(const struct R2SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists each copy of a particle, followed by its source. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_SplitParticles(const struct R2SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists the two new particles of each segment that was cut, in its direction. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_InsertedParticles(const struct R2SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists every part of each cluster that was split.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_Clusters(const struct R2SoftBodyTearEvent *event, struct R2SoftClusterSplit *buffer, size_t capacity);

/**
 * Lists the impulse joints that went to another proxy.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodyTearEvent_MovedJoints(const struct R2SoftBodyTearEvent *event, struct R2SoftJointMove *buffer, size_t capacity);

/**
 * Tears these edges and cells now. Each splits one of its particles, unless that would split a pin or leave a
 * piece under the material's minPiece. Parts that come off become new bodies. Returns an event, to be freed with
 * r2FreeSoftBodyTearEvent, or NULL with R2_OK if nothing tore.
 * - Ownership: the caller's, until r2FreeSoftBodyTearEvent(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY,
 *   R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SoftBodyTearEvent *RAPIER_CALL r2SoftBody_Tear(struct R2SoftBodyHandle handle, const uint32_t *edges, size_t edge_count, const uint32_t *cells, size_t cell_count);

/**
 * Cuts the body as it now lies. `blade` points to the 2 ends of a segment in 2D, or the 3 corners of a triangle
 * in 3D. Cells and triangles go whole to the side of their centroid, and segments are cut where they are crossed.
 * Returns an event, to be freed with r2FreeSoftBodyTearEvent, or NULL with R2_OK if nothing was cut.
 * - `blade`: metres, in the world's frame.
 * - Ownership: the caller's, until r2FreeSoftBodyTearEvent(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY,
 *   R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SoftBodyTearEvent *RAPIER_CALL r2CutSoftBody(struct R2SoftBodyHandle handle, const struct R2Vector *blade);

/**
 * Has an edge tear at the end of the next step, whose collector gets the event. Wakes the body.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_TearEdge(struct R2SoftBodyHandle handle, size_t index);

/**
 * As r2SoftBody_TearEdge, for a cell. The cell stays, and one of its corners splits across its greatest stretch.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_TearCell(struct R2SoftBodyHandle handle, size_t index);

/**
 * Sets the factor on the strain and the force at which an edge tears. It must not be negative. Wakes the body.
 * - `resistance`: no unit.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_SetEdgeTearResistance(struct R2SoftBodyHandle handle, size_t index, R2Real resistance);

/**
 * Undoes all plastic flow of the rest shape. The particles stay where they are. Wakes the body.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_ResetPlasticity(struct R2SoftBodyHandle handle);

/**
 * Removes a cluster, its proxy with its joints and colliders, and the particles that no other cluster has. The
 * other particles close up. The last cluster takes the body along.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBody_RemoveCluster(struct R2SoftBodyHandle handle, uint32_t cluster);

/**
 * Turns the timing of steps on or off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetCountersEnabled(struct R2World *world, R2Bool enabled);

/**
 * How many milliseconds the last step took, if the counters were on.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API double RAPIER_CALL r2StepTimeMs(const struct R2World *world);

/**
 * How many milliseconds the last step spent in `phase`, an R2_PHASE_* value, if the counters were on.
 * The phases add up to r2StepTimeMs.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API double RAPIER_CALL r2PhaseTimeMs(const struct R2World *world, uint32_t phase);

/**
 * The value of `counter`, an R2_COUNTER_* value. Counting pairs or points walks all pairs.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2CounterValue(const struct R2World *world, uint32_t counter);

/**
 * Shares this world's work through your job system, which is copied, in place of any threads that it had.
 * NULL, r2SetNumThreads and r2ClearThreadPool remove it. The results do not depend on when, where or
 * whether the jobs run.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetJobSystem(struct R2World *world, const struct R2JobSystem *system);

/**
 * Steps each world `steps` times, without hooks or events. The first world's threads or job system share the worlds out,
 * and each gives the bits that r2Step would. If a world is busy or is listed twice, none is stepped. After
 * R2_OUT_OF_MEMORY, only the worlds that ran out have taken fewer steps. R2_WORLD_BUSY and R2_INVALID_HANDLE are as for r2Step.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY.
 */
RAPIER_API R2Status RAPIER_CALL r2StepWorlds(const struct R2WorldEntry *worlds, size_t count, size_t steps);

/**
 * Has the whole library, in both dimensions, take its new blocks from this allocator, which is copied. NULL
 * goes back to the system's. It may be called at any time: each block returns to where it came from.
 * - Ownership: the callbacks are kept, and their data must last until all their blocks are freed.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2SetAllocator(const struct R2Allocator *allocator);

/**
 * The bytes that the world holds for `kind`, an R2_MEMORY_* value, including room that it has yet to use.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MemoryUsage(const struct R2World *world, uint32_t kind);

/**
 * The sum of r2MemoryUsage over all kinds, which the budget limits.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2TotalMemoryUsage(const struct R2World *world);

/**
 * In bytes; SIZE_MAX, the default, for none.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MemoryBudget(const struct R2World *world);

/**
 * An insertion or a step that would take the world past so many bytes then fails with R2_OUT_OF_MEMORY.
 * Reading, removing, saving and freeing never fail for the budget. SIZE_MAX removes it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetMemoryBudget(struct R2World *world, size_t bytes);

/**
 * Frees the world's working memory. Later steps allocate what they need again, and give the same results.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2TrimMemory(struct R2World *world);

/**
 * Lists the bodies that were awake in the last step, those that fell asleep in it included, and leaves
 * out any removed since. The cost is in proportion to their number.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MovedRigidBodies(const struct R2World *world, struct R2MovedRigidBody *buffer, size_t capacity);

/**
 * Reports the zones of this world's steps to your profiler, which is copied. NULL removes it, and either of
 * its functions may be NULL.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetProfiler(struct R2World *world, const struct R2Profiler *profiler);

/**
 * The settings of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2IntegrationParameters RAPIER_CALL r2DefaultIntegrationParameters(void);

/**
 * A copy of the world's settings.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2IntegrationParameters RAPIER_CALL r2IntegrationParameters(const struct R2World *world);

/**
 * Replaces all the settings, or none if one is refused.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetIntegrationParameters(struct R2World *world, const struct R2IntegrationParameters *data);

/**
 * The length of a step, in seconds. Positive.
 * - Result: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2TimeStep(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.dt alone.
 * - `value`: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetTimeStep(struct R2World *world, R2Real value);

/**
 * The shortest CCD substep, in seconds.
 * - Result: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2MinCcdDt(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.minCcdDt alone.
 * - `value`: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetMinCcdDt(struct R2World *world, R2Real value);

/**
 * The spring that pushes two moving bodies out of each other.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2SpringCoefficients RAPIER_CALL r2ContactSoftness(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.contactSoftness alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetContactSoftness(struct R2World *world, struct R2SpringCoefficients value);

/**
 * The spring that pushes a body out of a fixed one.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2SpringCoefficients RAPIER_CALL r2StaticContactSoftness(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.staticContactSoftness alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetStaticContactSoftness(struct R2World *world, struct R2SpringCoefficients value);

/**
 * The share of the last step's contact and joint forces that the solver starts from, 0 to 1.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2WarmstartCoefficient(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.warmstartCoefficient alone.
 * - `value`: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetWarmstartCoefficient(struct R2World *world, R2Real value);

/**
 * How many of the world's units make a metre, which scales every tolerance. Positive.
 * - Result: your units of length in a metre.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2LengthUnit(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.lengthUnit alone.
 * - `value`: your units of length in a metre.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetLengthUnit(struct R2World *world, R2Real value);

/**
 * The overlap within which a body is clear of a one-way collider, in length units. The solver ignores it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2NormalizedAllowedLinearError(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.normalizedAllowedLinearError alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNormalizedAllowedLinearError(struct R2World *world, R2Real value);

/**
 * The top speed at which overlap is pushed out, in length units a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2NormalizedMaxCorrectiveVelocity(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.normalizedMaxCorrectiveVelocity alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNormalizedMaxCorrectiveVelocity(struct R2World *world, R2Real value);

/**
 * The gap below which colliders are in contact, in length units.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2NormalizedPredictionDistance(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.normalizedPredictionDistance alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNormalizedPredictionDistance(struct R2World *world, R2Real value);

/**
 * The top speed of a body, in length units a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2NormalizedMaxLinearVelocity(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.normalizedMaxLinearVelocity alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNormalizedMaxLinearVelocity(struct R2World *world, R2Real value);

/**
 * The least number of substeps in a step. See R2IntegrationParameters.numSolverIterations.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2NumSolverIterations(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.numSolverIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNumSolverIterations(struct R2World *world, size_t value);

/**
 * The passes in each substep that push bodies apart. At least 1.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2NumInternalPgsIterations(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.numInternalPgsIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNumInternalPgsIterations(struct R2World *world, size_t value);

/**
 * The passes in each substep that take the speed of that push away again.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2NumInternalStabilizationIterations(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.numInternalStabilizationIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNumInternalStabilizationIterations(struct R2World *world, size_t value);

/**
 * The most CCD substeps in a step; 0 for no CCD.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2MaxCcdSubsteps(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.maxCcdSubsteps alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetMaxCcdSubsteps(struct R2World *world, size_t value);

/**
 * Whether a pair's manifolds that face the same way are merged.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ContactClustering(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.contactClustering alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetContactClustering(struct R2World *world, R2Bool value);

/**
 * Whether contacts are kept while their colliders barely move.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ContactRecycling(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.contactRecycling alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetContactRecycling(struct R2World *world, R2Bool value);

/**
 * How far colliders may move before kept contacts are found afresh, in length units.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2NormalizedContactRecycleDistance(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.normalizedContactRecycleDistance alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNormalizedContactRecycleDistance(struct R2World *world, R2Real value);

/**
 * Whether friction is also solved in the passes that push bodies apart.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2FrictionInBiasPass(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.frictionInBiasPass alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetFrictionInBiasPass(struct R2World *world, R2Bool value);

/**
 * R2IntegrationParameters.warmstartJoints, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2WarmstartJoints(const struct R2World *world);

/**
 * Sets R2IntegrationParameters.warmstartJoints alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetWarmstartJoints(struct R2World *world, R2Bool value);

/**
 * The soft-body settings of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftBodiesSettings RAPIER_CALL r2DefaultSoftBodiesSettings(void);

/**
 * The recovery settings of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftRecoverySettings RAPIER_CALL r2DefaultSoftRecoverySettings(void);

/**
 * The finite-element parameters of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2SoftFemParameters RAPIER_CALL r2DefaultSoftFemParameters(void);

/**
 * R2SoftBodiesSettings.resweepStrain, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2SoftBodiesResweepStrain(const struct R2World *world);

/**
 * Sets R2SoftBodiesSettings.resweepStrain alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodiesSetResweepStrain(struct R2World *world, R2Real value);

/**
 * R2SoftBodiesSettings.maxExtraSubsteps, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SoftBodiesMaxExtraSubsteps(const struct R2World *world);

/**
 * Sets R2SoftBodiesSettings.maxExtraSubsteps alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodiesSetMaxExtraSubsteps(struct R2World *world, size_t value);

/**
 * R2SoftBodiesSettings.contactStiffening, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2SoftBodiesContactStiffening(const struct R2World *world);

/**
 * Sets R2SoftBodiesSettings.contactStiffening alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SoftBodiesSetContactStiffening(struct R2World *world, R2Real value);

/**
 * R2SoftRecoverySettings.authoredVelocityMargin, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryAuthoredVelocityMargin(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.authoredVelocityMargin alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetAuthoredVelocityMargin(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.edgeSpeculation, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryEdgeSpeculation(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.edgeSpeculation alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetEdgeSpeculation(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.invertedCellDetection, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryInvertedCellDetection(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.invertedCellDetection alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetInvertedCellDetection(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.selfCrossingDetection, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoverySelfCrossingDetection(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.selfCrossingDetection alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetSelfCrossingDetection(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.detectionMotionGating, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryDetectionMotionGating(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.detectionMotionGating alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetDetectionMotionGating(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.crossBodyDetection, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryCrossBodyDetection(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.crossBodyDetection alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetCrossBodyDetection(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.selfStandDown, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoverySelfStandDown(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.selfStandDown alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetSelfStandDown(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.crossBodyExpelGate, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryCrossBodyExpelGate(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.crossBodyExpelGate alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetCrossBodyExpelGate(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.edgeStandDown, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryEdgeStandDown(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.edgeStandDown alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetEdgeStandDown(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.crossingRepulsion, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryCrossingRepulsion(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.crossingRepulsion alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetCrossingRepulsion(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.crossingRepulsionGuide, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryCrossingRepulsionGuide(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.crossingRepulsionGuide alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetCrossingRepulsionGuide(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.crossingRepulsionSelfGuide, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryCrossingRepulsionSelfGuide(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.crossingRepulsionSelfGuide alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetCrossingRepulsionSelfGuide(struct R2World *world, R2Bool value);

/**
 * The speed at which overlapping soft bodies part, in length units a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RecoveryRecoveryPace(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.recoveryPace alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetRecoveryPace(struct R2World *world, R2Real value);

/**
 * R2SoftRecoverySettings.overlapConstraints, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapConstraints(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapConstraints alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapConstraints(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapRigid, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapRigid(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapRigid alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapRigid(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapSkipSelfTangled, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapSkipSelfTangled(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapSkipSelfTangled alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapSkipSelfTangled(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapEdgeStandDown, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapEdgeStandDown(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapEdgeStandDown alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapEdgeStandDown(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapConstraintPace, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RecoveryOverlapConstraintPace(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapConstraintPace alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapConstraintPace(struct R2World *world, R2Real value);

/**
 * R2SoftRecoverySettings.overlapPatchConstraints, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2RecoveryOverlapPatchConstraints(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapPatchConstraints alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapPatchConstraints(struct R2World *world, uint32_t value);

/**
 * R2SoftRecoverySettings.overlapSkinVolume, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapSkinVolume(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapSkinVolume alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapSkinVolume(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapKeptDepth, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RecoveryOverlapKeptDepth(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapKeptDepth alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapKeptDepth(struct R2World *world, R2Real value);

/**
 * R2SoftRecoverySettings.overlapSelfRegions, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapSelfRegions(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapSelfRegions alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapSelfRegions(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapNormalPush, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapNormalPush(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapNormalPush alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapNormalPush(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapMultiVolume, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2RecoveryOverlapMultiVolume(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapMultiVolume alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapMultiVolume(struct R2World *world, R2Bool value);

/**
 * R2SoftRecoverySettings.overlapSplit, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2RecoveryOverlapSplit(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapSplit alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapSplit(struct R2World *world, uint32_t value);

/**
 * R2SoftRecoverySettings.overlapPatience, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r2RecoveryOverlapPatience(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapPatience alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapPatience(struct R2World *world, uint32_t value);

/**
 * R2SoftRecoverySettings.overlapProgressMargin, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2RecoveryOverlapProgressMargin(const struct R2World *world);

/**
 * Sets R2SoftRecoverySettings.overlapProgressMargin alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RecoverySetOverlapProgressMargin(struct R2World *world, R2Real value);

/**
 * R2SoftFemParameters.linearTolerance, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2FemLinearTolerance(const struct R2World *world);

/**
 * Sets R2SoftFemParameters.linearTolerance alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FemSetLinearTolerance(struct R2World *world, R2Real value);

/**
 * R2SoftFemParameters.maxLinearIterations, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2FemMaxLinearIterations(const struct R2World *world);

/**
 * Sets R2SoftFemParameters.maxLinearIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FemSetMaxLinearIterations(struct R2World *world, size_t value);

/**
 * R2SoftFemParameters.maxDenseDofs, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2FemMaxDenseDofs(const struct R2World *world);

/**
 * Sets R2SoftFemParameters.maxDenseDofs alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FemSetMaxDenseDofs(struct R2World *world, size_t value);

/**
 * An empty world with gravity 9.81 along -Y and a step of 1/60 s. Free it with r2FreeWorld.
 * - Ownership: the caller's, until r2FreeWorld(). No pointer of yours is kept.
 * - Failures: R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2World *RAPIER_CALL r2NewWorld(void);

/**
 * Frees a world and all that is in it, or a past world. NULL is allowed. R2_WORLD_BUSY while any call is using it.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeWorld(struct R2World *world);

/**
 * Finds contacts, then moves the bodies by one time step. Events are added to `events`. `hooks` and
 * `events` may be NULL. After R2_OUT_OF_MEMORY no time has passed, though contacts may have been found.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY, R2_OUT_OF_MEMORY.
 */
RAPIER_API R2Status RAPIER_CALL r2Step(struct R2World *world, const struct R2PhysicsHooks *hooks, const struct R2EventCollector *events);

/**
 * As r2Step, but only brings contacts and collision events up to date: no time passes.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2DetectCollisions(struct R2World *world, const struct R2PhysicsHooks *hooks, const struct R2EventCollector *events);

/**
 * The acceleration of free fall.
 * - Result: metres per second squared, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2Gravity(const struct R2World *world);

/**
 * Sets the acceleration of free fall. A new value wakes the dynamic bodies.
 * - `value`: metres per second squared, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetGravity(struct R2World *world, struct R2Vector value);

/**
 * Makes this point the origin, by subtracting it from every position in the world: bodies, kinematic
 * targets, colliders and observers' regions. It wakes nothing and gives no event.
 * - `origin`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ShiftOrigin(struct R2World *world, struct R2Vector origin);

/**
 * Lists the dynamic and kinematic bodies that are awake.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ActiveRigidBodies(const struct R2World *world, struct R2RigidBodyHandle *buffer, size_t capacity);

/**
 * Lists the bodies that the last step disabled because their motion was no longer finite.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2QuarantinedRigidBodies(const struct R2World *world, struct R2RigidBodyHandle *buffer, size_t capacity);

/**
 * Lists nothing: a collider's own pose and shape are checked when they are set, so only bodies are
 * ever quarantined.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2QuarantinedColliders(const struct R2World *world, struct R2ColliderHandle *buffer, size_t capacity);

/**
 * How many threads steps use, the caller included; 0 until r2SetNumThreads or r2SetJobSystem is called.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2NumThreads(const struct R2World *world);

/**
 * Spreads this world's steps over so many threads, the caller included; 0 means one for each core. The
 * results do not depend on the number. R2_UNSUPPORTED if the system starts no thread. In WebAssembly the
 * number becomes 1.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetNumThreads(struct R2World *world, size_t num_threads);

/**
 * Ends the world's threads, or removes its job system, so that steps run on the caller alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ClearThreadPool(struct R2World *world);

/**
 * An empty checkpoint. Free it with r2FreeCheckpoint.
 * - Ownership: the caller's, until r2FreeCheckpoint(). No pointer of yours is kept.
 * - Failures: R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2Checkpoint *RAPIER_CALL r2NewCheckpoint(void);

/**
 * NULL is allowed. It may outlive its world.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeCheckpoint(struct R2Checkpoint *checkpoint);

/**
 * Replaces what the checkpoint holds with the world's state, in the memory that it already has. From
 * then on it belongs to this world. R2_WORLD_BUSY inside a command or a callback that a change caused.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SaveCheckpoint(const struct R2World *world, struct R2Checkpoint *checkpoint);

/**
 * Takes the world back, or forward, to the saved moment, without events. That moment's handles are
 * valid again, and callbacks and threads stay as they are now. An observer that comes back after its
 * removal is frozen until r2Observer_SetCallbacks, if it had a callback or a predicate.
 * R2_INVALID_ARGUMENT unless this world filled the checkpoint.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RestoreCheckpoint(struct R2World *world, const struct R2Checkpoint *checkpoint);

/**
 * A hash of each body's slot, pose, velocities and sleep state, and of the joints' whole turns, dynamics and
 * applied forces. Peers compare it to find the first step at which their worlds differ.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r2StateHash(const struct R2World *world);

/**
 * Has the world keep its bodies and colliders as they were at the end of each step, for this many steps back, up to
 * 65,536. A world that kept none starts from its present state. 0 is the default, and frees the history.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetHistoryLength(struct R2World *world, size_t ticks);

/**
 * What r2SetHistoryLength set.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2HistoryLength(const struct R2World *world);

/**
 * How many steps back r2NewPastWorld can go now. It grows with each step, up to the history's length.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2HistoryDepth(const struct R2World *world);

/**
 * The world as it was `ticks_ago` steps before the end of the last one, for any query or selector. A fraction gives a
 * moment between two steps. Results have the handles of `world`. It stays at that moment, and gives
 * R2_INVALID_HANDLE once `world` no longer keeps it. Free it with r2FreeWorld.
 * - `ticks_ago`: no unit.
 * - Ownership: the caller's, until r2FreeWorld(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY,
 *   R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2World *RAPIER_CALL r2NewPastWorld(const struct R2World *world, R2Real ticks_ago);

/**
 * A snapshot of the world: all but its callbacks, threads and counters. The same world gives the same
 * bytes. R2_WORLD_BUSY inside a command or a callback that a change caused.
 * - Ownership: the caller's, until r2FreeBytes(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY,
 *   R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2Bytes *RAPIER_CALL r2SerializeWorld(const struct R2World *world);

/**
 * A new world from a snapshot of this or any earlier release. Handles keep their indices and
 * generations. Any bytes may be given: damaged, truncated or foreign ones give R2_INVALID_ARGUMENT.
 * Observers that had a callback or a predicate are frozen until r2Observer_SetCallbacks.
 * - Ownership: the caller's, until r2FreeWorld(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2World *RAPIER_CALL r2DeserializeWorld(const uint8_t *data, size_t count);

/**
 * A built shape of any kind as bytes, with its tree and edge data, for r2DeserializeSharedShape.
 * - Ownership: the caller's, until r2FreeBytes(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2Bytes *RAPIER_CALL r2SerializeSharedShape(const struct R2SharedShape *shape);

/**
 * The shape that this or any earlier release saved. It needs no world, so any thread may load shapes. Any
 * bytes may be given: damaged, truncated or foreign ones give R2_INVALID_ARGUMENT.
 * - Ownership: the caller's, until r2FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R2SharedShape *RAPIER_CALL r2DeserializeSharedShape(const uint8_t *data, size_t count);

/**
 * The view is good until the bytes are freed.
 * - Ownership: the result is the library's memory.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2ByteView RAPIER_CALL r2Bytes_Data(const struct R2Bytes *bytes);

/**
 * NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeBytes(struct R2Bytes *bytes);

/**
 * An empty collector. Free it with r2FreeEventCollector.
 * - Ownership: the caller's, until r2FreeEventCollector(). No pointer of yours is kept.
 * - Failures: R2_UNSUPPORTED, R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2EventCollector *RAPIER_CALL r2NewEventCollector(void);

/**
 * Frees a collector. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeEventCollector(struct R2EventCollector *events);

/**
 * Drops the stored events. The callbacks stay.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2EventCollector_Clear(struct R2EventCollector *events);

/**
 * Copies the callbacks, which apply from the next update. NULL removes them. Events are stored either
 * way.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2EventCollector_SetCallbacks(struct R2EventCollector *events, const struct R2EventCallbacks *callbacks);

/**
 * Lists the joints that broke since the last clearing, oldest first, and keeps them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_JointBreakEvents(const struct R2EventCollector *events, struct R2JointBreakEvent *buffer, size_t capacity);

/**
 * How many tear events it has stored since the last clearing. A step adds one for each soft body that tore.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_TearEventCount(const struct R2EventCollector *events);

/**
 * A copy of a stored tear event, counting from the oldest. Free it with r2FreeSoftBodyTearEvent.
 * - Ownership: the caller's, until r2FreeSoftBodyTearEvent(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY,
 *   R2_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R2SoftBodyTearEvent *RAPIER_CALL r2EventCollector_TearEvent(const struct R2EventCollector *events, size_t index);

/**
 * Lists the collision events since the last clearing, oldest first, and keeps them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_CollisionEvents(const struct R2EventCollector *events, struct R2CollisionEvent *buffer, size_t capacity);

/**
 * As r2EventCollector_CollisionEvents, with both colliders' user data.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_CollisionEventsWithUserData(const struct R2EventCollector *events, struct R2CollisionEventWithUserData *buffer, size_t capacity);

/**
 * For each of r2EventCollector_CollisionEvents, the parts at its deepest contact. A stop, and an event without
 * contacts such as a sensor's, has R2_NO_PART.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_CollisionEventParts(const struct R2EventCollector *events, struct R2PartPair *buffer, size_t capacity);

/**
 * From the next step on, stores a hit when the colliders of a pair with R2_COLLISION_EVENTS strike each
 * other at more than this speed. Infinity, the default, turns hits off.
 * - `speed`: metres a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2EventCollector_SetHitThreshold(struct R2EventCollector *events, R2Real speed);

/**
 * Lists the hits since the last clearing, oldest first, and keeps them. There are none until
 * r2EventCollector_SetHitThreshold is called.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_HitEvents(const struct R2EventCollector *events, struct R2HitEvent *buffer, size_t capacity);

/**
 * For each of r2EventCollector_HitEvents, the parts at the point that was struck hardest.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_HitEventParts(const struct R2EventCollector *events, struct R2PartPair *buffer, size_t capacity);

/**
 * Lists the force events since the last clearing, oldest first, and keeps them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2EventCollector_ContactForceEvents(const struct R2EventCollector *events, struct R2ContactForceEvent *buffer, size_t capacity);

/**
 * Lists every contact pair, touching or not.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ContactPairs(const struct R2World *world, struct R2ContactPair *buffer, size_t capacity);

/**
 * Lists every pair with a sensor, overlapping or not.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2IntersectionPairs(const struct R2World *world, struct R2IntersectionPair *buffer, size_t capacity);

/**
 * Lists the contact pairs that have this collider on either side.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Collider_ContactPairs(struct R2ColliderHandle handle, struct R2ContactPair *buffer, size_t capacity);

/**
 * Lists the intersection pairs that have this collider on either side.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2Collider_IntersectionPairs(struct R2ColliderHandle handle, struct R2IntersectionPair *buffer, size_t capacity);

/**
 * The pair of these two colliders, in its own order, or R2_NOT_FOUND.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_NOT_FOUND, R2_WORLD_BUSY. Ask
 *   r2LastStatus().
 */
RAPIER_API struct R2ContactPair RAPIER_CALL r2ContactPair(struct R2ColliderHandle collider1, struct R2ColliderHandle collider2);

/**
 * As r2ContactPair, but it is no error if there is none.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalContactPair RAPIER_CALL r2TryContactPair(struct R2ColliderHandle collider1, struct R2ColliderHandle collider2);

/**
 * The pair of a sensor and another collider, in the order of the arguments, or R2_NOT_FOUND.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_NOT_FOUND, R2_WORLD_BUSY. Ask
 *   r2LastStatus().
 */
RAPIER_API struct R2IntersectionPair RAPIER_CALL r2IntersectionPair(struct R2ColliderHandle collider1, struct R2ColliderHandle collider2);

/**
 * As r2IntersectionPair, but it is no error if there is none.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OptionalIntersectionPair RAPIER_CALL r2TryIntersectionPair(struct R2ColliderHandle collider1, struct R2ColliderHandle collider2);

/**
 * Lists the manifolds of a contact pair. R2_NOT_FOUND if there is no such pair.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_NOT_FOUND,
 *   R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ContactManifolds(struct R2ColliderHandle collider1, struct R2ColliderHandle collider2, struct R2ContactManifold *buffer, size_t capacity);

/**
 * Lists the points of all of a contact pair's manifolds. R2_NOT_FOUND if there is no such pair.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_NOT_FOUND,
 *   R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ContactPoints(struct R2ColliderHandle collider1, struct R2ColliderHandle collider2, struct R2ContactPoint *buffer, size_t capacity);

/**
 * Lists the solver contacts of one manifold, carried along to the colliders' present poses. R2_NOT_FOUND
 * if there is no such pair.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_NOT_FOUND,
 *   R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2SolverContacts(struct R2ColliderHandle collider1, struct R2ColliderHandle collider2, size_t manifold_index, struct R2SolverContact *buffer, size_t capacity);

/**
 * Drops the contacts unless they began with collider1's outward normal within `allowed_angle` radians of
 * `allowed_local_n1`, a direction in collider1's frame. Call it in every step. It keeps its state in
 * the manifold's user_data.
 * - `allowed_local_n1`: a direction, in the collider's frame.
 * - `allowed_angle`: radians.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ContactModificationContext_UpdateAsOnewayPlatform(struct R2ContactModificationContext *context, struct R2Vector allowed_local_n1, R2Real allowed_angle);

/**
 * Has friction drive the velocity of collider2, less that of collider1, towards this one, in the world's
 * frame. For a conveyor belt that is collider2, negate the belt's velocity.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ContactModificationContext_SetTangentVelocity(struct R2ContactModificationContext *context, struct R2Vector velocity);

/**
 * Whether both colliders are soft bodies' meshes.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API R2Bool RAPIER_CALL r2ContactModificationContext_IsSoft(const struct R2ContactModificationContext *context);

/**
 * How many contacts the manifold has for the solver.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ContactModificationContext_SolverContactCount(const struct R2ContactModificationContext *context);

/**
 * One of those contacts.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2SolverContact RAPIER_CALL r2ContactModificationContext_SolverContact(const struct R2ContactModificationContext *context, size_t index);

/**
 * Replaces a contact for this step. Its distance counts even if its points are another distance apart.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ContactModificationContext_SetSolverContact(struct R2ContactModificationContext *context, size_t index, const struct R2SolverContact *contact);

/**
 * Drops a contact for this step. The last one takes its index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2ContactModificationContext_RemoveSolverContact(struct R2ContactModificationContext *context, size_t index);

/**
 * As r2Collider_FilterData, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2FilterData RAPIER_CALL r2ReadCollider_FilterData(const struct R2ReadContext *context, struct R2ColliderHandle handle);

/**
 * What the pair filter is shown of the collider.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2FilterData RAPIER_CALL r2Collider_FilterData(struct R2ColliderHandle handle);

/**
 * Installs a copy of the callbacks, which must stay callable until they are replaced or the world is
 * freed. NULL removes them. Existing pairs keep their answers until r2ResetFiltering.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetPairFiltering(struct R2World *world, const struct R2PairFiltering *filtering);

/**
 * A new value has the collider's pairs asked about again in the next update, but for the killed ones.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetFilterData(struct R2ColliderHandle handle, struct R2FilterData value);

/**
 * Has every pair asked about again in the next update, even sleeping ones. The same answer as before
 * disturbs nothing. Another wakes the pair's bodies, and ends its contact with a stop event.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ResetFiltering(struct R2World *world);

/**
 * As r2ResetFiltering, for the pairs of the body's colliders.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ResetFiltering(struct R2RigidBodyHandle handle);

/**
 * As r2ResetFiltering, for the collider's pairs.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_ResetFiltering(struct R2ColliderHandle handle);

/**
 * Gives a tracked pair a new verdict and actions, from the next update on. It stays tracked if the verdict
 * has R2_PAIR_NOTIFY and does not kill it; otherwise it gets its pairLost. Fails with R2_NOT_FOUND for a
 * pair that is not tracked.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_NOT_FOUND, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2SetPairStatus(struct R2World *world, uint64_t pair, uint32_t verdict, uint32_t actions);

/**
 * From now on a contact holds only if it begins within the angle of the normal. Whatever comes from
 * elsewhere passes through without a push or an event, and is held once it is clear on the solid side.
 * A new value judges the present contacts afresh, and wakes what rests on the collider.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetOneWay(struct R2ColliderHandle handle, struct R2OneWay value);

/**
 * As it was set; all zero at first.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2OneWay RAPIER_CALL r2Collider_OneWay(struct R2ColliderHandle handle);

/**
 * Makes the collider a belt: to friction, its surface moves at this velocity, given in the collider's
 * frame. The part along a contact's normal is left out. What it drags wakes, and stays awake.
 * - `local_velocity`: metres a second, in the collider's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetSurfaceVelocity(struct R2ColliderHandle handle, struct R2Vector local_velocity);

/**
 * In the collider's frame; zero at first.
 * - Result: metres a second, in the collider's frame.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2Vector RAPIER_CALL r2Collider_SurfaceVelocity(struct R2ColliderHandle handle);

/**
 * Contacts resist rolling, and spinning on the spot, with a torque of up to `value` times their normal
 * force. It is a length: the usual coefficient times the wheel's radius. A pair has the larger of its two.
 * - `value`: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetRollingResistance(struct R2ColliderHandle handle, R2Real value);

/**
 * Zero at first.
 * - Result: metres.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API R2Real RAPIER_CALL r2Collider_RollingResistance(struct R2ColliderHandle handle);

/**
 * Gives part `i` of the shape `materials[indices[i]]` in place of the collider's friction and
 * restitution. There must be an index for each triangle, segment or child. The arrays are copied.
 * Two counts of 0 take the materials away, and so does a new shape. Voxels give R2_UNSUPPORTED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2Collider_SetPartMaterials(struct R2ColliderHandle handle, const struct R2PartMaterial *materials, size_t material_count, const uint16_t *indices, size_t index_count);

/**
 * The material of one part, which is the collider's own unless the parts were given theirs.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2PartMaterial RAPIER_CALL r2Collider_PartMaterial(struct R2ColliderHandle handle, uint32_t part);

/**
 * Still water below y = 0, with a density of 1000, drags of 0.1 and 1, and a wave damping of 0.2. Colliders have
 * a density of 1 unless you set another.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Fluid RAPIER_CALL r2DefaultFluid(void);

/**
 * An explosion at the origin with a radius of 1, a falloff distance of 4 and an impulse per area of 10.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2Explosion RAPIER_CALL r2DefaultExplosion(void);

/**
 * As r2RigidBody_SubmergedVolume, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2SubmergedVolume RAPIER_CALL r2ReadRigidBody_SubmergedVolume(const struct R2ReadContext *context, struct R2RigidBodyHandle handle, struct R2Plane surface);

/**
 * What lies behind the plane `surface` of the body's enabled colliders, sensors left out.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2SubmergedVolume RAPIER_CALL r2RigidBody_SubmergedVolume(struct R2RigidBodyHandle handle, struct R2Plane surface);

/**
 * As r2Collider_SubmergedVolume, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE. Ask r2LastStatus().
 */
RAPIER_API struct R2SubmergedVolume RAPIER_CALL r2ReadCollider_SubmergedVolume(const struct R2ReadContext *context, struct R2ColliderHandle handle, struct R2Plane surface);

/**
 * What lies behind the plane `surface` of the collider's shape, its round border included.
 * - Ownership: none passes.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY. Ask r2LastStatus().
 */
RAPIER_API struct R2SubmergedVolume RAPIER_CALL r2Collider_SubmergedVolume(struct R2ColliderHandle handle, struct R2Plane surface);

/**
 * Adds the fluid's lift and drag on a dynamic body, as forces for the next step only. Call it before every step,
 * after setting the time step and the body's other forces, and also while the body sleeps. Pass 1 for `wake_up`
 * only when the fluid has changed, since that keeps the body from sleeping.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2RigidBody_ApplyBuoyancy(struct R2RigidBodyHandle handle, const struct R2Fluid *fluid, R2Bool wake_up);

/**
 * Strikes and wakes the dynamic bodies and soft bodies that have a solid collider in reach. Nothing shields a
 * collider, but `options` can leave it out; NULL leaves out nothing. A predicate may use only r2Read* functions.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_WORLD_BUSY.
 */
RAPIER_API R2Status RAPIER_CALL r2ApplyExplosion(struct R2World *world, const struct R2QueryOptions *options, const struct R2Explosion *explosion);

/**
 * Cuts a shape into triangles, and into lines where it has no area. A circle gets `subdivisions`
 * pieces, from 3 to 4096. A half-space becomes a patch, and a round 3D shape loses its border.
 * - Ownership: the caller's, until r2FreeShapeMesh(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2ShapeMesh *RAPIER_CALL r2SharedShape_Tessellate(const struct R2SharedShape *shape, uint32_t subdivisions);

/**
 * As r2SharedShape_Tessellate, but a round 3D shape keeps its border too. That gets at most 64 pieces to a circle.
 * - Ownership: the caller's, until r2FreeShapeMesh(). No pointer of yours is kept.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_UNSUPPORTED, R2_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R2ShapeMesh *RAPIER_CALL r2SharedShape_TessellateWithBorder(const struct R2SharedShape *shape, uint32_t subdivisions);

/**
 * Lists three vertices for each triangle, counter-clockwise from outside.
 * - `buffer`: metres, in the shape's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL. Ask
 *   r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ShapeMesh_Triangles(const struct R2ShapeMesh *mesh, struct R2Vector *buffer, size_t capacity);

/**
 * Lists two vertices for each line.
 * - `buffer`: metres, in the shape's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL. Ask
 *   r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2ShapeMesh_Lines(const struct R2ShapeMesh *mesh, struct R2Vector *buffer, size_t capacity);

/**
 * NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R2_INVALID_ARGUMENT, R2_INVALID_HANDLE.
 */
RAPIER_API R2Status RAPIER_CALL r2FreeShapeMesh(struct R2ShapeMesh *mesh);

/**
 * The style that r2DebugRender uses.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2DebugRenderStyle RAPIER_CALL r2DefaultDebugRenderStyle(void);

/**
 * Lists the lines that the R2_DEBUG_* bits of `mode` ask for, in the default style.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2DebugRender(const struct R2World *world, uint32_t mode, struct R2DebugLine *buffer, size_t capacity);

/**
 * As r2DebugRender, in a style of your own. NULL means the default.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R2_NULL_POINTER, R2_INVALID_ARGUMENT, R2_INVALID_HANDLE, R2_BUFFER_TOO_SMALL, R2_WORLD_BUSY.
 *   Ask r2LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r2DebugRenderWithStyle(const struct R2World *world, uint32_t mode, const struct R2DebugRenderStyle *style, struct R2DebugLine *buffer, size_t capacity);

/**
 * The library's version, as X.Y.Z+c.1. The text is static.
 * - Ownership: the result is the library's memory.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API const char *RAPIER_CALL r2Version(void);

/**
 * "release" or "debug". The text is static.
 * - Ownership: the result is the library's memory.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API const char *RAPIER_CALL r2BuildProfile(void);

/**
 * How the library was built.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2BuildInfo RAPIER_CALL r2BuildInfo(void);

/**
 * What the library can do.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2BuildFeatures RAPIER_CALL r2BuildFeatures(void);

/**
 * The sizes of the larger structs, for a binding to check its own against.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R2PodLayout RAPIER_CALL r2PodLayout(void);

/**
 * Fails with R2_INVALID_ARGUMENT unless header and library agree. Pass R2_ABI_VERSION, R2_DIMENSION, the
 * sizes of R2Real, R2Vector and R2Pose, and R2_ABI_FEATURES.
 * - Ownership: none passes.
 * - Failures: R2_INVALID_ARGUMENT.
 */
RAPIER_API R2Status RAPIER_CALL r2CheckAbi(uint32_t version, uint32_t dimension, size_t real_size, size_t vector_size, size_t pose_size, uint32_t features);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIPOSTE2D_H */
