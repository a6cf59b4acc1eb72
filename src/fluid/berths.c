/* Each fluid's berth, where it meets the bodies. */
#include "fluid/solver.h"

/* Marks repeat in a boundary with more cells than this, and than four for each particle. */
#define MARKED_CELLS (1U << 20)
#define EVICTION_SHARE 0.05F /* Of the usual speed. */

_Static_assert(SKL_BASIN_PAGE_SIDE == SKL_PAGE_SIDE && SKL_BASIN_FIRST_PAGE == SKL_FIRST_PAGE,
               "the bodies read the grid");

static skl_uvec4 mark_bits_of(const skl_fluid *fluid) {
    const uint32_t pages[] = {fluid->tick.pages.x, fluid->tick.pages.y, fluid->tick.pages.z};
    uint32_t bits[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        while (1U << bits[axis] < pages[axis] * SKL_PAGE_SIDE) {
            bits[axis]++;
        }
    }
    uint64_t most = skl_max_u32(MARKED_CELLS, 4 * fluid->outline.capacity);
    while (1ULL << (bits[0] + bits[1] + bits[2]) > most) {
        int longest = bits[0] > bits[1] ? 0 : 1;
        bits[bits[2] > bits[longest] ? 2 : longest]--;
    }
    return (skl_uvec4){bits[0], bits[1], bits[2], bits[0] + bits[1] + bits[2]};
}

/* Returns its words. */
static uint64_t lay_out(const skl_fluid *fluid, skl_berth_room room, skl_basin *basin) {
    basin->mark_bits = mark_bits_of(fluid);
    basin->memories = SKL_MARK_KINDS << basin->mark_bits.w;
    uint64_t vertices = basin->memories + (uint64_t)SKL_MARK_KINDS * fluid->outline.capacity;
    uint64_t faces = vertices + (uint64_t)SKL_VERTEX_WORDS * room.vertices;
    uint64_t pieces = faces + (uint64_t)SKL_FACE_WORDS * room.faces;
    uint64_t planes = pieces + (uint64_t)SKL_BERTH_PIECE_WORDS * room.pieces;
    basin->vertices = (uint32_t)vertices;
    basin->faces = (uint32_t)faces;
    basin->pieces = (uint32_t)pieces;
    basin->planes = (uint32_t)planes;
    return planes + 4ULL * room.planes;
}

bool skl_room_holds(skl_berth_room room, skl_berth_room wanted) {
    return room.vertices >= wanted.vertices && room.faces >= wanted.faces &&
           room.pieces >= wanted.pieces && room.planes >= wanted.planes;
}

static uint32_t ample(uint32_t wanted) {
    enum { GROWTH = 4, SPARE_ITEMS = 65536 };
    return GROWTH * skl_min_u32(wanted, (UINT32_MAX - SPARE_ITEMS) / GROWTH) + SPARE_ITEMS;
}

bool skl_room_suits(skl_berth_room room, skl_berth_room wanted) {
    skl_berth_room most = {ample(wanted.vertices), ample(wanted.faces), ample(wanted.pieces),
                           ample(wanted.planes)};
    return skl_room_holds(room, wanted) && skl_room_holds(most, room);
}

skirl_result skl_make_berth(skl_fluid_solver *solver, skl_berth_room room) {
    skl_basin basin;
    uint64_t words = lay_out(solver->fluid, room, &basin);
    if (words > UINT32_MAX || room.faces > SKL_MARK_INDEX || room.pieces > SKL_MARK_INDEX) {
        return SKL_FAIL(solver->fluid->owner->world.error, SKIRL_ERROR_LIMIT,
                        "the bodies are too large to meet a fluid; the limits are %u triangles, as "
                        "many pieces, and 16 GiB in all",
                        SKL_MARK_INDEX);
    }
    uint64_t bytes = sizeof(skl_berth) + words * sizeof(uint32_t);
    SKL_TRY(solver->calls->make_berth(solver, bytes));
    solver->bytes += bytes - solver->berth_bytes;
    solver->berth_bytes = bytes;
    solver->room = room;
    return SKIRL_OK;
}

static uint32_t grown(uint32_t had, uint32_t wanted) {
    return wanted > had ? skl_max_u32(wanted, skl_min_u32(had + had / 2, SKL_MARK_INDEX)) : had;
}

skl_berth_room skl_grown_room(skl_berth_room had, skl_berth_room wanted) {
    return (skl_berth_room){grown(had.vertices, wanted.vertices), grown(had.faces, wanted.faces),
                            grown(had.pieces, wanted.pieces), grown(had.planes, wanted.planes)};
}

