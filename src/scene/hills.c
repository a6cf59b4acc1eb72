/* Hills, from seeded noise. Like the rest of a relief, they round alike everywhere. */
#include "scene/land.h"

#include "base/random.h"

#define MOST_OCTAVES 10U
#define OCTAVE_RATIO 2.1F
#define FINEST_CELLS 2.0F /* An octave whose lattice is finer would alias. */
#define CREST_ROUNDING 0.004F
#define FIRST_ERODED 2U /* The octaves before it give the slopes that water runs down. */
#define ERODED_SHARE 0.8F
#define GULLY_DEPTH 2.6F
#define GENTLE_SLOPE 0.35F /* Heights in a hill's size. Gullies fade out on what is gentler. */
#define SLOPE_FADING 0.6F  /* Water follows fine octaves less than coarse ones. */

/* A point among the four corners of its cell. */
typedef struct lattice_cell {
    uint32_t bits[4];
    skl_vec2 offsets[4]; /* From each. */
    float weights[4];
    skl_vec2 blend, rate; /* Toward the far corners, and how fast that changes. */
} lattice_cell;

static lattice_cell cell_round(uint32_t seed, skl_vec2 point) {
    int64_t column = (int64_t)point.x - (point.x < 0);
    int64_t row = (int64_t)point.y - (point.y < 0);
    float x = point.x - (float)column;
    float y = point.y - (float)row;
    lattice_cell cell;
    cell.blend =
        (skl_vec2){x * x * x * (x * (6 * x - 15) + 10), y * y * y * (y * (6 * y - 15) + 10)};
    cell.rate = (skl_vec2){30 * x * x * (x - 1) * (x - 1), 30 * y * y * (y - 1) * (y - 1)};
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t right = i % 2;
        uint32_t down = i / 2;
        cell.bits[i] =
            skl_hash(seed + (uint32_t)column + right + ((uint32_t)row + down) * 0x9E3779B9U);
        cell.offsets[i] = (skl_vec2){x - (float)right, y - (float)down};
        cell.weights[i] =
            (right ? cell.blend.x : 1 - cell.blend.x) * (down ? cell.blend.y : 1 - cell.blend.y);
    }
    return cell;
}

/* Perlin's gradient noise: its slopes along x and z, and as y its value, within about 0.5 of 0. */
static skirl_vec3 gradient_noise(const lattice_cell *cell) {
    skirl_vec3 sum = {0};
    float values[4];
    for (uint32_t i = 0; i < 4; i++) {
        float across = (float)(cell->bits[i] & 0xFFFFU) * 0x1p-15F - 1;
        float along = (float)(cell->bits[i] >> 16) * 0x1p-15F - 1;
        values[i] = across * cell->offsets[i].x + along * cell->offsets[i].y;
        sum = skl_add_scaled(sum, (skirl_vec3){across, values[i], along}, cell->weights[i]);
    }
    sum.x += cell->rate.x * skl_mix(values[1] - values[0], values[3] - values[2], cell->blend.y);
    sum.z += cell->rate.y * skl_mix(values[2] - values[0], values[3] - values[1], cell->blend.x);
    return sum;
}

/* Furrows that run down a slope, in the same form. Each corner has a wave with a phase of its own,
 * as in Gabor noise, so they fork and join. */
static skirl_vec3 gullies(const lattice_cell *cell, skl_vec2 slope) {
    float steepness = sqrtf(slope.x * slope.x + slope.y * slope.y + GENTLE_SLOPE * GENTLE_SLOPE);
    skl_vec2 across = {-slope.y / steepness, slope.x / steepness};
    skl_vec2 sum = {0};
    for (uint32_t i = 0; i < 4; i++) {
        float turns = across.x * cell->offsets[i].x + across.y * cell->offsets[i].y + 2 +
                      (float)(cell->bits[i] & 0xFFU) * 0x1p-8F;
        float phase = 2 * (turns - (float)(int)turns) - 1;
        sum.x += cell->weights[i] * (0.5F - fabsf(phase));
        sum.y += cell->weights[i] * 8 * phase * (fabsf(phase) - 1);
    }
    float depth = across.x * across.x + across.y * across.y;
    return skl_scale((skirl_vec3){across.x * sum.y, sum.x, across.y * sum.y}, depth);
}

static skl_vec2 turned(skl_vec2 vector) {
    return (skl_vec2){0.8F * vector.x - 0.6F * vector.y, 0.6F * vector.x + 0.8F * vector.y};
}

/* Each octave is weighted by the height so far, so valleys are smooth and summits rugged: after
 * Musgrave's multifractals. The slope is kept along each octave's own axes. */
float skl_hill_height(const skirl_hills *hills, skl_vec2 place, uint32_t octaves) {
    skl_vec2 point = {place.x / hills->size + 0.37F, place.y / hills->size + 0.71F};
    uint32_t seed = skl_hash(hills->seed);
    float amplitude = 0.5F;
    float steepening = amplitude;
    float height = 0.45F;
    skl_vec2 slope = {0};
    for (uint32_t octave = 0; octave < octaves; octave++) {
        lattice_cell cell = cell_round(seed + octave * 0x632BE5ABU, point);
        skirl_vec3 noise = skl_scale(gradient_noise(&cell), 2);
        float crease = sqrtf(noise.y * noise.y + CREST_ROUNDING);
        skirl_vec3 crest = skl_scale(noise, -2 * noise.y / crease);
        crest.y = 0.7F - 2 * crease;
        skirl_vec3 rise = skl_mix3(noise, crest, hills->ridges);
        if (octave >= FIRST_ERODED && hills->erosion > 0) {
            rise = skl_mix3(rise, skl_scale(gullies(&cell, slope), GULLY_DEPTH),
                            ERODED_SHARE * hills->erosion);
        }
        float weight = octave == 0 ? 1 : skl_clamp(0.3F + height, 0.3F, 1);
        height += amplitude * weight * rise.y;
        slope = turned((skl_vec2){slope.x + steepening * weight * rise.x,
                                  slope.y + steepening * weight * rise.z});
        point = turned(point);
        point = (skl_vec2){OCTAVE_RATIO * point.x + 5.2F, OCTAVE_RATIO * point.y + 1.3F};
        amplitude *= hills->roughness;
        steepening *= hills->roughness * OCTAVE_RATIO * SLOPE_FADING;
    }
    /* A soft floor at 0. */
    return hills->height * 0.5F * (height + sqrtf(height * height + 0.01F));
}

uint32_t skl_hill_octaves(const skirl_hills *hills, float cell) {
    uint32_t octaves = 1;
    float lattice = hills->size / OCTAVE_RATIO;
    while (octaves < MOST_OCTAVES && lattice >= FINEST_CELLS * cell) {
        lattice /= OCTAVE_RATIO;
        octaves++;
    }
    return octaves;
}
