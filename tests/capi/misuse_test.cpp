#include "handles.hpp"

namespace {

TEST(CMisuse, NullHandlesAreRefusedByName) {
  const Data data = data_of({{1, 2, 4, 3, 7, 5}});
  Data table;
  Result result;
  Graph graph;
  Buffer buffer;
  Reader reader;
  double value = 0;
  const auto null = nullptr;
  EXPECT_TRUE(is_invalid("x is NULL", causant_dependence_measure, null, data, null, null, null,
                         result.out()));
  EXPECT_TRUE(
      is_invalid("y is NULL", causant_dependence_test, data, null, null, null, null, result.out()));
  EXPECT_TRUE(
      is_invalid("data is NULL", causant_dependence_screen, null, null, null, result.out()));
  EXPECT_TRUE(is_invalid("data is NULL", causant_graph_discover, null, null, null, graph.out()));
  EXPECT_TRUE(is_invalid("data is NULL", causant_data_analyze, null, null, result.out()));
  EXPECT_TRUE(is_invalid("data is NULL", causant_data_declare, null, null, table.out()));
  EXPECT_TRUE(is_invalid("data is NULL", causant_data_describe, null, result.out()));
  EXPECT_TRUE(is_invalid("path is NULL", causant_data_read, null, null, table.out()));
  EXPECT_TRUE(is_invalid("path is NULL", causant_reader_open, null, null, reader.out()));
  EXPECT_TRUE(is_invalid("reader is NULL", causant_reader_next, null, 0, table.out()));
  EXPECT_TRUE(is_invalid("graph is NULL", causant_graph_to_text, null, "dot", buffer.out()));
  EXPECT_TRUE(is_invalid("result is NULL", causant_result_real, null, "value", &value));
  EXPECT_TRUE(is_invalid("options is NULL", causant_options_set_real, null, "alpha", 0.1));
  EXPECT_TRUE(is_invalid("key is NULL", causant_options_set_real, options_of(""), null, 0.1));
  EXPECT_TRUE(is_invalid("receives the handle", causant_library_methods, null));
}

TEST(CMisuse, GettersOfNullAreEmpty) {
  EXPECT_EQ(causant_data_row_count(nullptr), 0);
  EXPECT_EQ(causant_data_column_name(nullptr, 0), nullptr);
  EXPECT_EQ(causant_result_key(nullptr, 0), nullptr);
  EXPECT_EQ(causant_result_warning(nullptr, 0), nullptr);
  EXPECT_EQ(causant_graph_edge_count(nullptr), 0);
  EXPECT_STREQ(causant_buffer_data(nullptr), "");
  EXPECT_STREQ(causant_error_message(nullptr), "");
  EXPECT_STREQ(causant_status_name(-1), "unknown");
}

TEST(CMisuse, OutHandleIsNullAfterAFailureAndTheErrorAfterASuccess) {
  int stale = 0;
  auto* data = reinterpret_cast<causant_data*>(&stale);
  auto* error = reinterpret_cast<causant_error*>(&stale);
  EXPECT_EQ(causant_data_read("", nullptr, &data, nullptr), CAUSANT_IO);
  EXPECT_EQ(data, nullptr);
  EXPECT_EQ(causant_data_create(&data, &error), CAUSANT_OK);
  EXPECT_EQ(error, nullptr);
  causant_data_free(data);
}

TEST(CMisuse, HandlesServeOnAfterAnError) {
  const Data x = data_of({scattered(50, 2)});
  const Data y = data_of({scattered(50, 3)});
  const Options options = options_of("seed=3");
  const std::string before = tested(x, y, options);
  Result result;
  const auto test = causant_dependence_test;
  EXPECT_TRUE(is_invalid("nearest is 'hsic'", test, x, y, nullptr, "hisc", options, result.out()));
  EXPECT_TRUE(gives(CAUSANT_BAD_DATA, "49", test, x, data_of({scattered(49, 3)}), nullptr, "hsic",
                    options, result.out()));
  EXPECT_TRUE(is_invalid("'oops' is not key=value", causant_options_parse, options, "seed=4 oops"));
  EXPECT_TRUE(is_invalid("'na' is given twice", causant_options_parse, options, "na=a=0 na=b=0"));
  EXPECT_EQ(tested(x, y, options), before);
}

TEST(CMisuse, ResultRefusesWrongKeysTypesAndIndices) {
  Result result;
  Result columns;
  ASSERT_TRUE(succeeds(causant_data_describe, data_of({{1, 2, 3}}), result.out()));
  const char* text = nullptr;
  int64_t rows = 0;
  EXPECT_TRUE(is_invalid("'rows'", causant_result_integer, result, "row", &rows));
  EXPECT_TRUE(
      is_invalid("holds an integer, not a text", causant_result_text, result, "rows", &text));
  EXPECT_EQ(causant_result_key(result, causant_result_key_count(result)), nullptr);

  ASSERT_TRUE(succeeds(causant_result_inner, result, "columns", columns.out()));
  result.reset();
  EXPECT_TRUE(is_invalid("index is 1", causant_result_text_at, columns, "kind", 1, &text));
  ASSERT_TRUE(succeeds(causant_result_text_at, columns, "kind", 0, &text));
  EXPECT_STREQ(text, "continuous");
}

TEST(CMisuse, GraphOutlivesItsDataOptionsAndResult) {
  const Values cause = scattered(200, 2);
  Values effect = scattered(200, 3);
  for (std::size_t i = 0; i < effect.size(); ++i) effect[i] += cause[i];
  Result result;
  Graph graph;
  ASSERT_TRUE(
      succeeds(causant_data_analyze, data_of({cause, effect}), options_of(""), result.out()));
  ASSERT_TRUE(succeeds(causant_result_graph, result, "graph", graph.out()));
  result.reset();
  const char* mark = nullptr;
  ASSERT_TRUE(succeeds(causant_graph_edge, graph, 0, nullptr, &mark, nullptr));
  EXPECT_STREQ(mark, "---");
  EXPECT_TRUE(is_invalid("edge is 1", causant_graph_edge, graph, 1, nullptr, &mark, nullptr));
}

}  // namespace
