/* Flattens a model's tree of nodes into one part for each material. */
#include "loading.h"

#include <stdlib.h>
#include <string.h>

/* Rows of an affine transform. */
typedef struct transform {
    float rows[3][4];
} transform;

typedef struct tree_walk {
    imported_model *model;
    bool fills; /* Else it only counts. */
    uint64_t vertices, triangles;
} tree_walk;

static transform child_of(const transform *parent, const struct aiMatrix4x4 *own) {
    const float rows[3][4] = {{own->a1, own->a2, own->a3, own->a4},
                              {own->b1, own->b2, own->b3, own->b4},
                              {own->c1, own->c2, own->c3, own->c4}};
    transform child;
    for (int row = 0; row < 3; row++) {
        const float *above = parent->rows[row];
        for (int column = 0; column < 4; column++) {
            child.rows[row][column] = above[0] * rows[0][column] + above[1] * rows[1][column] +
                                      above[2] * rows[2][column] + (column == 3 ? above[3] : 0);
        }
    }
    return child;
}

static skirl_vec3 moved(const transform *by, struct aiVector3D at) {
    float to[3];
    for (int row = 0; row < 3; row++) {
        const float *own = by->rows[row];
        to[row] = own[0] * at.x + own[1] * at.y + own[2] * at.z + own[3];
    }
    return (skirl_vec3){to[0], to[1], to[2]};
}

/* Its inverse transpose, but for a positive factor. True if it mirrors. */
static bool turn_normals(const transform *by, transform *turn) {
    *turn = (transform){0};
    for (int row = 0; row < 3; row++) {
        const float *next = by->rows[(row + 1) % 3];
        const float *last = by->rows[(row + 2) % 3];
        for (int i = 0; i < 3; i++) {
            turn->rows[row][i] =
                next[(i + 1) % 3] * last[(i + 2) % 3] - next[(i + 2) % 3] * last[(i + 1) % 3];
        }
    }
    const float *first = by->rows[0];
    bool mirrors = moved(turn, (struct aiVector3D){first[0], first[1], first[2]}).x < 0;
    for (int i = 0; mirrors && i < 9; i++) {
        turn->rows[i / 3][i % 3] *= -1;
    }
    return mirrors;
}

/* assimp's v runs up. Points and lines are left out. */
static void add_mesh(const struct aiMesh *mesh, const transform *by, imported_part *part) {
    transform turn;
    bool mirrors = turn_normals(by, &turn);
    bool has_set = part->uv_set > 0 && part->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS;
    const struct aiVector3D *uvs = mesh->mTextureCoords[has_set ? part->uv_set : 0];
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (unsigned i = 0; face->mNumIndices == 3 && i < 3; i++) {
            part->indices[3 * part->triangle_count + i] =
                (uint32_t)part->vertex_count + face->mIndices[mirrors ? 2 - i : i];
        }
        part->triangle_count += face->mNumIndices == 3;
    }
    part->lacks_normals |= !mesh->mNormals;
    for (unsigned i = 0; i < mesh->mNumVertices; i++, part->vertex_count++) {
        part->positions[part->vertex_count] = moved(by, mesh->mVertices[i]);
        if (mesh->mNormals) {
            part->normals[part->vertex_count] = moved(&turn, mesh->mNormals[i]);
        }
        if (uvs) {
            part->uvs[2 * part->vertex_count] = uvs[i].x;
            part->uvs[2 * part->vertex_count + 1] = 1 - uvs[i].y;
        }
    }
}

static void visit(tree_walk *walk, const struct aiNode *node, const transform *parent) {
    transform own = child_of(parent, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = walk->model->scene->mMeshes[node->mMeshes[i]];
        imported_part *part = &walk->model->by_material[mesh->mMaterialIndex];
        if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) {
            continue;
        }
        walk->vertices += mesh->mNumVertices;
        walk->triangles += mesh->mNumFaces;
        if (walk->fills) {
            add_mesh(mesh, &own, part);
        } else {
            part->vertex_count += mesh->mNumVertices;
            part->triangle_count += mesh->mNumFaces;
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        visit(walk, node->mChildren[i], &own);
    }
}

static tree_walk walk_tree(imported_model *model, bool fills) {
    const transform none = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    tree_walk walk = {model, fills};
    if (model->scene->mRootNode) {
        visit(&walk, model->scene->mRootNode, &none);
    }
    return walk;
}

