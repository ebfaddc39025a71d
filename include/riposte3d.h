#ifndef RIPOSTE3D_H
#define RIPOSTE3D_H

/** @file
 * Made from src/capi by `cargo xtask headers`. Do not edit. Include riposte.h, not this. */

#include "riposte_config.h"

/**
 * The call succeeded.
 */
#define R3_OK 0

/**
 * A pointer that is needed was NULL.
 */
#define R3_NULL_POINTER 1

/**
 * A value was out of range, not finite, unknown or misaligned.
 */
#define R3_INVALID_ARGUMENT 2

/**
 * A handle or an opaque pointer names nothing that is alive, or belongs to another world.
 */
#define R3_INVALID_HANDLE 3

/**
 * The results do not fit. Nothing was written, and the call returned how many there are.
 */
#define R3_BUFFER_TOO_SMALL 4

/**
 * The object, or this build, cannot do what was asked.
 */
#define R3_UNSUPPORTED 5

/**
 * A bug in the library. A world that the call was changing can now only be freed.
 */
#define R3_PANIC 6

/**
 * What was asked for does not exist, as when a ray hits nothing.
 */
#define R3_NOT_FOUND 7

/**
 * Another call, on this thread or another, is using the world in a way that excludes this one.
 */
#define R3_WORLD_BUSY 8

/**
 * The call would pass the world's memory budget, or the allocator refused. Nothing has changed; after a step,
 * no time has passed.
 */
#define R3_OUT_OF_MEMORY 9

/**
 * The number of coordinates in an R3Vector.
 */
#define R3_DIMENSION 3

/**
 * Leaves out colliders on fixed bodies, and those without a parent.
 */
#define R3_QUERY_EXCLUDE_FIXED 1

/**
 * Leaves out colliders on kinematic bodies of both kinds.
 */
#define R3_QUERY_EXCLUDE_KINEMATIC 2

/**
 * Leaves out colliders on dynamic bodies.
 */
#define R3_QUERY_EXCLUDE_DYNAMIC 4

/**
 * Leaves out sensors.
 */
#define R3_QUERY_EXCLUDE_SENSORS 8

/**
 * Leaves out all but sensors.
 */
#define R3_QUERY_EXCLUDE_SOLIDS 16

/**
 * Keeps only colliders on dynamic bodies.
 */
#define R3_QUERY_ONLY_DYNAMIC 3

/**
 * Keeps only colliders on kinematic bodies.
 */
#define R3_QUERY_ONLY_KINEMATIC 5

/**
 * Keeps only colliders on fixed bodies, and those without a parent.
 */
#define R3_QUERY_ONLY_FIXED 6

/**
 * In place of a part's number, where there is none.
 */
#define R3_NO_PART 4294967295

/**
 * The part of the shape that was hit is not known.
 */
#define R3_FEATURE_UNKNOWN 0

/**
 * A vertex. Rays report the face that they cross instead.
 */
#define R3_FEATURE_VERTEX 1

/**
 * An edge. Rays report the face that they cross instead.
 */
#define R3_FEATURE_EDGE 2

/**
 * A face was hit.
 */
#define R3_FEATURE_FACE 3

/**
 * The search ran out of iterations. The time is safe to move for, but may be early.
 */
#define R3_SHAPE_CAST_OUT_OF_ITERATIONS 0

/**
 * The time of impact was found.
 */
#define R3_SHAPE_CAST_CONVERGED 1

/**
 * A numerical failure. No cast in this library reports it.
 */
#define R3_SHAPE_CAST_FAILED 2

/**
 * The shapes overlapped, or were within the target distance, from the start.
 */
#define R3_SHAPE_CAST_PENETRATING 3

/**
 * The low word of the collider's user data, which is exact below 2^53.
 */
#define R3_FIELD_USER_DATA 0

/**
 * The low word of the parent's user data; 0 without a parent.
 */
#define R3_FIELD_BODY_USER_DATA 1

/**
 * How fast the parent's centre of mass moves; 0 without a parent.
 */
#define R3_FIELD_SPEED 2

/**
 * 1 if the parent is a dynamic or kinematic body that sleeps, and otherwise 0.
 */
#define R3_FIELD_SLEEPING 3

/**
 * A box from `a` to `b`, which may be flat.
 */
#define R3_REGION_AABB 0

/**
 * A ball around `a` of radius `extent`, which may be 0.
 */
#define R3_REGION_BALL 1

/**
 * The points `a + b * t` for `t` from 0 to `extent`, which may be infinite. Shapes count as solid.
 */
#define R3_REGION_RAY 2

/**
 * `shape` at `pose`.
 */
#define R3_REGION_SHAPE 3

/**
 * Bounded by `planes`. Only a collider that is entirely beyond one of them misses it.
 */
#define R3_REGION_FRUSTUM 4

/**
 * Every match touches the region.
 */
#define R3_ROLE_ALL 0

/**
 * Every match touches one or more of the regions that have this role.
 */
#define R3_ROLE_ANY 1

/**
 * No match touches the region.
 */
#define R3_ROLE_NONE 2

/**
 * New user data stops a member with the old value and starts it with the new.
 */
#define R3_OBSERVE_USER_DATA 1

/**
 * The members are bodies: those with at least one matching collider.
 */
#define R3_OBSERVE_BODIES 2

/**
 * The subject has become a member.
 */
#define R3_OBSERVER_START 0

/**
 * The subject is a member no longer.
 */
#define R3_OBSERVER_STOP 1

/**
 * Controls movement along the world's X axis.
 */
#define R3_AXES_MASK_LIN_X 1

/**
 * Controls movement along the world's Y axis.
 */
#define R3_AXES_MASK_LIN_Y 2

/**
 * Controls movement along the world's Z axis.
 */
#define R3_AXES_MASK_LIN_Z 4

/**
 * Controls rotation about the world's X axis.
 */
#define R3_AXES_MASK_ANG_X 8

/**
 * Controls rotation about the world's Y axis.
 */
#define R3_AXES_MASK_ANG_Y 16

/**
 * Controls rotation about the world's Z axis, which is the only rotation in 2D.
 */
#define R3_AXES_MASK_ANG_Z 32

/**
 * `radius`.
 */
#define R3_SHAPE_DESC_BALL 0

/**
 * Half extents in `a`.
 */
#define R3_SHAPE_DESC_CUBOID 1

/**
 * Half extents in `a`, and the border in `radius`.
 */
#define R3_SHAPE_DESC_ROUND_CUBOID 2

/**
 * From `a` to `b`, with `radius`.
 */
#define R3_SHAPE_DESC_CAPSULE 3

/**
 * From `a` to `b`.
 */
#define R3_SHAPE_DESC_SEGMENT 4

/**
 * With corners `a`, `b` and `c`.
 */
#define R3_SHAPE_DESC_TRIANGLE 5

/**
 * The outward normal in `a`.
 */
#define R3_SHAPE_DESC_HALFSPACE 6

/**
 * Around `vertices`.
 */
#define R3_SHAPE_DESC_CONVEX_HULL 7

/**
 * `vertices`, `triangles` and `flags`.
 */
#define R3_SHAPE_DESC_TRIMESH 8

/**
 * `vertices`, `edges` and `flags`.
 */
#define R3_SHAPE_DESC_POLYLINE 9

/**
 * The geometry of `sharedShape`.
 */
#define R3_SHAPE_DESC_SHARED 10

/**
 * `heights`, `rows`, `columns`, `scale` and `flags`.
 */
#define R3_SHAPE_DESC_HEIGHTFIELD 11

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R3_SHAPE_DESC_CYLINDER 12

/**
 * `halfHeight` and `radius`; 3D only.
 */
#define R3_SHAPE_DESC_CONE 13

/**
 * `children`.
 */
#define R3_SHAPE_DESC_COMPOUND 14

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R3_SHAPE_DESC_ROUND_CYLINDER 15

/**
 * `halfHeight`, `radius` and `borderRadius`; 3D only.
 */
#define R3_SHAPE_DESC_ROUND_CONE 16

/**
 * Changes nothing: neighbours are always found.
 */
#define R3_TRIMESH_HALF_EDGE_TOPOLOGY 1

/**
 * Changes nothing.
 */
#define R3_TRIMESH_CONNECTED_COMPONENTS 2

/**
 * Changes nothing: any topology collides correctly.
 */
#define R3_TRIMESH_DELETE_BAD_TOPOLOGY_TRIANGLES 4

/**
 * The triangles are counter-clockwise from outside, so a 3D mesh contains points.
 */
#define R3_TRIMESH_ORIENTED 8

/**
 * Always in effect.
 */
#define R3_TRIMESH_MERGE_DUPLICATE_VERTICES 16

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R3_TRIMESH_DELETE_DEGENERATE_TRIANGLES 32

/**
 * Always in effect; the other triangles keep their indices.
 */
#define R3_TRIMESH_DELETE_DUPLICATE_TRIANGLES 64

/**
 * Internal edges are always fixed. With R3_TRIMESH_ORIENTED, makes a 3D mesh's contacts one-sided.
 */
#define R3_TRIMESH_FIX_INTERNAL_EDGES 144

/**
 * Changes nothing.
 */
#define R3_TRIMESH_DEFORMABLE 256

/**
 * Keeps contacts two-sided, as they are by default.
 */
#define R3_TRIMESH_FIX_INTERNAL_EDGES_TWO_SIDED 656

/**
 * Changes nothing.
 */
#define R3_POLYLINE_DEFORMABLE 2

/**
 * Always in effect.
 */
#define R3_HEIGHTFIELD_FIX_INTERNAL_EDGES 1

/**
 * State bit: teleports the body to `position`, as r3RigidBody_SetPosition does.
 */
#define R3_STATE_POSITION 1

/**
 * State bit: makes `position` the target of a position-based kinematic body, as
 * r3RigidBody_SetNextKinematicPosition does.
 */
#define R3_STATE_NEXT_KINEMATIC_POSITION 2

/**
 * State bit: sets `linvel`.
 */
#define R3_STATE_LINVEL 4

/**
 * State bit: sets `angvel`.
 */
#define R3_STATE_ANGVEL 8

/**
 * Body type: moved by forces and contacts.
 */
#define R3_DYNAMIC 0

/**
 * Body type: never moves, unless it is teleported.
 */
#define R3_FIXED 1

/**
 * Body type: goes to the next pose it is given, whatever is in the way.
 */
#define R3_KINEMATIC_POSITION_BASED 2

/**
 * Body type: keeps the velocity it is given, whatever is in the way.
 */
#define R3_KINEMATIC_VELOCITY_BASED 3

/**
 * Locked-axes bit: forces and contacts cannot move the body along the world's X axis.
 */
#define R3_LOCK_TRANSLATION_X 1

/**
 * Locked-axes bit: forces and contacts cannot move the body along the world's Y axis.
 */
#define R3_LOCK_TRANSLATION_Y 2

/**
 * Locked-axes bit: forces and contacts cannot move the body along the world's Z axis.
 */
#define R3_LOCK_TRANSLATION_Z 4

/**
 * Locked-axes bit: forces and contacts cannot turn the body about the world's X axis.
 */
#define R3_LOCK_ROTATION_X 8

/**
 * Locked-axes bit: forces and contacts cannot turn the body about the world's Y axis.
 */
#define R3_LOCK_ROTATION_Y 16

/**
 * Locked-axes bit: forces and contacts cannot turn the body about the world's Z axis.
 */
#define R3_LOCK_ROTATION_Z 32

/**
 * Mass mode: `density` times the shape's volume.
 */
#define R3_MASS_DENSITY 0

/**
 * Mass mode: `mass`, spread evenly through the shape.
 */
#define R3_MASS_TOTAL 1

/**
 * Mass mode: `massProperties`, whatever the shape.
 */
#define R3_MASS_PROPERTIES 2

/**
 * Events bit: report when it starts and stops touching another collider.
 */
#define R3_COLLISION_EVENTS 1

/**
 * Events bit: report contact forces above its threshold.
 */
#define R3_CONTACT_FORCE_EVENTS 2

/**
 * Hooks bit: ask filter_contact_pair about its solid pairs.
 */
#define R3_FILTER_CONTACT_PAIRS 1

/**
 * Hooks bit: ask filter_intersection_pair about its pairs with a sensor.
 */
#define R3_FILTER_INTERSECTION_PAIR 2

/**
 * Hooks bit: pass its manifolds to the two modification hooks.
 */
#define R3_MODIFY_SOLVER_CONTACTS 4

/**
 * Combine rule: the mean of the two values. Of two colliders' rules, the higher number applies.
 */
#define R3_COMBINE_AVERAGE 0

/**
 * Combine rule: the smaller value.
 */
#define R3_COMBINE_MIN 1

/**
 * Combine rule: the product.
 */
#define R3_COMBINE_MULTIPLY 2

/**
 * Combine rule: the larger value.
 */
#define R3_COMBINE_MAX 3

/**
 * Combine rule: the sum, but at most 1.
 */
#define R3_COMBINE_CLAMPED_SUM 4

/**
 * Combine rule: the square root of the product.
 */
#define R3_COMBINE_GEOMETRIC_MEAN 5

/**
 * Group test: each side's filter has to admit the other.
 */
#define R3_GROUPS_AND 0

/**
 * Group test: one side's filter is enough, provided both sides choose this test.
 */
#define R3_GROUPS_OR 1

/**
 * Collision types: dynamic bodies against dynamic ones.
 */
#define R3_COLLISION_TYPES_DYNAMIC_DYNAMIC 1

/**
 * Collision types: dynamic bodies against kinematic ones.
 */
#define R3_COLLISION_TYPES_DYNAMIC_KINEMATIC 12

/**
 * Collision types: dynamic bodies against fixed ones.
 */
#define R3_COLLISION_TYPES_DYNAMIC_FIXED 2

/**
 * Collision types: kinematic bodies against kinematic ones.
 */
#define R3_COLLISION_TYPES_KINEMATIC_KINEMATIC 52224

/**
 * Collision types: kinematic bodies against fixed ones.
 */
#define R3_COLLISION_TYPES_KINEMATIC_FIXED 8704

/**
 * Collision types: fixed bodies against fixed ones.
 */
#define R3_COLLISION_TYPES_FIXED_FIXED 32

/**
 * Collision types: dynamic bodies against all. A collider without a parent counts as fixed.
 */
#define R3_COLLISION_TYPES_DEFAULT 15

/**
 * The number of axes that a joint has.
 */
#define R3_JOINT_DOF_COUNT 6

/**
 * Joint axis: along X of frame 1. An axis is an index; its bit in a mask is 1 << axis.
 */
#define R3_AXIS_LIN_X 0

/**
 * Joint axis: along Y of frame 1.
 */
#define R3_AXIS_LIN_Y 1

/**
 * Joint axis: along Z of frame 1.
 */
#define R3_AXIS_LIN_Z 2

/**
 * Joint axis: about X of frame 1.
 */
#define R3_AXIS_ANG_X 3

/**
 * Joint axis: about Y of frame 1.
 */
#define R3_AXIS_ANG_Y 4

/**
 * Joint axis: about Z of frame 1.
 */
#define R3_AXIS_ANG_Z 5

/**
 * Locked axes: all.
 */
#define R3_JOINT_FIXED_AXES 63

/**
 * Locked axes: all but R3_AXIS_ANG_X.
 */
#define R3_JOINT_REVOLUTE_AXES 55

/**
 * Locked axes: all but R3_AXIS_LIN_X.
 */
#define R3_JOINT_PRISMATIC_AXES 62

/**
 * Locked axes: the linear ones.
 */
#define R3_JOINT_SPHERICAL_AXES 7

/**
 * Motor model: stiffness and damping give an acceleration, so they act alike on every mass.
 */
#define R3_MOTOR_ACCELERATION_BASED 0

/**
 * Motor model: stiffness and damping give a force or a torque.
 */
#define R3_MOTOR_FORCE_BASED 1

/**
 * The R3_MULTIBODY_* bits are options for inserting a robot. With this one, no force changes its joints' rates.
 */
#define R3_MULTIBODY_JOINTS_ARE_KINEMATIC 1

/**
 * No two bodies of one of its trees collide, unless its file makes a pair of their geoms.
 */
#define R3_MULTIBODY_DISABLE_SELF_CONTACTS 2

/**
 * Leaves out its equalities and mimic joints.
 */
#define R3_MULTIBODY_SKIP_LOOP_CLOSURES 4

/**
 * Leaves out the dry friction of its joints and tendons. Springs, damping and actuators stay.
 */
#define R3_MULTIBODY_SKIP_JOINT_MOTORS 8

/**
 * Leaves out the limits of its joints and tendons.
 */
#define R3_MULTIBODY_SKIP_JOINT_LIMITS 16

/**
 * Leaves out the springs of its joints and tendons.
 */
#define R3_MULTIBODY_SKIP_JOINT_SPRINGS 32

/**
 * The control is the actuator's input.
 */
#define R3_ACTIVATION_NONE 0

/**
 * The input is the control's integral.
 */
#define R3_ACTIVATION_INTEGRATOR 1

/**
 * The input follows the control with a lag.
 */
#define R3_ACTIVATION_FILTER 2

/**
 * Keeps the triangles, with the R3_TRIMESH_* flags.
 */
#define R3_MESH_CONVERTER_TRIMESH 0

/**
 * A box along the vertices' principal axes.
 */
#define R3_MESH_CONVERTER_OBB 1

/**
 * A box along the file's axes.
 */
#define R3_MESH_CONVERTER_AABB 2

#define R3_MESH_CONVERTER_CONVEX_HULL 3

#define R3_MESH_CONVERTER_CONVEX_DECOMPOSITION 4

/**
 * The world, and then the file's bodies depth first. There are no spacers among them.
 */
#define R3_ROBOT_BODIES 0

/**
 * The joints that move. A free root counts as one.
 */
#define R3_ROBOT_JOINTS 1

/**
 * The shapes, whether they collide or not.
 */
#define R3_ROBOT_GEOMS 2

/**
 * Frames on bodies, which include the URDF links that were squeezed away.
 */
#define R3_ROBOT_SITES 3

#define R3_ROBOT_TENDONS 4

#define R3_ROBOT_ACTUATORS 5

#define R3_ROBOT_SENSORS 6

#define R3_ROBOT_KEYFRAMES 7

/**
 * What the load left out. Each one's name is a line of text with its file, its line and what it was.
 */
#define R3_ROBOT_IGNORED 8

/**
 * Three positions, then a rotation as w, x, y and z. Its velocities are its origin's, then its spin in its body's frame.
 */
#define R3_ROBOT_JOINT_FREE 0

/**
 * A rotation as w, x, y and z. Its velocities are the spin in its body's frame.
 */
#define R3_ROBOT_JOINT_BALL 1

#define R3_ROBOT_JOINT_SLIDE 2

#define R3_ROBOT_JOINT_HINGE 3

/**
 * Two slides and a hinge.
 */
#define R3_ROBOT_JOINT_PLANAR 4

/**
 * Body type: the proxy of a soft body's cluster. It follows the particles, and otherwise counts as dynamic. No body
 * can be given this type.
 */
#define R3_SOFT_FRAME 4

/**
 * Soft body kind: `positions`, with only the elements that are given.
 */
#define R3_SOFT_DESC_PARTICLES 0

/**
 * Soft body kind: `nx` particles from `a` to `b`.
 */
#define R3_SOFT_DESC_ROPE 1

/**
 * Soft body kind, 2D only: a box of cells about `a`, with half extents `b` and `nx` by `ny` particles.
 */
#define R3_SOFT_DESC_GRID 2

/**
 * Soft body kind, 3D only: `nx` by `ny` particles from `a`, at steps of `du` and `dv`.
 */
#define R3_SOFT_DESC_CLOTH 3

/**
 * Soft body kind, 3D only: a box of cells about `a`, with half extents `b` and `nx` by `ny` by `nz` particles.
 */
#define R3_SOFT_DESC_CUBOID 4

/**
 * Soft body kind: the hollow mesh of `positions` and `surface`, with shape matching.
 */
#define R3_SOFT_DESC_SURFACE 5

/**
 * Soft body kind, 2D only: a ring of `nx` particles at `radius` about `a`.
 */
#define R3_SOFT_DESC_DISK 6

/**
 * Soft body kind, 3D only: a hollow icosahedron of `radius` about `a`, subdivided `nx` times, at most 6.
 */
#define R3_SOFT_DESC_SPHERE 7

/**
 * Soft body kind, 3D only: `ny` rings of `nx` particles from `a` along `b`, from `radius` to `radiusEnd`.
 */
#define R3_SOFT_DESC_CLOTH_TUBE 8

/**
 * Soft body kind: cells that fill the mesh of `positions` and `surface`, as `meshing` says.
 */
#define R3_SOFT_DESC_VOLUMETRIC 9

/**
 * Soft body kind: a cloth with a softness for each direction of its threads.
 */
#define R3_SOFT_DESC_CLOTH_ANISOTROPIC 12

/**
 * Cell model: a spring on the volume alone. Edges hold the shape.
 */
#define R3_SOFT_CELL_VOLUME 0

/**
 * Cell model: linear elasticity in a frame that turns with the cell.
 */
#define R3_SOFT_CELL_COROTATIONAL 1

/**
 * Cell model: rubber-like elasticity, for large strains.
 */
#define R3_SOFT_CELL_NEO_HOOKEAN 2

/**
 * Soft body solver: the default. One solver serves both choices.
 */
#define R3_SOFT_SOLVER_CONSTRAINTS 0

/**
 * Soft body solver: stored and returned, and acts as the default.
 */
#define R3_SOFT_SOLVER_FEM 1

/**
 * Plastic flow: edges keep both shortening and lengthening.
 */
#define R3_SOFT_EDGE_PLASTIC_FLOW_BOTH 0

/**
 * Plastic flow: edges keep only shortening.
 */
#define R3_SOFT_EDGE_PLASTIC_FLOW_COMPRESSION 1

/**
 * Plastic flow: edges keep only lengthening.
 */
#define R3_SOFT_EDGE_PLASTIC_FLOW_TENSION 2

/**
 * Binding: each vertex keeps its barycentric weights in the nearest cell that lies wholly in the cluster.
 */
#define R3_SOFT_BINDING_SKINNED 0

/**
 * Binding: each vertex follows the particle that is listed for it.
 */
#define R3_SOFT_BINDING_DIRECT 1

/**
 * Binding: each vertex follows the cluster's nearest particle.
 */
#define R3_SOFT_BINDING_DIRECT_BY_POSITION 2

/**
 * Tidying the spatial index and finding new pairs in it, with the pair filter.
 */
#define R3_PHASE_FIND_PAIRS 0

/**
 * Measuring pairs, with their hooks and collision events.
 */
#define R3_PHASE_CONTACTS 1

/**
 * Waking, joining and splitting islands, and putting them to sleep.
 */
#define R3_PHASE_ISLANDS 2

/**
 * Solving contacts and joints, and moving bodies, their colliders and their boxes in the index.
 */
#define R3_PHASE_SOLVER 3

/**
 * Continuous collision detection.
 */
#define R3_PHASE_CCD 4

/**
 * The rest of the step, such as kinematic targets and force events.
 */
#define R3_PHASE_OTHER 5

/**
 * The dynamic and kinematic bodies that are awake.
 */
#define R3_COUNTER_AWAKE_BODIES 0

/**
 * Contact and sensor pairs, touching or not, awake or not.
 */
#define R3_COUNTER_PAIRS 1

/**
 * Those of the pairs that have a contact, or overlap if one is a sensor.
 */
#define R3_COUNTER_TOUCHING_PAIRS 2

/**
 * The solver contacts of all pairs.
 */
#define R3_COUNTER_CONTACT_POINTS 3

/**
 * The joints that the last step solved, if the counters were on.
 */
#define R3_COUNTER_SOLVED_JOINTS 4

/**
 * The colliders that the last step swept because they were fast, if the counters were on.
 */
#define R3_COUNTER_SWEPT_COLLIDERS 5

/**
 * The colliders that looked for new neighbours in the last step, if the counters were on.
 */
#define R3_COUNTER_RELISTED_COLLIDERS 6

/**
 * Rigid bodies, and their islands.
 */
#define R3_MEMORY_BODIES 0

/**
 * Colliders, without their shapes.
 */
#define R3_MEMORY_COLLIDERS 1

/**
 * The shapes that were built from descriptions or opened from a snapshot. Shared shapes belong to no world.
 */
#define R3_MEMORY_SHAPES 2

/**
 * Impulse and multibody joints.
 */
#define R3_MEMORY_JOINTS 3

/**
 * The spatial index.
 */
#define R3_MEMORY_INDEX 4

/**
 * Pairs, their contacts, and the collision events that steps have put in collectors.
 */
#define R3_MEMORY_CONTACTS 5

/**
 * The working memory of the solver and of CCD.
 */
#define R3_MEMORY_SOLVER 6

/**
 * Observers, their members and their queued events.
 */
#define R3_MEMORY_OBSERVERS 7

/**
 * Soft bodies and their meshes.
 */
#define R3_MEMORY_SOFT_BODIES 8

/**
 * The rest.
 */
#define R3_MEMORY_OTHER 9

/**
 * Friction model: sliding and twisting are resisted once, at the centre of each manifold.
 */
#define R3_FRICTION_MODEL_SIMPLIFIED 0

/**
 * Friction model: sliding is resisted at every contact point.
 */
#define R3_FRICTION_MODEL_COULOMB 1

/**
 * For `overlapPatchConstraints`, which has no effect.
 */
#define R3_SOFT_PATCH_CONSTRAINTS_KEEP 0

/**
 * For `overlapPatchConstraints`, which has no effect.
 */
#define R3_SOFT_PATCH_CONSTRAINTS_STAND_DOWN 1

/**
 * For `overlapPatchConstraints`, which has no effect.
 */
#define R3_SOFT_PATCH_CONSTRAINTS_ALONG_NORMAL 2

/**
 * Collision event flag: one of the colliders is a sensor.
 */
#define R3_COLLISION_EVENT_SENSOR 1

/**
 * Collision event flag: they stopped touching because one was removed or disabled.
 */
#define R3_COLLISION_EVENT_REMOVED 2

/**
 * Verdict: the pair collides. It is asked about again when a filter input changes, or after a reset.
 */
#define R3_PAIR_DEFAULT 0

/**
 * Verdict bit: the pair is ignored until its bounds have parted and met again, or until a reset.
 */
#define R3_PAIR_KILL 1

/**
 * Verdict bit: as R3_PAIR_KILL, which it overrules, but a change of a filter input also has it asked again.
 */
#define R3_PAIR_SUPPRESS 2

/**
 * Verdict bit, for the shader: pairFound decides instead.
 */
#define R3_PAIR_CALLBACK 4

/**
 * Verdict bits, for pairFound: the pair is tracked, so it takes r3SetPairStatus and gets one pairLost.
 */
#define R3_PAIR_NOTIFY 12

/**
 * Pair action: its contacts carry forces.
 */
#define R3_PAIR_ACTION_SOLVE 1

/**
 * Pair action: its manifolds go through the modification hooks.
 */
#define R3_PAIR_ACTION_MODIFY_CONTACTS 2

/**
 * Pair action: it reports when it starts and stops touching.
 */
#define R3_PAIR_ACTION_COLLISION_EVENTS 4

/**
 * Pair action: it reports forces. If neither collider asks for that, the lower of their thresholds counts.
 */
#define R3_PAIR_ACTION_FORCE_EVENTS 8

/**
 * Pair action: continuous collision detection may consider it. Set at first.
 */
#define R3_PAIR_ACTION_CCD 16

/**
 * The outline of each collider.
 */
#define R3_DEBUG_COLLIDER_SHAPES 1

/**
 * Each dynamic body's axes, from its centre of mass: X red, Y green and Z blue.
 */
#define R3_DEBUG_RIGID_BODY_AXES 2

/**
 * For each multibody joint, a line from each centre of mass to its anchor, and one between the anchors.
 */
#define R3_DEBUG_MULTIBODY_JOINTS 4

/**
 * The same lines for each impulse joint.
 */
#define R3_DEBUG_IMPULSE_JOINTS 8

/**
 * The normal at each point that the solver acts on.
 */
#define R3_DEBUG_SOLVER_CONTACTS 16

/**
 * For each contact, the line between its two points, and its normal.
 */
#define R3_DEBUG_CONTACTS 32

/**
 * The box around each collider.
 */
#define R3_DEBUG_COLLIDER_AABBS 64

/**
 * Each soft body's structural edges and its cells' edges, and the axes of each cluster but the first.
 */
#define R3_DEBUG_SOFT_BODIES 128

/**
 * The normals at the vertices and edges of 3D meshes, at the vertices of 2D polylines, and on height fields.
 */
#define R3_DEBUG_PSEUDO_NORMALS 256

/**
 * Accepted, and draws nothing: overlaps of soft bodies are not resolved by volume.
 */
#define R3_DEBUG_SOFT_VOLUME_CONTACTS 512

/**
 * The lines of R3_DEBUG_SOFT_BODIES, with each edge coloured by how near it is to tearing.
 */
#define R3_DEBUG_SOFT_BODY_STRESS 1024

/**
 * Changes when a function or a struct changes incompatibly.
 */
#define R3_ABI_VERSION 1

/**
 * Feature bit: a field `fem` in R3SoftBodiesSettings, which this library does not have. It has the functions.
 */
#define R3_ABI_FEATURE_FEM 1

/**
 * Feature bit: robot file loaders. This library's change no struct, so its header does not assume the bit.
 */
#define R3_ABI_FEATURE_ROBOTICS 2

/**
 * The R3_ABI_FEATURE_* bits that this header assumes.
 */
#define R3_ABI_FEATURES 0

/**
 * Bytes that the library has made, and that do not change.
 */
typedef struct R3Bytes R3Bytes;

/**
 * A moment that a world can go back to, without its callbacks and threads. It costs memory for what has changed since.
 */
typedef struct R3Checkpoint R3Checkpoint;

/**
 * Lets a hook edit one manifold. It is valid until the hook returns, on the hook's thread; anywhere else
 * it gives R3_INVALID_HANDLE.
 */
typedef struct R3ContactModificationContext R3ContactModificationContext;

/**
 * Carries one body, the chassis, on wheels that are rays.
 */
typedef struct R3DynamicRayCastVehicleController R3DynamicRayCastVehicleController;

/**
 * Gathers the events of the steps that it is given to, until it is cleared.
 */
typedef struct R3EventCollector R3EventCollector;

/**
 * Finds how far a shape can walk, jump or fall. It keeps its settings and what it met in its latest move.
 * A call that would change it while another is using it gives R3_WORLD_BUSY.
 */
typedef struct R3KinematicCharacterController R3KinematicCharacterController;

/**
 * A shape for each mesh of an STL, OBJ or DAE file.
 */
typedef struct R3LoadedMeshes R3LoadedMeshes;

/**
 * Hooks for a robot's exclusions and pairs. Those hold without hooks too.
 */
typedef struct R3MjcfContactHooks R3MjcfContactHooks;

/**
 * A loaded MJCF file, which any number of worlds can take copies of. Its list of bodies starts with the world, and goes on
 * depth first. A body with several joints comes after one massless spacer for each but the last.
 */
typedef struct R3MjcfRobot R3MjcfRobot;

/**
 * What one insertion of an MJCF robot made.
 */
typedef struct R3MjcfRobotHandles R3MjcfRobotHandles;

/**
 * A shape to draw on one of a robot's bodies. It is borrowed, and dies with the loaded robot.
 */
typedef struct R3MjcfVisualMesh R3MjcfVisualMesh;

/**
 * A PD controller that also sums the pose error over time, and so overcomes a steady load.
 */
typedef struct R3PidController R3PidController;

/**
 * Lets a callback read its world through the r3Read* functions. It is valid until the callback returns,
 * on the callback's thread; anywhere else it gives R3_INVALID_HANDLE.
 */
typedef struct R3ReadContext R3ReadContext;

/**
 * An inserted robot of either format. It is borrowed, and dies with its handles. Indices are those of its model's
 * R3_ROBOT_* lists. A call that needs a body or a joint that was removed gives R3_INVALID_HANDLE.
 */
typedef struct R3Robot R3Robot;

/**
 * A loaded robot of either format. It is borrowed, and dies with that robot. Its lists are in MuJoCo's order.
 */
typedef struct R3RobotModel R3RobotModel;

/**
 * A shape as separate triangles and lines, in its own frame. Free it with r3FreeShapeMesh.
 */
typedef struct R3ShapeMesh R3ShapeMesh;

/**
 * A counted reference to geometry that never changes, so threads and worlds may share it. Each function
 * that returns one gives a reference of its own, to be released with r3FreeSharedShape.
 */
typedef struct R3SharedShape R3SharedShape;

/**
 * What a tear or a cut did to one soft body. Its particle indices are those after the copies were appended, and
 * before the pieces were renumbered. The old particles keep theirs.
 */
typedef struct R3SoftBodyTearEvent R3SoftBodyTearEvent;

/**
 * A shape as triangles that share their vertices, in its own frame. Free it with r3FreeTriMeshData.
 */
typedef struct R3TriMeshData R3TriMeshData;

/**
 * A loaded URDF file, which any number of worlds can take copies of.
 */
typedef struct R3UrdfRobot R3UrdfRobot;

/**
 * What one insertion of a URDF robot made.
 */
typedef struct R3UrdfRobotHandles R3UrdfRobotHandles;

/**
 * A simulation and everything in it. Many threads may read it at once, or one may change it. A change
 * waits for the reads in flight, unless either is in a callback; any other call that would break the rule
 * fails with R3_WORLD_BUSY. The pointer is not an address:
 * once the world is freed, it and the world's handles give R3_INVALID_HANDLE.
 */
typedef struct R3World R3World;

/**
 * How a call went: R3_OK, or one of the failures from R3_NULL_POINTER to R3_OUT_OF_MEMORY.
 */
typedef uint32_t R3Status;

/**
 * Hears of a failure, on the thread that failed. The message lasts until it returns. It may call the
 * library, or end the process, but must not unwind or jump out.
 */
typedef void (RAPIER_CALL *R3ErrorCallback)(R3Status status, const char *message, void *user_data);

/**
 * A thread's error callback with its data.
 */
typedef struct R3ErrorHandler {
    /**
     * NULL for none.
     */
    R3ErrorCallback callback;
    void *user_data;
} R3ErrorHandler;

#if !defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef float R3Real;
#endif

#if defined(RAPIER_F64)
/**
 * The library's floating-point type.
 */
typedef double R3Real;
#endif

/**
 * 0 or 1. Anything else is R3_INVALID_ARGUMENT.
 */
typedef uint32_t R3Bool;

/**
 * Up to 32 groups that something is in, and those that it wants to meet.
 */
typedef struct R3InteractionGroups {
    /**
     * A bit for each group that it is in.
     */
    uint32_t memberships;
    /**
     * Admits whatever is in at least one of these groups.
     */
    uint32_t filter;
    /**
     * R3_GROUPS_AND or R3_GROUPS_OR.
     */
    uint32_t test_mode;
} R3InteractionGroups;

/**
 * Names a collider. It owns nothing, and gives R3_INVALID_HANDLE once the collider or the world is gone.
 */
typedef struct R3ColliderHandle {
    struct R3World *world;
    /**
     * The collider's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the colliders that have had this slot apart.
     */
    uint32_t generation;
} R3ColliderHandle;

/**
 * Names a rigid body. It owns nothing, and gives R3_INVALID_HANDLE once the body or the world is gone.
 */
typedef struct R3RigidBodyHandle {
    struct R3World *world;
    /**
     * The body's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the bodies that have had this slot apart.
     */
    uint32_t generation;
} R3RigidBodyHandle;

/**
 * The conditions on colliders that need no callback. All must hold.
 */
typedef struct R3QueryFilter {
    /**
     * R3_QUERY_* bits.
     */
    uint32_t flags;
    /**
     * Whether `groups` applies.
     */
    R3Bool use_groups;
    /**
     * Keeps the colliders whose collision groups would collide with these.
     */
    struct R3InteractionGroups groups;
    /**
     * A collider to leave out. An invalid, all-zero or stale handle leaves out nothing.
     */
    struct R3ColliderHandle exclude_collider;
    /**
     * A body whose colliders to leave out, on the same terms.
     */
    struct R3RigidBodyHandle exclude_rigid_body;
} R3QueryFilter;

/**
 * Returns 0 to leave the collider out. It runs after every other test, at most once for each collider in
 * a call. It may read the world and make further queries; a write gives R3_WORLD_BUSY.
 */
typedef R3Bool (RAPIER_CALL *R3QueryPredicate)(void *user_data, const struct R3ReadContext *read, struct R3ColliderHandle handle);

/**
 * Which colliders a query considers. Where a query takes NULL for it, all enabled ones count.
 */
typedef struct R3QueryOptions {
    struct R3QueryFilter filter;
    /**
     * NULL for none.
     */
    R3QueryPredicate predicate;
    /**
     * Passed to the predicate.
     */
    void *userData;
} R3QueryOptions;

/**
 * A point or a direction.
 */
typedef struct R3Vector {
    R3Real x;
    R3Real y;
    R3Real z;
} R3Vector;

/**
 * An orientation, as a quaternion whose scalar part is `w`. The library scales it to unit length, and
 * refuses one that is nearly zero.
 */
typedef struct R3Rotation {
    R3Real x;
    R3Real y;
    R3Real z;
    R3Real w;
} R3Rotation;

/**
 * A rotation followed by a translation.
 */
typedef struct R3Pose {
    struct R3Vector translation;
    struct R3Rotation rotation;
} R3Pose;

/**
 * A part of a compound, as its child numbers it.
 */
typedef struct R3ChildPart {
    /**
     * The index among the children that the compound was made from.
     */
    uint32_t child;
    /**
     * 0 if the child is convex.
     */
    uint32_t part;
} R3ChildPart;

/**
 * Where a ray meets a collider.
 */
