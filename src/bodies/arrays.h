/* The solver's state: one table of arrays, the same on either back end. */
#ifndef SKL_BODIES_ARRAYS_H
#define SKL_BODIES_ARRAYS_H

#include "bodies/grabs/grab_shared.h"
#include "bodies/reports/notice_shared.h"
#include "bodies/tick_shared.h"
#include "bodies/wet/wet_shared.h"

/* An array that follows no indexing is sized by whoever uses it. */
#define SKL_UNINDEXED SKL_INDEXINGS

typedef enum skl_array_use {
    SKL_SEEDED, /* A blueprint gives its start. */
    SKL_ZEROED, /* It starts as zeros. */
    SKL_HOSTED  /* Only the host writes it, and may at any time. */
} skl_array_use;

/* Its id, its name as a field, its items, its indexing and its use. */
#define SKL_EACH_ARRAY(ARRAY)                                                                      \
    ARRAY(SKL_BODIES, bodies, skl_body, SKL_PER_BODY, SKL_HOSTED)                                  \
    ARRAY(SKL_STATES, states, skl_body_state, SKL_PER_BODY, SKL_SEEDED)                            \
    ARRAY(SKL_PLACES, places, skl_body_place, SKL_PER_PARTICLE, SKL_SEEDED)                        \
    ARRAY(SKL_GOINGS, goings, skl_going, SKL_PER_PARTICLE, SKL_SEEDED)                             \
    ARRAY(SKL_RESTS, rests, skl_rest, SKL_PER_PARTICLE, SKL_SEEDED)                                \
    ARRAY(SKL_SHOWN, shown, skl_shown, SKL_PER_PARTICLE, SKL_SEEDED)                               \
    ARRAY(SKL_NODES, nodes, skl_body_node, SKL_PER_PARTICLE, SKL_SEEDED)                           \
    ARRAY(SKL_BODY_SUMS, sums, skl_sum, SKL_PER_PARTICLE, SKL_ZEROED)                              \
    ARRAY(SKL_NEAR, near, skl_contacts, SKL_PER_PARTICLE, SKL_ZEROED)                              \
    ARRAY(SKL_NEIGHBOURS, neighbours, skl_neighbours, SKL_PER_PARTICLE, SKL_ZEROED)                \
    ARRAY(SKL_GRIPS, grips, skl_grips, SKL_PER_PARTICLE, SKL_ZEROED)                               \
    ARRAY(SKL_AGENTS, agents, skl_agent, SKL_PER_PARTICLE, SKL_ZEROED)                             \
    ARRAY(SKL_WETS, wets, skl_wet, SKL_PER_PARTICLE, SKL_ZEROED)                                   \
    ARRAY(SKL_PATCHES, patches, skl_patch, SKL_PER_PATCH, SKL_SEEDED)                              \
    ARRAY(SKL_MEMBERS, members, uint32_t, SKL_PER_MEMBER, SKL_SEEDED)                              \
    ARRAY(SKL_BODY_LINKS, links, skl_body_link, SKL_PER_LINK, SKL_SEEDED)                          \
    ARRAY(SKL_FACES, faces, skl_face, SKL_PER_FACE, SKL_SEEDED)                                    \
    ARRAY(SKL_CORNERS, corners, skl_corner, SKL_PER_CORNER, SKL_SEEDED)                            \
    ARRAY(SKL_PINS, pins, skl_pin, SKL_PER_PIN, SKL_HOSTED)                                        \
    ARRAY(SKL_PIECES, pieces, skl_piece, SKL_PER_PIECE, SKL_SEEDED)                                \
    ARRAY(SKL_POSES, poses, skl_piece_pose, SKL_PER_PIECE, SKL_SEEDED)                             \
    ARRAY(SKL_PIECE_SUMS, piece_sums, skl_piece_sum, SKL_PER_PIECE, SKL_ZEROED)                    \
    ARRAY(SKL_WET_PIECES, wet_pieces, skl_wet_piece, SKL_PER_PIECE, SKL_ZEROED)                    \
    ARRAY(SKL_PAIRS, pairs, skl_pair, SKL_PER_PAIR, SKL_ZEROED)                                    \
    ARRAY(SKL_HULLS, hulls, skl_vec4, SKL_PER_HULL_ROW, SKL_SEEDED)                                \
    ARRAY(SKL_NOTICES, notices, skl_notice, SKL_PER_NOTICE, SKL_ZEROED)                            \
    ARRAY(SKL_HANDS, hands, skl_hand, SKL_UNINDEXED, SKL_HOSTED)                                   \
    ARRAY(SKL_GRASPS, grasps, skl_grasp, SKL_UNINDEXED, SKL_ZEROED)                                \
    ARRAY(SKL_RUNS, runs, skl_run, SKL_UNINDEXED, SKL_HOSTED)                                      \
    ARRAY(SKL_COUNTS, counts, skl_atomic, SKL_UNINDEXED, SKL_ZEROED)                               \
    ARRAY(SKL_CELLS, cells, uint32_t, SKL_UNINDEXED, SKL_ZEROED)                                   \
    ARRAY(SKL_FILINGS, filings, uint32_t, SKL_UNINDEXED, SKL_ZEROED)                               \
    ARRAY(SKL_ENTRIES, entries, skl_entry, SKL_UNINDEXED, SKL_ZEROED)                              \
    ARRAY(SKL_GATHERED, gathered, skl_notice, SKL_UNINDEXED, SKL_ZEROED)

#define SKL_ARRAY_ID(id, ...) id,
typedef enum skl_array_id { SKL_NO_ARRAY, SKL_EACH_ARRAY(SKL_ARRAY_ID) SKL_ARRAYS } skl_array_id;

/* Each array by its name, or by its id. */
#define SKL_ARRAY_FIELD(id, name, type, ...) type *name; /* NOLINT(bugprone-macro-parentheses) */
typedef union skl_arrays {
    void *by_id[SKL_ARRAYS];
    struct {
        void *none;
        SKL_EACH_ARRAY(SKL_ARRAY_FIELD)
    };
} skl_arrays;

typedef struct skl_array_row {
    const char *name;
    size_t item_bytes;
    uint32_t indexing;
    skl_array_use use;
} skl_array_row;

extern const skl_array_row skl_array_rows[SKL_ARRAYS];

typedef struct skl_span {
    uint32_t first, count;
} skl_span;

#endif
