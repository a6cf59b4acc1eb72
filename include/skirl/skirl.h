/* Skirl: real-time effects for games. This includes every header that needs no WebGPU. */
#ifndef SKIRL_H
#define SKIRL_H

#include "skirl/base.h"
#include "skirl/device.h"
#include "skirl/effects.h"
#include "skirl/fields.h"
#include "skirl/fluid.h"
#include "skirl/fluid_look.h"
#include "skirl/inspect.h"
#include "skirl/particles.h"
#include "skirl/scene.h"
#include "skirl/shared_buffer.h"
#include "skirl/world.h"

#endif