typedef struct R3RayHit {
    struct R3ColliderHandle collider;
    /**
     * The point is `origin + direction * time_of_impact`.
     * (multiples of the direction or velocity)
     */
    R3Real time_of_impact;
    /**
     * In the world's frame. Unspecified for a solid ray that starts inside.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal;
    /**
     * One of R3_FEATURE_*.
     */
    uint32_t feature_type;
    /**
     * On a mesh, polyline, height field or voxel grid, the part's number; on a convex shape or child, its face.
     * 0 for R3_FEATURE_UNKNOWN. r3Collider_PartAtPoint gives the part on any shape.
     */
    uint32_t feature_id;
} R3RayHit;

/**
 * A ray's hit, if it had one.
 */
typedef struct R3OptionalRayHit {
    /**
     * Meaningful only if `found`.
     */
    struct R3RayHit hit;
    R3Bool found;
} R3OptionalRayHit;

/**
 * Which collider a ray meets first, and when. The other fields are meaningful only if `found`.
 */
typedef struct R3RayToi {
    struct R3ColliderHandle collider;
    /**
     * The point is `origin + direction * toi`.
     * (multiples of the direction or velocity)
     */
    R3Real toi;
    R3Bool found;
} R3RayToi;

/**
 * One of the rays of r3CastRays. The fields are the arguments of r3TryCastRay.
 */
typedef struct R3Ray {
    /**
     * (metres, in the world's frame)
     */
    struct R3Vector origin;
    /**
     * (a direction, in the world's frame)
     */
    struct R3Vector direction;
    /**
     * (multiples of the direction or velocity)
     */
    R3Real maxToi;
    R3Bool solid;
} R3Ray;

/**
 * A borrowed array of rays.
 */
typedef struct R3RayView {
    const struct R3Ray *data;
    size_t count;
} R3RayView;

/**
 * How far a shape is cast, and what counts as a hit.
 */
typedef struct R3ShapeCastOptions {
    /**
     * The shape travels up to this many times its velocity. It may be infinite.
     * (multiples of the direction or velocity)
     */
    R3Real max_time_of_impact;
    /**
     * The gap at which the shapes count as touching.
     * (metres)
     */
    R3Real target_distance;
    /**
     * 1: a collider that the shape overlaps at the start is hit at time 0. 0: it is passed over if the
     * shape is moving out of it.
     */
    R3Bool stop_at_penetration;
    /**
     * Whether such a hit needs its witnesses and normals.
     */
    R3Bool compute_impact_geometry_on_penetration;
} R3ShapeCastOptions;

/**
 * Where a cast shape meets a collider.
 */
typedef struct R3ShapeCastHit {
    struct R3ColliderHandle collider;
    /**
     * (multiples of the direction or velocity)
     */
    R3Real time_of_impact;
    /**
     * The touching point on the collider, in the world's frame.
     * (metres, in the world's frame)
     */
    struct R3Vector witness1;
    /**
     * The touching point on the cast shape, in that shape's frame.
     * (metres, in the shape's frame)
     */
    struct R3Vector witness2;
    /**
     * The collider's outward normal, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal1;
    /**
     * The cast shape's outward normal, in that shape's frame.
     * (a direction, in the shape's frame)
     */
    struct R3Vector normal2;
    /**
     * One of R3_SHAPE_CAST_*.
     */
    uint32_t status;
} R3ShapeCastHit;

/**
 * A shape cast's hit, if it had one.
 */
typedef struct R3OptionalShapeCastHit {
    /**
     * Meaningful only if `found`.
     */
    struct R3ShapeCastHit hit;
    R3Bool found;
} R3OptionalShapeCastHit;

/**
 * An angular velocity or a torque, as its axis times its size; or three principal inertias.
 */
typedef struct R3Vector R3AngVector;

/**
 * A steady turn about a pivot that moves along a line.
 */
typedef struct R3NonlinearRigidMotion {
    /**
     * The pose at time 0.
     * (metres, in the world's frame)
     */
    struct R3Pose start;
    /**
     * The pivot, in the shape's frame.
     * (metres, in the shape's frame)
     */
    struct R3Vector local_center;
    /**
     * The pivot's velocity, in the world's frame.
     * (metres a second, in the world's frame)
     */
    struct R3Vector linvel;
    /**
     * In radians for each unit of time, in the world's frame.
     * (radians a second, in the world's frame)
     */
    R3AngVector angvel;
} R3NonlinearRigidMotion;

/**
 * The point of a collider that is closest to a given point.
 */
typedef struct R3PointProjection {
    struct R3ColliderHandle collider;
    /**
     * In the world's frame.
     * (metres, in the world's frame)
     */
    struct R3Vector point;
    /**
     * Whether the given point is inside the collider.
     */
    R3Bool is_inside;
} R3PointProjection;

/**
 * A projection, if any collider was within reach.
 */
typedef struct R3OptionalPointProjection {
    /**
     * Meaningful only if `found`.
     */
    struct R3PointProjection projection;
    R3Bool found;
} R3OptionalPointProjection;

/**
 * The deepest place where a shape is in a collider, in the world's frame.
 */
typedef struct R3ShapeOverlap {
    struct R3ColliderHandle collider;
    /**
     * How far the shape must move along the normal to be clear at this place. 0 if they only touch.
     * (metres)
     */
    R3Real depth;
    /**
     * Of unit length, out of the collider.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal;
    /**
     * On the collider.
     * (metres, in the world's frame)
     */
    struct R3Vector point;
    /**
     * The collider's triangle, segment, voxel or child; 0 if it is convex.
     */
    uint32_t part;
} R3ShapeOverlap;

/**
 * A box aligned with the axes, from its lowest corner to its highest.
 */
typedef struct R3Aabb {
    struct R3Vector mins;
    struct R3Vector maxs;
} R3Aabb;

/**
 * One side of a frustum, or the surface of a fluid. It keeps the points with `dot(normal, point) <= offset`.
 */
typedef struct R3Plane {
    /**
     * Of any length but zero.
     * (a direction, in the region's frame, or in the world's for a fluid)
     */
    struct R3Vector normal;
    /**
     * (metres, times the normal's length)
     */
    R3Real offset;
} R3Plane;

/**
 * A borrowed array of planes.
 */
typedef struct R3PlaneView {
    const struct R3Plane *data;
    size_t count;
} R3PlaneView;

/**
 * A part of space. Start from one of the rx*Region functions. Only the fields of its kind are read.
 */
typedef struct R3Region {
    /**
     * One of R3_REGION_*.
     */
    uint32_t kind;
    /**
     * One of R3_ROLE_*.
     */
    uint32_t role;
    /**
     * 1 tests each collider's tight box (that of r3Collider_ComputeAabb) in place of its shape.
     */
    R3Bool boundsOnly;
    /**
     * The body in whose frame the region is given. The invalid or all-zero handle means the world's frame.
     */
    struct R3RigidBodyHandle anchor;
    /**
     * 0 makes the region follow the anchor's position but not its rotation.
     */
    R3Bool anchorRotates;
    /**
     * (metres, in the world's frame, or in the anchor's if the region has one)
     */
    struct R3Vector a;
    /**
     * (metres, in the world's frame, or in the anchor's if the region has one)
     */
    struct R3Vector b;
    /**
     * (metres, or multiples of the direction for a ray)
     */
    R3Real extent;
    /**
     * (metres, in the world's frame, or in the anchor's if the region has one)
     */
    struct R3Pose pose;
    const struct R3SharedShape *shape;
    struct R3PlaneView planes;
} R3Region;

/**
 * A borrowed array of regions.
 */
typedef struct R3RegionView {
    const struct R3Region *data;
    size_t count;
} R3RegionView;

/**
 * Keeps the colliders whose `field` lies from `min` to `max`, both included. They may be infinite.
 */
typedef struct R3Range {
    /**
     * One of R3_FIELD_*.
     */
    uint32_t field;
    double min;
    double max;
} R3Range;

/**
 * A borrowed array of ranges.
 */
typedef struct R3RangeView {
    const struct R3Range *data;
    size_t count;
} R3RangeView;

/**
 * Which colliders are meant: those for which every part holds. A collider's tags here include its parent's.
 */
typedef struct R3Selector {
    struct R3RegionView regions;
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
    struct R3RangeView ranges;
    /**
     * Whether disabled colliders, and those of disabled bodies, can match.
     */
    R3Bool includeDisabled;
    /**
     * The predicate is asked after all else, and no more than once for a collider in one call.
     */
    struct R3QueryOptions options;
} R3Selector;

/**
 * Returns 0 to end the visit. It may read the world and make queries; a write gives R3_WORLD_BUSY.
 */
typedef R3Bool (RAPIER_CALL *R3SelectVisitor)(void *user_data, const struct R3ReadContext *read, struct R3ColliderHandle handle);

/**
 * One of the colliders nearest to a point.
 */
typedef struct R3Nearest {
    struct R3ColliderHandle collider;
    /**
     * Its closest point, in the world's frame: the given point itself if that is inside.
     * (metres, in the world's frame)
     */
    struct R3Vector point;
    /**
     * (metres)
     */
    R3Real distance;
} R3Nearest;

/**
 * It may read and change the world, which no other thread can enter meanwhile. Stepping, detecting
 * collisions and freeing the world give R3_WORLD_BUSY.
 */
typedef void (RAPIER_CALL *R3Command)(void *user_data, struct R3World *world);

/**
 * A borrowed array of collider handles.
 */
typedef struct R3ColliderHandleView {
    const struct R3ColliderHandle *data;
    size_t count;
} R3ColliderHandleView;

/**
 * Names an observer. It owns nothing, and gives R3_INVALID_HANDLE once the observer or the world is gone.
 */
typedef struct R3ObserverHandle {
    struct R3World *world;
    /**
     * The observer's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the observers that have had this slot apart.
     */
    uint32_t generation;
} R3ObserverHandle;

/**
 * 128 bits of the caller's own, which the library only keeps.
 */
typedef struct R3UserData {
    uint64_t low;
    uint64_t high;
} R3UserData;

/**
 * One change to an observer's members. A subject's events alternate, and the first is a START.
 *
 * A call reports first the STOPs of what it removes, which can still be read then, next the other STOPs,
 * and last the STARTs. Each lot is ordered by the observer's slot, and then by the subject's.
 */
typedef struct R3ObserverEvent {
    struct R3ObserverHandle observer;
    /**
     * From the observer's description.
     */
    uint64_t key;
    /**
     * R3_OBSERVER_START or R3_OBSERVER_STOP.
     */
    uint32_t kind;
    /**
     * Whether it stops because the subject is being removed.
     */
    R3Bool removed;
    /**
     * The invalid handle if the subject is a body.
     */
    struct R3ColliderHandle collider;
    /**
     * The subject, or else its parent if it has one, or else the invalid handle.
     */
    struct R3RigidBodyHandle body;
    /**
     * The subject's, which for a collider include its parent's. A STOP has those it last matched with.
     */
    uint64_t tags;
    /**
     * The subject's own. A STOP has the value it last matched with.
     */
    struct R3UserData userData;
} R3ObserverEvent;

/**
 * It may read the world and make queries. A write gives R3_WORLD_BUSY: pass it to r3Defer.
 */
typedef void (RAPIER_CALL *R3ObserverCallback)(void *user_data, const struct R3ReadContext *read, const struct R3ObserverEvent *event);

/**
 * An observer keeps the set of what its selector matches, and reports each change to that set before the
 * call that made it returns. Start from r3DefaultObserverDesc.
 */
typedef struct R3ObserverDesc {
    /**
     * The observer takes a copy, and its own reference to each shape. It matches nothing once one of its
     * anchors is removed.
     */
    struct R3Selector selector;
    /**
     * Unless it is empty, no other collider can match. Those that are gone are passed over.
     */
    struct R3ColliderHandleView targets;
    /**
     * R3_OBSERVE_* bits.
     */
    uint32_t flags;
    /**
     * How much larger a box or a ball of role ALL or ANY is for those who are members already. It keeps
     * something on the border from going in and out. Not negative.
     * (metres)
     */
    R3Real slack;
    /**
     * Any number. Each event repeats it.
     */
    uint64_t key;
    /**
     * With NULL, events go to the queue of r3ObserverEvents.
     */
    R3ObserverCallback callback;
    /**
     * Passed to the callback.
     */
    void *userData;
} R3ObserverDesc;

/**
 * `count` borrowed numbers. `data` may be NULL if there are none.
 */
typedef struct R3RealView {
    const R3Real *data;
    size_t count;
} R3RealView;

/**
 * What makes a car of a vehicle. No field may be negative.
 */
typedef struct R3CarDesc {
    /**
     * The engine's torque at full throttle, where `torque_curve` is 1.
     * (newton metres)
     */
    R3Real max_torque;
    /**
     * From 1 to 256 factors on `max_torque`, evenly spaced from `idle_rpm` to `max_rpm` and joined by straight lines.
     * (no unit)
     */
    struct R3RealView torque_curve;
    /**
     * The engine never runs slower.
     * (revolutions a minute)
     */
    R3Real idle_rpm;
    /**
     * The rev limit, above `idle_rpm`.
     * (revolutions a minute)
     */
    R3Real max_rpm;
    /**
     * Positive.
     * (kilogram square metres)
     */
    R3Real engine_inertia;
    /**
     * With the throttle closed, at `max_rpm`. It falls to 0 at idle.
     * (newton metres)
     */
    R3Real engine_brake_torque;
    /**
     * From 1 to 256 forward gears. Each ratio is positive, and below the one before.
     * (no unit)
     */
    struct R3RealView gear_ratios;
    /**
     * Positive.
     * (no unit)
     */
    R3Real reverse_ratio;
    /**
     * A positive factor on every gear's ratio.
     * (no unit)
     */
    R3Real final_drive_ratio;
    /**
     * Whether the gearbox chooses among the forward gears.
     */
    R3Bool automatic;
    /**
     * Where an automatic shifts up at full throttle, from 0 at idle to 1 at the rev limit.
     * (no unit)
     */
    R3Real shift_point;
    /**
     * How long the clutch is open for a change of gear.
     * (seconds)
     */
    R3Real shift_time;
    /**
     * 1 drives the front wheels, 0 the rear wheels, and anything between all of them.
     * (no unit)
     */
    R3Real front_torque_share;
    /**
     * The share of its torque that a wheel can pass to a slower one at the same end: 0 is an open differential,
     * and 1 is locked under power.
     * (no unit)
     */
    R3Real axle_locking;
    /**
     * The same between the front and the rear.
     * (no unit)
     */
    R3Real center_locking;
    /**
     * What each differential can pass besides, even with no power. A large value locks them.
     * (newton metres)
     */
    R3Real differential_preload;
    /**
     * On each front wheel.
     * (newton metres)
     */
    R3Real front_brake_torque;
    /**
     * On each rear wheel.
     * (newton metres)
     */
    R3Real rear_brake_torque;
    /**
     * On each rear wheel.
     * (newton metres)
     */
    R3Real handbrake_torque;
    /**
     * Whether the foot brake stops short of locking a wheel.
     */
    R3Bool antilock_brakes;
    /**
     * Whether the engine stops short of spinning a wheel.
     */
    R3Bool traction_control;
    /**
     * Of each wheel about its axle. Positive.
     * (kilogram square metres)
     */
    R3Real wheel_inertia;
    /**
     * The slip ratio at which a tyre grips most: above 0, and at most 1.
     * (no unit)
     */
    R3Real peak_slip_ratio;
    /**
     * The slip angle at which a tyre grips most: above 0, and below pi/2.
     * (radians)
     */
    R3Real peak_slip_angle;
    /**
     * The share of that grip that a sliding tyre keeps, from 0 to 1.
     * (no unit)
     */
    R3Real sliding_grip;
    /**
     * The force that resists rolling, for each unit of load. The ground's rolling resistance counts if it is larger.
     * (no unit)
     */
    R3Real rolling_coefficient;
    /**
     * The air's force over the squared speed: half its density, times the drag coefficient, times the frontal area.
     * (kilograms per metre)
     */
    R3Real drag;
    /**
     * The share of their leverage about the centre of mass with which side forces roll the car, from 0 to 1.
     * (no unit)
     */
    R3Real roll_influence;
} R3CarDesc;

/**
 * No field may be negative. The spring and the dampers are given for each unit of the chassis's mass.
 */
typedef struct R3WheelTuning {
    /**
     * The force for each unit of compression.
     * (per second squared)
     */
    R3Real suspension_stiffness;
    /**
     * The force for each unit of speed, while the suspension shortens.
     * (per second)
     */
    R3Real suspension_compression;
    /**
     * The force for each unit of speed, while it extends.
     * (per second)
     */
    R3Real suspension_damping;
    /**
     * Compression beyond this length adds no force.
     * (metres)
     */
    R3Real max_suspension_travel;
    /**
     * The tyre's coefficient of friction. In a car, it is multiplied by the ground's.
     * (no unit)
     */
    R3Real friction_slip;
    /**
     * The most that the spring and the damper bear. At a length of 0, a bump stop bears the rest.
     * (newtons)
     */
    R3Real max_suspension_force;
    /**
     * From 0, where the tyre slides sideways freely, to 1, where it does not until its grip runs out.
     * A car ignores it.
     * (no unit)
     */
    R3Real side_friction_stiffness;
} R3WheelTuning;

/**
 * A car's engine and gearbox after the last update.
 */
typedef struct R3DrivetrainState {
    /**
     * (revolutions a minute)
     */
    R3Real engine_rpm;
    /**
     * The gear that is in, or on its way in. -1 is reverse, and 0 neutral.
     */
    int32_t gear;
    R3Bool is_shifting;
} R3DrivetrainState;

/**
 * A length in world units, or one that scales with the character.
 */
typedef struct R3CharacterLength {
    /**
     * Not negative.
     * (metres, or a share of the character's size if `relative` is set)
     */
    R3Real value;
    /**
     * 1: `value` is a share of the character's height. 0: it is in world units.
     */
    R3Bool relative;
} R3CharacterLength;

/**
 * Which steps a character climbs.
 */
typedef struct R3CharacterAutostep {
    R3Bool enabled;
    struct R3CharacterLength max_height;
    /**
     * The room needed on top. If relative, a share of the diagonal of the character's bounds across `up`.
     */
    struct R3CharacterLength min_width;
    /**
     * Whether it steps onto dynamic bodies too.
     */
    R3Bool include_dynamic_bodies;
} R3CharacterAutostep;

/**
 * A number that counts only if `enabled` is 1.
 */
typedef struct R3OptionalReal {
    R3Bool enabled;
    R3Real value;
} R3OptionalReal;

/**
 * A character's settings for sliding, slopes and snapping.
 */
typedef struct R3CharacterControllerSettings {
    R3Bool slide;
    /**
     * In radians.
     */
    R3Real max_slope_climb_angle;
    /**
     * In radians.
     */
    R3Real min_slope_slide_angle;
    R3Bool snap_to_ground;
    /**
     * 0.1, relative, while snapping is off.
     */
    struct R3CharacterLength snap_distance;
} R3CharacterControllerSettings;

/**
 * The result of a move.
 */
typedef struct R3CharacterMovement {
    /**
     * In the world's frame, for the caller to apply.
     * (metres, in the world's frame)
     */
    struct R3Vector translation;
    /**
     * Whether it ends on something, however steep.
     */
    R3Bool grounded;
    /**
     * Whether that is too steep to climb, or the character has slipped on it.
     */
    R3Bool is_sliding_down_slope;
} R3CharacterMovement;

/**
 * What a character stands on, in the world's frame. Without `found`, the handle is invalid and the rest zero.
 */
typedef struct R3CharacterGround {
    struct R3ColliderHandle collider;
    /**
     * On the collider.
     * (metres, in the world's frame)
     */
    struct R3Vector point;
    /**
     * Of unit length. On an edge, that of the face on top.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal;
    /**
     * Of the surface under the character: its body's motion there, plus its surface velocity.
     * (metres a second, in the world's frame)
     */
    struct R3Vector velocity;
    /**
     * The move's `grounded`.
     */
    R3Bool found;
} R3CharacterGround;

/**
 * Something that a character ran into.
 */
typedef struct R3CharacterCollision {
    struct R3ColliderHandle collider;
    /**
     * The character's pose at the hit.
     * (metres, in the world's frame)
     */
    struct R3Pose character_pos;
    /**
     * From the start of the move to the hit.
     * (metres, in the world's frame)
     */
    struct R3Vector translation_applied;
    /**
     * What was left of the motion that hit.
     * (metres, in the world's frame)
     */
    struct R3Vector translation_remaining;
    /**
     * Its time of impact is the distance that this motion had covered.
     */
    struct R3ShapeCastHit hit;
} R3CharacterCollision;

/**
 * All that a character controller carries from one move to the next, but its settings. It has no pointers, so it can
 * be copied and sent. All zeros is the state of a new controller.
 */
typedef struct R3CharacterState {
    /**
     * Where the latest move was to end. A move from elsewhere is taken for a teleport.
     * (metres, in the world's frame)
     */
    struct R3Vector position;
    /**
     * The length of that move's translation.
     * (metres)
     */
    R3Real move_length;
    /**
     * What moving bodies have given it, across `up`. Moves include it until it has run out.
     * (metres a second, in the world's frame)
     */
    struct R3Vector shove_velocity;
    /**
     * What it has lost of its walking velocity by pushing, and has yet to regain.
     * (metres a second, in the world's frame)
     */
    struct R3Vector spent_velocity;
    /**
     * As given to the push after the latest move, or 0.
     * (kilograms)
     */
    R3Real mass;
    /**
     * The rate at which both velocities run out.
     * (metres per second squared)
     */
    R3Real recovery_acceleration;
    /**
     * The `ground_` fields count only if `grounded`, and are those of R3CharacterGround.
     * (metres, in the world's frame)
     */
    struct R3Vector ground_point;
    /**
     * (a direction, in the world's frame)
     */
    struct R3Vector ground_normal;
    /**
     * (metres a second, in the world's frame)
     */
    struct R3Vector ground_velocity;
    R3Bool grounded;
    /**
     * Of the collider's handle.
     */
    uint32_t ground_index;
    uint32_t ground_generation;
    uint32_t ground_part;
    /**
     * Whether it has stood on a body that was given its next pose before the move.
     */
    R3Bool has_platform;
    /**
     * Of that body's handle.
     */
    uint32_t platform_index;
    uint32_t platform_generation;
    /**
     * Whether its own body was last seen to be teleported, and not moved by a step.
     */
    R3Bool is_teleported;
} R3CharacterState;

/**
 * For each world axis, the factors of the pose error (kp) and the velocity error (kd).
 */
typedef struct R3PdController {
    /**
     * (per second)
     */
    struct R3Vector lin_kp;
    /**
     * (a share of the error in velocity)
     */
    struct R3Vector lin_kd;
    /**
     * (per second)
     */
    R3AngVector ang_kp;
    /**
     * (a share of the error in velocity)
     */
    R3AngVector ang_kd;
    /**
     * R3_AXES_MASK_* bits. The other axes get no correction.
     */
    uint32_t axes;
} R3PdController;

/**
 * What to add to a body's velocities, in the world's frame.
 */
typedef struct R3VelocityCorrection {
    /**
     * (metres a second, in the world's frame)
     */
    struct R3Vector linear;
    /**
     * In radians a second.
     * (radians a second, in the world's frame)
     */
    R3AngVector angularVelocity;
} R3VelocityCorrection;

/**
 * For each world axis, the factors of the pose error (kp), its integral (ki) and the velocity error (kd).
 */
typedef struct R3PidGains {
    /**
     * (per second)
     */
    struct R3Vector lin_kp;
    /**
     * (per second squared)
     */
    struct R3Vector lin_ki;
    /**
     * (a share of the error in velocity)
     */
    struct R3Vector lin_kd;
    /**
     * (per second)
     */
    R3AngVector ang_kp;
    /**
     * (per second squared)
     */
    R3AngVector ang_ki;
    /**
     * (a share of the error in velocity)
     */
    R3AngVector ang_kd;
} R3PidGains;

/**
 * All that a PID controller carries from one correction to the next: the pose error summed over time.
 */
typedef struct R3PidState {
    /**
     * (metre seconds, in the world's frame)
     */
    struct R3Vector lin_integral;
    /**
     * (radian seconds, in the world's frame)
     */
    R3AngVector ang_integral;
} R3PidState;

/**
 * A wheel as the last update found it, in the world's frame.
 */
typedef struct R3WheelState {
    /**
     * (metres, in the world's frame)
     */
    struct R3Vector center;
    /**
     * The unit direction in which the suspension extends.
     * (a direction, in the world's frame)
     */
    struct R3Vector suspension;
    /**
     * Of unit length, and turned by the steering.
     * (a direction, in the world's frame)
     */
    struct R3Vector axle;
    /**
     * How far it has rolled forwards, in radians.
     */
    R3Real rotation;
    /**
     * The force with which the ground bears it.
     * (newtons)
     */
    R3Real suspension_force;
    /**
     * Never negative.
     * (metres)
     */
    R3Real suspension_length;
    R3Bool is_in_contact;
    /**
     * The invalid handle while it is in the air.
     */
    struct R3ColliderHandle ground_object;
    /**
     * (metres, in the world's frame)
     */
    struct R3Vector contact_point;
    /**
     * (a direction, in the world's frame)
     */
    struct R3Vector contact_normal;
} R3WheelState;

/**
 * How a tyre met the ground in the last update. Sideways means along its axle.
 */
typedef struct R3TireState {
    /**
     * Positive while it rolls forwards.
     * (radians a second)
     */
    R3Real spin;
    /**
     * Counter-clockwise seen from above.
     * (radians)
     */
    R3Real steering;
    /**
     * The tread's speed less the hub's, over the hub's: -1 when locked going forwards, and 0 in the air. Here and
     * in `slip_angle`, a hub counts as moving at 1 m/s or more.
     * (no unit)
     */
    R3Real slip_ratio;
    /**
     * From the way that it rolls to the way that it moves, towards its axle. It is 0 in the air.
     * (radians)
     */
    R3Real slip_angle;
    /**
     * (newtons)
     */
    R3Real forward_force;
    /**
     * (newtons)
     */
    R3Real side_force;
    /**
     * The part of the wheel's `ground_object` that it is on: a triangle, a voxel or a compound's child, numbered
     * as for r3Collider_SetPartMaterials. It is 0 on a convex shape and in the air.
     */
    uint32_t part;
} R3TireState;

/**
 * `count` borrowed vectors. `data` may be NULL if there are none.
 */
typedef struct R3VectorView {
    const struct R3Vector *data;
    size_t count;
} R3VectorView;

/**
 * A triangle, as the indices of its three vertices.
 */
typedef struct R3Triangle {
    uint32_t a;
    uint32_t b;
    uint32_t c;
} R3Triangle;

/**
 * `count` borrowed triangles. `data` may be NULL if there are none.
 */
typedef struct R3TriangleView {
    const struct R3Triangle *data;
    size_t count;
} R3TriangleView;

/**
 * `count` borrowed children of a compound. `data` may be NULL if there are none.
 */
typedef struct R3CompoundShapeView {
    const struct R3CompoundShapeDesc *data;
    size_t count;
} R3CompoundShapeView;

/**
 * A segment, as the indices of its two vertices.
 */
typedef struct R3Edge {
    uint32_t a;
    uint32_t b;
} R3Edge;

/**
 * `count` borrowed edges. `data` may be NULL if there are none.
 */
typedef struct R3EdgeView {
    const struct R3Edge *data;
    size_t count;
} R3EdgeView;

/**
 * The pieces of a boundary: triangles, in space.
 */
typedef struct R3TriangleView R3SurfaceElementView;

/**
 * A recipe for a shape. Start from r3DefaultShapeDesc. Only the fields that `kind` uses are read, and
 * what they point to is borrowed until the shape is built or its collider inserted.
 */
typedef struct R3ShapeDesc {
    /**
     * One of R3_SHAPE_DESC_*, each of which names its fields.
     */
    uint32_t kind;
    /**
     * (metres, in the shape's frame)
     */
    struct R3Vector a;
    /**
     * (metres, in the shape's frame)
     */
    struct R3Vector b;
    /**
     * (metres, in the shape's frame)
     */
    struct R3Vector c;
    /**
     * (metres)
     */
    R3Real radius;
    /**
     * (metres)
     */
    R3Real halfHeight;
    /**
     * (metres)
     */
    R3Real borderRadius;
    /**
     * (metres, in the shape's frame)
     */
    struct R3VectorView vertices;
    struct R3TriangleView triangles;
    struct R3EdgeView edges;
    /**
     * R3_TRIMESH_*, R3_POLYLINE_* or R3_HEIGHTFIELD_* bits, by kind.
     */
    uint32_t flags;
    /**
     * (metres, once multiplied by the scale's Y)
     */
    struct R3RealView heights;
    size_t rows;
    size_t columns;
    /**
     * Of a height field.
     * (metres along the ground, and a factor on the heights along Y)
     */
    struct R3Vector scale;
    const struct R3SharedShape *sharedShape;
    struct R3CompoundShapeView children;
} R3ShapeDesc;

/**
 * How mass is spread. A mass or an inertia of 0 acts as an infinite one.
 */
typedef struct R3MassProperties {
    /**
     * The centre of mass.
     * (metres, in the frame of the shape, collider or body whose mass this is)
     */
    struct R3Vector local_com;
    /**
     * (kilograms)
     */
    R3Real mass;
    /**
     * About the principal axes through the centre of mass.
     * (kilogram square metres)
     */
    R3AngVector principal_inertia;
    /**
     * Turns X, Y and Z into the principal axes.
     * (in the frame of the shape, collider or body whose mass this is)
     */
    struct R3Rotation principal_inertia_local_frame;
} R3MassProperties;

/**
 * What a renderer or a network needs of a body, in the world's frame.
 */
typedef struct R3RigidBodyState {
    /**
     * (metres, in the world's frame)
     */
    struct R3Pose position;
    /**
     * (metres a second, in the world's frame)
     */
    struct R3Vector linvel;
    /**
     * (radians a second, in the world's frame)
     */
    R3AngVector angvel;
    R3Bool sleeping;
    R3Bool enabled;
    struct R3UserData userData;
} R3RigidBodyState;

/**
 * A body to insert. Start from one of the constructors, such as r3DynamicRigidBodyDesc. It is checked on
 * insertion.
 */
typedef struct R3RigidBodyDesc {
    /**
     * In the world's frame, as are the velocities.
     * (metres, in the world's frame)
     */
    struct R3Pose position;
    /**
     * (metres a second, in the world's frame)
     */
    struct R3Vector linvel;
    /**
     * In radians a second.
     * (radians a second, in the world's frame)
     */
    R3AngVector angvel;
    /**
     * R3_DYNAMIC, R3_FIXED or one of R3_KINEMATIC_*.
     */
    uint32_t bodyType;
    /**
     * (no unit)
     */
    R3Real gravityScale;
    /**
     * Each step divides the velocity by 1 + dt * damping.
     * (per second)
     */
    R3Real linearDamping;
    /**
     * (per second)
     */
    R3Real angularDamping;
    /**
     * On top of the colliders' mass, and spread as theirs is.
     * (kilograms)
     */
    R3Real additionalMass;
    /**
     * 1 uses additionalMassProperties in place of additionalMass.
     */
    R3Bool useAdditionalMassProperties;
    /**
     * In the body's frame.
     */
    struct R3MassProperties additionalMassProperties;
    /**
     * R3_LOCK_* bits.
     */
    uint8_t lockedAxes;
    R3Bool canSleep;
    R3Bool sleeping;
    R3Bool ccdEnabled;
    /**
     * A distance.
     * (metres)
     */
    R3Real softCcdPrediction;
    /**
     * 1 lifts the cap on its spin. The cap is the spin that moves its farthest point at the world's maximum
     * linear speed, or pi/4 in a step if that is more.
     */
    R3Bool allowFastRotation;
    R3Bool enabled;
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
    R3Bool gyroscopicForcesEnabled;
    struct R3UserData userData;
} R3RigidBodyDesc;

/**
 * A collider to insert. Start from a constructor, such as r3BallColliderDesc. No number in it may be
 * negative but those of the shape and the position.
 */
typedef struct R3ColliderDesc {
    struct R3ShapeDesc shape;
    /**
     * In the parent's frame, or the world's if there is no parent.
     * (metres, in the parent's frame, or in the world's if there is no parent)
     */
    struct R3Pose position;
    /**
     * One of R3_MASS_*, which picks one of the next three fields.
     */
    uint32_t massMode;
    /**
     * (kilograms per cubic metre, or per square metre in 2D)
     */
    R3Real density;
    /**
     * (kilograms)
     */
    R3Real mass;
    /**
     * In the collider's frame.
     */
    struct R3MassProperties massProperties;
    /**
     * (no unit)
     */
    R3Real friction;
    /**
     * (no unit)
     */
    R3Real restitution;
    /**
     * One of R3_COMBINE_*.
     */
    uint32_t frictionCombineRule;
    /**
     * One of R3_COMBINE_*.
     */
    uint32_t restitutionCombineRule;
    /**
     * A sensor notices overlaps and pushes nothing.
     */
    R3Bool isSensor;
    R3Bool enabled;
    /**
     * Which colliders it can touch at all.
     */
    struct R3InteractionGroups collisionGroups;
    /**
     * Which of those it exchanges forces with.
     */
    struct R3InteractionGroups solverGroups;
    /**
     * R3_COLLISION_TYPES_* masks.
     */
    uint16_t activeCollisionTypes;
    /**
     * R3_FILTER_CONTACT_PAIRS, R3_FILTER_INTERSECTION_PAIR and R3_MODIFY_SOLVER_CONTACTS bits.
     */
    uint32_t activeHooks;
    /**
     * R3_COLLISION_EVENTS and R3_CONTACT_FORCE_EVENTS bits.
     */
    uint32_t activeEvents;
    /**
     * The force above which force events are sent.
     * (newtons)
     */
    R3Real contactForceEventThreshold;
    /**
     * A gap that contacts keep around the shape.
     * (metres)
     */
    R3Real contactSkin;
    struct R3UserData userData;
} R3ColliderDesc;

#if !defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int32_t R3VoxelCoord;
#endif

#if defined(RAPIER_F64)
/**
 * One coordinate of a cell in a voxel grid.
 */
typedef int64_t R3VoxelCoord;
#endif

/**
 * A cell of a voxel grid.
 */
typedef struct R3VoxelKey {
    R3VoxelCoord x;
    R3VoxelCoord y;
    R3VoxelCoord z;
} R3VoxelKey;

/**
 * One voxel of a collider.
 */
typedef struct R3VoxelQuery {
    struct R3VoxelKey key;
    /**
     * In the collider's frame.
     * (metres, in the collider's frame)
     */
    struct R3Vector center;
    /**
     * Along each axis.
     * (metres)
     */
    struct R3Vector size;
    /**
     * If 0, the other fields mean nothing.
     */
    R3Bool found;
} R3VoxelQuery;

/**
 * A rectangle of a height field's heights, or of the cells between them. Its values are listed column by
 * column, as a new field's are. In 3D rows follow Z and columns X. In 2D rows follow X, and the only column is 0.
 */
typedef struct R3HeightfieldRect {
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
} R3HeightfieldRect;

/**
 * The range of one axis, as lengths or radians. Either end may be infinite. Angles are unwrapped, so a
 * range may span any number of turns.
 */
typedef struct R3JointLimits {
    /**
     * (metres or radians, by the kind of axis)
     */
    R3Real min;
    /**
     * (metres or radians, by the kind of axis)
     */
    R3Real max;
} R3JointLimits;

/**
 * Drives one axis by stiffness * (targetPos - position) + damping * (targetVel - velocity).
 */
typedef struct R3JointMotor {
    /**
     * (metres or radians a second, by the kind of axis)
     */
    R3Real targetVel;
    /**
     * An angle here is unwrapped: the motor makes every turn on the way to it.
     * (metres or radians, by the kind of axis)
     */
    R3Real targetPos;
    /**
     * (an acceleration for each unit of error, or a force or torque with R3_MOTOR_FORCE_BASED)
     */
    R3Real stiffness;
    /**
     * (an acceleration for each unit of error, or a force or torque with R3_MOTOR_FORCE_BASED)
     */
    R3Real damping;
    /**
     * The most force or torque that it gives, in either model. It may be infinite.
     * (newtons or newton metres, by the kind of axis)
     */
    R3Real maxForce;
    /**
     * One of R3_MOTOR_*.
     */
    uint32_t model;
} R3JointMotor;

/**
 * A spring that acts alike on every mass. Neither number may be negative.
 */
typedef struct R3SpringCoefficients {
    /**
     * In hertz.
     */
    R3Real natural_frequency;
    /**
     * 1 is critical damping.
     */
    R3Real damping_ratio;
} R3SpringCoefficients;

/**
 * A joint, whose axes measure frame 2 in frame 1. Start from one of the constructors, such as
 * r3RevoluteJointDesc. It is checked on insertion.
 */
typedef struct R3JointDesc {
    /**
     * In the frame of body 1.
     * (metres, in the body's frame)
     */
    struct R3Pose localFrame1;
    /**
     * In the frame of body 2.
     * (metres, in the body's frame)
     */
    struct R3Pose localFrame2;
    /**
     * The axes that are held at zero. Each mask has the bit 1 << axis for an R3_AXIS_* index.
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
    struct R3JointLimits limits[R3_JOINT_DOF_COUNT];
    struct R3JointMotor motors[R3_JOINT_DOF_COUNT];
    /**
     * How the locks and limits give way. They are rigid from 60 / pi Hz for each of numSolverIterations
     * upwards, as by default. A multibody joint's locks are always rigid.
     */
    struct R3SpringCoefficients softness;
    /**
     * Whether the two bodies collide with each other.
     */
    R3Bool contactsEnabled;
    R3Bool enabled;
    struct R3UserData userData;
} R3JointDesc;

/**
 * The passive forces on one free axis of a multibody joint. They act beside its limit and its motor. All are
 * zero in a new joint, and only `restPosition` may be negative.
 */
