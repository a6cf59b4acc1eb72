/* The public calls on a host's lights. Each group has a range of one store. */
#include "draw/view.h"

#include "base/alloc.h"
#include "base/error.h"

#include <string.h>

#define MOST_LUMENS 1.0e9
#define MOST_BEAM 100

void skirl_light_init(skirl_light_desc *desc, size_t size) {
    skirl_light_desc defaults = {.lumens = 800,
                                 .color = {1, 1, 1, 1},
                                 .length = 1,
                                 .angle = (float)(SKL_PI / 4),
                                 .penumbra = 0.5F,
                                 .beam = 1,
                                 .lux = 20};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_light(skirl_error *error, const skirl_light_desc *light) {
    const skl_range_row rows[] = {
        {"type", light->type, SKIRL_LIGHT_POINT, SKIRL_LIGHT_DIRECTIONAL},
        {"lumens", light->lumens, 0, MOST_LUMENS},
        {"candela", light->candela, 0, MOST_LUMENS},
        {"kelvin", light->kelvin, light->kelvin == 0 ? 0 : 1000, 15000},
        {"range", light->range, 0, SKL_MAX_MAGNITUDE},
        {"radius", light->radius, 0, SKL_MAX_MAGNITUDE},
        {"length", light->length, 0, SKL_MAX_MAGNITUDE},
        {"angle", light->angle, 0, (float)SKL_PI},
        {"penumbra", light->penumbra, 0, 1},
        {"flicker", light->flicker, 0, 1},
        {"beam", light->beam, 0, MOST_BEAM},
        {"lux", light->lux, 0, MOST_LUMENS},
    };
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    SKL_TRY(skl_check_vec3(error, "position", light->position));
    SKL_TRY(skl_check_vec3(error, "direction", light->direction));
    return skl_check_color(error, "color", light->color);
}

static skirl_result fill_light(skirl_error *error, const skirl_light_desc *lights, uint32_t index,
                               skirl_light_desc *full) {
    const void *given = (const unsigned char *)lights + index * lights->size;
    *full = skirl_light_defaults();
    return skl_take_desc(error, "skirl_light", given, full);
}

skirl_result skl_take_light(skirl_error *error, const skirl_light_desc *lights, uint32_t index,
                            skirl_light_desc *full) {
    if (fill_light(error, lights, index, full) != SKIRL_OK ||
        check_light(error, full) != SKIRL_OK) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "lights[%u]: %s", index, error->message);
    }
    return SKIRL_OK;
}

static skirl_result check_lights(skirl_error *error, const skirl_light_desc *lights,
                                 uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        skirl_light_desc full;
        SKL_TRY(skl_take_light(error, lights, i, &full));
        if (full.type == SKIRL_LIGHT_DIRECTIONAL || full.cast_shadows) {
            return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                            "lights[%u]: a group cannot hold a light that is directional or has "
                            "cast_shadows; give it to skirl_stage_set_key_lights",
                            i);
        }
    }
    return SKIRL_OK;
}

static skl_light_source source_in(const skl_space *space, skirl_light_desc light) {
    light.position = skl_vector_in(space, light.position);
    light.direction = skl_direction_in(space, light.direction);
    light.range /= space->units_per_metre;
    light.radius /= space->units_per_metre;
    light.length /= space->units_per_metre;
    return skl_light_source_of(&light, 1);
}

/* Until lights are next given, a shift of the world's origin is only an offset. */
static void follow_origin(const skirl_world *world, skl_host_lights *all) {
    skirl_vec3 shift = skl_point_offset(all->origin, world->origin);
    all->origin = world->origin;
    if (skl_dot(shift, shift) > 0) {
        for (uint32_t i = 0; i < all->store.count; i++) {
            skl_light *light = &all->store.list[i].light;
            light->start = skl_add(light->start, shift);
            light->end = skl_add(light->end, shift);
        }
        skl_light_store_touch(&all->store, 0, all->store.count);
    }
}

static skl_host_lights *lights_of(const skirl_world *world) {
    skl_drawing *drawing = world->drawing.state;
    return drawing ? &drawing->lights : NULL;
}

uint32_t skl_world_light_count(const skirl_world *world) {
    return world->drawing.state ? lights_of(world)->count : 0;
}

