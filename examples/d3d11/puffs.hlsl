// Soft, lit puffs, and every other sprite: one instance for each skirl_sprite.
#include "particles.hlsli"

struct sprite {
    float2 corner : CORNER; // -1 or 1
    float3 position : POSITION;
    float fade : FADE;
    float4 color : COLOR;
    float2 uv : UV;
    float2 uv_reach : REACH;
    float3 right : RIGHT;
    float3 up : UP;
    float3 tint_r : TINT0;
    float3 tint_g : TINT1;
    float3 tint_b : TINT2;
};

fragment vertex_main(sprite s) {
    float3 position = s.position + s.corner.x * s.right + s.corner.y * s.up;
    fragment f;
    f.pixel = mul(projection, mul(view, float4(position, 1)));
    f.color = s.color;
    f.uv = s.uv + s.corner * s.uv_reach;
    f.depth = f.pixel.w;
    f.fade = s.fade;
    f.tint_r = s.tint_r;
    f.tint_g = s.tint_g;
    f.tint_b = s.tint_b;
    return f;
}
