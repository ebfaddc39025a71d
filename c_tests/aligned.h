/* Aligned blocks, for the tests' allocators. Windows has no aligned_alloc. */
#ifndef ALIGNED_H
#define ALIGNED_H

#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#define allocate_aligned _aligned_malloc
#define free_aligned _aligned_free
#else
static inline void *allocate_aligned(size_t size, size_t alignment) {
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}
#define free_aligned free
#endif

#endif
