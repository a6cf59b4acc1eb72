#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

void *skl_alloc(const skirl_allocator *allocator, size_t count, size_t item_bytes) {
    if (item_bytes != 0 && count > SIZE_MAX / item_bytes) {
        return NULL;
    }
    size_t bytes = count * item_bytes != 0 ? count * item_bytes : 1;
    if (!allocator->allocate) {
        return calloc(1, bytes);
    }
    void *memory = allocator->allocate(bytes, allocator->user);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void skl_free(const skirl_allocator *allocator, void *memory) {
    if (!allocator->release) {
        free(memory);
    } else if (memory) {
        allocator->release(memory, allocator->user);
    }
}

bool skl_reserve(const skirl_allocator *allocator, void *items, uint32_t *capacity, size_t count,
                 size_t item_bytes) {
    if (count <= *capacity) {
        return true;
    }
    if (count > UINT32_MAX / 2) {
        return false;
    }
    size_t wanted = count > (size_t)*capacity * 2 ? count : (size_t)*capacity * 2;
    void *larger = skl_alloc(allocator, wanted, item_bytes);
    if (!larger) {
        return false;
    }
    void *smaller = NULL;
    memcpy(&smaller, items, sizeof smaller);
    if (smaller) {
        memcpy(larger, smaller, *capacity * item_bytes);
        skl_free(allocator, smaller);
    }
    memcpy(items, &larger, sizeof larger);
    *capacity = (uint32_t)wanted;
    return true;
}

char *skl_copy_text(const skirl_allocator *allocator, const char *text, size_t length) {
    char *copy = skl_alloc(allocator, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}
