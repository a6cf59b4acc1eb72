// Who draws the fluids' finished pixels. The including shader binds `split`.
#include "draw/view.wgsl"

// In cells with sprites the tiles take the layer into their own picture, which spares a composite,
// unless hardware raster has sprites to draw between the two.
fn tiles_take_fluids() -> bool {
    return view_has(SKL_VIEW_MERGES_FLUIDS) && split.raster_draw.x == 0u && split.composite_draw.y != 0u;
}
