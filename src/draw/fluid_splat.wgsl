// Draws the drops that are too lonely to make a surface, or every particle of a debug view. Each
// thread looks at one; teams then share the pixels of those that show, so a near one stalls none.
#include "base/random.wgsl"
#include "draw/splat.wgsl"

@group(0) @binding(2) var<storage> drops: array<skl_drop>;
@group(0) @binding(3) var field: texture_3d<f32>;
@group(0) @binding(4) var linear: sampler;
@group(0) @binding(5) var<storage, read_write> splats: array<atomic<u32>>;

const TEAM_THREADS = 32u;
const DROP_RADIUS = vec2f(0.14, 0.36); // In spacings: of a lone drop, and of one among others.
const PARTICLE_RADIUS = 0.5;
const LONELY_COVER = 0.3;
const MISTY_SPACING = 0.5;            // Metres. So much water in the air is mostly mist.
const LARGEST_RADIUS = 0.04;          // Of the view's height. Nearer drops shrink to this.
const SHUTTER_SECONDS = 1.0 / 120.0;  // A drop is drawn out over the way that it goes in this time,
const LONGEST_STRETCH = 2.0;          // but by no more than so many radii each way.

// A capsule on the screen, in pixels.
struct Bead {
    centre: vec2f,
    stretch: vec2f,
    marks: vec2f,
    radius: f32,
    depth: f32,
    metres: f32, // Its radius.
}

var<workgroup> beads: array<Bead, SKL_DRAW_THREADS>;
var<workgroup> bead_count: atomic<u32>;

// A drop shrinks away as it joins the surface.
fn drop_radius(drop: skl_drop, index: u32) -> f32 {
    let fill = sample_volume(field, linear, drop_place(drop)).x / SURFACE_FILL;
    let cover = drop_cover(drop) / LONELY_COVER;
    let apart = saturate(min(1.1 - fill, max(1.0 - cover, 0.5 - fill)) * 4.0);
    let variety = 0.45 + 0.9 * unit_float(hash(index));
    return mix(DROP_RADIUS.x, DROP_RADIUS.y, saturate(2.0 * cover)) * variety * apart /
           (1.0 + fluid.spacing / MISTY_SPACING);
}

fn shown_value(drop: skl_drop) -> f32 {
    let pressure = pressure_at(skl_pressure_law(fluid.law.x, fluid.law.y, 0.0), drop.density);
    return select(length(drop.velocity), pressure, fluid_has(SKL_FLUID_SHOWS_PRESSURE)) / fluid.top_value;
}

fn make_bead(drop: skl_drop, spacings: f32) -> Bead {
    let position = fluid.corner + drop_place(drop) * fluid.voxel;
    let seen = view.camera.to_screen * vec4f(position, 1.0);
    if (seen.z <= view.camera.near_depth) {
        return Bead();
    }
    let centre = seen.xy / seen.w;
    let radius = min(spacings * fluid.spacing / pixel_metres(seen.z), LARGEST_RADIUS * f32(view.height));
    var bead = Bead(centre, vec2f(), vec2f(0.0, shown_value(drop)), max(radius, SKL_LEAST_RADIUS_PIXELS),
                    seen.z, radius * pixel_metres(seen.z));
    if (DRAWN_AS == SKL_AS_LIQUID) {
        let moved = view.camera.to_screen * vec4f(drop.velocity * (0.5 * SHUTTER_SECONDS), 0.0);
        let stretch = (moved.xy - centre * moved.w) / seen.w;
        bead.stretch = stretch * min(1.0, LONGEST_STRETCH * radius / max(length(stretch), 1.0e-6));
        bead.marks = vec2f(drop_foam(drop) * fluid.foaminess, radius * radius / (bead.radius * bead.radius));
    }
    return bead;
}

// Its first pixel, and the one past its last.
fn bead_box(bead: Bead) -> vec4u {
    let reach = abs(bead.stretch) + bead.radius + 0.5;
    let box = round(vec4f(bead.centre - reach, bead.centre + reach));
    return vec4u(clamp(box, vec4f(fluid.pixels.xyxy), vec4f(fluid.pixels.zwzw)));
}

fn look_at(index: u32) {
    let drop = drops[index];
    if (drop.density <= 0.0) {
        return;
    }
    var spacings = PARTICLE_RADIUS;
    if (DRAWN_AS == SKL_AS_LIQUID) {
        spacings = drop_radius(drop, index);
    }
    if (spacings > 0.0) {
        let bead = make_bead(drop, spacings);
        let box = bead_box(bead);
        if (bead.radius > 0.0 && all(box.xy < box.zw)) {
            beads[atomicAdd(&bead_count, 1u)] = bead;
        }
    }
}

fn splat_pixel(bead: Bead, pixel: vec2u) {
    let from_centre = vec2f(pixel) + 0.5 - bead.centre;
    let along = dot(from_centre, bead.stretch) / max(dot(bead.stretch, bead.stretch), 1.0e-6);
    let offset = (from_centre - bead.stretch * clamp(along, -1.0, 1.0)) / bead.radius;
    let covered = saturate((1.0 - length(offset)) * bead.radius + 0.5);
    let is_liquid = DRAWN_AS == SKL_AS_LIQUID;
    if (covered > select(0.5, 0.1, is_liquid)) {
        let depth = bead.depth - bead.metres * sqrt(saturate(1.0 - dot(offset, offset)));
        let marks = bead.marks * vec2f(1.0, select(1.0, covered, is_liquid));
        atomicMax(&splats[pixel_index(pixel)], pack_splat(Splat(depth, offset * vec2f(1.0, -1.0), marks)));
    }
}

fn draw_beads(thread: u32) {
    let count = atomicLoad(&bead_count);
    for (var i = thread / TEAM_THREADS; i < count; i += SKL_DRAW_THREADS / TEAM_THREADS) {
        let bead = beads[i];
        let box = bead_box(bead);
        let size = box.zw - box.xy;
        for (var n = thread % TEAM_THREADS; n < size.x * size.y; n += TEAM_THREADS) {
            splat_pixel(bead, box.xy + vec2u(n % size.x, n / size.x));
        }
    }
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var first = group.x * SKL_DRAW_THREADS; first < fluid.voxels.w;
         first += groups.x * SKL_DRAW_THREADS) {
        if (thread == 0u) {
            atomicStore(&bead_count, 0u);
        }
        workgroupBarrier();
        if (first + thread < fluid.voxels.w) {
            look_at(first + thread);
        }
        workgroupBarrier();
        draw_beads(thread);
        workgroupBarrier();
    }
}
