// Reads particles as they look at the drawn moment. The including shader binds, from skl_drawables:
//     var<storage> particles: array<u32>;
//     var<storage> pools: array<skl_drawn_pool>;
//     var<storage> emitters: array<skl_drawn_emitter>;
#include "base/vector.wgsl"
#include "effects/appearance.wgsl"
#include "effects/drawable_shared.h"
#include "effects/planes.wgsl"

struct DrawnParticle {
    position: vec3f,
    size: f32,       // Diameter.
    velocity: vec3f,
    age: f32,        // Below 0 if it is born after the drawn moment.
    color: vec4f,    // Straight, not premultiplied.
    lifetime: f32,
    id: u32,
    tag: u32,
    alive: bool,     // False for one that has died and is removed in the next tick.
}

fn is_child(particle: DrawnParticle) -> bool {
    return (particle.tag & SKL_TAG_CHILD) != 0u;
}

fn pool_count(pool: u32) -> u32 {
    return particles[pools[pool].count_word];
}

fn read_planes(word: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(particles[word], particles[word + SKL_BLOCK_SIZE],
                                particles[word + 2u * SKL_BLOCK_SIZE]));
}

// A layer's clock stands at half while a particle is fully there, and runs as it comes or goes.
fn layer_opacity(pool: u32, place: vec3f, life: f32) -> f32 {
    let look = &pools[pool].appearance;
    let height = (*look).layer_height;
    let rim = saturate((1.0 - length(place.xz) / (*look).layer_radius) / SKL_LAYER_RIM);
    let top = saturate((height.y - place.y) / max(SKL_LAYER_TOP * (height.y - height.x), 1.0e-6));
    return rim * top * saturate(1.0 - abs(2.0 * life - 1.0));
}

// One that outlives `longest_life` goes through its colours and sizes in that many seconds.
fn drawn_particle(pool: u32, index: u32, longest_life: f32) -> DrawnParticle {
    let table = &pools[pool];
    let word = particle_word((*table).first_word, index);
    var drawn: DrawnParticle;
    drawn.id = particles[word + SKL_PLANE_ID * SKL_BLOCK_SIZE];
    drawn.tag = particles[word + SKL_PLANE_TAG * SKL_BLOCK_SIZE];
    drawn.velocity = read_planes(word + SKL_PLANE_VELOCITY * SKL_BLOCK_SIZE);
    let emitter = &emitters[drawn.tag & SKL_TAG_EMITTER];

    let clock = particles[word + SKL_PLANE_CLOCK * SKL_BLOCK_SIZE];
    let whole = f32(clock >> 16u);
    let lived = whole - f32(clock & 0xFFFFu);
    drawn.alive = (clock & 0xFFFFu) != 0u;
    drawn.lifetime = min(whole * (*table).appearance.unit_seconds, longest_life);
    drawn.age = lived * (*table).appearance.unit_seconds - (*table).rewind;
    let life = saturate(drawn.age / drawn.lifetime);

    // Its velocity does not lead back to where a particle was before a contact.
    let rewind = select((*table).rewind, 0.0, (drawn.tag & SKL_TAG_TOUCHED) != 0u);
    var place = read_planes(word + SKL_PLANE_POSITION * SKL_BLOCK_SIZE) - drawn.velocity * rewind;
    if (((*emitter).flags & SKL_DRAWN_TURNS) != 0u) {
        place = rotate((*emitter).turn, place);
    }
    drawn.position = (*emitter).anchor + place;

    var own_look = 0u;
    if ((*table).looks_word != SKL_NO_LOOKS) {
        own_look = particles[(*table).looks_word + index];
    }
    let start_color = select((*emitter).color, (*table).appearance.start_color, is_child(drawn));
    let scale = (*emitter).scale;
    drawn.size = scale * particle_size(pool, drawn.id, own_look, max(drawn.age, 0.0), life);
    drawn.color = particle_color(pool, start_color, own_look, life);
    if ((*table).appearance.layer_radius > 0.0) {
        drawn.color.a *= layer_opacity(pool, place / scale, lived / whole);
    }
    return drawn;
}

// Radians about the view direction.
fn drawn_rotation(pool: u32, drawn: DrawnParticle) -> f32 {
    let look = &pools[pool].appearance;
    let start = (*look).start_rotation;
    let spin = (*look).angular_velocity;
    return mix(start.x, start.y, random(drawn.id, SKL_RANDOM_ROTATION)) +
           mix(spin.x, spin.y, random(drawn.id, SKL_RANDOM_SPIN)) * drawn.age;
}
