/* What the files of this folder share. */
#ifndef APPS_ASSETS_LOADING_H
#define APPS_ASSETS_LOADING_H

#include "assets.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>
#include <stdio.h>

#define ASSET_PATH_BYTES 4096

typedef struct asset_path {
    char text[ASSET_PATH_BYTES];
} asset_path;

/* The triangles of one material, with every node's transform worked in. */
typedef struct imported_part {
    skirl_vec3 *positions, *normals;
    float *uvs;
    uint32_t *indices;
    uint64_t vertex_count, triangle_count;
    bool lacks_normals;
    int uv_set;
    skirl_mesh_look_desc look;
    char *maps[SKIRL_MAX_MAPS];
} imported_part;

typedef struct imported_model {
    asset_path path; /* As the scene says it. */
    bool is_obj;
    bool has_mtl;
    asset_path missing_mtl;
    const struct aiScene *scene;
    imported_part *by_material;
    skirl_model_part *parts;
} imported_model;

/* files.c */

/* Always false. */
bool refuse(skirl_error *why, const char *format, ...);

/* `path`, with its backslashes turned, from the folder of `base` unless it is absolute. */
bool path_beside(const char *base, const char *path, asset_path *joined, skirl_error *why);
bool path_ends_with(const char *path, const char *ending);

/* NULL unless it is a plain file, since a pipe or a device may never end. */
FILE *open_asset(const scene_assets *assets, const char *path, uint64_t *bytes, skirl_error *why);

/* The same, by the path that the scene gives, from which `full` is made. */
FILE *open_named(const scene_assets *assets, const char *path, asset_path *full, uint64_t *bytes,
                 skirl_error *why);

/* images.c */
bool load_image(const char *path, skirl_image *image, skirl_error *why, void *user);
bool load_heights(const char *path, skirl_grey_image *image, skirl_error *why, void *user);

/* models.c */
bool load_model(const char *path, skirl_model *model, skirl_error *why, void *user);
void release_model(scene_assets *assets);

/* looks.c. It leaves the part as it is if the file says nothing of that material. */
void import_look(const imported_model *model, uint32_t material, imported_part *part);

/* assimp.c */

typedef struct assimp_calls {
    const struct aiScene *(*aiImportFileEx)(const char *, unsigned, struct aiFileIO *);
    void (*aiReleaseImport)(const struct aiScene *);
    const char *(*aiGetErrorString)(void);
    enum aiReturn (*aiGetMaterialFloatArray)(const struct aiMaterial *, const char *, unsigned,
                                             unsigned, ai_real *, unsigned *);
    enum aiReturn (*aiGetMaterialIntegerArray)(const struct aiMaterial *, const char *, unsigned,
                                               unsigned, int *, unsigned *);
    enum aiReturn (*aiGetMaterialString)(const struct aiMaterial *, const char *, unsigned,
                                         unsigned, struct aiString *);
} assimp_calls;

/* They may be called once a file has been imported. */
extern assimp_calls assimp;

/* Fills the model's `scene`. */
bool assimp_import(scene_assets *assets, const char *path, skirl_error *why);

#endif
