/* Takes a call's arguments apart, and lists the values to try in each part. */
#ifndef ARGUMENTS_BAD_H
#define ARGUMENTS_BAD_H

#include "good.h"

#include <float.h>

/* A number, pointer, handle or vector somewhere in the arguments. */
typedef struct {
    char path[200];
    const char *argument, *field;
    const Member *member;
    void *at;
    bool is_pointer, ignored;
    /* An earlier argument has settled which world the call is about. */
    bool world_is_settled;
} Part;

static Part parts[600];
static size_t part_count, variant_count;
static bool world_is_settled;

static bool is_ignored(const Type *type, const char *value, const char *field) {
    for (size_t i = 0; i < COUNT(unions); i++) {
        if (!is(type, unions[i].type))
            continue;
        variant_count = unions[i].count > variant_count ? unions[i].count : variant_count;
        const Member *selector = type->members;
        while (strcmp(selector->name, unions[i].selector))
            selector++;
        bool ignored = fits(unions[i].never_read, field);
        for (const Variant *each = unions[i].variants; each < unions[i].variants + unions[i].count; each++) {
            if (fits(each->fields, field) && each->kind == *(const uint32_t *)(value + selector->offset))
                return false;
            ignored |= fits(each->fields, field);
        }
        return ignored;
    }
    return false;
}

static void add_part(const Part *part) {
    CHECK(part_count < COUNT(parts));
    parts[part_count] = *part;
    parts[part_count++].world_is_settled = world_is_settled;
    const Type *type = part->member->type;
    world_is_settled |= (type->kind == HANDLE && !part->is_pointer) || fits("World ReadContext", type->name);
}

/* Of an array that is pointed to it takes the first element, and of one in a struct the last. */
static void take_apart(const Type *owner, char *value, const Part *whole) {
    for (const Member *member = owner->members; member < owner->members + owner->count; member++) {
        const Type *type = member->type;
        Part part = *whole;
        CHECK(strlen(part.path) + strlen(member->name) + 2 < sizeof part.path);
        strcat(strcat(part.path, "."), member->name);
        part.member = member, part.at = value + member->offset, part.is_pointer = member->form != VALUE;
        part.argument = whole->argument ? whole->argument : member->name;
        if (!whole->argument ||
            !fits("Vector Rotation Triangle Edge Tetrahedron Dihedral Optional* *View", owner->name))
            part.field = member->name;
        part.ignored |= is_ignored(owner, value, member->name);
        if (type->kind == NOTHING || (part.ignored && variant > 0) || fits(never_read, part.path))
            continue;
        if (part.is_pointer) {
            add_part(&part);
            part.at = *(void **)part.at, part.is_pointer = false;
            bool is_input = member->form == READ || fits("displacements", member->name);
            if (type->kind == TOKEN || !is_input || !part.at || fits(not_followed, part.path))
                continue;
        } else {
            part.at = (char *)part.at + member->size - type->size;
        }
        if (type->kind != RECORD || fits("Vector Rotation", type->name))
            add_part(&part);
        if (type->kind == RECORD)
            take_apart(type, part.at, &part);
    }
}

/* What has to come of a value, besides a status. */
enum { HARMLESS = 100, AS_GOOD };

typedef struct {
    const char *name;
    unsigned expected;
} Trial;

static Trial expecting(const char *name, unsigned expected) {
    return (Trial){name, expected};
}

#define TRIAL(name, expected, change)                                                                        \
    if (number-- == 0)                                                                                       \
    return (change), expecting(name, expected)

static const Trial no_more = {NULL, 0};

static Trial spoil_real(void *to, size_t size, int number) {
    double largest = size == sizeof(float) ? FLT_MAX : DBL_MAX;
    double smallest = size == sizeof(float) ? FLT_MIN * (double)FLT_EPSILON : DBL_MIN * DBL_EPSILON;
    TRIAL("nan", RX(INVALID_ARGUMENT), put_real(to, size, NAN));
    TRIAL("infinity", RX(INVALID_ARGUMENT), put_real(to, size, INFINITY));
    TRIAL("-infinity", RX(INVALID_ARGUMENT), put_real(to, size, -INFINITY));
    TRIAL("negative", RX(INVALID_ARGUMENT), put_real(to, size, -1));
    TRIAL("largest", HARMLESS, put_real(to, size, largest));
    TRIAL("lowest", HARMLESS, put_real(to, size, -largest));
    TRIAL("vast", HARMLESS, put_real(to, size, sqrt(largest) / 4));
    TRIAL("denormal", HARMLESS, put_real(to, size, smallest));
    TRIAL("zero", HARMLESS, put_real(to, size, 0));
    return no_more;
}

