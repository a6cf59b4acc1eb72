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
    let skin = SKL_SKIN + SKL_SKIN_PER_METRE * (largest_part(offset) + largest_part(ball.start));
    let path = rotate(inward, ball.end - ball.start);
    var way = Passage(solid_form(solid), rotate(inward, offset), path, ball.radius + skin, skin);

    let travel = colliders[solid + SKL_SOLID_TRAVEL];
    if (travel.w > 0.0) {
        let inward_before = quat_inverse(colliders[solid + SKL_SOLID_ROTATION_BEFORE]);
        let start = rotate(inward_before, offset + travel.xyz);
        way.path += way.start - start;
        way.start = start;
    }
    return way;
}

fn first_touch(way: Passage) -> FirstTouch {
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

// No hit unless the ball meets this solid before the share `soonest`.
fn meet_solid(solid: u32, ball: SweptBall, soonest: f32) -> Contact {
    var contact: Contact;
    let way = passage_by(solid, ball);
    let touch = first_touch(way);
    if (!touch.found || touch.share >= soonest) {
        return contact;
    }
    let sunk = touch.surface.gap < -way.skin * SKL_SKIN_SLACK;
    if (sunk && surface_near(way.form, way.start, 0.0, way.path).gap < -way.skin) {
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

fn sweep(origin: vec3f, start: vec3f, end: vec3f, radius: f32) -> Contact {
    var ball = SweptBall(origin, start, end, radius);
    var contact: Contact;
    var met = 0u;
    // A loop, so that the shader holds the search once.
    let rounds = 1u + u32(colliders[0].y);
    for (var count = 0u; count < rounds; count++) {
        met = first_solid(ball, met, &contact);
        if (met == 0u) {
            break;
        }
        ball.end = contact.position;
    }
    return contact;
}
