#include "jobs/monitor/calibration.hpp"

#include "jobs/monitor/bank.hpp"
#include "numeric/vector_math.hpp"

namespace causant::monitor {
namespace {

// One excursion in so many goes on to the next level.
constexpr std::size_t kSplit = 4;
constexpr std::size_t kChains = 25;
constexpr double kPoolBytes = 256e6;
// In windows: bounds that only a nearly constant reference meets.
constexpr double kLongestExcursion = 200;
constexpr double kLongestWait = 50;

}  // namespace

Rehearsal::Rehearsal(std::size_t watches, std::size_t reference_rows, double window,
                     const Context& context)
    : window_(window),
      width_(abreast_size(watches)),
      excursions_(std::clamp<std::size_t>(2000000 / watches, 1000, 8000)) {
  const double row_bytes = sizeof(float) * width_;
  const auto most = static_cast<std::size_t>(std::clamp(kPoolBytes / row_bytes, 1e3, 5e4));
  const std::size_t count = std::min(most, reference_rows);
  context.require_memory(row_bytes * (count + 2.0 * excursions_ / kSplit),
                         concat("calibrating ", watches, " columns and pairs"),
                         "watch fewer columns, or use method=margin_drift");
  rows_ = RandomStream(context.seed(), "monitor pool").subset(reference_rows, count);
  pool_.assign(count * width_, 0.0F);
}

void Rehearsal::add(std::size_t watch, const FittedWatch& fitted) {
  const double scale = std::sqrt(fitted.plain_weight) / window_;
  Features means{};
  for (const Row row : rows_) add_scaled(fitted.deviations[row], 1.0 / rows_.size(), means);
  float* cells = &pool_[abreast_start(watch)];
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    for (std::size_t k = 0; k < kFeatures; ++k) {
      const double value = scale * (fitted.deviations[rows_[i]][k] - means[k]);
      cells[i * width_ + k * kAbreast] = std::abs(value) > 1e-12 ? value : 0;
    }
  }
}

float Rehearsal::step(Averages& averages, RandomStream& random) const {
  const float* __restrict row = &pool_[random.below(rows_.size()) * width_];
  float* __restrict cells = averages.data();
  const float keep = 1 - 1 / window_;
  std::array<float, kAbreast> highest{};
  for (std::size_t at = 0; at < width_; at += kFeatures * kAbreast) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < kAbreast; ++lane) {
      float score = 0;
#pragma GCC unroll 9
      for (std::size_t k = 0; k < kFeatures; ++k) {
        const std::size_t cell = at + k * kAbreast + lane;
        cells[cell] = keep * cells[cell] + row[cell];
        score += cells[cell] * cells[cell];
      }
      highest[lane] = score > highest[lane] ? score : highest[lane];
    }
  }
  return std::ranges::max(highest);
}

Rehearsal::Averages Rehearsal::settled(RandomStream& random) const {
  Averages averages(width_);
  for (std::size_t row = 0; row < 4 * window_; ++row) step(averages, random);
  return averages;
}

Rehearsal::Levels Rehearsal::usual_levels(const Context& context) const {
  RandomStream random(context.seed(), "monitor levels");
  Averages averages = settled(random);
  std::vector<float> scores(static_cast<std::size_t>(300 * window_));
  for (float& score : scores) {
    context.check_cancel();
    score = step(averages, random);
  }
  std::ranges::sort(scores);
  const float floor = 1.001F * scores[scores.size() * 3 / 10];
  return {floor, std::max(scores[scores.size() * 9 / 10], 1.01F * floor)};
}

double Rehearsal::collect(Levels levels, std::vector<Start>& starts, const Context& context) const {
  const std::size_t wanted = excursions_ / kSplit / kChains;
  std::vector<std::vector<Start>> found(kChains);
  std::vector<double> lengths(kChains);
  parallel_for(context, kChains, [&](std::size_t chain) {
    RandomStream random(context.seed(), "monitor chain", chain);
    Averages averages = settled(random);
    bool is_inside = step(averages, random) > levels.entry;
    std::size_t rows = 0;
    for (; found[chain].size() < wanted && rows < kLongestWait * window_ * wanted; ++rows) {
      context.check_cancel();
      const float score = step(averages, random);
      if (!is_inside && score > levels.entry) found[chain].push_back({averages, score});
      is_inside = score > (is_inside ? levels.floor : levels.entry);
    }
    lengths[chain] = rows;
  });
  for (std::vector<Start>& some : found) std::ranges::move(some, std::back_inserter(starts));
  return sum(lengths) / std::max<std::size_t>(starts.size(), 1);
}

float Rehearsal::follow(Start& excursion, float floor, float ceiling, RandomStream random) const {
  float peak = excursion.score;
  for (std::size_t row = 0; row < kLongestExcursion * window_; ++row) {
    if (excursion.score <= floor || excursion.score > ceiling) break;
    excursion.score = step(excursion.averages, random);
    peak = std::max(peak, excursion.score);
  }
  return peak;
}

double Rehearsal::threshold(double mean_time, const Context& context) const {
  const Levels levels = usual_levels(context);
  std::vector<Start> starts;
  // The share of the excursions that may pass.
  double share = collect(levels, starts, context) / mean_time;
  const double stages = std::max(1.0, std::ceil(-std::log(share) / std::log(kSplit)));
  float level = levels.entry;
  for (std::uint64_t stage = 0; share < 1 && !starts.empty(); ++stage) {
    context.report("calibrating", std::min(1.0, stage / stages));
    const auto follow_copy = [&](std::size_t index, float ceiling, Start& excursion) {
      excursion = starts[index % starts.size()];
      const RandomStream random(context.seed(), "monitor excursion", stage * excursions_ + index);
      return follow(excursion, levels.floor, ceiling, random);
    };
    std::vector<float> peaks(excursions_);
    parallel_for(context, peaks.size(), [&](std::size_t index) {
      Start excursion;
      peaks[index] = follow_copy(index, HUGE_VALF, excursion);
    });
    std::vector<float> ranked = peaks;
    std::ranges::sort(ranked, std::greater());
    level = ranked[static_cast<std::size_t>(std::max(share, 1.0 / kSplit) * peaks.size())];
    if (share * kSplit >= 1) break;
    std::vector<std::size_t> passed;
    for (std::size_t index = 0; index < peaks.size(); ++index) {
      if (peaks[index] > level) passed.push_back(index);
    }
    std::vector<Start> next(passed.size());
    parallel_for(context, next.size(),
                 [&](std::size_t index) { follow_copy(passed[index], level, next[index]); });
    starts = std::move(next);
    share *= static_cast<double>(peaks.size()) / std::max<std::size_t>(passed.size(), 1);
  }
  return level;
}

}  // namespace causant::monitor
