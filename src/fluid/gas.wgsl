// The twin of gas.c.
#include "fields/wind.wgsl"
#include "fluid/place.wgsl"

fn mix_with_air(place: vec3f, cover: f32, field: ptr<function, LocalField>) {
    var velocity = (*field).value.xyz;
    var air = vec3f();
    if (tick.air.zone_count > 0u) {
        air = wind_at(tick.corner + place * tick.cell_size) / tick.top_speed;
    }
    let speed = distance(air, velocity);
    let thinness = saturate(1.0 - cover);
    let mixing = min(SKL_GAS_DRAG * speed * tick.travel, SKL_GAS_MOST_MIXING);
    velocity = mix(velocity, air, mixing * thinness);
    if (tick.turbulence > 0.0) {
        let eddy = curl_noise(tick.eddy_phase + place / SKL_GAS_EDDY_CELLS, 1u);
        velocity += eddy * (mixing * speed * tick.turbulence);
    }
    (*field).value = vec4f(velocity, (*field).value.w);

    let old = *field;
    let curl = vec3f(old.along_y.z - old.along_z.y, old.along_z.x - old.along_x.z,
                     old.along_x.y - old.along_y.x);
    let gain = curl * (tick.swirl * (1.0 - 2.0 * thinness));
    (*field).along_x += vec4f(0.0, gain.z, -gain.y, 0.0);
    (*field).along_y += vec4f(-gain.z, 0.0, gain.x, 0.0);
    (*field).along_z += vec4f(gain.y, -gain.x, 0.0, 0.0);
}
