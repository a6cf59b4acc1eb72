/* The keys of the traits that make an object solid or simulated. All fill one skl_body_keys. */
#include "scene/reader.h"

#include "base/alloc.h"

#define KEY(field) offsetof(skl_body_keys, field)
#define KEY_OF(kind, field) (KEY(kind) + offsetof(skirl_##kind##_desc, field))
#define MASS 1.0e9, "kg"
#define FORCE 0, SKL_MAX_MAGNITUDE, "N"
#define BODY_SIZE SKL_LEAST_BODY_SIZE, SKL_MOST_BODY_SIZE, "m"
#define WEIGHT 0, 100

static const skl_row surface_rows[] = {
    {"friction dynamic_friction", SKL_NUMBER, KEY(matter.material.friction),
     "While sliding. 0.3 for a rigid body, 0.6 for grains, else 0.5. A pair has the geometric "
     "mean.",
     0, 10},
    {"static_friction", SKL_NUMBER, KEY(matter.material.static_friction),
     "At rest. It is never less than `friction`.", 0, 10},
    {"restitution bounciness", SKL_NUMBER, KEY(matter.material.restitution),
     "0.3 for a collider or a rigid body, else 0. A pair has the greater.", SKL_SHARE},
    {"material_id", SKL_WHOLE, KEY(matter.material.id), "A number that events give back.", 0,
     16777215},
    {0}};

const skl_row skl_contact_module = {
    "contact", SKL_MODULE,
    .help = "Colliders and bodies take these, in any of their traits or beside them. Effects' "
            "particles use their own `dampen` and `bounce`.",
    .rows = surface_rows, .skipped = "friction_combine bounce_combine"};

static const skl_row matter_rows[] = {
    {"mass", SKL_NUMBER, KEY(matter.mass),
     "In all. Without it, 1; chains and grains have their density's. 0 makes `@physics` static.", 0,
     MASS},
    {"density", SKL_NUMBER, KEY(matter.density),
     "Gives the mass instead. Of cloth it is the fibres', 1500 without it, and decides only "
     "whether it sinks.",
     1, 1.0e5, "kg/m³"},
    {"velocity initial_velocity linear_velocity", SKL_VECTOR, KEY(matter.velocity),
     "At the start. It turns with the object's groups.", SKL_SPEED, SKL_UPRIGHT},
    {"stripes", SKL_VECTOR, KEY(stripes),
     "Bands along u and v, in `color` and `pattern_color` by turns. Both make checks.", 0, 1024,
     .flags = SKL_NO_DEFAULT},
    {"variety", SKL_NUMBER, KEY(look.variety),
     "How much the colours of agents, grains and fragments differ.", SKL_SHARE},
    {"impact_effect", SKL_NAME, KEY(effects[0]), "Short for a `reaction` to its impacts."},
    {"slide_effect", SKL_NAME, KEY(effects[1]), "To its sliding."},
    {"tear_effect", SKL_NAME, KEY(effects[2]), "To its tearing."},
    {"break_effect", SKL_NAME, KEY(effects[3]), "To its breaking."},
    {0}};

const skl_row skl_matter_module = {
    "bodies", SKL_MODULE, .help = "Every body takes these, in any of its traits or beside them.",
    .rows = matter_rows};

static const skl_row collider_rows[] = {
    {"shape type", SKL_NAME, KEY(collider.shape),
     "For an object with no `geometry`. `heightfield` takes a mesh as it is seen from above."},
    {"size", SKL_VECTOR, KEY(collider.size), "For an object with no size of its own.",
     SKL_DISTANCE},
    {"radius", SKL_NUMBER, KEY(collider.radius), "Likewise.", SKL_DISTANCE},
    {"height", SKL_NUMBER, KEY(collider.size.y), "Likewise.", SKL_DISTANCE},
    {"enabled", SKL_BOOL, KEY(collider.is_enabled), "False lets everything through."},
    {"is_trigger trigger", SKL_BOOL, KEY(collider.is_trigger), "True does too."},
    {"resolution", SKL_WHOLE, KEY(collider.resolution),
     "Of a mesh: the cells of its field along its longest side.", 4, SKIRL_MAX_DISTANCE_RESOLUTION},
    {"thickness", SKL_NUMBER, KEY(collider.thickness),
     "Of a mesh's open parts, before its scale. Never less than two cells.", 0, SKL_MAX_LENGTH,
     "m"},
    {"hollow is_hollow", SKL_BOOL, KEY(collider.is_hollow),
     "A closed mesh is a shell too: a room, or a bottle."},
    {0}};

