/** @file
 *  Time series.
 */
#ifndef CAUSANT_SERIES_H
#define CAUSANT_SERIES_H

#include "causant/model.h"

CAUSANT_BEGIN

CAUSANT_END

#endif
