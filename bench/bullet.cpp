#include "bullet.h"

extern "C" {
#include "sheet.h"
}

#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <memory>

/* The body is stepped by itself, with no world: it pays for no broad phase and no contacts. */
struct bullet_sheet {
    btSoftBodyWorldInfo surroundings;
    std::unique_ptr<btSoftBody> body;
};

namespace {

bullet_sheet *create(uint32_t side, uint32_t iterations) {
    const int first_two_corners = 1 | 2;
    const bool has_diagonals = true;
    const btScalar half = SHEET_METRES / 2;
    auto *sheet = new bullet_sheet;
    sheet->surroundings.m_gravity = btVector3(0, -9.81F, 0);
    sheet->body.reset(btSoftBodyHelpers::CreatePatch(
        sheet->surroundings, {-half, 0, -half}, {half, 0, -half}, {-half, 0, half}, {half, 0, half},
        int(side), int(side), first_two_corners, has_diagonals));
    btSoftBody &body = *sheet->body;
    body.setTotalMass(SHEET_KILOGRAMS);
    body.m_cfg.piterations = int(iterations);
    body.m_cfg.collisions = 0;
    /* Bullet's own tuning: it parts links that share a node, for the processor to overlap. */
    btSoftBodyHelpers::ReoptimizeLinkOrder(&body);
    return sheet;
}

/* What btDefaultSoftBodySolver does in each step, but for the normals, which once a tick is enough
 * for. */
void tick(bullet_sheet *sheet, float seconds, uint32_t substeps) {
    for (uint32_t substep = 0; substep < substeps; substep++) {
        sheet->body->predictMotion(seconds / float(substeps));
        sheet->body->solveConstraints();
    }
    sheet->body->integrateMotion();
}

void read(const bullet_sheet *sheet, float *vertices) {
    for (int node = 0; node < sheet->body->m_nodes.size(); node++) {
        for (int axis = 0; axis < 3; axis++) {
            *vertices++ = sheet->body->m_nodes[node].m_x[axis];
        }
    }
}

void destroy(bullet_sheet *sheet) {
    delete sheet;
}

} // namespace

extern "C" const bullet_calls bench_bullet = {create, tick, read, destroy};
