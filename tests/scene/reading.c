#include "reading.h"

#include <stdio.h>
#include <string.h>

static void hear(const skirl_diagnostic *diagnostic, void *user) {
    test_reading *reading = user;
    size_t used = strlen(reading->ids);
    (void)snprintf(reading->ids + used, sizeof reading->ids - used, "%s %u:%u;", diagnostic->id,
                   diagnostic->line, diagnostic->column);
    used = strlen(reading->messages);
    (void)snprintf(reading->messages + used, sizeof reading->messages - used, "%s\n",
                   diagnostic->message);
}

test_reading test_read(const char *text, const char *override) {
    test_reading reading = {0};
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = text;
    desc.length = strlen(text);
    desc.overrides = &override;
    desc.override_count = override != NULL;
    desc.report = hear;
    desc.user = &reading;
    reading.result = skirl_scene_read(&desc, &reading.scene, NULL);
    return reading;
}

skirl_scene *test_scene(const char *text) {
    test_reading reading = test_read(text, NULL);
    assert_string_equal(reading.messages, "");
    assert_non_null(reading.scene);
    return reading.scene;
}

skirl_scene_object test_object(const skirl_scene *scene, const char *name) {
    skirl_scene_object object = {.size = sizeof object};
    for (uint32_t i = 0; skirl_scene_get_object(scene, i, &object); i++) {
        if (strcmp(object.name, name) == 0) {
            return object;
        }
    }
    fail_msg("there is no object \"%s\"", name);
    return object;
}
