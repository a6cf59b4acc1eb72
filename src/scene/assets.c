/* Asks the host for models and images, checks them, and keeps copies. */
#include "scene/assets.h"

#include "archive/checksum.h"

#include <stdio.h>
#include <string.h>

#define CHEQUER_PIXELS 64U
#define CHEQUER_SQUARE 8U
#define CHEQUER_DARK 120U

_Static_assert(SKIRL_MAX_MODEL_VERTICES == SKL_MAX_MESH_VERTICES &&
                   SKIRL_MAX_MODEL_TRIANGLES == SKL_MAX_MESH_TRIANGLES,
               "a whole model is one mesh");

static void *copy_of(skl_reader *reader, const void *items, size_t bytes) {
    void *copy = skl_store_take(reader->store, bytes, 1);
    return copy ? memcpy(copy, items, bytes) : NULL;
}

static void mix_in(uint64_t *sum, uint64_t hash) {
    *sum = skl_checksum(&hash, sizeof hash, *sum);
}

/* An entry in the table stays empty if its asset cannot be had. */
static void *add_entry(skl_reader *reader, skl_table *table, const char *path, size_t bytes) {
    const char *kept = skl_store_text(reader->store, path, strlen(path));
    void *entry = kept ? skl_store_take(reader->store, 1, bytes) : NULL;
    if (entry) {
        skl_table_set(reader->store, table, kept, entry);
    }
    return entry;
}

/* A host's message may lack its zero. */
static const char *reason(skirl_error *why) {
    why->message[sizeof why->message - 1] = '\0';
    return why->message[0] ? why->message : "this program gave none";
}

static void keep_image(skl_reader *reader, const char *path, uint32_t place, bool is_color,
                       skirl_image given, skl_image *image) {
    skirl_image kept = {skl_min_u32(given.width, SKIRL_MAX_TEXTURE_SIZE),
                        skl_min_u32(given.height, SKIRL_MAX_TEXTURE_SIZE)};
    uint8_t *pixels = skl_store_take(reader->store, skl_image_bytes(&kept), 1);
    if (!pixels) {
        return;
    }
    if (kept.width < given.width || kept.height < given.height) {
        skl_note(reader->document, place, "reduced",
                 "the texture \"%.100s\" is %u × %u, past the limit of %u a side; it is reduced to "
                 "%u × %u",
                 path, given.width, given.height, SKIRL_MAX_TEXTURE_SIZE, kept.width, kept.height);
    }
    skl_resample(&given, pixels, kept.width, kept.height,
                 is_color ? SKL_TEXELS_SRGB_ALPHA : SKL_TEXELS_DATA, false);
    kept.pixels = pixels;
    *image = skl_measure_image(kept);
    mix_in(&reader->scene->looks_hash, image->hash);
}

static const skl_image *find_image(skl_reader *reader, const char *path, uint32_t place,
                                   bool is_color, const char *outcome) {
    skl_image *image = skl_table_find(&reader->scene->assets.images, path);
    if (image) {
        return image->plain.pixels ? image : NULL;
    }
    const skirl_asset_hooks *hooks = &reader->scene->assets.hooks;
    skirl_error why = {0};
    skirl_image given = {0};
    bool has_room = reader->scene->assets.images.count < SKIRL_MAX_TEXTURES;
    if (!has_room) {
        skl_set_error(&why, SKIRL_ERROR_LIMIT, "the scene has more than the limit of %u",
                      SKIRL_MAX_TEXTURES);
    }
    image = add_entry(reader, &reader->scene->assets.images, path, sizeof *image);
    if (image && has_room && hooks->load_image &&
        hooks->load_image(path, &given, &why, hooks->user) &&
        skl_check_image(&given, &why) == SKIRL_OK) {
        keep_image(reader, path, place, is_color, given, image);
        return image->plain.pixels ? image : NULL;
    }
    skl_note(reader->document, place, "stand-in",
             "the texture \"%.100s\" is not available (%.200s); %s", path, reason(&why), outcome);
    return NULL;
}

