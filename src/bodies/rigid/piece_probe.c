/* Where a piece touches a solid that is known only by its distances: at its samples, and wherever
 * the solid bulges toward an edge or the inside of the side that faces it (after Macklin et al.,
 * Local Optimization for Robust Signed Distance Field Collision, 2020). */
#include "bodies/rigid/piece_pass.h"
#include "bodies/rigid/piece_spots.h"

typedef struct prober {
    skl_spots *spots;
    const skl_body_work *work;
    const skl_piece *piece;
    const skl_pair *pair;
    float rounding;
    skl_side side;
} prober;

/* A point of the core, from the piece's centre, and the solid's surface near it. */
typedef struct reading {
    skirl_vec3 point, normal;
    float gap;
} reading;

static reading probe(const prober *with, skirl_vec3 point) {
    const skl_body_work *work = with->work;
    skirl_vec3 offset = skl_add(with->piece->offset, point);
    if (with->pair->other & SKL_OTHER_WALL) {
        skl_surface wall = skl_wall_surface(work->tick, with->pair->other & SKL_OTHER_INDEX,
                                            with->piece->base, offset);
        return (reading){point, wall.normal, wall.gap};
    }
    skl_nearness near =
        skl_near_solid(work, work->colliders + with->pair->solid, with->piece->base, offset);
    return (reading){point, near.normal, near.gap};
}

static void add_reading(const prober *with, reading read) {
    skirl_vec3 lever = skl_add_scaled(read.point, read.normal, -with->rounding);
    skl_add_spot(with->spots,
                 (skl_pair_point){lever, read.gap - with->rounding, lever, 0, read.normal});
}

/* From a ball's centre a hollow shows only its nearest face, or a blend of several. So feelers,
 * halfway out, turn toward whatever is nearest to its sides. Gaps are read at its surface, where
 * they are right for every solid. */
static void probe_ball(const prober *with, reading centre) {
    float radius = with->rounding;
    if (centre.gap <= radius / 4) {
        add_reading(with, centre);
        return;
    }
    skirl_vec3 aside = skl_normalize(skl_cross(centre.normal, SKL_UP), (skirl_vec3){1, 0, 0});
    aside = skl_scale(aside, sqrtf(1 - SKL_FEELER_COSINE * SKL_FEELER_COSINE));
    for (uint32_t feeler = 0; feeler <= SKL_FEELERS; feeler++) {
        skirl_vec3 normal =
            feeler == 0 ? centre.normal : skl_add_scaled(aside, centre.normal, SKL_FEELER_COSINE);
        for (uint32_t step = 0; feeler > 0 && step < SKL_FEELER_STEPS; step++) {
            normal = probe(with, skl_add_scaled(centre.point, normal, -radius / 2)).normal;
        }
        if (feeler == 0 || skl_dot(normal, centre.normal) < SKL_SAME_FACE) {
            float gap = probe(with, skl_add_scaled(centre.point, normal, -radius)).gap;
            add_reading(with, (reading){centre.point, normal, radius + gap});
        }
        aside = skl_cross(centre.normal, aside);
    }
}

/* An edge of the side, or its inside. */
typedef struct part {
    skirl_vec3 from, to; /* The edge. For the inside they give only its scale. */
    bool is_edge;
} part;

static bool holds(const skl_side *side, const part *within, skirl_vec3 point) {
    if (within->is_edge) {
        return skl_dot(skl_sub(point, within->from), skl_sub(point, within->to)) < 0;
    }
    uint32_t lefts = 0;
    for (uint32_t i = 0; i < side->count; i++) {
        skirl_vec3 edge = skl_sub(side->corners[(i + 1) % side->count], side->corners[i]);
        lefts += skl_dot(side->normal, skl_cross(edge, skl_sub(point, side->corners[i]))) > 0;
    }
    return lefts % side->count == 0;
}

static skirl_vec3 downhill(const skl_side *side, const part *within, skirl_vec3 normal) {
    skirl_vec3 along = skl_sub(within->to, within->from);
    skirl_vec3 slope =
        within->is_edge ? skl_scale(along, -skl_dot(along, normal))
                        : skl_sub(skl_scale(side->normal, skl_dot(side->normal, normal)), normal);
    return skl_normalize(slope, SKL_ZERO);
}

