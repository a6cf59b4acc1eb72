// The twin of export.c. A thread fills one place of the shared buffer.
#include "fields/export.wgsl"
#include "fluid/drop.wgsl"
#include "fluid/export_shared.h"

@group(0) @binding(0) var<uniform> job: skl_fluid_export;
@group(0) @binding(1) var<storage> drops: array<skl_drop>;
@group(0) @binding(2) var<storage, read_write> particles: array<SharedParticle>;

fn export_drop(id: u32) -> SharedParticle {
    if (id >= job.most || drops[id].density == 0.0) {
        return export_vacancy(job.to);
    }
    let drop = drops[id];
    let law = skl_pressure_law(job.law.x, job.law.y, job.law.z);
    let state = vec2f(drop.density * job.rest_density, pressure_at(law, drop.density));
    return export_particle(job.to, SharedParticle(vec4f(drop.position, job.radius),
                                                  vec4f(drop.velocity, job.mass),
                                                  vec4f(0.0, 0.0, state)));
}

@compute @workgroup_size(SKL_EXPORT_THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var id = thread.x; id < job.to.count; id += groups.x * SKL_EXPORT_THREADS) {
        particles[job.to.first + id] = export_drop(id);
    }
}
