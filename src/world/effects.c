/* The public calls on effects' definitions. */
#include "world/world.h"

skirl_result skirl_particles_create(skirl_world *world, const skirl_particles_desc *desc,
                                    skirl_effect *effect) {
    SKL_ENTER(world);
    skirl_particles_desc full = skirl_particles_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_particles", desc, &full));
    skirl_effect unwanted;
    return skl_effects_define_particles(world->effects, &full, effect ? effect : &unwanted);
}

skirl_result skirl_particles_get_desc(skirl_world *world, skirl_effect effect,
                                      skirl_particles_desc *desc) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, desc));
    SKL_TRY(skl_check_range(&world->error, "desc.size", (double)desc->size, 0, sizeof *desc));
    const skirl_particles_desc *found = NULL;
    SKL_TRY(skl_effects_get_desc(world->effects, effect, &found));
    skl_give_struct(desc, desc->size, found, sizeof *found);
    return SKIRL_OK;
}

skirl_result skirl_effect_create(skirl_world *world, const skirl_effect_desc *desc,
                                 skirl_effect *effect) {
    SKL_ENTER(world);
    skirl_effect_desc full = skirl_effect_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_effect", desc, &full));
    skirl_effect unwanted;
    return skl_effects_define_group(world->effects, &full, effect ? effect : &unwanted);
}

skirl_result skirl_effect_find(skirl_world *world, const char *name, skirl_effect *effect) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, name));
    SKL_TRY(SKL_REQUIRE(&world->error, effect));
    return skl_effects_find(world->effects, name, effect);
}

skirl_result skirl_effect_destroy(skirl_world *world, skirl_effect effect) {
    SKL_ENTER(world);
    return skl_effects_undefine(world->effects, effect);
}

skirl_result skirl_effect_show(skirl_world *world, skirl_effect effect, uint32_t shown) {
    SKL_ENTER(world);
    SKL_TRY(skl_check_range(&world->error, "shown", shown, 0, SKIRL_SHOW_ALL));
    return skl_effects_show(world->effects, effect, shown);
}
