/* Builds a crowd: where its agents start, and the law that they follow. */
#include "base/maths.h"
#include "base/random.h"
#include "bodies/crowds/crowd_steer.h"
#include "bodies/crowds/crowds.h"
#include "bodies/sowing.h"

#define DENSITY 1000.0F      /* kg/m³, of an agent's ball. */
#define TIGHTEST 2.5F        /* Radii from one site to the next... */
#define NEAREST 2.1F         /* ...and between agents that have strayed from them. */
#define ROOMY 1.25F          /* Sights from one site to the next, where they need more room. */
#define ROAMING 8.0F         /* Sights from a walker's haunt. */
#define MOST_ATTEMPTS 12U    /* Each doubles the sites, at most. */
#define HIGHEST_GROUND 24.0F /* Radii above the box. */
#define GROUND_SEARCH 6.0F   /* Sites for each walker. */
#define MOST_SITES 1.0e8F
#define LEAST_ERRAND 4.0F   /* Seconds. */
#define TIGHTEST_WHEEL 1.0F /* Seconds of flight in its radius. */

/* Sites in a box. A walker's has one layer. */
typedef struct muster {
    skl_plot plot;
    bool is_flock;
    bool needs_ground;
    float radius;
    float pitch; /* The least. */
    skirl_vec3 size;
    skirl_vec3 counts;
} muster;

/* The height of the first surface below a point so far above a place. Not a number if none is. */
static float ground_below(const skl_plot *plot, skirl_vec3 place, float above) {
    skirl_vec3 from = skl_add(plot->centre_error, skl_add_scaled(place, SKL_UP, above));
    skl_contact ground;
    return skl_sweep(plot->colliders, plot->centre, from,
                     skl_add_scaled(from, SKL_UP, -SKL_AGENT_DEEPEST), 0, &ground)
               ? ground.position.y - plot->centre_error.y
               : NAN;
}

/* A walker looks down from the box's middle, as if it stood there. With nothing below, the ground
 * may have risen, as a terrace or a hill does. */
static bool stand(const muster *sites, skirl_vec3 *place) {
    const skl_plot *plot = &sites->plot;
    float radius = sites->radius;
    float ground = ground_below(plot, *place, 2 * radius);
    if (isnan(ground) && sites->needs_ground) {
        ground = ground_below(plot, *place, HIGHEST_GROUND * radius);
        if (isnan(ground)) {
            return false;
        }
    }
    place->y = isnan(ground) ? place->y : ground + radius;
    return skl_plot_gap(plot, skl_add_scaled(*place, SKL_UP, radius), radius) >= radius;
}

static bool find_site(const void *lattice, uint32_t site, skirl_vec3 *place) {
    const muster *sites = lattice;
    skirl_vec3 counts = sites->counts;
    uint32_t row = site / (uint32_t)counts.x;
    uint32_t layer = row / (uint32_t)counts.z;
    skirl_vec3 cell = {(float)(site % (uint32_t)counts.x) + 0.5F, (float)layer + 0.5F,
                       (float)(row % (uint32_t)counts.z) + 0.5F};
    skirl_vec3 pitch = {sites->size.x / counts.x, sites->size.y / counts.y,
                        sites->size.z / counts.z};
    skirl_vec3 play = skl_add_scaled(pitch, (skirl_vec3){1, 1, 1}, -NEAREST * sites->radius);
    skirl_vec3 local = skl_add(skl_add_scaled(skl_mul(cell, pitch), sites->size, -0.5F),
                               skl_mul(skl_plot_jitter(&sites->plot, site), play));
    *place = skl_rotate(sites->plot.rotation, sites->is_flock ? local : skl_level(local));
    return sites->is_flock ? skl_plot_gap(&sites->plot, *place, sites->radius) >= sites->radius
                           : stand(sites, place);
}

/* Adds sites along the side where they are furthest apart. When all are tight, the box grows along
 * its shortest. Returns how many there are. */
static uint32_t add_sites(muster *sites, float wanted) {
    float tightest = sites->pitch;
    float *sizes[] = {&sites->size.x, &sites->size.z, &sites->size.y};
    float *counts[] = {&sites->counts.x, &sites->counts.z, &sites->counts.y};
    while (*counts[0] * *counts[1] * *counts[2] < wanted) {
        int roomiest = 0;
        int shortest = 0;
        for (int i = 1; i < 2 + sites->is_flock; i++) {
            bool is_roomier =
                *sizes[i] / (*counts[i] + 1) > *sizes[roomiest] / (*counts[roomiest] + 1);
            roomiest = is_roomier ? i : roomiest;
            shortest = *counts[i] < *counts[shortest] ? i : shortest;
        }
        int axis = *sizes[roomiest] / (*counts[roomiest] + 1) >= tightest ? roomiest : shortest;
        *counts[axis] += 1 + floorf(*counts[axis] / 1024);
        *sizes[axis] = skl_max(*sizes[axis], *counts[axis] * tightest);
    }
    return (uint32_t)*counts[0] * (uint32_t)*counts[1] * (uint32_t)*counts[2];
}

