/** @file
 *  Components and dimension reduction.
 */
#ifndef CAUSANT_TRANSFORM_H
#define CAUSANT_TRANSFORM_H

#include "causant/model.h"

CAUSANT_BEGIN

CAUSANT_END

#endif
