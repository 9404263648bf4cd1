#include "density/multivariate/factor.hpp"

#include <numeric>

#include "density/multivariate/mixture_search.hpp"
#include "density/multivariate/row_math.hpp"
#include "numeric/distributions.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

// A cell has a mixture of its own from this many rows for each coordinate and one more.
constexpr std::size_t kRowsPerCoordinate = 4;

}  // namespace

Factor::Factor(std::size_t node, Positions parents, const Layout& layout)
    : node_(node), parents_(std::move(parents)), levels_(layout.variables[node].atoms.size()) {
  double combinations = 1;
  for (const std::size_t j : parents_) {
    const std::size_t levels = layout.variables[j].atoms.size();
    if (levels == 0) continuous_.push_back(j);
    if (levels > 0) discrete_parents_.emplace_back(j, levels);
    combinations *= std::max<std::size_t>(levels, 1);
  }
  if (levels_ == 0) continuous_.push_back(node);
  if (combinations > 0x1p53) {
    fail(Status::invalid_argument, "the discrete parents of ",
         in_quotes(layout.variables[node].name), " have too many combinations");
  }
}

template <class Visit>
void Factor::each_combination(ConstView rows, const Visit& visit) const {
  if (discrete_parents_.empty()) {
    Array<Row> all(rows.rows);
    std::iota(all.begin(), all.end(), 0);
    return visit(kAny, std::span<const Row>(all));
  }
  Array<double> numbers(rows.rows, 0.0);
  for (const auto& [j, levels] : discrete_parents_) {
    shift_and_scale(numbers, 0, levels);
    add_scaled(rows.column(j), 1, numbers);
  }
  const SortedColumn sorted = sort_column(numbers);
  for_each_run(sorted.values, [&](std::size_t begin, std::size_t end) {
    visit(std::llround(sorted.values[begin]), std::span(&sorted.order[begin], end - begin));
  });
}

Matrix Factor::continuous_part(ConstView rows, std::span<const Row> chosen,
                               std::size_t count) const {
  Matrix part(chosen.size(), count);
  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t i = 0; i < chosen.size(); ++i) part(i, k) = rows(chosen[i], continuous_[k]);
  }
  return part;
}

void Factor::count_levels(ConstView rows, double prior_count) {
  std::vector<double>& overall = probabilities_[kAny] = std::vector<double>(levels_);
  for (const double level : rows.column(node_)) ++overall[static_cast<Row>(level)];
  for (double& share : overall) share /= rows.rows;
  if (discrete_parents_.empty()) return;
  each_combination(rows, [&](std::int64_t combination, std::span<const Row> chosen) {
    std::vector<double>& shares = probabilities_[combination] = std::vector<double>(levels_);
    for (const Row row : chosen) ++shares[static_cast<Row>(rows(row, node_))];
    add_scaled(overall, prior_count, shares);
    for (double& share : shares) share /= chosen.size() + prior_count;
  });
}

Factor Factor::fit(std::size_t node, Positions parents, const Training& training, Result& notes) {
  Factor factor(node, std::move(parents), training.layout);
  const ConstView rows = training.rows;
  const std::size_t width = factor.continuous_.size();
  double combinations = 1;
  for (const auto& parent : factor.discrete_parents_) combinations *= parent.second;
  training.context.require_memory(
      8 * std::min<double>(combinations, rows.rows) * (factor.levels_ + 16),
      "a table of probabilities", "give its node fewer discrete parents");
  if (factor.levels_ > 0) factor.count_levels(rows, training.settings.real("prior_count"));
  const MixturePlan plan = MixturePlan::of(training.settings, training.layout, factor.continuous_);
  if (width == 0) return factor;

  std::map<Cell, Array<Row>> members;
  factor.each_combination(rows, [&](std::int64_t combination, std::span<const Row> chosen) {
    for (const Row row : chosen) {
      const std::int64_t level = factor.levels_ > 0 ? std::llround(rows(row, node)) : kAny;
      members[{combination, level}].push_back(row);
      if (combination != kAny) members[{kAny, level}].push_back(row);
      if (level != kAny) members[{kAny, kAny}].push_back(row);
    }
  });
  const std::string name = in_quotes(training.layout.variables[node].name);
  for (const auto& [cell, chosen] : members) {
    const bool is_last_resort = cell == Cell(kAny, kAny);
    if (!is_last_resort && chosen.size() < kRowsPerCoordinate * (width + 1)) continue;
    MixtureFit found =
        fit_mixture(factor.continuous_part(rows, chosen, width), plan, training.context);
    if (found.mixture.size() == 0 && !is_last_resort) continue;
    if (found.mixture.size() == 0) {
      fail(Status::bad_data, "option 'components' is ", plan.fewest, ", but ", name,
           " and its parents have fewer distinct rows than that");
    }
    if (found.flat_directions > 0 || std::ranges::count(found.is_widened, true) > 0) {
      notes.warn(concat("the factor of ", name,
                        " has a narrow spike on tied or exactly dependent values; the option "
                        "'discrete' fits ties as they are"));
    }
    factor.mixtures_[cell] = std::move(found.mixture);
  }
  return factor;
}

