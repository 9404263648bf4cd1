/** @file
 *  The main job in one call: check a table, rank its dependences and learn its causal graph.
 */
#ifndef CAUSANT_ANALYZE_H
#define CAUSANT_ANALYZE_H

#include "causant/graph.h"

CAUSANT_BEGIN

/** Analyzes a table. Here `missing` defaults to "drop". The caller should
 *  show its warnings above everything else: they say when the p-values mislead.
 *
 *  | key | holds |
 *  |---|---|
 *  | `n` | the rows of the data |
 *  | `columns` | a table of what was read: `name`, `kind`, the counts of `distinct` values and of `missing` cells, the flag `used`, and a `note` saying why not |
 *  | `measure` | the measure of the screen |
 *  | `dependences` | a table of all pairs, ranked: `x`, `y`, `value`, `effect`, `p_value`, `log_p_value`, `q_value`, `n` |
 *  | `search` | the graph search |
 *  | `kind`, `nodes`, `edges`, `bounds` and the search's own keys | as in causant_graph_describe() |
 *  | `direction` | the method behind the suggestions; with "none", or a graph that is no CPDAG, this key and the next are absent |
 *  | `suggestions` | a table with a row for each edge left open: `from`, `to`, the flag `suggested`, `score`, `probability`, the rows `n` that were judged, and the `reason` if it is withheld |
 *  | `stability` | with the option `resamples`, the search's result from causant_graph_bootstrap(); absent, with a warning, if resamples have too few rows |
 *  | `findings` | the warnings about the data as a table: `kind`, `column` (or empty), `message` |
 *  | `graph` | the graph, for causant_result_graph() |
 *  | `settings` | the options used |
 *
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_data_analyze(const causant_data* data, const causant_options* options,
                                         causant_result** result, causant_error** error);

CAUSANT_END

#endif
