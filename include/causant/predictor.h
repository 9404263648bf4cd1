/** @file
 *  Predictors.
 */
#ifndef CAUSANT_PREDICTOR_H
#define CAUSANT_PREDICTOR_H

#include "causant/model.h"

CAUSANT_BEGIN

CAUSANT_END

#endif
