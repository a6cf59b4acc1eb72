/* Works out a formula from its text, by precedence climbing. */
#include "scene/variation.h"

#include "base/alloc.h"
#include "base/maths.h"
#include "base/random.h"

#include <string.h>

#define MOST_NAME_BYTES 64
#define LETTERS_IN_A_VALUE 4

typedef struct formula {
    skl_reader *reader;
    const skl_block *block;
    skl_draws *draws;
    const char *at;
    uint32_t brackets;
    bool has_failed;
} formula;

/* Of two that start alike, the longer comes first. A higher rank binds more tightly. */
static const struct {
    char text[3], code, rank;
} operators[] = {{"||", '|', 1}, {"&&", '&', 2}, {"==", '=', 3}, {"!=", '!', 3}, {"<=", '[', 3},
                 {">=", ']', 3}, {"<", '<', 3},  {">", '>', 3},  {"+", '+', 4},  {"-", '-', 4},
                 {"*", '*', 5},  {"/", '/', 5},  {"%", '%', 5}};

enum { RANDOM, PICK, NTH, HASH, FLOOR, ABS, SQRT, SIN, COS, MIN, MAX, MIX, FUNCTIONS };
#define ANY 0
#define MOST_NUMBERS 3

static const struct {
    char name[7];
    uint8_t arguments;
} functions[FUNCTIONS] = {{"random", 2}, {"pick", ANY}, {"nth", ANY}, {"hash", 1},
                          {"floor", 1},  {"abs", 1},    {"sqrt", 1},  {"sin", 1},
                          {"cos", 1},    {"min", 2},    {"max", 2},   {"mix", 3}};

static skl_value parse_choice(formula *parse);

static uint32_t place_of(const formula *parse) {
    return (uint32_t)(parse->at - parse->reader->document->text);
}

/* Only within brackets does a formula run over lines. */
static const char *past_blanks(const formula *parse) {
    const char *at = parse->at;
    while (*at == ' ' || *at == '\t' || (parse->brackets > 0 && (*at == '\n' || *at == '\r'))) {
        at++;
    }
    return at;
}

static bool takes(formula *parse, char mark) {
    const char *at = past_blanks(parse);
    bool is_there = *at == mark && !parse->has_failed;
    parse->at = is_there ? at + 1 : parse->at;
    return is_there;
}

static double number_of(formula *parse, skl_value value) {
    if (value.node && !parse->has_failed) {
        skl_note(parse->reader->document, place_of(parse), "wrong-type",
                 "this formula needs a number with no unit, not \"%.60s\"",
                 value.node->text ? value.node->text : "[ ]");
        parse->has_failed = true;
    }
    return value.number;
}

static double draw(const formula *parse) {
    return skl_random(parse->draws->seed, parse->draws->count++);
}

static double apply(const formula *parse, int function, const double numbers[MOST_NUMBERS]) {
    double x = numbers[0];
    double y = numbers[1];
    switch (function) {
    case RANDOM:
        return x + (y - x) * draw(parse);
    case HASH: {
        float single = (float)x + 0.0F;
        uint32_t bits;
        memcpy(&bits, &single, sizeof bits);
        return skl_random(bits, 0);
    }
    case FLOOR:
        return floor(x);
    case ABS:
        return fabs(x);
    case SQRT:
        return sqrt(x);
    case SIN:
    case COS:
        x = fmod(x, 360) * (SKL_PI / 180);
        return isnan(x) ? x : (function == SIN ? skl_sin : skl_cos)(x);
    case MIN:
        return x < y ? x : y;
    case MAX:
        return x > y ? x : y;
    default:
        return x + (y - x) * numbers[2];
    }
}

static skl_value parse_call(formula *parse, const char *name) {
    int function = 0;
    while (function < FUNCTIONS && strcmp(functions[function].name, name) != 0) {
        function++;
    }
    parse->has_failed |= function == FUNCTIONS || !takes(parse, '(');
    double numbers[MOST_NUMBERS] = {0};
    skl_value chosen = {0};
    uint32_t count = 0;
    parse->brackets++;
    for (bool goes_on = !parse->has_failed; goes_on; goes_on = takes(parse, ','), count++) {
        skl_value argument = parse_choice(parse);
        if (function == PICK) {
            chosen = draw(parse) * (count + 1) < 1 ? argument : chosen;
        } else if (function == NTH && count > 0) {
            chosen = count == 1 || count - 1 <= numbers[0] ? argument : chosen;
        } else if (count < MOST_NUMBERS) {
            numbers[count] = number_of(parse, argument);
        }
    }
    parse->has_failed |= !takes(parse, ')');
    parse->brackets--;
    if (parse->has_failed || functions[function].arguments == ANY) {
        return chosen;
    }
    if (count != functions[function].arguments) {
        skl_note(parse->reader->document, place_of(parse) - 1, "wrong-type",
                 "`%s` takes %u numbers, not %u", name, functions[function].arguments, count);
        parse->has_failed = true;
    }
    return (skl_value){apply(parse, function, numbers)};
}

