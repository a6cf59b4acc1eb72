// How far the four voxels of a texel are from one occluder, in voxels.
#include "fields/sampled.wgsl"
#include "stage/trace/clipmap_shared.h"

@group(0) @binding(4) var<storage> planes: array<vec4f>;
@group(0) @binding(5) var<storage> colliders: array<vec4f>;
@group(0) @binding(6) var<storage> mesh_samples: array<f32>;

override HAS_MESHES: bool;
override HAS_HULLS: bool;
override HAS_BAKED: bool;

const COLUMN = vec4f(0.0, 1.0, 2.0, 3.0);

// The column in an occluder's frame.
struct Column {
    foot: vec3f,
    up: vec3f,
}

fn least_of(value: vec3f) -> f32 {
    return min(value.x, min(value.y, value.z));
}

fn box_gaps(column: Column, half_size: vec3f) -> vec4f {
    let x = abs(column.foot.x + column.up.x * COLUMN) - half_size.x;
    let y = abs(column.foot.y + column.up.y * COLUMN) - half_size.y;
    let z = abs(column.foot.z + column.up.z * COLUMN) - half_size.z;
    let out_x = max(x, vec4f());
    let out_y = max(y, vec4f());
    let out_z = max(z, vec4f());
    return sqrt(out_x * out_x + out_y * out_y + out_z * out_z) + min(max(x, max(y, z)), vec4f());
}

// Its planes' distances are in units of its half size along x.
fn hull_gaps(column: Column, hull: skl_occluder, half_size: vec3f) -> vec4f {
    let gain = max(SKL_THINNEST_HALF - least_of(half_size), 0.0);
    var gaps = vec4f(SKL_GAP_LEAST);
    for (var row = hull.first_row; row < hull.first_row + hull.row_count; row++) {
        let plane = planes[row];
        let at_foot = dot(plane.xyz, column.foot) - plane.w * half_size.x - gain;
        gaps = max(gaps, at_foot + dot(plane.xyz, column.up) * (COLUMN + gain));
    }
    return gaps;
}

// Any part of it may be thin.
fn baked_gaps(column: Column, baked: skl_occluder, voxel: f32) -> vec4f {
    const OUT_OF_RANGE = 2.0 * (SKL_GAP_MOST + 3.0);
    let middle = colliders[solid_grid(baked.first_row) + SKL_GRID_CENTRE].xyz;
    var gaps = vec4f();
    for (var i = 0.0; i < 4.0; i += 1.0) {
        let point = middle + (column.foot + column.up * (i + SKL_THINNEST_HALF)) * voxel;
        let gap = sampled_surface(baked.first_row, point, 0.0).gap / voxel;
        gaps = select(gaps, vec4f(gap), COLUMN >= vec4f(i));
        if abs(gap) > OUT_OF_RANGE {
            break;
        }
    }
    return gaps - SKL_THINNEST_HALF;
}

fn four_samples(at: vec4u) -> vec4f {
    return vec4f(mesh_samples[at.x], mesh_samples[at.y], mesh_samples[at.z], mesh_samples[at.w]);
}