typedef struct R3JointDynamics {
    /**
     * Inertia that this coordinate alone has, such as a rotor's times the square of its gear ratio.
     * (kilograms or kilogram square metres, by the kind of axis)
     */
    R3Real armature;
    /**
     * Gives -damping * velocity.
     * (newton seconds per metre or newton metre seconds per radian, by the kind of axis)
     */
    R3Real damping;
    /**
     * Gives stiffness * (restPosition - position).
     * (newtons per metre or newton metres per radian, by the kind of axis)
     */
    R3Real stiffness;
    /**
     * An angle here is unwrapped.
     * (metres or radians, by the kind of axis)
     */
    R3Real restPosition;
    /**
     * Dry friction: it holds the axis still against this much, and opposes sliding with as much.
     * (newtons or newton metres, by the kind of axis)
     */
    R3Real friction;
} R3JointDynamics;

/**
 * Names the multibody joint that holds a body to its parent. It owns nothing, and gives R3_INVALID_HANDLE
 * while that body has no parent, and once the body or the world is gone.
 */
typedef struct R3MultibodyJointHandle {
    struct R3World *world;
    /**
     * The child body's.
     */
    uint32_t index;
    /**
     * The child body's.
     */
    uint32_t generation;
} R3MultibodyJointHandle;

/**
 * How inverse kinematics searches.
 */
typedef struct R3InverseKinematicsOptions {
    /**
     * Not negative. More is steadier near a straightened limb, and needs more iterations.
     * (no unit)
     */
    R3Real damping;
    /**
     * At most 2^20.
     */
    size_t max_iters;
    /**
     * The world's axes along and about which the target counts, with bit `1 << R3_AXIS_*` for each.
     */
    uint8_t constrained_axes;
    /**
     * The search ends within this distance of the target, if it is within `epsilon_angular` too.
     * (metres)
     */
    R3Real epsilon_linear;
    /**
     * In radians.
     */
    R3Real epsilon_angular;
} R3InverseKinematicsOptions;

/**
 * The two bodies of a joint, in the order in which they were given. `body1` is invalid for a joint to the world.
 */
typedef struct R3JointBodies {
    struct R3RigidBodyHandle body1;
    struct R3RigidBodyHandle body2;
} R3JointBodies;

/**
 * Whether inverse kinematics may move the joint whose child is `body`, or `body` itself if it is the root.
 * It must not change the world.
 */
typedef R3Bool (RAPIER_CALL *R3IkJointCanMove)(void *user_data, struct R3RigidBodyHandle body);

/**
 * Names an impulse joint. It owns nothing, and gives R3_INVALID_HANDLE once the joint or the world is gone.
 */
typedef struct R3ImpulseJointHandle {
    struct R3World *world;
    /**
     * The joint's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the joints that have had this slot apart.
     */
    uint32_t generation;
} R3ImpulseJointHandle;

/**
 * What a joint exerted on body 2, by its locks, limits and motors together, as a mean over the last step
 * that moved it. Body 1 felt the opposite.
 */
typedef struct R3JointLoad {
    /**
     * In the world's frame.
     * (newtons, in the world's frame)
     */
    struct R3Vector force;
    /**
     * About anchor 2, in the world's frame.
     * (newton metres, in the world's frame)
     */
    R3AngVector torque;
} R3JointLoad;

/**
 * The sizes of an R3JointLoad above which a joint breaks. Infinity, the default, never breaks.
 */
typedef struct R3JointStrength {
    /**
     * (newtons)
     */
    R3Real force;
    /**
     * (newton metres)
     */
    R3Real torque;
} R3JointStrength;

/**
 * Turns a joint about all its free angular axes at once, as a spring that suits the inertia of the limb that it moves.
 * It acts beside the joint's motors.
 */
typedef struct R3RotationDrive {
    /**
     * If the joint's locks and limits do not allow it, the drive aims at a rotation nearby that they do.
     * (frame 2 in frame 1)
     */
    struct R3Rotation target;
    /**
     * With 0 there is no target, and the drive is dry friction of `maxTorque` in every direction.
     * (hertz)
     */
    R3Real frequency;
    /**
     * 1 is critical damping.
     * (no unit)
     */
    R3Real dampingRatio;
    /**
     * Caps the torque's magnitude. It may be infinite, and 0 switches the drive off.
     * (newton metres)
     */
    R3Real maxTorque;
} R3RotationDrive;

/**
 * What a joint gave body 1 at the end of a step, over one nominal substep, in the axes of frame 1. Body 2 got
 * the opposite.
 */
typedef struct R3JointImpulses {
    /**
     * From the locked linear axes.
     * (newton seconds, in the axes of frame 1)
     */
    struct R3Vector linear;
    /**
     * From the locked angular axes, about the anchor.
     * (newton metre seconds, in the axes of frame 1)
     */
    R3AngVector angular;
    /**
     * By R3_AXIS_* index.
     * (newton seconds or newton metre seconds, by the kind of axis)
     */
    R3Real limits[R3_JOINT_DOF_COUNT];
    /**
     * By R3_AXIS_* index.
     * (newton seconds or newton metre seconds, by the kind of axis)
     */
    R3Real motors[R3_JOINT_DOF_COUNT];
} R3JointImpulses;

/**
 * Names a tendon. It owns nothing, and gives R3_INVALID_HANDLE once the tendon or the world is gone.
 */
typedef struct R3TendonHandle {
    struct R3World *world;
    /**
     * Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the objects that have had this slot apart.
     */
    uint32_t generation;
} R3TendonHandle;

/**
 * A free axis of a joint, or a tendon's length. One of its handles is given, and the others are invalid.
 */
typedef struct R3Coordinate {
    struct R3MultibodyJointHandle multibodyJoint;
    struct R3ImpulseJointHandle impulseJoint;
    struct R3TendonHandle tendon;
    /**
     * A joint's R3_AXIS_*.
     */
    uint32_t axis;
} R3Coordinate;

/**
 * Turns a control into a force on a coordinate. With `length = gear * coordinate`, its force is
 * `(gain[0] + gain[1] * length + gain[2] * speed) * input + bias[0] + bias[1] * length + bias[2] * speed`, and the
 * coordinate gets `gear` times that.
 */
typedef struct R3ActuatorDesc {
    struct R3Coordinate coordinate;
    /**
     * (no unit)
     */
    R3Real gear;
    R3Real gain[3];
    R3Real bias[3];
    /**
     * An R3_ACTIVATION_*.
     */
    uint32_t activation;
    /**
     * The lag of R3_ACTIVATION_FILTER.
     * (seconds)
     */
    R3Real timeConstant;
    /**
     * These clamp the control, the activation and the force.
     */
    struct R3JointLimits controlRange;
    struct R3JointLimits activationRange;
    struct R3JointLimits forceRange;
} R3ActuatorDesc;

/**
 * Names an actuator. It owns nothing, and gives R3_INVALID_HANDLE once the actuator or the world is gone.
 */
typedef struct R3ActuatorHandle {
    struct R3World *world;
    /**
     * Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the objects that have had this slot apart.
     */
    uint32_t generation;
} R3ActuatorHandle;

/**
 * Holds one coordinate to a polynomial of another. Forces pass both ways.
 */
typedef struct R3CouplingDesc {
    struct R3Coordinate follower;
    /**
     * With only invalid handles, the follower is held at the polynomial's constant.
     */
    struct R3Coordinate leader;
    /**
     * Lowest power first.
     */
    R3Real polynomial[5];
} R3CouplingDesc;

/**
 * Names a coupling. It owns nothing, and gives R3_INVALID_HANDLE once the coupling or the world is gone.
 */
typedef struct R3CouplingHandle {
    struct R3World *world;
    /**
     * Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the objects that have had this slot apart.
     */
    uint32_t generation;
} R3CouplingHandle;

/**
 * Adds `coefficient` times a joint's coordinate to a tendon's length.
 */
typedef struct R3TendonTerm {
    /**
     * Not a tendon's.
     */
    struct R3Coordinate coordinate;
    /**
     * (no unit)
     */
    R3Real coefficient;
} R3TendonTerm;

/**
 * Adds `coefficient` times the length of the path between two points to a tendon's length. Each point is in its body's
 * frame, or in the world's if the body is the invalid handle.
 */
typedef struct R3TendonSpan {
    struct R3RigidBodyHandle body1;
    /**
     * (metres, in the body's frame)
     */
    struct R3Vector point1;
    struct R3RigidBodyHandle body2;
    /**
     * (metres, in the body's frame)
     */
    struct R3Vector point2;
    /**
     * (no unit)
     */
    R3Real coefficient;
    /**
     * The path goes round a ball of this radius where that is in the way. 0 is no ball.
     * (metres)
     */
    R3Real wrapRadius;
    struct R3RigidBodyHandle wrapBody;
    /**
     * In the frame of `wrapBody`.
     * (metres, in the body's frame)
     */
    struct R3Pose wrapPose;
    /**
     * Makes the ball an endless cylinder along Z of `wrapPose`.
     */
    R3Bool wrapIsCylinder;
    /**
     * The path keeps to the side of the ball that lies in this direction, in the frame of `wrapPose`. With zero it takes
     * the shorter way.
     * (a direction)
     */
    struct R3Vector wrapSide;
} R3TendonSpan;

/**
 * What acts on a tendon's length.
 */
typedef struct R3TendonDynamics {
    /**
     * The length is held within these.
     */
    struct R3JointLimits limits;
    /**
     * The spring is slack within these lengths. From 0 to a positive length, it is a cable: it only pulls, and damps only
     * while it does.
     */
    struct R3JointLimits restLength;
    R3Real stiffness;
    R3Real damping;
    /**
     * Inertia that the length alone has.
     */
    R3Real armature;
    /**
     * Dry friction: it holds the length against this much, and opposes its change with as much.
     */
    R3Real friction;
} R3TendonDynamics;

/**
 * A tendon, whose length is the sum of its terms and spans. There are from 1 to 1,024 of those in all.
 */
typedef struct R3TendonDesc {
    const struct R3TendonTerm *terms;
    size_t termCount;
    const struct R3TendonSpan *spans;
    size_t spanCount;
    struct R3TendonDynamics dynamics;
} R3TendonDesc;

/**
 * `count` borrowed bytes. `data` may be NULL if there are none.
 */
typedef struct R3ByteView {
    const uint8_t *data;
    size_t count;
} R3ByteView;

/**
 * Gives a file's contents, which must last until it is next called or the load ends, and returns 1. It returns 0 for a
 * file that is not there. `path` is as the file names it, joined to the folders that apply.
 */
typedef R3Bool (RAPIER_CALL *R3FileResolver)(void *user_data, const char *path, struct R3ByteView *contents);

/**
 * A file to load, and where to find those that it names. Zero all that you do not need.
 */
typedef struct R3FileSource {
    /**
     * In UTF-8. It names the file in errors, and its folder is the base of relative paths.
     */
    const char *path;
    /**
     * If it is not empty, this is read in place of the file at `path`.
     */
    struct R3ByteView contents;
    /**
     * If it is given, it supplies every file and none is opened.
     */
    R3FileResolver resolver;
    void *userData;
    /**
     * NULL, or the folders to search for `package://NAME`, separated as in the system's PATH.
     */
    const char *packagePath;
    /**
     * Whether a URDF's collision meshes become their convex hulls, as an MJCF file's always do.
     */
    R3Bool useConvexHulls;
} R3FileSource;

/**
 * How an MJCF file becomes bodies and colliders.
 */
typedef struct R3MjcfLoaderOptions {
    R3Bool createCollidersFromCollisionShapes;
    R3Bool createCollidersFromVisualShapes;
    /**
     * Makes each body's mass in the file its additional mass.
     */
    R3Bool applyImportedMassProps;
    /**
     * Whether a body collides with its parent.
     */
    R3Bool enableJointCollisions;
    /**
     * Fixes the bodies that have a free joint.
     */
    R3Bool makeRootsFixed;
    R3Bool skipPlaneGeoms;
    /**
     * Leaves impulse joints without their springs, damping and friction.
     */
    R3Bool disableJointMotors;
    /**
     * Moves the whole model, after `scale`.
     * (metres, in the world's frame)
     */
    struct R3Pose shift;
    /**
     * Multiplies lengths, and inertias twice. Masses stay.
     * (no unit)
     */
    R3Real scale;
    /**
     * These supply all that the file does not. Their shapes, poses and body types count for nothing.
     */
    struct R3ColliderDesc colliderBlueprint;
    struct R3RigidBodyDesc rigidBodyBlueprint;
} R3MjcfLoaderOptions;

/**
 * Judges a pair. For contacts: negative drops it, 0 keeps contacts and events but applies no force, and
 * positive solves it. For a sensor: positive keeps it. A collider with no parent has the invalid body handle.
 */
typedef int32_t (RAPIER_CALL *R3PairFilter)(void *user_data, const struct R3ReadContext *read, struct R3ColliderHandle collider1, struct R3ColliderHandle collider2, struct R3RigidBodyHandle body1, struct R3RigidBodyHandle body2);

/**
 * What a manifold's points share. Only `user_data` lasts to the next step.
 */
typedef struct R3ContactModification {
    /**
     * From collider1 to collider2, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal;
    /**
     * (no unit)
     */
    R3Real friction;
    /**
     * (no unit)
     */
    R3Real restitution;
    /**
     * The hooks' own, 0 at first.
     */
    uint32_t user_data;
    /**
     * 0 hides all its points from the solver.
     */
    R3Bool enabled;
} R3ContactModification;

/**
 * Edits what the points of a manifold share. If any field is left invalid, the whole edit is ignored.
 */
typedef void (RAPIER_CALL *R3ModifyContacts)(void *user_data, const struct R3ReadContext *read, struct R3ColliderHandle collider1, struct R3ColliderHandle collider2, struct R3ContactModification *contact);

/**
 * Edits the points of a manifold, through the r3ContactModificationContext_* functions.
 */
typedef void (RAPIER_CALL *R3ModifyContactContext)(void *user_data, const struct R3ReadContext *read, struct R3ColliderHandle collider1, struct R3ColliderHandle collider2, struct R3ContactModificationContext *context);

/**
 * Callbacks for the pairs in which a collider asks for them. Any may be NULL. They run on the stepping
 * thread, one at a time, and reach its world only through `read`. collider1 has the lower index.
 */
typedef struct R3PhysicsHooks {
    void *user_data;
    /**
     * For R3_FILTER_CONTACT_PAIRS.
     */
    R3PairFilter filter_contact_pair;
    /**
     * For R3_FILTER_INTERSECTION_PAIR.
     */
    R3PairFilter filter_intersection_pair;
    /**
     * For R3_MODIFY_SOLVER_CONTACTS, once for each manifold.
     */
    R3ModifyContacts modify_solver_contacts;
    /**
     * Likewise, after modify_solver_contacts.
     */
    R3ModifyContactContext modify_solver_contacts_context;
} R3PhysicsHooks;

/**
 * One of a robot's joints.
 */
typedef struct R3RobotJointInfo {
    /**
     * An R3_ROBOT_JOINT_*.
     */
    uint32_t kind;
    /**
     * Among the R3_ROBOT_BODIES.
     */
    size_t body;
    /**
     * Where its numbers start among the robot's positions, and among its velocities.
     */
    size_t firstPosition;
    size_t firstVelocity;
    /**
     * These are infinite where the file gives none.
     */
    struct R3JointLimits range;
    struct R3JointLimits effortRange;
} R3RobotJointInfo;

/**
 * One of a robot's actuators. A range is infinite where the file gives none.
 */
typedef struct R3RobotActuatorInfo {
    struct R3JointLimits controlRange;
    struct R3JointLimits forceRange;
} R3RobotActuatorInfo;

/**
 * Where one sensor's numbers are among all of a robot's.
 */
typedef struct R3RobotSensorInfo {
    size_t first;
    size_t count;
} R3RobotSensorInfo;

/**
 * How a URDF file becomes bodies and colliders.
 */
typedef struct R3UrdfLoaderOptions {
    R3Bool createCollidersFromCollisionShapes;
    R3Bool createCollidersFromVisualShapes;
    /**
     * Makes each link's mass its body's additional mass.
     */
    R3Bool applyImportedMassProps;
    /**
     * Whether jointed links collide.
     */
    R3Bool enableJointCollisions;
    R3Bool makeRootsFixed;
    /**
     * Leaves out the links that have no visual, collision or mass. They stay as sites.
     */
    R3Bool squeezeEmptyFixedLinks;
    /**
     * Moves the whole robot, after `scale`.
     * (metres, in the world's frame)
     */
    struct R3Pose shift;
    /**
     * Multiplies lengths. Masses and inertias stay.
     * (no unit)
     */
    R3Real scale;
    /**
     * These supply all that the file does not. Their shapes, poses and body types count for nothing.
     */
    struct R3ColliderDesc colliderBlueprint;
    struct R3RigidBodyDesc rigidBodyBlueprint;
} R3UrdfLoaderOptions;

/**
 * A surface for physically based rendering.
 */
typedef struct R3RenderMaterial {
    float metallic;
    float roughness;
    float reflectance;
    /**
     * Red, green and blue.
     */
    float emissive[3];
} R3RenderMaterial;

/**
 * How a visual looks, and where it is.
 */
typedef struct R3MjcfVisualMeshInfo {
    /**
     * (metres, in the world's frame)
     */
    struct R3Pose local_pose;
    /**
     * A light grey, unless `has_color`.
     */
    float rgba[4];
    /**
     * Zeros, unless `has_material`.
     */
    struct R3RenderMaterial material;
    R3Bool has_color;
    R3Bool has_material;
    R3Bool is_trimesh;
} R3MjcfVisualMeshInfo;

/**
 * Names a soft body. It owns nothing, and gives R3_INVALID_HANDLE once the body or the world is gone.
 */
typedef struct R3SoftBodyHandle {
    struct R3World *world;
    /**
     * The soft body's slot. Slots count from 0 and are reused.
     */
    uint32_t index;
    /**
     * Tells the soft bodies that have had this slot apart.
     */
    uint32_t generation;
} R3SoftBodyHandle;

/**
 * How a surface is filled with cells. In 2D they fill the outline exactly. In 3D they are the cubes of a lattice
 * that the solid reaches, so they enclose it. The box around it may span at most 4,194,304 cubes of the finest
 * size.
 */
typedef struct R3VolumeMeshParameters {
    /**
     * The length to aim at for a cell's sides. Positive.
     * (metres)
     */
    R3Real cell_size;
    /**
     * 0 covers the whole solid. 1 keeps only a crust of cells on the surface, which may then be open.
     */
    uint32_t enclosure;
    /**
     * How many passes draw the boundary in towards the surface.
     */
    uint32_t cover_smoothing;
    /**
     * How near the surface those may bring a particle, as a share of the size of the cells there.
     */
    R3Real cover_guard;
    /**
     * How many times the cells on the surface are halved, at most 7.
     */
    uint32_t cover_subdivisions;
} R3VolumeMeshParameters;

/**
 * `count` borrowed indices. `data` may be NULL if there are none.
 */
typedef struct R3IndexView {
    const uint32_t *data;
    size_t count;
} R3IndexView;

/**
 * One edge's softness, in place of the material's.
 */
typedef struct R3SoftEdgeSoftness {
    uint32_t edge;
    struct R3SpringCoefficients softness;
} R3SoftEdgeSoftness;

/**
 * `count` borrowed softnesses. `data` may be NULL if there are none.
 */
typedef struct R3SoftEdgeSoftnessView {
    const struct R3SoftEdgeSoftness *data;
    size_t count;
} R3SoftEdgeSoftnessView;

/**
 * A factor on the load at which one edge tears. Not negative.
 */
typedef struct R3SoftEdgeTear {
    uint32_t edge;
    R3Real resistance;
} R3SoftEdgeTear;

/**
 * `count` borrowed resistances. `data` may be NULL if there are none.
 */
typedef struct R3SoftEdgeTearView {
    const struct R3SoftEdgeTear *data;
    size_t count;
} R3SoftEdgeTearView;

/**
 * A tetrahedron, as the indices of its four vertices.
 */
typedef struct R3Tetrahedron {
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t d;
} R3Tetrahedron;

/**
 * `count` borrowed tetrahedra. `data` may be NULL if there are none.
 */
typedef struct R3TetrahedronView {
    const struct R3Tetrahedron *data;
    size_t count;
} R3TetrahedronView;

/**
 * Cells: tetrahedra, in space.
 */
typedef struct R3TetrahedronView R3CellView;

/**
 * A hinge between two triangles: their shared side from `a` to `b`, and their tips `c` and `d`.
 */
typedef struct R3Dihedral {
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t d;
} R3Dihedral;

/**
 * `count` borrowed dihedrals. `data` may be NULL if there are none.
 */
typedef struct R3DihedralView {
    const struct R3Dihedral *data;
    size_t count;
} R3DihedralView;

/**
 * `count` borrowed descriptions. `data` may be NULL if there are none.
 */
typedef struct R3SoftBodyDescView {
    const struct R3SoftBodyDesc *data;
    size_t count;
} R3SoftBodyDescView;

/**
 * An integer that counts only if `enabled` is 1.
 */
typedef struct R3OptionalU32 {
    R3Bool enabled;
    uint32_t value;
} R3OptionalU32;

/**
 * What a soft body is made of. No number may be negative. A softness is a spring on the masses that it joins, so
 * it makes a finer mesh softer, which a modulus does not. A frequency of 0 turns its spring off.
 */
typedef struct R3SoftBodyMaterial {
    /**
     * Holds the length of structural edges.
     */
    struct R3SpringCoefficients edgeSoftness;
    /**
     * Holds the length of bend edges, and the angle of dihedrals.
     */
    struct R3SpringCoefficients bendSoftness;
    /**
     * Holds the volume of R3_SOFT_CELL_VOLUME cells, and of a body that preserves its own.
     */
    struct R3SpringCoefficients volumeSoftness;
    /**
     * Pulls particles to the rest shape, where shape matching is on.
     */
    struct R3SpringCoefficients shapeMatchingSoftness;
    /**
     * The stiffness of elastic cells, in pascals, or in newtons per metre in 2D, which is plane strain.
     */
    R3Real youngModulus;
    /**
     * How much an elastic cell narrows as it is stretched. Below 0.5, and counts as at most 0.499.
     */
    R3Real poissonRatio;
    /**
     * Damps each elastic cell at its own frequency. 1 is critical damping.
     */
    R3Real elasticDampingRatio;
    /**
     * The strain beyond which an elastic cell's rest shape flows. 0 for never.
     */
    R3Real plasticYield;
    /**
     * The share of the excess strain that a cell absorbs in a second.
     */
    R3Real plasticCreep;
    /**
     * The most strain that a cell absorbs in all.
     */
    R3Real plasticMax;
    /**
     * The rate, per second, at which all motion but the rigid one decays.
     */
    R3Real deformationDamping;
    /**
     * The strain of an edge, or the radians of a dihedral, beyond which it flows. 0 for never.
     */
    R3Real edgePlasticYield;
    /**
     * The share of the excess that an edge or a dihedral absorbs in a second.
     */
    R3Real edgePlasticCreep;
    /**
     * The most that one absorbs in all, as a share of its original length or in radians.
     */
    R3Real edgePlasticMax;
    /**
     * One of R3_SOFT_EDGE_PLASTIC_FLOW_*.
     */
    uint32_t edgePlasticFlow;
    /**
     * The strain at which an edge or an elastic cell tears.
     */
    struct R3OptionalReal tearStrain;
    /**
     * The tension at which an edge tears, in newtons.
     */
    struct R3OptionalReal tearForce;
    /**
     * The time over which loads are smoothed before they count for tearing, in seconds.
     */
    R3Real tearSmoothing;
    /**
     * If above 1, a factor on the strength of elements that touch neither the surface nor a crack.
     */
    R3Real interiorStrength;
    /**
     * How many edges may tear in a step, beside those under twice the load that they can bear.
     */
    uint32_t maxTearsPerStep;
    /**
     * The fewest cells, else triangles, else edges that may tear off. At least 1. Unset, it is 3 edges, 10
     * triangles, or 3 cells in 2D and 6 in 3D.
     */
    struct R3OptionalU32 minPiece;
} R3SoftBodyMaterial;

/**
 * A boolean that counts only if `enabled` is 1.
 */
typedef struct R3OptionalBool {
    R3Bool enabled;
    R3Bool value;
} R3OptionalBool;

/**
 * A soft body to insert. Start from a constructor, such as r3RopeSoftBodyDesc. Its kind generates particles and
 * elements, and each view of elements that is not empty replaces the generated ones. A body has at most 1,048,576
 * particles, and 4,194,304 elements of each kind. Where a kind makes particles of a mesh or a polygon, repeated
 * vertices become one and unused ones are dropped; `masses`, `pinned` and the views of elements still count them.
 */
typedef struct R3SoftBodyDesc {
    /**
     * One of R3_SOFT_DESC_*, which says which of the fields up to `radiusEnd` count.
     */
    uint32_t kind;
    /**
     * A centre or a start, in metres in the world's frame.
     */
    struct R3Vector a;
    /**
     * Half extents, a rope's end or a tube's axis, likewise.
     */
    struct R3Vector b;
    /**
     * The step between a cloth's rows, likewise.
     */
    struct R3Vector du;
    /**
     * The step along a row, likewise.
     */
    struct R3Vector dv;
    /**
     * For an anisotropic cloth's edges along `du`.
     */
    struct R3SpringCoefficients warpSoftness;
    /**
     * For those along `dv`.
     */
    struct R3SpringCoefficients weftSoftness;
    /**
     * For its diagonals.
     */
    struct R3SpringCoefficients shearSoftness;
    size_t nx;
    size_t ny;
    size_t nz;
    /**
     * In metres.
     */
    R3Real radius;
    /**
     * At a tube's far end, in metres.
     */
    R3Real radiusEnd;
    /**
     * Moves its own particles and its skin, but not its pieces. In metres, in the world's frame.
     */
    struct R3Vector translation;
    /**
     * In kilograms, spread evenly over its own particles. It overrides `masses` and `particleMass`.
     */
    struct R3OptionalReal totalMass;
    /**
     * For R3_SOFT_DESC_VOLUMETRIC.
     */
    struct R3VolumeMeshParameters meshing;
    /**
     * In metres, in the world's frame.
     */
    struct R3VectorView positions;
    /**
     * In kilograms: one for each particle, or none.
     */
    struct R3RealView masses;
    /**
     * The particles that only you move.
     */
    struct R3IndexView pinned;
    /**
     * Structural edges. If there are none, R3_SOFT_CELL_VOLUME cells supply theirs.
     */
    struct R3EdgeView edges;
    struct R3EdgeView bendEdges;
    /**
     * Edges that go slack. This and the next two count its own structural edges, and then its bend edges.
     */
    struct R3IndexView tensionOnlyEdges;
    struct R3SoftEdgeSoftnessView edgeSoftness;
    struct R3SoftEdgeTearView edgeTearResistance;
    /**
     * Each must have a volume, of either sign.
     */
    R3CellView cells;
    /**
     * The boundary, facing outwards. If there is none, the cells supply theirs.
     */
    R3SurfaceElementView surface;
    struct R3DihedralView dihedrals;
    /**
     * Segments that collide in place of the boundary.
     */
    struct R3EdgeView wire;
    /**
     * A mesh that follows the cells, in metres in the world's frame. It is dropped if there are no cells.
     */
    struct R3VectorView skinVertices;
    R3SurfaceElementView skinIndices;
    /**
     * Pieces that add their particles, masses, pins and elements. They may have no skin, and no pieces.
     */
    struct R3SoftBodyDescView appended;
    /**
     * Further structural edges, between particles as they are numbered in the finished body.
     */
    struct R3EdgeView addedEdges;
    struct R3SoftBodyMaterial material;
    /**
     * One of R3_SOFT_CELL_*.
     */
    uint32_t cellModel;
    /**
     * One of R3_SOFT_SOLVER_*.
     */
    uint32_t solver;
    /**
     * In kilograms. Positive.
     */
    R3Real particleMass;
    /**
     * The gap that contacts keep around the body, in metres. Unset, it is about half the particles' spacing.
     */
    struct R3OptionalReal particleRadius;
    /**
     * Whether each closed piece keeps its volume.
     */
    R3Bool volumePreservation;
    /**
     * A factor on the volume that is kept. Positive.
     */
    R3Real volumeFactor;
    /**
     * Whether particles are pulled to the rest shape. Unset, the kind decides.
     */
    struct R3OptionalBool shapeMatching;
    /**
     * Whether a closed mesh is solid, as it is if unset. A shell holds its contents.
     */
    struct R3OptionalBool oriented;
    /**
     * Whether the mesh collides with itself.
     */
    R3Bool selfContacts;
    /**
     * Whether the skin collides in place of the boundary.
     */
    R3Bool skinCollision;
    R3Bool collisionEnabled;
    /**
     * What the mesh's collider is copied from, but for its shape, position, mass and contact skin.
     */
    struct R3ColliderDesc collider;
    /**
     * Per second.
     */
    R3Real linearDamping;
    R3Real gravityScale;
    /**
     * At most 10,000, as is the next.
     */
    size_t additionalSolverIterations;
    size_t additionalPgsIterations;
    R3Bool canSleep;
    /**
     * For the rigid colliders on its proxies.
     */
    int8_t dominanceGroup;
    struct R3UserData userData;
} R3SoftBodyDesc;

/**
 * How a deformable collider follows a cluster. Start from r3DefaultSoftMeshBindingDesc.
 */
typedef struct R3SoftMeshBindingDesc {
    /**
     * One of R3_SOFT_BINDING_*.
     */
    uint32_t kind;
    /**
     * For R3_SOFT_BINDING_DIRECT: one of the cluster's particles for each vertex.
     */
    struct R3IndexView particles;
    /**
     * For R3_SOFT_BINDING_DIRECT_BY_POSITION: how far a vertex may be from its particle.
     * (metres)
     */
    R3Real epsilon;
    /**
     * Whether the mesh collides with itself.
     */
    R3Bool selfContacts;
} R3SoftMeshBindingDesc;

/**
 * Names one of a soft body's meshes. Neither index is ever reused.
 */
typedef struct R3SoftMeshId {
    uint32_t cluster;
    /**
     * Its index in the cluster.
     */
    uint32_t mesh;
} R3SoftMeshId;

/**
 * One of a soft body's meshes.
 */
typedef struct R3SoftMeshInfo {
    struct R3SoftMeshId id;
    /**
     * The invalid handle if the mesh is only for drawing.
     */
    struct R3ColliderHandle collider;
    /**
     * 2 for segments, 3 for triangles.
     */
    size_t arity;
    /**
     * Whether its vertices follow cells rather than particles.
     */
    R3Bool is_skinned;
    /**
     * Whether it has a collider.
     */
    R3Bool collision_enabled;
} R3SoftMeshInfo;

/**
 * Where a particle is after a tear.
 */
typedef struct R3ParticleDestination {
    struct R3SoftBodyHandle body;
    /**
     * Its index in `body`.
     */
    uint32_t index;
} R3ParticleDestination;

/**
 * As R3ParticleDestination. The other fields mean nothing unless `found` is set.
 */
typedef struct R3OptionalParticleDestination {
    struct R3SoftBodyHandle body;
    uint32_t index;
    R3Bool found;
} R3OptionalParticleDestination;

/**
 * One part of a cluster that a tear has split.
 */
typedef struct R3SoftClusterSplit {
    /**
     * The cluster's index before the tear.
     */
    uint32_t source_cluster;
    struct R3SoftBodyHandle soft_body;
    /**
     * The part's index in `soft_body`.
     */
    uint32_t cluster;
    struct R3RigidBodyHandle proxy;
    /**
     * Whether this is the heaviest part, which has the old proxy.
     */
    R3Bool keeps_proxy;
} R3SoftClusterSplit;

/**
 * An impulse joint that a tear has moved from one proxy to another.
 */
typedef struct R3SoftJointMove {
    struct R3ImpulseJointHandle joint;
    struct R3RigidBodyHandle from;
    struct R3RigidBodyHandle to;
} R3SoftJointMove;

/**
 * Helps with whatever work its world is sharing out, and returns at once if there is none. It may be called
 * on any thread at any time, even after the world is freed.
 */
typedef void (RAPIER_CALL *R3Job)(void *job_data);

/**
 * Arranges for one call of `job(job_data)`, now or later, and returns 1; or declines and returns 0. It runs on
 * the thread that is using the world, and must not use that world itself.
 */
typedef R3Bool (RAPIER_CALL *R3EnqueueJob)(void *user_data, R3Job job, void *job_data);

/**
 * Your own threads, for a world to use. The world never waits for a job that has not begun.
 */
typedef struct R3JobSystem {
    void *userData;
    R3EnqueueJob enqueue;
    /**
     * How many threads may work at once, the caller included: 1 to 256. Fewer jobs than this are ever
     * waiting to begin.
     */
    size_t numThreads;
} R3JobSystem;

/**
 * One of the worlds that r3StepWorlds steps.
 */
typedef struct R3WorldEntry {
    struct R3World *world;
} R3WorldEntry;

/**
 * Returns a block of `size` bytes at a multiple of `alignment`, which is a power of two; or NULL to refuse.
 */
typedef void *(RAPIER_CALL *R3Allocate)(void *user_data, size_t size, size_t alignment);

/**
 * Takes a block back, with the size and alignment that it was asked for with.
 */
typedef void (RAPIER_CALL *R3Deallocate)(void *user_data, void *block, size_t size, size_t alignment);

/**
 * Your own allocator. Its functions run on any thread that works for the library, several at once, and must not
 * call the library.
 */
typedef struct R3Allocator {
    void *userData;
    R3Allocate allocate;
    R3Deallocate deallocate;
} R3Allocator;

/**
 * A body that the last step moved, as it is now.
 */
typedef struct R3MovedRigidBody {
    struct R3RigidBodyHandle body;
    struct R3UserData user_data;
    /**
     * (metres, in the world's frame)
     */
    struct R3Pose position;
    /**
     * 1 if it has fallen asleep, so that the next step will not list it unless it wakes.
     */
    R3Bool sleeping;
} R3MovedRigidBody;

/**
 * A zone begins. Each name has one address for as long as the library is loaded. The result goes to the zone's end.
 */
typedef uint64_t (RAPIER_CALL *R3BeginZone)(void *user_data, const char *name);

/**
 * The zone that began last ends.
 */
typedef void (RAPIER_CALL *R3EndZone)(void *user_data, const char *name, uint64_t zone);

/**
 * Your own profiler. It hears of the zone "Step", and within that of one zone at a time for each R3_PHASE_* value.
 * Its functions run on the stepping thread, and must not use the world.
 */
typedef struct R3Profiler {
    void *userData;
    R3BeginZone beginZone;
    R3EndZone endZone;
} R3Profiler;

/**
 * How tangled soft bodies are pulled apart. All but `recoveryPace` are stored and returned, with no effect.
 */
typedef struct R3SoftRecoverySettings {
    R3Bool authoredVelocityMargin;
    R3Bool edgeSpeculation;
    R3Bool invertedCellDetection;
    R3Bool selfCrossingDetection;
    R3Bool detectionMotionGating;
    R3Bool crossBodyDetection;
    R3Bool selfStandDown;
    R3Bool crossBodyExpelGate;
    R3Bool edgeStandDown;
    R3Bool crossingRepulsion;
    R3Bool crossingRepulsionGuide;
    R3Bool crossingRepulsionSelfGuide;
    /**
     * The speed at which overlapping soft bodies part, in length units a second.
     */
    R3Real recoveryPace;
    R3Bool overlapConstraints;
    R3Bool overlapRigid;
    R3Bool overlapSkipSelfTangled;
    R3Bool overlapEdgeStandDown;
    R3Real overlapConstraintPace;
    uint32_t overlapPatchConstraints;
    R3Bool overlapSkinVolume;
    R3Real overlapKeptDepth;
    R3Bool overlapSelfRegions;
    R3Bool overlapNormalPush;
    R3Bool overlapMultiVolume;
    uint32_t overlapSplit;
    uint32_t overlapPatience;
    R3Real overlapProgressMargin;
} R3SoftRecoverySettings;

/**
 * Settings for soft bodies. All but `recovery.recoveryPace` are stored and returned, with no effect.
 */
typedef struct R3SoftBodiesSettings {
    struct R3SoftRecoverySettings recovery;
    R3Real resweepStrain;
    size_t maxExtraSubsteps;
    R3Real contactStiffening;
} R3SoftBodiesSettings;

/**
 * The numbers that tune a step. None may be negative.
 */
typedef struct R3IntegrationParameters {
    /**
     * The length of a step, in seconds. Positive.
     */
    R3Real dt;
    /**
     * The shortest CCD substep, in seconds.
     */
    R3Real minCcdDt;
    /**
     * The spring that pushes two moving bodies out of each other. It stiffens under load, and its frequency
     * is capped at what the substeps can follow.
     */
    struct R3SpringCoefficients contactSoftness;
    /**
     * The spring that pushes a body out of a fixed one.
     */
    struct R3SpringCoefficients staticContactSoftness;
    /**
     * The share of the last step's contact and joint forces that the solver starts from, 0 to 1.
     */
    R3Real warmstartCoefficient;
    /**
     * How many of the world's units make a metre, which scales every tolerance. Positive.
     */
    R3Real lengthUnit;
    /**
     * Stored and returned, with no effect.
     */
    struct R3SoftBodiesSettings softBodies;
    /**
     * The overlap within which a body is clear of a one-way collider, in length units. The solver ignores it.
     */
    R3Real normalizedAllowedLinearError;
    /**
     * The top speed at which overlap is pushed out, in length units a second. It also bounds the speed that
     * a joint gains in one step from a limit that is moved inwards.
     */
    R3Real normalizedMaxCorrectiveVelocity;
    /**
     * The gap below which colliders are in contact, in length units.
     */
    R3Real normalizedPredictionDistance;
    /**
     * The top speed of a dynamic body, in length units a second. It caps spin too: see
     * R3RigidBodyDesc.allowFastRotation.
     */
    R3Real normalizedMaxLinearVelocity;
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
    R3Bool contactClustering;
    /**
     * Whether contacts are kept while their colliders barely move.
     */
    R3Bool contactRecycling;
    /**
     * How far colliders may move before kept contacts are found afresh, in length units.
     */
    R3Real normalizedContactRecycleDistance;
    /**
     * Whether friction is also solved in the passes that push bodies apart. It always is if
     * numInternalStabilizationIterations is 0.
     */
    R3Bool frictionInBiasPass;
    /**
     * Has no effect: warmstartCoefficient applies to joints too.
     */
    R3Bool warmstartJoints;
    /**
     * How friction is solved: one of R3_FRICTION_MODEL_*.
     */
    uint32_t frictionModel;
} R3IntegrationParameters;

