#include "fairing.h"

#include <stdlib.h>

/* Taubin, "A signal processing approach to fair surface design", 1995. */
#define SMOOTHING_ROUNDS 16
#define SHRINKING 0.6F
#define SWELLING (-0.61F)

/* In spacings. Thin sheets come out too thin, and moving inward could turn them inside out. */
#define MOST_OUTWARD 0.4
#define MOST_INWARD 0.1
#define ON_WALL 0.03F

typedef struct neighbourhood {
    skirl_vec3 offsets;
    float count;
} neighbourhood;

static float shifted(float at, float shift, float low, float high, float slack) {
    return at < low + slack || at > high - slack ? at : fminf(fmaxf(at + shift, low), high);
}

/* A vertex that is on a wall slides along it. */
static skirl_vec3 slid(const fairing *goal, skirl_vec3 at, skirl_vec3 shift) {
    float slack = ON_WALL * goal->spacing;
    return (skirl_vec3){shifted(at.x, shift.x, goal->low.x, goal->high.x, slack),
                        shifted(at.y, shift.y, goal->low.y, goal->high.y, slack),
                        shifted(at.z, shift.z, goal->low.z, goal->high.z, slack)};
}

/* In a closed mesh, each neighbour of a vertex follows it in just one triangle. */
static void relax(triangle_mesh *mesh, const fairing *goal, neighbourhood *around, float share) {
    mesh_vertex *vertices = mesh->vertices;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        for (int corner = 0; corner < 3; corner++) {
            neighbourhood *own = &around[corners[corner]];
            skirl_vec3 offset = between(vertices[corners[corner]].position,
                                        vertices[corners[(corner + 1) % 3]].position);
            *own = (neighbourhood){moved(own->offsets, offset, 1), own->count + 1};
        }
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i].position =
            slid(goal, vertices[i].position, times(around[i].offsets, share / around[i].count));
        around[i] = (neighbourhood){0};
    }
}

/* What it would hold if each vertex moved so far along its normal. */
static double volume_at(const triangle_mesh *mesh, const fairing *goal, float distance) {
    double volume = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        skirl_vec3 points[3];
        for (int corner = 0; corner < 3; corner++) {
            const mesh_vertex *vertex = &mesh->vertices[mesh->triangles[i].corners[corner]];
            points[corner] = slid(goal, vertex->position, times(vertex->normal, distance));
        }
        skirl_vec3 area = cross(between(points[0], points[1]), between(points[0], points[2]));
        volume += dot(between(goal->low, points[0]), area) / 6.0;
    }
    return volume;
}

static void restore_volume(triangle_mesh *mesh, const fairing *goal) {
    const float trial = 0.2F;
    double held = volume_at(mesh, goal, 0);
    double gain = (volume_at(mesh, goal, trial * goal->spacing) - held) / trial;
    double spacings = gain > 0 ? (goal->volume - held) / gain : 0;
    float distance = goal->spacing * (float)fmin(fmax(spacings, -MOST_INWARD), MOST_OUTWARD);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh_vertex *vertex = &mesh->vertices[i];
        vertex->position = slid(goal, vertex->position, times(vertex->normal, distance));
    }
}

void mesh_fair(triangle_mesh *mesh, const fairing *goal) {
    neighbourhood *around = calloc(mesh->vertex_count + 1, sizeof *around);
    mesh->is_out_of_memory |= !around;
    if (!mesh->is_out_of_memory) {
        for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
            relax(mesh, goal, around, SHRINKING);
            relax(mesh, goal, around, SWELLING);
        }
        mesh_find_normals(mesh);
        restore_volume(mesh, goal);
        mesh_find_normals(mesh);
    }
    free(around);
}
