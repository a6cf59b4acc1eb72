/* A core with effects only reads no scene, so no snapshot is given one, and nothing reaches these.
 */
#include "scene/reader.h"

skirl_result skl_scene_check_started(const skirl_scene *scene, skirl_world *world) {
    (void)scene;
    (void)world;
    return SKIRL_ERROR_ORDER;
}

void skl_scene_pose(const skirl_scene *scene, double time) {
    (void)scene;
    (void)time;
}
