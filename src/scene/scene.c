/* Reading a scene, and asking what is in it. */
#include "scene/reader.h"

#include "archive/file.h"
#include "base/alloc.h"
#include "base/embedded.h"

#include <string.h>

const char *skirl_builtin_scene_text(const char *name) {
    const skl_embedded *file = skl_builtin_scenes;
    while (file->name && !(name && strcmp(file->name, name) == 0)) {
        file++;
    }
    return file->text;
}

const char *skirl_builtin_scene_name(uint32_t index) {
    return skl_embedded_name(skl_builtin_scenes, index);
}

void skirl_scene_init(skirl_scene_desc *desc, size_t size) {
    skirl_scene_desc full = {.length = SIZE_MAX};
    skl_give_struct(desc, size, &full, sizeof full);
}

static skirl_result check_desc(const skirl_scene_desc *desc, skirl_error *error) {
    if (desc->path && desc->text) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "give a scene's text or its path, not both");
    }
    if (desc->length > 0 && !desc->path) {
        SKL_TRY(SKL_REQUIRE(error, desc->text));
    }
    for (uint32_t i = 0; i < desc->override_count; i++) {
        SKL_TRY(SKL_REQUIRE(error, desc->overrides));
        SKL_TRY(SKL_REQUIRE(error, desc->overrides[i]));
    }
    return skl_check_allocator(error, &desc->allocator);
}

/* FNV-1a. It passes over carriage returns, which a file may gain on its way to another system. */
static uint64_t fingerprint_of(const skl_document *document) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (uint32_t i = 0; i < document->length; i++) {
        unsigned char byte = (unsigned char)document->text[i];
        hash = byte == '\r' ? hash : (hash ^ byte) * UINT64_C(0x100000001B3);
    }
    return hash;
}

static const char *title_of(const skl_node *root) {
    const skl_node *node = root->first;
    while (node && !(skl_node_is(node, "composition scene") && node->text)) {
        node = node->next;
    }
    return node ? node->text : "(unnamed)";
}

static void read_document(skirl_scene *scene) {
    skl_document *document = &scene->document;
    skl_node *root = document->text ? skl_parse(document, 0) : NULL;
    if (!root) {
        return;
    }
    skl_reader reader = {.scene = scene, .document = document, .store = &document->store};
    root->key = "scene";
    scene->title = title_of(root);
    scene->fingerprint = fingerprint_of(document);
    skl_start_environment(scene);
    skl_apply_overrides(&reader, root);
    skl_gather_templates(&reader, root);
    skl_read_root(&reader, root);
    if (reader.has_stopped || document->store.is_exhausted) {
        return;
    }
    if (reader.block_count == 1) {
        skl_note(document, SKL_NOWHERE, "empty-scene", "the file describes no objects or effects");
    }
    skl_finish_environment(scene);
    skl_link_aims(&reader);
    skl_link_effects(&reader);
    skl_link_taps(&reader);
    skl_link_bodies(&reader);
    skl_link_acts(&reader);
    if (!skl_document_failed(document)) {
        skl_link_fluids(&reader);
    }
    if (!skl_document_failed(document) && !document->store.is_exhausted &&
        skl_scene_needs_framing(scene)) {
        skl_frame_scene(scene);
    }
}

static skirl_result read_text(const skirl_scene_desc *desc, skirl_scene **scene,
                              skirl_error *error) {
    skirl_scene *made = skl_alloc(&desc->allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(error, "a scene");
    }
    skl_document_open(&made->document, desc);
    made->assets.hooks = desc->assets;
    read_document(made);
    skirl_result result = skl_document_report(&made->document, desc, error);
    if (result != SKIRL_OK) {
        skirl_scene_destroy(made);
        return result;
    }
    *scene = made;
    return SKIRL_OK;
}

