/* The indices in a snapshot's bodies, which passes follow without looking. */
#include "bodies/saving/saving.h"

#define WORD(type, member) (offsetof(type, member) / sizeof(uint32_t))

/* So many words of each item count within its body. Where the body has none they are 0. */
static const struct index_rule {
    uint8_t array, word, words, indexing;
} rules[] = {
    {SKL_RESTS, WORD(skl_rest, fan), 1, SKL_PER_CORNER},
    {SKL_MEMBERS, 0, 1, SKL_PER_PARTICLE},
    {SKL_CORNERS, 0, 2, SKL_PER_PARTICLE},
    {SKL_PINS, WORD(skl_pin, partner), 1, SKL_PER_PIN},
    {SKL_FACES, WORD(skl_face, corners), 3, SKL_PER_PARTICLE},
    {SKL_FACES, WORD(skl_face, threads), 3, SKL_PER_LINK},
    {SKL_NODES, WORD(skl_body_node, tether_ends), 2, SKL_PER_PARTICLE},
};

static bool follows(const skl_body *body, const struct index_rule *rule, const uint32_t *words) {
    const skl_array_row *row = &skl_array_rows[rule->array];
    size_t stride = row->item_bytes / sizeof *words;
    uint32_t mask = rule->array == SKL_CORNERS ? ~SKL_LAST_CORNER : UINT32_MAX;
    uint32_t most = 0;
    words += body->first[row->indexing] * stride + rule->word;
    for (uint32_t i = 0; i < body->count[row->indexing]; i++, words += stride) {
        for (uint32_t word = 0; word < rule->words; word++) {
            most = skl_max_u32(most, words[word] & mask);
        }
    }
    return most == 0 || most < body->count[rule->indexing];
}

/* Whether so many indices from `first`, which counts within the body, are its own. */
static bool owns(const skl_body *body, uint32_t indexing, uint32_t first, uint32_t count) {
    return (uint64_t)first + count <= body->count[indexing];
}

static bool patch_is_sound(const skl_body *body, const skl_patch *patch) {
    bool is_sound =
        patch->count - 1 < SKL_PATCH_PARTICLES && patch->colours <= SKL_PATCH_COLOURS &&
        patch->first_particle == body->first[SKL_PER_PARTICLE] &&
        owns(body, SKL_PER_MEMBER, patch->first_member - body->first[SKL_PER_MEMBER], patch->count);
    for (uint32_t i = 0; is_sound && i < patch->colours; i++) {
        is_sound = owns(body, SKL_PER_LINK, patch->first_link - body->first[SKL_PER_LINK],
                        patch->ends[i] & ~SKL_BENDS);
    }
    return is_sound;
}

static bool piece_is_sound(const skl_body *body, const skl_piece *piece) {
    return piece->body == body->first[SKL_PER_BODY] && piece->pair_end <= SKL_PAIR_SLOTS &&
           owns(body, SKL_PER_HULL_ROW, piece->first_plane, piece->plane_count) &&
           owns(body, SKL_PER_PARTICLE, piece->first_sample, piece->sample_count);
}

static bool item_is_sound(const skl_body *body, skl_array_id array, const void *items, uint32_t i) {
    switch (array) {
    case SKL_RESTS:
        return ((const skl_rest *)items)[i].body == body->first[SKL_PER_BODY];
    case SKL_PATCHES:
        return patch_is_sound(body, (const skl_patch *)items + i);
    case SKL_PINS:
        return owns(body, SKL_PER_PARTICLE,
                    ((const skl_pin *)items)[i].particle - body->first[SKL_PER_PARTICLE], 1);
    default:
        return piece_is_sound(body, (const skl_piece *)items + i);
    }
}

bool skl_body_items_are_sound(const skl_body *body, skl_array_id array, const void *items) {
    bool is_sound = true;
    for (const struct index_rule *rule = rules; rule < rules + SKL_COUNT(rules); rule++) {
        is_sound = is_sound && (rule->array != array || follows(body, rule, items));
    }
    if (array == SKL_RESTS || array == SKL_PATCHES || array == SKL_PINS || array == SKL_PIECES) {
        skl_span own = skl_body_span(body, skl_array_rows[array].indexing);
        for (uint32_t i = own.first; is_sound && i < own.first + own.count; i++) {
            is_sound = item_is_sound(body, array, items, i);
        }
    }
    return is_sound;
}

static bool grasp_is_sound(const skl_bodies *bodies, const skl_grasp *grasp) {
    if (grasp->kind == SKL_NO_BODY || grasp->body >= bodies->handles.slots) {
        return grasp->body == 0 && grasp->kind == SKL_NO_BODY;
    }
    const skl_body *body = skl_body_at(bodies, grasp->body);
    if (body->kind != grasp->kind || body->seed != grasp->seed) {
        return true;
    }
    if (body->kind == SKL_RIGID) {
        return owns(body, SKL_PER_PIECE, grasp->piece - body->first[SKL_PER_PIECE], 1);
    }
    bool is_sound = true;
    for (const skl_finger *finger = grasp->fingers; finger < grasp->fingers + SKL_FINGERS;
         finger++) {
        is_sound &=
            finger->particle == SKL_NO_PARTICLE ||
            owns(body, SKL_PER_PARTICLE, finger->particle - body->first[SKL_PER_PARTICLE], 1);
    }
    return is_sound;
}

bool skl_run_is_sound(const skl_body_saving *saving, skl_array_id array, const skl_sparse *run) {
    bool is_sound = true;
    for (uint32_t i = 0; i < run->count && is_sound; i++) {
        if (array == SKL_PAIRS) {
            const skl_pair *pair = (const skl_pair *)run->items + i;
            is_sound = pair->count <= SKL_PAIR_POINTS &&
                       (!(pair->other & SKL_OTHER_PIECE) ||
                        (pair->other & SKL_OTHER_INDEX) < saving->bodies->room.pieces);
        } else if (array == SKL_GRIPS) {
            is_sound = ((const skl_grips *)run->items)[i].count <= SKL_SAND_GRIPS;
        } else if (array == SKL_GRASPS) {
            is_sound = grasp_is_sound(saving->bodies, (const skl_grasp *)run->items + i);
        }
    }
    return is_sound;
}

bool skl_skin_is_sound(const skl_body *body, const skl_skin *skin) {
    uint32_t owners = body->count[body->kind == SKL_RIGID ? SKL_PER_PIECE : SKL_PER_PARTICLE];
    const uint32_t *corners = (const uint32_t *)skin->triangles;
    bool is_sound = (uint32_t)skin->shape <= SKIRL_PRIMITIVE_ICOSAHEDRON;
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        is_sound &= skin->vertices[i].owner < owners;
    }
    for (size_t i = 0; i < (size_t)3 * skin->triangle_count; i++) {
        is_sound &= corners[i] < skin->vertex_count;
    }
    return is_sound;
}