static const skl_image *chequer(skl_reader *reader) {
    if (reader->scene->assets.chequer) {
        return reader->scene->assets.chequer;
    }
    uint32_t count = CHEQUER_PIXELS * CHEQUER_PIXELS;
    uint8_t *pixels = skl_store_take(reader->store, count, SKL_TEXEL_BYTES);
    if (!pixels) {
        return NULL;
    }
    memset(pixels, UINT8_MAX, (size_t)count * SKL_TEXEL_BYTES);
    for (size_t i = 0; i < count; i++) {
        if ((i ^ i / CHEQUER_PIXELS) & CHEQUER_SQUARE) {
            memset(pixels + i * SKL_TEXEL_BYTES, CHEQUER_DARK, SKL_ALPHA);
        }
    }
    skl_image image = skl_measure_image((skirl_image){CHEQUER_PIXELS, CHEQUER_PIXELS, pixels});
    reader->scene->assets.chequer = copy_of(reader, &image, sizeof image);
    return reader->scene->assets.chequer;
}

const skl_image *skl_load_map(skl_reader *reader, const char *path, uint32_t place, skirl_map map) {
    bool is_base = map == SKIRL_MAP_COLOR;
    const skl_image *image = find_image(reader, path, place, is_base || map == SKIRL_MAP_EMISSIVE,
                                        is_base ? "a chequer stands in for it" : "it is left out");
    return image || !is_base ? image : chequer(reader);
}

const skirl_grey_image *skl_load_heights(skl_reader *reader, const char *path, uint32_t place) {
    const skirl_asset_hooks *hooks = &reader->scene->assets.hooks;
    skirl_error why = {0};
    skirl_grey_image *given = skl_store_take(reader->store, 1, sizeof *given);
    if (given && hooks->load_heights && hooks->load_heights(path, given, &why, hooks->user) &&
        skl_check_image(&(skirl_image){given->width, given->height, (const uint8_t *)given->levels},
                        &why) == SKIRL_OK) {
        size_t bytes = (size_t)given->width * given->height * sizeof *given->levels;
        mix_in(&reader->scene->fingerprint, skl_checksum(given->levels, bytes, given->width));
        return given;
    }
    skl_note(reader->document, place, "stand-in",
             "the height map \"%.100s\" is not available (%.200s); it is left out", path,
             reason(&why));
    return NULL;
}

/* Counts its vertices and triangles into `whole`. */
static skirl_result check_model(const skirl_model *model, skirl_mesh *whole, skirl_error *why) {
    SKL_TRY(skl_check_range(why, "part_count", model->part_count, 1, SKIRL_MAX_MODEL_PARTS));
    SKL_TRY(SKL_REQUIRE(why, model->parts));
    bool has_area = false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const skirl_model_part *part = &model->parts[i];
        char name[32];
        skirl_mesh_look_desc look;
        (void)snprintf(name, sizeof name, "parts[%u]", i);
        SKL_TRY(skl_check_mesh(&part->mesh, name, why));
        SKL_TRY(skl_take_mesh_look(part->look, &look, why));
        whole->vertex_count += part->mesh.vertex_count;
        whole->triangle_count += part->mesh.triangle_count;
        SKL_TRY(skl_check_range(why, "its count of vertices", whole->vertex_count, 0,
                                SKL_MAX_MESH_VERTICES));
        SKL_TRY(skl_check_range(why, "its count of triangles", whole->triangle_count, 0,
                                SKL_MAX_MESH_TRIANGLES));
        has_area = has_area || skl_has_area(&part->mesh);
    }
    return has_area ? SKIRL_OK
                    : SKL_FAIL(why, SKIRL_ERROR_INVALID, "it has no triangle with any area");
}

/* A renderer works out its own if any is of no use. */
static const skirl_vec3 *keep_normals(skl_reader *reader, const skirl_model_part *given) {
    uint32_t count = given->mesh.vertex_count;
    skirl_vec3 *normals =
        given->normals ? skl_store_take(reader->store, count, sizeof *normals) : NULL;
    for (uint32_t i = 0; normals && i < count; i++) {
        float length = skl_length(given->normals[i]);
        if (!(length > 0 && isfinite(length))) {
            return NULL;
        }
        normals[i] = skl_scale(given->normals[i], 1 / length);
    }
    return normals;
}

