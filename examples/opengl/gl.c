#include "gl.h"

gl_functions gl;

#define LOAD(name, ...)                                                                            \
    function = SDL_GL_GetProcAddress("gl" #name);                                                  \
    SDL_memcpy((void *)&gl.name, (const void *)&function, sizeof function);

SDL_Window *gl_open_window(const char *title, int width, int height, SDL_WindowFlags flags) {
    if (!SDL_Init(SDL_INIT_VIDEO)) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow(title, width, height, flags | SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    SDL_FunctionPointer function = NULL;
    OLD_GL_FUNCTIONS(LOAD)
    NEW_GL_FUNCTIONS(LOAD)
    return window;
}

GLuint gl_compile(const char *file, const char *variant) {
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s%s", SDL_GetBasePath(), file);
    char *text = SDL_LoadFile(path, NULL);
    if (!text) {
        return 0;
    }
    GLuint program = gl.CreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const char *parts[] = {"#version 330 core\n#define ", variant,
                               stage == 0 ? "\n#define VERTEX\n" : "\n", text};
        GLuint shader = gl.CreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        gl.ShaderSource(shader, SDL_arraysize(parts), parts, NULL);
        gl.CompileShader(shader);
        gl.AttachShader(program, shader);
    }
    SDL_free(text);
    gl.LinkProgram(program);
    GLint is_linked = 0;
    gl.GetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[1024];
        gl.GetProgramInfoLog(program, sizeof log, NULL, log);
        SDL_SetError("%s: %s", file, log);
    }
    return is_linked ? program : 0;
}
