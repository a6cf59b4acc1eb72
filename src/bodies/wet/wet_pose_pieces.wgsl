// The twin of wet_pieces.c's pose.
#include "bodies/wet/wet_water.wgsl"

@group(0) @binding(5) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(6) var<storage, read> pieces: array<skl_piece>;
@group(0) @binding(7) var<storage, read_write> wet_pieces: array<skl_wet_piece>;
@group(0) @binding(8) var<storage, read> hulls: array<vec4f>;

fn pose_shape(piece: skl_piece, at: u32) {
    let is_hull = piece.form == SKL_NO_FORM;
    let first = bodies[piece.body].first[SKL_PER_HULL_ROW] + piece.first_plane;
    let count = select(0u, piece.plane_count, is_hull);
    for (var i = first; i < first + count; i++) {
        set_berth_row(berth.basin.planes + 4u * i, hulls[i]);
    }
    set_berth_row(at + SKL_BERTH_PLANES, vec4f(f32(first), f32(count), 0.0, 0.0));
    set_berth_row(at + SKL_BERTH_HALF_SIZE, vec4f(piece.half_size, piece.straight));
    set_berth_row(at + SKL_BERTH_FORM, vec4f(piece.form_centre, select(f32(piece.form), 0.0, is_hull)));
    let bulge = f32(piece.form == SKL_FORM_ROUND) / (1.0 + 2.0 * piece.radius / berth.basin.cell_size);
    set_berth_row(at + SKL_BERTH_KICK, vec4f(berth_vector(at + SKL_BERTH_KICK), bulge));
    for (var word = SKL_BERTH_SUMS; word < SKL_BERTH_PIECE_WORDS; word += 4u) {
        set_berth_words(at + word, vec4u());
    }
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = (turn.first + id.x) * SKL_GROUP + thread;
    if (index >= tick.piece_end) {
        return;
    }
    let piece = pieces[index];
    var wet = wet_pieces[index];
    let cell = berth.basin.cell_size;
    let at = berth.basin.pieces + index * SKL_BERTH_PIECE_WORDS;
    let centre = in_cells(piece.base, piece.offset);
    if (piece.state == SKL_PIECE_ABSENT) {
        set_berth_row(at + SKL_BERTH_CENTRE, vec4f(centre, 0.0));
        return;
    }
    if (wet.fluid == berth.basin.number) {
        stir_water(centre, wet.owed);
        wet = skl_wet_piece(wet.velocity, 1u, wet.spin, 0u, vec3f(), 0.0);
    }
    if (turn.given.y != 0u || wet.is_known == 0u) {
        pose_shape(piece, at);
    }
    if (wet.is_known == 0u) {
        let is_last = berth.basin.number == berth.basin.fluid_count;
        wet = skl_wet_piece(piece.velocity, u32(is_last), piece.spin, 0u, vec3f(), 0.0);
    }
    wet_pieces[index] = wet;
    let radius = select(0.0, piece.radius / cell, is_wall(piece, bodies[piece.body].density));
    let across = (radius + 1.0) / berth.basin.spacing;
    let units = min(SKL_PIECE_SUM_RANGE / (across * across), SKL_MOST_PIECE_UNITS);
    set_berth_row(at + SKL_BERTH_CENTRE, vec4f(centre, radius));
    set_berth_row(at + SKL_BERTH_ROTATION, piece.rotation);
    set_berth_row(at + SKL_BERTH_VELOCITY, vec4f(wet.velocity, units));
    set_berth_row(at + SKL_BERTH_SPIN, vec4f(wet.spin * cell, piece.scale / cell));
}
