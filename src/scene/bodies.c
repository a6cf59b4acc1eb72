/* A body in its scene: its desc, its look, and where it is likely to be. */
#include "scene/reader.h"

#include "base/alloc.h"
#include "schema/color.h"

#define WATER_DENSITY 1000.0F /* kg/m³ */
#define LEAST_MASS 1.0e-6F
#define MOST_MASS 1.0e9F
#define USUAL_VARIETY 0.35F /* Of agents and grains. */
#define WATCHED_FLIGHT 0.4F /* Seconds of a body's first velocity. */
#define AGENT_SPACING 0.8F  /* Of those that take the room they need, in avoidance radii. */
#define SPILL_SHARE 0.5F    /* How far grains spread, as a share of their size. */

skirl_material skl_said_material(const skl_matter_keys *matter, skirl_material usual) {
    skirl_material material = matter->material;
    material.friction = skl_said_or(material.friction, usual.friction);
    material.restitution = skl_said_or(material.restitution, usual.restitution);
    return material;
}

void skl_add_body(skl_reader *reader, const skl_block *block, skl_object *object,
                  const skl_body_keys *keys, bool has_look) {
    skl_scene_body *body = skl_add_limited(reader, block, &reader->scene->bodies, sizeof *body,
                                           SKIRL_MAX_BODIES, "bodies");
    if (body) {
        *body = (skl_scene_body){block, object, *keys, has_look};
        object->body = body;
        skl_add_short_reactions(reader, body);
    }
}

void skl_note_left_behind(skl_reader *reader, const skl_block *block, const char *what) {
    const skl_block *holder = block->object && block->object->body ? block : block->parent;
    while (holder && !holder->object) {
        holder = holder->parent;
    }
    if (holder && holder->object->body) {
        skl_note(reader->document, block->node->place, "left-behind",
                 "this %s will not follow the body \"%.60s\": its pose may be on the GPU, and "
                 "nothing that is read back may feed the simulation",
                 what, holder->name);
    }
}

/* NaN if it is unsaid. */
static float density_of(const skl_matter_keys *matter) {
    return skl_said_or(matter->buoyancy * WATER_DENSITY, matter->density);
}

/* A `mass` of 0 only says that a breakable body is static, and its debris needs one. */
static float mass_of(const skl_matter_keys *matter, float volume) {
    float mass = skl_said_or(density_of(matter) * volume, matter->mass > 0 ? matter->mass : 1);
    return skl_clamp(mass, LEAST_MASS, MOST_MASS);
}

#define PLACE(desc, shown)                                                                         \
    ((desc)->position = (shown)->position, (desc)->rotation = (shown)->rotation,                   \
     (desc)->scale = (shown)->scale)

static void finish_cloth(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown) {
    skirl_cloth_desc *desc = &body->keys.cloth;
    const skl_matter_keys *matter = &body->keys.matter;
    skl_cut_cloth(reader, body, shown);
    PLACE(desc, shown);
    desc->mesh = shown->mesh;
    desc->velocity = matter->velocity;
    desc->mass = mass_of(matter, NAN);
    desc->density = skl_said_or(density_of(matter), desc->density);
    desc->material = skl_said_material(matter, desc->material);
    skl_pin_surface(reader, body, shown);
}

static void finish_rope(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown) {
    skirl_rope_desc *desc = &body->keys.rope;
    const skl_matter_keys *matter = &body->keys.matter;
    (void)shown;
    float usual_mass = desc->is_chain ? 0 : 1;
    float mass = skl_said_or(matter->mass, body->keys.line.link_mass * (float)desc->segments);
    desc->velocity = matter->velocity;
    desc->density = skl_said_or(density_of(matter), 0);
    desc->mass =
        isnan(matter->buoyancy) ? skl_said_or(mass, desc->density > 0 ? 0 : usual_mass) : 0;
    desc->material = skl_said_material(matter, desc->material);
    skl_lay_rope(reader, body);
}

