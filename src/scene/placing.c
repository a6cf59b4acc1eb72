/* The keys that place a block and aim it. */
#include "scene/reader.h"

#include "effects/definition_rows.h"

#define FRAME(field) offsetof(skl_frame, field)

typedef struct named_aim {
    const skl_node *look_at;
    skirl_vec3 direction;
    skl_frame *frame;
} named_aim;

static const skl_frame frame_defaults = {.position = {NAN},
                                         .rotation = {NAN},
                                         .scale = {1, 1, 1},
                                         .look_at = {NAN},
                                         .direction = {NAN},
                                         .is_visible = true};

static const skl_row transform[] = {
    {"position origin translation", SKL_VECTOR, FRAME(position), "Within its parent.",
     SKL_COORDINATE},
    {"rotation", SKL_VECTOR, FRAME(rotation), "About x, y and z; z is applied first.", SKL_DEGREES},
    {"scale", SKL_VECTOR, FRAME(scale),
     "An object's full size, a factor on a group's children, or one on a `particles` block.",
     SKL_COORDINATE},
    {0}};

static const skl_row frame_rows[] = {
    {"velocity", SKL_VECTOR, FRAME(velocity), "Moves it for ever.", SKL_SPEED, SKL_UPRIGHT},
    {"visible", SKL_BOOL, FRAME(is_visible), "A hidden object still collides and emits."},
    {"transform", SKL_MODULE, .help = "Where it stands.", .rows = transform},
    {0}};

static const skl_shortcut frame_shortcuts[] = {
    {"position origin translation", "transform", "position"},
    {"rotation", "transform", "rotation"},
    {"scale", "transform", "scale"},
    {0}};

const skl_row skl_frame_module = {"placing",
                                  SKL_MODULE,
                                  .help = "Objects, groups, lights, cameras, cues, wind zones and "
                                          "`particles` blocks all take these.",
                                  .rows = frame_rows,
                                  .shortcuts = frame_shortcuts,
                                  .defaults = &frame_defaults};

static const named_aim aim_defaults = {.direction = {NAN}};

static const skl_row aim_rows[] = {{"look_at target", SKL_NODE, offsetof(named_aim, look_at),
                                    "A point, or the name of an object to follow."},
                                   {"direction", SKL_VECTOR, offsetof(named_aim, direction),
                                    "In place of that.", SKL_COORDINATE, SKL_HEADING},
                                   {0}};

const skl_row skl_aim_module = {
    "aiming", SKL_MODULE,
    .help = "Lights and cameras take these. With only a `rotation`, they look down their own -Z.",
    .rows = aim_rows, .defaults = &aim_defaults};

bool skl_start_frame(skl_reader *reader, skl_block *block) {
    block->frame = skl_store_take(reader->store, 1, sizeof *block->frame);
    if (block->frame) {
        *block->frame = frame_defaults;
        block->frame->parent = block->parent ? block->parent->frame : NULL;
    }
    return block->frame != NULL;
}

void skl_read_frame(skl_reader *reader, skl_block *block) {
    skl_read_items(reader, block, (skl_target[]){{&skl_frame_module, block->frame}, {0}});
    block->frame->path = skl_read_path(reader, block);
    block->frame->keyframes = skl_read_keyframes(reader, block);
}

void skl_read_aim(skl_reader *reader, skl_block *block) {
    static const skl_row point = {"look_at", SKL_VECTOR, FRAME(look_at), NULL, SKL_COORDINATE};
    named_aim aim = aim_defaults;
    skl_read_items(reader, block, (skl_target[]){{&skl_aim_module, &aim}, {0}});
    aim.frame = block->frame;
    aim.frame->direction = aim.direction;
    if (aim.look_at && aim.look_at->kind != SKL_NODE_TEXT) {
        skl_read_value(reader->document, &point, aim.look_at, aim.frame);
    } else if (aim.look_at) {
        named_aim *kept = skl_list_add(reader->store, &reader->aims, sizeof *kept);
        if (kept) {
            *kept = aim;
        }
    }
}

void skl_link_aims(skl_reader *reader) {
    for (uint32_t i = 0; i < reader->aims.count; i++) {
        const named_aim *aim = reader->aims.items[i];
        aim->frame->target = skl_table_find(&reader->frames, aim->look_at->text);
        if (!aim->frame->target) {
            skl_note(reader->document, aim->look_at->value_place, "unknown-object",
                     "there is no object named \"%.60s\" to look at", aim->look_at->text);
        }
    }
}

static bool animates(const skl_frame *frame, skl_channel channel) {
    return (frame->path && frame->path->tracks[channel].count > 0) ||
           (frame->keyframes && frame->keyframes->tracks[channel].count > 0);
}

void skl_settle_frame(skl_reader *reader, skl_block *block) {
    skl_frame *frame = block->frame;
    frame->has_position = skl_is_said(frame->position) || animates(frame, SKL_CHANNEL_POSITION);
    frame->has_rotation = skl_is_said(frame->rotation) || skl_is_said(frame->direction) ||
                          animates(frame, SKL_CHANNEL_ROTATION) ||
                          animates(frame, SKL_CHANNEL_HEADING);
    frame->position = skl_is_said(frame->position) ? frame->position : (skirl_vec3){0};
    frame->rotation = skl_is_said(frame->rotation) ? frame->rotation : (skirl_vec3){0};
    frame->moves = (frame->parent && frame->parent->moves) || frame->path || frame->keyframes ||
                   skl_length(frame->velocity) > 0;
    if (frame->moves) {
        skl_list_push(reader->store, &reader->scene->moving_frames, frame);
    }
    if (block->parent && block->node->text &&
        skl_node_is(block->node,
                    SKL_OBJECT_KEYWORDS " " SKL_SHAPE_KEYWORDS " " SKL_GROUP_KEYWORDS)) {
        skl_table_set(reader->store, &reader->frames, block->name, frame);
    }
    skl_frame_pose(frame, 0);
    skl_check_in_world(reader, block, "position", frame->world.position);
    skl_check_in_world(reader, block, "scale", frame->world.scale);
}

void skl_check_in_world(skl_reader *reader, const skl_block *block, const char *key,
                        skirl_vec3 value) {
    skirl_error error;
    if (!reader->has_stopped && skl_check_vec3(&error, key, value) != SKIRL_OK) {
        skl_reject(reader->document, block->node->place, "out-of-range",
                   "with its groups', this block's %s", error.message);
        reader->has_stopped = true;
    }
}
