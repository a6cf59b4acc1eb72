/* A piece's own motion: as a tick begins, in each substep, and as the tick ends. */
#include "bodies/rigid/piece_begin.wgsl.h"
#include "bodies/rigid/piece_move.wgsl.h"
#include "bodies/rigid/piece_pass.h"
#include "bodies/rigid/piece_show.wgsl.h"
#include "fields/wind.h"

static void wake(skl_piece *piece, const skl_body_tick *tick) {
    if (piece->state == SKL_PIECE_ASLEEP && piece->inverse_mass > 0) {
        piece->state = SKL_PIECE_AWAKE;
        piece->velocity = skl_scale(tick->gravity, tick->substep_seconds);
    }
    piece->calm_seconds = 0;
}

static void age_debris(skl_piece *piece, float lifetime, const skl_body_tick *tick) {
    piece->age += tick->seconds;
    piece->scale = skl_min((lifetime - piece->age) / skl_min(SKL_SHRINK_SECONDS, lifetime / 2), 1);
    if (piece->scale < SKL_LEAST_SCALE) {
        piece->scale = SKL_LEAST_SCALE;
        piece->state = SKL_PIECE_ABSENT;
    } else if (piece->scale < 1) {
        wake(piece, tick);
        piece->still_seconds = 0;
    }
}

/* Still air does nothing, so a fall is free. A convex solid shows the wind a quarter of its area,
 * on average; the piece's is taken as a little less than its box's. */
static void feel_wind(skl_piece *piece, const skl_body_tick *tick, float response) {
    skirl_vec3 centre = skl_piece_centre(piece);
    skirl_vec3 half = piece->half_size;
    piece->wind = tick->air.zone_count > 0 && response > 0
                      ? skl_wind_at(&tick->air, skl_add(tick->anchor, centre))
                      : SKL_ZERO;
    float speed = skl_length(piece->wind);
    float area = 1.5F * skl_dot(half, (skirl_vec3){half.y, half.z, half.x});
    piece->wind_rate = response * SKL_PIECE_AIR_DRAG * area * speed * piece->inverse_mass;
    if (piece->wind_rate * speed > SKL_WAKING_PUSH) {
        wake(piece, tick);
    }
}

/* A steady load is no blow, and nor is a rope that takes up the piece's own weight. A sleeper wakes
 * if its load changes. */
static bool is_shoved_apart(skl_piece *piece, const skl_body_tick *tick) {
    float shove = skl_length(piece->shove);
    float change = shove - piece->last_shove;
    if (piece->state == SKL_PIECE_ASLEEP && fabsf(change) > SKL_WAKING_PUSH * tick->seconds) {
        wake(piece, tick);
    }
    bool sleeps_on = piece->state == SKL_PIECE_ASLEEP && piece->inverse_mass > 0;
    piece->last_shove = sleeps_on ? piece->last_shove : shove;
    piece->shove = SKL_ZERO;
    return (change - 2 * skl_length(tick->gravity) * tick->seconds) * piece->mass > piece->strength;
}

/* The impulse that blasts would give its fragments. */
static float blast_blow(const skl_body_work *work, uint32_t index) {
    const skl_piece *whole = &work->at.pieces[index];
    uint32_t count =
        work->tick->blast_count ? work->at.bodies[whole->body].count[SKL_PER_PIECE] : 0;
    float blow = 0;
    for (uint32_t i = index + 1; i < index + count; i++) {
        skirl_vec3 centre =
            skl_add(skl_piece_centre(whole), skl_fragment_lever(&work->at, index, i));
        blow += work->at.pieces[i].mass * skl_length(skl_blast_at(work->tick, whole->body, centre));
    }
    return blow;
}

