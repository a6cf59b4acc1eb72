#include "fields/shelf.h"

#include "base/alloc.h"
#include "skirl/fields.h"

skl_shelf skl_shelf_make(const skirl_allocator *allocator) {
    return (skl_shelf){allocator,
                       skl_handles_make(allocator, SKL_HANDLE_SURFACE, sizeof(skl_bake *))};
}

static void discard(const skl_shelf *shelf, skl_bake **link) {
    skl_bake *bake = *link;
    *link = bake->next;
    skl_free(shelf->allocator, bake->samples.values);
    skl_free(shelf->allocator, bake);
}

void skl_shelf_free(skl_shelf *shelf) {
    while (shelf->first) {
        discard(shelf, &shelf->first);
    }
    skl_handles_free(&shelf->handles);
    skl_free(shelf->allocator, shelf->numbered);
}

static void discard_unwanted(skl_shelf *shelf) {
    for (skl_bake **link = &shelf->first; *link;) {
        if (skl_bake_is_wanted(*link) || (*link)->rows_from_end > 0) {
            link = &(*link)->next;
        } else {
            discard(shelf, link);
        }
    }
}

skl_oven skl_shelf_oven(const skl_shelf *shelf, skirl_error *error) {
    uint32_t room = SKIRL_MAX_SURFACE_SAMPLES;
    for (const skl_bake *bake = shelf->first; bake; bake = bake->next) {
        room -= skl_bake_is_wanted(bake) ? 4 * skl_sample_rows(&bake->samples) : 0;
    }
    return (skl_oven){shelf->allocator, room, error};
}

skirl_result skl_shelf_add(skl_shelf *shelf, const skl_samples *samples, skirl_result baked,
                           uint64_t *id, skirl_error *error) {
    skl_bake *bake = baked == SKIRL_OK ? skl_alloc(shelf->allocator, 1, sizeof *bake) : NULL;
    skl_bake **item = bake ? (skl_bake **)skl_handles_add(&shelf->handles, id) : NULL;
    if (!item) {
        skl_free(shelf->allocator, bake);
        skl_free(shelf->allocator, samples->values);
        return baked == SKIRL_OK ? SKL_OUT_OF_MEMORY(error, "a surface") : baked;
    }
    *bake = (skl_bake){*samples, shelf->first, .has_handle = true};
    *item = bake;
    shelf->first = bake;
    return SKIRL_OK;
}

skirl_result skl_shelf_find(const skl_shelf *shelf, uint64_t id, skl_bake **bake,
                            skirl_error *error) {
    skl_bake **item = (skl_bake **)skl_handles_find(&shelf->handles, id);
    if (!item) {
        return SKL_FAIL(error, SKIRL_ERROR_STALE_HANDLE, "the surface is gone, or never was");
    }
    *bake = *item;
    return SKIRL_OK;
}

skirl_result skl_shelf_release(skl_shelf *shelf, uint64_t id, skirl_error *error) {
    skl_bake *bake = NULL;
    SKL_TRY(skl_shelf_find(shelf, id, &bake, error));
    skl_handles_remove(&shelf->handles, skl_handle_slot(id));
    bake->has_handle = false;
    discard_unwanted(shelf);
    return SKIRL_OK;
}

void skl_shelf_arrange(skl_shelf *shelf) {
    bool has_changed = false;
    shelf->row_count = 0;
    for (skl_bake *bake = shelf->first; bake; bake = bake->next) {
        shelf->row_count += bake->colliders > 0 ? skl_sample_rows(&bake->samples) : 0;
        uint32_t place = bake->colliders > 0 ? shelf->row_count : 0;
        has_changed = has_changed || place != bake->rows_from_end;
        bake->rows_from_end = place;
    }
    shelf->version += has_changed;
    discard_unwanted(shelf);
}