/**
 * Settings for an iterative finite-element solver. Stored and returned, with no effect.
 */
typedef struct R3SoftFemParameters {
    R3Real linearTolerance;
    size_t maxLinearIterations;
    size_t maxDenseDofs;
} R3SoftFemParameters;

/**
 * Two colliders started or stopped touching. The handle of one that was removed is stale.
 */
typedef struct R3CollisionEvent {
    struct R3ColliderHandle collider1;
    struct R3ColliderHandle collider2;
    /**
     * 0 for a stop.
     */
    R3Bool started;
    /**
     * R3_COLLISION_EVENT_* bits.
     */
    uint32_t flags;
} R3CollisionEvent;

/**
 * Where two colliders touch. Side 1 is the collider with the lower index.
 */
typedef struct R3ContactPoint {
    size_t manifold_index;
    /**
     * On collider 1, in its frame.
     * (metres, in the collider's frame)
     */
    struct R3Vector local_p1;
    /**
     * On collider 2, in its frame.
     * (metres, in the collider's frame)
     */
    struct R3Vector local_p2;
    /**
     * From 1 to 2, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal;
    /**
     * Negative where the shapes overlap.
     * (metres)
     */
    R3Real distance;
    /**
     * Along the normal, over the last step.
     * (newton seconds)
     */
    R3Real impulse;
    /**
     * Of friction, along two directions in the surface.
     * (newton seconds)
     */
    R3Real tangent_impulse[2];
} R3ContactPoint;

/**
 * Hears of a collision event during the step, once it is stored. There are no contacts for a sensor or a
 * removal. The pointers last until it returns.
 */
typedef void (RAPIER_CALL *R3CollisionEventCallback)(void *user_data, const struct R3ReadContext *read, const struct R3CollisionEvent *event, const struct R3ContactPoint *contacts, size_t contact_count);

/**
 * A contact force above its threshold. Forces act on collider2 along the normals, in the world's frame,
 * averaged over the step.
 */
typedef struct R3ContactForceEvent {
    struct R3ColliderHandle collider1;
    struct R3ColliderHandle collider2;
    /**
     * (newtons, in the world's frame)
     */
    struct R3Vector total_force;
    /**
     * The sum of the sizes, which may exceed the size of the sum.
     * (newtons)
     */
    R3Real total_force_magnitude;
    /**
     * (a direction, in the world's frame)
     */
    struct R3Vector max_force_direction;
    /**
     * At the contact point that bears the most.
     * (newtons)
     */
    R3Real max_force_magnitude;
    /**
     * 1 in the first of a run of such steps.
     */
    R3Bool started;
} R3ContactForceEvent;

/**
 * Hears of a force event during the step, once it is stored. The pointers last until it returns.
 */
typedef void (RAPIER_CALL *R3ContactForceEventCallback)(void *user_data, const struct R3ReadContext *read, const struct R3ContactForceEvent *event);

/**
 * Either callback may be NULL. They run on the stepping thread, and reach its world only through `read`.
 */
typedef struct R3EventCallbacks {
    void *user_data;
    R3CollisionEventCallback collision_event;
    R3ContactForceEventCallback contact_force_event;
} R3EventCallbacks;

/**
 * A joint has broken. It is now disabled, with its contacts on, and is yours to remove or to enable again.
 */
typedef struct R3JointBreakEvent {
    struct R3ImpulseJointHandle joint;
    /**
     * Invalid for a joint to the world.
     */
    struct R3RigidBodyHandle body1;
    struct R3RigidBodyHandle body2;
    /**
     * The load that broke it.
     */
    struct R3JointLoad load;
    /**
     * The joint's.
     */
    struct R3UserData userData;
} R3JointBreakEvent;

/**
 * A collision event with the user data that its colliders had then, even if they have been removed.
 */
typedef struct R3CollisionEventWithUserData {
    struct R3CollisionEvent event;
    struct R3UserData user_data1;
    struct R3UserData user_data2;
} R3CollisionEventWithUserData;

/**
 * The part of each collider that an event was on, as from r3Collider_PartAtPoint.
 */
typedef struct R3PartPair {
    uint32_t part1;
    uint32_t part2;
} R3PartPair;

/**
 * One solid collider struck another. collider1 has the lower index. All is in the world's frame.
 */
typedef struct R3HitEvent {
    struct R3ColliderHandle collider1;
    struct R3ColliderHandle collider2;
    /**
     * The colliders' own.
     */
    struct R3UserData user_data1;
    struct R3UserData user_data2;
    /**
     * Midway between the surfaces. Several points are averaged by their impulses.
     * (metres, in the world's frame)
     */
    struct R3Vector point;
    /**
     * From 1 to 2.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal;
    /**
     * Along the normal, just before the hit. It is positive.
     * (metres a second)
     */
    R3Real approach_speed;
    /**
     * On collider2 along the normal, the bounce included.
     * (newton seconds)
     */
    R3Real impulse;
} R3HitEvent;

/**
 * Two solid colliders whose bounds are close. collider1 has the lower index. Impulses acted on collider2
 * along the normals over the last step, in the world's frame.
 */
typedef struct R3ContactPair {
    struct R3ColliderHandle collider1;
    struct R3ColliderHandle collider2;
    /**
     * Whether they have a solver contact.
     */
    R3Bool has_any_active_contact;
    /**
     * (newton seconds, in the world's frame)
     */
    struct R3Vector total_impulse;
    /**
     * The sum of the sizes, which may exceed the size of the sum.
     * (newton seconds)
     */
    R3Real total_impulse_magnitude;
    /**
     * Of the manifold that bore the most.
     * (newton seconds)
     */
    R3Real max_impulse;
    /**
     * (a direction, in the world's frame)
     */
    struct R3Vector max_impulse_direction;
} R3ContactPair;

/**
 * Two colliders whose bounds are close, of which one or both are sensors.
 */
typedef struct R3IntersectionPair {
    struct R3ColliderHandle collider1;
    struct R3ColliderHandle collider2;
    /**
     * Whether the shapes overlap.
     */
    R3Bool intersecting;
} R3IntersectionPair;

/**
 * A contact pair, if `found` is 1.
 */
typedef struct R3OptionalContactPair {
    struct R3ContactPair pair;
    R3Bool found;
} R3OptionalContactPair;

/**
 * An intersection pair, if `found` is 1.
 */
typedef struct R3OptionalIntersectionPair {
    struct R3IntersectionPair pair;
    R3Bool found;
} R3OptionalIntersectionPair;

/**
 * Contact points that share a normal. Side 1 is the collider with the lower index.
 */
typedef struct R3ContactManifold {
    /**
     * Out of collider 1, in its frame.
     * (a direction, in the collider's frame)
     */
    struct R3Vector local_n1;
    /**
     * Out of collider 2, in its frame.
     * (a direction, in the collider's frame)
     */
    struct R3Vector local_n2;
    /**
     * From 1 to 2, in the world's frame.
     * (a direction, in the world's frame)
     */
    struct R3Vector normal;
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
} R3ContactManifold;

/**
 * A contact as the solver sees it, in the world's frame.
 */
typedef struct R3SolverContact {
    /**
     * (metres, in the world's frame)
     */
    struct R3Vector point1;
    /**
     * (metres, in the world's frame)
     */
    struct R3Vector point2;
    /**
     * The gap less the contact skins, negative for an overlap.
     * (metres)
     */
    R3Real distance;
    /**
     * Friction drives the velocity of side 2, less that of side 1, towards this.
     * (metres a second, in the world's frame)
     */
    struct R3Vector tangent_velocity;
} R3SolverContact;

/**
 * Four words for the pair filter to interpret. They are 0 at first.
 */
typedef struct R3FilterData {
    uint32_t word0;
    uint32_t word1;
    uint32_t word2;
    uint32_t word3;
} R3FilterData;

/**
 * A collider as the pair filter sees it. These fields are the filter inputs, along with the collider's solver
 * groups, event flags and R3_MODIFY_SOLVER_CONTACTS.
 */
typedef struct R3FilterObject {
    struct R3ColliderHandle collider;
    struct R3FilterData data;
    /**
     * The parent's; R3_FIXED without one.
     */
    uint32_t bodyType;
    R3Bool isSensor;
} R3FilterObject;

/**
 * Returns a verdict of R3_PAIR_* bits for a pair whose bounds have begun to overlap. `first` has the lower
 * index. `actions` arrives as the R3_PAIR_ACTION_* bits that the colliders ask for, and may be changed.
 * Unknown bits in either are ignored.
 */
typedef uint32_t (RAPIER_CALL *R3PairShader)(void *user_data, const struct R3FilterObject *first, const struct R3FilterObject *second, uint32_t *actions);

/**
 * As the shader, whose actions it starts from and whose verdict it replaces. `pair` is not 0, and the world
 * never uses it again. With R3_PAIR_KILL and R3_PAIR_NOTIFY together, pairLost follows at once.
 */
typedef uint32_t (RAPIER_CALL *R3PairFound)(void *user_data, const struct R3ReadContext *read, uint64_t pair, const struct R3FilterObject *first, const struct R3FilterObject *second, uint32_t *actions);

/**
 * Runs once for a tracked pair, in the update after its bounds part, before it is asked about again, or
 * after a collider or its body was removed or disabled, which sets `removed`. `first` and `second` are what
 * pairFound saw, so their handles may be stale. Freeing the world does not call it.
 */
typedef void (RAPIER_CALL *R3PairLost)(void *user_data, const struct R3ReadContext *read, uint64_t pair, const struct R3FilterObject *first, const struct R3FilterObject *second, R3Bool removed);

/**
 * Called at the end of each step, over and over until it returns 0. Each other return hands in the arguments
 * of one r3SetPairStatus; unknown bits, and pairs that are not tracked, are ignored.
 */
typedef R3Bool (RAPIER_CALL *R3PairStatusChange)(void *user_data, uint64_t *pair, uint32_t *verdict, uint32_t *actions);

/**
 * The callbacks of pair filtering. Any may be NULL. They run on the stepping thread, one at a time, and may
 * use only the r3Read* functions and r3Defer on its world.
 */
typedef struct R3PairFiltering {
    void *userData;
    /**
     * Without it, every pair goes to pairFound.
     */
    R3PairShader shader;
    R3PairFound pairFound;
    R3PairLost pairLost;
    R3PairStatusChange statusChange;
} R3PairFiltering;

/**
 * Makes a collider solid from one side only.
 */
typedef struct R3OneWay {
    /**
     * Points out of the solid side, in the collider's frame. Any length will do; zero turns the rule off.
     * (a direction, in the collider's frame)
     */
    struct R3Vector localNormal;
    /**
     * How far a contact's normal may be from it, in radians.
     */
    R3Real angle;
} R3OneWay;

/**
 * What one triangle, segment or child of a collider's shape is made of.
 */
typedef struct R3PartMaterial {
    /**
     * (no unit)
     */
    R3Real friction;
    /**
     * (no unit)
     */
    R3Real restitution;
} R3PartMaterial;

/**
 * A fluid below a plane. Start from r3DefaultFluid.
 */
typedef struct R3Fluid {
    /**
     * In the world's frame, with its normal pointing out of the fluid.
     */
    struct R3Plane surface;
    /**
     * (kilograms per cubic metre, or per square metre in 2D)
     */
    R3Real density;
    /**
     * That of the current.
     * (metres a second, in the world's frame)
     */
    struct R3Vector velocity;
    /**
     * The drag on a submerged body is this, times the displaced mass, times the body's velocity through the fluid.
     * (per second)
     */
    R3Real linearDrag;
    /**
     * The drag coefficient: a further drag is this, times the frontal area, times density * speed * speed / 2.
     * (no unit)
     */
    R3Real quadraticDrag;
    /**
     * The damping ratio of a floating body's bobbing, which also damps its rocking. It does not slow its travel.
     * (no unit)
     */
    R3Real waveDamping;
} R3Fluid;

/**
 * An impulse that spreads from a point. Start from r3DefaultExplosion.
 */
typedef struct R3Explosion {
    /**
     * (metres, in the world's frame)
     */
    struct R3Vector center;
    /**
     * It has its full strength within this distance.
     * (metres)
     */
    R3Real radius;
    /**
     * Over this further distance, its strength falls linearly to zero.
     * (metres)
     */
    R3Real falloffDistance;
    /**
     * The impulse on each unit of the area that a shape shows to the centre. A negative one pulls.
     * (newton seconds per square metre, or per metre in 2D)
     */
    R3Real impulsePerArea;
} R3Explosion;

/**
 * The part of a body or a collider that is below a surface.
 */
typedef struct R3SubmergedVolume {
    /**
     * (cubic metres, or square metres in 2D)
     */
    R3Real volume;
    /**
     * The centroid of that part, which is the centre of buoyancy. With no volume, it is the body's or collider's origin.
     * (metres, in the world's frame)
     */
    struct R3Vector center;
} R3SubmergedVolume;

/**
 * How debug lines look. A colour is a hue in degrees, then saturation, lightness and alpha from 0 to 1. The
 * two volume colours are unused. No length may be negative.
 */
typedef struct R3DebugRenderStyle {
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
    R3Real rigid_body_axes_length;
    /**
     * Between a contact's two points.
     */
    float contact_depth_color[4];
    float contact_normal_color[4];
    /**
     * (metres)
     */
    R3Real contact_normal_length;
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
    R3Real pseudo_normal_length;
    float volume_contact_normal_color[4];
    float volume_gradient_color[4];
} R3DebugRenderStyle;

/**
 * A line between two points in the world.
 */
typedef struct R3DebugLine {
    struct R3Vector a;
    struct R3Vector b;
    /**
     * Hue in degrees, then saturation, lightness and alpha from 0 to 1.
     */
    float color[4];
} R3DebugLine;

/**
 * How the library was built. Sizes are in bytes.
 */
typedef struct R3BuildInfo {
    uint32_t abi_version;
    uint32_t dimension;
    uint32_t real_size;
    uint32_t pointer_size;
} R3BuildInfo;

/**
 * What the library can do.
 */
typedef struct R3BuildFeatures {
    /**
     * Whether steps can be timed.
     */
    R3Bool profiling;
    /**
     * How many manifolds the solver takes at once on this processor: 4 or 8.
     */
    uint32_t simd_lanes;
    /**
     * Whether steps can use threads.
     */
    R3Bool parallel;
    /**
     * Whether the arithmetic avoids all that differs between platforms.
     */
    R3Bool enhanced_determinism;
} R3BuildFeatures;

/**
 * The size of each struct in bytes, or 0 if the library does not have it.
 */
typedef struct R3PodLayout {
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
} R3PodLayout;

/**
 * A child of a compound.
 */
typedef struct R3CompoundShapeDesc {
    /**
     * In the compound's frame.
     * (metres, in the compound's frame)
     */
    struct R3Pose pose;
    struct R3ShapeDesc shape;
} R3CompoundShapeDesc;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The status of this thread's last call that can fail.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Status RAPIER_CALL r3LastStatus(void);

/**
 * What went wrong in this thread's last call that can fail, in UTF-8; "" if it succeeded. The text is
 * the library's, and lasts until the thread's next such call.
 * - Ownership: the result is the library's memory.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API const char *RAPIER_CALL r3LastError(void);

/**
 * Installs this thread's error handler and returns the one before. It runs once for each failed call,
 * R3_NOT_FOUND and R3_BUFFER_TOO_SMALL included, after the call has let go of its world. Calls that fail
 * inside the handler or another callback do not reach it.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ErrorHandler RAPIER_CALL r3SetErrorHandler(struct R3ErrorHandler handler);

/**
 * The sine of `x` radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Sin(R3Real x);

/**
 * The cosine of `x` radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Cos(R3Real x);

/**
 * The tangent of `x` radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Tan(R3Real x);

/**
 * The arc sine, in radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Asin(R3Real x);

/**
 * The arc cosine, in radians. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Acos(R3Real x);

/**
 * The angle of the point (x, y), from -pi to pi. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Atan2(R3Real y, R3Real x);

/**
 * e to the power `x`. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Exp(R3Real x);

/**
 * The natural logarithm. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Ln(R3Real x);

/**
 * `base` to the power `exponent`. The same bits on every platform.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API R3Real RAPIER_CALL r3Powf(R3Real base, R3Real exponent);

/**
 * A filter that leaves out nothing.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3QueryFilter RAPIER_CALL r3DefaultQueryFilter(void);

/**
 * Options that leave out nothing.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3QueryOptions RAPIER_CALL r3DefaultQueryOptions(void);

/**
 * As r3Collider_PartAtPoint, from inside a callback.
 * - `point`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3ReadCollider_PartAtPoint(const struct R3ReadContext *context, struct R3ColliderHandle handle, struct R3Vector point);

/**
 * The part (triangle, segment, voxel or convex child) that is nearest to `point`, numbered as by
 * r3Collider_SetPartMaterials. Given the point of a ray's hit, a cast's `witness1`, a projection or a contact,
 * it is the part that was hit. 0 for a convex shape, and R3_NO_PART for a voxel grid that is empty.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3Collider_PartAtPoint(struct R3ColliderHandle handle, struct R3Vector point);

/**
 * As r3Collider_PartsTouchingShape, from inside a callback.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadCollider_PartsTouchingShape(const struct R3ReadContext *context, struct R3ColliderHandle handle, struct R3Pose pose, const struct R3SharedShape *shape, uint32_t *buffer, size_t capacity);

/**
 * Lists the parts that `shape` touches at `pose`, each once and in rising order.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Collider_PartsTouchingShape(struct R3ColliderHandle handle, struct R3Pose pose, const struct R3SharedShape *shape, uint32_t *buffer, size_t capacity);

/**
 * As r3Collider_ChildOfPart, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3ChildPart RAPIER_CALL r3ReadCollider_ChildOfPart(const struct R3ReadContext *context, struct R3ColliderHandle handle, uint32_t part);

/**
 * Which child of a compound has this part, and that child's own number for it. Any other shape is its own
 * child 0.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3ChildPart RAPIER_CALL r3Collider_ChildOfPart(struct R3ColliderHandle handle, uint32_t part);

/**
 * The first hit on the ray from `origin` to `origin + direction * max_toi`. The direction may have any
 * length but zero, and `max_toi` may be infinite. With `solid`, a ray that starts inside a shape hits
 * it at time 0; without, where it leaves. A miss gives `found` = 0 and R3_OK.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalRayHit RAPIER_CALL r3TryCastRay(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Vector origin, struct R3Vector direction, R3Real max_toi, R3Bool solid);

/**
 * As r3TryCastRay, but a miss is R3_NOT_FOUND.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API struct R3RayHit RAPIER_CALL r3CastRay(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Vector origin, struct R3Vector direction, R3Real max_toi, R3Bool solid);

/**
 * As r3TryCastRay, without the cost of finding the normal and the feature.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3RayToi RAPIER_CALL r3CastRayToi(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Vector origin, struct R3Vector direction, R3Real max_toi, R3Bool solid);

/**
 * r3TryCastRay for each of `rays`, shared among the world's threads. The answers are in the order of the
 * rays, and their count is returned. With a predicate, or while another call is using those threads,
 * the calling thread casts them all. The predicate is asked anew for each ray.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3CastRays(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3RayView rays, struct R3OptionalRayHit *buffer, size_t capacity);

/**
 * The first hit on each collider along the ray, nearest first. The ray is as in r3TryCastRay. Returns
 * how many there are; pass (NULL, 0) for only that.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3IntersectRay(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Vector origin, struct R3Vector direction, R3Real max_toi, R3Bool solid, struct R3RayHit *buffer, size_t capacity);

/**
 * No limit on the time, no gap, and a starting overlap is a hit, with its geometry.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ShapeCastOptions RAPIER_CALL r3DefaultShapeCastOptions(void);

/**
 * The first collider that `shape` meets as it moves from `pose` at `velocity`, without turning. A miss
 * gives `found` = 0 and R3_OK.
 * - `pose`: metres, in the world's frame.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalShapeCastHit RAPIER_CALL r3TryCastShape(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Pose pose, struct R3Vector velocity, const struct R3SharedShape *shape, struct R3ShapeCastOptions options);

/**
 * As r3TryCastShape, but a miss is R3_NOT_FOUND.
 * - `pose`: metres, in the world's frame.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API struct R3ShapeCastHit RAPIER_CALL r3CastShape(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Pose pose, struct R3Vector velocity, const struct R3SharedShape *shape, struct R3ShapeCastOptions options);

/**
 * The first collider that `shape` meets between the two times as it follows `motion`. With
 * `stop_at_penetration`, one that it overlaps at `start_time` is hit then; without, it is passed over
 * if the shape is moving out of it. A miss gives `found` = 0 and R3_OK.
 * - `start_time`, `end_time`: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalShapeCastHit RAPIER_CALL r3TryCastShapeNonlinear(const struct R3World *world, const struct R3QueryOptions *query_options, const struct R3NonlinearRigidMotion *motion, const struct R3SharedShape *shape, R3Real start_time, R3Real end_time, R3Bool stop_at_penetration);

/**
 * The pose that `motion` has reached at `time`.
 * - `time`: seconds.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3NonlinearRigidMotion_PositionAtTime(const struct R3NonlinearRigidMotion *motion, R3Real time);

/**
 * The closest point of any collider within `max_distance`, which may be infinite. With `solid`, a point
 * inside a shape is its own projection; without, it goes to the boundary. A miss gives `found` = 0 and
 * R3_OK.
 * - `point`: metres, in the world's frame.
 * - `max_distance`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalPointProjection RAPIER_CALL r3TryProjectPoint(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Vector point, R3Real max_distance, R3Bool solid);

/**
 * As r3TryProjectPoint, but a miss is R3_NOT_FOUND.
 * - `point`: metres, in the world's frame.
 * - `max_distance`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API struct R3PointProjection RAPIER_CALL r3ProjectPoint(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Vector point, R3Real max_distance, R3Bool solid);

/**
 * The colliders that contain `point`, in no particular order. Returns how many there are; pass
 * (NULL, 0) for only that.
 * - `point`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3IntersectPoint(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Vector point, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * The colliders that `shape` touches at `pose`, listed as by r3IntersectPoint.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3IntersectShape(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Pose pose, const struct R3SharedShape *shape, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * The colliders of r3IntersectShape, each with the depth and the normal of its overlap, deepest first.
 * Returns how many there are; pass (NULL, 0) for only that.
 * - `pose`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3OverlapShape(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Pose pose, const struct R3SharedShape *shape, struct R3ShapeOverlap *buffer, size_t capacity);

/**
 * The colliders whose bounding boxes touch `aabb`, and perhaps some whose boxes come close, listed as
 * by r3IntersectPoint. It tests no shapes, which makes it the cheapest query.
 * - `aabb`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3IntersectAabbConservative(const struct R3World *world, const struct R3QueryOptions *query_options, struct R3Aabb aabb, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * A selector of all enabled colliders. So is NULL, wherever a function takes a selector.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Selector RAPIER_CALL r3DefaultSelector(void);

/**
 * A box that matches must touch.
 * - `mins`, `maxs`: metres, in the world's frame, or in the anchor's if the region has one.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Region RAPIER_CALL r3AabbRegion(struct R3Vector mins, struct R3Vector maxs);

/**
 * A ball that matches must touch.
 * - `center`: metres, in the world's frame, or in the anchor's if the region has one.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Region RAPIER_CALL r3BallRegion(struct R3Vector center, R3Real radius);

/**
 * A ray that matches must touch. `max_toi` counts multiples of `direction`.
 * - `origin`: metres, in the world's frame, or in the anchor's if the region has one.
 * - `direction`: a direction, in the region's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Region RAPIER_CALL r3RayRegion(struct R3Vector origin, struct R3Vector direction, R3Real max_toi);

/**
 * A shape that matches must touch. The region borrows it.
 * - `pose`: metres, in the world's frame, or in the anchor's if the region has one.
 * - Ownership: the result borrows what it was given.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Region RAPIER_CALL r3ShapeRegion(const struct R3SharedShape *shape, struct R3Pose pose);

/**
 * A frustum that matches must touch. The region borrows the planes.
 * - Ownership: the result borrows what it was given.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Region RAPIER_CALL r3FrustumRegion(struct R3PlaneView planes);

/**
 * The matching colliders, each once, in an order that is arbitrary but the same on every run. Returns
 * how many there are; pass (NULL, 0) for only that.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Select(const struct R3World *world, const struct R3Selector *selector, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * The bodies that have a matching collider, each once, listed as by r3Select.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SelectRigidBodies(const struct R3World *world, const struct R3Selector *selector, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * Whether anything matches. The search ends at the first match.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3SelectAny(const struct R3World *world, const struct R3Selector *selector);

/**
 * Calls `visitor` for each match, in the order of r3Select, until it returns 0.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SelectEach(const struct R3World *world, const struct R3Selector *selector, R3SelectVisitor visitor, void *user_data);

/**
 * Fills `buffer` with the `k` matches nearest to `point` and within `max_distance` (which may be
 * infinite), and returns how many it found. Shapes count as solid. The nearest comes first, and of two
 * equally near, the one with the lower index.
 * - `point`: metres, in the world's frame.
 * - `max_distance`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SelectNearest(const struct R3World *world, const struct R3Selector *selector, struct R3Vector point, R3Real max_distance, struct R3Nearest *buffer, size_t k);

/**
 * r3TryCastRay among the matches.
 * - `origin`: metres, in the world's frame.
 * - `direction`: a direction, in the world's frame.
 * - `max_toi`: multiples of the direction or velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalRayHit RAPIER_CALL r3SelectByRay(const struct R3World *world, const struct R3Selector *selector, struct R3Vector origin, struct R3Vector direction, R3Real max_toi, R3Bool solid);

/**
 * r3TryCastShape among the matches.
 * - `pose`: metres, in the world's frame.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalShapeCastHit RAPIER_CALL r3SelectByShapeCast(const struct R3World *world, const struct R3Selector *selector, struct R3Pose pose, struct R3Vector velocity, const struct R3SharedShape *shape, struct R3ShapeCastOptions options);

/**
 * Whether this one collider matches.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3Collider_Matches(struct R3ColliderHandle handle, const struct R3Selector *selector);

/**
 * As r3Collider_Tags, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r3ReadCollider_Tags(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The collider's own tags, without its parent's. 0 at first.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r3Collider_Tags(struct R3ColliderHandle handle);

/**
 * As r3RigidBody_Tags, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r3ReadRigidBody_Tags(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The body's tags. 0 at first.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r3RigidBody_Tags(struct R3RigidBodyHandle handle);

/**
 * Replaces the collider's 64 tag bits, whose meaning is yours. They do not affect the simulation.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetTags(struct R3ColliderHandle handle, uint64_t tags);

/**
 * Replaces the body's tags. To selectors and observers, each of its colliders carries them too.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetTags(struct R3RigidBodyHandle handle, uint64_t tags);

/**
 * Lets a hook or an event, pair or observer callback write: `command` runs once, just before the
 * outermost call on the world returns, after those deferred earlier. What it does has no effect on that
 * call's status.
 *
 * The context of a predicate or a visitor gives R3_UNSUPPORTED. A chain of commands that cause commands
 * ends with R3_INVALID_ARGUMENT after 1,000,000 of those.
 * - Ownership: `user_data` must last until the command has run.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED.
 */
RAPIER_API R3Status RAPIER_CALL r3Defer(const struct R3ReadContext *context, R3Command command, void *user_data);

