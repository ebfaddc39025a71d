/* An island gives the same bits alone and among distant bodies, whatever those do. */
#include "jointed.h"

enum { STEPS = 420, MAX_BODIES = 80, MAX_GUESTS = 70 };

/* The company stays on a floor of its own, this far along X. */
#define FAR 300

typedef struct Scene {
    World *world;
    Body bodies[MAX_BODIES];
    int count;
    /* Zero for a scene without company. */
    uint32_t random;
    Body guests[MAX_GUESTS];
    int guest_count;
} Scene;

static int pick(Scene *scene, int count) {
    scene->random = scene->random * 1664525u + 1013904223u;
    return (int)((scene->random >> 8) % (uint32_t)count);
}

/* Guests land in separate heaps, which sleep and wake at different times. Some are jointed, some are bullets.
 */
static void add_guest(Scene *scene) {
    if (scene->guest_count == MAX_GUESTS)
        return;
    double x = FAR + 6 * pick(scene, 8);
    x += 0.1 * pick(scene, 8);
    double y = 0.5 + pick(scene, 4);
    int kind = pick(scene, 8);
    BodyDesc desc = rx(DynamicRigidBodyDesc)();
    desc.sleeping = kind == 0;
    desc.ccdEnabled = kind == 1;
    desc.linvel = vec(0, kind == 1 ? -80 : 0, 0);
    Body guest = add_body(scene->world, desc, vec(x, y, 0), unit_cube());
    scene->guests[scene->guest_count++] = guest;
    if (kind == 2 && scene->guest_count < MAX_GUESTS) {
        Body partner = add_cube(scene->world, x + 1.1, y);
        join_at(guest, partner, pivot(), vec(x + 0.55, y, 0));
        scene->guests[scene->guest_count++] = partner;
    }
}

static void stir_company(Scene *scene) {
    if (!scene->random)
        return;
    int action = pick(scene, 8);
    if (action < 2 || scene->guest_count == 0) {
        add_guest(scene);
        return;
    }
    Body *guest = &scene->guests[pick(scene, scene->guest_count)];
    if (action == 2)
        rx(RigidBody_SetLinvel)(*guest, vec(0, 4, 0), 1);
    if (action == 3)
        rx(RigidBody_Sleep)(*guest);
    if (action == 4)
        rx(RigidBody_SetEnabled)(*guest, pick(scene, 3) > 0);
    if (action == 5)
        rx(RigidBody_SetTranslation)(*guest, vec(FAR - 6, 3, 0), 1);
    if (action == 5 || action == 6) {
        rx(RemoveRigidBody)(*guest, 1);
        *guest = scene->guests[--scene->guest_count];
    }
}

/* Guests take slots before and between the scene's own. */
static Body add(Scene *scene, double x, double y, ColliderDesc collider) {
    while (scene->random && pick(scene, 3) == 0)
        add_guest(scene);
    CHECK(scene->count < MAX_BODIES);
    return scene->bodies[scene->count++] = add_dynamic(scene->world, x, y, collider);
}

static void pyramid(Scene *scene) {
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8 - row; column++)
            add(scene, 1.05 * (column + 0.5 * row), 0.5 + row, unit_cube());
}

static void heap(Scene *scene) {
    for (int i = 0; i < 40; i++)
        add(scene, 1.2 * (i % 4) + 0.3 * (i / 4 % 3), 0.6 + 1.2 * (i / 4), unit_cube());
}

static void bullets(Scene *scene) {
    pyramid(scene);
    for (int i = 0; i < 4; i++) {
        Body bullet = add(scene, -12 - 7 * i, 1 + i, rx(BallColliderDesc)((Real)0.2));
        rx(RigidBody_SetCcdEnabled)(bullet, 1);
        rx(RigidBody_SetLinvel)(bullet, vec(60, 0, 0), 1);
        rx(RigidBody_SetLinearDamping)(bullet, 1);
    }
}

static void chains(Scene *scene) {
    for (int chain = 0; chain < 3; chain++) {
        for (int link = 0; link < 8; link++) {
            double x = 0.7 * chain + link, y = 1 + chain;
            Body body = add(scene, x, y, rx(CuboidColliderDesc)(vec(0.4, 0.2, 0.2)));
            if (link > 0)
                join_at(scene->bodies[scene->count - 2], body, pivot(), vec(x - 0.5, y, 0));
        }
    }
}

