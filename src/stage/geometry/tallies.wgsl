// What the three steps of culling hand on. Each splits a list into chunks, one for each workgroup,
// and keeps its order, so that ties of depth fall the same way whatever is left out.
#include "gpu/scan.wgsl"
#include "stage/geometry/geometry_shared.h"

struct PropChunk {
    batches: u32,
    draw: u32,
    span: vec2u, // Of the draw's sightings.
}

struct Tallies {
    prop_chunks: array<PropChunk, SKL_CULL_CHUNKS>,
    batch_chunks: array<vec2u, SKL_CULL_CHUNKS>,    // Triangles that are kept, and props.
    batch_starts: array<u32, SKL_CULL_CHUNKS + 1u>, // Of each chunk of props; then their end.
}

// Up to SKL_BATCH_TRIANGLES of one prop.
struct Batch {
    prop: u32,
    first_triangle: u32,
    kept: u32,   // A bit for each.
    before: u32, // Triangles that its chunk keeps before it.
}

@group(0) @binding(0) var<uniform> params: skl_cull_params;
@group(0) @binding(3) var<storage, read> draws: array<skl_prop_draw>;
@group(0) @binding(4) var<storage, read_write> tallies: Tallies;
