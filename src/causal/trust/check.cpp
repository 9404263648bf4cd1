#include "causal/trust/check.hpp"

#include <cmath>

#include "base/declarations.hpp"
#include "base/parallel.hpp"
#include "base/records.hpp"
#include "causal/discovery/tested_table.hpp"
#include "dependence/corrections.hpp"
#include "graph/ancestral.hpp"
#include "graph/conversion.hpp"
#include "graph/formats/text_file.hpp"
#include "graph/order.hpp"
#include "graph/paths.hpp"

namespace causant {
namespace {

struct Claim {
  Node x;
  Node y;
  Nodes given;
  Verdict verdict = {};
  double q_value = NAN;
};

// The nodes from which edges with a tail lead to x or y. In a maximal ancestral graph they separate
// any two nodes that have no edge. Those that are not needed are then left out.
Nodes anterior_separator(const Graph& mag, Node x, Node y) {
  Nodes found = {x, y};
  for (std::size_t k = 0; k < found.size(); ++k) {
    for (const Node near : mag.neighbours(found[k])) {
      if (mag.mark(found[k], near) == Mark::tail && std::ranges::count(found, near) == 0)
        found.push_back(near);
    }
  }
  found.erase(found.begin(), found.begin() + 2);
  for (std::size_t k = found.size(); k-- > 0;) {
    Nodes fewer = found;
    fewer.erase(fewer.begin() + k);
    if (m_separated(mag, x, y, fewer)) found = std::move(fewer);
  }
  std::ranges::sort(found);
  return found;
}

// In a DAG, a node is independent of all but its descendants given its parents.
Nodes parental_separator(const Graph& dag, Node x, Node y) {
  if (has_directed_path(dag, x, y)) return parents_of(dag, y);
  if (has_directed_path(dag, y, x)) return parents_of(dag, x);
  return std::min(parents_of(dag, x), parents_of(dag, y),
                  [](const Nodes& a, const Nodes& b) { return a.size() < b.size(); });
}

// One for each pair with no edge.
std::vector<Claim> claims_of(const Graph& member, const Context& context) {
  const bool is_dag = std::ranges::all_of(
      member.edges(), [&](Edge edge) { return member.directed(edge.from, edge.to); });
  std::vector<Claim> claims;
  for (Node x = 0; x < member.size(); ++x) {
    for (Node y = x + 1; y < member.size(); ++y) {
      context.check_cancel();
      if (member.adjacent(x, y)) continue;
      claims.push_back(
          {x, y, is_dag ? parental_separator(member, x, y) : anterior_separator(member, x, y)});
    }
  }
  return claims;
}

Graph in_name_order(const Graph& graph) {
  Nodes places(graph.size());
  for (Node place = 0; const Node node : name_order(graph.names())) places[node] = place++;
  return graph.renumbered(places);
}

Table columns_of(const Graph& graph, const Table& table) {
  const std::vector<std::string> known = table.names();
  Nodes positions;
  for (const std::string& name : graph.names()) {
    positions.push_back(std::ranges::find(known, name) - known.begin());
    if (positions.back() < known.size()) continue;
    fail(Status::invalid_argument, "data: there is no column for the node ", in_quotes(name),
         "; the nearest is ", in_quotes(nearest_name(name, known)),
         ". If it is not observed, name it in the option hidden");
  }
  return table.select(positions);
}

Result claim_fields(const std::vector<Claim>& claims, const std::vector<std::string>& names) {
  Result fields;
  const auto list = [&](std::string_view key, const auto& field) {
    set_field(fields, key, claims, field);
  };
  list("x", [&](const Claim& claim) { return names[claim.x]; });
  list("y", [&](const Claim& claim) { return names[claim.y]; });
  list("given", [&](const Claim& claim) { return listed_names(names, claim.given); });
  list("p_value", [](const Claim& claim) { return claim.verdict.tail.p; });
  list("log_p_value", [](const Claim& claim) { return claim.verdict.tail.log_p; });
  list("q_value", [](const Claim& claim) { return claim.q_value; });
  list("n", [](const Claim& claim) -> std::int64_t { return claim.verdict.rows; });
  return fields;
}

}  // namespace

OptionSpecs check_options() {
  const OptionSpecs own = {{"test", OptionType::method, "auto", "The conditional test."},
                           {"alpha", OptionType::real, "0.05",
                            "An independence fails if its adjusted p-value is no larger.", 0, 1},
                           choice_option("correction", {"holm", "bh", "by", "none"},
                                         "How p-values are adjusted for their number.")};
  return own + conversion_options() + declaration_options();
}

Result check_graph(const DescribedGraph& graph, const Table& data, const Options& options) {
  const Settings settings(options, check_options(), "check");
  const Context context(options);
  const Graph member = in_name_order(member_of(graph, settings.texts("hidden")));
  const Table table = columns_of(member, declared(data, settings));
  if (!context.drops_missing()) table.refuse_missing("data");
  const TestedTable tests(table, settings, context);
  std::vector<Claim> claims = claims_of(member, context);
  const double alpha = settings.real("alpha");
  const std::string& correction = settings.text("correction");
  if (!claims.empty()) tests.require_level(correction == "holm" ? alpha / claims.size() : alpha);
  parallel_for(
      context, claims.size(),
      [&](std::size_t k) {
        claims[k].verdict = tests.test(claims[k].x, claims[k].y, claims[k].given, context);
      },
      "testing independences");

  Result result;
  if (claims.empty()) result.warn("the graph implies no independence, so no data can refute it");
  const std::size_t untested =
      std::erase_if(claims, [](const Claim& claim) { return claim.verdict.lacks_rows(); });
  if (untested > 0 && claims.empty())
    fail(Status::bad_data, "data: too few complete rows for any test");
  if (untested > 0)
    result.warn(concat(untested, " independences had too few complete rows to test"));
  for (const ColumnPtr& column : table.columns()) {
    if (column->constant)
      result.warn(concat("column ", in_quotes(column->name),
                         " is constant, so its independences cannot fail"));
  }
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) { return claim.verdict.tail.log_p; });
  std::vector<double> p_values;
  p_values.reserve(claims.size());
  for (const Claim& claim : claims) p_values.push_back(claim.verdict.tail.p);
  for (std::size_t k = 0; const double q : adjusted_p_values(p_values, correction))
    claims[k++].q_value = q;
  std::vector<Claim> failed = claims;
  std::erase_if(failed, [&](const Claim& claim) { return claim.q_value > alpha; });

  result.set("test", settings.text("test"));
  result.set("n", table.rows());
  result.set("p_value", claims.empty() ? 1 : std::min(1.0, claims.size() * p_values[0]));
  result.set_records("failed", claim_fields(failed, member.names()));
  result.set_records("independences", claim_fields(claims, member.names()));
  const Caveats& caveats = tests.caveats();
  for (const std::string& warning : caveats.warnings) result.warn(warning);
  result.set("bounds", std::vector(caveats.bounds.begin(), caveats.bounds.end()));
  Result used;
  tests.describe_settings(used);
  record_settings(settings, context, result, &used);
  return result;
}

}  // namespace causant
