// A graph as a user gives it, by name, checked as it is put together.
#pragma once

#include <map>

#include "graph/described.hpp"

namespace causant {

class GraphDraft {
 public:
  // A graph holds a mark for each pair of nodes.
  static constexpr std::size_t kMostNodes = 20000;

  // Refuses a name that it has already.
  void add_node(const std::string& name);
  bool has_node(const std::string& name) const { return places_.contains(name); }
  // `mark` is as in "-->", read either way. It adds the ends that are new. An edge may be repeated,
  // but not with other marks.
  void add_edge(const std::string& from, std::string_view mark, const std::string& to);

  // With no `kind`, the narrowest that its marks allow. Refuses marks that the kind has not. A
  // cycle is refused only by what needs a DAG.
  DescribedGraph finish(std::string_view kind = {}) const;

 private:
  std::vector<std::string> names_;
  std::map<std::string, Node> places_;
  // From the lower node to the higher.
  std::map<std::pair<Node, Node>, std::pair<Mark, Mark>> edges_;
};

}  // namespace causant
