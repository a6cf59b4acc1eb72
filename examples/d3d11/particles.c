#include "particles.h"

#define FLOAT1 DXGI_FORMAT_R32_FLOAT
#define FLOAT2 DXGI_FORMAT_R32G32_FLOAT
#define FLOAT3 DXGI_FORMAT_R32G32B32_FLOAT
#define FLOAT4 DXGI_FORMAT_R32G32B32A32_FLOAT

enum { CORNERS, SPRITES, VERTICES, SLOTS };
#define OF_SPRITE(field) SPRITES, offsetof(skirl_sprite, field), D3D11_INPUT_PER_INSTANCE_DATA, 1
#define OF_VERTEX(field) VERTICES, offsetof(skirl_vertex, field), D3D11_INPUT_PER_VERTEX_DATA, 0

static const D3D11_INPUT_ELEMENT_DESC sprite_inputs[] = {
    {"CORNER", 0, FLOAT2, CORNERS, 0, D3D11_INPUT_PER_VERTEX_DATA, 0},
    {"POSITION", 0, FLOAT3, OF_SPRITE(position)},
    {"FADE", 0, FLOAT1, OF_SPRITE(fade)},
    {"COLOR", 0, FLOAT4, OF_SPRITE(color)},
    {"UV", 0, FLOAT2, OF_SPRITE(uv)},
    {"REACH", 0, FLOAT2, OF_SPRITE(uv_reach)},
    {"RIGHT", 0, FLOAT3, OF_SPRITE(right)},
    {"UP", 0, FLOAT3, OF_SPRITE(up)},
    {"TINT", 0, FLOAT3, OF_SPRITE(tints[0])},
    {"TINT", 1, FLOAT3, OF_SPRITE(tints[1])},
    {"TINT", 2, FLOAT3, OF_SPRITE(tints[2])},
};

static const D3D11_INPUT_ELEMENT_DESC vertex_inputs[] = {
    {"POSITION", 0, FLOAT3, OF_VERTEX(position)},
    {"FADE", 0, FLOAT1, OF_VERTEX(fade)},
    {"COLOR", 0, FLOAT4, OF_VERTEX(color)},
    {"UV", 0, FLOAT2, OF_VERTEX(uv)},
};

