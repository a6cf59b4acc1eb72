/* As a round begins, each pair finds the points at which it may touch. */
#include "base/random.h"
#include "bodies/rigid/piece_pass.h"
#include "bodies/rigid/piece_spots.h"
#include "bodies/rigid/piece_touch.wgsl.h"

/* Pieces at one place part as if each were a little off it, in a direction of its own. */
static skirl_vec3 nudge(uint32_t index) {
    return (skirl_vec3){skl_random(index, 0), skl_random(index, 1), skl_random(index, 2)};
}

static void meet_piece(skl_spots *spots, const skl_body_work *work, uint32_t owner,
                       skl_pair *pair) {
    const skl_arrays *at = &work->at;
    const skl_piece *piece = &at->pieces[owner];
    const skl_piece *other = skl_other_piece(at, pair);
    const skl_body *body = &at->bodies[piece->body];
    const skl_body *other_body = &at->bodies[other->body];
    skirl_vec3 material = skl_pair_material(body->material, other_body->material);
    float rolling = skl_max(body->rigid.rolling_resistance, other_body->rigid.rolling_resistance);
    pair->material = (skl_vec4){material.x, material.y, material.z, rolling * spots->size};
    spots->travel = skl_scale(skl_sub(piece->velocity, other->velocity), work->tick->round_seconds);
    spots->margin += skl_piece_sweep(work->tick, other);
    skirl_vec3 toward = skl_between(other->base, other->offset, piece->base, piece->offset);
    if (skl_length(pair->normal) == 0) {
        skirl_vec3 aside = skl_sub(nudge(owner), nudge(pair->other & SKL_OTHER_INDEX));
        pair->normal = skl_normalize(skl_scale(toward, -1), skl_normalize(aside, SKL_UP));
    }
    skl_core other_core = skl_core_of(at, other, toward);
    skl_clip_cores(spots, skl_core_of(at, piece, SKL_ZERO), &other_core, &pair->normal);
}

/* One axis of a box, from the piece's centre, cut down to `reach` so that its size costs no
 * precision. Behind a face that the piece touches it is made deep, or a blow could drive the piece
 * out of the far side of a thin one. */
static skirl_range cut_box(float half, float own, float touching, float reach) {
    float low = touching > SKL_SAME_FACE ? skl_min(-half - own, -reach) : -half - own;
    float high = touching < -SKL_SAME_FACE ? skl_max(half - own, reach) : half - own;
    return (skirl_range){skl_clamp(-reach, low, high), skl_clamp(reach, low, high)};
}

/* False for a solid that is not a core, or is too large to be a precise one. */
static bool find_solid_core(const skl_vec4 *solid, const skl_pair *pair, float share, float reach,
                            skl_core *core) {
    skirl_vec3 lever = pair->solid_lever;
    skl_form form = skl_solid_form(solid);
    skirl_vec3 half = form.half_size;
    skirl_quat rotation = skl_row_rotation(solid[SKL_SOLID_ROTATION]);
    if (solid[SKL_SOLID_TRAVEL].w > 0) {
        rotation =
            skl_quat_mix(skl_row_rotation(solid[SKL_SOLID_ROTATION_BEFORE]), rotation, share);
    }
    *core = (skl_core){SKL_CORE_DRUM, skl_scale(lever, -1), rotation};
    if (form.kind == SKL_FORM_BOX) {
        skirl_vec3 own = skl_rotate(skl_quat_inverse(rotation), lever);
        skirl_vec3 touching =
            pair->is_counted ? skl_rotate(skl_quat_inverse(rotation), pair->normal) : SKL_ZERO;
        skirl_range x = cut_box(half.x, own.x, touching.x, reach);
        skirl_range y = cut_box(half.y, own.y, touching.y, reach);
        skirl_range z = cut_box(half.z, own.z, touching.z, reach);
        skirl_vec3 least = {x.min, y.min, z.min};
        skirl_vec3 most = {x.max, y.max, z.max};
        *core = (skl_core){SKL_CORE_BOX, skl_rotate(rotation, skl_mix3(least, most, 0.5F)),
                           rotation, skl_scale(skl_sub(most, least), 0.5F)};
        return true;
    }
    skirl_vec3 radii = {half.x, half.y - form.straight, half.z};
    core->rounding = skl_max(skl_least(radii), 0);
    core->size = skl_core_size(half, core->rounding);
    bool is_even = core->rounding == 0 || skl_peak(radii) < (1 + SKL_LEAST_CORE) * core->rounding;
    return form.kind == SKL_FORM_ROUND && is_even && skl_peak(core->size) < SKL_WIDEST_DRUM * reach;
}

