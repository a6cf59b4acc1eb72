// The twin of piece_clip.c.
#include "bodies/rigid/piece_closest.wgsl"
#include "bodies/rigid/piece_spots.wgsl"

// Two outlines. Each cut reads one and writes the other.
var<private> outlines: array<vec3f, 2u * SKL_CLIPPED_CORNERS>;
var<private> outline_first: u32;
var<private> outline_count: u32;

fn cut(origin: vec3f, inward: vec3f, slack: f32) {
    let kept_first = SKL_CLIPPED_CORNERS - outline_first;
    var kept = 0u;
    var last = outlines[outline_first + outline_count - 1u];
    var last_depth = dot(inward, last - origin) + slack;
    for (var i = 0u; i < outline_count && kept + 2u <= SKL_CLIPPED_CORNERS; i++) {
        let corner = outlines[outline_first + i];
        let depth = dot(inward, corner - origin) + slack;
        if ((last_depth < 0.0) != (depth < 0.0)) {
            outlines[kept_first + kept] =
                last + (corner - last) * (last_depth / (last_depth - depth));
            kept++;
        }
        if (depth >= 0.0) {
            outlines[kept_first + kept] = corner;
            kept++;
        }
        last = corner;
        last_depth = depth;
    }
    outline_first = kept_first;
    outline_count = kept;
}

fn cut_to_side(side: ptr<function, Side>, normal: vec3f, slack: f32) {
    let first = (*side).corners[0];
    if ((*side).count == 2u) {
        let second = (*side).corners[1];
        let across = normalize_or(cross(normal, second - first), UP) * slack;
        (*side).corners[0] = first + across;
        (*side).corners[1] = second + across;
        (*side).corners[2] = second - across;
        (*side).corners[3] = first - across;
        (*side).count = 4u;
    }
    var area = 0.0;
    for (var i = 2u; i < (*side).count; i++) {
        area += dot(normal, cross((*side).corners[i - 1u] - (*side).corners[0],
                                  (*side).corners[i] - (*side).corners[0]));
    }
    let upright = select(normal, -normal, area < 0.0);
    for (var i = 0u; i < (*side).count && outline_count > 0u; i++) {
        let edge = (*side).corners[(i + 1u) % (*side).count] - (*side).corners[i];
        cut((*side).corners[i], normalize_or(cross(upright, edge), vec3f()), slack);
    }
}

fn spot_of(core: Core, other: Core, normal: vec3f, point: vec3f, other_point: vec3f) -> Spot {
    let lever = point - core.centre;
    return Spot(lever - normal * core.rounding,
                dot(normal, lever - other_point) - core.rounding - other.rounding,
                other_point - other.centre + normal * other.rounding, normal);
}

fn add_overlap(core: Core, other: Core, parting: vec3f) -> f32 {
    var face: Side;
    var met: Side;
    core_side(core, -parting, &met);
    core_side(other, parting, &face);
    let own_facing = -dot(met.normal, parting);
    var facing = dot(face.normal, parting);
    let is_others = facing + f32(min(face.count, 3u)) >= own_facing + f32(min(met.count, 3u));
    if (!is_others) {
        let own = met;
        met = face;
        face = own;
        facing = own_facing;
    }
    if (face.count < 2u || facing < SKL_LEAST_FACING) {
        return FAR;
    }
    let is_flush = face.count > 2u && facing > SKL_FLUSH_COSINE;
    let normal = select(parting, select(-face.normal, face.normal, is_others), is_flush);
    for (outline_count = 0u; outline_count < met.count; outline_count++) {
        outlines[outline_count] = met.corners[outline_count];
    }
    let on_face = face.corners[0];
    cut_to_side(&face, normal, SKL_CLIP_SLACK * spot_size);
    var least = FAR;
    for (var i = 0u; i < outline_count; i++) {
        let corner = outlines[outline_first + i];
        let foot =
            corner + normal * (dot(face.normal, on_face - corner) / dot(face.normal, normal));
        let spot = spot_of(core, other, normal, select(foot, corner, is_others),
                           select(corner, foot, is_others));
        add_spot(spot);
        least = min(least, spot.gap);
    }
    return least;
}

// It returns what parts them.
fn clip_cores(core: Core, other: Core, guess: vec3f) -> vec3f {
    let rounding = core.rounding + other.rounding;
    let closest = find_closest(core, other, spot_travel, guess, 1.3 * rounding + spot_margin);
    let gap = closest.separation - rounding;
    if (gap + min(dot(closest.normal, spot_travel), 0.0) <= spot_margin) {
        var witness = spot_of(core, other, closest.normal, closest.point, closest.other_point);
        witness.gap = gap;
        var led = core;
        led.centre = closest.lead;
        if (add_overlap(led, other, closest.normal) > gap + SKL_CLIP_SLACK * spot_size) {
            add_spot(witness);
        }
    }
    return closest.normal;
}
