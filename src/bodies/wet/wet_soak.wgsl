// The twin of wet_soak.c, which has the reasoning.
#include "bodies/wet/wet_water.wgsl"

@group(0) @binding(5) var<storage, read> runs: array<skl_run>;
@group(0) @binding(6) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(7) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(8) var<storage, read_write> shown: array<skl_shown>;
@group(0) @binding(9) var<storage, read_write> wets: array<skl_wet>;

fn hindrance_of(body: u32, i: u32) -> skl_hindrance {
    let kind = bodies[body].kind;
    if (kind == SKL_SOFT) {
        return skl_hindrance(UP, 0.0, 0.0, 0.0, 0.0, 0.0);
    }
    let radius = shown[i].radius;
    let area = select(rests[i].area, TAU / 2.0 * radius * radius, kind == SKL_GRAINS);
    var drags = vec2f(SKL_LUMP_DRAG);
    drags = select(drags, SKL_CLOTH_DRAG * vec2f(1.0, SKL_SLIDING_DRAG), kind == SKL_CLOTH);
    drags = select(drags, SKL_ROPE_DRAG * vec2f(SKL_SLIDING_DRAG, 1.0), kind == SKL_ROPE) * area / 2.0;
    return skl_hindrance(shown[i].normal, drags.x, drags.y, area, rests[i].mass / bodies[body].density,
                         0.0);
}

fn lies_on_piece(cells: vec3f) -> bool {
    let nearness = f32(berth_word(marks_at(vec3u(cells)) + SKL_PIECE_MARK) >> SKL_MARK_SHIFT);
    return nearness > SKL_NEAREST_MARK - SKL_MARKS_PER_CELL * (SKL_PIECE_DEPTH + SKL_BACKING_GAP);
}

fn next_seeps(cells: vec3f, cover: f32, wetness: f32, seeps: u32) -> u32 {
    let is_drained = seeps == berth.basin.number && cover < SKL_DRAINED_COVER;
    if (is_drained || seeps > berth.basin.fluid_count) {
        return 0u;
    }
    if (seeps == 0u && wetness > SKL_SOAKED && cover > SKL_DRY_COVER) {
        let below = water_at(cells + normalize_or(tick.gravity, vec3f()) * SKL_SOUNDING).cover;
        return select(0u, berth.basin.number, below > SKL_AFLOAT_COVER || lies_on_piece(cells));
    }
    return seeps;
}

fn is_near_fluid(cells: vec3f) -> bool {
    var is_near = has_page(cells);
    for (var i = 0u; i < 8u && !is_near; i++) {
        let way = vec3f((vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
        is_near = has_page(cells + way * SKL_NEAR_FLUID);
    }
    return is_near;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count) {
        return;
    }
    let i = run.first + thread;
    let kind = bodies[run.body].kind;
    let cells = in_cells(shown[i].position, vec3f());
    let cover = water_at(cells).cover * f32(berth.basin.is_liquid);
    if (kind <= SKL_ROPE) {
        let soaking = bodies[run.body].mesh.absorbency * min(cover / SKL_DRY_COVER, 1.0);
        let undrying = f32(soaking > 0.0) / SKL_DRYING_SECONDS;
        shown[i].wetness = min(shown[i].wetness + (soaking + undrying) * tick.seconds, 1.0);
        wets[i].seeps = next_seeps(cells, cover, shown[i].wetness, wets[i].seeps);
    }
    let is_sealed = kind == SKL_SOFT || (kind == SKL_CLOTH && wets[i].seeps == 0u);
    wets[i].hindrance = hindrance_of(run.body, i);
    wets[i].mass = rests[i].mass;
    wets[i].sealed_area = select(0.0, rests[i].area, is_sealed);
    var seal = SKL_SEEPING;
    if (is_sealed) {
        seal = select(SKL_SEALED_AND_FAR, SKL_SEALED, is_near_fluid(cells));
    }
    set_berth_row(berth.basin.vertices + i * SKL_VERTEX_WORDS + SKL_VERTEX_PLACE, vec4f(cells, seal));
}
