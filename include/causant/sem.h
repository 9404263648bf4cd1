/** @file
 *  Structural equation models.
 */
#ifndef CAUSANT_SEM_H
#define CAUSANT_SEM_H

#include "causant/model.h"

CAUSANT_BEGIN

CAUSANT_END

#endif
