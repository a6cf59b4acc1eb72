// The twin of piece_force.c. The including shader binds `pairs` and `counts`.
#include "bodies/rigid/piece_pass.wgsl"

const WORD = 4294967296.0;

fn add_wide(word: u32, impulse: f32) {
    let size = min(abs(impulse), SKL_MOST_IMPULSE) * SKL_IMPULSE_UNITS;
    let high = floor(size / WORD);
    var amount = vec2u(u32(size - high * WORD), u32(high));
    if (impulse < 0.0) {
        amount = vec2u(0u - amount.x, ~amount.y + u32(amount.x == 0u));
    }
    let seen = atomicAdd(&counts[word], amount.x);
    atomicAdd(&counts[word + 1u], amount.y + u32(seen + amount.x < seen));
}

fn add_to_sensor(index: u32, impulse: vec3f, torque: vec3f) {
    let first = SKL_COUNT_FORCES + (pairs[index].sensor - 1u) * SKL_FORCE_WORDS;
    for (var axis = 0u; axis < 3u; axis++) {
        add_wide(first + 2u * axis, impulse[axis]);
        add_wide(first + 2u * (3u + axis), torque[axis]);
    }
}

fn feel_pair(index: u32, impulse: vec3f, own_torque: vec3f) {
    let felt = &pairs[index];
    if ((*felt).felt_tick != tick.number) {
        (*felt).felt_tick = tick.number;
        (*felt).felt_impulse = vec3f();
        (*felt).felt_torque = vec3f();
    }
    let torque = own_torque + cross((*felt).solid_lever, impulse);
    (*felt).felt_impulse += impulse;
    (*felt).felt_torque += torque;
    add_to_sensor(index, impulse, torque);
}

fn feel_sleeper(index: u32) {
    if (turn.substep + 1u == tick.substeps && pairs[index].felt_tick != tick.number) {
        add_to_sensor(index, pairs[index].felt_impulse, pairs[index].felt_torque);
    }
}
