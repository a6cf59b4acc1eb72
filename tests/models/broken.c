/* Files that are missing, damaged or too large. */
#include "workshop.h"

#include "base/alloc.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static size_t read_bytes(const char *path, char *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t count = fread(bytes, 1, room - 1, file);
    assert_int_equal(fclose(file), 0);
    bytes[count] = '\0';
    return count;
}

static void write_altered(const char *path, const char *from, const char *to) {
    char text[4096];
    write_gltf(path, ONE_CUBE, TWO_PLAIN);
    read_bytes(path, text, sizeof text);
    const char *at = strstr(text, from);
    assert_non_null(at);
    write_text(path, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
}

static void assert_box_stands_in(const char *path, const char *cause) {
    skirl_scene *scene = workshop_read("object A @physics {\n  geometry: \"%s\" }", path);
    assert_contains(workshop_notes, "2:13 stand-in: the model");
    assert_contains(workshop_notes, cause);
    skirl_scene_object object = {.size = sizeof object};
    assert_true(skirl_scene_get_object(scene, 0, &object));
    assert_true(object.visible && !object.mesh && object.shape == SKIRL_PRIMITIVE_BOX);
    skirl_scene_destroy(scene);
}

void a_bad_model_gets_a_note_and_a_box(void **state) {
    (void)state;
    static const struct {
        const char *path, *text, *cause;
    } texts[] = {{"set/empty.obj", "", "not available"},
                 {"set/words.gltf", "Dear all,", "not available"},
                 {"set/points.obj", TRIANGLE "p 1 2 3\n", "no triangles"},
                 {"set/nan.obj", "v nan 0 0\n" TRIANGLE "f 1 3 4\n", "positions[0]"},
                 {"set/far.obj", "v 1e30 0 0\n" TRIANGLE "f 1 3 4\n", "positions[0]"},
                 {"set/flat.obj", TRIANGLE "v 2 0 0\nf 1 2 4\n", "any area"},
                 {"set/past.obj", TRIANGLE "f 1 2 99\n", "out of range"},
                 {"set/other.fbx", TRIANGLE, "must end in"}};
    static const struct {
        const char *from, *to, *cause;
    } changes[] = {{"\"count\": 24", "\"count\": 4000000000", "not available"},
                   {"\"count\": 36", "\"count\": 2000000000", "not available"},
                   {"\"byteLength\": 1168", "\"byteLength\": 99999999999", "not available"},
                   {"cube.bin", "gone.bin", "gone.bin"},
                   {"\"mesh\": 0", "\"mesh\": 9", "not available"},
                   {"\"mesh\": 0", "\"mesh\": 0, \"children\": [0]", "not available"},
                   {"\"mesh\": 0", "\"mesh\": 0, \"scale\": [0, 0, 0]", "any area"},
                   {"\"bufferView\": 0, ", "", "not available"}};
    for (size_t i = 0; i < SKL_COUNT(texts); i++) {
        write_text(texts[i].path, "%s", texts[i].text);
        assert_box_stands_in(texts[i].path + strlen("set/"), texts[i].cause);
    }
    for (size_t i = 0; i < SKL_COUNT(changes); i++) {
        write_altered("set/altered.gltf", changes[i].from, changes[i].to);
        assert_box_stands_in("altered.gltf", changes[i].cause);
    }
    assert_int_equal(mkdir("set/folder.glb", S_IRWXU) | mkfifo("set/pipe.obj", S_IRWXU), 0);
    assert_box_stands_in("folder.glb", "is not a file");
    assert_box_stands_in("pipe.obj", "is not a file");
    assert_box_stands_in("gone.glb", "cannot read set/gone.glb: No such file");

    /* This crashes assimp 5.2. A later one may read it. */
    write_text("set/headless.mtl", "Kd 1 1 1\nmap_Kd -s 1 1 1 gone.png\n");
    write_text("set/headless.obj", "mtllib headless.mtl\n" TRIANGLE "f 1 2 3\n");
    skirl_scene_destroy(workshop_read("object A { geometry: \"headless.obj\" }"));

    write_text("set/bare.obj", "mtllib gone.mtl\n" TRIANGLE "usemtl paint\nf 1 2 3\n");
    skirl_scene *scene = workshop_read("object A { geometry: \"bare.obj\" color: [1, 0, 0] }");
    assert_contains(workshop_notes, "gone.mtl cannot be read");
    assert_near(skl_scene_part_of(scene, 0, 0).look.color.r, 1, 0);
    skirl_scene_destroy(scene);
}

void a_model_cut_anywhere_is_noted(void **state) {
    (void)state;
    char bytes[4096];
    write_gltf("set/whole.glb", ONE_CUBE, TWO_PLAIN);
    size_t count = read_bytes("set/whole.glb", bytes, sizeof bytes);
    for (size_t length = 0; length < count; length += 1 + length / 8) {
        write_bytes("set/cut.glb", bytes, length);
        assert_box_stands_in("cut.glb", "not available");
    }
}

void a_bad_texture_gets_a_note_and_a_chequer(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"gone.png", "No such file"},
                                           {"cut.png", "no sound PNG or JPEG"},
                                           {"words.jpg", "no sound PNG or JPEG"},
                                           {"vast.png", "not available"}};
    char bytes[4096];
    write_image("set/whole.png", 64, 64, RED);
    size_t count = read_bytes("set/whole.png", bytes, sizeof bytes);
    write_bytes("set/cut.png", bytes, count / 2);
    write_text("set/words.jpg", "Dear all,");
    bytes[17] = bytes[21] = 1; /* Its header now says 65,600 a side. */
    write_bytes("set/vast.png", bytes, count);
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        skirl_scene *scene = workshop_read(
            "object A {\n  texture: \"%s\"\n  normal_map: \"lost.png\" }", cases[i][0]);
        assert_contains(workshop_notes, "2:12 stand-in: the texture");
        assert_contains(workshop_notes, cases[i][1]);
        assert_contains(workshop_notes, "3:15 stand-in: the texture \"lost.png\"");
        skl_scene_part part = skl_scene_part_of(scene, 0, 0);
        const skirl_image *chequer = &part.maps[SKIRL_MAP_COLOR]->plain;
        assert_int_not_equal(chequer->pixels[0], chequer->pixels[4 * (size_t)(chequer->width - 1)]);
        assert_null(part.maps[SKIRL_MAP_NORMAL]);
        skirl_scene_destroy(scene);
    }
}

void a_huge_texture_is_reduced(void **state) {
    (void)state;
    write_image("set/long.png", 40000, 3, BLUE);
    skirl_scene *scene = workshop_read("object A { texture: \"long.png\" }");
    assert_contains(workshop_notes,
                    "reduced: the texture \"long.png\" is 40000 × 3, past the limit of 4096");
    const skirl_image *image = &skl_scene_part_of(scene, 0, 0).maps[SKIRL_MAP_COLOR]->plain;
    assert_true(image->width == SKIRL_MAX_TEXTURE_SIZE && image->height == 3);
    assert_memory_equal(image->pixels + skl_image_bytes(image) - 4, &(uint32_t){BLUE}, 4);
    skirl_scene_destroy(scene);
}