/* The step halves whenever it overshoots. One that fails has crossed a ridge, and the slopes on
 * its two sides add up to the way along it. A descent that ends at the part's border adds nothing:
 * an edge or a sample has that place, with the right normal. */
static void descend(const prober *with, const part *within, reading best) {
    const skl_side *side = &with->side;
    float step = skl_length(skl_sub(within->to, within->from)) / 4;
    skirl_vec3 heading = downhill(side, within, best.normal);
    bool is_at_border = false;
    for (uint32_t i = 0; i < SKL_DESCENT_STEPS; i++) {
        skirl_vec3 point = skl_add_scaled(best.point, heading, step);
        if (!holds(side, within, point)) {
            is_at_border = true;
            step /= 2;
            continue;
        }
        reading tried = probe(with, point);
        skirl_vec3 onward = downhill(side, within, tried.normal);
        bool is_lower = tried.gap < best.gap;
        if (!is_lower || skl_dot(onward, heading) < 0) {
            is_at_border = false;
            step /= 2;
        }
        heading =
            is_lower ? onward : skl_normalize(skl_add_scaled(heading, onward, 0.9F), SKL_ZERO);
        best = is_lower ? tried : best;
    }
    skirl_vec3 level = downhill(side, within, best.normal);
    best.normal = skl_normalize(skl_add_scaled(best.normal, level, -skl_dot(level, best.normal)),
                                skl_scale(side->normal, -1));
    if (!is_at_border) {
        add_reading(with, best);
    }
}

/* Reads the solid at even steps between two readings. Where it bulges past them, descends. */
static void probe_part(const prober *with, const part *within, reading from, reading to,
                       uint32_t trials) {
    reading best = {0};
    float deepest = 0;
    for (uint32_t i = 1; i <= trials; i++) {
        float share = (float)i / (float)(trials + 1);
        reading read = probe(with, skl_mix3(from.point, to.point, share));
        float dip = skl_mix(from.gap, to.gap, share) - read.gap;
        best = dip > deepest ? read : best;
        deepest = skl_max(dip, deepest);
    }
    if (deepest > SKL_CLIP_SLACK * with->spots->size) {
        descend(with, within, best);
    }
}

/* The inside is searched from toward each corner, so that it can lie on several bulges. */
static void probe_side(const prober *with) {
    const skl_side *side = &with->side;
    reading corners[SKL_FACE_CORNERS];
    reading mean = {0};
    for (uint32_t i = 0; i < side->count; i++) {
        corners[i] = probe(with, side->corners[i]);
        mean.point = skl_add_scaled(mean.point, side->corners[i], 1 / (float)side->count);
        mean.gap += corners[i].gap / (float)side->count;
    }
    for (uint32_t i = 0; i < (side->count == 2 ? 1 : side->count); i++) {
        reading next = corners[(i + 1) % side->count];
        probe_part(with, &(part){corners[i].point, next.point, true}, corners[i], next,
                   SKL_EDGE_TRIALS);
    }
    for (uint32_t i = 0; side->count > 2 && i < side->count; i++) {
        probe_part(with, &(part){corners[i].point, mean.point}, corners[i], mean, 1);
    }
}

void skl_probe_solid(skl_spots *spots, const skl_body_work *work, const skl_piece *piece,
                     const skl_core *core, const skl_pair *pair) {
    prober with = {spots, work, piece, pair, core->rounding};
    skirl_vec3 toward = skl_scale(probe(&with, SKL_ZERO).normal, -1);
    skirl_vec3 own = skl_rotate(skl_quat_inverse(core->rotation), toward);
    for (uint32_t i = 0; i < core->sample_count; i++) {
        reading read = probe(&with, skl_rotate(core->rotation, skl_core_sample(core, i, own)));
        if (core->sample_count <= 2 && (pair->other & SKL_OTHER_SOLID)) {
            probe_ball(&with, read);
        } else {
            add_reading(&with, read);
        }
    }
    if (pair->other & SKL_OTHER_SOLID) {
        /* An ellipsoid's normal there: a plate meets what is under it, however far off centre. */
        skirl_vec3 squares = skl_mul(piece->half_size, piece->half_size);
        own = skl_normalize((skirl_vec3){own.x / squares.x, own.y / squares.y, own.z / squares.z},
                            own);
        skl_core_side(core, skl_rotate(core->rotation, own), &with.side);
    }
    if (with.side.count > 1) {
        probe_side(&with);
    }
}
