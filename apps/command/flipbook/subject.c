#include "subject.h"

#include "command/messages.h"
#include "command/scene_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LOOKS_A_SECOND 20
#define MOST_LOOKS 200 /* What is still there after so many goes on for ever. */
#define FADED_SHARE 0.02

/* An engine adds its own bloom. */
static const char studio[] =
    "environment { ambient_light: 0.6, ambient_color: \"#ffffff\", bloom: 0, vignette: 0 }\n"
    "light Sun { type: \"directional\", position: [-3, 5, 3], color: \"#ffffff\" }\n";

static bool define_effects(skirl_world *world, const command_options *options) {
    skirl_scene *scene = scene_file_read(options, NULL);
    bool is_defined = scene && world_ok(world, skirl_scene_define(scene, world));
    skirl_scene_destroy(scene);
    return is_defined;
}

static bool open_effect(flipbook_subject *subject, const command_options *options) {
    scene_session *session = &subject->session;
    if (!options->effect && options->overrides.count > 0) {
        return fail("--set changes a scene, and %s is a built-in effect", subject->name);
    }
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = studio;
    desc.length = strlen(studio);
    skirl_error error;
    if (skirl_scene_read(&desc, &session->scene, &error) != SKIRL_OK) {
        return fail("%s", error.message);
    }
    if (!session_start(session, options, true) ||
        (options->effect && !define_effects(session->world, options))) {
        return false;
    }
    skirl_world *world = session->world;
    skirl_effect effect = {0};
    skirl_play_desc play = skirl_play_defaults();
    return world_ok(world, skirl_effect_find(world, subject->name, &effect)) &&
           world_ok(world, skirl_effect_play(world, effect, &play, NULL));
}

bool subject_open(flipbook_subject *subject, const command_options *options) {
    scene_session *session = &subject->session;
    subject->name = options->effect ? options->effect : options->operands.items[0];
    subject->is_effect = options->effect || scene_file_names_effect(subject->name);
    bool is_open =
        subject->is_effect ? open_effect(subject, options) : session_open(session, options, true);
    if (!is_open) {
        return false;
    }
    skirl_stage_desc desc = options_stage_desc(options);
    desc.quality = options_quality(options, session->world);
    desc.width = desc.height = 1;
    desc.backdrop = SKIRL_BACKDROP_HOLDOUT;
    return session_advance(session, subject->start) && session_save(session, &subject->beginning) &&
           world_ok(session->world, skirl_stage_create(session->world, &desc, &subject->stage));
}

void subject_close(flipbook_subject *subject) {
    free(subject->beginning.data);
    skirl_stage_destroy(subject->stage);
    session_close(&subject->session);
}

bool subject_rewind(flipbook_subject *subject) {
    scene_session *session = &subject->session;
    return world_ok(session->world,
                    skirl_snapshot_restore(session->world, session->scene, subject->beginning.data,
                                           subject->beginning.bytes));
}

/* Fluids and bodies do not fade. */
static void add_cover(const skirl_particle *particle, void *cover) {
    bool lasts = particle->fluid.id || particle->body.id;
    *(double *)cover += lasts ? INFINITY : particle->size * particle->size * particle->color.a;
}

bool subject_find_length(flipbook_subject *subject, double *seconds) {
    skirl_world *world = subject->session.world;
    double most = 0;
    int last_seen = 0;
    for (int look = 0; look <= MOST_LOOKS && isfinite(most); look++) {
        double cover = 0;
        if (!session_capture(&subject->session, subject->start + (double)look / LOOKS_A_SECOND) ||
            !world_ok(world, skirl_capture_visit(world, (skirl_selection){0}, add_cover, &cover))) {
            return false;
        }
        most = fmax(most, cover);
        last_seen = cover >= FADED_SHARE * most ? look : last_seen;
    }
    bool ends = isfinite(most) && last_seen < MOST_LOOKS;
    *seconds = ends ? (last_seen + 1.0) / LOOKS_A_SECOND : 0;
    return subject_rewind(subject);
}

bool subject_show(flipbook_subject *subject, uint32_t frame) {
    scene_session *session = &subject->session;
    return session_advance(session, subject->start + frame / subject->frame_rate) &&
           world_ok(session->world, skirl_stage_show_scene(subject->stage, session->scene));
}
