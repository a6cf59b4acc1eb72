// The twin of drop.h.
#include "fluid/drop_shared.h"

fn drop_foam(drop: skl_drop) -> f32 {
    return unpack2x16unorm(drop.marks).x;
}

fn drop_cover(drop: skl_drop) -> f32 {
    return unpack2x16unorm(drop.marks).y;
}

fn strain_pressure(law: skl_pressure_law, strain: f32) -> f32 {
    let curved = clamp(strain, 0.0, law.knee);
    let tait = curved * (1.0 + curved * (2.0 + curved * (2.0 + curved * (1.0 + curved * 0.2))));
    let square = (1.0 + curved) * (1.0 + curved);
    return law.modulus * (tait + square * square * max(strain - law.knee, 0.0));
}

fn pressure_at(law: skl_pressure_law, density: f32) -> f32 {
    let strain = density - 1.0;
    return select(max(law.modulus * strain, -law.tension), strain_pressure(law, strain), strain > 0.0);
}
