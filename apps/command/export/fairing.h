/* Finishing a liquid's surface. */
#ifndef APPS_EXPORT_FAIRING_H
#define APPS_EXPORT_FAIRING_H

#include "mesh.h"

typedef struct fairing {
    skirl_vec3 low, high; /* Its walls. */
    float spacing;        /* Between its particles. */
    double volume;        /* That it should hold. */
} fairing;

/* Smooths a closed mesh, moves it toward that volume, and gives it normals. */
void mesh_fair(triangle_mesh *mesh, const fairing *goal);

#endif
