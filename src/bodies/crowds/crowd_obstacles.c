/* The colliders and pieces round an agent. A walker meets them with a ball at its waist, a radius
 * above its centre, so it steps over what is lower than a radius. */
#include "bodies/crowds/crowd_steer.h"
#include "bodies/rigid/piece.h"

typedef struct obstacle_walk {
    skirl_vec3 centre;
    float reach;
    skl_box box;
    uint32_t node;
    uint32_t layer; /* The next. */
    skl_grid_walk pieces;
} obstacle_walk;

static skirl_vec3 waist_of(const skl_steerer *self) {
    return skl_add_scaled(self->position, SKL_UP, self->law->is_flock ? 0 : self->radius);
}

/* It finds colliders `depth` further down too. */
static obstacle_walk walk_obstacles(const skl_steerer *self, skirl_vec3 offset, float reach,
                                    float depth) {
    skirl_vec3 centre = skl_add(waist_of(self), offset);
    obstacle_walk walk = {centre, reach, skl_tree_box(self->work->tick, centre, reach),
                          SKL_FIRST_NODE_ROW};
    walk.box.min.y -= depth;
    return walk;
}

/* 0 after the last. Small pieces are noticed only from near by, which bounds the cost. */
static uint32_t next_obstacle(const skl_steerer *self, obstacle_walk *walk) {
    const skl_vec4 *rows = self->work->colliders;
    const skl_vec4 *leaf =
        skl_next_leaf(rows, &walk->node, skl_nodes_end(rows), walk->box.min, walk->box.max);
    if (leaf) {
        return (uint32_t)(skl_leaf_solid(rows, leaf) - rows);
    }
    for (;;) {
        const skl_entry *entry =
            walk->pieces.layer ? skl_next_entry(&self->work->at, &walk->pieces) : NULL;
        const skl_grid_layer *layer = &self->work->tick->grid.layers[walk->layer];
        if (entry) {
            if (skl_length(skl_sub(entry->position, walk->centre)) < walk->reach + entry->radius) {
                return entry->item;
            }
        } else if (layer->item_class == SKL_CLASS_AGENTS) {
            return 0;
        } else {
            float reach =
                skl_min(walk->reach, 2 * self->radius + 4 * layer->radius) + layer->radius;
            bool matters = layer->item_class == SKL_CLASS_PIECES &&
                           layer->radius > SKL_AGENT_LITTER * self->radius;
            walk->pieces =
                matters ? skl_walk_grid(layer, walk->centre, (skirl_vec3){reach, reach, reach})
                        : (skl_grid_walk){0};
            walk->layer++;
        }
    }
}

/* As it will be when the tick ends. */
static skl_nearness near_obstacle(const skl_steerer *self, uint32_t obstacle, skirl_vec3 offset) {
    const skl_body_work *work = self->work;
    if (obstacle & SKL_PIECE_ITEM) {
        const skl_piece *piece = &work->at.pieces[obstacle & ~SKL_PIECE_ITEM];
        return skl_near_piece(&work->at, piece, waist_of(self),
                              skl_add_scaled(offset, piece->velocity, -work->tick->seconds));
    }
    return skl_solid_near(work->colliders + obstacle, skl_add(work->tick->anchor, waist_of(self)),
                          skl_add(work->tick->anchor_error, offset), 1);
}

static bool bars_the_way(const skl_steerer *self, skirl_vec3 normal) {
    return self->law->is_flock || normal.y < SKL_AGENT_WALKABLE;
}

/* Newton's method, which goes to each tangent plane in turn and so never passes a convex solid. */
static skl_agent_hit cast(const skl_steerer *self, skl_agent_hit hit, skl_agent_ray ray,
                          float radius) {
    skl_nearness near = hit.near;
    for (uint32_t i = 0; i < SKL_AGENT_CAST_STEPS; i++) {
        float gap = near.gap - radius;
        float closing = -skl_dot(near.normal, ray.way);
        bool is_there = (radius > 0 ? gap : fabsf(gap)) < SKL_AGENT_CAST_TOLERANCE * self->radius;
        if (closing < 1.0e-3F) {
            return is_there && i > 0 ? hit : (skl_agent_hit){0};
        }
        hit.distance += gap / closing;
        hit.near = near;
        if (hit.distance > ray.length) {
            break;
        }
        if (is_there || closing > 0.99999F) {
            return hit;
        }
        near = near_obstacle(self, hit.obstacle, skl_scale(ray.way, hit.distance));
    }
    return (skl_agent_hit){0};
}

