// The quad in space that shows a particle or a piece of trail. The including shader binds `links`.
#include "draw/span.wgsl"
#include "draw/sprite.wgsl"

struct Quad {
    centre: vec3f,
    u: vec3f, // From the centre to the middle of an edge.
    v: vec3f,
    color: vec4f, // Straight. There is no quad if its alpha is 0.
    fade_metres: f32,
    lies_flat: bool, // It shows in full on a surface, and fades behind it.
    faces_camera: bool,
    style: u32,
    detail: u32,
}

fn near_fade(position: vec3f, diameter: f32) -> f32 {
    let diameters = (depth_of(position) - view.camera.near_depth) / max(diameter, 1.0e-6);
    return smoothstep(SKL_GONE_DIAMETERS, SKL_WHOLE_DIAMETERS, diameters);
}

// How a vector looks, in the plane that billboards lie in.
struct Seen {
    along: vec3f, // Unit vectors.
    side: vec3f,
    extent: f32,
}

fn seen_at(position: vec3f, axis: vec3f) -> Seen {
    let forward = view.camera.forward;
    let ray = ray_to(position);
    let flattened = axis - ray * (dot(axis, forward) / max(dot(ray, forward), 1.0e-6));
    let extent = length(flattened);
    let along = select(view.camera.up, flattened / extent, extent > 1.0e-4 * length(axis));
    return Seen(along, cross(forward, along), extent);
}

// Lays v along `half_axis`. Seen end-on, the quad stays at least `least` long.
fn lay_along(quad: ptr<function, Quad>, half_axis: vec3f, radius: f32, least: f32) {
    let seen = seen_at((*quad).centre, half_axis);
    (*quad).v = half_axis + seen.along * max(least - seen.extent, 0.0);
    (*quad).u = seen.side * radius;
}

fn lay_flat(quad: ptr<function, Quad>, right: vec3f, up: vec3f, radius: f32, angle: f32) {
    let turn = vec2f(cos(angle), sin(angle)) * radius;
    (*quad).u = right * turn.x + up * turn.y;
    (*quad).v = up * turn.x - right * turn.y;
}

// A lower tier makes fewer particles, so each stands for so many.
fn stands_for(particle: DrawnParticle) -> f32 {
    return 1.0 / max(emitters[particle.tag & SKL_TAG_EMITTER].thinning, SKL_THINNEST);
}

fn is_noisy(look: u32) -> bool {
    return look == SKL_LOOK_PUFF || look == SKL_LOOK_FLAME;
}

// Gives a puff or a flame its own part of the noise, and a puff its light.
fn add_noise(quad: ptr<function, Quad>, look: u32, particle: DrawnParticle) {
    let life = saturate(particle.age / particle.lifetime);
    let start = own_draws(particle).xy;
    let travel = select(SKL_PUFF_ROLL, SKL_FLAME_RISE, look == SKL_LOOK_FLAME) * life;
    (*quad).style |= pack_style_pair(fract(start - vec2f(0.0, travel)));
    let axes = mat3x3f(normalize((*quad).u), normalize((*quad).v), -ray_to((*quad).centre));
    (*quad).detail = pack4x8snorm(vec4f(view.camera.to_sun * axes, life));
}

fn plain_quad(batch: skl_batch, look: u32, centre: vec3f, diameter: f32, color: vec4f) -> Quad {
    var quad: Quad;
    quad.centre = centre;
    quad.color = vec4f(color.rgb * batch.intensity, saturate(color.a));
    quad.fade_metres = batch.softness * diameter;
    quad.style = look | select(0u, STYLE_ADDITIVE, batch_has(batch, SKL_BATCH_ADDITIVE));
    return quad;
}

