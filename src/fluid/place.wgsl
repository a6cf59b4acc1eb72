// Where a particle is. The including shader binds `tick`.
#include "fluid/index_shared.h"

const LOW_WALL = SKL_BLOCK_INSET << SKL_CELL_BITS;

// As tick.h's skl_local_field.
struct LocalField {
    value: vec4f,
    along_x: vec4f,
    along_y: vec4f,
    along_z: vec4f,
}

// A particle is a vec4u: its position with its flags, and the bits of its strain.
fn position_of(particle: vec4u) -> vec3u {
    return particle.xyz & vec3u(SKL_POSITION_MASK);
}

fn is_gone(particle: vec4u) -> bool {
    return (particle.y & SKL_GONE_BIT) != 0u;
}

fn cells_of(position: vec3u) -> vec3f {
    return vec3f(vec3i(position)) * (1.0 / SKL_CELL_UNITS);
}

fn block_of(particle: vec4u) -> vec3u {
    return ((position_of(particle) - LOW_WALL) >> vec3u(SKL_CELL_BITS)) / SKL_PAGE_SIDE;
}

// A block has the number of its tile's first page.
fn page_number(page: vec3u) -> u32 {
    return page.x + tick.pages.x * (page.y + tick.pages.y * page.z);
}

fn page_of_tile(which: u32) -> vec3u {
    return (vec3u(which) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
}

fn round_small(value: vec4f) -> vec4u {
    return bitcast<vec4u>(value + SKL_ROUNDER) - SKL_ROUNDER_BITS;
}

fn unpack_block(packed: u32) -> vec3u {
    const SHIFTS = vec3u(0u, 1u, 2u) * SKL_BLOCK_BITS;
    return (vec3u(packed) >> SHIFTS) & vec3u((1u << SKL_BLOCK_BITS) - 1u);
}
