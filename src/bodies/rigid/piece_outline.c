/* The primitives as rigid pieces: their faces, and where their mass is. */
#include "base/maths.h"
#include "bodies/place.h"
#include "bodies/rigid/piece_polytope.h"

#define SIDES 24U     /* Round a cylinder or a cone. */
#define MERIDIANS 16U /* Round what curves both ways... */
#define PARALLELS 3U  /* ...which has so many on either side of its equator. */

/* The normal is that of a solid with radii of 1, and `radii` stretch it. */
static void cut_stretched(skl_polytope *solid, skirl_vec3 normal, float distance,
                          skirl_vec3 radii) {
    skirl_vec3 gradient = {normal.x / radii.x, normal.y / radii.y, normal.z / radii.z};
    skl_polytope_cut(solid, gradient, distance, false);
}

static void cut_octants(skl_polytope *solid, skirl_vec3 normal, float distance, skirl_vec3 radii) {
    for (uint32_t i = 0; i < 8; i++) {
        skirl_vec3 signs = {i & 1 ? -1.0F : 1.0F, i & 2 ? -1.0F : 1.0F, i & 4 ? -1.0F : 1.0F};
        cut_stretched(solid, skl_mul(normal, signs), distance, radii);
    }
}

/* A ball of those radii, swept along y and round a ring by these multiples of them. */
static void cut_swept_ball(skl_polytope *solid, skirl_vec3 radii, float straight, float ring) {
    for (uint32_t parallel = 0; parallel <= PARALLELS; parallel++) {
        skl_vec2 rise = skl_circle((float)parallel / (4 * (PARALLELS + 1)));
        for (uint32_t meridian = 0; meridian <= MERIDIANS / 4; meridian++) {
            skl_vec2 round = skl_circle((float)meridian / MERIDIANS);
            cut_octants(solid, (skirl_vec3){round.x * rise.x, rise.y, round.y * rise.x},
                        1 + straight * rise.y + ring * rise.x, radii);
        }
    }
}

static void cut_sides(skl_polytope *solid, float lean, float distance, skirl_vec3 radii) {
    for (uint32_t side = 0; side < SIDES; side++) {
        skl_vec2 round = skl_circle((float)side / SIDES);
        cut_stretched(solid, (skirl_vec3){round.x, lean, round.y}, distance, radii);
    }
}

static void cut_icosahedron(skl_polytope *solid, skirl_vec3 radii) {
    float diagonal = SKL_ICOSAHEDRON_DIAGONAL;
    cut_octants(solid, (skirl_vec3){diagonal, diagonal, diagonal}, SKL_ICOSAHEDRON_INRADIUS, radii);
    skirl_vec3 normal = {0, SKL_ICOSAHEDRON_LONG, SKL_ICOSAHEDRON_SHORT};
    for (uint32_t cycle = 0; cycle < 3; cycle++) {
        cut_octants(solid, normal, SKL_ICOSAHEDRON_INRADIUS, radii);
        normal = (skirl_vec3){normal.z, normal.x, normal.y};
    }
}

void skl_outline_primitive(skl_polytope *solid, const skl_form *form) {
    skirl_vec3 half = form->half_size;
    float cap = half.y - form->straight;
    skl_polytope_box(solid, (skl_box){skl_scale(half, -1), half});
    if (form->kind == SKL_FORM_ROUND && cap > 0) {
        cut_swept_ball(solid, (skirl_vec3){half.x, cap, half.z}, form->straight / cap, 0);
    } else if (form->kind == SKL_FORM_ROUND) {
        cut_sides(solid, 0, 1, half);
    } else if (form->kind == SKL_FORM_CONE) {
        cut_sides(solid, 0.5F, 0.5F, half);
    } else if (form->kind == SKL_FORM_TORUS) {
        skirl_vec3 tube = {half.x * SKL_TORUS_TUBE, half.y, half.z * SKL_TORUS_TUBE};
        cut_swept_ball(solid, tube, 0, SKL_TORUS_RING / SKL_TORUS_TUBE);
    } else if (form->kind == SKL_FORM_OCTAHEDRON) {
        cut_octants(solid, (skirl_vec3){1, 1, 1}, 1, half);
    } else if (form->kind == SKL_FORM_ICOSAHEDRON) {
        cut_icosahedron(solid, half);
    }
}

/* Of a form whose half sizes are 1: its volume, the height of its centre, and the mean squares of
 * x and y from there. */
typedef struct unit_bulk {
    float volume, height, across, along;
} unit_bulk;

/* A cylinder between two halves of a ball. */
static unit_bulk round_bulk(float straight) {
    float cap = 1 - straight;
    float middle = 2 * straight;
    float ends = 4 * cap / 3;
    float ends_along = straight * straight + 0.75F * straight * cap + cap * cap / 5;
    return (unit_bulk){(float)SKL_PI * (middle + ends), 0,
                       (middle / 4 + ends / 5) / (middle + ends),
                       (middle * straight * straight / 3 + ends * ends_along) / (middle + ends)};
}

skl_bulk skl_primitive_bulk(const skl_form *form) {
    skirl_vec3 half = form->half_size;
    const unit_bulk units[] = {
        [SKL_FORM_BOX] = {8, 0, 1 / 3.0F, 1 / 3.0F},
        [SKL_FORM_ROUND] = round_bulk(form->straight / half.y),
        [SKL_FORM_CONE] = {2.0943951F, -0.5F, 0.15F, 0.15F},
        [SKL_FORM_TORUS] = {3.7011017F, 0, 0.3046875F, 0.25F},
        [SKL_FORM_OCTAHEDRON] = {4 / 3.0F, 0, 0.1F, 0.1F},
        [SKL_FORM_ICOSAHEDRON] = {2.5361507F, 0, 0.14472136F, 0.14472136F},
    };
    unit_bulk unit = units[form->kind];
    return (skl_bulk){
        unit.volume * half.x * half.y * half.z,
        {0, unit.height * half.y, 0},
        SKL_NO_ROTATION,
        skl_mul(skl_mul(half, half), (skirl_vec3){unit.across, unit.along, unit.across})};
}
