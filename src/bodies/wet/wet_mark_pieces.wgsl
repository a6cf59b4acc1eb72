// The twin of wet_marks.c's mark_piece. A workgroup serves a piece.
#include "bodies/wet/wet_marks.wgsl"

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = turn.first + id.x;
    let at = berth.basin.pieces + index * SKL_BERTH_PIECE_WORDS;
    let ball = berth_row(at + SKL_BERTH_CENTRE);
    if (ball.w == 0.0) {
        return;
    }
    let sweep = berth_vector(at + SKL_BERTH_VELOCITY) * half_sweep();
    let turning = length(berth_vector(at + SKL_BERTH_SPIN)) * ball.w * half_sweep();
    let reach = SKL_PIECE_REACH + min(length(sweep) + turning, SKL_MOST_SWEEP);
    let centre = ball.xyz + sweep;
    let first = cells_before(centre - (ball.w + reach));
    let size = cells_before(centre + (ball.w + reach)) - first;
    for (var i = thread; i < size.x * size.y * size.z; i += SKL_GROUP) {
        let cell = first + vec3u(i % size.x, i / size.x % size.y, i / (size.x * size.y));
        let gap = berthed_surface(at, vec3f(cell) + 0.5 - centre).gap;
        if (gap < reach) {
            mark(marks_at(cell) + SKL_PIECE_MARK, gap + SKL_PIECE_DEPTH, index);
        }
    }
}
