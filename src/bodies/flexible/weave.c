/* The strands of a grid. It is woven: its rows and columns are stiff, and it shears more easily.
 *
 * A pull crosses about one link in a substep, so a grid of n × n would need some n / 4 substeps a
 * tick. A fine one is therefore also joined by nets. Each net takes every kth particle of every kth
 * row, so that it fits one patch, and every particle is in one. Nets bear the cloth's weight and
 * most of its stiffness. Their threads are stays, which never push, and so let it fold between
 * their knots. */
#include "bodies/flexible/web.h"

#define NET_KNOTS 32U /* Along a side. */
#define BEND_COLOURS 3U

/* Diagonals as stiff as the solver can make them would set the weave buzzing. So they stretch by at
 * least so many times what a substep leaves unsolved. */
#define SHEAR_STRAIN 0.25F /* At a stiffness of 0. */
#define LEAST_SHEAR_LAGS 2.0F

/* The shares of its stiffness in shear and bending that fine links have beside nets, and that nets
 * have. The first falls further with longer substeps. */
#define FINE_SHARE 0.25F
#define NET_SHARE 0.85F

/* Cloth that may stretch further than this is left to its fine threads. */
#define MOST_STAY_SLACK 0.02F

/* Fine threads still bear the load where cloth bends sharply. So with nets of stride k, a substep
 * is no more than so many times √k as long as they would want. */
#define NET_GAIN 3.0F

typedef struct loom {
    skl_web *web;
    const skirl_cloth_desc *desc;
    uint32_t counts[2]; /* Along a row, and along a column... */
    uint32_t steps[2];  /* ...from one particle's index to the next... */
    float spacings[2];  /* ...and in metres. */
    float length;
} loom;

static uint32_t place_along(const loom *on, uint32_t way, uint32_t particle) {
    return particle / on->steps[way] % on->counts[way];
}

static float substep_with(const loom *on, const uint32_t strides[2], bool has_stays) {
    float longest = SKL_LONGEST_WEB_SUBSTEP;
    for (uint32_t way = 0; way < 2; way++) {
        float stride = (float)strides[way];
        float gain = has_stays ? skl_min(stride, NET_GAIN * sqrtf(stride)) : 1;
        longest = skl_min(longest, gain * skl_substep_for_threads(on->spacings[way], on->length));
        longest =
            skl_min(longest, skl_substep_for_bends(stride * on->spacings[way], on->desc->bending));
    }
    return longest;
}

/* Nets double a substep's work, and would hold a tear together. Contacts with itself need the short
 * substeps anyway. */
static void plan_nets(const loom *on) {
    skl_web *web = on->web;
    const uint32_t strides[] = {skl_divide_up(on->counts[0], NET_KNOTS),
                                skl_divide_up(on->counts[1], NET_KNOTS)};
    bool has_stays = web->tether_slack <= MOST_STAY_SLACK && !on->desc->self_collision;
    float plain = substep_with(on, (const uint32_t[]){1, 1}, false);
    float netted = substep_with(on, strides, has_stays);
    bool has_nets = on->counts[0] * on->counts[1] > SKL_PATCH_PARTICLES && netted >= 2 * plain &&
                    on->desc->tear_force == 0;
    web->columns = has_nets ? on->counts[0] : 0;
    web->strides[0] = strides[0];
    web->strides[1] = strides[1];
    web->blueprint->longest_substep = has_nets ? netted : plain;
}

static float least_shear(const loom *on, uint32_t stride_area) {
    float seconds = on->web->blueprint->longest_substep;
    float cell = on->spacings[0] * on->spacings[1] * (float)stride_area;
    return LEAST_SHEAR_LAGS * SKL_STATED_GRAVITY * seconds * seconds / cell;
}

static void add_fine_threads(const loom *on, const skl_edges *edges, float shear) {
    skl_web *web = on->web;
    float strain = skl_strain_of(on->desc->stiffness);
    shear = skl_max(web->columns > 0 ? shear / FINE_SHARE : shear, least_shear(on, 1));
    uint32_t woven = edges->count - (on->counts[0] - 1) * (on->counts[1] - 1);
    for (; web->count < edges->count; web->count++) {
        web->strands[web->count] = skl_thread_along(web->blueprint, edges, web->count,
                                                    web->count < woven ? strain : shear);
    }
}

/* Each goes on by so many of a net's meshes, along a row and along a column. Those along the weave
 * only limit its stretch, as tethers do. */
