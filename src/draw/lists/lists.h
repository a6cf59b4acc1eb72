/* The inside of the lists. A fill takes the pools in turn, and each adds its sprites, knots of
 * ribbon and meshes in its own order. Then sprites and pieces of ribbon are sorted. */
#ifndef SKL_DRAW_LISTS_LISTS_H
#define SKL_DRAW_LISTS_LISTS_H

#include "draw/lists/batch.h"
#include "draw/lists/sight.h"

#define SKL_TABLED_EMITTERS 4096U /* Those in later slots are worked out as they are met. */
#define SKL_NO_KNOT UINT32_MAX
#define SKL_MOST_FACES 20U
#define SKL_DEPTH_DIGIT_BITS 11U
#define SKL_INDEX_BITS (32U - SKL_DEPTH_DIGIT_BITS) /* The sort keeps a digit in the same word. */

/* Things to sort. The bits of a depth, which is not negative, rise as it does. */
typedef struct skl_queue {
    int32_t *depths;
    uint32_t *order; /* Their indices, from back to front. */
} skl_queue;

/* A knot is two vertices across a ribbon, and goes by the index of the first. A piece joins two. */
typedef struct skl_ribbon_piece {
    uint32_t knots[2];
} skl_ribbon_piece;

/* A particle of a trail, at the drawn moment. */
typedef struct skl_waypoint {
    skirl_vec3 place; /* From its emitter's anchor, before any turn. */
    float age;
} skl_waypoint;

/* The newest particle of an emitter so far. */
typedef struct skl_trail_end {
    uint64_t next; /* Its emitter's slot << 32 | the id after its own. */
    uint32_t index;
} skl_trail_end;

typedef struct skl_lists {
    skirl_lists base;
    skirl_allocator allocator;
    uint32_t ribbon_layers;

    char *memory; /* Of all the arrays. */
    skirl_draw *draws;
    skirl_sprite *sprites;
    skirl_vertex *vertices;
    uint32_t *indices;
    uint32_t glowing_indices; /* They wait at the far end of `indices`. */

    skl_ribbon_piece *pieces;
    uint32_t piece_count;
    float *knot_depths; /* At half of each knot's index. */
    skl_queue sprite_queue, piece_queue;
    uint32_t *half_sorted;

    /* Of the pool in hand, if it has trails. A particle with no neighbour is its own. */
    skl_waypoint *waypoints;
    uint32_t *older, *newer;
    skl_trail_end *trail_ends;
    uint32_t *knots_by_slot; /* A slot is the piece * slots_per_piece + a particle's index. */

    const skl_effects *effects;
    float fraction;
    skl_drawn_moment moment;
    skl_sight sight;
    skl_drawn_emitter emitters[SKL_TABLED_EMITTERS];
    uint32_t digit_counts[2][1U << SKL_DEPTH_DIGIT_BITS];
} skl_lists;

typedef struct skl_facet {
    skirl_vec3 corners[3];
    skirl_vec3 normal;
} skl_facet;

/* From one key of a curve to the next. The curve's value is the sum of such ramps. */
typedef struct skl_ramp {
    float start, slope; /* Of the share that a life is through it. */
    float rise[4];
} skl_ramp;

/* One pool's part of a fill. */
typedef struct skl_listing {
    skl_lists *lists;
    skl_cpu_pool pool;
    uint32_t count, slots_per_piece;
    skl_batch batch;
    uint32_t look; /* Which the batch lacks, if it is of meshes. */
    bool shows_particles, shows_ribbon, has_trails;
    skl_ramp size_ramps[SKL_APPEARANCE_KEYS], color_ramps[SKL_APPEARANCE_KEYS]; /* From key 1. */
    skl_facet faces[SKL_MOST_FACES]; /* Of its mesh, one unit across. */
    uint32_t face_count;
} skl_listing;

static inline const uint32_t *skl_listed_words(const skl_listing *listing, uint32_t index) {
    return listing->pool.blocks + (size_t)(index / SKL_BLOCK_SIZE) * SKL_BLOCK_WORDS +
           index % SKL_BLOCK_SIZE;
}

/* A slot past the table is worked out in `spare`. */
static inline const skl_drawn_emitter *skl_listed_emitter(const skl_lists *lists, uint32_t slot,
                                                          skl_drawn_emitter *spare) {
    if (slot < SKL_TABLED_EMITTERS) {
        return &lists->emitters[slot];
    }
    *spare = skl_effects_drawn_emitter(lists->effects, slot, lists->sight.eye, lists->fraction);
    return spare;
}

/* pool_lanes.h. All give the same bits. */
typedef void skl_listing_kernel(const skl_listing *listing);
skl_listing_kernel skl_list_sse2, skl_list_avx2, skl_list_neon, skl_list_plain;

/* lists.c: skirl_lists_fill, with that kernel. */
skirl_result skl_fill_lists(skirl_world *world, const skirl_lists_frame_desc *frame,
                            skl_listing_kernel *kernel, skirl_lists *lists);

/* trails.c */

/* Fills `older` and `newer`. */
void skl_link_trails(const skl_listing *listing);

/* Adds a copy of a knot, moved by `offset` and joined to it. A tip rounds off the ribbon. Gives
 * SKL_NO_KNOT if there is no room, or no knot to copy. */
uint32_t skl_extend_ribbon(skl_lists *lists, uint32_t knot, skirl_vec3 offset, bool is_tip);

/* Makes the pieces between the knots of the pool's slots. */
void skl_join_knots(const skl_listing *listing);

/* meshes.c */

typedef struct skl_mesh_particle {
    const skl_drawn_emitter *emitter;
    uint32_t id;
    skirl_vec3 position, color;
    float size, opacity;
    float turns; /* About its own axis. */
    float pixel_metres;
} skl_mesh_particle;

void skl_find_faces(skl_listing *listing);
void skl_list_mesh(const skl_listing *listing, const skl_mesh_particle *particle);

/* order.c: sorts what the pools have added, and makes the draws. */
void skl_order_lists(skl_lists *lists);

#endif
