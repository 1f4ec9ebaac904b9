// The one kernel body. Each kernel_*.cpp includes it inside its own namespace and target, after
// defining:
//   kLanes, and the types of vectors.h
//   reciprocal(x)   1 / x, within a relative error of 4e-4
//   any(mask)       whether a comparison held in any lane

#include "core/count/body/count_set.h"
#include "core/count/body/count_tile.h"
#include "core/count/body/screen_tile.h"
