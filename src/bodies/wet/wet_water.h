/* What the passes that meet a fluid share. */
#ifndef SKL_BODIES_WET_WATER_H
#define SKL_BODIES_WET_WATER_H

#include "bodies/place.h"
#include "fields/berth.h"

/* Their first three slots: the berth, the grid's nodes and its table of pages. */
#define SKL_SHORE_SLOTS SKL_WRITE(SKL_GUEST(0)), SKL_WRITE(SKL_GUEST(1)), SKL_GUEST(2)

extern const skl_body_pass skl_soak_pass, skl_feel_particles_pass, skl_pose_particles_pass;
extern const skl_body_pass skl_feel_pieces_pass, skl_pose_pieces_pass;
extern const skl_body_pass skl_mark_pieces_pass, skl_mark_faces_pass;

static inline skl_berth *skl_berth_of(const skl_body_work *work) {
    return work->guests[0].memory;
}

/* From the bodies' frame. */
static inline skirl_vec3 skl_in_cells(const skl_basin *basin, skirl_vec3 base, skirl_vec3 offset) {
    return skl_scale(skl_add(skl_sub(base, basin->corner), offset), 1 / basin->cell_size);
}

static inline skirl_vec3 skl_grid_size(const skl_basin *basin) {
    skirl_vec3 pages = {(float)basin->pages.x, (float)basin->pages.y, (float)basin->pages.z};
    return skl_scale(pages, SKL_BASIN_PAGE_SIDE);
}

/* Whether a place has a page of the grid, as all within two cells of the fluid have. */
bool skl_has_page(const skl_body_work *work, skirl_vec3 cells);

typedef struct skl_water {
    skirl_vec3 velocity;
    float cover;
} skl_water;

skl_water skl_water_at(const skl_body_work *work, skirl_vec3 cells);

/* 0 at the dry cover and 1 at the sunk one, and on past that. */
static inline float skl_depth_share(float cover) {
    return skl_max((cover - SKL_DRY_COVER) / (SKL_SUNK_COVER - SKL_DRY_COVER), 0);
}

/* Gives the fluid there an impulse, in N·s. */
void skl_stir_water(const skl_body_work *work, skirl_vec3 cells, skirl_vec3 impulse);

/* The impulses of one exchange. `give` is the inverse of the body's mass. */
skirl_vec3 skl_water_lift(const skl_body_work *work, skl_water water, float volume);
skirl_vec3 skl_water_drag(const skl_basin *basin, skl_water water, const skl_hindrance *hindrance,
                          skirl_vec3 velocity, float give);

/* Clears four sums, and returns them. */
static inline skl_vec4 skl_take_berth_sums(skl_berth *berth, uint32_t at, float units) {
    const int32_t *sums = (const int32_t *)berth->words + at;
    skl_vec4 taken = {(float)sums[0] / units, (float)sums[1] / units, (float)sums[2] / units,
                      (float)sums[3] / units};
    memset(berth->words + at, 0, sizeof taken);
    return taken;
}

#endif
