/* How stiff a fluid is, and how many substeps its tick needs. All of it is worked out on the CPU
 * from what drives the fluid, so nothing that is read back feeds the simulation. */
#include "base/maths.h"
#include "fluid/coefficients.h"
#include "fluid/state.h"

/* The default speed of sound. With the first, a pool is 0.8% denser on average than at rest. */
#define SOUND_PER_DEPTH 8.0F /* Of √(gravity × depth). */
#define SOUND_PER_FLOW 3.5F  /* Of the usual speed. */
#define GAS_SOUND_PER_FLOW 2.0F

/* m/s². With less than the first, a fluid is as stiff as it would be under the second. */
#define LEAST_PULL 0.05F
#define STAND_IN_PULL 1.0F

/* The top speed, over the speed that its energy could give to all of it. Splashes are faster. */
#define LEAST_HEADROOM 1.5F
#define USUAL_HEADROOM 2.0F
#define MOST_SORT_INTERVAL 32U

#define GAS_RISE 2.0F       /* Air lets a gas gain the speed of a rise by so many of its heights. */
#define STIRRING_LIFE 10.0F /* In times that a fall across the boundary takes. */

/* Crowded particles must push harder than the flow that crowds them, or it would lose volume. */
#define PARTING_GAIN 1.4F         /* Over the speed of its fall. */
#define PARTING_PER_STIRRING 6.0F /* Shear keeps crowding them. */
#define PARTING_SHARE 0.25F       /* Of the speed that a crowd starts with. */

/* What pulls at the fluid, and the speeds that follow. */
typedef struct motion {
    skirl_vec3 pull;
    float weight; /* The pull's size, or STAND_IN_PULL. */
    float depth;
    float usual_speed;
    float parting_speed; /* Of particles that are too close. */
    float stirred_speed; /* With all that the host and the wind do. */
} motion;

static float extent_along(skirl_vec3 size, skirl_vec3 direction) {
    return size.x * fabsf(direction.x) + size.y * fabsf(direction.y) + size.z * fabsf(direction.z);
}

static skirl_vec3 middle_of(skl_box box) {
    return skl_mix3(box.min, box.max, 0.5F);
}

/* A gas has to move the air as well, half its own volume of it. */
static skirl_vec3 pull_on(const skl_fluid *fluid, skirl_vec3 gravity) {
    float density = fluid->desc.rest_density;
    float share = (density - SKL_AIR_DENSITY) / (density + SKL_AIR_DENSITY / 2);
    return skl_fluid_is_gas(fluid) ? skl_scale(gravity, share) : gravity;
}

static motion motion_of(const skl_fluid *fluid, skirl_vec3 gravity, float wind) {
    const skl_drive *drive = &fluid->drive;
    const skl_fluid_outline *outline = &fluid->outline;
    motion found = {.pull = pull_on(fluid, gravity)};
    found.weight = skl_length(found.pull) > LEAST_PULL ? skl_length(found.pull) : STAND_IN_PULL;
    skirl_vec3 down = skl_normalize(found.pull, (skirl_vec3){0, -1, 0});
    skirl_vec3 room = skl_box_size(outline->walls);
    float height = extent_along(room, down);
    skirl_vec3 sites = skl_scale(room, 1 / outline->spacing);
    float filled = (float)fluid->tick.capacity / (sites.x * sites.y * sites.z);
    found.depth = skl_min(skl_max(extent_along(drive->start, down), height * filled), height);

    float fall = skl_dot(skl_sub(middle_of(outline->walls), middle_of(drive->sources)), down) +
                 (height + extent_along(skl_box_size(drive->sources), down)) / 2;
    fall = skl_clamp(fall, found.depth, height);
    if (skl_fluid_is_gas(fluid)) {
        fall = skl_min(fall, GAS_RISE * found.depth);
    }
    found.usual_speed = sqrtf(2 * found.weight * fall + drive->source_speed * drive->source_speed);
    found.parting_speed = PARTING_GAIN * sqrtf(2 * found.weight * fall) +
                          PARTING_SHARE * drive->source_speed +
                          PARTING_PER_STIRRING * drive->stirring;
    found.stirred_speed =
        found.usual_speed + drive->stirring + (skl_fluid_is_gas(fluid) ? wind : 0);
    return found;
}

/* The square of the speed of sound at the rest density. */
static float stiffness_of(const skl_fluid *fluid, const motion *moving) {
    if (fluid->desc.bulk_modulus > 0) {
        return fluid->desc.bulk_modulus / fluid->desc.rest_density;
    }
    float sound = skl_fluid_is_gas(fluid)
                      ? GAS_SOUND_PER_FLOW * moving->usual_speed
                      : skl_max(SOUND_PER_DEPTH * sqrtf(moving->weight * moving->depth),
                                SOUND_PER_FLOW * moving->usual_speed);
    return sound * sound;
}

/* Sound is fastest at the bottom, where Tait's law has made the fluid stiffer. */
static float deep_sound(float stiffness, const motion *moving) {
    double fifth_power = 1 + 5 * skl_length(moving->pull) * moving->depth / stiffness;
    return sqrtf(stiffness) * (float)skl_exp(0.4 * skl_log(fifth_power));
}

/* A fluid's material, as far as its substeps allow. */
typedef struct material {
    float stiffness;
    float viscosity; /* m²/s */
} material;

