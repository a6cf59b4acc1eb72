// The twin of shape.c. A workgroup has one soft body.
#include "bodies/particles/free.wgsl"
#include "bodies/particles/sums.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(7) var<storage, read> corners: array<skl_corner>;
@group(0) @binding(8) var<storage, read_write> sums: array<skl_sum>;
@group(0) @binding(9) var<storage, read_write> states: array<skl_body_state>;

// The three columns and the centre, with the volume and its give in the first two's w.
var<workgroup> totals: array<mat4x4f, SKL_SHAPE_THREADS>;

var<private> run: skl_run;
var<private> origin: vec3f;
var<private> seconds: f32;
var<private> has_volume: bool;

fn point_at(within: u32) -> vec3f {
    return ahead(places[run.first + within], goings[run.first + within].velocity, origin, seconds);
}

fn swell_at(fan: u32, point: vec3f) -> vec3f {
    var sum = vec3f();
    var is_last = !has_volume;
    for (var i = bodies[run.body].first[SKL_PER_CORNER] + fan; !is_last; i++) {
        let corner = corners[i];
        sum += cross(point_at(corner.next & ~SKL_LAST_CORNER) - point, point_at(corner.previous) - point);
        is_last = (corner.next & SKL_LAST_CORNER) != 0u;
    }
    return sum / 6.0;
}

fn measure(thread: u32) -> mat4x4f {
    var own = mat4x4f();
    for (var i = thread; i < run.count; i += SKL_SHAPE_THREADS) {
        let rest = rests[run.first + i];
        let point = point_at(i);
        let swell = swell_at(rest.fan, point);
        let weighed = point * (rest.mass / bodies[run.body].mass);
        let arm = rest.position / bodies[run.body].mesh.spread;
        own += mat4x4f(vec4f(weighed * arm.x, dot(point, swell) / 3.0),
                       vec4f(weighed * arm.y, dot(swell, swell) / rest.mass),
                       vec4f(weighed * arm.z, 0.0), vec4f(weighed, 0.0));
    }
    totals[thread] = own;
    for (var step = SKL_SHAPE_THREADS / 2u; step > 0u; step /= 2u) {
        workgroupBarrier();
        if (thread < step) {
            own += totals[thread + step];
            totals[thread] = own;
        }
    }
    workgroupBarrier();
    return totals[0];
}

fn symmetric(rows: array<vec4f, 3>) -> mat3x3f {
    return mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz);
}

fn fit_rotation(columns: mat3x3f, start: vec4f) -> vec4f {
    var rotation = start;
    for (var step = 0u; step < SKL_FIT_STEPS; step++) {
        let back = quat_inverse(rotation);
        let x = rotate(back, columns[0]);
        let y = rotate(back, columns[1]);
        let z = rotate(back, columns[2]);
        let torque = vec3f(y.z - z.y, z.x - x.z, x.y - y.x);
        let half = symmetric(bodies[run.body].mesh.turning) * torque * (0.5 / max(x.x + y.y + z.z, 1.0));
        rotation = normalize(vec4f(rotation.xyz + rotation.w * half + cross(rotation.xyz, half),
                                   rotation.w - dot(rotation.xyz, half)));
    }
    return rotation;
}

fn spin_between(before: vec4f, after: vec4f) -> vec3f {
    let half = before.w * after.xyz - after.w * before.xyz + cross(before.xyz, after.xyz);
    return half * (2.0 / tick.substep_seconds);
}

fn pull_of(rate: f32) -> f32 {
    return rate * tick.substep_seconds / (1.0 + rate * tick.substep_seconds * seconds);
}

@compute @workgroup_size(SKL_SHAPE_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    run = runs[turn.first + id.x];
    run.count = select(run.count, 0u, is_dozing(run.body));
    let law = bodies[run.body].mesh;
    let is_torn = states[run.body].is_torn != 0u;
    let last_rotation = states[run.body].rotation;
    origin = places[run.first].base;
    seconds = tick.substep_seconds + law.reaction_time;
    has_volume = law.volume_rate > 0.0 && !is_torn;
    let total = measure(thread);
    storageBarrier();
    let columns = mat3x3f(total[0].xyz, total[1].xyz, total[2].xyz);
    let rotation = fit_rotation(columns, last_rotation);
    if (thread == 0u && run.count > 0u) {
        states[run.body].rotation = rotation;
    }
    let age = (f32(tick.number - bodies[run.body].first_tick) + turn.share) * tick.seconds;
    let size = select(mix(1.0, law.swelling, min(age / SKL_SWELLING_SECONDS, 1.0)), 1.0, is_torn);
    let kept = select(1.0, SKL_TORN_SHARE, is_torn);
    let dent = pull_of(kept * law.dent_rate);
    let wobble = pull_of(kept * law.wobble_rate);
    let lack = law.rest_volume * size * size * size - total[0].w;
    let pressure = select(0.0, pull_of(law.volume_rate) * lack / total[1].w, total[1].w > 0.0);
    let spin = spin_between(last_rotation, rotation) * law.reaction_time;
    let fit = columns * symmetric(law.inverse);
    for (var i = thread; i < run.count; i += SKL_SHAPE_THREADS) {
        let rest = rests[run.first + i];
        let point = point_at(i);
        let affine = fit * rest.position;
        let rigid = rotate(rotation, rest.position) * size;
        let change = (affine - (point - total[3].xyz)) * dent + (rigid - affine) * wobble;
        let impulse = change * rest.mass + swell_at(rest.fan, point) * pressure;
        add_to_sum(run.first + i, (impulse - cross(spin, impulse)) * places[run.first + i].inverse_mass);
    }
}
