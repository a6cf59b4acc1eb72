/* Lists the props that occlude, and sends all the lists to the device. */
#include "stage/trace/occluders.h"

#include "base/alloc.h"
#include "base/error.h"
#include "fields/broad_phase.h"
#include "world/world.h"

#define FOLIAGE_OPACITY 0.75F

/* The voxel at which gaps.wgsl finds a shadow of this size to be the faintest. */
static float coarsest_voxel(skirl_vec3 half_size) {
    float longest = 2 * skl_peak(half_size);
    float width = 2 * skl_median(half_size);
    return skl_min(width / SKL_FAINTEST_SHADOW, sqrtf(longest * width / SKL_FAINTEST_SHADOW)) /
           SKL_SLIMMEST_SHADOW;
}

skl_occluder skl_occluder_of(skl_form form, skirl_vec3 centre, skirl_quat rotation) {
    skirl_vec3 reach = {skl_dot(form.half_size, skl_along_axes(rotation, (skirl_vec3){1, 0, 0})),
                        skl_dot(form.half_size, skl_along_axes(rotation, (skirl_vec3){0, 1, 0})),
                        skl_dot(form.half_size, skl_along_axes(rotation, (skirl_vec3){0, 0, 1}))};
    return (skl_occluder){.bounds = {centre, coarsest_voxel(form.half_size), reach},
                          .rotation = rotation,
                          .half_size = form.half_size,
                          .straight = form.straight,
                          .form = form.kind,
                          .opacity = 1};
}

static bool occludes(const skl_prop *prop) {
    const skl_stage_instance *look = &prop->instance;
    return prop->casts_shadows && prop->shape != SKL_MODEL &&
           skl_look_occludes(look->color.a, look->glow, prop->pattern != SKL_STAGE_PLAIN);
}

static skl_occluder occluder_of_prop(const skl_prop *prop) {
    skl_form form = skl_form_of((skirl_primitive)prop->shape, prop->size);
    form.half_size = skl_scale(prop->size, 0.5F);
    skl_occluder made = skl_occluder_of(form, prop->instance.position, prop->instance.rotation);
    made.opacity = prop->pattern == SKL_STAGE_FOLIAGE ? FOLIAGE_OPACITY : 1;
    return made;
}

static skl_box box_of(skl_bounds bounds) {
    return (skl_box){skl_sub(bounds.centre, bounds.reach), skl_add(bounds.centre, bounds.reach)};
}

/* Of a run of the still ones. The margin covers the rounding of its centre. */
static skl_bounds bounds_round(const skl_occluders *occluders, uint32_t first, uint32_t count) {
    const float margin = 1.0e-6F;
    skl_box box = box_of(occluders->list[first].bounds);
    float coarsest = 0;
    for (uint32_t i = first; i < skl_min_u32(first + count, occluders->still_count); i++) {
        box = skl_box_union(box, box_of(occluders->list[i].bounds));
        coarsest = skl_max(coarsest, occluders->list[i].bounds.coarsest);
    }
    skirl_vec3 centre = skl_mix3(box.min, box.max, 0.5F);
    float slack = margin * (skl_length(box.min) + skl_length(box.max));
    return (skl_bounds){centre, coarsest,
                        skl_add(skl_sub(box.max, centre), (skirl_vec3){slack, slack, slack})};
}

static void add_clusters(skl_occluders *occluders, uint32_t members) {
    for (uint32_t first = 0; first < occluders->still_count; first += members) {
        occluders->clusters[occluders->cluster_count++] = bounds_round(occluders, first, members);
    }
}

/* In the order of a tree's leaves, any run of them is close together. */
static void order_stills(skl_occluders *occluders, const skl_set *set, skl_leaf *leaves,
                         skl_branch *nodes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->still_count; i++) {
        if (occludes(&set->props[i])) {
            leaves[count++] = (skl_leaf){box_of(occluder_of_prop(&set->props[i]).bounds), i};
        }
    }
    skl_tree_build(nodes, leaves, count);
    for (uint32_t i = 0; i < count; i++) {
        occluders->list[i] = occluder_of_prop(&set->props[leaves[i].item]);
    }
    occluders->still_count = count;
    occluders->cluster_count = 0;
    add_clusters(occluders, SKL_CLUSTER_MEMBERS);
    occluders->first_group = occluders->cluster_count;
    add_clusters(occluders, SKL_CLUSTER_MEMBERS * SKL_CLUSTER_MEMBERS);
    occluders->still_version = set->still_version;
    occluders->colliders.version = 0;
}

