/* What a body is attached to: finding it by name, and how near a point is to it. */
#include "scene/reader.h"

#include <string.h>

#define MAX_COMPARED_NAMES 1000U
#define HALVINGS 24
#define CARRIER_SIZE 1.0e-4F /* Metres. */

void skl_name_object(skl_reader *reader, const skl_block *block, skl_object *object) {
    if (block->parent && block->node->text) {
        object->namesake = skl_table_find(&reader->objects, block->name);
        skl_table_set(reader->store, &reader->objects, block->name, object);
    }
}

void skl_name_group(skl_reader *reader, const skl_block *block) {
    bool is_named = block->node->text && skl_node_is(block->node, "spatial_group group");
    skl_object *group = is_named ? skl_store_take(reader->store, 1, sizeof *group) : NULL;
    if (group) {
        *group = (skl_object){block->frame, {.name = block->name, .rotation = SKL_NO_ROTATION}};
        skl_name_object(reader, block, group);
    }
}

static bool is_within(const skl_frame *frame, const skl_frame *group) {
    while (frame && frame != group) {
        frame = frame->parent;
    }
    return frame != NULL;
}

void skl_reject_name(skl_reader *reader, uint32_t place, const char *key, const char *name) {
    const skl_list *objects = &reader->scene->objects;
    skl_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < objects->count && i < MAX_COMPARED_NAMES; i++) {
        const skl_object *object = objects->items[i];
        if (strcmp(object->shown.name, name) != 0) {
            skl_nearest_offer(&nearest, object->shown.name);
        }
    }
    skl_reject(reader->document, place, "unknown-object",
               nearest.name[0] ? "`%s` names \"%.60s\", and no object has that name; the nearest "
                                 "is \"%s\""
                               : "`%s` names \"%.60s\", and no object has that name%s",
               key, name, nearest.name);
}

skl_object *skl_find_object(skl_reader *reader, const skl_scene_body *asker, const skl_node *name) {
    if (name->kind != SKL_NODE_TEXT) {
        skl_reject(reader->document, name->value_place, "wrong-type", "`%s` needs an object's name",
                   name->key);
        return NULL;
    }
    skl_object *newest = skl_table_find(&reader->objects, name->text);
    for (const skl_frame *group = asker->object->frame; group && newest; group = group->parent) {
        for (skl_object *object = newest; object; object = object->namesake) {
            if (!skl_afford(reader, 1, name->value_place)) {
                return NULL;
            }
            if (is_within(object->frame, group)) {
                return object;
            }
        }
    }
    skl_reject_name(reader, name->value_place, name->key, name->text);
    return NULL;
}

/* Pins follow colliders, so a moving object that is not solid gets one too small to be hit. */
static const skl_solid *add_carrier(skl_reader *reader, const skl_block *block,
                                    skl_object *object) {
    skl_object *speck = skl_store_take(reader->store, 1, sizeof *speck);
    if (speck && !object->carrier) {
        *speck = (skl_object){object->frame,
                              {.name = object->shown.name,
                               .shape = SKIRL_PRIMITIVE_SPHERE,
                               .rotation = SKL_NO_ROTATION,
                               .scale = {CARRIER_SIZE, CARRIER_SIZE, CARRIER_SIZE}}};
        skl_body_keys keys = skl_unsaid_body_keys();
        skl_add_solid(reader, block, speck, &keys);
        object->carrier = speck->solid;
    }
    return object->carrier;
}

skl_holder skl_find_holder(skl_reader *reader, const skl_scene_body *body, const skl_node *name) {
    skl_object *object = skl_find_object(reader, body, name);
    if (!object) {
        return (skl_holder){0};
    }
    if (object->body && object->body->keys.kind != SKIRL_BODY_RIGID) {
        skl_reject(reader->document, name->value_place, "bad-attachment",
                   "`%s` names \"%.60s\", a body of kind %s; of bodies, only a rigid one can hold "
                   "pins",
                   name->key, name->text, skirl_body_kind_name(object->body->keys.kind));
        return (skl_holder){0};
    }
    skl_holder holder = {object, object->solid, object->body};
    if (!holder.solid && !holder.body && (object->frame->moves || body->object->frame->moves)) {
        holder.solid = add_carrier(reader, body->block, object);
    }
    return holder;
}

bool skl_read_point(skl_reader *reader, const skl_frame *group, const skl_node *node,
                    skirl_vec3 *point) {
    static const skl_row row = {"point", SKL_VECTOR, 0, NULL, SKL_COORDINATE};
    skirl_vec3 within = {0};
    if (!skl_read_value(reader->document, &row, node, &within)) {
        return false;
    }
    *point = skl_frame_point(group, within);
    return true;
}

/* Of a point from the middle of the object's box, along its axes. */
static skirl_vec3 offset_within(const skirl_scene_object *shown, skirl_vec3 point,
                                skirl_vec3 *half) {
    skl_box box = skl_object_own_box(shown);
    *half = skl_scale(skl_sub(box.max, box.min), 0.5F);
    skirl_vec3 within =
        skl_rotate(skl_quat_inverse(shown->rotation), skl_sub(point, shown->position));
    return skl_sub(within, skl_add(box.min, *half));
}

static float gap_to_box(skirl_vec3 offset, skirl_vec3 half) {
    return skl_length((skirl_vec3){skl_max(fabsf(offset.x) - half.x, 0),
                                   skl_max(fabsf(offset.y) - half.y, 0),
                                   skl_max(fabsf(offset.z) - half.z, 0)});
}

/* A round shape is taken for an ellipsoid or a cylinder, and any other for its box. */
float skl_gap_to_object(const skl_object *object, skirl_vec3 point) {
    skirl_scene_object shown = skl_object_in_world(object);
    if (!object->has_shape) {
        return skl_length(skl_sub(point, shown.position));
    }
    skirl_vec3 half;
    skirl_vec3 offset = offset_within(&shown, point, &half);
    if (shown.mesh || shown.shape == SKIRL_PRIMITIVE_BOX || shown.shape == SKIRL_PRIMITIVE_PLANE ||
        skl_least(half) == 0) {
        return gap_to_box(offset, half);
    }
    bool is_ball = shown.shape == SKIRL_PRIMITIVE_SPHERE || shown.shape > SKIRL_PRIMITIVE_PLANE;
    skirl_vec3 round = {offset.x, is_ball ? offset.y : 0, offset.z};
    float radii = skl_length((skirl_vec3){round.x / half.x, round.y / half.y, round.z / half.z});
    float outside = radii > 1 ? skl_length(round) * (1 - 1 / radii) : 0;
    return is_ball ? outside : hypotf(outside, skl_max(fabsf(offset.y) - half.y, 0));
}

float skl_way_out(const skl_object *object, skirl_vec3 point, skirl_vec3 direction,
                  float clearance) {
    skirl_scene_object shown = skl_object_in_world(object);
    skl_box box = skl_object_own_box(&shown);
    float within = 0;
    float beyond = skl_length(skl_sub(box.max, box.min)) + 2 * clearance;
    if (skl_gap_to_object(object, point) >= clearance) {
        return 0;
    }
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (within + beyond) / 2;
        bool is_clear =
            skl_gap_to_object(object, skl_add_scaled(point, direction, middle)) >= clearance;
        *(is_clear ? &beyond : &within) = middle;
    }
    return beyond;
}
