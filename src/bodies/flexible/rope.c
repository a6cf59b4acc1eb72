/* Builds ropes and chains. */
#include "base/maths.h"
#include "bodies/flexible/web.h"
#include "bodies/particles/free.h"

#define ROPE_DENSITY 1200.0F
#define CHAIN_DENSITY 7800.0F
#define CHAIN_FILL 0.35F    /* The share of its outline that is metal. */
#define MOST_PLUMPNESS 3.0F /* Radii. Its balls grow to close the gaps between them. */
#define TETHER_MARGIN 2.0F
#define STRETCH_CARE 4.0F /* A rope's stretch shows more than cloth's, as if it were longer. */
#define SAG_HALVINGS 40

/* Segments of equal length hang as a catenary does: each one's slope is more than the last's by the
 * same step. `points`, which may be NULL, gets them in a plane; it returns the last. */
static skl_vec2 hang(uint32_t segments, double mean_slope, double step, skl_vec2 *points) {
    double x = 0;
    double y = 0;
    for (uint32_t i = 0; i < segments; i++) {
        double slope = mean_slope + step * (i - (segments - 1) / 2.0);
        double run = 1 / sqrt(1 + slope * slope);
        x += run;
        y += run * slope;
        if (points) {
            points[i + 1] = (skl_vec2){(float)x, (float)y};
        }
    }
    return (skl_vec2){(float)x, (float)y};
}

/* The mean slope at which it rises by so many segments. */
static double slope_for(uint32_t segments, double step, float rise) {
    double high = step * segments + 1.0e4;
    double low = -high;
    for (int i = 0; i < 2 * SAG_HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(hang(segments, middle, step, NULL).y < rise ? &low : &high) = middle;
    }
    return low;
}

/* `points` go from the origin to `end`, in segments. */
static void find_sag(uint32_t segments, skl_vec2 end, skl_vec2 *points) {
    double low = -20;
    double high = 8;
    for (int i = 0; i < SAG_HALVINGS; i++) {
        double middle = (low + high) / 2;
        double step = skl_exp(middle);
        skl_vec2 reached = hang(segments, slope_for(segments, step, end.y), step, points);
        *(reached.x > end.x ? &low : &high) = middle;
    }
}

/* Moves each particle from its rest, which is straight, to where it hangs. */
static skirl_result let_sag(skl_blueprint *blueprint, const skirl_rope_desc *desc,
                            skirl_vec3 gravity, float spacing) {
    uint32_t segments = desc->segments;
    skl_vec2 *points = skl_alloc(blueprint->allocator, segments + 1, sizeof *points);
    if (!points) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "a rope");
    }
    skirl_vec3 up = skl_normalize(skl_scale(gravity, -1), SKL_UP);
    float rise = skl_dot(desc->end, up);
    skirl_vec3 run = skl_add_scaled(desc->end, up, -rise);
    skirl_vec3 level = skl_normalize(run, (skirl_vec3){up.y, up.z, up.x});
    find_sag(segments, (skl_vec2){skl_length(run) / spacing, rise / spacing}, points);
    skirl_vec3 miss = SKL_ZERO;
    for (uint32_t i = segments + 1; i-- > 0;) {
        skirl_vec3 place =
            skl_scale(skl_add_scaled(skl_scale(level, points[i].x), up, points[i].y), spacing);
        miss = i == segments ? skl_sub(desc->end, place) : miss;
        place = skl_add_scaled(place, miss, (float)i / (float)segments);
        blueprint->at.places[i].offset = blueprint->at.shown[i].position = place;
    }
    skl_free(blueprint->allocator, points);
    return SKIRL_OK;
}