static const skl_row collider_module = {
    "@collidable @collider", SKL_MODULE,
    .help = "Bodies, fluids, and particles with `collision` meet the object's shape. Also written "
            "`collider box { }`.",
    .rows = collider_rows,
    .skipped = "layer static offset center direction convex cooking_options vertex_limit "
               "skin_width height_scale source"};

static const skl_choice mobilities[] = {
    {"dynamic", SKL_DYNAMIC}, {"static fixed", SKL_STATIC}, {"kinematic", SKL_KINEMATIC}, {0}};

static const skl_row physics_rows[] = {
    {"type body_type", SKL_CHOICE, KEY(matter.mobility),
     "A static or kinematic object is a collider, which only its `velocity` or its path moves.",
     .choices = mobilities},
    {"static is_static", SKL_BOOL, KEY(matter.is_static), "The same as that type."},
    {"kinematic is_kinematic", SKL_BOOL, KEY(matter.is_kinematic), "Likewise."},
    {"enabled", SKL_BOOL, KEY(matter.is_enabled), "False leaves it unsimulated."},
    {"use_gravity gravity_enabled gravity", SKL_BOOL, KEY(matter.has_weight),
     "False makes it kinematic, with a note."},
    {"spin angular_velocity", SKL_VECTOR, KEY(rigid.spin), "At the start, about this axis.", -1.0e5,
     1.0e5, "°/s", SKL_UPRIGHT},
    {"drag linear_drag linear_damping", SKL_NUMBER, KEY(rigid.drag),
     "The rate at which it loses its velocity.", 0, 1000, "1/s"},
    {"angular_drag angular_damping", SKL_NUMBER, KEY(rigid.angular_drag), "Likewise, its spin.", 0,
     1000, "1/s"},
    {"wind_response wind_drag", SKL_NUMBER, KEY(rigid.wind_response), "Scales the push of wind.", 0,
     10},
    {"rolling_resistance", SKL_NUMBER, KEY(rigid.rolling_resistance),
     "As a share of the load. A pair has the greater.", SKL_SHARE},
    {0}};

static const skl_row physics_module = {
    "@physics @rigidbody", SKL_MODULE,
    .help = "A rigid body of the object's shape; a mesh collides as its convex hull. Also written "
            "`rigidbody { }`.",
    .rows = physics_rows,
    .skipped = "freeze_rotation_x freeze_rotation_y freeze_rotation_z constraints force_field "
               "gravity_scale"};

static const skl_row buoyancy_rows[] = {
    {"density", SKL_NUMBER, KEY(matter.buoyancy),
     "Relative to water, in place of the mass. With neither, 0.5.", 0.001, 100},
    {0}};

static const skl_row buoyancy_module = {
    "@buoyancy", SKL_MODULE,
    .help = "Sets a body's density, and makes a rigid body of an object that is no other kind. "
            "Any body floats or sinks without it too.",
    .rows = buoyancy_rows, .skipped = "drag angular_drag"};

static const skl_row destruction_rows[] = {
    {"fragment_count fragments", SKL_WHOLE, KEY(rigid.fragment_count), "Voronoi pieces.", 0,
     SKIRL_MAX_FRAGMENTS},
    {"impact_threshold fracture_threshold break_impulse break_force", SKL_NUMBER,
     KEY(rigid.break_impulse), "One blow of this breaks it.", 1.0e-6, SKL_MAX_MAGNITUDE, "N·s"},
    {"fragment_lifetime debris_lifetime", SKL_NUMBER, KEY(rigid.fragment_lifetime),
     "Until the debris has shrunk away. 0 is never.", SKL_SECONDS, SKL_FOREVER},
    {"dust dust_particles", SKL_NUMBER, KEY(rigid.dust), "Scales the dust that it raises.", 0, 10,
     .flags = SKL_MAY_BE_TRUTH},
    {"particle_effect", SKL_NAME, KEY(effects[3]), "The same as `break_effect`."},
    {0}};

static const skl_row destruction_module = {
    "@destruction @destructible @breakable", SKL_MODULE,
    .help =
        "A rigid body that breaks. If it is static, or has no `@physics`, `@buoyancy`, mass, "
        "density or velocity, it stands still until then. Like any rigid body it weighs 1 kg "
        "unless it says otherwise; for a heavy wall, add `@physics(static: true, density: 2000)`.",
    .rows = destruction_rows,
    .skipped = "pattern fracture_pattern debris_fade debris_physics sound"};

