/* skirl check */
#include "messages.h"
#include "scene_file.h"

#include <stdlib.h>

/* Moves `index` past the next object that the file itself spells out. */
static bool next_object(const skirl_scene *scene, uint32_t *index, skirl_scene_object *object) {
    while (skirl_scene_get_object(scene, (*index)++, object)) {
        if (!object->is_copy) {
            return true;
        }
    }
    return false;
}

static json_t *list_objects(const skirl_scene *scene) {
    json_t *objects = json_array();
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t index = 0; next_object(scene, &index, &object);) {
        json_t *traits = json_array();
        for (uint32_t j = 0; j < object.trait_count; j++) {
            json_array_append_new(traits, json_string(object.traits[j]));
        }
        json_t *entry = json_pack("{ss so}", "name", object.name, "traits", traits);
        if (json_array_append_new(objects, entry) != 0) {
            json_decref(objects);
            return NULL;
        }
    }
    return objects;
}

static void print_summary(const char *name, const skirl_scene *scene, size_t notes) {
    skirl_scene_object object = {.size = sizeof object};
    uint32_t objects = 0;
    for (uint32_t index = 0; next_object(scene, &index, &object);) {
        objects++;
    }
    print_text(stdout, name);
    printf(": %u object%s, %zu note%s\n", objects, objects == 1 ? "" : "s", notes,
           notes == 1 ? "" : "s");
}

int run_check(const command_options *options) {
    json_t *notes = json_array();
    skirl_scene *scene = scene_file_read(options, notes);
    bool passes = scene && !(options->strict && json_array_size(notes) > 0);
    if (scene && options->json) {
        passes &= print_json(json_pack("{so sO}", "objects", list_objects(scene), "notes", notes));
    } else if (scene) {
        print_summary(options->operands.items[0], scene, json_array_size(notes));
    }
    if (scene) {
        skirl_scene_destroy(scene);
    }
    json_decref(notes);
    return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
