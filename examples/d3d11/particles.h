/* Draws Skirl's lists with Direct3D 11. This, with its HLSL, is the part to copy into an engine. */
#ifndef PARTICLES_H
#define PARTICLES_H

#include "renderer.h"

#include <skirl/draw_lists.h>

typedef struct particle_renderer {
    shader_program programs[3]; /* By skirl_draw_kind. */
    ID3D11Buffer *corners, *sprites, *vertices, *indices;
    ID3D11ShaderResourceView *atlas;
    ID3D11SamplerState *trilinear;
    ID3D11BlendState *premultiplied;
    ID3D11RasterizerState *both_faces;
} particle_renderer;

particle_renderer particles_create(const game_renderer *renderer, const skirl_atlas *atlas,
                                   const skirl_lists *lists);
void particles_destroy(const particle_renderer *particles);

/* Call it last in the opaque pass, with the colour and depth targets still bound. */
void particles_draw(const game_renderer *renderer, const particle_renderer *particles,
                    const skirl_lists *lists);

#endif
