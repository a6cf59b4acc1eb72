/* A soft body's volume and shape. Each particle is drawn to its place in the best affine fit of the
 * rest shape, and that fit to the best rigid one (Müller, Heidelberger, Teschner and Gross 2005).
 * They see it a moment ahead, which damps them. shape.wgsl is its twin. */
#include "bodies/particles/free.h"

#include "bodies/flexible/shape.wgsl.h"

typedef struct soft_view {
    const skl_body *body;
    const skl_body_place *places; /* Its own, as are the rest. */
    const skl_going *goings;
    const skl_rest *rests;
    const skl_corner *corners;
    skirl_vec3 origin;
    float seconds; /* Ahead. */
    bool has_volume;
} soft_view;

typedef struct moments {
    skirl_vec3 centre;
    skirl_vec3 columns[3]; /* Of positions by rests, over its mass and spread. */
    float volume;
    float give; /* Of the volume, to a unit pressure. */
} moments;

static skirl_vec3 point_at(const soft_view *view, uint32_t particle) {
    return skl_ahead(&view->places[particle], view->goings[particle].velocity, view->origin,
                     view->seconds);
}

/* How the volume grows as a particle moves. */
static skirl_vec3 swell_at(const soft_view *view, uint32_t particle, skirl_vec3 point) {
    skirl_vec3 sum = SKL_ZERO;
    const skl_corner *corner = view->corners + view->rests[particle].fan;
    for (bool is_last = !view->has_volume; !is_last; corner++) {
        skirl_vec3 next = skl_sub(point_at(view, corner->next & ~SKL_LAST_CORNER), point);
        sum = skl_add(sum, skl_cross(next, skl_sub(point_at(view, corner->previous), point)));
        is_last = corner->next & SKL_LAST_CORNER;
    }
    return skl_scale(sum, 1 / 6.0F);
}

static moments measure(const soft_view *view) {
    const skl_body *body = view->body;
    moments sums = {0};
    for (uint32_t i = 0; i < body->count[SKL_PER_PARTICLE]; i++) {
        const skl_rest *rest = &view->rests[i];
        skirl_vec3 point = point_at(view, i);
        skirl_vec3 swell = swell_at(view, i, point);
        skirl_vec3 weighed = skl_scale(point, rest->mass / body->mass);
        skirl_vec3 arm = skl_scale(rest->position, 1 / body->mesh.spread);
        sums.centre = skl_add(sums.centre, weighed);
        sums.columns[0] = skl_add_scaled(sums.columns[0], weighed, arm.x);
        sums.columns[1] = skl_add_scaled(sums.columns[1], weighed, arm.y);
        sums.columns[2] = skl_add_scaled(sums.columns[2], weighed, arm.z);
        sums.volume += skl_dot(point, swell) / 3;
        sums.give += skl_dot(swell, swell) / rest->mass;
    }
    return sums;
}

static skirl_vec3 times_symmetric(const skl_vec4 rows[3], skirl_vec3 a) {
    return (skirl_vec3){skl_dot(skl_row_vector(rows[0]), a), skl_dot(skl_row_vector(rows[1]), a),
                        skl_dot(skl_row_vector(rows[2]), a)};
}

/* Newton's steps from the last substep's, toward the rotation that leaves no torque. */
static skirl_quat fit_rotation(const skl_mesh_law *law, const moments *sums, skirl_quat rotation) {
    for (uint32_t step = 0; step < SKL_FIT_STEPS; step++) {
        skirl_quat back = skl_quat_inverse(rotation);
        skirl_vec3 x = skl_rotate(back, sums->columns[0]);
        skirl_vec3 y = skl_rotate(back, sums->columns[1]);
        skirl_vec3 z = skl_rotate(back, sums->columns[2]);
        skirl_vec3 torque = {y.z - z.y, z.x - x.z, x.y - y.x};
        float size = skl_max(x.x + y.y + z.z, 1);
        skirl_vec3 half = skl_scale(times_symmetric(law->turning, torque), 0.5F / size);
        rotation =
            skl_quat_normalize(skl_quat_mul(rotation, (skirl_quat){half.x, half.y, half.z, 1}));
    }
    return rotation;
}

