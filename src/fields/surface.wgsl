// The twin of surface.c, which has the reasoning.
#include "base/vector.wgsl"
#include "fields/collider_shared.h"

struct SolidForm {
    half_size: vec3f,
    straight: f32,
    kind: u32,
}

struct SolidSurface {
    normal: vec3f,
    gap: f32,
    bend: f32,
}

fn sides_of(p: vec3f) -> vec3f {
    return select(vec3f(1.0), vec3f(-1.0), p < vec3f(0.0));
}

fn tangent_plane(value: f32, gradient: vec3f) -> SolidSurface {
    let slope = max(length(gradient), SKL_SWEEP_TINY);
    return SolidSurface(normalize_or(gradient, vec3f(0.0, 1.0, 0.0)), value / slope, 0.0);
}

fn further_surface(a: SolidSurface, b: SolidSurface) -> SolidSurface {
    if (b.gap > a.gap) {
        return b;
    }
    return a;
}

fn grown_surface(surface: SolidSurface, radius: f32) -> SolidSurface {
    return SolidSurface(surface.normal, surface.gap - radius, surface.bend);
}

fn box_surface(half_size: vec3f, p: vec3f) -> SolidSurface {
    let sides = sides_of(p);
    let past = abs(p) - half_size;
    let outside = max(past, vec3f(0.0));
    let gap = length(outside);
    if (gap > SKL_SWEEP_TINY) {
        return SolidSurface(outside * sides / gap, gap, 0.0);
    }
    var face = SolidSurface(vec3f(0.0, sides.y, 0.0), past.y, 0.0);
    face = further_surface(face, SolidSurface(vec3f(sides.x, 0.0, 0.0), past.x, 0.0));
    return further_surface(face, SolidSurface(vec3f(0.0, 0.0, sides.z), past.z, 0.0));
}

fn round_surface(form: SolidForm, centre: vec3f, radius: f32) -> SolidSurface {
    let cap = form.half_size.y - form.straight;
    var radii = vec3f(form.half_size.x, cap, form.half_size.z) + radius;
    var p = centre;
    p.y -= clamp(p.y, -form.straight, form.straight);
    if (cap <= 0.0) {
        p.y = 0.0;
        radii.y = 1.0;
    }
    let unit = p / radii;
    return tangent_plane(length(unit) - 1.0, normalize_or(unit, vec3f(1.0, 0.0, 0.0)) / radii);
}

fn cone_surface(half_size: vec3f, p: vec3f) -> SolidSurface {
    let unit = p / half_size;
    let across = vec3f(unit.x, 0.0, unit.z);
    let outward = normalize_or(across, vec3f(0.0)) + vec3f(0.0, 0.5, 0.0);
    return tangent_plane(length(across) + (unit.y - 1.0) * 0.5, outward / half_size);
}

fn torus_surface(half_size: vec3f, p: vec3f, radius: f32, path: vec3f) -> SolidSurface {
    const NEAREST_AXIS = 1.0e-6;
    let tube = SKL_TORUS_TUBE + radius / max(half_size.x, half_size.z);
    let scale = vec3f(half_size.x, (half_size.y + radius) / tube, half_size.z);
    let unit = p / scale;
    let from_axis = max(length(unit.xz), NEAREST_AXIS);
    let inward = 1.0 - SKL_TORUS_RING / from_axis;
    let curvature = vec3f(inward, 1.0, inward);
    let from_ring = from_axis - SKL_TORUS_RING;
    let value = from_ring * from_ring + unit.y * unit.y - tube * tube;

    let gradient = 2.0 * unit * curvature / scale;
    let unit_path = path / scale;
    let bend = max(-dot(unit_path * curvature, unit_path), 0.0);
    var surface = tangent_plane(value, gradient);
    surface.bend = bend / max(length(gradient), SKL_SWEEP_TINY);
    return surface;
}

fn face_surface(half_size: vec3f, p: vec3f, normal: vec3f, reach: f32) -> SolidSurface {
    let gradient = normal * sides_of(p) / half_size;
    return tangent_plane(dot(gradient, p) - reach, gradient);
}

fn icosahedron_surface(half_size: vec3f, p: vec3f) -> SolidSurface {
    var normal = vec3f(SKL_ICOSAHEDRON_DIAGONAL);
    var surface = face_surface(half_size, p, normal, SKL_ICOSAHEDRON_INRADIUS);
    normal = vec3f(0.0, SKL_ICOSAHEDRON_LONG, SKL_ICOSAHEDRON_SHORT);
    for (var cycle = 0u; cycle < 3u; cycle++) {
        let face = face_surface(half_size, p, normal, SKL_ICOSAHEDRON_INRADIUS);
        surface = further_surface(surface, face);
        normal = normal.zxy;
    }
    return surface;
}

fn surface_near(form: SolidForm, centre: vec3f, radius: f32, path: vec3f) -> SolidSurface {
    let box = grown_surface(box_surface(form.half_size, centre), radius);
    var own = box;
    switch (form.kind) {
        case SKL_FORM_ROUND: {
            own = round_surface(form, centre, radius);
        }
        case SKL_FORM_CONE: {
            own = grown_surface(cone_surface(form.half_size, centre), radius);
        }
        case SKL_FORM_TORUS: {
            own = torus_surface(form.half_size, centre, radius, path);
        }
        case SKL_FORM_OCTAHEDRON: {
            own = grown_surface(face_surface(form.half_size, centre, vec3f(1.0), 1.0), radius);
        }
        case SKL_FORM_ICOSAHEDRON: {
            own = grown_surface(icosahedron_surface(form.half_size, centre), radius);
        }
        default: {}
    }
    return further_surface(box, own);
}