/* Three torsos fall on each other, each with four limbs of two parts. */
static void figures(Scene *scene, int as_multibodies) {
    for (int figure = 0; figure < 3; figure++) {
        double x = 0.4 * figure, y = 1 + 1.6 * figure;
        Body torso = add(scene, x, y, rx(CuboidColliderDesc)(vec(0.25, 0.5, 0.25)));
        for (int limb = 0; limb < 4; limb++) {
            double side = limb % 2 ? 0.3 : -0.3, height = limb / 2 ? 0.4 : -0.4;
            Body parent = torso;
            for (int part = 1; part <= 2; part++) {
                ColliderDesc bone = rx(CuboidColliderDesc)(vec(0.25, 0.15, 0.25));
                Body child = add(scene, x + 2 * part * side, y + height, bone);
                JointDesc desc = part == 1 ? pivot() : hinge_about_z();
                desc.localFrame1.translation = vec(side, part == 1 ? height : 0, 0);
                desc.localFrame2.translation = vec(-side, 0, 0);
                if (as_multibodies)
                    rx(InsertMultibodyJoint)(parent, child, &desc);
                else
                    join(parent, child, desc);
                parent = child;
            }
        }
    }
}

static void ragdolls(Scene *scene) {
    figures(scene, 0);
}

static void multibodies(Scene *scene) {
    figures(scene, 1);
}

/* Wakes, edits and splits the scene, with the company's edits in between. */
static void disturb(Scene *scene, int step) {
    if (step == 200)
        rx(RigidBody_SetLinvel)(scene->bodies[0], vec(1, 3, 0), 1);
    if (step == 330)
        rx(RemoveRigidBody)(scene->bodies[--scene->count], 1);
    for (int i = 0; step == 190 && i < scene->count; i += 3) {
        stir_company(scene);
        rx(Collider_SetFriction)(collider_of(scene->bodies[i]), (Real)0.7);
    }
    stir_company(scene);
}

static uint64_t hash_of(const Scene *scene) {
    uint64_t hash = 0;
    for (int i = 0; i < scene->count; i++) {
        Body body = scene->bodies[i];
        struct {
            Pose pose;
            Vector linvel;
            Rx(AngVector) angvel;
            Real asleep;
        } state = {rx(RigidBody_Position)(body), velocity_of(body), rx(RigidBody_Angvel)(body),
                   (Real)rx(RigidBody_IsSleeping)(body)};
        for (size_t byte = 0; byte < sizeof state; byte++)
            hash = (hash ^ ((const unsigned char *)&state)[byte]) * 0x100000001b3u;
    }
    return hash;
}

static void play(void (*build)(Scene *), uint32_t seed, size_t threads, uint64_t *hashes) {
    Scene scene = {.world = rx(NewWorld)(), .random = seed};
    rx(SetNumThreads)(scene.world, threads);
    if (seed) {
        add_parentless(scene.world, FAR, -0.5, rx(CuboidColliderDesc)(vec(100, 0.5, 100)));
        while (scene.guest_count < 20)
            add_guest(&scene);
    }
    add_floor(scene.world);
    build(&scene);
    for (int step = 0; step < STEPS; step++) {
        disturb(&scene, step);
        run(scene.world, 1);
        hashes[step] = hash_of(&scene);
    }
    rx(FreeWorld)(scene.world);
}

static void company_changes_no_bit(void) {
    const struct {
        const char *name;
        void (*build)(Scene *);
    } scenes[] = {{"pyramid", pyramid}, {"heap", heap},         {"bullets", bullets},
                  {"chains", chains},   {"ragdolls", ragdolls}, {"multibodies", multibodies}};
    int failures = 0;
    for (size_t i = 0; i < COUNT(scenes); i++) {
        uint64_t alone[STEPS], among[STEPS];
        play(scenes[i].build, 0, 1, alone);
        for (uint32_t seed = 0; seed < 4; seed++) {
            size_t threads = seed % 2 ? 1 : 3;
            play(scenes[i].build, seed, threads, among);
            int step = 0;
            while (step < STEPS && alone[step] == among[step])
                step++;
            if (step < STEPS)
                fprintf(stderr, "%s differs at step %d, in company %u on %u threads\n", scenes[i].name, step,
                        (unsigned)seed, (unsigned)threads);
            failures += step < STEPS;
        }
    }
    CHECK(failures == 0);
}

int main(void) {
    RUN(company_changes_no_bit);
    return 0;
}
