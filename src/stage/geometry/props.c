#include "stage/geometry/props.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "stage/materials/materials.h"
#include "world/world.h"

#include <string.h>

#define THINNEST_METRES 1.0e-5F
#define PATTERN_DARKENING 0.4F /* A pattern's colour, unless it is given. */
#define FAINTEST_SHADOW_CASTER 0.5F

_Static_assert(SKL_PATTERN_NONE == SKL_STAGE_PLAIN && SKL_PATTERN_STRIPES == SKL_STAGE_STRIPES,
               "shaders know a pattern by the scene's number for it");

static float thickness(float scale) {
    return skl_max(fabsf(scale), THINNEST_METRES);
}

static uint32_t flags_of(const skirl_stage *stage, const skl_prop *prop) {
    const skl_stage_instance *look = &prop->instance;
    uint32_t traits = skl_material_traits(stage, look->material);
    bool is_solid = look->color.a >= 1 && !(traits & SKL_MATERIAL_GLASS);
    bool stops_light = look->color.a >= FAINTEST_SHADOW_CASTER && !(traits & SKL_MATERIAL_GLASS);
    bool is_two_sided = skl_mesh_at(&stage->roster->meshes, prop->mesh)->is_two_sided ||
                        (traits & SKL_MATERIAL_TWO_SIDED && prop->shape != SKIRL_PRIMITIVE_PLANE);
    return (is_solid ? SKL_PROP_SOLID : 0) | (!is_solid && look->color.a > 0 ? SKL_PROP_GLASS : 0) |
           (prop->casts_shadows && stops_light ? SKL_PROP_CASTS_SHADOWS : 0) |
           (traits & SKL_MATERIAL_CUT_OUT ? SKL_PROP_CUT_OUT : 0) |
           (is_two_sided ? SKL_PROP_TWO_SIDED : 0) |
           (prop->shape != SKL_MODEL && skl_peak(look->glow) > 0 ? SKL_PROP_NEON : 0);
}

static void set_glow(skl_prop *prop, skirl_vec3 glow) {
    bool is_round = prop->shape == SKIRL_PRIMITIVE_SPHERE ||
                    prop->shape == SKIRL_PRIMITIVE_CAPSULE || prop->shape == SKIRL_PRIMITIVE_TORUS;
    prop->instance.glow = glow;
    prop->instance.core = is_round ? skl_clamp(skl_peak(glow) - 1, 0, 1) : 0;
}

skl_prop skl_make_prop(const skirl_stage *stage, uint32_t mesh, const skirl_mesh_look_desc *look,
                       uint32_t material, const skl_finish *finish, uint32_t id) {
    skirl_vec3 darker = skl_scale(skl_rgb(look->color), PATTERN_DARKENING);
    bool is_even = finish->pattern == SKL_PATTERN_NONE &&
                   !(skl_material_traits(stage, material) & SKL_MATERIAL_GLOWS_UNEVENLY);
    skl_prop prop = {.instance = {.mesh = skl_mesh_at(&stage->roster->meshes, mesh)->words.first,
                                  .material = material,
                                  .seed = skl_hash(id),
                                  .pattern = finish->pattern,
                                  .color = look->color,
                                  .roughness = look->roughness,
                                  .pattern_color = skl_said_color(finish->pattern_color, darker),
                                  .pattern_size = thickness(finish->pattern_size),
                                  .metallic = look->metallic,
                                  .wetness = finish->wetness},
                     .shape = skl_min_u32(mesh, SKL_MODEL),
                     .mesh = mesh,
                     .object = SKL_NO_OBJECT,
                     .pattern = finish->pattern,
                     .casts_light = finish->cast_light && is_even,
                     .casts_shadows = finish->cast_shadows,
                     .id = id,
                     .flicker = finish->flicker,
                     .steady_glow = skl_rgb(look->emissive)};
    set_glow(&prop, prop.steady_glow);
    prop.instance.flags =
        flags_of(stage, &prop) | (finish->cast_light && !is_even ? SKL_PROP_SPILLS : 0);
    return prop;
}

void skl_place_prop(const skl_roster *roster, skl_prop *prop, const skirl_prop_pose *pose,
                    bool jumps) {
    skl_stage_instance *instance = &prop->instance;
    if (prop->moved_before != roster->picture) {
        prop->earlier =
            (skl_earlier_pose){instance->position, true, instance->rotation, instance->scale};
    }
    prop->moved_before = jumps ? 0 : roster->picture;

    const skl_stored_mesh *mesh = skl_mesh_at(&roster->meshes, prop->mesh);
    skirl_vec3 scale = pose->scale;
    skirl_vec3 size = {thickness(scale.x), thickness(scale.y), thickness(scale.z)};
    instance->position = pose->position;
    instance->rotation = pose->rotation;
    prop->size = skl_mul(size, mesh->size);
    if (prop->shape == SKL_MODEL) {
        instance->scale = (skirl_vec3){copysignf(size.x, scale.x), copysignf(size.y, scale.y),
                                       copysignf(size.z, scale.z)};
        instance->position = skl_add(
            pose->position, skl_rotate(pose->rotation, skl_mul(mesh->centre, instance->scale)));
    } else {
        skl_shape_fit fit = skl_fit_shape(prop->shape, size);
        instance->scale = fit.scale;
        instance->cap_offset = fit.cap_offset;
        instance->bevel = fit.bevel;
    }
}

