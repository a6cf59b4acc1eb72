/* The public calls on snapshots, and a running scene's section. A scene's text is not stored: only
 * how far it has got, and its handles. */
#include "archive/file.h"
#include "scene/body.h"
#include "skirl/snapshot.h"
#include "world/world.h"

#include <string.h>

#define SCENE(member) SKL_FIELD(skirl_scene, member)
SKL_LAYOUT(scene_layout, skirl_scene,
           sizeof(skl_document) + sizeof(skl_environment) + sizeof(skl_assets) + 384,
           SCENE(tick_rate), SCENE(ticks), SCENE(time));

/* What changes in each kind of item as a scene runs. Their other members come from the text. */
typedef struct item_row {
    size_t list;
    uint32_t field_count;
    skl_field fields[4];
} item_row;

#define LIST(name) offsetof(skirl_scene, name)
static const item_row item_rows[] = {
    {LIST(definitions), 1, {SKL_FIELD(skl_definition, effect)}},
    {LIST(emitters),
     4,
     {SKL_FIELD(skl_emitter, source.effect), SKL_FIELD(skl_emitter, instance),
      SKL_FIELD(skl_emitter, is_emitting), SKL_FIELD(skl_emitter, leg)}},
    {LIST(cues), 2, {SKL_FIELD(skl_cue, source.effect), SKL_FIELD(skl_cue, plays)}},
    {LIST(solids), 2, {SKL_FIELD(skl_solid, collider), SKL_FIELD(skl_solid, leg)}},
    {LIST(zones), 1, {SKL_FIELD(skl_zone, wind)}},
    {LIST(fluids), 1, {SKL_FIELD(skl_scene_fluid, handle)}},
    {LIST(taps), 2, {SKL_FIELD(skl_scene_tap, is_open), SKL_FIELD(skl_scene_tap, handle)}},
    {LIST(pushes), 1, {SKL_FIELD(skl_scene_push, cue.plays)}},
    {LIST(bodies), 1, {SKL_FIELD(skl_scene_body, leg)}},
    {LIST(acts), 1, {SKL_FIELD(skl_act, cue.plays)}},
    {LIST(reactions),
     2,
     {SKL_FIELD(skl_scene_reaction, source.effect), SKL_FIELD(skl_scene_reaction, handle)}},
};

static void archive_identity(skl_archive *archive, const skirl_scene *scene) {
    if (!archive->is_loading) {
        skl_archive_words(archive, (void *)scene->title, strlen(scene->title));
        skl_archive_words(archive, (void *)&scene->fingerprint, sizeof scene->fingerprint);
        return;
    }
    size_t length = 0;
    const char *title = skl_archive_take(archive, &length);
    const void *fingerprint = skl_archive_get(archive, sizeof scene->fingerprint);
    if (fingerprint && memcmp(fingerprint, &scene->fingerprint, sizeof scene->fingerprint) != 0) {
        bool is_namesake = length == strlen(scene->title) && !memcmp(title, scene->title, length);
        archive->result =
            SKL_FAIL(archive->error, SKIRL_ERROR_INVALID,
                     is_namesake ? "the snapshot is of the scene \"%.*s\" with other text or "
                                   "overrides, or other models: "
                                   "any edit since the save counts, even to a comment%.0s"
                                 : "the snapshot is of the scene \"%.*s\", and this is \"%.100s\"",
                     length < 100 ? (int)length : 100, title, scene->title);
    }
}

static void archive_items(skl_archive *archive, skirl_scene *scene) {
    for (const item_row *row = item_rows; row < item_rows + SKL_COUNT(item_rows); row++) {
        const skl_list *list = (const skl_list *)((const char *)scene + row->list);
        uint32_t count = skl_archive_number(archive, list->count, UINT32_MAX, "");
        skl_archive_check(archive, count == list->count, "a count of the scene's items");
        for (uint32_t i = 0; i < list->count; i++) {
            skl_archive_record(archive, &(skl_layout){row->fields, row->field_count},
                               list->items[i]);
        }
    }
    skl_archive_words(archive, scene->body_handles, scene->bodies.count * sizeof(skirl_body));
}