static void take_blasts(skl_piece *piece, const skl_body_tick *tick) {
    skirl_vec3 centre = skl_piece_centre(piece);
    for (const skl_blast *blast = tick->blasts; blast < tick->blasts + tick->blast_count; blast++) {
        if ((blast->body == SKL_ANY_BODY || blast->body == piece->body) &&
            skl_length(skl_sub(centre, blast->centre)) < blast->radius) {
            wake(piece, tick);
            piece->still_seconds = 0;
        }
    }
    if (piece->state == SKL_PIECE_AWAKE) {
        piece->velocity = skl_add(piece->velocity, skl_blast_at(tick, piece->body, centre));
    }
}

static void begin_piece(const skl_body_work *work, uint32_t index) {
    const skl_body_tick *tick = work->tick;
    skl_piece *piece = &work->at.pieces[index];
    const skl_body *body = &work->at.bodies[piece->body];
    skirl_vec3 part = skl_lattice_part(piece->offset);
    piece->base = skl_add(piece->base, part);
    piece->offset = skl_sub(piece->offset, part);
    if (body->first_tick == tick->number && piece->state == SKL_PIECE_AWAKE) {
        piece->velocity =
            skl_add_scaled(piece->velocity, tick->gravity, skl_kick_seconds(tick, body, 0));
    }
    if (tick->wakes_all) {
        wake(piece, tick);
    }
    feel_wind(piece, tick, body->rigid.wind_response);
    bool is_asked = is_shoved_apart(piece, tick) || body->rigid.is_asked;
    if (piece->strength > 0 && blast_blow(work, index) > piece->strength) {
        work->at.piece_sums[index].burst = SKL_BURST_BLAST;
    } else {
        work->at.piece_sums[index].burst = piece->strength > 0 && is_asked ? SKL_BURST_ASKED : 0;
        take_blasts(piece, tick);
    }
    if (index != body->first[SKL_PER_PIECE] && body->rigid.lifetime > 0) {
        age_debris(piece, body->rigid.lifetime, tick);
    }
}

/* The change of spin by Euler's equations and the midpoint rule. What error is left may only lose
 * energy. */
static skirl_vec3 precess(const skl_piece *piece, float seconds) {
    skirl_vec3 inverse = piece->inverse_inertia;
    skirl_vec3 inertia = {1 / inverse.x, 1 / inverse.y, 1 / inverse.z};
    skirl_vec3 before = skl_rotate(skl_quat_inverse(piece->rotation), piece->spin);
    skirl_vec3 after = before;
    for (uint32_t i = 0; i < 2; i++) {
        skirl_vec3 middle = skl_mix3(before, after, 0.5F);
        skirl_vec3 torque = skl_cross(skl_mul(middle, inertia), middle);
        after = skl_add_scaled(before, skl_mul(torque, inverse), seconds);
    }
    float energy = skl_dot(before, skl_mul(before, inertia));
    float gained = skl_dot(after, skl_mul(after, inertia));
    after = gained > energy ? skl_scale(after, sqrtf(energy / gained)) : after;
    return skl_rotate(piece->rotation, skl_sub(after, before));
}

static skirl_vec3 limit(const skl_body_work *work, skirl_vec3 vector, float most) {
    float length = skl_length(vector);
    if (length <= most) {
        return vector;
    }
    skl_add_count(&work->at.counts[SKL_COUNT_CLAMPS], 1);
    return skl_scale(vector, most / length);
}

/* It goes by distance, so trembling is still and creeping is not. */
static void watch_stillness(skl_piece *piece, bool may_sleep, float seconds) {
    piece->drift = skl_add(piece->drift, piece->moved);
    piece->swing = skl_add(piece->swing, piece->turned);
    piece->still_seconds += seconds;
    piece->calm_seconds = may_sleep ? piece->calm_seconds + seconds : 0;
    if (skl_length(piece->drift) + skl_length(piece->swing) * piece->radius >
        skl_min(SKL_STRAY_LENGTH, SKL_STRAY_SHARE * piece->radius)) {
        piece->drift = piece->swing = SKL_ZERO;
        piece->still_seconds = piece->calm_seconds = 0;
    }
}

