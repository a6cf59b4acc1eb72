/* Sweeps against single solids, compared with geometry. */
#include "base/alloc.h"
#include "fields/fixture.h"

#define SKIN_TOLERANCE 3.0e-4 /* Metres: the skin, along a path that meets it at a slant. */
#define GOLDEN_RATIO 1.6180339887

static const skirl_vec3 zero = {0, 0, 0};

typedef struct known_hit {
    skirl_primitive shape;
    skirl_vec3 size, from, to;
    float radius;
    skirl_vec3 position, normal;
} known_hit;

static const known_hit known_hits[] = {
    {SKIRL_PRIMITIVE_BOX, {2, 4, 6}, {0, 9, 1}, {0, -9, 1}, 0.5F, {0, 2.5F, 1}, {0, 1, 0}},
    {SKIRL_PRIMITIVE_BOX, {2, 2, 2}, {1.3F, 9, 0}, {1.3F, 0, 0}, 0.5F, {1.3F, 1.4F, 0}, {3, 4, 0}},
    {SKIRL_PRIMITIVE_BOX, {9, 1e-4F, 9}, {1, 99, 1}, {1, -99, 1}, 0, {1, 0, 1}, {0, 1, 0}},
    {SKIRL_PRIMITIVE_PLANE, {9, 1, 9}, {0, 1, 0}, {2, -1, 0}, 0, {1, 0, 0}, {0, 1, 0}},
    {SKIRL_PRIMITIVE_PLANE, {9, 1, 9}, {0, -1, 0}, {2, 1, 0}, 0, {1, 0, 0}, {0, -1, 0}},
    {SKIRL_PRIMITIVE_PLANE, {9, 1, 9}, {1, 0, 1}, {1, -1, 1}, 0.25F, {1, 0.25F, 1}, {0, 1, 0}},
    {SKIRL_PRIMITIVE_SPHERE, {8, 8, 8}, {3, 9, 0}, {3, -9, 0}, 1, {3, 4, 0}, {3, 4, 0}},
    {SKIRL_PRIMITIVE_SPHERE, {10, 5, 1}, {3, 9, 0}, {3, -9, 0}, 0, {3, 2, 0}, {3, 8, 0}},
    {SKIRL_PRIMITIVE_CYLINDER, {8, 2, 8}, {3, 0, 9}, {3, 0, 0}, 1, {3, 0, 4}, {3, 0, 4}},
    {SKIRL_PRIMITIVE_CYLINDER, {8, 2, 8}, {3, -9, 0}, {3, 9, 0}, 1, {3, -2, 0}, {0, -1, 0}},
    {SKIRL_PRIMITIVE_CONE, {6, 4, 6}, {9, 0, 0}, {0, 0, 0}, 0.4F, {2, 0, 0}, {4, 3, 0}},
    {SKIRL_PRIMITIVE_CONE, {6, 4, 6}, {0, 9, 0}, {0, 0, 0}, 0.5F, {0, 2.5F, 0}, {0, 1, 0}},
    {SKIRL_PRIMITIVE_CAPSULE, {1, 4, 1}, {0.3F, 9, 0}, {0.3F, 0, 0}, 0, {0.3F, 1.9F, 0}, {3, 4, 0}},
    {SKIRL_PRIMITIVE_TORUS, {8, 8, 8}, {0, 0, 0}, {9, 0, 0}, 0.5F, {1.5F, 0, 0}, {-1, 0, 0}},
    {SKIRL_PRIMITIVE_TORUS, {8, 8, 8}, {3.6F, 9, 0}, {3.6F, -9, 0}, 0, {3.6F, 0.8F, 0}, {3, 4, 0}},
    {SKIRL_PRIMITIVE_OCTAHEDRON, {6, 6, 6}, {1, 9, 1}, {1, 0, 1}, 0, {1, 1, 1}, {1, 1, 1}},
};