/* The change of velocity for each metre, of a spring that is solved implicitly. */
static float pull_of(float rate, float substep, float ahead) {
    return rate * substep / (1 + rate * substep * ahead);
}

static void hold_shape(const skl_body_work *work, const soft_view *view, skl_body_state *state) {
    const skl_body_tick *tick = work->tick;
    const skl_body *body = view->body;
    const skl_mesh_law *law = &body->mesh;
    moments sums = measure(view);
    skirl_quat rotation = fit_rotation(law, &sums, state->rotation);
    /* Its forces are turned back by as far as it spins in that moment, or they would drive it. */
    skirl_quat turn = skl_quat_mul(rotation, skl_quat_inverse(state->rotation));
    skirl_vec3 spin = skl_scale((skirl_vec3){turn.x, turn.y, turn.z},
                                2 * law->reaction_time / tick->substep_seconds);
    state->rotation = rotation;
    float age = ((float)(tick->number - body->first_tick) + work->turn.share) * tick->seconds;
    float size =
        state->is_torn ? 1 : skl_mix(1, law->swelling, skl_min(age / SKL_SWELLING_SECONDS, 1));
    float kept = state->is_torn ? SKL_TORN_SHARE : 1;
    float dent = pull_of(kept * law->dent_rate, tick->substep_seconds, view->seconds);
    float wobble = pull_of(kept * law->wobble_rate, tick->substep_seconds, view->seconds);
    float pressure = pull_of(law->volume_rate, tick->substep_seconds, view->seconds) *
                     (law->rest_volume * size * size * size - sums.volume);
    pressure = sums.give > 0 ? pressure / sums.give : 0;
    for (uint32_t i = 0; i < body->count[SKL_PER_PARTICLE]; i++) {
        const skl_rest *rest = &view->rests[i];
        skirl_vec3 point = point_at(view, i);
        skirl_vec3 arm = times_symmetric(law->inverse, rest->position);
        skirl_vec3 affine = skl_add_scaled(
            skl_add_scaled(skl_scale(sums.columns[0], arm.x), sums.columns[1], arm.y),
            sums.columns[2], arm.z);
        skirl_vec3 rigid = skl_scale(skl_rotate(rotation, rest->position), size);
        skirl_vec3 change =
            skl_add_scaled(skl_scale(skl_sub(affine, skl_sub(point, sums.centre)), dent),
                           skl_sub(rigid, affine), wobble);
        skirl_vec3 impulse =
            skl_add_scaled(skl_scale(change, rest->mass), swell_at(view, i, point), pressure);
        impulse = skl_sub(impulse, skl_cross(spin, impulse));
        skl_add_to_sum(&work->at.sums[body->first[SKL_PER_PARTICLE] + i],
                       skl_scale(impulse, view->places[i].inverse_mass));
    }
}

static void shape_body(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    const skl_body *body = &at->bodies[run.body];
    skl_body_state *state = &at->states[run.body];
    soft_view view = {body,
                      at->places + run.first,
                      at->goings + run.first,
                      at->rests + run.first,
                      at->corners + body->first[SKL_PER_CORNER],
                      at->places[run.first].base,
                      work->tick->substep_seconds + body->mesh.reaction_time,
                      body->mesh.volume_rate > 0 && !state->is_torn};
    if (!skl_is_dozing(state)) {
        hold_shape(work, &view, state);
    }
}

const skl_body_pass skl_shape_pass = {"shape",
                                      skl_bodies_flexible_shape_wgsl,
                                      {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_GOINGS, SKL_RESTS,
                                       SKL_CORNERS, SKL_WRITE(SKL_BODY_SUMS),
                                       SKL_WRITE(SKL_STATES)},
                                      shape_body,
                                      1};
