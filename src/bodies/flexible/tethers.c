/* Tethers (long range attachments, Kim, Chentanez and Müller 2012): no particle may be further from
 * its two nearest pins than it is along the body. Dijkstra's search finds them, from all pins at
 * once. */
#include "bodies/flexible/web.h"

#define NO_WAY UINT32_MAX

typedef struct arrival {
    float distance;
    uint32_t particle, pin;
} arrival;

typedef struct search {
    const skl_web *web;
    uint32_t *first_ways; /* Each particle's list of ways, which are the two ends of each thread. */
    uint32_t *next_ways;
    arrival *heap;
    uint32_t count, capacity;
} search;

static bool push(search *from, arrival added) {
    if (!SKL_RESERVE(from->web->blueprint->allocator, from->heap, from->capacity,
                     from->count + 1)) {
        return false;
    }
    uint32_t at = from->count++;
    for (; at > 0 && from->heap[(at - 1) / 2].distance > added.distance; at = (at - 1) / 2) {
        from->heap[at] = from->heap[(at - 1) / 2];
    }
    from->heap[at] = added;
    return true;
}

static arrival pop(search *from) {
    arrival *heap = from->heap;
    arrival nearest = heap[0];
    arrival last = heap[--from->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < from->count; at = child, child = 2 * at + 1) {
        child += child + 1 < from->count && heap[child + 1].distance < heap[child].distance;
        if (heap[child].distance >= last.distance) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return nearest;
}

/* Until the search ends, a node's tether_ends are pins. */
static bool takes(const skl_body_node *node, uint32_t pin) {
    return node->tether_reach[0] < 0 || (node->tether_reach[1] < 0 && node->tether_ends[0] != pin);
}

static bool spread(search *from) {
    const skl_blueprint *blueprint = from->web->blueprint;
    bool has_room = true;
    while (has_room && from->count > 0) {
        arrival come = pop(from);
        skl_body_node *node = &blueprint->at.nodes[come.particle];
        if (!takes(node, come.pin)) {
            continue;
        }
        bool is_second = node->tether_reach[0] >= 0;
        node->tether_ends[is_second] = come.pin;
        node->tether_reach[is_second] = come.distance;
        for (uint32_t way = from->first_ways[come.particle]; has_room && way != NO_WAY;
             way = from->next_ways[way]) {
            uint32_t next = from->web->strands[way / 2].ends[way % 2 ? 0 : 2];
            float distance = come.distance + skl_rest_distance(blueprint, come.particle, next);
            has_room = !takes(&blueprint->at.nodes[next], come.pin) ||
                       push(from, (arrival){distance, next, come.pin});
        }
    }
    return has_room;
}

/* It starts from the pins that the host holds, or with none of those from the first. */
static bool find_nearest_pins(search *from) {
    const skl_web *web = from->web;
    const skl_blueprint *blueprint = web->blueprint;
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PARTICLE]; i++) {
        from->first_ways[i] = NO_WAY;
    }
    for (uint32_t way = 0; way < 2 * web->thread_count; way++) {
        const skl_strand *strand = &web->strands[way / 2];
        uint32_t *first = &from->first_ways[strand->ends[way % 2 ? 2 : 0]];
        from->next_ways[way] = *first;
        *first = strand->is_in_net ? *first : way;
    }
    bool has_room = true;
    for (uint32_t pin = 0; pin < blueprint->body.count[SKL_PER_PIN]; pin++) {
        uint32_t particle = blueprint->at.pins[pin].particle;
        if (!blueprint->holders[pin].body.id && blueprint->at.rests[particle].holder == pin + 1) {
            has_room = has_room && push(from, (arrival){0, particle, pin});
        }
    }
    has_room = has_room &&
               (from->count > 0 || push(from, (arrival){0, blueprint->at.pins[0].particle, 0}));
    return has_room && spread(from);
}

static void measure_tethers(const skl_web *web) {
    const skl_blueprint *blueprint = web->blueprint;
    const skl_arrays *at = &blueprint->at;
    for (uint32_t i = 0; i < blueprint->body.count[SKL_PER_PARTICLE]; i++) {
        skl_body_node *node = &at->nodes[i];
        uint32_t nearest = node->tether_ends[0];
        for (int which = 0; which < 2 && node->tether_reach[which] >= 0; which++) {
            uint32_t end = node->tether_ends[which] = at->pins[node->tether_ends[which]].particle;
            float distance = web->is_convex_sheet ? skl_rest_distance(blueprint, i, end)
                                                  : node->tether_reach[which];
            node->tether_reach[which] = distance * (1 + skl_max(web->tether_slack, 0));
        }
        uint32_t own = at->rests[i].holder;
        if (own > 0 && node->tether_reach[0] >= 0 && web->tether_slack >= 0 &&
            blueprint->holders[own - 1].body.id != blueprint->holders[nearest].body.id) {
            at->pins[own - 1].partner = nearest;
            at->pins[own - 1].reach = node->tether_reach[0];
        }
        node->tether_reach[0] *= 1 + web->own_slack;
        node->tether_reach[1] *= 1 + web->own_slack;
    }
}

skirl_result skl_tie_tethers(const skl_web *web) {
    const skl_blueprint *blueprint = web->blueprint;
    uint32_t particles = blueprint->body.count[SKL_PER_PARTICLE];
    uint32_t *words =
        skl_alloc(blueprint->allocator, particles + 2 * (size_t)web->thread_count, sizeof *words);
    search from = {web, words, words ? words + particles : NULL};
    bool is_found = words && find_nearest_pins(&from);
    skl_free(blueprint->allocator, words);
    skl_free(blueprint->allocator, from.heap);
    if (!is_found) {
        return SKL_OUT_OF_MEMORY(blueprint->error, "tethers");
    }
    measure_tethers(web);
    return SKIRL_OK;
}
