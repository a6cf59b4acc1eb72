#include "effects/definition_rows.h"

#define DESC(field) offsetof(skl_particles_draft, desc.field)
#define DRAFT(field) offsetof(skl_particles_draft, field)
#define SAID(key) .said_offset = DRAFT(said.key)
#define PART(field) offsetof(skl_effect_draft, desc.parts[0].field)

/* Limits and their unit. */
#define SHARE 0, 1, NULL
#define LENGTH 0, SKL_MAX_LENGTH, "m"
#define OFFSET -SKL_MAX_LENGTH, SKL_MAX_LENGTH, "m"
#define SIZE 0, SKL_MAX_SIZE, "m"
#define SPEED -SKL_MAX_SPEED, SKL_MAX_SPEED, "m/s"
#define ACCELERATION -SKL_MAX_ACCELERATION, SKL_MAX_ACCELERATION, "m/s²"
#define SECONDS 0, SKIRL_MAX_LIFETIME, "s"
#define LIFETIME SKL_MIN_SECONDS, SKIRL_MAX_LIFETIME, "s"
#define PARTICLES 0, SKIRL_MAX_PARTICLES, NULL
#define RATE 0, 1.0e9, "1/s"
#define DAMPING 0, 1000, "1/s"
#define HALF_ANGLE 0, 180, "°"
#define SPIN -1.0e5, 1.0e5, "°/s"
#define FACTOR 0, 1000, NULL
#define SIGNED_FACTOR -100, 100, NULL

#define SPELLING (SKL_SCENE_ONLY | SKL_NO_DEFAULT)

_Static_assert(SKIRL_MAX_KEYS == SKL_MAX_ROW_VALUES, "a curve's keys are one row's values");

static const skl_choice overflows[] = {
    {"replace", SKIRL_OVERFLOW_REPLACE}, {"drop", SKIRL_OVERFLOW_DROP}, {0}};

static const skl_choice budgets[] = {{"rate", SKIRL_BUDGET_RATE},
                                     {"rain", SKIRL_BUDGET_RAIN},
                                     {"fog", SKIRL_BUDGET_FOG},
                                     {"burst", SKIRL_BUDGET_BURST},
                                     {0}};

static const skl_choice spaces[] = {{"world", false}, {"local", true}, {0}};

static const skl_choice easings[] = {{"linear", false}, {"bezier smooth", true}, {0}};

static const skl_choice sources[] = {{"volume base", false}, {"surface shell edge rim", true}, {0}};

static const skl_choice shapes[] = {{"point", SKIRL_SHAPE_POINT},
                                    {"sphere", SKIRL_SHAPE_SPHERE},
                                    {"hemisphere", SKIRL_SHAPE_HEMISPHERE},
                                    {"box cube", SKIRL_SHAPE_BOX},
                                    {"circle disc disk", SKIRL_SHAPE_CIRCLE},
                                    {"cone", SKIRL_SHAPE_CONE},
                                    {0}};

static const skl_choice triggers[] = {{"birth", SKIRL_TRIGGER_BIRTH},
                                      {"death", SKIRL_TRIGGER_DEATH},
                                      {"collision", SKIRL_TRIGGER_COLLISION},
                                      {0}};

static const skl_choice modes[] = {{"billboard point_sprite point sprite", SKIRL_RENDER_BILLBOARD},
                                   {"streak stretched_billboard stretched", SKIRL_RENDER_STREAK},
                                   {"horizontal horizontal_billboard", SKIRL_RENDER_HORIZONTAL},
                                   {"mesh", SKIRL_RENDER_MESH},
                                   {"none", SKIRL_RENDER_NONE},
                                   {0}};

static const skl_choice blends[] = {
    {"additive add", SKIRL_BLEND_ADDITIVE}, {"alpha normal alpha_blend", SKIRL_BLEND_ALPHA}, {0}};

static const skl_choice looks[] = {{"soft", SKIRL_LOOK_SOFT},
                                   {"disc", SKIRL_LOOK_DISC},
                                   {"spark", SKIRL_LOOK_SPARK},
                                   {"ring", SKIRL_LOOK_RING},
                                   {"puff", SKIRL_LOOK_PUFF},
                                   {"flame", SKIRL_LOOK_FLAME},
                                   {0}};

