// What links.wgsl and flight.wgsl share. A workgroup solves one patch, whose points fill its memory.
// The including shader binds `places`, and says whether THREADS_LOCK.
#include "bodies/particles/free.wgsl"
#include "bodies/rows.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> patches: array<skl_patch>;
@group(0) @binding(4) var<storage, read> members: array<u32>;
@group(0) @binding(6) var<storage, read> nodes: array<NodeRows>;
@group(0) @binding(7) var<storage, read_write> links: array<vec4u>;
@group(0) @binding(8) var<storage, read_write> goings: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> states: array<skl_body_state>;

var<workgroup> points: array<vec4f, SKL_PATCH_PARTICLES>;

var<private> body: u32;
var<private> number: u32; // The patch's.
var<private> origin: vec3f;
var<private> locking: f32;
var<private> longest_link: f32; // 0 unless it can tear.

fn open_patch(run: skl_run) {
    body = run.body;
    number = run.first;
    if (THREADS_LOCK) {
        locking = 1.0 + patches[number].locking_strain;
    }
    longest_link = patches[number].longest_link;
    let middle = members[patches[number].first_member + patches[number].count / 2u];
    origin = places[patches[number].first_particle + middle].base.xyz;
}

// The points are the only memory to pass it through.
fn shared_gait(thread: u32) -> u32 {
    if (thread == 0u) {
        points[0] = vec4f(f32(gait_of(body)));
    }
    return u32(workgroupUniformLoad(&points[0]).x);
}

// `seconds` is from the pin's place to the end of the substep.
fn tethered_to(point: vec3f, end: u32, reach: f32, seconds: f32) -> vec3f {
    let pin = place_in(places[end]);
    let span = point - ahead(pin, goings[end].xyz, origin, seconds);
    let size = length(span);
    let is_taut = reach >= 0.0 && pin.inverse_mass == 0.0 && size > reach;
    return select(point, point + span * ((reach - size) / size), is_taut);
}

fn tethered(point: vec3f, tethers: vec4u, seconds: f32) -> vec3f {
    let first = patches[number].first_particle;
    let once = tethered_to(point, first + tethers.x, bitcast<f32>(tethers.z), seconds);
    return tethered_to(once, first + tethers.y, bitcast<f32>(tethers.w), seconds);
}

fn yield_of(give: f32, compliance: f32) -> f32 {
    let firmness = 1.0 / (tick.substep_seconds * tick.substep_seconds);
    return max(max(give, SKL_LAG_SHARE * give + compliance * firmness), SKL_LEAST_LENGTH);
}

fn tears(index: u32, stretch: f32, rest: f32, pull: f32) -> bool {
    let most_pull = patches[number].tear_force * tick.substep_seconds * tick.substep_seconds;
    let most_stretch = patches[number].tear_strain * rest;
    var is_snapped = false;
    if (patches[number].has_weak_link != 0u && index == patches[number].first_link) {
        is_snapped = atomicLoad(&states[body].is_snapped) != 0u;
    }
    return is_snapped || (most_pull > 0.0 && pull > most_pull) ||
           (most_stretch > 0.0 && stretch > most_stretch);
}

fn solve_thread(index: u32, link: skl_body_link) {
    if (link.compliance < 0.0) {
        return;
    }
    let ends = vec2u(link.near, link.far) & vec2u(SKL_END_MASK);
    let a = points[ends.x];
    let c = points[ends.y];
    let span = a.xyz - c.xyz;
    let size = max(length(span), SKL_LEAST_LENGTH);
    let stretch = size - max(link.rest, min(size, -link.rest));
    var pull = stretch / yield_of(a.w + c.w, link.compliance);
    if (THREADS_LOCK) {
        let excess = size - locking * abs(link.rest);
        if (excess > 0.0) {
            pull = max(pull, excess / max(a.w + c.w, SKL_LEAST_LENGTH));
        }
    }
    if (longest_link > 0.0) {
        if (tears(index, stretch, link.rest, pull)) {
            links[index].w = bitcast<u32>(-1.0f);
            atomicAdd(&states[body].tears, 1u);
            atomicMax(&states[body].last_tear, members[patches[number].first_member + ends.x]);
            return;
        }
    }
    let shift = vec4f(span * (pull / size), 0.0);
    points[ends.x] = a - shift * a.w;
    points[ends.y] = c + shift * c.w;
}

fn solve_bend(index: u32, link: skl_body_link) {
    if (link.compliance < 0.0) {
        return;
    }
    let ends = vec4u(link.near, link.near >> SKL_END_BITS, link.far, link.far >> SKL_END_BITS) &
               vec4u(SKL_END_MASK);
    let a = points[ends.x];
    let b = points[ends.y];
    let c = points[ends.z];
    let d = points[ends.w];
    let seconds = vec2f(vec2u(link.near, link.far) >> vec2u(2u * SKL_END_BITS)) / SKL_WEIGHT_STEPS;
    let weights = vec4f(1.0 - seconds.x, seconds.x, 1.0 - seconds.y, seconds.y);
    let gives = weights * vec4f(a.w, b.w, c.w, d.w);
    let span = ((a - c) + (b - a) * seconds.x + (c - d) * seconds.y).xyz;
    let size = max(length(span), SKL_LEAST_LENGTH);
    if (longest_link > 0.0 && size - link.rest > longest_link) {
        links[index].w = bitcast<u32>(-1.0f);
        return;
    }
    let pull = (size - link.rest) / yield_of(dot(gives, weights), link.compliance);
    let shift = vec4f(span * (pull / size), 0.0);
    if (ends.w != ends.z) {
        points[ends.w] = d + shift * gives.w;
    }
    points[ends.z] = c + shift * gives.z;
    points[ends.y] = b - shift * gives.y;
    points[ends.x] = a - shift * gives.x;
}

// Past the end it is as if torn.
fn fetch(index: u32, end: u32) -> skl_body_link {
    if (index < end) {
        let row = links[index];
        return skl_body_link(row.x, row.y, bitcast<f32>(row.z), bitcast<f32>(row.w));
    }
    return skl_body_link(0u, 0u, 0.0, -1.0);
}

// A thread has two links of each colour. It asks for those of the next colour before it solves its
// own, to hide the wait for them. `colours` must be uniform.
fn solve_links(thread: u32, colours: u32) {
    let first_link = patches[number].first_link;
    var index = first_link + thread;
    var packed_end = patches[number].ends[0];
    var one = fetch(index, first_link + (packed_end & ~SKL_BENDS));
    var other = fetch(index + SKL_GROUP, first_link + (packed_end & ~SKL_BENDS));
    for (var colour = 0u; colour < colours; colour++) {
        let next_index = first_link + (packed_end & ~SKL_BENDS) + thread;
        let next_end = patches[number].ends[min(colour + 1u, colours - 1u)];
        let next_one = fetch(next_index, first_link + (next_end & ~SKL_BENDS));
        let next_other = fetch(next_index + SKL_GROUP, first_link + (next_end & ~SKL_BENDS));
        workgroupBarrier();
        if ((packed_end & SKL_BENDS) != 0u) {
            solve_bend(index, one);
            solve_bend(index + SKL_GROUP, other);
        } else {
            solve_thread(index, one);
            solve_thread(index + SKL_GROUP, other);
        }
        index = next_index;
        packed_end = next_end;
        one = next_one;
        other = next_other;
    }
    workgroupBarrier();
}
