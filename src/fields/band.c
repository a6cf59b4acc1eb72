/* Each triangle visits only the samples near it. The outside is what a flood from the border
 * reaches without crossing one, so winding, doubled faces and parts that overlap do not matter. */
#include "fields/band.h"

#include "base/alloc.h"

#include <float.h>

#define CRACK_CELLS 0.01F /* The flood does not pass nearer to a triangle than this. */
#define SMALL_BLOCK 8U    /* Samples a side. A larger block is halved before it is visited. */
#define MOST_BLOCKS 32    /* That wait their turn: one for each halving of the largest grid. */

static skirl_vec3 nearest_on_side(skirl_vec3 from, skirl_vec3 to, skirl_vec3 place) {
    skirl_vec3 side = skl_sub(to, from);
    float share = skl_dot(skl_sub(place, from), side) / skl_max(skl_dot(side, side), FLT_MIN);
    return skl_add_scaled(from, side, skl_clamp(share, 0, 1));
}

static float squared_between(skirl_vec3 a, skirl_vec3 b) {
    return skl_dot(skl_sub(a, b), skl_sub(a, b));
}

skirl_vec3 skl_nearest_on_facet(const skl_facet *facet, skirl_vec3 place) {
    const skirl_vec3 *corners = facet->corners;
    skirl_vec3 nearest =
        skl_add_scaled(place, facet->normal, skl_dot(skl_sub(corners[0], place), facet->normal));
    float least = FLT_MAX;
    for (uint32_t i = 0, last = 2; i < 3; last = i++) {
        skirl_vec3 turn =
            skl_cross(skl_sub(corners[i], corners[last]), skl_sub(place, corners[last]));
        if (skl_dot(turn, facet->normal) <= 0) {
            skirl_vec3 on_side = nearest_on_side(corners[last], corners[i], place);
            float squared = squared_between(on_side, place);
            nearest = squared < least ? on_side : nearest;
            least = skl_min(squared, least);
        }
    }
    return nearest;
}

static float distance_to(const skl_facet *facet, skirl_vec3 place) {
    return sqrtf(squared_between(skl_nearest_on_facet(facet, place), place));
}

static uint32_t cuts_from(const skl_facet *facet, skirl_vec3 place, float distance) {
    static const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    uint32_t marks = distance < CRACK_CELLS ? SKL_ON_SURFACE : 0;
    float ahead = skl_dot(skl_sub(facet->corners[0], place), facet->normal);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float pace = skl_dot(facet->normal, axes[axis]);
        bool meets_plane = ahead * pace > 0 && fabsf(ahead) < fabsf(pace);
        if (meets_plane &&
            distance_to(facet, skl_add_scaled(place, axes[axis], ahead / pace)) < CRACK_CELLS) {
            marks |= SKL_CUT_ALONG(axis);
        }
    }
    return marks;
}

/* Samples from `first` up to `end` along each axis. */
typedef struct block {
    uint32_t first[3], end[3];
} block;

/* A facet with a ball round it, which rules out most samples of a fine mesh cheaply. */
typedef struct visitor {
    const skl_facet *facet;
    uint32_t number;
    skirl_vec3 centre;
    float radius;
} visitor;

static void visit(skl_band *band, const visitor *by, skirl_vec3 place, uint32_t sample) {
    float within = skl_max(band->distances[sample], 1);
    if (squared_between(place, by->centre) > (within + by->radius) * (within + by->radius) ||
        fabsf(skl_dot(skl_sub(place, by->facet->corners[0]), by->facet->normal)) > within) {
        return;
    }
    float distance = distance_to(by->facet, place);
    if (distance < band->distances[sample]) {
        band->distances[sample] = distance;
        band->nearest[sample] = by->number;
    }
    if (distance <= 1) {
        band->marks[sample] |= (uint8_t)cuts_from(by->facet, place, distance);
    }
}

static void visit_block(skl_band *band, const visitor *by, const block *part) {
    for (uint32_t y = part->first[1]; y < part->end[1]; y++) {
        for (uint32_t z = part->first[2]; z < part->end[2]; z++) {
            uint32_t line = y * band->strides[1] + z * band->strides[2];
            for (uint32_t x = part->first[0]; x < part->end[0]; x++) {
                visit(band, by, (skirl_vec3){(float)x, (float)y, (float)z}, line + x);
            }
        }
    }
}

static bool is_near(const skl_facet *facet, const block *part) {
    skirl_vec3 first = {(float)part->first[0], (float)part->first[1], (float)part->first[2]};
    skirl_vec3 last = {(float)part->end[0] - 1, (float)part->end[1] - 1, (float)part->end[2] - 1};
    return distance_to(facet, skl_mix3(first, last, 0.5F)) <
           SKL_BAND_CELLS + skl_length(skl_sub(last, first)) / 2;
}

static block block_round(const skl_band *band, skl_box box) {
    const float low[] = {box.min.x, box.min.y, box.min.z};
    const float high[] = {box.max.x, box.max.y, box.max.z};
    block made;
    for (uint32_t axis = 0; axis < 3; axis++) {
        made.first[axis] = (uint32_t)skl_max(low[axis] - SKL_BAND_CELLS + 1, 0);
        made.end[axis] =
            skl_min_u32((uint32_t)(high[axis] + SKL_BAND_CELLS + 1), band->counts[axis]);
    }
    return made;
}