static skirl_result lay_particles(skl_blueprint *blueprint, const skirl_rope_desc *desc,
                                  skirl_vec3 gravity, float spacing) {
    skl_body *body = &blueprint->body;
    uint32_t last = desc->segments;
    body->count[SKL_PER_PARTICLE] = body->count[SKL_PER_CORNER] = last + 1;
    body->count[SKL_PER_FACE] = last;
    SKL_TRY(skl_blueprint_use_free_particles(blueprint));
    SKL_TRY(
        skl_blueprint_use(blueprint, (const skl_array_id[]){SKL_FACES, SKL_CORNERS, SKL_NO_ARRAY}));
    const skl_arrays *at = &blueprint->at;
    skirl_vec3 along = skl_normalize(desc->end, (skirl_vec3){0, -1, 0});
    float radius = skl_clamp(spacing / 2, desc->radius, MOST_PLUMPNESS * desc->radius);
    for (uint32_t i = 0; i <= last; i++) {
        float share = i == 0 || i == last ? 0.5F : 1;
        skl_rest rest = {skl_scale(along, spacing * (float)i), share * body->mass / (float)last,
                         share * spacing * 2 * desc->radius, .fan = i};
        skl_blueprint_put(blueprint, i, rest, radius, desc->velocity);
        at->corners[i] = (skl_corner){skl_min_u32(i + 1, last) | SKL_LAST_CORNER, i - (i > 0)};
        if (i < last) {
            at->faces[i] = (skl_face){{i, i + 1, i + 1}, .threads = {i, i, i}};
        }
    }
    bool is_slack = desc->length > skl_length(desc->end) * (1 + 1.0e-5F);
    SKL_TRY(is_slack ? let_sag(blueprint, desc, gravity, spacing) : SKIRL_OK);
    for (uint32_t i = 0; i <= last; i++) {
        skirl_vec3 chord = skl_sub(at->shown[skl_min_u32(i + 1, last)].position,
                                   at->shown[at->corners[i].previous].position);
        at->shown[i].normal = skl_normalize(chord, along);
    }
    return SKIRL_OK;
}

skirl_result skl_build_rope(skl_blueprint *blueprint, const skirl_rope_desc *desc,
                            skirl_vec3 gravity) {
    skl_body *body = &blueprint->body;
    float length = skl_max(desc->length, skl_length(desc->end));
    float spacing = length / (float)desc->segments;
    float volume = (float)SKL_PI * desc->radius * desc->radius * length;
    float bending = desc->is_chain ? 0 : desc->bending;
    float strain = skl_strain_of(desc->stiffness);
    body->density = desc->is_chain ? CHAIN_DENSITY : ROPE_DENSITY;
    body->density = desc->density > 0 ? desc->density : body->density;
    body->mass = body->density * volume * (desc->is_chain ? CHAIN_FILL : 1);
    body->mass = desc->mass > 0 ? desc->mass : body->mass;
    body->skin = desc->radius;
    body->mesh.tear_force = desc->break_force;
    body->mesh.absorbency = 1;
    skl_set_manners(blueprint, desc->damping, desc->wind_response, desc->meets_bodies,
                    desc->self_collision);
    blueprint->skin = (skl_skin){.size = {desc->radius, length}, .is_chain = desc->is_chain};
    blueprint->longest_substep = skl_min(skl_substep_for_threads(spacing, STRETCH_CARE * length),
                                         skl_substep_for_bends(spacing, bending));
    SKL_TRY(lay_particles(blueprint, desc, gravity, spacing));

    skl_web web = {blueprint,
                   skl_alloc(blueprint->allocator, desc->segments, 2 * sizeof(skl_strand)),
                   .thread_count = desc->segments, .tether_slack = TETHER_MARGIN * strain * length};
    if (!web.strands) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "a rope");
    }
    /* Tethers that bore its own weight would change how it swings. */
    float pace = skl_min(blueprint->longest_substep, SKL_LONGEST_WEB_SUBSTEP) / spacing;
    web.own_slack = SKL_STATED_GRAVITY * length * pace * pace;
    float compliance = strain * spacing * length / (body->mass * SKL_STATED_GRAVITY);
    for (uint32_t i = 0; i < desc->segments; i++) {
        web.strands[web.count++] = skl_thread(i, i + 1, compliance);
    }
    for (uint32_t i = 1; i < desc->segments && bending > 0; i++) {
        web.strands[web.count++] = skl_bend((const uint32_t[]){i - 1, i, i + 1},
                                            blueprint->at.rests[i].mass, spacing, bending);
    }
    return skl_finish_web(&web, NULL, desc->pins, desc->pin_count);
}
