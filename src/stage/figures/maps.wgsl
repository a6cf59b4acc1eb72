// The material of a body's part. Only cloth, soft and rigid bodies have one.
#include "stage/figures/place.wgsl"
#include "stage/materials/maps.wgsl"

override HAS_MATERIALS: bool = false;

fn material_of(point: FigurePoint) -> u32 {
    let first = dressing_of(point).material;
    return select(0u, first + point.ids.z, first != 0u);
}

fn figure_has_hole(point: FigurePoint) -> bool {
    if HAS_MATERIALS {
        return is_cut_out(material_of(point), point.uv, dpdx(point.uv), dpdy(point.uv));
    }
    return false;
}
