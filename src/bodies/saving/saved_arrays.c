/* The bodies' arrays in a snapshot. */
#include "bodies/saving/saving.h"

#include <string.h>

typedef enum keeping {
    FIXED,   /* No pass writes it, so the host has it on either back end. */
    DRAWN,   /* Passes write it, but views read the host's while a load is under way. */
    MOVING,  /* Stored whole. */
    SPARSE,  /* Stored as runs. */
    CLEARED, /* Each tick fills it before reading it, but follows what it finds between bodies. */
    SCRATCH
} keeping;

/* The bodies that have items in it. */
enum { FREE = 1, LIQUID = 2, SAND = 4, RIGID = 8, CROWD = 16, ALL = FREE | RIGID | CROWD };

/* In the order that they are stored, with the size that version 1 gives each item. */
#define EACH_SAVED(ROW)                                                                            \
    ROW(SKL_RESTS, skl_rest, 32, FIXED, ALL)                                                       \
    ROW(SKL_PATCHES, skl_patch, 160, FIXED, FREE)                                                  \
    ROW(SKL_MEMBERS, uint32_t, 4, FIXED, FREE)                                                     \
    ROW(SKL_CORNERS, skl_corner, 8, FIXED, FREE)                                                   \
    ROW(SKL_HULLS, skl_vec4, 16, FIXED, RIGID)                                                     \
    ROW(SKL_PINS, skl_pin, 64, FIXED, FREE)                                                        \
    ROW(SKL_FACES, skl_face, 32, DRAWN, FREE)                                                      \
    ROW(SKL_STATES, skl_body_state, 112, MOVING, ALL)                                              \
    ROW(SKL_PLACES, skl_body_place, 32, MOVING, FREE | CROWD)                                      \
    ROW(SKL_GOINGS, skl_going, 16, MOVING, FREE | CROWD)                                           \
    ROW(SKL_SHOWN, skl_shown, 64, MOVING, ALL)                                                     \
    ROW(SKL_NODES, skl_body_node, 32, MOVING, FREE)                                                \
    ROW(SKL_BODY_LINKS, skl_body_link, 16, MOVING, FREE)                                           \
    ROW(SKL_PIECES, skl_piece, 288, MOVING, RIGID)                                                 \
    ROW(SKL_POSES, skl_piece_pose, 112, MOVING, RIGID)                                             \
    ROW(SKL_PIECE_SUMS, skl_piece_sum, 68, SPARSE, RIGID)                                          \
    ROW(SKL_PAIRS, skl_pair, 400, SPARSE, RIGID)                                                   \
    ROW(SKL_WET_PIECES, skl_wet_piece, 48, SPARSE, RIGID)                                          \
    ROW(SKL_WETS, skl_wet, 80, SPARSE, FREE)                                                       \
    ROW(SKL_GRIPS, skl_grips, 256, SPARSE, SAND)                                                   \
    ROW(SKL_AGENTS, skl_agent, 32, SPARSE, CROWD)                                                  \
    ROW(SKL_GRASPS, skl_grasp, 2064, SPARSE, 0)                                                    \
    ROW(SKL_COUNTS, skl_atomic, 4, SPARSE, 0)

