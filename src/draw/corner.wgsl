// A sprite's corners for hardware raster. The including shader binds `order` and `sprites`.
#include "draw/sprite.wgsl"
#include "gpu/sort.wgsl"

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) place: vec4u,
    @location(1) @interpolate(flat, either) depth: vec4f,
    @location(2) @interpolate(flat, either) surface: vec4u,
}

// Vertices run back to front from the sprite before `end`. The target's edges lie at the pixels
// `origin` and `origin + size` of the view.
fn corner_at(vertex: u32, end: u32, origin: vec2f, size: vec2f) -> Corner {
    let sprite = sprites[order.items[end - 1u - vertex / SPRITE_VERTICES].y];
    // Two triangles of a strip: corners 0 1 2 and 1 2 3.
    let strip = vertex % 3u + vertex % SPRITE_VERTICES / 3u;
    let uv = vec2f(vec2u(strip % 2u, strip / 2u)) * 2.0 - 1.0;
    let w = 1.0 + view.camera.perspective * dot(sprite.depth.yz, uv);
    let offset = dual(sprite_matrix(sprite)) * uv * MATRIX_SCALE;
    let scaled = (sprite_centre(sprite) - origin) * w + offset;
    let clip = (scaled * 2.0 / size - w) * vec2f(1.0, -1.0);
    return Corner(vec4f(clip, 0.5 * w, w), sprite.place, sprite.depth, sprite.surface);
}

fn sprite_of(corner: Corner) -> skl_sprite {
    return skl_sprite(corner.place, corner.depth, corner.surface);
}
