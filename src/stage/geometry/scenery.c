/* A scene's objects, as props and actors. */
#include "stage/geometry/props.h"

#include "base/alloc.h"
#include "base/error.h"
#include "scene/changes.h"
#include "stage/materials/materials.h"
#include "world/world.h"

#include <string.h>

#define FNV_PRIME 0x100000001B3U

/* A new scene's, until all of it has been taken. */
typedef struct scenery {
    skl_prop *stills;
    skl_mover *movers;
    skl_actor *actors;
    uint32_t still_count, mover_count, actor_count;
} scenery;

typedef enum role { UNSEEN, STILL, MOVER, ACTOR } role;

static uint64_t hash_words(uint64_t hash, const void *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const unsigned char *)data + i * sizeof word, sizeof word);
        hash = ((hash ^ word) * FNV_PRIME) ^ hash >> 32;
    }
    return hash;
}

/* A later scene's mesh may lie where an earlier one's did, so a mesh is known by its contents. */
static uint64_t hash_mesh(const skirl_mesh *mesh) {
    uint64_t hash = hash_words(mesh->vertex_count, mesh->positions, 3 * (size_t)mesh->vertex_count);
    hash = hash_words(hash, mesh->uvs, mesh->uvs ? 2 * (size_t)mesh->vertex_count : 0);
    return hash_words(hash, mesh->indices, 3 * (size_t)mesh->triangle_count);
}

static skirl_result keep_mesh(skirl_stage *stage, const skl_scene_part *part, uint32_t *slot) {
    skl_meshes *meshes = &stage->roster->meshes;
    uint64_t hash = part->mesh_hash ? part->mesh_hash : hash_mesh(part->mesh);
    for (*slot = SKL_PRIMITIVES; *slot < meshes->table.slots; ++*slot) {
        skl_stored_mesh *mesh = skl_handles_at(&meshes->table, *slot);
        if (mesh && mesh->is_scenes && mesh->hash == hash) {
            mesh->is_kept = true;
            return SKIRL_OK;
        }
    }
    SKL_TRY(skl_meshes_add_model(meshes, stage->world, part->mesh, part->normals, slot));
    skl_stored_mesh *mesh = skl_mesh_at(meshes, *slot);
    mesh->hash = hash;
    mesh->is_scenes = true;
    mesh->is_kept = true;
    return SKIRL_OK;
}

/* Leaves only the meshes of the scene that is shown from now on. */
static void sweep_meshes(skl_meshes *meshes, bool is_taken) {
    for (uint32_t slot = SKL_PRIMITIVES; slot < meshes->table.slots; slot++) {
        skl_stored_mesh *mesh = skl_handles_at(&meshes->table, slot);
        if (!mesh || !mesh->is_scenes) {
            continue;
        }
        mesh->users = is_taken ? mesh->is_kept : mesh->users;
        mesh->is_kept = false;
        if (mesh->users == 0) {
            skl_meshes_remove(meshes, slot);
        }
    }
}

static role role_of(const skirl_scene *scene, uint32_t index, const skirl_scene_object *object) {
    if (object->body.id != 0) {
        return ACTOR;
    }
    if (!skl_scene_object_may_show(scene, index)) {
        return UNSEEN;
    }
    bool flickers = skl_scene_finish(scene, index)->flicker > 0;
    return flickers || skl_scene_object_moves(scene, index) ? MOVER : STILL;
}

static skirl_prop_pose pose_of(const skirl_scene_object *object) {
    return (skirl_prop_pose){object->position, object->rotation, object->scale};
}

static skirl_result take_actor(skirl_stage *stage, const skirl_scene *scene, uint32_t index,
                               skl_actor *actor) {
    skl_scene_part part = skl_scene_part_of(scene, index, 0);
    skl_prop prop = skl_make_prop(stage, 0, &part.look, 0, skl_scene_finish(scene, index), index);
    *actor = (skl_actor){.object = index,
                         .dressing = {prop.instance.pattern_color, prop.instance.pattern_size,
                                      prop.pattern, !prop.casts_shadows}};
    return skl_materials_take_body(stage, scene, index, &actor->dressing.material);
}

