// What every pass of the bodies begins with. See pass.h.
#include "bodies/tick_shared.h"

@group(0) @binding(0) var<uniform> tick: skl_body_tick;
@group(0) @binding(1) var<uniform> turn: skl_body_turn;
