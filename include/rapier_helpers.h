/* For programs written against Rapier's C interface. */
#ifndef RAPIER_HELPERS_H
#define RAPIER_HELPERS_H

#include "riposte.h"

#endif
