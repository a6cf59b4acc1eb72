/* A scene's colliders and bodies in a world, with their reactions and what cues do to them. */
#include "scene/running.h"

#include "scene/body.h"

#define THINNEST 1.0e-4F /* Metres: a collider's least size. */

/* A field is a spline that rounds off its samples, so a coarse table is divided, by a whole factor,
 * until it follows the triangles that are drawn. */
static uint32_t refined(uint32_t samples, uint32_t least_cells) {
    return (samples - 1) * skl_max_u32(least_cells / (samples - 1), 1) + 1;
}

static skirl_result bake_surface(skirl_world *world, skl_solid *solid) {
    const skl_scene_mesh *mesh = (const skl_scene_mesh *)solid->object->shown.mesh;
    if (!mesh->heights && !solid->is_ground) {
        return skirl_distance_field_create(world, &solid->field, &solid->surface);
    }
    skirl_height_field_desc desc = skirl_height_field_defaults();
    uint32_t cells = solid->field.resolution;
    desc.columns = mesh->heights ? refined(mesh->columns, cells) : cells + 1;
    desc.rows = mesh->heights ? refined(mesh->rows, cells) : cells + 1;
    bool is_as_given = mesh->heights && desc.columns == mesh->columns && desc.rows == mesh->rows;
    desc.heights = is_as_given ? mesh->heights : NULL;
    desc.mesh = is_as_given ? NULL : &mesh->mesh;
    return skirl_height_field_create(world, &desc, &solid->surface);
}

static skirl_result create_solid(skirl_world *world, skl_solid *solid) {
    skirl_scene_object object = skl_object_in_world(solid->object);
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.shape = object.shape;
    desc.position = object.position;
    desc.rotation = object.rotation;
    desc.scale = (skirl_vec3){skl_max(object.scale.x, THINNEST), skl_max(object.scale.y, THINNEST),
                              skl_max(object.scale.z, THINNEST)};
    desc.material = solid->material;
    if (solid->baker) {
        SKL_TRY(solid->baker == solid ? bake_surface(world, solid) : SKIRL_OK);
        desc.surface = solid->baker->surface;
    }
    solid->leg = solid->object->frame->world.leg;
    return skirl_collider_create(world, &desc, &solid->collider);
}

skirl_result skl_start_solids(const skirl_scene *scene, skirl_world *world) {
    skirl_result result = SKIRL_OK;
    for (uint32_t i = 0; i < scene->solids.count && result == SKIRL_OK; i++) {
        skl_solid *solid = scene->solids.items[i];
        result = skl_blame(scene, world, solid->place, solid->object->shown.name,
                           create_solid(world, solid));
    }
    /* The colliders keep the samples. */
    for (uint32_t i = 0; i < scene->solids.count; i++) {
        skl_solid *solid = scene->solids.items[i];
        if (solid->surface.id) {
            (void)skirl_surface_destroy(world, solid->surface);
        }
        solid->surface.id = 0;
    }
    return result;
}

static void fasten_pins(skl_scene_body *body) {
    for (uint32_t i = 0; i < body->pin_count; i++) {
        const skl_holder *holder = &body->holders[i > 0];
        body->pins[i].collider = holder->solid ? holder->solid->collider : (skirl_collider){0};
        body->pins[i].body = holder->body ? *holder->body->handle : (skirl_body){0};
    }
    skl_body_keys *keys = &body->keys;
    keys->cloth.pins = keys->rope.pins = keys->soft.pins = body->pins;
    keys->cloth.pin_count = keys->rope.pin_count = keys->soft.pin_count = body->pin_count;
}

static skirl_result create_of_kind(skirl_world *world, const skl_body_keys *keys,
                                   skirl_body *handle) {
    switch (keys->kind) {
    case SKIRL_BODY_CLOTH:
        return skirl_cloth_create(world, &keys->cloth, handle);
    case SKIRL_BODY_ROPE:
        return skirl_rope_create(world, &keys->rope, handle);
    case SKIRL_BODY_SOFT:
        return skirl_soft_create(world, &keys->soft, handle);
    case SKIRL_BODY_GRAINS:
        return skirl_grains_create(world, &keys->grains, handle);
    case SKIRL_BODY_CROWD:
        return skirl_crowd_create(world, &keys->crowd, handle);
    default:
        return skirl_rigid_create(world, &keys->rigid, handle);
    }
}

static skirl_result create_body(skirl_world *world, skl_scene_body *body) {
    fasten_pins(body);
    SKL_TRY(create_of_kind(world, &body->keys, body->handle));
    body->object->shown.body = *body->handle;
    body->leg = body->object->frame->world.leg;
    return skirl_body_set_look(world, *body->handle, &body->keys.look);
}

static skirl_result create_reaction(skirl_world *world, skl_scene_reaction *reaction) {
    skirl_reaction_desc desc = reaction->desc;
    desc.effect = reaction->source.effect;
    desc.body = reaction->object ? reaction->object->shown.body : desc.body;
    return skirl_reaction_create(world, &desc, &reaction->handle);
}

