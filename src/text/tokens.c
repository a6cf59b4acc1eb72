#include "text/tokens.h"

#include "base/alloc.h"
#include "text/words.h"

#include <string.h>

#define ESCAPE '\x1B'

typedef struct lexer {
    skl_document *document;
    skl_tokens *tokens;
    const char *at;
    const char *line_start;
    const char *no_regex_before; /* A search that failed is not repeated, so time stays linear. */
    skl_token next;
    uint32_t depth;
    struct {
        uint32_t token;
        uint32_t indent; /* Of the line where it opens. */
    } open[SKIRL_MAX_SCENE_NESTING];
    uint32_t line_indent;
    uint32_t suspect; /* The first bracket whose closer is indented less than its own line. */
} lexer;

/* What word processors and web pages leave in pasted text: no-break, narrow, zero-width and
 * ideographic spaces, and byte-order marks. */
static const char *const wide_spaces[] = {"\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B",
                                          "\xE3\x80\x80", "\xEF\xBB\xBF"};

static const struct {
    const char *open, *close;
} quotes[] = {{"\"\"\"", "\"\"\""},
              {"\"", "\""},
              {"'", "'"},
              {"`", "`"},
              {"\xE2\x80\x9C", "\xE2\x80\x9D"},
              {"\xE2\x80\x98", "\xE2\x80\x99"}};

static uint32_t place_of(const lexer *lex, const char *at) {
    return (uint32_t)(at - lex->document->text);
}

static size_t space_bytes(const char *at) {
    if ((unsigned char)*at < 0x80) {
        return *at != '\0' && *at != ESCAPE && *at <= ' ';
    }
    for (size_t i = 0; i < SKL_COUNT(wide_spaces); i++) {
        if (skl_starts_with(at, wide_spaces[i])) {
            return strlen(wide_spaces[i]);
        }
    }
    return 0;
}

static bool is_in_word(const char *at) {
    if ((unsigned char)*at >= 0x80) {
        return !space_bytes(at) && !skl_starts_with(at, "\xE2\x80\x9C");
    }
    return skl_is_letter(*at) || skl_is_digit(*at) || *at == '_' || *at == '$';
}

static const char *word_end(const char *at) {
    while (is_in_word(at)) {
        at++;
    }
    return at;
}

static const char *line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

/* `#f80` is a colour and `orb#a` a name. A line of `#words` is a comment unless it opens a block.
 */
static bool is_hash_comment(const lexer *lex) {
    const char *after = lex->at + 1;
    if (!is_in_word(after)) {
        return true;
    }
    while (skl_hex_digit(*after) >= 0) {
        after++;
    }
    return lex->next.starts_line && is_in_word(after) && line_end(after)[-1] != '{';
}

static bool skip_block_comment(lexer *lex) {
    const char *start = lex->at;
    for (lex->at += 2; lex->at[0] != '*' || lex->at[1] != '/'; lex->at++) {
        if (*lex->at == '\0') {
            skl_reject(lex->document, place_of(lex, start), "unclosed-comment",
                       "this comment is never closed with */");
            return false;
        }
        lex->next.starts_line |= skl_is_line_end(*lex->at);
    }
    lex->at += 2;
    return true;
}

static bool skip_blanks(lexer *lex) {
    for (;; lex->next.follows_space = true) {
        size_t space = space_bytes(lex->at);
        if (space && skl_is_line_end(*lex->at)) {
            lex->next.starts_line = true;
            lex->line_start = ++lex->at;
        } else if (space) {
            lex->at += space;
        } else if (skl_starts_with(lex->at, "//") || (*lex->at == '#' && is_hash_comment(lex))) {
            lex->at = line_end(lex->at);
        } else if (!skl_starts_with(lex->at, "/*")) {
            return true;
        } else if (!skip_block_comment(lex)) {
            return false;
        }
    }
}

static const skl_token *last_token(const lexer *lex) {
    static const skl_token none = {.kind = SKL_TOKEN_SEPARATOR};
    return lex->tokens->count ? &lex->tokens->items[lex->tokens->count - 1] : &none;
}

static bool follows_operand(const lexer *lex) {
    const skl_token *last = last_token(lex);
    if (last->kind == SKL_TOKEN_WORD) {
        return !skl_names_have_span("return case", lex->document->text + last->place, last->extent);
    }
    return last->kind == SKL_TOKEN_NUMBER || last->kind == SKL_TOKEN_STRING ||
           last->kind == SKL_TOKEN_CLOSE;
}

