#include "schema/color.h"

#include "base/maths.h"
#include "schema/rows.h"

#include <string.h>

static const skl_choice named_colors[] = {{"black", 0x000000},
                                          {"white", 0xFFFFFF},
                                          {"gray grey", 0x808080},
                                          {"silver", 0xC0C0C0},
                                          {"red", 0xFF0000},
                                          {"maroon", 0x800000},
                                          {"green", 0x008000},
                                          {"lime", 0x00FF00},
                                          {"olive", 0x808000},
                                          {"blue", 0x0000FF},
                                          {"navy", 0x000080},
                                          {"teal", 0x008080},
                                          {"yellow", 0xFFFF00},
                                          {"cyan aqua", 0x00FFFF},
                                          {"magenta fuchsia", 0xFF00FF},
                                          {"purple", 0x800080},
                                          {"orange", 0xFFA500},
                                          {"brown", 0xA52A2A},
                                          {"pink", 0xFFC0CB},
                                          {"gold", 0xFFD700},
                                          {"violet", 0xEE82EE},
                                          {"indigo", 0x4B0082},
                                          {"coral", 0xFF7F50},
                                          {"crimson", 0xDC143C},
                                          {"salmon", 0xFA8072},
                                          {"tan", 0xD2B48C},
                                          {"beige", 0xF5F5DC},
                                          {"ivory", 0xFFFFF0},
                                          {"khaki", 0xF0E68C},
                                          {"lavender", 0xE6E6FA},
                                          {"turquoise", 0x40E0D0},
                                          {"tomato", 0xFF6347},
                                          {"chocolate", 0xD2691E},
                                          {"skyblue", 0x87CEEB},
                                          {"steelblue", 0x4682B4},
                                          {"hotpink", 0xFF69B4},
                                          {"lightblue", 0xADD8E6},
                                          {"darkblue", 0x00008B},
                                          {"lightgreen", 0x90EE90},
                                          {"darkgreen", 0x006400},
                                          {"darkred", 0x8B0000},
                                          {"forestgreen", 0x228B22},
                                          {"orangered", 0xFF4500},
                                          {"darkgray darkgrey", 0xA9A9A9},
                                          {"lightgray lightgrey", 0xD3D3D3},
                                          {0}};

/* IEC 61966-2-1, with the library's own exp and log so that it is the same everywhere. */
float skl_srgb_byte_to_linear(double byte) {
    double encoded = byte / 255;
    if (encoded <= 0.04045) {
        return (float)(encoded / 12.92);
    }
    return (float)skl_exp(2.4 * skl_log((encoded + 0.055) / 1.055));
}

static bool parse_hex_color(const char *text, double bytes[4]) {
    size_t length = strlen(text);
    if (length != 3 && length != 4 && length != 6 && length != 8) {
        return false;
    }
    size_t width = length > 4 ? 2 : 1;
    for (size_t i = 0; i < length; i += width) {
        int high = skl_hex_digit(text[i]);
        int low = skl_hex_digit(text[i + width - 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        bytes[i / width] = high * 16 + low;
    }
    return true;
}

static bool parse_css_function(const char *text, double bytes[4]) {
    int count = 0;
    text = strchr(text, '(');
    for (; text && *text != ')' && count < 4; count++) {
        text = skl_parse_number(text + strspn(text, "(, "), &bytes[count]);
        bytes[count] *= count == 3 ? 255 : 1;
        if (!(bytes[count] >= 0 && bytes[count] <= 255)) {
            return false;
        }
    }
    return text && count >= 3;
}

static bool parse_name(const char *text, double bytes[4]) {
    char name[16] = "";
    for (size_t i = 0; text[i] && i + 1 < sizeof name; i++) {
        name[i] = skl_to_lower(text[i]);
    }
    if (strcmp(name, "transparent") == 0) {
        return parse_hex_color("0000", bytes);
    }
    const skl_choice *named = skl_match_choice(named_colors, name);
    for (int i = 0; named && i < 3; i++) {
        bytes[i] = named->value >> (16 - 8 * i) & 0xFF;
    }
    return named != NULL;
}

bool skl_parse_color(const char *text, skirl_color *color) {
    double bytes[4] = {0, 0, 0, 255};
    size_t prefix = *text == '#' ? 1 : skl_starts_with(text, "0x");
    bool is_color = skl_starts_with(text, "rgb")
                        ? parse_css_function(text, bytes)
                        : parse_hex_color(text + prefix, bytes) || parse_name(text, bytes);
    if (is_color) {
        *color = (skirl_color){skl_srgb_byte_to_linear(bytes[0]), skl_srgb_byte_to_linear(bytes[1]),
                               skl_srgb_byte_to_linear(bytes[2]), (float)(bytes[3] / 255)};
    }
    return is_color;
}
