// The twin of crowd_neighbours.c.
#include "bodies/crowds/crowd_steerer.wgsl"

struct Company {
    urge: vec3f,
    pull: vec3f,
    presence: f32,
    overlap: vec3f,
    share: f32,
    headway: f32,
}

struct Tally {
    urge: vec3i,
    pull: vec4i, // With the presence.
    overlap: vec3i,
    share: f32,
    headway: f32,
}

struct Outlook {
    way: vec3f,
    calm: f32,
    reach: f32,
    aligning: f32,
    cohering: f32,
}

var<private> tally: Tally;

fn parting_way(other: u32) -> vec3f {
    let way = unit_circle(random(min(me.item, other), max(me.item, other)));
    return vec3f(way.x, 0.0, way.y) * select(-1.0, 1.0, me.item < other);
}

fn give_way(view: Outlook, other: skl_entry, towards: vec3f, gap: f32, nearness: f32) -> f32 {
    let closing = dot(me.velocity, towards) * tick.seconds;
    let room = max(gap, 0.0) / 2.0;
    tally.share = select(tally.share, min(tally.share, room / closing), closing > room);

    let ahead = saturate(3.0 * dot(towards, view.way) - 1.5);
    let lag = clamp(1.0 - dot(other.velocity, view.way) / me.speed, 0.0, 2.0);
    let barring = mix(1.2 * nearness, 2.5, view.calm) * nearness * ahead;
    tally.headway = min(tally.headway, 1.0 - min(barring, 1.0) * min(lag, 1.0));
    let side = clamp(8.0 * (SKL_AGENT_KEEP_RIGHT - dot(towards, right_of(view.way))), -1.0, 1.0);
    return SKL_AGENT_SIDESTEP * side * nearness * ahead * lag * (1.0 - view.calm);
}

fn meet(view: Outlook, other: skl_entry, offset: vec3f) {
    let apart = length(offset);
    var towards = offset / apart;
    if (apart <= me.radius * 1.0e-4) {
        towards = parting_way(other.item);
    }
    let touching = me.radius + other.radius;
    var gap = apart - touching;
    let nearness = min((view.reach - apart) / (view.reach - touching), 1.0);
    let cushion = saturate(1.0 - gap / (SKL_AGENT_CUSHION * me.radius));
    var urge = towards * -(me.law.separation * nearness * nearness + cushion);
    if (me.is_flock) {
        gap += dot(other.velocity - me.velocity, towards) * tick.seconds;
    } else {
        urge += right_of(view.way) * give_way(view, other, towards, gap, nearness);
    }
    tally.urge += vec3i(urge * SKL_AGENT_SUM_UNITS);
    if (gap < 0.0) {
        tally.overlap += vec3i(towards * (max(gap / me.radius, -2.0) / 2.0 * SKL_AGENT_SUM_UNITS));
    }
    if (other.item - me.first < me.count) {
        let pull = other.velocity * view.aligning + offset * view.cohering;
        tally.pull += vec4i(vec4f(pull, 1.0) * (nearness * SKL_AGENT_SUM_UNITS));
    }
}

fn offset_to(position: vec3f) -> vec3f {
    let span = position - me.position;
    return vec3f(span.x, select(0.0, span.y, me.is_flock), span.z);
}

// A bit for each of up to 32 entries that is in reach. Most are not. Sifting them first lets
// threads meet their neighbours side by side.
fn sift(first: u32, count: u32, reach: vec3f) -> u32 {
    var near = 0u;
    for (var i = 0u; i < count; i += 2u) {
        let a = entries[first + i].position.xyz;
        let b = entries[first + min(i + 1u, count - 1u)].position.xyz;
        near |= (is_in_reach(a, reach) | (is_in_reach(b, reach) << 1u)) << i;
    }
    return extractBits(near, 0u, count);
}

fn is_in_reach(position: vec3f, reach: vec3f) -> u32 {
    let offset = offset_to(position);
    return u32((dot(offset, offset) < reach.x * reach.x) &
               (abs(position.y - me.position.y) < reach.y));
}

fn meet_layer(layer: skl_grid_layer, outlook: Outlook) {
    let touching = me.radius + layer.radius;
    var view = outlook;
    view.reach = max(me.law.sight, 1.25 * touching);
    let reach = vec3f(view.reach, select(touching, view.reach, me.is_flock), view.reach);
    var walk = walk_grid(layer, me.position, reach);
    while (next_stretch(&walk)) {
        for (var first = walk.entry; first < walk.end; first += 32u) {
            var near = sift(first, min(walk.end - first, 32u), reach);
            for (; near != 0u; near &= near - 1u) {
                let other = entry_at(first + firstTrailingBit(near));
                if (other.item != me.item && is_in_row(&walk, other.position)) {
                    meet(view, other, offset_to(other.position));
                }
            }
        }
    }
}

fn meet_neighbours(way: vec3f, calm: f32) -> Company {
    let weight = max(me.law.alignment + me.law.cohesion, 1.0e-6);
    let view = Outlook(way, calm, 0.0, me.law.alignment / weight,
                       me.law.cohesion / weight * me.speed / me.law.sight);
    tally = Tally(vec3i(), vec4i(), vec3i(), 1.0, 1.0);
    for (var i = turn.given.y; i < tick.grid.layer_count; i++) {
        meet_layer(tick.grid.layers[i], view);
    }
    let pull = vec4f(tally.pull) / SKL_AGENT_SUM_UNITS;
    return Company(vec3f(tally.urge) / SKL_AGENT_SUM_UNITS, pull.xyz * (weight / max(pull.w, 1.0)),
                   min(pull.w, 1.0), vec3f(tally.overlap) * (me.radius / SKL_AGENT_SUM_UNITS),
                   tally.share, tally.headway);
}