Factor Factor::load(const Fields& fields, const Layout& layout) {
  const std::size_t node = fields.integer("node", 0, layout.size() - 1);
  const std::vector<std::int64_t>& parents = fields.numbers<std::int64_t>("parents");
  for (const std::size_t parent : parents) {
    if (parent >= layout.size()) fail_damaged("a factor's parent is no column");
  }
  Factor factor(node, {parents.begin(), parents.end()}, layout);
  for (const Fields& part : fields.parts("tables")) {
    const std::vector<double>& shares = part.numbers<double>("probabilities", factor.levels_);
    if (std::abs(sum(shares) - 1) > 1e-9 || std::ranges::min(shares) < 0)
      fail_damaged("a factor's table does not hold probabilities");
    factor.probabilities_[part.get<std::int64_t>("combination")] = shares;
  }
  const std::size_t width = factor.continuous_.size();
  for (const Fields& part : width > 0 ? fields.parts("mixtures") : std::span<const Fields>()) {
    const std::vector<std::int64_t>& cell = part.numbers<std::int64_t>("cell", 2);
    factor.mixtures_[{cell[0], cell[1]}] = Mixture::load(part, width);
  }
  if ((factor.levels_ > 0 && !factor.probabilities_.contains(kAny)) ||
      (width > 0 && !factor.mixtures_.contains({kAny, kAny}))) {
    fail_damaged("a factor lacks its overall distribution");
  }
  return factor;
}

Fields Factor::saved() const {
  std::vector<Fields> tables, mixtures;
  for (const auto& [combination, shares] : probabilities_) {
    tables.emplace_back().set("combination", combination);
    tables.back().set("probabilities", shares);
  }
  for (const auto& [cell, mixture] : mixtures_) {
    mixture.save(mixtures.emplace_back());
    mixtures.back().set("cell", std::vector{cell.first, cell.second});
  }
  Fields fields;
  fields.set("node", static_cast<std::int64_t>(node_));
  fields.set("parents", std::vector<std::int64_t>(parents_.begin(), parents_.end()));
  fields.set("tables", std::move(tables));
  fields.set("mixtures", std::move(mixtures));
  return fields;
}

std::size_t Factor::components() const {
  std::size_t most = 0;
  for (const auto& entry : mixtures_) most = std::max(most, entry.second.size());
  return most;
}

const Mixture& Factor::mixture_at(Cell cell) const {
  auto found = mixtures_.find(cell);
  if (found == mixtures_.end()) found = mixtures_.find({kAny, cell.second});
  return found == mixtures_.end() ? mixtures_.at({kAny, kAny}) : found->second;
}

Matrix Factor::level_logs(std::int64_t combination, ConstView continuous) const {
  const std::vector<double>& shares =
      probabilities_.at(probabilities_.contains(combination) ? combination : kAny);
  Matrix logs(continuous.rows, levels_, 0.0);
  for (std::size_t level = 0; level < levels_; ++level) {
    if (continuous.columns > 0)
      mixture_at({combination, level}).log_densities(continuous, logs.column(level));
    shift_and_scale(logs.column(level), std::log(shares[level]), 1);
  }
  return logs;
}

void Factor::add_log_densities(ConstView rows, std::span<double> out) const {
  each_combination(rows, [&](std::int64_t combination, std::span<const Row> chosen) {
    const Matrix part = continuous_part(rows, chosen, continuous_.size());
    Array<double> joint(chosen.size());
    Array<double> of_parents(chosen.size());
    if (levels_ > 0) {
      Matrix logs = level_logs(combination, part);
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        const double level = rows(chosen[i], node_);
        joint[i] = level < 0 ? -HUGE_VAL : logs(i, static_cast<Row>(level));
      }
      logs_to_shares(logs, of_parents);
    } else {
      const Mixture& mixture = mixture_at({combination, kAny});
      mixture.log_densities(part, joint);
      mixture.log_densities(part.view().column_range(0, part.columns() - 1), of_parents);
    }
    for (std::size_t i = 0; i < chosen.size(); ++i) out[chosen[i]] += joint[i] - of_parents[i];
  });
}

void Factor::draw(View rows, std::span<const double> uniforms) const {
  each_combination(rows, [&](std::int64_t combination, std::span<const Row> chosen) {
    const Matrix known = continuous_part(rows, chosen, continuous_.size() - (levels_ == 0));
    if (levels_ > 0) {
      Matrix shares = level_logs(combination, known);
      Array<double> unused(chosen.size());
      logs_to_shares(shares, unused);
      for (std::size_t i = 0; i < chosen.size(); ++i)
        rows(chosen[i], node_) = pick(shares, i, uniforms[chosen[i]]).index;
      return;
    }
    const Mixture& mixture = mixture_at({combination, kAny});
    const Matrix shares = mixture.posterior(known);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const auto [k, rest] = pick(shares, i, uniforms[chosen[i]]);
      const Gaussian& component = mixture.components[k];
      const double value = component.mean_after(known, i, known.columns()) +
                           component.deviation_after(known.columns()) * normal_quantile(rest);
      rows(chosen[i], node_) = std::clamp(value, -kFarthest, kFarthest);
    }
  });
}

}  // namespace causant::density
