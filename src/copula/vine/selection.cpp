#include "copula/vine/selection.hpp"

#include "base/parallel.hpp"
#include "copula/families/parametric.hpp"
#include "copula/pair/kendall.hpp"

namespace causant::copula {
namespace {

bool has(const Variables& set, std::size_t variable) {
  return std::ranges::find(set, variable) != set.end();
}

// The dependence between the open slots of a vine.
class Dependences {
 public:
  Dependences(const Structure& structure, const std::vector<Levels>& slots,
              const RowWeights& weights, const Measure* measure, const Context& context)
      : weights_(weights),
        measure_(measure),
        context_(context),
        ranked_(slots.size()),
        prepared_(slots.size()) {
    std::vector<std::size_t> open;
    for (const auto& [conditioning, group] : structure.open_slots()) {
      if (group.size() > 1) open.insert(open.end(), group.begin(), group.end());
    }
    parallel_for(context, open.size(), [&](std::size_t k) {
      Array<double> values = middles(slots[open[k]], weights.rows);
      ranked_[open[k]].emplace(values, weights.unequal);
      if (!measure) return;
      const Table column({numeric_column("level", std::move(values))});
      if (!column.is_constant())
        prepared_[open[k]] = measure->prepare(column, Side::either, Purpose::value, context);
    });
  }

  double tau(std::size_t a, std::size_t b) const {
    return kendall_tau(*ranked_[a], *ranked_[b], weights_.unequal);
  }
  double strength(std::size_t a, std::size_t b) const {
    if (!measure_) return std::abs(tau(a, b));
    if (!prepared_[a] || !prepared_[b]) return 0;
    return std::abs(measure_->pair(*prepared_[a], *prepared_[b], nullptr, context_)->value());
  }

 private:
  const RowWeights& weights_;
  const Measure* measure_;
  const Context& context_;
  std::vector<std::optional<RankedColumn>> ranked_;
  std::vector<std::unique_ptr<Variable>> prepared_;
};

std::vector<Link> best_tree(const Structure& structure, const Dependences& dependences,
                            const VinePlan& plan, const Context& context) {
  struct Option {
    std::size_t a, b;
    const Variables* conditioning;
  };
  std::vector<Option> options;
  for (const auto& [conditioning, group] : structure.open_slots()) {
    for (std::size_t j = 1; j < group.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) options.push_back({group[i], group[j], &conditioning});
    }
  }
  const std::size_t nodes = structure.dimension() - structure.trees();
  const auto is_leading = [&](std::size_t variable) { return has(plan.leading, variable); };
  std::vector<WeightedEdge> edges(options.size());
  parallel_blocks(
      context, options.size(), 8,
      [&](std::size_t begin, std::size_t end) {
        for (std::size_t k = begin; k < end; ++k) {
          const auto [a, b, conditioning] = options[k];
          // With no choice to make, the weights do not matter.
          double weight = options.size() < nodes ? 0 : dependences.strength(a, b);
          if (is_leading(structure.variable_in(a)) && is_leading(structure.variable_in(b)) &&
              std::ranges::all_of(*conditioning, is_leading)) {
            weight += 1e3 * nodes;
          }
          edges[k] = {structure.node_of(a), structure.node_of(b), weight};
        }
      },
      "vine structure");
  // After a path, each tree has only one shape.
  const TreeShape shape =
      plan.shape == TreeShape::path && structure.trees() > 0 ? TreeShape::any : plan.shape;
  std::vector<Link> tree;
  for (const std::size_t k : spanning_tree(nodes, edges, shape)) {
    const std::size_t a = structure.variable_in(options[k].a);
    const std::size_t b = structure.variable_in(options[k].b);
    tree.push_back({std::min(a, b), std::max(a, b), *options[k].conditioning});
  }
  return tree;
}

std::vector<PairFit> fit_last_tree(const Structure& structure, const std::vector<Levels>& slots,
                                   const RowWeights& weights, const Dependences& dependences,
                                   const VinePlan& plan, const FitRules& rules,
                                   const Context& context) {
  const std::size_t start = structure.tree_start(structure.trees() - 1);
  std::vector<PairFit> tree(structure.links().size() - start,
                            {parametric(family_named("independence"), {}, 0), 0});
  std::vector<PairData> data;
  std::vector<std::size_t> fitted;
  for (std::size_t edge = start; edge < structure.links().size(); ++edge) {
    const Link& link = structure.links()[edge];
    if (has(plan.covariates, link.first) || has(plan.covariates, link.second)) continue;
    data.push_back(edge_data(structure, edge, slots, weights));
    fitted.push_back(edge);
  }
  parallel_for(context, data.size(), [&](std::size_t k) {
    data[k].tau = dependences.tau(structure.inputs(fitted[k])[0], structure.inputs(fitted[k])[1]);
  });
  std::vector<PairFit> fits = fit_pairs(data, rules, context);
  for (std::size_t k = 0; k < fits.size(); ++k) tree[fitted[k] - start] = std::move(fits[k]);
  return tree;
}

bool lowers_bic(std::span<const PairFit> tree, double count) {
  double gain = 0;
  for (const PairFit& pair : tree)
    gain += 2 * pair.log_likelihood - std::log(count) * pair.copula->parameter_count();
  return !(gain <= 0);
}

}  // namespace

