/* The figures of particles' shapes and looks, which a view's shaders and the draw lists share. */
#ifndef SKL_DRAW_LOOK_SHARED_H
#define SKL_DRAW_LOOK_SHARED_H

/* Nothing is drawn with a smaller radius. It is widened to this, and made fainter to match. */
#define SKL_LEAST_RADIUS_PIXELS 1.0F
#define SKL_FAINTEST 1.0e-5F
#define SKL_SHARPEST_FADE_METRES 1.0e-4F

/* What lies on a surface is moved so many pixels' widths nearer, past the errors of its depth. */
#define SKL_SINK_PIXELS 4.0F

/* A sprite fades out between these distances from the near plane, in its own diameters. */
#define SKL_GONE_DIAMETERS 0.25F
#define SKL_WHOLE_DIAMETERS 1.0F
#define SKL_STREAK_FADE_WIDTHS 64.0F /* A longer streak fades as one of this length does. */
#define SKL_HORIZONTAL_FADE_SHARE 0.25F

/* A stretched puff reaches so many times the distance to its neighbour: the most on a straight
 * path, and on a bend only until its tips stray from the path by a share of its radius. */
#define SKL_LEAST_STRETCH_GAPS 1.0F
#define SKL_STRETCH_GAPS 1.9F
#define SKL_STRAY_RADII 0.6F

#define SKL_PIECE_ID_STRIDE 0x9E3779B9U /* Gives each piece of a span its own noise. */
#define SKL_THINNEST 0.01F
#define SKL_CLEAREST_LAYER 1.0e-3F /* Of several layers, none lets less through. */
#define SKL_RIBBON_SUN 0.65F       /* The share of the sun's light on an average puff. */

/* How fast noise moves through a sprite, in periods for each lifetime. */
#define SKL_PUFF_ROLL 0.1F
#define SKL_FLAME_RISE 0.45F

/* How much of the noise's period lies across the radius of a sprite. */
#define SKL_PUFF_NOISE_SPAN 0.15F
#define SKL_FLAME_NOISE_WIDTH 0.2F
#define SKL_FLAME_NOISE_HEIGHT 0.11F

#define SKL_SPARK_CORE_RADIUS 0.3F
#define SKL_SPARK_NEEDLE_WIDTH 0.18F
#define SKL_SPARK_NEEDLE_LENGTH 0.85F
#define SKL_SPARK_HALO 0.22F
#define SKL_RING_HALF_WIDTH 0.13F
#define SKL_FLAME_ROOT_SHARE 0.4F /* Of its height, over which a flame fades in from below. */

/* An opaque solid cannot fade, so it shrinks away below this opacity. */
#define SKL_SHRINKING_OPACITY 0.25F

/* A glowing solid is a clear crystal, whose edges are far hotter than its faces. */
#define SKL_EDGE_SHARE 0.13F
#define SKL_EDGE_GLOW 8.0F
#define SKL_FACE_GLOW 0.4F

#endif
