/* What a particle does when it meets a surface. */
#include "effects/tick.h"

static bool meet_floor(const skl_pool *pool, const skl_emitter_frame *emitter, skirl_vec3 from,
                       skirl_vec3 to, skl_contact *contact) {
    float height = pool->floor_height - emitter->altitude;
    if (!(pool->flags & SKL_POOL_HAS_FLOOR) || !(emitter->flags & SKL_EMITTER_OVER_VOID) ||
        to.y >= height || from.y < height - SKL_FLOOR_SLACK) {
        return false;
    }
    *contact = (skl_contact){.share = 1, .position = {to.x, height, to.z}, .normal = {0, 1, 0}};
    return true;
}

static bool find_contact(const skl_tick *tick, const skl_pool *pool, skirl_vec3 from, bool is_slide,
                         const skl_particle *particle, skl_contact *contact) {
    const skl_emitter_frame *emitter = skl_emitter_of(tick, particle->tag);
    bool on_floor = meet_floor(pool, emitter, from, particle->position, contact);
    skirl_vec3 to = on_floor ? contact->position : particle->position;
    skl_contact earlier;
    if ((tick->header.flags & SKL_TICK_HAS_COLLIDERS) &&
        (is_slide ? skl_slide : skl_sweep)(tick->colliders, emitter->anchor, from, to,
                                           pool->collision_radius * emitter->scale, &earlier)) {
        *contact = earlier;
        return true;
    }
    return on_floor;
}

bool skl_find_contact(const skl_tick *tick, const skl_pool *pool, skirl_vec3 from,
                      const skl_particle *particle, skl_contact *contact) {
    return find_contact(tick, pool, from, false, particle, contact);
}

/* Returns whether it was an impact, rather than a rest. */
static bool respond(const skl_pool *pool, const skl_contact *contact, float resting_speed,
                    skl_particle *particle) {
    skirl_vec3 relative = skl_sub(particle->velocity, contact->surface_velocity);
    float approach = -skl_dot(relative, contact->normal);
    skirl_vec3 sideways = skl_add_scaled(relative, contact->normal, approach);
    bool impact = approach > resting_speed;
    float away = impact ? approach * pool->bounce : skl_max(-approach, 0);
    particle->position = contact->position;
    particle->velocity = skl_add_scaled(contact->surface_velocity, sideways, 1 - pool->dampen);
    particle->velocity = skl_add_scaled(particle->velocity, contact->normal, away);
    particle->tag |= impact ? SKL_TAG_HIT | SKL_TAG_TOUCHED : SKL_TAG_TOUCHED;
    if (impact) {
        float loss = ceilf(pool->lifetime_loss * (float)skl_whole_life(particle->clock));
        particle->clock -= skl_min_u32((uint32_t)loss, skl_life_left(particle->clock));
    }
    return impact;
}

/* An impact ends the tick on the surface, where its children belong. A rest slides on, once. */
void skl_collide(const skl_tick *tick, const skl_pool *pool, skirl_vec3 from, float seconds,
                 skl_particle *particle) {
    skl_contact contact;
    for (int round = 0; round < 2 && find_contact(tick, pool, from, round == 1, particle, &contact);
         round++) {
        float scale = skl_emitter_of(tick, particle->tag)->scale;
        float pull = skl_length(skl_add_scaled(pool->gravity, pool->acceleration, scale));
        float resting_speed = SKL_RESTING_TICKS * seconds * pull + SKL_RESTING_SPEED * scale;
        if (respond(pool, &contact, resting_speed, particle) || round == 1) {
            return;
        }
        from = particle->position;
        skirl_vec3 slide = skl_sub(particle->velocity, contact.surface_velocity);
        particle->position = skl_add_scaled(from, slide, seconds * (1 - contact.share));
    }
}
