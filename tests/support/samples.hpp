// Short ways to call the tests of equal distributions.
#pragma once

#include "dependence/two_sample/compare.hpp"
#include "support/measures.hpp"

namespace causant {

using SampleList = std::vector<Variables>;

inline std::vector<Table> tables_of(const SampleList& samples) {
  std::vector<Table> tables;
  tables.reserve(samples.size());
  for (const Variables& sample : samples) tables.push_back(table_of(sample));
  return tables;
}

inline Result compared(std::string_view method, const SampleList& samples,
                       std::string_view options = "") {
  return two_sample(tables_of(samples), method, Options::from_text(options));
}

inline double statistic_of(const Result& result) { return result.get<double>("statistic"); }
inline std::string null_of(const Result& result) { return result.get<std::string>("null"); }

// Irregular values that a peer can be given too: sin(step i² + i) + shift.
inline Values wiggles(std::size_t n, double step, double shift = 0) {
  return values_of(n, [&](double i) { return std::sin(step * i * i + i) + shift; });
}

// Three samples of three columns, with 23, 31 and 19 rows.
inline SampleList wiggly_samples() {
  return {{wiggles(23, 1), wiggles(23, 2), wiggles(23, 3)},
          {wiggles(31, 4, 0.5), wiggles(31, 5), wiggles(31, 6, -0.2)},
          {wiggles(19, 7), wiggles(19, 8, 0.3), wiggles(19, 9)}};
}

inline Variables pooled_rows(const SampleList& samples) {
  Variables pooled(samples[0].size());
  for (const Variables& sample : samples) {
    for (std::size_t j = 0; j < sample.size(); ++j)
      pooled[j].insert(pooled[j].end(), sample[j].begin(), sample[j].end());
  }
  return pooled;
}

// Calls visit(samples) for every way to deal the pooled rows into samples of the same sizes.
template <class Visit>
void for_each_deal(const SampleList& samples, const Visit& visit) {
  const Variables pooled = pooled_rows(samples);
  std::vector<std::size_t> labels;
  for (std::size_t g = 0; g < samples.size(); ++g)
    labels.insert(labels.end(), samples[g][0].size(), g);
  do {
    SampleList dealt(samples.size(), Variables(pooled.size()));
    for (std::size_t row = 0; row < labels.size(); ++row) {
      for (std::size_t j = 0; j < pooled.size(); ++j)
        dealt[labels[row]][j].push_back(pooled[j][row]);
    }
    visit(dealt);
  } while (std::next_permutation(labels.begin(), labels.end()));
}

// The share of those deals whose statistic is at least that of the samples.
template <class Statistic>
double enumerated_p(const SampleList& samples, const Statistic& statistic) {
  const double observed = statistic(samples);
  double reached = 0;
  double deals = 0;
  for_each_deal(samples, [&](const SampleList& dealt) {
    reached += statistic(dealt) >= observed - 1e-12;
    ++deals;
  });
  return reached / deals;
}

}  // namespace causant
