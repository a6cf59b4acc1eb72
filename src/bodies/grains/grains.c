/* Grains fill their shape from the bottom up. A liquid's lattice is cubic. Sand's is body-centred,
 * which with grains of mixed sizes is as dense as poured sand. */
#include "bodies/grains/grains.h"

#include "base/maths.h"
#include "bodies/grains/density.h"
#include "bodies/grains/grain_sand.h"
#include "bodies/place.h"
#include "bodies/sowing.h"

#define SAMPLES 32U /* A side, to measure the room in the shape. */
#define MOST_ATTEMPTS 12U
#define SHRINKING 0.85F
#define WATER_DENSITY 1000.0F
#define SAND_DENSITY 1600.0F

/* In spacings: the side of the cube that a particle has to itself. */
#define JITTER 0.04F
#define CLEARANCE 0.35F /* From colliders. */
#define CENTRED_PITCH 1.259921F

#define LEAST_GRAVITY 1.0F /* m/s² */
#define SOUND_SPEED 8.0F   /* Over that of waves in its depth, which compress it by 1 in 64. */
#define IMPACT_SOUND 3.0F  /* Over the speed at which it is thrown. */
#define SAND_COURANT 0.5F  /* Spacings that sound goes in a substep. */
#define LONGEST_SUBSTEP (1 / 240.0F)

/* A heap's slope, as a line fitted to measurements against the friction between its grains. */
#define SMOOTH_SLOPE 0.17F
#define SLOPE_PER_FRICTION 0.85F

typedef struct bed {
    skl_plot plot;
    skl_form form;
    uint32_t columns, rows;
    skirl_vec3 pitch;
    float spacing;
    float rise; /* The upper half of the shape is lifted so far, to hold all of them. */
    bool is_staggered;
} bed;

static bool find_site(const void *lattice, uint32_t site, skirl_vec3 *place) {
    const bed *in = lattice;
    uint32_t row = site / in->columns;
    uint32_t layer = row / in->rows;
    float shift = in->is_staggered ? 0.25F + 0.5F * (float)(layer % 2) : 0.5F;
    skirl_vec3 cell = {(float)(site % in->columns) + shift - (float)in->columns / 2,
                       (float)layer + (in->is_staggered ? 0.87F : 0.5F),
                       (float)(row % in->rows) + shift - (float)in->rows / 2};
    skirl_vec3 local = skl_add_scaled(skl_mul(cell, in->pitch), SKL_UP, -in->form.half_size.y);
    skirl_vec3 tested = {in->columns > 1 ? local.x : 0, local.y - skl_clamp(local.y, 0, in->rise),
                         in->rows > 1 ? local.z : 0};
    local = skl_add_scaled(local, skl_plot_jitter(&in->plot, site), JITTER * in->spacing);
    *place = skl_rotate(in->plot.rotation, local);
    float clearance = skl_max(CLEARANCE * in->spacing, 1.0e-6F);
    return skl_surface_near(&in->form, tested, 0, SKL_ZERO).gap <= 0 &&
           skl_plot_gap(&in->plot, *place, clearance) >= clearance;
}

/* What colliders leave of the shape. */
static double room_in(bed in) {
    in.columns = in.rows = SAMPLES;
    in.pitch = skl_scale(in.form.half_size, 2.0F / SAMPLES);
    in.is_staggered = false;
    uint32_t free = 0;
    for (uint32_t site = 0; site < SAMPLES * SAMPLES * SAMPLES; site++) {
        skirl_vec3 place;
        free += find_site(&in, site, &place);
    }
    return (double)free * in.pitch.x * in.pitch.y * in.pitch.z;
}

/* A liquid's is stretched a little, to meet the sides of a box. */
static float fit_pitch(const bed *in, float size, uint32_t *count) {
    float pitch = in->spacing * (in->is_staggered ? CENTRED_PITCH : 1);
    *count = (uint32_t)skl_max(size / pitch + (in->is_staggered ? -0.36F : 0.4F), 1);
    return in->is_staggered ? pitch : skl_clamp(size / (float)*count, 0.94F * pitch, 1.08F * pitch);
}

static bool fill(bed *in, uint32_t count, skl_rest *rests) {
    in->pitch.x = fit_pitch(in, 2 * in->form.half_size.x, &in->columns);
    in->pitch.z = fit_pitch(in, 2 * in->form.half_size.z, &in->rows);
    in->pitch.y = in->spacing * (in->spacing / in->pitch.x) * (in->spacing / in->pitch.z);
    uint64_t sites = (uint64_t)in->columns * in->rows;
    for (uint32_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        uint64_t layers = (uint64_t)((2 * in->form.half_size.y + in->rise) / in->pitch.y) + 1;
        uint32_t placed = 0;
        for (uint32_t i = 0; i < layers && placed < count && layers * sites < UINT32_MAX; i++) {
            skl_span layer = {(uint32_t)(i * sites), (uint32_t)sites};
            placed += skl_pick_sites(find_site, in, layer, count - placed, rests + placed);
        }
        if (placed == count) {
            return true;
        }
        in->rise = 2 * in->rise + in->spacing / 2;
    }
    return false;
}

