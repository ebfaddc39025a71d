/* The C interface as data: every type, field, function and argument, from the generated list. */
#ifndef ARGUMENTS_TYPES_H
#define ARGUMENTS_TYPES_H

#include "../harness.h"

#ifdef RAPIER_DIM2
#define INTERFACE "interface2d.h"
#else
#define INTERFACE "interface3d.h"
#endif

typedef enum { VALUE, READ, WRITTEN } Form;
typedef enum { REAL, BOOLEAN, BITS, SIZE, NUMBER, NOTHING, FUNCTION_POINTER, TOKEN, HANDLE, RECORD } Kind;

typedef struct Type Type;

/* A field or an argument. An array's `size` covers all its elements. */
typedef struct {
    const char *owner, *name, *type_name;
    Form form;
    size_t offset, size;
    const Type *type;
} Member;

struct Type {
    const char *name;
    Kind kind;
    size_t size;
    const char *alias_of;
    const Member *members;
    size_t count;
};

typedef struct {
    Type arguments;
    bool can_fail;
    Member reply;
    void (*call)(void *arguments, void *reply);
} Function;

#define STRUCT(type)
#define OPAQUE_TYPE(type)
#define CALLBACK_TYPE(type)
#define ALIAS(type, other)
#define FIELD(owner, name, type, form)
#define ARGUMENT(owner, name, type, form)
#define FUNCTION(name, can_fail, Reply, type, form, members, values)                                         \
    typedef struct {                                                                                         \
        members char end;                                                                                    \
    } Of##name;                                                                                              \
    static void call_##name(void *arguments, void *reply) {                                                  \
        Of##name *a = arguments;                                                                             \
        (void)a;                                                                                             \
        *(Reply *)reply = rx(name) values;                                                                   \
    }
#include INTERFACE

#undef FUNCTION
#define FUNCTION(name, can_fail, Reply, type, form, members, values)                                         \
    {{#name, RECORD, sizeof(Of##name), NULL, NULL, 0},                                                       \
     can_fail,                                                                                               \
     {"", "", #type, form, 0, sizeof(Reply), NULL},                                                          \
     call_##name},
static Function functions[] = {
#include INTERFACE
};

#undef FUNCTION
#undef FIELD
#undef ARGUMENT
#define FUNCTION(name, can_fail, Reply, type, form, members, values)
#define PLACED(Owner, name) offsetof(Owner, name), sizeof(((Owner *)0)->name), NULL
#define FIELD(owner, name, type, form) {#owner, #name, #type, form, PLACED(owner, name)},
#define ARGUMENT(owner, name, type, form) {#owner, #name, #type, form, PLACED(Of##owner, name)},
static Member members[] = {
#include INTERFACE
};

#undef FIELD
#undef ARGUMENT
#undef STRUCT
#undef OPAQUE_TYPE
#undef CALLBACK_TYPE
#undef ALIAS
#define FIELD(owner, name, type, form)
#define ARGUMENT(owner, name, type, form)
#define STRUCT(type) {#type, RECORD, sizeof(type), NULL, NULL, 0},
#define OPAQUE_TYPE(type) {#type, TOKEN, sizeof(void *), NULL, NULL, 0},
#define CALLBACK_TYPE(type) {#type, FUNCTION_POINTER, sizeof(type), NULL, NULL, 0},
#define ALIAS(type, other) {#type, NOTHING, 0, #other, NULL, 0},
#define PLAIN(name, kind, type) {name, kind, sizeof(type), NULL, NULL, 0}
static Type types[] = {
    PLAIN("Real", REAL, Real),
    PLAIN("float", REAL, float),
    PLAIN("double", REAL, double),
    PLAIN("Bool", BOOLEAN, Rx(Bool)),
    PLAIN("uint8_t", BITS, uint8_t),
    PLAIN("uint16_t", BITS, uint16_t),
    PLAIN("uint32_t", BITS, uint32_t),
    PLAIN("Status", BITS, Rx(Status)),
    PLAIN("size_t", SIZE, size_t),
    PLAIN("uint64_t", NUMBER, uint64_t),
    PLAIN("int8_t", NUMBER, int8_t),
    PLAIN("int32_t", BITS, int32_t),
    PLAIN("VoxelCoord", NUMBER, Rx(VoxelCoord)),
    PLAIN("void", NOTHING, char),
    PLAIN("char", NOTHING, char),
#include INTERFACE
};

/* Whether `text` fits one of the space-separated patterns, in which `*` stands for anything. */
static bool fits_one(const char *pattern, const char *text) {
    for (; *pattern && *pattern != ' '; pattern++, text++) {
        if (*pattern == '*')
            return fits_one(pattern + 1, text) || (*text && fits_one(pattern, text + 1));
        if (*pattern != *text)
            return false;
    }
    return !*text;
}

static bool fits(const char *patterns, const char *text) {
    for (const char *next = patterns; next; next = strchr(next, ' '), next = next ? next + 1 : NULL)
        if (fits_one(next, text))
            return true;
    return false;
}

static const char *unprefixed(const char *name) {
    return name[0] == 'R' && name[1] == '0' + DIM ? name + 2 : name;
}

static bool is(const Type *type, const char *name) {
    return !strcmp(type->name, name);
}

static const Type *type_named(const char *name) {
    for (size_t i = 0; i < COUNT(types); i++)
        if (is(&types[i], unprefixed(name)))
            return types[i].alias_of ? type_named(types[i].alias_of) : &types[i];
    FAIL("the type %s needs a line in `types`", name);
}

static void adopt_members(Type *type, const char *owner) {
    for (size_t i = 0; i < COUNT(members); i++)
        if (!strcmp(members[i].owner, owner) && !type->count++)
            type->members = &members[i];
}

static void link_types(void) {
    for (size_t i = 0; i < COUNT(types); i++) {
        adopt_members(&types[i], types[i].name);
        types[i].name = unprefixed(types[i].name);
        if (fits("*Handle", types[i].name))
            types[i].kind = HANDLE;
    }
    for (size_t i = 0; i < COUNT(members); i++)
        members[i].type = type_named(members[i].type_name);
    for (size_t i = 0; i < COUNT(functions); i++) {
        adopt_members(&functions[i].arguments, functions[i].arguments.name);
        functions[i].reply.type = type_named(functions[i].reply.type_name);
    }
}

/* Room for any argument list or reply. */
typedef union {
    char bytes[2048];
    void *pointer;
    double aligned;
    uint64_t also_aligned;
} Block;

static const Function *function_named(const char *prefix, const char *name) {
    size_t length = strlen(prefix);
    for (size_t i = 0; i < COUNT(functions); i++) {
        const char *own = functions[i].arguments.name;
        if (own[0] == prefix[0] && !strncmp(own, prefix, length) && !strcmp(own + length, name))
            return &functions[i];
    }
    return NULL;
}

#endif
