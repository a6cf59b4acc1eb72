/* Rigid pieces exchange momentum with a fluid.
 *
 * A piece that is lighter than the fluid that touches it carries the difference. That shares in all
 * that has happened to the piece since the last exchange, and the fluid is given what it gained. */
#include "bodies/rigid/piece.h"
#include "bodies/wet/wet_feel_pieces.wgsl.h"
#include "bodies/wet/wet_pose_pieces.wgsl.h"
#include "bodies/wet/wet_water.h"

static uint32_t words_of(const skl_basin *basin, uint32_t piece) {
    return basin->pieces + piece * SKL_BERTH_PIECE_WORDS;
}

/* Each of these returns whether there is any fluid to feel. */
static bool feel_walls(const skl_body_work *work, uint32_t index) {
    skl_berth *berth = skl_berth_of(work);
    const skl_basin *basin = &berth->basin;
    skl_piece *piece = &work->at.pieces[index];
    const skl_wet_piece *wet = &work->at.wet_pieces[index];
    uint32_t at = words_of(basin, index);
    float units = skl_berth_row(berth, at + SKL_BERTH_VELOCITY).w;
    skl_vec4 sums = skl_take_berth_sums(berth, at + SKL_BERTH_SUMS, units);
    skl_vec4 moment = skl_take_berth_sums(berth, at + SKL_BERTH_SUMS + 4, units);
    skirl_vec3 kick = SKL_ZERO;
    if (sums.w > 0 && piece->state == SKL_PIECE_AWAKE) {
        float momentum = basin->particle_mass * basin->top_speed;
        float arm = (skl_berth_row(berth, at + SKL_BERTH_CENTRE).w + 1) * basin->cell_size;
        float own = skl_min(piece->mass / (SKL_CARRIED_SHARE * basin->particle_mass * sums.w), 1);
        skirl_vec3 velocity =
            skl_add_scaled(piece->velocity, skl_row_vector(sums), momentum / piece->mass);
        skirl_vec3 spin = skl_add_scaled(piece->spin, skl_piece_turn(piece, skl_row_vector(moment)),
                                         momentum * arm);
        piece->velocity = skl_mix3(wet->velocity, velocity, own);
        piece->spin = skl_mix3(wet->spin, spin, own);
        kick = skl_scale(skl_sub(piece->velocity, wet->velocity), 1 - own);
    }
    skl_set_berth_row(berth, at + SKL_BERTH_KICK, kick,
                      skl_berth_row(berth, at + SKL_BERTH_KICK).w);
    return sums.w > 0;
}

/* As a ball of its volume would. */
static bool feel_drag(const skl_body_work *work, uint32_t index) {
    const skl_basin *basin = &skl_berth_of(work)->basin;
    skl_piece *piece = &work->at.pieces[index];
    skl_wet_piece *wet = &work->at.wet_pieces[index];
    skl_water water = skl_water_at(work, skl_in_cells(basin, piece->base, piece->offset));
    if (water.cover > 0 && piece->state == SKL_PIECE_AWAKE) {
        float volume = piece->mass / work->at.bodies[piece->body].density;
        float area = volume / piece->radius;
        skl_hindrance ball = {SKL_UP, SKL_LUMP_DRAG * area, SKL_LUMP_DRAG * area, area};
        skirl_vec3 drag = skl_water_drag(basin, water, &ball, piece->velocity, piece->inverse_mass);
        skirl_vec3 impulse = skl_add(drag, skl_water_lift(work, water, volume));
        piece->velocity = skl_add_scaled(piece->velocity, impulse, piece->inverse_mass);
        float stirred = water.cover * basin->density * volume * piece->inverse_mass;
        piece->spin = skl_scale(piece->spin, 1 / (1 + SKL_SPIN_DRAG * stirred * basin->seconds));
        wet->owed = skl_sub(wet->owed, drag);
        wet->fluid = basin->number;
    }
    return water.cover > 0;
}

static bool is_wall(const skl_body_work *work, const skl_piece *piece) {
    const skl_basin *basin = &skl_berth_of(work)->basin;
    float excess =
        piece->mass / basin->density - piece->mass / work->at.bodies[piece->body].density;
    bool would_hang = piece->inverse_mass > 0 && excess > 0 &&
                      excess < SKL_BREAKING_HEAD * basin->cell_size * piece->radius * piece->radius;
    return piece->radius >
           (would_hang ? SKL_LEAST_SINKING_WALL : SKL_LEAST_WALL) * basin->cell_size;
}

static void feel(const skl_body_work *work, uint32_t index) {
    const skl_basin *basin = &skl_berth_of(work)->basin;
    const skl_piece *piece = &work->at.pieces[index];
    skl_wet_piece *wet = &work->at.wet_pieces[index];
    if (piece->state == SKL_PIECE_ABSENT) {
        return;
    }
    bool is_wet = is_wall(work, piece) ? feel_walls(work, index) : feel_drag(work, index);
    if (is_wet && piece->inverse_mass > 0) {
        work->at.piece_sums[index].is_stirred = true;
    }
    if (basin->number == basin->fluid_count) {
        wet->velocity = piece->velocity;
        wet->spin = piece->spin;
    }
}