static const float corners[4][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static ID3D11ShaderResourceView *upload_atlas(ID3D11Device *device, const skirl_atlas *atlas) {
    const D3D11_TEXTURE2D_DESC desc = {atlas->side,
                                       atlas->side,
                                       atlas->levels,
                                       .ArraySize = 1,
                                       .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                       .SampleDesc.Count = 1,
                                       .Usage = D3D11_USAGE_IMMUTABLE,
                                       .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    D3D11_SUBRESOURCE_DATA levels[SKIRL_MAX_ATLAS_LEVELS] = {0};
    for (uint32_t level = 0; level < atlas->levels; level++) {
        levels[level] = (D3D11_SUBRESOURCE_DATA){atlas->pixels[level], 4 * (atlas->side >> level)};
    }
    ID3D11Texture2D *texture = NULL;
    ID3D11ShaderResourceView *view = NULL;
    require(ID3D11Device_CreateTexture2D(device, &desc, levels, &texture), "The atlas");
    require(ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, NULL, &view),
            "A view");
    RELEASE(texture);
    return view;
}

static void create_states(ID3D11Device *device, particle_renderer *p) {
    const D3D11_SAMPLER_DESC sampler = {D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                        D3D11_TEXTURE_ADDRESS_CLAMP,
                                        D3D11_TEXTURE_ADDRESS_CLAMP,
                                        D3D11_TEXTURE_ADDRESS_CLAMP,
                                        .ComparisonFunc = D3D11_COMPARISON_NEVER,
                                        .MaxLOD = D3D11_FLOAT32_MAX};
    const D3D11_BLEND_DESC blend = {
        .RenderTarget[0] = {TRUE, D3D11_BLEND_ONE, D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_OP_ADD,
                            D3D11_BLEND_ONE, D3D11_BLEND_INV_SRC_ALPHA, D3D11_BLEND_OP_ADD,
                            D3D11_COLOR_WRITE_ENABLE_ALL}};
    const D3D11_RASTERIZER_DESC raster = {D3D11_FILL_SOLID, D3D11_CULL_NONE,
                                          .DepthClipEnable = TRUE};
    require(ID3D11Device_CreateSamplerState(device, &sampler, &p->trilinear), "A sampler");
    require(ID3D11Device_CreateBlendState(device, &blend, &p->premultiplied), "A blend state");
    require(ID3D11Device_CreateRasterizerState(device, &raster, &p->both_faces), "A raster state");
}

particle_renderer particles_create(const game_renderer *r, const skirl_atlas *atlas,
                                   const skirl_lists *lists) {
    const UINT bind = D3D11_BIND_VERTEX_BUFFER;
    particle_renderer p = {
        .programs =
            {
                [SKIRL_DRAW_SOLIDS] =
                    program_create(r, L"opaque.hlsl", vertex_inputs, ARRAYSIZE(vertex_inputs)),
                [SKIRL_DRAW_SPRITES] =
                    program_create(r, L"puffs.hlsl", sprite_inputs, ARRAYSIZE(sprite_inputs)),
                [SKIRL_DRAW_TRIANGLES] =
                    program_create(r, L"ribbons.hlsl", vertex_inputs, ARRAYSIZE(vertex_inputs)),
            },
        .corners = buffer_create(r, bind, sizeof corners, corners),
        .sprites = buffer_create(r, bind, lists->max_sprites * sizeof(skirl_sprite), NULL),
        .vertices = buffer_create(r, bind, lists->max_vertices * sizeof(skirl_vertex), NULL),
        .indices =
            buffer_create(r, D3D11_BIND_INDEX_BUFFER, lists->max_indices * sizeof(uint32_t), NULL),
        .atlas = upload_atlas(r->device, atlas),
    };
    create_states(r->device, &p);
    return p;
}

void particles_destroy(const particle_renderer *p) {
    void *objects[] = {p->corners, p->sprites,   p->vertices,      p->indices,
                       p->atlas,   p->trilinear, p->premultiplied, p->both_faces};
    for (size_t i = 0; i < ARRAYSIZE(objects); i++) {
        RELEASE(objects[i]);
    }
    for (size_t i = 0; i < ARRAYSIZE(p->programs); i++) {
        program_destroy(&p->programs[i]);
    }
}

static void upload_lists(const game_renderer *r, const particle_renderer *p,
                         const skirl_lists *lists) {
    buffer_write(r, p->sprites, lists->sprite_count * sizeof(skirl_sprite), lists->sprites);
    buffer_write(r, p->vertices, lists->vertex_count * sizeof(skirl_vertex), lists->vertices);
    buffer_write(r, p->indices, lists->index_count * sizeof(uint32_t), lists->indices);
    ID3D11Buffer *buffers[SLOTS] = {p->corners, p->sprites, p->vertices};
    const UINT strides[SLOTS] = {sizeof corners[0], sizeof(skirl_sprite), sizeof(skirl_vertex)};
    const UINT offsets[SLOTS] = {0};
    ID3D11DeviceContext_IASetVertexBuffers(r->context, 0, SLOTS, buffers, strides, offsets);
    ID3D11DeviceContext_IASetIndexBuffer(r->context, p->indices, DXGI_FORMAT_R32_UINT, 0);
}

static void make_draw(const game_renderer *r, const particle_renderer *p, const skirl_draw *draw) {
    if (draw->kind == SKIRL_DRAW_SPRITES) {
        program_use(r, &p->programs[draw->kind], D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
        ID3D11DeviceContext_DrawInstanced(r->context, 4, draw->count, 0, draw->first);
    } else {
        program_use(r, &p->programs[draw->kind], D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        ID3D11DeviceContext_DrawIndexed(r->context, draw->count, draw->first, 0);
    }
}

void particles_draw(const game_renderer *r, const particle_renderer *p, const skirl_lists *lists) {
    upload_lists(r, p, lists);
    ID3D11DeviceContext_RSSetState(r->context, p->both_faces);
    uint32_t next = 0;
    for (; next < lists->draw_count && lists->draws[next].kind == SKIRL_DRAW_SOLIDS; next++) {
        make_draw(r, p, &lists->draws[next]);
    }

    /* From here the shaders read the depth, so it is no longer a target. */
    ID3D11ShaderResourceView *textures[] = {p->atlas, r->depth_to_read};
    ID3D11DeviceContext_OMSetRenderTargets(r->context, 1, &r->color, NULL);
    ID3D11DeviceContext_OMSetBlendState(r->context, p->premultiplied, NULL, ~0U);
    ID3D11DeviceContext_PSSetShaderResources(r->context, 0, 2, textures);
    ID3D11DeviceContext_PSSetSamplers(r->context, 0, 1, &p->trilinear);
    for (; next < lists->draw_count; next++) {
        make_draw(r, p, &lists->draws[next]);
    }

    ID3D11ShaderResourceView *none[2] = {0};
    ID3D11DeviceContext_PSSetShaderResources(r->context, 0, 2, none);
    ID3D11DeviceContext_OMSetBlendState(r->context, NULL, NULL, ~0U);
    ID3D11DeviceContext_RSSetState(r->context, NULL);
}