static const skl_choice meshes[] = {{"box cube", SKIRL_PRIMITIVE_BOX},
                                    {"octahedron", SKIRL_PRIMITIVE_OCTAHEDRON},
                                    {"icosahedron", SKIRL_PRIMITIVE_ICOSAHEDRON},
                                    {0}};

static const skl_row color_over_life[] = {
    {"colors gradient", SKL_COLORS, DESC(color_over_life.colors),
     "Up to 8 colours, which multiply the start colour.",
     .count_offset = DESC(color_over_life.count)},
    {"times", SKL_TIMES, DESC(color_over_life.times),
     "The share of life at which each stands. Evenly spaced without it.", SHARE,
     .count_offset = DESC(color_over_life.count), SAID(color_times)},
    {0}};

static const skl_row size_over_life[] = {
    {"values curve", SKL_NUMBERS, DESC(size_over_life.values),
     "Up to 8 factors, which multiply the start size.", FACTOR,
     .count_offset = DESC(size_over_life.count)},
    {"times", SKL_TIMES, DESC(size_over_life.times),
     "The share of life at which each stands. Evenly spaced without it.", SHARE,
     .count_offset = DESC(size_over_life.count), SAID(size_times)},
    {"smooth", SKL_BOOL, DESC(size_over_life.smooth), "Ease between keys."},
    {"mode", SKL_CHOICE, DRAFT(easing), "Sets `smooth`.", .flags = SPELLING, .choices = easings},
    {0}};

static const skl_row rotation_over_life[] = {
    {"angular_velocity", SKL_RANGE, DESC(angular_velocity),
     "The block's own key. Of three numbers, the largest counts.", SPIN, SPELLING},
    {"randomize", SKL_BOOL, DRAFT(spins_both_ways), "Spin either way, up to that fast."},
    {0}};

static const skl_row size[] = {
    {"start", SKL_RANGE, DESC(start_size), "`start_size`.", SIZE, SPELLING},
    {"end", SKL_NUMBER, DRAFT(size_end), "The diameter at death.", SIZE, SPELLING},
    {"min from", SKL_NUMBER, DESC(start_size.min), "One end of `start_size`.", SIZE, SPELLING},
    {"max to", SKL_NUMBER, DESC(start_size.max), "The other.", SIZE, SPELLING},
    {0}};

static const skl_row color[] = {
    {"start from", SKL_COLOR, DESC(start_color), "`start_color`.", .flags = SPELLING},
    {"end to", SKL_COLOR, DRAFT(color_end), "The colour at death.", .flags = SPELLING},
    {0}};

static const skl_row opacity[] = {
    {"start from", SKL_NUMBER, DRAFT(opacity), "Multiplies the start colour's.", SHARE, SPELLING},
    {"end to", SKL_NUMBER, DRAFT(opacity_end), "The same, at death.", SHARE, SPELLING},
    {0}};

static const skl_row inherit_velocity[] = {{"multiplier", SKL_NUMBER, DESC(velocity.inherit),
                                            "`velocity.inherit`.", SIGNED_FACTOR, SPELLING},
                                           {0}};

static const skl_row emission[] = {
    {"rate rate_over_time", SKL_NUMBER, DESC(emission.rate),
     "Particles a second. 10 if nothing else emits, or else 0.", RATE, SKL_NO_DEFAULT},
    {"rate_over_distance", SKL_NUMBER, DESC(emission.rate_over_distance),
     "Particles for each metre travelled.", 0, 1.0e6, "1/m"},
    {"burst_count burst", SKL_WHOLE, DESC(emission.burst_count), "Particles in a burst.",
     PARTICLES},
    {"burst_interval", SKL_NUMBER, DESC(emission.burst_interval),
     "Between bursts: at least 0.001, or 0 for one burst at the start.", SECONDS, SAID(interval)},
    {"duration", SKL_NUMBER, DESC(emission.duration), "Until emission stops; 0 is never.", SECONDS,
     SKL_FOREVER},
    {0}};

