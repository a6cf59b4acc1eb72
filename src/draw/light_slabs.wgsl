// Marks the lights that reach each column of clusters, each row and each slice. A cluster need then
// look only at those that all three of its slabs have. A last run of slabs has, for each slice, the
// lights that glow in the air between it and the eye.
#include "draw/light.wgsl"

@group(0) @binding(1) var<storage, read_write> slabs: array<u32>;
@group(0) @binding(21) var<storage> light_quads: array<vec4u>;

fn unit_plane(plane: vec4f) -> vec4f {
    return plane / length(plane.xyz);
}

// Both face inward.
fn planes_of(slab: u32) -> mat2x4f {
    let rows = transpose(light_grid.to_screen);
    let flat = light_grid.across + light_grid.down;
    var along = select(rows[0], rows[1], slab >= light_grid.across);
    var unit = rows[3];
    let tile = select(slab, slab - light_grid.across, slab >= light_grid.across);
    var ends = vec2f(vec2u(tile, tile + 1u)) * light_grid.tile_pixels;
    if slab >= flat {
        along = rows[2];
        unit = vec4f(0.0, 0.0, 0.0, 1.0);
        ends = slice_depths((slab - flat) % light_grid.slices);
        ends.x *= f32(slab < flat + light_grid.slices);
    }
    return mat2x4f(unit_plane(along - ends.x * unit), unit_plane(ends.y * unit - along));
}

// By the farthest point of its capsule or its cone.
fn reaches_past(light: skl_light, plane: vec4f) -> bool {
    let edge = cone_edge(light);
    let aim = dot(plane.xyz, light.cone_axis) / max(length(light.cone_axis), 1.0e-6);
    let share = select(max(dot(edge, vec2f(aim, sqrt(saturate(1.0 - aim * aim)))), 0.0), 1.0, aim >= edge.x);
    return max(dot(plane.xyz, light.start), dot(plane.xyz, light.end)) + plane.w + share * light.range > 0.0;
}

@compute @workgroup_size(SKL_LIGHT_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let words = 4u * light_grid.slab_quads;
    if id.x >= words {
        return;
    }
    let planes = planes_of(id.y);
    let is_of_beams = id.y >= light_grid.across + light_grid.down + light_grid.slices;
    var bits = 0u;
    for (var index = 32u * id.x; index < min(32u * id.x + 32u, light_grid.count); index++) {
        let light = load_light(index);
        let counts = light.range > 0.0 && (!is_of_beams || beam_share(light) > 0.0);
        bits |= u32(counts && reaches_past(light, planes[0]) && reaches_past(light, planes[1])) << (index % 32u);
    }
    slabs[id.y * words + id.x] = bits;
}