uint32_t skl_world_light_edits(const skirl_world *world) {
    return world->drawing.state ? lights_of(world)->edits : 0;
}

static bool replace_bytes(void *held, const void *given, size_t size) {
    bool differs = memcmp(held, given, size) != 0;
    memcpy(held, given, size);
    return differs;
}

static skirl_result find_group(skirl_world *world, skirl_lights handle, skl_light_group **group) {
    SKL_ENTER(world);
    *group = world->drawing.state ? skl_handles_find(&lights_of(world)->groups, handle.id) : NULL;
    return *group ? SKIRL_OK
                  : SKL_FAIL(&world->error, SKIRL_ERROR_STALE_HANDLE,
                             "there is no such group of lights");
}

skirl_result skirl_lights_create(skirl_world *world, uint32_t capacity, skirl_lights *group) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, group));
    SKL_TRY(skl_check_range(&world->error, "capacity", capacity, 1, SKIRL_MAX_LIGHTS));
    SKL_TRY(skl_drawing_need_device(world, "a light"));
    SKL_TRY(skl_drawing_attach(world));
    skl_host_lights *all = lights_of(world);
    uint32_t first = all->store.count;
    if (first + capacity > SKIRL_MAX_LIGHTS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "capacity is %u, and other groups have %u; a world's limit is %u lights",
                        capacity, first, SKIRL_MAX_LIGHTS);
    }
    SKL_TRY(skl_light_store_reserve(world, &all->store, first + capacity));
    if (!skl_handles_reserve(&all->groups, 1)) {
        return SKL_OUT_OF_MEMORY(&world->error, "lights");
    }
    all->store.count += capacity;
    skirl_result result = skl_world_refit_views(world);
    if (result != SKIRL_OK) {
        all->store.count = first;
        return result;
    }
    memset(all->store.list + first, 0, capacity * sizeof *all->store.list);
    skl_light_store_touch(&all->store, first, first + capacity);
    *(skl_light_group *)skl_handles_add(&all->groups, &group->id) =
        (skl_light_group){first, capacity};
    return SKIRL_OK;
}

skirl_result skirl_lights_set(skirl_world *world, skirl_lights group,
                              const skirl_light_desc *lights, uint32_t count) {
    skl_light_group *found = NULL;
    SKL_TRY(find_group(world, group, &found));
    SKL_TRY(skl_check_range(&world->error, "count", count, 0, found->capacity));
    SKL_TRY(count > 0 ? SKL_REQUIRE(&world->error, lights) : SKIRL_OK);
    SKL_TRY(check_lights(&world->error, lights, count));
    skl_host_lights *all = lights_of(world);
    follow_origin(world, all);
    skl_light_source *sources = all->store.list + found->first;
    uint32_t changed = skl_max_u32(count, found->count);
    memset(sources + count, 0, (changed - count) * sizeof *sources);
    for (uint32_t i = 0; i < count; i++) {
        skirl_light_desc full;
        fill_light(NULL, lights, i, &full);
        skl_light_source source = source_in(&world->space, full);
        source.seed = skl_handle_slot(group.id) * SKIRL_MAX_LIGHTS + i;
        all->edits += replace_bytes(&sources[i], &source, sizeof source);
    }
    all->edits += count != found->count;
    skl_light_store_touch(&all->store, found->first, found->first + changed);
    all->count += count - found->count;
    found->count = count;
    return SKIRL_OK;
}

skirl_result skirl_lights_destroy(skirl_world *world, skirl_lights group) {
    skl_light_group *found = NULL;
    SKL_TRY(find_group(world, group, &found));
    skl_light_group gone = *found;
    skl_host_lights *all = lights_of(world);
    skl_handles_remove(&all->groups, skl_handle_slot(group.id));
    for (uint32_t slot = 0; slot < all->groups.slots; slot++) {
        skl_light_group *other = skl_handles_at(&all->groups, slot);
        if (other && other->first > gone.first) {
            other->first -= gone.capacity;
        }
    }
    skl_light_store *store = &all->store;
    all->count -= gone.count;
    all->edits += gone.count > 0;
    store->count -= gone.capacity;
    memmove(store->list + gone.first, store->list + gone.first + gone.capacity,
            (store->count - gone.first) * sizeof *store->list);
    skl_light_store_touch(store, gone.first, store->count);
    return SKIRL_OK;
}