static const skl_row shape[] = {
    {"type", SKL_CHOICE, DESC(shape.type),
     "A circle lies across the launch direction; a cone is a circle that fans out.",
     .choices = shapes, SAID(shape)},
    {"radius", SKL_NUMBER, DESC(shape.radius), "Of a round shape.", LENGTH},
    {"angle", SKL_NUMBER, DESC(shape.angle), "A cone's half-angle; the wider of this and spread.",
     HALF_ANGLE, SKL_FULL_TURN},
    {"size scale", SKL_VECTOR, DESC(shape.size), "A box's full size.", LENGTH},
    {"offset", SKL_VECTOR, DESC(shape.offset), "From the instance.", OFFSET},
    {"surface", SKL_BOOL, DESC(shape.surface), "Only on the surface, or on a circle's rim."},
    {"emit_from", SKL_CHOICE, DRAFT(emit_from), "Sets `surface`.", .flags = SPELLING,
     .choices = sources},
    {0}};

static const skl_row velocity[] = {
    {"vector", SKL_VECTOR, DRAFT(launch),
     "The direction, and the speed if that is not said. One or two numbers are only a speed.",
     SPEED, SPELLING | SKL_UPRIGHT | SKL_HEADING, SAID(launch)},
    {"direction", SKL_VECTOR, DESC(velocity.direction),
     "Of any length, or a word such as `up`. `random` is every way.", -1.0e6, 1.0e6,
     .flags = SKL_HEADING | SKL_ANY_HEADING, SAID(direction)},
    {"speed", SKL_RANGE, DESC(velocity.speed),
     "At birth. One number leaves a range round it that another spelling, such as `start_speed`, "
     "gave.",
     SPEED, SKL_KEEPS_RANGE, SAID(speed)},
    {"min", SKL_NUMBER, DESC(velocity.speed.min), "One end of `speed`.", SPEED, SPELLING},
    {"max", SKL_NUMBER, DESC(velocity.speed.max), "The other.", SPEED, SPELLING},
    {"spread", SKL_NUMBER, DESC(velocity.spread),
     "Half-angle round the direction; 180 is every way.", HALF_ANGLE, SKL_FULL_TURN, SAID(spread)},
    {"rise", SKL_RANGE, DESC(velocity.rise),
     "If not zero, a splash: `speed` is across the direction, and this times it is along it.",
     SIGNED_FACTOR},
    {"radial", SKL_BOOL, DESC(velocity.radial), "Away from the shape's centre."},
    {"inherit", SKL_NUMBER, DESC(velocity.inherit),
     "The share of the instance's velocity that particles start with.", SIGNED_FACTOR},
    {0}};

static const skl_row force[] = {
    {"acceleration", SKL_VECTOR, DESC(force.acceleration), "Constant; one number is upward.",
     ACCELERATION, SKL_UPRIGHT},
    {"gravity_modifier", SKL_NUMBER, DESC(force.gravity_modifier), "Times the world's gravity.",
     SIGNED_FACTOR},
    {"drag", SKL_NUMBER, DESC(force.drag), "Speed through the air decays as exp(-drag t).",
     DAMPING},
    {"wind_response", SKL_NUMBER, DESC(force.wind_response),
     "How fast wind zones bring a particle to their speed.", DAMPING},
    {"gravity", SKL_VECTOR, DRAFT(gravity), "Added to `acceleration`.", ACCELERATION,
     SPELLING | SKL_UPRIGHT},
    {"wind", SKL_VECTOR, DRAFT(wind), "Added to `acceleration`.", ACCELERATION, SPELLING},
    {"turbulence", SKL_NUMBER, DRAFT(turbulence), "Added to `noise.strength`.", 0,
     SKL_MAX_ACCELERATION, "m/s²", SPELLING},
    {0}};

