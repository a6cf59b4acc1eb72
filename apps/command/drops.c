#include "drops.h"

#include "messages.h"

/* A full cluster drops its faintest lights, so less than one cluster's worth in all is not seen. */
#define UNSEEN_LIGHTS 127U

static const struct {
    const char *name;
    const char *advice;
    uint32_t unseen; /* So many get no note. */
} kinds[DROPPED_KINDS] = {
    [DROPPED_TRIANGLES] = {"triangles",
                           "a view or an atlas of shadows draws at most 8388608, so objects or "
                           "their shadows are missing; use fewer copies or simpler models"},
    [DROPPED_LIGHTS] =
        {"lights",
         "that is summed over clusters, which hold 128 each (64 at the low tier, 256 at "
         "ultra in full or live quality), so the picture is darker and may show their edges; "
         "give lamps a shorter `range`, or use --without clusters, which is slow",
         UNSEEN_LIGHTS},
    [DROPPED_BLADES] = {"blades",
                        "there is room for 48000 at the low tier and up to 256000 at ultra, so "
                        "grass has bare patches; lower its `density`, or overlap fewer lawns"},
    [DROPPED_OCCLUDERS] = {"occluders",
                           "tracing takes 8192 moving objects and about 1000 meshes, so the rest "
                           "cast no traced shadows; give small ones `cast_shadows: false`"}};

skirl_result drops_count(stage_drops *drops, skirl_stage *stage) {
    skirl_stage_stats stats = {.size = sizeof stats};
    skirl_result result = skirl_stage_get_stats(stage, &stats);
    const uint32_t counts[DROPPED_KINDS] = {[DROPPED_TRIANGLES] = stats.dropped_triangles,
                                            [DROPPED_LIGHTS] = stats.dropped_lights,
                                            [DROPPED_BLADES] = stats.dropped_blades,
                                            [DROPPED_OCCLUDERS] = stats.dropped_occluders};
    for (int i = 0; i < DROPPED_KINDS; i++) {
        if (counts[i] > kinds[i].unseen && drops->most[i] <= kinds[i].unseen) {
            print_note("the stage dropped %u %s: %s", counts[i], kinds[i].name, kinds[i].advice);
        }
        drops->most[i] = counts[i] > drops->most[i] ? counts[i] : drops->most[i];
    }
    return result;
}

json_t *drops_as_json(const stage_drops *drops) {
    json_t *counts = json_object();
    for (int i = 0; i < DROPPED_KINDS; i++) {
        json_object_set_new(counts, kinds[i].name, json_integer(drops->most[i]));
    }
    return counts;
}
