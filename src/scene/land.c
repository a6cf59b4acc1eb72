/* `@terrain` and `@grass`. */
#include "scene/land_keys.h"

#include "scene/assets.h"

#include <string.h>

#define WIDEST_IMAGE 4097U
#define LEVEL_COSINE 0.9999F
#define TURF_METRES 0.004F /* A lawn lies so far over its object, which it must hide. */

typedef struct skl_land_object {
    const skl_object *object;
    skl_scene_land land;
    skirl_grass_desc grass;
} skl_land_object;

/* One that is missing has had its note, and leaves the ground level. */
static void read_image(skl_reader *reader, const skl_block *block, const skl_relief_keys *keys,
                       skirl_relief_desc *relief) {
    uint32_t place = skl_place_of_text(block, keys->heightmap);
    const skirl_grey_image *image = skl_load_heights(reader, keys->heightmap, place);
    if (!image) {
        return;
    }
    if (skl_min_u32(image->width, image->height) < 2 ||
        skl_max_u32(image->width, image->height) > WIDEST_IMAGE) {
        skl_reject(reader->document, place, "out-of-range",
                   "`heightmap` is %u x %u; each side must be from 2 to %u", image->width,
                   image->height, WIDEST_IMAGE);
        return;
    }
    uint32_t count = image->width * image->height;
    float *table = skl_store_take(reader->store, count, sizeof *table);
    for (uint32_t i = 0; table && i < count; i++) {
        table[i] = (float)image->levels[i] / UINT16_MAX * keys->heightmap_height;
    }
    relief->table = table;
    relief->table_columns = image->width;
    relief->table_rows = image->height;
}

static bool read_table(skl_reader *reader, const skl_block *block, const skl_relief_keys *keys,
                       skirl_relief_desc *relief) {
    const skirl_mesh *given = block->object->shown.mesh;
    if (keys->heights) {
        given = skl_read_mesh(reader, block, &(skl_mesh_keys){.heights = keys->heights});
    }
    const skl_scene_mesh *mesh = (const skl_scene_mesh *)given;
    if (keys->heightmap) {
        read_image(reader, block, keys, relief);
    } else if (mesh && mesh->heights) {
        relief->table = mesh->heights;
        relief->table_columns = mesh->columns;
        relief->table_rows = mesh->rows;
    } else if (mesh) {
        skl_note(reader->document, block->node->place, "stand-in",
                 "a terrain takes `heights`, and no other mesh");
    }
    return !skl_document_failed(reader->document);
}

static void read_line(skl_reader *reader, const skl_earthwork_keys *keys, skirl_earthwork *work) {
    static const skl_row point = {"points", SKL_VECTOR, 0, NULL, SKL_COORDINATE};
    *work = keys->work;
    work->points = &keys->position;
    work->point_count = 1;
    if (!keys->points) {
        return;
    }
    uint32_t count = keys->points->kind == SKL_NODE_LIST ? skl_count_children(keys->points) : 0;
    skirl_vec3 *points = skl_store_take(reader->store, count, sizeof *points);
    uint32_t read = 0;
    for (const skl_node *node = keys->points->first; points && node && read < count;
         node = node->next) {
        read += node->first && skl_read_value(reader->document, &point, node, &points[read]);
    }
    if (read == count && count >= 1 && count <= SKIRL_MAX_EARTHWORK_POINTS) {
        work->points = points;
        work->point_count = count;
    } else if (!reader->store->is_exhausted) {
        skl_reject(reader->document, keys->points->value_place, "out-of-range",
                   "`points` needs from 1 to %d places, each [x, y, z]",
                   SKIRL_MAX_EARTHWORK_POINTS);
    }
}

/* FNV-1a, a sample at a time. */
static uint64_t hash_samples(const skirl_terrain_desc *desc) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325) + desc->columns;
    for (uint32_t i = 0; i < desc->columns * desc->rows; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &desc->heights[i], sizeof bits);
        hash = (hash ^ bits ^ (uint64_t)desc->bareness[i] << 32) * UINT64_C(0x100000001B3);
    }
    return hash;
}

