/* A scene's hooks for models and images, which the command and the viewer share. */
#ifndef APPS_ASSETS_ASSETS_H
#define APPS_ASSETS_ASSETS_H

#include "skirl/models.h"

/* Hears of each file before it is read, whether it is there or not. */
typedef void asset_hearer(const char *path, void *user);

typedef struct scene_assets {
    const char *scene_path; /* Other paths start from its folder. */
    asset_hearer *hear;     /* May be NULL. */
    void *user;

    void *pixels;                 /* Of the last image. */
    struct imported_model *model; /* The last. */
} scene_assets;

skirl_asset_hooks assets_hooks(scene_assets *assets);

/* Once the scene has been read. */
void assets_release(scene_assets *assets);

#endif
