// The corners of the triangles that culling has left.
#include "stage/geometry/props.wgsl"
#include "stage/geometry/triangle_list.wgsl"

@group(0) @binding(3) var<storage, read> listed: TriangleList;
@group(0) @binding(4) var<uniform> draw: skl_prop_draw;

struct Corner {
    place: u32, // In the list.
    prop: u32,
    triangle: u32,
    vertex: u32,
    local: vec3f,
    clip: vec4f,
    over_floor: f32, // The mirror must not show what is under it.
}

fn corner_at(index: u32) -> Corner {
    let place = listed.spans[draw.number].x + index / 3u;
    let entry = listed.entries[place];
    let pose = pose_of(entry.x, draw);
    let vertex = corners_of(entry.y)[index % 3u];
    let local = local_position(vertex, pose);
    return Corner(place, entry.x, entry.y, vertex, local, clip_of(local, pose, draw),
                  placed(local, pose).y - draw.floor + SKL_FLAT_ON_FLOOR_METRES);
}
