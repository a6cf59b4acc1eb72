/* An object's keys over its model's looks, or over the plain look that it shows. */
#include "scene/assets.h"

#define USUAL_CUTOUT 0.5F
#define GLASS_CLEARNESS 0.8F /* The opacity that transmission takes, where there is no glass. */
#define BRIGHTEST 65504.0F   /* The largest half float. */

/* For what draws one plain look, and no glass. */
static void show_look(const skirl_mesh_look_desc *look, skirl_scene_object *shown) {
    shown->color = look->color;
    shown->color.a *= 1 - GLASS_CLEARNESS * look->transmission;
    shown->emissive = look->emissive;
    shown->roughness = look->roughness;
    shown->metallic = look->metallic;
}

static skirl_mesh_look_desc plain_look(const skirl_scene_object *shown) {
    skirl_mesh_look_desc look = skirl_mesh_look_defaults();
    look.color = shown->color;
    look.emissive = shown->emissive;
    look.roughness = shown->roughness;
    look.metallic = shown->metallic;
    return look;
}

static skirl_color scaled_light(skirl_color light, float intensity) {
    return (skirl_color){skl_min(light.r * intensity, BRIGHTEST),
                         skl_min(light.g * intensity, BRIGHTEST),
                         skl_min(light.b * intensity, BRIGHTEST), 1};
}

/* A colour tints a model's own, and the rest replace what it has. */
static void tint_model(const skl_look_keys *keys, skirl_mesh_look_desc *look) {
    skirl_color own = look->color;
    skirl_color tint = isnan(keys->color.a) ? (skirl_color){1, 1, 1, 1} : keys->color;
    look->color = (skirl_color){own.r * tint.r, own.g * tint.g, own.b * tint.b,
                                skl_said_or(keys->opacity, own.a * tint.a)};
    look->roughness = skl_said_or(keys->roughness, look->roughness);
    look->metallic = skl_said_or(keys->metallic, look->metallic);
    skirl_color light = look->emissive;
    light = keys->glows && light.r + light.g + light.b == 0 ? look->color : light;
    light = isnan(keys->emissive.a) ? light : keys->emissive;
    look->emissive = scaled_light(light, skl_said_or(keys->emissive_intensity, 1));
}

/* A map multiplies a number, which is 1 unless the object gives it. */
static void add_maps(const skl_look_keys *keys, const skl_image *const *maps,
                     skl_scene_part *part) {
    const skirl_color white = {1, 1, 1, 1};
    skirl_mesh_look_desc *look = &part->look;
    for (skirl_map map = 0; map < SKIRL_MAX_MAPS; map++) {
        part->maps[map] = maps[map] ? maps[map] : part->maps[map];
    }
    if (maps[SKIRL_MAP_COLOR] && isnan(keys->color.a)) {
        look->color = (skirl_color){1, 1, 1, look->color.a};
    }
    if (maps[SKIRL_MAP_EMISSIVE] && isnan(keys->emissive.a)) {
        look->emissive = scaled_light(white, skl_said_or(keys->emissive_intensity, 1));
    }
    if (maps[SKIRL_MAP_ROUGHNESS]) {
        look->roughness = skl_said_or(keys->roughness, 1);
    }
    if (maps[SKIRL_MAP_METALLIC]) {
        look->metallic = skl_said_or(keys->metallic, 1);
    }
    look->blends = skl_said_or(keys->blends, look->blends) != 0;
    if (!look->blends &&
        (maps[SKIRL_MAP_CUTOUT] || (maps[SKIRL_MAP_COLOR] && maps[SKIRL_MAP_COLOR]->has_alpha))) {
        look->cutout = USUAL_CUTOUT;
        look->two_sided = keys->cutout != 0;
    }
}

static void adjust(const skl_look_keys *keys, skirl_mesh_look_desc *look) {
    look->transmission = skl_said_or(keys->transmission, look->transmission);
    look->refractive_index = skl_said_or(keys->refractive_index, look->refractive_index);
    look->thickness = skl_said_or(keys->thickness, look->thickness);
    look->cutout = skl_said_or(keys->cutout, look->cutout);
    look->two_sided = skl_said_or(keys->two_sided, look->two_sided) != 0;
    look->normal_strength = skl_said_or(keys->normal_strength, look->normal_strength);
    look->tiling_u = skl_said_or(keys->tiling.x, look->tiling_u);
    look->tiling_v = skl_said_or(keys->tiling.y, look->tiling_v);
    look->offset_u = skl_said_or(keys->offset.x, look->offset_u);
    look->offset_v = skl_said_or(keys->offset.y, look->offset_v);
    look->rotation = skl_said_or(keys->rotation, look->rotation);
    if (keys->wrap >= 0) {
        look->wrap_u = look->wrap_v = (skirl_wrap)keys->wrap;
    }
}

/* True if there are any. */
static bool load_maps(skl_reader *reader, const skl_block *block, const skl_look_keys *keys,
                      const skl_image **maps) {
    bool has_any = false;
    for (skirl_map map = 0; map <= SKIRL_MAP_METALLIC; map++) {
        const char *path = keys->maps[map];
        path = !path && map >= SKIRL_MAP_ROUGHNESS ? keys->metal_rough_map : path;
        if (path && *path) {
            maps[map] = skl_load_map(reader, path, skl_place_of_text(block, path), map);
            has_any |= maps[map] != NULL;
        }
    }
    return has_any;
}

void skl_dress_object(skl_reader *reader, const skl_block *block, const skl_look_keys *keys,
                      skl_object *object) {
    const skl_image *maps[SKIRL_MAX_MAPS] = {0};
    const skl_scene_model *model = object->model;
    bool has_maps = load_maps(reader, block, keys, maps);
    uint32_t count = model ? model->part_count : 1;
    if (!(model || has_maps || keys->transmission > 0 || keys->two_sided > 0) ||
        !skl_afford(reader, count, block->node->place)) {
        return;
    }
    skl_scene_part *parts = skl_store_take(reader->store, count, sizeof *parts);
    if (!parts) {
        return;
    }
    const skl_scene_part *largest = parts;
    for (uint32_t i = 0; i < count; i++) {
        skl_scene_part *part = &parts[i];
        if (model) {
            const skl_scene_part *own = &model->parts[i];
            *part =
                keys->material ? (skl_scene_part){own->mesh, own->normals, own->mesh_hash} : *own;
            largest = own->mesh->triangle_count > largest->mesh->triangle_count ? part : largest;
        }
        if (part->look.size > 0) {
            tint_model(keys, &part->look);
        } else {
            part->look = plain_look(&object->shown);
        }
        add_maps(keys, maps, part);
        adjust(keys, &part->look);
    }
    object->parts = parts;
    show_look(&largest->look, &object->shown);
}

uint32_t skl_scene_part_count(const skirl_scene *scene, uint32_t object) {
    const skl_object *owner = scene->objects.items[object];
    return owner->model ? owner->model->part_count : 1;
}

skl_scene_part skl_scene_part_of(const skirl_scene *scene, uint32_t object, uint32_t part) {
    const skl_object *owner = scene->objects.items[object];
    skl_scene_part found =
        owner->parts ? owner->parts[part] : (skl_scene_part){.look = plain_look(&owner->shown)};
    found.mesh = owner->model ? found.mesh : owner->shown.mesh;
    return found;
}
