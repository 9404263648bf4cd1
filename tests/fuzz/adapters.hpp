// The calls that need the caller's memory or a file, in a form that a statement can make.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cmath>

#include "arguments.hpp"

namespace fuzz {

using Data = const causant_data*;
using Options = const causant_options*;
using Failure = causant_error**;

// A script's sizes are the caller's choice of work, and no fault of the library.
constexpr int64_t kMostRows = 500;

template <auto kParse, class Handle>
int32_t from_text(Text text, Handle** handle, Failure error) {
  return kParse(text.data, text.size, handle, error);
}

template <auto kOpen, class Handle>
int32_t from_file(Text text, Options options, Handle** handle, Failure error) {
  const int file = memfd_create("table", 0);
  expect(write(file, text.data, text.size) == text.size, "no file can be made");
  const int32_t status =
      kOpen(causant::concat("/proc/self/fd/", file).c_str(), options, handle, error);
  close(file);
  return status;
}

inline bool is_complete(Data data) {
  std::vector<double> values(causant_data_row_count(data));
  for (int64_t j = 0; j < causant_data_column_count(data); ++j) {
    causant_data_values(data, j, values.data(), 1, nullptr);
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
      return false;
  }
  return true;
}

// The outputs become a table. Those of complete rows are numbers, and only a density's infinite.
template <auto kOutputs, auto kApply, class Model>
int32_t apply(const Model* model, Data data, const char* operation, Options options,
              causant_data** table, Failure error) {
  Owner<causant_result> outputs;
  if (const int32_t status = kOutputs(model, operation, options, outputs.out(), error))
    return status;
  int64_t columns = 0;
  causant_result_shape(outputs, "names", &columns, nullptr, nullptr);
  const int64_t rows = causant_data_row_count(data);
  std::vector<double> values(rows * columns, NAN);
  if (const int32_t status =
          kApply(model, data, operation, options, values.data(), columns, 1, rows, nullptr, error))
    return status;
  const auto is_wrong = [](double value) {
    return std::is_same_v<Model, causant_density> ? std::isnan(value) : !std::isfinite(value);
  };
  const bool has_no_gaps = is_complete(data);
  causant_data_create(table, nullptr);
  for (int64_t j = 0; j < columns; ++j) {
    const char* name = nullptr;
    causant_result_text_at(outputs, "names", j, &name, nullptr);
    const std::span column(values.data() + j * rows, rows);
    causant_data_append_f64(*table, &name, column.data(), rows, 1, 1, 0, 0, nullptr);
    // Not every method has these.
    if (name == std::string("deviation") || name == std::string("effective_sample_size")) continue;
    if (has_no_gaps && std::ranges::any_of(column, is_wrong))
      throw Finding(causant::concat("the output ", name, " is not finite"));
  }
  return CAUSANT_OK;
}

inline int32_t sample_density(const causant_density* density, int64_t rows, Options options,
                              Failure error) {
  rows = std::clamp<int64_t>(rows, 0, kMostRows);
  std::vector<double> values(rows * causant_density_column_count(density), NAN);
  if (const int32_t status =
          causant_density_sample(density, rows, options, values.data(), 1, rows, nullptr, error))
    return status;
  for (int64_t cell = 0; cell < std::ssize(values); ++cell) {
    const int64_t labels = causant_density_label_count(density, cell / rows);
    expect(!std::isnan(values[cell]), "a drawn value is not a number");
    expect(labels == 0 || (values[cell] >= 0 && values[cell] < labels), "a drawn code is no label");
  }
  return CAUSANT_OK;
}

inline int32_t sample_sem(const causant_sem* sem, int64_t rows, Options options,
                          causant_data** sample, Failure error) {
  return causant_sem_sample(sem, std::min(rows, kMostRows), options, sample, error);
}

inline int32_t append_numbers(causant_data* data, const char* name, const double* values,
                              int64_t rows, int32_t kind, Failure error) {
  return causant_data_append_f64(data, &name, values, rows, 1, 1, 0, kind, error);
}

inline int32_t append_labels(causant_data* data, const char* name, const int32_t* codes,
                             int64_t rows, const char* const* labels, int64_t count, int32_t kind,
                             Failure error) {
  return causant_data_append_labels(data, name, codes, rows, 1, labels, count, kind, error);
}

inline int32_t feed(causant_monitor* monitor, const double* row, int64_t count, int32_t* alarm,
                    Failure error) {
  const int32_t status = causant_monitor_feed(monitor, row, count, 1, alarm, error);
  expect(!std::isnan(causant_monitor_score(monitor)), "a monitor's score is not a number");
  return status;
}

inline int32_t gram(const causant_kernel* kernel, Data x, Data y, Options options, Failure error) {
  const int64_t rows = causant_data_row_count(x);
  std::vector<double> values(rows * causant_data_row_count(y ? y : x));
  return causant_kernel_gram(kernel, x, y, options, values.data(), 1, rows, error);
}

inline int32_t features(const causant_kernel* kernel, Data x, int64_t count, Options options,
                        Failure error) {
  count = std::clamp<int64_t>(count, 0, kMostRows);
  std::vector<double> values(count * causant_data_row_count(x));
  return causant_kernel_features(kernel, x, count, options, values.data(), count, 1, error);
}

// What was saved loads, and saves the same bytes again.
template <auto kToBytes, auto kOfModel, class Model>
int32_t reload(const Model* model, causant_buffer** bytes, Failure error) {
  if (const int32_t status = kToBytes(model, bytes, error)) return status;
  const std::string saved = text_of(*bytes);
  Owner<causant_model> loaded;
  Owner<causant_error> refusal;
  if (causant_model_from_bytes(saved.data(), std::ssize(saved), loaded.out(), refusal.out()))
    throw Finding(causant::concat("a saved model is refused: ", causant_error_message(refusal)));
  Owner<Model> twin;
  Owner<causant_buffer> again;
  kOfModel(loaded, twin.out(), nullptr);
  kToBytes(twin, again.out(), nullptr);
  expect(text_of(again) == saved, "a loaded model saves other bytes");
  return CAUSANT_OK;
}

// What was written reads as the same graph, if every format can hold its names.
inline int32_t reread(const causant_graph* graph, const char* format, Failure error) {
  Owner<causant_buffer> text;
  if (const int32_t status = causant_graph_to_text(graph, format, text.out(), error)) return status;
  if (!format || std::string_view(format) == "dot") return CAUSANT_OK;
  for (int64_t node = 0; node < causant_graph_node_count(graph); ++node) {
    const std::string_view name = causant_graph_node_name(graph, node);
    const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
    if (name != causant::trim(name) || !std::ranges::all_of(name, is_plain)) return CAUSANT_OK;
  }
  Owner<causant_graph> read;
  Owner<causant_result> distance;
  Owner<causant_error> refusal;
  int64_t differences = 0;
  if (causant_graph_parse(causant_buffer_data(text), causant_buffer_size(text), read.out(),
                          refusal.out()) ||
      causant_graph_compare(read, graph, distance.out(), refusal.out()))
    throw Finding(causant::concat("a written graph is refused: ", causant_error_message(refusal)));
  causant_result_integer(distance, "shd", &differences, nullptr);
  expect(differences == 0, "a written graph reads as another");
  return CAUSANT_OK;
}

}  // namespace fuzz