static const skl_row pin_rows[] = {
    {"pin_corners", SKL_NODE, KEY(pins.corners),
     "Any of top_left, top_right, bottom_left and bottom_right, or true for all four."},
    {"pin_edges pin_edge", SKL_NODE, KEY(pins.edges), "Any of top, bottom, left and right."},
    {"pin_vertices pin_points pinned_vertices", SKL_NODE, KEY(pins.vertices),
     "Their numbers, from 0. A grid's go row by row from its top left."},
    {"attach_to", SKL_NODE, KEY(pins.holder),
     "The object or group that carries the pins. With no pins, the vertices nearest to it are "
     "pinned."},
    {0}};

const skl_row skl_pins_module = {"pins", SKL_MODULE, .help = "Cloth and soft bodies take these.",
                                 .rows = pin_rows};

#define DAMPING_ROW(kind)                                                                          \
    {                                                                                              \
        "damping", SKL_NUMBER, KEY_OF(kind, damping),                                              \
            "The share of its own motion that a sixtieth of a second takes.", SKL_SHARE            \
    }
#define MEETING_ROW(kind)                                                                          \
    {                                                                                              \
        "meets_bodies collision", SKL_BOOL, KEY_OF(kind, meets_bodies),                            \
            "Else it meets only colliders and fluids, and costs less."                             \
    }
#define THREAD_ROWS(kind)                                                                          \
    {"stiffness stretch_stiffness", SKL_NUMBER, KEY_OF(kind, stiffness),                           \
     "A hanging metre stretches at its top by 0.3 (1 - stiffness)⁴.", SKL_SHARE},                  \
        {"bending bend_stiffness bending_stiffness", SKL_NUMBER, KEY_OF(kind, bending),            \
         "About so many metres of it stand out over an edge.", SKL_SHARE},                         \
        DAMPING_ROW(kind),                                                                         \
        {"wind_response wind_drag",                                                                \
         SKL_NUMBER,                                                                               \
         KEY_OF(kind, wind_response),                                                              \
         "Scales the lift and drag of air, still or not.",                                         \
         0,                                                                                        \
         10},                                                                                      \
        {"self_collision", SKL_BOOL, KEY_OF(kind, self_collision),                                 \
         "It cannot pass through itself."},                                                        \
        MEETING_ROW(kind)

static const skl_row cloth_rows[] = {
    {"resolution", SKL_VECTOR, KEY(resolution),
     "Vertices a side, or [columns, rows]. Without it, 32.", 2, SKIRL_MAX_CLOTH_RESOLUTION,
     .flags = SKL_NO_DEFAULT},
    THREAD_ROWS(cloth),
    {"tear_threshold tear_force", SKL_NUMBER, KEY(cloth.tear_force),
     "What one edge of its mesh bears. 0 is any.", FORCE},
    {"thickness", SKL_NUMBER, KEY(cloth.thickness),
     "Without it, 0.7 of the distance between vertices, up to 8 cm.", 0, SKL_MOST_BODY_SIZE, "m",
     SKL_NO_DEFAULT},
    {"absorbency", SKL_NUMBER, KEY(cloth.absorbency),
     "The share of itself that it soaks in a second. 0 is waterproof.", 0, 1.0e4},
    {0}};

static const skl_row cloth_module = {
    "@cloth", SKL_MODULE,
    .help = "A sheet of the object's plane or mesh, or the skin of another shape. Beside the "
            "trait, its keys may start with `cloth_`.",
    .rows = cloth_rows, .skipped = "type solver iterations gravity_scale collision_margin"};

