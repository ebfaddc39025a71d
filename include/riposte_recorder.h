/** @file
 * Records a run as one HTML page that plays it back. It is all in this header, for C and C++, in 2D and 3D.
 *
 * Marks (lines, rays, regions, labels) belong to the next frame. Positions are in metres, in the world's
 * frame. Colours are 0xRRGGBB. Arguments are borrowed for the call. Every function accepts a NULL recorder
 * and then does nothing, so one pointer turns recording off. A recorder changes nothing in a world but
 * to switch its counters on, and serves one thread. */
#ifndef RIPOSTE_RECORDER_H
#define RIPOSTE_RECORDER_H

#include "riposte.h"

#include "riposte_detail/page_motion.h"

#define RIPOSTE_DIMENSION 2
#include "riposte_detail/recorder.h"
#undef RIPOSTE_DIMENSION

#define RIPOSTE_DIMENSION 3
#include "riposte_detail/recorder.h"
#undef RIPOSTE_DIMENSION

#endif
