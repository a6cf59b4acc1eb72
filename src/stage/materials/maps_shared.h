/* A row of the table of materials, which shaders read as a row of a texture. */
#ifndef SKL_STAGE_MATERIALS_MAPS_SHARED_H
#define SKL_STAGE_MATERIALS_MAPS_SHARED_H

#include "base/vector.h"

/* What a layer of a texture array is for. Each is also a bit of the override MAPS. */
#define SKL_ROLE_COLOR 0U
#define SKL_ROLE_GLOW 1U
#define SKL_ROLE_NORMAL 2U
#define SKL_ROLE_METAL_ROUGH 3U
#define SKL_ROLES 4U
#define SKL_MAPS_ANY 4U /* The bit that says that there are rows. */

#define SKL_WRAP_CLAMP 1U
#define SKL_WRAP_MIRROR 2U

#define SKL_TEXEL_UV_AXES 0U  /* Where u's axis goes, and v's. */
#define SKL_TEXEL_UV_PLACE 1U /* The offset, and how u and v wrap. */
#define SKL_TEXEL_LAYERS 2U   /* By role; -1 if it has none. */
#define SKL_TEXEL_USE 3U      /* Cut-out, whether it blends, and the normals' strength. */
#define SKL_TEXEL_GLASS 4U    /* Transmission, refractive index and thickness. */
/* Bodies take these. An instance has its own. */
#define SKL_TEXEL_COLOR 5U /* With metallic. */
#define SKL_TEXEL_GLOW 6U  /* With roughness. */
#define SKL_MATERIAL_TEXELS 7U

#endif
