/* What rapier.h has, and inline vector and pose arithmetic. */
#ifndef RAPIER_MATH_H
#define RAPIER_MATH_H

#include "rapier.h"

#ifdef RAPIER_DIM2
#include "riposte_detail/math2d.h"
#else
#include "riposte_detail/math3d.h"
#endif

#endif
