/* Keeps the device's copy of the props up to date. */
#include "stage/geometry/lists.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "stage/geometry/props.h"
#include "world/world.h"

const skl_kind_flags skl_kinds[SKL_PROP_KINDS] = {
    [SKL_KIND_SOLID] = {SKL_PROP_SOLID | SKL_PROP_CUT_OUT, SKL_PROP_SOLID},
    [SKL_KIND_CUT_OUT] = {SKL_PROP_SOLID | SKL_PROP_CUT_OUT, SKL_PROP_SOLID | SKL_PROP_CUT_OUT},
    [SKL_KIND_CASTER] = {SKL_PROP_CASTS_SHADOWS | SKL_PROP_CUT_OUT, SKL_PROP_CASTS_SHADOWS},
    [SKL_KIND_CUT_OUT_CASTER] = {SKL_PROP_CASTS_SHADOWS | SKL_PROP_CUT_OUT,
                                 SKL_PROP_CASTS_SHADOWS | SKL_PROP_CUT_OUT},
    [SKL_KIND_GLASS] = {SKL_PROP_GLASS, SKL_PROP_GLASS},
};

/* Two stages of one world must not take each other's handles. */
static skl_handles stage_handles(skirl_stage *stage, skl_handle_kind kind, size_t item_bytes) {
    skl_handles handles = skl_handles_make(&stage->world->allocator, kind, item_bytes);
    handles.salt = skl_hash_pair(handles.salt, (uint32_t)(uintptr_t)stage);
    return handles;
}

skirl_result skl_geometry_create(skirl_stage *stage) {
    stage->geometry = skl_alloc(&stage->world->allocator, 1, sizeof *stage->geometry);
    stage->roster = skl_alloc(&stage->world->allocator, 1, sizeof *stage->roster);
    if (stage->roster) {
        *stage->roster = (skl_roster){
            .meshes.table = stage_handles(stage, SKL_HANDLE_STAGE_MESH, sizeof(skl_stored_mesh)),
            .handles = stage_handles(stage, SKL_HANDLE_PROP, sizeof(uint32_t)),
            .is_still_stale = true,
            .picture = 1};
    }
    if (!stage->geometry || !stage->roster) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return skl_meshes_add_primitives(&stage->roster->meshes, stage->world);
}

void skl_geometry_release(skirl_stage *stage) {
    const skirl_allocator *allocator = &stage->world->allocator;
    if (stage->geometry) {
        skl_sorter_release(&stage->geometry->sorter);
    }
    if (stage->roster) {
        skl_meshes_release(&stage->roster->meshes);
        skl_handles_free(&stage->roster->handles);
        skl_free(allocator, stage->roster->movers);
    }
    skl_free(allocator, stage->roster);
    skl_free(allocator, stage->geometry);
}

static void count_prop(skl_census *census, const skl_stage_instance *prop, uint32_t triangles,
                       bool is_shown) {
    for (skl_prop_kind kind = 0; kind < SKL_PROP_KINDS; kind++) {
        skl_kind_census *counts = &census->kinds[kind];
        if ((prop->flags & skl_kinds[kind].mask) == skl_kinds[kind].wanted) {
            counts->props += is_shown;
            counts->triangles += triangles;
            counts->batches += skl_divide_up(triangles, SKL_BATCH_TRIANGLES);
            counts->patterns |= 1U << prop->pattern;
            counts->is_wet |= prop->wetness > 0;
        }
    }
}

static void send_props(skirl_stage *stage, uint32_t first, uint32_t end, skl_census *census) {
    struct skl_geometry *geometry = stage->geometry;
    for (uint32_t i = first; i < end; i++) {
        const skl_prop *prop = &stage->set.props[i];
        uint32_t glass = census->kinds[SKL_KIND_GLASS].props;
        if (prop->instance.flags & SKL_PROP_GLASS && glass < SKL_FEW_GLASS_PROPS) {
            census->first_glass[glass] = i;
        }
        count_prop(census, &prop->instance,
                   skl_mesh_at(&stage->roster->meshes, prop->mesh)->triangles, true);
        uint32_t waiting = (i - first) % SKL_SENT_AT_ONCE;
        geometry->outgoing[waiting++] = prop->instance;
        if (waiting == SKL_SENT_AT_ONCE || i + 1 == end) {
            skl_gpu_fill_buffer(stage->gpu, geometry->props,
                                (i + 1 - waiting) * sizeof prop->instance, geometry->outgoing,
                                waiting * sizeof prop->instance);
        }
    }
}

static void send_earlier_poses(skirl_stage *stage) {
    const skl_set *set = &stage->set;
    uint32_t count = set->prop_count - set->still_count;
    skl_earlier_pose *poses =
        skl_gpu_reserve(stage->gpu, count * sizeof *poses, &stage->geometry->earlier_poses);
    for (uint32_t i = 0; poses && i < count; i++) {
        const skl_prop *prop = &set->props[set->still_count + i];
        poses[i] = prop->earlier;
        poses[i].has_moved = prop->moved_before == stage->roster->picture;
    }
}

/* Hidden props count toward the variants of shaders, so that none is compiled as they appear. */
static void send_movers(skirl_stage *stage) {
    const skl_set *set = &stage->set;
    const skl_roster *roster = stage->roster;
    skl_census *census = &stage->geometry->moving;
    *census = (skl_census){set->moving_version};
    send_props(stage, set->still_count, set->prop_count, census);
    for (uint32_t i = 0; i < roster->mover_count; i++) {
        if (!roster->movers[i].is_shown) {
            count_prop(census, &roster->movers[i].prop.instance, 0, false);
        }
    }
    if (stage->elapsed > 0 && set->prop_count > set->still_count) {
        send_earlier_poses(stage);
    }
}

void skl_geometry_update(skirl_stage *stage) {
    struct skl_geometry *geometry = stage->geometry;
    const skl_set *set = &stage->set;
    skl_props_settle(stage);
    skl_meshes_send(&stage->roster->meshes, stage);
    bool is_new = false;
    uint64_t room = skl_min_u32(set->prop_capacity + 1, SKIRL_MAX_PROPS);
    geometry->props =
        skl_stage_buffer(stage, geometry, "props", room * sizeof(skl_stage_instance), &is_new);
    geometry->earlier_poses = (skl_binding){0};
    if (!geometry->props) {
        return;
    }
    if (is_new || geometry->still.version != set->still_version) {
        geometry->still = (skl_census){set->still_version};
        send_props(stage, 0, set->still_count, &geometry->still);
    }
    if (is_new || geometry->moving.version != set->moving_version) {
        send_movers(stage);
    }
    stage->roster->picture = skl_max_u32(stage->roster->picture + 1, 1);
}

skl_kind_census skl_census_of(const skirl_stage *stage, skl_prop_kind kind, skl_casters which) {
    const skl_kind_census none = {0};
    const struct skl_geometry *geometry = stage->geometry;
    const skl_kind_census *a = which == SKL_CASTERS_MOVING ? &none : &geometry->still.kinds[kind];
    const skl_kind_census *b = which == SKL_CASTERS_STILL ? &none : &geometry->moving.kinds[kind];
    return (skl_kind_census){a->props + b->props, a->triangles + b->triangles,
                             a->batches + b->batches, a->patterns | b->patterns,
                             a->is_wet || b->is_wet};
}

bool skl_geometry_has_glass(const skirl_stage *stage) {
    return stage->backdrop != SKIRL_BACKDROP_HOLDOUT &&
           skl_census_of(stage, SKL_KIND_GLASS, SKL_CASTERS_ALL).props > 0;
}