#define CHECK_SIZE(id, type, bytes, ...)                                                           \
    _Static_assert(sizeof(type) == (bytes),                                                        \
                   #type " has changed: see 'Changing the format' in docs/snapshots.md");
EACH_SAVED(CHECK_SIZE)
CHECK_SIZE(SKL_BODIES, skl_body, 576, FIXED)

#define SAVED_ROW(id, type, bytes, keeping, users) {id, keeping, users},
static const struct saved_row {
    uint8_t array, keeping, users;
} rows[] = {EACH_SAVED(SAVED_ROW){SKL_NEAR, CLEARED, FREE},
            {SKL_BODIES, CLEARED, ALL}, /* It is stored before them all. */
            {SKL_BODY_SUMS, SCRATCH, FREE},
            {SKL_NEIGHBOURS, SCRATCH, LIQUID},
            {SKL_NOTICES, SCRATCH, ALL},
            {SKL_HANDS, SCRATCH, 0}};

/* skl_equip_body fits the work list, the grid's three, and the gathered notices. */
_Static_assert(SKL_COUNT(rows) + 5 == SKL_ARRAYS - 1, "say here how a new array is kept");

#define END_OF_ROWS (rows + SKL_COUNT(rows))

static uint32_t users_of(const skl_body *body) {
    if (body->kind > SKL_GRAINS) {
        return body->kind == SKL_RIGID ? RIGID : CROWD;
    }
    return FREE | (body->flags & SKL_IS_LIQUID ? LIQUID : 0) |
           (body->flags & SKL_IS_SAND ? SAND : 0);
}

static uint32_t end_of(skl_span span) {
    return span.first + span.count;
}

static bool measure_body(skl_body_saving *saving, const skl_body *body) {
    uint32_t users = users_of(body);
    bool is_sound = true;
    for (const struct saved_row *row = rows; row < END_OF_ROWS; row++) {
        uint32_t indexing = skl_array_rows[row->array].indexing;
        skl_span *all = &saving->spans[row->array];
        if (indexing == SKL_UNINDEXED || body->count[indexing] == 0) {
            continue;
        }
        skl_span own = skl_body_span(body, indexing);
        is_sound = is_sound && (uint64_t)own.first + own.count <= INT32_MAX &&
                   (indexing == SKL_PER_PARTICLE || (row->users & users));
        if (row->users & users) {
            uint32_t first = all->count > 0 ? skl_min_u32(all->first, own.first) : own.first;
            *all = (skl_span){first, skl_max_u32(end_of(*all), end_of(own)) - first};
        }
    }
    return is_sound && body->kind < SKL_KINDS && body->count[SKL_PER_PARTICLE] > 0;
}

/* A pair or a grasp may name what has gone, and look there to find that out. */
static uint32_t length_needed(const skl_body_saving *saving, skl_array_id array) {
    uint32_t indexing = skl_array_rows[array].indexing;
    uint32_t ever = indexing == SKL_PER_PIECE ? saving->bodies->room.pieces
                    : array == SKL_BODIES     ? saving->bodies->handles.slots
                                              : 0;
    return skl_max_u32(end_of(saving->spans[array]), ever);
}

/* A load that fails gives the length back. Else every later one would have all of that to clear. */
static void lengthen(skl_archive *archive, skl_stock *stock, skl_array_id array, uint32_t length) {
    uint32_t had = stock->lengths[array];
    if (length > had) {
        skl_archive_try(archive, skl_stock_fit(stock, array, length));
        stock->lengths[array] = had;
        SKL_ARCHIVE_SET(archive, stock->lengths[array], uint32_t, length);
    }
}

void skl_measure_arrays(skl_body_saving *saving) {
    skl_archive *archive = saving->archive;
    skl_bodies *bodies = saving->bodies;
    for (uint32_t slot = 0; slot < saving->slots; slot++) {
        const skl_body *body = &saving->records[slot];
        skl_archive_check(archive, body->kind == SKL_NO_BODY || measure_body(saving, body),
                          "a body's range");
    }
    saving->spans[SKL_HANDS].count = saving->spans[SKL_GRASPS].count = bodies->grabs.slots;
    saving->spans[SKL_COUNTS].count = bodies->made > 0 ? SKL_BODY_COUNTS : 0;
    skl_berth_room room = bodies->room;
    skl_archive_check(archive,
                      end_of(saving->spans[SKL_BODIES]) == saving->slots &&
                          end_of(saving->spans[SKL_WETS]) <= room.vertices &&
                          end_of(saving->spans[SKL_FACES]) <= room.faces &&
                          end_of(saving->spans[SKL_PIECES]) <= room.pieces &&
                          end_of(saving->spans[SKL_HULLS]) <= room.planes &&
                          room.pieces <= SKIRL_MAX_BODY_PARTICLES,
                      "the bodies' room");
    for (const struct saved_row *row = rows; row < END_OF_ROWS && skl_archive_loads(archive);
         row++) {
        lengthen(archive, &bodies->stock, row->array, length_needed(saving, row->array));
    }
    skl_stock_flush(&bodies->stock);
}

static void note_new_rests(skl_body_saving *saving, const skl_rest *rests) {
    const skl_bodies *bodies = saving->bodies;
    for (uint32_t i = 0; i < saving->first_new; i++) {
        skl_span own = skl_body_span(&saving->records[bodies->order[i]], SKL_PER_PARTICLE);
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
        if (memcmp(rests + own.first, bodies->stock.host.rests + own.first,
                   own.count * sizeof *rests) != 0) {
            saving->first_new = i;
        }
    }
}

/* On the GPU the host's copy becomes the snapshot's too, so a lost device goes back to that. */
static void archive_whole(skl_body_saving *saving, const struct saved_row *row) {
    skl_archive *archive = saving->archive;
    const skl_stock *stock = &saving->bodies->stock;
    void *host = stock->host.by_id[row->array];
    size_t bytes = end_of(saving->spans[row->array]) * skl_array_rows[row->array].item_bytes;
    bool is_journalled = archive->is_loading && (archive->gpu || row->keeping != MOVING);
    const void *items =
        archive->gpu && (archive->is_loading || row->keeping != FIXED)
            ? skl_archive_buffer(archive, stock->buffers[row->array].buffer, 0, bytes)
        : is_journalled ? skl_archive_get(archive, bytes)
                        : skl_archive_bulk(archive, host, bytes);
    if (!skl_archive_loads(archive)) {
        return;
    }
    if (row->array == SKL_RESTS) {
        note_new_rests(saving, items);
    }
    skl_archive_set(archive, host, items, is_journalled ? bytes : 0);
    bool is_known = row->keeping != MOVING && !skl_has_reshaped(saving);
    for (uint32_t slot = 0; slot < saving->slots && !is_known; slot++) {
        const skl_body *body = &saving->records[slot];
        if (body->kind != SKL_NO_BODY && (row->users & users_of(body))) {
            skl_archive_check(archive, skl_body_items_are_sound(body, row->array, items),
                              skl_array_rows[row->array].name);
        }
    }
}

/* What lies past the last body is zeros, and so is what a sparse array leaves out. */
static void clear_host(void *object) {
    skl_stock *stock = object;
    for (skl_array_id array = SKL_NO_ARRAY + 1; array < SKL_ARRAYS; array++) {
        size_t item_bytes = skl_array_rows[array].item_bytes;
        skl_span span = stock->unloaded[array];
        if (stock->host.by_id[array]) {
            memset((char *)stock->host.by_id[array] + span.first * item_bytes, 0,
                   span.count * item_bytes);
        }
    }
}

static void clear_the_rest(skl_body_saving *saving) {
    skl_stock *stock = &saving->bodies->stock;
    for (const struct saved_row *row = rows; row->keeping != SCRATCH; row++) {
        size_t item_bytes = skl_array_rows[row->array].item_bytes;
        bool is_whole = skl_array_rows[row->array].use != SKL_ZEROED;
        uint32_t first = is_whole ? end_of(saving->spans[row->array]) : 0;
        stock->unloaded[row->array] = (skl_span){first, stock->lengths[row->array] - first};
        if (stock->gpu) {
            skl_archive_upload(saving->archive, stock->buffers[row->array].buffer,
                               first * item_bytes, NULL,
                               stock->unloaded[row->array].count * item_bytes);
        }
    }
    skl_archive_then(saving->archive, clear_host, stock);
}

void skl_archive_builds(skl_body_saving *saving) {
    for (const struct saved_row *row = rows; row->keeping < MOVING; row++) {
        archive_whole(saving, row);
    }
}

static void archive_runs(skl_body_saving *saving, skl_array_id array, uint32_t *counts) {
    const skl_stock *stock = &saving->bodies->stock;
    skl_sparse run = {stock->gpu ? stock->buffers[array].buffer : stock->host.by_id[array], 0,
                      (uint32_t)skl_array_rows[array].item_bytes, saving->spans[array].first,
                      end_of(saving->spans[array])};
    while (skl_archive_run(saving->archive, &run)) {
        if (run.items && array == SKL_COUNTS) {
            memcpy(counts + run.first, run.items, run.count * sizeof *counts);
        } else if (run.items) {
            skl_archive_check(saving->archive, skl_run_is_sound(saving, array, &run),
                              skl_array_rows[array].name);
        }
    }
}

void skl_archive_motions(skl_body_saving *saving) {
    uint32_t counts[SKL_BODY_COUNTS] = {0};
    if (skl_archive_loads(saving->archive)) {
        clear_the_rest(saving);
    }
    for (const struct saved_row *row = rows; row->keeping <= SPARSE; row++) {
        if (row->keeping == MOVING) {
            archive_whole(saving, row);
        } else if (row->keeping == SPARSE) {
            archive_runs(saving, row->array, counts);
        }
    }
    skl_archive_reports(saving, counts);
}
