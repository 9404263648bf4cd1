/** @file
 *  Causal effects: what to adjust for, and how large an effect is.
 */
#ifndef CAUSANT_EFFECT_H
#define CAUSANT_EFFECT_H

#include "causant/graph.h"

CAUSANT_BEGIN

/** Finds the sets to adjust for in estimating the effect of the node `x` on the node `y`, in a DAG,
 *  CPDAG, PDAG, MAG or PAG. If there is none it fails, naming the cause, unless the option `given`
 *  asks about one set.
 *
 *  | key | holds |
 *  |---|---|
 *  | `optimal`, `minimal`, `parents` | names; each key is absent unless that set is valid |
 *  | `forbidden` | the nodes that no valid set holds |
 *  | `valid`, `reason` | with `given`: 1 or 0, and why not |
 *
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_graph_adjustment(const causant_graph* graph, const char* x,
                                             const char* y, const causant_options* options,
                                             causant_result** result, causant_error** error);

/** Estimates the average effect of the column `x` on the column `y`, adjusting for the columns that
 *  the option `graph` chooses or `given` names. A NULL `method` is "auto".
 *
 *  | key | holds |
 *  |---|---|
 *  | `identified` | 1, or 0 if the graph's open edges allow several effects; then the five keys below are NaN |
 *  | `effect`, `standard_error`, `p_value` | the change in y's mean from `baseline` to `treated` or, if those are empty, for one unit of x |
 *  | `baseline_mean`, `treated_mean` | y's mean under each |
 *  | `lower`, `upper` | the interval; of several effects, their intervals' outer ends |
 *  | `least`, `greatest` | the range of the effects |
 *  | `effects` | a table of them: `given`, `method`, `effect`, `standard_error`, `lower`, `upper`, `n` |
 *  | `outcome` | the value of y whose probability is compared, or empty |
 *  | `x`, `y`, `given`, `method`, `n`, `settings` | what was used |
 *
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_effect_estimate(const causant_data* data, const char* x, const char* y,
                                            const char* method, const causant_options* options,
                                            causant_result** result, causant_error** error);

CAUSANT_END

#endif
