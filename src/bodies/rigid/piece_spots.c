#include "bodies/rigid/piece_spots.h"

void skl_add_spot(skl_spots *spots, skl_pair_point spot) {
    if (spot.gap + skl_min(skl_dot(spot.normal, spots->travel), 0) > spots->margin) {
        return;
    }
    if (spots->count < SKL_CLIPPED_CORNERS) {
        spots->at[spots->count++] = spot;
        return;
    }
    skl_pair_point *farthest = spots->at;
    for (uint32_t i = 1; i < spots->count; i++) {
        farthest = spots->at[i].gap > farthest->gap ? &spots->at[i] : farthest;
    }
    *farthest = spot.gap < farthest->gap ? spot : *farthest;
}

/* 0 for one that adds nothing to those that are chosen. */
static float worth(const skl_spots *spots, uint32_t chosen, const skl_pair_point *spot) {
    float spread = 0;
    for (uint32_t i = 0; i < chosen; i++) {
        float distance = skl_length(skl_sub(spot->lever, spots->at[i].lever));
        if (distance < SKL_CLIP_SLACK * spots->size) {
            return 0;
        }
        spread += distance;
    }
    return spread / (spot->gap - spots->at[0].gap + 2 * SKL_TOUCH_SHARE * spots->size);
}

void skl_choose_spots(skl_spots *spots) {
    uint32_t chosen = 0;
    for (; chosen < SKL_PAIR_POINTS; chosen++) {
        uint32_t best = spots->count;
        float most = chosen == 0 ? -INFINITY : 0;
        for (uint32_t i = chosen; i < spots->count; i++) {
            float value = chosen == 0 ? -spots->at[i].gap : worth(spots, chosen, &spots->at[i]);
            best = value > most ? i : best;
            most = skl_max(value, most);
        }
        if (best == spots->count) {
            break;
        }
        skl_pair_point spot = spots->at[best];
        spots->at[best] = spots->at[chosen];
        spots->at[chosen] = spot;
    }
    spots->count = chosen;
}