static void spread_facet(skl_band *band, uint32_t number) {
    const skl_facet *facet = &band->facets[number];
    skl_box box = {facet->corners[0], facet->corners[0]};
    for (uint32_t i = 1; i < 3; i++) {
        box = skl_box_union(box, (skl_box){facet->corners[i], facet->corners[i]});
    }
    visitor by = {facet, number, skl_mix3(box.min, box.max, 0.5F),
                  skl_length(skl_sub(box.max, box.min)) / 2};
    block waiting[MOST_BLOCKS];
    waiting[0] = block_round(band, box);
    for (uint32_t count = 1; count > 0;) {
        block part = waiting[--count];
        uint32_t longest = 0;
        for (uint32_t axis = 1; axis < 3; axis++) {
            bool is_longer =
                part.end[axis] - part.first[axis] > part.end[longest] - part.first[longest];
            longest = is_longer ? axis : longest;
        }
        if (part.end[longest] - part.first[longest] <= SMALL_BLOCK) {
            visit_block(band, &by, &part);
        } else if (is_near(facet, &part)) {
            uint32_t middle = (part.first[longest] + part.end[longest]) / 2;
            waiting[count] = waiting[count + 1] = part;
            waiting[count++].end[longest] = middle;
            waiting[count++].first[longest] = middle;
        }
    }
}

/* The flood may wrap from the end of one line to the start of the next: both are on the border. */
static void flood(skl_band *band, uint32_t *queue) {
    uint8_t *marks = band->marks;
    uint32_t end = 0;
    queue[end++] = 0;
    marks[0] |= SKL_OUTSIDE;
    for (uint32_t next = 0; next < end; next++) {
        uint32_t from = queue[next];
        for (uint32_t way = 0; way < 6; way++) {
            uint32_t axis = way / 2;
            uint32_t to = way % 2 ? from + band->strides[axis] : from - band->strides[axis];
            if (to < band->count && !(marks[to] & (SKL_OUTSIDE | SKL_ON_SURFACE)) &&
                !(marks[skl_min_u32(from, to)] & SKL_CUT_ALONG(axis))) {
                marks[to] |= SKL_OUTSIDE;
                queue[end++] = to;
            }
        }
    }
}

static skl_facet facet_of(const skl_mesh *mesh, uint32_t triangle, const skl_samples *grid) {
    skirl_vec3 middle = {(float)(grid->counts[0] - 1) / 2, (float)(grid->counts[1] - 1) / 2,
                         (float)(grid->counts[2] - 1) / 2};
    skl_facet facet;
    for (uint32_t i = 0; i < 3; i++) {
        skirl_vec3 point = mesh->points[skl_corner_point(mesh, triangle, i)];
        facet.corners[i] = skl_add_scaled(middle, skl_sub(point, grid->centre), 1 / grid->cell.x);
    }
    skirl_vec3 area = skl_cross(skl_sub(facet.corners[1], facet.corners[0]),
                                skl_sub(facet.corners[2], facet.corners[0]));
    /* With no normal, every side counts as one that a place lies beyond. */
    facet.normal = skl_normalize(area, (skirl_vec3){0, 0, 0});
    return facet;
}

skirl_result skl_band_make(const skl_oven *oven, const skl_mesh *mesh, const skl_samples *grid,
                           skl_band *band) {
    const uint32_t *counts = grid->counts;
    uint32_t count = skl_sample_count(grid);
    *band = (skl_band){{counts[0], counts[1], counts[2]},
                       {1, counts[0] * counts[2], counts[0]},
                       count,
                       skl_alloc(oven->allocator, mesh->triangle_count, sizeof *band->facets),
                       skl_alloc(oven->allocator, count, sizeof *band->distances),
                       skl_alloc(oven->allocator, count, sizeof *band->nearest),
                       skl_alloc(oven->allocator, count, sizeof *band->marks)};
    uint32_t *queue = skl_alloc(oven->allocator, count, sizeof *queue);
    if (!band->facets || !band->distances || !band->nearest || !band->marks || !queue) {
        skl_free(oven->allocator, queue);
        return SKL_OUT_OF_MEMORY(oven->error, "baking a distance field");
    }
    for (uint32_t i = 0; i < count; i++) {
        band->distances[i] = SKL_BAND_CELLS;
        band->nearest[i] = SKL_NO_FACET;
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        band->facets[i] = facet_of(mesh, i, grid);
        spread_facet(band, i);
    }
    flood(band, queue);
    skl_free(oven->allocator, queue);
    for (uint32_t i = 0; i < count; i++) {
        band->distances[i] *= band->marks[i] & SKL_OUTSIDE ? 1.0F : -1.0F;
    }
    return SKIRL_OK;
}

void skl_band_free(const skirl_allocator *allocator, skl_band *band) {
    skl_free(allocator, band->facets);
    skl_free(allocator, band->distances);
    skl_free(allocator, band->nearest);
    skl_free(allocator, band->marks);
}
