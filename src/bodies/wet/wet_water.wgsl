// The twin of wet_water.h and wet_water.c.
#include "bodies/place.wgsl"
#include "bodies/wet/wet_shared.h"
#include "fields/berth.wgsl"

@group(0) @binding(2) var<storage, read_write> berth: Berth;
@group(0) @binding(3) var<storage, read_write> grid: array<atomic<i32>>;
@group(0) @binding(4) var<storage, read> page_table: array<u32>;

fn in_cells(base: vec3f, offset: vec3f) -> vec3f {
    return ((base - berth.basin.corner) + offset) / berth.basin.cell_size;
}

fn grid_size() -> vec3f {
    return vec3f(berth.basin.pages.xyz * SKL_BASIN_PAGE_SIDE);
}

// Its first word, or 0 if it has no page.
fn node_at(node: vec3u) -> u32 {
    const SIDE = SKL_BASIN_PAGE_SIDE;
    let pages = berth.basin.pages;
    let page = page_table[turn.given.x + dot(node / SIDE, vec3u(1u, pages.x, pages.x * pages.y))];
    let number = page * SIDE * SIDE * SIDE + dot(node % SIDE, vec3u(1u, SIDE, SIDE * SIDE));
    return select(4u * number, 0u, page < SKL_BASIN_FIRST_PAGE);
}

fn has_page(cells: vec3f) -> bool {
    return all(cells >= vec3f(1.0)) && all(grid_size() - cells > vec3f(1.0)) &&
           node_at(vec3u(cells)) != 0u;
}

// Four of the eight nodes round a place.
struct NodeLayer {
    nodes: vec4u,
    weights: vec4f,
}

fn node_layer(cells: vec3f, z: u32) -> NodeLayer {
    let first = vec3u(cells - 0.5) + vec3u(0u, 0u, z);
    let t = fract(cells - 0.5);
    let nodes = vec4u(node_at(first), node_at(first + vec3u(1u, 0u, 0u)),
                      node_at(first + vec3u(0u, 1u, 0u)), node_at(first + vec3u(1u, 1u, 0u)));
    let weights = vec2f(1.0 - t.x, t.x).xyxy * vec2f(1.0 - t.y, t.y).xxyy;
    return NodeLayer(nodes, select(weights * select(1.0 - t.z, t.z, z != 0u), vec4f(), nodes == vec4u()));
}

fn weighed(layer: NodeLayer, channel: u32) -> vec4f {
    let at = layer.nodes + channel;
    return layer.weights * vec4f(vec4i(atomicLoad(&grid[at.x]), atomicLoad(&grid[at.y]),
                                       atomicLoad(&grid[at.z]), atomicLoad(&grid[at.w])));
}

fn channel_sum(near: NodeLayer, far: NodeLayer, channel: u32) -> f32 {
    return dot(weighed(near, channel) + weighed(far, channel), vec4f(1.0));
}

struct Water {
    velocity: vec3f,
    cover: f32,
}

fn water_at(cells: vec3f) -> Water {
    if (!has_page(cells)) {
        return Water();
    }
    let near = node_layer(cells, 0u);
    let far = node_layer(cells, 1u);
    let mass = channel_sum(near, far, 3u);
    let momentum =
        vec3f(channel_sum(near, far, 0u), channel_sum(near, far, 1u), channel_sum(near, far, 2u));
    if (mass < 1.0) {
        return Water();
    }
    let spacing = berth.basin.spacing;
    return Water(berth.basin.fall + momentum * (berth.basin.top_speed / mass),
                 min(mass * spacing * spacing * spacing / berth.basin.mass_units, 1.0));
}

fn stir_node(node: u32, amount: vec3f) {
    let units = vec3i(round(amount));
    if (any(units != vec3i())) {
        atomicAdd(&grid[node], units.x);
        atomicAdd(&grid[node + 1u], units.y);
        atomicAdd(&grid[node + 2u], units.z);
    }
}

fn stir_layer(nodes: vec4u, masses: vec4f, change: vec3f) {
    stir_node(nodes.x, change * masses.x);
    stir_node(nodes.y, change * masses.y);
    stir_node(nodes.z, change * masses.z);
    stir_node(nodes.w, change * masses.w);
}

fn stir_water(cells: vec3f, impulse: vec3f) {
    if (!has_page(cells)) {
        return;
    }
    let near = node_layer(cells, 0u);
    let far = node_layer(cells, 1u);
    let near_masses = weighed(near, 3u);
    let far_masses = weighed(far, 3u);
    let mass = max(dot(near_masses + far_masses, vec4f(1.0)), 1.0);
    let scale = berth.basin.mass_units / (berth.basin.particle_mass * berth.basin.top_speed * mass);
    let change = clamp(impulse * scale, vec3f(-1.0), vec3f(1.0));
    stir_layer(near.nodes, near_masses, change);
    stir_layer(far.nodes, far_masses, change);
}

fn depth_share(cover: f32) -> f32 {
    return max((cover - SKL_DRY_COVER) / (SKL_SUNK_COVER - SKL_DRY_COVER), 0.0);
}

fn water_lift(water: Water, volume: f32) -> vec3f {
    let sunk = min(depth_share(water.cover), 1.0);
    return tick.gravity * (-sunk * volume * berth.basin.density * berth.basin.seconds);
}

fn water_drag(water: Water, hindrance: skl_hindrance, velocity: vec3f, give: f32) -> vec3f {
    let flow = water.velocity - velocity;
    let cell = berth.basin.cell_size;
    let ram = berth.basin.density * (length(flow) + SKL_CREEPING_SPEED);
    let viscous = 4.0 * berth.basin.viscosity * hindrance.area / cell;
    let most = SKL_MOST_DRAGGED * berth.basin.density * cell * cell * cell;
    let wanted = (ram * vec2f(hindrance.along, hindrance.across) + viscous) * berth.basin.seconds;
    var masses = water.cover * min(wanted, vec2f(most));
    masses /= 1.0 + masses * give;
    return flow * masses.y + hindrance.axis * ((masses.x - masses.y) * dot(flow, hindrance.axis));
}

fn is_wall(piece: skl_piece, density: f32) -> bool {
    let cell = berth.basin.cell_size;
    let excess = piece.mass / berth.basin.density - piece.mass / density;
    let would_hang = piece.inverse_mass > 0.0 && excess > 0.0 &&
                     excess < SKL_BREAKING_HEAD * cell * piece.radius * piece.radius;
    return piece.radius > select(SKL_LEAST_WALL, SKL_LEAST_SINKING_WALL, would_hang) * cell;
}

fn take_berth_sums(at: u32) -> vec4i {
    let sums = vec4u(berth_word(at), berth_word(at + 1u), berth_word(at + 2u), berth_word(at + 3u));
    if (any(sums != vec4u())) {
        set_berth_words(at, vec4u());
    }
    return vec4i(sums);
}