static bool has_room(skl_reader *reader, const skl_block *block, uint32_t samples) {
    uint32_t terrains = 1;
    for (uint32_t i = 0; i < reader->scene->lands.count; i++) {
        const skirl_terrain_desc *other =
            &((skl_land_object *)reader->scene->lands.items[i])->land.desc;
        terrains += other->heights != NULL;
        samples += other->heights ? other->columns * other->rows : 0;
    }
    bool fits = terrains <= SKIRL_MAX_HILLY_TERRAINS && samples <= SKIRL_MAX_TERRAIN_SAMPLES;
    if (!fits) {
        skl_reject(reader->document, block->node->place, "too-many",
                   "this makes %u terrains, with %u samples; the limits are %d and %d", terrains,
                   samples, SKIRL_MAX_HILLY_TERRAINS, SKIRL_MAX_TERRAIN_SAMPLES);
        reader->has_stopped = true;
    }
    return fits;
}

static uint32_t samples_along(uint32_t said, uint32_t table, uint32_t usual) {
    return said ? said : skl_min_u32(skl_max_u32(table, usual), SKIRL_MAX_HEIGHT_RESOLUTION);
}

static bool shape_relief(skl_reader *reader, const skl_block *block, const skl_relief_keys *keys,
                         skl_scene_land *land) {
    skirl_earthwork works[SKIRL_MAX_EARTHWORKS];
    skirl_relief_desc relief = skirl_relief_defaults();
    for (uint32_t i = 0; i < keys->work_count; i++) {
        read_line(reader, &keys->works[i], &works[i]);
    }
    if (!read_table(reader, block, keys, &relief)) {
        return false;
    }
    relief.columns = samples_along(keys->resolution, relief.table_columns, relief.columns);
    relief.rows = samples_along(keys->resolution, relief.table_rows, relief.rows);
    relief.width = fabsf(block->object->shown.scale.x);
    relief.depth = fabsf(block->object->shown.scale.z);
    relief.hills = keys->hills;
    relief.earthworks = works;
    relief.earthwork_count = keys->work_count;
    uint32_t samples = relief.columns * relief.rows;
    float *heights = has_room(reader, block, samples)
                         ? skl_store_take(reader->store, samples, sizeof *heights)
                         : NULL;
    uint8_t *bareness = heights ? skl_store_take(reader->store, samples, 1) : NULL;
    skirl_error error;
    if (!bareness) {
        return false;
    }
    if (skirl_relief_shape(&relief, heights, bareness, &error) != SKIRL_OK) {
        skl_reject(reader->document, block->node->place, "out-of-range",
                   "the terrain cannot be made: %s", error.message);
        return false;
    }
    land->desc.columns = relief.columns;
    land->desc.rows = relief.rows;
    land->desc.heights = heights;
    land->desc.bareness = bareness;
    land->hash = hash_samples(&land->desc);
    return true;
}

/* Its collider is an object apart, whose mesh has heights and no triangles. */
static void add_collider(skl_reader *reader, const skl_block *block, const skl_body_keys *keys,
                         const skirl_terrain_desc *desc) {
    skl_scene_mesh *field = skl_store_take(reader->store, 1, sizeof *field);
    skl_object *ground = skl_store_take(reader->store, 1, sizeof *ground);
    if (!field || !ground) {
        return;
    }
    *field =
        (skl_scene_mesh){.box = {{-0.5F, desc->heights[0], -0.5F}, {0.5F, desc->heights[0], 0.5F}},
                         .heights = desc->heights,
                         .columns = desc->columns,
                         .rows = desc->rows};
    for (uint32_t i = 0; i < desc->columns * desc->rows; i++) {
        field->box.min.y = skl_min(field->box.min.y, desc->heights[i]);
        field->box.max.y = skl_max(field->box.max.y, desc->heights[i]);
    }
    *ground = *block->object;
    ground->shown.mesh = &field->mesh;
    skl_add_solid(reader, block, ground, keys);
    block->object->solid = ground->solid;
    if (ground->solid) {
        ground->solid->field.resolution = 1; /* Its samples are taken as they are. */
    }
}