static const skl_row noise[] = {
    {"strength", SKL_NUMBER, DESC(noise.strength), "Root mean square; in m/s if it `carries`.", 0,
     SKL_MAX_ACCELERATION},
    {"frequency", SKL_NUMBER, DESC(noise.frequency),
     "It is sampled at frequency × position + scroll × time.", 0, 1000, "1/m"},
    {"scroll scroll_speed", SKL_VECTOR, DESC(noise.scroll), "One number scrolls along y.", -1000,
     1000, "1/s", SKL_UPRIGHT},
    {"octaves", SKL_WHOLE, DESC(noise.octaves), "Layers of finer detail.", 1, 4},
    {"carries", SKL_BOOL, DESC(noise.carries),
     "The noise is the velocity, in place of all forces but wind."},
    {0}};

static const skl_row collision[] = {
    {"enabled", SKL_BOOL, DESC(collision.enabled), "True once the module is named.",
     .flags = SKL_NO_DEFAULT},
    {"bounce restitution", SKL_NUMBER, DESC(collision.bounce),
     "The share of speed into the surface that comes back.", SHARE},
    {"dampen friction", SKL_NUMBER, DESC(collision.dampen),
     "The share of sideways speed lost at each contact.", SHARE},
    {"lifetime_loss", SKL_NUMBER, DESC(collision.lifetime_loss),
     "The share of its whole life that an impact costs.", SHARE},
    {"radius", SKL_NUMBER, DESC(collision.radius), "How far from a surface its centre stops.",
     SIZE},
    {"has_floor", SKL_BOOL, DESC(collision.has_floor),
     "A floor of its own, where no collider is under the instance."},
    {"floor", SKL_NUMBER, DESC(collision.floor), "That floor's height.", OFFSET},
    {0}};

static const skl_row sub_emitter[] = {
    {"system", SKL_NAME, DESC(sub_emitters[0].system), "The children's `particles` block."},
    {"trigger", SKL_CHOICE, DESC(sub_emitters[0].trigger), "When they are born.",
     .choices = triggers},
    {"count emit_count", SKL_WHOLE, DESC(sub_emitters[0].count), "Children each time.", 1, 1024},
    {"inherit_color", SKL_BOOL, DESC(sub_emitters[0].inherit_color),
     "Tint them with the parent's colour."},
    {"inherit_size", SKL_NUMBER, DESC(sub_emitters[0].inherit_size),
     "If not 0, their size is this share of the parent's.", 0, 100},
    {"inherit_velocity", SKL_NUMBER, DESC(sub_emitters[0].inherit_velocity),
     "The share of the parent's velocity that they gain.", SIGNED_FACTOR},
    {0}};

static const skl_row ambient[] = {
    {"enabled", SKL_BOOL, DESC(ambient.enabled), "True once the module is named.",
     .flags = SKL_NO_DEFAULT},
    {"count", SKL_WHOLE, DESC(ambient.count), "0 takes the tier's, by `budget`.", PARTICLES},
    {"seed", SKL_WHOLE, DESC(ambient.seed), "Of mulberry32; the world's is added.", 0, UINT32_MAX},
    {"radius", SKL_NUMBER, DESC(ambient.radius), "Of the cylinder.", 0.001, SKL_MAX_LENGTH, "m"},
    {"height", SKL_RANGE, DESC(ambient.height), "Its bottom and top, above the instance.", OFFSET},
    {"drift", SKL_NUMBER, DESC(ambient.drift), "The width of the range of x and z velocities.", 0,
     SKL_MAX_SPEED, "m/s"},
    {"vertical_from", SKL_NUMBER, DESC(ambient.vertical_from), "The y velocity at a draw of 0.",
     SPEED},
    {"vertical_to", SKL_NUMBER, DESC(ambient.vertical_to), "The y velocity at a draw of 1.", SPEED},
    {0}};

