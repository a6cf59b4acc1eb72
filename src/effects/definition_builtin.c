/* The built-in effects, which are scene text in the library. */
#include "effects/definition.h"

#include "base/embedded.h"
#include "effects/definition_read.h"

#include <string.h>

const char *skirl_builtin_effect_name(uint32_t index) {
    return skl_embedded_name(skl_builtin_effects, index);
}

static const skl_node *find_block(const skl_node *root, const char *name) {
    const skl_node *block = root ? root->first : NULL;
    while (block &&
           !(block->kind == SKL_NODE_BLOCK && block->text && strcmp(block->text, name) == 0)) {
        block = block->next;
    }
    return block;
}

static skirl_result define_block(skl_document *document, const skirl_scene_desc *source,
                                 const skl_node *block, const skl_definition_sink *sink,
                                 skirl_error *error) {
    if (skl_node_is(block, "effect")) {
        skl_effect_draft draft;
        skl_effect_draft_start(&draft, block->text);
        skl_read_keys(document, (skl_target[]){{&skl_effect_module, &draft}, {0}}, block);
        SKL_TRY(skl_document_report(document, source, error));
        return sink->group(&draft.desc, sink->user);
    }
    skl_particles_draft draft;
    skl_particles_draft_start(&draft, block->text);
    skl_read_keys(document, (skl_target[]){{&skl_particles_module, &draft}, {0}}, block);
    skl_particles_draft_finish(document, block->place, &draft);
    SKL_TRY(skl_document_report(document, source, error));
    return sink->particles(&draft.desc, sink->user);
}

skirl_result skl_builtin_define(const char *name, const skirl_allocator *allocator,
                                const skl_definition_sink *sink, skirl_error *error) {
    skl_nearest nearest = {.wanted = name};
    for (const skl_embedded *file = skl_builtin_effects; file->name; file++) {
        skl_nearest_offer(&nearest, file->name);
        if (!strstr(file->text, name)) {
            continue;
        }
        skirl_scene_desc source = {
            .text = file->text, .length = strlen(file->text), .allocator = *allocator};
        skl_document document;
        skl_document_open(&document, &source);
        const skl_node *block = find_block(document.text ? skl_parse(&document, 0) : NULL, name);
        skirl_result result = block ? define_block(&document, &source, block, sink, error)
                                    : skl_document_report(&document, &source, error);
        skl_document_close(&document);
        if (block || result != SKIRL_OK) {
            return result;
        }
    }
    return SKL_FAIL(error, SKIRL_ERROR_NOT_FOUND,
                    "no effect is named \"%.60s\"; the nearest built-in one is \"%s\"", name,
                    nearest.name);
}
