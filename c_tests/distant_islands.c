/* An island's result does not depend on which other islands share its thread. */
#include "rigs.h"

static void add_welded_pair(World *world, double x, double restitution) {
    BodyDesc spinning = awake(ZERO);
    spinning.angvel = about_z(3);
    Body a = add_body(world, spinning, vec(x, 0.05, 0), surfaced(cube(0.05), 0.5, restitution));
    Body b = add_awake(world, vec(x + 0.1, 0.05, 0), cube(0.05));
    join(a, b, weld(vec(0.05, 0, 0), vec(-0.05, 0, 0)));
}

/* The balls are made between the two pairs, so that threads get one pair each. */
static uint64_t hash_of_crowd(int balls, double restitution, size_t threads) {
    World *world = rx(NewWorld)();
    rx(SetNumThreads)(world, threads);
    add_parentless(world, 0, -0.5, box(900, 0.5, 50));
    add_welded_pair(world, -5, 0);
    for (int i = 0; i < balls; i++)
        add_awake(world, vec(i * 1.2, 0.5, 0), ball(0.5));
    add_welded_pair(world, -20, restitution);
    run(world, 90);
    uint64_t hash = rx(StateHash)(world);
    rx(FreeWorld)(world);
    return hash;
}

static void distant_welds_give_the_same_bits_on_two_threads(void) {
    for (int balls = 200; balls <= 600; balls += 100)
        CHECK(hash_of_crowd(balls, 0, 1) == hash_of_crowd(balls, 0, 2));
}

static void distant_welds_give_the_same_bits_if_only_one_bounces(void) {
    CHECK(hash_of_crowd(600, 0.5, 1) == hash_of_crowd(600, 0.5, 2));
}

/* Where the last link of the first chain ends up. The chains have the same joints, but other masses and
 * spins. */
static Vector tip_of_first(int chains) {
    World *world = rx(NewWorld)();
    add_parentless(world, 0, -0.5, box(900, 0.5, 50));
    Body tip = {0};
    for (int chain = 0; chain < chains; chain++) {
        Body last = {0};
        for (int link = 0; link < 5; link++) {
            BodyDesc spinning = awake(ZERO);
            spinning.angvel = about_z(link % 2 ? chain + 3 : -4);
            ColliderDesc rod = box(0.2, 0.05, 0.05);
            rod.density = (Real)(1 + link * (chain + 1));
            Body next = add_body(world, spinning, vec(10 * chain + 0.5 * link, 1, 0), rod);
            JointDesc hinge = hinge_about_z();
            hinge.limitAxes = 1u << DIM;
            hinge.limits[DIM].min = -0.5, hinge.limits[DIM].max = 0.5;
            if (link > 0)
                join_at(last, next, hinge, vec(10 * chain + 0.5 * link - 0.25, 1, 0));
            last = next;
        }
        tip = chain == 0 ? last : tip;
    }
    run(world, 90);
    Vector place = place_of(tip);
    rx(FreeWorld)(world);
    return place;
}

/* Like assemblies are solved side by side, in lanes whose width follows their number. */
static void a_chain_gives_the_same_bits_beside_any_number_of_its_like(void) {
    Vector alone = tip_of_first(1);
    CHECK(alone.y < 0.5);
    for (int chains = 2; chains <= 10; chains++) {
        Vector beside = tip_of_first(chains);
        CHECK(memcmp(&alone, &beside, sizeof alone) == 0);
    }
}

int main(void) {
    RUN(a_chain_gives_the_same_bits_beside_any_number_of_its_like);
    RUN(distant_welds_give_the_same_bits_on_two_threads);
    RUN(distant_welds_give_the_same_bits_if_only_one_bounces);
}
