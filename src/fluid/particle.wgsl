// The twin of particle.c, which has the reasoning. The including shader binds `turn`, `drops` and
// `ledger` too.
#include "fluid/drop.wgsl"
#include "fluid/gas.wgsl"
#include "fluid/walls.wgsl"
#include "fluid/zones.wgsl"

override IS_GAS = false;

fn divergence_of(field: LocalField) -> f32 {
    return field.along_x.x + field.along_y.y + field.along_z.z;
}

fn likely_strains(touch: Touch, field: LocalField, cover: f32) -> vec2f {
    var slope = vec3f(field.along_x.w, field.along_y.w, field.along_z.w) / touch.openness;
    let lean_squared = max(dot(touch.lean, touch.lean), SKL_FULL_LEAN * SKL_FULL_LEAN);
    let dryness = dot(slope, touch.lean) / lean_squared;
    let backing = saturate(1.0 - SKL_DRY_WALL * dryness);
    slope -= touch.lean * cover;
    slope -= touch.lean * max(dot(slope, touch.lean) / lean_squared, 0.0);
    let roughness = max(SKL_SURFACE_SLACK * length(slope), SKL_LEAST_SLACK);
    let least = mix(cover, field.value.w, backing) - 1.0 - min(roughness, SKL_DENSITY_NOISE);
    return vec2f(least, cover - 1.0 + roughness);
}

fn next_strain(likely: vec2f, field: LocalField, before: f32) -> f32 {
    var error = clamp(before, likely.x, likely.y) - before;
    let haste = 1.0 + SKL_CROWDING_HASTE * max(error - SKL_DENSITY_NOISE, 0.0);
    error = min(error, max(tick.crowded_strain - before, 0.0));
    var strain = before + error * min(tick.relaxation * haste, 1.0);
    let firmness = min(SKL_LONE_FIRMNESS + field.value.w, 1.0);
    strain -= (1.0 + strain) * (tick.travel * divergence_of(field)) * firmness;
    return clamp(strain, SKL_LEAST_STRAIN, tick.most_strain);
}

fn stressed_slope(slope: vec3f, transposed: vec3f, push: vec3f) -> vec4f {
    let sum = slope - (slope + transposed) * tick.viscosity + push;
    return vec4f(clamp(sum, vec3f(-SKL_MOST_AFFINE), vec3f(SKL_MOST_AFFINE)), 0.0);
}

fn with_stress(touch: Touch, strain: f32, packing: f32, field: LocalField) -> LocalField {
    let law = skl_pressure_law(tick.modulus, tick.knee, tick.tension);
    let pressed = strain_pressure(law, strain) / (1.0 + max(strain, packing));
    let elastic = select(law.modulus * strain, pressed, strain > 0.0);
    let pressure = max(elastic - tick.damping * divergence_of(field), -tick.tension);
    let slopes = mat3x3f(field.along_x.xyz, field.along_y.xyz, field.along_z.xyz);
    let transposed = transpose(slopes);
    let pushes = touch.leverage + mat3x3f(pressure, 0.0, 0.0, 0.0, pressure, 0.0, 0.0, 0.0, pressure);
    let most = vec3f(SKL_MOST_KICKED_SPEED);
    return LocalField(vec4f(clamp(field.value.xyz, -most, most), 1.0),
                      stressed_slope(slopes[0], transposed[0], pushes[0]),
                      stressed_slope(slopes[1], transposed[1], pushes[1]),
                      stressed_slope(slopes[2], transposed[2], pushes[2]));
}

