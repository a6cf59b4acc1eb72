/* Each particle spreads its volume over a grid, which gives the share of space that is wet round
 * each node. That is done twice. The second time, a particle counts for more where the first found
 * few, which keeps threads and sheets whole; and it spreads wider where they were crowded, which
 * closes the gaps between the layers that a stretching flow leaves. */
#include "liquid.h"

#include "command/messages.h"
#include "fairing.h"
#include "field.h"

#include <stdlib.h>
#include <string.h>

/* In spacings between particles. */
#define KERNEL_RADIUS 2.1F
#define GRID_STEP 0.8F

#define MOST_WEIGHT 2.2F
#define MOST_WIDENING 2.0F
#define SURFACE_SHARE 0.59F /* Puts a calm surface half a spacing beyond the last particles. */
#define DROP_SHARE 0.53F    /* A particle where less is wet is outside it, and is a drop. */

typedef struct liquid_particle {
    skirl_vec3 position;
    float wetness; /* Where it is, when the grid was last filled. At first 1. */
} liquid_particle;

typedef struct liquid_job {
    triangle_mesh *mesh;
    liquid_particle *particles;
    size_t count;
    sparse_field wetness;
    skirl_vec3 low, high; /* Its boundary. */
    float spacing;
    float radius; /* Of the kernel, in steps of the grid. */
    float peak;   /* What a particle adds where it is. */
} liquid_job;

static skirl_vec3 within(const liquid_job *liquid, const double *point) {
    return lesser(greater(narrowed(point), liquid->low), liquid->high);
}

static void take_particle(const skirl_particle *particle, void *user) {
    liquid_job *liquid = user;
    liquid->particles[liquid->count++] = (liquid_particle){within(liquid, particle->position), 1};
}

static skirl_vec3 in_grid(const sparse_field *field, skirl_vec3 point) {
    return times(between(field->origin, point), 1 / field->step);
}

/* The nodes just outside the kernel are made too, as field_contour needs. */
static void spread(liquid_job *liquid, skirl_vec3 point, float radius, float peak) {
    skirl_vec3 at = in_grid(&liquid->wetness, point);
    for (uint32_t z = (uint32_t)(at.z - radius); (float)z < at.z + radius + 1; z++) {
        for (uint32_t y = (uint32_t)(at.y - radius); (float)y < at.y + radius + 1; y++) {
            for (uint32_t x = (uint32_t)(at.x - radius); (float)x < at.x + radius + 1; x++) {
                field_node *node = field_make(&liquid->wetness, x, y, z);
                if (!node) {
                    liquid->mesh->is_out_of_memory = true;
                    return;
                }
                skirl_vec3 offset = between(at, (skirl_vec3){(float)x, (float)y, (float)z});
                float nearness = 1 - dot(offset, offset) / (radius * radius);
                node->value += nearness > 0 ? peak * nearness * nearness * nearness : 0;
            }
        }
    }
}

/* Lists a coordinate, and its images in the walls that are near. Gives their number. */
static int list_images(float at, float low, float high, float reach, float *images) {
    int count = 0;
    images[count++] = at;
    if (at - low < reach) {
        images[count++] = 2 * low - at;
    }
    if (high - at < reach) {
        images[count++] = 2 * high - at;
    }
    return count;
}

/* With its mirror images, the liquid meets a wall squarely instead of curling away from it. */
static void spread_particle(liquid_job *liquid, const liquid_particle *particle) {
    skirl_vec3 at = particle->position;
    float weight = fminf(1 / fminf(particle->wetness, 1), MOST_WEIGHT);
    float widening = fminf(fmaxf(particle->wetness * particle->wetness, 1), MOST_WIDENING);
    float radius = widening * liquid->radius;
    float peak = weight * liquid->peak / (widening * widening * widening);
    float reach = radius * liquid->wetness.step;
    float xs[3];
    float ys[3];
    float zs[3];
    int across = list_images(at.x, liquid->low.x, liquid->high.x, reach, xs);
    int up = list_images(at.y, liquid->low.y, liquid->high.y, reach, ys);
    int deep = list_images(at.z, liquid->low.z, liquid->high.z, reach, zs);
    for (int i = 0; i < across * up * deep; i++) {
        spread(liquid, (skirl_vec3){xs[i % across], ys[i / across % up], zs[i / across / up]},
               radius, peak);
    }
}

