/* Bodies as walls. A particle meets the piece and the face that its cell is marked with.
 *
 * A body's wall can jump: the mark changes, the body is made in the fluid, or a cloth seals. So a
 * particle remembers the gap that its own motion leads it to expect, and gives that up only slowly.
 * It remembers its side of a face too, and so comes back if the face has passed it. */
#include "base/thread.h"
#include "fluid/tick.h"

typedef struct guest {
    skl_wall wall; /* Its velocity is in m/s until it is met. */
    skirl_vec3 kick;
    float cling;  /* What it takes of the particle's slip, for each touch. */
    float beyond; /* How far the particle is past its edge, where its plane is only a guess. */
    bool is_two_sided;
} guest;

/* The impulse that a wall has taken, and how much it was touched. */
typedef struct reaction {
    skirl_vec3 impulse;
    float touch;
} reaction;

static void settle(skl_berth *berth, skl_pending_sum *pending) {
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t *word = &berth->words[pending->at + i];
        uint32_t seen = 0;
        while (pending->sums[i] != 0 && !skl_exchange_if(word, &seen, seen + pending->sums[i])) {
        }
        pending->sums[i] = 0;
    }
}

void skl_settle_reactions(skl_berth *berth, skl_fluid_tally *tally) {
    for (uint32_t i = 0; i < SKL_PENDING_SUMS; i++) {
        settle(berth, &tally->pending[i]);
    }
}

static void add_sums(const skl_surroundings *around, uint32_t at, reaction taken, float units) {
    skl_pending_sum *pending = &around->tally->pending[(at * 0x9E3779B1U >> 16) % SKL_PENDING_SUMS];
    if (pending->at != at) {
        settle(around->berth, pending);
        pending->at = at;
    }
    pending->sums[0] += (uint32_t)skl_round_small(taken.impulse.x * units);
    pending->sums[1] += (uint32_t)skl_round_small(taken.impulse.y * units);
    pending->sums[2] += (uint32_t)skl_round_small(taken.impulse.z * units);
    pending->sums[3] += (uint32_t)skl_round_small(taken.touch * units);
}

/* Twice the axis that a direction is nearest to, plus 1 if it points back along it. */
static uint32_t side_of(skirl_vec3 normal) {
    const float parts[] = {normal.x, normal.y, normal.z};
    uint32_t axis = fabsf(parts[1]) > fabsf(parts[0]);
    axis = fabsf(parts[2]) > fabsf(parts[axis]) ? 2 : axis;
    return 2 * axis + (parts[axis] < 0);
}

static void face_particle(skl_wall *wall, bool remembers, uint32_t side) {
    const float parts[] = {wall->normal.x, wall->normal.y, wall->normal.z};
    float agreement = side % 2 ? -parts[side / 2] : parts[side / 2];
    bool trusts = remembers && fabsf(wall->gap) < SKL_REMEMBERED_GAP &&
                  fabsf(agreement) > SKL_LEAST_AGREEMENT;
    if ((trusts ? agreement : wall->gap) < 0) {
        wall->normal = skl_scale(wall->normal, -1);
        wall->gap = -wall->gap;
    }
}

static reaction meet_guest(const skl_surroundings *around, guest met, uint32_t *memory,
                           skl_meeting *state) {
    const skl_fluid_tick *tick = around->tick;
    skl_wall *wall = &met.wall;
    bool remembers = *memory >> SKL_STAMP_SHIFT == around->substep.last_stamp;
    if (met.is_two_sided) {
        face_particle(wall, remembers, *memory >> SKL_SIDE_SHIFT & SKL_SIDE_MASK);
    }
    float expected = remembers ? (float)(*memory & SKL_GAP_MASK) / SKL_GAP_UNITS : tick->standoff;
    float trespass = skl_clamp((expected - wall->gap - met.beyond) / SKL_FULL_EVICTION, 0, 1);
    wall->gap = skl_max(wall->gap, expected);
    wall->velocity = skl_clamp3(skl_scale(wall->velocity, 1 / tick->top_speed), 1);
    reaction taken = {skl_scale(skl_meet_wall(tick, wall, state), -1),
                      skl_clamp(1.5F - wall->gap / tick->spacing, 0, 1)};
    skirl_vec3 kick = skl_clamp3(skl_scale(met.kick, 1 / tick->top_speed), 1);
    skirl_vec3 slip = skl_sub(state->touch.velocity, wall->velocity);
    kick = skl_add_scaled(skl_scale(kick, SKL_CARRIED_SHARE), slip, -met.cling);
    state->touch.kick = skl_add_scaled(state->touch.kick, kick, taken.touch);
    taken.impulse = skl_add_scaled(taken.impulse, slip, met.cling * taken.touch);

    expected = wall->gap + skl_dot(slip, wall->normal) * tick->travel -
               trespass * around->berth->basin.eviction;
    expected = skl_clamp(expected, SKL_WALL_SKIN, SKL_REMEMBERED_GAP);
    *memory = around->substep.stamp << SKL_STAMP_SHIFT | side_of(wall->normal) << SKL_SIDE_SHIFT |
              (uint32_t)(expected * SKL_GAP_UNITS);
    return taken;
}

