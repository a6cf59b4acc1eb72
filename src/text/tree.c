#include "text/tree.h"

#include "base/alloc.h"
#include "text/tokens.h"
#include "text/words.h"

#include <string.h>

/* Blocks whose header may run over several lines, and whose quoted name starts a new item. */
#define STRUCTURES                                                                                 \
    "object orb template composition scene group spatial_group light camera particles emitter "    \
    "vfx particle_system effect"
#define MAKERS "spawn create new" /* `spawn object "A" { }` is one statement. */
#define CODE_WORDS                                                                                 \
    "if else for while switch try catch finally do function fn async action on when every logic "  \
    "script class interface enum import export const let var return " MAKERS
#define INHERITS "using extends"
#define SPACED_UNITS "m cm mm km s ms sec seconds deg degrees rad hz Hz"

/* Nodes and their text are taken from memory set aside by the token count, so parsing cannot fail.
 */
typedef struct parser {
    skl_document *document;
    const skl_token *tokens;
    uint32_t at;
    uint32_t no_block_before; /* A header that led nowhere is not searched again. */
    skl_node *nodes;
    char *letters;
} parser;

static skl_node **parse_items(parser *parse, skl_node **tail);

static const char *text_at(const parser *parse, uint32_t index) {
    return parse->document->text + parse->tokens[index].place;
}

static bool is_kind(const parser *parse, uint32_t index, skl_token_kind kind) {
    return parse->tokens[index].kind == kind;
}

static bool is_mark(const parser *parse, uint32_t index, char mark) {
    return *text_at(parse, index) == mark;
}

static bool is_word(const parser *parse, uint32_t index, const char *words) {
    return is_kind(parse, index, SKL_TOKEN_WORD) &&
           skl_names_have_span(words, text_at(parse, index), parse->tokens[index].extent);
}

static bool is_name(const parser *parse, uint32_t index) {
    return is_kind(parse, index, SKL_TOKEN_WORD) || is_kind(parse, index, SKL_TOKEN_STRING);
}

static bool is_key(const parser *parse, uint32_t index) {
    return is_name(parse, index) && is_kind(parse, index + 1, SKL_TOKEN_COLON);
}

static bool is_last(const parser *parse, uint32_t index) {
    return is_kind(parse, index, SKL_TOKEN_END) || is_kind(parse, index, SKL_TOKEN_CLOSE);
}

static bool ends_item(const parser *parse, uint32_t index) {
    return is_last(parse, index) || is_kind(parse, index, SKL_TOKEN_SEPARATOR);
}

static bool is_on_line(const parser *parse, uint32_t index, char mark) {
    return is_mark(parse, index, mark) && !parse->tokens[index].starts_line;
}

/* The token after this one, or after all that it brackets. */
static uint32_t after(const parser *parse, uint32_t index) {
    return (is_kind(parse, index, SKL_TOKEN_OPEN) ? parse->tokens[index].extent : index) + 1;
}

static skl_node *new_node(parser *parse, skl_node_kind kind) {
    uint32_t place = parse->tokens[parse->at].place;
    *parse->nodes = (skl_node){.kind = kind, .place = place, .value_place = place};
    return parse->nodes++;
}

static skl_node **append(skl_node **tail, skl_node *node) {
    *tail = node;
    return &node->next;
}

/* The tokens up to `end` as one text, without quotes and escapes. Other backslashes stay, since
 * they are those of Windows paths. */
static const char *take_text(parser *parse, uint32_t end) {
    char *start = parse->letters;
    for (; parse->at < end; parse->at++) {
        const skl_token *token = &parse->tokens[parse->at];
        size_t quote = token->kind == SKL_TOKEN_STRING ? token->quote_bytes : 0;
        const char *last = text_at(parse, parse->at) + token->extent - quote;
        for (const char *at = text_at(parse, parse->at) + quote; at < last; at++) {
            at += at[0] == '\\' && at + 1 < last && strchr("\\\"'`", at[1]);
            *parse->letters = *at;
            parse->letters += *at != '\r';
        }
    }
    *parse->letters++ = '\0';
    return start;
}

