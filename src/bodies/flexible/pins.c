/* Where each pin is. The host works that out for fixed pins, and passes do for those on pieces. */
#include "bodies/grabs/grabs.h"
#include "bodies/place.h"

static skirl_vec3 point_within(skl_pose pose, skl_point point) {
    return skl_rotate(skl_quat_inverse(pose.rotation), skl_point_offset(point, pose.position));
}

/* A piece's pose is known as it started and, on the CPU, as it is now. */
static skirl_result fasten_to_piece(const skl_bodies *bodies, skirl_body holder, uint32_t number,
                                    skl_point point, skl_pin *pin) {
    skl_body_item *item = NULL;
    if (skl_find_body(bodies, holder, SKL_RIGID, &item) != SKIRL_OK) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_INVALID,
                        "pins[%u].body is not a rigid body of this world", number);
    }
    const skl_body *body = skl_body_at(bodies, item->slot);
    if (bodies->device && (int32_t)(bodies->tick.number - body->first_tick) >= 0) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_ORDER,
                        "pins[%u].body has been stepped on the GPU, so where it is now is not "
                        "known; make both bodies before the same step",
                        number);
    }
    const skl_piece *piece = &bodies->stock.host.pieces[body->first[SKL_PER_PIECE]];
    skl_point centre = skl_point_add(skl_point_add(bodies->anchor, piece->base), piece->offset);
    pin->state = SKL_PIN_PIECE;
    pin->piece = body->first[SKL_PER_PIECE];
    pin->offset = point_within((skl_pose){centre, piece->rotation}, point);
    return SKIRL_OK;
}

static skirl_result fasten(const skl_bodies *bodies, const skl_blueprint *blueprint,
                           uint32_t number, skirl_vec3 *held_at) {
    skirl_pin holder = blueprint->holders[number];
    skl_pin *pin = &blueprint->at.pins[number];
    skl_point point =
        skl_point_add(blueprint->pose.position, blueprint->at.places[pin->particle].offset);
    if (holder.body.id && holder.collider.id) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_INVALID,
                        "pins[%u] names both a collider and a body", number);
    }
    if (holder.body.id) {
        return fasten_to_piece(bodies, holder.body, number, point, pin);
    }
    const skl_motion *motion = skl_colliders_motion(bodies->world.colliders, holder.collider.id);
    if (holder.collider.id && !motion) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_STALE_HANDLE,
                        "pins[%u].collider is gone, or never was", number);
    }
    pin->state = SKL_PIN_FIXED;
    *held_at = point_within(motion ? motion->now : blueprint->pose, point);
    return SKIRL_OK;
}

skirl_result skl_fasten_pins(const skl_bodies *bodies, skl_blueprint *blueprint,
                             skirl_vec3 **held_at) {
    uint32_t count = blueprint->body.count[SKL_PER_PIN];
    if (count == 0) {
        return SKIRL_OK;
    }
    skirl_vec3 *points = skl_alloc(bodies->world.allocator, count, sizeof *points);
    skirl_result result = points ? SKIRL_OK : SKL_OUT_OF_MEMORY(bodies->world.error, "pins");
    for (uint32_t i = 0; i < count && result == SKIRL_OK; i++) {
        result = fasten(bodies, blueprint, i, &points[i]);
    }
    if (result != SKIRL_OK) {
        skl_free(bodies->world.allocator, points);
        return result;
    }
    if (blueprint->body.kind == SKL_ROPE) {
        const skl_pin *first = &blueprint->at.pins[0];
        const skl_pin *last = &blueprint->at.pins[count - 1];
        blueprint->body.carried = (skl_uvec4){first->state == SKL_PIN_PIECE ? first->piece + 1 : 0,
                                              last->state == SKL_PIN_PIECE ? last->piece + 1 : 0};
    }
    *held_at = points;
    return SKIRL_OK;
}

static float count_pins_on(const skl_bodies *bodies, uint32_t piece) {
    const skl_arrays *at = &bodies->stock.host;
    float count = 0;
    for (uint32_t i = 0; i < bodies->hung_runs.count; i++) {
        skl_run run = at->runs[bodies->hung_runs.first + i];
        for (const skl_pin *pin = at->pins + run.first; pin < at->pins + run.first + run.count;
             pin++) {
            count += (float)(pin->state == SKL_PIN_PIECE && pin->piece == piece);
        }
    }
    return count;
}

void skl_share_pieces(skl_bodies *bodies) {
    const skl_arrays *at = &bodies->stock.host;
    for (uint32_t i = 0; i < bodies->hung_runs.count; i++) {
        skl_run run = at->runs[bodies->hung_runs.first + i];
        skl_pin *pins = at->pins + run.first;
        for (uint32_t pin = 0; pin < run.count; pin++) {
            bool is_like_last = pin > 0 && pins[pin - 1].state == SKL_PIN_PIECE &&
                                pins[pin - 1].piece == pins[pin].piece;
            if (pins[pin].state == SKL_PIN_PIECE) {
                pins[pin].sharers =
                    is_like_last ? pins[pin - 1].sharers : count_pins_on(bodies, pins[pin].piece);
            }
        }
        skl_stock_changed(&bodies->stock, SKL_PINS, (skl_span){run.first, run.count});
    }
}

