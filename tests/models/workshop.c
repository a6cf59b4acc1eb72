#include "workshop.h"

#include "assets/assets.h"
#include "base/mesh.h"

#include <ftw.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEXT_BYTES 4096
#define SHEET_CELLS 8

char workshop_notes[8192];
int workshop_opened;
static char folder[] = "/tmp/skirl-models-XXXXXX";

int workshop_open(void) {
    return !mkdtemp(folder) || chdir(folder) != 0 || mkdir("set", S_IRWXU) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int workshop_close(void) {
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
}

void write_bytes(const char *path, const void *bytes, size_t count) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *format, ...) {
    char text[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    write_bytes(path, text, (size_t)length);
}

void write_image(const char *path, int width, int height, uint32_t color) {
    uint32_t *pixels = test_malloc((size_t)width * (size_t)height * sizeof *pixels);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = color;
    }
    assert_true(strstr(path, ".png") ? stbi_write_png(path, width, height, 4, pixels, 0)
                                     : stbi_write_jpg(path, width, height, 4, pixels, 95));
    test_free(pixels);
}

typedef struct cube_buffer {
    skirl_vec3 positions[24], normals[24];
    skl_vec2 uvs[24];
    uint32_t indices[36];
    uint8_t image[256];
} cube_buffer;

static void fill_cube(cube_buffer *cube) {
    static const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t square[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t i = 0; i < 24; i++) {
        skirl_vec3 normal = skl_scale(axes[i / 8], i & 4 ? -1 : 1);
        skirl_vec3 across = axes[(i / 8 + 1) % 3];
        skirl_vec3 corner = skl_add_scaled(skl_scale(normal, 0.5F), across, i & 1 ? 0.5F : -0.5F);
        cube->positions[i] =
            skl_add_scaled(corner, skl_cross(normal, across), i & 2 ? 0.5F : -0.5F);
        cube->normals[i] = normal;
        cube->uvs[i] = skl_box_uv(cube->positions[i], normal);
    }
    for (uint32_t i = 0; i < 36; i++) {
        cube->indices[i] = i / 6 * 4 + square[i % 6];
    }
}

static void keep_image(void *cube, void *bytes, int count) {
    assert_in_range(count, 1, sizeof((cube_buffer *)cube)->image);
    memcpy(((cube_buffer *)cube)->image, bytes, (size_t)count);
}

#define CUBE                                                                                       \
    "{\"primitives\": [{\"indices\": 3, \"attributes\": {\"POSITION\": 0, \"NORMAL\": 1, "         \
    "\"TEXCOORD_0\": 2}"
#define VIEW(offset, length)                                                                       \
    "{\"buffer\": 0, \"byteOffset\": " #offset ", \"byteLength\": " #length "}"
#define ACCESSOR(view, component, count, type)                                                     \
    "{\"bufferView\": " #view ", \"componentType\": " #component ", \"count\": " #count            \
    ", \"type\": \"" #type "\"}"

/* clang-format off */
static const char gltf[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
    "\"nodes\": [%s], %s,"
    "\"meshes\": [" CUBE ", \"material\": 0}]}," CUBE ", \"material\": 1}]}," CUBE "}]}],"
    "\"accessors\": [" ACCESSOR(0, 5126, 24, VEC3) "," ACCESSOR(1, 5126, 24, VEC3) ","
        ACCESSOR(2, 5126, 24, VEC2) "," ACCESSOR(3, 5125, 36, SCALAR) "],"
    "\"bufferViews\": [" VIEW(0, 288) "," VIEW(288, 288) "," VIEW(576, 192) "," VIEW(768, 144) ","
        VIEW(912, 256) "],"
    "\"buffers\": [{%s\"byteLength\": 1168}]}   ";
/* clang-format on */

void write_gltf(const char *path, const char *nodes, const char *rest) {
    cube_buffer cube = {0};
    fill_cube(&cube);
    assert_true(stbi_write_png_to_func(keep_image, &cube, 1, 1, 4, &(uint32_t){RED}, 0));
    if (!strstr(path, ".glb")) {
        write_bytes("set/cube.bin", &cube, sizeof cube);
        write_text(path, gltf, nodes, rest, "\"uri\": \"cube.bin\", ");
        return;
    }
    enum { HEAD = 5, MAGIC = 0x46546C67, JSON = 0x4E4F534A, BINARY = 0x4E4942 };
    uint32_t words[(TEXT_BYTES + sizeof cube) / 4 + HEAD + 2] = {MAGIC, 2, 0, 0, JSON};
    uint32_t text =
        (uint32_t)snprintf((char *)(words + HEAD), TEXT_BYTES, gltf, nodes, rest, "") / 4;
    words[2] = 4 * (HEAD + text + 2) + (uint32_t)sizeof cube;
    words[3] = 4 * text;
    words[HEAD + text] = sizeof cube;
    words[HEAD + text + 1] = BINARY;
    memcpy(words + HEAD + text + 2, &cube, sizeof cube);
    write_bytes(path, words, words[2]);
}

void write_sheet(const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (int cell = 0; cell < SHEET_CELLS * SHEET_CELLS; cell++) {
        static const int corners[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
        int row = cell / SHEET_CELLS;
        for (int i = 0; i < 4; i++) {
            double x = (double)(cell % SHEET_CELLS + corners[i][0]) / SHEET_CELLS;
            double z = (double)(row + corners[i][1]) / SHEET_CELLS;
            (void)fprintf(file, "v %g 0 %g\nvt %g %g\n", x - 0.5, z - 0.5, x,
                          z + (2 * row >= SHEET_CELLS));
        }
        (void)fputs("f -4/-4 -3/-3 -2/-2 -1/-1\n", file);
    }
    assert_int_equal(fclose(file), 0);
}

static void keep_note(const skirl_diagnostic *note, void *user) {
    (void)user;
    size_t length = strlen(workshop_notes);
    (void)snprintf(workshop_notes + length, sizeof workshop_notes - length, "%u:%u %s: %s\n",
                   note->line, note->column, note->id, note->message);
}

static void count_file(const char *path, void *user) {
    (void)path;
    (void)user;
    workshop_opened++;
}

skirl_scene *workshop_read(const char *format, ...) {
    char text[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    scene_assets assets = {"set/scene.holo", count_file};
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = text;
    desc.report = keep_note;
    desc.assets = assets_hooks(&assets);
    workshop_notes[0] = '\0';
    workshop_opened = 0;
    skirl_scene *scene = NULL;
    skirl_result result = skirl_scene_read(&desc, &scene, NULL);
    assets_release(&assets);
    if (result != SKIRL_OK) {
        fail_msg("%s", workshop_notes);
    }
    return scene;
}
