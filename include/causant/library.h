/** @file
 *  The library itself. There is nothing to initialise.
 */
#ifndef CAUSANT_LIBRARY_H
#define CAUSANT_LIBRARY_H

#include "causant/result.h"

CAUSANT_BEGIN

/** The version, as static text such as "1.2.3".
 *  @static_text @any_thread */
CAUSANT_API const char* causant_library_version(void);
/** Describes the build: keys `version`, `blas` and `instruction_set`.
 *  @gives{result} @any_thread */
CAUSANT_API int32_t causant_library_describe(causant_result** result, causant_error** error);
/** Lists the methods and their options.
 *
 *  The table `methods` has `family`, `name` and `summary`. The table `families` has each one's
 *  `name`, `title` and `commands`; the family "call" holds the options that go with any method. The
 *  table `options` has `family`, `method`, `key`, `type`, `values` (what it accepts, in words),
 *  `default` (empty if unset) and `meaning`.
 *  @gives{result} @any_thread */
CAUSANT_API int32_t causant_library_methods(causant_result** result, causant_error** error);

CAUSANT_END

#endif
