/* Mesh particles as lit triangles: the twin of mesh.wgsl. Only the faces toward the eye are listed.
 */
#include "base/maths.h"
#include "base/random.h"
#include "draw/lists/atlas.h"
#include "draw/lists/lists.h"

#include <string.h>

#define GOLDEN_RATIO 1.618034F
#define ICOSAHEDRON_SCALE 0.26286556F /* Half of 1 / sqrt(1 + the golden ratio²). */
#define TURNS_PER_RADIAN ((float)(0.5 / SKL_PI))
#define LEAST_EDGED_PIXELS 30.0F /* The diameter at which a glowing edge is a pixel wide. */

static const uint32_t face_counts[] = {
    [SKL_MESH_BOX] = 12, [SKL_MESH_OCTAHEDRON] = 8, [SKL_MESH_ICOSAHEDRON] = SKL_MOST_FACES};

static skirl_vec3 cycle_axes(skirl_vec3 v, uint32_t turns) {
    for (uint32_t i = 0; i < turns; i++) {
        v = (skirl_vec3){v.z, v.x, v.y};
    }
    return v;
}

static skirl_vec3 corner_of(uint32_t mesh, uint32_t face, uint32_t corner) {
    skirl_vec3 s = {face & 1 ? 1.0F : -1.0F, face & 2 ? 1.0F : -1.0F, face & 4 ? 1.0F : -1.0F};
    skirl_vec3 c = {0, ICOSAHEDRON_SCALE, ICOSAHEDRON_SCALE * GOLDEN_RATIO};
    float side = corner == 1 ? 1.0F : -1.0F;
    if (mesh == SKL_MESH_BOX) {
        c = corner == 0 ? (skirl_vec3){s.x, s.y, s.y} : (skirl_vec3){s.x, side, -side};
        return cycle_axes(skl_scale(c, 0.5F), face / 4);
    }
    if (face < 8) {
        c = mesh == SKL_MESH_OCTAHEDRON ? (skirl_vec3){0.5F, 0, 0} : c;
        return skl_mul(cycle_axes(c, corner), s);
    }
    c = corner < 2 ? (skirl_vec3){0, -side * c.y, s.y * c.z}
                   : (skirl_vec3){s.x * c.z, 0, s.y * c.y};
    return cycle_axes(c, face / 4 - 2);
}

void skl_find_faces(skl_listing *listing) {
    listing->face_count = face_counts[listing->batch.look];
    for (uint32_t i = 0; i < listing->face_count; i++) {
        skirl_vec3 *corners = listing->faces[i].corners;
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner] = corner_of(listing->batch.look, i, corner);
        }
        skirl_vec3 across =
            skl_cross(skl_sub(corners[1], corners[0]), skl_sub(corners[2], corners[0]));
        listing->faces[i].normal =
            skl_scale(across, copysignf(1 / skl_length(across), skl_dot(across, corners[0])));
    }
}

static skirl_quat turn_about(skirl_vec3 axis, float turns) {
    skl_vec2 half = skl_circle(0.5F * turns - floorf(0.5F * turns));
    return (skirl_quat){axis.x * half.y, axis.y * half.y, axis.z * half.y, half.x};
}

static skirl_quat tumble(const skl_listing *listing, const skl_mesh_particle *particle) {
    const skl_drawn_emitter *emitter = particle->emitter;
    float diameter = skl_max(listing->pool.appearance->start_size.y * emitter->scale, 1.0e-6F);
    skirl_vec3 rolled =
        skl_scale(skl_sub(particle->position, emitter->anchor), TURNS_PER_RADIAN / diameter);
    float draws[3];
    for (uint32_t i = 0; i < 3; i++) {
        draws[i] = skl_random(particle->id, SKL_RANDOM_LOOK + i);
    }
    skirl_vec3 axis = {draws[0] - 0.5F, draws[1] - 0.5F, draws[2] - 0.5F};
    const skirl_vec3 axes[] = {skl_normalize(axis, (skirl_vec3){0, 1, 0}), {0, 0, -1}, {1, 0, 0}};
    const float turns[] = {draws[0] + rolled.y + particle->turns, rolled.x, rolled.z};
    skirl_quat turn = SKL_NO_ROTATION;
    for (uint32_t i = 0; i < 3; i++) {
        turn = skl_quat_mul(turn_about(axes[i], turns[i]), turn);
    }
    return turn;
}

static float raised(float base, int power) {
    float product = 1;
    for (int i = 0; i < power; i++) {
        product *= skl_clamp(base, 0, 1);
    }
    return product;
}