PairData edge_data(const Structure& structure, std::size_t edge, const std::vector<Levels>& slots,
                   const RowWeights& weights) {
  PairData data = {slots[structure.inputs(edge)[0]], slots[structure.inputs(edge)[1]], weights};
  for (const std::size_t variable : structure.links()[edge].conditioning)
    data.conditions.push_back(&slots[variable]);
  return data;
}

void propagate(const Structure& structure, std::size_t tree, std::span<const PairFit> pairs,
               const RowWeights& weights, std::vector<Levels>& slots, const Context& context) {
  slots.resize(structure.slot_count());
  const std::size_t start = structure.tree_start(tree);
  parallel_for(context, structure.tree_start(tree + 1) - start, [&](std::size_t k) {
    const std::size_t edge = start + k;
    const PairData data = edge_data(structure, edge, slots, weights);
    Levels& first = slots[structure.output(edge, 0)] = Levels(data.u.size());
    Levels& second = slots[structure.output(edge, 1)] = Levels(data.u.size());
    for (std::size_t batch = 0; batch < data.u.size(); ++batch) {
      evaluate_batch(*pairs[edge].copula, data, batch, {nullptr, &first[batch], &second[batch]});
    }
  });
  // No later tree reads what the tree before put out.
  for (std::size_t slot = structure.dimension(); slot < structure.output(start, 0); ++slot)
    slots[slot] = Levels();
}

JointPtr select_vine(std::vector<Levels> slots, const RowWeights& weights,
                     std::span<const std::string> names, const VinePlan& plan,
                     const FitRules& rules, const Context& context, Result& notes) {
  const double width = names.size();
  context.require_memory(110 * width * weights.rows + 32 * width * width, "fitting the vine",
                         "fewer rows or columns need less");
  Structure structure(names.size());
  std::vector<PairFit> pairs;
  for (std::size_t tree = 0; tree < plan.trees; ++tree) {
    if (tree > 0) propagate(structure, tree - 1, pairs, weights, slots, context);
    const bool is_given = tree < plan.given.trees();
    const Dependences dependences(structure, slots, weights,
                                  is_given ? nullptr : plan.measure.get(), context);
    const std::size_t start = structure.tree_start(tree);
    if (is_given) {
      structure.add_tree(names,
                         std::span(plan.given.links()).subspan(start, names.size() - tree - 1));
    } else {
      structure.add_tree(names, best_tree(structure, dependences, plan, context));
    }
    std::vector<PairFit> fits =
        fit_last_tree(structure, slots, weights, dependences, plan, rules, context);
    if (plan.stops_early && !lowers_bic(fits, weights.count)) {
      structure = Structure(names, {structure.links().begin(), structure.links().begin() + start});
      break;
    }
    for (PairFit& fit : fits) {
      if (!fit.warning.empty())
        notes.warn(concat("for ", in_quotes(structure.links()[pairs.size()].text(names)), ", ",
                          fit.warning));
      pairs.push_back(std::move(fit));
    }
  }
  return std::make_shared<Vine>(std::move(structure), std::move(pairs));
}

}  // namespace causant::copula