static bool try_sites(skl_blueprint *blueprint, muster *sites) {
    uint32_t count = blueprint->body.count[SKL_PER_PARTICLE];
    float most = sites->needs_ground ? GROUND_SEARCH * (float)count : MOST_SITES;
    float wanted = (float)count;
    for (uint32_t attempt = 0; attempt < MOST_ATTEMPTS && wanted < most; attempt++) {
        skl_span all = {0, add_sites(sites, wanted)};
        uint32_t placed = skl_pick_sites(find_site, sites, all, count, blueprint->at.rests);
        if (placed == count) {
            return true;
        }
        wanted = (float)all.count * skl_min(1.05F * (float)count / ((float)placed + 0.01F), 2);
    }
    return false;
}

/* If there is ground under the middle of their box, walkers start only on ground, unless there is
 * too little of it. */
static skirl_result spread(skl_blueprint *blueprint, muster *sites) {
    muster grounded = *sites;
    grounded.needs_ground =
        !sites->is_flock && !isnan(ground_below(&sites->plot, SKL_ZERO, 2 * sites->radius));
    if (grounded.needs_ground && try_sites(blueprint, &grounded)) {
        *sites = grounded;
        return SKIRL_OK;
    }
    return try_sites(blueprint, sites)
               ? SKIRL_OK
               : SKL_FAIL(
                     blueprint->error, SKIRL_ERROR_INVALID,
                     "agent_count is %u, and colliders leave no room for so many near position",
                     blueprint->body.count[SKL_PER_PARTICLE]);
}

/* Agents that the host has placed are at home in the box round them. */
static skirl_vec3 enclose(const skl_blueprint *blueprint, muster *sites) {
    const skl_rest *rests = blueprint->at.rests;
    skl_box box = {rests[0].position, rests[0].position};
    for (uint32_t i = 1; i < blueprint->body.count[SKL_PER_PARTICLE]; i++) {
        box = skl_box_union(box, (skl_box){rests[i].position, rests[i].position});
    }
    sites->size = skl_sub(box.max, box.min);
    sites->plot.rotation = SKL_NO_ROTATION;
    return skl_mix3(box.min, box.max, 0.5F);
}

/* Its home is from the pose's position. */
static skl_crowd_law law_of(const skirl_crowd_desc *desc, const muster *sites, skirl_vec3 home) {
    float count = (float)desc->agent_count;
    float sight = skl_max(desc->avoidance_radius, TIGHTEST * sites->radius);
    float apart = skl_mix(2 * sites->radius, sight, 0.4F);
    float gathering = sites->is_flock ? skl_max(apart * (float)skl_exp(skl_log(count) / 3),
                                                TIGHTEST_WHEEL * desc->speed)
                                      : 0.53F * apart * sqrtf(count);
    float across = skl_max(sites->size.x / 2, 2 * sight);
    float along = skl_max(sites->size.z / 2, 2 * sight);
    skl_vec4 range = {skl_min(ROAMING * sight / across, 1), 0, skl_min(ROAMING * sight / along, 1)};
    float errand = sites->is_flock ? 12 * (skl_max(across, along) + gathering)
                                   : 1.3F * skl_max(range.x * across, range.z * along);
    float period = skl_max(errand / skl_max(desc->speed, SKL_AGENT_LEAST_SPEED), LEAST_ERRAND);
    skirl_vec3 side = skl_rotate(sites->plot.rotation, (skirl_vec3){1, 0, 0});
    return (skl_crowd_law){
        .sight = sight,
        .home = home,
        .speed = desc->speed,
        .across = skl_scale(skl_normalize(skl_level(side), (skirl_vec3){1, 0, 0}), across),
        .depth = along / across,
        .goal_weight = desc->goal_weight,
        .separation = desc->separation_weight,
        .alignment = desc->alignment_weight,
        .cohesion = desc->cohesion_weight,
        .gathering = gathering,
        .roam_rate = ceilf(SKL_AGENT_CLOCK / period) / SKL_AGENT_CLOCK,
        .is_flock = sites->is_flock,
        .range = range};
}

