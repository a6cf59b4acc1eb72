// All that Skirl's lists need: two vertex shaders and one fragment shader.
#ifdef VERTEX
uniform mat4 to_clip;
layout(location = 0) in vec4 position_and_fade;
layout(location = 1) in vec4 own_color;
layout(location = 2) in vec4 uv_and_reach;
layout(location = 3) in vec3 right;
layout(location = 4) in vec3 up;
layout(location = 5) in mat3 own_tints;
out vec4 color;
out vec2 uv;
out float fade;
flat out mat3 tints;

void main() {
#ifdef SPRITES
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    gl_Position = to_clip * vec4(position_and_fade.xyz + corner.x * right + corner.y * up, 1.0);
    uv = uv_and_reach.xy + corner * uv_and_reach.zw;
    tints = own_tints;
#else
    gl_Position = to_clip * vec4(position_and_fade.xyz, 1.0);
    uv = uv_and_reach.xy;
    tints = mat3(0.0);
#endif
    color = own_color;
    fade = position_and_fade.w;
}

#else
uniform sampler2D atlas, depths;
uniform mat4 projection;
in vec4 color;
in vec2 uv;
in float fade;
flat in mat3 tints;
out vec4 pixel;

void main() {
    vec4 texel = texture(atlas, uv);
    pixel = max(color * texel.a + vec4(tints * texel.rgb, 0.0), 0.0);
#ifndef SOLIDS
    float stored = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r * 2.0 - 1.0;
    float scene_depth = projection[3][2] / (stored + projection[2][2]);
    pixel *= clamp((scene_depth - 1.0 / gl_FragCoord.w) * fade, 0.0, 1.0);
#endif
}
#endif