static void test_known_hits_at_any_pose(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t i = 0; i < SKL_COUNT(known_hits) * 8; i++) {
        const known_hit *known = &known_hits[i / 8];
        /* A turn would round a start that lies exactly on a plane to either side of it. */
        bool on_plane = known->shape == SKIRL_PRIMITIVE_PLANE && known->from.y == 0;
        skl_pose pose = i % 8 && !on_plane ? draw_pose(&seed, 50) : pose_at(0, 0, 0);
        skl_colliders *colliders = new_colliders();
        add_collider(colliders, known->shape, pose, known->size);
        skl_contact contact;
        assert_true(skl_sweep(tick_colliders(colliders), skl_point_to_vec3(pose.position),
                              skl_rotate(pose.rotation, known->from),
                              skl_rotate(pose.rotation, known->to), known->radius, &contact));
        skirl_vec3 position = skl_rotate(pose.rotation, known->position);
        skirl_vec3 normal = skl_rotate(pose.rotation, skl_normalize(known->normal, zero));
        assert_near(skl_length(skl_sub(contact.position, position)), 0, SKIN_TOLERANCE);
        assert_near(skl_length(skl_sub(contact.normal, normal)), 0, 1e-3);
        skl_colliders_destroy(colliders);
    }
}

/* A face is three corners that are each an edge apart. `p` is in a solid one unit across. */
static bool inside_icosahedron(const double p[3]) {
    double corners[12][3] = {{0}};
    for (int i = 0; i < 12; i++) {
        corners[i][(i / 4 + 1) % 3] = i % 2 ? 1 : -1;
        corners[i][(i / 4 + 2) % 3] = i / 2 % 2 ? GOLDEN_RATIO : -GOLDEN_RATIO;
    }
    /* The nearest three corners span the face that the point is under. */
    double sum[3] = {0};
    for (int taken = 0; taken < 3; taken++) {
        int best = 0;
        double best_along = 0;
        for (int i = 0; i < 12; i++) {
            double along = corners[i][0] * p[0] + corners[i][1] * p[1] + corners[i][2] * p[2];
            best = along > best_along ? i : best;
            best_along = fmax(along, best_along);
        }
        for (int axis = 0; axis < 3; axis++) {
            sum[axis] += corners[best][axis] / (6 * hypot(1, GOLDEN_RATIO));
            corners[best][axis] = 0;
        }
    }
    return (p[0] - sum[0]) * sum[0] + (p[1] - sum[1]) * sum[1] + (p[2] - sum[2]) * sum[2] <= 0;
}

static bool inside(skirl_primitive shape, skirl_vec3 size, skirl_vec3 point) {
    double p[3] = {point.x / size.x, point.y / size.y, point.z / size.z};
    double across = hypot(p[0], p[2]);
    double cap = fmin(fminf(size.x, size.z) / size.y, 1);
    switch (shape) {
    case SKIRL_PRIMITIVE_SPHERE:
        return hypot(across, p[1]) < 0.5;
    case SKIRL_PRIMITIVE_CYLINDER:
        return across < 0.5 && fabs(p[1]) < 0.5;
    case SKIRL_PRIMITIVE_CONE:
        return p[1] > -0.5 && across < (0.5 - p[1]) / 2;
    case SKIRL_PRIMITIVE_CAPSULE:
        return hypot(across, fmax(fabs(p[1]) - (1 - cap) / 2, 0) / cap) < 0.5;
    case SKIRL_PRIMITIVE_TORUS:
        return hypot(across - 0.375, p[1]) < 0.125;
    case SKIRL_PRIMITIVE_OCTAHEDRON:
        return fabs(p[0]) + fabs(p[1]) + fabs(p[2]) < 0.5;
    case SKIRL_PRIMITIVE_ICOSAHEDRON:
        return inside_icosahedron(p);
    default:
        return fmax(fmax(fabs(p[0]), fabs(p[1])), fabs(p[2])) < 0.5;
    }
}

/* Returns whether it hit. The way to a hit is clear, and the solid lies just behind it. */
static bool check_path(const skl_collider_table *table, skirl_primitive shape, skirl_vec3 size,
                       skirl_vec3 from, skirl_vec3 to) {
    const int samples = 200;
    skl_contact contact = {.share = 1};
    bool hit = skl_sweep(table, zero, from, to, 0, &contact);
    for (int i = 0; i <= samples; i++) {
        float share = contact.share * (float)i / (float)samples;
        assert_false(inside(shape, size, skl_mix3(from, to, share)));
    }
    if (hit) {
        assert_true(skl_dot(contact.normal, skl_sub(to, from)) < 0);
        skirl_vec3 behind = skl_add_scaled(contact.position, contact.normal, -1e-3F);
        assert_true(inside(shape, size, behind) || inside(shape, size, skl_scale(behind, 0.995F)));
    }
    return hit;
}

