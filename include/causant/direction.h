/** @file
 *  Which of two variables causes the other. A NULL `method` is "auto".
 *
 *  | key of a verdict | holds |
 *  |---|---|
 *  | `score` | from -1 to 1, positive when x causes y; swapping them negates it exactly |
 *  | `probability` | that x causes y, if one causes the other; NaN for a method that gives none |
 *  | `decision` | "x_causes_y", "y_causes_x" or "undecided" |
 *  | `reason` | if undecided: "too few rows", "constant", "independent", "linear Gaussian" or "weak evidence" |
 *  | `n` | the rows used |
 *
 *  Each method adds keys of its own: `votes` for auto, `forward_p_value` and `backward_p_value` for
 *  anm. Every result has `method` and `settings`.
 */
#ifndef CAUSANT_DIRECTION_H
#define CAUSANT_DIRECTION_H

#include "causant/data.h"
#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** The verdict on `x` and `y`, each of one column.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_direction_pair(const causant_data* x, const causant_data* y,
                                           const char* method, const causant_options* options,
                                           causant_result** result, causant_error** error);
/** The verdicts on `count` tables, each of two columns, in parallel: the list `score`, and the
 *  table `pairs` with the columns' names `x` and `y` and each verdict's numbers and texts.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_direction_pairs(const causant_data* const* pairs, int64_t count,
                                            const char* method, const causant_options* options,
                                            causant_result** result, causant_error** error);
/** The verdicts on all pairs of columns, or with the option `target` on each column, as x, against
 *  that one: `pairs`, `names`, and `score` as a matrix whose rows are x or, with a target, a list.
 *  What was not judged is NaN.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_direction_table(const causant_data* data, const char* method,
                                            const causant_options* options, causant_result** result,
                                            causant_error** error);
/** The verdict on the arrow of time of one column: its `decision` is "forward", "backward" or
 *  "undecided", for which "deterministic" is one more reason. A NULL `method` is "autoregression".
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_direction_time(const causant_data* series, const char* method,
                                           const causant_options* options, causant_result** result,
                                           causant_error** error);
/** Draws a synthetic pair, the columns `x` and `y`, by the options `seed`, `index`, `rows` and
 *  `relation`. A NULL `recipe` is "wide".
 *  @gives{pair} @reads */
CAUSANT_API int32_t causant_direction_generate(const char* recipe, const causant_options* options,
                                               causant_data** pair, causant_error** error);

CAUSANT_END

#endif
