/* The public calls on instances. */
#include "world/world.h"

#define LARGEST_PUFF 65504

void skirl_play_init(skirl_play_desc *desc, size_t size) {
    skirl_play_desc defaults = {.rotation = SKL_NO_ROTATION, .scale = 1, .emits = true};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_effect_play(skirl_world *world, skirl_effect effect, const skirl_play_desc *desc,
                               skirl_instance *instance) {
    SKL_ENTER(world);
    skirl_error *error = &world->error;
    skirl_play_desc full = skirl_play_defaults();
    skl_pose pose;
    SKL_TRY(skl_take_desc(error, "skirl_play", desc, &full));
    SKL_TRY(skl_pose_in(&world->space, full.position, full.rotation, &pose, error));
    SKL_TRY(
        skl_check_range(error, "scale", full.scale, SKL_LEAST_EFFECT_SCALE, SKL_MOST_EFFECT_SCALE));
    SKL_TRY(skl_check_range(error, "power", full.power, 0, SKL_MAX_MAGNITUDE));
    SKL_TRY(skl_check_color(error, "color", full.color));
    skirl_instance unwanted;
    return skl_effects_play(world->effects, effect, &full, pose, instance ? instance : &unwanted);
}

skirl_result skirl_effect_play_at(skirl_world *world, skirl_effect effect, skirl_vec3 position) {
    skirl_play_desc play = skirl_play_defaults();
    play.position = position;
    return skirl_effect_play(world, effect, &play, NULL);
}

static skirl_result find(skirl_world *world, skirl_instance instance, skl_instance **found) {
    SKL_ENTER(world);
    *found = skl_effects_instance(world->effects, instance);
    if (!*found) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_STALE_HANDLE,
                        "the instance has ended, or never was one of this world");
    }
    return SKIRL_OK;
}

skirl_result skirl_instance_move(skirl_world *world, skirl_instance instance, skirl_vec3 position,
                                 skirl_quat rotation) {
    skl_instance *found = NULL;
    SKL_TRY(find(world, instance, &found));
    return skl_pose_in(&world->space, position, rotation, skl_instance_target(found),
                       &world->error);
}

skirl_result skirl_instance_teleport(skirl_world *world, skirl_instance instance,
                                     skirl_vec3 position, skirl_quat rotation) {
    skl_instance *found = NULL;
    skl_pose pose;
    SKL_TRY(find(world, instance, &found));
    SKL_TRY(skl_pose_in(&world->space, position, rotation, &pose, &world->error));
    skl_instance_teleport(found, pose);
    return SKIRL_OK;
}

skirl_result skirl_instance_stop(skirl_world *world, skirl_instance instance) {
    skl_instance *found = NULL;
    SKL_TRY(find(world, instance, &found));
    skl_instance_stop(found);
    return SKIRL_OK;
}

skirl_result skirl_instance_destroy(skirl_world *world, skirl_instance instance) {
    skl_instance *found = NULL;
    SKL_TRY(find(world, instance, &found));
    skl_instance_remove(world->effects, found);
    return SKIRL_OK;
}

bool skirl_instance_is_alive(const skirl_world *world, skirl_instance instance) {
    return world && skl_effects_instance(world->effects, instance);
}

skirl_result skirl_instance_show(skirl_world *world, skirl_instance instance, uint32_t shown) {
    skl_instance *found = NULL;
    SKL_TRY(find(world, instance, &found));
    SKL_TRY(skl_check_range(&world->error, "shown", shown, 0, SKIRL_SHOW_ALL));
    skl_instance_show(found, shown);
    return SKIRL_OK;
}

skirl_result skirl_instance_lay(skirl_world *world, skirl_instance instance,
                                const skirl_segment *segments, uint32_t count,
                                uint64_t first_number) {
    skl_instance *found = NULL;
    SKL_TRY(find(world, instance, &found));
    uint64_t next = skl_instance_next_segment(found);
    uint64_t laid = next > first_number ? next - first_number : 0;
    if (laid >= count) {
        return SKIRL_OK;
    }
    SKL_TRY(SKL_REQUIRE(&world->error, segments));
    SKL_TRY(skl_instance_reserve_segments(world->effects, found, count - (uint32_t)laid));
    for (uint64_t i = laid; i < count; i++) {
        SKL_TRY(skl_check_vec3(&world->error, "segment.from", segments[i].from));
        SKL_TRY(skl_check_vec3(&world->error, "segment.to", segments[i].to));
    }
    for (uint64_t i = laid; i < count; i++) {
        skl_instance_lay(world->effects, found, first_number + i,
                         skl_point_in(&world->space, segments[i].from),
                         skl_point_in(&world->space, segments[i].to));
    }
    return SKIRL_OK;
}

static skirl_result check_puff(skirl_error *error, const skirl_puff *puff) {
    SKL_TRY(skl_check_vec3(error, "puff.position", puff->position));
    SKL_TRY(skl_check_vec3(error, "puff.velocity", puff->velocity));
    SKL_TRY(skl_check_range(error, "puff.lifetime", puff->lifetime, 0, SKIRL_MAX_LIFETIME));
    return skl_check_range(error, "puff.size", puff->size, 0, LARGEST_PUFF);
}

skirl_result skirl_instance_emit(skirl_world *world, skirl_instance instance,
                                 const skirl_puff *puffs, uint32_t count) {
    skl_instance *found = NULL;
    SKL_TRY(find(world, instance, &found));
    if (count == 0) {
        return SKIRL_OK;
    }
    SKL_TRY(SKL_REQUIRE(&world->error, puffs));
    SKL_TRY(skl_check_range(&world->error, "count", count, 0, SKIRL_MAX_QUEUED));
    float longest = 0;
    bool sized = false;
    for (uint32_t i = 0; i < count; i++) {
        SKL_TRY(check_puff(&world->error, &puffs[i]));
        longest = skl_max(longest, puffs[i].lifetime);
        sized |= puffs[i].size > 0;
    }
    SKL_TRY(skl_instance_reserve_puffs(world->effects, found, count, longest, sized));
    for (uint32_t i = 0; i < count; i++) {
        skirl_puff puff = puffs[i];
        puff.velocity = skl_vector_in(&world->space, puff.velocity);
        puff.size /= world->space.units_per_metre;
        skl_instance_emit(world->effects, found, &puff, skl_point_in(&world->space, puff.position));
    }
    return SKIRL_OK;
}
