// What the passes over pairs share. The including shader binds `pieces` and `pairs`.
#include "bodies/rigid/piece_pass.wgsl"

const PAIR_THREADS = SKL_PAIR_GROUP * SKL_PAIR_SLOTS;
const NO_PAIR = 0xFFFFFFFFu;

// Neighbouring threads take the same slot of several pieces, so that those with no pair leave
// together.
fn pair_index(group: vec3u, lane: u32) -> u32 {
    let owner = (turn.first + group.x) * SKL_PAIR_GROUP + lane % SKL_PAIR_GROUP;
    let slot = lane / SKL_PAIR_GROUP;
    if (!is_there(owner) || slot >= pieces[owner].pair_end) {
        return NO_PAIR;
    }
    let index = owner * SKL_PAIR_SLOTS + slot;
    return select(index, NO_PAIR, pairs[index].other == SKL_NO_OTHER);
}

// How a pair's two sides moved in the last substep.
struct PairMotion {
    moved: vec3f,
    turned: vec3f,
    other_turned: vec3f,
}

fn pair_motion(index: u32) -> PairMotion {
    let owner = index / SKL_PAIR_SLOTS;
    let other = pairs[index].other;
    var moved = pairs[index].solid_velocity * tick.substep_seconds;
    var turned = pairs[index].solid_spin * tick.substep_seconds;
    if ((other & SKL_OTHER_PIECE) != 0u) {
        moved = pieces[other & SKL_OTHER_INDEX].moved;
        turned = pieces[other & SKL_OTHER_INDEX].turned;
    }
    return PairMotion(pieces[owner].moved - moved, pieces[owner].turned, turned);
}

fn pair_shift(motion: PairMotion, lever: vec3f, other_lever: vec3f) -> vec3f {
    return motion.moved + (cross(motion.turned, lever) - cross(motion.other_turned, other_lever));
}
