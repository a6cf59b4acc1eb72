/* A body jumps with what holds its first fixed pin, and takes along all that hangs from it. The
 * host notes each jump, and the next step makes it. jumps.wgsl is the twin of the pass. */
#include "bodies/particles/free.h"
#include "bodies/state.h"

#include "bodies/flexible/jumps.wgsl.h"

static void move_place(const skl_jump *jump, skirl_vec3 *base, skirl_vec3 *offset) {
    skirl_vec3 lever = skl_between(*base, *offset, jump->from_base, jump->from_offset);
    skirl_vec3 moved = skl_add(jump->to_offset, skl_rotate(jump->rotation, lever));
    skirl_vec3 part = skl_lattice_part(moved);
    *base = skl_add(jump->to_base, part);
    *offset = skl_sub(moved, part);
}

static void move_point(const skl_jump *jump, skirl_vec3 *point) {
    skirl_vec3 offset = SKL_ZERO;
    move_place(jump, point, &offset);
    *point = skl_add(*point, offset);
}

static void turn_velocity(const skl_jump *jump, skirl_vec3 *velocity) {
    *velocity = skl_add(skl_rotate(jump->rotation, *velocity), jump->boost);
}

static void move_piece(const skl_jump *jump, skl_piece *piece, skl_piece_pose *pose) {
    move_place(jump, &piece->base, &piece->offset);
    turn_velocity(jump, &piece->velocity);
    piece->rotation = skl_quat_mul(jump->rotation, piece->rotation);
    piece->spin = skl_rotate(jump->rotation, piece->spin);
    move_point(jump, &pose->centre);
    move_point(jump, &pose->centre_before);
    pose->rotation = skl_quat_mul(jump->rotation, pose->rotation);
    pose->rotation_before = skl_quat_mul(jump->rotation, pose->rotation_before);
}

/* The turn is given the body, and the one whose jump it makes. What has snapped off that one, or
 * has broken, stays behind. */
static void jump_group(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    uint32_t slot = work->turn.given.x;
    uint32_t leader = work->turn.given.y;
    const skl_body *body = &at->bodies[slot];
    const skl_jump *jump = &at->bodies[leader].jump;
    uint32_t piece = body->first[SKL_PER_PIECE];
    bool is_rigid = body->kind == SKL_RIGID;
    if ((slot != leader && at->states[leader].is_torn) ||
        (is_rigid && at->pieces[piece].state == SKL_PIECE_ABSENT)) {
        return;
    }
    uint32_t first = body->first[SKL_PER_PARTICLE];
    uint32_t end = skl_min_u32((group + 1) * SKL_GROUP, body->count[SKL_PER_PARTICLE]);
    for (uint32_t i = first + group * SKL_GROUP; i < first + end; i++) {
        skl_shown *shown = &at->shown[i];
        move_point(jump, &shown->position);
        move_point(jump, &shown->before);
        turn_velocity(jump, &shown->velocity);
        shown->normal = skl_rotate(jump->rotation, shown->normal);
        if (!is_rigid) {
            move_place(jump, &at->places[i].base, &at->places[i].offset);
            turn_velocity(jump, &at->goings[i].velocity);
        }
    }
    if (group == 0 && is_rigid) {
        move_piece(jump, &at->pieces[piece], &at->poses[piece]);
    } else if (group == 0) {
        at->states[slot].rotation = skl_quat_mul(jump->rotation, at->states[slot].rotation);
        turn_velocity(jump, &at->states[slot].mean_velocity);
    }
}

const skl_body_pass skl_jump_pass = {"jump",
                                     skl_bodies_flexible_jumps_wgsl,
                                     {SKL_BODIES, SKL_WRITE(SKL_PLACES), SKL_WRITE(SKL_GOINGS),
                                      SKL_WRITE(SKL_SHOWN), SKL_WRITE(SKL_STATES),
                                      SKL_WRITE(SKL_PIECES), SKL_WRITE(SKL_POSES)},
                                     jump_group,
                                     16};

/* NULL if it has none. `number` gets which it is. */
static const skl_pin *first_fixed_pin(const skl_bodies *bodies, const skl_body_item *item,
                                      uint32_t *number) {
    skl_span pins = skl_body_span(skl_body_at(bodies, item->slot), SKL_PER_PIN);
    for (*number = 0; *number < pins.count; ++*number) {
        if (bodies->stock.host.pins[pins.first + *number].state == SKL_PIN_FIXED) {
            return &bodies->stock.host.pins[pins.first + *number];
        }
    }
    return NULL;
}

