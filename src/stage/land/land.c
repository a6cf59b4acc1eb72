#include "stage/land/land.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

struct skl_land {
    uint32_t count;
};

skirl_result skl_land_create(skirl_stage *stage) {
    stage->land = skl_alloc(&stage->world->allocator, 1, sizeof *stage->land);
    if (!stage->land) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_land_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->land);
}

uint64_t skl_land_version(const skirl_stage *stage) {
    return stage->land->count;
}

bool skl_land_is_empty(const skirl_stage *stage) {
    return stage->land->count == 0;
}

bool skl_land_has_grass(const skirl_stage *stage) {
    return !skl_land_is_empty(stage);
}

void skl_land_update(skirl_stage *stage) {
    (void)stage;
}

void skl_land_cull(skirl_stage *stage, const skl_layer_pass *pass) {
    (void)stage;
    (void)pass;
}

void skl_land_draw(skirl_stage *stage, const skl_layer_pass *pass) {
    (void)stage;
    (void)pass;
}

void skl_land_resolve(skirl_stage *stage, const skl_shot *shot) {
    (void)stage;
    (void)shot;
}

void skl_land_shade_sun(skirl_stage *stage, skl_shot *shot) {
    shot->sun_share = stage->white;
}
