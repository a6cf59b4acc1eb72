// The pixel shader of puffs and ribbons.
#include "camera.hlsli"

Texture2D atlas : register(t0);
Texture2D scene_depth : register(t1);
SamplerState trilinear : register(s0);

struct fragment {
    float4 pixel : SV_Position;
    float4 color : COLOR;
    float2 uv : UV;
    float depth : DISTANCE; // Along the view. A perspective projection leaves it in w.
    float fade : FADE;
    float3 tint_r : TINT0;
    float3 tint_g : TINT1;
    float3 tint_b : TINT2;
};

float4 pixel_main(fragment f) : SV_Target {
    // The atlas holds cover in alpha. Its other channels weigh the tints, which are sun and fire.
    float4 texel = atlas.Sample(trilinear, f.uv);
    float3 light = f.tint_r * texel.r + f.tint_g * texel.g + f.tint_b * texel.b;
    float4 color = f.color * texel.a + float4(light, 0);

    // A depth test with no hard edge: it fades out as it nears the game's own surface.
    float stored = scene_depth.Load(int3(f.pixel.xy, 0)).x;
    float surface = projection[2].w / (stored - projection[2].z * projection[3].z);
    return color * saturate((surface - f.depth) * f.fade);
}
