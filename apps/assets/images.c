/* PNG and JPEG, from a file or from within the last model. */
#include "loading.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define CHANNELS 4

typedef struct encoded_image {
    const stbi_uc *bytes;
    int count;
    void *owned;
} encoded_image;

/* Its path is the model's, then # and its number. */
static const struct aiTexture *find_embedded(const imported_model *model, const char *path) {
    size_t length = model && model->scene ? strlen(model->path.text) : 0;
    if (length == 0 || strncmp(path, model->path.text, length) != 0 || path[length] != '#') {
        return NULL;
    }
    unsigned long number = strtoul(path + length + 1, NULL, 10);
    return number < model->scene->mNumTextures ? model->scene->mTextures[number] : NULL;
}

static bool fetch(const scene_assets *assets, const char *path, encoded_image *image,
                  skirl_error *why) {
    const struct aiTexture *embedded = find_embedded(assets->model, path);
    if (embedded) {
        *image = (encoded_image){(const stbi_uc *)embedded->pcData, (int)embedded->mWidth};
        return true;
    }
    asset_path full;
    uint64_t bytes = 0;
    FILE *file = open_named(assets, path, &full, &bytes, why);
    if (!file) {
        return false;
    }
    image->bytes = image->owned = bytes < INT_MAX ? malloc(bytes + 1) : NULL;
    image->count = image->owned ? (int)fread(image->owned, 1, bytes, file) : 0;
    fclose(file);
    return image->owned || refuse(why, "its %.0f bytes are too many", (double)bytes);
}

/* Into the assets' `pixels`. Its header is checked first, so that a huge one is refused at once. */
static bool decode(scene_assets *assets, const encoded_image *image, bool is_heights,
                   skirl_image *size, skirl_error *why) {
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(image->bytes, image->count, &width, &height, NULL) &&
        (uint64_t)width * (uint64_t)height > SKIRL_MAX_IMAGE_PIXELS) {
        return refuse(why, "it is %d × %d; the limit is %u pixels", width, height,
                      SKIRL_MAX_IMAGE_PIXELS);
    }
    if (is_heights) {
        assets->pixels =
            stbi_load_16_from_memory(image->bytes, image->count, &width, &height, NULL, 1);
    } else {
        assets->pixels =
            stbi_load_from_memory(image->bytes, image->count, &width, &height, NULL, CHANNELS);
    }
    *size = (skirl_image){(uint32_t)width, (uint32_t)height, assets->pixels};
    return assets->pixels || refuse(why, "it is no sound PNG or JPEG: %s", stbi_failure_reason());
}

static bool load(scene_assets *assets, const char *path, bool is_heights, skirl_image *image,
                 skirl_error *why) {
    free(assets->pixels);
    assets->pixels = NULL;
    encoded_image encoded = {0};
    bool is_loaded =
        fetch(assets, path, &encoded, why) && decode(assets, &encoded, is_heights, image, why);
    free(encoded.owned);
    return is_loaded;
}

bool load_image(const char *path, skirl_image *image, skirl_error *why, void *user) {
    return load(user, path, false, image, why);
}

bool load_heights(const char *path, skirl_grey_image *image, skirl_error *why, void *user) {
    scene_assets *assets = user;
    skirl_image size = {0};
    bool is_loaded = load(assets, path, true, &size, why);
    *image = (skirl_grey_image){size.width, size.height, assets->pixels};
    return is_loaded;
}
