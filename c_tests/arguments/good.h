/* Arguments with which each function succeeds. Most follow from their type. */
#ifndef ARGUMENTS_GOOD_H
#define ARGUMENTS_GOOD_H

#include "../aligned.h"
#include "exceptions.h"
#include "places.h"

/* What pointers point to. The same call always gets the same addresses. */
static Block arena[160];
static size_t arena_used;

enum { CAPACITY = 1000, ELEMENTS = 16 };

/* Which kind of shape, region and mass the descriptions are given. */
static size_t variant;

static void *allocate(size_t size) {
    void *start = arena->bytes + arena_used;
    arena_used += (size + 15) / 16 * 16;
    CHECK(arena_used <= sizeof arena);
    return start;
}

static void put_integer(void *to, size_t size, uint64_t value) {
    uint8_t byte = (uint8_t)value;
    uint16_t half = (uint16_t)value;
    uint32_t word = (uint32_t)value;
    memcpy(to,
           size == 1   ? (void *)&byte
           : size == 2 ? (void *)&half
           : size == 4 ? (void *)&word
                       : &value,
           size);
}

static void put_real(void *to, size_t size, double value) {
    if (size == sizeof(float))
        *(float *)to = (float)value;
    else
        *(double *)to = value;
}

#define PUT(Type, ...) (*(Type *)to = (Type)__VA_ARGS__)

static void *copy_of(const void *data, size_t size) {
    return memcpy(allocate(size), data, size);
}

static void fill(const Type *type, void *to);

static void *one(const char *name) {
    const Type *type = type_named(name);
    void *value = allocate(type->size);
    fill(type, value);
    return value;
}

/* A tetrahedron, or a triangle. */
static bool fill_geometry(const Type *type, void *to) {
    Vector corners[] = {vec(0, 0, 0), vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)};
    Rx(Triangle) faces[] = {{0, DIM - 1, 4 - DIM}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    Rx(Edge) edges[] = {{0, 1}, {1, 2}, {2, 0}};
    Real heights[] = {0.125, 0.25, 0.5, 0.125};
    if (is(type, "VectorView"))
        PUT(Rx(VectorView), {copy_of(corners, sizeof corners), DIM + 1});
    else if (is(type, "TriangleView"))
        PUT(Rx(TriangleView), {copy_of(faces, sizeof faces), DIM == 3 ? 4 : 1});
    else if (is(type, "EdgeView"))
        PUT(Rx(EdgeView), {copy_of(edges, sizeof edges), 3});
    else if (is(type, "RealView"))
        PUT(Rx(RealView), {copy_of(heights, sizeof heights), DIM == 3 ? 4 : 2});
    else if (is(type, "HeightfieldRect"))
        PUT(Rx(HeightfieldRect), {0, 0, 2, DIM - 1});
    else if (is(type, "IndexView"))
        PUT(Rx(IndexView), {copy_of((uint32_t[]){0, 1, 2, 3}, 4 * sizeof(uint32_t)), DIM + 1});
    else if (fits("Tetrahedron Dihedral", type->name))
        PUT(Rx(Tetrahedron), {0, 1, 2, 3});
    else
        return false;
    return true;
}

static void fill_member(const Member *member, void *to) {
    const Type *type = member->type;
    if (type->kind == TOKEN) {
        *(const void **)to = token_of(&own, type);
    } else if (type->kind == NOTHING && !fits("buffer", member->name)) {
        *(void **)to = NULL;
    } else if (member->form == VALUE) {
        for (size_t at = 0; at < member->size; at += type->size)
            fill(type, (char *)to + at);
    } else if (member->form == WRITTEN && fits("buffer states", member->name)) {
        static Block output[CAPACITY / 4];
        *(void **)to = output;
    } else {
        size_t count = type->kind == RECORD ? 1 : ELEMENTS;
        char *values = *(void **)to = allocate(count * type->size);
        for (size_t i = 0; i < count; i++)
            fill(type, values + i * type->size);
    }
}

static void fill_members(const Type *type, void *to) {
    for (const Member *member = type->members; member < type->members + type->count; member++)
        fill_member(member, (char *)to + member->offset);
}

