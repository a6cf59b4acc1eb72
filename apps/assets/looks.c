/* assimp's materials, as looks. */
#include "loading.h"

#include <assimp/GltfMaterial.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SHINIEST 1000.0F   /* An MTL's Ns, where Blender's roughness is 0. */
#define BRIGHTEST 65504.0F /* Of a look's light. */

/* Where each map may be: as glTF has it, or else as an MTL does. */
static const enum aiTextureType map_types[][2] = {
    [SKIRL_MAP_COLOR] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
    [SKIRL_MAP_CUTOUT] = {aiTextureType_OPACITY, aiTextureType_OPACITY},
    [SKIRL_MAP_EMISSIVE] = {aiTextureType_EMISSIVE, aiTextureType_EMISSIVE},
    [SKIRL_MAP_NORMAL] = {aiTextureType_NORMALS, aiTextureType_HEIGHT},
    [SKIRL_MAP_ROUGHNESS] = {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_DIFFUSE_ROUGHNESS},
    [SKIRL_MAP_METALLIC] = {aiTextureType_METALNESS, aiTextureType_METALNESS}};

static bool read_numbers(const struct aiMaterial *from, const char *key, unsigned type,
                         unsigned index, float *numbers, unsigned count) {
    return assimp.aiGetMaterialFloatArray(from, key, type, index, numbers, &count) ==
           aiReturn_SUCCESS;
}

static float number_or(const struct aiMaterial *from, const char *key, unsigned type,
                       unsigned index, float otherwise) {
    read_numbers(from, key, type, index, &otherwise, 1);
    return otherwise;
}

static int whole_or(const struct aiMaterial *from, const char *key, unsigned type, unsigned index,
                    int otherwise) {
    assimp.aiGetMaterialIntegerArray(from, key, type, index, &otherwise, NULL);
    return otherwise;
}

static bool says(const struct aiMaterial *from, const char *key, unsigned type, unsigned index,
                 const char *wanted) {
    struct aiString text;
    return assimp.aiGetMaterialString(from, key, type, index, &text) == aiReturn_SUCCESS &&
           strcmp(text.data, wanted) == 0;
}

/* Exporters overshoot, which is no reason to refuse a model. NaN gives `least`. */
static float within(float number, float least, float most) {
    return fminf(fmaxf(number, least), most);
}

static skirl_color color_within(const float *parts, float scale, float most) {
    return (skirl_color){within(parts[0] * scale, 0, most), within(parts[1] * scale, 0, most),
                         within(parts[2] * scale, 0, most), 1};
}

/* glTF's paths are URIs. */
static void unescape(char *text) {
    char *to = text;
    for (const char *at = text; *at; at++) {
        bool is_escape =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *to++ = (char)(is_escape ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += is_escape ? 2 : 0;
    }
    *to = '\0';
}

/* As the scene would say it. NULL if memory is short. */
static char *map_path(const imported_model *model, char *said) {
    asset_path path;
    skirl_error ignored;
    if (said[0] == '*') {
        snprintf(path.text, sizeof path.text, "%.4000s#%.20s", model->path.text, said + 1);
    } else {
        if (!model->is_obj) {
            unescape(said);
        }
        if (!path_beside(model->path.text, said, &path, &ignored)) {
            return NULL;
        }
    }
    char *copy = malloc(strlen(path.text) + 1);
    return copy ? memcpy(copy, path.text, strlen(path.text) + 1) : NULL;
}

static skirl_wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Mirror) {
        return SKIRL_WRAP_MIRROR;
    }
    return mode == aiTextureMapMode_Wrap ? SKIRL_WRAP_REPEAT : SKIRL_WRAP_CLAMP;
}

/* assimp has turned KHR_texture_transform into one about the middle, with v up. This undoes that.
 */
static void place_maps(const struct aiMaterial *from, enum aiTextureType type,
                       imported_part *part) {
    skirl_mesh_look_desc *look = &part->look;
    part->uv_set = whole_or(from, AI_MATKEY_UVWSRC(type, 0), 0);
    look->wrap_u = wrap_of(whole_or(from, AI_MATKEY_MAPPINGMODE_U(type, 0), 0));
    look->wrap_v = wrap_of(whole_or(from, AI_MATKEY_MAPPINGMODE_V(type, 0), 0));
    float moved[5];
    if (read_numbers(from, AI_MATKEY_UVTRANSFORM(type, 0), moved, 5)) {
        look->tiling_u = moved[2];
        look->tiling_v = moved[3];
        look->rotation = -moved[4];
        float sine = sinf(look->rotation);
        float cosine = cosf(look->rotation);
        look->offset_u = moved[0] - look->tiling_u * (sine - cosine + 1) / 2;
        look->offset_v = look->tiling_v * (sine + cosine - 1) / 2 + 1 - look->tiling_v - moved[1];
    }
}