static skirl_result take_part(skirl_stage *stage, const skirl_scene *scene, uint32_t index,
                              const skirl_scene_object *object, uint32_t number, skl_prop *prop) {
    skl_scene_part part = skl_scene_part_of(scene, index, number);
    uint32_t mesh = object->shape;
    uint32_t material = 0;
    SKL_TRY(part.mesh ? keep_mesh(stage, &part, &mesh) : SKIRL_OK);
    SKL_TRY(skl_materials_take(stage, &part, &material));
    *prop = skl_make_prop(stage, mesh, &part.look, material, skl_scene_finish(scene, index), index);
    prop->object = index;
    skirl_prop_pose pose = pose_of(object);
    skl_place_prop(stage->roster, prop, &pose, true);
    return SKIRL_OK;
}

static skirl_result take_objects(skirl_stage *stage, const skirl_scene *scene, scenery *taken) {
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(scene, i, &object); i++) {
        role kind = role_of(scene, i, &object);
        if (kind == ACTOR) {
            SKL_TRY(take_actor(stage, scene, i, &taken->actors[taken->actor_count++]));
        }
        uint32_t parts = kind == STILL || kind == MOVER ? skl_scene_part_count(scene, i) : 0;
        for (uint32_t part = 0; part < parts; part++) {
            skl_prop *prop = kind == STILL ? &taken->stills[taken->still_count++]
                                           : &taken->movers[taken->mover_count++].prop;
            SKL_TRY(take_part(stage, scene, i, &object, part, prop));
        }
    }
    return SKIRL_OK;
}

static skirl_result make_room(skirl_stage *stage, const skirl_scene *scene, scenery *taken) {
    uint64_t counts[ACTOR + 1] = {0};
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(scene, i, &object); i++) {
        role kind = role_of(scene, i, &object);
        counts[kind] += kind == ACTOR ? 1 : skl_scene_part_count(scene, i);
    }
    SKL_TRY(skl_props_reserve(stage, counts[STILL] + counts[MOVER] + stage->roster->handles.count));
    const skirl_allocator *allocator = &stage->world->allocator;
    taken->stills = skl_alloc(allocator, counts[STILL] + 1, sizeof *taken->stills);
    taken->movers = skl_alloc(allocator, counts[MOVER] + 1, sizeof *taken->movers);
    taken->actors = skl_alloc(allocator, counts[ACTOR] + 1, sizeof *taken->actors);
    return taken->stills && taken->movers && taken->actors
               ? SKIRL_OK
               : SKL_OUT_OF_MEMORY(&stage->world->error, "the stage's objects");
}

static skirl_result take_scene(skirl_stage *stage, const skirl_scene *scene) {
    skl_roster *roster = stage->roster;
    scenery taken = {0};
    skl_materials_begin_scene(stage);
    skirl_result result = make_room(stage, scene, &taken);
    result = result == SKIRL_OK ? take_objects(stage, scene, &taken) : result;
    sweep_meshes(&roster->meshes, result == SKIRL_OK);
    scenery spent = taken;
    if (result == SKIRL_OK) {
        skl_materials_end_scene(stage);
        skl_props_replace_scenes(stage, taken.stills, taken.still_count);
        spent.movers = roster->movers;
        spent.actors = stage->set.actors;
        roster->movers = taken.movers;
        roster->mover_count = taken.mover_count;
        stage->set.actors = taken.actors;
        stage->set.actor_count = taken.actor_count;
    }
    skl_free(&stage->world->allocator, spent.stills);
    skl_free(&stage->world->allocator, spent.movers);
    skl_free(&stage->world->allocator, spent.actors);
    return result;
}

skirl_result skl_props_from_scene(skirl_stage *stage, const skirl_scene *scene) {
    skl_roster *roster = stage->roster;
    if (!roster->has_scene || roster->scene_identity != skl_scene_identity(scene) ||
        roster->has_started != skl_scene_has_started(scene)) {
        SKL_TRY(take_scene(stage, scene));
        roster->has_scene = true;
        roster->scene_identity = skl_scene_identity(scene);
        roster->has_started = skl_scene_has_started(scene);
    }
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; i < roster->mover_count; i++) {
        skl_mover *mover = &roster->movers[i];
        skirl_scene_get_object(scene, mover->prop.object, &object);
        uint64_t leg = skl_scene_object_leg(scene, mover->prop.object);
        skirl_prop_pose pose = pose_of(&object);
        skl_place_prop(roster, &mover->prop, &pose, !mover->is_shown || leg != mover->leg);
        mover->leg = leg;
        mover->is_shown = object.visible;
        roster->is_moving_stale = true;
    }
    for (uint32_t i = 0; i < stage->set.actor_count; i++) {
        skirl_scene_get_object(scene, stage->set.actors[i].object, &object);
        stage->set.actors[i].body = object.body;
    }
    return SKIRL_OK;
}
