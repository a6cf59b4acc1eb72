/* Lists the visible bodies as figures, group by group. */
#include "draw/figures.h"

#include "world/body_look.h"
#include "world/body_mesh.h"
#include "world/world.h"

#include <string.h>

/* A coarse skin's triangles are cut into smaller ones on a curve, while it and all stay within
 * these. */
#define MOST_CUTS 4U
#define MOST_CUT_TRIANGLES 16384U
#define MOST_CUT_TRIANGLES_IN_ALL 131072U

/* With no second colour, these shares of a pale one are mixed into the first. */
#define STRIPE_PALENESS 0.85F
#define INNER_PALENESS 0.35F

uint32_t skl_forms_of(const skirl_world *world, uint32_t slot) {
    const skl_skin *skin = &world->bodies->items[slot].skin;
    switch (skl_body_at(world->bodies, slot)->kind) {
    case SKL_ROPE:
        return 1U << (skin->is_chain ? SKL_FIGURE_CHAIN : SKL_FIGURE_ROPE);
    case SKL_GRAINS:
        return 1U << SKL_FIGURE_GRAINS;
    case SKL_CROWD:
        return 1U << (skin->is_flock ? SKL_FIGURE_BIRDS : SKL_FIGURE_WALKERS);
    case SKL_RIGID:
        return (skin->is_primitive ? 1U << SKL_FIGURE_PRIMITIVE : 0) |
               (skin->triangle_count > 0 ? 1U << SKL_FIGURE_PIECES : 0);
    default:
        return 1U << SKL_FIGURE_SKIN;
    }
}

/* A rigid plane is a thin box. */
static skirl_primitive primitive_of(const skl_skin *skin) {
    return skin->shape == SKIRL_PRIMITIVE_PLANE ? SKIRL_PRIMITIVE_BOX : skin->shape;
}

static uint32_t cuts_for(uint32_t triangles, uint64_t all_triangles) {
    uint64_t cuts = MOST_CUTS;
    while (cuts > 1 && (triangles * cuts * cuts > MOST_CUT_TRIANGLES ||
                        all_triangles * cuts * cuts > MOST_CUT_TRIANGLES_IN_ALL)) {
        cuts--;
    }
    return (uint32_t)cuts;
}

static skirl_vec3 rgb_of(skirl_color color) {
    return (skirl_vec3){color.r, color.g, color.b};
}

static skirl_vec3 second_color_of(const skirl_body_look_desc *look, uint32_t kind) {
    const skirl_vec3 ecru = {0.85F, 0.82F, 0.75F};
    const skirl_vec3 dust = {0.55F, 0.5F, 0.43F};
    const skirl_vec3 denim = {0.025F, 0.035F, 0.07F};
    skirl_vec3 first = rgb_of(look->color);
    if (look->second_color.a > 0) {
        return rgb_of(look->second_color);
    }
    if (kind == SKL_CROWD) {
        return denim;
    }
    if (kind == SKL_RIGID && look->stripes_u + look->stripes_v == 0) {
        return skl_mix3(first, dust, look->color.a < 1 ? 0 : INNER_PALENESS);
    }
    bool is_pale = skl_least(first) > 0.5F * skl_least(ecru);
    return is_pale ? skl_scale(first, 1 - STRIPE_PALENESS) : skl_mix3(first, ecru, STRIPE_PALENESS);
}

static skl_figure figure_of(const skirl_world *world, const skl_body_item *item, uint32_t form) {
    const skl_body *body = skl_body_at(world->bodies, item->slot);
    const skl_measure *measure = &skl_world_figures(world)->measures[item->slot];
    skirl_body_look_desc look = skl_body_look(item);
    skl_shape_fit fit = {measure->size};
    if (form == SKL_FIGURE_PRIMITIVE) {
        fit = skl_fit_shape(primitive_of(&item->skin), measure->size);
    } else if (item->skin.is_primitive) {
        fit.scale = (skirl_vec3){skl_peak(measure->size), skl_least(measure->size), 0};
    }
    return (skl_figure){.color = look.color,
                        .second_color = second_color_of(&look, body->kind),
                        .variety = look.variety,
                        .glow = rgb_of(look.emissive),
                        .roughness = look.roughness,
                        .size = fit.scale,
                        .cap_offset = fit.cap_offset,
                        .axis = measure->axis,
                        .bevel = fit.bevel,
                        .stripes = {(float)look.stripes_u, (float)look.stripes_v},
                        .metallic = look.metallic,
                        .flags = (body->kind == SKL_CLOTH ? SKL_FIGURE_IS_CLOTH : 0) |
                                 (body->flags & SKL_IS_LIQUID ? SKL_FIGURE_IS_LIQUID : 0),
                        .first_owner = skl_first_owner(body),
                        .first_face = body->first[SKL_PER_FACE],
                        .slot = item->slot,
                        .vertex_word = measure->vertex_word,
                        .triangle_word = measure->triangle_word,
                        .seed = body->seed,
                        .half_size =
                            skl_scale(item->skin.size, item->skin.is_primitive ? 0.5F : 0)};
}

