#include "bodies/rigid/piece_build.h"

#include "base/alloc.h"
#include "bodies/rigid/piece_core.h"
#include "bodies/rigid/pieces.h"

#include <string.h>

#define ROUNDING 0.05F        /* Of an edge, as a share of the piece's least half thickness. */
#define LEAST_FLATNESS 0.002F /* A primitive's least size, as a share of its greatest... */
#define PLANE_FLATNESS 0.01F  /* ...and a plane's thickness. */
#define LEAST_INERTIA 1.0e-3F /* About one axis, as a share of the sum of all three. */
#define SAME_NORMAL 1.0e-5F
#define SAME_CORNER 1.0e-3F /* As a share of the piece's radius. */

/* A contact is a spring as stiff as the substep allows, and gives by about g h² under a piece's
 * weight. Pieces of the radius below get the longest substep, and smaller ones a shorter. */
#define LONGEST_SUBSTEP (1 / 960.0F)
#define SHORTEST_SUBSTEP (1 / 1920.0F)
#define STEADY_RADIUS 0.25F

typedef struct builder {
    skl_blueprint *blueprint;
    const skirl_rigid_desc *desc;
    skl_polytope *solids; /* The whole, a cell of it, and a core. */
    skirl_vec3 *sites;
    skl_vec4 *rows; /* Its hull rows. */
    uint32_t row_count, row_capacity;
    skl_skin_room room;
} builder;

enum { WHOLE, CELL, CORE, SOLIDS };

static bool add_row(builder *build, skirl_vec3 vector, float last) {
    if (!SKL_RESERVE(build->blueprint->allocator, build->rows, build->row_capacity,
                     build->row_count + 1)) {
        return false;
    }
    build->rows[build->row_count++] = (skl_vec4){vector.x, vector.y, vector.z, last};
    return true;
}

static bool add_sample(builder *build, skl_piece *piece, skirl_vec3 position) {
    for (uint32_t i = build->row_count - piece->sample_count; i < build->row_count; i++) {
        skirl_vec3 away = skl_sub(position, skl_row_vector(build->rows[i]));
        if (skl_length(away) < SAME_CORNER * piece->radius) {
            return true;
        }
    }
    piece->sample_count++;
    return add_row(build, position, piece->rounding);
}

static uint32_t nearest_sample(const builder *build, const skl_piece *piece, skirl_vec3 position) {
    const skl_vec4 *samples = build->rows + piece->first_plane + piece->plane_count;
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < piece->sample_count; i++) {
        float distance = skl_length(skl_sub(position, skl_row_vector(samples[i])));
        nearest = distance < least ? i : nearest;
        least = skl_min(least, distance);
    }
    return nearest;
}

/* Lists the corners of the core's face that has this normal, if rounding has left it one. */
static bool add_corners(builder *build, const skl_piece *piece, skirl_vec3 normal) {
    const skl_polytope *core = &build->solids[CORE];
    uint32_t samples[SKL_POLYGON_CORNERS];
    uint32_t count = 0;
    for (const skl_polygon *face = core->faces; face < core->faces + core->count; face++) {
        bool is_it = count == 0 && skl_length(skl_sub(face->normal, normal)) < SAME_NORMAL;
        for (uint32_t i = 0; is_it && i < face->count; i++) {
            uint32_t sample = nearest_sample(build, piece, face->corners[i]);
            samples[count] = sample;
            count += count == 0 || (sample != samples[count - 1] && sample != samples[0]);
        }
    }
    uint32_t kept = count < 3 ? 0 : skl_min_u32(count, SKL_FACE_CORNERS);
    float words[SKL_FACE_CORNERS / 2] = {0};
    for (uint32_t i = 0; i < kept; i++) {
        words[i / 2] += (float)((1 + samples[i * count / kept]) << (i % 2 * SKL_CORNER_BITS));
    }
    return add_row(build, (skirl_vec3){words[0], words[1], words[2]}, words[3]);
}

/* The solid is in the piece's frame. */
static bool add_hull(builder *build, skl_piece *piece, const skl_polytope *solid, float rounding) {
    skl_polytope *core = &build->solids[CORE];
    piece->core = SKL_CORE_HULL;
    piece->rounding = skl_max(rounding, ROUNDING * skl_polytope_depth(solid, SKL_ZERO));
    piece->radius = solid->reach;
    piece->first_plane = build->row_count;
    piece->plane_count = solid->count;
    skl_polytope_copy(core, solid);
    bool has_room = true;
    for (const skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        has_room = has_room && add_row(build, face->normal, face->distance);
        skl_polytope_cut(core, face->normal, face->distance - piece->rounding, false);
    }
    for (const skl_polygon *face = core->faces; face < core->faces + core->count; face++) {
        for (uint32_t i = 0; i < face->count; i++) {
            has_room = has_room && add_sample(build, piece, face->corners[i]);
        }
    }
    for (const skl_polygon *face = solid->faces; face < solid->faces + solid->count; face++) {
        has_room = has_room && add_corners(build, piece, face->normal);
    }
    return has_room;
}