fn particle_quad(batch: skl_batch, particle: DrawnParticle) -> Quad {
    var quad = plain_quad(batch, batch.look, particle.position, particle.size, particle.color);
    let radius = 0.5 * particle.size;
    // The other looks are round, and cover fewer tiles when they are not turned.
    let has_noise = is_noisy(batch.look);
    var angle = 0.0;
    if (has_noise) {
        angle = drawn_rotation(batch.pool, particle);
    }
    var fade_size = particle.size;
    if (batch.form == SKL_FORM_STREAK) {
        let speed = length(particle.velocity);
        let span = batch.length_scale * particle.size + batch.speed_scale * speed;
        let course = normalize_or(particle.velocity, vec3f(0.0, 1.0, 0.0));
        lay_along(&quad, course * (0.5 * span), radius, min(radius, 0.5 * span));
        quad.detail = bitcast<u32>(saturate(1.0 - particle.size / max(span, 1.0e-12)));
        fade_size = clamp(span, particle.size, SKL_STREAK_FADE_WIDTHS * particle.size);
    } else if (batch.form == SKL_FORM_HORIZONTAL) {
        let level = normalize_or(view.camera.right * vec3f(1.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0));
        let right = select(level, vec3f(1.0, 0.0, 0.0), has_noise);
        lay_flat(&quad, right, vec3f(right.z, 0.0, -right.x), radius, angle);
        quad.lies_flat = true;
        fade_size *= SKL_HORIZONTAL_FADE_SHARE;
    } else {
        lay_flat(&quad, view.camera.right, view.camera.up, radius, angle);
        quad.faces_camera = true;
    }
    // A trail's puff comes here only if the host has emitted it, which no tier thins.
    let is_smoke = batch.look == SKL_LOOK_PUFF && !is_additive(quad.style);
    if (is_smoke && !is_child(particle) && !batch_has(batch, SKL_BATCH_STRETCHES)) {
        quad.color.a = layered(quad.color.a, stands_for(particle));
    }
    quad.color.a *= near_fade(quad.centre, fade_size);
    if (has_noise) {
        add_noise(&quad, batch.look, particle);
    }
    return quad;
}

// How far a puff may reach along a span whose pieces are `gap` apart.
fn reach_on_bend(span: Span, pieces: f32, gap: f32, radius: f32) -> f32 {
    let chord = heading(span.ahead);
    let turns = vec2f(distance(span.leaving, chord), distance(span.arriving, chord));
    let bend_radius = gap * pieces / max(2.0 * max(turns.x, turns.y), 1.0e-4);
    let straying = sqrt(2.0 * bend_radius * SKL_STRAY_RADII * radius);
    return clamp(straying, SKL_LEAST_STRETCH_GAPS * gap, SKL_STRETCH_GAPS * gap);
}

// The distance from `t` along a span to the nearer end of its trail, if that is close.
fn room_on_trail(span: Span, t: f32, position: vec3f) -> f32 {
    const FAR_METRES = 1.0e18;
    let emitter = &emitters[span.first.tag & SKL_TAG_EMITTER];
    let is_near_head = f32((*emitter).newest_id - span.first.id) < SKL_STRETCH_GAPS + 1.0;
    let is_tail = all(span.behind == vec3f());
    return min(select(FAR_METRES, distance((*emitter).head, position), is_near_head),
               select(FAR_METRES, t * length(span.ahead), is_tail));
}

// A piece of a span as a puff that lies along the path and overlaps the next.
fn stretched_quad(batch: skl_batch, span: Span, piece: u32) -> Quad {
    let pieces = f32(batch.pieces);
    let t = f32(piece) / pieces;
    var puff = particle_along(span, t);
    puff.id += piece * SKL_PIECE_ID_STRIDE;
    var quad = plain_quad(batch, batch.look, puff.position, puff.size, puff.color);
    let radius = 0.5 * puff.size;
    let spacing = max(length(span.behind), length(span.ahead));
    let reach = reach_on_bend(span, pieces, spacing / pieces, radius);
    let half_length = length(vec2f(radius, min(reach, room_on_trail(span, t, puff.position))));
    lay_along(&quad, tangent_along(span, t) * half_length, radius, radius);

    // The trail holds as much smoke as one with every puff laid and fully stretched. The pieces
    // of a span that is still growing lie closer.
    let unthinned = stands_for(puff);
    let smoke = unthinned * length(vec2f(radius, SKL_STRETCH_GAPS * spacing / unthinned));
    let grown = select(length(span.ahead) / spacing, 1.0, piece == 0u);
    quad.color.a = layered(quad.color.a, grown * smoke / (pieces * length(vec2f(radius, reach))));
    quad.color.a *= near_fade(quad.centre, puff.size);
    if (is_noisy(batch.look)) {
        add_noise(&quad, batch.look, puff);
    }
    return quad;
}

