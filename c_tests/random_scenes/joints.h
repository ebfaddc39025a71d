/* Adds joints to a scene. Each starts shut, and within its limits. */
#ifndef RANDOM_SCENES_JOINTS_H
#define RANDOM_SCENES_JOINTS_H

#include "bodies.h"

/* A multibody takes the kinds up to SLOT. In 2D, a ball joint is a hinge. */
typedef enum JointKind { WELD, HINGE, BALL_JOINT, SLIDER, SLOT, ROPE, SPRING } JointKind;

#define LIN_X RX(AXIS_LIN_X)
#define ANG_X RX(AXIS_ANG_X)

static inline JointDesc joint_desc_of(JointKind kind) {
    Vector x = along(0, 1);
    if (kind == WELD)
        return rx(FixedJointDesc)();
    if (kind == SLIDER)
        return rx(PrismaticJointDesc)(x);
#if DIM == 2
    return kind == SLOT ? r2PinSlotJointDesc(x) : r2RevoluteJointDesc();
#else
    JointDesc desc = kind == BALL_JOINT ? r3SphericalJointDesc() : r3RevoluteJointDesc(x);
    if (kind == SLOT)
        desc.lockedAxes &= (uint8_t)~(1 << LIN_X);
    return desc;
#endif
}

/* The frames are in the world's frame. */
static inline SceneJoint *append_joint(Scene *scene, SceneJoint joint, Pose frame1, Pose frame2) {
    CHECK(scene->joint_count < MAX_JOINTS);
    joint.desc.localFrame1 = relative_to(scene->bodies[joint.body1].desc.position, frame1);
    joint.desc.localFrame2 = relative_to(scene->bodies[joint.body2].desc.position, frame2);
    scene->joints[scene->joint_count] = joint;
    return &scene->joints[scene->joint_count++];
}

static inline void limit_at_random(Scene *scene, JointDesc *desc, uint32_t axis, double reach) {
    double low = -reach * uniform(&scene->random, 0.1, 1), high = reach * uniform(&scene->random, 0.1, 1);
    rx(JointDesc_SetLimits)(desc, axis, (Real)low, (Real)high);
}

/* A joint with locked axes. What slides is always limited. */
static inline SceneJoint *join_at(Scene *scene, int body1, int body2, JointKind kind, Pose frame,
                                  int is_limited) {
    static const char *const names[] = {"weld", "hinge", DIM == 3 ? "ball" : "hinge", "slider", "slot"};
    JointDesc desc = joint_desc_of(kind);
    if (kind == SLIDER || kind == SLOT)
        limit_at_random(scene, &desc, LIN_X, scene->size);
#if DIM == 3
    if (is_limited && kind == BALL_JOINT) {
        r3JointDesc_SetConeLimit(&desc, (Real)uniform(&scene->random, 0.4, 1.3));
        is_limited = chance(&scene->random, 0.5);
    }
#endif
    if (is_limited && kind != WELD && kind != SLIDER)
        limit_at_random(scene, &desc, ANG_X, 1.5);
    desc.contactsEnabled = kind != WELD && chance(&scene->random, 0.3);
    return append_joint(scene, (SceneJoint){names[kind], body1, body2, 0, desc}, frame, frame);
}

