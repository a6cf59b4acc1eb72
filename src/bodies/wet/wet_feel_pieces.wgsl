// The twin of wet_pieces.c's feel.
#include "bodies/rigid/piece_motion.wgsl"
#include "bodies/wet/wet_water.wgsl"

@group(0) @binding(5) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(6) var<storage, read_write> pieces: array<skl_piece>;
@group(0) @binding(7) var<storage, read_write> wet_pieces: array<skl_wet_piece>;
@group(0) @binding(8) var<storage, read_write> piece_sums: array<skl_piece_sum>;

fn four_words(at: u32) -> vec4i {
    return vec4i(vec4u(berth_word(at), berth_word(at + 1u), berth_word(at + 2u), berth_word(at + 3u)));
}

// It reads every copy before it clears any, so that the reads do not wait for each other.
fn take_copies(at: u32) -> vec4f {
    const NEXT = SKL_BERTH_SUM_WORDS;
    let sum = four_words(at) + four_words(at + NEXT) + four_words(at + 2u * NEXT) +
              four_words(at + 3u * NEXT) + four_words(at + 4u * NEXT) + four_words(at + 5u * NEXT) +
              four_words(at + 6u * NEXT) + four_words(at + 7u * NEXT);
    for (var copy = 0u; copy < SKL_BERTH_SUM_COPIES && any(sum != vec4i()); copy++) {
        set_berth_words(at + copy * NEXT, vec4u());
    }
    return vec4f(sum);
}

fn feel_walls(index: u32, piece: skl_piece) -> bool {
    let wet = wet_pieces[index];
    let at = berth.basin.pieces + index * SKL_BERTH_PIECE_WORDS;
    let units = berth_row(at + SKL_BERTH_VELOCITY).w;
    let arm = (berth_row(at + SKL_BERTH_CENTRE).w + 1.0) * berth.basin.cell_size;
    let bulge = berth_row(at + SKL_BERTH_KICK).w;
    let sums = take_copies(at + SKL_BERTH_SUMS) / units;
    let moment = take_copies(at + SKL_BERTH_SUMS + 4u).xyz / units;
    var kick = vec3f();
    if (sums.w > 0.0 && piece.state == SKL_PIECE_AWAKE) {
        let momentum = berth.basin.particle_mass * berth.basin.top_speed;
        let own = min(piece.mass / (SKL_CARRIED_SHARE * berth.basin.particle_mass * sums.w), 1.0);
        let velocity = mix(wet.velocity, piece.velocity + sums.xyz * (momentum / piece.mass), own);
        pieces[index].velocity = velocity;
        pieces[index].spin = mix(wet.spin, piece.spin + piece_turn(piece, moment) * (momentum * arm), own);
        kick = (velocity - wet.velocity) * (1.0 - own);
    }
    set_berth_row(at + SKL_BERTH_KICK, vec4f(kick, bulge));
    return sums.w > 0.0;
}

fn feel_drag(index: u32, piece: skl_piece) -> bool {
    let water = water_at(in_cells(piece.base, piece.offset));
    if (water.cover > 0.0 && piece.state == SKL_PIECE_AWAKE) {
        let volume = piece.mass / bodies[piece.body].density;
        let area = volume / piece.radius;
        let ball = skl_hindrance(UP, SKL_LUMP_DRAG * area, SKL_LUMP_DRAG * area, area, 0.0, 0.0);
        let drag = water_drag(water, ball, piece.velocity, piece.inverse_mass);
        pieces[index].velocity += (drag + water_lift(water, volume)) * piece.inverse_mass;
        let stirred = water.cover * berth.basin.density * volume * piece.inverse_mass;
        pieces[index].spin /= 1.0 + SKL_SPIN_DRAG * stirred * berth.basin.seconds;
        wet_pieces[index].owed -= drag;
        wet_pieces[index].fluid = berth.basin.number;
    }
    return water.cover > 0.0;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = (turn.first + id.x) * SKL_GROUP + thread;
    if (index >= tick.piece_end || pieces[index].state == SKL_PIECE_ABSENT) {
        return;
    }
    let piece = pieces[index];
    var is_wet = false;
    if (is_wall(piece, bodies[piece.body].density)) {
        is_wet = feel_walls(index, piece);
    } else {
        is_wet = feel_drag(index, piece);
    }
    if (is_wet && piece.inverse_mass > 0.0) {
        atomicStore(&piece_sums[index].is_stirred, 1u);
    }
    if (berth.basin.number == berth.basin.fluid_count) {
        wet_pieces[index].velocity = pieces[index].velocity;
        wet_pieces[index].spin = pieces[index].spin;
    }
}
