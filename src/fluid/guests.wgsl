// The twin of guests.c, which has the reasoning. The including shader binds `berth`.
#include "fields/berth.wgsl"
#include "fluid/walls.wgsl"

struct Guest {
    wall: Wall,
    kick: vec3f,
    cling: f32,
    beyond: f32,
    is_two_sided: bool,
}

fn add_sums(at: u32, taken: vec4f, units: f32) {
    let amounts = round_small(taken * units);
    atomicAdd(&berth.words[at], amounts.x);
    atomicAdd(&berth.words[at + 1u], amounts.y);
    atomicAdd(&berth.words[at + 2u], amounts.z);
    if (amounts.w != 0u) {
        atomicAdd(&berth.words[at + 3u], amounts.w);
    }
}

fn side_of(normal: vec3f) -> u32 {
    var axis = u32(abs(normal.y) > abs(normal.x));
    axis = select(axis, 2u, abs(normal.z) > abs(normal[axis]));
    return 2u * axis + u32(normal[axis] < 0.0);
}

fn faces_away(wall: Wall, remembers: bool, side: u32) -> bool {
    let agreement = wall.normal[side / 2u] * select(1.0, -1.0, side % 2u != 0u);
    let trusts =
        remembers && abs(wall.gap) < SKL_REMEMBERED_GAP && abs(agreement) > SKL_LEAST_AGREEMENT;
    return select(wall.gap, agreement, trusts) < 0.0;
}

fn within_top_speed(velocity: vec3f) -> vec3f {
    return clamp(velocity / tick.top_speed, vec3f(-1.0), vec3f(1.0));
}

// Returns the impulse that the wall has taken, and how much it was touched.
fn meet_guest(met: Guest, memory_at: u32, touch: ptr<function, Touch>) -> vec4f {
    var wall = met.wall;
    let memory = berth_word(memory_at);
    let remembers = (memory >> SKL_STAMP_SHIFT) == turn.substep.last_stamp;
    let side = (memory >> SKL_SIDE_SHIFT) & SKL_SIDE_MASK;
    if (met.is_two_sided && faces_away(wall, remembers, side)) {
        wall.normal = -wall.normal;
        wall.gap = -wall.gap;
    }
    let remembered = select(tick.standoff, f32(memory & SKL_GAP_MASK) / SKL_GAP_UNITS, remembers);
    let trespass = saturate((remembered - wall.gap - met.beyond) / SKL_FULL_EVICTION);
    wall.gap = max(wall.gap, remembered);
    wall.velocity = within_top_speed(wall.velocity);
    let given = meet(wall, touch);
    let touched = saturate(1.5 - wall.gap / tick.spacing);
    let slip = (*touch).velocity - wall.velocity;
    (*touch).kick += (within_top_speed(met.kick) * SKL_CARRIED_SHARE - slip * met.cling) * touched;

    let change = dot(slip, wall.normal) * tick.travel - trespass * berth.basin.eviction;
    let expected = clamp(wall.gap + change, SKL_WALL_SKIN, SKL_REMEMBERED_GAP);
    atomicStore(&berth.words[memory_at], (turn.substep.stamp << SKL_STAMP_SHIFT) |
                (side_of(wall.normal) << SKL_SIDE_SHIFT) | u32(expected * SKL_GAP_UNITS));
    return vec4f(slip * (met.cling * touched) - given, touched);
}

fn drift() -> f32 {
    return turn.substep.since_pose * tick.travel / tick.top_speed;
}

fn meet_piece(piece: u32, slot: u32, place: vec3f, memory: u32, touch: ptr<function, Touch>) {
    let centre = berth_row(piece + SKL_BERTH_CENTRE);
    let motion = berth_row(piece + SKL_BERTH_VELOCITY);
    let kick = berth_row(piece + SKL_BERTH_KICK);
    let velocity = motion.xyz + cross(berth_vector(piece + SKL_BERTH_SPIN), place - centre.xyz);
    let lever = place - centre.xyz - velocity * drift();
    let surface = berthed_surface(piece, lever);
    if (centre.w == 0.0 || surface.gap >= SKL_WALL_REACH) {
        return;
    }
    let wall = Wall(surface.normal, surface.gap, velocity, kick.w);
    let taken = meet_guest(Guest(wall, kick.xyz, 0.0, 0.0, false), memory, touch);
    if (any(taken != vec4f())) {
        let sums = piece + SKL_BERTH_SUMS + slot / 4u % SKL_BERTH_SUM_COPIES * SKL_BERTH_SUM_WORDS;
        add_sums(sums, taken, motion.w);
        add_sums(sums + 4u, vec4f(cross(lever / (centre.w + 1.0), taken.xyz), 0.0), motion.w);
    }
}

fn meet_face(face: u32, place: vec3f, memory: u32, touch: ptr<function, Touch>) {
    let vertices = vec3u(berth_word(face), berth_word(face + 1u), berth_word(face + 2u));
    let is_two_sided = berth_word(face + 3u) == 0u;
    let velocities = berth_vectors(vertices + SKL_VERTEX_VELOCITY);
    let kicks = berth_vectors(vertices + SKL_VERTEX_KICK);
    let corners = berth_vectors(vertices + SKL_VERTEX_PLACE) - mat3x3f(place, place, place) +
                  velocities * drift();
    let normal =
        normalize_or(cross(corners[1] - corners[0], corners[2] - corners[0]), vec3f(0.0, 1.0, 0.0));
    let areas = max(normal * mat3x3f(cross(corners[1], corners[2]), cross(corners[2], corners[0]),
                                     cross(corners[0], corners[1])), vec3f(SKL_SWEEP_TINY));
    let weights = areas / (areas.x + areas.y + areas.z);
    let nearest = corners * weights;
    if (dot(nearest, nearest) > SKL_FARTHEST_FACE * SKL_FARTHEST_FACE) {
        return;
    }
    let wall = Wall(normal, -dot(nearest, normal), velocities * weights, 0.0);
    let met = Guest(wall, kicks * weights, SKL_CLINGING_SHARE * SKL_CARRIED_SHARE,
                    length(cross(nearest, normal)), is_two_sided);
    let taken = meet_guest(met, memory, touch);
    if (any(taken != vec4f())) {
        add_sums(vertices.x + SKL_VERTEX_SUMS, taken, weights.x * SKL_VERTEX_UNITS);
        add_sums(vertices.y + SKL_VERTEX_SUMS, taken, weights.y * SKL_VERTEX_UNITS);
        add_sums(vertices.z + SKL_VERTEX_SUMS, taken, weights.z * SKL_VERTEX_UNITS);
    }
}

fn meet_guests(slot: u32, position: vec3u, touch: ptr<function, Touch>) {
    let marks = marks_at(position >> vec3u(SKL_CELL_BITS));
    let piece = berth_word(marks + SKL_PIECE_MARK);
    let face = berth_word(marks + SKL_FACE_MARK);
    if ((piece | face) == 0u) {
        return;
    }
    let memories = berth.basin.memories + SKL_MARK_KINDS * id_in(slot);
    (*touch).is_first_round = true;
    if (piece != 0u) {
        meet_piece(berth.basin.pieces + (piece & SKL_MARK_INDEX) * SKL_BERTH_PIECE_WORDS, slot,
                   cells_of(position), memories + SKL_PIECE_MARK, touch);
    }
    if (face != 0u) {
        meet_face(berth.basin.faces + (face & SKL_MARK_INDEX) * SKL_FACE_WORDS, cells_of(position),
                  memories + SKL_FACE_MARK, touch);
    }
}
