/* Once a tick, pieces and faces mark the cells in which they may be met before the next. Each is
 * taken where it will be half way through. */
#include "bodies/wet/wet_mark_faces.wgsl.h"
#include "bodies/wet/wet_mark_pieces.wgsl.h"
#include "bodies/wet/wet_water.h"

/* The cells whose centres are within a box, and within the grid. */
typedef struct cell_box {
    uint32_t first[3], end[3];
} cell_box;

static uint32_t cells_before(float place, float size) {
    return (uint32_t)skl_clamp(place + 0.5F, 0, size);
}

static cell_box cells_within(const skl_basin *basin, skl_box box, skirl_vec3 margin) {
    skirl_vec3 size = skl_grid_size(basin);
    skirl_vec3 low = skl_sub(box.min, margin);
    skirl_vec3 high = skl_add(box.max, margin);
    return (cell_box){
        {cells_before(low.x, size.x), cells_before(low.y, size.y), cells_before(low.z, size.z)},
        {cells_before(high.x, size.x), cells_before(high.y, size.y), cells_before(high.z, size.z)}};
}

static skirl_vec3 centre_of(uint32_t x, uint32_t y, uint32_t z) {
    return (skirl_vec3){(float)x + 0.5F, (float)y + 0.5F, (float)z + 0.5F};
}

static void mark(skl_berth *berth, uint32_t word, float distance, uint32_t index) {
    float nearness =
        skl_clamp(SKL_NEAREST_MARK - SKL_MARKS_PER_CELL * distance, 1, SKL_NEAREST_MARK);
    berth->words[word] =
        skl_max_u32(berth->words[word], (uint32_t)nearness << SKL_MARK_SHIFT | index);
}

/* The cells that 1 m/s covers in half a tick. */
static float half_sweep(const skl_body_work *work) {
    return work->tick->seconds / (2 * skl_berth_of(work)->basin.cell_size);
}

static void mark_piece(const skl_body_work *work, uint32_t index) {
    skl_berth *berth = skl_berth_of(work);
    uint32_t at = berth->basin.pieces + index * SKL_BERTH_PIECE_WORDS;
    skl_vec4 ball = skl_berth_row(berth, at + SKL_BERTH_CENTRE);
    if (ball.w == 0) {
        return;
    }
    skirl_vec3 sweep =
        skl_scale(skl_berth_vector(berth, at + SKL_BERTH_VELOCITY), half_sweep(work));
    float turning =
        skl_length(skl_berth_vector(berth, at + SKL_BERTH_SPIN)) * ball.w * half_sweep(work);
    float reach = SKL_PIECE_REACH + skl_min(skl_length(sweep) + turning, SKL_MOST_SWEEP);
    skirl_vec3 centre = skl_add(skl_row_vector(ball), sweep);
    cell_box box = cells_within(&berth->basin, (skl_box){centre, centre},
                                skl_scale((skirl_vec3){1, 1, 1}, ball.w + reach));
    for (uint32_t z = box.first[2]; z < box.end[2]; z++) {
        for (uint32_t y = box.first[1]; y < box.end[1]; y++) {
            for (uint32_t x = box.first[0]; x < box.end[0]; x++) {
                float gap = skl_berthed_surface(berth, at, skl_sub(centre_of(x, y, z), centre)).gap;
                if (gap < reach) {
                    mark(berth, skl_marks_at(&berth->basin, x, y, z) + SKL_PIECE_MARK,
                         gap + SKL_PIECE_DEPTH, index);
                }
            }
        }
    }
}

/* The room round a face. */
typedef struct slab {
    skirl_vec3 corners[3];
    skirl_vec3 outward[3]; /* From the edge after each corner. */
    skirl_vec3 normal;
    float reach, margin;
} slab;

