/* `particles` blocks, and the traits that define particles on an object. */
#include "scene/reader.h"

#include "effects/definition_read.h"
#include "effects/demand.h"

#include <stdio.h>
#include <string.h>

#define LENT_KEYS "color opacity emissive_intensity"
#define TRAIT_SIZE 0.2F /* Metres. A trait seldom says, and is seen from across a scene. */

typedef struct particles_keys {
    skl_particles_draft draft;
    skirl_effect_desc group; /* That the draft is the first part of, if it has parts. */
    skl_layer_keys layer;
    bool plays;
} particles_keys;

static skl_preset plain_preset(void) {
    return (skl_preset){skirl_particles_defaults(), skirl_effect_defaults()};
}

static void start_keys(particles_keys *keys, const skl_preset *preset) {
    skl_particles_draft_start_from(&keys->draft, &preset->particles);
    keys->group = preset->group;
    keys->layer = *(const skl_layer_keys *)skl_layer_module.defaults;
    keys->plays = true;
}

static void read_keys(skl_reader *reader, skl_block *block, const skl_trait *trait,
                      particles_keys *keys) {
    skl_particles_draft *draft = &keys->draft;
    const char *preset = NULL;
    skl_target targets[6] = {{0}};
    skl_target *next = targets;
    if (skl_names_have(trait->names, "particle")) {
        *next++ = (skl_target){&skl_preset_module, (void *)&preset};
    }
    if (draft->base.ambient.enabled) {
        *next++ = (skl_target){&skl_layer_module, &keys->layer};
    }
    *next++ = (skl_target){&skl_autoplay_module, &keys->plays};
    if (draft->base.ambient.enabled) {
        *next++ = (skl_target){skl_find_row(skl_particles_module.rows, "ambient"), draft};
    }
    *next = (skl_target){&skl_particles_module, draft};
    skl_read_trait(reader, block, trait, targets);
    if (draft->base.ambient.enabled) {
        if (draft->desc.emission.rate > 0) {
            skl_note(reader->document, block->node->place, "skipped-key",
                     "a layer of rain or fog has a `count`, so `rate` has no effect on it");
            draft->desc.emission.rate = 0;
        }
        skl_apply_layer(reader, &keys->layer, draft);
    }
    skl_particles_draft_finish(reader->document, block->node->place, draft);
}

/* A group finds its parts by name, so its changed part gets one that no other has. */
static skl_definition *add_group(skl_reader *reader, const particles_keys *keys,
                                 skl_definition *part) {
    char name[96];
    (void)snprintf(name, sizeof name, "%.60s#%u", keys->group.parts[0].system,
                   reader->scene->definitions.count);
    skl_definition *group = skl_add_definition(reader, part->block);
    if (group) {
        group->is_group = true;
        group->desc.group = keys->group;
        group->desc.group.name = part->desc.particles.name;
        part->desc.particles.name = skl_store_text(reader->store, name, strlen(name));
        group->desc.group.parts[0].system = part->desc.particles.name;
    }
    return group;
}

static bool is_recolored(const skl_particles_draft *draft) {
    skirl_color now = draft->desc.start_color;
    skirl_color was = draft->base.start_color;
    return now.r != was.r || now.g != was.g || now.b != was.b;
}

/* Defines them, with an emitter that plays them from the block's frame. */
static skl_emitter *add_particles(skl_reader *reader, const skl_block *block, const char *trait,
                                  const particles_keys *keys) {
    bool is_group = keys->group.parts[0].system != NULL;
    skl_definition *definition = skl_add_definition(reader, block);
    if (definition) {
        definition->desc.particles = keys->draft.desc;
        definition = is_group ? add_group(reader, keys, definition) : definition;
    }
    skl_emitter *emitter = definition ? skl_add_emitter(reader, block, trait) : NULL;
    if (!emitter) {
        return NULL;
    }
    emitter->source.definition = definition;
    emitter->is_silent = !keys->plays;
    if (is_group && is_recolored(&keys->draft)) {
        emitter->source.play.color = keys->draft.desc.start_color;
    }
    skl_place_layer(&keys->layer, emitter);
    return emitter;
}

