/* Once a tick: how wet each free particle is, what it shows to the fluid, and whether it is a wall.
 *
 * Cloth is a wall while it is dry or waterproof, and while it holds liquid up, as a wet tent does.
 * Soaked cloth that lies on the liquid, or on a piece in it, lets it through until it is out again.
 * That is what lets a sheet sink. */
#include "bodies/wet/wet_soak.wgsl.h"
#include "bodies/wet/wet_water.h"

static skl_hindrance hindrance_of(const skl_body *body, const skl_rest *rest,
                                  const skl_shown *shown) {
    if (body->kind == SKL_SOFT) {
        return (skl_hindrance){SKL_UP};
    }
    float area =
        body->kind == SKL_GRAINS ? (float)SKL_PI * shown->radius * shown->radius : rest->area;
    skl_hindrance made = {shown->normal, SKL_LUMP_DRAG * area / 2, SKL_LUMP_DRAG * area / 2, area,
                          rest->mass / body->density};
    if (body->kind == SKL_CLOTH) {
        made.along = SKL_CLOTH_DRAG * area / 2;
        made.across = SKL_SLIDING_DRAG * made.along;
    } else if (body->kind == SKL_ROPE) {
        made.across = SKL_ROPE_DRAG * area / 2;
        made.along = SKL_SLIDING_DRAG * made.across;
    }
    return made;
}

static bool lies_on_piece(const skl_berth *berth, skirl_vec3 cells) {
    uint32_t marks =
        skl_marks_at(&berth->basin, (uint32_t)cells.x, (uint32_t)cells.y, (uint32_t)cells.z);
    float nearness = (float)(berth->words[marks + SKL_PIECE_MARK] >> SKL_MARK_SHIFT);
    return nearness > SKL_NEAREST_MARK - SKL_MARKS_PER_CELL * (SKL_PIECE_DEPTH + SKL_BACKING_GAP);
}

static uint32_t next_seeps(const skl_body_work *work, skirl_vec3 cells, float cover, float wetness,
                           uint32_t seeps) {
    const skl_berth *berth = skl_berth_of(work);
    bool is_drained = seeps == berth->basin.number && cover < SKL_DRAINED_COVER;
    if (is_drained || seeps > berth->basin.fluid_count) {
        return 0;
    }
    if (seeps == 0 && wetness > SKL_SOAKED && cover > SKL_DRY_COVER) {
        skirl_vec3 down = skl_normalize(work->tick->gravity, SKL_ZERO);
        float below = skl_water_at(work, skl_add_scaled(cells, down, SKL_SOUNDING)).cover;
        return below > SKL_AFLOAT_COVER || lies_on_piece(berth, cells) ? berth->basin.number : 0;
    }
    return seeps;
}

static bool is_near_fluid(const skl_body_work *work, skirl_vec3 cells) {
    bool is_near = skl_has_page(work, cells);
    for (uint32_t i = 0; i < 8 && !is_near; i++) {
        skirl_vec3 way = {i & 1 ? 1.0F : -1.0F, i & 2 ? 1.0F : -1.0F, i & 4 ? 1.0F : -1.0F};
        is_near = skl_has_page(work, skl_add_scaled(cells, way, SKL_NEAR_FLUID));
    }
    return is_near;
}

static void soak(const skl_body_work *work, const skl_body *body, uint32_t i) {
    skl_berth *berth = skl_berth_of(work);
    const skl_basin *basin = &berth->basin;
    const skl_rest *rest = &work->at.rests[i];
    skl_shown *shown = &work->at.shown[i];
    skl_wet *wet = &work->at.wets[i];
    skirl_vec3 cells = skl_in_cells(basin, shown->position, SKL_ZERO);
    float cover = basin->is_liquid ? skl_water_at(work, cells).cover : 0;
    if (body->kind <= SKL_ROPE) {
        float soaking = body->mesh.absorbency * skl_min(cover / SKL_DRY_COVER, 1);
        /* It dries as it is shown, with or without a fluid. Under one, that is undone. */
        soaking += soaking > 0 ? 1 / SKL_DRYING_SECONDS : 0;
        shown->wetness = skl_min(shown->wetness + soaking * work->tick->seconds, 1);
        wet->seeps = next_seeps(work, cells, cover, shown->wetness, wet->seeps);
    }
    bool is_sealed = body->kind == SKL_SOFT || (body->kind == SKL_CLOTH && wet->seeps == 0);
    wet->hindrance = hindrance_of(body, rest, shown);
    wet->mass = rest->mass;
    wet->sealed_area = is_sealed ? rest->area : 0;
    float seal = !is_sealed                   ? SKL_SEEPING
                 : is_near_fluid(work, cells) ? SKL_SEALED
                                              : SKL_SEALED_AND_FAR;
    skl_set_berth_row(berth, basin->vertices + i * SKL_VERTEX_WORDS + SKL_VERTEX_PLACE, cells,
                      seal);
}

static void soak_run(const skl_body_work *work, uint32_t group) {
    skl_run run = work->at.runs[group];
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        soak(work, &work->at.bodies[run.body], i);
    }
}

const skl_body_pass skl_soak_pass = {
    "wet soak",
    skl_bodies_wet_wet_soak_wgsl,
    {SKL_SHORE_SLOTS, SKL_RUNS, SKL_BODIES, SKL_RESTS, SKL_WRITE(SKL_SHOWN), SKL_WRITE(SKL_WETS)},
    soak_run,
    3};