static void fill_shape(const Type *type, Rx(ShapeDesc) * desc) {
    static bool is_child;
    if (is_child) {
        *desc = rx(DefaultShapeDesc)();
        return;
    }
    is_child = true;
    fill_members(type, desc);
    is_child = false;
    desc->kind = shape_kinds[variant % COUNT(shape_kinds)].kind;
    desc->b = vec(1, 2, 1), desc->c = vec(-1, 1, 0);
    desc->rows = 2, desc->columns = DIM - 1;
}

/* The first kind uses every list, and the others only those that their generators read. */
static void fill_soft_body(const Type *type, Rx(SoftBodyDesc) * desc) {
    static bool is_piece;
    if (is_piece) {
        *desc = rx(RopeSoftBodyDesc)(vec(0, 2, 0), vec(1, 2, 0), 2);
        return;
    }
    const Variant *kind = &soft_kinds[variant % COUNT(soft_kinds)];
    desc->kind = kind->kind;
    is_piece = true;
    for (const Member *member = type->members; member < type->members + type->count; member++)
        if (fits("*View", member->type->name) && (kind == soft_kinds || fits(kind->fields, member->name)))
            fill(member->type, (char *)desc + member->offset);
    is_piece = false;
    desc->masses.count = kind == soft_kinds ? DIM + 1 : 0;
    desc->pinned.count = desc->tensionOnlyEdges.count = kind == soft_kinds;
    desc->totalMass = desc->particleRadius = (Rx(OptionalReal)){1, 0.25};
    desc->shapeMatching = desc->oriented = (Rx(OptionalBool)){1, 1};
    desc->meshing.cell_size = 1;
    fill(type_named("SoftBodyMaterial"), &desc->material);
#ifdef RAPIER_DIM2
    desc->nx = 3;
    if (desc->kind == R2_SOFT_DESC_TRIMESH)
        fill(type_named("TriangleView"), &desc->cells);
#endif
}

/* Makes a default description use all that it can. */
static void enrich(const Type *type, void *to) {
    if (is(type, "ColliderDesc")) {
        Rx(ColliderDesc) *desc = to;
        fill(type_named("ShapeDesc"), &desc->shape);
        fill(type_named("MassProperties"), &desc->massProperties);
        desc->massMode = mass_modes[variant % COUNT(mass_modes)].kind;
    } else if (is(type, "RigidBodyDesc")) {
        ((Rx(RigidBodyDesc) *)to)->useAdditionalMassProperties = variant % 2;
    } else if (is(type, "SoftBodyDesc")) {
        fill_soft_body(type, to);
    } else if (is(type, "SoftBodyMaterial")) {
        Rx(SoftBodyMaterial) *material = to;
        material->tearStrain = material->tearForce = (Rx(OptionalReal)){1, 100};
        material->minPiece = (Rx(OptionalU32)){1, 1};
    } else if (is(type, "SoftMeshBindingDesc")) {
        Rx(SoftMeshBindingDesc) *binding = to;
        binding->kind = binding_kinds[variant % COUNT(binding_kinds)].kind;
        binding->epsilon = 9;
        fill(type_named("IndexView"), &binding->particles);
    } else if (is(type, "Region")) {
        Rx(Region) *region = to;
        region->kind = region_kinds[variant % COUNT(region_kinds)].kind;
        region->b = vec(1, 2, 1);
    } else if (is(type, "Selector")) {
        fill_members(type, to);
        ((Rx(Selector) *)to)->allTags = ((Rx(Selector) *)to)->noTags = 0;
    } else if (is(type, "ObserverDesc")) {
        fill(type_named("Selector"), &((Rx(ObserverDesc) *)to)->selector);
        ((Rx(ObserverDesc) *)to)->targets = (Rx(ColliderHandleView)){one("ColliderHandle"), 1};
    } else if (is(type, "QueryOptions")) {
        ((Rx(QueryOptions) *)to)->filter.use_groups = 1;
    } else if (is(type, "JointDesc")) {
        *(Rx(JointDesc) *)to = rx(PrismaticJointDesc)(vec(0, 1, 0));
    } else if (is(type, "Coordinate")) {
        *(Rx(Coordinate) *)to = rx(MultibodyJointCoordinate)(own.link, RX(AXIS_LIN_X));
    } else if (is(type, "CouplingDesc")) {
        ((Rx(CouplingDesc) *)to)->leader = rx(TendonCoordinate)(own.tendon);
    } else if (is(type, "TendonDesc")) {
        fill_members(type, to);
#ifdef RAPIER_DIM3
    } else if (is(type, "CarDesc")) {
        R3CarDesc *car = to;
        fill(type_named("RealView"), &car->torque_curve);
        car->gear_ratios = (R3RealView){copy_of((Real[]){3, 1}, 2 * sizeof(Real)), 2};
#endif
    } else if (is(type, "Aabb")) {
        ((Rx(Aabb) *)to)->maxs = vec(1, 2, 1);
    }
}

