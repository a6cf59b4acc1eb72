// Places the vertices of instanced primitives.
#include "base/vector.wgsl"
#include "draw/shape_shared.h"
#include "stage/geometry/geometry_shared.h"
#include "stage/view.wgsl"

@group(0) @binding(1) var<storage, read> vertices: array<skl_shape_vertex>;
@group(0) @binding(2) var<storage, read> instances: array<skl_stage_instance>;

// In metres, before the instance is turned and moved.
fn local_position(corner: skl_shape_vertex, instance: skl_stage_instance) -> vec3f {
    return corner.position * instance.scale + vec3f(0.0, corner.cap * instance.cap_offset, 0.0);
}

fn placed(local: vec3f, instance: skl_stage_instance) -> vec3f {
    return instance.position + rotate(instance.rotation, local);
}
