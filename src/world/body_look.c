/* The public calls on a body's look. */
#include "world/body_look.h"

#include "world/world.h"

#define MOST_STRIPES 4096

void skirl_body_look_init(skirl_body_look_desc *desc, size_t size) {
    skirl_body_look_desc defaults = {.visible = true,
                                     .color = {0.6F, 0.6F, 0.6F, 1},
                                     .emissive = {0, 0, 0, 1},
                                     .roughness = 0.6F};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_look(skirl_error *error, const skirl_body_look_desc *look) {
    SKL_TRY(skl_check_color(error, "color", look->color));
    SKL_TRY(skl_check_color(error, "emissive", look->emissive));
    SKL_TRY(skl_check_color(error, "second_color", look->second_color));
    SKL_TRY(skl_check_range(error, "roughness", look->roughness, 0, 1));
    SKL_TRY(skl_check_range(error, "metallic", look->metallic, 0, 1));
    SKL_TRY(skl_check_range(error, "stripes_u", look->stripes_u, 0, MOST_STRIPES));
    SKL_TRY(skl_check_range(error, "stripes_v", look->stripes_v, 0, MOST_STRIPES));
    return skl_check_range(error, "variety", look->variety, 0, 1);
}

skirl_result skirl_body_set_look(skirl_world *world, skirl_body body,
                                 const skirl_body_look_desc *desc) {
    SKL_ENTER(world);
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(world->bodies, body, SKL_NO_BODY, &item));
    skirl_body_look_desc look = skirl_body_look_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_body_look", desc, &look));
    SKL_TRY(check_look(&world->error, &look));

    skirl_body_look_desc before = item->look;
    item->look = look;
    skirl_result result = skl_world_refit_views(world);
    if (result != SKIRL_OK) {
        item->look = before;
    }
    return result;
}

skirl_result skirl_body_get_look(skirl_world *world, skirl_body body, skirl_body_look_desc *look) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, look));
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(world->bodies, body, SKL_NO_BODY, &item));
    skirl_body_look_desc full = skl_body_look(item);
    skl_give_struct(look, look->size, &full, sizeof full);
    return SKIRL_OK;
}
