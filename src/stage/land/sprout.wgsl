// Where a cell's blade stands, and whether it does.
#include "stage/land/turf.wgsl"

@group(0) @binding(1) var<uniform> sowing: skl_stage_sowing;
@group(0) @binding(2) var<storage> plots: array<skl_stage_plot>;

const CLUMP_HEIGHTS = 1.1; // A clump is so many of the grass's heights across.
const FADE_SHARE = 0.3;    // Of the distance at which a blade has gone.
const FLOWER_WIDTHS = 2.4;
const STRAW = vec3f(1.45, 1.0, 1.9); // Times the colour of the tips.

struct Sprout {
    ground: u32,
    layer: u32,
    id: u32,
    place: vec2f,
    root: vec3f,
    distance: f32,
    normal: vec3f,
    noise: vec3f,
    clump: vec4f,    // Its clump's random numbers.
    outward: vec2f,  // From its clump's heart, in clumps.
    vigour: f32,     // Below 1 at the edge of the grass.
    presence: f32,   // Below 1 as distance thins it out.
}

fn tile_of(group: vec3u) -> u32 {
    return group.y * SKL_GRASS_TILE_ROW + group.x;
}

fn plot_of(tile: u32) -> skl_stage_plot {
    var first = 0u;
    for (var count = sowing.plot_count; count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, plots[first + count / 2u].first_tile <= tile);
    }
    return plots[first];
}

// From the nearest of four jittered hearts, and that one's cell.
fn nearest_clump(point: vec2f) -> vec4f {
    let corner = floor(point - 0.5);
    var nearest = vec4f(2.0);
    for (var i = 0u; i < 4u; i++) {
        let cell = corner + vec2f(vec2u(i & 1u, i >> 1u));
        let offset = point - cell - 0.15 - 0.7 * cell_randoms(cell).xy;
        nearest = select(nearest, vec4f(offset, cell), dot(offset, offset) < dot(nearest.xy, nearest.xy));
    }
    return nearest;
}

fn sprout_of(tile: u32, index: u32) -> Sprout {
    let plot = plot_of(tile);
    let ground = grounds[plot.ground];
    let grass = ground.grass;
    let within = tile - plot.first_tile;
    let corner = plot.corner + abs(plot.onward.yx) * f32(within % plot.line_tiles) + plot.onward * f32(within / plot.line_tiles);
    let cell = corner * f32(SKL_GRASS_TILE) + vec2f(vec2u(index % SKL_GRASS_TILE, index / SKL_GRASS_TILE));
    let scale = f32(1u << plot.layer);

    var sprout = Sprout();
    sprout.ground = plot.ground;
    sprout.layer = plot.layer;
    sprout.id = hash(cell_hash(cell) + plot.layer);
    let chance = unpack4x8unorm(sprout.id);
    let sown = (cell + chance.xy) * (grass.spacing * scale);
    let clump_metres = CLUMP_HEIGHTS * grass.height;
    let clump = nearest_clump(sown / clump_metres);
    sprout.outward = clump.xy;
    sprout.clump = cell_randoms(clump.zw + 4096.0);
    sprout.place = sown - clump.xy * (0.45 * grass.clumping * clump_metres);

    let spot = spot_at(ground, sprout.place);
    sprout.root = off_ground(ground.turn, vec3f(sprout.place.x, spot.height, sprout.place.y) - ground.camera);
    sprout.distance = length(sprout.root);
    sprout.normal = off_ground(ground.turn, spot.normal);
    sprout.noise = turf_noise(sprout.place, 0.0);
    let room = 0.35 - barrenness(ground, spot, sprout.noise).y - 0.7 * chance.z;
    let is_on_ground = all(abs(sprout.place) <= ground.half_size);
    sprout.vigour = select(0.0, saturate(0.3 + 0.7 * room), room > 0.0 && is_on_ground);

    // The share of a layer that is left at a distance makes up the inverse square of that.
    let gone = grass.dense_reach * scale * inverseSqrt(0.25 + 0.75 * chance.w);
    let last = min(gone, grass.reach * (1.0 - 0.4 * chance.w));
    sprout.presence = saturate((1.0 - sprout.distance / last) / FADE_SHARE);
    return sprout;
}

// Its outline is four rungs.
struct Habit {
    length: f32,
    rungs: vec4f,  // How far along each is...
    widths: vec4f, // ...and how wide, in the grass's widths.
    droop: f32,
    head: vec4f,   // Its colour, and where it starts.
    petals: f32,   // 1 if that is a flower.
}

fn habit_of(grass: skl_stage_grass, sprout: Sprout) -> Habit {
    let chance = unpack2x16unorm(hash(sprout.id + 2u));
    let tussock = mix(1.0, (0.6 + 0.8 * sprout.clump.x) * (1.15 - 0.5 * length(sprout.outward)), grass.clumping);
    let stature = grass.height * sprout.vigour * (1.0 + dot(sprout.noise, vec3f(0.0, 0.5, 0.5)) * grass.clumping);
    let drift = 4.0 * smoothstep(0.0, 0.3, 0.6 * sprout.noise.z - sprout.noise.y);
    if chance.y < grass.flowers * drift {
        let length = stature * (0.85 + 0.35 * chance.x);
        let head = min(FLOWER_WIDTHS * grass.width / max(length, 1.0e-6), 0.4);
        return Habit(length, 1.0 - vec4f(1.0, head, 0.62 * head, 0.0), vec4f(0.0, 0.3, FLOWER_WIDTHS * vec2f(1.05, 0.65)),
                     0.35, vec4f(grass.flower_color, 1.0 - head), 1.0);
    }
    if 1.0 - chance.y < grass.stalks {
        return Habit(stature * (1.15 + 0.3 * chance.x), vec4f(0.0, 0.82, 0.88, 1.0), vec4f(0.0, 0.25, 0.8, 0.15), 0.4,
                     vec4f(grass.tip_color * STRAW, 0.82), 0.0);
    }
    return Habit(stature * tussock * (0.6 + 0.5 * chance.x), vec4f(0.0, 0.42, 0.75, 1.0), vec4f(0.8, 1.0, 0.72, 0.0), 1.0,
                 vec4f(grass.tip_color, 1.0), 0.0);
}
