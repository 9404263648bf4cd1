/** @file
 *  Measures and tests of dependence. `x`, `y` and `given` may each have many columns. A NULL
 *  `method` is the default one.
 */
#ifndef CAUSANT_DEPENDENCE_H
#define CAUSANT_DEPENDENCE_H

#include "causant/data.h"
#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** Measures the dependence of `x` and `y`: key `value`. `given` may be NULL; it selects the
 *  method's conditional form or is refused.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_dependence_measure(const causant_data* x, const causant_data* y,
                                               const causant_data* given, const char* method,
                                               const causant_options* options,
                                               causant_result** result, causant_error** error);
/** Tests whether `x` and `y` are independent, given `given` unless that is NULL: keys `statistic`,
 *  `p_value`, `log_p_value` and `n`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_dependence_test(const causant_data* x, const causant_data* y,
                                            const causant_data* given, const char* method,
                                            const causant_options* options, causant_result** result,
                                            causant_error** error);
/** Tests all pairs of columns, or with the option `target` each column against that one: keys
 *  `value`, `effect`, `p_value`, `q_value` and `n` as matrices or lists, and the ranked table
 *  `pairs`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_dependence_screen(const causant_data* data, const char* method,
                                              const causant_options* options,
                                              causant_result** result, causant_error** error);
/** As causant_dependence_measure(), with a bootstrap interval: keys `value`, `lower`, `upper`,
 *  `standard_error`, `resamples` and `constant_resamples`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_dependence_interval(const causant_data* x, const causant_data* y,
                                                const causant_data* given, const char* method,
                                                const causant_options* options,
                                                causant_result** result, causant_error** error);
/** Tests whether `count` variables are all independent, or if `count` is 1, all the columns of that
 *  one: keys `statistic`, `p_value`, `log_p_value` and `n`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_dependence_joint(const causant_data* const* variables, int64_t count,
                                             const char* method, const causant_options* options,
                                             causant_result** result, causant_error** error);
/** Chooses the columns that the column named by the option `target` depends on: the list
 *  `selected`, and the table `steps`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_dependence_select(const causant_data* data, const char* method,
                                              const causant_options* options,
                                              causant_result** result, causant_error** error);

CAUSANT_END

#endif
