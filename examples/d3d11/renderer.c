#include "renderer.h"

#include <d3dcompiler.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define PATH_LENGTH 4096

void require(HRESULT result, const char *what) {
    if (FAILED(result)) {
        fprintf(stderr, "%s failed (0x%08lx)\n", what, (unsigned long)result);
        exit(1);
    }
}

/* Typeless, so that it can be both tested against and read. */
static void create_depth(game_renderer *r, UINT width, UINT height) {
    const D3D11_TEXTURE2D_DESC desc = {width,
                                       height,
                                       .MipLevels = 1,
                                       .ArraySize = 1,
                                       .Format = DXGI_FORMAT_R32_TYPELESS,
                                       .SampleDesc.Count = 1,
                                       .BindFlags =
                                           D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE};
    const D3D11_DEPTH_STENCIL_VIEW_DESC to_test = {DXGI_FORMAT_D32_FLOAT,
                                                   D3D11_DSV_DIMENSION_TEXTURE2D};
    const D3D11_SHADER_RESOURCE_VIEW_DESC to_read = {
        DXGI_FORMAT_R32_FLOAT, D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D.MipLevels = 1};
    ID3D11Texture2D *texture = NULL;
    require(ID3D11Device_CreateTexture2D(r->device, &desc, NULL, &texture), "The depth buffer");
    ID3D11Resource *depth = (ID3D11Resource *)texture;
    require(ID3D11Device_CreateDepthStencilView(r->device, depth, &to_test, &r->depth), "A view");
    require(ID3D11Device_CreateShaderResourceView(r->device, depth, &to_read, &r->depth_to_read),
            "A view");
    RELEASE(texture);
}

game_renderer renderer_create(HWND window, UINT width, UINT height) {
    /* Skirl's colours are linear, so the target is sRGB or floating point. */
    const DXGI_SWAP_CHAIN_DESC chain = {
        .BufferDesc = {width, height, .Format = DXGI_FORMAT_B8G8R8A8_UNORM_SRGB},
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 1,
        .OutputWindow = window,
        .Windowed = TRUE};
    game_renderer r = {0};
    require(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                          D3D11_SDK_VERSION, &chain, &r.chain, &r.device, NULL,
                                          &r.context),
            "Starting Direct3D 11");
    require(IDXGISwapChain_GetBuffer(r.chain, 0, &IID_ID3D11Texture2D, (void **)&r.back_buffer),
            "The back buffer");
    require(ID3D11Device_CreateRenderTargetView(r.device, (ID3D11Resource *)r.back_buffer, NULL,
                                                &r.color),
            "A view");
    create_depth(&r, width, height);
    r.camera = buffer_create(&r, D3D11_BIND_CONSTANT_BUFFER, sizeof(float[2][16]), NULL);
    const D3D11_VIEWPORT viewport = {0, 0, (float)width, (float)height, 0, 1};
    ID3D11DeviceContext_RSSetViewports(r.context, 1, &viewport);
    ID3D11DeviceContext_VSSetConstantBuffers(r.context, 0, 1, &r.camera);
    ID3D11DeviceContext_PSSetConstantBuffers(r.context, 0, 1, &r.camera);
    return r;
}

void renderer_destroy(const game_renderer *r) {
    IDXGISwapChain_SetFullscreenState(r->chain, FALSE, NULL);
    ID3D11DeviceContext_ClearState(r->context);
    void *objects[] = {r->camera,      r->depth_to_read, r->depth,   r->color,
                       r->back_buffer, r->chain,         r->context, r->device};
    for (size_t i = 0; i < ARRAYSIZE(objects); i++) {
        RELEASE(objects[i]);
    }
}

static HRESULT write_bitmap(const wchar_t *path, const D3D11_MAPPED_SUBRESOURCE *pixels, UINT width,
                            UINT height) {
    const BITMAPINFOHEADER info = {sizeof info, (LONG)width, -(LONG)height, 1, 32, BI_RGB};
    BITMAPFILEHEADER header = {'B' | 'M' << 8, .bfOffBits = sizeof header + sizeof info};
    header.bfSize = header.bfOffBits + 4 * width * height;
    FILE *file = _wfopen(path, L"wb");
    if (!file) {
        return E_FAIL;
    }
    fwrite(&header, sizeof header, 1, file);
    fwrite(&info, sizeof info, 1, file);
    for (size_t row = 0; row < height; row++) {
        fwrite((const char *)pixels->pData + row * pixels->RowPitch, 4, width, file);
    }
    int is_cut_short = ferror(file);
    if (fclose(file) != 0 || is_cut_short) {
        _wremove(path);
        return E_FAIL;
    }
    return S_OK;
}

