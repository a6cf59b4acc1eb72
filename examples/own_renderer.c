/* A game draws a flag and a crate with its own renderer. Each frame it reads the flag's vertices
 * and the crate's transform. Here the "renderer" prints the flag, seen from the front. */
#include <skirl/skirl.h>

#include <stdio.h>
#include <string.h>

#define COLUMNS 24
#define ROWS 16
#define SCREEN_WIDTH 60
#define SCREEN_HEIGHT 16

enum { FLAG, CRATE, BODIES };

static skirl_result make_bodies(skirl_world *world, skirl_body bodies[BODIES]) {
    const skirl_pin corners[] = {{.vertex = 0}, {.vertex = COLUMNS - 1}};
    skirl_cloth_desc flag = skirl_cloth_defaults();
    flag.columns = COLUMNS;
    flag.rows = ROWS;
    flag.scale = (skirl_vec3){1.8F, 1, 1};
    flag.pins = corners;
    flag.pin_count = 2;
    skirl_rigid_desc crate = skirl_rigid_defaults();
    crate.position.x = 5;
    skirl_result result = skirl_cloth_create(world, &flag, &bodies[FLAG]);
    return result == SKIRL_OK ? skirl_rigid_create(world, &crate, &bodies[CRATE]) : result;
}

/* A dot at each triangle's first corner, shaded by its normal. */
static void draw(const skirl_mesh_arrays_desc *mesh, uint32_t index_count) {
    char screen[SCREEN_HEIGHT][SCREEN_WIDTH];
    memset(screen, ' ', sizeof screen);
    for (uint32_t i = 0; i < index_count; i += 3) {
        const skirl_body_vertex *vertex = &mesh->vertices[mesh->indices[i]];
        int x = (int)(SCREEN_WIDTH / 2.0F + 13 * vertex->position.x);
        int y = (int)(-11 * vertex->position.y);
        if (x >= 0 && x < SCREEN_WIDTH && y >= 0 && y < SCREEN_HEIGHT) {
            screen[y][x] = ".:+#"[(int)(3.9F * vertex->normal.z * vertex->normal.z)];
        }
    }
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        printf("%.*s\n", SCREEN_WIDTH, screen[y]);
    }
    printf("The crate has fallen to %.2f m.\n", mesh->transforms[0].position.y);
}

static skirl_result play(skirl_world *world) {
    static skirl_body_vertex vertices[COLUMNS * ROWS];
    static uint32_t indices[6 * COLUMNS * ROWS];
    skirl_piece_transform crate;
    skirl_body bodies[BODIES];
    skirl_mesh_arrays_desc mesh = skirl_mesh_arrays_defaults();
    mesh.bodies = bodies;
    mesh.body_count = BODIES;
    mesh.vertices = vertices;
    mesh.vertex_capacity = COLUMNS * ROWS;
    mesh.indices = indices;
    mesh.index_capacity = 6 * COLUMNS * ROWS;
    mesh.transforms = &crate;
    mesh.transform_capacity = 1;

    skirl_mesh_counts counts = {.size = sizeof counts};
    skirl_result result = make_bodies(world, bodies);
    result =
        result == SKIRL_OK ? skirl_bodies_count_meshes(world, bodies, BODIES, &counts) : result;
    for (int frame = 0; result == SKIRL_OK && frame < 80; frame++) {
        result = skirl_world_step(world, 1.0 / 144);
        result = result == SKIRL_OK ? skirl_bodies_fill_arrays(world, &mesh) : result;
    }
    if (result == SKIRL_OK) {
        draw(&mesh, counts.indices);
    }
    return result;
}

int main(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    skirl_world *world = NULL;
    skirl_error error;
    if (skirl_world_create(&desc, &world, &error) != SKIRL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    skirl_result result = play(world);
    if (result != SKIRL_OK) {
        fprintf(stderr, "%s\n", skirl_world_error(world)->message);
    }
    skirl_world_destroy(world);
    return result != SKIRL_OK;
}
