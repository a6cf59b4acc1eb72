// Bodies' depth alone: as a light sees them, or of their far sides.
#include "stage/figures/place.wgsl"
