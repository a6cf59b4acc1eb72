/* One bounce of diffuse light, between the surfaces on the screen. */
#include "stage/screen/sketch.h"

#include "base/alloc.h"

#include "stage/screen/bounce.wgsl.h"
#include "stage/screen/even_bounce.wgsl.h"

/* As even_bounce.wgsl takes them. Each has a tap at its own texel, and together they are centred.
 */
static const float blocks[][4] = {{-3, -3, 3, 3}, {-4, -4, 2, 2}, {-2, -2, 1, 1}};

skl_texture skl_sketch_bounce(skirl_stage *stage, const skl_sketch *sketch) {
    if (sketch->plan.bounce_slices == 0) {
        return stage->white;
    }
    skl_texture images[2] = {skl_sketch_image(stage, sketch, "sketched light"),
                             skl_sketch_image(stage, sketch, "sketched light again")};
    skl_pass sweep = {{"stage bounce", skl_stage_screen_bounce_wgsl},
                      {[1] = SKL_FILTERED(sketch->shine),
                       SKL_LINEAR(stage),
                       [7] = SKL_IMAGE(SKL_LIGHT_FORMAT, images[0])}};
    skl_sketch_add(sketch, &sweep);
    skl_stage_compute(stage, &sweep, images[0].width, images[0].height);

    for (size_t i = 0; i < SKL_COUNT(blocks); i++) {
        skl_pass even = {{"stage bounce", skl_stage_screen_even_bounce_wgsl},
                         {[1] = SKL_TEXELS(images[i % 2]),
                          SKL_UNIFORM(skl_gpu_upload(stage->gpu, blocks[i], sizeof blocks[i])),
                          [7] = SKL_IMAGE(SKL_LIGHT_FORMAT, images[1 - i % 2])}};
        skl_sketch_add(sketch, &even);
        skl_stage_compute(stage, &even, images[0].width, images[0].height);
    }
    skl_texture bounce = images[SKL_COUNT(blocks) % 2];
    skl_sketch_show(stage, sketch, SKIRL_DEBUG_BOUNCE, bounce);
    return bounce;
}