/* Grains too coarse for a ring or a narrow gap are made smaller, and so hold less. */
static bool fill_at_any_size(bed *in, uint32_t count, skl_rest *rests) {
    for (uint32_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        in->rise = 0;
        if (fill(in, count, rests)) {
            return true;
        }
        in->spacing *= SHRINKING;
    }
    return false;
}

static void make_liquid(skl_blueprint *blueprint, const skirl_grains_desc *desc, float spacing,
                        float gravity, float sound) {
    skl_body *body = &blueprint->body;
    float pace = sqrtf(gravity / spacing);
    body->flags = SKL_MEETS_BODIES | SKL_IS_LIQUID;
    body->skin = CLEARANCE * spacing;
    body->material.x = body->material.y = 0;
    body->grains = (skl_grain_law){SKL_LIQUID_REACH * spacing, sound * sound,
                                   pace * skl_mix(0.1F, 40, desc->viscosity * desc->viscosity),
                                   gravity * desc->cohesion};
    blueprint->radii = (skirl_range){spacing / 2, spacing / 2};
    blueprint->longest_substep = skl_min(SKL_LIQUID_COURANT * spacing / sound, LONGEST_SUBSTEP);
}

static void make_sand(skl_blueprint *blueprint, float spacing, float sound) {
    skl_body *body = &blueprint->body;
    float reach = SKL_SAND_REACH * spacing;
    body->flags = SKL_MEETS_BODIES | SKL_IS_SAND;
    body->skin = spacing / 2;
    body->grains.reach = reach;
    body->grains.friction = skl_max(body->material.x - SMOOTH_SLOPE, 0) / SLOPE_PER_FRICTION;
    blueprint->radii = (skirl_range){SKL_SAND_SMALLEST * reach, SKL_SAND_LARGEST * reach};
    blueprint->longest_substep = skl_min(SAND_COURANT * spacing / sound, LONGEST_SUBSTEP);
}

/* It is stiff enough to bear its own depth, and substeps follow from that. */
static void set_law(skl_blueprint *blueprint, const skirl_grains_desc *desc, float spacing,
                    float gravity) {
    skirl_vec3 up =
        skl_mul(skl_rotate(skl_quat_inverse(blueprint->pose.rotation), SKL_UP), desc->scale);
    float depth = skl_max(skl_length(up), 4 * spacing);
    float sound =
        skl_max(SOUND_SPEED * sqrtf(gravity * depth), IMPACT_SOUND * skl_length(desc->velocity));
    if (desc->type == SKIRL_GRAINS_LIQUID) {
        make_liquid(blueprint, desc, spacing, gravity, sound);
    } else {
        make_sand(blueprint, spacing, sound);
    }
}

skirl_result skl_build_grains(skl_blueprint *blueprint, const skirl_grains_desc *desc,
                              const skl_collider_table *colliders, skirl_vec3 gravity) {
    skl_body *body = &blueprint->body;
    bool is_sand = desc->type == SKIRL_GRAINS_SAND;
    uint32_t count = body->count[SKL_PER_PARTICLE] = desc->particle_count;
    SKL_TRY(skl_blueprint_use_free_particles(blueprint));
    blueprint->uses[SKL_NEIGHBOURS] = !is_sand;
    blueprint->uses[SKL_GRIPS] = is_sand;
    bed in = {skl_plot_for(blueprint, colliders), skl_form_of(desc->shape, desc->scale),
              .is_staggered = is_sand};
    double volume = room_in(in);
    in.spacing = volume > 0 ? (float)skl_exp(skl_log(volume / count) / 3) : 0;
    if (volume == 0 || !fill_at_any_size(&in, count, blueprint->at.rests)) {
        return SKL_FAIL(blueprint->error, SKIRL_ERROR_INVALID,
                        "particle_count is %u, and so many do not fit in what colliders leave of "
                        "the shape",
                        count);
    }
    body->density = desc->density > 0 ? desc->density : is_sand ? SAND_DENSITY : WATER_DENSITY;
    body->mass = body->density * in.spacing * in.spacing * in.spacing * (float)count;
    set_law(blueprint, desc, in.spacing, skl_max(skl_length(gravity), LEAST_GRAVITY));
    blueprint->pose.rotation = SKL_NO_ROTATION;
    for (uint32_t i = 0; i < count; i++) {
        float size = skl_plot_jitter(&in.plot, ~i).x + 0.5F;
        skl_rest rest = {blueprint->at.rests[i].position, body->mass / (float)count};
        skl_blueprint_put(blueprint, i, rest,
                          skl_mix(blueprint->radii.min, blueprint->radii.max, size),
                          desc->velocity);
    }
    return SKIRL_OK;
}
