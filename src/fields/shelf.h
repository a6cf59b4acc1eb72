/* A world's baked surfaces. Each lasts while the host has its handle, a collider has it, or the
 * collider table still names it. */
#ifndef SKL_FIELDS_SHELF_H
#define SKL_FIELDS_SHELF_H

#include "base/handles.h"
#include "fields/bake.h"

typedef struct skl_bake skl_bake;

struct skl_bake {
    skl_samples samples;
    skl_bake *next;
    uint32_t colliders;
    bool has_handle;
    /* In a copy of the table on the GPU, its first row is so many before the buffer's end. 0 if the
     * table has no need of it. */
    uint32_t rows_from_end;
    uint32_t number, uses; /* While a snapshot is saved, and while one is loaded. */
};

static inline bool skl_bake_is_wanted(const skl_bake *bake) {
    return bake->has_handle || bake->colliders > 0;
}

typedef struct skl_shelf {
    const skirl_allocator *allocator;
    skl_handles handles; /* Of pointers to bakes. */
    skl_bake *first;
    uint32_t row_count; /* Of those that the table needs. */
    uint64_t version;   /* Changes when they do. */
    struct {
        skl_bake *bake;
    } * numbered; /* While a snapshot is loaded. */
    uint32_t numbered_count, numbered_capacity;
} skl_shelf;

skl_shelf skl_shelf_make(const skirl_allocator *allocator);
void skl_shelf_free(skl_shelf *shelf);

skl_oven skl_shelf_oven(const skl_shelf *shelf, skirl_error *error);

/* Keeps samples that were baked with the result `baked`. Their values are freed if it does not. */
skirl_result skl_shelf_add(skl_shelf *shelf, const skl_samples *samples, skirl_result baked,
                           uint64_t *id, skirl_error *error);
skirl_result skl_shelf_find(const skl_shelf *shelf, uint64_t id, skl_bake **bake,
                            skirl_error *error);
skirl_result skl_shelf_release(skl_shelf *shelf, uint64_t id, skirl_error *error);

/* Before the table is written: lays out the bakes that colliders have, and frees the unwanted. */
void skl_shelf_arrange(skl_shelf *shelf);

#endif
