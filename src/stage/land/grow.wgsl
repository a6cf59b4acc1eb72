// Shapes each marked cell's blade, bends it, and writes its vertices.
#include "stage/land/trample.wgsl"

@group(0) @binding(3) var<storage> tiles: array<skl_stage_tile>;
@group(0) @binding(6) var<storage, read_write> blades: array<skl_stage_blade>;
@group(0) @binding(7) var<storage, read_write> vertices: array<skl_land_vertex>;

const STEEPEST_LEAN = 1.6; // Radians.
const FLUTTER_HZ = vec2f(1.1, 1.7);  // An hour has a whole number of each.

// `lean` is level, and about the angle from upright while that is small.
fn tip_of(lean: vec2f, length: f32) -> vec3f {
    let angle = lean * STEEPEST_LEAN * inverseSqrt(STEEPEST_LEAN * STEEPEST_LEAN + dot(lean, lean));
    let size = max(sqrt(dot(angle, angle)), 1.0e-5);
    return length * vec3f(angle.x * sin(size) / size, cos(size), angle.y * sin(size) / size);
}

// The push of the air, in m/s, with its gust and the blade's own flutter.
fn buffet(wind: vec2f, gust: f32, phase: vec2f, time: f32) -> vec2f {
    let flutter = sin(TAU * (fract(FLUTTER_HZ * time) + phase));
    return wind * (0.3 + 1.4 * gust) * (1.0 + 0.16 * flutter.x) + vec2f(-wind.y, wind.x) * (0.12 * flutter.y);
}

fn curve_at(stance: Stance, along: f32) -> vec3f {
    return stance.tip * (along * along) + vec3f(0.0, 2.0 * stance.knee * along * (1.0 - along), 0.0);
}

// A quadratic curve's length is near a blend of its chord and its hull's sides (Gravesen, 1997).
fn shrinkage(stance: Stance, tip: vec3f) -> f32 {
    let hull = stance.knee + distance(tip, vec3f(0.0, stance.knee, 0.0));
    return min(3.0 * stance.length / max(2.0 * length(tip) + hull, 1.0e-6), 1.0);
}

fn keep_length(stance: Stance) -> Stance {
    let share = shrinkage(stance, stance.tip);
    return Stance(stance.tip * share, stance.tip_before * shrinkage(stance, stance.tip_before),
                  stance.knee * share, stance.length);
}

fn blade_vertex(blade: u32, position: vec3f, along: f32, across: f32) -> skl_land_vertex {
    let steps = vec2u(vec2f(along, across) * vec2f(f32(SKL_LAND_ALONG), f32(SKL_LAND_ACROSS)));
    return skl_land_vertex(position, (SKL_SEEN_GRASS << SKL_SEEN_SHIFT) | (blade << SKL_LAND_ITEM_SHIFT) |
                                         (steps.x << SKL_LAND_ALONG_SHIFT) | steps.y);
}

// A far blade is one triangle, of the same area; a far flower is only its head. A curved one takes
// that shape as it nears the distance where it changes.
fn write_vertices(blade: u32, root: vec3f, stance: Stance, habit: Habit, side: vec3f, straightness: f32) {
    let has_head = habit.head.w < 1.0;
    let base_along = select(0.0, habit.head.w, has_head);
    let base = curve_at(stance, base_along);
    let ends = select(vec2f(1.45, 0.0), vec2f(0.0, 1.2 * habit.widths.z), has_head); // Its widths.
    if blade >= sowing.most_curved {
        let first = sowing.most_curved * SKL_CURVED_VERTICES + (blade - sowing.most_curved) * SKL_STRAIGHT_VERTICES;
        let point = select(vec4f(stance.tip, 1.0), vec4f(base, base_along), has_head);
        let edge = select(vec4f(base, base_along), vec4f(stance.tip, 1.0), has_head);
        vertices[first] = blade_vertex(blade, root + edge.xyz - side * (ends.x + ends.y), edge.w, 0.0);
        vertices[first + 1u] = blade_vertex(blade, root + edge.xyz + side * (ends.x + ends.y), edge.w, 1.0);
        vertices[first + 2u] = blade_vertex(blade, root + point.xyz, point.w, 0.5);
        return;
    }
    for (var i = 0u; i < SKL_CURVED_VERTICES; i++) {
        // A leaf has one vertex at its tip, and a stem has one at its root.
        let corner = clamp(i, 1u, SKL_CURVED_VERTICES - 2u) - u32(!has_head);
        let along = habit.rungs[corner / 2u];
        let share = saturate((along - base_along) / (1.0 - base_along));
        let centre = mix(curve_at(stance, along), mix(base, stance.tip, share), straightness * step(base_along, along));
        let width = mix(habit.widths[corner / 2u], mix(ends.x, ends.y, share), straightness);
        let across = select(f32(corner % 2u), 0.5, habit.widths[corner / 2u] == 0.0);
        vertices[blade * SKL_CURVED_VERTICES + i] =
            blade_vertex(blade, root + centre + side * (width * (2.0 * across - 1.0)), along, across);
    }
}