static bool add_formless(builder *build, skl_piece *piece, const skl_polytope *solid) {
    skl_box bounds = skl_polytope_bounds(solid);
    piece->form = SKL_NO_FORM;
    piece->form_centre = skl_mix3(bounds.min, bounds.max, 0.5F);
    piece->half_size = skl_sub(bounds.max, piece->form_centre);
    return add_hull(build, piece, solid, 0);
}

/* Chooses a core that needs no planes, if the form has one. */
static bool choose_plain_core(skl_piece *piece) {
    skirl_vec3 half = piece->half_size;
    skirl_vec3 radii = {half.x, half.y - piece->straight, half.z};
    skirl_vec3 tube = {half.x * SKL_TORUS_TUBE, half.y, half.z * SKL_TORUS_TUBE};
    bool is_round = piece->form == SKL_FORM_ROUND && radii.y > 0;
    bool is_torus = piece->form == SKL_FORM_TORUS;
    piece->core = piece->form == SKL_FORM_BOX ? SKL_CORE_BOX : SKL_CORE_DRUM;
    piece->rounding = is_round   ? skl_least(radii)
                      : is_torus ? skl_least(tube)
                                 : ROUNDING * skl_least(half);
    skirl_vec3 core = skl_core_size(half, piece->rounding);
    if (piece->core == SKL_CORE_DRUM) {
        core = (skirl_vec3){skl_max(core.x, core.z), core.y, 0};
    }
    float sharp = piece->form == SKL_FORM_BOX || piece->straight == half.y ? 2.0F : 1.0F;
    piece->radius = skl_length(core) + sharp * piece->rounding;
    if (is_round) {
        return skl_peak(radii) < (1 + SKL_LEAST_CORE) * piece->rounding;
    }
    return piece->form == SKL_FORM_BOX || piece->form == SKL_FORM_ROUND || is_torus;
}

static bool add_primitive(builder *build, skl_piece *piece, const skl_form *form,
                          const skl_bulk *bulk) {
    piece->form = form->kind;
    piece->half_size = form->half_size;
    piece->straight = form->straight;
    piece->form_centre = skl_scale(bulk->centre, -1);
    bool is_plain = choose_plain_core(piece);
    if (!is_plain || build->sites) {
        skl_outline_primitive(&build->solids[WHOLE], form);
        skl_polytope_reframe(&build->solids[WHOLE], bulk);
    }
    if (!is_plain) {
        /* An ellipsoid is rounded nearly as much as its sharpest end, so that it rolls. */
        float least = form->kind == SKL_FORM_ROUND ? piece->rounding : 0;
        float widest = skl_max(skl_max(form->half_size.x, form->half_size.z), least);
        widest = skl_max(widest, form->half_size.y - form->straight);
        return add_hull(build, piece, &build->solids[WHOLE], 0.9F * least * least / widest);
    }
    bool has_room = true;
    skl_core core = {.kind = piece->core, .size = skl_core_size(form->half_size, piece->rounding)};
    piece->first_plane = build->row_count;
    for (uint32_t i = 0; i < SKL_PLAIN_SAMPLES; i++) {
        has_room = has_room && add_sample(build, piece, skl_core_sample(&core, i, SKL_UP));
    }
    return has_room;
}

/* The bulk is in the frame of the body's mesh. */
static void place_piece(const builder *build, uint32_t index, const skl_bulk *bulk) {
    const skl_blueprint *blueprint = build->blueprint;
    skl_piece *piece = &blueprint->at.pieces[index];
    skirl_quat rotation = blueprint->pose.rotation;
    skirl_vec3 moments = bulk->moments;
    float sum = moments.x + moments.y + moments.z;
    float least = 2 * LEAST_INERTIA * sum;
    piece->mass = blueprint->body.density * bulk->volume;
    piece->inverse_mass = 1 / piece->mass;
    piece->inverse_inertia = (skirl_vec3){piece->inverse_mass / skl_max(sum - moments.x, least),
                                          piece->inverse_mass / skl_max(sum - moments.y, least),
                                          piece->inverse_mass / skl_max(sum - moments.z, least)};
    piece->offset = skl_rotate(rotation, bulk->centre);
    piece->axes = bulk->axes;
    piece->rotation = skl_quat_mul(rotation, bulk->axes);
    piece->scale = 1;
    blueprint->at.poses[index] = (skl_piece_pose){.centre = piece->offset,
                                                  .rotation = rotation,
                                                  .rotation_before = rotation,
                                                  .pivot = bulk->centre};
}

