/* Scene text as tokens, with every bracket matched. All syntax errors are found here. */
#ifndef SKL_TEXT_TOKENS_H
#define SKL_TEXT_TOKENS_H

#include "text/document.h"

#define SKL_MAX_TOKENS 16777216U

typedef enum skl_token_kind {
    SKL_TOKEN_END,
    SKL_TOKEN_WORD, /* Bare hex, such as #f80, too. */
    SKL_TOKEN_NUMBER,
    SKL_TOKEN_STRING,
    SKL_TOKEN_REGEX,
    SKL_TOKEN_TRAIT,
    SKL_TOKEN_SPREAD,
    SKL_TOKEN_OPEN,
    SKL_TOKEN_CLOSE,
    SKL_TOKEN_SEPARATOR,
    SKL_TOKEN_COLON,
    SKL_TOKEN_OPERATOR
} skl_token_kind;

typedef struct skl_token {
    uint32_t place;
    uint32_t extent; /* Bytes; for an opening bracket, the index of its closing one. */
    uint8_t kind;
    uint8_t quote_bytes; /* At each end of a string. */
    bool starts_line;
    bool follows_space;
} skl_token;

/* The last two are ends, so that the token after any other can be looked at. */
typedef struct skl_tokens {
    skl_token *items; /* The caller frees them, with the document's allocator. */
    uint32_t count;
    uint32_t capacity;
} skl_tokens;

/* Reads from a place up to the next zero. False after an error. */
bool skl_tokenize(skl_document *document, uint32_t place, skl_tokens *tokens);

#endif
