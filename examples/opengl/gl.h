/* The OpenGL 3.3 functions that this example calls, as gl.Name, from SDL. */
#ifndef EXAMPLE_GL_H
#define EXAMPLE_GL_H

#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

/* clang-format off */
#define OLD_GL_FUNCTIONS(X) \
    X(BindTexture, GLenum, GLuint) X(BlendFunc, GLenum, GLenum) X(Clear, GLbitfield) \
    X(ClearColor, GLfloat, GLfloat, GLfloat, GLfloat) X(Disable, GLenum) X(Enable, GLenum) \
    X(DrawArrays, GLenum, GLint, GLsizei) X(DrawElements, GLenum, GLsizei, GLenum, const void *) \
    X(ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *) \
    X(TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *) \
    X(GenTextures, GLsizei, GLuint *) X(TexParameteri, GLenum, GLenum, GLint) \
    X(Viewport, GLint, GLint, GLsizei, GLsizei)

#define NEW_GL_FUNCTIONS(X) \
    X(ActiveTexture, ACTIVETEXTURE) X(AttachShader, ATTACHSHADER) X(BindBuffer, BINDBUFFER) \
    X(BindFramebuffer, BINDFRAMEBUFFER) X(BindVertexArray, BINDVERTEXARRAY) \
    X(BufferData, BUFFERDATA) X(CompileShader, COMPILESHADER) X(CreateProgram, CREATEPROGRAM) \
    X(CreateShader, CREATESHADER) X(DrawArraysInstanced, DRAWARRAYSINSTANCED) \
    X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
    X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) X(GenBuffers, GENBUFFERS) \
    X(GenFramebuffers, GENFRAMEBUFFERS) X(GenVertexArrays, GENVERTEXARRAYS) \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG) X(GetProgramiv, GETPROGRAMIV) \
    X(GetUniformLocation, GETUNIFORMLOCATION) X(LinkProgram, LINKPROGRAM) \
    X(ShaderSource, SHADERSOURCE) X(Uniform1i, UNIFORM1I) X(Uniform3fv, UNIFORM3FV) \
    X(UniformMatrix4fv, UNIFORMMATRIX4FV) X(UseProgram, USEPROGRAM) \
    X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) X(VertexAttribPointer, VERTEXATTRIBPOINTER)
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names */
#define DECLARE_OLD(name, ...) void(APIENTRY * name)(__VA_ARGS__);
#define DECLARE_NEW(name, type) PFNGL##type##PROC name;
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct gl_functions {
    OLD_GL_FUNCTIONS(DECLARE_OLD)
    NEW_GL_FUNCTIONS(DECLARE_NEW)
} gl_functions;

extern gl_functions gl;

/* Opens a window with a current context, and fills `gl`. SDL_Quit closes it. */
SDL_Window *gl_open_window(const char *title, int width, int height, SDL_WindowFlags flags);

/* Compiles both stages of a file beside the program, with `variant` defined. Gives 0 and sets SDL's
 * error if it fails. */
GLuint gl_compile(const char *file, const char *variant);

#endif