/* A template's `${ }` holds code, which may hold templates. */
static const char *template_end(const char *at, uint32_t depth) {
    uint32_t braces = 0;
    while (at && *at) {
        if (*at == '`' && braces == 0) {
            return at + 1;
        }
        if (*at == '`') {
            at = depth < SKIRL_MAX_SCENE_NESTING ? template_end(at + 1, depth + 1) : NULL;
            continue;
        }
        braces += at[0] == '{' && (braces > 0 || (at[-1] == '$' && at[-2] != '\\'));
        braces -= at[0] == '}' && braces > 0;
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return NULL;
}

/* Just past the closing quote, or NULL. A string that runs over lines and closes right against a
 * word has met the start of the next string, so it is the one that lacks a quote. */
static const char *string_end(const char *at, const char *close, bool spans_lines) {
    bool has_spanned = false;
    for (; !skl_starts_with(at, close); at += at[0] == '\\' && at[1] ? 2 : 1) {
        has_spanned |= skl_is_line_end(*at);
        if (*at == '\0' || (has_spanned && !spans_lines)) {
            return NULL;
        }
    }
    at += strlen(close);
    return has_spanned && (is_in_word(at) || *at == '#') ? NULL : at;
}

static const char *scan_string(lexer *lex, size_t quote) {
    lex->next.kind = SKL_TOKEN_STRING;
    lex->next.quote_bytes = (uint8_t)strlen(quotes[quote].open);
    const char *inside = lex->at + lex->next.quote_bytes;
    bool may_be_apostrophe =
        *lex->at == '\'' && !lex->next.follows_space && last_token(lex)->kind == SKL_TOKEN_WORD;
    const char *end = *lex->at == '`' ? template_end(inside, 0)
                                      : string_end(inside, quotes[quote].close, !may_be_apostrophe);
    if (!end && may_be_apostrophe) {
        lex->next.kind = SKL_TOKEN_OPERATOR;
        return inside;
    }
    if (!end) {
        skl_reject(lex->document, place_of(lex, lex->at), "unclosed-string",
                   "this string is never closed with %s", quotes[quote].close);
    }
    return end;
}

/* A slash starts a regular expression where it cannot divide, and is not that of `</tag>`. */
static const char *regex_end(lexer *lex) {
    if (follows_operand(lex) || lex->at < lex->no_regex_before ||
        lex->document->text[last_token(lex)->place] == '<') {
        return NULL;
    }
    bool is_in_class = false;
    const char *at = lex->at + 1;
    for (; !skl_is_line_end(*at); at += at[0] == '\\' && !skl_is_line_end(at[1]) ? 2 : 1) {
        if (*at == '/' && !is_in_class) {
            return word_end(at + 1);
        }
        is_in_class = *at == '[' || (is_in_class && *at != ']');
    }
    lex->no_regex_before = at;
    return NULL;
}

/* With its unit. The sign in `a-1` belongs to no number. */
static const char *number_end(const lexer *lex) {
    bool is_signed = !skl_is_digit(*lex->at) && *lex->at != '.';
    if (skl_is_letter(*lex->at) ||
        (is_signed && !lex->next.follows_space && follows_operand(lex))) {
        return NULL;
    }
    double value = 0;
    const char *digits_end = skl_parse_number(lex->at, &value);
    if (!digits_end) {
        return NULL;
    }
    const char *end = word_end(digits_end);
    if (end == digits_end) {
        return end + (*end == '%');
    }
    bool is_ratio = skl_starts_with(end, "/s") || skl_starts_with(end, "/m");
    return is_ratio ? word_end(end + 1) : end;
}

static skl_token_kind kind_of_mark(char mark) {
    if (strchr("([{", mark)) {
        return SKL_TOKEN_OPEN;
    }
    if (strchr(")]}", mark)) {
        return SKL_TOKEN_CLOSE;
    }
    if (strchr(",;", mark)) {
        return SKL_TOKEN_SEPARATOR;
    }
    return mark == ':' ? SKL_TOKEN_COLON : SKL_TOKEN_OPERATOR;
}

/* Sets the next token's kind, and returns its end or NULL. */
static const char *scan(lexer *lex) {
    const char *at = lex->at;
    for (size_t i = 0; i < SKL_COUNT(quotes); i++) {
        if (*at == quotes[i].open[0] && skl_starts_with(at, quotes[i].open)) {
            return scan_string(lex, i);
        }
    }
    const char *end = *at == '/' ? regex_end(lex) : number_end(lex);
    if (end) {
        lex->next.kind = *at == '/' ? SKL_TOKEN_REGEX : SKL_TOKEN_NUMBER;
        return end;
    }
    if (is_in_word(at) || ((*at == '#' || *at == '@') && is_in_word(at + 1))) {
        lex->next.kind = *at == '@' ? SKL_TOKEN_TRAIT : SKL_TOKEN_WORD;
        return word_end(at + 1);
    }
    size_t dots = skl_starts_with(at, "...");
    lex->next.kind = (uint8_t)(dots ? SKL_TOKEN_SPREAD : kind_of_mark(*at));
    return at + (dots ? dots : 1);
}

static bool check_encoding(const lexer *lex, const char *end) {
    if (*lex->at == ESCAPE) {
        skl_reject(lex->document, place_of(lex, lex->at), "not-utf8",
                   "this is a terminal's control code; save the scene as plain text");
        return false;
    }
    for (const char *at = lex->at; at < end; at += skl_character_bytes(at)) {
        if (skl_character_bytes(at) == 0) {
            skl_reject(lex->document, place_of(lex, at), "not-utf8",
                       "byte 0x%02X is not UTF-8; save the scene as UTF-8", (unsigned char)*at);
            return false;
        }
    }
    return true;
}

/* A missing brace shows only at the end of the file, so indentation hints at where it belongs. */
static bool reject_unclosed(const lexer *lex) {
    uint32_t place = lex->tokens->items[lex->open[lex->depth - 1].token].place;
    char bracket = lex->document->text[place];
    skl_reject(lex->document, place, "unclosed-bracket", "this `%c` is never closed", bracket);
    if (bracket == '{' && lex->suspect != SKL_NOWHERE && lex->suspect > place) {
        skl_note(lex->document, lex->suspect, "likely-unclosed",
                 "by its indentation, this is the bracket that was left open");
    }
    return false;
}

static bool open_bracket(lexer *lex) {
    if (lex->depth == SKIRL_MAX_SCENE_NESTING) {
        skl_reject(lex->document, lex->next.place, "too-deep",
                   "brackets are nested past the limit of %d", SKIRL_MAX_SCENE_NESTING);
        return false;
    }
    lex->open[lex->depth].token = lex->tokens->count;
    lex->open[lex->depth++].indent = lex->line_indent;
    return true;
}

static bool is_closed_by(const lexer *lex, uint32_t level, char closer) {
    char opener = lex->document->text[lex->tokens->items[lex->open[level].token].place];
    return closer == (opener == '(' ? ')' : opener + 2); /* As in ASCII: [\] and {|}. */
}

static bool close_bracket(lexer *lex) {
    uint32_t level = lex->depth;
    while (level > 0 && !is_closed_by(lex, level - 1, *lex->at)) {
        level--;
    }
    bool is_in_braces = lex->depth == 0 || is_closed_by(lex, lex->depth - 1, '}');
    if (level == 0 && is_in_braces) {
        skl_reject(lex->document, lex->next.place, "stray-bracket", "this `%c` closes nothing",
                   *lex->at);
        return false;
    }
    if (level < lex->depth) {
        return reject_unclosed(lex);
    }
    skl_token *opener = &lex->tokens->items[lex->open[--lex->depth].token];
    opener->extent = lex->tokens->count;
    if (lex->suspect == SKL_NOWHERE && lex->next.starts_line &&
        lex->line_indent < lex->open[lex->depth].indent) {
        lex->suspect = opener->place;
    }
    return true;
}

static bool push(lexer *lex) {
    skl_tokens *tokens = lex->tokens;
    if (tokens->count == SKL_MAX_TOKENS) {
        skl_reject(lex->document, lex->next.place, "too-large",
                   "the scene has more words and marks than the limit of %u", SKL_MAX_TOKENS);
        return false;
    }
    if (!SKL_RESERVE(&lex->document->store.allocator, tokens->items, tokens->capacity,
                     tokens->count + 1)) {
        lex->document->store.is_exhausted = true;
        return false;
    }
    tokens->items[tokens->count++] = lex->next;
    return true;
}

static bool take_token(lexer *lex) {
    lex->next.place = place_of(lex, lex->at);
    if (lex->next.starts_line) {
        lex->line_indent = (uint32_t)(lex->at - lex->line_start);
    }
    const char *end = scan(lex);
    if (!end || !check_encoding(lex, end)) {
        return false;
    }
    lex->next.extent = (uint32_t)(end - lex->at);
    if ((lex->next.kind == SKL_TOKEN_OPEN && !open_bracket(lex)) ||
        (lex->next.kind == SKL_TOKEN_CLOSE && !close_bracket(lex)) || !push(lex)) {
        return false;
    }
    lex->at = end;
    lex->next = (skl_token){0};
    return true;
}

static bool finish(lexer *lex) {
    if (lex->depth > 0) {
        return reject_unclosed(lex);
    }
    lex->next = (skl_token){.place = place_of(lex, lex->at), .starts_line = true};
    bool has_first_end = push(lex);
    return has_first_end && push(lex);
}

bool skl_tokenize(skl_document *document, uint32_t place, skl_tokens *tokens) {
    const char *start = document->text + place;
    lexer lex = {.document = document,
                 .tokens = tokens,
                 .at = start,
                 .line_start = start,
                 .no_regex_before = start,
                 .next = {.starts_line = place == 0},
                 .suspect = SKL_NOWHERE};
    while (skip_blanks(&lex)) {
        if (*lex.at == '\0') {
            return finish(&lex);
        }
        if (!take_token(&lex)) {
            return false;
        }
    }
    return false;
}
