// The twin of export.c. A thread fills one place of the shared buffer.
#include "bodies/reports/export_shared.h"
#include "bodies/tick_shared.h"
#include "fields/export.wgsl"

@group(0) @binding(0) var<uniform> job: skl_body_export;
@group(0) @binding(1) var<storage> ranges: array<skl_body_range>;
@group(0) @binding(2) var<storage> shown: array<skl_shown>;
@group(0) @binding(3) var<storage> rests: array<skl_rest>;
@group(0) @binding(4) var<storage, read_write> particles: array<SharedParticle>;

fn range_of(place: u32) -> u32 {
    var low = 0u;
    var high = job.range_count - 1u;
    while (low < high) {
        let middle = (low + high) / 2u;
        if (place < ranges[middle].end) {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return low;
}

fn export_place(place: u32) -> SharedParticle {
    let index = range_of(place);
    let range = ranges[index];
    let particle = range.particle + place - select(0u, ranges[max(index, 1u) - 1u].end, index > 0u);
    var to = job.to;
    to.type_code = f32(range.type_code);
    to.phase += f32(index);
    let own = shown[particle];
    if (own.radius == 0.0) {
        return export_vacancy(to);
    }
    let position = own.before + (own.position - own.before) * job.fraction;
    let pressure = select(own.pressure, 0.0, range.type_code == job.strider_type);
    return export_particle(to, SharedParticle(vec4f(position, own.radius),
                                              vec4f(own.velocity, rests[particle].mass),
                                              vec4f(0.0, 0.0, own.density, pressure)));
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var place = thread.x; place < job.to.count; place += groups.x * SKL_GROUP) {
        particles[job.to.first + place] = export_place(place);
    }
}
