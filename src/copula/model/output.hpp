// The walk over the rows of the caller's buffer.
#pragma once

#include "base/parallel.hpp"
#include "copula/model/importance.hpp"
#include "density/output.hpp"

namespace causant::copula {

using density::Output;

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