// In metres. The slope says how a distance in cells changes with an uneven scale.
fn mesh_gap(mesh: skl_occluder, point: vec3f) -> f32 {
    let counts = (vec3u(mesh.counts) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
    let last = vec3f(counts - 1u);
    let place = point * mesh.per_metre + 0.5 * last;
    let within = clamp(place, vec3f(), last - 0.001);
    let corner = vec3u(within);
    let past = fract(within);
    let rows = corner.z + vec4u(0u, 1u, 0u, 1u) + counts.z * (corner.y + vec4u(0u, 0u, 1u, 1u));
    let west = four_samples(mesh.first_row + corner.x + counts.x * rows);
    let east = four_samples(mesh.first_row + corner.x + counts.x * rows + 1u);
    let along_x = mix(west, east, past.x);
    let along_z = mix(along_x.xz, along_x.yw, past.z);
    let slope = 1.0e-3 + abs(vec3f(dot(east - west, vec4f(0.25)), along_z.y - along_z.x,
                                   dot(along_x, vec4f(-0.5, 0.5, -0.5, 0.5))));
    let metres = mix(along_z.x, along_z.y, past.y) * length(slope) / length(slope * mesh.per_metre);
    let beyond = length((place - within) / mesh.per_metre);
    return select(metres, length(vec2f(metres, beyond)), beyond > 0.0);
}

fn mesh_gaps(column: Column, mesh: skl_occluder, voxel: f32) -> vec4f {
    var gaps = vec4f();
    for (var i = 0.0; i < 4.0; i += 1.0) {
        let gap = mesh_gap(mesh, (column.foot + column.up * (i + SKL_THINNEST_HALF)) * voxel) / voxel;
        gaps = select(gaps, vec4f(gap), COLUMN == vec4f(i));
    }
    return gaps - SKL_THINNEST_HALF;
}

fn primitive_gaps(column: Column, form: SolidForm) -> vec4f {
    var gaps = vec4f();
    for (var i = 0.0; i < 4.0; i += 1.0) {
        let gap = surface_near(form, column.foot + column.up * i, 0.0, vec3f()).gap;
        gaps = select(gaps, vec4f(gap), COLUMN == vec4f(i));
    }
    return gaps;
}

// A slim occluder keeps rays at a gap where they are only partly blocked.
fn least_gap(half_size: vec3f, opacity: f32) -> f32 {
    let cover = saturate(half_size * (2.0 / SKL_SLIMMEST_SHADOW));
    let faces = cover * cover.yzx;
    let shadow = (max(faces.x, max(faces.y, faces.z)) - SKL_FAINTEST_SHADOW) / (1.0 - SKL_FAINTEST_SHADOW);
    let strength = shadow * opacity;
    return select(mix(SKL_GAP_CLEAR, SKL_GAP_SOLID, strength), SKL_GAP_LEAST, strength > 0.99);
}

// A column beside an occluder's thickened box.
struct Outlined {
    own: Column,
    sunk: Column,
    gaps: vec4f, // The occluder's own are no less.
}

fn outline(centre: vec3f, rotation: vec4f, half_metres: vec3f, opacity: f32, foot: vec3f, voxel: f32) -> Outlined {
    let back = quat_inverse(rotation);
    let own = Column(rotate(back, (foot - centre) / voxel), rotate(back, vec3f(0.0, 1.0, 0.0)));
    let half_size = half_metres / voxel;
    let thickened = max(half_size, vec3f(SKL_THINNEST_HALF));
    let sunk = Column(own.foot + own.up * (thickened - half_size), own.up);
    return Outlined(own, sunk, max(box_gaps(sunk, thickened), vec4f(least_gap(half_size, opacity))));
}

// Of any form but a box.
fn refined_gaps(occluder: skl_occluder, outlined: Outlined, voxel: f32) -> vec4f {
    let half_size = occluder.half_size / voxel;
    var gaps = outlined.gaps;
    if occluder.form < SKL_FORM_HEIGHTS {
        let thickened = max(half_size, vec3f(SKL_THINNEST_HALF));
        let straight = select(occluder.straight / voxel, thickened.y, occluder.straight >= occluder.half_size.y);
        gaps = primitive_gaps(outlined.sunk, SolidForm(thickened, straight, occluder.form));
    }
    if HAS_HULLS {
        if occluder.form == SKL_FORM_HULL {
            gaps = hull_gaps(outlined.own, occluder, half_size);
        }
    }
    if HAS_MESHES {
        if occluder.form == SKL_FORM_MESH {
            gaps = mesh_gaps(outlined.own, occluder, voxel);
        }
    }
    if HAS_BAKED {
        if occluder.form == SKL_FORM_HEIGHTS || occluder.form == SKL_FORM_DISTANCES {
            gaps = baked_gaps(outlined.own, occluder, voxel);
        }
    }
    return max(gaps, outlined.gaps);
}