static void cut_at_walls(const liquid_job *liquid) {
    const sparse_field *field = &liquid->wetness;
    skirl_vec3 low = in_grid(field, liquid->low);
    skirl_vec3 high = in_grid(field, liquid->high);
    for (field_brick *brick = field->bricks; brick; brick = brick->next) {
        for (uint32_t i = 0; i < BRICK_NODES; i++) {
            uint32_t place[3];
            field_locate(brick, i, place);
            skirl_vec3 at = {(float)place[0], (float)place[1], (float)place[2]};
            skirl_vec3 depths = lesser(between(low, at), between(at, high));
            float depth = fminf(fminf(depths.x, depths.y), depths.z);
            brick->nodes[i].value = fminf(brick->nodes[i].value, SURFACE_SHARE * (1 + depth));
        }
    }
}

static float wetness_at(const liquid_job *liquid, skirl_vec3 point) {
    skirl_vec3 at = in_grid(&liquid->wetness, point);
    float sum = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t x = (uint32_t)at.x + (corner & 1);
        uint32_t y = (uint32_t)at.y + (corner >> 1 & 1);
        uint32_t z = (uint32_t)at.z + (corner >> 2);
        sum += field_find(&liquid->wetness, x, y, z)->value * (1 - fabsf(at.x - (float)x)) *
               (1 - fabsf(at.y - (float)y)) * (1 - fabsf(at.z - (float)z));
    }
    return sum;
}

static void fill_grid(liquid_job *liquid) {
    for (field_brick *brick = liquid->wetness.bricks; brick; brick = brick->next) {
        memset(brick->nodes, 0, sizeof brick->nodes);
    }
    for (size_t i = 0; i < liquid->count && !liquid->mesh->is_out_of_memory; i++) {
        spread_particle(liquid, &liquid->particles[i]);
    }
    for (size_t i = 0; i < liquid->count && !liquid->mesh->is_out_of_memory; i++) {
        liquid->particles[i].wetness = wetness_at(liquid, liquid->particles[i].position);
    }
}

static void add_surface(liquid_job *liquid) {
    float volume = liquid->spacing * liquid->spacing * liquid->spacing;
    fairing goal = {liquid->low, liquid->high, liquid->spacing};
    for (size_t i = 0; i < liquid->count; i++) {
        goal.volume += liquid->particles[i].wetness < DROP_SHARE ? 0 : volume;
    }
    cut_at_walls(liquid);
    field_contour(&liquid->wetness, SURFACE_SHARE, liquid->mesh);
    mesh_fair(liquid->mesh, &goal);
    for (size_t i = 0; i < liquid->count; i++) {
        if (liquid->particles[i].wetness < DROP_SHARE) {
            mesh_add_drop(liquid->mesh, liquid->particles[i].position, volume);
        }
    }
}

/* It covers the particles, and their mirror images' kernels. Its nodes lie half a step from the
 * lower walls, and so stay put as the liquid moves. */
static bool create_grid(liquid_job *liquid, const skirl_summary *summary) {
    float spacing = liquid->spacing;
    float step = GRID_STEP * spacing;
    float margin = (ceilf(2 * MOST_WIDENING * KERNEL_RADIUS / GRID_STEP) + 3.5F) * step;
    skirl_vec3 dry = times(between(liquid->low, within(liquid, summary->min)), 1 / step);
    skirl_vec3 low =
        moved(liquid->low, (skirl_vec3){floorf(dry.x), floorf(dry.y), floorf(dry.z)}, step);
    if (!field_create(&liquid->wetness, moved(low, diagonal, -margin),
                      moved(within(liquid, summary->max), diagonal, margin), step)) {
        return false;
    }
    liquid->radius = KERNEL_RADIUS * spacing / liquid->wetness.step;
    liquid->peak = 315 / (64 * PI * KERNEL_RADIUS * KERNEL_RADIUS * KERNEL_RADIUS);
    return true;
}

bool mesh_add_liquid(triangle_mesh *mesh, skirl_world *world, skirl_fluid fluid) {
    skirl_selection own = {.fluid = fluid};
    skirl_fluid_stats stats = {.size = sizeof stats};
    skirl_summary summary = {.size = sizeof summary};
    if (!world_ok(world, skirl_fluid_get_stats(world, fluid, &stats)) ||
        !world_ok(world, skirl_capture_summary(world, own, &summary))) {
        return false;
    }
    liquid_job liquid = {mesh, calloc(summary.count + 1, sizeof(liquid_particle)),
                         .low = stats.boundary_min, .high = stats.boundary_max,
                         .spacing = stats.spacing};
    mesh->is_out_of_memory |= !liquid.particles || !create_grid(&liquid, &summary);
    bool is_read = mesh->is_out_of_memory ||
                   world_ok(world, skirl_capture_visit(world, own, take_particle, &liquid));
    fill_grid(&liquid);
    fill_grid(&liquid);
    if (!mesh->is_out_of_memory) {
        add_surface(&liquid);
    }
    field_destroy(&liquid.wetness);
    free(liquid.particles);
    return is_read;
}
