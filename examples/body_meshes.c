/* A game draws a flag and a crate with its own renderer. Each frame it reads the flag's vertices
 * and the crate's transform. Here the "renderer" prints the flag, seen from the front. */
#include "check.h"

#include <string.h>

#define COLUMNS 24
#define ROWS 16
#define SCREEN_WIDTH 60
#define SCREEN_HEIGHT 16

enum { FLAG, CRATE, BODIES };

static void make_bodies(skirl_world *world, skirl_body bodies[BODIES]) {
    const skirl_pin corners[] = {{.vertex = 0}, {.vertex = COLUMNS - 1}};
    skirl_cloth_desc flag = skirl_cloth_defaults();
    flag.columns = COLUMNS;
    flag.rows = ROWS;
    flag.scale = (skirl_vec3){1.8F, 1, 1};
    flag.pins = corners;
    flag.pin_count = 2;
    skirl_rigid_desc crate = skirl_rigid_defaults();
    crate.position.x = 5;
    check(world, skirl_cloth_create(world, &flag, &bodies[FLAG]));
    check(world, skirl_rigid_create(world, &crate, &bodies[CRATE]));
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

static void play(skirl_world *world) {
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

    make_bodies(world, bodies);
    skirl_mesh_counts counts = {0};
    check(world, skirl_bodies_count_meshes(world, bodies, BODIES, &counts));
    for (int frame = 0; frame < 80; frame++) {
        check(world, skirl_world_step(world, 1.0 / 144));
        check(world, skirl_bodies_fill_arrays(world, &mesh));
    }
    draw(&mesh, counts.indices);
}

int main(void) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    skirl_world *world = create_world(&desc);
    play(world);
    skirl_world_destroy(world);
    return 0;
}