static void test_stretched_solids_stop_every_path_that_enters_them(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < PRIMITIVE_COUNT * 8; round++) {
        skirl_primitive shape = (skirl_primitive)(round / 8);
        if (shape == SKIRL_PRIMITIVE_PLANE) {
            continue;
        }
        skirl_vec3 size = draw_vec3(&seed, 0.3F, 6);
        skl_colliders *colliders = new_colliders();
        add_collider(colliders, shape, pose_at(0, 0, 0), size);
        const skl_collider_table *table = tick_colliders(colliders);
        int hits = 0;
        for (int i = 0; i < 200; i++) {
            skirl_vec3 from = skl_mul(draw_vec3(&seed, -1, 1), size);
            skirl_vec3 to = skl_mix3(from, skl_mul(draw_vec3(&seed, -0.5F, 0.5F), size), 2);
            hits += !inside(shape, size, from) && check_path(table, shape, size, from, to);
        }
        assert_in_range(hits, 40, 199);
        skl_colliders_destroy(colliders);
    }
}

static void test_free_paths(void **state) {
    (void)state;
    static const known_hit misses[] = {
        {SKIRL_PRIMITIVE_BOX, {2, 2, 2}, {0, 0.9F, 0}, {0, -9, 0}, 0.1F},     /* From inside. */
        {SKIRL_PRIMITIVE_SPHERE, {2, 2, 2}, {0, 0, 0}, {0, -9, 0}, 0.1F},     /* Its centre. */
        {SKIRL_PRIMITIVE_BOX, {2, 2, 2}, {0, 1.05F, 0}, {0, 1.06F, 0}, 0.1F}, /* Leaving. */
        {SKIRL_PRIMITIVE_BOX, {2, 2, 2}, {-1, 1.1001F, 0}, {1, 1.1001F, 0}, 0.1F}, /* Sliding. */
        {SKIRL_PRIMITIVE_TORUS, {8, 8, 8}, {0, 9, 0}, {0, -9, 0}, 1.9F},           /* The hole. */
        {SKIRL_PRIMITIVE_PLANE, {2, 1, 2}, {1.01F, 1, 0}, {1.01F, -1, 0}, 0},
        {SKIRL_PRIMITIVE_SPHERE, {10, 0.1F, 10}, {4.5F, 1, 4.5F}, {4.5F, -1, 4.5F}, 0.5F},
    };
    for (size_t i = 0; i < SKL_COUNT(misses); i++) {
        skl_colliders *colliders = new_colliders();
        add_collider(colliders, misses[i].shape, pose_at(0, 0, 0), misses[i].size);
        skl_contact contact;
        assert_false(skl_sweep(tick_colliders(colliders), zero, misses[i].from, misses[i].to,
                               misses[i].radius, &contact));
        skl_colliders_destroy(colliders);
    }
}

static void test_a_solid_with_no_size_along_an_axis_still_stops_a_path(void **state) {
    (void)state;
    for (int shape = 0; shape < PRIMITIVE_COUNT; shape++) {
        skl_colliders *colliders = new_colliders();
        add_collider(colliders, (skirl_primitive)shape, pose_at(0, 0, 0), (skirl_vec3){8, 0, -8});
        skl_contact contact;
        assert_true(skl_sweep(tick_colliders(colliders), (skirl_vec3){3, 0, 0},
                              (skirl_vec3){0, 1, 0}, (skirl_vec3){0, -1, 0}, 0, &contact));
        assert_near(contact.position.y, 0, SKIN_TOLERANCE);
        skl_colliders_destroy(colliders);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_known_hits_at_any_pose),
        cmocka_unit_test(test_stretched_solids_stop_every_path_that_enters_them),
        cmocka_unit_test(test_free_paths),
        cmocka_unit_test(test_a_solid_with_no_size_along_an_axis_still_stops_a_path),
    };
    return TEST_RUN(tests);
}