/* What lasts through the tick. */
static void pose_shape(const skl_body_work *work, const skl_piece *piece, uint32_t at) {
    skl_berth *berth = skl_berth_of(work);
    bool is_hull = piece->form == SKL_NO_FORM;
    uint32_t first = work->at.bodies[piece->body].first[SKL_PER_HULL_ROW] + piece->first_plane;
    uint32_t count = is_hull ? piece->plane_count : 0;
    for (uint32_t i = first; i < first + count; i++) {
        skl_vec4 plane = work->at.hulls[i];
        skl_set_berth_row(berth, berth->basin.planes + 4 * i, skl_row_vector(plane), plane.w);
    }
    skl_set_berth_row(berth, at + SKL_BERTH_PLANES, (skirl_vec3){(float)first, (float)count}, 0);
    skl_set_berth_row(berth, at + SKL_BERTH_HALF_SIZE, piece->half_size, piece->straight);
    skl_set_berth_row(berth, at + SKL_BERTH_FORM, piece->form_centre,
                      is_hull ? 0 : (float)piece->form);
    float bulge =
        piece->form == SKL_FORM_ROUND ? 1 / (1 + 2 * piece->radius / berth->basin.cell_size) : 0;
    skl_set_berth_row(berth, at + SKL_BERTH_KICK, skl_berth_vector(berth, at + SKL_BERTH_KICK),
                      bulge);
}

static void pose(const skl_body_work *work, uint32_t index) {
    skl_berth *berth = skl_berth_of(work);
    const skl_basin *basin = &berth->basin;
    const skl_piece *piece = &work->at.pieces[index];
    skl_wet_piece *wet = &work->at.wet_pieces[index];
    uint32_t at = words_of(basin, index);
    skirl_vec3 centre = skl_in_cells(basin, piece->base, piece->offset);
    if (piece->state == SKL_PIECE_ABSENT) {
        skl_set_berth_row(berth, at + SKL_BERTH_CENTRE, centre, 0);
        return;
    }
    if (wet->fluid == basin->number) {
        skl_stir_water(work, centre, wet->owed);
        *wet = (skl_wet_piece){wet->velocity, true, wet->spin};
    }
    if (work->turn.given.y || !wet->is_known) {
        pose_shape(work, piece, at);
        memset(berth->words + at + SKL_BERTH_SUMS, 0, SKL_BERTH_SUM_WORDS * sizeof *berth->words);
    }
    if (!wet->is_known) {
        *wet = (skl_wet_piece){piece->velocity, basin->number == basin->fluid_count, piece->spin};
    }
    float radius = is_wall(work, piece) ? piece->radius / basin->cell_size : 0;
    float across = (radius + 1) / basin->spacing;
    skirl_quat turn = piece->rotation;
    skl_set_berth_row(berth, at + SKL_BERTH_CENTRE, centre, radius);
    skl_set_berth_row(berth, at + SKL_BERTH_ROTATION, (skirl_vec3){turn.x, turn.y, turn.z}, turn.w);
    skl_set_berth_row(berth, at + SKL_BERTH_VELOCITY, wet->velocity,
                      skl_min(SKL_PIECE_SUM_RANGE / (across * across), SKL_MOST_PIECE_UNITS));
    skl_set_berth_row(berth, at + SKL_BERTH_SPIN, skl_scale(wet->spin, basin->cell_size),
                      piece->scale / basin->cell_size);
}

static void each_piece(const skl_body_work *work, uint32_t group,
                       void (*visit)(const skl_body_work *work, uint32_t index)) {
    uint32_t end = skl_min_u32((group + 1) * SKL_GROUP, work->tick->piece_end);
    for (uint32_t index = group * SKL_GROUP; index < end; index++) {
        visit(work, index);
    }
}

static void feel_group(const skl_body_work *work, uint32_t group) {
    each_piece(work, group, feel);
}

static void pose_group(const skl_body_work *work, uint32_t group) {
    each_piece(work, group, pose);
}

const skl_body_pass skl_feel_pieces_pass = {"wet feel pieces",
                                            skl_bodies_wet_wet_feel_pieces_wgsl,
                                            {SKL_SHORE_SLOTS, SKL_BODIES, SKL_WRITE(SKL_PIECES),
                                             SKL_WRITE(SKL_WET_PIECES), SKL_WRITE(SKL_PIECE_SUMS)},
                                            feel_group,
                                            4};

const skl_body_pass skl_pose_pieces_pass = {
    "wet pose pieces",
    skl_bodies_wet_wet_pose_pieces_wgsl,
    {SKL_SHORE_SLOTS, SKL_BODIES, SKL_PIECES, SKL_WRITE(SKL_WET_PIECES), SKL_HULLS},
    pose_group};