skirl_result skl_props_reserve(skirl_stage *stage, uint64_t count) {
    skirl_world *world = stage->world;
    if (count > SKIRL_MAX_PROPS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "the stage would have %llu props; the limit is %u",
                        (unsigned long long)count, SKIRL_MAX_PROPS);
    }
    return SKL_RESERVE(&world->allocator, stage->set.props, stage->set.prop_capacity, count)
               ? SKIRL_OK
               : SKL_OUT_OF_MEMORY(&world->error, "the stage's props");
}

static void file_hosted(skirl_stage *stage, uint32_t index) {
    uint32_t *place = skl_handles_item(&stage->roster->handles, stage->set.props[index].slot);
    *place = index;
}

static void shift_hosted(skirl_stage *stage, uint32_t from, uint32_t to) {
    if (from != to) {
        stage->set.props[to] = stage->set.props[from];
        file_hosted(stage, to);
    }
}

void skl_props_insert(skirl_stage *stage, const skl_prop *prop, bool moves) {
    skl_roster *roster = stage->roster;
    uint32_t index = roster->host_end++;
    if (!moves) {
        shift_hosted(stage, stage->set.still_count, index);
        index = stage->set.still_count++;
        roster->is_still_stale = true;
    }
    stage->set.props[index] = *prop;
    file_hosted(stage, index);
    roster->is_moving_stale = true;
}

void skl_props_erase(skirl_stage *stage, uint32_t index) {
    skl_roster *roster = stage->roster;
    if (index < stage->set.still_count) {
        shift_hosted(stage, --stage->set.still_count, index);
        index = stage->set.still_count;
        roster->is_still_stale = true;
    }
    shift_hosted(stage, --roster->host_end, index);
    roster->is_moving_stale = true;
}

void skl_props_replace_scenes(skirl_stage *stage, const skl_prop *stills, uint32_t count) {
    skl_roster *roster = stage->roster;
    skl_set *set = &stage->set;
    uint32_t hosted = roster->handles.count;
    if (count + hosted > 0) {
        memmove(set->props + count, set->props + roster->scene_still_count,
                hosted * sizeof *stills);
        memcpy(set->props, stills, count * sizeof *stills);
    }
    set->still_count += count - roster->scene_still_count;
    roster->scene_still_count = count;
    roster->host_end = count + hosted;
    for (uint32_t index = count; index < roster->host_end; index++) {
        file_hosted(stage, index);
    }
    roster->is_still_stale = true;
    roster->is_moving_stale = true;
}

static void bound_stills(skl_set *set) {
    set->still_low = set->still_count > 0 ? set->props->instance.position : (skirl_vec3){0};
    set->still_high = set->still_low;
    for (uint32_t i = 0; i < set->still_count; i++) {
        const skl_prop *prop = &set->props[i];
        skirl_quat turn = prop->instance.rotation;
        skirl_vec3 reach = {skl_dot(prop->size, skl_along_axes(turn, (skirl_vec3){0.5F, 0, 0})),
                            skl_prop_half_height(prop),
                            skl_dot(prop->size, skl_along_axes(turn, (skirl_vec3){0, 0, 0.5F}))};
        set->still_low = skl_lesser(set->still_low, skl_sub(prop->instance.position, reach));
        set->still_high = skl_greater(set->still_high, skl_add(prop->instance.position, reach));
    }
}

static void settle_movers(skl_roster *roster, skl_set *set) {
    set->prop_count = roster->host_end;
    for (uint32_t i = 0; i < roster->mover_count; i++) {
        if (roster->movers[i].is_shown) {
            set->props[set->prop_count++] = roster->movers[i].prop;
        }
    }
    roster->has_flicker = false;
    roster->flickered_at = set->time;
    for (uint32_t i = set->still_count; i < set->prop_count; i++) {
        skl_prop *prop = &set->props[i];
        if (prop->flicker > 0) {
            roster->has_flicker = true;
            float share = skl_flicker(prop->flicker, prop->id, set->time);
            set_glow(prop, skl_scale(prop->steady_glow, share));
        }
    }
}

void skl_props_settle(skirl_stage *stage) {
    skl_roster *roster = stage->roster;
    skl_set *set = &stage->set;
    if (roster->is_still_stale) {
        set->still_version++;
        bound_stills(set);
    }
    if (roster->is_moving_stale || (roster->has_flicker && roster->flickered_at != set->time)) {
        set->moving_version++;
        settle_movers(roster, set);
    }
    roster->is_still_stale = false;
    roster->is_moving_stale = false;
}