/* A rope or a spring, between points a little off the bodies' origins. */
static inline SceneJoint *tether(Scene *scene, int body1, int body2, JointKind kind) {
    Random *random = &scene->random;
    Vector from = start_of(scene, body1), to = start_of(scene, body2);
    Vector direction = rx(VectorNormalize)(minus(to, from));
    from = plus(from, scaled(direction, scene->bodies[body1].form.radius * uniform(random, 0, 0.7)));
    to = minus(to, scaled(direction, scene->bodies[body2].form.radius * uniform(random, 0, 0.7)));
    double distance = length(minus(to, from));
    SceneJoint joint = {.name = kind == ROPE ? "rope" : "spring", .body1 = body1, .body2 = body2};
    if (kind == ROPE) {
        joint.desc =
            rx(RopeJointDesc)((Real)(distance * (chance(random, 0.5) ? 1 : uniform(random, 1, 1.5))));
    } else {
        double mass = fmax(scene->bodies[body1].mass.mass, scene->bodies[body2].mass.mass);
        double frequency = scene->rate * uniform(random, 1, 3),
               damping_ratio = fmax(0, uniform(random, -0.2, 0.7));
        joint.desc = rx(SpringJointDesc)((Real)(distance * uniform(random, 0.8, 1.2)),
                                         (Real)(mass * frequency * frequency),
                                         (Real)(2 * damping_ratio * mass * frequency));
    }
    return append_joint(scene, joint, rx(TranslationPose)(from), rx(TranslationPose)(to));
}

/* A joint between the two bodies, with a random axis. */
static inline SceneJoint *join(Scene *scene, int body1, int body2, JointKind kind) {
    if (kind == ROPE || kind == SPRING)
        return tether(scene, body1, body2, kind);
    double radius1 = scene->bodies[body1].form.radius, radius2 = scene->bodies[body2].form.radius;
    Vector from = start_of(scene, body1), span = minus(start_of(scene, body2), from);
    Pose frame =
        rx(Pose)(plus(from, scaled(span, radius1 / (radius1 + radius2))), random_rotation(&scene->random));
    return join_at(scene, body1, body2, kind, frame, chance(&scene->random, 0.35));
}

static inline JointKind random_joint_kind(Scene *scene, int is_multibody) {
    static const JointKind kinds[] = {WELD,       WELD,   HINGE, HINGE, HINGE, BALL_JOINT,
                                      BALL_JOINT, SLIDER, SLOT,  ROPE,  SPRING};
    return kinds[between(&scene->random, 0, (int)COUNT(kinds) - (is_multibody ? 3 : 1))];
}

typedef enum MotorKind { BRAKE, DRIVE, SERVO } MotorKind;

/* Its force is capped to suit the lighter body, so that it cannot tear or crush anything. A brake only takes
 * energy away. Welds, ropes and springs get no motor. */
static inline void motorise(Scene *scene, SceneJoint *joint, MotorKind kind) {
    Random *random = &scene->random;
    JointDesc *desc = &joint->desc;
    uint32_t axis = desc->lockedAxes & (1 << LIN_X) ? ANG_X : LIN_X;
    if (!desc->lockedAxes || desc->lockedAxes & (1 << axis))
        return;
    const SceneBody *body1 = &scene->bodies[joint->body1], *body2 = &scene->bodies[joint->body2];
    double mass = is_dynamic(body1) ? fmin(body1->mass.mass, body2->mass.mass) : body2->mass.mass;
    double rate = scene->rate, reach = axis == LIN_X ? scene->size : 1;
    double inertia = mass * scene->size * scene->size / (reach * reach), gain = 1;
    if (chance(random, 0.4)) {
        rx(JointDesc_SetMotorModel)(desc, axis, RX(MOTOR_FORCE_BASED));
        gain = inertia;
    }
    double target = reach * uniform(random, -1, 1), frequency = rate * log_uniform(random, 1, 10);
    if (kind == SERVO)
        rx(JointDesc_SetMotorPosition)(desc, axis, (Real)target, (Real)(gain * frequency * frequency),
                                       (Real)(gain * 2 * frequency));
    else
        rx(JointDesc_SetMotorVelocity)(desc, axis, kind == DRIVE ? (Real)(2 * rate * target) : 0,
                                       (Real)(gain * 5 * frequency));
    double strength = kind == BRAKE ? log_uniform(random, 0.05, 2) : log_uniform(random, 0.5, 20);
    rx(JointDesc_SetMotorMaxForce)(desc, axis, (Real)(strength * inertia * reach * rate * rate));
    scene->has_source |= kind != BRAKE;
}

#endif