static void start_whole(const builder *build, const skl_bulk *bulk) {
    const skirl_rigid_desc *desc = build->desc;
    skl_body *body = &build->blueprint->body;
    skl_piece *piece = build->blueprint->at.pieces;
    skl_piece_pose *pose = build->blueprint->at.poses;
    body->density = desc->density > 0 ? desc->density : desc->mass / bulk->volume;
    body->mass = desc->density > 0 ? desc->density * bulk->volume : desc->mass;
    place_piece(build, 0, bulk);
    piece->strength = build->sites ? desc->break_impulse : 0;
    piece->state = desc->is_anchored ? SKL_PIECE_ASLEEP : SKL_PIECE_AWAKE;
    pose->scale = 1;
    pose->is_asleep = desc->is_anchored;
    if (desc->is_anchored) {
        piece->inverse_mass = 0;
        piece->inverse_inertia = SKL_ZERO;
        piece->still_seconds = SKL_SLEEP_SECONDS;
    } else {
        piece->velocity = pose->velocity = desc->velocity;
        piece->spin = pose->spin = desc->spin;
    }
}

static bool add_fragments(builder *build, const skl_mesh *mesh, const skl_bulk *whole) {
    skl_blueprint *blueprint = build->blueprint;
    uint32_t count = build->desc->fragment_count;
    skl_polytope *cell = &build->solids[CELL];
    /* A round form's outline is not quite its size. */
    float excess = skl_polytope_bulk(&build->solids[WHOLE]).volume / whole->volume;
    skl_scatter_sites(&build->solids[WHOLE], blueprint->body.seed, build->sites, count);
    for (uint32_t site = 0; site < count; site++) {
        skl_polytope_copy(cell, &build->solids[WHOLE]);
        skl_cut_cell(cell, build->sites, count, site);
        skl_bulk bulk = skl_polytope_bulk(cell);
        skl_polytope_reframe(cell, &bulk);
        bulk.volume /= excess;
        bulk.centre = skl_add(whole->centre, skl_rotate(whole->axes, bulk.centre));
        bulk.axes = skl_quat_mul(whole->axes, bulk.axes);
        place_piece(build, 1 + site, &bulk);
        if (!add_formless(build, &blueprint->at.pieces[1 + site], cell) ||
            !skl_skin_fragment(blueprint, &build->room, mesh, 1 + site, cell, &bulk)) {
            return false;
        }
    }
    return true;
}

/* Nothing is so thin that it has no inside. */
static skl_form choose_form(const skirl_rigid_desc *desc, skl_skin *skin) {
    bool is_plane = desc->shape == SKIRL_PRIMITIVE_PLANE;
    skirl_vec3 size = {fabsf(desc->scale.x), fabsf(desc->scale.y), fabsf(desc->scale.z)};
    size.y = is_plane ? PLANE_FLATNESS * skl_max(size.x, size.z) : size.y;
    float least = LEAST_FLATNESS * skl_peak(size);
    skin->is_primitive = true;
    skin->shape = is_plane ? SKIRL_PRIMITIVE_BOX : desc->shape;
    skin->size =
        (skirl_vec3){skl_max(size.x, least), skl_max(size.y, least), skl_max(size.z, least)};
    return skl_form_of(skin->shape, skin->size);
}

static bool add_pieces(builder *build, const skl_mesh *mesh) {
    skl_blueprint *blueprint = build->blueprint;
    skl_polytope *solid = &build->solids[WHOLE];
    skl_bulk bulk;
    bool has_room = false;
    if (mesh) {
        skirl_vec3 middle = skl_outline_mesh(solid, mesh);
        skl_box bounds = skl_polytope_bounds(solid);
        blueprint->skin.size = skl_sub(bounds.max, bounds.min);
        bulk = skl_polytope_bulk(solid);
        skl_polytope_reframe(solid, &bulk);
        bulk.centre = skl_add(bulk.centre, middle);
        has_room = add_formless(build, blueprint->at.pieces, solid) &&
                   skl_skin_mesh(blueprint, &build->room, mesh);
    } else {
        skl_form form = choose_form(build->desc, &blueprint->skin);
        bulk = skl_primitive_bulk(&form);
        has_room = add_primitive(build, blueprint->at.pieces, &form, &bulk);
    }
    start_whole(build, &bulk);
    return has_room && (!build->sites || add_fragments(build, mesh, &bulk));
}

