/** @file
 *  Making, reading, writing, converting and comparing graphs.
 *
 *  A graph's kind is "dag", "cpdag", "pdag" (any mix of "-->" and "---"), "undirected", "mag" or
 *  "pag". Its format is "dot", "json", "graphml", "matrix", "edges" or "tetrad".
 */
#ifndef CAUSANT_GRAPH_TOOLS_H
#define CAUSANT_GRAPH_TOOLS_H

#include "causant/graph.h"

CAUSANT_BEGIN

/** Makes a graph from the names of its nodes, and edges given as positions among those. `marks` may
 *  be NULL for all "-->"; a mark may also be written backwards, as "<--". A NULL `kind` is the
 *  narrowest that the marks allow.
 *  @gives{graph} @any_thread */
CAUSANT_API int32_t causant_graph_create(const char* const* nodes, int64_t node_count,
                                         const int64_t* from, const char* const* marks,
                                         const int64_t* to, int64_t edge_count, const char* kind,
                                         causant_graph** graph, causant_error** error);
/** Reads a file in any format but "dot"; its text shows which.
 *  @gives{graph} @any_thread */
CAUSANT_API int32_t causant_graph_read(const char* path, causant_graph** graph,
                                       causant_error** error);
/** The same from the file's text.
 *  @gives{graph} @any_thread */
CAUSANT_API int32_t causant_graph_parse(const char* text, int64_t size, causant_graph** graph,
                                        causant_error** error);
/** Gives the graph as text in that format.
 *  @gives{text} @reads */
CAUSANT_API int32_t causant_graph_to_text(const causant_graph* graph, const char* format,
                                          causant_buffer** text, causant_error** error);
/** Writes that text to a file. With a NULL `format`, the path's extension decides. If it fails, a
 *  file already at `path` is left whole.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_graph_write(const causant_graph* graph, const char* path,
                                        const char* format, causant_error** error);

/** Gives the graph's equivalence class ("cpdag", "pag"), one member of it ("dag", "mag") or its
 *  skeleton ("undirected"). For a DAG, the option `hidden` names the nodes that a MAG or PAG is to
 *  leave out.
 *  @gives{converted} @reads */
CAUSANT_API int32_t causant_graph_convert(const causant_graph* graph, const char* kind,
                                          const causant_options* options, causant_graph** converted,
                                          causant_error** error);
/** Writes 1 if the graph implies that the nodes named in `x` are independent of those in `y`, given
 *  those in `given`, and otherwise 0. That is d-separation, or with hidden causes m-separation.
 *  @keeps_nothing @reads */
CAUSANT_API int32_t causant_graph_separated(const causant_graph* graph, const char* const* x,
                                            int64_t x_count, const char* const* y, int64_t y_count,
                                            const char* const* given, int64_t given_count,
                                            int32_t* separated, causant_error** error);
/** Compares two graphs whose nodes have the same names.
 *
 *  | key | holds |
 *  |---|---|
 *  | `shd` | the structural Hamming distance: the pairs of nodes whose edges differ in any way |
 *  | `missing`, `extra`, `misdirected` | its three parts |
 *  | `precision`, `recall`, `f1` | of the edges, whatever their marks; NaN where there are none |
 *  | `arrow_precision`, `arrow_recall`, `arrow_f1` | of the arrowheads |
 *  | `differences` | a table of those pairs: `x`, `y`, `mark` and `true_mark`, empty for no edge |
 *
 *  @gives{result} @reads */
CAUSANT_API int32_t causant_graph_compare(const causant_graph* graph, const causant_graph* truth,
                                          causant_result** result, causant_error** error);

/** Sets an option to a graph, which the options then share.
 *  @keeps_nothing @changes{options} */
CAUSANT_API int32_t causant_options_set_graph(causant_options* options, const char* key,
                                              const causant_graph* graph, causant_error** error);

CAUSANT_END

#endif
