// GES on the linear moments of a sketch.
#include "causal/scores/ges.hpp"

#include "causal/scores/gaussian_score.hpp"
#include "causal/scores/whole_rows.hpp"
#include "graph/order.hpp"
#include "jobs/sketch/searches.hpp"

namespace causant::sketches {
namespace {

GaussianScore score_of(const SearchOfSketch& input) {
  Features all;
  std::vector<std::size_t> starts = {0};
  for (const std::size_t& column : input.columns) {
    const Features own = input.blocks.linear_features({&column, 1});
    all.insert(all.end(), own.begin(), own.end());
    starts.push_back(all.size());
  }
  const Moments moments{input.blocks.rows(), std::vector<double>(all.size()),
                        input.blocks.correlations(all, all)};
  return GaussianScore(moments, input.settings.real("penalty"), starts);
}

std::size_t most_parents(const SearchOfSketch& input) {
  if (!input.settings.has("max_parents")) return SIZE_MAX;
  const std::int64_t most = input.settings.integer("max_parents");
  const Constraints::Arrows& required = input.knowledge.required;
  for (const auto& arrow : required) {
    if (std::ranges::count(required, arrow.second, &std::pair<Node, Node>::second) <= most)
      continue;
    fail(Status::invalid_argument, "column ", in_quotes(input.names[arrow.second]),
         " has more required parents than the ", most, " of option 'max_parents'");
  }
  return most;
}

Graph search_ges(const SearchOfSketch& input, Result& description, Result& settings_used) {
  const GaussianScore score = score_of(input);
  const ScoreProblem problem{input.names, score, input.knowledge, input.context,
                             most_parents(input)};
  const Graph dag = run_ges(problem, input.settings.flag("turning"));
  std::vector<std::string> bounds;
  bool has_labels = false;
  for (Node node = 0; node < dag.size(); ++node) {
    const Nodes parents = parents_of(dag, node);
    if (score.is_exact(node, parents)) warn_of_exact_fit(dag, node, description);
    if (parents.size() == problem.max_parents || score.is_crowded(node, parents)) {
      bounds.push_back(concat("column ", in_quotes(input.names[node]),
                              " has all the parents that max_parents or the rows allow"));
    }
    has_labels |= input.blocks.sketch().plan().columns()[input.columns[node]].is_categorical();
  }
  description.set("bounds", std::move(bounds));
  description.set("approximation",
                  "The linear score is exact, but that an ordinal column's normal scores are the "
                  "pilot's and rare labels may be pooled. A sketch has no discrete score.");
  settings_used.set("score", has_labels ? "mixed" : "gaussian");
  return describe_class(dag, problem, description);
}

}  // namespace

SketchSearch sketched_ges() {
  OptionSpecs options = {
      {"penalty", OptionType::real, "1", "Multiplies the BIC's penalty: more gives fewer edges.",
       1e-3, 1e6},
      {"max_parents", OptionType::integer, "", "The most parents of a column; unbounded if unset.",
       0},
      {"turning", OptionType::flag, "true", "Whether to turn edges too, until nothing helps."}};
  return {{"ges", "Greedy search over equivalence classes, by the linear Gaussian BIC.",
           std::move(options)},
          search_ges};
}

}  // namespace causant::sketches
