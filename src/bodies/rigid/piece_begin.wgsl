// A piece as a tick begins. The twin of piece_move.c's begin_piece.
#include "bodies/rigid/piece_pass.wgsl"
#include "fields/wind.wgsl"

@group(0) @binding(2) var<storage, read_write> pieces: array<skl_piece>;
@group(0) @binding(3) var<storage, read_write> piece_sums: array<skl_piece_sum>;
@group(0) @binding(4) var<storage> bodies: array<skl_body>;
@group(0) @binding(5) var<storage> poses: array<skl_piece_pose>;
@group(0) @binding(6) var<storage, read_write> counts: array<u32>;

fn age_debris(piece: ptr<function, skl_piece>, lifetime: f32) {
    (*piece).age += tick.seconds;
    (*piece).scale = min((lifetime - (*piece).age) / min(SKL_SHRINK_SECONDS, lifetime / 2.0), 1.0);
    if ((*piece).scale < SKL_LEAST_SCALE) {
        (*piece).scale = SKL_LEAST_SCALE;
        (*piece).state = SKL_PIECE_ABSENT;
    } else if ((*piece).scale < 1.0) {
        wake(piece);
        (*piece).still_seconds = 0.0;
    }
}

fn feel_wind(piece: ptr<function, skl_piece>, centre: vec3f, response: f32) {
    (*piece).wind = vec3f();
    if (tick.air.zone_count > 0u && response > 0.0) {
        (*piece).wind = wind_at(tick.anchor + centre);
    }
    let speed = length((*piece).wind);
    let area = 1.5 * dot((*piece).half_size, (*piece).half_size.yzx);
    (*piece).wind_rate = response * SKL_PIECE_AIR_DRAG * area * speed * (*piece).inverse_mass;
    if ((*piece).wind_rate * speed > SKL_WAKING_PUSH) {
        wake(piece);
    }
}

fn is_shoved_apart(piece: ptr<function, skl_piece>) -> bool {
    let shove = length((*piece).shove);
    let change = shove - (*piece).last_shove;
    if ((*piece).state == SKL_PIECE_ASLEEP && abs(change) > SKL_WAKING_PUSH * tick.seconds) {
        wake(piece);
    }
    if ((*piece).state != SKL_PIECE_ASLEEP || (*piece).inverse_mass == 0.0) {
        (*piece).last_shove = shove;
    }
    (*piece).shove = vec3f();
    return (change - 2.0 * length(tick.gravity) * tick.seconds) * (*piece).mass > (*piece).strength;
}

fn blast_blow(index: u32, whole: skl_piece) -> f32 {
    let count = select(0u, bodies[whole.body].count[SKL_PER_PIECE], tick.blast_count > 0u);
    var blow = 0.0;
    for (var i = index + 1u; i < index + count; i++) {
        let lever = rotate(mesh_rotation(whole), poses[i].pivot - poses[index].pivot);
        blow += pieces[i].mass * length(blast_at(whole.body, whole.base + whole.offset + lever));
    }
    return blow;
}

fn take_blasts(piece: ptr<function, skl_piece>) {
    let centre = (*piece).base + (*piece).offset;
    for (var i = 0u; i < tick.blast_count; i++) {
        let blast = tick.blasts[i];
        if ((blast.body == SKL_ANY_BODY || blast.body == (*piece).body) &&
            length(centre - blast.centre) < blast.radius) {
            wake(piece);
            (*piece).still_seconds = 0.0;
        }
    }
    if ((*piece).state == SKL_PIECE_AWAKE) {
        (*piece).velocity += blast_at((*piece).body, centre);
    }
}

@compute @workgroup_size(SKL_PIECE_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = piece_index(group, lane);
    for (var i = SKL_COUNT_FORCES + lane; index == lane && i < turn.given.x; i += SKL_PIECE_GROUP) {
        counts[i] = 0u;
    }
    if (!is_there(index)) {
        return;
    }
    var piece = pieces[index];
    let body = &bodies[piece.body];
    let part = lattice_part(piece.offset);
    piece.base += part;
    piece.offset -= part;
    let centre = piece.base + piece.offset;
    if ((*body).first_tick == tick.number && piece.state == SKL_PIECE_AWAKE) {
        piece.velocity += tick.gravity * kick_seconds((*body).first_tick, 0u);
    }
    if (tick.wakes_all != 0u) {
        wake(&piece);
    }
    feel_wind(&piece, centre, (*body).rigid.wind_response);
    let is_asked = is_shoved_apart(&piece) || (*body).rigid.is_asked != 0u;
    if (piece.strength > 0.0 && blast_blow(index, piece) > piece.strength) {
        atomicStore(&piece_sums[index].burst, SKL_BURST_BLAST);
    } else {
        atomicStore(&piece_sums[index].burst,
                    select(0u, SKL_BURST_ASKED, piece.strength > 0.0 && is_asked));
        take_blasts(&piece);
    }
    if (index != (*body).first[SKL_PER_PIECE] && (*body).rigid.lifetime > 0.0) {
        age_debris(&piece, (*body).rigid.lifetime);
    }
    pieces[index] = piece;
}
