/** @file
 *  How far to trust a graph: the bootstrap of a search, and a test of a graph against data.
 */
#ifndef CAUSANT_GRAPH_TRUST_H
#define CAUSANT_GRAPH_TRUST_H

#include "causant/graph.h"

CAUSANT_BEGIN

/** Runs a search, with its options, on resamples of the data. Resample k depends only on the data,
 *  the seed and k.
 *
 *  | key | holds |
 *  |---|---|
 *  | `method`, `n` | the search, and the rows of the data |
 *  | `unit` | what was drawn: "row", "block" or "group" |
 *  | `replace` | whether with replacement |
 *  | `block` | with blocks, their least length |
 *  | `lags` | with a search over time, those of every resample; if they were chosen, also `max_lag` and `criterion` |
 *  | `resamples`, `failures` | on how many resamples the search ended, and on how many it did not |
 *  | `edges` | a table with a row for each edge and mark found, the commonest first: `from`, `mark`, `to`, its `count` and `frequency`, and `adjacency`, the frequency of any edge between the two |
 *  | `constant` | a table of the columns that were constant in some resamples: `column`, `count` |
 *  | `settings` | the options used |
 *
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_graph_bootstrap(const causant_data* data, const char* method,
                                            const causant_options* options, causant_result** result,
                                            causant_error** error);

/** Tests one independence that the graph implies for each pair of nodes with no edge. Nodes match
 *  columns by name.
 *
 *  | key | holds |
 *  |---|---|
 *  | `test`, `n` | the conditional test, and the rows of the data |
 *  | `p_value` | of the whole graph: the least p-value times their number |
 *  | `independences` | a table, the most doubtful first: `x`, `y`, `given`, `p_value`, `log_p_value`, the adjusted `q_value`, `n` |
 *  | `failed` | those of its rows with `q_value` at most `alpha` |
 *  | `bounds`, `settings` | as in causant_graph_describe() |
 *
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_graph_check(const causant_graph* graph, const causant_data* data,
                                        const causant_options* options, causant_result** result,
                                        causant_error** error);

CAUSANT_END

#endif