static skl_pace choose_pace(const skl_fluid *fluid, const motion *moving, float seconds,
                            uint32_t multiple, material *made_of) {
    float cell = fluid->outline.cell_size;
    float for_sound = seconds * deep_sound(made_of->stiffness, moving) / (SKL_SOUND_LIMIT * cell);
    float for_viscosity = seconds * made_of->viscosity / (SKL_VISCOUS_LIMIT * cell * cell);
    float for_flow = seconds * LEAST_HEADROOM * moving->stirred_speed / cell;
    float wanted = skl_max(skl_length((skirl_vec3){for_sound, for_viscosity, 0}), for_flow);
    float most = skl_max(floorf((float)fluid->desc.max_substeps * seconds * 60 + 0.5F), 1);
    uint32_t needed = (uint32_t)skl_clamp(ceilf(wanted), 1, most);
    float substeps = (float)(skl_divide_up(needed, multiple) * multiple);
    skl_pace pace = {.substeps = (uint32_t)substeps,
                     .seconds = seconds / substeps,
                     .is_softened = wanted > most};

    /* Where both want more than there is, each gets an equal part. */
    float part = skl_min(skl_min(for_sound, for_viscosity), most * sqrtf(0.5F));
    float larger_part = sqrtf(most * most - part * part);
    float sound_share = skl_min(larger_part / for_sound, 1);
    made_of->stiffness *= sound_share * sound_share;
    made_of->viscosity *= for_viscosity > larger_part ? larger_part / for_viscosity : 1;

    float interval = cell / (USUAL_HEADROOM * moving->stirred_speed * pace.seconds);
    pace.sort_interval = (uint32_t)skl_clamp(interval, 1, skl_min(substeps, MOST_SORT_INTERVAL));
    /* Every tick begins with a sort, so the spare substeps may as well raise the top speed. */
    pace.sort_interval =
        skl_divide_up(pace.substeps, skl_divide_up(pace.substeps, pace.sort_interval));
    return pace;
}

static void fill_tick(skl_fluid *fluid, const motion *moving, material made_of, float seconds) {
    skl_fluid_tick *tick = &fluid->tick;
    float per_speed = fluid->pace.seconds / tick->cell_size;
    uint32_t stride = (1U << SKL_CELL_BITS) / fluid->pace.sort_interval;
    tick->stride = (float)stride;
    tick->travel = tick->stride / SKL_CELL_UNITS;
    tick->top_speed = tick->travel / per_speed;
    tick->gravity = skl_scale(moving->pull, fluid->pace.seconds / tick->top_speed);
    tick->life_step = fluid->desc.lifetime > 0 ? seconds / fluid->desc.lifetime : 0;
    skl_flow_scales scales = {.sound = sqrtf(made_of.stiffness) * per_speed,
                              .viscosity = made_of.viscosity * per_speed / tick->cell_size,
                              .weight = moving->weight * fluid->pace.seconds * per_speed,
                              .depth = moving->depth / tick->cell_size,
                              .usual_speed = moving->usual_speed * per_speed,
                              .parting_speed = moving->parting_speed * per_speed,
                              .metre_a_second = per_speed,
                              .second = 1 / fluid->pace.seconds,
                              .tick = (float)fluid->pace.substeps};
    skl_fill_coefficients(tick, &scales, skl_fluid_is_gas(fluid));
}

/* Liquid is still and yet in a heap if it is thick or weightless, or has had no time to fall. */
static float levelness_of(const skl_fluid *fluid, skirl_vec3 gravity, float viscosity) {
    const skirl_fluid_desc *desc = &fluid->desc;
    bool starts_flat =
        desc->shape == SKIRL_PRIMITIVE_BOX || desc->shape == SKIRL_PRIMITIVE_CYLINDER;
    float spacing = fluid->outline.spacing;
    float slumping = skl_max(-gravity.y, 0) * spacing * spacing * spacing;
    if (slumping == 0 || (fluid->total_substeps <= fluid->pace.substeps && !starts_flat)) {
        return 0;
    }
    return slumping / (slumping + viscosity * viscosity);
}

static material material_of(const skl_fluid *fluid, const motion *moving) {
    return (material){stiffness_of(fluid, moving),
                      fluid->desc.viscosity / fluid->desc.rest_density};
}

uint32_t skl_substeps_needed(const skl_fluid *fluid, skirl_vec3 gravity, float wind,
                             float seconds) {
    motion moving = motion_of(fluid, gravity, wind);
    material made_of = material_of(fluid, &moving);
    return choose_pace(fluid, &moving, seconds, 1, &made_of).substeps;
}

void skl_pace_fluid(skl_fluid *fluid, skirl_vec3 gravity, float wind, float seconds,
                    uint32_t multiple) {
    skl_fluid_outline *outline = &fluid->outline;
    motion moving = motion_of(fluid, gravity, wind);
    material made_of = material_of(fluid, &moving);
    fluid->pace = choose_pace(fluid, &moving, seconds, multiple, &made_of);
    fill_tick(fluid, &moving, made_of, seconds);

    outline->depth = moving.depth;
    outline->usual_speed = moving.usual_speed;
    outline->levelness = levelness_of(fluid, gravity, made_of.viscosity);
    outline->viscosity = made_of.viscosity * outline->rest_density;
    const skl_fluid_tick *tick = &fluid->tick;
    float modulus = made_of.stiffness * outline->rest_density;
    outline->law = (skl_pressure_law){modulus, tick->knee, modulus * tick->tension / tick->modulus};

    float fall_rate = sqrtf(skl_length(moving.pull) / skl_peak(skl_box_size(outline->walls)));
    fluid->drive.stirring *= (float)skl_exp(-seconds * fall_rate / STIRRING_LIFE);
}
