// Puts the stores' lights and the emitters' where this view has them, as bright as they are now.
#include "draw/glow_sums.wgsl"

@group(0) @binding(2) var<storage> hosts_sources: array<skl_light_source>;
@group(0) @binding(3) var<storage> renderers_sources: array<skl_light_source>;
@group(0) @binding(4) var<storage> emitters: array<skl_drawn_emitter>;
@group(0) @binding(6) var<storage, read_write> dropped: array<u32>;

fn placed(source: skl_light_source, placing: skl_light_placing) -> skl_light {
    var light = source.light;
    light.start += placing.offset;
    light.end += placing.offset;
    light.intensity *= placing.scale * flickering(source.flicker, source.seed, placing);
    return light;
}

// At the centre of its particles' light.
fn emitters_light(slot: u32) -> skl_light {
    let first = slot * SKL_GLOW_SUM_WORDS;
    let glow = atomicExchange(&sums[first + GLOW_WORD], 0);
    if glow == 0 {
        return skl_light();
    }
    let candela = max(take_sums(first + SUM_OF_COLOR), vec3f());
    let centre = emitters[slot].head + take_sums(first + SUM_OF_MOMENT) / max(mean_of(candela), 1.0e-3);
    return glowing_light(glows[glow - 1], centre, candela, emitters[slot].scale, slot);
}

@compute @workgroup_size(SKL_LIGHT_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if id.x == 0u {
        dropped[SKL_DROPPED_NOW] = 0u;
    }
    let hosts = light_grid.hosts.count;
    let stored = hosts + light_grid.renderers.count;
    for (var index = id.x; index < stored + light_grid.emitters; index += groups.x * SKL_LIGHT_THREADS) {
        var light: skl_light;
        if index < hosts {
            light = placed(hosts_sources[index], light_grid.hosts);
        } else if index < stored {
            light = placed(renderers_sources[index - hosts], light_grid.renderers);
        } else {
            light = emitters_light(index - stored);
        }
        store_light(index, light);
    }
}
