/* Checking descs against their rows, and colours as text. */
#include "support/support.h"

#include "effects/definition.h"
#include "schema/color.h"

#include <math.h>
#include <string.h>

static void assert_invalid(const skirl_particles_desc *desc, const char *message) {
    skirl_error error;
    assert_int_equal(skl_particles_validate(desc, &error), SKIRL_ERROR_INVALID);
    assert_contains(error.message, message);
}

#define ASSERT_REFUSED(change, message)                                                            \
    do {                                                                                           \
        skirl_particles_desc desc = skirl_particles_defaults();                                    \
        change;                                                                                    \
        assert_invalid(&desc, message);                                                            \
    } while (0)

static void accepts_defaults_and_limits(void **state) {
    (void)state;
    skirl_particles_desc desc = skirl_particles_defaults();
    assert_int_equal(skl_particles_validate(&desc, NULL), SKIRL_OK);
    desc.velocity.spread = 3.14159265F;
    desc.lifetime = (skirl_range){0.001F, SKIRL_MAX_LIFETIME};
    desc.max_particles = SKIRL_MAX_PARTICLES;
    desc.sub_emitters[3] = (skirl_sub_emitter){0};
    assert_int_equal(skl_particles_validate(&desc, NULL), SKIRL_OK);
}

static void names_the_field_and_the_limit(void **state) {
    (void)state;
    ASSERT_REFUSED(desc.emission.rate = -1, "emission.rate is -1; it must be from 0 to 1000000000");
    ASSERT_REFUSED(desc.noise.octaves = 5, "noise.octaves is 5; it must be from 1 to 4");
    ASSERT_REFUSED(desc.velocity.spread = 25,
                   "velocity.spread is 25; it must be from 0 to 3.14159");
    ASSERT_REFUSED(desc.lifetime.min = 2, "lifetime has 1 after 2");
    ASSERT_REFUSED(desc.start_color.a = 2, "start_color is 2; it must be from 0 to 1");
    ASSERT_REFUSED(desc.renderer.mesh = SKIRL_PRIMITIVE_TORUS, "box, octahedron or icosahedron");
    ASSERT_REFUSED(desc.size_over_life.count = 9, "size_over_life.values has a count of 9");
    ASSERT_REFUSED((desc.size_over_life = (skirl_curve){2, {1, 0}}), "size_over_life.times");
    ASSERT_REFUSED((desc.sub_emitters[1] = (skirl_sub_emitter){"a"}), "sub_emitters[1].count is 0");
    ASSERT_REFUSED(desc.emission.burst_interval = 1e-9F, "must be 0, or at least 0.001");
}

/* A field that no row covers would let NaN into the simulation. */
static void refuses_nan_in_every_float(void **state) {
    (void)state;
#define AT(field) offsetof(skirl_particles_desc, field)
    static const size_t runs[][2] = {
        {AT(prewarm), AT(report_impacts)},
        {AT(lifetime), AT(size_over_life.smooth)},
        {AT(growth), AT(shape.surface)},
        {AT(velocity), AT(velocity.radial)},
        {AT(velocity.inherit), AT(noise.carries)},
        {AT(collision.bounce), AT(collision.has_floor)},
        {AT(collision.floor), AT(collision.floor) + 4},
        {AT(sub_emitters[0].inherit_size), AT(sub_emitters[0].inherit_velocity) + 4},
        {AT(ambient.radius), AT(renderer.stretch_along_path)},
        {AT(ribbon.width), AT(ribbon.lifetime) + 4}};
    for (size_t i = 0; i < sizeof runs / sizeof runs[0]; i++) {
        for (size_t offset = runs[i][0]; offset < runs[i][1]; offset += sizeof(float)) {
            skirl_particles_desc desc = skirl_particles_defaults();
            desc.color_over_life.count = desc.size_over_life.count = SKIRL_MAX_KEYS;
            desc.sub_emitters[0].system = "child";
            float nan = NAN;
            memcpy((char *)&desc + offset, &nan, sizeof nan);
            assert_invalid(&desc, "must be");
        }
    }
}

static void a_group_needs_a_part(void **state) {
    (void)state;
    skirl_error error;
    skirl_effect_desc desc = skirl_effect_defaults();
    assert_int_equal(skl_effect_validate(&desc, &error), SKIRL_ERROR_INVALID);
    desc.parts[2].system = "spark";
    assert_int_equal(skl_effect_validate(&desc, &error), SKIRL_OK);
    desc.parts[2].count_per_power = -1;
    assert_int_equal(skl_effect_validate(&desc, &error), SKIRL_ERROR_INVALID);
    assert_contains(error.message, "parts[2].count_per_power is -1");
}

static void reads_srgb_colours_as_linear(void **state) {
    (void)state;
    static const char *const oranges[] = {"#ffa500",          "#FFA500ff", "0xffa500",
                                          "ffa500",           "Orange",    "rgb(255, 165, 0)",
                                          "rgba(255,165,0,1)"};
    skirl_color color = {0};
    for (size_t i = 0; i < sizeof oranges / sizeof oranges[0]; i++) {
        assert_true(skl_parse_color(oranges[i], &color));
        assert_near(color.r, 1, 1e-7);
        assert_near(color.g, pow((165 / 255.0 + 0.055) / 1.055, 2.4), 1e-7);
        assert_near(color.b, 0, 0);
        assert_near(color.a, 1, 0);
    }
    assert_true(skl_parse_color("#0f08", &color));
    assert_near(color.a, 0x88 / 255.0, 1e-7);
    assert_false(skl_parse_color("#ff", &color));
    assert_false(skl_parse_color("#gggggg", &color));
    assert_false(skl_parse_color("rgb(1, 2", &color));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(accepts_defaults_and_limits),
                                       cmocka_unit_test(names_the_field_and_the_limit),
                                       cmocka_unit_test(refuses_nan_in_every_float),
                                       cmocka_unit_test(a_group_needs_a_part),
                                       cmocka_unit_test(reads_srgb_colours_as_linear)};
    return TEST_RUN(tests);
}
