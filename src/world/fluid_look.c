/* The public calls on a fluid's look. */
#include "world/fluid_look.h"

#include "world/world.h"

#define LEAST_RESOLUTION_SCALE 0.125
#define MOST_FILTER_ITERATIONS 8
#define LEAST_ABSORPTION_METRES 1.0e-6F

void skirl_fluid_look_init(skirl_fluid_look_desc *desc, size_t size) {
    skirl_fluid_look_desc defaults = {.resolution_scale = 0.5F, .filter_iterations = 2};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_look(skirl_error *error, const skirl_fluid_look_desc *look) {
    SKL_TRY(skl_check_range(error, "display", look->display, SKIRL_DISPLAY_SURFACE,
                            SKIRL_DISPLAY_HIDDEN));
    SKL_TRY(skl_check_color(error, "color", look->color));
    SKL_TRY(skl_check_color(error, "absorption_color", look->absorption_color));
    SKL_TRY(skl_check_color(error, "emissive", look->emissive));
    if (look->absorption_distance != 0) {
        SKL_TRY(skl_check_range(error, "absorption_distance", look->absorption_distance,
                                LEAST_ABSORPTION_METRES, SKL_MAX_MAGNITUDE));
    }
    SKL_TRY(skl_check_range(error, "resolution_scale", look->resolution_scale,
                            LEAST_RESOLUTION_SCALE, 1));
    return skl_check_range(error, "filter_iterations", look->filter_iterations, 0,
                           MOST_FILTER_ITERATIONS);
}

skirl_result skirl_fluid_set_look(skirl_world *world, skirl_fluid fluid,
                                  const skirl_fluid_look_desc *desc) {
    SKL_ENTER(world);
    skl_fluid_outline *outline = NULL;
    SKL_TRY(skl_fluids_find_outline(world->fluids, fluid, &outline));
    skirl_fluid_look_desc look = skirl_fluid_look_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_fluid_look", desc, &look));
    SKL_TRY(check_look(&world->error, &look));

    /* Views may need other shaders for it, or more room. */
    skirl_fluid_look_desc before = outline->look;
    outline->look = look;
    skirl_result result = skl_world_refit_views(world);
    if (result != SKIRL_OK) {
        outline->look = before;
    }
    return result;
}

skirl_result skirl_fluid_get_look(skirl_world *world, skirl_fluid fluid,
                                  skirl_fluid_look_desc *look) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, look));
    skl_fluid_outline *outline = NULL;
    SKL_TRY(skl_fluids_find_outline(world->fluids, fluid, &outline));
    skirl_fluid_look_desc full = skl_fluid_look(outline);
    skl_give_struct(look, look->size, &full, sizeof full);
    return SKIRL_OK;
}
