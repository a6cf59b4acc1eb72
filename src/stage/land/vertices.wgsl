// Vertices that a compute pass has placed.
#include "stage/land/seen_land.wgsl"

@group(0) @binding(1) var<storage> vertices: array<skl_land_vertex>;
