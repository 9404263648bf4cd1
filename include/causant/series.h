/** @file
 *  Tests on time series. Each series may have many columns, and a NULL `method` is the default one.
 *
 *  Rows follow each other in time, unless `index` says otherwise. It is NULL, or has a row for each
 *  row of the series and holds the columns that the options `time` and `group` name.
 *
 *  The searches over time (`pcmci`, `pcmci_plus`, `var_lingam`, `timino`) are methods of
 *  causant_graph_discover().
 */
#ifndef CAUSANT_SERIES_H
#define CAUSANT_SERIES_H

#include "causant/data.h"
#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** Tests whether the past of `cause` bears on `effect`, given the past of `effect` and, unless it
 *  is NULL, of `given`: keys `statistic`, `p_value`, `log_p_value`, `lags`, `n`, `dropped_rows` and
 *  `deterministic`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_series_granger(const causant_data* cause, const causant_data* effect,
                                           const causant_data* given, const causant_data* index,
                                           const char* method, const causant_options* options,
                                           causant_result** result, causant_error** error);
/** Tests whether `x` and `y` are independent at every lag up to the option `lags`: the family-wise
 *  `p_value`, the strongest `lag`, which is positive where `x` leads, its `statistic`, and the
 *  table `by_lag`.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_series_test(const causant_data* x, const causant_data* y,
                                        const causant_data* index, const char* method,
                                        const causant_options* options, causant_result** result,
                                        causant_error** error);

CAUSANT_END

#endif
