/** @file
 *  Whether two or more samples come from one distribution, and where they differ. `samples` holds
 *  `count` tables, whose columns match by name or else by position, and whose categories match by
 *  label. With the option `by` it holds one table, which that column splits. A NULL `method` is
 *  mmd.
 */
#ifndef CAUSANT_SAMPLES_H
#define CAUSANT_SAMPLES_H

#include "causant/data.h"
#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** Tests whether the samples have one distribution: keys `statistic`, `p_value`, `log_p_value`,
 *  `n`, and for each sample its name in `samples` and its complete rows in `sizes`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_samples_test(const causant_data* const* samples, int64_t count,
                                         const char* method, const causant_options* options,
                                         causant_result** result, causant_error** error);
/** Evaluates the witness function of mmd or energy, which is positive where the first of two
 *  samples is denser: key `witness`, with a value for each row of `at`. If that is NULL, the rows
 *  are those of each table in turn.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_samples_witness(const causant_data* const* samples, int64_t count,
                                            const causant_data* at, const char* method,
                                            const causant_options* options, causant_result** result,
                                            causant_error** error);

CAUSANT_END

#endif
