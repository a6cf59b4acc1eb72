// Which cell of the grid a position is in. The twin of grid.h's.
#include "bodies/place.wgsl"

// An skl_entry as two rows, each of which is one access to memory.
struct EntryRows {
    position: vec4f, // With the radius.
    velocity: vec4u, // With the item.
}

fn cell_at(layer: skl_grid_layer, position: vec3f) -> vec3i {
    return vec3i(floor(clamp(position * layer.cells_per_metre, vec3f(-1.0e9), vec3f(1.0e9))));
}

fn cell_number(layer: skl_grid_layer, cell: vec3i) -> u32 {
    return dot(vec3u(cell), vec3u(1u, layer.stride_y, layer.stride_z)) & layer.cell_mask;
}

fn layer_for(item_class: u32, radius: f32) -> u32 {
    var found = 0u;
    for (var i = 0u; i < tick.grid.layer_count; i++) {
        if (tick.grid.layers[i].item_class == item_class) {
            found = i;
            if (radius <= tick.grid.layers[i].radius) {
                break;
            }
        }
    }
    return found;
}