static uint32_t count_items(const skl_body *body, const skl_skin *skin, uint32_t form,
                            uint32_t cuts) {
    switch (form) {
    case SKL_FIGURE_SKIN:
        return skin->triangle_count * cuts * cuts;
    case SKL_FIGURE_PIECES:
        return skin->triangle_count;
    case SKL_FIGURE_PRIMITIVE:
        return 1;
    case SKL_FIGURE_ROPE:
    case SKL_FIGURE_CHAIN:
        return body->count[SKL_PER_FACE];
    default:
        return body->count[SKL_PER_PARTICLE];
    }
}

/* Nothing can be sent from inside a host's pass, so a body that was made just before it waits. */
static bool is_unsent(const skl_bodies *bodies, uint32_t slot) {
    const skl_changes *changes = &bodies->stock.changes[SKL_STATES];
    bool is_new = skl_body_at(bodies, slot)->first_tick > bodies->tick.number;
    for (uint32_t i = 0; is_new && i < changes->count; i++) {
        if (slot - changes->spans[i].first < changes->spans[i].count) {
            return true;
        }
    }
    return false;
}

/* Counts a body's figures and items in their groups, and if it `writes` also lists them. */
static void enter(const skirl_world *world, const skl_body_item *item, uint64_t all_triangles,
                  bool writes) {
    skl_figures *figures = skl_world_figures(world);
    skirl_body_look_desc look = skl_body_look(item);
    if (!look.visible || look.color.a <= 0 || item->serial >= figures->known ||
        is_unsent(world->bodies, item->slot)) {
        return;
    }
    const skl_body *body = skl_body_at(world->bodies, item->slot);
    skl_clarity see_through = body->kind == SKL_CLOTH ? SKL_SHEER : SKL_CLEAR;
    skl_figure_group *groups = figures->groups[look.color.a < 1 ? see_through : SKL_SOLID];
    uint32_t forms = skl_forms_of(world, item->slot);
    for (uint32_t form = 0; forms >> form; form++) {
        if (!(forms >> form & 1)) {
            continue;
        }
        bool is_primitive = form == SKL_FIGURE_PRIMITIVE;
        skl_figure_group *group =
            &groups[is_primitive ? SKL_FIGURE_FORMS + primitive_of(&item->skin) : form];
        uint32_t cuts = cuts_for(item->skin.triangle_count, all_triangles);
        if (writes) {
            skl_figure *figure = &figures->list[group->first + group->count];
            *figure = figure_of(world, item, form);
            figure->first_item = group->items;
            figure->cuts = cuts;
        }
        group->count++;
        group->items += count_items(body, &item->skin, form, cuts);
    }
}

static void enter_all(const skirl_world *world, uint64_t all_triangles, bool writes) {
    const skl_bodies *bodies = world->bodies;
    for (uint32_t i = 0; i < bodies->count; i++) {
        enter(world, &bodies->items[bodies->order[i]], all_triangles, writes);
    }
}

void skl_figures_list(const skirl_world *world) {
    skl_figures *figures = skl_world_figures(world);
    const skl_bodies *bodies = world->bodies;
    if (figures->is_listed && figures->listed_version == bodies->version) {
        return;
    }
    memset(figures->groups, 0, sizeof figures->groups);
    enter_all(world, UINT32_MAX, false);
    uint64_t all_triangles = 0;
    figures->count = 0;
    for (skl_clarity clarity = 0; clarity < SKL_CLARITIES; clarity++) {
        all_triangles += figures->groups[clarity][SKL_FIGURE_SKIN].items;
        for (uint32_t i = 0; i < SKL_FIGURE_GROUPS; i++) {
            skl_figure_group *group = &figures->groups[clarity][i];
            uint32_t count = group->count;
            *group = (skl_figure_group){.first = figures->count};
            figures->count += count;
        }
    }
    enter_all(world, all_triangles, true);
    figures->is_listed = bodies->stock.changes[SKL_STATES].count == 0;
    figures->listed_version = bodies->version;
    figures->listings++;
    figures->upload_stamp = 0;
}

bool skl_figures_any(const skirl_world *world, skl_clarity clarity) {
    const skl_figures *figures = skl_world_figures(world);
    skl_figures_list(world);
    const skl_figure_group *last = &figures->groups[clarity][SKL_FIGURE_GROUPS - 1];
    return last->first + last->count > figures->groups[clarity][0].first;
}
