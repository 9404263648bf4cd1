#include "causal/sem/effect.hpp"

#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "base/records.hpp"
#include "causal/sem/contrast.hpp"
#include "graph/adjustment.hpp"
#include "graph/conversion.hpp"
#include "graph/order.hpp"
#include "graph/parent_sets.hpp"

namespace causant::sem {
namespace {

using Names = std::vector<std::string>;

// One value that the effect can have, given the graph.
struct Candidate {
  Names given;
  bool is_zero = false;
  bool operator==(const Candidate&) const = default;
};

Names sorted(const Names& names) {
  Names ordered;
  for (const Node place : name_order(names)) ordered.push_back(names[place]);
  ordered.erase(std::unique(ordered.begin(), ordered.end()), ordered.end());
  return ordered;
}

Names names_of(const Graph& graph, const Nodes& nodes) {
  Names names;
  for (const Node node : nodes) names.push_back(graph.names()[node]);
  return sorted(names);
}

Nodes nodes_in(const Graph& graph, const Settings& settings, std::string_view key) {
  Nodes nodes;
  for (const std::string& name : settings.texts(key)) nodes.push_back(graph.node(name, key));
  return nodes;
}

// The question as the graph sees it. Its nodes that the data lack are hidden.
struct Question {
  const Graph& graph;
  std::string_view kind;
  Node x;
  Node y;
  Nodes hidden;
  std::string_view rule;

  Candidate candidate(const Adjustment& adjustment) const {
    if (!adjustment.may_cause()) return {{}, true};
    if (!adjustment.optimal()) adjustment.fail_unidentified();
    const std::optional<Nodes> set = rule == "optimal"   ? adjustment.optimal()
                                     : rule == "minimal" ? adjustment.minimal()
                                                         : adjustment.parents();
    if (set) return {names_of(graph, *set)};
    fail(Status::invalid_argument, "the parents of ", in_quotes(graph.names()[x]),
         " are not a valid set: ", adjustment.fault(parents_of(graph, x)));
  }

  // IDA (Maathuis, Kalisch and Bühlmann): one for each set of parents that x can have.
  std::vector<Candidate> by_parent_sets(const Context& context) const {
    std::vector<Candidate> all;
    for (const Nodes& parents : possible_new_parents(graph, x)) {
      if (const std::optional<Graph> member = with_new_parents(graph, x, parents, context))
        all.push_back(candidate(Adjustment(*member, "pdag", x, y, hidden, context)));
    }
    return all;
  }

  // The same from x's own edges alone, for a learned graph that contradicts itself elsewhere.
  std::vector<Candidate> by_local_parent_sets() const {
    std::vector<Candidate> all;
    for (Nodes parents : possible_new_parents(graph, x)) {
      for (const Node parent : parents_of(graph, x)) parents.push_back(parent);
      const bool is_zero = std::ranges::count(parents, y) > 0 || !is_possible_ancestor(graph, x, y);
      const auto absent = std::ranges::find_first_of(parents, hidden);
      if (!is_zero && absent != parents.end()) {
        fail(Status::invalid_argument,
             "the effect cannot be identified: no DAG has all the edges "
             "and colliders of this ",
             kind, ", and the data lack ", in_quotes(graph.names()[*absent]),
             ", a possible parent of ", in_quotes(graph.names()[x]));
      }
      all.push_back({is_zero ? Names() : names_of(graph, parents), is_zero});
    }
    return all;
  }

