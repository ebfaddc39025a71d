/* Stacks of things of a few centimetres stand under full gravity, at the default settings. */
#include "rigs.h"

/* Every other one lies a twentieth of its width aside. */
static void a_stack_of_ten_dice_stands(void) {
    const double widths[] = {0.2, 0.02};
    for (size_t size = 0; size < COUNT(widths); size++) {
        double width = widths[size];
        World *world = world_with_ground();
        Body dice[10];
        for (int i = 0; i < 10; i++)
            dice[i] = add_dynamic(world, i % 2 * width / 20, (i + 0.5) * width, cube(width / 2));
        run(world, 10 * HZ);
        CHECK_NEAR(place_of(dice[9]).y / (9.5 * width), 1, 0.05);
        rx(FreeWorld)(world);
    }
}

static void a_stack_of_poker_chips_keeps_its_height_and_sleeps(void) {
    const double radius = 0.02, thickness = 0.0033;
    for (int count = 5; count <= 10; count += 5) {
        World *world = world_with_ground();
        Chance chance = seeded(37);
        Body top = RX(INVALID_RIGID_BODY_HANDLE);
        for (int i = 0; i < count; i++) {
            Vector place = within(&chance, 0.05 * radius);
            place.y = (Real)((i + 0.5) * thickness);
            top = add_sleepy(world, place, drum(thickness / 2, radius));
        }
        Vector start = place_of(top);
        CHECK_AT_MOST(run_until_asleep(top, NULL, NULL), 3 * HZ);
        CHECK_AT_MOST(level_length(rx(VectorSub)(place_of(top), start)), 0.05 * radius);
        CHECK_NEAR(place_of(top).y, start.y, thickness / 2);
        rx(FreeWorld)(world);
    }
}

int main(void) {
    RUN(a_stack_of_ten_dice_stands);
    RUN(a_stack_of_poker_chips_keeps_its_height_and_sleeps);
}