void renderer_save(const game_renderer *r, const wchar_t *path) {
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc(r->back_buffer, &desc);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.BindFlags = desc.MiscFlags = 0;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ID3D11Texture2D *texture = NULL;
    require(ID3D11Device_CreateTexture2D(r->device, &desc, NULL, &texture), "A copy of the frame");
    ID3D11Resource *copy = (ID3D11Resource *)texture;
    ID3D11DeviceContext_CopyResource(r->context, copy, (ID3D11Resource *)r->back_buffer);
    D3D11_MAPPED_SUBRESOURCE pixels;
    require(ID3D11DeviceContext_Map(r->context, copy, 0, D3D11_MAP_READ, 0, &pixels), "Map");
    require(write_bitmap(path, &pixels, desc.Width, desc.Height), "Writing the picture");
    ID3D11DeviceContext_Unmap(r->context, copy, 0);
    RELEASE(texture);
}

ID3D11Buffer *buffer_create(const game_renderer *r, UINT bind, size_t bytes, const void *data) {
    const D3D11_BUFFER_DESC desc = {(UINT)bytes, data ? D3D11_USAGE_IMMUTABLE : D3D11_USAGE_DYNAMIC,
                                    bind, data ? 0 : D3D11_CPU_ACCESS_WRITE};
    const D3D11_SUBRESOURCE_DATA start = {data};
    ID3D11Buffer *buffer = NULL;
    require(ID3D11Device_CreateBuffer(r->device, &desc, data ? &start : NULL, &buffer), "A buffer");
    return buffer;
}

void buffer_write(const game_renderer *r, ID3D11Buffer *buffer, size_t bytes, const void *data) {
    ID3D11Resource *resource = (ID3D11Resource *)buffer;
    D3D11_MAPPED_SUBRESOURCE to;
    require(ID3D11DeviceContext_Map(r->context, resource, 0, D3D11_MAP_WRITE_DISCARD, 0, &to),
            "Map");
    memcpy(to.pData, data, bytes);
    ID3D11DeviceContext_Unmap(r->context, resource, 0);
}

static ID3DBlob *compile(const wchar_t *file, const char *entry, const char *profile) {
    wchar_t path[PATH_LENGTH] = L"";
    GetModuleFileNameW(NULL, path, (DWORD)(PATH_LENGTH - wcslen(file)));
    wchar_t *last_slash = wcsrchr(path, L'\\');
    wmemcpy(last_slash ? last_slash + 1 : path, file, wcslen(file) + 1);
    ID3DBlob *code = NULL;
    ID3DBlob *messages = NULL;
    HRESULT result = D3DCompileFromFile(path, NULL, D3D_COMPILE_STANDARD_FILE_INCLUDE, entry,
                                        profile, 0, 0, &code, &messages);
    if (messages) {
        fputs(ID3D10Blob_GetBufferPointer(messages), stderr);
        RELEASE(messages);
    }
    require(result, "Compiling an .hlsl file beside the program");
    return code;
}

shader_program program_create(const game_renderer *r, const wchar_t *file,
                              const D3D11_INPUT_ELEMENT_DESC *inputs, UINT input_count) {
    ID3DBlob *vertex = compile(file, "vertex_main", "vs_4_0");
    ID3DBlob *pixel = compile(file, "pixel_main", "ps_4_0");
    shader_program p = {0};
    require(ID3D11Device_CreateVertexShader(r->device, ID3D10Blob_GetBufferPointer(vertex),
                                            ID3D10Blob_GetBufferSize(vertex), NULL, &p.vertex),
            "A shader");
    require(ID3D11Device_CreatePixelShader(r->device, ID3D10Blob_GetBufferPointer(pixel),
                                           ID3D10Blob_GetBufferSize(pixel), NULL, &p.pixel),
            "A shader");
    require(ID3D11Device_CreateInputLayout(r->device, inputs, input_count,
                                           ID3D10Blob_GetBufferPointer(vertex),
                                           ID3D10Blob_GetBufferSize(vertex), &p.layout),
            "An input layout");
    RELEASE(vertex);
    RELEASE(pixel);
    return p;
}

void program_use(const game_renderer *r, const shader_program *program,
                 D3D11_PRIMITIVE_TOPOLOGY topology) {
    ID3D11DeviceContext_IASetPrimitiveTopology(r->context, topology);
    ID3D11DeviceContext_IASetInputLayout(r->context, program->layout);
    ID3D11DeviceContext_VSSetShader(r->context, program->vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(r->context, program->pixel, NULL, 0);
}

void program_destroy(const shader_program *program) {
    RELEASE(program->vertex);
    RELEASE(program->pixel);
    RELEASE(program->layout);
}
