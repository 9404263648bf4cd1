/* The handles that all steps share. A type without names below has one, in slot 0. */
#ifndef GUEST_SHARED_H
#define GUEST_SHARED_H

#include "run.h"

/* x causes y, and y causes z. The long tables have kLongRows rows. */
enum { kFile, kX, kY, kZ, kXY, kXYZ, kUniforms, kShare, kCount, kLabel, kLong, kLongX, kLongY };
enum { kVine, kPair, kMixture, kGaussianized };
enum { kComponents, kCorrelates };
enum { kProcess, kClasses };
enum { kLongRows = 2100 };

#define DATA(slot) (run->shared->data[slot])
#define TABLE_PATH "table.csv"

/* Makes them in `run->own`. */
Step make_shared;

#endif
