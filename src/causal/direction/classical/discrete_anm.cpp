#include "causal/direction/classical/discrete_anm.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/error.hpp"
#include "numeric/matrix.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

constexpr int kFewLevels = 20;
constexpr int kMostLevels = 200;

// The distinct values of the cause, and the integer that each stands for.
struct Levels {
  std::vector<double> values;
  std::vector<int> integers;

  int of(double value) const {
    return integers[std::ranges::lower_bound(values, value) - values.begin()];
  }
  int count() const { return integers.back() + 1; }
};

// Empty if they are more than `most`, or are numbers that do not lie on equal steps.
std::optional<Levels> levels_of(const Sample& sample, int most) {
  Levels levels;
  double step = HUGE_VAL;
  for_each_run(sample.cause, [&](std::size_t begin, std::size_t /*end*/) {
    if (begin > 0) step = std::min(step, sample.cause[begin] - levels.values.back());
    levels.values.push_back(sample.cause[begin]);
  });
  for (const double value : levels.values) {
    const double steps =
        sample.has_labels ? levels.integers.size() : (value - levels.values.front()) / step;
    if (steps > most - 0.5 || std::abs(steps - std::round(steps)) > 1e-3) return {};
    levels.integers.push_back(std::lround(steps));
  }
  return levels;
}

// The counts of the noise, effect - shifts[cause], in one column for each cause.
class NoiseTable {
 public:
  NoiseTable(Matrix counts, bool is_cyclic)
      : counts_(std::move(counts)),
        levels_(counts_.rows()),
        noises_(is_cyclic ? levels_ : 2 * levels_) {
    for (std::size_t cause = 0; cause < counts_.columns(); ++cause) {
      const std::span<const double> column = counts_.column(cause);
      shifts_.push_back(std::ranges::max_element(column) - column.begin());
      totals_.push_back(sum(column));
      move(cause, 1);
    }
  }

  // Gives each cause in turn the shift that makes the noise likeliest. False if none changed.
  bool improve(const Context& context) {
    bool has_changed = false;
    for (std::size_t cause = 0; cause < counts_.columns(); ++cause) {
      context.check_cancel();
      move(cause, -1);
      double best = gain(cause, shifts_[cause]);
      for (std::size_t shift = 0; shift < levels_; ++shift) {
        if (const double found = gain(cause, shift); found > best + 1e-9) {
          best = found;
          shifts_[cause] = shift;
          has_changed = true;
        }
      }
      move(cause, 1);
    }
    return has_changed;
  }

  // Pearson's test, which is n (Σ count² / (row total * column total) - 1).
  Tail tail() const {
    double ratios = 0;
    for (std::size_t cause = 0; cause < counts_.columns(); ++cause) {
      for (std::size_t effect = 0; effect < levels_; ++effect) {
        const double count = counts_(effect, cause);
        if (count > 0)
          ratios += count * count / (totals_[cause] * noises_[noise(effect, shifts_[cause])]);
      }
    }
    const auto free = [](const std::vector<double>& counts) {
      return counts.size() - std::ranges::count(counts, 0.0) - 1.0;
    };
    return chi_square_tail(std::max(sum(totals_) * (ratios - 1), 0.0),
                           free(totals_) * free(noises_));
  }

 private:
  std::size_t noise(std::size_t effect, std::size_t shift) const {
    return (effect + levels_ - shift) % noises_.size();
  }
  void move(std::size_t cause, double sign) {
    for (std::size_t effect = 0; effect < levels_; ++effect) {
      noises_[noise(effect, shifts_[cause])] += sign * counts_(effect, cause);
    }
  }
  // The rise in Σ count log count: the larger, the less the noise's entropy.
  double gain(std::size_t cause, std::size_t shift) const {
    const auto weighted = [](double count) { return count > 0 ? count * std::log(count) : 0; };
    double total = 0;
    for (std::size_t effect = 0; effect < levels_; ++effect) {
      if (counts_(effect, cause) == 0) continue;
      const double others = noises_[noise(effect, shift)];
      total += weighted(others + counts_(effect, cause)) - weighted(others);
    }
    return total;
  }

  Matrix counts_;
  std::size_t levels_;
  std::vector<double> noises_;
  std::vector<double> totals_;
  std::vector<std::size_t> shifts_;
};

}  // namespace

bool looks_discrete(const Pair& pair) {
  const auto is_discrete = [](const Sample& sample) {
    return sample.has_labels || levels_of(sample, kFewLevels);
  };
  return is_discrete(pair.forward) && is_discrete(pair.backward);
}

Tail discrete_noise_tail(const Sample& sample, const Sample& opposite, const Context& context) {
  constexpr int kMostSweeps = 20;
  const std::optional<Levels> causes = levels_of(sample, kMostLevels);
  const std::optional<Levels> effects = levels_of(opposite, kMostLevels);
  if (!causes || !effects) {
    fail(Status::bad_data, "a discrete variable must have at most ", kMostLevels,
         " labels or equally spaced values");
  }
  Matrix counts(effects->count(), causes->count(), 0.0);
  for (std::size_t row = 0; row < sample.size(); ++row) {
    ++counts(effects->of(sample.effect[row]), causes->of(sample.cause[row]));
  }
  NoiseTable table(std::move(counts), opposite.has_labels);
  for (int sweep = 0; sweep < kMostSweeps && table.improve(context); ++sweep) {
  }
  return table.tail();
}

}  // namespace causant::direction
