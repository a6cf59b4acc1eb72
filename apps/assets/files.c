/* Finding and opening the files that a scene names. */
#include "loading.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool refuse(skirl_error *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->message, sizeof why->message, format, arguments);
    va_end(arguments);
    return false;
}

bool path_beside(const char *base, const char *path, asset_path *joined, skirl_error *why) {
    bool is_absolute = path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
    size_t folder = is_absolute ? 0 : strlen(base);
    while (folder > 0 && base[folder - 1] != '/' && base[folder - 1] != '\\') {
        folder--;
    }
    if (folder + strlen(path) >= sizeof joined->text) {
        return refuse(why, "its path is past the limit of %d bytes", ASSET_PATH_BYTES - 1);
    }
    memcpy(joined->text, base, folder);
    memcpy(joined->text + folder, path, strlen(path) + 1);
    for (char *at = joined->text + folder; *at; at++) {
        *at = (char)(*at == '\\' ? '/' : *at);
    }
    return true;
}

bool path_ends_with(const char *path, const char *ending) {
    const char *at = strrchr(path, '.');
    while (at && *at && tolower((unsigned char)*at) == *ending) {
        at++;
        ending++;
    }
    return at && !*at && !*ending;
}

FILE *open_asset(const scene_assets *assets, const char *path, uint64_t *bytes, skirl_error *why) {
    if (assets->hear) {
        assets->hear(path, assets->user);
    }
    struct stat status;
    bool is_there = stat(path, &status) == 0;
    if (is_there && (status.st_mode & S_IFMT) != S_IFREG) {
        refuse(why, "%s is not a file", path);
        return NULL;
    }
    FILE *file = is_there ? fopen(path, "rb") : NULL;
    if (!file) {
        refuse(why, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    *bytes = (uint64_t)status.st_size;
    return file;
}

FILE *open_named(const scene_assets *assets, const char *path, asset_path *full, uint64_t *bytes,
                 skirl_error *why) {
    return path_beside(assets->scene_path, path, full, why)
               ? open_asset(assets, full->text, bytes, why)
               : NULL;
}

skirl_asset_hooks assets_hooks(scene_assets *assets) {
    return (skirl_asset_hooks){load_model, load_image, load_heights, assets};
}

void assets_release(scene_assets *assets) {
    release_model(assets);
    free(assets->pixels);
    assets->pixels = NULL;
}
