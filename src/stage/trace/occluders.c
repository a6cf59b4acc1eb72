/* Lists the props that occlude, and sends all the lists to the device. */
#include "stage/trace/occluders.h"

#include "base/alloc.h"
#include "base/error.h"
#include "fields/broad_phase.h"
#include "world/world.h"

#define LEAFY_OPACITY 0.7F
#define MOST_MOVING_PROPS 8192U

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
    const uint32_t needed = SKL_PROP_SOLID | SKL_PROP_CASTS_SHADOWS;
    bool is_uneven = prop->pattern != SKL_STAGE_PLAIN || prop->instance.flags & SKL_PROP_SPILLS;
    return (prop->instance.flags & needed) == needed &&
           skl_look_occludes(1, prop->steady_glow, is_uneven);
}

static skl_occluder outline_of(const skl_prop *prop) {
    skirl_primitive shape = prop->shape == SKL_MODEL ? SKIRL_PRIMITIVE_BOX : prop->shape;
    skl_form form = skl_form_of(shape, prop->size);
    form.half_size = skl_scale(prop->size, 0.5F);
    return skl_occluder_of(form, prop->instance.position, prop->instance.rotation);
}

/* False if it has to be left out. */
static bool add_prop(skirl_stage *stage, skl_occluders *occluders, const skl_prop *prop) {
    skl_occluder *made = &occluders->list[occluders->count];
    *made = outline_of(prop);
    if (prop->pattern == SKL_STAGE_FOLIAGE || prop->instance.flags & SKL_PROP_CUT_OUT) {
        made->opacity = LEAFY_OPACITY;
    }
    if (prop->shape == SKL_MODEL && !skl_give_mesh_field(stage, &occluders->fields, prop, made)) {
        return false;
    }
    occluders->count++;
    return true;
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
static void order_stills(skirl_stage *stage, skl_occluders *occluders, skl_leaf *leaves,
                         skl_branch *nodes) {
    const skl_set *set = &stage->set;
    uint32_t count = 0;
    for (uint32_t i = 0; i < set->still_count; i++) {
        if (occludes(&set->props[i])) {
            leaves[count++] = (skl_leaf){box_of(outline_of(&set->props[i]).bounds), i};
        }
    }
    skl_tree_build(nodes, leaves, count);
    skl_pack_mesh_fields(stage, &occluders->fields);
    occluders->count = 0;
    occluders->dropped_stills = 0;
    for (uint32_t i = 0; i < count; i++) {
        occluders->dropped_stills += !add_prop(stage, occluders, &set->props[leaves[i].item]);
    }
    occluders->still_count = occluders->count;
    occluders->cluster_count = 0;
    add_clusters(occluders, SKL_CLUSTER_MEMBERS);
    occluders->first_group = occluders->cluster_count;
    add_clusters(occluders, SKL_CLUSTER_MEMBERS * SKL_CLUSTER_MEMBERS);
    occluders->still_version = set->still_version;
    occluders->colliders.version = 0;
}

static bool take_stills(skirl_stage *stage, skl_occluders *occluders) {
    const skirl_allocator *allocator = &stage->world->allocator;
    uint32_t count = stage->set.still_count;
    skl_leaf *leaves = skl_alloc(allocator, count, sizeof *leaves);
    skl_branch *nodes = skl_alloc(allocator, skl_tree_nodes(count), sizeof *nodes);
    bool has_room = leaves && nodes &&
                    SKL_RESERVE(allocator, occluders->clusters, occluders->cluster_capacity,
                                2 * ((size_t)count / SKL_CLUSTER_MEMBERS + 1));
    if (has_room) {
        order_stills(stage, occluders, leaves, nodes);
    }
    skl_free(allocator, leaves);
    skl_free(allocator, nodes);
    return has_room;
}

static void take_moving_props(skirl_stage *stage, skl_occluders *occluders) {
    const skl_set *set = &stage->set;
    uint32_t end = skl_min_u32(set->prop_count, set->still_count + MOST_MOVING_PROPS);
    occluders->count = occluders->still_count + occluders->colliders.count;
    occluders->dropped_movers = set->prop_count - end;
    for (uint32_t i = set->still_count; i < end; i++) {
        if (occludes(&set->props[i])) {
            occluders->dropped_movers += !add_prop(stage, occluders, &set->props[i]);
        }
    }
    occluders->moving_version = set->moving_version;
}

static bool list_all(skirl_stage *stage, skl_occluders *occluders) {
    const skl_set *set = &stage->set;
    const skirl_world *world = stage->world;
    const skl_collider_table *table = skl_colliders_table(world->colliders);
    size_t room = (size_t)skl_min_u32(set->prop_count, set->still_count + MOST_MOVING_PROPS) +
                  table->shape_count + 1;
    occluders->are_stills_new =
        occluders->still_version != set->still_version ||
        occluders->fields.wasted_samples > occluders->fields.sample_count / 2;
    if (!SKL_RESERVE(&world->allocator, occluders->list, occluders->capacity, room) ||
        (occluders->are_stills_new && !take_stills(stage, occluders))) {
        return false;
    }
    bool had_movers = occluders->count > occluders->still_count;
    bool has_new_table = occluders->colliders.version != table->version;
    if (has_new_table && !skl_take_colliders(occluders, world)) {
        return false;
    }
    occluders->may_have_moved = false;
    if (has_new_table || occluders->moving_version != set->moving_version) {
        take_moving_props(stage, occluders);
        occluders->may_have_moved = had_movers || occluders->count > occluders->still_count;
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
    if (!list_all(stage, occluders)) {
        skl_stage_check(stage, SKL_OUT_OF_MEMORY(&world->error, "the stage's occluders"));
    }
    if (stage->failure != SKIRL_OK) {
        occluders->still_version = UINT64_MAX;
        return;
    }
    occluders->may_have_moved |= occluders->pieces.count > 0;
    skl_take_pieces(stage, &occluders->pieces);
    occluders->may_have_moved |= occluders->pieces.count > 0;

    const size_t each = sizeof *occluders->list;
    size_t bytes = occluders->count * each;
    occluders->buffer =
        skl_keep_on_device(stage, "occluders", occluders->list, bytes,
                           ((size_t)occluders->capacity + occluders->pieces.capacity) * each,
                           occluders->are_stills_new);
    if (occluders->may_have_moved && !occluders->are_stills_new) {
        send(stage, occluders->buffer, occluders->list, occluders->still_count * each, bytes);
    }
    occluders->cluster_buffer = skl_keep_on_device(
        stage, "occluders' clusters", occluders->clusters,
        occluders->cluster_count * sizeof(skl_bounds),
        occluders->cluster_capacity * sizeof(skl_bounds), occluders->are_stills_new);
    skl_send_mesh_fields(stage, &occluders->fields);
    occluders->baked = skl_bind_baked(&occluders->colliders, world);
}

void skl_occluders_release(skl_occluders *occluders, const skirl_allocator *allocator) {
    skl_mesh_fields_release(&occluders->fields, allocator);
    skl_collider_copy_release(&occluders->colliders.copy);
    skl_free(allocator, occluders->colliders.left_out);
    skl_free(allocator, occluders->colliders.rows);
    skl_free(allocator, occluders->pieces.templates);
    skl_free(allocator, occluders->pieces.planes);
    skl_free(allocator, occluders->clusters);
    skl_free(allocator, occluders->list);
}