skirl_result skl_start_bodies(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->acts.count; i++) {
        ((skl_act *)scene->acts.items[i])->cue.plays = 0;
    }
    /* The rigid ones come first, since the others may be pinned to them. */
    for (int is_late = 0; is_late < 2; is_late++) {
        for (uint32_t i = 0; i < scene->bodies.count; i++) {
            skl_scene_body *body = scene->bodies.items[i];
            if ((body->keys.kind != SKIRL_BODY_RIGID) == is_late) {
                SKL_TRY(skl_blame(scene, world, body->keys.place, body->object->shown.name,
                                  create_body(world, body)));
            }
        }
    }
    for (uint32_t i = 0; i < scene->reactions.count; i++) {
        skl_scene_reaction *reaction = scene->reactions.items[i];
        SKL_TRY(skl_blame(scene, world, reaction->source.place, reaction->source.name,
                          create_reaction(world, reaction)));
    }
    return SKIRL_OK;
}

void skl_remove_bodies(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->reactions.count; i++) {
        skl_scene_reaction *reaction = scene->reactions.items[i];
        if (world && reaction->handle.id) {
            (void)skirl_reaction_destroy(world, reaction->handle);
        }
        reaction->handle.id = 0;
    }
    for (uint32_t i = scene->bodies.count; i-- > 0;) {
        skl_scene_body *body = scene->bodies.items[i];
        if (world && body->handle->id) {
            (void)skirl_body_destroy(world, *body->handle);
        }
        *body->handle = body->object->shown.body = (skirl_body){0};
    }
}

/* The pins' frame has moved as the object's has. */
static skirl_result move_pins(skirl_world *world, skl_scene_body *body) {
    const skl_placement *now = &body->object->frame->world;
    const skl_body_keys *keys = &body->keys;
    bool is_rope = keys->kind == SKIRL_BODY_ROPE;
    skirl_quat turn = skl_quat_mul(now->rotation, skl_quat_inverse(body->start.rotation));
    skirl_vec3 offset = is_rope ? skl_sub(keys->rope.start, body->start.position) : (skirl_vec3){0};
    skirl_quat first = keys->kind == SKIRL_BODY_CLOTH ? keys->cloth.rotation : keys->soft.rotation;
    bool has_jumped = now->leg != body->leg;
    body->leg = now->leg;
    return (has_jumped ? skirl_body_teleport_pins : skirl_body_move_pins)(
        world, *body->handle, skl_add(now->position, skl_rotate(turn, offset)),
        is_rope ? turn : skl_quat_mul(turn, first));
}

skirl_result skl_move_bodies(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->bodies.count && scene->moving_frames.count > 0; i++) {
        skl_scene_body *body = scene->bodies.items[i];
        if (body->pin_count > 0 && body->object->frame->moves) {
            SKL_TRY(move_pins(world, body));
        }
        if (body->leader && body->leader->moves) {
            SKL_TRY(skirl_crowd_set_goal(world, *body->handle, &body->leader->world.position));
        }
    }
    return SKIRL_OK;
}

static skirl_result act_on(skirl_world *world, const skl_act *act, const skl_scene_body *body) {
    if (act->type == SKL_ACT_BREAK) {
        return skl_is_broken_by(body, act->name) ? skirl_rigid_break(world, *body->handle)
                                                 : SKIRL_OK;
    }
    for (uint32_t side = 0; side < 2; side++) {
        if (skl_is_released_by(body, side, act->name)) {
            SKL_TRY(skirl_body_release_pins(world, *body->handle, side,
                                            side == 0 ? 1 : body->pin_count - 1));
        }
    }
    return SKIRL_OK;
}

static skirl_result perform(const skirl_scene *scene, skirl_world *world, const skl_act *act) {
    if (act->type == SKL_ACT_BLAST) {
        const skl_placement *placement = &act->cue.source.frame->world;
        skirl_blast_desc blast = act->blast;
        blast.position = placement->position;
        blast.velocity = skl_rotate(placement->rotation, blast.velocity);
        return skirl_bodies_blast(world, &blast);
    }
    for (uint32_t i = 0; i < scene->bodies.count; i++) {
        SKL_TRY(act_on(world, act, scene->bodies.items[i]));
    }
    return SKIRL_OK;
}

skirl_result skl_act_due(const skirl_scene *scene, skirl_world *world) {
    for (uint32_t i = 0; i < scene->acts.count; i++) {
        skl_act *act = scene->acts.items[i];
        for (; skl_next_cue_tick(scene, &act->cue) <= scene->ticks; act->cue.plays++) {
            SKL_TRY(skl_blame(scene, world, act->cue.source.place, act->name ? act->name : "blast",
                              perform(scene, world, act)));
        }
    }
    return SKIRL_OK;
}
