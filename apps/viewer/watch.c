/* It looks at the path, and holds no handle: many editors save by replacing the file. */
#include "watch.h"

#define LOOK_MS 8

/* How long a change must have stood still. A file that is empty or gone is most likely in the
 * middle of a save. */
#define WRITTEN_MS LOOK_MS
#define EMPTY_MS 500
#define ASSET_MS 150 /* An exporter takes a while, and writes several files. */

/* The coarsest file times are two seconds apart. For so long after a change, a second one may leave
 * the same times and size, and only the text tells. */
#define AMBIGUOUS_MS 2500

static bool has_text(const SDL_PathInfo *info) {
    return info->type == SDL_PATHTYPE_FILE && info->size > 0;
}

static bool same_info(const SDL_PathInfo *a, const SDL_PathInfo *b) {
    return a->type == b->type && a->size == b->size && a->modify_time == b->modify_time &&
           a->create_time == b->create_time;
}

static Uint32 sum_text(const char *path, const SDL_PathInfo *info) {
    size_t length = 0;
    bool can_read = has_text(info) && info->size <= SKIRL_MAX_SCENE_BYTES;
    void *text = can_read ? SDL_LoadFile(path, &length) : NULL;
    Uint32 checksum = text ? SDL_murmur3_32(text, length, 0) : 0;
    SDL_free(text);
    return checksum;
}

/* `last` is NULL if its checksum is not to be trusted. A pipe cannot be read twice, and so counts
 * as no file. */
static file_mark look(const char *path, const file_mark *last) {
    file_mark mark = {0};
    if (!SDL_GetPathInfo(path, &mark.info) || mark.info.type != SDL_PATHTYPE_FILE) {
        return (file_mark){0};
    }
    bool is_same = last && same_info(&mark.info, &last->info);
    mark.checksum = is_same ? last->checksum : sum_text(path, &mark.info);
    return mark;
}

typedef struct watched_asset {
    struct watched_asset *next;
    SDL_PathInfo info;
    char path[];
} watched_asset;

static SDL_PathInfo info_of(const char *path) {
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) ? info : (SDL_PathInfo){0};
}

void watch_add_asset(file_watch *watch, const char *path) {
    SDL_LockMutex(watch->lock);
    watched_asset *asset = watch->assets;
    while (asset && SDL_strcmp(asset->path, path) != 0) {
        asset = asset->next;
    }
    size_t bytes = SDL_strlen(path) + 1;
    asset = asset ? NULL : SDL_malloc(sizeof *asset + bytes);
    if (asset) {
        asset->next = watch->assets;
        asset->info = info_of(path);
        SDL_memcpy(asset->path, path, bytes);
        watch->assets = asset;
    }
    SDL_UnlockMutex(watch->lock);
}

void watch_forget_assets(file_watch *watch) {
    SDL_LockMutex(watch->lock);
    while (watch->assets) {
        watched_asset *next = watch->assets->next;
        SDL_free(watch->assets);
        watch->assets = next;
    }
    SDL_UnlockMutex(watch->lock);
}

static bool assets_have_changed(file_watch *watch) {
    bool have_changed = false;
    SDL_LockMutex(watch->lock);
    for (watched_asset *asset = watch->assets; asset; asset = asset->next) {
        SDL_PathInfo info = info_of(asset->path);
        have_changed |= !same_info(&info, &asset->info);
        asset->info = info;
    }
    SDL_UnlockMutex(watch->lock);
    return have_changed;
}

static int keep_watch(void *user) {
    file_watch *watch = user;
    file_mark last = watch->first;
    Uint64 changed_at = SDL_GetTicks();
    Uint64 unchanged_at = changed_at;
    Uint64 still_ms = 0;
    bool is_pending = false;
    while (!SDL_GetAtomicInt(&watch->must_stop)) {
        Uint64 looked_at = SDL_GetTicks();
        file_mark mark = look(watch->path, looked_at - changed_at > AMBIGUOUS_MS ? &last : NULL);
        bool is_asset = assets_have_changed(watch);
        if (is_asset || !same_info(&mark.info, &last.info) || mark.checksum != last.checksum) {
            SDL_SetAtomicU32(&watch->saved_at, (Uint32)unchanged_at);
            last = mark;
            changed_at = looked_at;
            still_ms = is_asset ? ASSET_MS : WRITTEN_MS;
            is_pending = true;
        } else if (is_pending &&
                   looked_at - changed_at >= (has_text(&mark.info) ? still_ms : EMPTY_MS)) {
            is_pending = false;
            SDL_AddAtomicInt(&watch->saves, 1);
            SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_USER});
        }
        unchanged_at = looked_at;
        SDL_Delay(LOOK_MS);
    }
    return 0;
}

bool watch_start(file_watch *watch, const char *path) {
    watch->path = path;
    watch->first = look(path, NULL);
    watch->lock = SDL_CreateMutex();
    watch->thread = watch->lock ? SDL_CreateThread(keep_watch, "watch", watch) : NULL;
    return watch->thread || fail("cannot watch %s: %s", path, SDL_GetError());
}

void watch_stop(file_watch *watch) {
    SDL_SetAtomicInt(&watch->must_stop, 1);
    SDL_WaitThread(watch->thread, NULL);
    watch_forget_assets(watch);
    SDL_DestroyMutex(watch->lock);
}

bool watch_has_save(file_watch *watch) {
    return SDL_GetAtomicInt(&watch->saves) != watch->saves_taken;
}

double watch_take_save(file_watch *watch) {
    watch->saves_taken = SDL_GetAtomicInt(&watch->saves);
    Uint32 saved_at = SDL_GetAtomicU32(&watch->saved_at);
    Uint32 age_ms = (Uint32)SDL_GetTicks() - saved_at;
    return now_seconds() - (double)age_ms / SDL_MS_PER_SECOND;
}
