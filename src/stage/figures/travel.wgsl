// How far a vertex of a body has moved since the frame before. See travel_shared.h.
#include "draw/figure.wgsl"
#include "stage/figures/travel_shared.h"

@group(0) @binding(10) var travels: texture_2d<f32>;

fn travel_texel(owner: u32, which: u32) -> vec4f {
    let row = owner / SKL_TRAVELS_IN_A_ROW;
    let is_rigid = FORM == SKL_FIGURE_PIECES || FORM == SKL_FIGURE_PRIMITIVE;
    let y = select(row, textureDimensions(travels).y - 1u - row, is_rigid);
    return textureLoad(travels, vec2u(2u * (owner % SKL_TRAVELS_IN_A_ROW) + which, y), 0);
}

fn owner_travel(owner: u32) -> vec3f {
    return travel_texel(owner, 0u).xyz;
}

fn skin_travel(place: FigurePlace) -> vec3f {
    let spot = skin_spot(place.figure, place.item, place.vertex);
    return mat3x3f(owner_travel(spot.particles.x), owner_travel(spot.particles.y),
                   owner_travel(spot.particles.z)) * spot.weights;
}

fn rigid_travel(point: FigurePoint, piece: u32) -> vec3f {
    let lever = (point.local - poses[piece].pivot) * poses[piece].scale;
    return owner_travel(piece) + rotate(point.rotation, lever) - rotate(travel_texel(piece, 1u), lever);
}

// By its place along its segment.
fn rope_travel(point: FigurePoint, place: FigurePlace) -> vec3f {
    let segment = segment_of(place.figure, place.item);
    let along = dot(point.position - batch.origin - segment.start, segment.chord) /
                max(dot(segment.chord, segment.chord), 1.0e-12);
    return mix(owner_travel(segment.ends.x), owner_travel(segment.ends.y), along);
}

// It is posed again as it was, limbs and all.
fn agent_travel(point: FigurePoint, agent: u32) -> vec3f {
    let first = travel_texel(agent, 0u);
    let second = travel_texel(agent, 1u);
    let gait = Gait(particle_at(agent, batch.fraction) - first.xyz, shown[agent].radius, second.xyz,
                    second.w, first.w);
    let corner = Corner(point.local, 0u, point.axis, point.ids.w, vec2f());
    let before = posed_agent(point.ids.x, point.ids.y, corner, point.ids.z, gait);
    return point.position - (before.position + batch.origin);
}

fn figure_travel(point: FigurePoint, index: u32) -> vec3f {
    let owner = figures[point.ids.x].first_owner + point.ids.y;
    switch FORM {
        case SKL_FIGURE_SKIN: { return skin_travel(figure_place(index)); }
        case SKL_FIGURE_ROPE, SKL_FIGURE_CHAIN: { return rope_travel(point, figure_place(index)); }
        case SKL_FIGURE_GRAINS: { return owner_travel(owner); }
        case SKL_FIGURE_WALKERS, SKL_FIGURE_BIRDS: { return agent_travel(point, owner); }
        default: { return rigid_travel(point, owner); }
    }
}
