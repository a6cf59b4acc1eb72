#include "fields/broad_phase.h"

/* A leaf with more than this share of its branch's area, such as a floor, is split off first.
 * Left among the small ones, it would make every box above it as large as itself. */
#define LARGE_SHARE 0.25F

/* Leaves go to the first child if area * by_area + dot(centre, by_place) is above the threshold. */
typedef struct split {
    float by_area;
    skirl_vec3 by_place;
    float threshold;
} split;

skl_box skl_box_union(skl_box a, skl_box b) {
    return (skl_box){
        {skl_min(a.min.x, b.min.x), skl_min(a.min.y, b.min.y), skl_min(a.min.z, b.min.z)},
        {skl_max(a.max.x, b.max.x), skl_max(a.max.y, b.max.y), skl_max(a.max.z, b.max.z)}};
}

static float area_of(skl_box box) {
    skirl_vec3 size = skl_sub(box.max, box.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static skirl_vec3 centre_of(skl_box box) {
    return skl_mix3(box.min, box.max, 0.5F);
}

static skirl_vec3 longest_axis(skl_box box) {
    skirl_vec3 size = skl_sub(box.max, box.min);
    if (size.x >= size.y && size.x >= size.z) {
        return (skirl_vec3){1, 0, 0};
    }
    return size.y > size.z ? (skirl_vec3){0, 1, 0} : (skirl_vec3){0, 0, 1};
}

/* Returns how many leaves it moved to the front. */
static uint32_t partition(skl_leaf *leaves, uint32_t count, split by) {
    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        skl_leaf leaf = leaves[i];
        float key = area_of(leaf.box) * by.by_area + skl_dot(centre_of(leaf.box), by.by_place);
        if (key > by.threshold) {
            leaves[i] = leaves[front];
            leaves[front++] = leaf;
        }
    }
    return front;
}

/* Returns how many leaves the first child has: at least one, and not all. */
static uint32_t divide_leaves(skl_leaf *leaves, uint32_t count) {
    skl_box whole = leaves[0].box;
    skl_box centres = {centre_of(whole), centre_of(whole)};
    for (uint32_t i = 1; i < count; i++) {
        skirl_vec3 centre = centre_of(leaves[i].box);
        whole = skl_box_union(whole, leaves[i].box);
        centres = skl_box_union(centres, (skl_box){centre, centre});
    }
    uint32_t front =
        partition(leaves, count, (split){.by_area = 1, .threshold = LARGE_SHARE * area_of(whole)});
    if (front == 0 || front == count) {
        skirl_vec3 axis = longest_axis(centres);
        front = partition(leaves, count, (split){0, axis, skl_dot(centre_of(centres), axis)});
    }
    return front == 0 || front == count ? count / 2 : front;
}

void skl_tree_build(skl_branch *nodes, skl_leaf *leaves, uint32_t count) {
    if (count > 0) {
        nodes[0] = (skl_branch){.count = count};
    }
    for (uint32_t i = 0; i < skl_tree_nodes(count); i++) {
        skl_branch node = nodes[i];
        if (node.count > 1) {
            uint32_t front = divide_leaves(leaves + node.first, node.count);
            nodes[i + 1] = (skl_branch){.first = node.first, .count = front};
            nodes[i + 1 + skl_tree_nodes(front)] =
                (skl_branch){.first = node.first + front, .count = node.count - front};
        }
    }
}

double skl_tree_fit(skl_branch *nodes, const skl_leaf *leaves, uint32_t count) {
    double area = 0;
    for (uint32_t i = skl_tree_nodes(count); i-- > 0;) {
        skl_branch *node = &nodes[i];
        if (node->count == 1) {
            node->box = leaves[node->first].box;
        } else {
            const skl_branch *child = node + 1;
            node->box = skl_box_union(child->box, child[skl_tree_nodes(child->count)].box);
        }
        area += area_of(node->box);
    }
    return area;
}