static const skl_row renderer[] = {
    {"mode render_mode", SKL_CHOICE, DESC(renderer.mode),
     "A streak lies along its velocity; a mesh is opaque and tumbles.", .choices = modes},
    {"blend blend_mode blending", SKL_CHOICE, DESC(renderer.blend), "Alpha is sorted.",
     .choices = blends, SAID(blend)},
    {"look", SKL_CHOICE, DESC(renderer.look), "The procedural sprite.", .choices = looks},
    {"mesh", SKL_CHOICE, DESC(renderer.mesh), "For that mode.", .choices = meshes},
    {"intensity", SKL_NUMBER, DESC(renderer.intensity), "Multiplies the colour; above 1 it blooms.",
     0, 1.0e4, SAID(intensity)},
    {"softness", SKL_NUMBER, DESC(renderer.softness),
     "It fades over this share of its size in front of a surface.", FACTOR},
    {"max_size", SKL_NUMBER, DESC(renderer.max_size), "0 is no limit.", SIZE},
    {"length_scale", SKL_NUMBER, DESC(renderer.length_scale), "A streak's length, in sizes.", 0,
     1.0e4},
    {"speed_scale", SKL_NUMBER, DESC(renderer.speed_scale), "Times its speed, added to that.", 0,
     1000, "s"},
    {"stretch_along_path", SKL_BOOL, DESC(renderer.stretch_along_path),
     "Reaches its neighbours along a trail."},
    {"albedo", SKL_COLOR, DESC(renderer.albedo),
     "What it shows of lamps' light. Without it, its colour if that is alpha-blended.",
     .flags = SKL_NO_DEFAULT},
    {"glint", SKL_NUMBER, DESC(renderer.glint), "How much it twinkles in that, as drops do.",
     SHARE},
    {"material", SKL_NAME, DRAFT(material), "A name with \"additive\" in it sets `blend`.",
     .flags = SPELLING},
    {0}};

static const skl_row ribbon[] = {
    {"enabled", SKL_BOOL, DESC(ribbon.enabled), "True once the module is named.",
     .flags = SKL_NO_DEFAULT},
    {"width", SKL_NUMBER, DESC(ribbon.width), "Times the particles' size.", FACTOR},
    {"opacity", SKL_NUMBER, DESC(ribbon.opacity), "Times the particles' opacity.", FACTOR},
    {"lifetime", SKL_NUMBER, DESC(ribbon.lifetime),
     "In which it fades away; 0 is the shortest particle lifetime.", SECONDS},
    {0}};

static const skl_row light[] = {
    {"lumens", SKL_NUMBER, DESC(light.lumens),
     "Of each particle, times its colour, opacity and `size_over_life`.", 0, 1.0e7, "lm"},
    {"color colour", SKL_COLOR, DESC(light.color), "A filter over it."},
    {"decay", SKL_NUMBER, DESC(light.decay), "It falls as exp(-decay age) besides.", DAMPING},
    {"flicker", SKL_NUMBER, DESC(light.flicker), "How much it wavers.", SHARE},
    {"range", SKL_NUMBER, DESC(light.range), "0 is as far as it shows.", SIZE},
    {"radius", SKL_NUMBER, DESC(light.radius), "Within this it gets no brighter.", SIZE},
    {"max_lights", SKL_WHOLE, DESC(light.max_lights),
     "So many particles are lights by themselves. With 0, each instance is one.", 0,
     SKIRL_MAX_PARTICLE_LIGHTS},
    {0}};

