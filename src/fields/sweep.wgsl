// The twin of sweep.c, which has the reasoning. The including shader declares
// `var<storage> colliders: array<vec4f>`.
#include "fields/solids.wgsl"

struct Contact {
    position: vec3f,
    share: f32,
    normal: vec3f,
    surface_velocity: vec3f,
    hit: bool,
}

struct SweptBall {
    origin: vec3f,
    start: vec3f,
    end: vec3f,
    radius: f32,
    is_late: bool,
}

struct Passage {
    form: SolidForm,
    start: vec3f,
    path: vec3f,
    radius: f32,
    skin: f32,
}

struct FirstTouch {
    surface: SolidSurface,
    share: f32,
    found: bool,
}

fn largest_part(v: vec3f) -> f32 {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

fn passage_by(solid: u32, ball: SweptBall) -> Passage {
    let inward = quat_inverse(colliders[solid + SKL_SOLID_ROTATION]);
    let offset = from_solid_centre(solid, ball.origin) + ball.start;
    var skin = SKL_SKIN + SKL_SKIN_PER_METRE * (largest_part(offset) + largest_part(ball.start));
    if (is_sampled(solid)) {
        skin += SKL_SKIN_PER_METRE * largest_part(solid_form(solid).half_size);
    }
    let path = rotate(inward, ball.end - ball.start);
    var way = Passage(solid_form(solid), rotate(inward, offset), path, ball.radius + skin, skin);

    let travel = colliders[solid + SKL_SOLID_TRAVEL];
    if (travel.w > 0.0 && !ball.is_late) {
        let inward_before = quat_inverse(colliders[solid + SKL_SOLID_ROTATION_BEFORE]);
        let start = rotate(inward_before, offset + travel.xyz);
        way.path += way.start - start;
        way.start = start;
    }
    return way;
}

fn advance_to_touch(way: Passage) -> FirstTouch {
    let slack = way.skin * SKL_SKIN_SLACK;
    var touch: FirstTouch;
    for (var count = 1u; count <= SKL_SWEEP_STEPS; count++) {
        let centre = way.start + way.path * touch.share;
        let surface = surface_near(way.form, centre, way.radius, way.path);
        let closing = -dot(surface.normal, way.path);
        let left = 1.0 - touch.share;
        let sinks = closing > 0.0 && surface.gap - closing * left < -slack;
        if (count == SKL_SWEEP_STEPS || (sinks && surface.gap <= slack)) {
            touch.surface = surface;
            touch.found = sinks;
            break;
        }
        let gap = max(surface.gap, slack);
        let pace = 0.5 * (closing + sqrt(closing * closing + 4.0 * surface.bend * gap));
        if (gap >= pace * left) {
            break;
        }
        touch.share += gap / pace;
    }
    return touch;
}

fn span_in_box(way: Passage, grid: u32) -> vec2f {
    let offset = way.start - colliders[grid + SKL_GRID_CENTRE].xyz;
    let pace = max(abs(way.path), vec3f(SKL_SWEEP_TINY));
    let to_middle = select(-offset, offset, way.path < vec3f());
    let reach = colliders[grid + SKL_GRID_HALF_SIZE].xyz + way.radius + way.skin;
    let enters = (to_middle - reach) / pace;
    let leaves = (to_middle + reach) / pace;
    return vec2f(max(max(enters.x, enters.y), max(enters.z, 0.0)),
                 min(min(leaves.x, leaves.y), min(leaves.z, 1.0)));
}

fn march_to_touch(solid: u32, way: Passage) -> FirstTouch {
    let grid = solid_grid(solid);
    let span = span_in_box(way, grid);
    let path_length = max(length(way.path), SKL_SWEEP_TINY);
    let cells = length(way.path * colliders[grid + SKL_GRID_PER_METRE].xyz);
    let stride = SKL_MARCH_STRIDE * max(1.0 / max(cells, 1.0), way.radius / path_length);
    let slack = way.skin * SKL_SKIN_SLACK;
    var deepest = -1.0e30;
    var retreats = 0u;
    var ahead = 0.0;
    var touch: FirstTouch;
    touch.share = span.x;
    for (var count = 0u; count < SKL_MARCH_STEPS && span.x <= span.y && !touch.found; count++) {
        let tried = min(touch.share + ahead, span.y);
        let found = sampled_surface(solid, way.start + way.path * tried, way.radius);
        if (found.gap < deepest) {
            retreats++;
            touch.found = retreats == SKL_SWEEP_STEPS;
            ahead = (tried - touch.share) / 2.0;
            continue;
        }
        deepest = select(deepest, min(found.gap, 0.0) - slack, count == 0u);
        let closing = -dot(found.normal, way.path);
        let sinks = closing > 0.0 && found.gap - closing * (1.0 - tried) < -slack;
        touch = FirstTouch(found, tried, sinks && found.gap <= slack);
        let sure = found.gap * colliders[grid + SKL_GRID_CENTRE].w / path_length;
        if (tried == span.y || sure > span.y - tried) {
            break;
        }
        ahead = max(sure, stride);
        if (closing * ahead > found.gap && found.gap > slack) {
            ahead = found.gap / closing;
        }
    }
    return touch;
}

fn first_touch(solid: u32, way: Passage) -> FirstTouch {
    if (is_sampled(solid)) {
        return march_to_touch(solid, way);
    }
    return advance_to_touch(way);
}

// No hit unless the ball meets this solid before the share `soonest`.
fn meet_solid(solid: u32, ball: SweptBall, soonest: f32) -> Contact {
    var contact: Contact;
    let way = passage_by(solid, ball);
    let touch = first_touch(solid, way);
    if (!touch.found || touch.share >= soonest) {
        return contact;
    }
    let sunk = touch.surface.gap < -way.skin * SKL_SKIN_SLACK;
    if (sunk && solid_surface(solid, way.start).gap < -way.skin) {
        return contact;
    }
    let rotation = colliders[solid + SKL_SOLID_ROTATION];
    contact.hit = true;
    contact.share = touch.share;
    contact.position = ball.start + (ball.end - ball.start) * touch.share;
    contact.normal = rotate(rotation, touch.surface.normal);

    let travel = colliders[solid + SKL_SOLID_TRAVEL];
    if (travel.w > 0.0) {
        let local = way.start + way.path * touch.share;
        let now = rotate(rotation, local);
        let before = rotate(colliders[solid + SKL_SOLID_ROTATION_BEFORE], local);
        contact.position = now - from_solid_centre(solid, ball.origin);
        contact.surface_velocity = (now - before + travel.xyz) * travel.w;
    }
    if (sunk) {
        contact.position += contact.normal * min(-touch.surface.gap, way.radius + way.skin);
    }
    return contact;
}

// The solid that the ball meets first, apart from `ignored`; or 0.
fn first_solid(ball: SweptBall, ignored: u32, contact: ptr<function, Contact>) -> u32 {
    let reach = ball.radius + 2.0 * SKL_SKIN_PER_METRE * largest_part(ball.start);
    let low = ball.origin + min(ball.start, ball.end) - reach;
    let high = ball.origin + max(ball.start, ball.end) + reach;
    let end = u32(colliders[0].x);
    var node = SKL_FIRST_NODE_ROW;
    var first = 0u;
    var soonest = 2.0;
    while (node < end) {
        let solid = next_solid(&node, end, low, high);
        if (solid == 0u || solid == ignored) {
            continue;
        }
        let met = meet_solid(solid, ball, soonest);
        if (met.hit) {
            first = solid;
            soonest = met.share;
            *contact = met;
        }
    }
    return first;
}

fn sweep_or_slide(origin: vec3f, start: vec3f, end: vec3f, radius: f32, is_slide: bool) -> Contact {
    var ball = SweptBall(origin, start, end, radius, is_slide);
    var contact: Contact;
    var met = 0u;
    // A loop, so that the shader holds the search once.
    let rounds = select(1u + u32(colliders[0].y), 1u, is_slide);
    for (var count = 0u; count < rounds; count++) {
        met = first_solid(ball, met, &contact);
        if (met == 0u) {
            break;
        }
        ball.end = contact.position;
    }
    return contact;
}

fn sweep(origin: vec3f, start: vec3f, end: vec3f, radius: f32) -> Contact {
    return sweep_or_slide(origin, start, end, radius, false);
}
