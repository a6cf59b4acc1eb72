// The twin of solids.h. The including shader declares `var<storage> colliders: array<vec4f>`.
#include "fields/sampled.wgsl"

fn solid_form(solid: u32) -> SolidForm {
    let size = colliders[solid + SKL_SOLID_HALF_SIZE];
    return SolidForm(size.xyz, size.w, u32(colliders[solid + SKL_SOLID_CENTRE].w));
}

fn solid_thickness(solid: u32) -> f32 {
    if (is_sampled(solid)) {
        return colliders[solid_grid(solid) + SKL_GRID_HALF_SIZE].w;
    }
    let half_size = solid_form(solid).half_size;
    return 2.0 * min(half_size.x, min(half_size.y, half_size.z));
}

fn solid_curvature(solid: u32) -> f32 {
    if (is_sampled(solid)) {
        return colliders[solid_grid(solid) + SKL_GRID_PER_METRE].w;
    }
    let form = solid_form(solid);
    let radius = (form.half_size.x + form.half_size.z) / 2.0;
    let of_rod = 0.5 * form.straight / (radius * (form.straight + radius));
    let of_form = select(3.0 / dot(form.half_size, vec3f(1.0)), of_rod, form.straight > 0.0);
    return select(of_form, 0.0, form.kind == SKL_FORM_BOX);
}

fn solid_surface(solid: u32, point: vec3f) -> SolidSurface {
    if (is_sampled(solid)) {
        return sampled_surface(solid, point, 0.0);
    }
    return surface_near(solid_form(solid), point, 0.0, vec3f());
}

fn from_solid_centre(solid: u32, origin: vec3f) -> vec3f {
    let near_origin = origin - colliders[solid + SKL_SOLID_CENTRE].xyz;
    return near_origin - colliders[solid + SKL_SOLID_CENTRE_ERROR].xyz;
}

// The first row of the next solid from `node` on whose leaf overlaps a box, or 0. Threads leave
// this loop together, so that those with a solid to test do it side by side.
fn next_solid(node: ptr<function, u32>, end: u32, low: vec3f, high: vec3f) -> u32 {
    var solid = 0u;
    while (solid == 0u && *node < end) {
        let least = colliders[*node];
        let greatest = colliders[*node + 1u];
        let apart = any((low > greatest.xyz) | (high < least.xyz));
        *node = select(*node + SKL_NODE_ROWS, u32(least.w), apart);
        solid = select(u32(greatest.w), 0u, apart);
    }
    return solid;
}

fn nodes_within(low: vec3f, high: vec3f) -> vec2u {
    let end = u32(colliders[0].x);
    var node = SKL_FIRST_NODE_ROW;
    var span = vec2u();
    while (next_solid(&node, end, low, high) != 0u) {
        span = vec2u(select(span.x, node - SKL_NODE_ROWS, span.y == 0u), node);
    }
    return span;
}

fn solid_spin(solid: u32) -> vec3f {
    let now = colliders[solid + SKL_SOLID_ROTATION];
    let before = colliders[solid + SKL_SOLID_ROTATION_BEFORE];
    let axis = before.w * now.xyz - now.w * before.xyz - cross(now.xyz, before.xyz);
    let twice = select(2.0, -2.0, dot(now, before) < 0.0);
    return axis * (twice * colliders[solid + SKL_SOLID_TRAVEL].w);
}

struct Nearness {
    normal: vec3f,
    gap: f32,
    velocity: vec3f,
    lever: vec3f,
}

fn solid_near(solid: u32, origin: vec3f, offset: vec3f, share: f32) -> Nearness {
    var near: Nearness;
    near.lever = from_solid_centre(solid, origin) + offset;
    var rotation = colliders[solid + SKL_SOLID_ROTATION];
    let travel = colliders[solid + SKL_SOLID_TRAVEL];
    if (travel.w > 0.0) {
        near.lever += travel.xyz * (1.0 - share);
        near.velocity = travel.xyz * travel.w + cross(solid_spin(solid), near.lever);
        rotation = quat_mix(colliders[solid + SKL_SOLID_ROTATION_BEFORE], rotation, share);
    }
    let local = rotate(quat_inverse(rotation), near.lever);
    let surface = solid_surface(solid, local);
    near.normal = rotate(rotation, surface.normal);
    near.gap = surface.gap;
    return near;
}
