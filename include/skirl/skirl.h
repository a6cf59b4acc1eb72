/* Skirl: real-time effects for games. This includes every header that needs no WebGPU. */
#ifndef SKIRL_H
#define SKIRL_H

#include "skirl/base.h"
#include "skirl/bodies.h"
#include "skirl/body_look.h"
#include "skirl/body_mesh.h"
#include "skirl/crowd.h"
#include "skirl/device.h"
#include "skirl/draw_lists.h"
#include "skirl/effects.h"
#include "skirl/fields.h"
#include "skirl/flexible.h"
#include "skirl/fluid.h"
#include "skirl/fluid_look.h"
#include "skirl/grains.h"
#include "skirl/inspect.h"
#include "skirl/models.h"
#include "skirl/particles.h"
#include "skirl/reactions.h"
#include "skirl/rigid.h"
#include "skirl/scene.h"
#include "skirl/shared_buffer.h"
#include "skirl/snapshot.h"
#include "skirl/world.h"

#endif
