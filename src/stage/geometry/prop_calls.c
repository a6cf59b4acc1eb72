/* The public calls for meshes and props. */
#include "stage/geometry/props.h"

#include "base/error.h"
#include "stage/materials/materials.h"
#include "stage/temporal/temporal.h"
#include "world/world.h"

#include <stdio.h>

#define FIELD_BYTES 48

static const skirl_stage_mesh_desc mesh_defaults = {.size = sizeof mesh_defaults};

static const skirl_prop_desc prop_defaults = {.size = sizeof prop_defaults,
                                              .tint = {1, 1, 1, 1},
                                              .casts_shadows = true,
                                              .casts_light = true,
                                              .pattern_size = 1};

void skirl_stage_mesh_init(skirl_stage_mesh_desc *desc, size_t size) {
    skl_give_struct(desc, size, &mesh_defaults, sizeof mesh_defaults);
}

void skirl_prop_init(skirl_prop_desc *desc, size_t size) {
    skl_give_struct(desc, size, &prop_defaults, sizeof prop_defaults);
}

static skirl_result check_vector(skirl_error *error, const char *list, uint32_t index,
                                 const char *part, skirl_vec3 value) {
    if (skl_check_vec3(NULL, list, value) == SKIRL_OK) {
        return SKIRL_OK;
    }
    char field[FIELD_BYTES];
    (void)snprintf(field, sizeof field, "%s[%u]%s", list, index, part);
    return skl_check_vec3(error, field, value);
}

skirl_result skirl_stage_mesh_create(skirl_stage *stage, const skirl_stage_mesh_desc *desc,
                                     skirl_stage_mesh *mesh) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    SKL_TRY(SKL_REQUIRE(error, mesh));
    *mesh = (skirl_stage_mesh){0};
    skirl_stage_mesh_desc full = mesh_defaults;
    SKL_TRY(skl_take_desc(error, "skirl_stage_mesh", desc, &full));
    SKL_TRY(skl_check_mesh(full.mesh, "mesh", error));
    SKL_TRY(skl_check_range(error, "mesh.triangle_count", full.mesh->triangle_count, 1,
                            SKL_MAX_MESH_TRIANGLES));
    for (uint32_t i = 0; full.normals && i < full.mesh->vertex_count; i++) {
        SKL_TRY(check_vector(error, "normals", i, "", full.normals[i]));
    }
    skl_meshes *meshes = &stage->roster->meshes;
    uint32_t slot = 0;
    SKL_TRY(skl_meshes_add_model(meshes, stage->world, full.mesh, full.normals, &slot));
    mesh->id = skl_handles_id(&meshes->table, slot);
    return SKIRL_OK;
}

static skirl_result find_mesh(skirl_stage *stage, skirl_stage_mesh handle, uint32_t *slot) {
    const skl_stored_mesh *mesh = skl_handles_find(&stage->roster->meshes.table, handle.id);
    *slot = skl_handle_slot(handle.id);
    if (!mesh || mesh->is_scenes || *slot < SKL_PRIMITIVES) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_STALE_HANDLE,
                        "mesh has been destroyed, or is not this stage's");
    }
    return SKIRL_OK;
}

skirl_result skirl_stage_mesh_destroy(skirl_stage *stage, skirl_stage_mesh mesh) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    uint32_t slot = 0;
    SKL_TRY(find_mesh(stage, mesh, &slot));
    uint32_t users = skl_mesh_at(&stage->roster->meshes, slot)->users;
    if (users > 0) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_ORDER,
                        "the mesh still has props (%u): remove them first", users);
    }
    skl_meshes_remove(&stage->roster->meshes, slot);
    return SKIRL_OK;
}

static skirl_result check_poses(skirl_error *error, const skirl_prop_pose *poses, uint32_t count) {
    SKL_TRY(count > 0 ? SKL_REQUIRE(error, poses) : SKIRL_OK);
    for (uint32_t i = 0; i < count; i++) {
        SKL_TRY(check_vector(error, "poses", i, ".position", poses[i].position));
        SKL_TRY(check_vector(error, "poses", i, ".scale", poses[i].scale));
        if (skl_check_quat(NULL, "poses", poses[i].rotation) != SKIRL_OK) {
            char field[FIELD_BYTES];
            (void)snprintf(field, sizeof field, "poses[%u].rotation", i);
            return skl_check_quat(error, field, poses[i].rotation);
        }
    }
    return SKIRL_OK;
}

static void place(const skl_roster *roster, skl_prop *prop, skirl_prop_pose pose, bool jumps) {
    pose.rotation = skl_quat_normalize(pose.rotation);
    skl_place_prop(roster, prop, &pose, jumps);
}

static skirl_result take_finish(skirl_error *error, const skirl_prop_desc *desc,
                                skl_finish *finish) {
    const skl_range_row rows[] = {{"shape", desc->shape, 0, SKL_PRIMITIVES - 1},
                                  {"flicker", desc->flicker, 0, 1},
                                  {"wetness", desc->wetness, 0, 1},
                                  {"pattern_size", desc->pattern_size, 0.001F, 1.0e6}};
    SKL_TRY(skl_check_ranges(error, rows, sizeof rows / sizeof *rows));
    SKL_TRY(skl_check_color(error, "tint", desc->tint));
    SKL_TRY(skl_check_color(error, "pattern_color", desc->pattern_color));
    *finish = (skl_finish){.wetness = desc->wetness,
                           .pattern_size = desc->pattern_size,
                           .pattern_color = desc->pattern_color,
                           .flicker = desc->flicker,
                           .cast_light = desc->casts_light,
                           .cast_shadows = desc->casts_shadows};
    if (desc->pattern && !skl_pattern_named(desc->pattern, &finish->pattern)) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "pattern is \"%.40s\"; it must be one that a scene can have",
                        desc->pattern);
    }
    return SKIRL_OK;
}