fn packed_color(color: vec3f, alpha: f32) -> u32 {
    return pack4x8unorm(vec4f(sqrt(saturate(color)), alpha));
}

fn grow(blade: u32, sprout: Sprout) {
    let ground = grounds[sprout.ground];
    let grass = ground.grass;
    let chance = unpack4x8unorm(hash(sprout.id + 1u));
    let habit = habit_of(grass, sprout);
    let length = habit.length * (1.0 - smoothstep(0.55, 1.0, sprout.distance / grass.reach));

    let heading = vec2f(cos(TAU * chance.y), sin(TAU * chance.y));
    let parting = 1.6 * sprout.outward + 0.6 * (sprout.clump.yz - 0.5);
    let rest = habit.droop * (heading * (0.12 + 0.75 * chance.z * chance.z) + parting * grass.clumping);
    let place = tick.camera + sprout.root;
    let breeze = breeze_at(place).xz;
    let wind = wind_at(place).xz;
    let pliancy = mix(0.3, 0.02, grass.stiffness) * (0.75 + 0.5 * chance.w);
    let before = view.time - view.elapsed;
    let gusts = vec2f(gust_at(place.xz, breeze, view.time), gust_at(place.xz, breeze, before));
    let phase = 0.6 * chance.zw + sprout.clump.w;
    let upright = Stance(tip_of(rest + pliancy * buffet(wind, gusts.x, phase, view.time), length),
                         tip_of(rest + pliancy * buffet(wind, gusts.y, phase, before), length), 0.6 * length, length);
    let stance = keep_length(trampled(upright, sprout.root));

    // A blade turns its face to the eye, a far one wholly, and is never much under a pixel wide.
    let farness = sprout.distance / grass.dense_reach;
    let straightness = smoothstep(0.7 * SKL_CURVED_REACH, SKL_CURVED_REACH, farness);
    let own_side = vec3f(-heading.y, 0.0, heading.x);
    let facing = normalize_or(cross(stance.tip, sprout.root + 0.5 * stance.tip), own_side);
    let level = own_side * select(1.0, -1.0, dot(own_side, facing) < 0.0);
    let turning = select(mix(0.3, 1.0, straightness), 1.0, habit.head.w < 1.0);
    let width = max(grass.width * max(farness, 1.0), sowing.least_pixels * pixel_angle() * sprout.distance);
    let standing = saturate(8.0 * distance(stance.tip, vec3f()) / max(habit.length, 1.0e-6));
    let side = normalize(mix(level, facing, turning)) * (0.5 * width * sqrt(sprout.presence) * standing);
    write_vertices(blade, sprout.root, stance, habit, side, straightness);

    let likeness = smoothstep(0.0, 0.8, sprout.distance / grass.reach);
    let variety = (sprout.clump.w - 0.5) * grass.clumping * vec3f(0.9, 0.45, 0.3) + (chance.w - 0.5) * vec3f(0.6, 0.4, 0.3);
    let tint = turf_tint(sprout.noise) * (1.0 + variety * (1.0 - likeness)) *
               gust_sheen(gusts.x, breeze) * (1.0 - 0.3 * ground.wetness);
    let turf = turf_color(grass);
    blades[blade] = skl_stage_blade(
        stance.tip, stance.knee, level, smoothstep(0.0, 1.0, 4.0 * likeness + 0.5 * farness - 0.3 - 3.0 * chance.z),
        turf_normal(sprout.normal), root_shade(grass, sprout.distance, sprout.vigour * stance.knee / max(upright.knee, 1.0e-6)), stance.tip - stance.tip_before, sprout.layer,
        packed_color(mix(grass.color, turf, likeness) * tint, 0.0),
        packed_color(mix(grass.tip_color, turf, likeness) * tint, habit.petals * (1.0 - straightness)),
        packed_color(mix(habit.head.rgb, turf * tint, likeness), habit.head.w), mix(0.5, 0.3, ground.wetness));
}

// How many of a tile's 64 cells before this one are marked.
fn marks_before(cells: vec2u, index: u32) -> u32 {
    let below = (1u << (index % 32u)) - 1u;
    let counts = countOneBits(cells & select(vec2u(below, 0u), vec2u(~0u, below), index >= 32u));
    return counts.x + counts.y;
}

@compute @workgroup_size(SKL_GRASS_TILE * SKL_GRASS_TILE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    if tile_of(group) >= sowing.tile_count {
        return;
    }
    let tile = tiles[tile_of(group)];
    let marks = (select(tile.cells.xz, tile.cells.yw, index >= 32u) >> vec2u(index % 32u)) & vec2u(1u);
    let curved = tile.first_curved + marks_before(tile.cells.xy, index);
    let straight = tile.first_straight + marks_before(tile.cells.zw, index);
    let has_room = vec2u(curved, straight) < vec2u(sowing.most_curved, sowing.most_straight);
    if any((marks == vec2u(1u)) & has_room) {
        grow(select(sowing.most_curved + straight, curved, marks.x == 1u), sprout_of(tile_of(group), index));
    }
}
