/** @file
 *  The drift monitor.
 */
#ifndef CAUSANT_MONITOR_H
#define CAUSANT_MONITOR_H

#include "causant/model.h"

CAUSANT_BEGIN

CAUSANT_END

#endif
