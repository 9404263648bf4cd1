#include "graph/draft.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

namespace causant {
namespace {

Mark end_mark(char sign, char arrowhead) {
  if (sign == arrowhead) return Mark::arrow;
  if (sign == 'o' || sign == 'O') return Mark::circle;
  return sign == '-' ? Mark::tail : Mark::none;
}

void check_kind(const Graph& graph, std::string_view kind) {
  const std::map<std::string_view, std::string_view> marks_of = {
      {"dag", "-->"},        {"cpdag", "--> ---"},   {"pdag", "--> ---"},
      {"undirected", "---"}, {"mag", "--> --- <->"}, {"pag", "--> --- <-> o-> o-o --o"}};
  if (!marks_of.contains(kind)) {
    fail(Status::invalid_argument,
         "a graph's kind is dag, cpdag, pdag, undirected, mag or pag; not ", in_quotes(kind));
  }
  for (const Edge& edge : graph.edges()) {
    if (marks_of.at(kind).find(edge.mark) != std::string_view::npos) continue;
    fail(Status::bad_data, "a graph of the kind ", kind, " cannot have the edge ",
         graph.names()[edge.from], " ", edge.mark, " ", graph.names()[edge.to]);
  }
}

}  // namespace

void GraphDraft::add_node(const std::string& name) {
  if (name.empty()) fail(Status::bad_data, "a node has no name");
  if (name.find('\0') != std::string::npos)
    fail(Status::bad_data, "a node's name holds a zero byte");
  limits::kNameBytes.check(name.size());
  if (names_.size() == kMostNodes) {
    fail(Status::bad_data, "a graph may have at most ", kMostNodes, " nodes");
  }
  if (!places_.emplace(name, names_.size()).second) {
    fail(Status::bad_data, "two nodes are called ", in_quotes(name));
  }
  names_.push_back(name);
}

void GraphDraft::add_edge(const std::string& from, std::string_view mark, const std::string& to) {
  if (mark == "->") mark = "-->";
  if (mark == "<-") mark = "<--";
  if (mark == "--") mark = "---";
  std::pair<Mark, Mark> marks;
  if (mark.size() == 3 && mark[1] == '-') marks = {end_mark(mark[0], '<'), end_mark(mark[2], '>')};
  if (marks.first == Mark::none || marks.second == Mark::none) {
    fail(Status::bad_data, "the edge from ", in_quotes(from), " to ", in_quotes(to),
         " has the mark ", in_quotes(mark), ", which is none of -->, ---, <->, o->, o-o and --o");
  }
  if (from == to) fail(Status::bad_data, "an edge joins ", in_quotes(from), " to itself");
  for (const std::string& name : {from, to}) {
    if (!has_node(name)) add_node(name);
  }
  const Node a = places_.at(from);
  const Node b = places_.at(to);
  if (a > b) std::swap(marks.first, marks.second);
  if (edges_.emplace(std::minmax(a, b), marks).first->second != marks) {
    fail(Status::bad_data, "two different edges join ", in_quotes(from), " and ", in_quotes(to),
         "; arrows both ways are a cycle, and an open direction is written ---");
  }
  limits::kEdges.check(edges_.size());
}

DescribedGraph GraphDraft::finish(std::string_view kind) const {
  double name_bytes = 0;
  for (const auto& [ends, marks] : edges_)
    name_bytes += names_[ends.first].size() + names_[ends.second].size();
  limits::kEdgeNameBytes.check(name_bytes);
  Graph graph(names_);
  for (const auto& [ends, marks] : edges_) {
    graph.set_edge(ends.first, marks.first, marks.second, ends.second);
  }
  Result description;
  if (!kind.empty()) {
    check_kind(graph, kind);
    description.set("kind", std::string(kind));
  }
  return described(std::move(graph), std::move(description));
}

}  // namespace causant
