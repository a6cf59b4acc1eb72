// Walkers and birds, posed by the phase of their stride. A part of figure.wgsl.
#include "draw/figure_state.wgsl"
#include "draw/shape_shared.h"

// Angles are in radians, and lengths in the agent's radius.
const FULL_STRIDE_SPEED = 4.0; // A second.
const LEG_SWING = 0.6;
const KNEE_BEND = 0.42;
const ARM_SWING = 0.62;
const ELBOW_BEND = 0.3;
const ARM_SPREAD = 0.13;
const WALKER_LEAN = 0.07;
const WALKER_BOB = 0.2;
const HEIGHT_SPREAD = 0.16;
const WING_BEAT = 0.62;
const WING_LAG = 0.5; // For each radius along it.

// Swings the lower end of something forward.
fn swung(vector: vec3f, angle: f32) -> vec3f {
    return rotate(vec4f(-sin(0.5 * angle), 0.0, 0.0, cos(0.5 * angle)), vector);
}

// An agent faces along its z.
fn agent_point(figure: u32, agent: u32, corner: Corner, posed: mat2x3f, forward: vec3f,
               part: u32, gait: Gait) -> FigurePoint {
    let left = normalize_or(cross(vec3f(0.0, 1.0, 0.0), forward), vec3f(1.0, 0.0, 0.0));
    let axes = mat3x3f(left, cross(forward, left), forward);
    var point: FigurePoint;
    point.position = gait.place + axes * posed[0] * gait.radius;
    point.normal = axes * posed[1];
    point.local = corner.position;
    point.axis = corner.normal;
    point.ids = vec4u(figure, agent, part, corner.face);
    return point;
}

fn walker_point(figure: u32, agent: u32, corner: Corner, part: u32, gait: Gait) -> FigurePoint {
    let speed = gait.speed / max(gait.radius, 1.0e-9);
    let vigour = saturate(speed / FULL_STRIDE_SPEED);
    let side = sign(corner.position.x);
    let stride = vec2f(sin(TAU * gait.phase), cos(TAU * gait.phase));
    let is_leg = part == SKL_PART_LEG;
    let is_arm = part == SKL_PART_ARM;

    // A limb bends by turning more toward its end. A knee does so as its leg comes forward.
    let joint = vec3f(0.0, select(SKL_SHOULDER_HEIGHT, SKL_HIP_HEIGHT, is_leg), 0.0);
    let along = saturate((joint.y - corner.position.y) / SKL_HIP_HEIGHT);
    let lift = max(side * stride.y, 0.0);
    let leg = LEG_SWING * side * stride.x + KNEE_BEND * (lift * (1.3 - 2.0 * along) - 0.2 * along);
    let arm = 2.0 * ELBOW_BEND * along - ARM_SWING * side * stride.x;
    let angle = vigour * (f32(is_leg) * leg + f32(is_arm) * arm);
    var position = joint + swung(corner.position - joint, angle);
    position.x += f32(is_arm) * side * ARM_SPREAD * along * SKL_HIP_HEIGHT;
    position.z += vigour * WALKER_LEAN * (position.y - SKL_HIP_HEIGHT);
    position.y -= vigour * WALKER_BOB * stride.x * stride.x;

    let stature = 1.0 + HEIGHT_SPREAD * (random(figures[figure].seed, agent) - 0.7);
    let posed = mat2x3f(position * stature - vec3f(0.0, 1.0, 0.0), swung(corner.normal, angle));
    let forward = normalize_or(gait.heading * vec3f(1.0, 0.0, 1.0), vec3f(0.0, 0.0, 1.0));
    return agent_point(figure, agent, corner, posed, forward, part, gait);
}

// A beat runs out along the wing, and the body rides against it.
fn bird_point(figure: u32, agent: u32, corner: Corner, part: u32, gait: Gait) -> FigurePoint {
    let phase = TAU * gait.phase;
    let span = abs(corner.position.x);
    let raised = 0.12 + WING_BEAT * sin(phase - WING_LAG * span);
    let angle = select(0.0, raised * sign(corner.position.x), part == SKL_PART_WING);
    let turn = vec4f(0.0, 0.0, sin(0.5 * angle), cos(0.5 * angle));
    let position = rotate(turn, corner.position) - vec3f(0.0, 0.1 * sin(phase), 0.0);
    let forward = normalize_or(gait.heading, vec3f(0.0, 0.0, 1.0));
    return agent_point(figure, agent, corner, mat2x3f(position, rotate(turn, corner.normal)),
                       forward, part, gait);
}

fn posed_agent(figure: u32, agent: u32, corner: Corner, part: u32, gait: Gait) -> FigurePoint {
    if FORM == SKL_FIGURE_BIRDS {
        return bird_point(figure, agent, corner, part, gait);
    }
    return walker_point(figure, agent, corner, part, gait);
}