static bool is_nearer(skl_agent_hit hit, skl_agent_hit best) {
    return best.obstacle == 0 || hit.distance < best.distance ||
           (hit.distance == best.distance && hit.obstacle < best.obstacle);
}

/* A whisker ignores ground and ceilings, and the ray down ignores a wall that it starts in. */
static bool counts(const skl_steerer *self, uint32_t ray, skl_nearness start, skirl_vec3 normal) {
    if (ray == SKL_RAY_DOWN) {
        return start.gap > 0 || !bars_the_way(self, start.normal);
    }
    return self->law->is_flock || (normal.y < SKL_AGENT_WALKABLE && normal.y > -SKL_AGENT_CEILING);
}

skl_survey skl_survey_obstacles(const skl_steerer *self, const skl_agent_ray rays[SKL_RAYS]) {
    skirl_vec3 move = skl_scale(self->velocity, self->work->tick->seconds);
    float reach = skl_max(rays[SKL_RAY_AHEAD].length, skl_length(move)) + 2 * self->radius;
    skl_survey survey = {.gap = reach, .share = 1};
    obstacle_walk walk = walk_obstacles(self, SKL_ZERO, reach, rays[SKL_RAY_DOWN].length);
    for (uint32_t obstacle = 0; (obstacle = next_obstacle(self, &walk));) {
        skl_nearness near = near_obstacle(self, obstacle, SKL_ZERO);
        if (bars_the_way(self, near.normal)) {
            float closing = -skl_dot(near.normal, move);
            float room = 0.9F * skl_max(near.gap, 0);
            survey.gap = skl_min(survey.gap, near.gap);
            survey.share = closing > room ? skl_min(survey.share, room / closing) : survey.share;
        }
        for (uint32_t i = 0; i < SKL_RAYS; i++) {
            float radius = i == SKL_RAY_DOWN ? 0 : SKL_AGENT_CLEARANCE * self->radius;
            skl_agent_hit hit =
                rays[i].length > 0 ? cast(self, (skl_agent_hit){obstacle, 0, near}, rays[i], radius)
                                   : (skl_agent_hit){0};
            if (hit.obstacle && counts(self, i, near, hit.near.normal) &&
                is_nearer(hit, survey.hits[i])) {
                survey.hits[i] = hit;
            }
        }
    }
    return survey;
}

bool skl_obstacle_holds(const skl_steerer *self, uint32_t obstacle, skirl_vec3 offset) {
    return near_obstacle(self, obstacle, offset).gap < self->radius;
}

/* Each round leaves the deepest, so the order in which they are found does not matter. */
skirl_vec3 skl_keep_clear(const skl_steerer *self, skirl_vec3 move) {
    for (uint32_t round = 0; round < SKL_AGENT_CONTACT_ROUNDS; round++) {
        skl_agent_hit deepest = {0};
        obstacle_walk walk = walk_obstacles(self, move, self->radius, 0);
        for (uint32_t obstacle = 0; (obstacle = next_obstacle(self, &walk));) {
            skl_nearness near = near_obstacle(self, obstacle, move);
            skl_agent_hit hit = {obstacle, near.gap - self->radius, near};
            if (bars_the_way(self, near.normal) && is_nearer(hit, deepest)) {
                deepest = hit;
            }
        }
        if (deepest.distance > -1.0e-3F * self->radius) {
            break;
        }
        skirl_vec3 out = deepest.near.normal;
        if (!self->law->is_flock) {
            skirl_vec3 aside = skl_normalize(skl_level(deepest.near.lever), (skirl_vec3){1, 0, 0});
            float slope = skl_length(skl_level(out));
            out = skl_scale(slope > 0.05F ? skl_scale(skl_level(out), 1 / slope) : aside,
                            1 / skl_max(slope, 0.5F));
        }
        move = skl_add_scaled(move, out, -deepest.distance);
    }
    return move;
}
