// The twin of crowd_obstacles.c.
#include "bodies/crowds/crowd_steerer.wgsl"
#include "bodies/rigid/piece.wgsl"
#include "fields/solids.wgsl"

struct Hit {
    obstacle: u32,
    distance: f32,
    near: Nearness,
}

// Each is a direction and a length.
struct Rays {
    ahead: vec4f,
    inward: vec4f,
    down: vec4f,
}

struct Survey {
    ahead: Hit,
    inward: Hit,
    down: Hit,
    gap: f32,
    share: f32,
}

struct ObstacleWalk {
    centre: vec3f,
    reach: f32,
    depth: f32,
    node: u32,
    layer: u32,
    is_in_layer: bool,
}

fn waist() -> vec3f {
    return me.position + UP * select(me.radius, 0.0, me.is_flock);
}

fn walk_obstacles(offset: vec3f, reach: f32, depth: f32) -> ObstacleWalk {
    return ObstacleWalk(waist() + offset, reach, depth, SKL_FIRST_NODE_ROW, 0u, false);
}

fn next_piece(walk: ptr<function, ObstacleWalk>, among: ptr<function, GridWalk>) -> u32 {
    while ((*walk).is_in_layer || (*walk).layer < turn.given.y) {
        if ((*walk).is_in_layer) {
            let i = next_entry(among);
            (*walk).is_in_layer = i != NO_ENTRY;
            if (i != NO_ENTRY) {
                let entry = entry_at(i);
                if (distance(entry.position, (*walk).centre) < (*walk).reach + entry.radius) {
                    return entry.item;
                }
            }
        } else {
            let layer = tick.grid.layers[(*walk).layer];
            let reach = min((*walk).reach, 2.0 * me.radius + 4.0 * layer.radius) + layer.radius;
            (*walk).is_in_layer =
                layer.item_class == SKL_CLASS_PIECES && layer.radius > SKL_AGENT_LITTER * me.radius;
            *among = walk_grid(layer, (*walk).centre, vec3f(reach));
            (*walk).layer++;
        }
    }
    return 0u;
}

fn next_obstacle(walk: ptr<function, ObstacleWalk>, among: ptr<function, GridWalk>) -> u32 {
    let centre = in_tree((*walk).centre);
    var node = (*walk).node;
    let solid = next_solid(&node, u32(colliders[0].x), centre - (*walk).reach - UP * (*walk).depth,
                           centre + (*walk).reach);
    (*walk).node = node;
    if (solid != 0u) {
        return solid;
    }
    return next_piece(walk, among);
}

fn near_obstacle(obstacle: u32, offset: vec3f) -> Nearness {
    if ((obstacle & SKL_PIECE_ITEM) != 0u) {
        let piece = pieces[obstacle & ~SKL_PIECE_ITEM];
        let near = near_piece(piece, waist(), offset - piece.velocity * tick.seconds);
        return Nearness(near.normal, near.gap, near.velocity, near.lever);
    }
    return solid_near(obstacle, tick.anchor + waist(), tick.anchor_error + offset, 1.0);
}

fn bars_the_way(normal: vec3f) -> bool {
    return me.is_flock || normal.y < SKL_AGENT_WALKABLE;
}

fn cast_ray(start: Hit, ray: vec4f, radius: f32) -> Hit {
    var hit = start;
    var near = start.near;
    for (var i = 0u; i < SKL_AGENT_CAST_STEPS && ray.w > 0.0; i++) {
        let gap = near.gap - radius;
        let closing = -dot(near.normal, ray.xyz);
        let is_there = select(abs(gap), gap, radius > 0.0) < SKL_AGENT_CAST_TOLERANCE * me.radius;
        if (closing < 1.0e-3) {
            hit.obstacle = select(0u, hit.obstacle, is_there && i > 0u);
            return hit;
        }
        hit.distance += gap / closing;
        hit.near = near;
        if (hit.distance > ray.w) {
            break;
        }
        if (is_there || closing > 0.99999) {
            return hit;
        }
        near = near_obstacle(hit.obstacle, ray.xyz * hit.distance);
    }
    return Hit();
}

fn nearer(hit: Hit, best: Hit) -> Hit {
    if (best.obstacle == 0u || hit.distance < best.distance ||
        (hit.distance == best.distance && hit.obstacle < best.obstacle)) {
        return hit;
    }
    return best;
}

fn cast_rays(start: Hit, rays: Rays, survey: ptr<function, Survey>) {
    for (var i = 0u; i < 3u; i++) {
        let ray = select(select(rays.ahead, rays.inward, i == 1u), rays.down, i == 2u);
        let hit = cast_ray(start, ray, select(SKL_AGENT_CLEARANCE * me.radius, 0.0, i == 2u));
        let rise = hit.near.normal.y;
        let is_wall = me.is_flock || (rise < SKL_AGENT_WALKABLE && rise > -SKL_AGENT_CEILING);
        let is_below = start.near.gap > 0.0 || !bars_the_way(start.near.normal);
        if (hit.obstacle == 0u || !select(is_wall, is_below, i == 2u)) {
            continue;
        }
        if (i == 0u) {
            (*survey).ahead = nearer(hit, (*survey).ahead);
        } else if (i == 1u) {
            (*survey).inward = hit;
        } else {
            (*survey).down = nearer(hit, (*survey).down);
        }
    }
}

fn survey_obstacles(rays: Rays) -> Survey {
    let stride = me.velocity * tick.seconds;
    let reach = max(rays.ahead.w, length(stride)) + 2.0 * me.radius;
    var survey = Survey(Hit(), Hit(), Hit(), reach, 1.0);
    var walk = walk_obstacles(vec3f(), reach, rays.down.w);
    var among: GridWalk;
    loop {
        let obstacle = next_obstacle(&walk, &among);
        if (obstacle == 0u) {
            break;
        }
        let near = near_obstacle(obstacle, vec3f());
        if (bars_the_way(near.normal)) {
            let closing = -dot(near.normal, stride);
            let room = 0.9 * max(near.gap, 0.0);
            survey.gap = min(survey.gap, near.gap);
            survey.share = select(survey.share, min(survey.share, room / closing), closing > room);
        }
        cast_rays(Hit(obstacle, 0.0, near), rays, &survey);
    }
    return survey;
}

fn deepest_obstacle(stride: vec3f) -> Hit {
    var deepest = Hit();
    var walk = walk_obstacles(stride, me.radius, 0.0);
    var among: GridWalk;
    loop {
        let obstacle = next_obstacle(&walk, &among);
        if (obstacle == 0u) {
            break;
        }
        let near = near_obstacle(obstacle, stride);
        if (bars_the_way(near.normal)) {
            deepest = nearer(Hit(obstacle, near.gap - me.radius, near), deepest);
        }
    }
    return deepest;
}

fn keep_clear(wanted: vec3f) -> vec3f {
    var stride = wanted;
    for (var i = 0u; i < SKL_AGENT_CONTACT_ROUNDS; i++) {
        let deepest = deepest_obstacle(stride);
        if (deepest.distance > -1.0e-3 * me.radius) {
            break;
        }
        var out = deepest.near.normal;
        if (!me.is_flock) {
            let aside = normalize_or(level(deepest.near.lever), ALONG_X);
            let slope = length(level(out));
            out = select(aside, level(out) / slope, slope > 0.05) / max(slope, 0.5);
        }
        stride -= out * deepest.distance;
    }
    return stride;
}
