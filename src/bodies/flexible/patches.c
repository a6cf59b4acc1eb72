/* Cuts a web into patches, phase by phase, and colours each patch's links. A strand that lies
 * across two patches, or finds no colour, is left for the next phase. */
#include "bodies/flexible/zones.h"

#define THREAD_COLOURS 20U
#define NO_COLOUR 255U
#define LOCKING_STRAIN 0.5F /* More than shear alone can stretch a diagonal. */

typedef struct cutter {
    const skl_web *web;
    skl_blueprint *blueprint;
    uint32_t patch_capacity, member_capacity;
    uint32_t *zones, *ranks, *masks; /* For each particle. A mask has the colours that it is in. */
    uint32_t *left, *links;          /* For each strand... */
    unsigned char *colours;          /* ...and for each that is left. */
    uint32_t left_count;
    bool is_netting; /* In this phase. */
} cutter;

static uint32_t quantise(float weight) {
    return (uint32_t)(weight * SKL_WEIGHT_STEPS + 0.5F);
}

static skirl_vec3 point_of(const skl_rest *rests, const uint32_t ends[2], float weight,
                           skirl_vec3 from) {
    return skl_mix3(skl_sub(rests[ends[0]].position, from), skl_sub(rests[ends[1]].position, from),
                    (float)quantise(weight) / SKL_WEIGHT_STEPS);
}

static uint32_t pack_ends(const cutter *cut, const uint32_t ends[2], float weight) {
    return cut->ranks[ends[0]] | cut->ranks[ends[1]] << SKL_END_BITS |
           quantise(weight) << 2 * SKL_END_BITS;
}

static skl_body_link link_of(const cutter *cut, const skl_strand *strand) {
    const skl_rest *rests = cut->blueprint->at.rests;
    skirl_vec3 from = rests[strand->ends[0]].position;
    skirl_vec3 span = skl_sub(point_of(rests, strand->ends, strand->weights[0], from),
                              point_of(rests, strand->ends + 2, strand->weights[1], from));
    return (skl_body_link){pack_ends(cut, strand->ends, strand->weights[0]),
                           pack_ends(cut, strand->ends + 2, strand->weights[1]),
                           strand->reach > 0 ? -strand->reach : skl_length(span),
                           strand->compliance};
}

static bool list_members(cutter *cut, skl_patch *patches, uint32_t count) {
    skl_blueprint *blueprint = cut->blueprint;
    uint32_t particles = blueprint->body.count[SKL_PER_PARTICLE];
    uint32_t *members = &blueprint->body.count[SKL_PER_MEMBER];
    for (uint32_t i = 0; i < particles; i++) {
        cut->ranks[i] = cut->zones[i] == SKL_NO_ZONE ? 0 : patches[cut->zones[i]].count++;
        cut->masks[i] = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        patches[i].first_member = *members;
        *members += patches[i].count;
    }
    if (!SKL_RESERVE(blueprint->allocator, blueprint->at.members, cut->member_capacity, *members)) {
        return false;
    }
    for (uint32_t i = 0; i < particles; i++) {
        if (cut->zones[i] != SKL_NO_ZONE) {
            blueprint->at.members[patches[cut->zones[i]].first_member + cut->ranks[i]] = i;
        }
    }
    return true;
}

/* The first colour that none of its particles is in. All threads have theirs before any bend, which
 * takes a later one. A patch's `ends` count each colour's links for now. */
static uint32_t choose_colour(cutter *cut, skl_patch *patches, uint32_t number) {
    const uint32_t *ends = cut->web->strands[number].ends;
    uint32_t zone = cut->zones[ends[0]];
    uint32_t taken = cut->web->strands[number].is_in_net == cut->is_netting ? 0 : ~0U;
    for (int i = 0; i < 4; i++) {
        taken |= cut->zones[ends[i]] == zone && zone != SKL_NO_ZONE ? cut->masks[ends[i]] : ~0U;
    }
    uint32_t kind = number < cut->web->thread_count ? 0 : SKL_BENDS;
    for (uint32_t colour = 0; colour < (kind ? SKL_PATCH_COLOURS : THREAD_COLOURS); colour++) {
        if (taken >> colour & 1) {
            continue;
        }
        uint32_t *tally = &patches[zone].ends[colour];
        if (*tally == 0 || (*tally & SKL_BENDS) == kind) {
            *tally = (*tally | kind) + 1;
            for (int i = 0; i < 4; i++) {
                cut->masks[ends[i]] |= 1U << colour;
            }
            return colour;
        }
    }
    return NO_COLOUR;
}

