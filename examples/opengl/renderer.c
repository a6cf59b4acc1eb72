#include "renderer.h"

enum { SPRITES, VERTICES, INDICES };
enum { ATLAS, DEPTHS, PICTURE }; /* Each texture stays bound to the unit of its number. */

/* By their locations. A skirl_vertex has the first three. */
static const struct {
    GLint floats;
    size_t offset;
} attributes[] = {
    {4, offsetof(skirl_sprite, position)}, {4, offsetof(skirl_sprite, color)},
    {4, offsetof(skirl_sprite, uv)},       {3, offsetof(skirl_sprite, right)},
    {3, offsetof(skirl_sprite, up)},       {3, offsetof(skirl_sprite, tints[0])},
    {3, offsetof(skirl_sprite, tints[1])}, {3, offsetof(skirl_sprite, tints[2])},
};

static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): OpenGL takes it so */
}

/* OpenGL 3.3 has no first instance, so the attributes start there instead. */
static void point_at(const renderer *to, int buffer, size_t first) {
    bool is_sprite = buffer == SPRITES;
    size_t stride = is_sprite ? sizeof(skirl_sprite) : sizeof(skirl_vertex);
    gl.BindVertexArray(is_sprite ? to->sprite_array : to->vertex_array);
    gl.BindBuffer(GL_ARRAY_BUFFER, to->buffers[buffer]);
    for (GLuint i = 0; i < (is_sprite ? SDL_arraysize(attributes) : 3); i++) {
        GLint floats = i == 2 && !is_sprite ? 2 : attributes[i].floats;
        gl.EnableVertexAttribArray(i);
        gl.VertexAttribDivisor(i, is_sprite);
        gl.VertexAttribPointer(i, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                               buffer_offset(first * stride + attributes[i].offset));
    }
}

static void upload_atlas(const skirl_atlas *atlas) {
    gl.ActiveTexture(GL_TEXTURE0 + ATLAS);
    for (uint32_t level = 0; level < atlas->levels; level++) {
        GLsizei side = (GLsizei)(atlas->side >> level);
        gl.TexImage2D(GL_TEXTURE_2D, (GLint)level, GL_RGBA8, side, side, 0, GL_RGBA,
                      GL_UNSIGNED_BYTE, atlas->pixels[level]);
    }
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)atlas->levels - 1);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

bool renderer_start(renderer *to, const skirl_atlas *atlas) {
    to->programs[SKIRL_DRAW_SOLIDS] = gl_compile("particles.glsl", "SOLIDS");
    to->programs[SKIRL_DRAW_SPRITES] = gl_compile("particles.glsl", "SPRITES");
    to->programs[SKIRL_DRAW_TRIANGLES] = gl_compile("particles.glsl", "TRIANGLES");
    to->floor = gl_compile("game.glsl", "FLOOR");
    to->screen = gl_compile("game.glsl", "SCREEN");
    gl.GenVertexArrays(1, &to->sprite_array);
    gl.GenVertexArrays(1, &to->vertex_array);
    gl.GenVertexArrays(1, &to->empty_array);
    gl.GenFramebuffers(1, &to->opaque_target);
    gl.GenFramebuffers(1, &to->blend_target);
    gl.GenBuffers(3, to->buffers);
    gl.GenTextures(3, to->textures);
    for (GLuint unit = ATLAS; unit <= PICTURE; unit++) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(GL_TEXTURE_2D, to->textures[unit]);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    upload_atlas(atlas);
    return to->programs[0] && to->programs[1] && to->programs[2] && to->floor && to->screen;
}

