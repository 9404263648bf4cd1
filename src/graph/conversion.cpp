#include "graph/conversion.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "graph/ancestral.hpp"
#include "graph/order.hpp"
#include "graph/orientation.hpp"

namespace causant {
namespace {

bool allows_hidden_causes(std::string_view kind) { return kind == "mag" || kind == "pag"; }

Nodes nodes_named(const Graph& graph, std::span<const std::string> names,
                  std::string_view argument) {
  Nodes nodes;
  for (const std::string& name : names) nodes.push_back(graph.node(name, argument));
  std::ranges::sort(nodes);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

bool is_past(std::string_view name) {
  const std::size_t start = name.rfind("[t-");
  return start != std::string_view::npos && name.ends_with(']') &&
         parse_integer(name.substr(start + 3, name.size() - start - 4));
}

Graph whole_member(const DescribedGraph& described) {
  const Graph& graph = described.graph;
  const std::string& kind = described.kind();
  if (const Nodes cycle = directed_cycle(graph); !cycle.empty()) {
    fail(Status::invalid_argument, "the graph has the cycle ", cycle_text(graph.names(), cycle));
  }
  if (kind == "dag" || kind == "undirected") return graph;
  if (!allows_hidden_causes(kind)) {
    if (std::optional<Graph> dag = dag_extension(graph)) return std::move(*dag);
    fail(Status::invalid_argument,
         "the graph stands for no DAG: directing its open edges makes a cycle or a new collider");
  }
  if (kind == "mag") {
    const std::string fault = mag_fault(graph);
    if (fault.empty()) return graph;
    fail(Status::invalid_argument, "the graph is not a MAG, for it has ", fault,
         "; give each hidden cause a node in a DAG, and name those in the option hidden");
  }
  if (std::optional<Graph> mag = mag_in(graph)) return std::move(*mag);
  fail(Status::invalid_argument,
       "the graph stands for no ancestral graph: its marks contradict each other");
}

Graph skeleton_of(const Graph& graph) {
  Graph skeleton(graph.names());
  for (const Edge& edge : graph.edges()) skeleton.set_undirected(edge.from, edge.to);
  return skeleton;
}

Graph converted(const DescribedGraph& graph, std::string_view kind,
                std::span<const std::string> hidden, const Context& context) {
  if (kind != "dag" && kind != "cpdag" && kind != "undirected" && !allows_hidden_causes(kind)) {
    fail(Status::invalid_argument, "a graph converts to dag, cpdag, mag, pag or undirected; not ",
         in_quotes(kind));
  }
  if (!hidden.empty() && !allows_hidden_causes(kind)) {
    fail(Status::invalid_argument, "only a mag or a pag can have hidden nodes");
  }
  if (kind == "undirected") return skeleton_of(graph.graph);
  if (graph.kind() == "undirected" ||
      (allows_hidden_causes(graph.kind()) && !allows_hidden_causes(kind))) {
    fail(Status::invalid_argument, "a graph of the kind ", graph.kind(), " has no ", kind);
  }
  const Graph member = member_of(graph, hidden);
  if (kind == "cpdag") return cpdag_of(member, context);
  return kind == "pag" ? pag_of(member, context) : member;
}

}  // namespace

OptionSpecs conversion_options() {
  return {{"hidden", OptionType::texts, "", "The nodes of the graph that are not observed."}};
}

void refuse_lags(const Graph& graph) {
  const std::vector<std::string>& names = graph.names();
  const auto is_timed = [](const std::string& name) {
    return name.ends_with("[t]") || is_past(name);
  };
  const auto is_in_past = [&](Edge edge) {
    return is_past(names[edge.from]) && is_past(names[edge.to]);
  };
  if (std::ranges::none_of(names, is_past) || !std::ranges::all_of(names, is_timed) ||
      std::ranges::any_of(graph.edges(), is_in_past)) {
    return;
  }
  fail(Status::invalid_argument,
       "the graph is over lags: it has only the edges into the present, though every earlier step "
       "repeats them, so its independences cannot be read from it");
}

Graph member_of(const DescribedGraph& graph, std::span<const std::string> hidden) {
  refuse_lags(graph.graph);
  Graph member = whole_member(graph);
  if (hidden.empty()) return member;
  if (graph.kind() != "dag")
    fail(Status::invalid_argument, "option 'hidden' needs a DAG, not a graph of the kind ",
         graph.kind());
  return mag_of(member, nodes_named(member, hidden, "hidden"));
}

DescribedGraph convert_graph(const DescribedGraph& graph, std::string_view kind,
                             const Options& options) {
  const Settings settings(options, conversion_options(), "convert");
  Result description;
  description.set("kind", std::string(kind));
  return described(converted(graph, kind, settings.texts("hidden"), Context(options)),
                   std::move(description));
}

bool is_separated(const DescribedGraph& graph, std::span<const std::string> x,
                  std::span<const std::string> y, std::span<const std::string> given) {
  if (x.empty() || y.empty()) fail(Status::invalid_argument, "x and y must each name a node");
  const Graph member = member_of(graph);
  const Nodes left = nodes_named(member, x, "x");
  const Nodes right = nodes_named(member, y, "y");
  const Nodes held = nodes_named(member, given, "given");
  std::vector<int> uses(member.size());
  for (const Nodes* set : {&left, &right, &held}) {
    for (const Node node : *set) {
      if (++uses[node] > 1)
        fail(Status::invalid_argument, in_quotes(member.names()[node]),
             " is in two of x, y and given");
    }
  }
  return std::ranges::all_of(left, [&](Node a) {
    return std::ranges::all_of(right, [&](Node b) { return m_separated(member, a, b, held); });
  });
}

}  // namespace causant
