/* The grammar. Each tree is written out on one line and compared with what it should be. */
#include "support/support.h"

#include "schema/describe.h"
#include "text/tree.h"
#include "text/words.h"

#include <math.h>
#include <string.h>

typedef struct grammar_case {
    const char *text;
    const char *tree; /* Or the first error, as "id line:column". */
} grammar_case;

static void write_node(skl_page *page, const skl_node *node) {
    static const char *const marks[] = {
        [SKL_NODE_TEXT] = "=",  [SKL_NODE_LIST] = "",      [SKL_NODE_BLOCK] = "",
        [SKL_NODE_TRAIT] = "@", [SKL_NODE_SPREAD] = "...", [SKL_NODE_CODE] = "?"};
    skl_page_print(page, "%s%s", node->key ? node->key : "", marks[node->kind]);
    if (node->text && node->kind != SKL_NODE_TRAIT) {
        skl_page_print(page, node->kind == SKL_NODE_BLOCK ? "<%s>" : "%s", node->text);
    }
    if (node->kind == SKL_NODE_CODE || !node->first) {
        return;
    }
    for (const skl_node *child = node->first; child; child = child->next) {
        skl_page_print(page, child == node->first ? "(" : " ");
        write_node(page, child);
    }
    skl_page_print(page, ")");
}

static void write_diagnostic(const skirl_diagnostic *diagnostic, void *page) {
    skl_page_print(page, "%s %u:%u;", diagnostic->id, diagnostic->line, diagnostic->column);
}

static void check_text(const char *text, size_t length, const char *expected) {
    char written[1024] = "";
    skl_page page = {written, sizeof written};
    skirl_scene_desc desc = {
        .text = text, .length = length, .report = write_diagnostic, .user = &page};
    skl_document document;
    skl_document_open(&document, &desc);
    const skl_node *root = document.text ? skl_parse(&document, 0) : NULL;
    if (skl_document_report(&document, &desc, NULL) == SKIRL_OK && root) {
        write_node(&page, root);
    }
    skl_document_close(&document);
    assert_string_equal(written, expected);
}

static void check_cases(const grammar_case *cases) {
    for (; cases->text; cases++) {
        check_text(cases->text, strlen(cases->text), cases->tree);
    }
}

static void reads_pairs_with_any_separator(void **state) {
    (void)state;
    check_cases((grammar_case[]){
        {"a: 1 b: 2, c: 3; d: 4\ne: 5\r\nf: 6\rg: 7", "(a=1 b=2 c=3 d=4 e=5 f=6 g=7)"},
        {"\xEF\xBB\xBFstartSize:\xC2\xA0-.5e-2 'Quoted Key': x",
         "(start_size=-.5e-2 quoted_key=x)"},
        {"p: [1 -2, +3,] q:{x:1,y:2}r:(4, 5)", "(p(=1 =-2 =+3) q(x=1 y=2) r(=4 =5))"},
        {"a: 1.72m b: 300 ms c: 5m/s d: 50% s: 2", "(a=1.72m b=300ms c=5m/s d=50% s=2)"},
        {"a:\n  [1]\nb:\nc: 2", "(a(=1) b? c=2)"},
        {"rate: 10,000", "(rate=10,000)"},
        {"m: pbr { r: 1 }", "(m<pbr>(r=1))"},
        {0}});
}

static void reads_strings_and_comments(void **state) {
    (void)state;
    check_cases((grammar_case[]){
        {"a: \"x\\\"}\" b: 'y\"' c: `z\r\nz`", "(a=x\"} b=y\" c=z\nz)"},
        {"a: \"one\ntwo\" b: \"C:\\models\"", "(a=one\ntwo b=C:\\models)"},
        {"a: `${ f(`}`) }` b: 1", "(a=${ f(`}`) } b=1)"},
        {"a: \"\"\"\n\"quoted\"\n\"\"\" b: 1", "(a=\n\"quoted\"\n b=1)"},
        {"a: \xE2\x80\x9Cred\xE2\x80\x9D", "(a=red)"},
        {"// it's {\n/* ( */ a: #f80 # don't [\n#no space (\nb: \"//\"", "(a=#f80 b=//)"},
        {"// caf\xE9\na: 1", "(a=1)"},
        {0}});
}

static void reads_headers(void **state) {
    (void)state;
    check_cases((grammar_case[]){
        {"object \"A\" @cloth { m: 1 }", "(object<A>(cloth@ m=1))"},
        {"object A { @cloth { m: 1 } @b: { n: 2 } @c(3) }",
         "(object<A>(cloth@(m=1) b@(n=2) c@(=3)))"},
        {"orb#my-orb using T, U @x(k: 1) { ...V }", "(orb<my-orb>(...T ...U x@(k=1) ...V))"},
        {"object \"A\"\n  @p { m: 1 }\n  @q\n{\n n: 2 }", "(object<A>(p@(m=1) q@ n=2))"},
        {"object \"A\" @p { m: 1 } { n: 2 }", "(object<A>(p@(m=1) n=2))"},
        {"object \"A\" at [1, 2] extends B when (x) { }", "(object<A>(position(=1 =2) ...B))"},
        {"export default composition \"C\" { using \"T\" }", "(composition<C>(...T))"},
        {"object \"A\" using \"T\"\nobject \"B\" { }", "(object<A>(...T) object<B>)"},
        {"import \"x\"\n@m { a: 1 }", "(=import =x m@(a=1))"},
        {"import \"x\" object \"A\" { }", "(=import =x object<A>)"},
        {0}});
}

