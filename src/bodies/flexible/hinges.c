/* The bends of a triangle mesh: one over each inner edge. */
#include "bodies/flexible/web.h"

/* A hub with more triangles than this has no bends, which would each need a colour. */
#define MOST_BENT_CORNERS 16U

static bool is_hub(const skl_blueprint *blueprint, uint32_t particle) {
    const skl_rest *rests = blueprint->at.rests;
    bool is_last = particle + 1 == blueprint->body.count[SKL_PER_PARTICLE];
    uint32_t end = is_last ? blueprint->body.count[SKL_PER_CORNER] : rests[particle + 1].fan;
    return end - rests[particle].fan > MOST_BENT_CORNERS;
}

/* The line between the far corners of two flat triangles crosses their shared edge. Folding by θ
 * parts the two at that point by θ h₁ h₂ / (h₁ + h₂), where h are the corners' heights. */
static skl_strand hinge_over(const skl_blueprint *blueprint, const skl_edge *edge, float rigidity) {
    const skl_rest *rests = blueprint->at.rests;
    skirl_vec3 from = rests[edge->ends[0]].position;
    skirl_vec3 along = skl_sub(rests[edge->ends[1]].position, from);
    float length = skl_length(along);
    float heights[2];
    float shares[2];
    for (int i = 0; i < 2; i++) {
        skirl_vec3 out = skl_sub(rests[edge->across[i]].position, from);
        heights[i] = skl_length(skl_cross(out, along)) / length;
        shares[i] = skl_dot(out, along) / (length * length);
    }
    float width = heights[0] + heights[1];
    float arm = heights[0] * heights[1] / width;
    float crossing = skl_clamp(skl_mix(shares[0], shares[1], heights[0] / width), 0, 1);
    return (skl_strand){{edge->across[0], edge->across[1], edge->ends[0], edge->ends[1]},
                        {heights[0] / width, crossing},
                        arm * arm * width / (2 * rigidity * length)};
}

void skl_add_hinges(skl_web *web, const skl_edges *edges, float rigidity) {
    const skl_blueprint *blueprint = web->blueprint;
    for (const skl_edge *edge = edges->at; edge < edges->at + edges->count; edge++) {
        if (edge->triangles == 2 && !is_hub(blueprint, edge->ends[0]) &&
            !is_hub(blueprint, edge->ends[1])) {
            web->strands[web->count++] = hinge_over(blueprint, edge, rigidity);
        }
    }
}
