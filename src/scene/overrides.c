/* "Object.key=value" becomes one more item at the end of each block with that name. */
#include "scene/reader.h"

#include "base/alloc.h"

#include <string.h>

#define MAX_KEY_DEPTH 8
#define MAX_COMPARED_NAMES 10000U

typedef struct override {
    uint32_t place;
    const char *text;
    size_t left_length; /* Up to the equals sign. */
    size_t name_length; /* Of the longest name that it starts with. */
    bool is_by_keyword; /* No block has the name, so it may be `environment` or `camera`. */
    size_t part_length; /* As name_length, among the blocks that are not a whole scene. */
    const skl_node *item;
    skl_nearest nearest;
    uint32_t compared;
} override;

typedef void block_visitor(skl_reader *reader, skl_node *block, override *change);

static void visit_blocks(skl_reader *reader, skl_node *parent, block_visitor *visit,
                         override *change) {
    for (skl_node *node = parent->first; node; node = node->next) {
        if (skl_is_override(reader->document, node->place)) {
            return;
        }
        if (skl_is_scene_block(node) || (!node->is_pair && skl_node_is(node, "template"))) {
            visit(reader, node, change);
        }
        visit_blocks(reader, node, visit, change);
    }
}

/* Names may have dots in them, so the longest that fits is the one meant. 0 if it does not fit. */
static size_t matched_length(const skl_node *block, const override *change) {
    const char *name = change->is_by_keyword ? block->key : block->text;
    size_t length = name ? strlen(name) : 0;
    bool fits = length > 0 && length < change->left_length && change->text[length] == '.';
    return fits && memcmp(name, change->text, length) == 0 ? length : 0;
}

static bool is_whole_scene(const skl_node *block) {
    return skl_node_is(block, "composition scene");
}

static void measure_name(skl_reader *reader, skl_node *block, override *change) {
    (void)reader;
    size_t length = matched_length(block, change);
    change->name_length = length > change->name_length ? length : change->name_length;
    if (!is_whole_scene(block) && length > change->part_length) {
        change->part_length = length;
    }
}

static void offer_name(skl_reader *reader, skl_node *block, override *change) {
    (void)reader;
    if (change->compared++ < MAX_COMPARED_NAMES) {
        skl_nearest_offer(&change->nearest, block->text ? block->text : block->key);
    }
}

static void append_copy(skl_reader *reader, skl_node *block, const skl_node *item) {
    skl_node **tail = &block->first;
    while (*tail) {
        tail = &(*tail)->next;
    }
    *tail = skl_store_take(reader->store, 1, sizeof **tail);
    if (*tail) {
        **tail = *item;
    }
}

/* A scene is often named after its main object, and then that object is the one meant. */
static void add_item(skl_reader *reader, skl_node *block, override *change) {
    bool gives_way = is_whole_scene(block) && change->part_length == change->name_length;
    if (!gives_way && matched_length(block, change) == change->name_length) {
        append_copy(reader, block, change->item);
    }
}

/* A shell has eaten any quotes, so whatever is not a list, a block or a string is plain text. */
static skl_node *parse_value(skl_reader *reader, const override *change) {
    const char *text = change->text + change->left_length + 1;
    text += strspn(text, " ");
    uint32_t place = change->place + (uint32_t)(text - change->text);
    if (*text == '\0' || !strchr("[{\"'", *text)) {
        skl_node *node = skl_store_take(reader->store, 1, sizeof *node);
        if (node) {
            *node = (skl_node){.kind = SKL_NODE_TEXT, .value_place = place, .text = text};
        }
        return node;
    }
    skl_node *root = skl_parse(reader->document, place);
    if (root && skl_count_children(root) != 1) {
        skl_reject(reader->document, place, "bad-override", "an override takes one value");
        return NULL;
    }
    return root ? root->first : NULL;
}

/* `a.b=1` is `a: { b: 1 }`, built from the inside out. */
static const skl_node *parse_item(skl_reader *reader, const override *change) {
    skl_node *node = parse_value(reader, change);
    size_t end = change->left_length;
    for (int depth = 1; node; depth++) {
        size_t start = end;
        while (start > change->name_length + 1 &&
               (change->text[start - 1] != '.' || depth == MAX_KEY_DEPTH)) {
            start--;
        }
        size_t length = end - start;
        while (length > 0 && change->text[start + length - 1] == ' ') {
            length--;
        }
        char *key = skl_store_take(reader->store, length * 2 + 1, 1);
        skl_node *outer = skl_store_take(reader->store, 1, sizeof *outer);
        if (!key || !outer) {
            return NULL;
        }
        skl_to_snake_case(change->text + start, length, key, length * 2 + 1);
        node->key = key;
        node->is_pair = true;
        node->place = change->place + (uint32_t)start;
        if (start == change->name_length + 1) {
            break;
        }
        *outer = (skl_node){.kind = SKL_NODE_BLOCK, .value_place = node->place, .first = node};
        node = outer;
        end = start - 1;
    }
    return node;
}

/* A scene has an environment and a camera even if its file does not say so. */
static void add_implied_block(skl_reader *reader, skl_node *root, override *change) {
    static const char *const implied[] = {"environment", "camera"};
    for (size_t i = 0; i < SKL_COUNT(implied); i++) {
        skl_node block = {.kind = SKL_NODE_BLOCK, .key = implied[i]};
        if (matched_length(&block, change)) {
            change->name_length = strlen(block.key);
            append_copy(reader, root, &block);
        }
    }
}

static void reject_name(skl_reader *reader, skl_node *root, override *change) {
    change->nearest.wanted =
        skl_store_text(reader->store, change->text, strcspn(change->text, "."));
    if (!change->nearest.wanted) {
        return;
    }
    visit_blocks(reader, root, offer_name, change);
    skl_nearest_offer(&change->nearest, "environment");
    skl_reject(reader->document, change->place, "unknown-object",
               "nothing in the scene is named \"%.60s\"; the nearest is \"%s\"",
               change->nearest.wanted, change->nearest.name);
}

static void apply(skl_reader *reader, skl_node *root, override *change) {
    change->left_length = strcspn(change->text, "=");
    if (change->text[change->left_length] != '=' ||
        strcspn(change->text, ".") > change->left_length) {
        skl_reject(reader->document, change->place, "bad-override",
                   "\"%.60s\" is not of the form Object.key=value", change->text);
        return;
    }
    visit_blocks(reader, root, measure_name, change);
    if (change->name_length == 0) {
        change->is_by_keyword = true;
        visit_blocks(reader, root, measure_name, change);
    }
    if (change->name_length == 0) {
        add_implied_block(reader, root, change);
    }
    if (change->name_length == 0) {
        reject_name(reader, root, change);
        return;
    }
    change->item = parse_item(reader, change);
    if (change->item) {
        visit_blocks(reader, root, add_item, change);
    }
}

void skl_apply_overrides(skl_reader *reader, skl_node *root) {
    const skl_document *document = reader->document;
    uint32_t place = document->file_length + 1;
    while (place <= document->length) {
        override change = {.place = place, .text = document->text + place};
        apply(reader, root, &change);
        place += (uint32_t)strlen(change.text) + 1;
    }
}