/* The blend target has no depth, so that its draws may read it. */
static void resize(renderer *to, GLsizei width, GLsizei height) {
    gl.ActiveTexture(GL_TEXTURE0 + PICTURE);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    gl.ActiveTexture(GL_TEXTURE0 + DEPTHS);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT,
                  GL_FLOAT, NULL);
    for (int is_opaque = 0; is_opaque < 2; is_opaque++) {
        gl.BindFramebuffer(GL_FRAMEBUFFER, is_opaque ? to->opaque_target : to->blend_target);
        gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                to->textures[PICTURE], 0);
    }
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                            to->textures[DEPTHS], 0);
    gl.Viewport(0, 0, width, height);
    to->width = (uint32_t)width;
    to->height = (uint32_t)height;
}

/* A program ignores the uniforms that it lacks. */
static void use(const renderer *to, GLuint program, const skirl_lists_frame_desc *frame) {
    float to_clip[16] = {0};
    for (int i = 0; i < 16; i++) {
        for (int k = 0; k < 4; k++) {
            to_clip[i] += frame->projection[4 * k + i % 4] * frame->view[i - i % 4 + k];
        }
    }
    gl.UseProgram(program);
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "to_clip"), 1, GL_FALSE, to_clip);
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "projection"), 1, GL_FALSE,
                        frame->projection);
    gl.Uniform1i(gl.GetUniformLocation(program, "depths"), DEPTHS);
    gl.Uniform3fv(gl.GetUniformLocation(program, "sky"), 1, to->sky);
    gl.Uniform3fv(gl.GetUniformLocation(program, "lines"), 1, to->lines);
}

static void upload(GLenum target, GLuint buffer, const void *items, size_t bytes) {
    gl.BindBuffer(target, buffer);
    gl.BufferData(target, (GLsizeiptr)bytes, items, GL_STREAM_DRAW);
}

static void draw_lists(const renderer *to, const skirl_lists_frame_desc *frame,
                       const skirl_lists *lists) {
    gl.BindVertexArray(to->vertex_array);
    upload(GL_ARRAY_BUFFER, to->buffers[SPRITES], lists->sprites,
           lists->sprite_count * sizeof(skirl_sprite));
    upload(GL_ARRAY_BUFFER, to->buffers[VERTICES], lists->vertices,
           lists->vertex_count * sizeof(skirl_vertex));
    upload(GL_ELEMENT_ARRAY_BUFFER, to->buffers[INDICES], lists->indices,
           lists->index_count * sizeof(uint32_t));
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (uint32_t i = 0; i < lists->draw_count; i++) {
        skirl_draw draw = lists->draws[i];
        if (draw.kind != SKIRL_DRAW_SOLIDS) {
            gl.BindFramebuffer(GL_FRAMEBUFFER, to->blend_target);
            gl.Enable(GL_BLEND);
        }
        use(to, to->programs[draw.kind], frame);
        if (draw.kind == SKIRL_DRAW_SPRITES) {
            point_at(to, SPRITES, draw.first);
            gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)draw.count);
        } else {
            point_at(to, VERTICES, 0);
            gl.DrawElements(GL_TRIANGLES, (GLsizei)draw.count, GL_UNSIGNED_INT,
                            buffer_offset(draw.first * sizeof(uint32_t)));
        }
    }
    gl.Disable(GL_BLEND);
}

void renderer_draw(renderer *to, const skirl_lists_frame_desc *frame, const skirl_lists *lists) {
    if (frame->width != to->width || frame->height != to->height) {
        resize(to, (GLsizei)frame->width, (GLsizei)frame->height);
    }
    gl.BindFramebuffer(GL_FRAMEBUFFER, to->opaque_target);
    gl.ClearColor(to->sky[0], to->sky[1], to->sky[2], 1);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    gl.Enable(GL_DEPTH_TEST);
    gl.BindVertexArray(to->empty_array);
    use(to, to->floor, frame);
    gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    draw_lists(to, frame, lists);
    gl.Disable(GL_DEPTH_TEST);
}

void renderer_show(const renderer *from) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl.BindVertexArray(from->empty_array);
    gl.UseProgram(from->screen);
    gl.Uniform1i(gl.GetUniformLocation(from->screen, "picture"), PICTURE);
    gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
