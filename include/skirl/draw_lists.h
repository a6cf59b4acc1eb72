/* Skirl: particles for a host that draws with Direct3D, OpenGL, Vulkan or Metal. Such a host
 * simulates on the CPU.
 *
 * Upload the atlas once. For each camera and frame, fill the lists, upload their three arrays and
 * make their draws in order, with no face culling. All is in the host's space, at the drawn moment,
 * and already lit. One pixel shader serves every draw, and a vertex's tints are zero:
 *
 *     texel = sample(atlas, uv);
 *     pixel = color * texel.a;
 *     pixel.rgb += tints[0] * texel.r + tints[1] * texel.g + tints[2] * texel.b;
 *     pixel = max(pixel, 0) * saturate((scene_depth - depth) * fade);
 *
 * The pixel is linear, premultiplied and may be above 1: blend it with ONE, ONE_MINUS_SRC_ALPHA.
 * What is additive has an alpha of 0. Depths are distances along the view, in the host's units: in
 * perspective, clip space's w. */
#ifndef SKIRL_DRAW_LISTS_H
#define SKIRL_DRAW_LISTS_H

#include "skirl/base.h"

/* The looks, baked to pixels */

#define SKIRL_MAX_ATLAS_LEVELS 8

/* Skirl makes it, and may add fields at its end. */
typedef struct skirl_atlas {
    uint32_t side;   /* Of level 0. Each level is half as wide as the one before. */
    uint32_t levels; /* Use just these, with trilinear filtering. */
    /* RGBA8, not sRGB. Rows have no padding, and the first is at v = 0. */
    const uint8_t *pixels[SKIRL_MAX_ATLAS_LEVELS];
} skirl_atlas;

/* `side` is a power of two from 256 to 4096, and 1024 suits most. The atlas is the same for every
 * world, and may outlive this one. Destroy it once it is uploaded. */
SKIRL_API skirl_result skirl_atlas_create(skirl_world *world, uint32_t side, skirl_atlas **atlas);
SKIRL_API void skirl_atlas_destroy(skirl_atlas *atlas);

/* Layouts, which never change */

/* An instance of a quad, 112 bytes. With x and y each -1 or 1, a corner is at
 * position + x * right + y * up, and its uv is uv + (x, y) * uv_reach. */
typedef struct skirl_sprite {
    skirl_vec3 position;
    float fade;     /* 1 over the distance from a surface at which it fades. Finite, and above 0. */
    float color[4]; /* Use it with the tints: alone, a puff's is not its mean colour. */
    float uv[2];
    float uv_reach[2];
    skirl_vec3 right;
    skirl_vec3 up;
    float tints[3][3]; /* Light and shade, fire and white heat. They may be negative. */
    uint32_t reserved; /* 0 */
} skirl_sprite;

/* Of a ribbon or a mesh particle, 48 bytes. Its first fields are a sprite's. */
typedef struct skirl_vertex {
    skirl_vec3 position;
    float fade;
    float color[4];
    float uv[2];
    int8_t normal[4];  /* Of a mesh's face, times 127, and then 0. A ribbon's is zero. */
    uint32_t reserved; /* 0 */
} skirl_vertex;

typedef enum skirl_draw_kind {
    /* Indexed triangles, opaque: test and write depth. They need no atlas or fade, for their color
     * is the pixel. There is at most one such draw, and it comes first. */
    SKIRL_DRAW_SOLIDS,
    SKIRL_DRAW_SPRITES,  /* Instances, blended. */
    SKIRL_DRAW_TRIANGLES /* Indexed triangles, blended: ribbons and glowing meshes. */
} skirl_draw_kind;

typedef struct skirl_draw {
    skirl_draw_kind kind;
    uint32_t first, count; /* Of the sprites, or of the indices. */
    uint32_t texture;      /* 0, which is the atlas. */
} skirl_draw;

/* Lists */

/* Skirl makes it, and may add fields at its end. Only read it. Its arrays never move. */
typedef struct skirl_lists {
    const skirl_draw *draws;
    const skirl_sprite *sprites; /* From back to front. */
    const skirl_vertex *vertices;
    const uint32_t *indices; /* Three for each triangle. */
    uint32_t draw_count, sprite_count, vertex_count, index_count;
    /* No count is ever above these, so size the GPU's buffers by them. */
    uint32_t max_sprites, max_vertices, max_indices;
    /* Sprites, pieces of ribbon and mesh particles that the last fill had no room for. */
    uint32_t dropped;
} skirl_lists;

typedef struct skirl_lists_desc {
    size_t size;
    /* In view at once, each up to 2,097,152. A ribbon has two vertices for each particle, and a
     * mesh particle about 30. A pool with trails is cut to the greater of max_sprites and half of
     * max_vertices, in view or not. */
    uint32_t max_sprites;  /* 32768 */
    uint32_t max_vertices; /* 65536 */
    /* Ribbons and sprites take turns at most so often, from back to front, at two draws a turn.
     * More turns give a more exact order. 1 to 65536. 16 */
    uint32_t ribbon_layers;
} skirl_lists_desc;
SKIRL_DEFAULTS(skirl_lists)

/* The depths that a projection gives its near and far planes. */
typedef enum skirl_clip_depth {
    SKIRL_CLIP_ZERO_TO_ONE,      /* Direct3D, Vulkan and Metal. */
    SKIRL_CLIP_MINUS_ONE_TO_ONE, /* OpenGL. */
    SKIRL_CLIP_ONE_TO_ZERO       /* Reversed. */
} skirl_clip_depth;

/* A camera and its light. */
typedef struct skirl_lists_frame_desc {
    size_t size;
    /* The translation is in elements 12 to 14, as OpenGL and DirectXMath both store it. The
     * projection may be perspective, infinite or orthographic. Identity */
    float view[16];
    float projection[16];
    skirl_clip_depth clip_depth; /* ZERO_TO_ONE */
    uint32_t width, height;      /* Pixels. While either is 0, the lists are empty. 0 */
    /* The light on smoke and meshes. */
    skirl_vec3 to_sun;         /* A direction. Zero is high up and to one side. {0, 0, 0} */
    skirl_color sun_color;     /* What a white surface that faces it shows. 0.75 */
    skirl_color ambient_color; /* 0.4 */
} skirl_lists_frame_desc;
SKIRL_DEFAULTS(skirl_lists_frame)

/* Takes all the memory that filling needs from the world's allocator. The lists serve any world and
 * any camera, and may outlive this world. */
SKIRL_API skirl_result skirl_lists_create(skirl_world *world, const skirl_lists_desc *desc,
                                          skirl_lists **lists);
SKIRL_API void skirl_lists_destroy(skirl_lists *lists);

/* Culls, sorts and lights the effects' particles, on the caller's thread. Call it after the frame's
 * last step. A world that simulates on the GPU is refused. A failure leaves the lists empty. */
SKIRL_API skirl_result skirl_lists_fill(skirl_world *world, const skirl_lists_frame_desc *frame,
                                        skirl_lists *lists);

#endif
