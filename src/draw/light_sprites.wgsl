// Adds the light of lamps to the sprites that scatter it. Every path then draws them as it does any.
#include "draw/batch.wgsl"
#include "draw/lamplight.wgsl"
#include "draw/sprite.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(5) var<storage> keys: SortList;
@group(0) @binding(6) var<storage, read_write> sprites: array<skl_sprite>;

const DROP_FORWARD = 0.55;
const CLOUD_SHARE = 0.6; // Of a sprite's radius, within which a lamp gets no brighter.
const FAINTEST_LAMPLIGHT = 1.0e-5;

// A falling drop wobbles, and now and then throws a lamp straight at the eye. The mean is 1.
fn twinkle(id: u32) -> f32 {
    let draws = vec2f(random(id, light_grid.hosts.beat), random(id, light_grid.hosts.beat + 1u));
    let flashes = 0.4 + 5.4 * pow(draws, vec2f(8.0));
    return mix(flashes.x, flashes.y, light_grid.hosts.phase);
}

fn light_sprite(slot: u32, batch: skl_batch) {
    var sprite = sprites[slot];
    // What is seen of a sprite whose centre is off the screen takes the light at the edge.
    let position = position_at(clamp(sprite_centre(sprite), vec2f(), vec2f(view_size())), sprite.depth.x);
    let axes = dual(sprite_matrix(sprite)) * MATRIX_SCALE;
    let radius = min(length(axes[0]), length(axes[1])) * pixel_metres(sprite.depth.x);
    let lamps = lamplight_in(position, CLOUD_SHARE * radius, mix(SMOKE_FORWARD, DROP_FORWARD, batch.glint));
    if brightest(lamps.light) < FAINTEST_LAMPLIGHT {
        return;
    }
    let particle = batch_particle(batch, (slot - batch.first_slot) / batch.pieces);
    let light = lamps.light * albedo_of(batch, particle) * SKL_RIBBON_SUN * mix(1.0, twinkle(particle.id), batch.glint);
    if (sprite.surface.z & STYLE_LOOK) == SKL_LOOK_PUFF {
        let toward = vec2f(dot(lamps.toward, view.camera.right), -dot(lamps.toward, view.camera.up));
        sprites[slot] = with_puff_light(sprite, PuffLight(light, toward * mat2x2f(normalize(axes[0]), normalize(axes[1]))));
    } else {
        let color = unpack_color(sprite.surface.xy) + vec4f(light, 0.0);
        sprites[slot].surface = vec4u(pack_color(color), sprite.surface.zw);
    }
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var slot = id.x; slot < batches.slots; slot += groups.x * SKL_DRAW_THREADS) {
        if keys.items[batches.slots - 1u - slot].x != SKL_SORT_DROP {
            let batch = batch_of(slot);
            if batch_has(batch, SKL_BATCH_SCATTERS) {
                light_sprite(slot, batch);
            }
        }
    }
}
