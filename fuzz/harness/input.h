/* The fuzzer's bytes as choices and numbers. An input that has run out gives zeros, which choose the tamest.
 */

static const uint8_t *input, *input_end;
/* From 0 to 2, how far from 1 the odd numbers of this input may be. With 3, they are all near overflow. */
static size_t wildness;
/* How many of 256 numbers are odd, and what the ordinary ones are multiplied by. */
static size_t odd_share;
static float magnitude;
static int is_traced;

static void trace(const char *format, ...) {
    if (is_traced) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
    }
}

static size_t byte(void) {
    return input < input_end ? *input++ : 0;
}

static size_t below(size_t count) {
    return count <= 1 ? 0 : (count <= 256 ? byte() : byte() + 256 * byte()) % count;
}

static uint32_t word(void) {
    uint32_t value = 0;
    for (int i = 0; i < 4; i++)
        value = value << 8 | (uint32_t)byte();
    return value;
}

static float last_number;

static float odd_number(void) {
    static const float SIZES[] = {0,     1e-3f,  0.02f,  3.14159265f, 1.57079633f, 30,      100,
                                  1e3f,  1e-5f,  1e-7f,  1e-10f,      1e5f,        1e7f,    1e10f,
                                  1e13f, 1e-15f, 1e-20f, 1e-30f,      1e-38f,      1e-45f,  1e18f,
                                  3e19f, 1e25f,  1e30f,  1e37f,       FLT_MAX,     INFINITY};
    size_t choice = byte(), counts[] = {8, 14, COUNT(SIZES), 7};
    if (choice >= 240 && wildness == 2) {
        uint32_t bits = word();
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    if (choice >= 208)
        return last_number * (1 + (float)(choice % 8) * FLT_EPSILON);
    size_t first = wildness == 3 ? COUNT(SIZES) - 8 : 0;
    return SIZES[first + choice / 4 % counts[wildness]] * (choice % 4 == 3 ? -1 : 1);
}

/* Mostly on a coarse grid, so that things meet exactly. */
static float number(int is_signed) {
    size_t choice = byte();
    if (choice >= 256 - odd_share)
        return last_number = odd_number();
    if (is_signed)
        return last_number = (float)(choice / 2 % 12) / (choice < 128 ? 4 : 3.7f) *
                             (choice % 2 ? -magnitude : magnitude);
    return last_number = (float)((choice + 3) % 16 + 1) / 8 * magnitude;
}

/* Memory that lasts until the outermost call returns. */
static void *blocks[1 << 16];
static size_t block_count;

static void *room(size_t size) {
    if (block_count == COUNT(blocks))
        abort();
    return blocks[block_count++] = malloc(size + 1);
}

static void free_rooms(void) {
    while (block_count)
        free(blocks[--block_count]);
}

#define MANY(Type, name, count)                                                                              \
    ({                                                                                                       \
        Type *many = room((count) * sizeof(Type));                                                           \
        for (size_t i = 0; i < (count); i++)                                                                 \
            many[i] = make_##Type(name);                                                                     \
        many;                                                                                                \
    })