static const skl_row particles[] = {
    {"max_particles max_count", SKL_WHOLE, DESC(max_particles),
     "The pool that all instances share. With 0 it holds from 16,384 to 4,194,304, as they need.",
     PARTICLES},
    {"overflow", SKL_CHOICE, DESC(overflow), "When it is full: the oldest goes, or the newest.",
     .choices = overflows},
    {"budget", SKL_CHOICE, DESC(budget), "Which of the tier's budgets applies.",
     .choices = budgets},
    {"lod", SKL_BOOL, DESC(lod), "Thin out on lower tiers."},
    {"local_space", SKL_BOOL, DESC(local_space), "Particles move and turn with their instance."},
    {"prewarm", SKL_NUMBER, DESC(prewarm), "Start as if already running for so long.", 0, 3600,
     "s"},
    {"report_impacts", SKL_BOOL, DESC(report_impacts), "Queue an event for each."},
    {"report_deaths", SKL_BOOL, DESC(report_deaths), "Queue an event for each."},
    {"lifetime start_lifetime life", SKL_RANGE, DESC(lifetime), "-1 is the longest.", LIFETIME,
     SKL_FOREVER},
    {"start_size", SKL_RANGE, DESC(start_size), "Diameter.", SIZE},
    {"start_color", SKL_COLOR, DESC(start_color), "An instance's colour replaces it."},
    {"start_rotation", SKL_RANGE, DESC(start_rotation), "About the line of sight.", -3600, 3600,
     "°"},
    {"angular_velocity", SKL_RANGE, DESC(angular_velocity), "Its spin.", SPIN},
    {"growth", SKL_NUMBER, DESC(growth), "Added to the diameter.", -1000, 1000, "m/s"},

    {"simulation_space space", SKL_CHOICE, DRAFT(space), "Sets `local_space`.", .flags = SPELLING,
     .choices = spaces},
    {"count particle_count", SKL_WHOLE, DRAFT(count),
     "Sets `max_particles` and, if nothing else emits, a rate that keeps so many alive.", PARTICLES,
     SPELLING},
    {"loop looping", SKL_BOOL, DRAFT(loops),
     "True, or `@looping`, lifts `duration`. False makes it a one-shot.", .flags = SPELLING,
     SAID(loop)},
    {"oneshot one_shot", SKL_BOOL, DRAFT(plays_once),
     "Also `@oneshot` or `@burst`. A `count` is one burst, and a rate stops after `duration`, or "
     "else 5 s.",
     .flags = SPELLING, SAID(loop)},
    {"color_start", SKL_COLOR, DRAFT(color_start), "With `color_end`, a gradient of two colours.",
     .flags = SPELLING},
    {"lifetime_min", SKL_NUMBER, DESC(lifetime.min), "One end of `lifetime`.", LIFETIME, SPELLING},
    {"lifetime_max", SKL_NUMBER, DESC(lifetime.max), "The other.", LIFETIME, SPELLING},
    {"speed_min", SKL_NUMBER, DESC(velocity.speed.min), "One end of `velocity.speed`.", SPEED,
     SPELLING},
    {"speed_max", SKL_NUMBER, DESC(velocity.speed.max), "The other.", SPEED, SPELLING},

    {"size particle_size", SKL_MODULE, .help = "Diameter at birth and death.",
     .flags = SKL_SCENE_ONLY, .rows = size},
    {"color colour", SKL_MODULE, .help = "Colour at birth and death.", .flags = SKL_SCENE_ONLY,
     .rows = color},
    {"opacity", SKL_MODULE, .help = "Opacity at birth and death.", .flags = SKL_SCENE_ONLY,
     .rows = opacity},
    {"color_over_life color_over_lifetime", SKL_MODULE, .help = "Colour as a particle ages.",
     .rows = color_over_life, .skipped = "mode"},
    {"size_over_life size_over_lifetime", SKL_MODULE, .help = "Size as a particle ages.",
     .rows = size_over_life},
    {"rotation_over_life rotation_over_lifetime", SKL_MODULE, .help = "Spin.",
     .flags = SKL_SCENE_ONLY, .rows = rotation_over_life},
    {"emission", SKL_MODULE, .help = "When particles are born.", .rows = emission},
    {"shape emitter_shape", SKL_MODULE, .help = "Where they are born.", .rows = shape},
    {"velocity initial_velocity", SKL_MODULE, .help = "How they are launched.", .rows = velocity,
     .skipped = "randomize"},
    {"inherit_velocity", SKL_MODULE, .help = "Motion taken from the emitter.",
     .flags = SKL_SCENE_ONLY, .rows = inherit_velocity, .skipped = "mode"},
    {"force", SKL_MODULE, .help = "What pushes them.", .rows = force},
    {"noise", SKL_MODULE, .help = "Curl noise.", .rows = noise, .skipped = "quality"},
    {"collision", SKL_MODULE, .help = "Swept collision with colliders.", .flags = SKL_SWITCHED,
     .rows = collision, .skipped = "type"},
    {"sub_emitters sub_emitter", SKL_MODULE, .help = "Children. Up to 4 blocks.",
     .count_offset = DRAFT(sub_emitter_count), .rows = sub_emitter,
     .repeats = SKIRL_MAX_SUB_EMITTERS, .stride = sizeof(skirl_sub_emitter)},
    {"ambient", SKL_MODULE,
     .help = "A fixed number of particles in an upright cylinder, in place of emission, shape, "
             "velocity and lifetime.",
     .flags = SKL_SWITCHED, .rows = ambient},
    {"renderer", SKL_MODULE, .help = "How they are drawn.", .rows = renderer,
     .skipped = "sort_mode alignment texture"},
    {"ribbon", SKL_MODULE, .help = "A band through an instance's particles, in order of birth.",
     .flags = SKL_SWITCHED, .rows = ribbon},
    {"light lights", SKL_MODULE, .help = "Light that they cast.", .rows = light},
    {0}};

