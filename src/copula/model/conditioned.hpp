// Turning uniforms into rows that meet some conditions.
//
// Each column is drawn given those before it, and within its interval if it has one. A row's weight
// is the product of the densities and probabilities of its conditions. Where these come first, and
// all but the last are values, the weights are equal and the rows are exact.
#pragma once

#include <optional>

#include "copula/model/conditions.hpp"

namespace causant::copula {

class Conditioned {
 public:
  // A `target` comes as soon after the conditions as it can.
  Conditioned(const Model& model, std::span<const Condition> conditions,
              std::optional<std::size_t> target = {});

  const Model& model() const { return model_; }
  const Route& route() const { return *route_; }
  // How many steps reach the last condition, or the target.
  std::size_t lead() const { return lead_; }
  // The steps whose uniforms change the weight.
  const std::vector<std::size_t>& weighing_steps() const { return weighing_; }
  bool is_exact() const { return weighing_.empty(); }
  // Whether the target's uniform is the only one in the lead that matters.
  bool depends_on_target_alone() const { return depends_on_target_alone_; }

  // Takes a step for each of `uniforms`, and writes the levels by column. `log_weight` may be null.
  void draw(Walk& walk, std::span<const Batch> uniforms, std::span<Batch> levels,
            Batch* log_weight) const;
  Batch value_at(std::size_t column, const Batch& level) const;

 private:
  const Model& model_;
  std::shared_ptr<const Route> route_;
  std::vector<std::optional<Condition>> of_column_;
  bool has_density_;
  bool depends_on_target_alone_ = false;
  std::size_t lead_ = 0;
  std::vector<std::size_t> weighing_;
};

}  // namespace causant::copula