/**
 * Runs `command` at once, and holds observers back until the outermost batch is over. They then report
 * the net changes. Only the STOPs of a removal do not wait.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Batch(struct R3World *world, R3Command command, void *user_data);

/**
 * An observer of all enabled colliders that reports to the queue.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ObserverDesc RAPIER_CALL r3DefaultObserverDesc(void);

/**
 * Lists the events of the observers that have no callback, oldest first. They stay until
 * r3ClearObserverEvents.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ObserverEvents(const struct R3World *world, struct R3ObserverEvent *buffer, size_t capacity);

/**
 * Empties the queue of r3ObserverEvents.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ClearObserverEvents(struct R3World *world);

/**
 * Adds an observer. Whatever matches already is started before this returns.
 * - Ownership: the world owns the observer. Its callbacks and their data must last as long as it.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3ObserverHandle RAPIER_CALL r3InsertObserver(struct R3World *world, const struct R3ObserverDesc *desc);

/**
 * Stops an observer's members, and then removes it.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveObserver(struct R3ObserverHandle handle);

/**
 * Lists the world's observers, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ObserverHandles(const struct R3World *world, struct R3ObserverHandle *buffer, size_t capacity);

/**
 * Replaces the selector, and its predicate with it. A member that still matches gets no event.
 * - Ownership: the selector is copied. Its predicate's data must last until it is replaced.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Observer_SetSelector(struct R3ObserverHandle handle, const struct R3Selector *selector);

/**
 * Replaces the callback and the predicate, either of which may be NULL, and reports what that changes.
 * An observer that was frozen for want of them catches up with the world.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Observer_SetCallbacks(struct R3ObserverHandle handle, R3ObserverCallback callback, void *user_data, R3QueryPredicate predicate, void *predicate_data);

/**
 * Asks the predicate about everything again. Otherwise it is only sure to be asked about a collider
 * when that or its parent has been edited or has moved.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Observer_Refresh(struct R3ObserverHandle handle);

/**
 * Lists the members of an observer of colliders, in an order that is arbitrary but the same on every
 * run. R3_INVALID_ARGUMENT for an observer of bodies.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Observer_Colliders(struct R3ObserverHandle handle, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * As r3Observer_Colliders, for an observer with R3_OBSERVE_BODIES and for no other.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Observer_RigidBodies(struct R3ObserverHandle handle, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * A road car of 1,400 kg on wheels of radius 0.33 m: 300 newton metres, a six-speed automatic, all-wheel drive,
 * anti-lock brakes and traction control. Its views are of constants in the library.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3CarDesc RAPIER_CALL r3DefaultCarDesc(void);

/**
 * The default car for another mass and size of wheel, with the same acceleration, braking and top speed.
 * - `mass`: kilograms.
 * - `wheel_radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3CarDesc RAPIER_CALL r3ScaledCarDesc(R3Real mass, R3Real wheel_radius);

/**
 * A road car's suspension and tyres, for any mass. On four wheels it sags by 0.1 m.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3WheelTuning RAPIER_CALL r3CarWheelTuning(void);

/**
 * Makes a car of the vehicle, or changes the car. It faces the way that its first wheel rolls. The wheels in
 * its front half steer, and the others have the handbrake. They may be added before or after this call.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3DynamicRayCastVehicleController_SetCar(struct R3DynamicRayCastVehicleController *controller, const struct R3CarDesc *desc);

/**
 * These hold until they are set again. The pedals and the handbrake go from 0 to 1. `steering` is the angle of
 * a front wheel on the centre line, up to pi/2 either way, and positive to the left. Without a car's
 * description, it gives R3_UNSUPPORTED.
 * - `throttle`, `brake_pedal`, `handbrake`: no unit.
 * - `steering`: radians.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3DynamicRayCastVehicleController_SetDriverInput(struct R3DynamicRayCastVehicleController *controller, R3Real throttle, R3Real brake_pedal, R3Real handbrake, R3Real steering);

/**
 * Moves the gear lever, which starts at 1: -1 is reverse, and 0 neutral. An automatic takes any forward gear
 * to mean that it chooses. Without a car's description, it gives R3_UNSUPPORTED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3DynamicRayCastVehicleController_SetGear(struct R3DynamicRayCastVehicleController *controller, int32_t gear);

/**
 * All zeros before the first update. Without a car's description, it gives R3_UNSUPPORTED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API struct R3DrivetrainState RAPIER_CALL r3DynamicRayCastVehicleController_Drivetrain(const struct R3DynamicRayCastVehicleController *controller);

/**
 * A controller whose up is +Y, with an offset of 0.01 of the character's height. It slides, climbs up to 45
 * degrees, snaps by 0.2 of its height, and climbs no steps. Free it with r3FreeKinematicCharacterController.
 * - Ownership: the caller's, until r3FreeKinematicCharacterController(). No pointer of yours is kept.
 * - Failures: R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3KinematicCharacterController *RAPIER_CALL r3NewKinematicCharacterController(void);

/**
 * Accepts NULL.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeKinematicCharacterController(struct R3KinematicCharacterController *controller);

/**
 * The direction against gravity, of any length but zero.
 * - `up`: a direction, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetUp(struct R3KinematicCharacterController *controller, struct R3Vector up);

/**
 * Of unit length.
 * - Result: a direction, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3KinematicCharacterController_Up(const struct R3KinematicCharacterController *controller);

/**
 * The gap that the character keeps to everything. It must be positive.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetOffset(struct R3KinematicCharacterController *controller, struct R3CharacterLength offset);

/**
 * The gap that the character keeps to everything.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3CharacterLength RAPIER_CALL r3KinematicCharacterController_Offset(const struct R3KinematicCharacterController *controller);

/**
 * With 0, a move ends at its first hit instead of going on along it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetSlide(struct R3KinematicCharacterController *controller, R3Bool enabled);

/**
 * The character walks up slopes of at most `max_climb_angle`, and a downward move slides it down those
 * steeper than `min_slide_angle`. Both are in radians from level, and not negative.
 * - `max_climb_angle`, `min_slide_angle`: radians.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetSlopes(struct R3KinematicCharacterController *controller, R3Real max_climb_angle, R3Real min_slide_angle);

/**
 * Lets a character on the ground climb steps of up to `max_height` that have `min_width` of room on top.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetAutostep(struct R3KinematicCharacterController *controller, R3Bool enabled, struct R3CharacterLength max_height, struct R3CharacterLength min_width, R3Bool include_dynamic_bodies);

/**
 * While stepping is off, the other fields are the defaults.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3CharacterAutostep RAPIER_CALL r3KinematicCharacterController_Autostep(const struct R3KinematicCharacterController *controller);

/**
 * Keeps a character that is not moving up on ground that falls away, by up to `distance` below its slope.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetSnapToGround(struct R3KinematicCharacterController *controller, R3Bool enabled, struct R3CharacterLength distance);

/**
 * How much farther than the offset a walk ends from a wall that it slid along, in world units. Zero works.
 * - `value`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetNormalNudgeFactor(struct R3KinematicCharacterController *controller, R3Real value);

/**
 * In world units.
 * - Result: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3KinematicCharacterController_NormalNudgeFactor(const struct R3KinematicCharacterController *controller);

/**
 * The force, in newtons, that the character keeps up against dynamic bodies, and with which it stops after a shove. It must
 * be positive. By default it is not enabled, and the force is the character's weight, under a gravity of at least
 * 9.81 length units a second squared. It applies from the next push.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetMaxPushForce(struct R3KinematicCharacterController *controller, struct R3OptionalReal force);

/**
 * Not enabled while it is the character's weight.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalReal RAPIER_CALL r3KinematicCharacterController_MaxPushForce(const struct R3KinematicCharacterController *controller);

/**
 * The settings for sliding, slopes and snapping.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3CharacterControllerSettings RAPIER_CALL r3KinematicCharacterController_Settings(const struct R3KinematicCharacterController *controller);

/**
 * How far `shape` gets from `pose` when asked to make `desired_translation`, gravity included, in a step of
 * `dt`. It only reads the world: the caller applies the result. `options` should leave out the character's
 * own body, and sensors unless they are to block it.
 * - `dt`: seconds.
 * - `pose`, `desired_translation`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3CharacterMovement RAPIER_CALL r3KinematicCharacterController_MoveShape(const struct R3World *world, const struct R3QueryOptions *options, struct R3KinematicCharacterController *controller, R3Real dt, const struct R3SharedShape *shape, struct R3Pose pose, struct R3Vector desired_translation);

/**
 * What the character stood on at the end of the latest move. The collider may have been removed since.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3CharacterGround RAPIER_CALL r3KinematicCharacterController_Ground(const struct R3KinematicCharacterController *controller);

/**
 * The part of that collider which it stood on, numbered as by r3Collider_PartAtPoint, or R3_NO_PART.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3KinematicCharacterController_GroundPart(const struct R3KinematicCharacterController *controller);

/**
 * Lists the moving bodies that the latest move gave way to or held off, and then what it ran into, in order.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3KinematicCharacterController_Collisions(const struct R3KinematicCharacterController *controller, struct R3CharacterCollision *buffer, size_t capacity);

/**
 * For each of r3KinematicCharacterController_Collisions, the collider's part.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3KinematicCharacterController_CollisionParts(const struct R3KinematicCharacterController *controller, uint32_t *buffer, size_t capacity);

/**
 * Pushes the dynamic bodies that the latest move met, as a character of this `mass` would, and lets moving ones
 * push the character in the next move. Call it after every move, and before the step. Give it the
 * move's `shape`, `dt` and `options`. It changes that move's world, so the predicate, which is asked
 * about the colliders that were hit, may use only the r3Read* functions. Before the first move it does nothing.
 * - `dt`: seconds.
 * - `mass`: kilograms.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SolveCharacterCollisionImpulses(const struct R3KinematicCharacterController *controller, const struct R3SharedShape *shape, R3Real dt, R3Real mass, const struct R3QueryOptions *options);

/**
 * What to save beside a checkpoint or a snapshot. Take it after a step's move and push, not between them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3CharacterState RAPIER_CALL r3KinematicCharacterController_State(const struct R3KinematicCharacterController *controller);

/**
 * Puts back a state, for moves in `world`: the one that it was taken in, or one opened from that world's
 * snapshot. The settings stay, and the list of collisions is emptied.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3KinematicCharacterController_SetState(struct R3KinematicCharacterController *controller, const struct R3World *world, struct R3CharacterState state);

/**
 * A controller of all axes, with a kp of 60 and a kd of 0.8.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3PdController RAPIER_CALL r3DefaultPdController(void);

/**
 * The change of velocity that takes `body` towards the target. It changes nothing itself.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3VelocityCorrection RAPIER_CALL r3PdController_RigidBodyCorrection(const struct R3PdController *controller, struct R3RigidBodyHandle body, struct R3Pose target_pose, struct R3Vector target_linvel, R3AngVector target_angvel);

/**
 * As r3PdController_RigidBodyCorrection, from inside a callback.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3VelocityCorrection RAPIER_CALL r3ReadPdController_RigidBodyCorrection(const struct R3ReadContext *context, const struct R3PdController *controller, struct R3RigidBodyHandle body, struct R3Pose target_pose, struct R3Vector target_linvel, R3AngVector target_angvel);

/**
 * A controller of all axes, with a kp of 60, a ki of 1 and a kd of 0.8. Free it with r3FreePidController.
 * - Ownership: the caller's, until r3FreePidController(). No pointer of yours is kept.
 * - Failures: R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3PidController *RAPIER_CALL r3NewPidController(void);

/**
 * Does nothing for NULL.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreePidController(struct R3PidController *controller);

/**
 * The gains of all axes, whether they are on or off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3PidGains RAPIER_CALL r3PidController_Gains(const struct R3PidController *controller);

/**
 * Keeps the axes and the integrals.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3PidController_SetGains(struct R3PidController *controller, struct R3PidGains gains);

/**
 * The R3_AXES_MASK_* bits of the axes that are on.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3PidController_Axes(const struct R3PidController *controller);

/**
 * Takes R3_AXES_MASK_* bits. An axis that is off gets no correction, and its integral stands still.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3PidController_SetAxes(struct R3PidController *controller, uint32_t axes);

/**
 * Forgets the linear and angular errors that it has summed.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3PidController_ResetIntegrals(struct R3PidController *controller);

/**
 * What to save beside a checkpoint or a snapshot. The gains and axes are no part of it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3PidState RAPIER_CALL r3PidController_State(const struct R3PidController *controller);

/**
 * Puts back a state, which may come from another controller.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3PidController_SetState(struct R3PidController *controller, struct R3PidState state);

/**
 * Adds the pose error over `dt` seconds to the integrals, and gives the change of velocity that takes
 * `body` towards the target. The body does not change.
 * - `dt`: seconds.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3VelocityCorrection RAPIER_CALL r3PidController_RigidBodyCorrection(struct R3PidController *controller, R3Real dt, struct R3RigidBodyHandle body, struct R3Pose target_pose, struct R3Vector target_linvel, R3AngVector target_angvel);

/**
 * As r3PidController_RigidBodyCorrection, from inside a callback.
 * - `dt`: seconds.
 * - `target_pose`: metres, in the world's frame.
 * - `target_linvel`: metres a second, in the world's frame.
 * - `target_angvel`: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3VelocityCorrection RAPIER_CALL r3ReadPidController_RigidBodyCorrection(const struct R3ReadContext *context, struct R3PidController *controller, R3Real dt, struct R3RigidBodyHandle body, struct R3Pose target_pose, struct R3Vector target_linvel, R3AngVector target_angvel);

/**
 * A soft suspension, and tyres that hardly ever slip.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3WheelTuning RAPIER_CALL r3DefaultWheelTuning(void);

/**
 * A vehicle without wheels, with Y up and X forward. Free it with r3FreeDynamicRayCastVehicleController.
 * - Ownership: the caller's, until r3FreeDynamicRayCastVehicleController(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3DynamicRayCastVehicleController *RAPIER_CALL r3NewDynamicRayCastVehicleController(struct R3RigidBodyHandle chassis);

/**
 * Leaves the chassis in its world. Does nothing for NULL.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeDynamicRayCastVehicleController(struct R3DynamicRayCastVehicleController *controller);

/**
 * Returns the wheel's index, counting from 0. Its suspension extends from `connection` along `direction`,
 * and it rolls forwards along `axle` x `direction`. The vectors are in the chassis's frame.
 * - `connection`: metres, in the body's frame.
 * - `direction`, `axle`: a direction, in the body's frame.
 * - `rest_length`, `radius`: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3DynamicRayCastVehicleController_AddWheel(struct R3DynamicRayCastVehicleController *controller, struct R3Vector connection, struct R3Vector direction, struct R3Vector axle, R3Real rest_length, R3Real radius, const struct R3WheelTuning *tuning);

/**
 * Names two different axes of the chassis, with 0, 1 and 2 for X, Y and Z.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3DynamicRayCastVehicleController_SetAxes(struct R3DynamicRayCastVehicleController *controller, size_t up, size_t forward);

/**
 * These hold until they are set again, and in a car add to the driver's. `steering` is in radians,
 * counter-clockwise seen from above. `brake` is the most impulse that the brake gives in one update:
 * its force times dt.
 * - `steering`: radians.
 * - `engine_force`: newtons.
 * - `brake`: newton seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3DynamicRayCastVehicleController_SetWheelControls(struct R3DynamicRayCastVehicleController *controller, size_t index, R3Real steering, R3Real engine_force, R3Real brake);

/**
 * Applies the wheels' impulses for the next `dt` seconds. Call it before each step. The rays skip the
 * chassis and what `options` leave out; NULL leaves out nothing. A predicate may use only r3Read* functions.
 * - `dt`: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3DynamicRayCastVehicleController_UpdateVehicle(struct R3DynamicRayCastVehicleController *controller, R3Real dt, const struct R3QueryOptions *options);

/**
 * The chassis's speed along its forward axis when the last update began. It is negative in reverse.
 * - Result: metres a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3DynamicRayCastVehicleController_CurrentVehicleSpeed(const struct R3DynamicRayCastVehicleController *controller);

/**
 * Lists the wheels in the order in which they were added. One that has had no update is all zeros, but
 * for its invalid `ground_object`.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3DynamicRayCastVehicleController_Wheels(const struct R3DynamicRayCastVehicleController *controller, struct R3WheelState *buffer, size_t capacity);

/**
 * Lists the tyres, in the order of the wheels. One that has had no update is all zeros.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3DynamicRayCastVehicleController_Tires(const struct R3DynamicRayCastVehicleController *controller, struct R3TireState *buffer, size_t capacity);

/**
 * A ball around the origin.
 * - `radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3BallSharedShape(R3Real radius);

/**
 * A box around the origin.
 * - `half_extents`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CuboidSharedShape(struct R3Vector half_extents);

/**
 * A box grown by `border_radius` on every side.
 * - `half_extents`, `border_radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundCuboidSharedShape(struct R3Vector half_extents, R3Real border_radius);

/**
 * Everything within `radius` of the segment from `a` to `b`.
 * - `a`, `b`: metres, in the shape's frame.
 * - `radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CapsuleSharedShape(struct R3Vector a, struct R3Vector b, R3Real radius);

/**
 * A segment between two different points.
 * - `a`, `b`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3SegmentSharedShape(struct R3Vector a, struct R3Vector b);

/**
 * A triangle, which must have some area.
 * - `a`, `b`, `c`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3TriangleSharedShape(struct R3Vector a, struct R3Vector b, struct R3Vector c);

/**
 * Everything behind the plane through the origin. The normal may have any length but zero.
 * - `normal`: a direction, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3HalfspaceSharedShape(struct R3Vector normal);

/**
 * A cylinder along Y, around the origin.
 * - `half_height`, `radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CylinderSharedShape(R3Real half_height, R3Real radius);

/**
 * A cone along Y, with its tip at `half_height` and its base at `-half_height`.
 * - `half_height`, `radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConeSharedShape(R3Real half_height, R3Real radius);

/**
 * A cylinder grown by `border_radius` on every side.
 * - `half_height`, `radius`, `border_radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundCylinderSharedShape(R3Real half_height, R3Real radius, R3Real border_radius);

/**
 * A cone grown by `border_radius` on every side.
 * - `half_height`, `radius`, `border_radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundConeSharedShape(R3Real half_height, R3Real radius, R3Real border_radius);

/**
 * The smallest convex shape around the points.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConvexHullSharedShape(struct R3VectorView vertices);

/**
 * A convex hull grown by `border_radius` on every side.
 * - `vertices`: metres, in the shape's frame.
 * - `border_radius`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3RoundConvexHullSharedShape(struct R3VectorView vertices, R3Real border_radius);

/**
 * A convex polyhedron from its surface.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConvexMeshSharedShape(struct R3VectorView vertices, struct R3TriangleView indices);

/**
 * A rigid group of shapes of any kind, other compounds included. The caller keeps its references.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3CompoundSharedShape(struct R3CompoundShapeView children);

/**
 * A triangle mesh: a two-sided surface in 3D, a solid in 2D.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3TrimeshSharedShape(struct R3VectorView vertices, struct R3TriangleView indices);

/**
 * A triangle mesh with R3_TRIMESH_* flags.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3TrimeshSharedShapeWithFlags(struct R3VectorView vertices, struct R3TriangleView indices, uint32_t flags);

/**
 * A set of segments. With no indices, each vertex is joined to the next.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3PolylineSharedShape(struct R3VectorView vertices, struct R3EdgeView indices);

/**
 * Terrain centred on the origin and spanning `scale`, whose Y multiplies the heights. In 3D rows follow
 * Z, columns follow X, and a height's index is `row + column * rows`. In 2D there is one column.
 * - `heights`: metres, once multiplied by the scale's Y.
 * - `scale`: metres along the ground, and a factor on the heights along Y.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3HeightfieldSharedShape(struct R3RealView heights, size_t rows, size_t columns, struct R3Vector scale);

/**
 * A compound of convex hulls that approximates the solid within a surface.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ConvexDecompositionSharedShape(struct R3VectorView vertices, R3SurfaceElementView indices);

/**
 * The cells that hold the points, in a grid with a corner at the origin.
 * - `voxel_size`: metres.
 * - `points`: metres, in the shape's frame.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3VoxelsSharedShapeFromPoints(struct R3Vector voxel_size, struct R3VectorView points);

/**
 * The cells that a surface crosses or encloses, in a grid with a corner at the origin.
 * - `vertices`: metres, in the shape's frame.
 * - `voxel_size`: metres.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3VoxelizedMeshSharedShape(struct R3VectorView vertices, R3SurfaceElementView indices, R3Real voxel_size);

/**
 * A ball of radius 0.5.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ShapeDesc RAPIER_CALL r3DefaultShapeDesc(void);

/**
 * Builds the shape, copying the arrays it is made from.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ShapeDesc_Build(const struct R3ShapeDesc *desc);

/**
 * Describes a triangle mesh, and resets every other field. The arrays are borrowed; they and the flags are
 * checked when it is built.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ShapeDesc_SetTrimesh(struct R3ShapeDesc *desc, struct R3VectorView vertices, struct R3TriangleView indices, uint32_t flags);

/**
 * Describes a polyline, and resets every other field. The arrays are borrowed; they and the flags are checked
 * when it is built.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ShapeDesc_SetPolyline(struct R3ShapeDesc *desc, struct R3VectorView vertices, struct R3EdgeView indices, uint32_t flags);

/**
 * Describes the convex hull of some points, which are borrowed, and resets every other field.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ShapeDesc_SetConvexHull(struct R3ShapeDesc *desc, struct R3VectorView vertices);

/**
 * Releases one reference. Colliders and compounds keep their own. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeSharedShape(struct R3SharedShape *object);

/**
 * Another reference to the same geometry.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3SharedShape_Clone(const struct R3SharedShape *object);

/**
 * The shape with each point multiplied by `scale`, where a negative factor mirrors. A mesh or polyline
 * shares its vertices and tree with `shape`, which may then be freed. R3_UNSUPPORTED if the result is no
 * shape of the same kind, as for a ball with unequal factors.
 * - `scale`: no unit.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ScaledSharedShape(const struct R3SharedShape *shape, struct R3Vector scale);

/**
 * The world-space box around the shape at `pose`.
 * - `pose`, Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Aabb RAPIER_CALL r3SharedShape_ComputeAabb(const struct R3SharedShape *shape, struct R3Pose pose);

/**
 * In the shape's frame. Surfaces, half-spaces and the borders of round shapes weigh nothing.
 * - `density`: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3MassProperties RAPIER_CALL r3SharedShape_MassProperties(const struct R3SharedShape *shape, R3Real density);

/**
 * Whether a world-space point is in or on the shape at `pose`. A 3D mesh or a polyline has an inside
 * only if it is oriented.
 * - `pose`, `point`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3SharedShape_ContainsPoint(const struct R3SharedShape *shape, struct R3Pose pose, struct R3Vector point);

/**
 * Gives `handles[i]` the parts of `states[i]` that `fields`, a set of R3_STATE_* bits, chooses. The two counts
 * must be equal. It does what the single setters would, first for all poses and then for all velocities, but one
 * bad entry fails the whole call, and observers see only the final state.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBodyWriteStates(struct R3World *world, const struct R3RigidBodyHandle *handles, size_t handle_count, const struct R3RigidBodyState *states, size_t state_count, uint32_t fields, R3Bool wake_up);

/**
 * As r3RigidBodyCount, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadRigidBodyCount(const struct R3ReadContext *context);

/**
 * How many bodies there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RigidBodyCount(const struct R3World *world);

/**
 * As r3RigidBodyHandles, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadRigidBodyHandles(const struct R3ReadContext *context, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * Lists every body, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RigidBodyHandles(const struct R3World *world, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * As r3RigidBodyReadStates, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadRigidBodyReadStates(const struct R3ReadContext *context, const struct R3RigidBodyHandle *handles, size_t handle_count, struct R3RigidBodyState *states, size_t capacity);

/**
 * Writes the state of `handles[i]` to `states[i]`, an output buffer. One bad handle fails the whole
 * call.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RigidBodyReadStates(const struct R3World *world, const struct R3RigidBodyHandle *handles, size_t handle_count, struct R3RigidBodyState *states, size_t capacity);

/**
 * As r3RigidBody_Contains, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_Contains(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether the body still exists. A stale handle is no error here, but a freed world is.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_Contains(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_ValidateHandle, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ReadRigidBody_ValidateHandle(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Fails unless the body exists.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ValidateHandle(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_Position, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3ReadRigidBody_Position(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The body's pose in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3RigidBody_Position(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_Translation, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3ReadRigidBody_Translation(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Where the body's origin is in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3RigidBody_Translation(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_Rotation, from inside a callback.
 * - Result: in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Rotation RAPIER_CALL r3ReadRigidBody_Rotation(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The body's orientation in the world.
 * - Result: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Rotation RAPIER_CALL r3RigidBody_Rotation(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_NextPosition, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3ReadRigidBody_NextPosition(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The pose that a position-based kinematic body is heading for; any other body's present pose.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3RigidBody_NextPosition(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_CenterOfMass, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3ReadRigidBody_CenterOfMass(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The centre of mass, in the world's frame.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3RigidBody_CenterOfMass(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_LocalCenterOfMass, from inside a callback.
 * - Result: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3ReadRigidBody_LocalCenterOfMass(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The centre of mass, in the body's frame.
 * - Result: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3RigidBody_LocalCenterOfMass(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_Linvel, from inside a callback.
 * - Result: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3ReadRigidBody_Linvel(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The velocity of the centre of mass, in the world's frame.
 * - Result: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3RigidBody_Linvel(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_Angvel, from inside a callback.
 * - Result: radians a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3AngVector RAPIER_CALL r3ReadRigidBody_Angvel(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The angular velocity in radians a second, in the world's frame.
 * - Result: radians a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3AngVector RAPIER_CALL r3RigidBody_Angvel(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_UserForce, from inside a callback.
 * - Result: newtons, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3ReadRigidBody_UserForce(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The sum of the forces added since the last reset, in the world's frame.
 * - Result: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3RigidBody_UserForce(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_UserTorque, from inside a callback.
 * - Result: newton metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3AngVector RAPIER_CALL r3ReadRigidBody_UserTorque(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The sum of the torques added since the last reset, in the world's frame.
 * - Result: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3AngVector RAPIER_CALL r3RigidBody_UserTorque(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_Mass, from inside a callback.
 * - Result: kilograms.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadRigidBody_Mass(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The mass of the enabled colliders plus the additional mass. A fixed body with over 64 colliders is
 * weighed anew by each call of this, or of a getter of its centre of mass.
 * - Result: kilograms.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RigidBody_Mass(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_MassProperties, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3MassProperties RAPIER_CALL r3ReadRigidBody_MassProperties(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Its centre of mass, mass and principal inertia, in the body's frame, additional mass included. Locked axes and
 * the body's type do not change them.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3MassProperties RAPIER_CALL r3RigidBody_MassProperties(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_KineticEnergy, from inside a callback.
 * - Result: joules.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadRigidBody_KineticEnergy(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The energy of its translation and rotation together.
 * - Result: joules.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RigidBody_KineticEnergy(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_GravityScale, from inside a callback.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadRigidBody_GravityScale(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The factor on the world's gravity.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RigidBody_GravityScale(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_LinearDamping, from inside a callback.
 * - Result: per second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadRigidBody_LinearDamping(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The rate at which it loses speed, per second.
 * - Result: per second.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RigidBody_LinearDamping(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_AngularDamping, from inside a callback.
 * - Result: per second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadRigidBody_AngularDamping(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The rate at which it loses spin, per second.
 * - Result: per second.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RigidBody_AngularDamping(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_BodyType, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3ReadRigidBody_BodyType(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * R3_DYNAMIC, R3_FIXED, one of R3_KINEMATIC_*, or R3_SOFT_FRAME.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3RigidBody_BodyType(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsDynamic, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsDynamic(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether its type is R3_DYNAMIC or R3_SOFT_FRAME.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsDynamic(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsFixed, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsFixed(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether its type is R3_FIXED.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsFixed(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsKinematic, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsKinematic(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether it is of either kinematic type.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsKinematic(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsMoving, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsMoving(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether it has any velocity or spin at all.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsMoving(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsSleeping, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsSleeping(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether it is asleep.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsSleeping(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsEnabled, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsEnabled(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether it takes part in the simulation.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsEnabled(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_LockedAxes, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint8_t RAPIER_CALL r3ReadRigidBody_LockedAxes(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Its R3_LOCK_* bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint8_t RAPIER_CALL r3RigidBody_LockedAxes(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_DominanceGroup, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API int8_t RAPIER_CALL r3ReadRigidBody_DominanceGroup(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Its rank in contacts, where the higher does not give way.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API int8_t RAPIER_CALL r3RigidBody_DominanceGroup(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_AdditionalSolverIterations, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadRigidBody_AdditionalSolverIterations(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The extra substeps that it asks for.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RigidBody_AdditionalSolverIterations(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_AdditionalPgsIterations, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadRigidBody_AdditionalPgsIterations(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The extra passes in each substep that it asks for.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RigidBody_AdditionalPgsIterations(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsFastRotationAllowed, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsFastRotationAllowed(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether its spin is uncapped. See R3RigidBodyDesc.allowFastRotation.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsFastRotationAllowed(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_GyroscopicForcesEnabled, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_GyroscopicForcesEnabled(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether it precesses and tumbles as its inertia dictates.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_GyroscopicForcesEnabled(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsCcdEnabled, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsCcdEnabled(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Its ccdEnabled setting.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsCcdEnabled(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsCcdActive, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsCcdActive(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether it is dynamic and was fast enough to be swept in the last step, whatever its ccdEnabled.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsCcdActive(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_SoftCcdPrediction, from inside a callback.
 * - Result: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadRigidBody_SoftCcdPrediction(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Its softCcdPrediction setting, a distance.
 * - Result: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RigidBody_SoftCcdPrediction(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_UserData, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3UserData RAPIER_CALL r3ReadRigidBody_UserData(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3UserData RAPIER_CALL r3RigidBody_UserData(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_VelocityAtPoint, from inside a callback.
 * - `point`: metres, in the world's frame.
 * - Result: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3ReadRigidBody_VelocityAtPoint(const struct R3ReadContext *context, struct R3RigidBodyHandle handle, struct R3Vector point);

/**
 * The velocity of the body's material at `point`. Both are in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Result: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3RigidBody_VelocityAtPoint(struct R3RigidBodyHandle handle, struct R3Vector point);

/**
 * As r3RigidBody_Colliders, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadRigidBody_Colliders(const struct R3ReadContext *context, struct R3RigidBodyHandle handle, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * Lists the body's colliders, in the order they were attached.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RigidBody_Colliders(struct R3RigidBodyHandle handle, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * Teleports the body and its colliders, and cancels a kinematic target. Here and in the other setters,
 * `wake_up` wakes the body if the call changes anything.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetPosition(struct R3RigidBodyHandle handle, struct R3Pose value, R3Bool wake_up);

/**
 * Teleports the body's origin to a point in the world.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetTranslation(struct R3RigidBodyHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Turns the body about its origin, at once, to an orientation in the world.
 * - `value`: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetRotation(struct R3RigidBodyHandle handle, struct R3Rotation value, R3Bool wake_up);

/**
 * The pose in the world that a position-based kinematic body reaches in the next step.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetNextKinematicPosition(struct R3RigidBodyHandle handle, struct R3Pose value);

/**
 * Sets only the translation of the next kinematic pose.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetNextKinematicTranslation(struct R3RigidBodyHandle handle, struct R3Vector value);

/**
 * Sets only the rotation of the next kinematic pose.
 * - `value`: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetNextKinematicRotation(struct R3RigidBodyHandle handle, struct R3Rotation value);

/**
 * Sets the velocity, in the world's frame. Fixed and position-based bodies ignore it.
 * - `value`: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetLinvel(struct R3RigidBodyHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Sets the spin in radians a second, in the world's frame. Fixed and position-based bodies ignore it.
 * - `value`: radians a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetAngvel(struct R3RigidBodyHandle handle, R3AngVector value, R3Bool wake_up);

/**
 * Adds a world-frame force at the centre of mass, which acts in every step until
 * r3RigidBody_ResetForces. Only dynamic bodies take forces and impulses.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_AddForce(struct R3RigidBodyHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Adds a world-frame torque, which acts in every step until r3RigidBody_ResetTorques.
 * - `value`: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_AddTorque(struct R3RigidBodyHandle handle, R3AngVector value, R3Bool wake_up);

/**
 * Adds a force, and the torque that it has now about the centre of mass. Both arguments are in the
 * world's frame.
 * - `value`: newtons, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_AddForceAtPoint(struct R3RigidBodyHandle handle, struct R3Vector value, struct R3Vector point, R3Bool wake_up);

/**
 * As r3RigidBody_AddForce, but the force acts only in the next step. If the body sleeps through that
 * step, the force is lost.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_AddStepForce(struct R3RigidBodyHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * As r3RigidBody_AddTorque, but the torque acts only in the next step.
 * - `value`: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_AddStepTorque(struct R3RigidBodyHandle handle, R3AngVector value, R3Bool wake_up);

/**
 * As r3RigidBody_AddForceAtPoint, but the force and its torque act only in the next step.
 * - `value`: newtons, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_AddStepForceAtPoint(struct R3RigidBodyHandle handle, struct R3Vector value, struct R3Vector point, R3Bool wake_up);

/**
 * Drops the added forces, those for one step included, but not the torques.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ResetForces(struct R3RigidBodyHandle handle, R3Bool wake_up);

/**
 * Drops the added torques, those for one step included.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ResetTorques(struct R3RigidBodyHandle handle, R3Bool wake_up);

/**
 * Changes the momentum at once, in the world's frame.
 * - `value`: newton seconds, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ApplyImpulse(struct R3RigidBodyHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Changes the angular momentum at once, in the world's frame.
 * - `value`: newton metre seconds, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ApplyTorqueImpulse(struct R3RigidBodyHandle handle, R3AngVector value, R3Bool wake_up);

/**
 * Strikes the body at a point. Both arguments are in the world's frame.
 * - `value`: newton seconds, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ApplyImpulseAtPoint(struct R3RigidBodyHandle handle, struct R3Vector value, struct R3Vector point, R3Bool wake_up);

/**
 * Sets the factor on the world's gravity, which may be negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetGravityScale(struct R3RigidBodyHandle handle, R3Real value, R3Bool wake_up);

/**
 * Each step divides the velocity by 1 + dt * value. Not negative.
 * - `value`: per second.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetLinearDamping(struct R3RigidBodyHandle handle, R3Real value);

/**
 * Each step divides the spin by 1 + dt * value. Not negative.
 * - `value`: per second.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetAngularDamping(struct R3RigidBodyHandle handle, R3Real value);

/**
 * Replaces the mass on top of the colliders'. It is spread as theirs is, so the inertia grows with it.
 * - `value`: kilograms.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetAdditionalMass(struct R3RigidBodyHandle handle, R3Real value, R3Bool wake_up);

/**
 * Replaces the mass on top of the colliders' with a part described in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetAdditionalMassProperties(struct R3RigidBodyHandle handle, struct R3MassProperties properties, R3Bool wake_up);

/**
 * Sums the body's mass afresh. Never needed: every edit of mass takes effect at once.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_RecomputeMassPropertiesFromColliders(struct R3RigidBodyHandle handle);

/**
 * Makes it R3_DYNAMIC, R3_FIXED (which stops it) or one of R3_KINEMATIC_*.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetBodyType(struct R3RigidBodyHandle handle, uint32_t value, R3Bool wake_up);

/**
 * A disabled body stays as it is, and its colliders meet nothing.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetEnabled(struct R3RigidBodyHandle handle, R3Bool value);

/**
 * Replaces its R3_LOCK_* bits. Velocity that it already has along those axes stays.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetLockedAxes(struct R3RigidBodyHandle handle, uint8_t axes, R3Bool wake_up);

/**
 * Sets or clears all the R3_LOCK_TRANSLATION_* bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetTranslationsLocked(struct R3RigidBodyHandle handle, R3Bool value, R3Bool wake_up);

/**
 * Sets or clears all the R3_LOCK_ROTATION_* bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetRotationsLocked(struct R3RigidBodyHandle handle, R3Bool value, R3Bool wake_up);

/**
 * In a contact, the body of the higher group does not give way. Fixed bodies outrank all.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetDominanceGroup(struct R3RigidBodyHandle handle, int8_t value);

/**
 * Asks for extra substeps for this body and those connected to it.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetAdditionalSolverIterations(struct R3RigidBodyHandle handle, size_t value);

/**
 * Asks for extra passes in each substep for this body and those connected to it.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetAdditionalPgsIterations(struct R3RigidBodyHandle handle, size_t value);

/**
 * Has it swept against kinematic and dynamic bodies too. Every fast dynamic body is swept against fixed
 * colliders.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetCcdEnabled(struct R3RigidBodyHandle handle, R3Bool value);

/**
 * Has its contacts found as far ahead as it travels in a step, up to this distance. 0 turns that off.
 * - `value`: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetSoftCcdPrediction(struct R3RigidBodyHandle handle, R3Real value);

/**
 * 1 lifts the cap on its spin. See R3RigidBodyDesc.allowFastRotation.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetAllowFastRotation(struct R3RigidBodyHandle handle, R3Bool value);

/**
 * With these off, a free body keeps its angular velocity rather than its angular momentum.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetGyroscopicForcesEnabled(struct R3RigidBodyHandle handle, R3Bool enabled);

/**
 * Stores the caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_SetUserData(struct R3RigidBodyHandle handle, struct R3UserData value);

/**
 * Wakes the body and its island. A strong wake also restarts its count towards sleep.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_WakeUp(struct R3RigidBodyHandle handle, R3Bool strong);

/**
 * Stops the body and puts it to sleep.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_Sleep(struct R3RigidBodyHandle handle);

/**
 * Describes a body of type R3_DYNAMIC, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3RigidBodyDesc RAPIER_CALL r3DynamicRigidBodyDesc(void);

/**
 * Describes a body of type R3_FIXED, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3RigidBodyDesc RAPIER_CALL r3FixedRigidBodyDesc(void);

/**
 * Describes a body of type R3_KINEMATIC_POSITION_BASED, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3RigidBodyDesc RAPIER_CALL r3KinematicPositionBasedRigidBodyDesc(void);

/**
 * Describes a body of type R3_KINEMATIC_VELOCITY_BASED, at rest at the origin.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3RigidBodyDesc RAPIER_CALL r3KinematicVelocityBasedRigidBodyDesc(void);

/**
 * Adds a body with no colliders. `desc` is not kept.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3RigidBodyHandle RAPIER_CALL r3InsertRigidBody(struct R3World *world, const struct R3RigidBodyDesc *desc);

/**
 * Removes a body. Its colliders go with it, or else stay where they are without a parent. For a soft body's
 * proxy it does what r3SoftBody_RemoveCluster does.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveRigidBody(struct R3RigidBodyHandle handle, R3Bool remove_attached_colliders);

/**
 * Never needed: colliders follow their bodies at once. It only checks that the world can be changed.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBodyPropagateModifiedBodyPositionsToColliders(struct R3World *world);

/**
 * A solid ball of radius 0.5, density 1 and friction 0.5 that collides with everything. The other
 * constructors differ only in shape; none checks its arguments, which insertion does.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3DefaultColliderDesc(void);

/**
 * Describes a ball about the origin.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3BallColliderDesc(R3Real radius);

/**
 * Describes a box about the origin.
 * - `half_extents`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3CuboidColliderDesc(struct R3Vector half_extents);

/**
 * Describes a box grown by `border_radius` in every direction.
 * - `half_extents`, `border_radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3RoundCuboidColliderDesc(struct R3Vector half_extents, R3Real border_radius);

/**
 * Describes all that lies within `radius` of the segment from `a` to `b`.
 * - `a`, `b`: metres, in the shape's frame.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3CapsuleColliderDesc(struct R3Vector a, struct R3Vector b, R3Real radius);

/**
 * Describes a segment, which has no mass.
 * - `a`, `b`: metres, in the shape's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3SegmentColliderDesc(struct R3Vector a, struct R3Vector b);

/**
 * Describes a triangle.
 * - `a`, `b`, `c`: metres, in the shape's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3TriangleColliderDesc(struct R3Vector a, struct R3Vector b, struct R3Vector c);

/**
 * Describes all that lies behind a plane through the origin, with `normal` pointing out.
 * - `normal`: a direction, in the shape's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3HalfspaceColliderDesc(struct R3Vector normal);

/**
 * Describes a cylinder along Y.
 * - `half_height`, `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3CylinderColliderDesc(R3Real half_height, R3Real radius);

/**
 * Describes a cone with its tip towards +Y.
 * - `half_height`, `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3ConeColliderDesc(R3Real half_height, R3Real radius);

/**
 * Describes a cylinder along Y, grown by `border_radius`.
 * - `half_height`, `radius`, `border_radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3RoundCylinderColliderDesc(R3Real half_height, R3Real radius, R3Real border_radius);

/**
 * Describes a cone along Y, grown by `border_radius`.
 * - `half_height`, `radius`, `border_radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3RoundConeColliderDesc(R3Real half_height, R3Real radius, R3Real border_radius);

/**
 * Describes a capsule along X. `half_height` leaves out the caps.
 * - `half_height`, `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3CapsuleXColliderDesc(R3Real half_height, R3Real radius);

/**
 * Describes a capsule along Y. `half_height` leaves out the caps.
 * - `half_height`, `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3CapsuleYColliderDesc(R3Real half_height, R3Real radius);

/**
 * Describes a capsule along Z. `half_height` leaves out the caps.
 * - `half_height`, `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ColliderDesc RAPIER_CALL r3CapsuleZColliderDesc(R3Real half_height, R3Real radius);

/**
 * As r3ColliderCount, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadColliderCount(const struct R3ReadContext *context);

/**
 * How many colliders there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ColliderCount(const struct R3World *world);

/**
 * As r3ColliderHandles, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadColliderHandles(const struct R3ReadContext *context, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * Lists every collider, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ColliderHandles(const struct R3World *world, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * As r3Collider_Contains, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadCollider_Contains(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Whether the collider still exists. A stale handle is no error here, but a freed world is.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3Collider_Contains(struct R3ColliderHandle handle);

/**
 * As r3Collider_ValidateHandle, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ReadCollider_ValidateHandle(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Fails unless the collider exists.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_ValidateHandle(struct R3ColliderHandle handle);

/**
 * As r3Collider_Position, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3ReadCollider_Position(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The collider's pose in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3Collider_Position(struct R3ColliderHandle handle);

/**
 * As r3Collider_Translation, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3ReadCollider_Translation(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Where the collider's origin is in the world.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3Collider_Translation(struct R3ColliderHandle handle);

/**
 * As r3Collider_Rotation, from inside a callback.
 * - Result: in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Rotation RAPIER_CALL r3ReadCollider_Rotation(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The collider's orientation in the world.
 * - Result: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Rotation RAPIER_CALL r3Collider_Rotation(struct R3ColliderHandle handle);

/**
 * As r3Collider_PositionWrtParent, from inside a callback.
 * - Result: metres, in the parent's frame, or in the world's if there is no parent.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3ReadCollider_PositionWrtParent(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its pose in its parent's frame, or in the world's if it has no parent.
 * - Result: metres, in the parent's frame, or in the world's if there is no parent.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3Collider_PositionWrtParent(struct R3ColliderHandle handle);

/**
 * As r3Collider_Parent, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. The result is then the invalid
 *   handle.
 */
