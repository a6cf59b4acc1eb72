// The twin of piece.h. The including shader binds `bodies` and `hulls`.
#include "bodies/rigid/piece_motion.wgsl"
#include "fields/surface.wgsl"

// `planes` is the piece's first hull row.
fn piece_surface(piece: skl_piece, planes: u32, point: vec3f) -> SolidSurface {
    var surface = SolidSurface(UP, -piece.radius, 0.0);
    let unscaled = point / piece.scale;
    if (piece.form != SKL_NO_FORM) {
        let form = SolidForm(piece.half_size, piece.straight, piece.form);
        surface = surface_near(form, unscaled - piece.form_centre, 0.0, vec3f());
    }
    for (var i = 0u; piece.form == SKL_NO_FORM && i < piece.plane_count; i++) {
        let plane = hulls[planes + i];
        let gap = dot(plane.xyz, unscaled) - plane.w;
        surface = further_surface(surface, SolidSurface(plane.xyz, gap, 0.0));
    }
    surface.gap *= piece.scale;
    return surface;
}

// As solids.wgsl's Nearness.
struct PieceNearness {
    normal: vec3f,
    gap: f32,
    velocity: vec3f,
    lever: vec3f,
}

fn near_piece(piece: skl_piece, base: vec3f, offset: vec3f) -> PieceNearness {
    let lever = between(base, offset, piece.base, piece.offset);
    let planes = bodies[piece.body].first[SKL_PER_HULL_ROW] + piece.first_plane;
    let surface = piece_surface(piece, planes, rotate(quat_inverse(piece.rotation), lever));
    return PieceNearness(rotate(piece.rotation, surface.normal), surface.gap,
                         piece_velocity_at(piece, lever), lever);
}
