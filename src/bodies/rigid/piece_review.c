/* As a round ends, and as a tick begins: a piece's notices, and its breaking. */
#include "bodies/rigid/piece_pass.h"
#include "bodies/rigid/piece_review.wgsl.h"

static skl_notice notice_of(const skl_body_work *work, uint32_t index, uint32_t happening) {
    const skl_piece *piece = &work->at.pieces[index];
    return (skl_notice){.position = skl_piece_centre(piece),
                        .happening = happening,
                        .velocity = piece->velocity,
                        .normal = SKL_UP,
                        .size = piece->radius,
                        .body = piece->body,
                        .piece = index - work->at.bodies[piece->body].first[SKL_PER_PIECE],
                        .met = SKL_MET_NOTHING};
}

/* The piece may be either of the pair. */
static skl_notice notice_of_pair(const skl_body_work *work, uint32_t index, uint32_t pair_index,
                                 uint32_t happening) {
    const skl_pair *pair = &work->at.pairs[pair_index];
    const skl_piece *owner = &work->at.pieces[pair_index / SKL_PAIR_SLOTS];
    bool is_owner = index == pair_index / SKL_PAIR_SLOTS;
    skl_notice notice = notice_of(work, index, happening);
    notice.position = skl_add(notice.position, is_owner ? pair->lever : pair->other_lever);
    notice.velocity = skl_scale(pair->noticed_velocity, is_owner ? 1 : -1);
    notice.normal = skl_scale(pair->normal, is_owner ? 1 : -1);
    if (pair->other & SKL_OTHER_PIECE) {
        notice.met = is_owner ? skl_other_piece(&work->at, pair)->body : owner->body;
    } else if (pair->other & SKL_OTHER_SOLID) {
        notice.met = SKL_MET_COLLIDER | (pair->other & SKL_OTHER_INDEX);
        notice.met_material = (uint32_t)work->colliders[pair->solid + SKL_SOLID_MATERIAL].w;
    }
    return notice;
}

/* A piece has one impact in a tick, its hardest, and one slide, with all its friction's impulse. */
static void notice_pairs(const skl_body_work *work, uint32_t index, skl_notice *impact,
                         skl_notice *slide) {
    float hardest_rub = 0;
    for (uint32_t slot = 0; slot < work->at.pieces[index].pair_end; slot++) {
        skl_pair *pair = &work->at.pairs[index * SKL_PAIR_SLOTS + slot];
        float rubbed = (slide->happening ? slide->impulse : 0) + pair->rubbed;
        if (pair->blow > (impact->happening ? impact->impulse : 0)) {
            *impact = notice_of_pair(work, index, index * SKL_PAIR_SLOTS + slot, SKL_NOTICE_IMPACT);
            impact->impulse = pair->blow;
        } else if (pair->rubbed > hardest_rub && pair->blow == 0 && pair->pressed == 0) {
            *slide = notice_of_pair(work, index, index * SKL_PAIR_SLOTS + slot, SKL_NOTICE_SLIDE);
            hardest_rub = pair->rubbed;
        }
        slide->impulse = rubbed;
        pair->blow = pair->rubbed = 0;
    }
}

/* The fragments go on as the whole was going, and part a little, which adds no momentum. */
static void break_apart(const skl_body_work *work, uint32_t index, bool is_blasted) {
    const skl_body_tick *tick = work->tick;
    skl_piece *whole = &work->at.pieces[index];
    skirl_vec3 velocity = whole->state == SKL_PIECE_AWAKE
                              ? whole->velocity
                              : skl_scale(tick->gravity, tick->substep_seconds);
    for (uint32_t i = index + 1; i < index + work->at.bodies[whole->body].count[SKL_PER_PIECE];
         i++) {
        skl_piece *piece = &work->at.pieces[i];
        skirl_vec3 lever = skl_fragment_lever(&work->at, index, i);
        piece->base = whole->base;
        piece->offset = skl_add(whole->offset, lever);
        piece->rotation = skl_quat_mul(skl_mesh_rotation(whole), piece->axes);
        piece->velocity = skl_add_scaled(skl_add(velocity, skl_cross(whole->spin, lever)), lever,
                                         SKL_BURST_SPEED / whole->radius);
        if (is_blasted) {
            piece->velocity =
                skl_add(piece->velocity, skl_blast_at(tick, whole->body, skl_piece_centre(piece)));
        }
        piece->spin = whole->spin;
        piece->state = SKL_PIECE_AWAKE;
    }
    whole->state = SKL_PIECE_ABSENT;
}

static void review_piece(const skl_body_work *work, uint32_t index) {
    skl_piece *piece = &work->at.pieces[index];
    const skl_body *body = &work->at.bodies[piece->body];
    skl_notice *notices = work->at.notices + body->first[SKL_PER_NOTICE];
    skl_notice *own =
        notices + 1 + (size_t)SKL_PIECE_NOTICES * (index - body->first[SKL_PER_PIECE]);
    uint32_t burst = work->at.piece_sums[index].burst;
    notice_pairs(work, index, own, own + 1);
    if (burst > SKL_BURST_OTHER) {
        *notices = burst >= SKL_BURST_PAIR
                       ? notice_of_pair(work, index, burst - SKL_BURST_PAIR, SKL_NOTICE_BREAK)
                       : notice_of(work, index, SKL_NOTICE_BREAK);
        notices->impulse = burst >= SKL_BURST_PAIR
                               ? work->at.pairs[burst - SKL_BURST_PAIR].fatal_blow
                               : piece->strength;
        break_apart(work, index, burst == SKL_BURST_BLAST);
    }
    work->at.piece_sums[index].burst = 0;
    piece->waits = false;
}

static void review_group(const skl_body_work *work, uint32_t group) {
    skl_each_piece(work, group, SKL_PIECE_GROUP, review_piece);
}

/* A whole body writes its fragments, which another task may be looking at, so it takes one. */
const skl_body_pass skl_piece_review_pass = {"pieces: review",
                                             skl_bodies_rigid_piece_review_wgsl,
                                             {SKL_WRITE(SKL_PIECES), SKL_WRITE(SKL_PAIRS),
                                              SKL_WRITE(SKL_PIECE_SUMS), SKL_WRITE(SKL_NOTICES),
                                              SKL_BODIES, SKL_POSES, SKL_SOLIDS},
                                             review_group};
