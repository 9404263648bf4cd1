// A structural equation model: a mechanism for each node of a DAG.
#pragma once

#include "base/model/envelope.hpp"
#include "causal/sem/mechanism.hpp"
#include "graph/described.hpp"

namespace causant::sem {

// Where a model came from.
struct Origin {
  std::string method;
  std::int64_t rows = 0;
  std::vector<std::string> warnings = {};
};

class Model {
 public:
  static constexpr const char* kKind = "sem";
  static constexpr std::size_t kMostNodes = 10000;

  // `nodes` has names, kinds and labels, and no rows. Refuses a cycle, naming it.
  Model(Table nodes, std::vector<MechanismPtr> mechanisms, Origin origin);

  const Table& nodes() const { return nodes_; }
  const Mechanism& mechanism(Node node) const { return *mechanisms_[node]; }
  // In the order that the mechanism takes them.
  const Nodes& parents(Node node) const { return parents_[node]; }
  // Parents before children.
  const Nodes& order() const { return order_; }
  const std::shared_ptr<const DescribedGraph>& graph() const { return graph_; }
  const Origin& origin() const { return origin_; }

  // With these equations in place of their nodes' own; the other mechanisms are shared.
  Model intervened(std::string_view equations) const;

 private:
  Table nodes_;
  std::vector<MechanismPtr> mechanisms_;
  Origin origin_;
  std::vector<Nodes> parents_;
  Nodes order_;
  std::shared_ptr<const DescribedGraph> graph_;
};

Model from_equations(std::string_view equations, std::string method = "equations");

Result describe(const Model& model);
// An equation a line. Those of a model that was not fitted read back as the same model.
std::string summary(const Model& model);

SavedModel saved(const Model& model);
Model load(const SavedModel& file);

}  // namespace causant::sem
