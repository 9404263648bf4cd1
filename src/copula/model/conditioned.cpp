#include "copula/model/conditioned.hpp"

namespace causant::copula {

Conditioned::Conditioned(const Model& model, std::span<const Condition> conditions,
                         std::optional<std::size_t> target)
    : model_(model),
      of_column_(model.columns.size()),
      has_density_(model.joint->lack_of_density().empty()) {
  enum Priority { kFree, kTarget, kInterval, kPinned };
  std::vector<int> priorities(model.columns.size(), kFree);
  if (target) priorities[*target] = kTarget;
  for (const Condition& condition : conditions) {
    of_column_[condition.column] = condition;
    const bool is_pinned = model.columns[condition.column].is_discrete()
                               ? !std::isnan(condition.value) && model.joint->conditions_on_cells()
                               : condition.is_point();
    priorities[condition.column] = is_pinned ? kPinned : kInterval;
  }
  route_ = model.joint->route(priorities);
  std::vector<std::size_t> unpinned;
  for (std::size_t step = 0; step < priorities.size(); ++step) {
    const int priority = priorities[route_->order[step]];
    if (priority != kFree) {
      lead_ = step + 1;
      depends_on_target_alone_ = unpinned.size() + (priority == kTarget) == 1;
    }
    if (priority >= kInterval) weighing_ = unpinned;
    if (priority == kPinned && !unpinned.empty() && !has_density_ &&
        of_column_[route_->order[step]]->is_point()) {
      fail(Status::invalid_argument,
           "these values can be given only by weighing rows by their density, but ",
           model.joint->lack_of_density());
    }
    if (priority != kPinned) unpinned.push_back(step);
  }
}

void Conditioned::draw(Walk& walk, std::span<const Batch> uniforms, std::span<Batch> levels,
                       Batch* log_weight) const {
  if (log_weight) *log_weight = 0;
  for (std::size_t step = 0; step < uniforms.size(); ++step) {
    const std::size_t j = route_->order[step];
    const std::optional<Condition>& condition = of_column_[j];
    if (condition && condition->is_point()) {
      levels[j] = condition->levels.low;
      walk.fix(step, {interior(levels[j])}, has_density_ ? log_weight : nullptr, nullptr);
      continue;
    }
    if (condition) {
      const auto [low, high] = condition->levels;
      const Batch below = low > 0 ? walk.probability(step, low) : 0;
      const Batch chance = clamp((high < 1 ? walk.probability(step, high) : 1) - below, 0, 1);
      if (log_weight) *log_weight = *log_weight + log(chance);
      levels[j] = clamp(walk.quantile(step, interior(below + chance * uniforms[step])),
                        std::nextafter(low, 1.0), std::min(high, kLargest));
    } else {
      levels[j] = walk.quantile(step, uniforms[step]);
    }
    const ModelColumn& column = model_.columns[j];
    if (column.is_discrete() && model_.joint->conditions_on_cells()) {
      walk.fix(step, column.cell_of(value_at(j, levels[j])), nullptr, nullptr);
    } else {
      walk.keep(step);
    }
  }
}

Batch Conditioned::value_at(std::size_t column, const Batch& level) const {
  const std::optional<Condition>& condition = of_column_[column];
  return condition && !std::isnan(condition->value) ? condition->value
                                                    : model_.columns[column].value_at(level);
}

}  // namespace causant::copula
