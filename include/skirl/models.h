/* Skirl: models and images, as plain data. The library reads no file format: a host decodes them,
 * and gives them to a scene through its hooks, or to the stage. */
#ifndef SKIRL_MODELS_H
#define SKIRL_MODELS_H

#include "skirl/base.h"

#define SKIRL_MAX_TEXTURE_SIZE 4096U /* Pixels a side. A larger image is reduced. */
#define SKIRL_MAX_IMAGE_PIXELS 500000000U
#define SKIRL_MAX_TEXTURES 256U /* That one scene names. */
#define SKIRL_MAX_MODEL_PARTS 1024U
#define SKIRL_MAX_MODEL_VERTICES 4194304U
#define SKIRL_MAX_MODEL_TRIANGLES 8388608U

/* Red, green, blue and alpha, a byte each and not premultiplied. The top row is first, at v = 0. */
typedef struct skirl_image {
    uint32_t width, height;
    const uint8_t *pixels;
} skirl_image;

/* Heights, from 0 to 65535. */
typedef struct skirl_grey_image {
    uint32_t width, height;
    const uint16_t *levels;
} skirl_grey_image;

/* What an image does to a look. Each but the normal map multiplies the look's own number. */
typedef enum skirl_map {
    SKIRL_MAP_COLOR,     /* sRGB. Its alpha counts if the look has a `cutout`, or `blends`. */
    SKIRL_MAP_CUTOUT,    /* Multiplies that alpha by its own, or by its green if it is opaque. */
    SKIRL_MAP_EMISSIVE,  /* sRGB. */
    SKIRL_MAP_NORMAL,    /* Red is to the image's right, and green to its top. Grey is height. */
    SKIRL_MAP_ROUGHNESS, /* Its green, so that one image may also be the next, as in glTF. */
    SKIRL_MAP_METALLIC,  /* Its blue. */
    SKIRL_MAX_MAPS = 8
} skirl_map;

typedef enum skirl_wrap { SKIRL_WRAP_REPEAT, SKIRL_WRAP_CLAMP, SKIRL_WRAP_MIRROR } skirl_wrap;

/* A metal-rough material, as in glTF. */
typedef struct skirl_mesh_look_desc {
    size_t size;
    skirl_color color;    /* Alpha is the opacity. White */
    skirl_color emissive; /* Radiance, to 65504. Black */
    float roughness;      /* 0 to 1. 0.6 */
    float metallic;       /* 0 to 1. 0 */

    float transmission;     /* The share of it that is glass, tinted by its colour. 0 to 1. 0 */
    float refractive_index; /* Of that glass. 1 to 3. 1.5 */
    float thickness;        /* Metres of it. A pane of 0 bends no light. To 1000. 0 */

    float cutout;          /* There is a hole where the maps' alpha is under this. 0 to 1. 0 */
    bool blends;           /* The maps' alpha multiplies the opacity. false */
    bool two_sided;        /* false */
    float normal_strength; /* Multiplies the normal map's slopes. -100 to 100. 1 */

    /* A vertex's uv is multiplied, then turned, then moved. Each is within a million of 0. */
    float tiling_u, tiling_v;  /* 1 */
    float rotation;            /* 0 */
    float offset_u, offset_v;  /* 0 */
    skirl_wrap wrap_u, wrap_v; /* REPEAT */
} skirl_mesh_look_desc;
SKIRL_DEFAULTS(skirl_mesh_look)

/* The triangles of a model that have one look, anticlockwise from outside. */
typedef struct skirl_model_part {
    skirl_mesh mesh;
    const skirl_vec3 *normals;        /* One for each vertex, or NULL. */
    const skirl_mesh_look_desc *look; /* NULL: that of the object that shows it. */
    const char *maps[SKIRL_MAX_MAPS]; /* By skirl_map: paths for load_image, or NULL. */
} skirl_model_part;

typedef struct skirl_model {
    const skirl_model_part *parts;
    uint32_t part_count;
} skirl_model;

/* A scene calls these while it is being read, once for each model or image. What a hook gives is
 * copied, and must last until that hook is called again or the reading ends. On failure, say why in
 * a few words: they go into a note, as do those that load_model leaves when it succeeds. Any may be
 * NULL. */
typedef struct skirl_asset_hooks {
    bool (*load_model)(const char *path, skirl_model *model, skirl_error *why, void *user);
    bool (*load_image)(const char *path, skirl_image *image, skirl_error *why, void *user);
    bool (*load_heights)(const char *path, skirl_grey_image *image, skirl_error *why, void *user);
    void *user;
} skirl_asset_hooks;

#endif