static const skl_row rope_rows[] = {
    {"length", SKL_NUMBER, KEY(line.length), "Without it, 5, or that of its links.", BODY_SIZE},
    {"segments links", SKL_WHOLE, KEY(rope.segments), "A chain's are its links.", 1,
     SKIRL_MAX_ROPE_SEGMENTS},
    {"link_length", SKL_NUMBER, KEY(line.link_length), "Of each of those.", BODY_SIZE},
    {"mass_per_link", SKL_NUMBER, KEY(line.link_mass), "Likewise.", 1.0e-6, MASS},
    {"radius", SKL_NUMBER, KEY(line.radius), "Without it, 0.02, or a quarter of a `link_length`.",
     BODY_SIZE},
    {"thickness", SKL_NUMBER, KEY(line.thickness), "Twice that.", 2 * BODY_SIZE},
    {"attach_start attach_to", SKL_NODE, KEY(line.holders[0]),
     "An object, a group, a point in the rope's group, or true for where it starts."},
    {"attach_end", SKL_NODE, KEY(line.holders[1]), "Likewise."},
    {"start", SKL_VECTOR, KEY(line.points[0]),
     "Where it starts, in the rope's group. What `attach_start` names holds it there.",
     SKL_COORDINATE},
    {"end", SKL_VECTOR, KEY(line.points[1]),
     "Likewise, for `attach_end`. Without it, a free end is below the start.", SKL_COORDINATE},
    {"break_force", SKL_NUMBER, KEY(rope.break_force), "It snaps past this. 0 is never.", FORCE},
    THREAD_ROWS(rope),
    {0}};

static const skl_row rope_module = {
    "@rope @chain", SKL_MODULE,
    .help = "A line that starts at the object's position. Beside the trait, its keys may start "
            "with `rope_` or `chain_`.",
    .rows = rope_rows,
    .skipped = "gravity_scale max_stretch link_thickness joint_limit material rattle_sound"};

static const skl_row soft_rows[] = {
    {"stiffness elasticity", SKL_NUMBER, KEY(soft.stiffness),
     "From a slack bag through jelly to rubber.", SKL_SHARE},
    DAMPING_ROW(soft),
    {"pressure", SKL_NUMBER, KEY(soft.pressure),
     "Above 1 it swells to so many times its volume. Below 1 it scales `volume_conservation`.", 0,
     10},
    {"volume_conservation", SKL_NUMBER, KEY(soft.volume_conservation), "How hard it is to squash.",
     SKL_SHARE},
    {"tear_threshold tear_strain", SKL_NUMBER, KEY(soft.tear_strain),
     "Its skin tears where it stretches by this share. 0 is never.", 0, SKL_MAX_MAGNITUDE},
    {"resolution", SKL_WHOLE, KEY(soft.resolution), "Vertices across a primitive.", 3,
     SKIRL_MAX_SOFT_RESOLUTION},
    MEETING_ROW(soft),
    {0}};

static const skl_row soft_module = {"@soft_body @soft_body_pro", SKL_MODULE,
                                    .help = "The object's shape or mesh, as jelly or a balloon.",
                                    .rows = soft_rows,
                                    .skipped = "max_deformation collision_margin"};

static const skl_choice crowd_modes[] = {
    {"ground walk", SKIRL_CROWD_GROUND}, {"flock fly", SKIRL_CROWD_FLOCK}, {0}};

static const skl_row crowd_rows[] = {
    {"mode", SKL_CHOICE, KEY(crowd.mode), "They walk on the colliders below them, or fly.",
     .choices = crowd_modes},
    {"max_agents agent_count count", SKL_WHOLE, KEY(crowd.agent_count), "Exactly so many.", 1,
     SKIRL_MAX_BODY_PARTICLES},
    {"speed", SKL_NUMBER, KEY(crowd.speed), "That they like.", 0, 100, "m/s"},
    {"avoidance_radius", SKL_NUMBER, KEY(crowd.avoidance_radius), "Nearer agents are neighbours.",
     0.01, 1000, "m"},
    {"agent_radius", SKL_NUMBER, KEY(crowd.agent_radius),
     "Of an agent's own body. Without it, a quarter of that.", 0, 1000, "m", SKL_NO_DEFAULT},
    {"goal", SKL_NODE, KEY(goal),
     "A point in the object's group, or an object to follow. Without it they roam."},
    {"goal_weight", SKL_NUMBER, KEY(crowd.goal_weight), "How much they make for it.", WEIGHT},
    {"separation_weight", SKL_NUMBER, KEY(crowd.separation_weight), "Keep from their neighbours.",
     WEIGHT},
    {"alignment_weight", SKL_NUMBER, KEY(crowd.alignment_weight), "Go their way.", WEIGHT},
    {"cohesion_weight", SKL_NUMBER, KEY(crowd.cohesion_weight), "Stay among them.", WEIGHT},
    {0}};

static const skl_row crowd_module = {
    "@crowd_sim @crowd @flock", SKL_MODULE,
    .help = "Agents that start spread over the object's box, or over as much more as they need.",
    .rows = crowd_rows, .skipped = "lod_levels use_gpu"};

