/* Where each look lies in the atlas, in cells of a 16 × 16 grid, and what its channels hold.
 *
 *     Look      Alpha     Red                  Green                Blue
 *     Puff      Opacity   (1 + normal.x) / 2   (1 + normal.y) / 2   How much it is a billow's top
 *     Flame     Opacity   Heat                 Heat²
 *     Spark     Opacity   White heat           Light above 1
 *
 * All are premultiplied, and the other looks have only an alpha. */
#ifndef SKL_DRAW_LISTS_ATLAS_H
#define SKL_DRAW_LISTS_ATLAS_H

#define SKL_ATLAS_CELLS 16
#define SKL_CELL_UV (1.0F / SKL_ATLAS_CELLS)

/* Each of the first rows is one puff, from birth to death. */
#define SKL_PUFF_ROWS 8

/* The next rows are one flame, which rises through a whole period of the noise. */
#define SKL_FLAME_ROWS 4

/* Puffs and flames fade out well inside their cells. The other looks have this margin, in cells,
 * which is a texel of the last level. */
#define SKL_CELL_MARGIN 0.0625F

/* In the last rows, a look that depends on the size of a pixel has a column: for a radius of 1, 2,
 * 4 and 8 pixels. Sparks have several, from round to a long streak. */
#define SKL_SIZED_ROW 12
#define SKL_SIZES 4
#define SKL_SPARK_COLUMN 8
#define SKL_SPARK_COLUMNS 4
#define SKL_DISC_COLUMN 12
#define SKL_RING_COLUMN 13

/* These start in that row too, and are SKL_SIZES cells across. */
#define SKL_LARGE_DISC_COLUMN 0
#define SKL_LARGE_RING_COLUMN 4
#define SKL_LARGE_BLUR (1.0F / 64)

/* Two cells across, and a ribbon takes its middle line. Under it lie the faces of meshes: first a
 * glowing triangle and half of a glowing square, then a plain one. */
#define SKL_SOFT_COLUMN 14
#define SKL_SOFT_REACH ((1 - SKL_CELL_MARGIN) * SKL_CELL_UV)
#define SKL_GLOWING_ROW 14
#define SKL_PLAIN_ROW 15

#endif