static skl_land_object *add_land(skl_reader *reader, skl_block *block) {
    static const skl_trait trait = {"grass", "blade_"};
    skl_land_object *added = skl_add_limited(reader, block, &reader->scene->lands, sizeof *added,
                                             SKIRL_MAX_TERRAINS, "terrains and lawns");
    if (added) {
        *added =
            (skl_land_object){block->object, {skirl_terrain_defaults()}, skirl_grass_defaults()};
        added->land.desc.wetness = block->object->finish.wetness;
        added->land.is_hidden = !block->object->shown.visible;
    }
    if (added && skl_find_trait(block, "grass")) {
        skl_read_trait(reader, block, &trait,
                       (skl_target[]){{&skl_grass_module, &added->grass}, {0}});
        added->land.desc.grass = &added->grass;
    }
    return added;
}

static bool is_level(const skl_object *object) {
    skirl_quat rotation = skl_object_in_world(object).rotation;
    return skl_rotate(rotation, (skirl_vec3){0, 1, 0}).y > LEVEL_COSINE;
}

static void read_terrain(skl_reader *reader, skl_block *block, const skl_body_keys *keys) {
    static const skl_trait trait = {"terrain", "terrain_"};
    if (!is_level(block->object) || keys->kind) {
        skl_reject(reader->document, block->node->place, "bad-terrain",
                   "a terrain may be turned about y only, and cannot be a body");
        return;
    }
    skl_land_object *added = add_land(reader, block);
    if (!added) {
        return;
    }
    skl_relief_keys relief;
    skl_start_relief_keys(&relief);
    skl_read_trait(reader, block, &trait,
                   (skl_target[]){{&skl_relief_module, &relief},
                                  {&skl_ground_module, &added->land.desc},
                                  {0}});
    if (shape_relief(reader, block, &relief, &added->land)) {
        add_collider(reader, block, keys, &added->land.desc);
    }
    block->object->shown.visible = false;
}

bool skl_read_land(skl_reader *reader, skl_block *block, const skl_body_keys *keys) {
    if (skl_find_trait(block, "terrain")) {
        read_terrain(reader, block, keys);
        return true;
    }
    const skl_node *grass = skl_find_trait(block, "grass");
    const skirl_scene_object *shown = &block->object->shown;
    bool is_slab = shown->shape == SKIRL_PRIMITIVE_BOX || shown->shape == SKIRL_PRIMITIVE_PLANE;
    if (grass && is_slab && !shown->mesh && !keys->kind && is_level(block->object)) {
        add_land(reader, block);
    } else if (grass) {
        skl_note(reader->document, grass->place, "stand-in",
                 "grass grows only on a terrain, or on a level box or plane that is no body");
    }
    return false;
}

skl_box skl_land_box(const skirl_scene *scene, uint32_t index) {
    const skl_land_object *given = scene->lands.items[index];
    const skl_solid *solid = given->object->solid;
    skirl_scene_object shown = skl_object_in_world(solid ? solid->object : given->object);
    return skl_object_box(&shown);
}

bool skl_scene_get_land(const skirl_scene *scene, uint32_t index, skl_scene_land *land) {
    if (index >= scene->lands.count) {
        return false;
    }
    const skl_land_object *given = scene->lands.items[index];
    skirl_scene_object shown = skl_object_in_world(given->object);
    skirl_vec3 along = skl_rotate(shown.rotation, (skirl_vec3){1, 0, 0});
    *land = given->land;
    land->is_hidden |= given->object->frame->world.is_hidden;
    land->desc.position = shown.position;
    land->desc.scale = shown.scale;
    land->desc.turn = atan2f(-along.z, along.x);
    if (!land->desc.heights) {
        land->desc.position.y += skl_object_own_box(&shown).max.y + TURF_METRES;
        land->desc.scale.y = 1;
    }
    return true;
}
