/* The public calls on wind zones. */
#include "fields/wind.h"
#include "world/world.h"

#define MOST_TURBULENCE 100
#define MOST_GUST_FREQUENCY 1000

void skirl_wind_init(skirl_wind_desc *desc, size_t size) {
    skirl_wind_desc defaults = {
        .direction = {1, 0, 0}, .strength = 5, .radius = 100, .turbulence = 0.3F};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result take_wind(skirl_world *world, const skirl_wind_desc *desc, skl_wind *wind) {
    skirl_error *error = &world->error;
    skirl_wind_desc full = skirl_wind_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_wind", desc, &full));
    SKL_TRY(skl_check_vec3(error, "position", full.position));
    SKL_TRY(skl_check_vec3(error, "direction", full.direction));
    SKL_TRY(
        skl_check_range(error, "strength", full.strength, -SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_range(error, "radius", full.radius, 0, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_range(error, "turbulence", full.turbulence, 0, MOST_TURBULENCE));
    SKL_TRY(skl_check_range(error, "gust_frequency", full.gust_frequency, 0, MOST_GUST_FREQUENCY));
    SKL_TRY(skl_check_range(error, "gust_strength", full.gust_strength, 0, SKL_MAX_MAGNITUDE));
    const skl_space *space = &world->space;
    full.direction = skl_normalize(skl_direction_in(space, full.direction), (skirl_vec3){0, 0, 0});
    full.strength /= space->units_per_metre;
    full.gust_strength /= space->units_per_metre;
    full.radius = skl_max(full.radius / space->units_per_metre, 1.0e-6F);
    *wind = (skl_wind){skl_point_sum(skl_point_in(space, full.position), world->origin), full};
    return SKIRL_OK;
}

skirl_result skirl_wind_create(skirl_world *world, const skirl_wind_desc *desc, skirl_wind *wind) {
    SKL_ENTER(world);
    skl_wind taken;
    SKL_TRY(take_wind(world, desc, &taken));
    if (world->winds.count == SKIRL_MAX_WINDS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT, "a world holds at most %d wind zones",
                        SKIRL_MAX_WINDS);
    }
    skirl_wind unwanted;
    skl_wind *made = skl_handles_add(&world->winds, wind ? &wind->id : &unwanted.id);
    if (!made) {
        return SKL_OUT_OF_MEMORY(&world->error, "a wind zone");
    }
    *made = taken;
    return SKIRL_OK;
}

static skirl_result find_wind(skirl_world *world, skirl_wind wind, skl_wind **found) {
    SKL_ENTER(world);
    *found = skl_handles_find(&world->winds, wind.id);
    if (!*found) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_STALE_HANDLE,
                        "the wind zone has been destroyed, or never was one of this world");
    }
    return SKIRL_OK;
}

skirl_result skirl_wind_set(skirl_world *world, skirl_wind wind, const skirl_wind_desc *desc) {
    skl_wind *found = NULL;
    SKL_TRY(find_wind(world, wind, &found));
    return take_wind(world, desc, found);
}

skirl_result skirl_wind_destroy(skirl_world *world, skirl_wind wind) {
    skl_wind *found = NULL;
    SKL_TRY(find_wind(world, wind, &found));
    skl_handles_remove(&world->winds, skl_handle_slot(wind.id));
    return SKIRL_OK;
}