static bool make_room(imported_part *part) {
    part->positions = calloc(part->vertex_count, sizeof *part->positions);
    part->normals = calloc(part->vertex_count, sizeof *part->normals);
    part->uvs = calloc(part->vertex_count, 2 * sizeof *part->uvs);
    part->indices = calloc(part->triangle_count, 3 * sizeof *part->indices);
    part->vertex_count = part->triangle_count = 0;
    return part->positions && part->normals && part->uvs && part->indices;
}

static skirl_model_part plain_part(const imported_part *part) {
    skirl_model_part plain = {{part->positions, part->uvs, (uint32_t)part->vertex_count,
                               part->indices, (uint32_t)part->triangle_count},
                              part->lacks_normals ? NULL : part->normals,
                              part->look.size > 0 ? &part->look : NULL};
    memcpy((void *)plain.maps, (const void *)part->maps, sizeof plain.maps);
    return plain;
}

static bool flatten(imported_model *model, skirl_model *plain, skirl_error *why) {
    uint32_t materials = model->scene->mNumMaterials;
    model->by_material = calloc(materials + 1, sizeof *model->by_material);
    model->parts = calloc(materials + 1, sizeof *model->parts);
    if (!model->by_material || !model->parts) {
        return refuse(why, "out of memory");
    }
    tree_walk counted = walk_tree(model, false);
    if (counted.triangles == 0) {
        return refuse(why, "it has no triangles");
    }
    if (counted.vertices > SKIRL_MAX_MODEL_VERTICES ||
        counted.triangles > SKIRL_MAX_MODEL_TRIANGLES) {
        return refuse(why, "it has %.0f vertices and %.0f triangles; the limits are %u and %u",
                      (double)counted.vertices, (double)counted.triangles, SKIRL_MAX_MODEL_VERTICES,
                      SKIRL_MAX_MODEL_TRIANGLES);
    }
    for (uint32_t i = 0; i < materials; i++) {
        imported_part *part = &model->by_material[i];
        if (part->triangle_count > 0) {
            import_look(model, i, part);
            if (!make_room(part)) {
                return refuse(why, "out of memory");
            }
        }
    }
    walk_tree(model, true);
    *plain = (skirl_model){model->parts};
    for (uint32_t i = 0; i < materials; i++) {
        if (model->by_material[i].triangle_count > 0) {
            model->parts[plain->part_count++] = plain_part(&model->by_material[i]);
        }
    }
    return true;
}

bool load_model(const char *path, skirl_model *model, skirl_error *why, void *user) {
    scene_assets *assets = user;
    release_model(assets);
    asset_path full;
    uint64_t bytes = 0;
    FILE *file = open_named(assets, path, &full, &bytes, why);
    if (!file) {
        return false;
    }
    fclose(file);
    bool is_obj = path_ends_with(path, ".obj");
    if (!is_obj && !path_ends_with(path, ".gltf") && !path_ends_with(path, ".glb")) {
        return refuse(why, "its name must end in .gltf, .glb or .obj");
    }
    imported_model *own = assets->model = calloc(1, sizeof *own);
    if (!own) {
        return refuse(why, "out of memory");
    }
    own->is_obj = is_obj;
    if (!path_beside("", path, &own->path, why) || !assimp_import(assets, full.text, why) ||
        !flatten(own, model, why)) {
        return false;
    }
    if (own->missing_mtl.text[0] && !own->has_mtl) {
        refuse(why, "%.150s cannot be read; the object's look stands in for its materials",
               own->missing_mtl.text);
    }
    return true;
}

void release_model(scene_assets *assets) {
    imported_model *model = assets->model;
    if (!model) {
        return;
    }
    for (uint32_t i = 0; model->by_material && i < model->scene->mNumMaterials; i++) {
        imported_part *part = &model->by_material[i];
        free(part->positions);
        free(part->normals);
        free(part->uvs);
        free(part->indices);
        for (int map = 0; map < SKIRL_MAX_MAPS; map++) {
            free(part->maps[map]);
        }
    }
    if (model->scene) {
        assimp.aiReleaseImport(model->scene);
    }
    free(model->by_material);
    free(model->parts);
    free(model);
    assets->model = NULL;
}