/* Only the first can fail, by its material. */
static skirl_result add_prop(skirl_stage *stage, const skirl_prop_desc *desc,
                             const skl_finish *finish, uint32_t mesh, const skirl_prop_pose *pose,
                             skirl_prop *handle) {
    skl_roster *roster = stage->roster;
    skirl_mesh_look_desc look;
    uint32_t material = 0;
    SKL_TRY(skl_materials_use(stage, desc->material, &look, &material));
    look.color = (skirl_color){look.color.r * desc->tint.r, look.color.g * desc->tint.g,
                               look.color.b * desc->tint.b, look.color.a * desc->tint.a};
    skl_handles_add(&roster->handles, &handle->id);
    uint32_t slot = skl_handle_slot(handle->id);
    skl_prop prop = skl_make_prop(stage, mesh, &look, material, finish, SKIRL_MAX_PROPS + slot);
    prop.slot = slot;
    place(roster, &prop, *pose, true);
    skl_props_insert(stage, &prop, desc->moves || desc->flicker > 0);
    skl_mesh_at(&roster->meshes, mesh)->users++;
    return SKIRL_OK;
}

skirl_result skirl_props_add(skirl_stage *stage, const skirl_prop_desc *desc,
                             const skirl_prop_pose *poses, uint32_t count, skirl_prop *props) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    skl_roster *roster = stage->roster;
    skirl_prop_desc full = prop_defaults;
    skl_finish finish;
    SKL_TRY(skl_take_desc(error, "skirl_prop", desc, &full));
    SKL_TRY(take_finish(error, &full, &finish));
    uint32_t mesh = full.shape;
    SKL_TRY(full.mesh.id != 0 ? find_mesh(stage, full.mesh, &mesh) : SKIRL_OK);
    SKL_TRY(skl_props_reserve(stage, (uint64_t)roster->host_end + roster->mover_count + count));
    SKL_TRY(check_poses(error, poses, count));
    if (!skl_handles_reserve(&roster->handles, count)) {
        return SKL_OUT_OF_MEMORY(error, "the stage's props");
    }
    for (uint32_t i = 0; i < count; i++) {
        skirl_prop unwanted;
        SKL_TRY(add_prop(stage, &full, &finish, mesh, &poses[i], props ? &props[i] : &unwanted));
        stage->history->edits++;
    }
    return SKIRL_OK;
}

static skirl_result check_props(skirl_stage *stage, const skirl_prop *props, uint32_t count) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    SKL_TRY(count > 0 ? SKL_REQUIRE(error, props) : SKIRL_OK);
    for (uint32_t i = 0; i < count; i++) {
        if (!skl_handles_find(&stage->roster->handles, props[i].id)) {
            return SKL_FAIL(error, SKIRL_ERROR_STALE_HANDLE,
                            "props[%u] has been removed, or is not this stage's", i);
        }
    }
    return SKIRL_OK;
}

static skirl_result move(skirl_stage *stage, const skirl_prop *props, const skirl_prop_pose *poses,
                         uint32_t count, bool jumps) {
    SKL_TRY(check_props(stage, props, count));
    SKL_TRY(check_poses(&stage->world->error, poses, count));
    skl_roster *roster = stage->roster;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *index = skl_handles_item(&roster->handles, skl_handle_slot(props[i].id));
        skl_prop *prop = &stage->set.props[*index];
        skl_stage_instance before = prop->instance;
        place(roster, prop, poses[i], jumps);
        skl_history_compare(stage, &before, &prop->instance, sizeof before);
        roster->is_still_stale |= *index < stage->set.still_count;
        roster->is_moving_stale = true;
    }
    return SKIRL_OK;
}

skirl_result skirl_props_move(skirl_stage *stage, const skirl_prop *props,
                              const skirl_prop_pose *poses, uint32_t count) {
    return move(stage, props, poses, count, false);
}

skirl_result skirl_props_teleport(skirl_stage *stage, const skirl_prop *props,
                                  const skirl_prop_pose *poses, uint32_t count) {
    return move(stage, props, poses, count, true);
}

skirl_result skirl_props_remove(skirl_stage *stage, const skirl_prop *props, uint32_t count) {
    SKL_TRY(check_props(stage, props, count));
    skl_roster *roster = stage->roster;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *index = skl_handles_find(&roster->handles, props[i].id);
        if (!index) {
            continue; /* It is in the list twice. */
        }
        const skl_prop *prop = &stage->set.props[*index];
        skl_materials_drop(stage, prop->instance.material);
        skl_mesh_at(&roster->meshes, prop->mesh)->users--;
        skl_props_erase(stage, *index);
        stage->history->edits++;
        skl_handles_remove(&roster->handles, skl_handle_slot(props[i].id));
    }
    return SKIRL_OK;
}