static const char *key_of(parser *parse, const char *name) {
    size_t length = strlen(name);
    char *key = parse->letters;
    skl_to_snake_case(name, length, key, length * 2 + 1);
    parse->letters += strlen(key) + 1;
    return key;
}

static const char *take_key(parser *parse) {
    return key_of(parse, take_text(parse, parse->at + 1));
}

/* A bare name runs on through hyphens and dots. */
static const char *take_name(parser *parse) {
    uint32_t end = parse->at + 1;
    bool is_bare = !is_kind(parse, parse->at, SKL_TOKEN_STRING);
    while (is_bare && !parse->tokens[end].follows_space &&
           (is_mark(parse, end, '-') || is_mark(parse, end, '.') ||
            is_kind(parse, end, SKL_TOKEN_WORD) || is_kind(parse, end, SKL_TOKEN_NUMBER))) {
        end++;
    }
    const char *name = take_text(parse, end);
    return name + (is_bare && *name == '#');
}

static skl_node **parse_brackets(parser *parse, skl_node **tail) {
    parse->at++;
    tail = parse_items(parse, tail);
    parse->at++;
    return tail;
}

/* Operators join operands, and so do the brackets of a call or an index. A line ends it. */
static uint32_t expression_end(const parser *parse) {
    uint32_t questions = 0;
    bool wants_operand = true;
    for (uint32_t i = parse->at;; i = after(parse, i)) {
        const skl_token *token = &parse->tokens[i];
        if (ends_item(parse, i) || (i > parse->at && token->starts_line)) {
            return i;
        }
        bool is_alternative = token->kind == SKL_TOKEN_COLON && questions > 0;
        bool is_operator = token->kind == SKL_TOKEN_OPERATOR || is_alternative;
        bool is_attached =
            !token->follows_space &&
            (is_mark(parse, i, '(') || is_mark(parse, i, '[') || token->kind == SKL_TOKEN_NUMBER);
        if (!wants_operand && !is_operator && !is_attached) {
            return i;
        }
        questions = questions + is_mark(parse, i, '?') - is_alternative;
        wants_operand = is_operator;
    }
}

/* The end of `300 ms`. After a key, `1,5` and `10,000` are kept whole too, for a reader to refuse.
 */
static uint32_t number_end(const parser *parse, bool follows_key) {
    uint32_t next = parse->at + 1;
    if (parse->tokens[next].starts_line) {
        return next;
    }
    bool has_comma = follows_key && is_mark(parse, next, ',') &&
                     skl_is_digit(text_at(parse, next)[1]) &&
                     !is_kind(parse, next + 2, SKL_TOKEN_COLON);
    bool has_unit = is_word(parse, next, SPACED_UNITS) && !is_key(parse, next);
    return next + (has_comma ? 2U : has_unit);
}

static skl_node *parse_value(parser *parse, bool follows_key) {
    skl_node *node = new_node(parse, SKL_NODE_TEXT);
    uint32_t start = parse->at;
    uint32_t end = expression_end(parse);
    bool is_single = end == after(parse, start);
    if (is_single && is_kind(parse, start, SKL_TOKEN_OPEN)) {
        node->kind = is_mark(parse, start, '{') ? SKL_NODE_BLOCK : SKL_NODE_LIST;
        parse_brackets(parse, &node->first);
    } else if (is_single && is_kind(parse, start, SKL_TOKEN_NUMBER)) {
        node->text = take_text(parse, number_end(parse, follows_key));
    } else if (is_single && is_name(parse, start)) {
        node->text = take_text(parse, end);
    } else {
        node->kind = SKL_NODE_CODE;
        parse->at = end;
    }
    return node;
}

static skl_node *parse_pair(parser *parse) {
    uint32_t place = parse->tokens[parse->at].place;
    const char *key = take_key(parse);
    parse->at++;
    bool starts_next_item = parse->tokens[parse->at].starts_line &&
                            (is_key(parse, parse->at) || is_mark(parse, parse->at, '@'));
    skl_node *node = starts_next_item ? new_node(parse, SKL_NODE_CODE) : parse_value(parse, true);
    if (node->kind == SKL_NODE_TEXT && is_on_line(parse, parse->at, '{')) {
        node->kind = SKL_NODE_BLOCK;
        parse_brackets(parse, &node->first);
    }
    node->key = key;
    node->place = place;
    node->is_pair = true;
    return node;
}