/* All of a look's maps are placed as its first is. */
static void import_maps(const imported_model *model, const struct aiMaterial *from,
                        imported_part *part) {
    for (int map = SKIRL_MAP_METALLIC; map >= 0; map--) {
        for (int i = 0; i < 2 && !part->maps[map]; i++) {
            struct aiString said;
            if (assimp.aiGetMaterialString(from, AI_MATKEY_TEXTURE(map_types[map][i], 0), &said) ==
                aiReturn_SUCCESS) {
                part->maps[map] = map_path(model, said.data);
                place_maps(from, map_types[map][i], part);
            }
        }
    }
}

static void finish_gltf(const struct aiMaterial *from, skirl_mesh_look_desc *look) {
    look->two_sided = whole_or(from, AI_MATKEY_TWOSIDED, 0) != 0;
    look->blends = says(from, AI_MATKEY_GLTF_ALPHAMODE, "BLEND");
    if (says(from, AI_MATKEY_GLTF_ALPHAMODE, "MASK")) {
        look->cutout =
            within(number_or(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F) / look->color.a, 0, 1);
    }
    look->color.a = look->blends ? look->color.a : 1;
    look->normal_strength = within(
        number_or(from, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1), -100, 100);
    look->transmission = within(number_or(from, AI_MATKEY_TRANSMISSION_FACTOR, 0), 0, 1);
    look->thickness = within(number_or(from, AI_MATKEY_VOLUME_THICKNESS_FACTOR, 0), 0, 1000);
    look->refractive_index = within(number_or(from, AI_MATKEY_REFRACTI, 1.5F), 1, 3);
}

/* In an MTL a map takes the place of its number, and no face has a back. */
static void finish_obj(imported_part *part) {
    skirl_mesh_look_desc *look = &part->look;
    if (part->maps[SKIRL_MAP_COLOR]) {
        look->color = (skirl_color){1, 1, 1, look->color.a};
    }
    if (part->maps[SKIRL_MAP_EMISSIVE] &&
        look->emissive.r + look->emissive.g + look->emissive.b == 0) {
        look->emissive = (skirl_color){1, 1, 1, 1};
    }
    look->roughness = part->maps[SKIRL_MAP_ROUGHNESS] ? 1 : look->roughness;
    look->metallic = part->maps[SKIRL_MAP_METALLIC] ? 1 : look->metallic;
    look->cutout = part->maps[SKIRL_MAP_CUTOUT] ? 0.5F : 0;
    look->two_sided = true;
}

void import_look(const imported_model *model, uint32_t material, imported_part *part) {
    const struct aiMaterial *from = model->scene->mMaterials[material];
    /* assimp adds a last material to a glTF, for whatever has none. */
    if (model->is_obj ? !model->has_mtl || says(from, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME)
                      : material + 1 == model->scene->mNumMaterials) {
        return;
    }
    skirl_mesh_look_desc *look = &part->look;
    *look = skirl_mesh_look_defaults();
    float color[4] = {1, 1, 1, 1};
    float light[4] = {0};
    read_numbers(from, AI_MATKEY_COLOR_DIFFUSE, color, 4);
    read_numbers(from, AI_MATKEY_COLOR_EMISSIVE, light, 4);
    look->color = color_within(color, 1, 1);
    look->color.a = within(number_or(from, AI_MATKEY_OPACITY, color[3]), 0, 1);
    look->emissive =
        color_within(light, number_or(from, AI_MATKEY_EMISSIVE_INTENSITY, 1), BRIGHTEST);
    float gloss = sqrtf(number_or(from, AI_MATKEY_SHININESS, 0) / SHINIEST);
    look->roughness = within(number_or(from, AI_MATKEY_ROUGHNESS_FACTOR, 1 - gloss), 0, 1);
    look->metallic = within(number_or(from, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
    import_maps(model, from, part);
    if (model->is_obj) {
        finish_obj(part);
    } else {
        finish_gltf(from, look);
    }
}
