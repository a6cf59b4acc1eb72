#include "bodies.h"

#include "command/messages.h"

#include <stdlib.h>

#define ROPE_SIDES 8U
#define PLANE_THICKNESS 0.01F /* Of its longer side, once it is a rigid body. */

/* A body as the world gives it. */
typedef struct body_arrays {
    skirl_mesh_counts counts;
    skirl_body_vertex *vertices;
    uint32_t *indices;
    skirl_piece_transform *transforms;
    uint32_t *places; /* Of its vertices in the mesh. */
} body_arrays;

static bool is_there(const body_arrays *body, uint32_t vertex) {
    return body->counts.transforms == 0 || body->transforms[body->vertices[vertex].piece].scale > 0;
}

static void add_skin(triangle_mesh *mesh, const body_arrays *body) {
    for (uint32_t i = 0; i < body->counts.vertices; i++) {
        const skirl_body_vertex *own = &body->vertices[i];
        if (is_there(body, i)) {
            body->places[i] =
                mesh_add_vertex(mesh, (mesh_vertex){own->position, own->normal, own->u, own->v});
        }
    }
    for (uint32_t i = 0; i < body->counts.indices; i += 3) {
        const uint32_t *own = &body->indices[i];
        if (is_there(body, own[0])) {
            mesh_add_triangle(mesh, (mesh_triangle){{body->places[own[0]], body->places[own[1]],
                                                     body->places[own[2]]},
                                                    body->vertices[own[0]].is_inner});
        }
    }
}

static void add_whole_primitive(triangle_mesh *mesh, const skirl_scene_object *object,
                                const skirl_piece_transform *whole) {
    mesh_pose pose = {whole->position, whole->rotation, times(object->scale, whole->scale)};
    bool is_plane = object->shape == SKIRL_PRIMITIVE_PLANE;
    pose.scale.y = is_plane ? PLANE_THICKNESS * fmaxf(pose.scale.x, pose.scale.z) : pose.scale.y;
    mesh_add_primitive(mesh, is_plane ? SKIRL_PRIMITIVE_BOX : object->shape, pose);
}

/* With a `width` of 0 it is the centre of a cap, which faces along the tangent or against it. */
static uint32_t add_ring(triangle_mesh *mesh, const skirl_body_vertex *centre, skirl_vec3 across,
                         float width, float facing) {
    uint32_t first = mesh->vertex_count;
    skirl_vec3 third = cross(centre->normal, across);
    for (uint32_t side = 0; side <= ROPE_SIDES; side++) {
        float turn = 2 * PI * (float)(side % ROPE_SIDES) / ROPE_SIDES;
        skirl_vec3 out = moved(times(across, width * cosf(turn)), third, width * sinf(turn));
        mesh_add_vertex(mesh, (mesh_vertex){moved(centre->position, out, centre->radius),
                                            unit(moved(out, centre->normal, facing)),
                                            1 - (float)side / ROPE_SIDES, centre->v});
    }
    return first;
}

/* A tube with a cap at each end, and at each break. Its frame is carried along the rope, so that it
 * does not twist. */
static void add_rope(triangle_mesh *mesh, const body_arrays *body) {
    skirl_vec3 across = {0.36F, 0.48F, 0.8F}; /* Along no line that a rope is likely to follow. */
    uint32_t segments = body->counts.indices / 2;
    uint32_t ring = 0;
    bool is_joined = false;
    for (size_t i = 0; i <= segments; i++) {
        const skirl_body_vertex *centre = &body->vertices[i];
        across = unit(moved(across, centre->normal, -dot(across, centre->normal)));
        bool goes_on = i < segments && body->indices[2 * i] != body->indices[2 * i + 1];
        if (is_joined || goes_on) {
            uint32_t before = is_joined ? ring : add_ring(mesh, centre, across, 0, -1);
            ring = add_ring(mesh, centre, across, 1, 0);
            mesh_join_rows(mesh, before, ring, ROPE_SIDES);
        }
        if (is_joined && !goes_on) {
            mesh_join_rows(mesh, ring, add_ring(mesh, centre, across, 0, 1), ROPE_SIDES);
        }
        is_joined = goes_on;
    }
}

static bool read_arrays(skirl_world *world, skirl_body handle, body_arrays *body) {
    skirl_mesh_counts *counts = &body->counts;
    if (!world_ok(world, skirl_bodies_count_meshes(world, &handle, 1, counts))) {
        return false;
    }
    skirl_mesh_arrays_desc desc = skirl_mesh_arrays_defaults();
    desc.bodies = &handle;
    desc.body_count = 1;
    desc.vertices = body->vertices = calloc(counts->vertices + 1, sizeof *body->vertices);
    desc.indices = body->indices = calloc(counts->indices + 1, sizeof *body->indices);
    desc.transforms = body->transforms = calloc(counts->transforms + 1, sizeof *body->transforms);
    desc.vertex_capacity = counts->vertices;
    desc.index_capacity = counts->indices;
    desc.transform_capacity = counts->transforms;
    body->places = calloc(counts->vertices + 1, sizeof *body->places);
    if (!body->vertices || !body->indices || !body->transforms || !body->places) {
        return fail("out of memory for a body's mesh");
    }
    return world_ok(world, skirl_bodies_fill_arrays(world, &desc));
}

bool mesh_add_body(triangle_mesh *mesh, skirl_world *world, const skirl_scene_object *object) {
    skirl_body_info info = {.size = sizeof info};
    body_arrays body = {.counts.size = sizeof body.counts};
    bool is_read = world_ok(world, skirl_body_get_info(world, object->body, &info)) &&
                   read_arrays(world, object->body, &body);
    if (is_read && info.kind == SKIRL_BODY_ROPE) {
        add_rope(mesh, &body);
    } else if (is_read) {
        bool has_own_skin = body.counts.vertices > 0 && body.vertices[0].piece == 0;
        if (!has_own_skin && body.transforms[0].scale > 0) {
            add_whole_primitive(mesh, object, &body.transforms[0]);
        }
        add_skin(mesh, &body);
    }
    free(body.vertices);
    free(body.indices);
    free(body.transforms);
    free(body.places);
    return is_read;
}
