/* The bodies' meshes in a host's arrays. draw/mesh_buffers.wgsl is its twin. */
#include "world/body_mesh.h"

#include "bodies/reports/reports.h"
#include "world/world.h"

/* One body, as it is being read. */
typedef struct source {
    const skl_space *space;
    const skl_body *body;
    const skl_skin *skin;
    skl_body_view view;
} source;

void skirl_mesh_arrays_init(skirl_mesh_arrays_desc *desc, size_t size) {
    skirl_mesh_arrays_desc defaults = {0};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static bool has_skin(const skl_body *body) {
    return body->kind == SKL_CLOTH || body->kind == SKL_SOFT || body->kind == SKL_RIGID;
}

skirl_mesh_counts skl_count_mesh(const skl_bodies *bodies, const skl_body_item *item) {
    const skl_body *body = skl_body_at(bodies, item->slot);
    if (has_skin(body)) {
        return (skirl_mesh_counts){sizeof(skirl_mesh_counts), item->skin.vertex_count,
                                   3 * item->skin.triangle_count, body->count[SKL_PER_PIECE]};
    }
    return (skirl_mesh_counts){sizeof(skirl_mesh_counts), body->count[SKL_PER_PARTICLE],
                               2 * body->count[SKL_PER_FACE]};
}

skirl_result skl_count_meshes(skirl_world *world, const skirl_body *bodies, uint32_t body_count,
                              skirl_mesh_counts *counts) {
    SKL_TRY(body_count > 0 ? SKL_REQUIRE(&world->error, bodies) : SKIRL_OK);
    skirl_mesh_counts sum = {sizeof sum};
    uint64_t items = 0;
    for (uint32_t i = 0; i < body_count; i++) {
        skl_body_item *item = NULL;
        SKL_TRY(skl_find_body(world->bodies, bodies[i], SKL_NO_BODY, &item));
        skirl_mesh_counts own = skl_count_mesh(world->bodies, item);
        items += (uint64_t)own.vertices + own.indices + own.transforms;
        skl_advance_counts(&sum, own);
    }
    if (items > INT32_MAX) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "bodies have too many vertices and indices; the limit of one call is %d",
                        INT32_MAX);
    }
    *counts = sum;
    return SKIRL_OK;
}

skirl_result skirl_bodies_count_meshes(skirl_world *world, const skirl_body *bodies,
                                       uint32_t body_count, skirl_mesh_counts *counts) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, counts));
    skirl_mesh_counts full = {0};
    SKL_TRY(skl_count_meshes(world, bodies, body_count, &full));
    skl_give_struct(counts, counts->size, &full, sizeof full);
    return SKIRL_OK;
}

skirl_result skl_check_mesh_room(skirl_error *error, const char *field, uint64_t capacity,
                                 uint32_t needed) {
    if (capacity < needed) {
        return SKL_FAIL(error, SKIRL_ERROR_LIMIT, "%s has room for %u; the bodies need %u", field,
                        (unsigned)capacity, needed);
    }
    return SKIRL_OK;
}

static skirl_vec3 place_out(const source *from, skirl_vec3 position) {
    return skl_point_to_vec3(
        skl_point_out(from->space, skl_point_add(from->view.anchor, position)));
}

static skirl_quat rotation_at(const skl_piece_pose *pose, float fraction) {
    return skl_quat_mix(pose->rotation_before, pose->rotation, fraction);
}

static skirl_vec3 piece_point(const source *from, uint32_t piece, skirl_vec3 point,
                              float fraction) {
    const skl_piece_pose *pose = &from->view.poses[piece];
    skirl_vec3 turned = skl_rotate(rotation_at(pose, fraction),
                                   skl_scale(skl_sub(point, pose->pivot), pose->scale));
    return place_out(from, skl_add(skl_mix3(pose->centre_before, pose->centre, fraction), turned));
}

static skirl_quat rotation_out(const source *from, uint32_t piece, float fraction) {
    skirl_quat turn = rotation_at(&from->view.poses[piece], fraction);
    skirl_vec3 axis = skl_axis_out(from->space, (skirl_vec3){turn.x, turn.y, turn.z});
    return (skirl_quat){axis.x, axis.y, axis.z, turn.w};
}

static skirl_piece_transform transform_of(const source *from, uint32_t piece) {
    const skirl_vec3 origin = {0, 0, 0};
    float now = from->view.fraction;
    return (skirl_piece_transform){.position = piece_point(from, piece, origin, now),
                                   .scale = from->view.poses[piece].scale,
                                   .rotation = rotation_out(from, piece, now),
                                   .previous_position = piece_point(from, piece, origin, now - 1),
                                   .is_asleep = from->view.poses[piece].is_asleep,
                                   .previous_rotation = rotation_out(from, piece, now - 1)};
}

