// PCMCI (Runge et al. 2019): finds a superset of each series' lagged parents, then tests every link
// given the parents of both of its ends, which takes the autocorrelation out of the test.
#include "causal/series/pcmci.hpp"

#include <algorithm>
#include <cmath>

#include "base/records.hpp"
#include "dependence/corrections.hpp"

namespace causant::series {
namespace {

Graph search_pcmci(const SearchInput& input, Result& description, Result& settings_used) {
  const Settings& settings = input.settings;
  const std::size_t lags = settings.integer("lags");
  const Window window(input, description);
  LinkTests tests(window, input, lags, 2 * lags, description, settings_used);
  const double alpha = settings.real("alpha");
  const std::vector<Nodes> parents =
      select_lagged_parents(window, tests, lags, settings.real("parent_alpha"));

  std::vector<Question> questions;
  for (Node effect = 0; effect < window.width(); ++effect) {
    for (const Node cause : window.possible_causes(effect, 1, lags)) {
      questions.push_back(tests.momentary(cause, effect, parents));
    }
  }
  const std::vector<Verdict> verdicts = tests.ask(questions, "testing links");
  std::vector<double> p_values(verdicts.size());
  std::ranges::transform(verdicts, p_values.begin(), [](const Verdict& verdict) {
    return verdict.lacks_rows() ? NAN : verdict.tail.p;
  });
  const std::vector<double> q_values = adjusted_p_values(p_values, settings.text("correction"));
  Graph& graph = tests.graph();
  std::map<std::pair<Node, Node>, double> q_value_of;
  for (std::size_t k = 0; k < questions.size(); ++k) {
    const auto& [effect, cause, given] = questions[k];
    const bool is_kept = verdicts[k].lacks_rows() ? !tests.evidence(cause, effect).is_separated
                                                  : q_values[k] <= alpha;
    tests.evidence(cause, effect) = {
        .verdict = verdicts[k], .is_separated = !is_kept, .given = given};
    q_value_of[{cause, effect}] = q_values[k];
    if (is_kept) graph.set_directed(cause, effect);
  }
  tests.finish();

  const std::vector<Edge> edges = graph.edges();
  Result fields = *description.get<Records>("edges").fields;
  set_field(fields, "q_value", edges, [&](Edge edge) {
    return q_value_of.try_emplace({edge.from, edge.to}, NAN).first->second;
  });
  set_field(fields, "statistic", edges,
            [&](Edge edge) { return tests.evidence(edge.from, edge.to).verdict.statistic; });
  description.set_records("edges", std::move(fields));
  description.set("kind", "dag");
  window.describe_links(graph, description);
  return graph;
}

}  // namespace

OptionSpecs pcmci_options() {
  const OptionSpecs lags = {
      {"lags", OptionType::integer, "2", "The longest lag of a link.", 1, 1000}};
  return lags + test_options() + OptionSpecs{max_depth_option()} + timeline_options();
}

std::vector<Nodes> select_lagged_parents(const Window& window, LinkTests& tests, std::size_t lags,
                                         double alpha) {
  std::vector<Nodes> candidates(window.width());
  for (Node effect = 0; effect < window.width(); ++effect) {
    candidates[effect] = window.possible_causes(effect, 1, lags);
  }
  return tests.select_parents(std::move(candidates), alpha);
}

SearchMethod pcmci_method() {
  const OptionSpecs own = {
      {"parent_alpha", OptionType::real, "0.2",
       "The level at which the first stage keeps a parent to condition on.", 0, 1},
      choice_option("correction", {"none", "bh", "by", "holm"},
                    "Adjusts the p-values for the number of links, before alpha judges them.")};
  return {{"pcmci", "Lagged links among time series, by conditional tests; none within one step.",
           pcmci_options() + own},
          search_pcmci,
          true};
}

}  // namespace causant::series
