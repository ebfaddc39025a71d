/* A slow build of the library sets RIPOSTE_CROWD_PERCENT, to run fewer bodies or seeds. */
#ifndef CROWD_H
#define CROWD_H

#include <stdlib.h>

static inline int crowd_of(int full) {
    const char *percent = getenv("RIPOSTE_CROWD_PERCENT");
    return percent ? 1 + (full - 1) * atoi(percent) / 100 : full;
}

#endif
