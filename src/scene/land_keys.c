/* The keys of `@terrain` and `@grass`, and their defaults. */
#include "scene/land_keys.h"

#include "base/alloc.h"

#define HILLS(field) offsetof(skirl_hills, field)
#define GRASS(field) offsetof(skirl_grass_desc, field)
#define GROUND(field) offsetof(skirl_terrain_desc, field)
#define RELIEF(field) offsetof(skl_relief_keys, field)
#define WORK(field) offsetof(skl_relief_keys, works[0].field)
#define SPAN 0, SKIRL_MAX_TERRAIN_METRES, "m"
#define FAR_LEVEL 1.0e6F /* Metres: no ground is so high. */

_Static_assert(offsetof(skl_relief_keys, hills) == 0, "the hills' rows serve both structs");

const skl_row skl_hills_rows[] = {
    {"height", SKL_NUMBER, HILLS(height), "They rise from 0 to about this.", SPAN},
    {"size", SKL_NUMBER, HILLS(size), "From one hill to the next.", 0.1, 1.0e6, "m"},
    {"ridges", SKL_NUMBER, HILLS(ridges), "0 is rounded, and 1 has sharp crests.", SKL_SHARE},
    {"roughness", SKL_NUMBER, HILLS(roughness), "Each finer octave is this share as high.", 0, 0.8},
    {"erosion", SKL_NUMBER, HILLS(erosion), "Gullies, which run down the slopes.", SKL_SHARE},
    {"seed", SKL_WHOLE, HILLS(seed), "Gives other hills.", 0, UINT32_MAX},
    {0}};

const skl_row skl_grass_rows[] = {
    {"density", SKL_NUMBER, GRASS(density), "Blades on a square metre, near the camera.", 1, 10000},
    {"height", SKL_NUMBER, GRASS(height), "Of a blade.", 0.01, 4, "m"},
    {"width", SKL_NUMBER, GRASS(width), "Of a blade.", 0.001, 0.2, "m"},
    {"color", SKL_COLOR, GRASS(color), "Of its lower part."},
    {"tip_color", SKL_COLOR, GRASS(tip_color), "Of its tip."},
    {"clumping", SKL_NUMBER, GRASS(clumping), "0 is an even lawn, and 1 is tussocks.", SKL_SHARE},
    {"stiffness", SKL_NUMBER, GRASS(stiffness), "Against the wind.", SKL_SHARE},
    {"stalks", SKL_NUMBER, GRASS(stalks), "The share that are tall, with a head of seeds.",
     SKL_SHARE},
    {"flowers", SKL_NUMBER, GRASS(flowers), "The share that are flowers. They grow in drifts.",
     SKL_SHARE},
    {"flower_color", SKL_COLOR, GRASS(flower_color), "Of their petals."},
    {0}};

const skl_row skl_ground_rows[] = {
    {"grass_color", SKL_COLOR, GROUND(grass_color), "Of its turf, if it has no `@grass`."},
    {"soil_color", SKL_COLOR, GROUND(soil_color), "Of bare ground, banks and shores."},
    {"rock_color", SKL_COLOR, GROUND(rock_color), "Of cliffs and summits."},
    {"rock_slope", SKL_NUMBER, GROUND(rock_slope), "What is steeper is rock.", 1, 90, "°"},
    {"rock_height", SKL_NUMBER, GROUND(rock_height), "So is what is higher over its position.",
     -FAR_LEVEL, FAR_LEVEL, "m"},
    {"water_level", SKL_NUMBER, GROUND(water_level),
     "Over its position. Below is mud, and just above is a wet shore.", -FAR_LEVEL, FAR_LEVEL, "m"},
    {"wetness", SKL_NUMBER, GROUND(wetness), "Darker and glossier, with puddles on level soil.",
     SKL_SHARE},
    {0}};

static const skl_row work_rows[] = {
    {"position", SKL_VECTOR, WORK(position), "The centre of a rectangle, and its height.",
     SKL_COORDINATE},
    {"size", SKL_VECTOR, WORK(work.size), "Of the rectangle, along x and z.", SPAN},
    {"points", SKL_NODE, WORK(points),
     "In place of `position`: up to 256 places on a smooth line."},
    {"radius", SKL_NUMBER, WORK(work.radius), "It reaches so much farther on every side.", SPAN},
    {"blend", SKL_NUMBER, WORK(work.blend), "Then it fades out over this.", SPAN},
    {"strength", SKL_NUMBER, WORK(work.strength), "0 leaves the heights alone.", SKL_SHARE},
    {"is_bare bare", SKL_BOOL, WORK(work.is_bare), "Soil, where no grass grows."},
    {0}};