static skirl_result find_pinned(skl_bodies *bodies, skirl_body handle, skl_body_item **item) {
    SKL_TRY(skl_find_body(bodies, handle, SKL_NO_BODY, item));
    if (skl_body_at(bodies, (*item)->slot)->count[SKL_PER_PIN] == 0) {
        return SKL_FAIL(bodies->world.error, SKIRL_ERROR_INVALID, "the body has no pins");
    }
    return SKIRL_OK;
}

skirl_result skl_bodies_move_pins(skl_bodies *bodies, skirl_body handle, skl_pose pose,
                                  bool teleport) {
    skl_body_item *item = NULL;
    SKL_TRY(find_pinned(bodies, handle, &item));
    if (teleport) {
        skl_note_jump(bodies, item, 0, item->frame.now, pose);
        item->frame = skl_motion_at(pose);
    }
    item->frame.target = pose;
    return SKIRL_OK;
}

static void note_moved_pins(skl_bodies *bodies, uint32_t slot, uint32_t tick) {
    skl_body *body = skl_edit_body(bodies, slot);
    body->woken_tick = tick;
    skl_stock_changed(&bodies->stock, SKL_PINS, skl_body_span(body, SKL_PER_PIN));
}

/* The work list must follow from the bodies as they are, since a restored world makes it anew. */
static void loosen(skl_bodies *bodies, skl_pin *pin) {
    bodies->version += pin->state == SKL_PIN_PIECE;
    pin->state = SKL_PIN_LOOSE;
}

skirl_result skl_bodies_release_pins(skl_bodies *bodies, skirl_body handle, skl_span pins) {
    skl_body_item *item = NULL;
    SKL_TRY(find_pinned(bodies, handle, &item));
    skl_span own = skl_body_span(skl_body_at(bodies, item->slot), SKL_PER_PIN);
    SKL_TRY(skl_check_range(bodies->world.error, "first", pins.first, 0, own.count - 1));
    for (uint32_t i = pins.first; i < own.count && i - pins.first < pins.count; i++) {
        loosen(bodies, &bodies->stock.host.pins[own.first + i]);
    }
    note_moved_pins(bodies, item->slot, bodies->tick.number + 1);
    bodies->removals++;
    return SKIRL_OK;
}

static skl_point point_on(const skl_bodies *bodies, skl_pose pose, skirl_vec3 held_at) {
    return skl_point_add(skl_point_sub(pose.position, bodies->anchor),
                         skl_rotate(pose.rotation, held_at));
}

static skl_pin pin_in_tick(skl_bodies *bodies, const skl_body_item *item, uint32_t number,
                           skl_pin pin) {
    skirl_pin holder = item->holders[number];
    const skl_motion *motion =
        holder.collider.id ? skl_colliders_motion(bodies->world.colliders, holder.collider.id)
                           : &item->frame;
    if (!motion || (holder.body.id && !skl_handles_find(&bodies->handles, holder.body.id))) {
        loosen(bodies, &pin);
    } else if (pin.state == SKL_PIN_FIXED) {
        skl_point from = point_on(bodies, motion->before, item->held_at[number]);
        skl_point to = point_on(bodies, motion->now, item->held_at[number]);
        skl_split_on_lattice(from, &pin.base, &pin.offset);
        pin.velocity = skl_scale(skl_point_offset(to, from), bodies->world.tick_rate);
    }
    return pin;
}

static bool is_same_pin(const skl_pin *a, const skl_pin *b) {
    return a->state == b->state && skl_length(skl_sub(a->velocity, b->velocity)) == 0 &&
           skl_length(skl_between(a->base, a->offset, b->base, b->offset)) == 0;
}

void skl_tick_pins(skl_bodies *bodies, const skl_moment *moment) {
    for (uint32_t i = 0; bodies->stock.host.pins && i < bodies->count; i++) {
        skl_body_item *item = &bodies->items[bodies->order[i]];
        skl_body *body = skl_body_at(bodies, item->slot);
        skl_pin *pins = bodies->stock.host.pins + body->first[SKL_PER_PIN];
        bool has_changed = false;
        bool holds = false;
        if (body->count[SKL_PER_PIN] > 0) {
            skl_motion_tick(&item->frame, moment->share);
        }
        for (uint32_t number = 0; number < body->count[SKL_PER_PIN]; number++) {
            skl_pin pin = pin_in_tick(bodies, item, number, pins[number]);
            has_changed = has_changed || !is_same_pin(&pin, &pins[number]);
            holds = holds || pin.state == SKL_PIN_FIXED;
            pins[number] = pin;
        }
        if (has_changed || holds != ((body->flags & SKL_HAS_PINS) != 0)) {
            body->flags = holds ? body->flags | SKL_HAS_PINS : body->flags & ~SKL_HAS_PINS;
            note_moved_pins(bodies, item->slot, bodies->tick.number);
        }
    }
}

void skl_bodies_end_step(skl_bodies *bodies) {
    skl_make_jumps(bodies); /* A step with no tick has to show them too. */
    skl_end_grabs_step(bodies);
    for (uint32_t i = 0; bodies->stock.host.pins && i < bodies->count; i++) {
        skl_motion_end_step(&bodies->items[bodies->order[i]].frame);
    }
}
