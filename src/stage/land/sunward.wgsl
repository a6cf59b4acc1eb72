// The way to the sun, over a ground.
#include "stage/land/ground.wgsl"

const PENUMBRA = 0.014; // Radians, to either side of a shadow's edge.

struct Sunward {
    heading: vec2f, // Level, and 1 long. Neither part is 0.
    climb: f32,     // Metres for each metre.
    penumbra: f32,  // As a difference in that.
}

fn sunward_over(ground: skl_stage_ground) -> Sunward {
    let to_sun = onto_ground(ground.turn, tick.to_sun);
    let level = select(to_sun.xz, vec2f(1.0e-6), abs(to_sun.xz) < vec2f(1.0e-6));
    let climb = to_sun.y / max(length(level), 0.05);
    return Sunward(normalize(level), climb, PENUMBRA * (1.0 + climb * climb));
}

// The distances at which the way from a place enters and leaves a ground's rectangle.
fn way_across(ground: skl_stage_ground, place: vec2f, heading: vec2f) -> vec2f {
    let far_sides = ground.half_size * sign(heading);
    let entries = (-far_sides - place) / heading;
    let exits = (far_sides - place) / heading;
    return vec2f(max(max(entries.x, entries.y), 0.0), min(exits.x, exits.y));
}
