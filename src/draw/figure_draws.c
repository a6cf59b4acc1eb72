/* Turns the groups of figures into draws. */
#include "draw/figures.h"

#include "bodies/state.h"
#include "world/world.h"

#define TRIANGLE_VERTICES 3U
#define FACED_FORMS (1U << SKL_FIGURE_SKIN | 1U << SKL_FIGURE_ROPE | 1U << SKL_FIGURE_CHAIN)

/* The solver's arrays, and the forms that read them. */
static const struct {
    skl_figure_slot slot;
    skl_array_id array;
    uint32_t forms;
} states[] = {{SKL_FIGURE_SHOWN, SKL_SHOWN, ~SKL_RIGID_FORMS},
              {SKL_FIGURE_FACES, SKL_FACES, FACED_FORMS},
              {SKL_FIGURE_POSES, SKL_POSES, SKL_RIGID_FORMS}};

static const uint32_t models[SKL_FIGURE_FORMS] = {[SKL_FIGURE_ROPE] = SKL_SHAPE_TUBE,
                                                  [SKL_FIGURE_CHAIN] = SKL_SHAPE_LINK,
                                                  [SKL_FIGURE_GRAINS] = SKL_SHAPE_GRAIN,
                                                  [SKL_FIGURE_WALKERS] = SKL_SHAPE_WALKER,
                                                  [SKL_FIGURE_BIRDS] = SKL_SHAPE_BIRD};

static bool has_own_triangles(uint32_t form) {
    return form == SKL_FIGURE_SKIN || form == SKL_FIGURE_PIECES;
}

void skl_figures_flush(const skirl_world *world) {
    skl_stock_flush(&world->bodies->stock);
}

static void upload(const skirl_world *world, skl_figures *figures) {
    const skl_stock *stock = &world->bodies->stock;
    figures->uploads[SKL_FIGURE_LIST] =
        skl_gpu_upload(world->gpu, figures->list, figures->count * sizeof *figures->list);
    for (size_t i = 0; i < SKL_COUNT(states); i++) {
        skl_array_id array = states[i].array;
        bool is_sent = !stock->gpu && (figures->forms & states[i].forms) != 0;
        size_t bytes = is_sent ? stock->lengths[array] * skl_array_rows[array].item_bytes : 0;
        figures->uploads[states[i].slot] =
            skl_gpu_upload(world->gpu, stock->host.by_id[array], bytes);
    }
}

void skl_figures_bind(const skirl_world *world, skl_binding bindings[SKL_FIGURE_SLOTS]) {
    skl_figures *figures = skl_world_figures(world);
    uint64_t stamp = skl_gpu_frame_number(world->gpu) + 1;
    if (figures->upload_stamp != stamp || figures->upload_ticks != world->bodies->ticks) {
        upload(world, figures);
        figures->upload_stamp = stamp;
        figures->upload_ticks = world->bodies->ticks;
    }
    bindings[SKL_FIGURE_LIST] = figures->uploads[SKL_FIGURE_LIST];
    bindings[SKL_FIGURE_WORDS] = (skl_binding){figures->skins};
    for (size_t i = 0; i < SKL_COUNT(states); i++) {
        const skl_array_buffer *held = &world->bodies->stock.buffers[states[i].array];
        WGPUBuffer live = held->outgrown ? held->outgrown : held->buffer;
        bindings[states[i].slot] = live ? (skl_binding){live} : figures->uploads[states[i].slot];
    }
}

static skl_strip finest_within(const skl_strip details[SKL_SHAPE_DETAILS], uint32_t vertices) {
    uint32_t detail = 0;
    while (detail + 1 < SKL_SHAPE_DETAILS && details[detail + 1].count > 0 &&
           details[detail + 1].count <= vertices) {
        detail++;
    }
    return details[detail];
}

bool skl_figures_next_draw(const skirl_world *world, const skl_figure_pass *pass,
                           skl_figure_draw *draw) {
    const skl_figures *figures = skl_world_figures(world);
    const skl_figure_group *groups = figures->groups[pass->clarity];
    if (draw->next_group == 0) {
        skl_figures_list(world);
    }
    while (draw->next_group < SKL_FIGURE_GROUPS && groups[draw->next_group].items == 0) {
        draw->next_group++;
    }
    if (draw->next_group == SKL_FIGURE_GROUPS) {
        return false;
    }
    uint32_t index = draw->next_group++;
    const skl_figure_group *group = &groups[index];
    draw->form = index < SKL_FIGURE_FORMS ? index : SKL_FIGURE_PRIMITIVE;
    skl_figures_bind(world, draw->bindings);
    skl_strip strip = {0, TRIANGLE_VERTICES};
    uint32_t reverses = pass->is_mirrored != pass->shows_back;
    uint32_t lead_in = 0; /* One more vertex turns a strip's winding round. */
    if (!has_own_triangles(draw->form)) {
        uint32_t shape = index < SKL_FIGURE_FORMS ? models[index] : index - SKL_FIGURE_FORMS;
        strip = finest_within(figures->shapes.strips[shape], pass->most_vertices / group->items);
        draw->bindings[SKL_FIGURE_WORDS] = (skl_binding){figures->shapes.vertices};
        lead_in = reverses;
    }
    skl_figure_batch batch = {.origin = skl_point_offset(world->bodies->anchor, pass->eye),
                              .fraction = world->fraction,
                              .first_figure = group->first,
                              .figure_count = group->count,
                              .first_vertex = strip.first,
                              .item_vertices = strip.count,
                              .reverses = reverses,
                              .shows_back = pass->shows_back};
    draw->bindings[SKL_FIGURE_BATCH] = skl_gpu_upload(world->gpu, &batch, sizeof batch);
    draw->vertices = group->items * strip.count + lead_in;
    return true;
}

void skl_figures_describe(uint32_t form, skl_clarity clarity, skl_program_desc *desc) {
    desc->slots[0].kind = desc->slots[SKL_FIGURE_BATCH].kind = SKL_SLOT_UNIFORM;
    for (skl_figure_slot slot = SKL_FIGURE_LIST; slot < SKL_FIGURE_SLOTS; slot++) {
        desc->slots[slot].kind = slot == SKL_FIGURE_WORDS ? SKL_SLOT_READ : SKL_SLOT_TABLE;
    }
    desc->slots[SKL_FIGURE_FACES].stages = desc->slots[SKL_FIGURE_POSES].stages = SKL_VERTEX_STAGE;
    desc->constants[0] = (skl_constant){"FORM", form};
    desc->topology = has_own_triangles(form) ? WGPUPrimitiveTopology_TriangleList
                                             : WGPUPrimitiveTopology_TriangleStrip;
    desc->cull =
        has_own_triangles(form) && clarity == SKL_SOLID ? WGPUCullMode_None : WGPUCullMode_Back;
}