static const skl_shortcut shortcuts[] = {
    {"size_start", "size", "start"},
    {"size_end end_size", "size", "end"},
    {"size_min", "size", "min"},
    {"size_max", "size", "max"},
    {"color_end end_color", "color", "end"},
    {"opacity_start start_opacity", "opacity", "start"},
    {"opacity_end end_opacity", "opacity", "end"},
    {"rate emit_rate emission_rate rate_over_time spawn_rate", "emission", "rate"},
    {"rate_over_distance", "emission", "rate_over_distance"},
    {"burst_count burst", "emission", "burst_count"},
    {"burst_interval", "emission", "burst_interval"},
    {"duration", "emission", "duration"},
    {"emitter_radius radius", "shape", "radius"},
    {"emitter_angle", "shape", "angle"},
    {"emitter_size", "shape", "size"},
    {"direction", "velocity", "direction"},
    {"speed start_speed initial_speed", "velocity", "speed"},
    {"spread cone_angle spread_angle", "velocity", "spread"},
    {"gravity_modifier gravity_scale", "force", "gravity_modifier"},
    {"gravity", "force", "gravity"},
    {"drag", "force", "drag"},
    {"wind_response", "force", "wind_response"},
    {"turbulence", "force", "turbulence"},
    {"mode render_mode", "renderer", "mode"},
    {"blend blend_mode blending", "renderer", "blend"},
    {"look", "renderer", "look"},
    {"intensity emissive_intensity", "renderer", "intensity"},
    {0}};

const skl_row skl_particles_module = {
    "particles",
    SKL_MODULE,
    .help = "One kind of particle. Also spelt `emitter`, `vfx` and `particle_system`.",
    .rows = particles,
    .shortcuts = shortcuts,
    .skipped = "trails texture_sheet texture sorting sort_mode"};

static const skl_row part_count[] = {
    {"base", SKL_WHOLE, PART(count_base), "`count_base`.", PARTICLES, SPELLING},
    {"per_power", SKL_NUMBER, PART(count_per_power), "`count_per_power`.", PARTICLES, SPELLING},
    {"max", SKL_WHOLE, PART(count_max), "`count_max`.", PARTICLES, SPELLING},
    {0}};

static const skl_row part[] = {
    {"system", SKL_NAME, PART(system), "A `particles` block."},
    {"count_base", SKL_WHOLE, PART(count_base),
     "One burst of base + round(per_power × power) replaces the system's emission.", PARTICLES},
    {"count_per_power", SKL_NUMBER, PART(count_per_power), "More for each unit of power.",
     PARTICLES},
    {"count_max", SKL_WHOLE, PART(count_max), "0 is no limit.", PARTICLES},
    {"speed", SKL_RANGE, PART(speed), "If not zero, replaces the system's.", SPEED},
    {"color", SKL_COLOR, PART(color), "Replaces the start colour.", .flags = SKL_NO_DEFAULT},
    {"takes_color", SKL_BOOL, PART(takes_color), "An instance's colour replaces it in turn."},
    {"count", SKL_MODULE, .help = "The three counts.", .flags = SKL_SCENE_ONLY, .rows = part_count},
    {0}};

static const skl_row effect[] = {
    {"parts play", SKL_MODULE, .help = "One kind of particle in the group. Up to 8 blocks.",
     .count_offset = offsetof(skl_effect_draft, part_count), .rows = part,
     .repeats = SKIRL_MAX_PARTS, .stride = sizeof(skirl_part)},
    {0}};

const skl_row skl_effect_module = {
    "effect", SKL_MODULE, .help = "Several kinds of particle as one effect.", .rows = effect};
