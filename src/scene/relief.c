/* A terrain's heights, from a table, noise and earthworks. They feed a collider, so the arithmetic
 * is plain, and rounds alike everywhere. */
#include "scene/land.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/vector.h"

#include <float.h>
#include <string.h>

#define SMOOTH_TAPS 4
#define CURVE_PIECES 8U   /* Straight pieces between two points of a line. */
#define MOST_VISITS 1.0e9 /* Of samples, by the pieces of all earthworks. */
#define LONGEST SKIRL_MAX_TERRAIN_METRES

void skirl_relief_init(skirl_relief_desc *desc, size_t size) {
    skirl_relief_desc full = {.columns = 257,
                              .rows = 257,
                              .width = 1000,
                              .depth = 1000,
                              .hills = {0, 400, 0.3F, 0.45F, 0, 1}};
    skl_give_struct(desc, size, &full, sizeof full);
}

static void catmull_rom(float t, float weights[SMOOTH_TAPS]) {
    weights[0] = t * (t * (2 - t) - 1) / 2;
    weights[1] = (t * t * (3 * t - 5) + 2) / 2;
    weights[2] = t * (t * (4 - 3 * t) + 1) / 2;
    weights[3] = t * t * (t - 1) / 2;
}

/* The weights of the four samples round a place along a row. Returns the first's index. */
static int weigh(float share, uint32_t samples, float weights[SMOOTH_TAPS]) {
    float place = share * (float)(samples - 1);
    catmull_rom(place - floorf(place), weights);
    return (int)place - 1;
}

float skl_smooth_height(const float *table, uint32_t columns, uint32_t rows, float u, float v) {
    float across[SMOOTH_TAPS];
    float along[SMOOTH_TAPS];
    int column = weigh(u, columns, across);
    int row = weigh(v, rows, along);
    float height = 0;
    for (int j = 0; j < SMOOTH_TAPS; j++) {
        for (int i = 0; i < SMOOTH_TAPS; i++) {
            size_t x = (size_t)skl_clamp((float)(column + i), 0, (float)columns - 1);
            size_t z = (size_t)skl_clamp((float)(row + j), 0, (float)rows - 1);
            height += across[i] * along[j] * table[x + z * columns];
        }
    }
    return height;
}

static skl_vec2 cell_of(const skirl_relief_desc *desc) {
    return (skl_vec2){desc->width / (float)(desc->columns - 1),
                      desc->depth / (float)(desc->rows - 1)};
}

static void raise_hills(const skirl_relief_desc *desc, float *heights) {
    skl_vec2 cell = cell_of(desc);
    uint32_t octaves = skl_hill_octaves(&desc->hills, skl_max(cell.x, cell.y));
    bool is_as_given = desc->table_columns == desc->columns && desc->table_rows == desc->rows;
    for (uint32_t i = 0; i < desc->columns * desc->rows; i++) {
        uint32_t row = i / desc->columns;
        float u = (float)(i % desc->columns) / (float)(desc->columns - 1);
        float v = (float)row / (float)(desc->rows - 1);
        float height = 0;
        if (desc->table) {
            height = is_as_given ? desc->table[i]
                                 : skl_smooth_height(desc->table, desc->table_columns,
                                                     desc->table_rows, u, v);
        }
        skl_vec2 place = {(u - 0.5F) * desc->width, (v - 0.5F) * desc->depth};
        heights[i] = desc->hills.height > 0 ? height + skl_hill_height(&desc->hills, place, octaves)
                                            : height;
    }
}

/* A straight piece of an earthwork, and the samples that it reaches. Each end is after the last. */
typedef struct piece {
    skirl_vec3 from, to;
    uint32_t first_column, end_column, first_row, end_row;
} piece;

static uint32_t count_pieces(const skirl_earthwork *work) {
    return skl_max_u32((work->point_count - 1) * CURVE_PIECES, 1);
}