skirl_result skirl_scene_read(const skirl_scene_desc *desc, skirl_scene **scene,
                              skirl_error *error) {
    SKL_TRY(SKL_REQUIRE(error, scene));
    *scene = NULL;
    skirl_scene_desc full = skirl_scene_defaults();
    SKL_TRY(skl_take_desc(error, "skirl_scene", desc, &full));
    SKL_TRY(check_desc(&full, error));
    void *file = NULL;
    skirl_result result = SKIRL_OK;
    if (full.path) {
        result = skl_read_file(full.path, SKIRL_MAX_SCENE_BYTES + 1, &full.allocator, &file,
                               &full.length, error);
        full.text = file;
    } else if (full.length == SIZE_MAX) {
        full.length = strlen(full.text);
    }
    result = result == SKIRL_OK ? read_text(&full, scene, error) : result;
    skl_free(&full.allocator, file);
    return result;
}

void skirl_scene_destroy(skirl_scene *scene) {
    if (scene) {
        skirl_allocator allocator = scene->document.store.allocator;
        skl_document_close(&scene->document);
        skl_free(&allocator, scene);
    }
}

void skl_scene_pose(const skirl_scene *scene, double time) {
    for (uint32_t i = 0; i < scene->moving_frames.count; i++) {
        skl_frame_pose(scene->moving_frames.items[i], time);
    }
}

skirl_vec3 skl_source_position(const skl_source *source) {
    return skl_frame_point(source->frame, source->play.position);
}

double skl_scene_time(const skirl_scene *scene) {
    return scene->time;
}

const char *skirl_scene_effect_name(const skirl_scene *scene, uint32_t index) {
    for (uint32_t i = 0; scene && i < scene->definitions.count; i++) {
        const char *name = skl_definition_name(scene->definitions.items[i]);
        if (name && index-- == 0) {
            return name;
        }
    }
    return NULL;
}

bool skirl_scene_get_object(const skirl_scene *scene, uint32_t index, skirl_scene_object *object) {
    if (!scene || !object || index >= scene->objects.count) {
        return false;
    }
    skirl_scene_object shown = skl_object_in_world(scene->objects.items[index]);
    skl_give_struct(object, object->size, &shown, sizeof shown);
    return true;
}

const skl_finish *skl_scene_finish(const skirl_scene *scene, uint32_t index) {
    const skl_object *object = scene->objects.items[index];
    return &object->finish;
}

static skirl_scene_entry emitter_entry(const skl_emitter *emitter) {
    skirl_scene_entry entry = {.name = emitter->entry_name, .kind = "effect"};
    if (emitter->is_block) {
        entry.selection.effect = emitter->source.effect;
    } else {
        entry.selection.instance = emitter->instance;
    }
    return entry;
}

static skirl_scene_entry fluid_entry(const skl_scene_fluid *fluid) {
    return (skirl_scene_entry){
        .name = fluid->name, .kind = "fluid", .selection = {.fluid = fluid->handle}};
}

static skirl_scene_entry body_entry(const skirl_scene *scene, const skl_body_entry *entry) {
    const skl_scene_body *body = scene->bodies.items[entry->first];
    return (skirl_scene_entry){.name = body->object->shown.name,
                               .kind = skirl_body_kind_name(body->keys.kind),
                               .selection = {.body = *body->handle},
                               .bodies = body->handle,
                               .body_count = entry->count};
}

bool skirl_scene_get_entry(const skirl_scene *scene, uint32_t index, skirl_scene_entry *entry) {
    if (!scene || !entry || !scene->world) {
        return false;
    }
    uint32_t first_fluid = scene->emitters.count;
    uint32_t first_body = first_fluid + scene->fluids.count;
    skirl_scene_entry full;
    if (index < first_fluid) {
        full = emitter_entry(scene->emitters.items[index]);
    } else if (index < first_body) {
        full = fluid_entry(scene->fluids.items[index - first_fluid]);
    } else if (index - first_body < scene->body_entries.count) {
        full = body_entry(scene, scene->body_entries.items[index - first_body]);
    } else {
        return false;
    }
    skl_give_struct(entry, entry->size, &full, sizeof full);
    return true;
}
