/* Writes the recorder's page: the viewer, and then calls of the functions in viewer/recording.js.
 * Each frame is a script of its own, so the page of a program that crashed still plays. */
#ifndef RIPOSTE_PAGE_WRITER_H
#define RIPOSTE_PAGE_WRITER_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "page.h"

typedef struct RipostePage {
    FILE *file;
    int has_failed, has_arguments;
    /* The bits that do not yet fill a letter of base 64. */
    uint64_t bits;
    int bit_count;
    /* A call that further lines of its colour can join. */
    int has_open_lines;
    uint32_t line_color;
    /* A hash of each mesh that has been written. */
    uint64_t *meshes;
    size_t mesh_count, mesh_room;
} RipostePage;

/* The array with room for `count` items, the new ones zeroed. If memory runs out it is freed, with no room
 * left. */
static inline void *riposte_page_grow(RipostePage *page, void *items, size_t *room, size_t count,
                                      size_t size) {
    if (count <= *room)
        return items;
    void *grown = calloc(2 * count, size);
    if (grown && items)
        memcpy(grown, items, *room * size);
    free(items);
    *room = grown ? 2 * count : 0;
    page->has_failed |= !grown;
    return grown;
}

static inline void riposte_page_close_lines(RipostePage *page);

static inline void riposte_page_call(RipostePage *page, const char *function) {
    riposte_page_close_lines(page);
    fprintf(page->file, "R.%s(", function);
    page->has_arguments = 0;
}

static inline void riposte_page_end_call(RipostePage *page) {
    fputs(");\n", page->file);
}

static inline void riposte_page_argument(RipostePage *page, const char *start) {
    fprintf(page->file, "%s%s", page->has_arguments++ ? "," : "", start);
}

static inline void riposte_page_integer(RipostePage *page, size_t value) {
    riposte_page_argument(page, "");
    fprintf(page->file, "%lu", (unsigned long)value);
}

/* Whatever could end the string or the script is escaped. */
static inline void riposte_page_text(RipostePage *page, const char *text) {
    riposte_page_argument(page, "\"");
    for (; text && *text; text++) {
        int is_plain = (unsigned char)*text >= ' ' && !strchr("\"\\<", *text);
        if (is_plain)
            fputc(*text, page->file);
        else
            fprintf(page->file, "\\x%02x", (unsigned)*text);
    }
    fputc('"', page->file);
}

static inline void riposte_page_bits(RipostePage *page, uint64_t bits, int count) {
    page->bits = page->bits << count | bits;
    for (page->bit_count += count; page->bit_count >= 6; page->bit_count -= 6)
        fputc("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[page->bits >>
                                                                                     (page->bit_count - 6) &
                                                                                 63],
              page -> file);
}

/* An argument of bits or floats goes in base 64, which is short and does not depend on the locale. */
static inline void riposte_page_begin_bits(RipostePage *page) {
    riposte_page_argument(page, "\"");
}

static inline void riposte_page_float(RipostePage *page, double value) {
    float narrow = (float)value;
    uint32_t bits;
    memcpy(&bits, &narrow, sizeof bits);
    for (int byte = 0; byte < 4; byte++)
        riposte_page_bits(page, bits >> 8 * byte & 255, 8);
}

static inline void riposte_page_end_bits(RipostePage *page) {
    riposte_page_bits(page, 0, (6 - page->bit_count) % 6);
    fputc('"', page->file);
}

/* The lines' ends follow as floats, up to the next call. */
static inline void riposte_page_open_lines(RipostePage *page, uint32_t color) {
    if (page->has_open_lines && page->line_color == color)
        return;
    riposte_page_call(page, "line");
    riposte_page_integer(page, color);
    riposte_page_begin_bits(page);
    page->has_open_lines = 1;
    page->line_color = color;
}

static inline void riposte_page_close_lines(RipostePage *page) {
    if (!page->has_open_lines)
        return;
    page->has_open_lines = 0;
    riposte_page_end_bits(page);
    riposte_page_end_call(page);
}

static inline void riposte_page_floats(RipostePage *page, const double *values, size_t count) {
    riposte_page_begin_bits(page);
    for (size_t i = 0; i < count; i++)
        riposte_page_float(page, values[i]);
    riposte_page_end_bits(page);
}

/* A handle's generation, and the low and high halves of its object's user data. */
static inline void riposte_page_identity(RipostePage *page, uint32_t generation, const uint64_t *user_data) {
    riposte_page_integer(page, generation);
    fprintf(page->file, ",\"%llx\",\"%llx\"", (unsigned long long)user_data[0],
            (unsigned long long)user_data[1]);
}

/* The number of the mesh with this hash. It is `mesh_count` of before if the mesh is new. */
static inline size_t riposte_page_find_mesh(RipostePage *page, uint64_t hash) {
    size_t index = 0;
    while (index < page->mesh_count && page->meshes[index] != hash)
        index++;
    page->meshes =
        (uint64_t *)riposte_page_grow(page, page->meshes, &page->mesh_room, index + 1, sizeof hash);
    if (!page->meshes)
        page->mesh_count = 0;
    else if (index == page->mesh_count)
        page->meshes[page->mesh_count++] = hash;
    return index;
}

/* FNV-1a. */
static inline uint64_t riposte_page_hash(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3u;
    return hash;
}

static inline int riposte_page_open(RipostePage *page, const char *path, const char *title,
                                    size_t dimension) {
#ifdef _MSC_VER
    fopen_s(&page->file, path, "wb");
#else
    page->file = fopen(path, "wb");
#endif
    if (!page->file)
        return 0;
    for (size_t i = 0; i < sizeof riposte_page_lines / sizeof *riposte_page_lines; i++)
        fprintf(page->file, "%s\n", riposte_page_lines[i]);
    fputs("<script>\n", page->file);
    riposte_page_call(page, "begin");
    riposte_page_integer(page, dimension);
    riposte_page_text(page, title);
    riposte_page_end_call(page);
    return 1;
}

static inline void riposte_page_end_frame(RipostePage *page) {
    fputs("</script><script>\n", page->file);
    fflush(page->file);
}

/* Returns whether all was written. */
static inline int riposte_page_close(RipostePage *page) {
    riposte_page_close_lines(page);
    fputs("</script>\n", page->file);
    page->has_failed |= ferror(page->file);
    page->has_failed |= fclose(page->file);
    free(page->meshes);
    return !page->has_failed;
}

#endif
