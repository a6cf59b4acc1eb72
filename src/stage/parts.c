/* The state that each folder of the stage keeps. */
#include "stage/figures/figures.h"
#include "stage/geometry/geometry.h"
#include "stage/land/land.h"
#include "stage/lights/lights.h"
#include "stage/materials/materials.h"
#include "stage/screen/screen.h"
#include "stage/shadows/shadows.h"
#include "stage/temporal/temporal.h"
#include "stage/trace/trace.h"

#include "base/alloc.h"
#include "base/error.h"

static const struct {
    skirl_result (*create)(skirl_stage *stage);
    void (*release)(skirl_stage *stage);
} parts[] = {
    {skl_materials_create, skl_materials_release}, {skl_geometry_create, skl_geometry_release},
    {skl_cast_create, skl_cast_release},           {skl_land_create, skl_land_release},
    {skl_lighting_create, skl_lighting_release},   {skl_shadows_create, skl_shadows_release},
    {skl_trace_create, skl_trace_release},         {skl_history_create, skl_history_release},
    {skl_floors_create, skl_floors_release},
};

skirl_result skl_stage_create_parts(skirl_stage *stage) {
    for (size_t i = 0; i < SKL_COUNT(parts); i++) {
        SKL_TRY(parts[i].create(stage));
    }
    return SKIRL_OK;
}

void skl_stage_release_parts(skirl_stage *stage) {
    for (size_t i = SKL_COUNT(parts); i-- > 0;) {
        parts[i].release(stage);
    }
}