static void skips_code(void **state) {
    (void)state;
    check_cases(
        (grammar_case[]){{"onClick(e: Event): void { if (a) { b() } }\nx: 1", "(on_click? x=1)"},
                         {"a: b ? c : d e: 1 + 2 f: g.h[0](1) i: 3", "(a? e? f? i=3)"},
                         {"f: (e) => { s = /[\"({]'/g.test(e) } g: 1", "(f? g=1)"},
                         {"p: [1, a / 2, 3-1, 4 / 2]", "(p(=1 ? ? ?))"},
                         {"n: number = 5\nx: 1", "(n? x=1)"},
                         {"spawn object \"A\" { }", "(spawn?)"},
                         {"object.position = { x: 1 }", "(object?)"},
                         {"<b>Don't</b>\nx: 1", "(? x=1)"},
                         {0}});
}

static void places_syntax_errors(void **state) {
    (void)state;
    check_cases(
        (grammar_case[]){{"a {\n  p: [1, 2\n}", "unclosed-bracket 2:6;"},
                         {"a {\n  b {\n    c: 1\n}\n", "unclosed-bracket 1:3;likely-unclosed 2:5;"},
                         {"a { }\r\n}", "stray-bracket 2:1;"},
                         {"\xC3\xA9: \"open", "unclosed-string 1:4;"},
                         {"a: \"one\nb: \"two\"\nc: \"three", "unclosed-string 1:4;"},
                         {"a: `${", "unclosed-string 1:4;"},
                         {"\x1B[1ma: 1", "not-utf8 1:1;"},
                         {"a: 1 /* b", "unclosed-comment 1:6;"},

                         {"a: \"caf\xE9\"", "not-utf8 1:8;"},
                         {0}});
    check_text("\xFF\xFEo\0r\0b\0", 8, "not-utf8 0:0;");
}

static void refuses_past_its_limits(void **state) {
    (void)state;
    char deep[2 * SKIRL_MAX_SCENE_NESTING + 2];
    memset(deep, '[', sizeof deep);
    check_text(deep, sizeof deep, "too-deep 1:129;");
    /* The length alone is enough: the text is not looked at. */
    check_text("", (size_t)SKIRL_MAX_SCENE_BYTES + 1, "too-large 0:0;");
}

static void reads_numbers_exactly(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
        const char *rest;
    } cases[] = {{"0.1", 0.1, ""},
                 {"-9.81m", -9.81, "m"},
                 {"6.674e-3", 6.674e-3, ""},
                 {"1_000", 1000, ""},
                 {"0x1F", 31, ""},
                 {"5.", 5, ""},
                 {"1..5", 1, "..5"},
                 {"2em", 2, "em"},
                 {"000.00120", 0.0012, ""},
                 {"\xE2\x88\x92"
                  "2",
                  -2, ""},
                 {"-Infinity", -INFINITY, ""},
                 {"100000000000000000000000000000000000000000000000000", 1e50, ""}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        double value = 0;
        assert_string_equal(skl_parse_number(cases[i].text, &value), cases[i].rest);
        assert_true(value == cases[i].value);
    }
    double value = 0;
    assert_null(skl_parse_number("infinite", &value));
    assert_null(skl_parse_number("-", &value));
}

static void finds_the_nearest_name(void **state) {
    (void)state;
    skl_nearest nearest = {.wanted = "raduis"};
    skl_nearest_offer_list(&nearest, "rate radius radial");
    assert_string_equal(nearest.name, "radius");
    assert_int_equal(nearest.edits, 1);
    assert_true(skl_nearest_is_close(&nearest));

    static const char names[] = "life count color blend rate start_size size_over_life lifetime";
    static const struct {
        const char *wanted, *alike;
    } cases[] = {{"size_start", "start_size"},
                 {"life_time", "lifetime"},
                 {"size_over_time", "size_over_life"},
                 {"birth_rate", "rate"},
                 {"type"},
                 {"bounds"},
                 {"enabled"},
                 {"pulse"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        nearest = (skl_nearest){.wanted = cases[i].wanted};
        skl_nearest_offer_list(&nearest, names);
        assert_string_equal(skl_nearest_is_alike(&nearest) ? nearest.name : "",
                            cases[i].alike ? cases[i].alike : "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_pairs_with_any_separator),
                                       cmocka_unit_test(reads_strings_and_comments),
                                       cmocka_unit_test(reads_headers),
                                       cmocka_unit_test(skips_code),
                                       cmocka_unit_test(places_syntax_errors),
                                       cmocka_unit_test(refuses_past_its_limits),
                                       cmocka_unit_test(reads_numbers_exactly),
                                       cmocka_unit_test(finds_the_nearest_name)};
    return TEST_RUN(tests);
}
