// Bodies' depth alone: as a light sees them, or of their far sides.
#include "stage/figure_place.wgsl"