static Trial spoil_integer(const Part *part, int number) {
    void *to = part->at;
    Kind kind = part->member->type->kind;
    size_t size = part->member->type->size;
    unsigned expected = kind == NUMBER ? HARMLESS : RX(INVALID_ARGUMENT);
    uint64_t top = (uint64_t)1 << (8 * size - 1);
    TRIAL(kind == SIZE ? "negative-size" : "all-bits", expected, put_integer(to, size, UINT64_MAX));
    TRIAL(kind == SIZE      ? "huge"
          : kind == BOOLEAN ? "two"
                            : "top-bit",
          expected, put_integer(to, size, kind == BOOLEAN ? 2 : top));
    TRIAL("zero", HARMLESS, put_integer(to, size, 0));
    if (kind == NUMBER) {
        TRIAL("largest", HARMLESS, put_integer(to, size, top - 1));
    }
    /* No library could tell that an array is shorter than this. */
    if (kind == SIZE && !fits("*count capacity k", part->member->name)) {
        TRIAL("huge", expected, put_integer(to, size, INT32_MAX));
    }
    return no_more;
}

static const void *moved(const void *pointer, uintptr_t bits) {
    return (const void *)((uintptr_t)pointer ^ bits);
}

/* The bit in which the two dimensions' opaque pointers differ. */
enum { DIMENSION_BIT = 8 };

static Trial spoil_pointer(const Part *part, int number) {
    const void **to = part->at;
    const Type *type = part->member->type;
    TRIAL("null", RX(NULL_POINTER), *to = NULL);
    if (type->size > 1) {
        TRIAL("misaligned", RX(INVALID_ARGUMENT), *to = moved(*to, 1));
    }
    if (type->kind == TOKEN) {
        TRIAL("freed", RX(INVALID_HANDLE), *to = token_of(&freed, type));
        TRIAL("wrong-kind", RX(INVALID_HANDLE), *to = is(type, "World") ? (void *)own.shape : own.world);
        TRIAL("other-dimension", RX(INVALID_HANDLE), *to = moved(*to, DIMENSION_BIT));
        TRIAL("address", RX(INVALID_HANDLE), *to = arena);
    }
    return no_more;
}

static Trial spoil_handle(const Part *part, int number) {
    const Type *type = part->member->type;
    Handle *to = part->at;
    TRIAL("stale", RX(INVALID_HANDLE), *to = handle_of(&own, type, true));
    TRIAL("stale", RX(INVALID_HANDLE), (*to = handle_of(&own, type, false), to->index = INT32_MAX));
    TRIAL("freed", RX(INVALID_HANDLE), *to = handle_of(&freed, type, false));
    TRIAL("zeroed", RX(INVALID_HANDLE), memset(to, 0, sizeof *to));
    TRIAL("invalid",
          part->world_is_settled || fits(no_accessor, part->path) ? RX(INVALID_HANDLE) : RX(NULL_POINTER),
          *to = RX(INVALID_RIGID_BODY_HANDLE));
    TRIAL("other-dimension", RX(INVALID_HANDLE), to->world = (World *)moved(own.world, DIMENSION_BIT));
    if (part->world_is_settled) {
        TRIAL("foreign", RX(INVALID_HANDLE), *to = handle_of(&foreign, type, false));
    }
    return no_more;
}

static void scale(Real *values, size_t size, double factor) {
    for (size_t i = 0; i < size / sizeof(Real); i++)
        values[i] *= (Real)factor;
}

/* Powers of two change no digit, so the results have to be the same to the bit. */
static Trial spoil_length(const Part *part, int number) {
    size_t size = part->member->type->size;
    bool is_quaternion = DIM == 3 && is(part->member->type, "Rotation") && !fits(copied, part->path);
    bool is_direction = is_quaternion || fits(directions, part->path);
    TRIAL("zero", is_direction ? RX(INVALID_ARGUMENT) : HARMLESS, scale(part->at, size, 0));
    TRIAL("long", is_direction ? AS_GOOD : HARMLESS, scale(part->at, size, 0x1p100));
    TRIAL("short", is_direction ? AS_GOOD : HARMLESS,
          scale(part->at, size, is_quaternion ? 0x1p-30 : 0x1p-100));
    return no_more;
}

/* Puts the part's `number`th value in place. */
static Trial spoil(const Part *part, int number) {
    const Type *type = part->member->type;
    if (part->is_pointer)
        return spoil_pointer(part, number);
    switch (type->kind) {
    case REAL:
        return spoil_real(part->at, type->size, number);
    case HANDLE:
        return spoil_handle(part, number);
    case RECORD:
        return spoil_length(part, number);
    case FUNCTION_POINTER:
        TRIAL("null", RX(NULL_POINTER), memset(part->at, 0, type->size));
        return no_more;
    default:
        return spoil_integer(part, number);
    }
}

#endif