static void meet_solid(skl_spots *spots, const skl_body_work *work, const skl_piece *piece,
                       skl_pair *pair) {
    const skl_body *body = &work->at.bodies[piece->body];
    const skl_vec4 *solid = pair->other & SKL_OTHER_SOLID ? work->colliders + pair->solid : NULL;
    skirl_vec3 material =
        skl_pair_material(body->material, solid ? solid[SKL_SOLID_MATERIAL] : body->material);
    skl_nearness near = {0};
    if (solid) {
        near = skl_near_solid(work, solid, piece->base, piece->offset);
    }
    pair->material = (skl_vec4){material.x, material.y, material.z,
                                body->rigid.rolling_resistance * spots->size};
    pair->sensor = solid ? (uint32_t)solid[SKL_SOLID_CENTRE_ERROR].w : 0;
    pair->solid_lever = near.lever;
    pair->solid_velocity = near.velocity;
    pair->solid_spin = solid && solid[SKL_SOLID_TRAVEL].w > 0 ? skl_solid_spin(solid) : SKL_ZERO;
    spots->travel = skl_scale(skl_sub(piece->velocity, near.velocity), work->tick->round_seconds);
    spots->margin += skl_length(pair->solid_spin) * work->tick->round_seconds * piece->radius;
    float reach = 2 * piece->radius + skl_length(spots->travel) + skl_max(-near.gap, 0);
    skl_core core = skl_core_of(&work->at, piece, SKL_ZERO);
    skl_core other;
    if (solid && find_solid_core(solid, pair, work->turn.share, reach, &other)) {
        pair->normal = skl_length(pair->normal) == 0 ? near.normal : pair->normal;
        skl_clip_cores(spots, core, &other, &pair->normal);
    } else {
        skl_probe_solid(spots, work, piece, &core, pair);
    }
}

/* How deep the pair's points are pressed now. */
static float find_load(const skl_body_work *work, const skl_piece *piece, const skl_pair *pair) {
    float load = 0;
    for (const skl_pair_point *old = pair->points; old < pair->points + pair->count; old++) {
        skirl_vec3 shift = skl_pair_shift(pair, piece, skl_other_piece(&work->at, pair), old->lever,
                                          old->other_lever, work->tick->substep_seconds);
        load = skl_max(load, -(old->gap + skl_dot(old->normal, shift) + old->allowance));
    }
    return load;
}

/* A new point goes on from the old one beside it. Whatever depth it has beyond the pair's load was
 * not pressed in, and would throw the pieces apart: it becomes an allowance. */
static void carry_on(skl_pair_point *point, const skl_pair *pair, float load) {
    float nearest = SKL_MARGIN_SHARE * pair->size;
    for (const skl_pair_point *old = pair->points; old < pair->points + pair->count; old++) {
        float distance = skl_length(skl_sub(point->lever, old->lever));
        if (distance < nearest) {
            nearest = distance;
            point->allowance = old->allowance;
            point->rebound = old->rebound;
        }
    }
    point->allowance = skl_max(skl_clamp(point->allowance, -point->gap - load, -point->gap), 0);
}

static bool is_restless(const skl_piece *piece) {
    return piece->state == SKL_PIECE_AWAKE && piece->still_seconds < SKL_RESTLESS_SECONDS;
}

static void tell(skl_piece_sum *sum, bool is_stirred, bool is_newly_touched) {
    if (is_stirred) {
        skl_raise_count(&sum->is_stirred, 1);
    }
    if (is_newly_touched) {
        skl_add_count(&sum->new_touches, 1);
    }
}

static void touch_pair(const skl_body_work *work, uint32_t index) {
    skl_pair *pair = &work->at.pairs[index];
    uint32_t owner = index / SKL_PAIR_SLOTS;
    const skl_piece *piece = &work->at.pieces[owner];
    const skl_piece *other = skl_other_piece(&work->at, pair);
    bool solid_moves =
        (pair->other & SKL_OTHER_SOLID) && work->colliders[pair->solid + SKL_SOLID_TRAVEL].w > 0;
    if (piece->state != SKL_PIECE_AWAKE &&
        !(other ? other->state == SKL_PIECE_AWAKE : solid_moves)) {
        pair->solid_velocity = pair->solid_spin = SKL_ZERO;
        return;
    }
    float load = find_load(work, piece, pair);
    skl_spots spots;
    spots.count = 0;
    spots.size = pair->size = skl_min(piece->radius, other ? other->radius : INFINITY);
    spots.margin = skl_pair_margin(work->tick, spots.size) + skl_piece_sweep(work->tick, piece);
    if (other) {
        meet_piece(&spots, work, owner, pair);
    } else {
        meet_solid(&spots, work, piece, pair);
    }
    skl_choose_spots(&spots);
    for (uint32_t i = 0; i < spots.count; i++) {
        spots.at[i].other_lever = other ? spots.at[i].other_lever : spots.at[i].lever;
        carry_on(&spots.at[i], pair, load);
    }
    for (pair->count = 0; pair->count < spots.count; pair->count++) {
        pair->points[pair->count] = spots.at[pair->count];
    }
    bool is_near = spots.count > 0;
    bool is_new = is_near && !pair->is_counted && spots.at[0].gap < SKL_TOUCH_SHARE * spots.size;
    pair->is_counted = is_new || (is_near && pair->is_counted);
    pair->grips = is_near && pair->grips;
    tell(&work->at.piece_sums[owner], is_near && (other ? is_restless(other) : solid_moves),
         is_new);
    if (other) {
        tell(&work->at.piece_sums[pair->other & SKL_OTHER_INDEX], is_near && is_restless(piece),
             is_new);
    }
}

static void touch_group(const skl_body_work *work, uint32_t group) {
    skl_each_pair(work, group, touch_pair);
}

const skl_body_pass skl_pair_touch_pass = {"pieces: touch",
                                           skl_bodies_rigid_piece_touch_wgsl,
                                           {SKL_PIECES, SKL_WRITE(SKL_PAIRS), SKL_BODIES, SKL_HULLS,
                                            SKL_SOLIDS, SKL_WRITE(SKL_PIECE_SUMS)},
                                           touch_group,
                                           4};
