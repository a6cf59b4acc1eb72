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
        json_array_append_new(objects, json_pack("{ss so}", "name", object.name, "traits", traits));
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

/* A file that cannot be read has no diagnostics, so the command's own message stands for one. */
static bool print_report(json_t *report, const skirl_scene *scene) {
    if (scene) {
        json_object_set_new(report, "objects", list_objects(scene));
    } else if (json_array_size(json_object_get(report, "errors")) == 0) {
        skirl_diagnostic failure = {
            .is_error = true, .id = "unreadable", .message = messages_last()};
        scene_file_report(report, &failure);
    }
    return print_json(json_incref(report));
}

int run_check(const command_options *options) {
    json_t *report = json_pack("{s[] s[] s[]}", "objects", "notes", "errors");
    skirl_scene *scene = scene_file_read(options, report);
    size_t notes = json_array_size(json_object_get(report, "notes"));
    bool passes = scene && !(options->strict && notes > 0);
    if (options->json) {
        passes &= print_report(report, scene);
    } else if (scene) {
        print_summary(options->operands.items[0], scene, notes);
    }
    skirl_scene_destroy(scene);
    json_decref(report);
    return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
