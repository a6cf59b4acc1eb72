// The twin of piece_core.c. The including shader binds `pieces`, `bodies` and `hulls`.
#include "bodies/rigid/piece_pass.wgsl"

struct Core {
    centre: vec3f,
    kind: u32,
    rotation: vec4f,
    size: vec3f,
    rounding: f32,
    scale: f32,
    rows: u32,
    plane_count: u32,
    sample_count: u32,
}

struct Side {
    normal: vec3f,
    count: u32,
    corners: array<vec3f, SKL_FACE_CORNERS>,
}

const FAR = 3.0e38;

fn signs_of(value: vec3f) -> vec3f {
    return select(vec3f(1.0), vec3f(-1.0), value < vec3f());
}

fn unit_axis(axis: u32) -> vec3f {
    return vec3f(vec3u(0u, 1u, 2u) == vec3u(axis));
}

fn core_size(half_size: vec3f, rounding: f32) -> vec3f {
    let least = vec3f((1.0 + SKL_LEAST_CORE) * rounding);
    return select(half_size - rounding, vec3f(), half_size < least);
}

fn core_of(index: u32, centre: vec3f) -> Core {
    let piece = &pieces[index];
    let scale = (*piece).scale;
    let is_listed = (*piece).core == SKL_CORE_HULL || (*piece).sample_count <= 2u;
    return Core(centre, (*piece).core, (*piece).rotation,
                core_size((*piece).half_size, (*piece).rounding) * scale, (*piece).rounding * scale,
                scale, bodies[(*piece).body].first[SKL_PER_HULL_ROW] + (*piece).first_plane,
                (*piece).plane_count, select(SKL_PLAIN_SAMPLES, (*piece).sample_count, is_listed));
}

fn rim_toward(core: Core, toward: vec3f) -> vec3f {
    let rim = vec3f(toward.x, 0.0, toward.z) * core.size;
    let size = length(rim);
    return select(unit_axis(0u), rim / max(size, 1.0e-20), size > 1.0e-4 * core.size.x);
}

fn core_sample(core: Core, index: u32, toward: vec3f) -> vec3f {
    if (core.kind == SKL_CORE_HULL) {
        return hulls[core.rows + core.plane_count + index].xyz * core.scale;
    }
    var unit = select(vec3f(1.0), vec3f(-1.0), (vec3u(index) & vec3u(2u, 1u, 4u)) != vec3u());
    if (core.kind == SKL_CORE_DRUM) {
        let rim = rim_toward(core, toward) * unit.x;
        unit = select(vec3f(rim.x, unit.y, rim.z), vec3f(-rim.z, unit.y, rim.x), unit.z < 0.0);
    }
    return unit * core.size;
}

fn core_support(core: Core, toward: vec3f) -> vec3f {
    let own = rotate(quat_inverse(core.rotation), toward);
    var point = signs_of(own) * core.size;
    if (core.kind == SKL_CORE_DRUM) {
        point = rim_toward(core, own) * core.size + vec3f(0.0, point.y, 0.0);
    } else if (core.kind == SKL_CORE_HULL) {
        // Four at a time, so that their loads overlap.
        let last = core.rows + core.plane_count + core.sample_count - 1u;
        var most = -FAR;
        for (var row = core.rows + core.plane_count; row <= last; row += 4u) {
            let four = mat4x3f(hulls[row].xyz, hulls[min(row + 1u, last)].xyz,
                               hulls[min(row + 2u, last)].xyz, hulls[min(row + 3u, last)].xyz);
            let reach = own * four;
            let halves = max(reach.xz, reach.yw);
            let best = select(select(four[0], four[1], reach.y > reach.x),
                              select(four[2], four[3], reach.w > reach.z), halves.y > halves.x);
            point = select(point, best * core.scale, max(halves.x, halves.y) > most);
            most = max(most, max(halves.x, halves.y));
        }
    }
    return core.centre + rotate(core.rotation, point);
}

fn separation(core: Core, other: Core, normal: vec3f) -> f32 {
    return dot(normal, core_support(core, -normal) - core_support(other, normal));
}

fn box_side(core: Core, own: vec3f, side: ptr<function, Side>) {
    let lean = abs(own);
    let axis = select(select(2u, 0u, lean.x >= lean.z), 1u, lean.y >= max(lean.x, lean.z));
    let along = unit_axis(axis);
    let normal = along * signs_of(own);
    (*side).normal = normal;
    (*side).count = 4u;
    (*side).corners[0] = (normal + along.zxy + along.yzx) * core.size;
    (*side).corners[1] = (normal + along.zxy - along.yzx) * core.size;
    (*side).corners[2] = (normal - along.zxy - along.yzx) * core.size;
    (*side).corners[3] = (normal - along.zxy + along.yzx) * core.size;
}

fn drum_side(core: Core, own: vec3f, side: ptr<function, Side>) {
    var rim = rim_toward(core, own);
    if (abs(own.y) > SKL_CAP_COSINE && core.size.x > 0.0 && core.size.z > 0.0) {
        (*side).normal = UP * signs_of(own);
        (*side).count = SKL_FACE_CORNERS;
        for (var i = 0u; i < SKL_FACE_CORNERS; i++) {
            (*side).corners[i] = (rim + (*side).normal) * core.size;
            rim = vec3f(rim.x - rim.z, 0.0, rim.x + rim.z) * sqrt(0.5);
        }
        return;
    }
    (*side).normal = normalize_or(vec3f(own.x, 0.0, own.z), unit_axis(0u));
    (*side).count = select(1u, 2u, core.size.y > 0.0);
    (*side).corners[0] = (rim + UP) * core.size;
    (*side).corners[1] = (rim - UP) * core.size;
}

fn hull_side(core: Core, own: vec3f, side: ptr<function, Side>) {
    let lists = core.rows + core.plane_count + core.sample_count;
    var best = 0u;
    var most = -FAR;
    for (var i = 0u; i < core.plane_count; i++) {
        let facing = select(-2.0, dot(own, hulls[core.rows + i].xyz), hulls[lists + i].x > 0.0);
        best = select(best, i, facing > most);
        most = max(facing, most);
    }
    let words = vec4u(hulls[lists + best]);
    (*side).normal = hulls[core.rows + best].xyz;
    var count = 0u;
    for (; count < SKL_FACE_CORNERS; count++) {
        let corner = (words[count / 2u] >> (count % 2u * SKL_CORNER_BITS)) & SKL_CORNER_MASK;
        if (corner == 0u) {
            break;
        }
        (*side).corners[count] = core_sample(core, corner - 1u, own);
    }
    (*side).count = count;
}

fn core_side(core: Core, toward: vec3f, side: ptr<function, Side>) {
    let own = rotate(quat_inverse(core.rotation), toward);
    if (core.kind == SKL_CORE_BOX) {
        box_side(core, own, side);
    } else if (core.kind == SKL_CORE_DRUM) {
        drum_side(core, own, side);
    } else {
        hull_side(core, own, side);
    }
    (*side).normal = rotate(core.rotation, (*side).normal);
    for (var i = 0u; i < (*side).count; i++) {
        (*side).corners[i] = core.centre + rotate(core.rotation, (*side).corners[i]);
    }
}