/* Grains and soft bodies fill a volume, so a plane is no use to them. */
static void need_volume(skl_reader *reader, const skl_scene_body *body,
                        const skirl_scene_object *shown) {
    if (shown->shape == SKIRL_PRIMITIVE_PLANE && !shown->mesh) {
        skl_reject(reader->document, body->keys.place, "out-of-range",
                   "\"%.60s\" is a plane, which has no volume; make it a box, or `@cloth`",
                   shown->name);
    }
}

static void finish_soft(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown) {
    skirl_soft_desc *desc = &body->keys.soft;
    const skl_matter_keys *matter = &body->keys.matter;
    need_volume(reader, body, shown);
    PLACE(desc, shown);
    desc->shape = shown->shape;
    desc->mesh = shown->mesh;
    desc->velocity = matter->velocity;
    desc->volume_conservation *= skl_min(desc->pressure, 1);
    desc->pressure = skl_max(desc->pressure, 1);
    desc->mass = mass_of(matter, skl_object_volume(shown) * desc->pressure);
    desc->material = skl_said_material(matter, desc->material);
    skl_pin_surface(reader, body, shown);
}

static void finish_rigid(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown) {
    skirl_rigid_desc *desc = &body->keys.rigid;
    const skl_matter_keys *matter = &body->keys.matter;
    const skl_frame *frame = body->object->frame;
    PLACE(desc, shown);
    desc->shape = shown->shape;
    desc->mesh = shown->mesh;
    desc->velocity = matter->velocity;
    desc->spin = skl_rotate(frame->parent->world.rotation, desc->spin);
    desc->mass = mass_of(matter, NAN);
    desc->density = skl_said_or(density_of(matter), 0);
    desc->material = skl_said_material(matter, desc->material);
    desc->fragment_count = body->keys.can_break ? desc->fragment_count : 0;
    if (frame->path || frame->keyframes) {
        skl_note(reader->document, body->keys.place, "skipped-key",
                 "a rigid body does not follow a path; to move \"%.60s\" along it, make it "
                 "`kinematic`",
                 shown->name);
    }
}

static void finish_grains(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown) {
    skirl_grains_desc *desc = &body->keys.grains;
    const skl_matter_keys *matter = &body->keys.matter;
    need_volume(reader, body, shown);
    PLACE(desc, shown);
    desc->shape = shown->shape;
    desc->velocity = matter->velocity;
    desc->density =
        skl_said_or(density_of(matter), skl_said_or(matter->mass / skl_object_volume(shown), 0));
    desc->material = skl_said_material(matter, desc->material);
}

static void finish_crowd(skl_reader *reader, skl_scene_body *body, skirl_scene_object *shown) {
    skirl_crowd_desc *desc = &body->keys.crowd;
    const skl_node *goal = body->keys.goal;
    shown->scale.y = shown->shape == SKIRL_PRIMITIVE_PLANE ? 0 : shown->scale.y;
    PLACE(desc, shown);
    if (goal && goal->kind == SKL_NODE_TEXT) {
        const skl_object *leader = skl_find_object(reader, body, goal);
        body->leader = leader ? leader->frame : NULL;
        desc->has_goal = leader != NULL;
        desc->goal = leader ? leader->frame->world.position : desc->goal;
    } else if (goal) {
        desc->has_goal = skl_read_point(reader, body->object->frame->parent, goal, &desc->goal);
    }
}

static skirl_color color_named(const char *text) {
    skirl_color color = {0};
    skl_parse_color(text, &color);
    return color;
}