static skirl_body_vertex rigid_vertex(const source *from, const skl_skin_vertex *own,
                                      bool unplaced) {
    skirl_body_vertex vertex = {
        .u = own->uv.x, .v = own->uv.y, .piece = own->owner, .is_inner = own->is_inner};
    skirl_vec3 normal = own->normal;
    if (unplaced) {
        vertex.position = vertex.previous = skl_vector_out(from->space, own->position);
    } else {
        float now = from->view.fraction;
        vertex.position = piece_point(from, own->owner, own->position, now);
        vertex.previous = piece_point(from, own->owner, own->position, now - 1);
        normal = skl_rotate(rotation_at(&from->view.poses[own->owner], now), normal);
    }
    vertex.normal = skl_direction_out(from->space, normal);
    return vertex;
}

static skirl_body_vertex particle_vertex(const source *from, uint32_t particle, skl_vec2 uv) {
    const skl_shown *shown = &from->view.shown[particle];
    float now = from->view.fraction;
    float radius = skl_mesh_radius(from->body, from->skin);
    return (skirl_body_vertex){
        .position = place_out(from, skl_mix3(shown->before, shown->position, now)),
        .radius = (radius > 0 ? radius : shown->radius) * from->space->units_per_metre,
        .normal = skl_direction_out(from->space, shown->normal),
        .wetness = shown->wetness,
        .previous = place_out(from, skl_mix3(shown->before, shown->position, now - 1)),
        .stride = from->body->kind == SKL_CROWD ? shown->pressure : 0,
        .u = uv.x,
        .v = uv.y};
}

static skirl_body_vertex vertex_of(const source *from, uint32_t index, bool unplaced) {
    if (!has_skin(from->body)) {
        uint32_t segments = from->body->count[SKL_PER_FACE];
        return particle_vertex(from, index,
                               (skl_vec2){0, segments > 0 ? (float)index / (float)segments : 0});
    }
    const skl_skin_vertex *own = &from->skin->vertices[index];
    return from->body->kind == SKL_RIGID ? rigid_vertex(from, own, unplaced)
                                         : particle_vertex(from, own->owner, own->uv);
}

static uint32_t index_of(const source *from, uint32_t index) {
    if (from->body->kind == SKL_ROPE) {
        const skl_face *segment = &from->view.faces[index / 2];
        return segment->corners[segment->is_torn ? 0 : index % 2];
    }
    uint32_t corner = from->space->left_handed ? 2 - index % 3 : index % 3;
    bool is_torn = from->view.faces && from->view.faces[index / 3].is_torn;
    return from->skin->triangles[index / 3].corners[is_torn ? 0 : corner];
}

static skirl_result open_source(const skirl_world *world, const skirl_mesh_arrays_desc *desc,
                                uint32_t index, source *from) {
    const skl_body_item *item = skl_listed_body(world->bodies, desc->bodies[index]);
    *from = (source){&world->space, skl_body_at(world->bodies, item->slot), &item->skin};
    bool moves =
        from->body->kind != SKL_RIGID || desc->transforms || (desc->vertices && !desc->unplaced);
    return moves ? skl_view_body(world->bodies, item, &from->view) : SKIRL_OK;
}

static skirl_result check_arrays(skirl_world *world, const skirl_mesh_arrays_desc *desc) {
    skirl_error *error = &world->error;
    skirl_mesh_counts all = {0};
    SKL_TRY(skl_count_meshes(world, desc->bodies, desc->body_count, &all));
    SKL_TRY(skl_check_mesh_room(error, "vertex_capacity", desc->vertex_capacity,
                                desc->vertices ? all.vertices : 0));
    SKL_TRY(skl_check_mesh_room(error, "index_capacity", desc->index_capacity,
                                desc->indices ? all.indices : 0));
    SKL_TRY(skl_check_mesh_room(error, "transform_capacity", desc->transform_capacity,
                                desc->transforms ? all.transforms : 0));
    (void)skl_world_poll(world);
    for (uint32_t i = 0; i < desc->body_count; i++) {
        source from;
        SKL_TRY(open_source(world, desc, i, &from));
    }
    return SKIRL_OK;
}

skirl_result skirl_bodies_fill_arrays(skirl_world *world, const skirl_mesh_arrays_desc *desc) {
    SKL_ENTER(world);
    skirl_mesh_arrays_desc to = skirl_mesh_arrays_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_mesh_arrays", desc, &to));
    SKL_TRY(check_arrays(world, &to));
    skirl_mesh_counts done = {0};
    for (uint32_t body = 0; body < to.body_count; body++) {
        source from;
        SKL_TRY(open_source(world, &to, body, &from));
        skirl_mesh_counts own =
            skl_count_mesh(world->bodies, skl_listed_body(world->bodies, to.bodies[body]));
        for (uint32_t i = 0; to.vertices && i < own.vertices; i++) {
            to.vertices[done.vertices + i] = vertex_of(&from, i, to.unplaced);
        }
        for (uint32_t i = 0; to.indices && i < own.indices; i++) {
            to.indices[done.indices + i] = done.vertices + index_of(&from, i);
        }
        for (uint32_t i = 0; to.transforms && i < own.transforms; i++) {
            to.transforms[done.transforms + i] = transform_of(&from, i);
        }
        skl_advance_counts(&done, own);
    }
    return SKIRL_OK;
}