static void lay_links(cutter *cut, skl_patch *patches, uint32_t count) {
    uint32_t first = cut->web->count - cut->left_count;
    for (uint32_t i = 0; i < cut->left_count; i++) {
        cut->colours[i] = (unsigned char)choose_colour(cut, patches, cut->left[i]);
    }
    for (skl_patch *patch = patches; patch < patches + count; patch++) {
        patch->first_link = first;
        for (; patch->colours < SKL_PATCH_COLOURS && patch->ends[patch->colours];
             patch->colours++) {
            uint32_t tally = patch->ends[patch->colours];
            patch->ends[patch->colours] = (first - patch->first_link) | (tally & SKL_BENDS);
            first += tally & ~SKL_BENDS;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cut->left_count; i++) {
        const skl_strand *strand = &cut->web->strands[cut->left[i]];
        if (cut->colours[i] == NO_COLOUR) {
            cut->left[kept++] = cut->left[i];
            continue;
        }
        skl_patch *patch = &patches[cut->zones[strand->ends[0]]];
        uint32_t link = patch->first_link + (patch->ends[cut->colours[i]]++ & ~SKL_BENDS);
        cut->blueprint->at.links[link] = link_of(cut, strand);
        cut->links[cut->left[i]] = link;
    }
    cut->left_count = kept;
}

static bool zone_phase(cutter *cut, uint32_t phase, uint32_t *count) {
    uint32_t whole_phase = cut->web->columns > 0;
    cut->is_netting = phase < whole_phase;
    if (cut->is_netting) {
        skl_zone_nets(cut->web, cut->zones, count);
        return true;
    }
    return phase == whole_phase
               ? skl_zone_whole(cut->blueprint, cut->zones, count)
               : skl_zone_seams(cut->web, cut->left, cut->left_count, cut->zones, count);
}

static bool cut_phase(cutter *cut, uint32_t phase) {
    skl_blueprint *blueprint = cut->blueprint;
    uint32_t *patches = &blueprint->body.count[SKL_PER_PATCH];
    uint32_t count = 0;
    if (!zone_phase(cut, phase, &count) ||
        !SKL_RESERVE(blueprint->allocator, blueprint->at.patches, cut->patch_capacity,
                     *patches + count) ||
        !list_members(cut, blueprint->at.patches + *patches, count)) {
        return false;
    }
    lay_links(cut, blueprint->at.patches + *patches, count);
    blueprint->phase_ends[phase] = *patches += count;
    return true;
}

/* Tethers would carry the load that should tear it. */
static void finish(const cutter *cut) {
    skl_blueprint *blueprint = cut->blueprint;
    const skl_body *body = &blueprint->body;
    bool can_tear = body->mesh.tear_force > 0 || body->mesh.tear_strain > 0;
    float longest = 0;
    for (uint32_t i = 0; can_tear && i < cut->web->thread_count; i++) {
        longest = skl_max(longest, blueprint->at.links[cut->links[i]].rest);
    }
    for (uint32_t i = 0; i < body->count[SKL_PER_PATCH]; i++) {
        skl_patch *patch = &blueprint->at.patches[i];
        patch->has_tethers =
            body->count[SKL_PER_PIN] > 0 && !can_tear && cut->web->tether_slack >= 0;
        patch->has_weak_link = i == 0 && can_tear && body->kind == SKL_ROPE;
        patch->tear_force = body->mesh.tear_force;
        patch->tear_strain = body->mesh.tear_strain;
        patch->locking_strain =
            LOCKING_STRAIN + 2 * skl_max(cut->web->given_strain, body->mesh.tear_strain);
        patch->longest_link = longest;
    }
    for (uint32_t i = 0; i < 3 * body->count[SKL_PER_FACE]; i++) {
        uint32_t *thread = &blueprint->at.faces[i / 3].threads[i % 3];
        *thread = cut->links[*thread];
    }
    blueprint->uses[SKL_PATCHES] = blueprint->uses[SKL_MEMBERS] = true;
}

static skirl_result cut_all(cutter *cut) {
    skl_blueprint *blueprint = cut->blueprint;
    for (; cut->left_count < cut->web->count; cut->left_count++) {
        cut->left[cut->left_count] = cut->left_count;
    }
    for (uint32_t phase = 0; cut->left_count > 0; phase++) {
        if (phase == SKL_PHASES) {
            return SKL_FAIL(blueprint->error, SKIRL_ERROR_LIMIT,
                            "mesh has a vertex with too many edges; the limit is about %u",
                            THREAD_COLOURS * (SKL_PHASES - 1));
        }
        if (!cut_phase(cut, phase)) {
            return SKL_OUT_OF_MEMORY(blueprint->error, "a body's patches");
        }
    }
    finish(cut);
    return SKIRL_OK;
}

skirl_result skl_cut_patches(const skl_web *web) {
    skl_blueprint *blueprint = web->blueprint;
    size_t particles = blueprint->body.count[SKL_PER_PARTICLE];
    size_t strands = blueprint->body.count[SKL_PER_LINK] = web->count;
    SKL_TRY(skl_blueprint_use(blueprint, (const skl_array_id[]){SKL_BODY_LINKS, SKL_NO_ARRAY}));
    uint32_t *words = skl_alloc(blueprint->allocator, 3 * (particles + strands), sizeof *words);
    if (!words) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "a body's patches");
    }
    uint32_t *left = words + 3 * particles;
    cutter cut = {web,
                  blueprint,
                  0,
                  0,
                  words,
                  words + particles,
                  words + 2 * particles,
                  left,
                  left + strands,
                  (unsigned char *)(left + 2 * strands)};
    skirl_result result = cut_all(&cut);
    skl_free(blueprint->allocator, words);
    return result;
}