static skirl_vec3 light_on(const skl_sight *sight, skirl_vec3 normal, skirl_vec3 ray, bool glows) {
    float sunward = skl_dot(normal, sight->to_sun);
    float facing = skl_dot(normal, ray);
    float glint = skl_dot(ray, sight->to_sun) - 2 * facing * sunward;
    float glow = 0.04F + 0.3F * raised(1 + facing, 2) + 0.45F * raised(0.5F + 0.5F * sunward, 6) +
                 2 * raised(glint, 8);
    float light[3];
    for (int i = 0; i < 3; i++) {
        float lit = sight->ambient[i] * (1 + 0.35F * normal.y) + sight->sun[i] * raised(sunward, 1);
        light[i] = glows ? glow : lit;
    }
    return (skirl_vec3){light[0], light[1], light[2]};
}

/* What all of a particle's faces share. */
typedef struct solid {
    skirl_quat turn;
    float size;
    skirl_vec3 color;
    skl_vec2 cell;
    bool glows;
} solid;

/* Edges finer than a pixel would sparkle, so they give way to their mean. */
static solid solid_of(const skl_listing *listing, const skl_mesh_particle *particle) {
    solid made = {tumble(listing, particle),
                  particle->size * skl_min(particle->opacity / SKL_SHRINKING_OPACITY, 1),
                  particle->color,
                  {SKL_SOFT_COLUMN, SKL_PLAIN_ROW},
                  (listing->batch.flags & SKL_BATCH_ADDITIVE) != 0};
    if (made.glows) {
        const float mean = 1.5F * SKL_EDGE_SHARE - 0.9F * SKL_EDGE_SHARE * SKL_EDGE_SHARE;
        float glow = skl_mix(SKL_FACE_GLOW, SKL_EDGE_GLOW, mean);
        made.size = skl_max(particle->size, 2 * SKL_LEAST_RADIUS_PIXELS * particle->pixel_metres);
        if (made.size > LEAST_EDGED_PIXELS * particle->pixel_metres) {
            glow = SKL_EDGE_GLOW;
            made.cell.x += listing->batch.look == SKL_MESH_BOX ? 1 : 0;
            made.cell.y = SKL_GLOWING_ROW;
        }
        float share = particle->size / made.size;
        made.color = skl_scale(made.color, glow * particle->opacity * share * share);
    }
    return made;
}

/* Writes the face's vertices, unless it looks away. */
static bool place_face(const skl_sight *sight, const solid *of, skirl_vec3 centre,
                       const skl_facet *face, skirl_vertex vertices[3]) {
    skirl_vec3 normal = skl_rotate(of->turn, face->normal);
    for (uint32_t i = 0; i < 3; i++) {
        skirl_vec3 place = skl_add_scaled(centre, skl_rotate(of->turn, face->corners[i]), of->size);
        if (i == 0) {
            skirl_vec3 ray = sight->is_perspective ? place : sight->depth.normal;
            if (skl_dot(normal, ray) >= 0) {
                return false;
            }
            ray = skl_scale(ray, 1 / skl_length(ray));
            skirl_vec3 color = skl_mul(of->color, light_on(sight, normal, ray, of->glows));
            skirl_vec3 out = skl_scale(skl_sight_out(sight, normal), INT8_MAX / sight->units.x);
            vertices[0] = (skirl_vertex){
                .fade = 1 / (SKL_SHARPEST_FADE_METRES * sight->units.x),
                .color = {color.x, color.y, color.z, of->glows ? 0.0F : 1.0F},
                .normal = {(int8_t)out.x, (int8_t)out.y, (int8_t)out.z},
            };
        }
        vertices[i] = vertices[0];
        vertices[i].position = skl_add(sight->host_eye, skl_sight_out(sight, place));
        const float ends[] = {SKL_CELL_MARGIN, 1 - SKL_CELL_MARGIN};
        vertices[i].uv[0] = (of->cell.x + ends[i == 1]) * SKL_CELL_UV;
        vertices[i].uv[1] = (of->cell.y + ends[i == 2]) * SKL_CELL_UV;
    }
    return true;
}

void skl_list_mesh(const skl_listing *listing, const skl_mesh_particle *particle) {
    skl_lists *lists = listing->lists;
    skirl_lists *base = &lists->base;
    solid of = solid_of(listing, particle);
    uint32_t end = base->vertex_count;
    for (uint32_t i = 0; i < listing->face_count; i++) {
        skirl_vertex vertices[3];
        if (place_face(&lists->sight, &of, particle->position, &listing->faces[i], vertices)) {
            if (end + 3 > base->max_vertices) {
                base->dropped++;
                return;
            }
            memcpy(&lists->vertices[end], vertices, sizeof vertices);
            end += 3;
        }
    }
    for (; base->vertex_count < end; base->vertex_count++) {
        uint32_t at = of.glows ? base->max_indices - ++lists->glowing_indices : base->index_count++;
        lists->indices[at] = base->vertex_count;
    }
}