static void fill_record(const Type *type, void *to) {
    static const Function *defaults[COUNT(types)];
    static bool looked_up[COUNT(types)];
    size_t index = (size_t)(type - types);
    if (!looked_up[index])
        looked_up[index] = true, defaults[index] = function_named("Default", type->name);

    if (is(type, "Vector"))
        *(Vector *)to = vec(0.5, 0.75, 0.25);
    else if (is(type, "ShapeDesc"))
        fill_shape(type, to);
    else if (is(type, "RigidBodyDesc"))
        *(Rx(RigidBodyDesc) *)to = rx(DynamicRigidBodyDesc)();
    else if (defaults[index])
        defaults[index]->call(NULL, to);
    else if (!fill_geometry(type, to))
        fill_members(type, to);
    enrich(type, to);
}

static void *RAPIER_CALL on_allocate(void *data, size_t size, size_t alignment) {
    (void)data;
    return allocate_aligned(size, alignment);
}

static void RAPIER_CALL on_deallocate(void *data, void *block, size_t size, size_t alignment) {
    (void)data, (void)size, (void)alignment;
    free_aligned(block);
}

static void fill_callback(const Type *type, void *to) {
    memset(to, 0, type->size);
    if (is(type, "Command"))
        PUT(Rx(Command), on_command);
    else if (is(type, "SelectVisitor"))
        PUT(Rx(SelectVisitor), on_candidate);
    else if (is(type, "EnqueueJob"))
        PUT(Rx(EnqueueJob), on_enqueue);
    else if (is(type, "PairShader"))
        PUT(Rx(PairShader), on_shade);
    else if (is(type, "Allocate"))
        PUT(Rx(Allocate), on_allocate);
    else if (is(type, "Deallocate"))
        PUT(Rx(Deallocate), on_deallocate);
}

static void fill(const Type *type, void *to) {
    if (type->kind == REAL) {
        put_real(to, type->size, 0.5);
    } else if (type->kind == HANDLE) {
        Handle handle = handle_of(&own, type, false);
        memcpy(to, &handle, sizeof handle);
    } else if (type->kind == RECORD) {
        fill_record(type, to);
    } else if (type->kind == FUNCTION_POINTER) {
        fill_callback(type, to);
    } else {
        put_integer(to, type->size, type->kind == SIZE || type->kind == BOOLEAN);
    }
}

static void make_deformable(Rx(ColliderDesc) * desc) {
#ifdef RAPIER_DIM2
    desc->shape.kind = R2_SHAPE_DESC_POLYLINE, desc->shape.flags = R2_POLYLINE_DEFORMABLE;
#else
    desc->shape.kind = R3_SHAPE_DESC_TRIMESH, desc->shape.flags = R3_TRIMESH_DEFORMABLE;
#endif
}

static void adjust_text(const char *path, void *to) {
#ifdef RAPIER_DIM3
    const char *file = fits("Urdf*", path) ? urdf_path : fits("Mjcf*", path) ? mjcf_path : mesh_path;
    if (fits("*FromFile.path", path))
        *(const char **)to = file;
    else if (fits("*FromSource.source", path))
        **(R3FileSource **)to = (R3FileSource){.path = file};
    else if (fits("*.urdf *_Find.name", path))
        *(const char **)to = fits("*.urdf", path) ? urdf_text : "a";
#else
    (void)path, (void)to;
#endif
}

