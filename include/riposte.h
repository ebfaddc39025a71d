/** @file
 * Riposte, a physics engine: r2* functions for 2D and r3* for 3D. This header gives all of it.
 * docs/c-conventions.md explains errors, handles, buffers and threads. */
#ifndef RIPOSTE_H
#define RIPOSTE_H

#include "riposte2d.h"
#include "riposte3d.h"
#include "riposte_detail/handles2d.h"
#include "riposte_detail/handles3d.h"
#include "riposte_math.h"

#endif
