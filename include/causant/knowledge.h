/** @file
 *  Background knowledge for graph searches.
 */
#ifndef CAUSANT_KNOWLEDGE_H
#define CAUSANT_KNOWLEDGE_H

#include "causant/model.h"

CAUSANT_BEGIN

CAUSANT_END

#endif
