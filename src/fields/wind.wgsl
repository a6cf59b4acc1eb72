// The twin of wind.c's sampling. The including shader binds a uniform `tick` with a field `air`.
#include "base/noise.wgsl"
#include "fields/wind_shared.h"

// The zones' velocity, and in w the speed of their eddies.
fn breeze_at(place: vec3f) -> vec4f {
    var breeze = vec4f();
    for (var i = 0u; i < tick.air.zone_count; i++) {
        let zone = tick.air.zones[i];
        let depth = zone.radius - distance(place, zone.centre);
        let share = saturate(depth / (zone.radius * SKL_WIND_EDGE));
        breeze += vec4f(zone.velocity, zone.eddy_speed) * share;
    }
    return breeze;
}

fn wind_at(place: vec3f) -> vec3f {
    let breeze = breeze_at(place);
    return breeze.xyz + curl_noise(tick.air.eddy_phase + place * SKL_EDDY_FREQUENCY, 1u) * breeze.w;
}
