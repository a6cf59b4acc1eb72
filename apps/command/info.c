/* skirl info */
#include "messages.h"
#include "session.h"

#include <inttypes.h>
#include <stdlib.h>

typedef const char *(*name_source)(uint32_t index);

typedef struct machine_facts {
    bool has_adapter;
    skirl_device_info adapter;
    skirl_error adapter_error;
    skirl_stats chosen; /* Of a world with the command line's tier and back end. */
    skirl_stats automatic;
} machine_facts;

static const char *const adapter_kinds[] = {
    [SKIRL_ADAPTER_SOFTWARE] = "software",
    [SKIRL_ADAPTER_INTEGRATED] = "integrated",
    [SKIRL_ADAPTER_DISCRETE] = "discrete",
};

static json_t *names_json(name_source name) {
    json_t *names = json_array();
    for (uint32_t i = 0; name(i); i++) {
        json_array_append_new(names, json_string(name(i)));
    }
    return names;
}

static json_t *adapter_json(const skirl_device_info *adapter) {
    return json_pack("{ss ss ss ss sI sI sI sb}", "name", adapter->name, "driver", adapter->driver,
                     "graphics_api", adapter->graphics_api, "kind", adapter_kinds[adapter->kind],
                     "max_buffer_bytes", (json_int_t)adapter->max_buffer_bytes, "max_texture_size",
                     (json_int_t)adapter->max_texture_size, "max_groups",
                     (json_int_t)adapter->max_groups, "timestamps", adapter->timestamps);
}

static bool print_as_json(const machine_facts *facts) {
    const skirl_stats *stats = &facts->chosen;
    json_t *limits = json_pack("{sI sI sI}", "particles", (json_int_t)SKIRL_MAX_PARTICLES,
                               "scene_bytes", (json_int_t)SKIRL_MAX_SCENE_BYTES, "scene_nesting",
                               (json_int_t)SKIRL_MAX_SCENE_NESTING);
    return print_json(json_pack(
        "{ss so so ss sI ss ss ss ss ss ss so so}", "version", SKIRL_VERSION, "adapter",
        facts->has_adapter ? adapter_json(&facts->adapter) : json_null(), "limits", limits,
        "instruction_set", skirl_kernel_name(stats->kernel), "threads", (json_int_t)stats->threads,
        "backend", skirl_backend_name(stats->backend), "backend_reason", stats->backend_reason,
        "tier", skirl_tier_name(stats->tier), "tier_reason", stats->tier_reason, "auto_tier",
        skirl_tier_name(facts->automatic.tier), "auto_tier_reason", facts->automatic.tier_reason,
        "scenes", names_json(skirl_builtin_scene_name), "effects",
        names_json(skirl_builtin_effect_name)));
}

static void print_names(const char *heading, name_source name) {
    printf("%-16s", heading);
    for (uint32_t i = 0; name(i); i++) {
        printf(" %s", name(i));
    }
    putchar('\n');
}

static void print_as_text(const machine_facts *facts) {
    const skirl_device_info *adapter = &facts->adapter;
    const skirl_stats *stats = &facts->chosen;
    printf("version          %s\n", SKIRL_VERSION);
    if (facts->has_adapter) {
        printf("adapter          %s\n", adapter->name);
        printf("adapter kind     %s\n", adapter_kinds[adapter->kind]);
        printf("graphics API     %s, %s\n", adapter->graphics_api, adapter->driver);
        printf("device limits    buffers of %" PRIu64 " MiB, textures of %u pixels a side\n",
               adapter->max_buffer_bytes >> 20, adapter->max_texture_size);
    } else {
        printf("adapter          none: %s\n", facts->adapter_error.message);
    }
    printf("limits           %u particles, scenes of %u MiB and %d levels\n", SKIRL_MAX_PARTICLES,
           SKIRL_MAX_SCENE_BYTES >> 20, SKIRL_MAX_SCENE_NESTING);
    printf("instruction set  %s, %u threads\n", skirl_kernel_name(stats->kernel), stats->threads);
    printf("back end         %s: %s\n", skirl_backend_name(stats->backend), stats->backend_reason);
    printf("tier             %s: %s\n", skirl_tier_name(stats->tier), stats->tier_reason);
    printf("auto tier        %s: %s\n", skirl_tier_name(facts->automatic.tier),
           facts->automatic.tier_reason);
    print_names("scenes", skirl_builtin_scene_name);
    print_names("effects", skirl_builtin_effect_name);
}

int run_info(const command_options *options) {
    machine_facts facts = {.adapter.size = sizeof facts.adapter};
    skirl_device_desc desc = skirl_device_defaults();
    desc.timestamps = true;
    skirl_device *device = NULL;
    facts.has_adapter = skirl_device_open(&desc, &device, &facts.adapter_error) == SKIRL_OK;
    skirl_device_get_info(device, &facts.adapter);

    skirl_world_desc world_desc = options_world_desc(options);
    world_desc.device = device;
    skirl_world *chosen = session_create_world(&world_desc);
    world_desc.tier = SKIRL_TIER_AUTO;
    skirl_world *automatic = chosen ? session_create_world(&world_desc) : NULL;
    bool is_done = automatic != NULL;
    if (is_done) {
        facts.chosen = session_stats(chosen);
        facts.automatic = session_stats(automatic);
        if (options->json) {
            is_done = print_as_json(&facts);
        } else {
            print_as_text(&facts);
        }
    }
    skirl_world_destroy(automatic);
    skirl_world_destroy(chosen);
    skirl_device_release(device);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
