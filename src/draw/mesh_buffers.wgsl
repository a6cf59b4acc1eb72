// The twin of world/body_mesh.c. A thread writes one vertex, index or transform.
#include "bodies/body_shared.h"
#include "draw/figure_state.wgsl"
#include "draw/mesh_buffers_shared.h"

@group(0) @binding(0) var<storage, read_write> output: array<u32>;
@group(0) @binding(1) var<uniform> job: skl_mesh_job;
@group(0) @binding(2) var<storage> parts: array<skl_mesh_part>;

// A vertex or a transform, as the host has it.
alias Item = array<vec4u, 4>;

fn part_of(item: u32) -> skl_mesh_part {
    var first = 0u;
    for (var count = job.part_count; count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, parts[first + count / 2u].firsts[job.output] <= item);
    }
    return parts[first];
}

fn direction_out(direction: vec3f) -> vec3f {
    return mat3x3f(job.x_axis, job.y_axis, job.z_axis) * direction;
}

fn place_out(position: vec3f) -> vec3f {
    return job.origin + direction_out(position) * job.units;
}

fn row(vector: vec3f, last: f32) -> vec4u {
    return bitcast<vec4u>(vec4f(vector, last));
}

fn rotation_row(piece: u32, fraction: f32) -> vec4u {
    let turn = piece_rotation(piece, fraction);
    return row(direction_out(turn.xyz) * select(1.0, -1.0, job.is_mirrored != 0u), turn.w);
}

fn transform_of(piece: u32) -> Item {
    let previous = place_out(piece_point(piece, vec3f(), job.fraction - 1.0));
    return Item(row(place_out(piece_point(piece, vec3f(), job.fraction)), poses[piece].scale),
                rotation_row(piece, job.fraction),
                vec4u(bitcast<vec3u>(previous), poses[piece].is_asleep),
                rotation_row(piece, job.fraction - 1.0));
}

fn rigid_vertex(part: skl_mesh_part, own: Corner) -> Item {
    let last = vec4u(bitcast<vec2u>(own.uv), own.owner, part_and_face(own).y);
    if job.unplaced != 0u {
        let position = row(direction_out(own.position) * job.units, 0.0);
        return Item(position, row(direction_out(own.normal), 0.0), position, last);
    }
    let piece = part.first_owner + own.owner;
    return Item(row(place_out(piece_point(piece, own.position, job.fraction)), 0.0),
                row(direction_out(rotate(piece_rotation(piece, job.fraction), own.normal)), 0.0),
                row(place_out(piece_point(piece, own.position, job.fraction - 1.0)), 0.0), last);
}

fn particle_vertex(part: skl_mesh_part, index: u32, uv: vec2f) -> Item {
    let particle = part.first_owner + index;
    let own = shown[particle];
    let radius = select(own.radius, part.radius, part.radius > 0.0);
    let stride = select(0.0, own.pressure, part.kind == SKL_CROWD);
    return Item(row(place_out(particle_at(particle, job.fraction)), radius * job.units),
                row(direction_out(own.normal), own.wetness),
                row(place_out(particle_at(particle, job.fraction - 1.0)), stride),
                vec4u(bitcast<vec2u>(uv), 0u, 0u));
}

fn vertex_of(part: skl_mesh_part, index: u32) -> Item {
    if part.kind == SKL_ROPE {
        return particle_vertex(part, index, vec2f(0.0, f32(index) / f32(part.segments)));
    }
    if part.kind == SKL_GRAINS || part.kind == SKL_CROWD {
        return particle_vertex(part, index, vec2f());
    }
    let own = corner_at(part.vertex_word + index * SKL_SKIN_VERTEX_WORDS);
    if part.kind == SKL_RIGID {
        return rigid_vertex(part, own);
    }
    return particle_vertex(part, own.owner, own.uv);
}

fn index_of(part: skl_mesh_part, index: u32) -> u32 {
    if part.kind == SKL_ROPE {
        let segment = &faces[part.first_face + index / 2u];
        return (*segment).corners[select(index % 2u, 0u, (*segment).is_torn != 0u)];
    }
    let corner = select(index % 3u, 2u - index % 3u, job.is_mirrored != 0u);
    let is_torn = part.kind != SKL_RIGID && faces[part.first_face + index / 3u].is_torn != 0u;
    return words[part.triangle_word + index / 3u * 3u + select(corner, 0u, is_torn)];
}

fn put_row(word: u32, value: vec4u) {
    output[word] = value.x;
    output[word + 1u] = value.y;
    output[word + 2u] = value.z;
    output[word + 3u] = value.w;
}

fn put(place: u32, item: Item) {
    put_row(16u * place, item[0]);
    put_row(16u * place + 4u, item[1]);
    put_row(16u * place + 8u, item[2]);
    put_row(16u * place + 12u, item[3]);
}

@compute @workgroup_size(SKL_MESH_THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var place = thread.x; place < job.count; place += groups.x * SKL_MESH_THREADS) {
        let part = part_of(place);
        switch job.output {
            case SKL_MESH_VERTICES: {
                put(place, vertex_of(part, place - part.firsts[SKL_MESH_VERTICES]));
            }
            case SKL_MESH_INDICES: {
                let own = index_of(part, place - part.firsts[SKL_MESH_INDICES]);
                output[place] = part.firsts[SKL_MESH_VERTICES] + own;
            }
            default: {
                put(place, transform_of(part.first_owner + place - part.firsts[SKL_MESH_TRANSFORMS]));
            }
        }
    }
}