fn next_mark(field: LocalField, cover: f32, mark: f32) -> f32 {
    if (IS_GAS) {
        return max(mark - tick.life_step, 0.0);
    }
    let stretch = vec3f(field.along_x.x, field.along_y.y, field.along_z.z);
    let skew = vec3f(field.along_y.z + field.along_z.y, field.along_z.x + field.along_x.z,
                     field.along_x.y + field.along_y.x);
    let shear = sqrt(2.0 * dot(stretch, stretch) + dot(skew, skew));
    let whipping = clamp(shear / tick.foam_shear - 1.0, 0.0, 2.0);
    let exposure = saturate((SKL_BURIED_COVER - cover) / (SKL_BURIED_COVER - SKL_BARE_COVER));
    return min(mark * tick.foam_kept + tick.foam_gain * whipping * exposure, 1.0);
}

fn fate_at(moved: vec3u, kept: vec3u) -> u32 {
    if (tick.is_open != 0u && any(moved != kept)) {
        return SKL_TALLY_ESCAPED;
    }
    return select(SKL_STAYS, SKL_TALLY_DRAINED, is_drained(cells_of(kept)));
}

fn limit_speed(velocity: vec3f) -> vec3f {
    let fastest = max(max(abs(velocity.x), abs(velocity.y)), abs(velocity.z));
    if (fastest <= 1.0) {
        return velocity;
    }
    atomicAdd(&ledger.tallies[SKL_TALLY_CLAMPS], 1u);
    return clamp(velocity / fastest, vec3f(-1.0), vec3f(1.0));
}

fn remove(id: u32, fate: u32) {
    atomicAdd(&ledger.tallies[fate], 1u);
    atomicAnd(&ledger.ids_taken[id / 32u], ~(1u << (id % 32u)));
    drops[id].density = 0.0;
}

struct Advance {
    particle: vec4u, // It scatters only if it has no flag.
    field: LocalField,
}

// Its id is read only where it is needed.
fn advance_particle(nodes: vec2u, is_starved: bool, slot: u32, particle: vec4u,
                    gathered: LocalField) -> Advance {
    var field = gathered;
    let is_loose = (particle.x & SKL_LOOSE_BIT) != 0u;
    if (is_loose) {
        let drop = drops[id_in(slot)];
        let own = tick.gravity + drop.velocity / tick.top_speed;
        field = LocalField(vec4f(own, drop_cover(drop)), vec4f(), vec4f(), vec4f());
    }
    let position = position_of(particle);
    let place = cells_of(position);
    var touch = touch_walls(nodes, slot, position, field.value.xyz + push_at(place));
    touch.openness = max(touch.openness, SKL_LEAST_OPENNESS);
    let velocity = limit_speed(touch.velocity);
    let cover = field.value.w / touch.openness;
    var strain = bitcast<f32>(particle.w);
    let likely = likely_strains(touch, field, cover);
    strain = select(next_strain(likely, field, strain), strain, is_loose);
    let moved = position + round_small(vec4f(velocity * tick.stride, 0.0)).xyz;
    let kept = clamp(moved, vec3u(LOW_WALL), tick.high_walls.xyz);
    var fate = fate_at(moved, kept);

    if (turn.substep.is_last != 0u) {
        let id = id_in(slot);
        let mark = next_mark(field, cover, unpack2x16unorm(drops[id].marks).x);
        drops[id] = skl_drop(cells_of(kept) * tick.cell_size, 1.0 + strain,
                             velocity * tick.top_speed, pack2x16unorm(vec2f(mark, field.value.w)));
        fate = select(fate, SKL_TALLY_FADED, fate == SKL_STAYS && IS_GAS && mark == 0.0);
    }
    var next = vec4u(kept, bitcast<u32>(strain));
    if (fate != SKL_STAYS) {
        remove(id_in(slot), fate);
        next.y |= SKL_GONE_BIT;
    } else if (is_starved || (is_loose && is_in_jet(place, velocity))) {
        drops[id_in(slot)].velocity = velocity * tick.top_speed;
        next.x |= SKL_LOOSE_BIT;
    }
    field.value = vec4f(velocity + touch.kick, 1.0);
    if (IS_GAS) {
        mix_with_air(place, cover, &field);
    }
    return Advance(next, with_stress(touch, strain, likely.x, field));
}
