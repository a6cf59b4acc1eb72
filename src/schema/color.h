/* Colours as text. */
#ifndef SKL_SCHEMA_COLOR_H
#define SKL_SCHEMA_COLOR_H

#include "skirl/base.h"

/* Reads #rgb[a], #rrggbb[aa], 0xrrggbb, rgb[a](...) or a CSS name, all in sRGB, as linear light. */
bool skl_parse_color(const char *text, skirl_color *color);

/* From 0 to 255. */
float skl_srgb_byte_to_linear(double byte);

#endif
