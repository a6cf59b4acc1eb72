#include "scene/reference.h"

#include "base/alloc.h"
#include "effects/definition_read.h"
#include "scene/variation.h"

static const char introduction[] = "# Scene keys\n\n"
                                   "Every key that Skirl reads. [Scenes](scenes.md) explains the "
                                   "format. A key's first name is its\n"
                                   "C field's, where it has one. A module that is given a plain "
                                   "value passes it to its first key,\n"
                                   "so `shape: \"cone\"` is `shape { type: \"cone\" }`.\n\n"
                                   "This page is written from the reader's own tables:\n"
                                   "`SKIRL_UPDATE_DOCS=1 build/tests/bin/test_scene_keys`.\n";

void skl_describe_scene_keys(skl_page *page) {
    skl_particles_draft particles;
    skl_particles_draft_start(&particles, NULL);
    particles.desc = skirl_particles_defaults();
    skl_effect_draft effect;
    skl_effect_draft_start(&effect, NULL);
    skirl_wind_desc wind = skirl_wind_defaults();
    const skl_target sections[] = {{&skl_particles_module, &particles},
                                   {&skl_autoplay_module},
                                   {&skl_preset_module},
                                   {&skl_effect_module, &effect},
                                   {&skl_played_module},
                                   {&skl_cue_module},
                                   {&skl_layer_module},
                                   {&skl_wind_module, &wind},
                                   {&skl_frame_module},
                                   {&skl_path_module},
                                   {&skl_keyframes_module},
                                   {&skl_key_module},
                                   {&skl_shape_module},
                                   {&skl_material_module},
                                   {&skl_glow_module},
                                   {&skl_light_module},
                                   {&skl_camera_module},
                                   {&skl_aim_module},
                                   {&skl_environment_module}};
    skl_page_print(page, "%s", introduction);
    for (size_t i = 0; i < SKL_COUNT(sections); i++) {
        const skl_row *module = sections[i].module;
        skl_describe(page, module, sections[i].fields ? sections[i].fields : module->defaults);
    }
    skl_describe_instances(page);
    skl_describe_chance(page);
    skl_describe_land(page);
    skl_describe_fluid(page);
    skl_describe_taps(page);
    skl_describe_bodies(page);
    skl_describe_acts(page);
}
