/* Text as strokes, in capitals that could be bent from tubes. */
#include "scene/variation.h"

#include <string.h>

#define LETTER_HEIGHT 8.0F /* In steps of the font's grid. */
#define LETTER_GAP 2.0F
#define BLANK_WIDTH 2
#define MOST_STROKES 16U /* Of a letter. */

static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-+.'!?&/";

/* For each of those, lines through points of the grid: x and then y. A space lifts the pen. */
static const char font[] =
    "000718485750 0353|4453514000084857554404|5140100107184857|00083856523000|58080050 0434|"
    "580800 0434|57481807011040515434|0008 5058 0454|0008|5851401001|0008 5803 2550|080050|"
    "0008336860|00085058|100107184857514010|00084857544303|100107184857514010 3250|"
    "00084857554404 3450|574818070514445351401001|0868 3830|080110405158|083068|0820456088|"
    "0058 0850|083468 3430|08580050|100107184857514010|062820|0718485755010050|"
    "07184857554424 445351401001|40480252|580805455451401001|5748180701104051534404|085820|"
    "14445351401001031405071848575544|0110405157481807051454|0434|0444 2226|0010|1806|0802 0100|"
    "07183847452422 2120|5016172837360201103053|0048|";

static const char *glyph_of(char letter) {
    const char *found = strchr(letters, skl_to_lower(letter));
    const char *glyph = found ? font : NULL;
    for (const char *before = letters; found && before < found; before++) {
        glyph = strchr(glyph, '|') + 1;
    }
    return glyph;
}

/* Adds its strokes, from 0 along x, and returns its width. */
static float draw_glyph(const char *glyph, skl_stroke *strokes, uint32_t *count) {
    float width = 0;
    skirl_vec3 pen = SKL_UNSAID_VECTOR;
    for (const char *at = glyph; *at != '|'; at += *at == ' ' ? 1 : 2) {
        skirl_vec3 point = {(float)(at[0] - '0'), (float)(at[1] - '0'), 0};
        if (*at == ' ') {
            point = SKL_UNSAID_VECTOR;
        } else if (skl_is_said(pen)) {
            strokes[(*count)++] = (skl_stroke){pen, point};
            width = skl_max(width, skl_max(pen.x, point.x));
        }
        pen = point;
    }
    return width;
}

static void move_strokes(skl_stroke *first, const skl_stroke *end, skirl_vec3 offset, float scale) {
    for (; first < end; first++) {
        *first = (skl_stroke){skl_scale(skl_add(first->from, offset), scale),
                              skl_scale(skl_add(first->to, offset), scale)};
    }
}

const skl_stroke *skl_write_text(skl_reader *reader, const skl_node *text, bool is_vertical,
                                 uint32_t *count) {
    uint32_t room = (uint32_t)strlen(text->text) * MOST_STROKES;
    *count = 0;
    skl_stroke *strokes = skl_afford(reader, room, text->value_place)
                              ? skl_store_take(reader->store, room, sizeof *strokes)
                              : NULL;
    float gone = 0;
    for (const char *at = text->text; strokes && *at; at++) {
        const char *glyph = glyph_of(*at);
        if (!glyph && *at != ' ') {
            skl_note_once(reader->document, text->value_place, "stand-in",
                          "lettering has only A to Z, digits and - + . ' ! ? & /; a space stands "
                          "in for anything else");
        }
        uint32_t first = *count;
        float width = glyph ? draw_glyph(glyph, strokes, count) : BLANK_WIDTH;
        skirl_vec3 corner = is_vertical ? (skirl_vec3){-width / 2, -gone - LETTER_HEIGHT, 0}
                                        : (skirl_vec3){gone, -LETTER_HEIGHT / 2, 0};
        move_strokes(strokes + first, strokes + *count, corner, 1);
        gone += (is_vertical ? LETTER_HEIGHT : width) + LETTER_GAP;
    }
    float half = (gone - LETTER_GAP) / 2;
    if (strokes) {
        move_strokes(strokes, strokes + *count,
                     is_vertical ? (skirl_vec3){0, half, 0} : (skirl_vec3){-half, 0, 0},
                     1 / LETTER_HEIGHT);
    }
    return strokes;
}