/* A berth that a rollback has left larger is made anew all the same, so that it forgets alike. */
skirl_result skl_fluids_make_room(skl_fluids *fluids, skl_berth_room room) {
    if (skl_room_holds(fluids->room, room)) {
        return SKIRL_OK;
    }
    room = skl_grown_room(fluids->room, room);
    for (uint32_t i = 0; i < fluids->count; i++) {
        SKL_TRY(skl_make_berth(fluids->list[i]->solver, room));
    }
    fluids->room = room;
    return SKIRL_OK;
}

/* Each tick begins by clearing the marks, which come first. */
static uint64_t lasting_offset(const skl_fluid_solver *solver, skl_basin *basin) {
    lay_out(solver->fluid, solver->room, basin);
    return sizeof(skl_berth) + (uint64_t)basin->memories * sizeof(uint32_t);
}

static void clear_berth(void *object) {
    const skl_fluid_solver *solver = object;
    skl_basin basin;
    uint64_t offset = lasting_offset(solver, &basin);
    memset((char *)solver->calls->shore(solver).berth + offset, 0,
           (size_t)(solver->berth_bytes - offset));
}

/* The particles' memories last from one tick to the next, and so do the kicks that they are owed.
 */
void skl_archive_berth(skl_fluid_solver *solver, skl_archive *archive) {
    _Static_assert(SKL_MARK_KINDS == 2 && SKL_VERTEX_WORDS == 16 && SKL_VERTEX_KICK == 8 &&
                       SKL_BERTH_PIECE_WORDS == 96 && SKL_BERTH_KICK == 28,
                   "see 'Changing the format' in docs/snapshots.md");
    skl_basin basin;
    uint64_t offset = lasting_offset(solver, &basin);
    void *berth = solver->calls->shore(solver).berth;
    if (berth && archive->gpu) {
        skl_archive_upload(archive, berth, offset, NULL, (size_t)(solver->berth_bytes - offset));
    } else if (berth) {
        skl_archive_then(archive, clear_berth, solver);
    }
    skl_berth_room room = solver->fluid->owner->room;
    bool has_guests = room.vertices > 0 || room.pieces > 0;
    const uint32_t arrays[][3] = {
        {basin.memories, SKL_MARK_KINDS, has_guests ? solver->fluid->outline.most : 0},
        {basin.vertices, SKL_VERTEX_WORDS, room.vertices},
        {basin.pieces, SKL_BERTH_PIECE_WORDS, room.pieces}};
    for (size_t i = 0; i < SKL_COUNT(arrays); i++) {
        skl_sparse run = {berth, sizeof(skl_berth) + (uint64_t)arrays[i][0] * sizeof(uint32_t),
                          arrays[i][1] * (uint32_t)sizeof(uint32_t), 0, arrays[i][2]};
        while (skl_archive_run(archive, &run)) {
        }
    }
}

void skl_fluid_open_berth(skl_fluid_outline *outline, skl_point anchor, uint32_t exchanges) {
    skl_fluid *fluid = (skl_fluid *)outline;
    const skl_fluid_tick *tick = &fluid->tick;
    fluid->exchange_substeps = fluid->pace.substeps / exchanges;
    skl_basin basin = {.pages = tick->pages,
                       .corner = skl_point_offset(outline->corner, anchor),
                       .cell_size = outline->cell_size,
                       .fall = skl_scale(tick->gravity, tick->top_speed),
                       .seconds = fluid->pace.seconds * (float)fluid->exchange_substeps,
                       .substeps = (float)fluid->exchange_substeps,
                       .top_speed = tick->top_speed,
                       .particle_mass = outline->particle_mass,
                       .mass_units = tick->mass_units,
                       .density = outline->rest_density,
                       .viscosity = outline->viscosity,
                       .spacing = tick->spacing,
                       .eviction =
                           EVICTION_SHARE * outline->usual_speed * tick->travel / tick->top_speed,
                       .is_liquid = !skl_fluid_is_gas(fluid),
                       .fluid_count = fluid->owner->count};
    while (fluid->owner->list[basin.number++] != fluid) {
    }
    lay_out(fluid, fluid->solver->room, &basin);
    fluid->solver->calls->open_berth(fluid->solver, &basin);
}

skl_shore skl_fluid_shore(const skl_fluid_outline *outline) {
    const skl_fluid_solver *solver = ((const skl_fluid *)outline)->solver;
    return solver->calls->shore(solver);
}
