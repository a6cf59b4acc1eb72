// The twin of wet_particles.c's feel.
#include "bodies/wet/wet_water.wgsl"

@group(0) @binding(5) var<storage, read> runs: array<skl_run>;
@group(0) @binding(6) var<storage, read_write> places: array<skl_body_place>;
@group(0) @binding(7) var<storage, read_write> goings: array<skl_going>;
@group(0) @binding(8) var<storage, read_write> wets: array<skl_wet>;
@group(0) @binding(9) var<storage, read_write> states: array<skl_body_state>;

fn least_touches(area: f32, cover: f32) -> f32 {
    let cells = min(area / (berth.basin.cell_size * berth.basin.cell_size), 1.0);
    let layers = min(cover, SKL_SUNK_COVER * depth_share(cover));
    return berth.basin.substeps * layers * cells / (berth.basin.spacing * berth.basin.spacing);
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count) {
        return;
    }
    let i = run.first + thread;
    let place = places[i];
    var wet = wets[i];
    let velocity = goings[i].velocity;
    let vertex = berth.basin.vertices + i * SKL_VERTEX_WORDS;
    let sums = vec4f(take_berth_sums(vertex + SKL_VERTEX_SUMS)) / SKL_VERTEX_UNITS;
    let water = water_at(in_cells(place.base, place.offset));
    if (water.cover == 0.0 && sums.w == 0.0) {
        return;
    }
    let particle_mass = berth.basin.particle_mass;
    let touches = max(sums.w, least_touches(wet.sealed_area, water.cover));
    wet.before = select(wet.before, velocity, wet.fluid == 0u);
    wet.fluid = berth.basin.number;
    wet.carried += SKL_CARRIED_SHARE * particle_mass * touches;
    let untouched = SKL_CARRIED_SHARE * particle_mass * (touches - sums.w);
    wet.untouched += untouched;
    let give = select(0.0, 1.0 / (wet.mass + wet.carried), place.inverse_mass > 0.0);
    let drag = water_drag(water, wet.hindrance, velocity, give) +
               (water.velocity - velocity) * (SKL_CLINGING_SHARE * untouched);
    let impulse = drag + water_lift(water, wet.hindrance.volume) +
                  sums.xyz * (particle_mass * berth.basin.top_speed);
    goings[i].velocity = velocity + impulse * give;
    let kick = berth_row(vertex + SKL_VERTEX_KICK);
    wet.owed += kick.xyz * (kick.w - SKL_CARRIED_SHARE * particle_mass * sums.w) - drag;
    wets[i] = wet;
    places[i].inverse_mass = give;
    atomicStore(&states[run.body].is_stirred, 1u);
}
