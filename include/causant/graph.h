/** @file
 *  Causal graphs, and the searches that learn them from data.
 *
 *  An edge's mark is three characters, read from its first node to its second: "-->" (the first
 *  causes the second) or "---" (the direction is open). Searches that allow hidden causes add
 *  "<->", "o->", "o-o" and "--o". A lone arrowhead is always at the second node.
 */
#ifndef CAUSANT_GRAPH_H
#define CAUSANT_GRAPH_H

#include "causant/data.h"
#include "causant/options.h"
#include "causant/result.h"

CAUSANT_BEGIN

/** Named nodes and marked edges, with the evidence for them. Shareable between threads. */
typedef struct causant_graph causant_graph;

/** Learns a graph whose nodes are the columns of `data`, less any that the options `columns` and
 *  `exclude` leave out. A NULL `method` is "pc".
 *  @gives{graph} @reads */
CAUSANT_API int32_t causant_graph_discover(const causant_data* data, const char* method,
                                           const causant_options* options, causant_graph** graph,
                                           causant_error** error);

/** How many nodes there are; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_graph_node_count(const causant_graph* graph);
/** The node's name, or NULL if there is no such node.
 *  @lends{graph} @reads */
CAUSANT_API const char* causant_graph_node_name(const causant_graph* graph, int64_t node);
/** How many edges there are; 0 for NULL.
 *  @keeps_nothing @reads */
CAUSANT_API int64_t causant_graph_edge_count(const causant_graph* graph);
/** Writes an edge's nodes and its mark, which is static text. Any of the three may be NULL. Edges
 *  are sorted by the names of their nodes.
 *  @static_text @reads */
CAUSANT_API int32_t causant_graph_edge(const causant_graph* graph, int64_t edge, int64_t* from,
                                       const char** mark, int64_t* to, causant_error** error);

/** Describes the graph and its search, with the search's warnings. Every graph has `kind`, `nodes`
 *  and `edges`. The other keys here are those of "pc"; the manual has each search's own.
 *
 *  | key | holds |
 *  |---|---|
 *  | `method`, `test` | the search and its conditional test |
 *  | `kind` | one of those in graph_tools.h |
 *  | `nodes` | the names |
 *  | `n` | the rows of the data |
 *  | `edges` | a table in edge order: `from`, `mark`, `to`, and the `p_value`, `log_p_value` and `n` of the test that came nearest to removing the edge |
 *  | `removed` | a table of the pairs with no edge: `x`, `y`, the separating set `given`, that test's `p_value` and `n`, and the flag `unreliable` |
 *  | `conflicts` | a table of arrows that the tests asked for and the graph lacks: `from`, `to`, `reason` |
 *  | `ambiguous` | a table of triples on which the tests disagreed: `x`, `middle`, `y` |
 *  | `depth` | the size of the largest conditioning set tried |
 *  | `test_count` | how many tests were run |
 *  | `bounds` | a sentence for each bound that cut the search short; often none |
 *  | `settings` | the options used, the test's as `test.key` |
 *
 *  `given` is names joined by ", "; a name holding a comma or a double quote is quoted as in CSV.
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_graph_describe(const causant_graph* graph, causant_result** result,
                                           causant_error** error);
/** Gives the graph that a result holds under `key`.
 *  @gives{graph} @reads */
CAUSANT_API int32_t causant_result_graph(const causant_result* result, const char* key,
                                         causant_graph** graph, causant_error** error);
/** Frees a graph.
 *  @frees */
CAUSANT_API void causant_graph_free(causant_graph* graph);

CAUSANT_END

#endif
