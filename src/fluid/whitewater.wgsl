// The twin of whitewater.c, in two passes: the first counts what each chunk of draws throws, and
// the second puts that in the queue. A workgroup serves one kind in one chunk.
#include "base/random.wgsl"
#include "fields/spawns.wgsl"
#include "fluid/drop.wgsl"
#include "fluid/whitewater_shared.h"
#include "gpu/scan.wgsl"

override WRITES: bool;

const NEVER = 1.0e9;

@group(0) @binding(0) var<uniform> breaking: skl_breaking;
@group(0) @binding(1) var<storage> drops: array<skl_drop>;
@group(0) @binding(2) var<storage, read_write> queue: SpawnQueue;

fn ramp(value: f32, start: f32, end: f32) -> f32 {
    return saturate((value - start) / (end - start));
}

fn draw_id(kind: u32, number: u32) -> u32 {
    return hash(breaking.seed + number * SKL_WHITEWATER_KINDS + kind);
}

fn drop_of(number: u32) -> skl_drop {
    return drops[number >> breaking.draw_bits];
}

fn throws(kind: u32, number: u32) -> bool {
    let chance = breaking.chances[kind];
    let draw = unit_float(draw_id(kind, number));
    if (draw >= chance) {
        return false;
    }
    let drop = drop_of(number);
    let cover = drop_cover(drop);
    let suits = vec3(cover <= SKL_SPRAY_COVER, cover <= SKL_BUBBLE_COVER, cover > SKL_BUBBLE_COVER);
    let turmoil = ramp(drop_foam(drop), SKL_FOAM_ONSET, SKL_FOAM_FULL) *
                  ramp(length(drop.velocity), breaking.least_speed, 2.0 * breaking.least_speed);
    return drop.density > 0.0 && suits[kind] && draw < chance * turmoil;
}

fn scatter(id: u32, channel: u32) -> vec3f {
    let draws = vec3f(random(id, channel), random(id, channel + 1u), random(id, channel + 2u));
    return 2.0 * draws - 1.0;
}

fn seconds_to_travel(way: vec3f, speed: vec3f, acceleration: vec3f) -> f32 {
    let squared = speed * speed + 2.0 * acceleration * way;
    let sum = speed + sqrt(max(squared, vec3f()));
    let arrives = min(squared, sum) > vec3f();
    let seconds = select(vec3f(NEVER), 2.0 * way / select(vec3f(1.0), sum, arrives), arrives);
    return min(min(seconds.x, seconds.y), min(seconds.z, NEVER));
}

fn confined(spawn: skl_spawn, pull: vec3f) -> skl_spawn {
    let margin = breaking.spacing / 4.0;
    let at = min(max(spawn.position, breaking.wall_min + margin), breaking.wall_max - margin);
    let velocity = spawn.velocity + pull * (breaking.tick_seconds / 2.0);
    let seconds = min(seconds_to_travel(breaking.wall_max - at, velocity, pull),
                      seconds_to_travel(at - breaking.wall_min, -velocity, -pull));
    return skl_spawn(at, min(spawn.lifetime, seconds), spawn.velocity, spawn.id);
}

fn rising_at(velocity: vec3f, speed: f32) -> vec3f {
    return velocity + breaking.up * (speed - dot(velocity, breaking.up));
}

fn thrown(kind: u32, id: u32, drop: skl_drop) -> skl_spawn {
    let spacing = breaking.spacing;
    let span = breaking.beat * mix(0.5, 1.0, random(id, SKL_RANDOM_THROW_LIFE));
    var pull = vec3f();
    var spawn = skl_spawn(drop.position + scatter(id, SKL_RANDOM_THROW_PLACE) * spacing / 2.0, 0.0,
                          drop.velocity, id);
    if (kind == SKL_SPRAY) {
        spawn.velocity += scatter(id, SKL_RANDOM_THROW_VELOCITY) * SKL_SPRAY_SCATTER *
                          length(drop.velocity);
        spawn.lifetime = seconds_to_travel(vec3f(SKL_SPRAY_FALL * spacing),
                                           vec3f(-dot(spawn.velocity, breaking.up)),
                                           vec3f(breaking.gravity));
        pull = -breaking.gravity * breaking.up;
    } else if (kind == SKL_FOAM && drop_cover(drop) <= SKL_SPRAY_COVER) {
        spawn.lifetime = SKL_FOAM_BEATS * span;
        spawn.velocity -= breaking.up * (breaking.gravity * spawn.lifetime / 2.0);
    } else if (kind == SKL_FOAM) {
        spawn.lifetime = SKL_FOAM_BEATS * span;
        let most = SKL_FOAM_CLIMB * spacing / spawn.lifetime;
        let climb = clamp(dot(drop.velocity, breaking.up), -most, most);
        spawn.velocity = rising_at(drop.velocity, climb);
        spawn.position += breaking.up * SKL_FOAM_LIFT * spacing;
    } else {
        spawn.lifetime = SKL_BUBBLE_BEATS * span;
        spawn.velocity *= SKL_BUBBLE_CARRY;
        let climb = min(dot(spawn.velocity, breaking.up), 0.0) +
                    SKL_BUBBLE_CLIMB * spacing / spawn.lifetime;
        spawn.velocity = rising_at(spawn.velocity, climb);
    }
    return confined(spawn, pull);
}

// Spawns are in the order of their chunks, then of their threads, then of their draws.
fn write_spawns(kind: u32, chunk: u32, thread: u32, span: vec2u, before: u32, own: u32) {
    let sum = select(0u, queue.sums[kind * SKL_SPAWN_CHUNKS + thread], thread < breaking.chunks);
    let total = scan_workgroup(thread, sum).total;
    var rank = scan_workgroup(thread, select(0u, sum, thread < chunk)).total + before;
    let stride = spawn_stride(total, breaking.room);
    if (chunk == 0u && thread == 0u) {
        queue.counts[breaking.first_run + kind] = spawn_count(total, stride);
    }
    let first = breaking.first_spawn + kind * breaking.room;
    let end = rank + own;
    for (var i = span.x + thread; rank < end && i < span.y; i += SCAN_THREADS) {
        if (throws(kind, i)) {
            if (rank % stride == 0u) {
                queue.spawns[first + rank / stride] = thrown(kind, draw_id(kind, i), drop_of(i));
            }
            rank++;
        }
    }
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = id.x;
    let kind = id.y;
    let span = chunk_span(breaking.draw_count, breaking.chunks, chunk);
    var own = 0u;
    for (var i = span.x + thread; i < span.y; i += SCAN_THREADS) {
        own += u32(throws(kind, i));
    }
    let scan = scan_workgroup(thread, own);
    if (WRITES) {
        write_spawns(kind, chunk, thread, span, scan.before, own);
    } else if (thread == 0u) {
        queue.sums[kind * SKL_SPAWN_CHUNKS + chunk] = scan.total;
    }
}
