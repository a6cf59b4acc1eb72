/* The props on the device, and the lists of their triangles that culling leaves. */
#ifndef SKL_STAGE_GEOMETRY_LISTS_H
#define SKL_STAGE_GEOMETRY_LISTS_H

#include "gpu/sort.h"
#include "stage/geometry/geometry.h"

#define SKL_FEW_GLASS_PROPS 256U /* The CPU sorts so many sooner than it can ask the GPU to. */
#define SKL_SENT_AT_ONCE 2048U   /* Props. */

typedef enum skl_prop_kind {
    SKL_KIND_SOLID,
    SKL_KIND_CUT_OUT,
    SKL_KIND_CASTER,
    SKL_KIND_CUT_OUT_CASTER,
    SKL_KIND_GLASS,
    SKL_PROP_KINDS
} skl_prop_kind;

/* Of the props of one kind. Triangles and batches are those of their finest detail. */
typedef struct skl_kind_census {
    uint32_t props;
    uint64_t triangles, batches;
    uint32_t patterns; /* A bit for each. */
    bool is_wet;
} skl_kind_census;

/* Of the still props, or of the moving ones. */
typedef struct skl_census {
    uint64_t version;
    skl_kind_census kinds[SKL_PROP_KINDS];
    uint32_t first_glass[SKL_FEW_GLASS_PROPS];
} skl_census;

/* A draw that has been asked for. */
typedef struct skl_listing {
    skl_prop_kind kind;
    uint32_t map;
    skl_binding uniform;
} skl_listing;

struct skl_geometry {
    skl_census still, moving;
    WGPUBuffer props;
    skl_binding earlier_poses; /* It has no buffer if nothing has travelled. */

    skl_prop_draw draws[SKL_MAX_PROP_DRAWS];
    skl_listing listings[SKL_MAX_PROP_DRAWS];
    uint32_t draw_count, culled_count;
    uint64_t most_triangles, most_batches; /* That those draws could have. */
    WGPUBuffer triangles, arguments;
    WGPUBuffer pyramid; /* Of the sample being drawn, if it has one. */

    skl_sorter sorter;
    skl_stage_instance outgoing[SKL_SENT_AT_ONCE];
};

/* geometry.c */

/* A kind of prop has these flags, of those in the mask. */
typedef struct skl_kind_flags {
    uint32_t mask, wanted;
} skl_kind_flags;

extern const skl_kind_flags skl_kinds[SKL_PROP_KINDS];

skl_kind_census skl_census_of(const skirl_stage *stage, skl_prop_kind kind, skl_casters which);

/* cull.c */

/* A draw of none of the props. */
skl_prop_draw skl_describe_draw(const skirl_stage *stage, const skl_layer_pass *pass);

void skl_forget_draws(skirl_stage *stage);

/* Unless there are no such props. `sizes` is SKL_ANY_SIZE and so on. */
void skl_add_draw(skirl_stage *stage, const skl_layer_pass *pass, skl_prop_kind kind,
                  uint32_t sizes);

/* Lists the triangles of those up to `end` that have not been culled yet. All must have been added.
 * `shot` is NULL for shadows. */
void skl_cull_draws(skirl_stage *stage, const skl_shot *shot, skl_layer layer, uint32_t end);

void skl_build_pyramid(skirl_stage *stage, const skl_shot *shot);

/* glass_order.c: a list as gpu/sort.h has them, of the glass props from far to near. */
skl_binding skl_sort_glass(skirl_stage *stage, const skl_prop_draw *draw);

#endif
