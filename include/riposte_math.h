/** @file
 * Inline vector and pose arithmetic. Include riposte.h, not this.
 *
 * Each function takes and gives plain values, in whatever unit and frame its arguments share. Angles are in
 * radians. None can fail, checks its arguments or touches the thread's status. Rotations must be of unit
 * length. */
#ifndef RIPOSTE_MATH_H
#define RIPOSTE_MATH_H

#include "riposte_detail/math2d.h"
#include "riposte_detail/math3d.h"

#endif
