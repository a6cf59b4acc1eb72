// The twin of zones.c.
#include "fields/surface.wgsl"

fn push_at(place: vec3f) -> vec3f {
    var change = vec3f();
    for (var i = tick.drain_count; i < tick.push_end; i++) {
        let push = tick.zones[i];
        let offset = place - push.centre;
        let share = saturate(2.0 - 2.0 * length(offset) / push.radius);
        let outward = normalize_or(offset, vec3f()) * push.outward;
        change += (push.shove + cross(push.spin, offset) + outward) * share;
    }
    return change;
}

fn is_drained(place: vec3f) -> bool {
    let reach = max(SKL_DRAIN_REACH * tick.spacing, tick.travel);
    var found = false;
    for (var i = 0u; i < tick.drain_count; i++) {
        let drain = tick.zones[i];
        let offset = place - drain.centre;
        if (length(offset) < drain.radius + reach) {
            let form = SolidForm(drain.half_size, drain.straight, drain.form);
            let local = rotate(quat_inverse(drain.rotation), offset);
            found = found || surface_near(form, local, 0.0, vec3f()).gap < reach;
        }
    }
    return found;
}

fn is_in_jet(place: vec3f, velocity: vec3f) -> bool {
    var found = false;
    for (var i = tick.push_end; i < tick.zone_count; i++) {
        let jet = tick.zones[i];
        let offset = place - jet.centre;
        let along = dot(offset, jet.shove);
        found = found || (abs(along) < jet.straight && dot(velocity, jet.shove) > jet.outward &&
                          length(offset - jet.shove * along) < jet.radius);
    }
    return found;
}
