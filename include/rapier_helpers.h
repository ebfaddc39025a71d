/* What rapier.h has, and the handles that name nothing. */
#ifndef RAPIER_HELPERS_H
#define RAPIER_HELPERS_H

#include "rapier.h"

#ifdef RAPIER_DIM2
#include "riposte_detail/handles2d.h"
#else
#include "riposte_detail/handles3d.h"
#endif

#endif