/* Appends it to the whole, whose vertices it then shares. */
static bool keep_part(skl_reader *reader, const skirl_model_part *given, uint32_t place,
                      skl_scene_model *model) {
    skirl_mesh *whole = &model->whole.mesh;
    skirl_mesh own = given->mesh;
    size_t position_bytes = own.vertex_count * sizeof *own.positions;
    size_t uv_bytes = own.vertex_count * sizeof(skl_vec2);
    size_t corners = (size_t)3 * own.triangle_count;
    float *uvs = (float *)whole->uvs + (size_t)2 * whole->vertex_count;
    own.positions =
        memcpy((skirl_vec3 *)whole->positions + whole->vertex_count, own.positions, position_bytes);
    own.uvs = own.uvs ? memcpy(uvs, own.uvs, uv_bytes) : uvs;
    own.parts = NULL;
    uint32_t *indices = (uint32_t *)whole->indices + (size_t)3 * whole->triangle_count;
    for (size_t i = 0; i < corners; i++) {
        indices[i] = whole->vertex_count + own.indices[i];
    }
    for (uint32_t i = 0; i < own.vertex_count; i++) {
        ((uint16_t *)whole->parts)[whole->vertex_count++] = (uint16_t)model->part_count;
    }
    whole->triangle_count += own.triangle_count;
    uint64_t hash = skl_checksum(own.indices, corners * sizeof *indices, 0);
    hash = skl_checksum(own.uvs, uv_bytes, skl_checksum(own.positions, position_bytes, hash));
    mix_in(&reader->scene->fingerprint, hash);
    own.indices = copy_of(reader, own.indices, corners * sizeof *indices);

    skl_scene_part *part = &model->parts[model->part_count++];
    part->mesh = copy_of(reader, &own, sizeof own);
    part->normals = keep_normals(reader, given);
    part->mesh_hash = part->normals ? skl_checksum(part->normals, position_bytes, hash) : hash;
    if (given->look) {
        (void)skl_take_mesh_look(given->look, &part->look, NULL);
    }
    for (skirl_map map = 0; map <= SKIRL_MAP_METALLIC; map++) {
        part->maps[map] =
            given->maps[map] ? skl_load_map(reader, given->maps[map], place, map) : NULL;
    }
    mix_in(&reader->scene->looks_hash, skl_hash_look(&part->look, part->maps, part->mesh_hash));
    return own.indices && part->mesh;
}

static bool keep_model(skl_reader *reader, const skirl_model *given, skirl_mesh counts,
                       uint32_t place, skl_scene_model *model) {
    skl_store *store = reader->store;
    skirl_mesh *whole = &model->whole.mesh;
    whole->positions = skl_store_take(store, counts.vertex_count, sizeof *whole->positions);
    whole->uvs = skl_store_take(store, counts.vertex_count, sizeof(skl_vec2));
    whole->parts = skl_store_take(store, counts.vertex_count, sizeof *whole->parts);
    whole->indices = skl_store_take(store, counts.triangle_count, sizeof(skl_triangle));
    model->parts = skl_store_take(store, given->part_count, sizeof *model->parts);
    bool is_kept = !store->is_exhausted;
    for (uint32_t i = 0; i < given->part_count && is_kept; i++) {
        is_kept = !skl_has_area(&given->parts[i].mesh) ||
                  keep_part(reader, &given->parts[i], place, model);
    }
    model->part_count = is_kept ? model->part_count : 0;
    return is_kept && skl_bound_mesh(&model->whole);
}

const skl_scene_model *skl_load_model(skl_reader *reader, const char *path, uint32_t place) {
    skl_scene_model *model = skl_table_find(&reader->scene->assets.models, path);
    if (model) {
        return model->part_count > 0 ? model : NULL;
    }
    const skirl_asset_hooks *hooks = &reader->scene->assets.hooks;
    skirl_error why = {0};
    skirl_model given = {0};
    skirl_mesh counts = {0};
    model = add_entry(reader, &reader->scene->assets.models, path, sizeof *model);
    if (model && hooks->load_model && hooks->load_model(path, &given, &why, hooks->user) &&
        check_model(&given, &counts, &why) == SKIRL_OK) {
        if (why.message[0]) {
            skl_note(reader->document, place, "stand-in", "in the model \"%.100s\", %.200s", path,
                     reason(&why));
        }
        return keep_model(reader, &given, counts, place, model) ? model : NULL;
    }
    skl_note(reader->document, place, "stand-in",
             "the model \"%.100s\" is not available (%.200s); a simple shape stands in for it",
             path, reason(&why));
    return NULL;
}