static void add_stays(const loom *on, int across, int down, float shear) {
    skl_web *web = on->web;
    const skl_blueprint *blueprint = web->blueprint;
    uint32_t particles = on->counts[0] * on->counts[1];
    float weight = blueprint->body.mass * SKL_STATED_GRAVITY / (float)particles;
    bool is_diagonal = across != 0 && down != 0;
    for (uint32_t i = 0; i < particles; i++) {
        uint32_t column = place_along(on, 0, i) + (uint32_t)across * web->strides[0];
        uint32_t row = place_along(on, 1, i) + (uint32_t)down * web->strides[1];
        if (column < on->counts[0] && row < on->counts[1]) {
            uint32_t other = column + row * on->counts[0];
            float length = skl_rest_distance(blueprint, i, other);
            skl_strand *stay = &web->strands[web->count++];
            *stay = skl_thread(i, other, is_diagonal ? shear * length * length / weight : 0);
            stay->reach = is_diagonal ? length : length * (1 + web->tether_slack);
            stay->is_in_net = true;
        }
    }
}

/* Bends along a line take three colours in turn. Solving them always from the same side would drive
 * ripples along it, so neighbouring lines go opposite ways. */
static void add_bends_of_colour(const loom *on, uint32_t way, uint32_t colour, bool is_in_net,
                                float mass) {
    skl_web *web = on->web;
    uint32_t stride = is_in_net ? web->strides[way] : 1;
    uint32_t line_stride = is_in_net ? web->strides[1 - way] : 1;
    for (uint32_t i = 0; i < on->counts[0] * on->counts[1]; i++) {
        uint32_t along = place_along(on, way, i);
        uint32_t line = place_along(on, 1 - way, i);
        uint32_t turn = line / line_stride % 2 ? BEND_COLOURS - 1 - colour : colour;
        if (along / stride % BEND_COLOURS != turn || along < stride ||
            along + stride >= on->counts[way]) {
            continue;
        }
        const uint32_t row[] = {i - stride * on->steps[way], i, i + stride * on->steps[way]};
        bool is_selvedge = line == 0 || line + 1 == on->counts[1 - way];
        skl_strand *bend = &web->strands[web->count++];
        *bend = skl_bend(row, is_selvedge ? mass / 2 : mass, (float)stride * on->spacings[way],
                         on->desc->bending);
        bend->is_in_net = is_in_net;
    }
}

static void add_bends(const loom *on, bool is_in_net, float share) {
    float mass = share * on->desc->mass / (float)((on->counts[0] - 1) * (on->counts[1] - 1));
    for (uint32_t i = 0; i < 2 * BEND_COLOURS; i++) {
        add_bends_of_colour(on, i / BEND_COLOURS, i % BEND_COLOURS, is_in_net, mass);
    }
}

/* Bends that are too stiff for the substep would still ripple. */
static float fine_bend_share(const loom *on) {
    float spacing = skl_min(on->spacings[0], on->spacings[1]);
    float ratio =
        skl_substep_for_bends(spacing, on->desc->bending) / on->web->blueprint->longest_substep;
    return skl_min(FINE_SHARE, ratio * ratio / 2);
}

void skl_weave_grid(skl_web *web, const skirl_cloth_desc *desc, const skl_edges *edges) {
    const skl_blueprint *blueprint = web->blueprint;
    loom on = {web,
               desc,
               {desc->columns, desc->rows},
               {1, desc->columns},
               {skl_rest_distance(blueprint, 0, 1), skl_rest_distance(blueprint, 0, desc->columns)},
               sqrtf(edges->area)};
    plan_nets(&on);
    bool has_nets = web->columns > 0;
    float shear = skl_strain_of(desc->stiffness) + SHEAR_STRAIN * (1 - desc->stiffness);
    add_fine_threads(&on, edges, shear);
    if (has_nets) {
        shear = skl_max(shear / NET_SHARE, least_shear(&on, web->strides[0] * web->strides[1]));
        add_stays(&on, 1, 0, 0);
        add_stays(&on, 0, 1, 0);
        add_stays(&on, 1, 1, shear);
        add_stays(&on, -1, 1, shear);
    }
    web->thread_count = web->count;
    if (desc->bending > 0) {
        add_bends(&on, false, has_nets ? fine_bend_share(&on) : 1);
    }
    if (desc->bending > 0 && has_nets) {
        add_bends(&on, true, NET_SHARE);
    }
}
