#include "facts.h"

#include "parts.h"

#include <math.h>

static json_t *object_json(const scene_session *session, const skirl_scene_entry *entry) {
    skirl_color color = {0};
    bool has_mesh = false;
    if (entry->selection.fluid.id) {
        color = part_fluid_color(session, entry);
        has_mesh = session_fluid_stats(session->world, entry).type != SKIRL_FLUID_GAS;
    } else if (entry->body_count > 0) {
        skirl_body_info info = {.size = sizeof info};
        skirl_body_look_desc look = skirl_body_look_defaults();
        (void)skirl_body_get_info(session->world, entry->bodies[0], &info);
        (void)skirl_body_get_look(session->world, entry->bodies[0], &look);
        color = look.visible ? look.color : color;
        has_mesh = look.visible && info.kind != SKIRL_BODY_GRAINS && info.kind != SKIRL_BODY_CROWD;
    }
    return json_pack("{ss ss s[ffff] sb}", "name", entry->name, "kind", entry->kind, "color",
                     color.r, color.g, color.b, color.a, "mesh", has_mesh);
}

json_t *facts_of_sequence(const scene_session *session, double frame_rate) {
    json_t *objects = json_array();
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(session->scene, i, &entry); i++) {
        if (json_array_append_new(objects, object_json(session, &entry)) != 0) {
            json_decref(objects);
            return NULL;
        }
    }
    return json_pack("{sf ss ss so}", "fps", frame_rate, "up", "Y", "unit", "metre", "objects",
                     objects);
}

json_t *facts_of_frame(const scene_session *session) {
    skirl_camera camera = {.size = sizeof camera};
    skirl_scene_get_camera(session->scene, &camera);
    skirl_vec3 from = camera.position;
    skirl_vec3 to = camera.look_at;
    return json_pack("{s{s[fff] s[fff] sf}}", "camera", "position", from.x, from.y, from.z,
                     "look_at", to.x, to.y, to.z, "fov", camera.fov * 180 / M_PI);
}
