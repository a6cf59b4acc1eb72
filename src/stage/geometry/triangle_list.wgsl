// The triangles that culling has left. A draw finds its own here, since on Direct3D the first
// vertex of an indirect draw reaches a shader only if the host's WebGPU validates such draws.
#include "stage/geometry/geometry_shared.h"

struct TriangleList {
    spans: array<vec2u, SKL_MAX_PROP_DRAWS>, // Each draw's first, and the one after its last.
    entries: array<vec2u>,                   // A prop and a triangle.
}