static void advance(const skl_body_work *work, skl_piece *piece) {
    const skl_rigid_law *law = &work->at.bodies[piece->body].rigid;
    float h = work->tick->substep_seconds;
    piece->velocity = limit(work, piece->velocity, SKL_TOP_SPEED);
    piece->spin =
        limit(work, piece->spin, skl_min(SKL_TOP_SPEED / piece->radius, SKL_TOP_TURN / h));
    piece->moved = skl_scale(piece->velocity, h);
    piece->offset = skl_add(piece->offset, piece->moved);
    /* It turns by its mean spin, which carries the change round: both are of second order. */
    skirl_vec3 change = precess(piece, h);
    piece->turned = skl_scale(skl_add_scaled(piece->spin, change, 0.5F), h);
    skirl_vec3 half = skl_scale(piece->turned, 0.5F);
    piece->spin = skl_add(piece->spin, skl_add(change, skl_cross(half, change)));
    skirl_quat turn = {half.x, half.y, half.z, 1 - skl_dot(half, half) / 3};
    piece->rotation = skl_quat_normalize(skl_quat_mul(turn, piece->rotation));

    float speed = skl_length(piece->velocity) + skl_length(piece->spin) * piece->radius;
    watch_stillness(piece, piece->touches > 0 || speed == 0, h);
    float settling = piece->touches > 1 && speed < SKL_SETTLING_SPEED ? SKL_SETTLING_RATE : 0;
    skirl_vec3 blown = skl_add_scaled(piece->velocity, piece->wind, piece->wind_rate * h);
    blown = skl_scale(blown, 1 / (1 + (law->drag + settling + piece->wind_rate) * h));
    piece->velocity = skl_add_scaled(blown, work->tick->gravity, h);
    piece->spin = skl_scale(piece->spin, 1 / (1 + (law->angular_drag + settling) * h));
}

static skirl_vec3 take_sum(skl_atomic sums[3]) {
    skirl_vec3 sum = skl_from_units(sums[0], sums[1], sums[2]);
    sums[0] = sums[1] = sums[2] = 0;
    return sum;
}

static void move_piece(const skl_body_work *work, uint32_t index) {
    skl_piece *piece = &work->at.pieces[index];
    skl_piece_sum *sum = &work->at.piece_sums[index];
    skirl_vec3 shove = take_sum(sum->velocity);
    skirl_vec3 push = skl_add(shove, take_sum(sum->pair_velocity));
    skirl_vec3 turn = skl_add(take_sum(sum->spin), take_sum(sum->pair_spin));
    piece->shove = skl_add(piece->shove, shove);
    /* A sleeper's pairs with other sleepers have not counted themselves. */
    piece->touches =
        skl_max((float)(sum->touches % SKL_JOLT),
                piece->state == SKL_PIECE_ASLEEP && piece->inverse_mass > 0 ? piece->touches : 0);
    if (sum->is_stirred || sum->touches >= SKL_JOLT) {
        wake(piece, work->tick);
    }
    piece->waits = sum->burst != 0;
    piece->moved = piece->turned = SKL_ZERO;
    if (piece->state == SKL_PIECE_AWAKE) {
        piece->velocity = skl_add(piece->velocity, push);
        piece->spin = skl_add_scaled(piece->spin, turn, 1 / piece->radius);
    }
    if (piece->state == SKL_PIECE_AWAKE && !piece->waits) {
        advance(work, piece);
    }
    sum->touches = sum->new_touches = sum->is_stirred = 0;
}

static void show_samples(const skl_arrays *at, const skl_piece *piece, const skl_piece_pose *pose,
                         bool is_new, float seconds) {
    uint32_t first = at->bodies[piece->body].first[SKL_PER_PARTICLE] + piece->first_sample;
    for (uint32_t i = first; i < first + piece->sample_count; i++) {
        skl_shown *shown = &at->shown[i];
        skirl_vec3 lever =
            skl_rotate(piece->rotation, skl_scale(at->rests[i].position, pose->scale));
        skirl_vec3 before = shown->position;
        shown->position = skl_add(pose->centre, lever);
        shown->radius = piece->rounding * pose->scale;
        shown->velocity = skl_add(pose->velocity, skl_cross(pose->spin, lever));
        shown->normal = skl_normalize(lever, SKL_UP);
        shown->before =
            is_new ? skl_add_scaled(shown->position, shown->velocity, -seconds) : before;
    }
}