static bool take_stills(skl_occluders *occluders, const skl_set *set,
                        const skirl_allocator *allocator) {
    skl_leaf *leaves = skl_alloc(allocator, set->still_count, sizeof *leaves);
    skl_branch *nodes = skl_alloc(allocator, skl_tree_nodes(set->still_count), sizeof *nodes);
    bool has_room = leaves && nodes &&
                    SKL_RESERVE(allocator, occluders->clusters, occluders->cluster_capacity,
                                2 * ((size_t)set->still_count / SKL_CLUSTER_MEMBERS + 1));
    if (has_room) {
        order_stills(occluders, set, leaves, nodes);
    }
    skl_free(allocator, leaves);
    skl_free(allocator, nodes);
    return has_room;
}

static bool list_all(skl_occluders *occluders, const skl_set *set, const skirl_world *world) {
    const skl_collider_table *table = skl_colliders_table(world->colliders);
    occluders->are_stills_new = occluders->still_version != set->still_version;
    if (!SKL_RESERVE(&world->allocator, occluders->list, occluders->capacity,
                     (size_t)set->prop_count + table->shape_count + 1) ||
        (occluders->are_stills_new && !take_stills(occluders, set, &world->allocator))) {
        return false;
    }
    occluders->may_have_moved = occluders->colliders.version != table->version;
    if (occluders->may_have_moved && !skl_take_colliders(occluders, world)) {
        return false;
    }
    uint32_t first = occluders->still_count + occluders->colliders.count;
    occluders->may_have_moved |= occluders->count != first;
    occluders->count = first;
    for (uint32_t i = set->still_count; i < set->prop_count; i++) {
        if (occludes(&set->props[i])) {
            occluders->list[occluders->count++] = occluder_of_prop(&set->props[i]);
            occluders->may_have_moved = true;
        }
    }
    return true;
}

static void send(skirl_stage *stage, WGPUBuffer buffer, const void *data, size_t from, size_t end) {
    if (buffer && end > from) {
        skl_binding upload = skl_gpu_upload(stage->gpu, (const char *)data + from, end - from);
        skl_gpu_copy(stage->gpu, upload, buffer, from, end - from);
    }
}

WGPUBuffer skl_keep_on_device(skirl_stage *stage, const char *label, const void *data, size_t bytes,
                              size_t room, bool is_changed) {
    bool is_new = false;
    WGPUBuffer buffer = skl_stage_buffer(stage, stage->trace, label, room, &is_new);
    send(stage, buffer, data, 0, is_new || is_changed ? bytes : 0);
    return buffer;
}

void skl_occluders_gather(skirl_stage *stage, skl_occluders *occluders) {
    skirl_world *world = stage->world;
    if (!list_all(occluders, &stage->set, world)) {
        skl_stage_check(stage, SKL_OUT_OF_MEMORY(&world->error, "the stage's occluders"));
        return;
    }
    occluders->may_have_moved |= occluders->pieces.count > 0;
    skl_take_pieces(stage, &occluders->pieces);
    occluders->may_have_moved |= occluders->pieces.count > 0;

    const size_t each = sizeof *occluders->list;
    size_t bytes = occluders->count * each;
    occluders->buffer = skl_keep_on_device(
        stage, "occluders", occluders->list, bytes,
        ((size_t)occluders->capacity + occluders->pieces.capacity) * each, occluders->are_stills_new);
    if (occluders->may_have_moved && !occluders->are_stills_new) {
        send(stage, occluders->buffer, occluders->list, occluders->still_count * each, bytes);
    }
    occluders->cluster_buffer =
        skl_keep_on_device(stage, "occluders' clusters", occluders->clusters,
                           occluders->cluster_count * sizeof(skl_bounds),
                           occluders->cluster_capacity * sizeof(skl_bounds), occluders->are_stills_new);
    occluders->baked = skl_bind_baked(&occluders->colliders, world);
}

void skl_occluders_release(skl_occluders *occluders, const skirl_allocator *allocator) {
    skl_collider_copy_release(&occluders->colliders.copy);
    skl_free(allocator, occluders->colliders.left_out);
    skl_free(allocator, occluders->colliders.rows);
    skl_free(allocator, occluders->pieces.templates);
    skl_free(allocator, occluders->pieces.planes);
    skl_free(allocator, occluders->clusters);
    skl_free(allocator, occluders->list);
}
