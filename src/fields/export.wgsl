// The twin of export.h.
#include "fields/export_shared.h"

struct SharedParticle {
    position_radius: vec4f,
    velocity_mass: vec4f,
    type_phase_density_pressure: vec4f,
}

fn export_vacancy(to: skl_export) -> SharedParticle {
    return SharedParticle(vec4f(), vec4f(), vec4f(to.type_code, to.phase, 0.0, 0.0));
}

fn export_particle(to: skl_export, own: SharedParticle) -> SharedParticle {
    let axes = mat3x3f(to.x, to.y, to.z);
    let drawn = own.position_radius.xyz - own.velocity_mass.xyz * to.rewind;
    return SharedParticle(
        vec4f(to.origin + axes * drawn, own.position_radius.w * to.units_per_metre),
        vec4f(axes * own.velocity_mass.xyz, own.velocity_mass.w),
        vec4f(to.type_code, to.phase, own.type_phase_density_pressure.zw));
}
