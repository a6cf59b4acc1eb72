// Writes the tick's events into the room that the plan pass has taken for them.
#include "effects/ledger.wgsl"
#include "effects/links.wgsl"
#include "effects/particle.wgsl"

@group(0) @binding(4) var<storage> source: array<u32>;
@group(0) @binding(5) var<storage> links: array<skl_link>;
@group(0) @binding(6) var<storage, read_write> ledger: Ledger;

@compute @workgroup_size(SKL_BLOCK_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let first = ledger.head.first_event;
    let end = min(ledger.head.event_count, SKL_LEDGER_EVENTS);
    for (var event = first + id.x; event < end; event += groups.x * SKL_BLOCK_SIZE) {
        let found = find_link(tick.first_report, first, event);
        let pool = links[found.x].parent_pool;
        var particle = load_particle(pool, marked_index(found.x, found.y));
        carry(&particle);
        let emitter = emitters[emitter_of(particle)];
        let ids = vec4u(emitter.instance_low, emitter.instance_high, pools[pool].effect_low,
                        pools[pool].effect_high);
        ledger.events[event] = skl_ledger_event(emitter.anchor + particle.position,
                                                links[found.x].mark, particle.velocity, tick.number,
                                                ids);
    }
}
