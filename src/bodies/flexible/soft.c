/* Builds soft bodies: a skin of threads, a volume, and a shape to match. See shape.c. */
#include "base/maths.h"
#include "bodies/flexible/web.h"
#include "bodies/place.h"

#define PLUMPNESS 0.8F

/* On a floor, its weight squashes it by a share from the first to the second. */
#define LEAST_SQUASH 0.004F
#define MOST_SQUASH 0.4F

/* Over the square of its wobble's frequency. */
#define DENT_RATE 4.0F
#define SKIN_RATE 0.1F
#define MOST_VOLUME_RATE 400.0F

/* Its skin bends stiffly enough to spread a dent over this share of its radius. */
#define DENT_SPREAD 0.2F

/* A taut skin stretches by at least so many times what a substep leaves unsolved. Stiffer, the
 * order of its links would give it a torque. */
#define TAUT_LAGS 100.0F

/* Looking further ahead would take spin for swelling. Damping beyond it is a plain drag. */
#define LONGEST_REACTION 0.02F /* Seconds. */
#define LONGEST_SUBSTEP (1 / 720.0F)
#define RADIANS_PER_SUBSTEP 0.4F /* Of a dent's ringing. */
#define FLATNESS 1.0e-5F         /* Keeps the moments of a flat mesh from being singular. */

/* Of a symmetric matrix. */
static void invert(const skirl_vec3 rows[3], skl_vec4 inverse[3]) {
    float determinant = skl_dot(rows[0], skl_cross(rows[1], rows[2]));
    for (int i = 0; i < 3; i++) {
        skirl_vec3 row =
            skl_scale(skl_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]), 1 / determinant);
        inverse[i] = (skl_vec4){row.x, row.y, row.z};
    }
}

/* Measures its rests from their centre of mass, and takes their moments. */
static void weigh(skl_blueprint *blueprint) {
    static const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    skl_body *body = &blueprint->body;
    skl_rest *rests = blueprint->at.rests;
    skl_point centre = {0, 0, 0};
    skl_point sums[3] = {{0, 0, 0}};
    for (uint32_t i = 0; i < body->count[SKL_PER_PARTICLE]; i++) {
        centre = skl_point_add(centre, skl_scale(rests[i].position, rests[i].mass / body->mass));
    }
    for (uint32_t i = 0; i < body->count[SKL_PER_PARTICLE]; i++) {
        skirl_vec3 arm = rests[i].position = skl_sub(rests[i].position, skl_point_to_vec3(centre));
        for (int axis = 0; axis < 3; axis++) {
            float weight = skl_dot(arm, axes[axis]) * rests[i].mass / body->mass;
            sums[axis] = skl_point_add(sums[axis], skl_scale(arm, weight));
        }
    }
    float spread = body->mesh.spread = (float)(sums[0].x + sums[1].y + sums[2].z);
    skirl_vec3 moments[3];
    skirl_vec3 inertia[3];
    for (int axis = 0; axis < 3; axis++) {
        moments[axis] = skl_add_scaled(skl_scale(skl_point_to_vec3(sums[axis]), 1 / spread),
                                       axes[axis], FLATNESS);
        inertia[axis] = skl_sub(skl_scale(axes[axis], 1 + 3 * FLATNESS), moments[axis]);
    }
    invert(moments, body->mesh.inverse);
    invert(inertia, body->mesh.turning);
}

static bool is_closed(const skl_edges *edges) {
    bool has_rim = false;
    for (uint32_t i = 0; i < edges->count; i++) {
        has_rim = has_rim || edges->at[i].triangles % 2 != 0;
    }
    return !has_rim;
}

/* A ball of radius R whose wobble has the frequency ω squashes by 3 g / (ω² R). */
static void set_rates(skl_blueprint *blueprint, const skirl_soft_desc *desc, bool holds_volume) {
    skl_mesh_law *law = &blueprint->body.mesh;
    float squash =
        skl_mix(LEAST_SQUASH, MOST_SQUASH, (1 - desc->stiffness) * (1 - desc->stiffness));
    float care = desc->volume_conservation * desc->volume_conservation;
    law->wobble_rate = 3 * SKL_STATED_GRAVITY / (squash * sqrtf(law->spread));
    law->dent_rate = DENT_RATE * law->wobble_rate;
    law->volume_rate = holds_volume ? MOST_VOLUME_RATE * care * care * law->wobble_rate : 0;
    law->swelling = (float)skl_exp(skl_log(desc->pressure) / 3);
    law->reaction_time = skl_min(law->damping / law->wobble_rate, LONGEST_REACTION);
    law->damping = skl_max(law->damping - law->reaction_time * law->wobble_rate, 0);
    blueprint->longest_substep =
        skl_min(RADIANS_PER_SUBSTEP / sqrtf(law->dent_rate), LONGEST_SUBSTEP);
}

static skirl_result stitch(skl_blueprint *blueprint, const skirl_soft_desc *desc,
                           const skl_mesh *mesh, const skl_edges *edges) {
    skl_body *body = &blueprint->body;
    body->skin = (1 - SKL_RECESS_SHARE) * PLUMPNESS * edges->spacing;
    weigh(blueprint);
    set_rates(blueprint, desc, is_closed(edges) && body->mesh.rest_volume > 0);
    skl_web web = {blueprint, skl_alloc(blueprint->allocator, edges->count, 2 * sizeof(skl_strand)),
                   .thread_count = edges->count, .tether_slack = -1,
                   .given_strain = skl_max(body->mesh.swelling - 1, 0)};
    if (!web.strands) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "a soft body");
    }
    float strain = SKL_STATED_GRAVITY / (SKIN_RATE * body->mesh.wobble_rate * body->mesh.spread);
    float pace = blueprint->longest_substep / edges->spacing;
    strain =
        skl_max(strain, desc->pressure != 1 ? TAUT_LAGS * SKL_STATED_GRAVITY * pace * pace : 0);
    for (; web.count < edges->count; web.count++) {
        web.strands[web.count] = skl_thread_along(blueprint, edges, web.count, strain);
    }
    float square = DENT_SPREAD * DENT_SPREAD * body->mesh.spread;
    skl_add_hinges(&web, edges, body->mesh.dent_rate * body->mass / edges->area * square * square);
    for (uint32_t i = 0; i < body->count[SKL_PER_PARTICLE]; i++) {
        blueprint->at.shown[i].radius = edges->spacing / 2;
    }
    return skl_finish_web(&web, mesh, desc->pins, desc->pin_count);
}

skirl_result skl_build_soft(skl_blueprint *blueprint, const skirl_soft_desc *desc,
                            const skl_mesh *mesh) {
    skl_body *body = &blueprint->body;
    double volume = skl_mesh_volume(mesh);
    body->mass = desc->mass;
    body->density = volume > 0 ? (float)(desc->mass / volume) : 0;
    body->mesh.rest_volume = (float)volume;
    body->mesh.tear_strain = desc->tear_strain;
    skl_set_manners(blueprint, desc->damping, 0, desc->meets_bodies, false);
    skl_edges edges = {0};
    skirl_result result = skl_lay_surface(blueprint, mesh, 0, PLUMPNESS, desc->velocity, &edges);
    result = result == SKIRL_OK ? stitch(blueprint, desc, mesh, &edges) : result;
    skl_free(blueprint->allocator, edges.at);
    return result;
}
