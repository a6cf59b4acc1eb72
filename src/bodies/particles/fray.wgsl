// The twin of show.c's fray_run.
#include "bodies/pass.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> links: array<skl_body_link>;
@group(0) @binding(5) var<storage, read_write> faces: array<skl_face>;
@group(0) @binding(6) var<storage, read_write> states: array<skl_body_state>;

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread < run.count && atomicLoad(&states[run.body].tears) > 0u) {
        let first = bodies[run.body].first[SKL_PER_LINK];
        let threads = faces[run.first + thread].threads;
        faces[run.first + thread].is_torn = u32(links[first + threads[0]].compliance < 0.0 ||
                                                links[first + threads[1]].compliance < 0.0 ||
                                                links[first + threads[2]].compliance < 0.0);
    }
}
