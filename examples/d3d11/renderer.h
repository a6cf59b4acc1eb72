/* What any Direct3D 11 game has already. Nothing here is about Skirl. */
#ifndef RENDERER_H
#define RENDERER_H

#define COBJMACROS
#include <d3d11.h>

#define RELEASE(object) IUnknown_Release((IUnknown *)(object))

typedef struct game_renderer {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    IDXGISwapChain *chain;
    ID3D11Texture2D *back_buffer;
    ID3D11RenderTargetView *color;
    ID3D11DepthStencilView *depth;
    ID3D11ShaderResourceView *depth_to_read;
    ID3D11Buffer *camera; /* See camera.hlsli. */
} game_renderer;

typedef struct shader_program {
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    ID3D11InputLayout *layout;
} shader_program;

/* Ends the program if `result` is a failure. */
void require(HRESULT result, const char *what);

game_renderer renderer_create(HWND window, UINT width, UINT height);
void renderer_destroy(const game_renderer *renderer);

/* Writes the back buffer as a BMP file. */
void renderer_save(const game_renderer *renderer, const wchar_t *path);

/* With no `data` it is dynamic, for buffer_write. */
ID3D11Buffer *buffer_create(const game_renderer *renderer, UINT bind, size_t bytes,
                            const void *data);
void buffer_write(const game_renderer *renderer, ID3D11Buffer *buffer, size_t bytes,
                  const void *data);

/* From the vertex_main and pixel_main of a file beside the program. */
shader_program program_create(const game_renderer *renderer, const wchar_t *file,
                              const D3D11_INPUT_ELEMENT_DESC *inputs, UINT input_count);
void program_use(const game_renderer *renderer, const shader_program *program,
                 D3D11_PRIMITIVE_TOPOLOGY topology);
void program_destroy(const shader_program *program);

#endif
