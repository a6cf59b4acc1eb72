// Triangles whose colours are lit already: the game's land, and Skirl's solid mesh particles.
#include "camera.hlsli"

struct fragment {
    float4 pixel : SV_Position;
    float4 color : COLOR;
};

fragment vertex_main(float3 position : POSITION, float4 color : COLOR) {
    fragment f;
    f.pixel = mul(projection, mul(view, float4(position, 1)));
    f.color = color;
    return f;
}

float4 pixel_main(fragment f) : SV_Target {
    return f.color;
}
