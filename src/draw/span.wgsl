// The path of a trail from one particle to the next, as a curve through them and their neighbours.
// A lower tier lays fewer particles, so each span is drawn in several pieces along that curve.
// The including shader binds `links`.
#include "draw/trail.wgsl"

struct Span {
    first: DrawnParticle,
    last: DrawnParticle, // See next_on_trail.
    behind: vec3f, // From the particle before, or zero.
    ahead: vec3f,
    leaving: vec3f, // Unit tangents at the two ends.
    arriving: vec3f,
}

// The particle `step` ids on, which is not alive if there is none.
fn neighbour(batch: skl_batch, particle: DrawnParticle, step: i32) -> DrawnParticle {
    let key = TrailKey(particle.tag & SKL_TAG_EMITTER, particle.id + bitcast<u32>(step));
    var link = links[link_word(batch, key, 0u)];
    for (var misses = 1u; link != 0u; misses++) {
        let found = trail_key(batch.pool, link - 1u);
        if (found.id == key.id && found.emitter == key.emitter) {
            break;
        }
        link = links[link_word(batch, key, misses)];
    }
    if (link == 0u) {
        return DrawnParticle();
    }
    return batch_particle(batch, link - 1u);
}

// The next particle of the trail. If that is still to be born, it is this one moved to its
// instance, and if the trail ends here, this one where it is.
fn next_on_trail(batch: skl_batch, particle: DrawnParticle) -> DrawnParticle {
    let next = neighbour(batch, particle, 1);
    if (next.alive && next.age >= 0.0) {
        return next;
    }
    let emitter = &emitters[particle.tag & SKL_TAG_EMITTER];
    let is_newest = next.alive || particle.id == (*emitter).newest_id;
    var end = particle;
    if (is_newest && emitter_has(particle, SKL_DRAWN_HEAD)) {
        end.position = (*emitter).head;
    }
    return end;
}

fn heading(step: vec3f) -> vec3f {
    return normalize_or(step, vec3f());
}

// A ribbon in one piece needs nothing but the span's ends.
fn span_from(batch: skl_batch, particle: DrawnParticle) -> Span {
    var span: Span;
    span.first = particle;
    span.last = next_on_trail(batch, particle);
    span.ahead = span.last.position - particle.position;
    if (batch.pieces > 1u || batch_has(batch, SKL_BATCH_STRETCHES)) {
        let older = neighbour(batch, particle, -1);
        span.behind = select(vec3f(), particle.position - older.position, older.alive);
    }
    var beyond = vec3f();
    if (batch.pieces > 1u && span.last.id != particle.id) {
        beyond = next_on_trail(batch, span.last).position - span.last.position;
    }
    let chord = heading(span.ahead);
    let leaving = heading(heading(span.behind) + chord);
    let arriving = heading(chord + heading(beyond));
    // At an end of the trail, the span goes on bending as it does at its other end.
    span.leaving = select(leaving, -reflect(arriving, chord), all(span.behind == vec3f()));
    span.arriving = select(arriving, -reflect(leaving, chord), all(beyond == vec3f()));
    return span;
}

// The inner control points of the span's Bezier curve, from its start. They fit an arc of a circle.
fn span_handles(span: Span) -> mat2x3f {
    let chord = heading(span.ahead);
    let cosines = saturate(vec2f(dot(span.leaving, chord), dot(span.arriving, chord)));
    let arms = length(span.ahead) * (2.0 / 3.0) / (1.0 + cosines);
    return mat2x3f(span.leaving * arms.x, span.ahead - span.arriving * arms.y);
}

// The particle that would lie at `t`, from 0 to 1, along the span.
fn particle_along(span: Span, t: f32) -> DrawnParticle {
    let s = 1.0 - t;
    var between = span.first;
    between.position += span_handles(span) * vec2f(s, t) * (3.0 * s * t) + span.ahead * (t * t * t);
    between.size = mix(span.first.size, span.last.size, t);
    between.age = mix(span.first.age, span.last.age, t);
    between.color = mix(span.first.color, span.last.color, t);
    return between;
}

fn tangent_along(span: Span, t: f32) -> vec3f {
    let s = 1.0 - t;
    let slope = span_handles(span) * vec2f(s * (s - 2.0 * t), t * (2.0 * s - t));
    return normalize_or(slope + span.ahead * (t * t), span.leaving);
}