// One end of a piece of ribbon.
struct Knot {
    position: vec3f,
    radius: f32,
    color: vec4f,
}

fn knot_at(batch: skl_batch, particle: DrawnParticle) -> Knot {
    let left = 1.0 - smoothstep(0.0, 1.0, particle.age / batch.ribbon_lifetime);
    let opacity = saturate(particle.color.a * batch.ribbon_opacity) * left;
    return Knot(particle.position, 0.5 * particle.size * batch.ribbon_width,
                vec4f(particle.color.rgb, opacity));
}

// Draws an end back toward the other until it is in front of the near plane, and fits it to pixels.
fn visible_knot(end: Knot, other: Knot) -> Knot {
    let depths = vec2f(depth_of(end.position), depth_of(other.position));
    let limit = view.camera.near_depth + end.radius;
    let share = saturate((limit - depths.x) / max(depths.y - depths.x, 1.0e-6));
    let position = mix(end.position, other.position, share);
    let radius = mix(end.radius, other.radius, share);
    let widened = max(radius, SKL_LEAST_RADIUS_PIXELS * pixel_metres(depth_of(position)));
    var color = mix(end.color, other.color, share);
    color.a *= radius / max(widened, 1.0e-12);
    return Knot(position, widened, color);
}

fn band_quad(batch: skl_batch, older: Knot, newer: Knot) -> Quad {
    let a = visible_knot(older, newer);
    let b = visible_knot(newer, older);
    let largest = max(vec2f(a.radius, a.color.a), vec2f(b.radius, b.color.a));
    let rise = vec2f(b.radius - a.radius, b.color.a - a.color.a);
    let change = 0.5 * rise / max(largest, vec2f(1.0e-12));
    var color = vec4f(0.5 * (a.color.rgb + b.color.rgb), largest.y);
    if (batch.look == SKL_LOOK_PUFF && !batch_has(batch, SKL_BATCH_ADDITIVE)) {
        // The light on an average puff, so that the ribbon matches the smoke round it.
        let sun = SKL_RIBBON_SUN * view.camera.sun_color.rgb;
        color *= vec4f(view.camera.ambient_color.rgb + sun, 1.0);
    }
    let centre = 0.5 * (a.position + b.position);
    var quad = plain_quad(batch, SKL_LOOK_RIBBON, centre, 2.0 * largest.x, color);
    let half_axis = b.position - centre;
    let seen = seen_at(centre, half_axis);
    let feather = 0.5 * (a.radius + b.radius);
    quad.u = half_axis + seen.along * feather;
    quad.v = seen.side * largest.x;
    quad.color.a *= near_fade(centre, 2.0 * largest.x);
    quad.style |= pack_style_pair(0.5 + 0.5 * change);
    quad.detail = bitcast<u32>(feather / (seen.extent + feather));
    return quad;
}

fn ribbon_quad(batch: skl_batch, span: Span, piece: u32) -> Quad {
    if (span.last.id == span.first.id && all(span.ahead == vec3f())) {
        return Quad();
    }
    let ends = vec2f(vec2u(piece, piece + 1u)) / f32(batch.pieces);
    return band_quad(batch, knot_at(batch, particle_along(span, ends.x)),
                     knot_at(batch, particle_along(span, ends.y)));
}

fn quad_of(batch: skl_batch, particle: DrawnParticle, piece: u32) -> Quad {
    let is_ribbon = batch.form == SKL_FORM_RIBBON;
    if ((is_ribbon || batch_has(batch, SKL_BATCH_STRETCHES)) && !is_child(particle)) {
        let span = span_from(batch, particle);
        if (is_ribbon) {
            return ribbon_quad(batch, span, piece);
        }
        if (particle.size > 0.0 && any(span.leaving != vec3f())) {
            return stretched_quad(batch, span, piece);
        }
    }
    if (is_ribbon || piece > 0u || particle.size <= 0.0) {
        return Quad();
    }
    return particle_quad(batch, particle);
}