/* In a header, a brace opens the block rather than the trait. */
static skl_node *parse_trait(parser *parse, bool owns_brace) {
    skl_node *node = new_node(parse, SKL_NODE_TRAIT);
    node->text = take_text(parse, parse->at + 1) + 1;
    node->key = key_of(parse, node->text);
    skl_node **tail = &node->first;
    if (is_on_line(parse, parse->at, '(')) {
        tail = parse_brackets(parse, tail);
    }
    bool has_colon = owns_brace && is_on_line(parse, parse->at, ':');
    parse->at += has_colon;
    if (owns_brace && is_mark(parse, parse->at, '{')) {
        parse_brackets(parse, tail);
    } else if (has_colon && !ends_item(parse, parse->at)) {
        append(tail, parse_value(parse, true));
    }
    return node;
}

static skl_node *parse_spread(parser *parse) {
    skl_node *node = new_node(parse, SKL_NODE_SPREAD);
    parse->at++;
    node->value_place = parse->tokens[parse->at].place;
    node->text = take_name(parse);
    return node;
}

static bool ends_header(const parser *parse, uint32_t index, bool is_structure) {
    bool continues = is_kind(parse, index, SKL_TOKEN_TRAIT) || is_word(parse, index, INHERITS);
    if (parse->tokens[index].starts_line && !(is_structure && continues)) {
        return true;
    }
    if (is_key(parse, index)) {
        return !is_structure || index > parse->at + 1;
    }
    bool is_template_list = is_structure && is_mark(parse, index, ',') &&
                            is_word(parse, index - 2 * (index > 1), INHERITS);
    bool starts_structure = is_word(parse, index, STRUCTURES) &&
                            is_kind(parse, index + 1, SKL_TOKEN_STRING) &&
                            !is_word(parse, index - 1, MAKERS);
    return (ends_item(parse, index) && !is_template_list) || starts_structure;
}

/* The brace that this word's header leads to, or else where the header gives out. */
static uint32_t header_end(const parser *parse) {
    bool is_structure = is_word(parse, parse->at, STRUCTURES);
    uint32_t index = parse->at + 1;
    while (!is_mark(parse, index, '{') && !ends_header(parse, index, is_structure)) {
        index = after(parse, index);
    }
    return index;
}

/* In `object "A" @physics { } @grabbable { }  { }` only the last brace is the object's. */
static uint32_t body_of(const parser *parse, uint32_t brace) {
    if (!is_kind(parse, brace - 1, SKL_TOKEN_TRAIT)) {
        return brace;
    }
    uint32_t index = after(parse, brace);
    while (is_kind(parse, index, SKL_TOKEN_TRAIT)) {
        index++;
        if (is_on_line(parse, index, '(') || is_on_line(parse, index, '{')) {
            index = after(parse, index);
        }
    }
    return is_mark(parse, index, '{') ? index : brace;
}

static skl_node **parse_header(parser *parse, skl_node *block, uint32_t end) {
    skl_node **tail = &block->first;
    while (parse->at < end) {
        uint32_t at = parse->at;
        bool inherits = is_word(parse, at, INHERITS) || is_mark(parse, at, ',');
        if (is_kind(parse, at, SKL_TOKEN_TRAIT)) {
            tail = append(tail, parse_trait(parse, at + 1 < end && is_mark(parse, at + 1, '{')));
        } else if (inherits && at + 1 < end && is_name(parse, at + 1)) {
            tail = append(tail, parse_spread(parse));
        } else if (is_word(parse, at, "at") && at + 1 < end && is_mark(parse, at + 1, '[')) {
            parse->at++;
            skl_node *position = new_node(parse, SKL_NODE_LIST);
            position->key = "position";
            position->is_pair = true;
            parse_brackets(parse, &position->first);
            tail = append(tail, position);
        } else if (!block->text && (is_name(parse, at) || is_kind(parse, at, SKL_TOKEN_NUMBER))) {
            block->value_place = parse->tokens[at].place;
            block->text = take_name(parse);
        } else {
            parse->at = after(parse, at);
        }
    }
    return tail;
}