/* The cells that 1 m/s has covered since the bodies were posed. */
static float drift_of(const skl_surroundings *around) {
    return around->substep.since_pose * around->tick->travel / around->tick->top_speed;
}

static void meet_piece(const skl_surroundings *around, uint32_t piece, skirl_vec3 place,
                       uint32_t *memory, skl_meeting *state) {
    const skl_berth *berth = around->berth;
    skl_vec4 centre = skl_berth_row(berth, piece + SKL_BERTH_CENTRE);
    skl_vec4 motion = skl_berth_row(berth, piece + SKL_BERTH_VELOCITY);
    skirl_vec3 lever = skl_sub(place, skl_row_vector(centre));
    skirl_vec3 velocity = skl_add(
        skl_row_vector(motion), skl_cross(skl_berth_vector(berth, piece + SKL_BERTH_SPIN), lever));
    lever = skl_add_scaled(lever, velocity, -drift_of(around));
    skl_surface surface = skl_berthed_surface(berth, piece, lever);
    if (centre.w == 0 || surface.gap >= SKL_WALL_REACH) {
        return;
    }
    float bulge = skl_berth_row(berth, piece + SKL_BERTH_KICK).w;
    guest met = {{surface.normal, surface.gap, velocity, bulge},
                 skl_berth_vector(berth, piece + SKL_BERTH_KICK)};
    reaction taken = meet_guest(around, met, memory, state);
    if (taken.touch > 0 || skl_dot(taken.impulse, taken.impulse) > 0) {
        skirl_vec3 moment = skl_cross(skl_scale(lever, 1 / (centre.w + 1)), taken.impulse);
        add_sums(around, piece + SKL_BERTH_SUMS, taken, motion.w);
        add_sums(around, piece + SKL_BERTH_SUMS + 4, (reaction){moment}, motion.w);
    }
}

static skirl_vec3 blend(const skirl_vec3 values[3], const float weights[3]) {
    return skl_add_scaled(skl_add_scaled(skl_scale(values[0], weights[0]), values[1], weights[1]),
                          values[2], weights[2]);
}

/* It meets the face's plane. The marks say where that ends. */
static void meet_face(const skl_surroundings *around, uint32_t face, skirl_vec3 place,
                      uint32_t *memory, skl_meeting *state) {
    const skl_berth *berth = around->berth;
    const uint32_t *vertices = berth->words + face;
    skirl_vec3 corners[3];
    skirl_vec3 velocities[3];
    skirl_vec3 kicks[3];
    for (int i = 0; i < 3; i++) {
        velocities[i] = skl_berth_vector(berth, vertices[i] + SKL_VERTEX_VELOCITY);
        kicks[i] = skl_berth_vector(berth, vertices[i] + SKL_VERTEX_KICK);
        corners[i] =
            skl_add_scaled(skl_sub(skl_berth_vector(berth, vertices[i] + SKL_VERTEX_PLACE), place),
                           velocities[i], drift_of(around));
    }
    skirl_vec3 normal =
        skl_normalize(skl_cross(skl_sub(corners[1], corners[0]), skl_sub(corners[2], corners[0])),
                      (skirl_vec3){0, 1, 0});
    float weights[3];
    for (int i = 0; i < 3; i++) {
        float area = skl_dot(skl_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), normal);
        weights[i] = skl_max(area, SKL_SWEEP_TINY);
    }
    float scale = 1 / (weights[0] + weights[1] + weights[2]);
    for (int i = 0; i < 3; i++) {
        weights[i] *= scale;
    }
    skirl_vec3 nearest = blend(corners, weights);
    if (skl_dot(nearest, nearest) > SKL_FARTHEST_FACE * SKL_FARTHEST_FACE) {
        return;
    }
    guest met = {{normal, -skl_dot(nearest, normal), blend(velocities, weights)},
                 blend(kicks, weights),
                 SKL_CLINGING_SHARE * SKL_CARRIED_SHARE,
                 skl_length(skl_cross(nearest, normal)),
                 !vertices[3]};
    reaction taken = meet_guest(around, met, memory, state);
    for (int i = 0; i < 3 && (taken.touch > 0 || skl_dot(taken.impulse, taken.impulse) > 0); i++) {
        add_sums(around, vertices[i] + SKL_VERTEX_SUMS, taken, weights[i] * SKL_VERTEX_UNITS);
    }
}

void skl_meet_guests(const skl_surroundings *around, const uint32_t *marks, uint32_t id,
                     skirl_vec3 place, skl_meeting *state) {
    const skl_basin *basin = &around->berth->basin;
    uint32_t *memories = around->berth->words + basin->memories + (size_t)SKL_MARK_KINDS * id;
    state->is_first_round = true;
    if (marks[SKL_PIECE_MARK]) {
        uint32_t piece = marks[SKL_PIECE_MARK] & SKL_MARK_INDEX;
        meet_piece(around, basin->pieces + piece * SKL_BERTH_PIECE_WORDS, place,
                   &memories[SKL_PIECE_MARK], state);
    }
    if (marks[SKL_FACE_MARK]) {
        uint32_t face = marks[SKL_FACE_MARK] & SKL_MARK_INDEX;
        meet_face(around, basin->faces + face * SKL_FACE_WORDS, place, &memories[SKL_FACE_MARK],
                  state);
    }
}