  std::vector<Candidate> candidates(const Context& context, Result& result) const {
    const bool is_class = kind == "cpdag" || kind == "pdag";
    if (is_class && directed_cycle(graph).empty() && !dag_extension(graph)) {
      result.warn(concat("no DAG has all the edges and colliders of this ", kind,
                         ", so the sets adjusted for are the possible parents of ",
                         in_quotes(graph.names()[x])));
      return by_local_parent_sets();
    }
    const Adjustment adjustment(graph, kind, x, y, hidden, context);
    const bool is_open =
        !adjustment.obstacle().empty() || (rule == "parents" && !adjustment.parents());
    if (!is_class || !is_open) return {candidate(adjustment)};
    std::vector<Candidate> all = by_parent_sets(context);
    if (adjustment.obstacle().empty()) all.resize(1);
    return all;
  }
};

std::vector<Candidate> candidates_for(const Table& data, std::string_view x, std::string_view y,
                                      const Settings& settings, const Context& context,
                                      Result& result) {
  const Names given = sorted(settings.texts("given"));
  if (!settings.has("graph")) {
    if (settings.has("given")) return {{given}};
    fail(Status::invalid_argument,
         "an effect needs the option 'graph', or 'given' with the columns to adjust for, which "
         "may be none");
  }
  const std::shared_ptr<const DescribedGraph> described = graph_option(settings, "graph");
  const Graph& graph = described->graph;
  refuse_lags(graph);
  Question question{graph, described->kind(),          graph.node(x, "x"), graph.node(y, "y"),
                    {},    settings.text("adjustment")};
  const Names columns = data.names();
  for (Node node = 0; node < graph.size(); ++node) {
    if (std::ranges::count(columns, graph.names()[node]) == 0) question.hidden.push_back(node);
  }
  if (!question.hidden.empty()) {
    result.warn(concat("the data lack these nodes, which count as hidden: ",
                       join(names_of(graph, question.hidden), ", ")));
  }
  if (settings.has("given")) {
    const Adjustment adjustment(graph, question.kind, question.x, question.y, question.hidden,
                                context);
    const std::string fault = adjustment.fault(nodes_in(graph, settings, "given"));
    if (fault.empty()) return {{given}};
    fail(Status::invalid_argument, "given: this set does not identify the effect: ", fault);
  }
  std::vector<Candidate> distinct;
  for (Candidate& each : question.candidates(context, result)) {
    if (std::ranges::count(distinct, each) == 0) distinct.push_back(std::move(each));
  }
  return distinct;
}

Table columns_for(const Table& data, std::string_view x, std::string_view y, const Names& given) {
  std::vector<std::size_t> positions = {data.position(y, "y"), data.position(x, "x")};
  for (const std::string& name : given) {
    if (name == x || name == y)
      fail(Status::invalid_argument, "given: ", in_quotes(name), " is x or y");
    positions.push_back(data.position(name, "given"));
  }
  return data.select(positions);
}

void summarise(std::vector<Result> estimates, const std::vector<Candidate>& candidates,
               Result& result) {
  for (const auto& [key, value] : estimates.front().entries()) result.set(key, value);
  const auto extreme = [&](const char* key, double sign) {
    double best = -HUGE_VAL;
    for (const Result& each : estimates) best = std::max(best, sign * each.get<double>(key));
    return sign * best;
  };
  const bool is_identified = estimates.size() == 1;
  if (!is_identified) {
    for (const char* key :
         {"effect", "standard_error", "p_value", "log_p_value", "baseline_mean", "treated_mean"}) {
      result.set(key, std::numeric_limits<double>::quiet_NaN());
    }
    result.set("method", std::string("ida"));
    result.set("lower", extreme("lower", -1));
    result.set("upper", extreme("upper", 1));
  }
  result.set("identified", is_identified);
  result.set("least", extreme("effect", -1));
  result.set("greatest", extreme("effect", 1));
  result.set("given", is_identified ? candidates.front().given : Names());
  std::vector<Result> rows(estimates.size());
  for (std::size_t k = 0; k < rows.size(); ++k) {
    rows[k].set("given", join(candidates[k].given, ", "));
    for (const char* key : {"method", "effect", "standard_error", "lower", "upper", "n"})
      rows[k].set(key, estimates[k].at(key));
    for (const std::string& warning : estimates[k].warnings()) result.warn(warning);
  }
  result.set_records("effects", fields_of(rows));
}

}  // namespace

OptionSpecs adjustment_options() {
  return {{"given", OptionType::texts, "", "A set to check, which may be empty."},
          {"hidden", OptionType::texts, "", "Nodes that cannot be adjusted for."}};
}

Result adjustment_sets(const DescribedGraph& graph, std::string_view x, std::string_view y,
                       const Options& options) {
  const Settings settings(options, adjustment_options(), "adjustment");
  const Graph& nodes = graph.graph;
  refuse_lags(nodes);
  const Node cause = nodes.node(x, "x");
  const Adjustment adjustment(nodes, graph.kind(), cause, nodes.node(y, "y"),
                              nodes_in(nodes, settings, "hidden"), Context(options));
  Result result;
  if (settings.has("given")) {
    const std::string fault = adjustment.fault(nodes_in(nodes, settings, "given"));
    result.set("valid", fault.empty());
    result.set("reason", fault);
  } else if (!adjustment.optimal()) {
    adjustment.fail_unidentified();
  }
  for (const auto& [key, set] : {std::pair("optimal", adjustment.optimal()),
                                 {"minimal", adjustment.minimal()},
                                 {"parents", adjustment.parents()}}) {
    if (set) result.set(key, names_of(nodes, *set));
  }
  if (adjustment.obstacle().empty())
    result.set("forbidden", names_of(nodes, adjustment.forbidden()));
  return result;
}

OptionSpecs effect_options() {
  return OptionSpecs{
             handle_option("graph", "graph",
                           "The causal graph. Nodes that the data lack are hidden."),
             {"given", OptionType::texts, "",
              "The columns to adjust for, which may be none. A graph checks them."},
             choice_option("adjustment", {"optimal", "minimal", "parents"},
                           "Which valid set the graph chooses."),
         } +
         contrast_options() + declaration_options();
}

Result estimate_effect(const Table& data, std::string_view x, std::string_view y,
                       std::string_view method, const Options& options) {
  const Estimator& estimator =
      method_named(estimators(), method.empty() ? "auto" : method, "effect estimator");
  const Settings settings(options, effect_options(), "effect");
  if (settings.has("given") && options.values.contains("adjustment"))
    fail(Status::invalid_argument, "the options 'given' and 'adjustment' both choose the set");
  const Context context(options);
  const Table table = declared(data, settings);
  if (table.position(x, "x") == table.position(y, "y"))
    fail(Status::invalid_argument, "x and y are both ", in_quotes(x));
  Result result;
  result.set("x", std::string(x));
  result.set("y", std::string(y));
  const std::vector<Candidate> candidates = candidates_for(table, x, y, settings, context, result);
  std::vector<Result> estimates(candidates.size());
  const auto estimate = [&](std::size_t k) {
    estimates[k] = estimate_contrast(columns_for(table, x, y, candidates[k].given), estimator,
                                     candidates[k].is_zero, settings, context);
  };
  candidates.size() == 1 ? estimate(0)
                         : parallel_for(context, candidates.size(), estimate, "estimating");
  summarise(std::move(estimates), candidates, result);
  if (candidates.size() == 1 && candidates[0].is_zero)
    result.warn(concat("the graph has no causal path from ", in_quotes(x), " to ", in_quotes(y),
                       ", so the effect is 0"));
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant::sem
