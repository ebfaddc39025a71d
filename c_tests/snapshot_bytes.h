/* Snapshots as arrays that a test may change, going only by what the manual says of the format. */
#ifndef SNAPSHOT_BYTES_H
#define SNAPSHOT_BYTES_H

#include "harness.h"

/* Offsets. */
enum { VERSION = 8, DIMENSION = 12, REAL_SIZE = 13, REVISION = 14, LENGTH = 16, CHECKSUM = 24 };
enum { HEADER_CHECKSUM = 28, LOGICAL_LENGTH = 32, SECTIONS = 40 };

/* `data` is from malloc, with room for 64 bytes more. */
typedef struct Blob {
    uint8_t *data;
    size_t count;
} Blob;

static inline Blob blob_of(const uint8_t *data, size_t count) {
    Blob blob = {calloc(count + 64, 1), count};
    memcpy(blob.data, data, count);
    return blob;
}

static inline Blob snapshot_of(const World *world) {
    Rx(Bytes) *bytes = rx(SerializeWorld)(world);
    Rx(ByteView) view = rx(Bytes_Data)(bytes);
    Blob blob = blob_of(view.data, view.count);
    rx(FreeBytes)(bytes);
    return blob;
}

static inline World *world_of(Blob blob) {
    return rx(DeserializeWorld)(blob.data, blob.count);
}

static inline uint64_t number_at(Blob blob, size_t offset, int size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | blob.data[offset + size];
    return value;
}

static inline void put_number(Blob blob, size_t offset, int size, uint64_t value) {
    for (int i = 0; i < size; i++)
        blob.data[offset + i] = (uint8_t)(value >> 8 * i);
}

static inline uint32_t crc32_of(const uint8_t *data, size_t count) {
    static uint32_t table[256];
    for (uint32_t byte = 1; !table[255]; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1) * 0xedb88320u;
        table[byte] = remainder;
    }
    uint32_t crc = 0xffffffffu;
    while (count--)
        crc = crc >> 8 ^ table[(crc ^ *data++) & 255];
    return ~crc;
}

/* Makes the length and both checksums right again. */
static inline void mend(Blob blob) {
    put_number(blob, LENGTH, 8, blob.count);
    put_number(blob, CHECKSUM, 4, crc32_of(blob.data + LOGICAL_LENGTH, blob.count - LOGICAL_LENGTH));
    put_number(blob, HEADER_CHECKSUM, 4, crc32_of(blob.data, HEADER_CHECKSUM));
}

static inline size_t caches_offset(Blob blob) {
    return SECTIONS + (size_t)number_at(blob, LOGICAL_LENGTH, 8);
}

/* The snapshot as another engine revision would see it. */
static inline World *world_without_caches(Blob blob) {
    Blob foreign = blob_of(blob.data, blob.count);
    put_number(foreign, REVISION, 2, 0xffff);
    mend(foreign);
    World *world = world_of(foreign);
    free(foreign.data);
    return world;
}

/* Where the section's contents begin, or 0. */
static inline size_t section_offset(Blob blob, const char *tag) {
    for (size_t at = SECTIONS; at < caches_offset(blob); at += 12 + (size_t)number_at(blob, at + 4, 8))
        if (memcmp(blob.data + at, tag, 4) == 0)
            return at + 12;
    return 0;
}

static inline int same_section(Blob a, Blob b, const char *tag) {
    size_t in_a = section_offset(a, tag), in_b = section_offset(b, tag);
    return in_a && in_b && number_at(a, in_a - 8, 8) == number_at(b, in_b - 8, 8) &&
           memcmp(a.data + in_a, b.data + in_b, (size_t)number_at(a, in_a - 8, 8)) == 0;
}

static inline int has_bytes(const World *world, Blob expected) {
    Blob actual = snapshot_of(world);
    int same = actual.count == expected.count && memcmp(actual.data, expected.data, actual.count) == 0;
    free(actual.data);
    return same;
}

#endif
