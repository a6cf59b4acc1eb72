#include "parts.h"

#include "bodies.h"
#include "command/messages.h"
#include "liquid.h"

#include <stdlib.h>
#include <string.h>

#define SUFFIX_BYTES 18 /* Left free in a name, for a number and for "_inner". */
#define GAS_OPACITY 0.2F

static const skirl_color clear_water = {0.6F, 0.8F, 0.9F, 1};
static const skirl_color grey_smoke = {0.5F, 0.5F, 0.5F, 1};

/* `uses` counts how often each name has been asked for. */
static void choose_name(export_part *part, const char *given, json_t *uses) {
    size_t length = strnlen(given, PART_NAME_BYTES - SUFFIX_BYTES);
    while (length > 0 && (given[length] & 0xC0) == 0x80) { /* Within a character of UTF-8. */
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        bool means_more = (unsigned char)given[i] <= ' ' || strchr("#\\.~", given[i]);
        part->name[i] = (char)(means_more ? '_' : given[i]);
    }
    if (length == 0) {
        part->name[length++] = '_';
    }
    part->name[length] = '\0';
    json_int_t use = json_integer_value(json_object_get(uses, part->name)) + 1;
    json_object_set_new_nocheck(uses, part->name, json_integer(use));
    if (use > 1) {
        snprintf(part->name + length, SUFFIX_BYTES, "~%u", (unsigned)use);
    }
}

/* False if the object has no mesh to export. */
static bool describe_object(skirl_world *world, const skirl_scene_object *object, bool has_props,
                            export_part *part) {
    part->look = skirl_body_look_defaults();
    if (object->body.id) {
        skirl_body_info info = {.size = sizeof info};
        (void)skirl_body_get_info(world, object->body, &info);
        (void)skirl_body_get_look(world, object->body, &part->look);
        part->breaks = info.pieces > 1;
        return part->look.visible && info.kind != SKIRL_BODY_GRAINS &&
               info.kind != SKIRL_BODY_CROWD;
    }
    part->look.color = object->color;
    part->look.emissive = object->emissive;
    part->look.roughness = object->roughness;
    part->look.metallic = object->metallic;
    return has_props && object->visible;
}

static bool same_color(skirl_color a, skirl_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static bool continues(const export_part *last, const export_part *next) {
    return last->first_object + last->object_count == next->first_object &&
           same_color(last->look.color, next->look.color) &&
           same_color(last->look.emissive, next->look.emissive) && last->breaks == next->breaks;
}

static void list_objects(const scene_session *session, bool has_props, json_t *uses,
                         part_list *parts) {
    const char *last_name = NULL;
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(session->scene, i, &object); i++) {
        export_part *next = &parts->items[parts->count];
        *next = (export_part){.first_object = i, .object_count = 1};
        if (!describe_object(session->world, &object, has_props, next)) {
            continue;
        }
        if (last_name && strcmp(last_name, object.name) == 0 && continues(next - 1, next)) {
            next[-1].object_count++;
        } else {
            choose_name(next, object.name, uses);
            parts->count++;
            last_name = object.name;
        }
    }
}

skirl_color part_fluid_color(const scene_session *session, const skirl_scene_entry *entry) {
    bool is_gas = session_fluid_stats(session->world, entry).type == SKIRL_FLUID_GAS;
    skirl_fluid_look_desc look = skirl_fluid_look_defaults();
    (void)skirl_fluid_get_look(session->world, entry->selection.fluid, &look);
    skirl_color tint = look.absorption_color.a > 0 ? look.absorption_color : clear_water;
    skirl_color plain = is_gas ? grey_smoke : tint;
    skirl_color color = look.color.a > 0 ? look.color : plain;
    color.a = is_gas ? GAS_OPACITY : 1;
    return color;
}

static void list_liquids(const scene_session *session, json_t *uses, part_list *parts) {
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(session->scene, i, &entry); i++) {
        skirl_fluid fluid = entry.selection.fluid;
        if (!fluid.id || session_fluid_stats(session->world, &entry).type == SKIRL_FLUID_GAS) {
            continue;
        }
        skirl_fluid_look_desc look = skirl_fluid_look_defaults();
        (void)skirl_fluid_get_look(session->world, fluid, &look);
        export_part *next = &parts->items[parts->count++];
        *next = (export_part){.look = skirl_body_look_defaults(), .fluid = fluid};
        next->look.color = part_fluid_color(session, &entry);
        next->look.emissive = look.emissive;
        next->look.roughness = 0;
        choose_name(next, entry.name, uses);
    }
}

bool parts_list(const scene_session *session, bool has_props, part_list *parts) {
    uint32_t objects = 0;
    skirl_scene_object object = {.size = sizeof object};
    while (skirl_scene_get_object(session->scene, objects, &object)) {
        objects++;
    }
    *parts = (part_list){calloc(objects + SKIRL_MAX_FLUIDS, sizeof(export_part))};
    json_t *uses = parts->items ? json_object() : NULL;
    if (!uses) {
        return fail("out of memory for the list of objects");
    }
    list_objects(session, has_props, uses, parts);
    list_liquids(session, uses, parts);
    json_decref(uses);
    return true;
}

bool part_build(const scene_session *session, const export_part *part, triangle_mesh *mesh) {
    mesh_clear(mesh);
    bool is_built = !part->fluid.id || mesh_add_liquid(mesh, session->world, part->fluid);
    for (uint32_t i = 0; i < part->object_count && is_built; i++) {
        skirl_scene_object object = {.size = sizeof object};
        skirl_scene_get_object(session->scene, part->first_object + i, &object);
        mesh_pose pose = {object.position, object.rotation, object.scale};
        if (object.body.id) {
            is_built = mesh_add_body(mesh, session->world, &object);
        } else if (object.mesh) {
            mesh_add_model(mesh, object.mesh, pose);
        } else {
            mesh_add_primitive(mesh, object.shape, pose);
        }
    }
    return is_built &&
           (!mesh->is_out_of_memory || fail("out of memory for the mesh of \"%s\"", part->name));
}
