// The twin of contact.c.
#include "effects/particle.wgsl"
#include "fields/sweep.wgsl"

fn find_contact(pool: u32, start: vec3f, is_slide: bool, particle: Particle) -> Contact {
    let emitter = emitter_of(particle);
    let height = pools[pool].floor_height - emitters[emitter].altitude;
    var contact: Contact;
    var end = particle.position;
    if (pool_is(pool, SKL_POOL_HAS_FLOOR) && emitter_is(emitter, SKL_EMITTER_OVER_VOID) &&
        end.y < height && start.y >= height - SKL_FLOOR_SLACK) {
        end.y = height;
        contact.hit = true;
        contact.share = 1.0;
        contact.position = end;
        contact.normal = vec3f(0.0, 1.0, 0.0);
    }
    if ((tick.flags & SKL_TICK_HAS_COLLIDERS) != 0u) {
        let radius = pools[pool].collision_radius * emitters[emitter].scale;
        let earlier = sweep_or_slide(emitters[emitter].anchor, start, end, radius, is_slide);
        if (earlier.hit) {
            return earlier;
        }
    }
    return contact;
}

fn respond(pool: u32, contact: Contact, resting_speed: f32,
           particle: ptr<function, Particle>) -> bool {
    let relative = (*particle).velocity - contact.surface_velocity;
    let approach = -dot(relative, contact.normal);
    let sideways = relative + contact.normal * approach;
    let impact = approach > resting_speed;
    let away = select(max(-approach, 0.0), approach * pools[pool].bounce, impact);
    (*particle).position = contact.position;
    (*particle).velocity = contact.surface_velocity + sideways * (1.0 - pools[pool].dampen) +
                           contact.normal * away;
    (*particle).tag |= SKL_TAG_TOUCHED | select(0u, SKL_TAG_HIT, impact);
    if (impact) {
        let loss = ceil(pools[pool].lifetime_loss * f32((*particle).clock >> 16u));
        (*particle).clock -= min(u32(loss), life_left((*particle).clock));
    }
    return impact;
}

fn collide(pool: u32, first_start: vec3f, seconds: f32, particle: ptr<function, Particle>) {
    var start = first_start;
    for (var attempt = 0; attempt < 2; attempt++) {
        let contact = find_contact(pool, start, attempt == 1, *particle);
        if (!contact.hit) {
            return;
        }
        let scale = emitters[emitter_of(*particle)].scale;
        let pull = length(pools[pool].gravity + pools[pool].acceleration * scale);
        let resting_speed = SKL_RESTING_TICKS * seconds * pull + SKL_RESTING_SPEED * scale;
        if (respond(pool, contact, resting_speed, particle) || attempt == 1) {
            return;
        }
        start = (*particle).position;
        let slide = (*particle).velocity - contact.surface_velocity;
        (*particle).position = start + slide * (seconds * (1.0 - contact.share));
    }
}
