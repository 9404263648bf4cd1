// The caller's strided buffer, and the walk over its rows.
#pragma once

#include "base/parallel.hpp"
#include "copula/model/importance.hpp"

namespace causant::copula {

struct Output {
  double* cells;
  std::size_t rows;
  std::ptrdiff_t row_stride;
  std::ptrdiff_t column_stride;

  double& at(std::size_t row, std::size_t column) const {
    return cells[static_cast<std::ptrdiff_t>(row) * row_stride +
                 static_cast<std::ptrdiff_t>(column) * column_stride];
  }
  void write(std::size_t column, std::size_t begin, const Batch& values) const {
    for (std::size_t lane = 0; lane < std::min(Batch::kSize, rows - begin); ++lane)
      at(begin + lane, column) = values[lane];
  }
};

// Calls task(walk, begin) for each batch of the rows. Without a route there is no walk.
template <class Task>
void for_each_batch(const Context& context, std::size_t rows, const Route* route,
                    const Task& task) {
  parallel_blocks(
      context, rows, kBlockRows,
      [&](std::size_t from, std::size_t to) {
        const std::unique_ptr<Walk> walk = route ? route->walk() : nullptr;
        for (std::size_t begin = from; begin < to; begin += Batch::kSize) {
          context.check_cancel();
          task(walk.get(), begin);
        }
      },
      "rows");
}

// Counts, by column, the rows whose quantiles lie beyond an empirical margin's data.
class BeyondData {
 public:
  explicit BeyondData(const Model& model) : model_(model), counts_(model.columns.size()) {}

  // Of the first `rows` lanes. Any thread may call it.
  void add(std::size_t column, const Batch& levels, std::size_t rows) {
    if (!model_.columns[column].margin) return;
    const Batch flags = model_.columns[column].is_beyond_data(levels);
    counts_[column] += std::count(flags.lanes, flags.lanes + std::min(rows, Batch::kSize), 1.0);
  }
  // Of each column that has more than `tolerated(column)`.
  template <class Tolerated>
  void warn(Result& notes, const Tolerated& tolerated) const {
    for (std::size_t j = 0; j < counts_.size(); ++j) {
      if (counts_[j] > 0 && counts_[j] > tolerated(model_.columns[j]))
        notes.warn(model_.columns[j].beyond_data_warning());
    }
  }

 private:
  const Model& model_;
  std::vector<std::atomic<std::size_t>> counts_;
};

}  // namespace causant::copula