void skl_note_jump(skl_bodies *bodies, skl_body_item *item, uint64_t collider, skl_pose from,
                   skl_pose to) {
    uint32_t number = 0;
    const skl_pin *pin = first_fixed_pin(bodies, item, &number);
    bool stays = skl_length(skl_point_offset(to.position, from.position)) == 0 &&
                 skl_quat_equal(to.rotation, from.rotation);
    if (!pin || item->holders[number].collider.id != collider || stays) {
        return;
    }
    if (!item->leap.leader) {
        from.position = skl_point_sub(from.position, bodies->anchor);
        item->leap = (skl_leap){.leader = item->slot + 1, .from = from, .velocity = pin->velocity};
    }
    item->leap.to = (skl_pose){skl_point_sub(to.position, bodies->anchor), to.rotation};
    bodies->has_jumps = true;
    bodies->removals++;
}

void skl_bodies_follow_collider(skl_bodies *bodies, uint64_t collider, skl_pose from, skl_pose to) {
    for (uint32_t i = 0; bodies->stock.host.pins && i < bodies->count; i++) {
        skl_note_jump(bodies, &bodies->items[bodies->order[i]], collider, from, to);
    }
}

static void write_jump(skl_bodies *bodies, const skl_body_item *item) {
    const skl_leap *leap = &item->leap;
    skl_jump *jump = &skl_edit_body(bodies, item->slot)->jump;
    uint32_t number = 0;
    const skl_pin *pin = first_fixed_pin(bodies, item, &number);
    skl_split_on_lattice(leap->from.position, &jump->from_base, &jump->from_offset);
    skl_split_on_lattice(leap->to.position, &jump->to_base, &jump->to_offset);
    jump->rotation =
        skl_quat_normalize(skl_quat_mul(leap->to.rotation, skl_quat_inverse(leap->from.rotation)));
    jump->boost =
        skl_sub(pin ? pin->velocity : SKL_ZERO, skl_rotate(jump->rotation, leap->velocity));
}

/* Passes a jump on from a body to its loads, or from a load to a body that nothing else holds.
 * Whether it did. */
static bool spread_jump(skl_bodies *bodies, skl_body_item *item) {
    const skl_arrays *at = &bodies->stock.host;
    skl_span pins = skl_body_span(skl_body_at(bodies, item->slot), SKL_PER_PIN);
    uint32_t number = 0;
    if (!item->leap.leader && first_fixed_pin(bodies, item, &number)) {
        return false;
    }
    bool has_spread = false;
    for (uint32_t i = 0; i < pins.count; i++) {
        const skl_pin *pin = &at->pins[pins.first + i];
        const uint32_t *slot = skl_handles_find(&bodies->handles, item->holders[i].body.id);
        if (pin->state != SKL_PIN_PIECE || !slot || at->pieces[pin->piece].inverse_mass == 0) {
            continue;
        }
        skl_leap *load = &bodies->items[*slot].leap;
        if (!load->leader != !item->leap.leader) {
            load->leader = item->leap.leader = skl_max_u32(load->leader, item->leap.leader);
            has_spread = true;
        }
    }
    return has_spread;
}

void skl_make_jumps(skl_bodies *bodies) {
    if (!bodies->has_jumps) {
        return;
    }
    bodies->has_jumps = false;
    for (uint32_t i = 0; i < bodies->count; i++) {
        if (bodies->items[bodies->order[i]].leap.leader) {
            write_jump(bodies, &bodies->items[bodies->order[i]]);
        }
    }
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (uint32_t i = 0; i < bodies->count; i++) {
            has_spread = spread_jump(bodies, &bodies->items[bodies->order[i]]) || has_spread;
        }
    }
    if (bodies->count > 0) {
        skl_begin_passes(bodies);
    }
    for (uint32_t i = 0; i < bodies->count; i++) {
        skl_body_item *item = &bodies->items[bodies->order[i]];
        uint32_t particles = skl_body_at(bodies, item->slot)->count[SKL_PER_PARTICLE];
        if (item->leap.leader) {
            skl_run_job(bodies, &skl_jump_pass,
                        &(skl_job){skl_groups_for(particles), {item->slot, item->leap.leader - 1}});
        }
        item->leap.leader = 0;
    }
}