static const skl_row relief_rows[] = {
    {"resolution", SKL_WHOLE, RELIEF(resolution),
     "Samples a side. Without it there are 257, or as many as a larger table or image has.", 2,
     SKIRL_MAX_HEIGHT_RESOLUTION, .flags = SKL_NO_DEFAULT},
    {"heights", SKL_NODE, RELIEF(heights), "A table: rows along x, from -z to +z."},
    {"heightmap", SKL_NAME, RELIEF(heightmap),
     "Instead, a grey PNG, best of 16 bits. Its top is at -z."},
    {"heightmap_height", SKL_NUMBER, RELIEF(heightmap_height), "That of white. Black is at 0.",
     SPAN},
    {"hills", SKL_MODULE, .help = "Noise, which is added to the table or the image.",
     .rows = skl_hills_rows},
    {"flatten earthworks", SKL_MODULE,
     .help = "Brings the ground to the height of a rectangle or a line: a site, a road or a river "
             "bed. Places are from the terrain's centre. Up to 64 blocks, applied in order.",
     .count_offset = RELIEF(work_count), .rows = work_rows, .repeats = SKIRL_MAX_EARTHWORKS,
     .stride = sizeof(skl_earthwork_keys)},
    {0}};

const skl_row skl_relief_module = {
    "@terrain", SKL_MODULE,
    .help = "[Ground](land.md) with levels of detail, and a collider. `scale` gives its width, a "
            "factor of its heights, and its depth.",
    .rows = relief_rows};
const skl_row skl_ground_module = {"@terrain", SKL_MODULE, .help = "Its looks.",
                                   .rows = skl_ground_rows};
const skl_row skl_grass_module = {
    "@grass", SKL_MODULE,
    .help = "Blades on a terrain, or on the top of a level box or plane. Beside the trait, its "
            "keys may start with `blade_`.",
    .rows = skl_grass_rows};

void skirl_grass_init(skirl_grass_desc *desc, size_t size) {
    skirl_grass_desc full = {.density = 500,
                             .height = 0.35F,
                             .width = 0.01F,
                             .color = {0.05F, 0.13F, 0.016F, 1},
                             .tip_color = {0.22F, 0.32F, 0.05F, 1},
                             .clumping = 0.5F,
                             .stiffness = 0.5F,
                             .flower_color = {0.9F, 0.88F, 0.8F, 1}};
    skl_give_struct(desc, size, &full, sizeof full);
}

void skirl_terrain_init(skirl_terrain_desc *desc, size_t size) {
    skirl_relief_desc relief = skirl_relief_defaults();
    skirl_terrain_desc full = {.columns = relief.columns,
                               .rows = relief.rows,
                               .scale = {relief.width, 1, relief.depth},
                               .grass_color = {0.1F, 0.18F, 0.03F, 1},
                               .soil_color = {0.15F, 0.1F, 0.06F, 1},
                               .rock_color = {0.2F, 0.19F, 0.175F, 1},
                               .rock_slope = (float)(38 * SKL_PI / 180),
                               .rock_height = FAR_LEVEL,
                               .water_level = -FAR_LEVEL};
    skl_give_struct(desc, size, &full, sizeof full);
}

void skl_start_relief_keys(skl_relief_keys *keys) {
    *keys = (skl_relief_keys){skirl_relief_defaults().hills, .heightmap_height = 100};
    for (size_t i = 0; i < SKL_COUNT(keys->works); i++) {
        keys->works[i].work = (skirl_earthwork){.blend = 10, .strength = 1};
    }
}

void skl_describe_land(skl_page *page) {
    skl_relief_keys relief;
    skl_start_relief_keys(&relief);
    skirl_terrain_desc ground = skirl_terrain_defaults();
    skirl_grass_desc grass = skirl_grass_defaults();
    skl_describe(page, &skl_relief_module, &relief);
    skl_describe(page, &skl_ground_module, &ground);
    skl_describe(page, &skl_grass_module, &grass);
}