static void show_piece(const skl_body_work *work, uint32_t index) {
    const skl_body_tick *tick = work->tick;
    skl_piece *piece = &work->at.pieces[index];
    skl_piece_pose *pose = &work->at.poses[index];
    if (piece->state == SKL_PIECE_ABSENT && pose->scale == 0) {
        return;
    }
    if (piece->state == SKL_PIECE_AWAKE && piece->calm_seconds > SKL_SLEEP_SECONDS) {
        piece->state = SKL_PIECE_ASLEEP;
        piece->velocity = piece->spin = piece->moved = piece->turned = SKL_ZERO;
    }
    /* Its velocity is half a substep ahead, or a whole one if something holds it up. */
    float ahead = piece->state != SKL_PIECE_AWAKE ? 0 : piece->touches > 0 ? 1 : 0.5F;
    bool is_new = pose->scale == 0;
    skirl_vec3 centre = skl_add(piece->base, piece->offset);
    skirl_quat rotation = skl_mesh_rotation(piece);
    pose->velocity = skl_add_scaled(piece->velocity, tick->gravity, -ahead * tick->substep_seconds);
    pose->spin = piece->spin;
    pose->centre_before =
        is_new ? skl_add_scaled(centre, pose->velocity, -tick->seconds) : pose->centre;
    pose->rotation_before = is_new ? rotation : pose->rotation;
    pose->centre = centre;
    pose->rotation = rotation;
    pose->scale = piece->state == SKL_PIECE_ABSENT ? 0 : piece->scale;
    pose->is_asleep = piece->state == SKL_PIECE_ASLEEP;
    show_samples(&work->at, piece, pose, is_new, tick->seconds);
}

static void begin_group(const skl_body_work *work, uint32_t group) {
    for (uint32_t i = SKL_COUNT_FORCES; group == 0 && i < work->turn.given.x; i++) {
        work->at.counts[i] = 0;
    }
    skl_each_piece(work, group, SKL_PIECE_GROUP, begin_piece);
}

static void move_group(const skl_body_work *work, uint32_t group) {
    skl_each_piece(work, group, SKL_PIECE_GROUP, move_piece);
}

static void show_group(const skl_body_work *work, uint32_t group) {
    for (uint32_t i = group * SKL_PIECE_GROUP; i < skl_group_end(work, group, SKL_PIECE_GROUP);
         i++) {
        show_piece(work, i);
    }
}

const skl_body_pass skl_piece_begin_pass = {"pieces: begin",
                                            skl_bodies_rigid_piece_begin_wgsl,
                                            {SKL_WRITE(SKL_PIECES), SKL_WRITE(SKL_PIECE_SUMS),
                                             SKL_BODIES, SKL_POSES, SKL_WRITE(SKL_COUNTS)},
                                            begin_group,
                                            32};

const skl_body_pass skl_piece_move_pass = {
    "pieces: move",
    skl_bodies_rigid_piece_move_wgsl,
    {SKL_WRITE(SKL_PIECES), SKL_WRITE(SKL_PIECE_SUMS), SKL_BODIES, SKL_WRITE(SKL_COUNTS)},
    move_group,
    12};

const skl_body_pass skl_piece_show_pass = {
    "pieces: show",
    skl_bodies_rigid_piece_show_wgsl,
    {SKL_WRITE(SKL_PIECES), SKL_WRITE(SKL_POSES), SKL_BODIES, SKL_RESTS, SKL_WRITE(SKL_SHOWN)},
    show_group,
    8};
