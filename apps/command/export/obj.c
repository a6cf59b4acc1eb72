#include "obj.h"

#include "command/output.h"

#include <inttypes.h>

#define INNER_SUFFIX "_inner"
#define WATER_REFRACTION 1.333

/* Colours are linear, as Blender reads them. Pr and Pm are the usual extension for metal-rough
 * shading, and Ns is the roughness again for readers without it. */
static void write_material(FILE *file, const export_part *part, const char *suffix,
                           skirl_color color) {
    const skirl_body_look_desc *look = &part->look;
    float gloss = 1 - look->roughness;
    fprintf(file, "newmtl %s%s\nKd %.4g %.4g %.4g\nKe %.4g %.4g %.4g\n", part->name, suffix,
            color.r, color.g, color.b, look->emissive.r, look->emissive.g, look->emissive.b);
    fprintf(file, "Ks 0.5 0.5 0.5\nNs %.4g\nPr %.4g\nPm %.4g\nd %.4g\n", 1000 * gloss * gloss,
            look->roughness, look->metallic, look->color.a);
    if (part->fluid.id) {
        fprintf(file, "Ni %g\nTf 1 1 1\n", WATER_REFRACTION);
    }
    fputs("illum 2\n\n", file);
}

bool obj_write_materials(const char *path, const part_list *parts) {
    FILE *file = output_open(path);
    for (uint32_t i = 0; file && i < parts->count; i++) {
        const export_part *part = &parts->items[i];
        const skirl_body_look_desc *look = &part->look;
        write_material(file, part, "", look->color);
        if (part->breaks) {
            write_material(file, part, INNER_SUFFIX,
                           look->second_color.a > 0 ? look->second_color : look->color);
        }
    }
    return file && output_close(file, true);
}

/* The numbers that the next vertex and the next UV get. They run on through the file. */
typedef struct numbering {
    uint64_t vertex, uv;
} numbering;

static void write_faces(FILE *file, const export_part *part, const triangle_mesh *mesh,
                        numbering first, bool is_inner) {
    bool has_begun = false;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (mesh->triangles[i].is_inner != is_inner) {
            continue;
        }
        if (!has_begun) {
            fprintf(file, "usemtl %s%s\n", part->name, is_inner ? INNER_SUFFIX : "");
            has_begun = true;
        }
        putc('f', file);
        for (int corner = 0; corner < 3; corner++) {
            uint32_t index = mesh->triangles[i].corners[corner];
            uint64_t vertex = first.vertex + index;
            if (part->fluid.id) {
                fprintf(file, " %" PRIu64 "//%" PRIu64, vertex, vertex);
            } else {
                fprintf(file, " %" PRIu64 "/%" PRIu64 "/%" PRIu64, vertex, first.uv + index,
                        vertex);
            }
        }
        putc('\n', file);
    }
}

/* OBJ's v counts from the bottom of a picture. A liquid has no UVs. */
static void write_part(FILE *file, const export_part *part, const triangle_mesh *mesh,
                       numbering *next) {
    fprintf(file, "o %s\n", part->name);
    const mesh_vertex *end = mesh->vertices + mesh->vertex_count;
    for (const mesh_vertex *at = mesh->vertices; at < end; at++) {
        fprintf(file, "v %.7g %.7g %.7g\n", at->position.x, at->position.y, at->position.z);
    }
    for (const mesh_vertex *at = mesh->vertices; at < end && !part->fluid.id; at++) {
        fprintf(file, "vt %.6g %.6g\n", at->u, 1 - at->v);
    }
    for (const mesh_vertex *at = mesh->vertices; at < end; at++) {
        fprintf(file, "vn %.4f %.4f %.4f\n", at->normal.x, at->normal.y, at->normal.z);
    }
    fputs("s 1\n", file);
    write_faces(file, part, mesh, *next, false);
    write_faces(file, part, mesh, *next, true);
    next->vertex += mesh->vertex_count;
    next->uv += part->fluid.id ? 0 : mesh->vertex_count;
}

bool obj_write(const char *path, const scene_session *session, const part_list *parts) {
    FILE *file = output_open(path);
    if (!file) {
        return false;
    }
    fputs("mtllib " OBJ_MATERIALS "\n", file);
    triangle_mesh mesh = {0};
    numbering next = {1, 1};
    bool is_built = true;
    for (uint32_t i = 0; i < parts->count && is_built && !ferror(file); i++) {
        is_built = part_build(session, &parts->items[i], &mesh);
        if (is_built && mesh.triangle_count > 0) {
            write_part(file, &parts->items[i], &mesh, &next);
        }
    }
    mesh_release(&mesh);
    return output_close(file, is_built);
}