static skirl_vec3 curve_point(const skirl_earthwork *work, uint32_t step) {
    float weights[SMOOTH_TAPS];
    catmull_rom((float)(step % CURVE_PIECES) / CURVE_PIECES, weights);
    skirl_vec3 point = {0};
    for (uint32_t i = 0; i < SMOOTH_TAPS; i++) {
        uint32_t after = skl_max_u32(step / CURVE_PIECES + i, 1);
        point = skl_add_scaled(point, work->points[skl_min_u32(after, work->point_count) - 1],
                               weights[i]);
    }
    return point;
}

static uint32_t sample_after(float place, float length, uint32_t samples) {
    return (uint32_t)skl_clamp((place / length + 0.5F) * (float)(samples - 1) + 1, 0,
                               (float)samples);
}

/* Bare ground ends within this of the radius, however long the bank. */
static float bare_margin(const skirl_relief_desc *desc, const skirl_earthwork *work) {
    skl_vec2 cell = cell_of(desc);
    return skl_max(skl_min(work->blend, work->radius), skl_max(cell.x, cell.y));
}

static piece piece_of(const skirl_relief_desc *desc, const skirl_earthwork *work, uint32_t index) {
    piece made = {curve_point(work, index), curve_point(work, index + 1)};
    float reach = work->radius + skl_max(work->blend, bare_margin(desc, work));
    skl_vec2 half = {fabsf(made.to.x - made.from.x) / 2 + work->size.x / 2 + reach,
                     fabsf(made.to.z - made.from.z) / 2 + work->size.z / 2 + reach};
    skirl_vec3 middle = skl_mix3(made.from, made.to, 0.5F);
    made.first_column = sample_after(middle.x - half.x, desc->width, desc->columns);
    made.end_column = sample_after(middle.x + half.x, desc->width, desc->columns);
    made.first_row = sample_after(middle.z - half.y, desc->depth, desc->rows);
    made.end_row = sample_after(middle.z + half.y, desc->depth, desc->rows);
    return made;
}

/* Keeps for each sample of a row the nearest piece's squared distance, and its height there. */
static void near_piece(const skirl_relief_desc *desc, const skirl_earthwork *work,
                       const piece *part, float z, skl_vec2 *nearest) {
    skirl_vec3 span = skl_sub(part->to, part->from);
    float per_length = 1 / skl_max(span.x * span.x + span.z * span.z, 1.0e-12F);
    float cell = cell_of(desc).x;
    for (uint32_t column = part->first_column; column < part->end_column; column++) {
        skl_vec2 offset = {(float)column * cell - desc->width / 2 - part->from.x, z - part->from.z};
        float share = skl_clamp((offset.x * span.x + offset.y * span.z) * per_length, 0, 1);
        float across = skl_max(fabsf(offset.x - span.x * share) - work->size.x / 2, 0);
        float along = skl_max(fabsf(offset.y - span.z * share) - work->size.z / 2, 0);
        float squared = across * across + along * along;
        if (squared < nearest[column].x) {
            nearest[column] = (skl_vec2){squared, part->from.y + span.y * share};
        }
    }
}

static void dig_row(const skirl_relief_desc *desc, const skirl_earthwork *work, uint32_t row,
                    float *heights, uint8_t *bareness) {
    skl_vec2 nearest[SKIRL_MAX_HEIGHT_RESOLUTION];
    for (uint32_t column = 0; column < desc->columns; column++) {
        nearest[column] = (skl_vec2){FLT_MAX, 0};
    }
    for (uint32_t i = 0; i < count_pieces(work); i++) {
        piece part = piece_of(desc, work, i);
        if (row >= part.first_row && row < part.end_row) {
            near_piece(desc, work, &part, (float)row * cell_of(desc).y - desc->depth / 2, nearest);
        }
    }
    float margin = bare_margin(desc, work);
    for (uint32_t column = 0; column < desc->columns; column++) {
        size_t at = (size_t)row * desc->columns + column;
        float beyond = sqrtf(nearest[column].x) - work->radius;
        float share = 1 - skl_clamp(beyond / skl_max(work->blend, 1.0e-6F), 0, 1);
        share = work->strength * share * share * (3 - 2 * share);
        heights[at] = heights[at] * (1 - share) + nearest[column].y * share;
        if (bareness && work->is_bare) {
            float bare = UINT8_MAX * skl_clamp(0.5F - 0.5F * beyond / margin, 0, 1);
            bareness[at] = (uint8_t)skl_max(bareness[at], bare);
        }
    }
}

