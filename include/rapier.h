/* Rapier's C interface, in the dimension that RAPIER_DIM2 or RAPIER_DIM3 selects. Programs written for it may
 * define the names of <math.h> and of the companion headers themselves, so this brings in none of them. */
#ifndef RAPIER_H
#define RAPIER_H

#include <stdarg.h>

#ifdef RAPIER_DIM2
#include "riposte2d.h"
#else
#include "riposte3d.h"
#endif

#endif
