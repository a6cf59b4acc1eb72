/* The cross-section of an inflow's stream: its shape's outline, seen along its velocity. */
#include "fluid/state.h"

#define AREA_SAMPLES 32U /* Along each side. */
#define RAY_STEPS 64U
#define RAY_SLACK 1.0e-3F /* Of the shape's size. */

/* The rectangle that holds the outline. */
typedef struct window {
    skirl_vec3 corner, across, up;
} window;

static window window_on(const skl_form *form, skirl_vec3 aim) {
    bool is_along_x = fabsf(aim.x) > 0.9F;
    skirl_vec3 other = {is_along_x ? 0.0F : 1.0F, 0, is_along_x ? 1.0F : 0.0F};
    skirl_vec3 up = skl_normalize(skl_cross(aim, other), other);
    skirl_vec3 across = skl_cross(up, aim);
    float left = skl_form_reach(form, skl_scale(across, -1));
    float below = skl_form_reach(form, skl_scale(up, -1));
    return (window){skl_add_scaled(skl_scale(across, -left), up, -below),
                    skl_scale(across, left + skl_form_reach(form, across)),
                    skl_scale(up, below + skl_form_reach(form, up))};
}

/* Sphere tracing. */
static bool ray_meets(const skl_form *form, skirl_vec3 place, skirl_vec3 aim) {
    float reach = skl_length(form->half_size);
    float along = -reach;
    for (uint32_t step = 0; step < RAY_STEPS && along <= reach; step++) {
        float gap = skl_form_gap(form, skl_add_scaled(place, aim, along));
        if (gap <= RAY_SLACK * reach) {
            return true;
        }
        along += gap;
    }
    return false;
}

/* Counts the points of a lattice over the window that lie in the outline. `sites` may be NULL. */
static uint32_t sample(const skl_form *form, skirl_vec3 aim, const window *frame, uint32_t columns,
                       uint32_t rows, skirl_vec3 *sites) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < rows; row++) {
        skirl_vec3 start =
            skl_add_scaled(frame->corner, frame->up, ((float)row + 0.5F) / (float)rows);
        for (uint32_t column = 0; column < columns; column++) {
            skirl_vec3 place =
                skl_add_scaled(start, frame->across, ((float)column + 0.5F) / (float)columns);
            if (!ray_meets(form, place, aim)) {
                continue;
            }
            if (sites) {
                sites[count] = place;
            }
            count++;
        }
    }
    return count;
}

skirl_result skl_shape_nozzle(const skl_fluid *fluid, const skl_form *form, skirl_vec3 aim,
                              skl_nozzle *nozzle) {
    const skl_fluids_desc *world = &fluid->owner->world;
    float spacing = fluid->outline.spacing;
    window frame = window_on(form, aim);
    float width = skl_length(frame.across);
    float height = skl_length(frame.up);
    float columns = skl_max(floorf(width / spacing + 0.5F), 1);
    float rows = skl_max(floorf(height / spacing + 0.5F), 1);
    if (columns * rows > (float)fluid->outline.capacity) {
        return SKL_FAIL(world->error, SKIRL_ERROR_LIMIT,
                        "scale makes a stream %.0f particles across; max_particles is %u",
                        columns * rows, fluid->outline.capacity);
    }
    if (!SKL_RESERVE(world->allocator, nozzle->sites, nozzle->site_capacity,
                     (size_t)(columns * rows))) {
        return SKL_OUT_OF_MEMORY(world->error, "an inflow");
    }
    nozzle->aim = aim;
    nozzle->site_count =
        sample(form, aim, &frame, (uint32_t)columns, (uint32_t)rows, nozzle->sites);
    if (nozzle->site_count == 0) {
        nozzle->sites[nozzle->site_count++] = (skirl_vec3){0, 0, 0};
    }
    /* The gap between layers makes the flow exactly the outline's area times the speed. */
    float covered = (float)sample(form, aim, &frame, AREA_SAMPLES, AREA_SAMPLES, NULL);
    float area = width * height * covered / (AREA_SAMPLES * AREA_SAMPLES);
    float volume = (float)nozzle->site_count * spacing * spacing * spacing;
    nozzle->layer_gap =
        skl_max(volume / skl_max(area, SKL_SWEEP_TINY), SKL_LEAST_LAYER_GAP * spacing);
    return SKIRL_OK;
}
