#include "bodies/blueprint.h"

#include "base/alloc.h"

skirl_result skl_blueprint_use(skl_blueprint *blueprint, const skl_array_id *arrays) {
    blueprint->body.count[SKL_PER_BODY] = 1;
    for (; *arrays != SKL_NO_ARRAY; arrays++) {
        const skl_array_row *row = &skl_array_rows[*arrays];
        blueprint->uses[*arrays] = true;
        if (row->use != SKL_ZEROED) {
            blueprint->at.by_id[*arrays] = skl_alloc(
                blueprint->allocator, blueprint->body.count[row->indexing], row->item_bytes);
            if (!blueprint->at.by_id[*arrays]) {
                return SKL_OUT_OF_MEMORY(blueprint->error, row->name);
            }
        }
    }
    return SKIRL_OK;
}

static skirl_result use_bare_patches(skl_blueprint *blueprint) {
    uint32_t particles = blueprint->body.count[SKL_PER_PARTICLE];
    uint32_t count = skl_divide_up(particles, SKL_GROUP);
    blueprint->body.count[SKL_PER_PATCH] = blueprint->phase_ends[0] = count;
    blueprint->body.count[SKL_PER_MEMBER] = particles;
    SKL_TRY(skl_blueprint_use(blueprint,
                              (const skl_array_id[]){SKL_PATCHES, SKL_MEMBERS, SKL_NO_ARRAY}));
    for (uint32_t i = 0; i < particles; i++) {
        blueprint->at.members[i] = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        blueprint->at.patches[i] =
            (skl_patch){i * SKL_GROUP, skl_min_u32(particles - i * SKL_GROUP, SKL_GROUP)};
    }
    return SKIRL_OK;
}

skirl_result skl_blueprint_use_free_particles(skl_blueprint *blueprint) {
    static const skl_array_id arrays[] = {SKL_PLACES, SKL_GOINGS,    SKL_RESTS,   SKL_SHOWN,
                                          SKL_NODES,  SKL_BODY_SUMS, SKL_NEAR,    SKL_WETS,
                                          SKL_STATES, SKL_NOTICES,   SKL_NO_ARRAY};
    blueprint->body.count[SKL_PER_NOTICE] = 2; /* An impact, and a tear. */
    SKL_TRY(skl_blueprint_use(blueprint, arrays));
    blueprint->at.states->rotation = blueprint->pose.rotation;
    return blueprint->body.kind == SKL_GRAINS ? use_bare_patches(blueprint) : SKIRL_OK;
}

void skl_blueprint_put(skl_blueprint *blueprint, uint32_t particle, skl_rest rest, float radius,
                       skirl_vec3 velocity) {
    const skl_arrays *at = &blueprint->at;
    skirl_vec3 position = skl_rotate(blueprint->pose.rotation, rest.position);
    at->rests[particle] = rest;
    at->places[particle] =
        (skl_body_place){.inverse_mass = 1 / rest.mass, .offset = position, .radius = radius};
    at->goings[particle].velocity = velocity;
    at->shown[particle] = (skl_shown){.position = position,
                                      .radius = radius,
                                      .velocity = velocity,
                                      .normal = {0, 1, 0},
                                      .density = blueprint->body.density,
                                      .before = position};
    if (at->nodes) {
        at->nodes[particle] = (skl_body_node){.tether_reach = {-1, -1}};
        at->states->mean_velocity = velocity;
    }
}

void skl_blueprint_free(skl_blueprint *blueprint) {
    for (uint32_t array = 0; array < SKL_ARRAYS; array++) {
        skl_free(blueprint->allocator, blueprint->at.by_id[array]);
    }
    skl_free(blueprint->allocator, blueprint->skin.vertices);
    skl_free(blueprint->allocator, blueprint->skin.triangles);
    skl_free(blueprint->allocator, blueprint->holders);
}