skirl_result skl_begin_crowd(skl_blueprint *blueprint, const skirl_crowd_desc *desc) {
    static const skl_array_id arrays[] = {SKL_PLACES, SKL_GOINGS, SKL_RESTS,
                                          SKL_SHOWN,  SKL_AGENTS, SKL_NO_ARRAY};
    blueprint->body.count[SKL_PER_PARTICLE] = desc->agent_count;
    blueprint->body.density = DENSITY;
    blueprint->radii = (skirl_range){desc->agent_radius, desc->agent_radius};
    blueprint->skin.is_flock = desc->mode == SKIRL_CROWD_FLOCK;
    return skl_blueprint_use(blueprint, arrays);
}

/* An agent's rest is its haunt: coordinates in its home, each from -1 to 1. */
static skirl_vec3 haunt_at(const skl_crowd_law *law, skirl_vec3 position) {
    skirl_vec3 away =
        skl_scale(skl_sub(position, law->home), 1 / skl_dot(law->across, law->across));
    return (skirl_vec3){skl_dot(away, law->across), 0,
                        skl_dot(away, skl_right_of(law->across)) / law->depth};
}

/* Walkers start at rest, and a flock in flight. They face the goal; without one, a flock faces
 * along its box. The desc's goal is from the pose's position. */
static void start(skl_blueprint *blueprint, const skirl_crowd_desc *desc, const muster *sites,
                  uint32_t agent) {
    float radius = sites->radius;
    skl_rest rest = {blueprint->at.rests[agent].position,
                     DENSITY * (float)(SKL_PI * 4 / 3) * radius * radius * radius};
    skirl_vec3 whim = skl_plot_jitter(&sites->plot, ~agent);
    skirl_vec3 along = skl_rotate(sites->plot.rotation, (skirl_vec3){sites->is_flock, 0, 0});
    skirl_vec3 heading = desc->has_goal ? skl_sub(desc->goal, rest.position) : skl_add(along, whim);
    heading = skl_normalize(sites->is_flock ? heading : skl_level(heading), (skirl_vec3){1, 0, 0});
    skl_blueprint_put(blueprint, agent, rest, radius,
                      skl_scale(heading, sites->is_flock ? desc->speed : 0));
    blueprint->at.rests[agent].position = haunt_at(&blueprint->body.crowd, rest.position);
    blueprint->at.shown[agent].normal = heading;
    blueprint->at.shown[agent].pressure = skl_random(sites->plot.seed, agent);
    blueprint->body.mass = rest.mass * (float)desc->agent_count;
}

static muster muster_for(const skl_blueprint *blueprint, const skirl_crowd_desc *desc,
                         const skl_collider_table *colliders) {
    float tightest = TIGHTEST * desc->agent_radius;
    skirl_vec3 size = {skl_max(fabsf(desc->scale.x), tightest),
                       skl_max(fabsf(desc->scale.y), tightest),
                       skl_max(fabsf(desc->scale.z), tightest)};
    muster sites = {.plot = skl_plot_for(blueprint, colliders),
                    .is_flock = desc->mode == SKIRL_CROWD_FLOCK,
                    .radius = desc->agent_radius,
                    .pitch = tightest,
                    .size = size,
                    .counts = {1, 1, 1}};
    float room = floorf(size.x / tightest) * floorf(size.z / tightest) *
                 (sites.is_flock ? floorf(size.y / tightest) : 1);
    if (room < (float)desc->agent_count) {
        sites.pitch = skl_max(tightest, ROOMY * desc->avoidance_radius);
    }
    if (!sites.is_flock) {
        /* Walkers stay upright, so only the box's turn about the vertical counts. */
        skirl_quat turn = {0, sites.plot.rotation.y, 0, sites.plot.rotation.w};
        sites.plot.rotation =
            fabsf(turn.y) + fabsf(turn.w) > 1.0e-3F ? skl_quat_normalize(turn) : SKL_NO_ROTATION;
    }
    return sites;
}

skirl_result skl_finish_crowd(skl_blueprint *blueprint, const skirl_crowd_desc *desc,
                              const skl_collider_table *colliders) {
    muster sites = muster_for(blueprint, desc, colliders);
    SKL_TRY(desc->positions ? SKIRL_OK : spread(blueprint, &sites));
    skirl_vec3 home = desc->positions ? enclose(blueprint, &sites) : SKL_ZERO;
    blueprint->body.crowd = law_of(desc, &sites, home);
    blueprint->pose.rotation = SKL_NO_ROTATION;
    for (uint32_t i = 0; i < desc->agent_count; i++) {
        start(blueprint, desc, &sites, i);
    }
    return SKIRL_OK;
}
