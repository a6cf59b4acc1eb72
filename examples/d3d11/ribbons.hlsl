// Ribbons and glowing meshes: indexed triangles of skirl_vertex.
#include "particles.hlsli"

struct vertex {
    float3 position : POSITION;
    float fade : FADE;
    float4 color : COLOR;
    float2 uv : UV;
};

fragment vertex_main(vertex v) {
    fragment f;
    f.pixel = mul(projection, mul(view, float4(v.position, 1)));
    f.color = v.color;
    f.uv = v.uv;
    f.depth = f.pixel.w;
    f.fade = v.fade;
    f.tint_r = 0;
    f.tint_g = 0;
    f.tint_b = 0;
    return f;
}
