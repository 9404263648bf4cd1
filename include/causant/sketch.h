/** @file
 *  Sketches.
 */
#ifndef CAUSANT_SKETCH_H
#define CAUSANT_SKETCH_H

#include "causant/model.h"

CAUSANT_BEGIN

CAUSANT_END

#endif
