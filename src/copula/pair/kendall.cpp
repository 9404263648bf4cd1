#include "copula/pair/kendall.hpp"

#include <cmath>

namespace causant::copula {
namespace {

// Fenwick's tree.
class PrefixSums {
 public:
  explicit PrefixSums(std::size_t size) : sums_(size + 1, 0.0) {}

  void add(std::size_t position, double weight) {
    for (std::size_t k = position + 1; k < sums_.size(); k += k & -k) sums_[k] += weight;
  }
  double before(std::size_t position) const {
    double total = 0;
    for (std::size_t k = position; k > 0; k &= k - 1) total += sums_[k];
    return total;
  }

 private:
  Array<double> sums_;
};

Ranking::Run run_at(const Ranking& ranking, Row position) {
  return ranking.runs.empty() ? Ranking::Run{position, position + 1} : ranking.runs[position];
}

// Calls visit(rows) for each run of tied rows, in increasing order.
template <class Visit>
void for_each_tie(const Ranking& ranking, const Visit& visit) {
  for (Row begin = 0; begin < ranking.order.size();) {
    const Row end = run_at(ranking, begin).end;
    visit(std::span(ranking.order).subspan(begin, end - begin));
    begin = end;
  }
}

double weighted_concordance(const Ranking& x, const Ranking& y, std::span<const double> weights) {
  PrefixSums seen(weights.size());
  double balance = 0;
  for_each_tie(x, [&](std::span<const Row> rows) {
    for (const Row row : rows) {
      const auto [begin, end] = run_at(y, y.positions[row]);
      balance +=
          weights[row] * (seen.before(begin) + seen.before(end) - seen.before(weights.size()));
    }
    for (const Row row : rows) seen.add(y.positions[row], weights[row]);
  });
  return balance;
}

}  // namespace

RankedColumn::RankedColumn(std::span<const double> values, std::span<const double> weights)
    : ranking(sort_column(values)) {
  double below = 0;
  for_each_tie(ranking, [&](std::span<const Row> rows) {
    double tied = 0;
    for (const Row row : rows) tied += weights.empty() ? 1 : weights[row];
    differing_pairs += below * tied;
    below += tied;
  });
}

double kendall_tau(const RankedColumn& x, const RankedColumn& y, std::span<const double> weights) {
  const double pairs = std::sqrt(x.differing_pairs * y.differing_pairs);
  if (pairs == 0) return 0;
  if (!weights.empty()) return weighted_concordance(x.ranking, y.ranking, weights) / pairs;
  Array<Row> positions(x.ranking.order.size());
  for (std::size_t k = 0; k < positions.size(); ++k)
    positions[k] = y.ranking.positions[x.ranking.order[k]];
  return static_cast<double>(concordance(x.ranking, y.ranking, positions)) / pairs;
}

Array<double> dominated_shares(const RankedColumn& x, const RankedColumn& y) {
  Array<double> shares(x.ranking.order.size());
  PrefixSums seen(shares.size());
  for_each_tie(x.ranking, [&](std::span<const Row> rows) {
    for (const Row row : rows) seen.add(y.ranking.positions[row], 1);
    for (const Row row : rows) {
      shares[row] = seen.before(run_at(y.ranking, y.ranking.positions[row]).end) / shares.size();
    }
  });
  return shares;
}

}  // namespace causant::copula
