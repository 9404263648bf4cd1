/* Ranks a table's dependences and learns its causal graph: analyze TABLE ["key=value ..."] */
#include <causant/causant.h>
#include <stdio.h>

static void print_warnings(const causant_result* result) {
  int64_t i;
  for (i = 0; i < causant_result_warning_count(result); ++i) {
    printf("warning: %s\n", causant_result_warning(result, i));
  }
}

static int32_t print_dependences(const causant_result* result, causant_error** error) {
  causant_result* pairs = NULL;
  const double *effect, *q;
  const char *x, *y;
  int64_t count, i;
  int32_t failed = causant_result_inner(result, "dependences", &pairs, error) ||
                   causant_result_reals(pairs, "effect", &effect, &count, error) ||
                   causant_result_reals(pairs, "q_value", &q, NULL, error);
  for (i = 0; !failed && i < count && i < 10; ++i) {
    failed = causant_result_text_at(pairs, "x", i, &x, error) ||
             causant_result_text_at(pairs, "y", i, &y, error);
    if (!failed) printf("%s and %s: effect %.3f, q = %.2g\n", x, y, effect[i], q[i]);
  }
  causant_result_free(pairs);
  return failed;
}

static int32_t print_edges(const causant_result* result, causant_error** error) {
  causant_graph* graph = NULL;
  const char* mark;
  int64_t from, to, i;
  int32_t failed = causant_result_graph(result, "graph", &graph, error);
  for (i = 0; !failed && i < causant_graph_edge_count(graph); ++i) {
    failed = causant_graph_edge(graph, i, &from, &mark, &to, error);
    if (failed) break;
    printf("%s %s %s\n", causant_graph_node_name(graph, from), mark,
           causant_graph_node_name(graph, to));
  }
  causant_graph_free(graph);
  return failed;
}

int main(int argc, char** argv) {
  causant_error* error = NULL;
  causant_options* options = NULL;
  causant_data* data = NULL;
  causant_result *read = NULL, *result = NULL;
  int32_t failed = causant_options_create(&options, &error) ||
                   causant_options_parse(options, argc > 2 ? argv[2] : "", &error) ||
                   causant_data_read(argc > 1 ? argv[1] : "-", NULL, &data, &error) ||
                   causant_data_describe(data, &read, &error) ||
                   causant_data_analyze(data, options, &result, &error);
  print_warnings(read);
  print_warnings(result);
  failed = failed || print_dependences(result, &error) || print_edges(result, &error);
  if (failed) fprintf(stderr, "%s\n", causant_error_message(error));
  causant_error_free(error);
  causant_result_free(result);
  causant_result_free(read);
  causant_data_free(data);
  causant_options_free(options);
  return failed;
}
