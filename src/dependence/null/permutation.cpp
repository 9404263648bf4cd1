#include "dependence/null/permutation.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

// Pairs one variable's rows in sorted order with the other's in a random order.
class Shuffler {
 public:
  Shuffler(const Table& x, const Table& y, std::uint64_t seed)
      : x_order_(row_order(x)),
        y_order_(row_order(y)),
        shuffles_x_(sorts_later(x, y)),
        seed_(seed) {}

  Array<Row> pairing(std::size_t replicate) const {
    Array<Row> shuffled = shuffles_x_ ? x_order_ : y_order_;
    RandomStream(seed_, "permutation", replicate).shuffle(shuffled);
    const Array<Row>& from = shuffles_x_ ? shuffled : x_order_;
    const Array<Row>& to = shuffles_x_ ? y_order_ : shuffled;
    Array<Row> partners(from.size());
    for (std::size_t k = 0; k < from.size(); ++k) partners[from[k]] = to[k];
    return partners;
  }

 private:
  bool sorts_later(const Table& x, const Table& y) const {
    if (x.width() != y.width()) return x.width() > y.width();
    for (std::size_t j = 0; j < x.width(); ++j) {
      for (std::size_t k = 0; k < x.rows(); ++k) {
        const double of_x = x[j].values[x_order_[k]];
        const double of_y = y[j].values[y_order_[k]];
        if (of_x != of_y) return of_x > of_y;
      }
      if (x[j].kind != y[j].kind) return x[j].kind > y[j].kind;
    }
    return false;
  }

  Array<Row> x_order_;
  Array<Row> y_order_;
  bool shuffles_x_;
  std::uint64_t seed_;
};

// The scores of the replicates from `first`.
std::vector<double> draw_scores(const Pair& pair, const Shuffler& shuffler, std::size_t first,
                                std::size_t count, const Context& context) {
  std::vector<double> scores(count);
  parallel_blocks(context, count, pair.batch_size(), [&](std::size_t begin, std::size_t end) {
    std::vector<Array<Row>> pairings;
    for (std::size_t k = begin; k < end; ++k) {
      context.check_cancel();
      pairings.push_back(shuffler.pairing(first + k));
    }
    std::ranges::copy(pair.scores(std::vector<Pairing>(pairings.begin(), pairings.end()), context),
                      scores.begin() + begin);
  });
  return scores;
}

}  // namespace

PermutationTail permutation_tail(const Pair& pair, const Table& x, const Table& y, std::size_t most,
                                 std::size_t enough, const Context& context) {
  constexpr std::size_t kLargestWave = 1024;
  const Shuffler shuffler(x, y, context.seed());
  // A score that differs by rounding alone is a tie, and ties count.
  const double threshold = pair.score() - (1e-9 * std::abs(pair.score()) + 1e-14);
  std::size_t reached = 0;
  for (std::size_t drawn = 0; drawn < most;) {
    const std::size_t wave =
        enough ? std::clamp<std::size_t>(drawn / 64 * 32, 32, kLargestWave) : kLargestWave;
    for (const double score :
         draw_scores(pair, shuffler, drawn, std::min(wave, most - drawn), context)) {
      ++drawn;
      if (score >= threshold && ++reached == enough)
        return {static_cast<double>(reached) / drawn, drawn};
    }
    if (!enough) context.report("permuting", static_cast<double>(drawn) / most);
  }
  return {(reached + 1.0) / (most + 1), most};
}

}  // namespace causant