/* Where two faces share the nearest edge, the one that a cell is more squarely before wins. */
static void mark_column(skl_berth *berth, const slab *room, const cell_box *box, uint32_t x,
                        uint32_t z, uint32_t index) {
    float slope = fabsf(room->normal.y) > SKL_SWEEP_TINY ? room->normal.y : SKL_SWEEP_TINY;
    float middle =
        0.5F - skl_dot(skl_sub(centre_of(x, 0, z), room->corners[0]), room->normal) / slope;
    float half = room->reach / fabsf(slope);
    uint32_t end = cells_before(middle + half, (float)box->end[1]);
    for (uint32_t y = skl_max_u32(cells_before(middle - half, (float)end), box->first[1]); y < end;
         y++) {
        skirl_vec3 centre = centre_of(x, y, z);
        float beyond = 0;
        for (int i = 0; i < 3; i++) {
            beyond = skl_max(beyond, skl_dot(skl_sub(centre, room->corners[i]), room->outward[i]));
        }
        if (beyond < room->margin) {
            float height = skl_dot(skl_sub(centre, room->corners[0]), room->normal);
            mark(berth, skl_marks_at(&berth->basin, x, y, z) + SKL_FACE_MARK,
                 fabsf(height) + 2 * beyond, index);
        }
    }
}

static float spread_along(const slab *room, float normal) {
    return room->reach * fabsf(normal) + room->margin;
}

static void mark_face(const skl_body_work *work, const skl_body *body, uint32_t index) {
    skl_berth *berth = skl_berth_of(work);
    uint32_t *record = berth->words + berth->basin.faces + (size_t)index * SKL_FACE_WORDS;
    slab room;
    skirl_vec3 sweep = SKL_ZERO;
    skirl_range seals = {SKL_SEALED, SKL_SEEPING};
    for (int i = 0; i < 3; i++) {
        uint32_t particle = body->first[SKL_PER_PARTICLE] + work->at.faces[index].corners[i];
        record[i] = berth->basin.vertices + particle * SKL_VERTEX_WORDS;
        skl_vec4 place = skl_berth_row(berth, record[i] + SKL_VERTEX_PLACE);
        skirl_vec3 own =
            skl_scale(skl_berth_vector(berth, record[i] + SKL_VERTEX_VELOCITY), half_sweep(work));
        room.corners[i] = skl_add(skl_row_vector(place), own);
        sweep = skl_add_scaled(sweep, own, 1 / 3.0F);
        seals = (skirl_range){skl_min(seals.min, place.w), skl_max(seals.max, place.w)};
    }
    record[3] = body->mesh.rest_volume > 0;
    skl_box bounds = {room.corners[0], room.corners[0]};
    for (int i = 1; i < 3; i++) {
        bounds = skl_box_union(bounds, (skl_box){room.corners[i], room.corners[i]});
    }
    bool is_near =
        seals.max == SKL_SEALED || skl_peak(skl_sub(bounds.max, bounds.min)) > SKL_LARGE_FACE;
    if (seals.min == SKL_SEEPING || !is_near || work->at.faces[index].is_torn) {
        return;
    }
    room.normal = skl_normalize(skl_cross(skl_sub(room.corners[1], room.corners[0]),
                                          skl_sub(room.corners[2], room.corners[0])),
                                SKL_UP);
    for (int i = 0; i < 3; i++) {
        skirl_vec3 edge = skl_sub(room.corners[(i + 1) % 3], room.corners[i]);
        room.outward[i] = skl_normalize(skl_cross(edge, room.normal), SKL_ZERO);
    }
    room.reach = SKL_FACE_REACH + skl_min(fabsf(skl_dot(sweep, room.normal)), SKL_MOST_SWEEP);
    room.margin =
        SKL_FACE_MARGIN + skl_min(skl_length(skl_cross(sweep, room.normal)), SKL_MOST_SWEEP);
    skirl_vec3 spread = {spread_along(&room, room.normal.x), spread_along(&room, room.normal.y),
                         spread_along(&room, room.normal.z)};
    cell_box box = cells_within(&berth->basin, bounds, spread);
    for (uint32_t z = box.first[2]; z < box.end[2]; z++) {
        for (uint32_t x = box.first[0]; x < box.end[0]; x++) {
            mark_column(berth, &room, &box, x, z, index);
        }
    }
}

static void mark_faces(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        mark_face(work, &work->at.bodies[run.body], i);
    }
}

const skl_body_pass skl_mark_pieces_pass = {
    "wet mark pieces", skl_bodies_wet_wet_mark_pieces_wgsl, {SKL_SHORE_SLOTS}, mark_piece};

const skl_body_pass skl_mark_faces_pass = {"wet mark faces",
                                           skl_bodies_wet_wet_mark_faces_wgsl,
                                           {SKL_SHORE_SLOTS, SKL_RUNS, SKL_BODIES, SKL_FACES},
                                           mark_faces};
