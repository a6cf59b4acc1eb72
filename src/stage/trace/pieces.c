/* Rigid bodies and their fragments as occluders. Their shapes never change, so the host's copy of
 * the solver's arrays has them on either back end. Only the device knows where they are. */
#include "stage/trace/occluders.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "draw/figures.h"
#include "world/body_look.h"
#include "world/world.h"

#include "stage/trace/pose.wgsl.h"

#include <string.h>

#define MESH_OPACITY 0.5F /* A whole mesh stands as its hull, which may be far larger. */

static bool add_planes(skl_taken_pieces *pieces, const skl_piece *piece, const skl_vec4 *rows,
                       const skirl_allocator *allocator) {
    if (!SKL_RESERVE(allocator, pieces->planes, pieces->plane_capacity,
                     (size_t)pieces->plane_count + piece->plane_count)) {
        return false;
    }
    for (uint32_t i = 0; i < piece->plane_count; i++) {
        skl_vec4 plane = rows[piece->first_plane + i];
        plane.w -= skl_dot((skirl_vec3){plane.x, plane.y, plane.z}, piece->form_centre);
        plane.w /= piece->half_size.x;
        pieces->planes[pieces->plane_count++] = plane;
    }
    return true;
}

static bool add_body(skl_taken_pieces *pieces, const skirl_world *world,
                     const skl_body_item *item) {
    const skl_arrays *host = &world->bodies->stock.host;
    const skl_body *body = skl_body_at(world->bodies, item->slot);
    skl_span span = skl_body_span(body, SKL_PER_PIECE);
    if (!SKL_RESERVE(&world->allocator, pieces->templates, pieces->capacity,
                     (size_t)span.first + span.count)) {
        return false;
    }
    pieces->count = skl_max_u32(pieces->count, span.first + span.count);
    for (uint32_t i = span.first; i < span.first + span.count; i++) {
        const skl_piece *piece = &host->pieces[i];
        bool is_hull = piece->form == SKL_NO_FORM;
        skl_form form = {is_hull ? SKL_FORM_HULL : piece->form, piece->half_size, piece->straight};
        skl_occluder *made = &pieces->templates[i];
        *made = skl_occluder_of(form, skl_rotate(piece->axes, piece->form_centre), piece->axes);
        if (is_hull) {
            made->first_row = pieces->plane_count;
            made->row_count = piece->plane_count;
            made->bounds.tag = skl_hash_pair((uint32_t)item->serial, i);
            made->opacity = i == span.first ? MESH_OPACITY : 1;
            if (!add_planes(pieces, piece, host->hulls + body->first[SKL_PER_HULL_ROW],
                            &world->allocator)) {
                return false;
            }
        }
    }
    return true;
}

static void leave_out_shadowless(skl_taken_pieces *pieces, const skirl_stage *stage) {
    const skl_bodies *bodies = stage->world->bodies;
    for (uint32_t i = 0; i < stage->set.actor_count; i++) {
        const skl_actor *actor = &stage->set.actors[i];
        const uint32_t *slot = skl_handles_find(&bodies->handles, actor->body.id);
        if (!slot || !actor->dressing.is_shadowless) {
            continue;
        }
        skl_span span = skl_body_span(skl_body_at(bodies, *slot), SKL_PER_PIECE);
        for (uint32_t k = span.first; k < skl_min_u32(span.first + span.count, pieces->count);
             k++) {
            pieces->templates[k] = (skl_occluder){0};
        }
    }
}

static bool make_templates(skl_taken_pieces *pieces, const skirl_stage *stage) {
    const skl_bodies *bodies = stage->world->bodies;
    if (pieces->count > 0) {
        memset(pieces->templates, 0, pieces->count * sizeof *pieces->templates);
    }
    pieces->count = 0;
    pieces->plane_count = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        const skl_body_item *item = &bodies->items[bodies->order[i]];
        skirl_body_look_desc look = skl_body_look(item);
        if (skl_body_at(bodies, item->slot)->kind == SKL_RIGID && look.visible &&
            skl_look_occludes(look.color.a, skl_rgb(look.emissive), false) &&
            !add_body(pieces, stage->world, item)) {
            return false;
        }
    }
    leave_out_shadowless(pieces, stage);
    return true;
}

void skl_take_pieces(skirl_stage *stage, skl_taken_pieces *pieces) {
    uint64_t listings = skl_world_figures(stage->world)->listings;
    bool is_changed =
        pieces->listings != listings || pieces->still_version != stage->set.still_version;
    if (is_changed && !make_templates(pieces, stage)) {
        skl_stage_check(stage, SKL_OUT_OF_MEMORY(&stage->world->error, "the stage's occluders"));
        return;
    }
    pieces->listings = listings;
    pieces->still_version = stage->set.still_version;
    if (pieces->count > 0) {
        size_t each = sizeof *pieces->templates;
        pieces->template_buffer =
            skl_keep_on_device(stage, "pieces' occluders", pieces->templates, pieces->count * each,
                               pieces->capacity * each, is_changed);
    }
    if (pieces->plane_count > 0) {
        size_t each = sizeof *pieces->planes;
        pieces->plane_buffer =
            skl_keep_on_device(stage, "pieces' planes", pieces->planes, pieces->plane_count * each,
                               pieces->plane_capacity * each, is_changed);
    }
}

void skl_pose_pieces(skirl_stage *stage, const skl_occluders *occluders, skl_binding refill) {
    const skl_taken_pieces *pieces = &occluders->pieces;
    if (pieces->count == 0) {
        return;
    }
    skl_binding figures[SKL_FIGURE_SLOTS];
    skl_figures_bind(stage->world, figures);
    skl_pass pose = {{"stage clipmap", skl_stage_trace_pose_wgsl},
                     {SKL_UNIFORM(refill),
                      SKL_BUFFER(SKL_SLOT_WRITE, occluders->buffer),
                      SKL_BUFFER(SKL_SLOT_READ, pieces->template_buffer),
                      {{SKL_SLOT_TABLE}, figures[SKL_FIGURE_POSES]}}};
    skl_stage_compute(stage, &pose,
                      skl_divide_up(pieces->count, SKL_REFILL_GROUP) * SKL_STAGE_GROUP, 1);
}