static void finish_look(skl_scene_body *body, const skirl_scene_object *shown) {
    const skl_body_keys *keys = &body->keys;
    const skl_finish *finish = &body->object->finish;
    skirl_body_look_desc *look = &body->keys.look;
    bool is_many = keys->kind == SKIRL_BODY_CROWD || keys->kind == SKIRL_BODY_GRAINS;
    /* A crowd's object is only the place where it starts, and hiding that does not hide them. */
    look->visible = keys->kind == SKIRL_BODY_CROWD || shown->visible;
    look->color = shown->color;
    look->emissive = shown->emissive;
    look->roughness = shown->roughness;
    look->metallic = shown->metallic;
    look->second_color = finish->pattern_color;
    float variety = look->variety;
    look->variety = skl_said_or(variety, is_many ? USUAL_VARIETY : 0);
    look->stripes_u = (uint32_t)keys->stripes.x;
    look->stripes_v = (uint32_t)keys->stripes.y;
    if (keys->kind == SKIRL_BODY_GRAINS && !body->has_look) {
        bool is_sand = keys->grains.type == SKIRL_GRAINS_SAND;
        look->color = color_named(is_sand ? "#d8bc84" : "#5cb8ea73");
        look->roughness = is_sand ? 0.95F : 0.1F;
    }
    if (keys->kind == SKIRL_BODY_CROWD && keys->crowd.mode == SKIRL_CROWD_GROUND &&
        !body->has_look) {
        look->color = color_named("#e07840");
        look->variety = skl_said_or(variety, 1);
    }
    body->object->shown.visible &= !is_many && keys->kind != SKIRL_BODY_ROPE;
}

static skl_box crowd_reach(const skirl_crowd_desc *desc, skl_box box) {
    bool flies = desc->mode == SKIRL_CROWD_FLOCK;
    float across = flies ? cbrtf((float)desc->agent_count) : sqrtf((float)desc->agent_count);
    float half = across * AGENT_SPACING * desc->avoidance_radius / 2;
    skl_box room = skl_box_round(desc->position, (skirl_vec3){half, flies ? half : 0, half});
    skirl_vec3 goal = desc->has_goal ? desc->goal : desc->position;
    return skl_box_union(skl_box_union(box, room), (skl_box){goal, goal});
}

/* It is followed down to the first collider under it. What is pinned only hangs. */
static skl_box likely_reach(const skirl_scene *scene, const skl_scene_body *body, skl_box box) {
    const skl_body_keys *keys = &body->keys;
    if (keys->kind == SKIRL_BODY_CROWD) {
        return crowd_reach(&keys->crowd, box);
    }
    float size = skl_peak(skl_sub(box.max, box.min));
    float fall = skl_fall_to_collider(scene, box);
    float hang = keys->kind == SKIRL_BODY_ROPE ? keys->rope.length / 2 : size;
    if (body->pin_count > 0) {
        fall = skl_clamp(hang - (box.max.y - box.min.y), 0, fall > 0 ? fall : INFINITY);
    }
    float spill = keys->kind == SKIRL_BODY_GRAINS ? SPILL_SHARE * size : 0;
    skirl_vec3 flight = skl_scale(keys->matter.velocity, WATCHED_FLIGHT);
    flight.y = skl_max(flight.y, 0);
    box = skl_box_union(box, (skl_box){skl_add(box.min, flight), skl_add(box.max, flight)});
    return (skl_box){
        skl_sub(box.min, (skirl_vec3){spill, keys->rigid.is_anchored ? 0 : fall, spill}),
        skl_add(box.max, (skirl_vec3){spill, 0, spill})};
}

static bool check_size(skl_reader *reader, const skl_scene_body *body,
                       const skirl_scene_object *shown) {
    bool is_flat = shown->shape == SKIRL_PRIMITIVE_PLANE || body->keys.kind == SKIRL_BODY_CLOTH;
    skirl_vec3 size = shown->scale;
    float least = skl_least(size);
    float most = skl_peak(size);
    least = is_flat ? size.x + size.y + size.z - least - most : least;
    bool has_size = body->keys.kind != SKIRL_BODY_ROPE && body->keys.kind != SKIRL_BODY_CROWD;
    if (has_size && (least < SKL_LEAST_BODY_SIZE || most > SKL_MOST_BODY_SIZE)) {
        skl_reject(reader->document,
                   skl_place_of_key(body->block, NULL, "scale size", body->keys.place),
                   "out-of-range", "\"%.60s\" is %g × %g × %g m; a body must be from %g to %g m",
                   shown->name, size.x, size.y, size.z, SKL_LEAST_BODY_SIZE, SKL_MOST_BODY_SIZE);
        return false;
    }
    return true;
}

