#include "trial.h"

const char effects_scene[] =
    "environment { skybox: night }\n"
    "template Lit { color: red emissive: orange material: { roughness: 0.2 } }\n"
    "object Floor @collidable { geometry: plane scale: [9, 1, 9] material: stone }\n"
    "object Dune @collidable { geometry { heights: [[0, 1], [1, 0]] resolution: 4 } }\n"
    "object Gust { @wind(strength: 4) }\n"
    "object Sky { @rain(count: 20) }\n"
    "light Lamp { type: point position: [0, 3, 0] }\n"
    "particles Ash { max_particles: 64 autoplay: false emission { burst_count: 2 } }\n"
    "particles Sparks { max_particles: 64 emission { rate: 200 } size_over_life { values: [1, 0] "
    "}\n"
    "  sub_emitter { system: Ash trigger: birth } ribbon { width: 1 } }\n"
    "effect Puff { play { system: Ash count { base: 3 } } }\n"
    "group Jet { @path(points: [[0, 1, 0], [4, 2, 0], [4, 2, 4]], speed: 9, smooth: true)\n"
    "  object Body using Lit { geometry: cone @particle(rate: 90, max_particles: 64) } }\n"
    "object Posts { ...Lit geometry: cylinder instances { grid: [2, 1, 1] } }\n"
    "camera Shot { @keyframes(keys: [{ time: 0, position: [0, 2, 9] }, { time: 4, position: 3 }]) "
    "}\n"
    "cue { time: 0 effect: Puff }\n"
    "logic { on_start() { greet() } }\n";

const char fluid_scene[] =
    "object Pool { @fluid(particle_count: 200, max_particles: 260, whitewater: 0, show_tank: true) "
    "}\n"
    "object Tap { @inflow(velocity: [0, -2, 0]) position: [0, 0.8, 0] scale: 0.4 }\n"
    "object Plug { @drain position: [0, -0.5, 0] scale: 0.4 }\n"
    "cue { time: 0 push { outward: 1 } }\n";

const char bodies_scene[] =
    "particles Chips { max_particles: 64 autoplay: false emission { burst_count: 2 } }\n"
    "object Hook { position: [0, 4, 0] }\n"
    "object Ball { @physics(mass: 8) geometry: sphere position: [-2, 4, 0] scale: 0.6 }\n"
    "object Chain { @chain(length: 3, segments: 4, attach_start: Hook, attach_end: Ball) }\n"
    "object Wall { @destruction(fragment_count: 2, dust: 0, break_effect: Chips) position: 5 }\n"
    "object Flag { @cloth(resolution: 3, pin_corners: top) position: [0, 2, -3] }\n"
    "cue { time: 0 release: Flag }\n"
    "cue { time: 0 break: Wall }\n";