static skl_value parse_name(formula *parse) {
    uint32_t place = place_of(parse);
    const char *start = parse->at;
    do {
        parse->at++;
    } while (skl_is_letter(*parse->at) || skl_is_digit(*parse->at) || *parse->at == '_');
    char name[MOST_NAME_BYTES];
    skl_to_snake_case(start, (size_t)(parse->at - start), name, sizeof name);
    if (*start != '$') {
        return parse_call(parse, name);
    }
    skl_value value = {0};
    parse->has_failed |= !skl_find_variable(parse->reader, parse->block, name + 1, place, &value);
    return value;
}

static skl_value parse_string(formula *parse) {
    const char *end = strchr(parse->at + 1, *parse->at);
    skl_node *node = end ? skl_store_take(parse->reader->store, 1, sizeof *node) : NULL;
    if (node) {
        node->text =
            skl_store_text(parse->reader->store, parse->at + 1, (size_t)(end - parse->at - 1));
        parse->at = end + 1;
    }
    parse->has_failed |= !node || !node->text;
    return (skl_value){.node = node};
}

static skl_value parse_operand(formula *parse) {
    parse->at = past_blanks(parse);
    skl_value value = {0};
    char first = *parse->at;
    parse->has_failed = parse->has_failed || !skl_go_deeper(parse->reader, place_of(parse));
    if (parse->has_failed) {
        return value;
    }
    if (takes(parse, '-') || takes(parse, '!')) {
        double number = number_of(parse, parse_operand(parse));
        value.number = first == '-' ? -number : number == 0;
    } else if (takes(parse, '(')) {
        parse->brackets++;
        value = parse_choice(parse);
        parse->has_failed |= !takes(parse, ')');
        parse->brackets--;
    } else if (first == '"' || first == '\'') {
        value = parse_string(parse);
    } else if (first == '$' || skl_is_letter(first)) {
        value = parse_name(parse);
    } else {
        const char *end = skl_parse_number(parse->at, &value.number);
        parse->has_failed |= !end;
        parse->at = end ? end : parse->at;
    }
    parse->reader->formula_depth--;
    return value;
}

static double operate(formula *parse, char code, skl_value left, skl_value right) {
    if ((code == '=' || code == '!') && left.node && right.node && left.node->text &&
        right.node->text) {
        return (strcmp(left.node->text, right.node->text) == 0) == (code == '=');
    }
    double x = number_of(parse, left);
    double y = number_of(parse, right);
    static const char codes[] = "+-*/%|&=![]<>";
    const double results[] = {x + y,
                              x - y,
                              x * y,
                              x / y,
                              x - y * floor(x / y),
                              x != 0 || y != 0,
                              x != 0 && y != 0,
                              x == y,
                              x != y,
                              x <= y,
                              x >= y,
                              x<y, x> y};
    return results[strchr(codes, code) - codes];
}

/* Its index, or one past the last. `[a -1]` is two values, as the scene's lexer has it. */
static size_t next_operator(const formula *parse) {
    const char *at = past_blanks(parse);
    bool is_comment = at[0] == '/' && (at[1] == '/' || at[1] == '*');
    bool is_sign = (at[0] == '-' || at[0] == '+') && at > parse->at && parse->brackets == 0 &&
                   (skl_is_digit(at[1]) || at[1] == '.');
    size_t i = is_comment || is_sign || parse->has_failed ? SKL_COUNT(operators) : 0;
    while (i < SKL_COUNT(operators) &&
           (at[0] != operators[i].text[0] || !skl_starts_with(at, operators[i].text))) {
        i++;
    }
    return i;
}

static skl_value parse_operations(formula *parse, int least_rank) {
    skl_value left = parse_operand(parse);
    for (size_t i = next_operator(parse);
         i < SKL_COUNT(operators) && operators[i].rank >= least_rank; i = next_operator(parse)) {
        parse->at = past_blanks(parse) + strlen(operators[i].text);
        skl_value right = parse_operations(parse, operators[i].rank + 1);
        left = (skl_value){operate(parse, operators[i].code, left, right)};
    }
    return left;
}

static skl_value parse_choice(formula *parse) {
    skl_value condition = parse_operations(parse, 0);
    if (!takes(parse, '?') || !skl_go_deeper(parse->reader, place_of(parse))) {
        return condition;
    }
    skl_value if_so = parse_choice(parse);
    parse->has_failed |= !takes(parse, ':');
    skl_value if_not = parse_choice(parse);
    parse->reader->formula_depth--;
    return number_of(parse, condition) != 0 ? if_so : if_not;
}

bool skl_evaluate(skl_reader *reader, const skl_block *block, uint32_t place, skl_draws *draws,
                  skl_value *value) {
    formula parse = {reader, block, draws, reader->document->text + place};
    *value = parse_choice(&parse);
    /* Anything else that runs on from it is another program's expression. */
    const char *next = past_blanks(&parse);
    bool runs_on = !strchr(" \t\r\n,;)]}/", *parse.at) || (*next && strchr("^&|=.~", *next));
    uint32_t cost = (uint32_t)(next - (reader->document->text + place)) / LETTERS_IN_A_VALUE;
    return !reader->has_stopped && skl_afford(reader, cost, place) && !parse.has_failed && !runs_on;
}