static void put_samples(skl_blueprint *blueprint, uint32_t index) {
    const skl_arrays *at = &blueprint->at;
    const skl_piece *piece = &at->pieces[index];
    const skl_vec4 *rows = at->hulls + piece->first_plane + piece->plane_count;
    for (uint32_t i = 0; i < piece->sample_count; i++) {
        skirl_vec3 lever = skl_rotate(piece->rotation, skl_row_vector(rows[i]));
        at->rests[piece->first_sample + i] =
            (skl_rest){.position = skl_row_vector(rows[i]),
                       .mass = piece->mass / (float)piece->sample_count,
                       .holder = index};
        at->shown[piece->first_sample + i] =
            (skl_shown){.position = skl_add(piece->offset, lever),
                        .radius = index == 0 ? piece->rounding : 0,
                        .velocity = skl_piece_velocity_at(piece, lever),
                        .normal = skl_normalize(lever, SKL_UP),
                        .density = blueprint->body.density};
    }
}

static skirl_result finish(const builder *build) {
    skl_blueprint *blueprint = build->blueprint;
    skl_body *body = &blueprint->body;
    skirl_range radii = {blueprint->at.pieces->radius, 0};
    for (uint32_t i = 0; i < body->count[SKL_PER_PIECE]; i++) {
        skl_piece *piece = &blueprint->at.pieces[i];
        piece->first_sample = body->count[SKL_PER_PARTICLE];
        body->count[SKL_PER_PARTICLE] += piece->sample_count;
        radii = (skirl_range){skl_min(radii.min, piece->radius), skl_max(radii.max, piece->radius)};
    }
    body->count[SKL_PER_HULL_ROW] = build->row_count;
    SKL_TRY(skl_blueprint_use(
        blueprint, (const skl_array_id[]){SKL_RESTS, SKL_SHOWN, SKL_HULLS, SKL_NO_ARRAY}));
    memcpy(blueprint->at.hulls, build->rows, build->row_count * sizeof *build->rows);
    for (uint32_t i = 0; i < body->count[SKL_PER_PIECE]; i++) {
        put_samples(blueprint, i);
    }
    blueprint->radii = radii;
    blueprint->longest_substep = skl_clamp(LONGEST_SUBSTEP * sqrtf(radii.max / STEADY_RADIUS),
                                           SHORTEST_SUBSTEP, LONGEST_SUBSTEP);
    return SKIRL_OK;
}

skirl_result skl_build_rigid(skl_blueprint *blueprint, const skirl_rigid_desc *desc,
                             const skl_mesh *mesh) {
    static const skl_array_id arrays[] = {SKL_PIECES, SKL_POSES,   SKL_PIECE_SUMS, SKL_WET_PIECES,
                                          SKL_PAIRS,  SKL_NOTICES, SKL_NO_ARRAY};
    const skirl_allocator *allocator = blueprint->allocator;
    skl_body *body = &blueprint->body;
    uint32_t fragments = desc->fragment_count >= 2 ? desc->fragment_count : 0;
    body->count[SKL_PER_PIECE] = 1 + fragments;
    body->count[SKL_PER_PAIR] = SKL_PAIR_SLOTS * (1 + fragments);
    body->count[SKL_PER_NOTICE] = 1 + SKL_PIECE_NOTICES * (1 + fragments);
    body->flags = SKL_MEETS_BODIES;
    body->rigid = (skl_rigid_law){desc->drag, desc->angular_drag, desc->rolling_resistance,
                                  desc->fragment_lifetime, desc->wind_response};
    blueprint->dust = desc->dust;
    SKL_TRY(skl_blueprint_use(blueprint, arrays));

    bool is_box = !mesh && fragments == 0 && desc->shape == SKIRL_PRIMITIVE_BOX;
    builder build = {blueprint, desc,
                     skl_alloc(allocator, is_box ? 0 : SOLIDS, sizeof *build.solids),
                     fragments ? skl_alloc(allocator, fragments, sizeof *build.sites) : NULL};
    bool has_room = build.solids && (build.sites || !fragments) && add_pieces(&build, mesh);
    skirl_result result =
        has_room ? finish(&build) : SKL_OUT_OF_MEMORY(blueprint->error, "a rigid body");
    skl_free(allocator, build.solids);
    skl_free(allocator, build.sites);
    skl_free(allocator, build.rows);
    return result;
}
