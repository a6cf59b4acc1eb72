#include "bodies/flexible/web.h"

#include "bodies/place.h"

#define HALF_AIR_DENSITY 0.6F /* kg/m³ */
#define PLATE_DRAG 1.2F
#define TICKS_PER_SECOND 60.0F /* Damping is stated for one of these. */

/* One iteration a substep leaves a strip stretched at its top by about this share, until tethers
 * take the rest. */
#define UNSOLVED_STRAIN 0.02F

/* A strip whose bending length is L resists a curvature κ with m g L³ κ² / 2, and the middle of
 * three particles is then out of line by κ spacing² / 2. */
skl_strand skl_bend(const uint32_t row[3], float mass, float spacing, float bending) {
    float rigidity = mass * SKL_STATED_GRAVITY * bending * bending * bending;
    float square = spacing * spacing;
    return (skl_strand){
        {row[0], row[2], row[1], row[1]}, {0.5F, 0}, square * square / (4 * rigidity)};
}

float skl_substep_for_threads(float spacing, float length) {
    return spacing * sqrtf(UNSOLVED_STRAIN / (SKL_STATED_GRAVITY * length));
}

float skl_substep_for_bends(float spacing, float bending) {
    float rigidity = SKL_STATED_GRAVITY * bending * bending * bending;
    return spacing * spacing / sqrtf(skl_max(12 * rigidity, SKL_LEAST_LENGTH));
}

void skl_set_manners(skl_blueprint *blueprint, float damping, float wind_response,
                     bool meets_bodies, bool self_collision) {
    skl_body *body = &blueprint->body;
    body->mesh.damping = damping * TICKS_PER_SECOND;
    body->mesh.air_drag = HALF_AIR_DENSITY * PLATE_DRAG * wind_response;
    body->flags = (meets_bodies ? SKL_MEETS_BODIES : 0) | (self_collision ? SKL_MEETS_ITSELF : 0);
}

static skirl_result place_pin(skl_blueprint *blueprint, const skl_mesh *mesh, uint32_t number) {
    uint32_t vertex = blueprint->holders[number].vertex;
    uint32_t vertices = mesh ? mesh->vertex_count : blueprint->body.count[SKL_PER_PARTICLE];
    if (vertex >= vertices) {
        return SKL_FAIL(blueprint->error, SKIRL_ERROR_INVALID,
                        "pins[%u].vertex is %u; the vertices go from 0 to %u", number, vertex,
                        vertices - 1);
    }
    uint32_t particle = mesh ? mesh->vertices[vertex].point : vertex;
    if (particle == SKL_NO_POINT) {
        return SKL_FAIL(blueprint->error, SKIRL_ERROR_INVALID,
                        "pins[%u].vertex is %u, which is in no triangle that has an area", number,
                        vertex);
    }
    blueprint->at.pins[number] = (skl_pin){
        .particle = particle,
        .partner = number,
        .break_force = blueprint->body.kind == SKL_ROPE ? blueprint->body.mesh.tear_force : 0};
    blueprint->at.rests[particle].holder = number + 1;
    return SKIRL_OK;
}

static skirl_result add_pins(skl_web *web, const skl_mesh *mesh, const skirl_pin *pins,
                             uint32_t count) {
    skl_blueprint *blueprint = web->blueprint;
    SKL_TRY(skl_check_range(blueprint->error, "pin_count", count, 0, SKIRL_MAX_PINS));
    SKL_TRY(SKL_REQUIRE(blueprint->error, pins));
    blueprint->body.count[SKL_PER_PIN] = count;
    SKL_TRY(skl_blueprint_use(blueprint, (const skl_array_id[]){SKL_PINS, SKL_NO_ARRAY}));
    blueprint->holders = skl_alloc(blueprint->allocator, count, sizeof *pins);
    if (!blueprint->holders) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "pins");
    }
    for (uint32_t i = 0; i < count; i++) {
        blueprint->holders[i] = pins[i];
        SKL_TRY(place_pin(blueprint, mesh, i));
    }
    return skl_tie_tethers(web);
}

static bool can_fly(const skl_blueprint *blueprint) {
    const skl_body *body = &blueprint->body;
    bool is_hung = false;
    for (uint32_t i = 0; i < body->count[SKL_PER_PIN]; i++) {
        is_hung = is_hung || blueprint->holders[i].body.id;
    }
    return body->count[SKL_PER_PATCH] == 1 && body->kind != SKL_SOFT && !is_hung;
}

skirl_result skl_finish_web(skl_web *web, const skl_mesh *mesh, const skirl_pin *pins,
                            uint32_t pin_count) {
    skl_blueprint *blueprint = web->blueprint;
    float radius = blueprint->at.places[0].radius;
    blueprint->radii = (skirl_range){radius, radius};
    blueprint->longest_substep = skl_min(blueprint->longest_substep, SKL_LONGEST_WEB_SUBSTEP);
    skirl_result result = pin_count > 0 ? add_pins(web, mesh, pins, pin_count) : SKIRL_OK;
    result = result == SKIRL_OK ? skl_cut_patches(web) : result;
    blueprint->body.flags |= result == SKIRL_OK && can_fly(blueprint) ? SKL_CAN_FLY : 0;
    skl_free(blueprint->allocator, web->strands);
    return result;
}
