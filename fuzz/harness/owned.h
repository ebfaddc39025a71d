/* The objects that an input owns, and what its callbacks have been lent. */

static World *world;

typedef struct Frame {
    const ReadContext *read;
    ContactModificationContext *contact;
    int is_command, depth;
} Frame;

static Frame frame;

static World *pick_World(void) {
    return world;
}

static ReadContext *pick_ReadContext(void) {
    return (ReadContext *)frame.read;
}

static ContactModificationContext *pick_ContactModificationContext(void) {
    return frame.contact;
}

/* Keeps the latest `size` objects of a type, and picks the newest by default. */
#define POOL(Type, size)                                                                                     \
    static Type *Type##_pool[size];                                                                          \
    static size_t Type##_kept;                                                                               \
    static void keep_##Type(Type *it) {                                                                      \
        if (it) {                                                                                            \
            Type *old = Type##_pool[Type##_kept % size];                                                     \
            Type##_pool[Type##_kept++ % size] = it;                                                          \
            rx(Free##Type)(old);                                                                             \
        }                                                                                                    \
    }                                                                                                        \
    static Type *pick_##Type(void) {                                                                         \
        size_t age = below(Type##_kept < size ? Type##_kept : size);                                         \
        if (size > 1)                                                                                        \
            trace(" " #Type "=#%zu", Type##_kept - 1 - age);                                                 \
        return Type##_pool[(Type##_kept - 1 - age) % size];                                                  \
    }                                                                                                        \
    static void drain_##Type(void) {                                                                         \
        for (size_t i = 0; i < size; i++)                                                                    \
            rx(Free##Type)(Type##_pool[i]), Type##_pool[i] = NULL;                                           \
        Type##_kept = 0;                                                                                     \
    }

#if DIM == 3
#define POOLS_OF_3D(X) X(DynamicRayCastVehicleController, 1) X(TriMeshData, 1)
#else
#define POOLS_OF_3D(X)
#endif
#define POOLS(X)                                                                                             \
    X(SharedShape, 4)                                                                                        \
    X(Bytes, 1)                                                                                              \
    X(Checkpoint, 1)                                                                                         \
    X(SoftBodyTearEvent, 1)                                                                                  \
    X(EventCollector, 1)                                                                                     \
    X(KinematicCharacterController, 1) X(PidController, 1) X(ShapeMesh, 1) POOLS_OF_3D(X)
POOLS(POOL)
