/* For programs written against Rapier's C interface. */
#ifndef RAPIER_H
#define RAPIER_H

#include "riposte.h"

#endif
