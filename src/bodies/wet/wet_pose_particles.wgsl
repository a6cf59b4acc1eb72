// The twin of wet_particles.c's pose.
#include "bodies/wet/wet_water.wgsl"

@group(0) @binding(5) var<storage, read> runs: array<skl_run>;
@group(0) @binding(6) var<storage, read_write> places: array<skl_body_place>;
@group(0) @binding(7) var<storage, read> goings: array<skl_going>;
@group(0) @binding(8) var<storage, read_write> wets: array<skl_wet>;

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count) {
        return;
    }
    let i = run.first + thread;
    let place = places[i];
    let wet = wets[i];
    let vertex = berth.basin.vertices + i * SKL_VERTEX_WORDS;
    let cells = in_cells(place.base, place.offset);
    let velocity = goings[i].velocity;
    set_berth_row(vertex + SKL_VERTEX_PLACE, vec4f(cells, berth_row(vertex + SKL_VERTEX_PLACE).w));
    set_berth_row(vertex + SKL_VERTEX_VELOCITY, vec4f(velocity, 0.0));
    var kick = vec3f();
    if (wet.fluid == berth.basin.number) {
        kick = select(vec3f(), velocity - wet.before, place.inverse_mass > 0.0);
        stir_water(cells, wet.owed + kick * wet.untouched);
        places[i].inverse_mass = select(0.0, 1.0 / wet.mass, place.inverse_mass > 0.0);
        wets[i].owed = vec3f();
        wets[i].carried = 0.0;
        wets[i].untouched = 0.0;
        wets[i].fluid = 0u;
    }
    if (turn.given.y == 0u) {
        set_berth_row(vertex + SKL_VERTEX_KICK, vec4f(kick, wet.carried - wet.untouched));
    }
}
