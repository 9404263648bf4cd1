// Walking through a vine: each variable climbs, or descends, its one edge in each tree.
#include "copula/vine/vine.hpp"

namespace causant::copula {
namespace {

// An edge as the step that owns it sees it.
struct Rung {
  const NamedCopula* copula;
  const Variables* conditioning;
  Given partner_side;
  std::size_t own_input, partner_input;
  std::size_t own_output, partner_output;
};

class VineRoute : public Route {
 public:
  VineRoute(const Vine& vine, std::span<const int> priorities)
      : is_read(vine.structure().slot_count(), false) {
    const Structure& structure = vine.structure();
    for (const Structure::Step& step : structure.steps(priorities)) {
      order.push_back(step.variable);
      std::vector<Rung>& ladder = ladders.emplace_back();
      for (const std::size_t edge : step.edges) {
        const Link& link = structure.links()[edge];
        const std::size_t own = link.second == step.variable;
        const auto& inputs = structure.inputs(edge);
        ladder.push_back({vine.pairs()[edge].copula.get(), &link.conditioning,
                          own ? Given::first : Given::second, inputs[own], inputs[1 - own],
                          structure.output(edge, own), structure.output(edge, 1 - own)});
        is_read[inputs[0]] = is_read[inputs[1]] = true;
      }
    }
  }
  std::unique_ptr<Walk> walk() const override;

  std::vector<std::vector<Rung>> ladders;
  std::vector<bool> is_read;  // Of each slot.
};

class VineWalk : public Walk {
 public:
  explicit VineWalk(const VineRoute& route) : route_(route), slots_(route.is_read.size()) {}

  void fix(std::size_t step, const Cell& value, Batch* log_density, Cell* rank) override {
    Cell* reached = &slots_[route_.order[step]];
    *reached = value;
    Batch part;
    for (const Rung& rung : route_.ladders[step]) {
      reached = rank ? &slots_[rung.own_output] : if_read(rung.own_output);
      evaluate(rung, log_density ? &part : nullptr, reached, if_read(rung.partner_output));
      if (log_density) *log_density = *log_density + part;
    }
    if (rank) *rank = *reached;
  }

  Batch probability(std::size_t step, const Batch& level) override {
    const Cell* reached = &set_point(route_.order[step], level);
    for (const Rung& rung : route_.ladders[step]) {
      evaluate(rung, nullptr, &slots_[rung.own_output], nullptr);
      reached = &slots_[rung.own_output];
    }
    return reached->high;
  }

  Batch quantile(std::size_t step, const Batch& p) override {
    const std::vector<Rung>& ladder = route_.ladders[step];
    const Cell* reached =
        &set_point(ladder.empty() ? route_.order[step] : ladder.back().own_output, p);
    for (auto rung = ladder.rbegin(); rung != ladder.rend(); ++rung) {
      reached =
          &set_point(rung->own_input, invert_in_cell(copula_of(*rung), rung->partner_side,
                                                     slots_[rung->partner_input], reached->high));
    }
    return reached->high;
  }

  // The descent has filled the step's own slots.
  void keep(std::size_t step) override {
    for (const Rung& rung : route_.ladders[step])
      evaluate(rung, nullptr, nullptr, if_read(rung.partner_output));
  }

 private:
  Cell* if_read(std::size_t slot) { return route_.is_read[slot] ? &slots_[slot] : nullptr; }

  const Cell& set_point(std::size_t slot, const Batch& level) {
    slots_[slot].high = interior(level);
    slots_[slot].is_wide = false;
    return slots_[slot];
  }

  // Valid until the next call.
  const PairCopula& copula_of(const Rung& rung) {
    if (!rung.copula->is_conditional()) return *rung.copula;
    std::vector<Batch> conditions;
    conditions.reserve(rung.conditioning->size());
    for (const std::size_t variable : *rung.conditioning)
      conditions.push_back(slots_[variable].middle());
    local_ = rung.copula->at(conditions);
    return *local_;
  }

  void evaluate(const Rung& rung, Batch* log_density, Cell* own, Cell* partner) {
    if (!log_density && !own && !partner) return;
    if (rung.partner_side == Given::first) {
      evaluate_cells(copula_of(rung), slots_[rung.partner_input], slots_[rung.own_input],
                     {log_density, partner, own});
    } else {
      evaluate_cells(copula_of(rung), slots_[rung.own_input], slots_[rung.partner_input],
                     {log_density, own, partner});
    }
  }

  const VineRoute& route_;
  std::vector<Cell> slots_;
  PairPtr local_;
};

std::unique_ptr<Walk> VineRoute::walk() const { return std::make_unique<VineWalk>(*this); }

}  // namespace

std::unique_ptr<Route> Vine::route(std::span<const int> priorities) const {
  return std::make_unique<VineRoute>(*this, priorities);
}

}  // namespace causant::copula