static void link_body(skl_reader *reader, skl_scene_body *body) {
    static void (*const finishers[])(skl_reader *, skl_scene_body *, skirl_scene_object *) = {
        [SKIRL_BODY_CLOTH] = finish_cloth, [SKIRL_BODY_ROPE] = finish_rope,
        [SKIRL_BODY_SOFT] = finish_soft,   [SKIRL_BODY_GRAINS] = finish_grains,
        [SKIRL_BODY_RIGID] = finish_rigid, [SKIRL_BODY_CROWD] = finish_crowd};
    const skl_frame *frame = body->object->frame;
    skl_body_keys *keys = &body->keys;
    skirl_scene_object shown = skl_object_in_world(body->object);
    skl_box box = skl_object_box(&shown);
    if (!check_size(reader, body, &shown)) {
        return;
    }
    body->start = frame->world;
    keys->matter.velocity = skl_rotate(frame->parent->world.rotation, keys->matter.velocity);
    finishers[keys->kind](reader, body, &shown);
    finish_look(body, &shown);
    if (keys->kind == SKIRL_BODY_ROPE) {
        box = skl_box_union((skl_box){keys->rope.start, keys->rope.start},
                            (skl_box){keys->rope.end, keys->rope.end});
    }
    body->reach = likely_reach(reader->scene, body, box);
}

/* Those that the file spells out. The solver counts the rest when the scene starts. */
static uint32_t particles_of(const skl_body_keys *keys) {
    switch (keys->kind) {
    case SKIRL_BODY_CLOTH:
        return keys->cloth.mesh ? 0 : keys->cloth.columns * keys->cloth.rows;
    case SKIRL_BODY_CROWD:
        return keys->crowd.agent_count;
    case SKIRL_BODY_GRAINS:
        return keys->grains.particle_count;
    default:
        return keys->kind == SKIRL_BODY_ROPE ? keys->rope.segments + 1 : 0;
    }
}

static void add_to_entries(skl_reader *reader, uint32_t index) {
    skl_list *entries = &reader->scene->body_entries;
    skl_scene_body *const *bodies = (skl_scene_body *const *)reader->scene->bodies.items;
    bool is_repeat = index > 0 && bodies[index]->block->copy > 0 &&
                     bodies[index]->block->node == bodies[index - 1]->block->node;
    skl_body_entry *entry = is_repeat && entries->count > 0
                                ? entries->items[entries->count - 1]
                                : skl_list_add(reader->store, entries, sizeof *entry);
    if (entry) {
        *entry = (skl_body_entry){index - entry->count, entry->count + 1};
    }
}

void skl_link_bodies(skl_reader *reader) {
    skirl_scene *scene = reader->scene;
    scene->body_handles = skl_store_take(reader->store, scene->bodies.count, sizeof(skirl_body));
    uint64_t particles = 0;
    for (uint32_t i = 0; scene->body_handles && i < scene->bodies.count && !reader->has_stopped;
         i++) {
        skl_scene_body *body = scene->bodies.items[i];
        body->handle = &scene->body_handles[i];
        link_body(reader, body);
        add_to_entries(reader, i);
        particles += particles_of(&body->keys);
        if (particles > SKIRL_MAX_BODY_PARTICLES) {
            skl_reject(reader->document, body->keys.place, "too-many",
                       "with this, the scene's bodies have %.0f particles, past the limit of %u",
                       (double)particles, SKIRL_MAX_BODY_PARTICLES);
            return;
        }
    }
}
