// The game's own drawing: a tiled FLOOR, and the pass that brings the picture to the screen.
#ifdef VERTEX
uniform mat4 to_clip;
out vec2 place;

void main() {
    place = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
#ifdef FLOOR
    place *= 30.0;
    gl_Position = to_clip * vec4(place.x, 0.0, place.y, 1.0);
#else
    gl_Position = vec4(place, 0.0, 1.0);
#endif
}

#else
uniform sampler2D picture;
uniform vec3 sky, lines;
in vec2 place;
out vec4 pixel;

void main() {
#ifdef FLOOR
    vec2 width = max(fwidth(place), 0.01);
    vec2 seams = max(1.0 - abs(fract(place) - 0.5) / width, 0.0) * 0.01 / width;
    float lit = (0.07 + max(seams.x, seams.y)) * exp(-0.025 * dot(place, place));
    pixel = vec4(mix(sky, lines, lit), 1.0);
#else
    vec3 light = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
    pixel = vec4(pow(1.0 - exp(-1.4 * light), vec3(1.0 / 2.2)), 1.0);
#endif
}
#endif
