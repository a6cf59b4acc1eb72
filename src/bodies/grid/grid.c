/* Builds the grid by a counting sort. SKL_FILINGS has a count for each cell: filing the items
 * raises it and placing them lowers it again, so it needs no clearing. */
#include "bodies/grid/grid.h"

#include "bodies/grid/grid_file.wgsl.h"
#include "bodies/grid/grid_starts.wgsl.h"
#include "bodies/grid/grid_totals.wgsl.h"

/* Up to so many, it is quicker for each chunk to sum all before it than to dispatch their totals.
 */
#define FEW_CHUNKS 8U
#define FILED_FLAGS (SKL_MEETS_BODIES | SKL_MEETS_ITSELF | SKL_IS_LIQUID | SKL_IS_SAND)

static void file(const skl_body_work *work, uint32_t item_class, skl_entry entry) {
    const skl_grid_plan *plan = &work->tick->grid;
    const skl_grid_layer *layer = &plan->layers[skl_layer_for(plan, item_class, entry.radius)];
    uint32_t cell =
        layer->first_cell + skl_cell_number(layer, skl_cell_along(layer, entry.position.x),
                                            skl_cell_along(layer, entry.position.y),
                                            skl_cell_along(layer, entry.position.z));
    if (work->turn.given.w) {
        work->at.entries[work->at.cells[cell + 1] - work->at.filings[cell]--] = entry;
    } else {
        work->at.filings[cell]++;
    }
}

static void file_pieces(const skl_body_work *work, uint32_t first) {
    for (uint32_t i = first; i < skl_min_u32(first + SKL_GROUP, work->tick->piece_end); i++) {
        const skl_piece *piece = &work->at.pieces[i];
        if (piece->state != SKL_PIECE_ABSENT) {
            file(work, SKL_CLASS_PIECES,
                 (skl_entry){skl_add(piece->base, piece->offset), piece->radius, piece->velocity,
                             SKL_PIECE_ITEM | i});
        }
    }
}

static void file_run(const skl_body_work *work, skl_run run, uint32_t item_class) {
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const skl_body_place *place = &work->at.places[i];
        file(work, item_class,
             (skl_entry){skl_add(place->base, place->offset), place->radius,
                         work->at.goings[i].velocity, i});
    }
}

/* The groups are the pieces', then the free particles' runs, then the agents'. It is given the span
 * of the free runs, the agents' first, and whether to place items or only count them. */
static void file_group(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_uvec4 given = work->turn.given;
    uint32_t run = group - skl_groups_for(work->tick->piece_end).count;
    if (group * SKL_GROUP < work->tick->piece_end) {
        file_pieces(work, group * SKL_GROUP);
    } else if (run >= given.y) {
        file_run(work, at->runs[given.z + run - given.y], SKL_CLASS_AGENTS);
    } else if (at->bodies[at->runs[given.x + run].body].flags & work->tick->grid.filed_flags) {
        file_run(work, at->runs[given.x + run], SKL_CLASS_PARTICLES);
    }
}

/* In order, each chunk goes on from the last, and needs no totals. */
static void find_starts(const skl_body_work *work, uint32_t chunk) {
    const skl_arrays *at = &work->at;
    uint32_t first = chunk * SKL_CHUNK_CELLS;
    uint32_t end = skl_min_u32(first + SKL_CHUNK_CELLS, work->tick->grid.cell_count + 1);
    uint32_t start = first > 0 ? at->cells[first - 1] + at->filings[first - 1] : 0;
    for (uint32_t cell = first; cell < end; cell++) {
        at->cells[cell] = start;
        start += at->filings[cell];
    }
}

static const skl_body_pass file_pass = {"grid file",
                                        skl_bodies_grid_grid_file_wgsl,
                                        {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_GOINGS, SKL_PIECES,
                                         SKL_CELLS, SKL_WRITE(SKL_FILINGS), SKL_WRITE(SKL_ENTRIES)},
                                        file_group};
static const skl_body_pass totals_pass = {
    "grid totals", skl_bodies_grid_grid_totals_wgsl, {SKL_FILINGS, SKL_WRITE(SKL_CELLS)}};
static const skl_body_pass starts_pass = {"grid starts",
                                          skl_bodies_grid_grid_starts_wgsl,
                                          {SKL_FILINGS, SKL_WRITE(SKL_CELLS)},
                                          find_starts};

/* The arrays of places and pieces already reach as far as the new body needs. */
skirl_result skl_fit_grid(skl_bodies *bodies, const skl_body *body) {
    static const skl_body_pass *const passes[] = {&file_pass, &totals_pass, &starts_pass, NULL};
    if (body->kind <= SKL_GRAINS && !(body->flags & FILED_FLAGS)) {
        return SKIRL_OK;
    }
    skl_stock *stock = &bodies->stock;
    uint32_t particles = stock->lengths[SKL_PLACES];
    uint32_t pieces = stock->lengths[SKL_PIECES];
    uint64_t chunks = skl_most_cells(particles, pieces) / SKL_CHUNK_CELLS + 1;
    SKL_TRY(skl_stock_fit(stock, SKL_ENTRIES, (uint64_t)particles + pieces));
    SKL_TRY(skl_stock_fit(stock, SKL_FILINGS, chunks * SKL_CHUNK_CELLS));
    /* The chunks' totals follow the cells. */
    SKL_TRY(skl_stock_fit(stock, SKL_CELLS, chunks * (SKL_CHUNK_CELLS + 1)));
    return skl_compile_passes(bodies, passes);
}

void skl_build_grid(skl_bodies *bodies, bool with_agents) {
    const skl_grid_plan *plan = &bodies->tick.grid;
    if (plan->layer_count == 0) {
        return;
    }
    skl_span particles = skl_free_runs(bodies);
    skl_span agents = bodies->runs[SKL_CROWD];
    particles.count = plan->layers[0].item_class == SKL_CLASS_PARTICLES ? particles.count : 0;
    skl_job items = {skl_groups_for(bodies->tick.piece_end),
                     {particles.first, particles.count, agents.first, false}};
    items.groups.count += particles.count + (with_agents ? agents.count : 0);
    skl_run_job(bodies, &file_pass, &items);

    uint32_t chunk_count = plan->cell_count / SKL_CHUNK_CELLS + 1;
    skl_job chunks = {{0, chunk_count}};
    if (bodies->device && chunk_count > FEW_CHUNKS) {
        chunks.given.x = chunk_count * SKL_CHUNK_CELLS;
        skl_run_job(bodies, &totals_pass, &chunks);
    }
    skl_run_job(bodies, &starts_pass, &chunks);

    items.given.w = true;
    skl_run_job(bodies, &file_pass, &items);
}