static skirl_result check_earthwork(const skirl_relief_desc *desc, const skirl_earthwork *work,
                                    double *visits, skirl_error *error) {
    const skl_range_row rows[] = {
        {"an earthwork's point_count", work->point_count, 1, SKIRL_MAX_EARTHWORK_POINTS},
        {"an earthwork's size.x", work->size.x, 0, LONGEST},
        {"an earthwork's size.z", work->size.z, 0, LONGEST},
        {"an earthwork's radius", work->radius, 0, LONGEST},
        {"an earthwork's blend", work->blend, 0, LONGEST},
        {"an earthwork's strength", work->strength, 0, 1}};
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    SKL_TRY(SKL_REQUIRE(error, work->points));
    for (uint32_t i = 0; i < work->point_count; i++) {
        SKL_TRY(skl_check_vec3(error, "an earthwork's points", work->points[i]));
    }
    for (uint32_t i = 0; i < count_pieces(work); i++) {
        piece part = piece_of(desc, work, i);
        *visits += (double)(part.end_column - part.first_column) * (part.end_row - part.first_row);
    }
    return SKIRL_OK;
}

static skirl_result check_relief(const skirl_relief_desc *desc, skirl_error *error) {
    double least_table = desc->table ? 2 : 0;
    const skl_range_row rows[] = {
        {"columns", desc->columns, 2, SKIRL_MAX_HEIGHT_RESOLUTION},
        {"rows", desc->rows, 2, SKIRL_MAX_HEIGHT_RESOLUTION},
        {"width", desc->width, 0.01F, LONGEST},
        {"depth", desc->depth, 0.01F, LONGEST},
        {"table_columns", desc->table_columns, least_table, UINT16_MAX},
        {"table_rows", desc->table_rows, least_table, UINT16_MAX},
        {"earthwork_count", desc->earthwork_count, 0, SKIRL_MAX_EARTHWORKS}};
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    SKL_TRY(skl_check_rows(skl_hills_rows, &desc->hills, error));
    double visits = 0;
    for (uint32_t i = 0; i < desc->earthwork_count; i++) {
        SKL_TRY(SKL_REQUIRE(error, desc->earthworks));
        SKL_TRY(check_earthwork(desc, &desc->earthworks[i], &visits, error));
    }
    if (visits > MOST_VISITS) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT,
                        "the earthworks reach samples %.3g times, and the limit is %g: give their "
                        "lines fewer points, or a shorter blend",
                        visits, MOST_VISITS);
    }
    return SKIRL_OK;
}

skirl_result skirl_relief_shape(const skirl_relief_desc *desc, float *heights, uint8_t *bareness,
                                skirl_error *error) {
    skirl_relief_desc full = skirl_relief_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_relief", desc, &full));
    SKL_TRY(SKL_REQUIRE(error, heights));
    SKL_TRY(check_relief(&full, error));
    raise_hills(&full, heights);
    if (bareness) {
        memset(bareness, 0, (size_t)full.columns * full.rows);
    }
    for (uint32_t i = 0; i < full.earthwork_count; i++) {
        for (uint32_t row = 0; row < full.rows; row++) {
            dig_row(&full, &full.earthworks[i], row, heights, bareness);
        }
    }
    return SKIRL_OK;
}