/* `@burst(20)` is a burst count, but `@burst` alone makes a one-shot. */
static void read_burst_trait(skl_block *block, skl_particles_draft *draft) {
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        if (node->kind == SKL_NODE_TRAIT && !node->first && skl_node_is(node, "burst")) {
            draft->said.loop = node;
            item->is_read = draft->plays_once = true;
        }
    }
}

void skl_read_particles(skl_reader *reader, skl_block *block) {
    static const skl_trait trait = {SKL_PARTICLE_TRAITS, "particle_", .is_own = true};
    skl_preset preset = plain_preset();
    skl_find_preset(reader, block, &preset);
    preset.particles.name = block->name;
    particles_keys keys;
    start_keys(&keys, &preset);
    read_burst_trait(block, &keys.draft);
    read_keys(reader, block, &trait, &keys);
    skl_read_frame(reader, block);
    skl_settle_frame(reader, block);
    skl_emitter *emitter = add_particles(reader, block, "", &keys);
    if (emitter) {
        emitter->is_block = true;
        emitter->plays = keys.plays;
        emitter->source.play.scale = skl_clamp(
            fabsf(block->frame->scale.y), (float)SKL_MIN_PLAY_SCALE, (float)SKL_MAX_PLAY_SCALE);
    }
    skl_read_rest(reader, block);
}

/* An object of type "particles" is a cloud, and its own `spread` is how wide. */
static void read_cloud(skl_reader *reader, skl_block *block, skirl_particles_desc *desc) {
    static const skl_row rows[] = {{"spread", SKL_NUMBER, 0, NULL, 0, SKL_MAX_LENGTH, "m"}, {0}};
    static const skl_row module = {"object", SKL_MODULE, .rows = rows};
    float width = 1;
    skl_read_items(reader, block, (skl_target[]){{&module, &width}, {0}});
    desc->shape.type = SKIRL_SHAPE_SPHERE;
    desc->shape.radius = width / 2;
    desc->velocity.spread = (float)SKL_PI;
}

/* An object that is not drawn has a scale only to say where particles are born. */
static void fill_host(const skl_host *host, skirl_shape *shape) {
    skirl_vec3 size = host->size;
    if (!host->has_shape && (size.x != 1 || size.y != 1 || size.z != 1)) {
        float most = (float)SKL_MAX_LENGTH;
        shape->type = SKIRL_SHAPE_BOX;
        shape->size = (skirl_vec3){skl_min(fabsf(size.x), most), skl_min(fabsf(size.y), most),
                                   skl_min(fabsf(size.z), most)};
    }
}

/* No other instance can share this pool, and a scene may have thousands of such objects. */
static void fit_pool(skirl_particles_desc *desc) {
    const skirl_emission *emission = &desc->emission;
    bool is_steady =
        emission->burst_count == 0 && emission->rate_over_distance == 0 && !desc->ambient.enabled;
    float alive = emission->rate * (desc->lifetime.max + 1) + 2;
    if (desc->max_particles == 0 && is_steady && alive < SKL_LEAST_OWN_CAPACITY) {
        desc->max_particles = (uint32_t)alive;
    }
}

void skl_read_particle_trait(skl_reader *reader, skl_block *block, const skl_host *host) {
    skl_trait trait = {SKL_PARTICLE_TRAITS, "particle_", host->has_shape ? NULL : LENT_KEYS};
    skl_preset preset = plain_preset();
    bool is_plain = !skl_find_preset(reader, block, &preset);
    if (is_plain) {
        preset.particles.start_size = (skirl_range){TRAIT_SIZE, TRAIT_SIZE};
        fill_host(host, &preset.particles.shape);
    }
    if (host->is_cloud) {
        read_cloud(reader, block, &preset.particles);
    }
    particles_keys keys;
    start_keys(&keys, &preset);
    keys.draft.is_trait = is_plain;
    read_keys(reader, block, &trait, &keys);
    fit_pool(&keys.draft.desc);
    add_particles(reader, block, "particle", &keys);
}

void skl_read_layer_trait(skl_reader *reader, skl_block *block, const skl_host *host,
                          const char *name) {
    skl_trait trait = {name, NULL, host->has_shape ? NULL : "color opacity"};
    skl_preset preset = plain_preset();
    if (skl_load_preset(reader, name, &preset)) {
        particles_keys keys;
        start_keys(&keys, &preset);
        read_keys(reader, block, &trait, &keys);
        add_particles(reader, block, name, &keys);
    }
}
