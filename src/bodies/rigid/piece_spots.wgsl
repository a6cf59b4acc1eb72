// The twin of piece_spots.c. A thread has one set of spots.
#include "bodies/rigid/piece_core.wgsl"

struct Spot {
    lever: vec3f,
    gap: f32,
    other_lever: vec3f,
    normal: vec3f,
}

var<private> spots: array<Spot, SKL_CLIPPED_CORNERS>;
var<private> spot_count: u32;
var<private> spot_travel: vec3f;
var<private> spot_margin: f32;
var<private> spot_size: f32;

fn add_spot(spot: Spot) {
    if (spot.gap + min(dot(spot.normal, spot_travel), 0.0) > spot_margin) {
        return;
    }
    var place = spot_count;
    if (place == SKL_CLIPPED_CORNERS) {
        var farthest = spot.gap;
        for (var i = 0u; i < spot_count; i++) {
            place = select(place, i, spots[i].gap > farthest);
            farthest = max(farthest, spots[i].gap);
        }
    }
    if (place < SKL_CLIPPED_CORNERS) {
        spots[place] = spot;
        spot_count = max(spot_count, place + 1u);
    }
}

fn worth(chosen: u32, index: u32) -> f32 {
    var spread = 0.0;
    var nearest = FAR;
    for (var i = 0u; i < chosen; i++) {
        let apart = length(spots[index].lever - spots[i].lever);
        nearest = min(nearest, apart);
        spread += apart;
    }
    let height = spots[index].gap - spots[0].gap + 2.0 * SKL_TOUCH_SHARE * spot_size;
    let value = select(spread / height, 0.0, nearest < SKL_CLIP_SLACK * spot_size);
    return select(value, -spots[index].gap, chosen == 0u);
}

fn choose_spots() {
    var chosen = 0u;
    for (; chosen < SKL_PAIR_POINTS; chosen++) {
        var best = spot_count;
        var most = select(0.0, -FAR, chosen == 0u);
        for (var i = chosen; i < spot_count; i++) {
            let value = worth(chosen, i);
            best = select(best, i, value > most);
            most = max(value, most);
        }
        if (best == spot_count) {
            break;
        }
        let spot = spots[best];
        spots[best] = spots[chosen];
        spots[chosen] = spot;
    }
    spot_count = chosen;
}