RAPIER_API struct R3RigidBodyHandle RAPIER_CALL r3ReadCollider_Parent(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its body; the invalid handle, and no error, if it has none.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3RigidBodyHandle RAPIER_CALL r3Collider_Parent(struct R3ColliderHandle handle);

/**
 * As r3Collider_ComputeAabb, from inside a callback.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3Aabb RAPIER_CALL r3ReadCollider_ComputeAabb(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The tight box around the shape as it lies in the world now.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Aabb RAPIER_CALL r3Collider_ComputeAabb(struct R3ColliderHandle handle);

/**
 * As r3Collider_Friction, from inside a callback.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadCollider_Friction(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its coefficient of friction.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_Friction(struct R3ColliderHandle handle);

/**
 * As r3Collider_Restitution, from inside a callback.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadCollider_Restitution(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its coefficient of restitution.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_Restitution(struct R3ColliderHandle handle);

/**
 * As r3Collider_FrictionCombineRule, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3ReadCollider_FrictionCombineRule(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its R3_COMBINE_* rule for friction.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3Collider_FrictionCombineRule(struct R3ColliderHandle handle);

/**
 * As r3Collider_RestitutionCombineRule, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3ReadCollider_RestitutionCombineRule(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its R3_COMBINE_* rule for restitution.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3Collider_RestitutionCombineRule(struct R3ColliderHandle handle);

/**
 * As r3Collider_Mass, from inside a callback.
 * - Result: kilograms.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadCollider_Mass(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its mass, however that was given.
 * - Result: kilograms.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_Mass(struct R3ColliderHandle handle);

/**
 * As r3Collider_Density, from inside a callback.
 * - Result: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadCollider_Density(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its mass for each unit of volume (of area, in 2D).
 * - Result: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_Density(struct R3ColliderHandle handle);

/**
 * As r3Collider_Volume, from inside a callback.
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadCollider_Volume(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The volume of its shape (the area, in 2D).
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_Volume(struct R3ColliderHandle handle);

/**
 * As r3Collider_MassProperties, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3MassProperties RAPIER_CALL r3ReadCollider_MassProperties(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * How its mass is spread, in its own frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3MassProperties RAPIER_CALL r3Collider_MassProperties(struct R3ColliderHandle handle);

/**
 * As r3Collider_IsSensor, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadCollider_IsSensor(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Whether it only notices overlaps.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3Collider_IsSensor(struct R3ColliderHandle handle);

/**
 * As r3Collider_IsEnabled, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadCollider_IsEnabled(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Whether it takes part in the simulation, for which its parent has to be enabled too.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3Collider_IsEnabled(struct R3ColliderHandle handle);

/**
 * As r3Collider_CollisionGroups, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3InteractionGroups RAPIER_CALL r3ReadCollider_CollisionGroups(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The groups that decide what it can touch.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3InteractionGroups RAPIER_CALL r3Collider_CollisionGroups(struct R3ColliderHandle handle);

/**
 * As r3Collider_SolverGroups, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3InteractionGroups RAPIER_CALL r3ReadCollider_SolverGroups(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The groups that decide what it exchanges forces with.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3InteractionGroups RAPIER_CALL r3Collider_SolverGroups(struct R3ColliderHandle handle);

/**
 * As r3Collider_ActiveCollisionTypes, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint16_t RAPIER_CALL r3ReadCollider_ActiveCollisionTypes(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Its R3_COLLISION_TYPES_* masks.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint16_t RAPIER_CALL r3Collider_ActiveCollisionTypes(struct R3ColliderHandle handle);

/**
 * As r3Collider_ActiveHooks, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3ReadCollider_ActiveHooks(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The bits of the hooks that it asks for.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3Collider_ActiveHooks(struct R3ColliderHandle handle);

/**
 * As r3Collider_ActiveEvents, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3ReadCollider_ActiveEvents(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The bits of the events that it asks for.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3Collider_ActiveEvents(struct R3ColliderHandle handle);

/**
 * As r3Collider_ContactSkin, from inside a callback.
 * - Result: metres.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadCollider_ContactSkin(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The gap that contacts keep around its shape.
 * - Result: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_ContactSkin(struct R3ColliderHandle handle);

/**
 * As r3Collider_ContactForceEventThreshold, from inside a callback.
 * - Result: newtons.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ReadCollider_ContactForceEventThreshold(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The force above which it sends force events.
 * - Result: newtons.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_ContactForceEventThreshold(struct R3ColliderHandle handle);

/**
 * As r3Collider_UserData, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3UserData RAPIER_CALL r3ReadCollider_UserData(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3UserData RAPIER_CALL r3Collider_UserData(struct R3ColliderHandle handle);

/**
 * As r3Collider_ShapeIdentity, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ReadCollider_ShapeIdentity(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * A key for caching what is derived from the shape: equal for colliders that share one. It may be reused
 * once nothing refers to that shape.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Collider_ShapeIdentity(struct R3ColliderHandle handle);

/**
 * As r3Collider_IsVoxels, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadCollider_IsVoxels(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * Whether its shape is a grid of voxels.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3Collider_IsVoxels(struct R3ColliderHandle handle);

/**
 * As r3Collider_CloneShape, from inside a callback.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3ReadCollider_CloneShape(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * A new reference to its shape, to be released with r3FreeSharedShape. No geometry is copied.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3Collider_CloneShape(struct R3ColliderHandle handle);

/**
 * As r3Collider_VoxelAtFlatId, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3VoxelQuery RAPIER_CALL r3ReadCollider_VoxelAtFlatId(const struct R3ReadContext *context, struct R3ColliderHandle handle, uint32_t id);

/**
 * The filled voxel that a part's number names. In a compound, its key is in its own grid. R3_INVALID_ARGUMENT
 * if the shape, or the compound's child that has this part, is not voxels.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3VoxelQuery RAPIER_CALL r3Collider_VoxelAtFlatId(struct R3ColliderHandle handle, uint32_t id);

/**
 * The rectangle of all its heights, which is empty unless its shape is a height field. There is one row
 * of cells fewer, and in 3D one column fewer.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3HeightfieldRect RAPIER_CALL r3Collider_HeightfieldRect(struct R3ColliderHandle handle);

/**
 * Replaces a rectangle of heights, for this collider alone. The bodies there wake, and those that the
 * ground rises into are put on top of it at once. R3_INVALID_ARGUMENT if the shape is not a height field.
 * - `heights`: metres, once multiplied by the scale's Y.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetHeightfieldHeights(struct R3ColliderHandle handle, struct R3HeightfieldRect rect, struct R3RealView heights);

/**
 * Lists a rectangle of heights. R3_INVALID_ARGUMENT if the shape is not a height field.
 * - `buffer`: metres, once multiplied by the scale's Y.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Collider_HeightfieldHeights(struct R3ColliderHandle handle, struct R3HeightfieldRect rect, R3Real *buffer, size_t capacity);

/**
 * Says which cells of a rectangle are holes, for this collider alone. A hole has no surface, and the other
 * parts keep their numbers. The bodies there wake. R3_INVALID_ARGUMENT if the shape is not a height field.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetHeightfieldHoles(struct R3ColliderHandle handle, struct R3HeightfieldRect rect, const R3Bool *holes, size_t count);

/**
 * Lists whether each cell of a rectangle is a hole. R3_INVALID_ARGUMENT if the shape is not a height field.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Collider_HeightfieldHoles(struct R3ColliderHandle handle, struct R3HeightfieldRect rect, R3Bool *buffer, size_t capacity);

/**
 * Teleports the collider to a pose in the world. A parent takes it back: for an attached collider use
 * r3Collider_SetPositionWrtParent.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetPosition(struct R3ColliderHandle handle, struct R3Pose value);

/**
 * As r3Collider_SetPosition, keeping the rotation.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetTranslation(struct R3ColliderHandle handle, struct R3Vector value);

/**
 * As r3Collider_SetPosition, keeping the translation.
 * - `value`: in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetRotation(struct R3ColliderHandle handle, struct R3Rotation value);

/**
 * Moves the collider, and its mass, to a pose in its parent's frame.
 * - `value`: metres, in the parent's frame, or in the world's if there is no parent.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetPositionWrtParent(struct R3ColliderHandle handle, struct R3Pose value);

/**
 * Sets its coefficient of friction. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetFriction(struct R3ColliderHandle handle, R3Real value);

/**
 * Sets its bounciness: 0 for none, 1 to lose no speed. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetRestitution(struct R3ColliderHandle handle, R3Real value);

/**
 * Sets its R3_COMBINE_* rule for friction.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetFrictionCombineRule(struct R3ColliderHandle handle, uint32_t value);

/**
 * Sets its R3_COMBINE_* rule for restitution.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetRestitutionCombineRule(struct R3ColliderHandle handle, uint32_t value);

/**
 * Derives its mass from this density and its shape. Not negative.
 * - `value`: kilograms per cubic metre, or per square metre in 2D.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetDensity(struct R3ColliderHandle handle, R3Real value);

/**
 * Spreads this mass evenly through its shape. Not negative.
 * - `value`: kilograms.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetMass(struct R3ColliderHandle handle, R3Real value);

/**
 * Gives it these mass properties, in its own frame, whatever its shape.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetMassProperties(struct R3ColliderHandle handle, struct R3MassProperties properties);

/**
 * A sensor notices overlaps and pushes nothing. It still has mass.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetSensor(struct R3ColliderHandle handle, R3Bool value);

/**
 * A disabled collider meets nothing, weighs nothing and is hidden from queries.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetEnabled(struct R3ColliderHandle handle, R3Bool value);

/**
 * Sets the groups that decide what it can touch.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetCollisionGroups(struct R3ColliderHandle handle, struct R3InteractionGroups value);

/**
 * Sets the groups that decide what it exchanges forces with. Other contacts still give events.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetSolverGroups(struct R3ColliderHandle handle, struct R3InteractionGroups value);

/**
 * Sets its R3_COLLISION_TYPES_* masks. A pair collides if either collider allows it.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetActiveCollisionTypes(struct R3ColliderHandle handle, uint16_t value);

/**
 * Sets its R3_FILTER_CONTACT_PAIRS, R3_FILTER_INTERSECTION_PAIR and R3_MODIFY_SOLVER_CONTACTS bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetActiveHooks(struct R3ColliderHandle handle, uint32_t value);

/**
 * Sets its R3_COLLISION_EVENTS and R3_CONTACT_FORCE_EVENTS bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetActiveEvents(struct R3ColliderHandle handle, uint32_t value);

/**
 * Sets the gap that contacts keep around its shape. Not negative.
 * - `value`: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetContactSkin(struct R3ColliderHandle handle, R3Real value);

/**
 * Sets the force above which it sends force events. Not negative.
 * - `value`: newtons.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetContactForceEventThreshold(struct R3ColliderHandle handle, R3Real value);

/**
 * Stores the caller's 128 bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetUserData(struct R3ColliderHandle handle, struct R3UserData value);

/**
 * Fills or empties one voxel, for this collider alone. The bodies there wake.
 * R3_INVALID_ARGUMENT if the shape is not voxels.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetVoxel(struct R3ColliderHandle handle, struct R3VoxelKey key, R3Bool filled);

/**
 * Replaces its shape. The collider takes a reference of its own, so the caller still frees `shape`.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetShape(struct R3ColliderHandle handle, const struct R3SharedShape *shape);

/**
 * Attaches a collider to a body, whose mass changes at once. The description's arrays are copied and its
 * shared shapes retained.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3ColliderHandle RAPIER_CALL r3InsertCollider(struct R3RigidBodyHandle parent, const struct R3ColliderDesc *desc);

/**
 * As r3InsertCollider, for a collider that stands alone and counts as fixed.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3ColliderHandle RAPIER_CALL r3InsertColliderWithoutParent(struct R3World *world, const struct R3ColliderDesc *desc);

/**
 * Removes a collider and its share of its parent's mass. What it touched wakes; `wake_up` wakes the
 * parent too.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveCollider(struct R3ColliderHandle handle, R3Bool wake_up);

/**
 * Describes a joint that holds nothing yet, with both frames at their bodies' origins.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3DefaultJointDesc(void);

/**
 * Describes a weld.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3FixedJointDesc(void);

/**
 * Describes a hinge about a direction in each body's frame, which becomes R3_AXIS_ANG_X. A direction
 * that is zero or not finite is refused on insertion.
 * - `axis_vector`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3RevoluteJointDesc(struct R3Vector axis_vector);

/**
 * Describes a slider along a direction in each body's frame, which becomes R3_AXIS_LIN_X. A direction
 * that is zero or not finite is refused on insertion.
 * - `axis_vector`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3PrismaticJointDesc(struct R3Vector axis_vector);

/**
 * Describes a ball and socket.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3SphericalJointDesc(void);

/**
 * Describes a joint that keeps its anchors at most `length` apart.
 * - `length`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3RopeJointDesc(R3Real length);

/**
 * Describes a spring between its anchors, at rest when they are `length` apart. `stiffness` is a force
 * per length, and `damping` a force per speed.
 * - `length`: metres.
 * - `stiffness`: newtons per metre.
 * - `damping`: newton seconds per metre.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3SpringJointDesc(R3Real length, R3Real stiffness, R3Real damping);

/**
 * The armature, damping, spring and friction of a free R3_AXIS_* axis. A locked one is R3_INVALID_ARGUMENT.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointDynamics RAPIER_CALL r3MultibodyJoint_Dynamics(struct R3MultibodyJointHandle handle, uint32_t joint_axis);

/**
 * Sets the armature, damping, spring and friction of a free R3_AXIS_* axis. A locked one is
 * R3_INVALID_ARGUMENT. r3MultibodyJoint_SetDesc keeps them. `wake_up` wakes both bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_SetDynamics(struct R3MultibodyJointHandle handle, uint32_t joint_axis, struct R3JointDynamics value, R3Bool wake_up);

/**
 * What r3MultibodyJoint_SetForce last gave a free R3_AXIS_* axis. A locked one is R3_INVALID_ARGUMENT.
 * - Result: newtons or newton metres, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3MultibodyJoint_Force(struct R3MultibodyJointHandle handle, uint32_t joint_axis);

/**
 * Applies a force or a torque to a free R3_AXIS_* axis in every step, until it is set again. A positive one
 * raises the coordinate, and the parent takes the reaction. A locked axis is R3_INVALID_ARGUMENT.
 * r3MultibodyJoint_SetDesc keeps it. `wake_up` wakes both bodies.
 * - `value`: newtons or newton metres, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_SetForce(struct R3MultibodyJointHandle handle, uint32_t joint_axis, R3Real value, R3Bool wake_up);

/**
 * Ten iterations with a damping of 1, towards the whole pose.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3InverseKinematicsOptions RAPIER_CALL r3DefaultInverseKinematicsOptions(void);

/**
 * Makes `body2` a child of `body1`, and wakes both. A second parent or a loop is R3_INVALID_ARGUMENT. The
 * joint's coordinates start at zero, and the next step moves the child to match. It has no damping until
 * r3MultibodyJoint_SetDynamics gives it some.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3MultibodyJointHandle RAPIER_CALL r3InsertMultibodyJoint(struct R3RigidBodyHandle body1, struct R3RigidBodyHandle body2, const struct R3JointDesc *joint);

/**
 * Removes a joint, which makes its child the root of what hangs from it. `wake_up` wakes both bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveMultibodyJoint(struct R3MultibodyJointHandle handle, R3Bool wake_up);

/**
 * How many multibody joints there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MultibodyJointCount(const struct R3World *world);

/**
 * Lists every multibody joint, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MultibodyJointHandles(const struct R3World *world, struct R3MultibodyJointHandle *buffer, size_t capacity);

/**
 * The parent, then the child.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointBodies RAPIER_CALL r3MultibodyJoint_Bodies(struct R3MultibodyJointHandle handle);

/**
 * All of its settings.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3MultibodyJoint_Desc(struct R3MultibodyJointHandle handle);

/**
 * Replaces its settings, of which `lockedAxes` must stay the same. It keeps its dynamics, its applied
 * forces and its coordinates, so new frames move and wake the child. `wake_up` wakes both bodies.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_SetDesc(struct R3MultibodyJointHandle handle, const struct R3JointDesc *desc, R3Bool wake_up);

/**
 * The degrees of freedom of the whole multibody. Lists have the root's first, then each joint's free axes
 * in the order of insertion, with no joint before its parent's. A root that is not dynamic has none
 * after the multibody's first step.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MultibodyJoint_Ndofs(struct R3MultibodyJointHandle handle);

/**
 * Lists the rate of each degree of freedom of the whole multibody.
 * - `buffer`: metres or radians a second, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MultibodyJoint_GeneralizedVelocity(struct R3MultibodyJointHandle handle, R3Real *buffer, size_t capacity);

/**
 * Sets the rate of each degree of freedom, and with it the bodies' velocities. It wakes those that change.
 * - `values`: metres or radians a second, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_SetGeneralizedVelocity(struct R3MultibodyJointHandle handle, const R3Real *values, size_t count);

/**
 * Adds one number to each degree of freedom, whole turns included. The bodies move and wake at once, and
 * the rates stay.
 * - `displacements`: metres or radians, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_ApplyDisplacements(struct R3MultibodyJointHandle handle, const R3Real *displacements, size_t count);

/**
 * Improves `displacements`, one for each degree of freedom, so that applying them takes the joint's child
 * towards `target`. Start from zeros. It moves nothing, and heeds no limits or contacts. NULL `options`
 * are the defaults, and a NULL `can_move` lets everything move.
 * - `target`: metres, in the world's frame.
 * - `displacements`: metres or radians, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_InverseKinematics(struct R3MultibodyJointHandle handle, const struct R3InverseKinematicsOptions *options, struct R3Pose target, R3IkJointCanMove can_move, void *user_data, R3Real *displacements, size_t count);

/**
 * The coordinate that a limit or a motor on this R3_AXIS_* acts on, as the bodies stand now: a length or
 * radians. A coupled axis gives the distance or angle that its limit shares. Any other angle is unwrapped:
 * it counts whole turns for a hinge, for a multibody joint's only free angular axis, and for an axis with a
 * limit, a motor or dynamics. A teleport keeps the turn that is nearest to the angle after the last step.
 * - Result: metres or radians, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3ImpulseJoint_Position(struct R3ImpulseJointHandle handle, uint32_t joint_axis);

/**
 * As r3ImpulseJoint_Position.
 * - Result: metres or radians, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3MultibodyJoint_Position(struct R3MultibodyJointHandle handle, uint32_t joint_axis);

/**
 * Zero before its first step, and while it is disabled.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointLoad RAPIER_CALL r3ImpulseJoint_Load(struct R3ImpulseJointHandle handle);

/**
 * As r3ImpulseJoint_Load. It includes its axes' armature, damping, springs, friction and applied forces.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointLoad RAPIER_CALL r3MultibodyJoint_Load(struct R3MultibodyJointHandle handle);

/**
 * The load at which it breaks.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointStrength RAPIER_CALL r3ImpulseJoint_Strength(struct R3ImpulseJointHandle handle);

/**
 * Has it break at the end of any step in which its force or its torque exceeds these. `wake_up` wakes
 * both of its bodies, without which a sleeping joint holds on.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetStrength(struct R3ImpulseJointHandle handle, struct R3JointStrength value, R3Bool wake_up);

/**
 * A critically damped drive to the identity rotation, at 10 Hz and with no cap.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3RotationDrive RAPIER_CALL r3DefaultRotationDrive(void);

/**
 * Its drive, with the target that was set last. A new joint's is off, with a `maxTorque` of 0.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3RotationDrive RAPIER_CALL r3ImpulseJoint_RotationDrive(struct R3ImpulseJointHandle handle);

/**
 * As r3ImpulseJoint_RotationDrive.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3RotationDrive RAPIER_CALL r3MultibodyJoint_RotationDrive(struct R3MultibodyJointHandle handle);

/**
 * Sets its drive. A new target is there at once, and stands still. r3ImpulseJoint_SetDesc keeps the drive. `wake_up`
 * wakes both bodies, if the call changes anything.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetRotationDrive(struct R3ImpulseJointHandle handle, struct R3RotationDrive value, R3Bool wake_up);

/**
 * As r3ImpulseJoint_SetRotationDrive.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_SetRotationDrive(struct R3MultibodyJointHandle handle, struct R3RotationDrive value, R3Bool wake_up);

/**
 * Has its drive's target move steadily to `value` during the next step, the short way. The drive follows that speed
 * too, so an animation that is played this way does not lag. A new target wakes both bodies, if the drive has a frequency.
 * - `value`: frame 2 in frame 1.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetNextDriveTarget(struct R3ImpulseJointHandle handle, struct R3Rotation value);

/**
 * As r3ImpulseJoint_SetNextDriveTarget.
 * - `value`: frame 2 in frame 1.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MultibodyJoint_SetNextDriveTarget(struct R3MultibodyJointHandle handle, struct R3Rotation value);

/**
 * What its drive exerted on body 2 at the end of the last step that moved it.
 * - Result: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3AngVector RAPIER_CALL r3ImpulseJoint_DriveTorque(struct R3ImpulseJointHandle handle);

/**
 * As r3ImpulseJoint_DriveTorque.
 * - Result: newton metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3AngVector RAPIER_CALL r3MultibodyJoint_DriveTorque(struct R3MultibodyJointHandle handle);

/**
 * Places the joint's frame on body 1, in that body's frame.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLocalFrame1(struct R3JointDesc *desc, struct R3Pose value);

/**
 * As r3JointDesc_SetLocalFrame1, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLocalFrame1(struct R3ImpulseJointHandle handle, struct R3Pose value, R3Bool wake_up);

/**
 * Places the joint's frame on body 2, in that body's frame.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLocalFrame2(struct R3JointDesc *desc, struct R3Pose value);

/**
 * As r3JointDesc_SetLocalFrame2, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLocalFrame2(struct R3ImpulseJointHandle handle, struct R3Pose value, R3Bool wake_up);

/**
 * Moves frame 1 to a point of body 1, and keeps its rotation.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLocalAnchor1(struct R3JointDesc *desc, struct R3Vector value);

/**
 * As r3JointDesc_SetLocalAnchor1, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLocalAnchor1(struct R3ImpulseJointHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Moves frame 2 to a point of body 2, and keeps its rotation.
 * - `value`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLocalAnchor2(struct R3JointDesc *desc, struct R3Vector value);

/**
 * As r3JointDesc_SetLocalAnchor2, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLocalAnchor2(struct R3ImpulseJointHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Makes frame 1 the shortest turn from X to a direction in body 1, and keeps its anchor.
 * - `value`: a direction, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLocalAxis1(struct R3JointDesc *desc, struct R3Vector value);

/**
 * As r3JointDesc_SetLocalAxis1, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLocalAxis1(struct R3ImpulseJointHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Makes frame 2 the shortest turn from X to a direction in body 2, and keeps its anchor.
 * - `value`: a direction, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLocalAxis2(struct R3JointDesc *desc, struct R3Vector value);

/**
 * As r3JointDesc_SetLocalAxis2, on a joint. `wake_up` wakes both of its bodies.
 * - `value`: a direction, in the body's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLocalAxis2(struct R3ImpulseJointHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Sets whether the two bodies collide with each other. Sensors overlap either way.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetContactsEnabled(struct R3JointDesc *desc, R3Bool value);

/**
 * As r3JointDesc_SetContactsEnabled, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetContactsEnabled(struct R3ImpulseJointHandle handle, R3Bool value, R3Bool wake_up);

/**
 * Switches the joint on or off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetEnabled(struct R3JointDesc *desc, R3Bool value);

/**
 * As r3JointDesc_SetEnabled, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetEnabled(struct R3ImpulseJointHandle handle, R3Bool value, R3Bool wake_up);

/**
 * Sets how the locks and limits give way.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetSoftness(struct R3JointDesc *desc, struct R3SpringCoefficients value);

/**
 * As r3JointDesc_SetSoftness, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetSoftness(struct R3ImpulseJointHandle handle, struct R3SpringCoefficients value, R3Bool wake_up);

/**
 * Sets the mask of the axes that are held at zero.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLockedAxes(struct R3JointDesc *desc, uint8_t value);

/**
 * As r3JointDesc_SetLockedAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLockedAxes(struct R3ImpulseJointHandle handle, uint8_t value, R3Bool wake_up);

/**
 * Sets the mask of the axes whose limits act.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLimitAxes(struct R3JointDesc *desc, uint8_t value);

/**
 * As r3JointDesc_SetLimitAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLimitAxes(struct R3ImpulseJointHandle handle, uint8_t value, R3Bool wake_up);

/**
 * Sets the mask of the axes whose motors act.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetMotorAxes(struct R3JointDesc *desc, uint8_t value);

/**
 * As r3JointDesc_SetMotorAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetMotorAxes(struct R3ImpulseJointHandle handle, uint8_t value, R3Bool wake_up);

/**
 * Sets the mask of the axes that act together.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetCoupledAxes(struct R3JointDesc *desc, uint8_t value);

/**
 * As r3JointDesc_SetCoupledAxes, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetCoupledAxes(struct R3ImpulseJointHandle handle, uint8_t value, R3Bool wake_up);

/**
 * Stores 128 bits of the caller's own.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetUserData(struct R3JointDesc *desc, struct R3UserData value);

/**
 * As r3JointDesc_SetUserData, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetUserData(struct R3ImpulseJointHandle handle, struct R3UserData value, R3Bool wake_up);

/**
 * Limits an R3_AXIS_* axis, in lengths or radians, and sets its bit in limitAxes. Either end may be
 * infinite. A new range of angles that is narrower than a turn shifts the joint's angle by the whole turns
 * that bring it inside or nearest. An end that is moved inwards a little in each step drives the joint at
 * that speed, as a winch does.
 * - `min`, `max`: metres or radians, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetLimits(struct R3JointDesc *desc, uint32_t joint_axis, R3Real min, R3Real max);

/**
 * As r3JointDesc_SetLimits, on a joint. `wake_up` wakes both of its bodies.
 * - `min`, `max`: metres or radians, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetLimits(struct R3ImpulseJointHandle handle, uint32_t joint_axis, R3Real min, R3Real max, R3Bool wake_up);

/**
 * Keeps the X axis of frame 2 within `half_angle` radians, at most pi, of frame 1's. In 3D this couples
 * ANG_Y and ANG_Z and limits the former, and leaves the twist about X to ANG_X. In 2D it limits ANG_X.
 * - `half_angle`: radians.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetConeLimit(struct R3JointDesc *desc, R3Real half_angle);

/**
 * As r3JointDesc_SetConeLimit, on a joint. `wake_up` wakes both of its bodies.
 * - `half_angle`: radians.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetConeLimit(struct R3ImpulseJointHandle handle, R3Real half_angle, R3Bool wake_up);

/**
 * Sets the motor of an R3_AXIS_* axis, and its bit in motorAxes. Its model and its cap stay.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R3_MOTOR_FORCE_BASED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetMotor(struct R3JointDesc *desc, uint32_t joint_axis, R3Real target_position, R3Real target_velocity, R3Real stiffness, R3Real damping);

/**
 * As r3JointDesc_SetMotor, on a joint. `wake_up` wakes both of its bodies.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R3_MOTOR_FORCE_BASED.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetMotor(struct R3ImpulseJointHandle handle, uint32_t joint_axis, R3Real target_position, R3Real target_velocity, R3Real stiffness, R3Real damping, R3Bool wake_up);

/**
 * As r3JointDesc_SetMotor, with a target velocity of zero.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R3_MOTOR_FORCE_BASED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetMotorPosition(struct R3JointDesc *desc, uint32_t joint_axis, R3Real target_position, R3Real stiffness, R3Real damping);

/**
 * As r3JointDesc_SetMotorPosition, on a joint. `wake_up` wakes both of its bodies.
 * - `target_position`: metres or radians, by the kind of axis.
 * - `stiffness`, `damping`: an acceleration for each unit of error, or a force or torque with
 *   R3_MOTOR_FORCE_BASED.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetMotorPosition(struct R3ImpulseJointHandle handle, uint32_t joint_axis, R3Real target_position, R3Real stiffness, R3Real damping, R3Bool wake_up);

/**
 * As r3JointDesc_SetMotor, with no stiffness and `factor` as the damping.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `factor`: an acceleration for each unit of error, or a force or torque with R3_MOTOR_FORCE_BASED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetMotorVelocity(struct R3JointDesc *desc, uint32_t joint_axis, R3Real target_velocity, R3Real factor);

/**
 * As r3JointDesc_SetMotorVelocity, on a joint. `wake_up` wakes both of its bodies.
 * - `target_velocity`: metres or radians a second, by the kind of axis.
 * - `factor`: an acceleration for each unit of error, or a force or torque with R3_MOTOR_FORCE_BASED.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetMotorVelocity(struct R3ImpulseJointHandle handle, uint32_t joint_axis, R3Real target_velocity, R3Real factor, R3Bool wake_up);

/**
 * Caps the force or torque of an axis's motor. It does not switch the motor on.
 * - `max_force`: newtons or newton metres, by the kind of axis.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetMotorMaxForce(struct R3JointDesc *desc, uint32_t joint_axis, R3Real max_force);

/**
 * As r3JointDesc_SetMotorMaxForce, on a joint. `wake_up` wakes both of its bodies.
 * - `max_force`: newtons or newton metres, by the kind of axis.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetMotorMaxForce(struct R3ImpulseJointHandle handle, uint32_t joint_axis, R3Real max_force, R3Bool wake_up);

/**
 * Gives an axis's motor one of R3_MOTOR_*. It does not switch the motor on.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3JointDesc_SetMotorModel(struct R3JointDesc *desc, uint32_t joint_axis, uint32_t model);

/**
 * As r3JointDesc_SetMotorModel, on a joint. `wake_up` wakes both of its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetMotorModel(struct R3ImpulseJointHandle handle, uint32_t joint_axis, uint32_t model, R3Bool wake_up);

/**
 * Joins two different bodies of one world, and wakes both. `joint` is not kept.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3ImpulseJointHandle RAPIER_CALL r3InsertImpulseJoint(struct R3RigidBodyHandle body1, struct R3RigidBodyHandle body2, const struct R3JointDesc *joint);

/**
 * Joins a body to the world, and wakes it. It is body 2, and `localFrame1` is in the world's frame.
 * `contactsEnabled` has no effect.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3ImpulseJointHandle RAPIER_CALL r3InsertImpulseJointToWorld(struct R3RigidBodyHandle body, const struct R3JointDesc *joint);

/**
 * Removes a joint. `wake_up` wakes both of its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveImpulseJoint(struct R3ImpulseJointHandle handle, R3Bool wake_up);

/**
 * How many impulse joints there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ImpulseJointCount(const struct R3World *world);

/**
 * Lists every impulse joint, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ImpulseJointHandles(const struct R3World *world, struct R3ImpulseJointHandle *buffer, size_t capacity);

/**
 * The bodies that it joins.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointBodies RAPIER_CALL r3ImpulseJoint_Bodies(struct R3ImpulseJointHandle handle);

/**
 * All of its settings.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointDesc RAPIER_CALL r3ImpulseJoint_Desc(struct R3ImpulseJointHandle handle);

/**
 * Replaces all of its settings, and forgets the impulses of its limits and motors. `wake_up` wakes both
 * of its bodies.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ImpulseJoint_SetDesc(struct R3ImpulseJointHandle handle, const struct R3JointDesc *desc, R3Bool wake_up);

/**
 * The caller's own 128 bits.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3UserData RAPIER_CALL r3ImpulseJoint_UserData(struct R3ImpulseJointHandle handle);

/**
 * Its impulses at the end of the latest step that moved it; zero before the first. For forces, divide by
 * the nominal substep: dt over the sum of numSolverIterations and its island's additional ones, however
 * many substeps were taken.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3JointImpulses RAPIER_CALL r3ImpulseJoint_Impulses(struct R3ImpulseJointHandle handle);

/**
 * Describes an actuator whose force is its control.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ActuatorDesc RAPIER_CALL r3MotorActuatorDesc(struct R3Coordinate coordinate);

/**
 * Describes a spring and damper whose rest position is its control.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3ActuatorDesc RAPIER_CALL r3ServoActuatorDesc(struct R3Coordinate coordinate, R3Real stiffness, R3Real damping);

/**
 * Adds an actuator with a control of 0, and wakes its bodies. It is removed with its joint or tendon.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3ActuatorHandle RAPIER_CALL r3InsertActuator(struct R3World *world, const struct R3ActuatorDesc *desc);

/**
 * Removes an actuator, and wakes its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveActuator(struct R3ActuatorHandle handle);

/**
 * Lists every actuator, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ActuatorHandles(const struct R3World *world, struct R3ActuatorHandle *buffer, size_t capacity);

/**
 * The control as it was last set.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Actuator_Control(struct R3ActuatorHandle handle);

/**
 * Sets the control, which lasts until it is set again. A change wakes the bodies, and starts a robot's idle actuator.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Actuator_SetControl(struct R3ActuatorHandle handle, R3Real value);

/**
 * Its input: the clamped control, or what the activation has made of it.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Actuator_Input(struct R3ActuatorHandle handle);

/**
 * Its force at the end of the last step, before the gear.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Actuator_Force(struct R3ActuatorHandle handle);

/**
 * Describes `follower = ratio * leader + offset`.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3CouplingDesc RAPIER_CALL r3LinearCouplingDesc(struct R3Coordinate follower, struct R3Coordinate leader, R3Real ratio, R3Real offset);

/**
 * Adds a coupling, and wakes its bodies. It is removed with any of its joints or tendons.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3CouplingHandle RAPIER_CALL r3InsertCoupling(struct R3World *world, const struct R3CouplingDesc *desc);

/**
 * Removes a coupling, and wakes its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveCoupling(struct R3CouplingHandle handle);

/**
 * Lists every coupling, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3CouplingHandles(const struct R3World *world, struct R3CouplingHandle *buffer, size_t capacity);

/**
 * What it exerted on the follower at the end of the last step.
 * - Result: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Coupling_Force(struct R3CouplingHandle handle);

/**
 * Meshes two angular axes as they stand now: `gear2` turns by `ratio` times what `gear1` turns by. For wheels with n1
 * and n2 teeth on parallel axes that is -n1 / n2, and for a belt it is positive. It wakes the bodies, and is removed
 * with either joint or by r3RemoveCoupling.
 * - `ratio`: no unit.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3CouplingHandle RAPIER_CALL r3InsertGearJoint(struct R3World *world, struct R3Coordinate gear1, struct R3Coordinate gear2, R3Real ratio);

/**
 * Meshes an angular axis with a linear one, or with a tendon's length, as they stand now: `rack` grows by `radius` for
 * each radian of `pinion`. A negative radius reverses that. It wakes the bodies, and is removed with either
 * coordinate or by r3RemoveCoupling.
 * - `radius`: metres.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3CouplingHandle RAPIER_CALL r3InsertRackAndPinionJoint(struct R3World *world, struct R3Coordinate pinion, struct R3Coordinate rack, R3Real radius);

/**
 * Ties two bodies by a rope that runs from each one's anchor to a fixed pulley, and is taut as they stand now. The first
 * length plus `ratio` times the second cannot grow, so body 2 is pulled `ratio` times as hard, as by that many falls
 * of a tackle. The rope can go slack. It wakes the bodies, and is removed with either or by r3RemoveTendon.
 * - `local_anchor1`, `local_anchor2`: metres, in the body's frame.
 * - `pulley1`, `pulley2`: metres, in the world's frame.
 * - `ratio`: no unit.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3TendonHandle RAPIER_CALL r3InsertPulleyJoint(struct R3RigidBodyHandle body1, struct R3Vector local_anchor1, struct R3Vector pulley1, struct R3RigidBodyHandle body2, struct R3Vector local_anchor2, struct R3Vector pulley2, R3Real ratio);

/**
 * A tendon without terms, spans, limits or forces.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3TendonDesc RAPIER_CALL r3DefaultTendonDesc(void);

/**
 * The straight path between two points, with a coefficient of 1.
 * - `point1`, `point2`: metres, in the body's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3TendonSpan RAPIER_CALL r3StraightTendonSpan(struct R3RigidBodyHandle body1, struct R3Vector point1, struct R3RigidBodyHandle body2, struct R3Vector point2);

/**
 * Adds a tendon, and wakes its bodies. It is removed with any of its bodies or joints.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3TendonHandle RAPIER_CALL r3InsertTendon(struct R3World *world, const struct R3TendonDesc *desc);

/**
 * Removes a tendon, with the couplings and actuators that act on it, and wakes its bodies.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveTendon(struct R3TendonHandle handle);

/**
 * Lists every tendon, by index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3TendonHandles(const struct R3World *world, struct R3TendonHandle *buffer, size_t capacity);

/**
 * Its limits, spring, damping, armature and friction.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3TendonDynamics RAPIER_CALL r3Tendon_Dynamics(struct R3TendonHandle handle);

/**
 * Sets its limits, spring, damping, armature and friction. A change wakes its bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Tendon_SetDynamics(struct R3TendonHandle handle, struct R3TendonDynamics value);

/**
 * Its length at the bodies' present poses.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Tendon_Length(struct R3TendonHandle handle);

/**
 * How fast its length grows.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Tendon_Velocity(struct R3TendonHandle handle);

/**
 * What its limits, spring, damping and friction exerted at the end of the last step. A pull is negative.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Tendon_Force(struct R3TendonHandle handle);

/**
 * The coordinate of a multibody joint's free R3_AXIS_* axis.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Coordinate RAPIER_CALL r3MultibodyJointCoordinate(struct R3MultibodyJointHandle joint, uint32_t joint_axis);

/**
 * The coordinate of an impulse joint's free R3_AXIS_* axis.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Coordinate RAPIER_CALL r3ImpulseJointCoordinate(struct R3ImpulseJointHandle joint, uint32_t joint_axis);

/**
 * A tendon's length as a coordinate.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Coordinate RAPIER_CALL r3TendonCoordinate(struct R3TendonHandle tendon);

/**
 * The handle of one of its R3_ROBOT_BODIES. The world's is invalid unless it has colliders or joints.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3RigidBodyHandle RAPIER_CALL r3Robot_Body(const struct R3Robot *robot, size_t index);

/**
 * A body's index among its R3_ROBOT_BODIES. A spacer has that of the body whose joints it spaces. R3_NOT_FOUND for any
 * other body.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_BodyIndex(const struct R3Robot *robot, struct R3RigidBodyHandle body);

/**
 * The collider of one of its R3_ROBOT_GEOMS, or the invalid handle if that has none.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3ColliderHandle RAPIER_CALL r3Robot_Collider(const struct R3Robot *robot, size_t index);

/**
 * A collider's index among its R3_ROBOT_GEOMS. R3_NOT_FOUND for any other collider.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_ColliderIndex(const struct R3Robot *robot, struct R3ColliderHandle collider);

/**
 * One of its R3_ROBOT_JOINTS, or the invalid handle if that is a free root or an impulse joint.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3MultibodyJointHandle RAPIER_CALL r3Robot_MultibodyJoint(const struct R3Robot *robot, size_t index);

/**
 * One of its R3_ROBOT_JOINTS, or the invalid handle unless that is an impulse joint.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3ImpulseJointHandle RAPIER_CALL r3Robot_ImpulseJoint(const struct R3Robot *robot, size_t index);

/**
 * One of its R3_ROBOT_TENDONS, or the invalid handle if that touches no body.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3TendonHandle RAPIER_CALL r3Robot_Tendon(const struct R3Robot *robot, size_t index);

/**
 * One of its R3_ROBOT_ACTUATORS, or the invalid handle if the load ignored that.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3ActuatorHandle RAPIER_CALL r3Robot_Actuator(const struct R3Robot *robot, size_t index);

/**
 * Where one of its R3_ROBOT_SITES is.
 * - Result: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3Robot_SitePose(const struct R3Robot *robot, size_t index);

/**
 * Lists its joints' positions, as MuJoCo's qpos. A free root's are in the model's frame, which its shift has moved.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_Positions(const struct R3Robot *robot, R3Real *buffer, size_t capacity);

/**
 * Sets all its joints' positions. The bodies move and wake at once, and the velocities stay.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Robot_SetPositions(const struct R3Robot *robot, const R3Real *values, size_t count);

/**
 * Lists its joints' velocities, as MuJoCo's qvel.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_Velocities(const struct R3Robot *robot, R3Real *buffer, size_t capacity);

/**
 * Sets all its joints' velocities. Those of a fixed root count for nothing.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Robot_SetVelocities(const struct R3Robot *robot, const R3Real *values, size_t count);

/**
 * Applies a force or a torque for each of its velocities in every step, until they are set again. No effort range bounds
 * them. A free root's replace its body's own force and torque.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Robot_SetForces(const struct R3Robot *robot, const R3Real *values, size_t count);

/**
 * Lists each actuator's force at the end of the last step, before its gear.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_ActuatorForces(const struct R3Robot *robot, R3Real *buffer, size_t capacity);

/**
 * Lists what each joint's limit exerted at the end of the last step. That of a lower limit is positive.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_LimitForces(const struct R3Robot *robot, R3Real *buffer, size_t capacity);

/**
 * Lists all its sensors' numbers, as MuJoCo's sensordata. Forces and accelerations are those of the last step.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_Sensors(const struct R3Robot *robot, R3Real *buffer, size_t capacity);

/**
 * Lists six rows, with a number for each of its velocities: three for the velocity of a point on one of its
 * R3_ROBOT_BODIES, and three for that body's spin, in the world's axes.
 * - `local_point`: metres, in the body's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_Jacobian(const struct R3Robot *robot, size_t body, struct R3Vector local_point, R3Real *buffer, size_t capacity);

/**
 * Lists its mass matrix, with the joints' armatures, row by row. It has a row and a column for each velocity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_MassMatrix(const struct R3Robot *robot, R3Real *buffer, size_t capacity);

/**
 * Lists the force for each velocity that balances gravity and the Coriolis and centrifugal forces, as MuJoCo's qfrc_bias.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_BiasForces(const struct R3Robot *robot, R3Real *buffer, size_t capacity);

/**
 * Lists the forces that give its velocities these accelerations. It allows for the joints' armatures, springs and damping,
 * and for gravity scales. Contacts, limits, friction, drag, tendons and loops are left out.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Robot_InverseDynamics(const struct R3Robot *robot, const R3Real *accelerations, size_t count, R3Real *buffer, size_t capacity);

/**
 * Loads the meshes at a UTF-8 path, scales them, and turns each into a shape by an R3_MESH_CONVERTER_*. A mesh that gives
 * no shape fails only when it is asked for.
 * - `scale`: no unit.
 * - Ownership: the caller's, until r3FreeLoadedMeshes(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3LoadedMeshes *RAPIER_CALL r3LoadedMeshesFromFile(const char *path, uint32_t converter, uint32_t trimesh_flags, struct R3Vector scale);

/**
 * As r3LoadedMeshesFromFile, from memory or through a resolver.
 * - `scale`: no unit.
 * - Ownership: the caller's, until r3FreeLoadedMeshes(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3LoadedMeshes *RAPIER_CALL r3LoadedMeshesFromSource(const struct R3FileSource *source, uint32_t converter, uint32_t trimesh_flags, struct R3Vector scale);

/**
 * Frees the list. Shapes that were cloned from it stay. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeLoadedMeshes(struct R3LoadedMeshes *meshes);

/**
 * How many meshes the file has, with those that gave no shape.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3LoadedMeshes_Count(const struct R3LoadedMeshes *meshes);

/**
 * A reference to one mesh's shape.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3LoadedMeshes_CloneShape(const struct R3LoadedMeshes *meshes, size_t index);

/**
 * Where one mesh's shape goes. Only a box's is not the identity.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Pose RAPIER_CALL r3LoadedMeshes_Pose(const struct R3LoadedMeshes *meshes, size_t index);

/**
 * Colliders from the geoms that collide, but for planes, and the file's masses.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3MjcfLoaderOptions RAPIER_CALL r3DefaultMjcfLoaderOptions(void);

/**
 * Loads the MJCF file at a UTF-8 path. An error names the file, the line and the cause.
 * - Ownership: the caller's, until r3FreeMjcfRobot(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3MjcfRobot *RAPIER_CALL r3MjcfRobotFromFile(const char *path, const struct R3MjcfLoaderOptions *options);

/**
 * Loads MJCF from memory, or through a resolver.
 * - Ownership: the caller's, until r3FreeMjcfRobot(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3MjcfRobot *RAPIER_CALL r3MjcfRobotFromSource(const struct R3FileSource *source, const struct R3MjcfLoaderOptions *options);

/**
 * Frees a loaded robot and its visuals. Its copies in worlds stay. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeMjcfRobot(struct R3MjcfRobot *object);

/**
 * Moves the model further, with its world's geoms and its keyframes, for the insertions that follow.
 * - `transform`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MjcfRobot_AppendTransform(struct R3MjcfRobot *robot, struct R3Pose transform);

/**
 * The robot's names and ranges. The result is borrowed, and dies with `robot`.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   NULL.
 */
RAPIER_API const struct R3RobotModel *RAPIER_CALL r3MjcfRobot_Model(const struct R3MjcfRobot *robot);

/**
 * The file's gravity, in its own axes. Setting the world's is up to you.
 * - Result: metres per second squared, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3MjcfRobot_Gravity(const struct R3MjcfRobot *robot);

/**
 * How many bodies it has, with the world and the spacers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobot_BodyCount(const struct R3MjcfRobot *robot);

/**
 * How many colliders one of its bodies has.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobot_BodyColliderCount(const struct R3MjcfRobot *robot, size_t body);

/**
 * Sets the groups of one of a body's colliders, for the insertions that follow.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MjcfRobot_SetBodyColliderCollisionGroups(struct R3MjcfRobot *robot, size_t body, size_t collider, struct R3InteractionGroups groups);

/**
 * How many keyframes it has.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobot_KeyframeCount(const struct R3MjcfRobot *robot);

/**
 * Copies a keyframe's name in UTF-8, and counts its terminator. It may be empty.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobot_KeyframeName(const struct R3MjcfRobot *robot, size_t key, char *buffer, size_t capacity);

/**
 * Copies a keyframe of `source` to the end of the robot's. Its numbers are taken in order, whatever joints they were for.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MjcfRobot_AppendKeyframe(struct R3MjcfRobot *robot, const struct R3MjcfRobot *source, size_t key);

/**
 * Lists a control for each actuator: the keyframe's, else the position of the joint that it drives, else 0.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobot_KeyframeControls(const struct R3MjcfRobot *robot, size_t key, R3Real *buffer, size_t capacity);

/**
 * Adds a copy of the robot to a world, with impulse joints. Its joint and tendon equalities are left out.
 * - Ownership: the caller's, until r3FreeMjcfRobotHandles(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3MjcfRobotHandles *RAPIER_CALL r3MjcfRobot_InsertUsingImpulseJoints(struct R3World *world, const struct R3MjcfRobot *robot);

/**
 * Adds a copy of the robot to a world, with multibody joints. `options` are R3_MULTIBODY_* bits.
 * - Ownership: the caller's, until r3FreeMjcfRobotHandles(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3MjcfRobotHandles *RAPIER_CALL r3MjcfRobot_InsertUsingMultibodyJoints(struct R3World *world, const struct R3MjcfRobot *robot, uint8_t options);

/**
 * Frees the handles, and removes nothing from the world. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeMjcfRobotHandles(struct R3MjcfRobotHandles *handles);

/**
 * Lists a handle for each of the robot's bodies. The world's is invalid unless it has colliders or joints.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobotHandles_Bodies(const struct R3MjcfRobotHandles *handles, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * The inserted robot, for the r3Robot_* functions. The result is borrowed, and dies with `handles`.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   NULL.
 */
RAPIER_API const struct R3Robot *RAPIER_CALL r3MjcfRobotHandles_Robot(const struct R3MjcfRobotHandles *handles);

/**
 * How many controls the robot takes.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobotHandles_ActuatorCount(const struct R3MjcfRobotHandles *handles);

/**
 * Sets the positions, velocities, activations and mocap poses that a keyframe of `robot` gives, and no controls.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MjcfRobotHandles_ApplyKeyframe(const struct R3MjcfRobotHandles *handles, const struct R3MjcfRobot *robot, size_t key);

/**
 * Sets the actuators' controls, which last until they are set again. Missing ones are 0, and extra ones count for
 * nothing. `gain` multiplies the forces and their bounds, so at 0 the robot is limp, as it is before the first call.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3MjcfRobotHandles_ApplyControlsScaled(const struct R3MjcfRobotHandles *handles, const R3Real *controls, size_t count, R3Real gain);

/**
 * Hooks for programs that pass a robot's to r3Step. Its exclusions and pairs hold without them.
 * - Ownership: the caller's, until r3FreeMjcfContactHooks(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3MjcfContactHooks *RAPIER_CALL r3MjcfRobotHandles_ContactHooks(const struct R3MjcfRobotHandles *handles, const struct R3MjcfRobot *robot);

/**
 * Frees the hooks. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeMjcfContactHooks(struct R3MjcfContactHooks *hooks);

/**
 * Callbacks for r3Step. They change nothing, since the world has applied the robot's rules before it asks them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3PhysicsHooks RAPIER_CALL r3MjcfContactHooks_PhysicsHooks(const struct R3MjcfContactHooks *hooks);

/**
 * How many entries an R3_ROBOT_* list has.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RobotModel_Count(const struct R3RobotModel *model, uint32_t list);

/**
 * Copies the name of an entry of an R3_ROBOT_* list in UTF-8, and counts its terminator. It may be empty.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RobotModel_Name(const struct R3RobotModel *model, uint32_t list, size_t index, char *buffer, size_t capacity);

/**
 * The index of the entry of an R3_ROBOT_* list that has this name. R3_NOT_FOUND if there is none.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RobotModel_Find(const struct R3RobotModel *model, uint32_t list, const char *name);

/**
 * The file's time step, or 0.002 s for URDF. Setting the world's is up to you.
 * - Result: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RobotModel_TimeStep(const struct R3RobotModel *model);

/**
 * One joint's kind, place and ranges.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3RobotJointInfo RAPIER_CALL r3RobotModel_Joint(const struct R3RobotModel *model, size_t index);

/**
 * One actuator's ranges.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3RobotActuatorInfo RAPIER_CALL r3RobotModel_Actuator(const struct R3RobotModel *model, size_t index);

/**
 * Where one sensor's numbers are in what r3Robot_Sensors lists.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3RobotSensorInfo RAPIER_CALL r3RobotModel_Sensor(const struct R3RobotModel *model, size_t index);

/**
 * Colliders from the collision shapes, the file's masses, and empty links squeezed away.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3UrdfLoaderOptions RAPIER_CALL r3DefaultUrdfLoaderOptions(void);

/**
 * Loads the URDF file at a UTF-8 path. An error names the file, the line and the cause.
 * - Ownership: the caller's, until r3FreeUrdfRobot(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3UrdfRobot *RAPIER_CALL r3UrdfRobotFromFile(const char *path, const struct R3UrdfLoaderOptions *options);

/**
 * Loads URDF text. Meshes are found from `mesh_dir`, or from the working folder if that is NULL.
 * - Ownership: the caller's, until r3FreeUrdfRobot(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3UrdfRobot *RAPIER_CALL r3UrdfRobotFromString(const char *urdf, const char *mesh_dir, const struct R3UrdfLoaderOptions *options);

/**
 * Loads URDF from memory, through a resolver, or with package folders or hulls.
 * - Ownership: the caller's, until r3FreeUrdfRobot(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3UrdfRobot *RAPIER_CALL r3UrdfRobotFromSource(const struct R3FileSource *source, const struct R3UrdfLoaderOptions *options);

/**
 * Frees a loaded robot. Its copies in worlds stay. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeUrdfRobot(struct R3UrdfRobot *object);

/**
 * Moves the robot further, for the insertions that follow.
 * - `transform`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3UrdfRobot_AppendTransform(struct R3UrdfRobot *robot, struct R3Pose transform);

/**
 * The robot's names and ranges. The result is borrowed, and dies with `robot`.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   NULL.
 */
RAPIER_API const struct R3RobotModel *RAPIER_CALL r3UrdfRobot_Model(const struct R3UrdfRobot *robot);

/**
 * Adds a copy of the robot to a world, with impulse joints.
 * - Ownership: the caller's, until r3FreeUrdfRobotHandles(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3UrdfRobotHandles *RAPIER_CALL r3UrdfRobot_InsertUsingImpulseJoints(struct R3World *world, const struct R3UrdfRobot *robot);

/**
 * Adds a copy of the robot to a world, with multibody joints. `options` are R3_MULTIBODY_* bits.
 * - Ownership: the caller's, until r3FreeUrdfRobotHandles(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3UrdfRobotHandles *RAPIER_CALL r3UrdfRobot_InsertUsingMultibodyJoints(struct R3World *world, const struct R3UrdfRobot *robot, uint8_t options);

/**
 * Frees the handles, and removes nothing from the world. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeUrdfRobotHandles(struct R3UrdfRobotHandles *handles);

/**
 * Lists the links' bodies in the order of the file, without those that were squeezed away.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3UrdfRobotHandles_Bodies(const struct R3UrdfRobotHandles *handles, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * The inserted robot, for the r3Robot_* functions. The result is borrowed, and dies with `handles`.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   NULL.
 */
RAPIER_API const struct R3Robot *RAPIER_CALL r3UrdfRobotHandles_Robot(const struct R3UrdfRobotHandles *handles);

/**
 * How many visuals one of the robot's bodies has.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfRobot_BodyVisualCount(const struct R3MjcfRobot *robot, size_t body);

/**
 * One of a body's visuals: first its geoms that do not collide, and then its colliding meshes of groups 0 to 2.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   NULL.
 */
RAPIER_API const struct R3MjcfVisualMesh *RAPIER_CALL r3MjcfRobot_BodyVisual(const struct R3MjcfRobot *robot, size_t body, size_t visual);

/**
 * How many visuals one of the model's R3_ROBOT_BODIES has.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3RobotModel_VisualCount(const struct R3RobotModel *model, size_t body);

/**
 * One of the visuals of one of the model's R3_ROBOT_BODIES, from a file of either format.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   NULL.
 */
RAPIER_API const struct R3MjcfVisualMesh *RAPIER_CALL r3RobotModel_Visual(const struct R3RobotModel *model, size_t body, size_t visual);

/**
 * Its pose, colour and material.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3MjcfVisualMeshInfo RAPIER_CALL r3MjcfVisualMesh_Info(const struct R3MjcfVisualMesh *visual);

/**
 * A reference to its shape.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3MjcfVisualMesh_CloneShape(const struct R3MjcfVisualMesh *visual);

/**
 * Lists two texture coordinates for each vertex of a mesh, or none.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfVisualMesh_Uvs(const struct R3MjcfVisualMesh *visual, float *buffer, size_t capacity);

/**
 * Lists the three parts of a smooth normal for each vertex of a mesh.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfVisualMesh_Normals(const struct R3MjcfVisualMesh *visual, float *buffer, size_t capacity);

/**
 * Copies the path of its texture in UTF-8, and counts its terminator. It is empty for none.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MjcfVisualMesh_Texture(const struct R3MjcfVisualMesh *visual, char *buffer, size_t capacity);

/**
 * Adds a soft body, with its root proxy and the collider of its mesh. Its present shape becomes its rest shape.
 * Neither `desc` nor its arrays are kept.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3SoftBodyHandle RAPIER_CALL r3InsertSoftBody(struct R3World *world, const struct R3SoftBodyDesc *desc);

/**
 * Removes a soft body and its proxies, with their colliders and joints. Pieces that tore off it stay.
 * - Ownership: the object ends, and its handles go stale.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RemoveSoftBody(struct R3SoftBodyHandle handle);

/**
 * How many soft bodies there are, disabled ones included.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyCount(const struct R3World *world);

/**
 * Lists every soft body, by slot.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyHandles(const struct R3World *world, struct R3SoftBodyHandle *buffer, size_t capacity);

/**
 * Lists the soft bodies that the last step disabled and stopped because a particle was no longer finite. Their
 * positions are not repaired. Some may be gone by now.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3QuarantinedSoftBodies(const struct R3World *world, struct R3SoftBodyHandle *buffer, size_t capacity);

/**
 * Whether the soft body is still in its world.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3SoftBody_Contains(struct R3SoftBodyHandle handle);

/**
 * R3_INVALID_HANDLE unless the soft body is still in its world.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_ValidateHandle(struct R3SoftBodyHandle handle);

/**
 * Wakes the soft body, its proxies and their islands.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_WakeUp(struct R3SoftBodyHandle handle);

/**
 * Whether it is asleep. It sleeps as a unit, with its proxies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3SoftBody_IsSleeping(struct R3SoftBodyHandle handle);

/**
 * Whether it takes part in the simulation.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3SoftBody_IsEnabled(struct R3SoftBodyHandle handle);

/**
 * A disabled soft body neither moves nor collides, and is hidden from queries. Enabling it wakes it.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetEnabled(struct R3SoftBodyHandle handle, R3Bool value);

/**
 * Its material, exactly as it was given.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3SoftBodyMaterial RAPIER_CALL r3SoftBody_Material(struct R3SoftBodyHandle handle);

/**
 * Replaces its material with a copy of `data`, and wakes it. Edges with a softness of their own keep that.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetMaterial(struct R3SoftBodyHandle handle, const struct R3SoftBodyMaterial *data);

/**
 * The R3_SOFT_SOLVER_* value that it was given.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3SoftBody_Solver(struct R3SoftBodyHandle handle);

/**
 * Stores an R3_SOFT_SOLVER_* value. One solver serves both, so the motion does not change.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetSolver(struct R3SoftBodyHandle handle, uint32_t solver);

/**
 * The sum of its particles' masses, pins included.
 * - Result: kilograms.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3SoftBody_Mass(struct R3SoftBodyHandle handle);

/**
 * The centre of its particles' masses, pins included.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3SoftBody_CenterOfMass(struct R3SoftBodyHandle handle);

/**
 * What the closed pieces of its boundary now enclose. 0 for a cloth or a rope.
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3SoftBody_Volume(struct R3SoftBodyHandle handle);

/**
 * As r3SoftBody_Volume, in the rest shape.
 * - Result: cubic metres, or square metres in 2D.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3SoftBody_RestVolume(struct R3SoftBodyHandle handle);

/**
 * The multiple of its rest volume that volume preservation aims at.
 * - Result: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3SoftBody_VolumeFactor(struct R3SoftBodyHandle handle);

/**
 * Inflates or deflates a body that preserves its volume, and wakes it. Positive.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetVolumeFactor(struct R3SoftBodyHandle handle, R3Real value);

/**
 * Starts at 0, and changes when a tear, a cut or a removal changes its particles or elements.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3SoftBody_TopologyVersion(struct R3SoftBodyHandle handle);

/**
 * Lists two particles for each edge: the structural edges, and then the bend edges. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_Edges(struct R3SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * Lists the particles of each cell: three in 2D, four in 3D. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_Cells(struct R3SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * Lists the particles of each element of its boundary: two in 2D, three in 3D. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_Boundary(struct R3SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * Lists the bodies that tore directly off this one, oldest first. Some may be gone by now.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_Pieces(struct R3SoftBodyHandle handle, struct R3SoftBodyHandle *buffer, size_t capacity);

/**
 * As r3Collider_SoftBody, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. The result is then the invalid
 *   handle.
 */
RAPIER_API struct R3SoftBodyHandle RAPIER_CALL r3ReadCollider_SoftBody(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * The soft body whose mesh this is. The invalid handle for any other collider, even one on a proxy.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3SoftBodyHandle RAPIER_CALL r3Collider_SoftBody(struct R3ColliderHandle handle);

/**
 * As r3RigidBody_SoftBody, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. The result is then the invalid
 *   handle.
 */
RAPIER_API struct R3SoftBodyHandle RAPIER_CALL r3ReadRigidBody_SoftBody(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * The soft body whose proxy this is. The invalid handle for an ordinary body.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3SoftBodyHandle RAPIER_CALL r3RigidBody_SoftBody(struct R3RigidBodyHandle handle);

/**
 * As r3RigidBody_IsSoftFrame, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ReadRigidBody_IsSoftFrame(const struct R3ReadContext *context, struct R3RigidBodyHandle handle);

/**
 * Whether it is the proxy of a soft body's cluster, which the r3RigidBody_* setters refuse.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RigidBody_IsSoftFrame(struct R3RigidBodyHandle handle);

/**
 * Makes a cluster of these particles, and returns its index, which is never reused. Clusters may overlap, and
 * stay deformable. Each has a proxy: a rigid body that follows it, and takes joints and colliders on its behalf.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3SoftBody_AddCluster(struct R3SoftBodyHandle handle, const uint32_t *particles, size_t count);

/**
 * Lists the indices of its clusters, in ascending order. A new body has cluster 0, of all its particles.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_Clusters(struct R3SoftBodyHandle handle, uint32_t *buffer, size_t capacity);

/**
 * The proxy of its first cluster.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3RigidBodyHandle RAPIER_CALL r3SoftBody_RootBody(struct R3SoftBodyHandle handle);

/**
 * A body of type R3_SOFT_FRAME. After each step it has the centre, mass, inertia and velocities of the cluster's
 * free particles, and the rotation that best fits their rest shape. If all are pinned it follows those, without mass.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3RigidBodyHandle RAPIER_CALL r3SoftBody_ClusterProxy(struct R3SoftBodyHandle handle, uint32_t cluster);

/**
 * Lists a cluster's particles, in ascending order.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_ClusterParticles(struct R3SoftBodyHandle handle, uint32_t cluster, uint32_t *buffer, size_t capacity);

/**
 * As r3SoftBody_SetParticlePinned, for each of the cluster's particles.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetClusterPinned(struct R3SoftBodyHandle handle, uint32_t cluster, R3Bool value);

/**
 * Places the cluster's rest shape with its own centre of mass at this pose, and gives each of its pins that place
 * as a target.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetClusterKinematicTarget(struct R3SoftBodyHandle handle, uint32_t cluster, struct R3Pose value);

/**
 * Shape matching pulls the cluster's free particles towards its rest shape, with the material's
 * shapeMatchingSoftness.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetClusterShapeMatchingEnabled(struct R3SoftBodyHandle handle, uint32_t cluster, R3Bool value);

/**
 * Has shape matching place the rest shape with the whole body's centre of mass at `target`. With NULL it goes back
 * to the place that fits best.
 * - `target`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetClusterShapeMatchingTarget(struct R3SoftBodyHandle handle, uint32_t cluster, const struct R3Pose *target);

/**
 * Sets a factor on Young's modulus for the cells that lie wholly in the cluster. They keep it if the cluster is
 * removed. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetClusterStiffnessScale(struct R3SoftBodyHandle handle, uint32_t cluster, R3Real value);

/**
 * Sets the softness of the structural and bend edges that lie wholly in the cluster, or the material's for NULL.
 * They keep it if the cluster is removed.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetClusterEdgeSoftness(struct R3SoftBodyHandle handle, uint32_t cluster, const struct R3SpringCoefficients *softness);

/**
 * Sets a factor on the load that it takes to tear the edges and cells that lie wholly in the cluster. They keep it
 * if the cluster is removed. Not negative.
 * - `value`: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetClusterTearResistance(struct R3SoftBodyHandle handle, uint32_t cluster, R3Real value);

/**
 * Cells of this size: with corners of 30 degrees or more in 2D, and a plain cover in 3D. There is nothing to
 * free.
 * - `cell_size`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3VolumeMeshParameters RAPIER_CALL r3NewVolumeMeshParameters(R3Real cell_size);

/**
 * A body of the default material with no particles yet, each of which would weigh 1 kg. The other constructors
 * start from it; none checks its arguments, which insertion and the previews do.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3DefaultSoftBodyDesc(void);

/**
 * Describes a rope of at least 2 particles, evenly spaced from `a` to `b`.
 * - `a`, `b`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3RopeSoftBodyDesc(struct R3Vector a, struct R3Vector b, size_t particles);

/**
 * Describes a box of cells. Particle (i * ny + j) * nz + k is the i-th along X, the j-th along Y and the k-th
 * along Z.
 * - `center`: metres, in the world's frame.
 * - `half_extents`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3CuboidSoftBodyDesc(struct R3Vector center, struct R3Vector half_extents, size_t nx, size_t ny, size_t nz);

/**
 * Describes a cloth of at least 2 by 2 particles. Particle i * nv + j is at origin + i * du + j * dv.
 * - `origin`, `du`, `dv`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3ClothSoftBodyDesc(struct R3Vector origin, struct R3Vector du, struct R3Vector dv, size_t nu, size_t nv);

/**
 * Describes a cloth with a softness for the edges along `du`, one for those along `dv`, and one for the
 * diagonals.
 * - `origin`, `du`, `dv`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3ClothAnisotropicSoftBodyDesc(struct R3Vector origin, struct R3Vector du, struct R3Vector dv, size_t nu, size_t nv, struct R3SpringCoefficients warp, struct R3SpringCoefficients weft, struct R3SpringCoefficients shear);

/**
 * Describes a hollow sphere that keeps its volume. It has 20 triangles, times 4 for each of at most 6
 * subdivisions.
 * - `center`: metres, in the world's frame.
 * - `radius`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3SphereSoftBodyDesc(struct R3Vector center, R3Real radius, uint32_t subdivisions);

/**
 * Describes an open tube from `origin` to `origin` + `axis`, of `num_along` rings with `num_around` particles
 * each.
 * - `origin`, `axis`: metres, in the world's frame.
 * - `radius_start`, `radius_end`: metres.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3ClothTubeSoftBodyDesc(struct R3Vector origin, struct R3Vector axis, R3Real radius_start, R3Real radius_end, size_t num_around, size_t num_along);

/**
 * Describes cells that fill a borrowed mesh. Each insertion and preview makes them anew.
 * - `vertices`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyDesc RAPIER_CALL r3VolumetricSoftBodyDesc(struct R3VectorView vertices, R3SurfaceElementView surface, struct R3VolumeMeshParameters parameters);

/**
 * Sets the kind to R3_SOFT_DESC_PARTICLES, with these positions. Like the other setters, it borrows the array
 * without reading it, and changes nothing if the view is malformed.
 * - `positions`: metres, in the world's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetParticles(struct R3SoftBodyDesc *desc, struct R3VectorView positions);

/**
 * Sets the kind to R3_SOFT_DESC_SURFACE, with this borrowed mesh.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetSurfaceMesh(struct R3SoftBodyDesc *desc, struct R3VectorView vertices, R3SurfaceElementView elements);

/**
 * Sets `skinVertices` and `skinIndices` to this borrowed mesh.
 * - `vertices`: metres, in the shape's frame.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetSkin(struct R3SoftBodyDesc *desc, struct R3VectorView vertices, R3SurfaceElementView elements);

/**
 * Sets `appended` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetAppended(struct R3SoftBodyDesc *desc, struct R3SoftBodyDescView view);

/**
 * Sets `addedEdges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetAddedEdges(struct R3SoftBodyDesc *desc, struct R3EdgeView view);

/**
 * Sets `masses` to this borrowed view.
 * - `view`: kilograms.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetMasses(struct R3SoftBodyDesc *desc, struct R3RealView view);

/**
 * Sets `pinned` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetPinnedParticles(struct R3SoftBodyDesc *desc, struct R3IndexView view);

/**
 * Sets `edges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetEdges(struct R3SoftBodyDesc *desc, struct R3EdgeView view);

/**
 * Sets `bendEdges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetBendEdges(struct R3SoftBodyDesc *desc, struct R3EdgeView view);

/**
 * Sets `cells` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetCells(struct R3SoftBodyDesc *desc, R3CellView view);

/**
 * Sets `surface` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetSurface(struct R3SoftBodyDesc *desc, R3SurfaceElementView view);

/**
 * Sets `tensionOnlyEdges` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetTensionOnlyEdges(struct R3SoftBodyDesc *desc, struct R3IndexView view);

/**
 * Sets `dihedrals` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetDihedrals(struct R3SoftBodyDesc *desc, struct R3DihedralView view);

/**
 * Sets `wire` to this borrowed view.
 * - Ownership: the description borrows the arrays.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodyDesc_SetWire(struct R3SoftBodyDesc *desc, struct R3EdgeView view);

/**
 * Lists the particles that insertion would make.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_BUFFER_TOO_SMALL. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyDesc_ParticlePositions(const struct R3SoftBodyDesc *desc, struct R3Vector *buffer, size_t capacity);

/**
 * Lists the corners of the cells that insertion would make, and counts integers. Insertion also swaps the
 * second and third corners of a cell whose volume is negative.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_BUFFER_TOO_SMALL. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyDesc_CellIndices(const struct R3SoftBodyDesc *desc, uint32_t *buffer, size_t capacity);

/**
 * Edges and volumes of 30 Hz, bends and shape matching of 10 Hz, and a modulus of 10,000, all critically
 * damped. It neither flows nor tears.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyMaterial RAPIER_CALL r3DefaultSoftBodyMaterial(void);

/**
 * The default material, with `value` as all four softnesses.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodyMaterial RAPIER_CALL r3UniformSoftBodyMaterial(struct R3SpringCoefficients value);

/**
 * Describes a binding of kind R3_SOFT_BINDING_SKINNED, without self contacts.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftMeshBindingDesc RAPIER_CALL r3DefaultSoftMeshBindingDesc(void);

/**
 * Adds a mesh that collides to the cluster whose proxy is `parent`. The shape is a polyline in 2D and a triangle
 * mesh in 3D, with the DEFORMABLE flag, and is placed in the proxy's present frame. It is solid if it is closed and
 * ORIENTED. A contact skin of 0 becomes the particles' radius. Removing the collider removes the mesh.
 * - Ownership: the world owns the new object, and keeps no pointer of yours.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY. The
 *   result is then the invalid handle.
 */
RAPIER_API struct R3ColliderHandle RAPIER_CALL r3InsertDeformableCollider(const struct R3ColliderDesc *collider, const struct R3SoftMeshBindingDesc *binding, struct R3RigidBodyHandle parent);

/**
 * Lists its meshes, cluster by cluster. Cluster 0 starts with the skin, if there is one, and then has the wire or
 * the boundary, unless the skin collides.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_Meshes(struct R3SoftBodyHandle handle, struct R3SoftMeshInfo *buffer, size_t capacity);

/**
 * Lists the colliders of its meshes, in the same order. Their shapes, poses and masses cannot be set.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_MeshColliders(struct R3SoftBodyHandle handle, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * Lists where a mesh's vertices are now. Those of a wire or a boundary are the particles that it uses.
 * R3_INVALID_HANDLE if the body has no such mesh.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_MeshVerticesById(struct R3SoftBodyHandle handle, struct R3SoftMeshId id, struct R3Vector *buffer, size_t capacity);

/**
 * Lists the vertices of each of a mesh's elements. It counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_MeshIndicesById(struct R3SoftBodyHandle handle, struct R3SoftMeshId id, uint32_t *buffer, size_t capacity);

/**
 * As r3SoftBody_MeshVerticesById, for the mesh of a collider.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_MeshVertices(struct R3SoftBodyHandle handle, struct R3ColliderHandle collider, struct R3Vector *buffer, size_t capacity);

/**
 * As r3SoftBody_MeshIndicesById, for the mesh of a collider.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_MeshIndices(struct R3SoftBodyHandle handle, struct R3ColliderHandle collider, uint32_t *buffer, size_t capacity);

/**
 * 2 if the collider's mesh is made of segments, and 3 if of triangles.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_MeshArity(struct R3SoftBodyHandle handle, struct R3ColliderHandle collider);

/**
 * Starts at 0, and changes when the vertices or the indices of the collider's mesh are no longer the same ones.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3SoftBody_MeshTopologyVersion(struct R3SoftBodyHandle handle, struct R3ColliderHandle collider);

/**
 * Whether the collider's mesh encloses something. 0 for a collider that is not one of the body's meshes.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3SoftBody_MeshIsClosed(struct R3SoftBodyHandle handle, struct R3ColliderHandle collider);

/**
 * How many particles it has. Tears add some, and move some to other bodies.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_NumParticles(struct R3SoftBodyHandle handle);

/**
 * Where one particle is.
 * - Result: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3SoftBody_ParticlePosition(struct R3SoftBodyHandle handle, size_t index);

/**
 * How one particle moves.
 * - Result: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3SoftBody_ParticleVelocity(struct R3SoftBodyHandle handle, size_t index);

/**
 * Lists where each particle is.
 * - `buffer`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_ParticlePositions(struct R3SoftBodyHandle handle, struct R3Vector *buffer, size_t capacity);

/**
 * Lists how each particle moves.
 * - `buffer`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBody_ParticleVelocities(struct R3SoftBodyHandle handle, struct R3Vector *buffer, size_t capacity);

/**
 * Teleports a particle, and cancels its target. Its velocity and the rest shape stay. Like the other setters of
 * particles it wakes the body, and reaches proxies and queries with the next step or r3DetectCollisions.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetParticlePosition(struct R3SoftBodyHandle handle, size_t index, struct R3Vector value);

/**
 * Sets a particle's velocity, and cancels its target. A pin keeps that velocity.
 * - `value`: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetParticleVelocity(struct R3SoftBodyHandle handle, size_t index, struct R3Vector value);

/**
 * The position that a pin reaches in the next step, and then holds. A free particle ignores it.
 * - `value`: metres, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetParticleKinematicTarget(struct R3SoftBodyHandle handle, size_t index, struct R3Vector value);

/**
 * A pin is kinematic: it ignores forces, impulses and contacts. Pinning stops a particle, and releasing it keeps
 * its velocity.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetParticlePinned(struct R3SoftBodyHandle handle, size_t index, R3Bool value);

/**
 * Adds a force to one particle, which acts in every step until r3SoftBody_ResetForces.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_AddParticleForce(struct R3SoftBodyHandle handle, size_t index, struct R3Vector value, R3Bool wake_up);

/**
 * Adds the whole of this force to every particle, until r3SoftBody_ResetForces.
 * - `value`: newtons, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_AddForce(struct R3SoftBodyHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Takes the added forces off every particle.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_ResetForces(struct R3SoftBodyHandle handle, R3Bool wake_up);

/**
 * Changes a free particle's velocity by this impulse over its mass.
 * - `value`: newton seconds, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_ApplyParticleImpulse(struct R3SoftBodyHandle handle, size_t index, struct R3Vector value, R3Bool wake_up);

/**
 * Adds `value` to the velocity of every free particle. Despite the name, mass plays no part.
 * - `value`: metres a second, in the world's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_ApplyImpulse(struct R3SoftBodyHandle handle, struct R3Vector value, R3Bool wake_up);

/**
 * Gives each free particle this impulse, fading linearly from all of it at `point` to none at `falloff_radius`
 * from there. With a radius of 0 or less, each gets all of it.
 * - `impulse`: newton seconds, in the world's frame.
 * - `point`: metres, in the world's frame.
 * - `falloff_radius`: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_ApplyImpulseAtPoint(struct R3SoftBodyHandle handle, struct R3Vector impulse, struct R3Vector point, R3Real falloff_radius, R3Bool wake_up);

/**
 * As r3SoftBody_ApplyImpulseAtPoint, away from `center`, or towards it for a negative `magnitude`. A particle at
 * the centre gets none.
 * - `center`: metres, in the world's frame.
 * - `magnitude`: newton seconds.
 * - `falloff_radius`: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_ApplyRadialImpulse(struct R3SoftBodyHandle handle, struct R3Vector center, R3Real magnitude, R3Real falloff_radius, R3Bool wake_up);

/**
 * Joins a particle to the point of a rigid body where it now is, as a ball joint would, until that body is
 * removed. A particle may have several attachments. The body must not be a proxy.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_AttachParticle(struct R3SoftBodyHandle handle, size_t index, struct R3RigidBodyHandle rigid_body);

/**
 * Removes all of a particle's attachments, and tells whether it had any.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3SoftBody_DetachParticle(struct R3SoftBodyHandle handle, size_t index);

/**
 * Frees a tear event. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeSoftBodyTearEvent(struct R3SoftBodyTearEvent *event);

/**
 * The body that tore.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. The result is then
 *   the invalid handle.
 */
RAPIER_API struct R3SoftBodyHandle RAPIER_CALL r3SoftBodyTearEvent_SoftBody(const struct R3SoftBodyTearEvent *event);

/**
 * How many bodies it is now: 1 if nothing came off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_PieceCount(const struct R3SoftBodyTearEvent *event);

/**
 * The body that has a particle now, and its index there. R3_NOT_FOUND if there was no such particle.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API struct R3ParticleDestination RAPIER_CALL r3SoftBodyTearEvent_ParticleDestination(const struct R3SoftBodyTearEvent *event, uint32_t particle);

/**
 * As r3SoftBodyTearEvent_ParticleDestination, but a missing particle is no error.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalParticleDestination RAPIER_CALL r3SoftBodyTearEvent_TryParticleDestination(const struct R3SoftBodyTearEvent *event, uint32_t particle);

/**
 * Lists the pieces. The first is the body that tore.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_Bodies(const struct R3SoftBodyTearEvent *event, struct R3SoftBodyHandle *buffer, size_t capacity);

/**
 * Lists the event's index for each particle of a piece, in the piece's order, which is ascending.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_PieceParticles(const struct R3SoftBodyTearEvent *event, size_t piece_index, uint32_t *buffer, size_t capacity);

/**
 * Lists the former particles of the edges that tore or were crossed, two for each. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_TornEdges(const struct R3SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists the former particles of the cells that tore or were crossed: three for each in 2D, four in 3D.
 * Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_TornCells(const struct R3SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists the particles of the edges that lay across the crack and are gone, two for each. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_RemovedEdges(const struct R3SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists each copy of a particle, followed by its source. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_SplitParticles(const struct R3SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists the two new particles of each segment that was cut, in its direction. Counts integers.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_InsertedParticles(const struct R3SoftBodyTearEvent *event, uint32_t *buffer, size_t capacity);

/**
 * Lists every part of each cluster that was split.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_Clusters(const struct R3SoftBodyTearEvent *event, struct R3SoftClusterSplit *buffer, size_t capacity);

/**
 * Lists the impulse joints that went to another proxy.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodyTearEvent_MovedJoints(const struct R3SoftBodyTearEvent *event, struct R3SoftJointMove *buffer, size_t capacity);

/**
 * Tears these edges and cells now. Each splits one of its particles, unless that would split a pin or leave a
 * piece under the material's minPiece. Parts that come off become new bodies. Returns an event, to be freed with
 * r3FreeSoftBodyTearEvent, or NULL with R3_OK if nothing tore.
 * - Ownership: the caller's, until r3FreeSoftBodyTearEvent(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SoftBodyTearEvent *RAPIER_CALL r3SoftBody_Tear(struct R3SoftBodyHandle handle, const uint32_t *edges, size_t edge_count, const uint32_t *cells, size_t cell_count);

/**
 * Cuts the body as it now lies. `blade` points to the 2 ends of a segment in 2D, or the 3 corners of a triangle
 * in 3D. Cells and triangles go whole to the side of their centroid, and segments are cut where they are crossed.
 * Returns an event, to be freed with r3FreeSoftBodyTearEvent, or NULL with R3_OK if nothing was cut.
 * - `blade`: metres, in the world's frame.
 * - Ownership: the caller's, until r3FreeSoftBodyTearEvent(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SoftBodyTearEvent *RAPIER_CALL r3CutSoftBody(struct R3SoftBodyHandle handle, const struct R3Vector *blade);

/**
 * Has an edge tear at the end of the next step, whose collector gets the event. Wakes the body.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_TearEdge(struct R3SoftBodyHandle handle, size_t index);

/**
 * As r3SoftBody_TearEdge, for a cell. The cell stays, and one of its corners splits across its greatest stretch.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_TearCell(struct R3SoftBodyHandle handle, size_t index);

/**
 * Sets the factor on the strain and the force at which an edge tears. It must not be negative. Wakes the body.
 * - `resistance`: no unit.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_SetEdgeTearResistance(struct R3SoftBodyHandle handle, size_t index, R3Real resistance);

/**
 * Undoes all plastic flow of the rest shape. The particles stay where they are. Wakes the body.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_ResetPlasticity(struct R3SoftBodyHandle handle);

/**
 * Removes a cluster, its proxy with its joints and colliders, and the particles that no other cluster has. The
 * other particles close up. The last cluster takes the body along.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBody_RemoveCluster(struct R3SoftBodyHandle handle, uint32_t cluster);

/**
 * Turns the timing of steps on or off.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetCountersEnabled(struct R3World *world, R3Bool enabled);

/**
 * How many milliseconds the last step took, if the counters were on.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API double RAPIER_CALL r3StepTimeMs(const struct R3World *world);

/**
 * How many milliseconds the last step spent in `phase`, an R3_PHASE_* value, if the counters were on.
 * The phases add up to r3StepTimeMs.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API double RAPIER_CALL r3PhaseTimeMs(const struct R3World *world, uint32_t phase);

/**
 * The value of `counter`, an R3_COUNTER_* value. Counting pairs or points walks all pairs.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3CounterValue(const struct R3World *world, uint32_t counter);

/**
 * Shares this world's work through your job system, which is copied, in place of any threads that it had.
 * NULL, r3SetNumThreads and r3ClearThreadPool remove it. The results do not depend on when, where or
 * whether the jobs run.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetJobSystem(struct R3World *world, const struct R3JobSystem *system);

/**
 * Steps each world `steps` times, without hooks or events. The first world's threads or job system share the worlds out,
 * and each gives the bits that r3Step would. If a world is busy or is listed twice, none is stepped. After
 * R3_OUT_OF_MEMORY, only the worlds that ran out have taken fewer steps. R3_WORLD_BUSY and R3_INVALID_HANDLE are as for r3Step.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY.
 */
RAPIER_API R3Status RAPIER_CALL r3StepWorlds(const struct R3WorldEntry *worlds, size_t count, size_t steps);

/**
 * Has the whole library, in both dimensions, take its new blocks from this allocator, which is copied. NULL
 * goes back to the system's. It may be called at any time: each block returns to where it came from.
 * - Ownership: the callbacks are kept, and their data must last until all their blocks are freed.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3SetAllocator(const struct R3Allocator *allocator);

/**
 * The bytes that the world holds for `kind`, an R3_MEMORY_* value, including room that it has yet to use.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MemoryUsage(const struct R3World *world, uint32_t kind);

/**
 * The sum of r3MemoryUsage over all kinds, which the budget limits.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3TotalMemoryUsage(const struct R3World *world);

/**
 * In bytes; SIZE_MAX, the default, for none.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MemoryBudget(const struct R3World *world);

/**
 * An insertion or a step that would take the world past so many bytes then fails with R3_OUT_OF_MEMORY.
 * Reading, removing, saving and freeing never fail for the budget. SIZE_MAX removes it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetMemoryBudget(struct R3World *world, size_t bytes);

/**
 * Frees the world's working memory. Later steps allocate what they need again, and give the same results.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3TrimMemory(struct R3World *world);

/**
 * Lists the bodies that were awake in the last step, those that fell asleep in it included, and leaves
 * out any removed since. The cost is in proportion to their number.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MovedRigidBodies(const struct R3World *world, struct R3MovedRigidBody *buffer, size_t capacity);

/**
 * Reports the zones of this world's steps to your profiler, which is copied. NULL removes it, and either of
 * its functions may be NULL.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetProfiler(struct R3World *world, const struct R3Profiler *profiler);

/**
 * The settings of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3IntegrationParameters RAPIER_CALL r3DefaultIntegrationParameters(void);

/**
 * A copy of the world's settings.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3IntegrationParameters RAPIER_CALL r3IntegrationParameters(const struct R3World *world);

/**
 * Replaces all the settings, or none if one is refused.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetIntegrationParameters(struct R3World *world, const struct R3IntegrationParameters *data);

/**
 * The length of a step, in seconds. Positive.
 * - Result: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3TimeStep(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.dt alone.
 * - `value`: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetTimeStep(struct R3World *world, R3Real value);

/**
 * The shortest CCD substep, in seconds.
 * - Result: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3MinCcdDt(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.minCcdDt alone.
 * - `value`: seconds.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetMinCcdDt(struct R3World *world, R3Real value);

/**
 * The spring that pushes two moving bodies out of each other.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3SpringCoefficients RAPIER_CALL r3ContactSoftness(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.contactSoftness alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetContactSoftness(struct R3World *world, struct R3SpringCoefficients value);

/**
 * The spring that pushes a body out of a fixed one.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3SpringCoefficients RAPIER_CALL r3StaticContactSoftness(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.staticContactSoftness alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetStaticContactSoftness(struct R3World *world, struct R3SpringCoefficients value);

/**
 * The share of the last step's contact and joint forces that the solver starts from, 0 to 1.
 * - Result: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3WarmstartCoefficient(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.warmstartCoefficient alone.
 * - `value`: no unit.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetWarmstartCoefficient(struct R3World *world, R3Real value);

/**
 * How many of the world's units make a metre, which scales every tolerance. Positive.
 * - Result: your units of length in a metre.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3LengthUnit(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.lengthUnit alone.
 * - `value`: your units of length in a metre.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetLengthUnit(struct R3World *world, R3Real value);

/**
 * The overlap within which a body is clear of a one-way collider, in length units. The solver ignores it.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3NormalizedAllowedLinearError(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.normalizedAllowedLinearError alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNormalizedAllowedLinearError(struct R3World *world, R3Real value);

/**
 * The top speed at which overlap is pushed out, in length units a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3NormalizedMaxCorrectiveVelocity(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.normalizedMaxCorrectiveVelocity alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNormalizedMaxCorrectiveVelocity(struct R3World *world, R3Real value);

/**
 * The gap below which colliders are in contact, in length units.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3NormalizedPredictionDistance(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.normalizedPredictionDistance alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNormalizedPredictionDistance(struct R3World *world, R3Real value);

/**
 * The top speed of a body, in length units a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3NormalizedMaxLinearVelocity(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.normalizedMaxLinearVelocity alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNormalizedMaxLinearVelocity(struct R3World *world, R3Real value);

/**
 * The least number of substeps in a step. See R3IntegrationParameters.numSolverIterations.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3NumSolverIterations(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.numSolverIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNumSolverIterations(struct R3World *world, size_t value);

/**
 * The passes in each substep that push bodies apart. At least 1.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3NumInternalPgsIterations(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.numInternalPgsIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNumInternalPgsIterations(struct R3World *world, size_t value);

/**
 * The passes in each substep that take the speed of that push away again.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3NumInternalStabilizationIterations(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.numInternalStabilizationIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNumInternalStabilizationIterations(struct R3World *world, size_t value);

/**
 * The most CCD substeps in a step; 0 for no CCD.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3MaxCcdSubsteps(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.maxCcdSubsteps alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetMaxCcdSubsteps(struct R3World *world, size_t value);

/**
 * Whether a pair's manifolds that face the same way are merged.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ContactClustering(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.contactClustering alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetContactClustering(struct R3World *world, R3Bool value);

/**
 * Whether contacts are kept while their colliders barely move.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ContactRecycling(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.contactRecycling alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetContactRecycling(struct R3World *world, R3Bool value);

/**
 * How far colliders may move before kept contacts are found afresh, in length units.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3NormalizedContactRecycleDistance(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.normalizedContactRecycleDistance alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNormalizedContactRecycleDistance(struct R3World *world, R3Real value);

/**
 * Whether friction is also solved in the passes that push bodies apart.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3FrictionInBiasPass(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.frictionInBiasPass alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetFrictionInBiasPass(struct R3World *world, R3Bool value);

/**
 * R3IntegrationParameters.warmstartJoints, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3WarmstartJoints(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.warmstartJoints alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetWarmstartJoints(struct R3World *world, R3Bool value);

/**
 * How friction is solved: one of R3_FRICTION_MODEL_*.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3FrictionModel(const struct R3World *world);

/**
 * Sets R3IntegrationParameters.frictionModel alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetFrictionModel(struct R3World *world, uint32_t value);

/**
 * The soft-body settings of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftBodiesSettings RAPIER_CALL r3DefaultSoftBodiesSettings(void);

/**
 * The recovery settings of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftRecoverySettings RAPIER_CALL r3DefaultSoftRecoverySettings(void);

/**
 * The finite-element parameters of a new world.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3SoftFemParameters RAPIER_CALL r3DefaultSoftFemParameters(void);

/**
 * R3SoftBodiesSettings.resweepStrain, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3SoftBodiesResweepStrain(const struct R3World *world);

/**
 * Sets R3SoftBodiesSettings.resweepStrain alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodiesSetResweepStrain(struct R3World *world, R3Real value);

/**
 * R3SoftBodiesSettings.maxExtraSubsteps, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SoftBodiesMaxExtraSubsteps(const struct R3World *world);

/**
 * Sets R3SoftBodiesSettings.maxExtraSubsteps alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodiesSetMaxExtraSubsteps(struct R3World *world, size_t value);

/**
 * R3SoftBodiesSettings.contactStiffening, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3SoftBodiesContactStiffening(const struct R3World *world);

/**
 * Sets R3SoftBodiesSettings.contactStiffening alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SoftBodiesSetContactStiffening(struct R3World *world, R3Real value);

/**
 * R3SoftRecoverySettings.authoredVelocityMargin, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryAuthoredVelocityMargin(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.authoredVelocityMargin alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetAuthoredVelocityMargin(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.edgeSpeculation, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryEdgeSpeculation(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.edgeSpeculation alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetEdgeSpeculation(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.invertedCellDetection, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryInvertedCellDetection(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.invertedCellDetection alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetInvertedCellDetection(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.selfCrossingDetection, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoverySelfCrossingDetection(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.selfCrossingDetection alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetSelfCrossingDetection(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.detectionMotionGating, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryDetectionMotionGating(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.detectionMotionGating alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetDetectionMotionGating(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.crossBodyDetection, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryCrossBodyDetection(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.crossBodyDetection alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetCrossBodyDetection(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.selfStandDown, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoverySelfStandDown(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.selfStandDown alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetSelfStandDown(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.crossBodyExpelGate, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryCrossBodyExpelGate(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.crossBodyExpelGate alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetCrossBodyExpelGate(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.edgeStandDown, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryEdgeStandDown(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.edgeStandDown alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetEdgeStandDown(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.crossingRepulsion, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryCrossingRepulsion(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.crossingRepulsion alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetCrossingRepulsion(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.crossingRepulsionGuide, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryCrossingRepulsionGuide(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.crossingRepulsionGuide alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetCrossingRepulsionGuide(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.crossingRepulsionSelfGuide, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryCrossingRepulsionSelfGuide(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.crossingRepulsionSelfGuide alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetCrossingRepulsionSelfGuide(struct R3World *world, R3Bool value);

/**
 * The speed at which overlapping soft bodies part, in length units a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RecoveryRecoveryPace(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.recoveryPace alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetRecoveryPace(struct R3World *world, R3Real value);

/**
 * R3SoftRecoverySettings.overlapConstraints, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapConstraints(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapConstraints alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapConstraints(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapRigid, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapRigid(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapRigid alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapRigid(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapSkipSelfTangled, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapSkipSelfTangled(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapSkipSelfTangled alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapSkipSelfTangled(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapEdgeStandDown, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapEdgeStandDown(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapEdgeStandDown alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapEdgeStandDown(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapConstraintPace, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RecoveryOverlapConstraintPace(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapConstraintPace alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapConstraintPace(struct R3World *world, R3Real value);

/**
 * R3SoftRecoverySettings.overlapPatchConstraints, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3RecoveryOverlapPatchConstraints(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapPatchConstraints alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapPatchConstraints(struct R3World *world, uint32_t value);

/**
 * R3SoftRecoverySettings.overlapSkinVolume, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapSkinVolume(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapSkinVolume alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapSkinVolume(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapKeptDepth, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RecoveryOverlapKeptDepth(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapKeptDepth alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapKeptDepth(struct R3World *world, R3Real value);

/**
 * R3SoftRecoverySettings.overlapSelfRegions, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapSelfRegions(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapSelfRegions alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapSelfRegions(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapNormalPush, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapNormalPush(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapNormalPush alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapNormalPush(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapMultiVolume, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3RecoveryOverlapMultiVolume(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapMultiVolume alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapMultiVolume(struct R3World *world, R3Bool value);

/**
 * R3SoftRecoverySettings.overlapSplit, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3RecoveryOverlapSplit(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapSplit alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapSplit(struct R3World *world, uint32_t value);

/**
 * R3SoftRecoverySettings.overlapPatience, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint32_t RAPIER_CALL r3RecoveryOverlapPatience(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapPatience alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapPatience(struct R3World *world, uint32_t value);

/**
 * R3SoftRecoverySettings.overlapProgressMargin, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3RecoveryOverlapProgressMargin(const struct R3World *world);

/**
 * Sets R3SoftRecoverySettings.overlapProgressMargin alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RecoverySetOverlapProgressMargin(struct R3World *world, R3Real value);

/**
 * R3SoftFemParameters.linearTolerance, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3FemLinearTolerance(const struct R3World *world);

/**
 * Sets R3SoftFemParameters.linearTolerance alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FemSetLinearTolerance(struct R3World *world, R3Real value);

/**
 * R3SoftFemParameters.maxLinearIterations, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3FemMaxLinearIterations(const struct R3World *world);

/**
 * Sets R3SoftFemParameters.maxLinearIterations alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FemSetMaxLinearIterations(struct R3World *world, size_t value);

/**
 * R3SoftFemParameters.maxDenseDofs, which has no effect.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3FemMaxDenseDofs(const struct R3World *world);

/**
 * Sets R3SoftFemParameters.maxDenseDofs alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FemSetMaxDenseDofs(struct R3World *world, size_t value);

/**
 * An empty world with gravity 9.81 along -Y and a step of 1/60 s. Free it with r3FreeWorld.
 * - Ownership: the caller's, until r3FreeWorld(). No pointer of yours is kept.
 * - Failures: R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3World *RAPIER_CALL r3NewWorld(void);

/**
 * Frees a world and all that is in it, or a past world. NULL is allowed. R3_WORLD_BUSY while any call is using it.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeWorld(struct R3World *world);

/**
 * Finds contacts, then moves the bodies by one time step. Events are added to `events`. `hooks` and
 * `events` may be NULL. After R3_OUT_OF_MEMORY no time has passed, though contacts may have been found.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY, R3_OUT_OF_MEMORY.
 */
RAPIER_API R3Status RAPIER_CALL r3Step(struct R3World *world, const struct R3PhysicsHooks *hooks, const struct R3EventCollector *events);

/**
 * As r3Step, but only brings contacts and collision events up to date: no time passes.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3DetectCollisions(struct R3World *world, const struct R3PhysicsHooks *hooks, const struct R3EventCollector *events);

/**
 * The acceleration of free fall.
 * - Result: metres per second squared, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3Gravity(const struct R3World *world);

/**
 * Sets the acceleration of free fall. A new value wakes the dynamic bodies.
 * - `value`: metres per second squared, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetGravity(struct R3World *world, struct R3Vector value);

/**
 * Makes this point the origin, by subtracting it from every position in the world: bodies, kinematic
 * targets, colliders and observers' regions. It wakes nothing and gives no event.
 * - `origin`: metres, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ShiftOrigin(struct R3World *world, struct R3Vector origin);

/**
 * Lists the dynamic and kinematic bodies that are awake.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ActiveRigidBodies(const struct R3World *world, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * Lists the bodies that the last step disabled because their motion was no longer finite.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3QuarantinedRigidBodies(const struct R3World *world, struct R3RigidBodyHandle *buffer, size_t capacity);

/**
 * Lists nothing: a collider's own pose and shape are checked when they are set, so only bodies are
 * ever quarantined.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3QuarantinedColliders(const struct R3World *world, struct R3ColliderHandle *buffer, size_t capacity);

/**
 * How many threads steps use, the caller included; 0 until r3SetNumThreads or r3SetJobSystem is called.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3NumThreads(const struct R3World *world);

/**
 * Spreads this world's steps over so many threads, the caller included; 0 means one for each core. The
 * results do not depend on the number. R3_UNSUPPORTED if the system starts no thread. In WebAssembly the
 * number becomes 1.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetNumThreads(struct R3World *world, size_t num_threads);

/**
 * Ends the world's threads, or removes its job system, so that steps run on the caller alone.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ClearThreadPool(struct R3World *world);

/**
 * An empty checkpoint. Free it with r3FreeCheckpoint.
 * - Ownership: the caller's, until r3FreeCheckpoint(). No pointer of yours is kept.
 * - Failures: R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3Checkpoint *RAPIER_CALL r3NewCheckpoint(void);

/**
 * NULL is allowed. It may outlive its world.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeCheckpoint(struct R3Checkpoint *checkpoint);

/**
 * Replaces what the checkpoint holds with the world's state, in the memory that it already has. From
 * then on it belongs to this world. R3_WORLD_BUSY inside a command or a callback that a change caused.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SaveCheckpoint(const struct R3World *world, struct R3Checkpoint *checkpoint);

/**
 * Takes the world back, or forward, to the saved moment, without events. That moment's handles are
 * valid again, and callbacks and threads stay as they are now. An observer that comes back after its
 * removal is frozen until r3Observer_SetCallbacks, if it had a callback or a predicate.
 * R3_INVALID_ARGUMENT unless this world filled the checkpoint.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RestoreCheckpoint(struct R3World *world, const struct R3Checkpoint *checkpoint);

/**
 * A hash of each body's slot, pose, velocities and sleep state, and of the joints' whole turns, dynamics and
 * applied forces. Peers compare it to find the first step at which their worlds differ.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API uint64_t RAPIER_CALL r3StateHash(const struct R3World *world);

/**
 * Has the world keep its bodies and colliders as they were at the end of each step, for this many steps back, up to
 * 65,536. A world that kept none starts from its present state. 0 is the default, and frees the history.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetHistoryLength(struct R3World *world, size_t ticks);

/**
 * What r3SetHistoryLength set.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3HistoryLength(const struct R3World *world);

/**
 * How many steps back r3NewPastWorld can go now. It grows with each step, up to the history's length.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3HistoryDepth(const struct R3World *world);

/**
 * The world as it was `ticks_ago` steps before the end of the last one, for any query or selector. A fraction gives a
 * moment between two steps. Results have the handles of `world`. It stays at that moment, and gives
 * R3_INVALID_HANDLE once `world` no longer keeps it. Free it with r3FreeWorld.
 * - `ticks_ago`: no unit.
 * - Ownership: the caller's, until r3FreeWorld(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3World *RAPIER_CALL r3NewPastWorld(const struct R3World *world, R3Real ticks_ago);

/**
 * A snapshot of the world: all but its callbacks, threads and counters. The same world gives the same
 * bytes. R3_WORLD_BUSY inside a command or a callback that a change caused.
 * - Ownership: the caller's, until r3FreeBytes(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3Bytes *RAPIER_CALL r3SerializeWorld(const struct R3World *world);

/**
 * A new world from a snapshot of this or any earlier release. Handles keep their indices and
 * generations. Any bytes may be given: damaged, truncated or foreign ones give R3_INVALID_ARGUMENT.
 * Observers that had a callback or a predicate are frozen until r3Observer_SetCallbacks.
 * - Ownership: the caller's, until r3FreeWorld(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3World *RAPIER_CALL r3DeserializeWorld(const uint8_t *data, size_t count);

/**
 * A built shape of any kind as bytes, with its tree and edge data, for r3DeserializeSharedShape.
 * - Ownership: the caller's, until r3FreeBytes(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3Bytes *RAPIER_CALL r3SerializeSharedShape(const struct R3SharedShape *shape);

/**
 * The shape that this or any earlier release saved. It needs no world, so any thread may load shapes. Any
 * bytes may be given: damaged, truncated or foreign ones give R3_INVALID_ARGUMENT.
 * - Ownership: the caller's, until r3FreeSharedShape(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then
 *   NULL.
 */
RAPIER_API struct R3SharedShape *RAPIER_CALL r3DeserializeSharedShape(const uint8_t *data, size_t count);

/**
 * The view is good until the bytes are freed.
 * - Ownership: the result is the library's memory.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3ByteView RAPIER_CALL r3Bytes_Data(const struct R3Bytes *bytes);

/**
 * NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeBytes(struct R3Bytes *bytes);

/**
 * An empty collector. Free it with r3FreeEventCollector.
 * - Ownership: the caller's, until r3FreeEventCollector(). No pointer of yours is kept.
 * - Failures: R3_UNSUPPORTED, R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3EventCollector *RAPIER_CALL r3NewEventCollector(void);

/**
 * Frees a collector. NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeEventCollector(struct R3EventCollector *events);

/**
 * Drops the stored events. The callbacks stay.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3EventCollector_Clear(struct R3EventCollector *events);

/**
 * Copies the callbacks, which apply from the next update. NULL removes them. Events are stored either
 * way.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3EventCollector_SetCallbacks(struct R3EventCollector *events, const struct R3EventCallbacks *callbacks);

/**
 * Lists the joints that broke since the last clearing, oldest first, and keeps them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_JointBreakEvents(const struct R3EventCollector *events, struct R3JointBreakEvent *buffer, size_t capacity);

/**
 * How many tear events it has stored since the last clearing. A step adds one for each soft body that tore.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_TearEventCount(const struct R3EventCollector *events);

/**
 * A copy of a stored tear event, counting from the oldest. Free it with r3FreeSoftBodyTearEvent.
 * - Ownership: the caller's, until r3FreeSoftBodyTearEvent(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY,
 *   R3_OUT_OF_MEMORY. The result is then NULL.
 */
RAPIER_API struct R3SoftBodyTearEvent *RAPIER_CALL r3EventCollector_TearEvent(const struct R3EventCollector *events, size_t index);

/**
 * Lists the collision events since the last clearing, oldest first, and keeps them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_CollisionEvents(const struct R3EventCollector *events, struct R3CollisionEvent *buffer, size_t capacity);

/**
 * As r3EventCollector_CollisionEvents, with both colliders' user data.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_CollisionEventsWithUserData(const struct R3EventCollector *events, struct R3CollisionEventWithUserData *buffer, size_t capacity);

/**
 * For each of r3EventCollector_CollisionEvents, the parts at its deepest contact. A stop, and an event without
 * contacts such as a sensor's, has R3_NO_PART.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_CollisionEventParts(const struct R3EventCollector *events, struct R3PartPair *buffer, size_t capacity);

/**
 * From the next step on, stores a hit when the colliders of a pair with R3_COLLISION_EVENTS strike each
 * other at more than this speed. Infinity, the default, turns hits off.
 * - `speed`: metres a second.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3EventCollector_SetHitThreshold(struct R3EventCollector *events, R3Real speed);

/**
 * Lists the hits since the last clearing, oldest first, and keeps them. There are none until
 * r3EventCollector_SetHitThreshold is called.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_HitEvents(const struct R3EventCollector *events, struct R3HitEvent *buffer, size_t capacity);

/**
 * For each of r3EventCollector_HitEvents, the parts at the point that was struck hardest.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_HitEventParts(const struct R3EventCollector *events, struct R3PartPair *buffer, size_t capacity);

/**
 * Lists the force events since the last clearing, oldest first, and keeps them.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3EventCollector_ContactForceEvents(const struct R3EventCollector *events, struct R3ContactForceEvent *buffer, size_t capacity);

/**
 * Lists every contact pair, touching or not.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ContactPairs(const struct R3World *world, struct R3ContactPair *buffer, size_t capacity);

/**
 * Lists every pair with a sensor, overlapping or not.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3IntersectionPairs(const struct R3World *world, struct R3IntersectionPair *buffer, size_t capacity);

/**
 * Lists the contact pairs that have this collider on either side.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Collider_ContactPairs(struct R3ColliderHandle handle, struct R3ContactPair *buffer, size_t capacity);

/**
 * Lists the intersection pairs that have this collider on either side.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3Collider_IntersectionPairs(struct R3ColliderHandle handle, struct R3IntersectionPair *buffer, size_t capacity);

/**
 * The pair of these two colliders, in its own order, or R3_NOT_FOUND.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API struct R3ContactPair RAPIER_CALL r3ContactPair(struct R3ColliderHandle collider1, struct R3ColliderHandle collider2);

/**
 * As r3ContactPair, but it is no error if there is none.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalContactPair RAPIER_CALL r3TryContactPair(struct R3ColliderHandle collider1, struct R3ColliderHandle collider2);

/**
 * The pair of a sensor and another collider, in the order of the arguments, or R3_NOT_FOUND.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY. Ask
 *   r3LastStatus().
 */
RAPIER_API struct R3IntersectionPair RAPIER_CALL r3IntersectionPair(struct R3ColliderHandle collider1, struct R3ColliderHandle collider2);

/**
 * As r3IntersectionPair, but it is no error if there is none.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OptionalIntersectionPair RAPIER_CALL r3TryIntersectionPair(struct R3ColliderHandle collider1, struct R3ColliderHandle collider2);

/**
 * Lists the manifolds of a contact pair. R3_NOT_FOUND if there is no such pair.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_NOT_FOUND,
 *   R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ContactManifolds(struct R3ColliderHandle collider1, struct R3ColliderHandle collider2, struct R3ContactManifold *buffer, size_t capacity);

/**
 * Lists the points of all of a contact pair's manifolds. R3_NOT_FOUND if there is no such pair.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_NOT_FOUND,
 *   R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ContactPoints(struct R3ColliderHandle collider1, struct R3ColliderHandle collider2, struct R3ContactPoint *buffer, size_t capacity);

/**
 * Lists the solver contacts of one manifold, carried along to the colliders' present poses. R3_NOT_FOUND
 * if there is no such pair.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_NOT_FOUND,
 *   R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3SolverContacts(struct R3ColliderHandle collider1, struct R3ColliderHandle collider2, size_t manifold_index, struct R3SolverContact *buffer, size_t capacity);

/**
 * Drops the contacts unless they began with collider1's outward normal within `allowed_angle` radians of
 * `allowed_local_n1`, a direction in collider1's frame. Call it in every step. It keeps its state in
 * the manifold's user_data.
 * - `allowed_local_n1`: a direction, in the collider's frame.
 * - `allowed_angle`: radians.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ContactModificationContext_UpdateAsOnewayPlatform(struct R3ContactModificationContext *context, struct R3Vector allowed_local_n1, R3Real allowed_angle);

/**
 * Has friction drive the velocity of collider2, less that of collider1, towards this one, in the world's
 * frame. For a conveyor belt that is collider2, negate the belt's velocity.
 * - `velocity`: metres a second, in the world's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ContactModificationContext_SetTangentVelocity(struct R3ContactModificationContext *context, struct R3Vector velocity);

/**
 * Whether both colliders are soft bodies' meshes.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API R3Bool RAPIER_CALL r3ContactModificationContext_IsSoft(const struct R3ContactModificationContext *context);

/**
 * How many contacts the manifold has for the solver.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ContactModificationContext_SolverContactCount(const struct R3ContactModificationContext *context);

/**
 * One of those contacts.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3SolverContact RAPIER_CALL r3ContactModificationContext_SolverContact(const struct R3ContactModificationContext *context, size_t index);

/**
 * Replaces a contact for this step. Its distance counts even if its points are another distance apart.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ContactModificationContext_SetSolverContact(struct R3ContactModificationContext *context, size_t index, const struct R3SolverContact *contact);

/**
 * Drops a contact for this step. The last one takes its index.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3ContactModificationContext_RemoveSolverContact(struct R3ContactModificationContext *context, size_t index);

/**
 * As r3Collider_FilterData, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3FilterData RAPIER_CALL r3ReadCollider_FilterData(const struct R3ReadContext *context, struct R3ColliderHandle handle);

/**
 * What the pair filter is shown of the collider.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3FilterData RAPIER_CALL r3Collider_FilterData(struct R3ColliderHandle handle);

/**
 * Installs a copy of the callbacks, which must stay callable until they are replaced or the world is
 * freed. NULL removes them. Existing pairs keep their answers until r3ResetFiltering.
 * - Ownership: the callbacks are kept, so their data must last until they are replaced or their owner ends.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetPairFiltering(struct R3World *world, const struct R3PairFiltering *filtering);

/**
 * A new value has the collider's pairs asked about again in the next update, but for the killed ones.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetFilterData(struct R3ColliderHandle handle, struct R3FilterData value);

/**
 * Has every pair asked about again in the next update, even sleeping ones. The same answer as before
 * disturbs nothing. Another wakes the pair's bodies, and ends its contact with a stop event.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ResetFiltering(struct R3World *world);

/**
 * As r3ResetFiltering, for the pairs of the body's colliders.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ResetFiltering(struct R3RigidBodyHandle handle);

/**
 * As r3ResetFiltering, for the collider's pairs.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_ResetFiltering(struct R3ColliderHandle handle);

/**
 * Gives a tracked pair a new verdict and actions, from the next update on. It stays tracked if the verdict
 * has R3_PAIR_NOTIFY and does not kill it; otherwise it gets its pairLost. Fails with R3_NOT_FOUND for a
 * pair that is not tracked.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_NOT_FOUND, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3SetPairStatus(struct R3World *world, uint64_t pair, uint32_t verdict, uint32_t actions);

/**
 * From now on a contact holds only if it begins within the angle of the normal. Whatever comes from
 * elsewhere passes through without a push or an event, and is held once it is clear on the solid side.
 * A new value judges the present contacts afresh, and wakes what rests on the collider.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetOneWay(struct R3ColliderHandle handle, struct R3OneWay value);

/**
 * As it was set; all zero at first.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3OneWay RAPIER_CALL r3Collider_OneWay(struct R3ColliderHandle handle);

/**
 * Makes the collider a belt: to friction, its surface moves at this velocity, given in the collider's
 * frame. The part along a contact's normal is left out. What it drags wakes, and stays awake.
 * - `local_velocity`: metres a second, in the collider's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetSurfaceVelocity(struct R3ColliderHandle handle, struct R3Vector local_velocity);

/**
 * In the collider's frame; zero at first.
 * - Result: metres a second, in the collider's frame.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3Vector RAPIER_CALL r3Collider_SurfaceVelocity(struct R3ColliderHandle handle);

/**
 * Contacts resist rolling, and spinning on the spot, with a torque of up to `value` times their normal
 * force. It is a length: the usual coefficient times the wheel's radius. A pair has the larger of its two.
 * - `value`: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetRollingResistance(struct R3ColliderHandle handle, R3Real value);

/**
 * Zero at first.
 * - Result: metres.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API R3Real RAPIER_CALL r3Collider_RollingResistance(struct R3ColliderHandle handle);

/**
 * Gives part `i` of the shape `materials[indices[i]]` in place of the collider's friction and
 * restitution. There must be an index for each triangle, segment or child. The arrays are copied.
 * Two counts of 0 take the materials away, and so does a new shape. Voxels give R3_UNSUPPORTED.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3Collider_SetPartMaterials(struct R3ColliderHandle handle, const struct R3PartMaterial *materials, size_t material_count, const uint16_t *indices, size_t index_count);

/**
 * The material of one part, which is the collider's own unless the parts were given theirs.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3PartMaterial RAPIER_CALL r3Collider_PartMaterial(struct R3ColliderHandle handle, uint32_t part);

/**
 * Still water below y = 0, with a density of 1000, drags of 0.1 and 1, and a wave damping of 0.2. Colliders have
 * a density of 1 unless you set another.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Fluid RAPIER_CALL r3DefaultFluid(void);

/**
 * An explosion at the origin with a radius of 1, a falloff distance of 4 and an impulse per area of 10.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3Explosion RAPIER_CALL r3DefaultExplosion(void);

/**
 * As r3RigidBody_SubmergedVolume, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3SubmergedVolume RAPIER_CALL r3ReadRigidBody_SubmergedVolume(const struct R3ReadContext *context, struct R3RigidBodyHandle handle, struct R3Plane surface);

/**
 * What lies behind the plane `surface` of the body's enabled colliders, sensors left out.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3SubmergedVolume RAPIER_CALL r3RigidBody_SubmergedVolume(struct R3RigidBodyHandle handle, struct R3Plane surface);

/**
 * As r3Collider_SubmergedVolume, from inside a callback.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE. Ask r3LastStatus().
 */
RAPIER_API struct R3SubmergedVolume RAPIER_CALL r3ReadCollider_SubmergedVolume(const struct R3ReadContext *context, struct R3ColliderHandle handle, struct R3Plane surface);

/**
 * What lies behind the plane `surface` of the collider's shape, its round border included.
 * - Ownership: none passes.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY. Ask r3LastStatus().
 */
RAPIER_API struct R3SubmergedVolume RAPIER_CALL r3Collider_SubmergedVolume(struct R3ColliderHandle handle, struct R3Plane surface);

/**
 * Adds the fluid's lift and drag on a dynamic body, as forces for the next step only. Call it before every step,
 * after setting the time step and the body's other forces, and also while the body sleeps. Pass 1 for `wake_up`
 * only when the fluid has changed, since that keeps the body from sleeping.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3RigidBody_ApplyBuoyancy(struct R3RigidBodyHandle handle, const struct R3Fluid *fluid, R3Bool wake_up);

/**
 * Strikes and wakes the dynamic bodies and soft bodies that have a solid collider in reach. Nothing shields a
 * collider, but `options` can leave it out; NULL leaves out nothing. A predicate may use only r3Read* functions.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_WORLD_BUSY.
 */
RAPIER_API R3Status RAPIER_CALL r3ApplyExplosion(struct R3World *world, const struct R3QueryOptions *options, const struct R3Explosion *explosion);

/**
 * Cuts a shape into triangles, and into lines where it has no area. A circle gets `subdivisions`
 * pieces, from 3 to 4096. A half-space becomes a patch, and a round 3D shape loses its border.
 * - Ownership: the caller's, until r3FreeShapeMesh(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3ShapeMesh *RAPIER_CALL r3SharedShape_Tessellate(const struct R3SharedShape *shape, uint32_t subdivisions);

/**
 * As r3SharedShape_Tessellate, but a round 3D shape keeps its border too. That gets at most 64 pieces to a circle.
 * - Ownership: the caller's, until r3FreeShapeMesh(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3ShapeMesh *RAPIER_CALL r3SharedShape_TessellateWithBorder(const struct R3SharedShape *shape, uint32_t subdivisions);

/**
 * Lists three vertices for each triangle, counter-clockwise from outside.
 * - `buffer`: metres, in the shape's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ShapeMesh_Triangles(const struct R3ShapeMesh *mesh, struct R3Vector *buffer, size_t capacity);

/**
 * Lists two vertices for each line.
 * - `buffer`: metres, in the shape's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3ShapeMesh_Lines(const struct R3ShapeMesh *mesh, struct R3Vector *buffer, size_t capacity);

/**
 * NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeShapeMesh(struct R3ShapeMesh *mesh);

/**
 * The triangles of r3SharedShape_Tessellate, indexed. Curved shapes get `ntheta` pieces around their
 * axis (3 to 4096), and balls and capsules `nphi` from pole to pole (2 to 4096). A shape without area
 * gives R3_UNSUPPORTED.
 * - Ownership: the caller's, until r3FreeTriMeshData(). No pointer of yours is kept.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_UNSUPPORTED, R3_OUT_OF_MEMORY.
 *   The result is then NULL.
 */
RAPIER_API struct R3TriMeshData *RAPIER_CALL r3SharedShape_ToTrimesh(const struct R3SharedShape *shape, uint32_t ntheta, uint32_t nphi);

/**
 * Lists the vertices.
 * - `buffer`: metres, in the shape's frame.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3TriMeshData_Vertices(const struct R3TriMeshData *mesh, struct R3Vector *buffer, size_t capacity);

/**
 * Lists three indices for each triangle.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL. Ask
 *   r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3TriMeshData_Indices(const struct R3TriMeshData *mesh, uint32_t *buffer, size_t capacity);

/**
 * NULL is allowed.
 * - Ownership: ends the caller's. The pointer is dead afterwards.
 * - Failures: R3_INVALID_ARGUMENT, R3_INVALID_HANDLE.
 */
RAPIER_API R3Status RAPIER_CALL r3FreeTriMeshData(struct R3TriMeshData *mesh);

/**
 * The style that r3DebugRender uses.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3DebugRenderStyle RAPIER_CALL r3DefaultDebugRenderStyle(void);

/**
 * Lists the lines that the R3_DEBUG_* bits of `mode` ask for, in the default style.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3DebugRender(const struct R3World *world, uint32_t mode, struct R3DebugLine *buffer, size_t capacity);

/**
 * As r3DebugRender, in a style of your own. NULL means the default.
 * - Ownership: pointers are borrowed for the call.
 * - Failures: R3_NULL_POINTER, R3_INVALID_ARGUMENT, R3_INVALID_HANDLE, R3_BUFFER_TOO_SMALL, R3_WORLD_BUSY.
 *   Ask r3LastStatus().
 */
RAPIER_API size_t RAPIER_CALL r3DebugRenderWithStyle(const struct R3World *world, uint32_t mode, const struct R3DebugRenderStyle *style, struct R3DebugLine *buffer, size_t capacity);

/**
 * The library's version, as X.Y.Z+c.1. The text is static.
 * - Ownership: the result is the library's memory.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API const char *RAPIER_CALL r3Version(void);

/**
 * "release" or "debug". The text is static.
 * - Ownership: the result is the library's memory.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API const char *RAPIER_CALL r3BuildProfile(void);

/**
 * How the library was built.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3BuildInfo RAPIER_CALL r3BuildInfo(void);

/**
 * What the library can do.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3BuildFeatures RAPIER_CALL r3BuildFeatures(void);

/**
 * The sizes of the larger structs, for a binding to check its own against.
 * - Ownership: none passes.
 * - Failures: none. The thread's status stays as it is.
 */
RAPIER_API struct R3PodLayout RAPIER_CALL r3PodLayout(void);

/**
 * Fails with R3_INVALID_ARGUMENT unless header and library agree. Pass R3_ABI_VERSION, R3_DIMENSION, the
 * sizes of R3Real, R3Vector and R3Pose, and R3_ABI_FEATURES.
 * - Ownership: none passes.
 * - Failures: R3_INVALID_ARGUMENT.
 */
RAPIER_API R3Status RAPIER_CALL r3CheckAbi(uint32_t version, uint32_t dimension, size_t real_size, size_t vector_size, size_t pose_size, uint32_t features);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIPOSTE3D_H */
