/* For programs written against Rapier's C interface. */
#ifndef RAPIER_MATH_H
#define RAPIER_MATH_H

#include "riposte.h"

#endif