static const skl_choice grain_types[] = {
    {"sand", SKIRL_GRAINS_SAND}, {"liquid water", SKIRL_GRAINS_LIQUID}, {0}};

static const skl_row grain_rows[] = {
    {"type", SKL_CHOICE, KEY(grains.type), "The liquid is for small splashes, and needs no tank.",
     .choices = grain_types},
    {"particle_count count", SKL_WHOLE, KEY(grains.particle_count), "Exactly so many.", 1,
     SKIRL_MAX_BODY_PARTICLES},
    {"viscosity", SKL_NUMBER, KEY(grains.viscosity), "Of a liquid, from water to syrup.",
     SKL_SHARE},
    {"cohesion", SKL_NUMBER, KEY(grains.cohesion), "How strongly a liquid beads.", SKL_SHARE},
    {0}};

static const skl_row grain_module = {"@grains", SKL_MODULE,
                                     .help = "Loose particles that fill the object's shape.",
                                     .rows = grain_rows};

const skl_body_trait skl_body_traits[SKL_BODY_TRAIT_COUNT] = {
    [SKL_TRAIT_CLOTH] = {"cloth", "cloth_", &cloth_module, SKIRL_BODY_CLOTH},
    [SKL_TRAIT_ROPE] = {"rope", "rope_", &rope_module, SKIRL_BODY_ROPE},
    [SKL_TRAIT_CHAIN] = {"chain", "chain_", &rope_module, SKIRL_BODY_ROPE},
    [SKL_TRAIT_SOFT] = {"soft_body soft_body_pro softbody", "soft_body_", &soft_module,
                        SKIRL_BODY_SOFT},
    [SKL_TRAIT_CROWD] = {"crowd_sim crowd", "crowd_", &crowd_module, SKIRL_BODY_CROWD},
    [SKL_TRAIT_FLOCK] = {"flock", "flock_", &crowd_module, SKIRL_BODY_CROWD},
    [SKL_TRAIT_GRAINS] = {"grains", "grains_", &grain_module, SKIRL_BODY_GRAINS},
    [SKL_TRAIT_DESTRUCTION] = {"destruction destructible breakable", "destruction_",
                               &destruction_module, SKIRL_BODY_RIGID},
    [SKL_TRAIT_BUOYANCY] = {"buoyancy", "buoyancy_", &buoyancy_module, SKIRL_BODY_RIGID},
    [SKL_TRAIT_PHYSICS] = {"physics rigidbody rigid_body", "physics_", &physics_module,
                           SKIRL_BODY_RIGID},
    [SKL_TRAIT_COLLIDER] = {"collidable collider", "collider_", &collider_module}};

skl_body_keys skl_unsaid_body_keys(void) {
    const skirl_vec3 unsaid_size = {NAN, NAN, NAN};
    skl_body_keys keys = {
        .matter = {NAN, NAN, NAN, {NAN, 0, NAN}, .is_enabled = true, .has_weight = true},
        .collider = {.is_enabled = true,
                     .size = unsaid_size,
                     .radius = NAN,
                     .resolution = skirl_distance_field_defaults().resolution},
        .line = {{NULL}, {SKL_UNSAID_VECTOR, SKL_UNSAID_VECTOR}, NAN, NAN, NAN, NAN, NAN},
        .cloth = skirl_cloth_defaults(),
        .rope = skirl_rope_defaults(),
        .soft = skirl_soft_defaults(),
        .rigid = skirl_rigid_defaults(),
        .crowd = skirl_crowd_defaults(),
        .grains = skirl_grains_defaults(),
        .look = skirl_body_look_defaults()};
    keys.resolution = (skirl_vec3){(float)keys.cloth.columns, (float)keys.cloth.rows, 0};
    keys.rigid.fragment_count = 8;
    keys.grains.type = SKIRL_GRAINS_SAND;
    keys.look.variety = NAN;
    return keys;
}

void skl_describe_bodies(skl_page *page) {
    static const skl_row *const sections[] = {
        &collider_module, &skl_contact_module, &skl_matter_module, &physics_module,
        &buoyancy_module, &destruction_module, &cloth_module,      &soft_module,
        &skl_pins_module, &rope_module,        &crowd_module,      &grain_module};
    skl_body_keys keys = skl_unsaid_body_keys();
    for (size_t i = 0; i < SKL_COUNT(sections); i++) {
        skl_describe(page, sections[i], &keys);
    }
}