static skl_node *parse_block(parser *parse, uint32_t end) {
    skl_node *block = new_node(parse, SKL_NODE_BLOCK);
    bool has_body = is_mark(parse, end, '{');
    block->key = take_key(parse);
    bool is_code = skl_names_have(CODE_WORDS, block->key) || skl_starts_with(block->key, "on_") ||
                   is_mark(parse, parse->at, '(') || is_kind(parse, parse->at, SKL_TOKEN_OPERATOR);
    if (is_code) {
        block->kind = SKL_NODE_CODE;
        parse->at = end;
        if (has_body) {
            parse_brackets(parse, &block->first);
        }
        return block;
    }
    end = has_body ? body_of(parse, end) : end;
    skl_node **tail = parse_header(parse, block, end);
    if (has_body && parse->at == end) {
        parse_brackets(parse, tail);
    }
    return block;
}

/* An object that has only a header is still an object. */
static skl_node *parse_from_word(parser *parse) {
    if (parse->at >= parse->no_block_before) {
        uint32_t end = header_end(parse);
        bool is_object = is_word(parse, parse->at, "object orb") &&
                         is_kind(parse, parse->at + 1, SKL_TOKEN_STRING) && end > parse->at + 1;
        if (is_mark(parse, end, '{') || is_object) {
            return parse_block(parse, end);
        }
        parse->no_block_before = end;
    }
    return parse_value(parse, false);
}

/* NULL for what means nothing. */
static skl_node *parse_item(parser *parse) {
    uint32_t at = parse->at;
    if (is_key(parse, at)) {
        return parse_pair(parse);
    }
    if (is_kind(parse, at, SKL_TOKEN_SEPARATOR) ||
        (is_word(parse, at, "export default") && is_word(parse, at + 1, "default " STRUCTURES))) {
        parse->at++;
        return NULL;
    }
    if (is_kind(parse, at, SKL_TOKEN_TRAIT)) {
        return parse_trait(parse, true);
    }
    if ((is_kind(parse, at, SKL_TOKEN_SPREAD) || is_word(parse, at, "using")) &&
        is_name(parse, at + 1)) {
        return parse_spread(parse);
    }
    return is_kind(parse, at, SKL_TOKEN_WORD) ? parse_from_word(parse) : parse_value(parse, false);
}

static skl_node **parse_items(parser *parse, skl_node **tail) {
    while (!is_last(parse, parse->at)) {
        skl_node *item = parse_item(parse);
        tail = item ? append(tail, item) : tail;
    }
    return tail;
}

/* A token makes at most one node. It may be copied once as text, and again as a longer key. */
static skl_node *parse_tokens(skl_document *document, const skl_tokens *tokens) {
    size_t node_count = 1;
    size_t letter_count = 1;
    for (uint32_t i = 0; i < tokens->count; i++) {
        const skl_token *token = &tokens->items[i];
        node_count += token->kind != SKL_TOKEN_CLOSE && token->kind != SKL_TOKEN_SEPARATOR;
        letter_count += token->kind == SKL_TOKEN_OPEN ? 0 : (size_t)token->extent * 3 + 2;
    }
    parser parse = {.document = document,
                    .tokens = tokens->items,
                    .nodes = skl_store_take(&document->store, node_count, sizeof(skl_node)),
                    .letters = skl_store_take(&document->store, letter_count, 1)};
    if (!parse.nodes || !parse.letters) {
        return NULL;
    }
    skl_node *root = new_node(&parse, SKL_NODE_BLOCK);
    parse_items(&parse, &root->first);
    return root;
}

skl_node *skl_parse(skl_document *document, uint32_t place) {
    skl_tokens tokens = {0};
    skl_node *root =
        skl_tokenize(document, place, &tokens) ? parse_tokens(document, &tokens) : NULL;
    skl_free(&document->store.allocator, tokens.items);
    return root;
}

bool skl_node_is(const skl_node *node, const char *keys) {
    return skl_names_have(keys, node->key);
}

uint32_t skl_count_children(const skl_node *node) {
    uint32_t count = 0;
    for (const skl_node *child = node->first; child; child = child->next) {
        count++;
    }
    return count;
}
