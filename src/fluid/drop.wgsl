// The twin of drop.h.
#include "fluid/drop_shared.h"

fn drop_foam(drop: skl_drop) -> f32 {
    return unpack2x16unorm(drop.marks).x;
}

fn drop_cover(drop: skl_drop) -> f32 {
    return unpack2x16unorm(drop.marks).y;
}

fn pressure_at(law: skl_pressure_law, density: f32) -> f32 {
    let curved = clamp(density, 1.0, law.knee);
    let fourth = curved * curved * (curved * curved);
    let straight = max(density - law.knee, 0.0);
    return law.modulus * ((fourth * curved - 1.0) * 0.2 + fourth * straight);
}
