/* The public calls on captures, and on the transforms of rigid bodies. */
#include "world/world.h"

skirl_result skirl_capture_request(skirl_world *world) {
    SKL_ENTER(world);
    SKL_TRY(skl_world_check_device(world));
    SKL_TRY(skl_fluids_capture(world->fluids));
    SKL_TRY(skl_bodies_capture(world->bodies));
    return skl_effects_capture(world->effects);
}

skirl_result skirl_capture_poll(skirl_world *world) {
    SKL_ENTER(world);
    (void)skl_world_poll(world);
    skirl_result state = skl_effects_capture_state(world->effects);
    if (state == SKIRL_OK && (skl_fluids_capture_is_pending(world->fluids) ||
                              skl_bodies_capture_is_pending(world->bodies))) {
        state = SKIRL_PENDING;
    }
    if (state == SKIRL_PENDING) {
        SKL_TRY(skl_world_check_device(world));
    }
    return state;
}

skirl_result skirl_world_wait(skirl_world *world) {
    SKL_ENTER(world);
    if (!world->gpu || (world->backend == SKIRL_BACKEND_CPU && skl_gpu_is_lost(world->gpu))) {
        return SKIRL_OK;
    }
    SKL_TRY(skl_gpu_wait(world->gpu));
    /* The last ticks may have found every report on its way. On a device where Skirl may not
     * submit, they are reported with the host's next step. */
    if (skl_world_poll(world) && skl_gpu_open(world->gpu) == SKIRL_OK) {
        skl_world_report(world);
        SKL_TRY(skl_gpu_close(world->gpu));
        SKL_TRY(skl_gpu_wait(world->gpu));
        (void)skl_world_poll(world);
    }
    return SKIRL_OK;
}

/* Hands particles on in the host's space. */
typedef struct relay {
    const skl_space *space;
    void (*visit)(const skirl_particle *particle, void *user);
    void *user;
} relay;

static void convert(const skirl_particle *particle, void *user) {
    const relay *to = user;
    skirl_particle converted = *particle;
    skl_point place = {particle->position[0], particle->position[1], particle->position[2]};
    place = skl_point_out(to->space, place);
    converted.position[0] = place.x;
    converted.position[1] = place.y;
    converted.position[2] = place.z;
    converted.velocity = skl_vector_out(to->space, particle->velocity);
    converted.size *= to->space->units_per_metre;
    to->visit(&converted, to->user);
}

static skirl_result visit_selection(skirl_world *world, skirl_selection selection,
                                    skirl_summary *summary, relay *to) {
    bool names_effects = selection.effect.id != 0 || selection.instance.id != 0;
    int named = names_effects + (selection.fluid.id != 0) + (selection.body.id != 0);
    if (named > 1) {
        return SKL_FAIL(
            &world->error, SKIRL_ERROR_INVALID,
            "a selection names a fluid or a body, or else an effect or instance, not both");
    }
    if (named == 0 || names_effects) {
        SKL_TRY(skl_effects_visit(world->effects, selection, summary, convert, to));
    }
    if (named == 0 || selection.fluid.id != 0) {
        SKL_TRY(skl_fluids_visit(world->fluids, selection.fluid, summary, convert, to));
    }
    if (named == 0 || selection.body.id != 0) {
        SKL_TRY(skl_bodies_visit(world->bodies, selection.body, summary, convert, to));
    }
    return SKIRL_OK;
}

skirl_result skirl_capture_visit(skirl_world *world, skirl_selection selection,
                                 void (*visit)(const skirl_particle *particle, void *user),
                                 void *user) {
    SKL_TRY(skirl_capture_poll(world));
    SKL_TRY(SKL_REQUIRE(&world->error, visit));
    skirl_summary unwanted = {0};
    relay to = {&world->space, visit, user};
    return visit_selection(world, selection, &unwanted, &to);
}

/* `centre` and `rms_speed` hold sums until all are in. */
static void add_to_summary(const skirl_particle *particle, void *user) {
    skirl_summary *summary = user;
    for (int axis = 0; axis < 3; axis++) {
        double place = particle->position[axis];
        summary->min[axis] = summary->count ? fmin(summary->min[axis], place) : place;
        summary->max[axis] = summary->count ? fmax(summary->max[axis], place) : place;
        summary->centre[axis] += place;
    }
    skirl_vec3 v = particle->velocity;
    summary->rms_speed += (double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z;
    summary->count++;
}

skirl_result skirl_capture_summary(skirl_world *world, skirl_selection selection,
                                   skirl_summary *summary) {
    SKL_TRY(skirl_capture_poll(world));
    SKL_TRY(SKL_REQUIRE(&world->error, summary));
    skirl_summary full = {0};
    relay to = {&world->space, add_to_summary, &full};
    SKL_TRY(visit_selection(world, selection, &full, &to));
    double count = fmax((double)full.count, 1);
    for (int axis = 0; axis < 3; axis++) {
        full.centre[axis] /= count;
    }
    full.rms_speed = sqrt(full.rms_speed / count);
    skl_give_struct(summary, summary->size, &full, sizeof full);
    return SKIRL_OK;
}

skirl_result skirl_capture_hash(skirl_world *world, uint64_t *hash) {
    SKL_TRY(skirl_capture_poll(world));
    SKL_TRY(SKL_REQUIRE(&world->error, hash));
    *hash = skl_effects_hash(world->effects) + skl_fluids_hash(world->fluids) +
            skl_bodies_hash(world->bodies);
    return SKIRL_OK;
}

skirl_result skirl_rigid_get_transform(skirl_world *world, skirl_body body, uint32_t piece,
                                       skirl_transform *transform) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, transform));
    const skl_space *space = &world->space;
    skirl_transform full;
    skl_point position;
    SKL_TRY(skl_bodies_get_transform(world->bodies, body, piece, &full, &position));
    skirl_quat turn = full.rotation;
    skirl_vec3 axis = skl_axis_out(space, (skirl_vec3){turn.x, turn.y, turn.z});
    full.position = skl_point_to_vec3(skl_point_out(space, position));
    full.rotation = (skirl_quat){axis.x, axis.y, axis.z, turn.w};
    full.velocity = skl_vector_out(space, full.velocity);
    full.spin = skl_axis_out(space, full.spin);
    skl_give_struct(transform, transform->size, &full, sizeof full);
    return SKIRL_OK;
}
