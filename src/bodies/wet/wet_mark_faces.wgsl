// The twin of wet_marks.c's mark_face.
#include "bodies/wet/wet_marks.wgsl"

@group(0) @binding(5) var<storage, read> runs: array<skl_run>;
@group(0) @binding(6) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(7) var<storage, read> faces: array<skl_face>;

struct Slab {
    corners: mat3x3f,
    outward: mat3x3f,
    normal: vec3f,
    reach: f32,
    margin: f32,
}

fn slab_round(corners: mat3x3f, sweep: vec3f) -> Slab {
    let normal = normalize_or(cross(corners[1] - corners[0], corners[2] - corners[0]), UP);
    let outward = mat3x3f(normalize_or(cross(corners[1] - corners[0], normal), vec3f()),
                          normalize_or(cross(corners[2] - corners[1], normal), vec3f()),
                          normalize_or(cross(corners[0] - corners[2], normal), vec3f()));
    return Slab(corners, outward, normal, SKL_FACE_REACH + min(abs(dot(sweep, normal)), SKL_MOST_SWEEP),
                SKL_FACE_MARGIN + min(length(cross(sweep, normal)), SKL_MOST_SWEEP));
}

fn mark_column(room: Slab, foot: vec3u, top: u32, index: u32) {
    let slope = select(SKL_SWEEP_TINY, room.normal.y, abs(room.normal.y) > SKL_SWEEP_TINY);
    let base = vec3f(vec3u(foot.x, 0u, foot.z)) + 0.5;
    let middle = 0.5 - dot(base - room.corners[0], room.normal) / slope;
    let first = cells_before(vec3f(middle - room.reach / abs(slope))).y;
    let end = min(cells_before(vec3f(middle + room.reach / abs(slope))).y, top);
    for (var y = max(first, foot.y); y < end; y++) {
        let cell = vec3u(foot.x, y, foot.z);
        let centre = vec3f(cell) + 0.5;
        let beyond = max(max(0.0, dot(centre - room.corners[0], room.outward[0])),
                         max(dot(centre - room.corners[1], room.outward[1]),
                             dot(centre - room.corners[2], room.outward[2])));
        if (beyond < room.margin) {
            let height = dot(centre - room.corners[0], room.normal);
            mark(marks_at(cell) + SKL_FACE_MARK, abs(height) + 2.0 * beyond, index);
        }
    }
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count) {
        return;
    }
    let index = run.first + thread;
    let face = faces[index];
    let particles = bodies[run.body].first[SKL_PER_PARTICLE] +
                    vec3u(face.corners[0], face.corners[1], face.corners[2]);
    let vertices = berth.basin.vertices + particles * SKL_VERTEX_WORDS;
    let a = berth_row(vertices.x + SKL_VERTEX_PLACE);
    let b = berth_row(vertices.y + SKL_VERTEX_PLACE);
    let c = berth_row(vertices.z + SKL_VERTEX_PLACE);
    let sweeps = berth_vectors(vertices + SKL_VERTEX_VELOCITY) * half_sweep();
    set_berth_words(berth.basin.faces + index * SKL_FACE_WORDS,
                    vec4u(vertices, u32(bodies[run.body].mesh.rest_volume > 0.0)));
    let corners = mat3x3f(a.xyz, b.xyz, c.xyz) + sweeps;
    let low = min(corners[0], min(corners[1], corners[2]));
    let high = max(corners[0], max(corners[1], corners[2]));
    let seals = vec3f(a.w, b.w, c.w);
    let is_near = any(seals == vec3f(SKL_SEALED)) || any(high - low > vec3f(SKL_LARGE_FACE));
    if (any(seals == vec3f(SKL_SEEPING)) || !is_near || face.is_torn != 0u) {
        return;
    }
    let room = slab_round(corners, sweeps * vec3f(1.0 / 3.0));
    let spread = room.reach * abs(room.normal) + room.margin;
    let first = cells_before(low - spread);
    let end = cells_before(high + spread);
    for (var z = first.z; z < end.z; z++) {
        for (var x = first.x; x < end.x; x++) {
            mark_column(room, vec3u(x, first.y, z), end.y, index);
        }
    }
}