static void resume(void *object) {
    const skirl_scene *scene = object;
    for (uint32_t i = 0; i < scene->bodies.count; i++) {
        const skl_scene_body *body = scene->bodies.items[i];
        body->object->shown.body = *body->handle;
    }
    /* Until it first advances, a scene stands before its prewarming. */
    skl_scene_pose(scene,
                   scene->ticks > 0 ? scene->time + scene->environment.prewarm : scene->time);
}

static void archive_scene(skl_archive *archive, skirl_world *world, void *object) {
    skirl_scene *scene = object;
    skl_archive_section(archive, "SCEN");
    bool has_scene = skl_archive_number(archive, scene != NULL, 1, "the scene");
    if (!scene) {
        if (skl_archive_loads(archive)) {
            skl_archive_skip(archive);
        }
    } else if (has_scene) {
        archive_identity(archive, scene);
        skl_archive_record(archive, &scene_layout, scene);
        skl_archive_check(archive, scene->tick_rate == world->tick_rate, "the scene's clock");
        archive_items(archive, scene);
        SKL_ARCHIVE_SET(archive, scene->world, const skirl_world *, world);
        skl_archive_then(archive, resume, scene);
    } else if (skl_archive_ok(archive)) {
        archive->result = SKL_FAIL(archive->error, SKIRL_ERROR_INVALID,
                                   "the snapshot was saved without a scene; restore it with none");
    }
}

static skl_rider rider_of(const skirl_scene *scene) {
    return (skl_rider){archive_scene, (void *)scene};
}

static skirl_result check_saving(skirl_world *world, const skirl_scene *scene) {
    SKL_ENTER(world);
    return scene ? skl_scene_check_started(scene, world) : SKIRL_OK;
}

skirl_result skirl_snapshot_save(skirl_world *world, const skirl_scene *scene, void *buffer,
                                 size_t capacity, size_t *bytes) {
    SKL_TRY(check_saving(world, scene));
    return skl_world_save(world, rider_of(scene), buffer, capacity, bytes);
}

skirl_result skirl_snapshot_request(skirl_world *world, const skirl_scene *scene) {
    SKL_TRY(check_saving(world, scene));
    return skl_world_request_save(world, rider_of(scene));
}

skirl_result skirl_snapshot_restore(skirl_world *world, skirl_scene *scene, const void *data,
                                    size_t bytes) {
    SKL_ENTER(world);
    return skl_world_restore(world, rider_of(scene), data, bytes);
}

skirl_result skirl_snapshot_save_file(skirl_world *world, const skirl_scene *scene,
                                      const char *path) {
    size_t bytes = 0;
    SKL_TRY(skirl_snapshot_save(world, scene, NULL, 0, &bytes));
    SKL_TRY(SKL_REQUIRE(&world->error, path));
    void *data = skl_alloc(&world->allocator, bytes, 1);
    skirl_result result = data ? skirl_snapshot_save(world, scene, data, bytes, &bytes)
                               : SKL_OUT_OF_MEMORY(&world->error, "a snapshot");
    result = result == SKIRL_OK ? skl_write_file(path, data, bytes, &world->error) : result;
    skl_free(&world->allocator, data);
    return result;
}

/* The header is read first, so that a great file of another kind costs nothing to refuse. */
skirl_result skirl_snapshot_restore_file(skirl_world *world, skirl_scene *scene, const char *path) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, path));
    const skirl_allocator *allocator = &world->allocator;
    void *data = NULL;
    size_t bytes = 0;
    skirl_result result =
        skl_read_file(path, sizeof(skl_header), allocator, &data, &bytes, &world->error);
    uint64_t promised = result == SKIRL_OK ? skl_promised_length(data, bytes) : 0;
    if (promised >= sizeof(skl_header) && promised < UINT64_MAX) {
        skl_free(allocator, data);
        data = NULL;
        result = skl_read_file(path, promised + 1, allocator, &data, &bytes, &world->error);
    }
    result = result == SKIRL_OK ? skirl_snapshot_restore(world, scene, data, bytes) : result;
    skl_free(allocator, data);
    return result;
}