/* Where the type's usual value will not do. */
static void adjust(const char *path, const Member *member, void *to) {
    adjust_text(path, to);
    const struct {
        const char *paths;
        uint64_t value;
    } integers[] = {
        {"*.capacity *.k", CAPACITY},
        {"*.rows *SetAxes.forward", 2},
        {"*.columns", DIM - 1},
        {"*.subdivisions *.ntheta *.nphi", 4},
        {"*.index *.manifold_index *.piece_index *.key *.visual *Groups.collider", 0},
        {"DebugRender*.mode", 1},
        {"*WriteStates.fields", 15},
        {"Multibody*.count", DIM == 3 ? 7 : 4},
        {"DeserializeWorld.count", rx(Bytes_Data)(foreign.bytes).count},
        {"DeserializeSharedShape.count", rx(Bytes_Data)(foreign.shape_bytes).count},
        {"*SetHeightfieldHoles.count", 2 * (DIM - 1)},
        {"CheckAbi.version", RX(ABI_VERSION)},
        {"CheckAbi.dimension", DIM},
        {"CheckAbi.real_size", sizeof(Real)},
        {"CheckAbi.vector_size", sizeof(Vector)},
        {"CheckAbi.pose_size", sizeof(Pose)},
    };
    const struct {
        const char *paths;
        Handle value;
    } handles[] = {
        {"*.body2", own.other_body},
        {"*.collider2", AS_HANDLE(own.ground)},
        {"*Voxel*.handle", AS_HANDLE(own.voxels)},
        {"Collider_*Heightfield*.handle", AS_HANDLE(own.field)},
        {"*PartMaterial*.handle", AS_HANDLE(own.compound)},
        {"*ChildOfPart.handle", AS_HANDLE(own.compound)},
        {"SoftBody_Mesh*.collider", AS_HANDLE(own.soft_mesh)},
        {"InsertDeformableCollider.parent", own.proxy},
        {"Observer_RigidBodies.handle", AS_HANDLE(own.body_observer)},
    };
    Kind kind = member->type->kind;
    for (size_t i = 0; (kind == SIZE || kind == BITS) && i < COUNT(integers); i++)
        if (fits(integers[i].paths, path))
            put_integer(to, member->size, integers[i].value);
    for (size_t i = 0; kind == HANDLE && i < COUNT(handles); i++)
        if (fits(handles[i].paths, path))
            memcpy(to, &handles[i].value, sizeof(Handle));
    if (fits("*.b *.maxs", path))
        *(Vector *)to = vec(1, 2, 1);
    else if (fits("*.c *.axle", path))
        *(Vector *)to = vec(-1, 1, 0);
    else if (fits("*.gear1 *.pinion", path))
        *(Rx(Coordinate) *)to = rx(ImpulseJointCoordinate)(own.joint, RX(AXIS_ANG_X));
    else if (fits("*.gear2", path))
        *(Rx(Coordinate) *)to = rx(ImpulseJointCoordinate)(own.axle, RX(AXIS_ANG_X));
    else if (fits("*.end_time", path))
        *(Real *)to = 1;
    else if (fits("CutSoftBody.blade", path))
        *(void **)to = copy_of((Vector[]){vec(4, -9, 0), vec(4, 9, 9), vec(4, 9, -9)}, 3 * sizeof(Vector));
    else if (fits("InsertDeformableCollider.collider", path))
        make_deformable(*(void **)to);
    else if (fits("DeserializeSharedShape.data", path))
        *(const void **)to = rx(Bytes_Data)(foreign.shape_bytes).data;
    else if (fits("DeserializeWorld.data", path))
        *(const void **)to = rx(Bytes_Data)(foreign.bytes).data;
}

static void fill_arguments(const Function *function, Block *arguments) {
    const Type *list = &function->arguments;
    CHECK(list->size <= sizeof(Block) && function->reply.size <= sizeof(Block));
    arena_used = 0;
    fill_members(list, arguments);
    for (const Member *member = list->members; member < list->members + list->count; member++) {
        char path[160];
        snprintf(path, sizeof path, "%s.%s", list->name, member->name);
        adjust(path, member, arguments->bytes + member->offset);
    }
}

#endif
