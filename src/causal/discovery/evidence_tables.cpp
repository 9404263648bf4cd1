#include "causal/discovery/evidence_tables.hpp"

#include <algorithm>
#include <cmath>

#include "base/records.hpp"
#include "graph/formats/text_file.hpp"

namespace causant {
namespace {

using Texts = std::vector<std::string>;

template <class T, class Rows, class Field>
std::vector<T> field_of(const Rows& rows, const Field& field) {
  std::vector<T> values;
  values.reserve(rows.size());
  for (const auto& row : rows) values.emplace_back(field(row));
  return values;
}

Tail tail_of(const PairEvidence& evidence) {
  return evidence.verdict.lacks_rows() ? Tail{NAN, NAN} : evidence.verdict.tail;
}

// Given its inputs a derived column is nearly constant, and so seems independent of anything.
bool is_unreliable(const Removal& removal, const Texts& names, const Relations& relations) {
  const Nodes& given = removal.evidence->given;
  const auto is_given = [&](const std::string& input) {
    if (removal.evidence->is_given_all)
      return input != names[removal.x] && input != names[removal.y];
    return std::any_of(given.begin(), given.end(), [&](Node k) { return names[k] == input; });
  };
  const auto fixes_an_end = [&](const Relation& relation) {
    return (relation.derived == names[removal.x] || relation.derived == names[removal.y]) &&
           std::all_of(relation.inputs.begin(), relation.inputs.end(), is_given);
  };
  if (given.empty() && !removal.evidence->is_given_all) return false;
  return removal.evidence->verdict.deterministic ||
         std::any_of(relations.begin(), relations.end(), fixes_an_end);
}

}  // namespace

void describe_edges(const Graph& graph, const EvidenceOf& evidence_of, Result& description) {
  const std::vector<Edge> edges = graph.edges();
  const auto tail = [&](Edge edge) { return tail_of(evidence_of(edge.from, edge.to)); };
  Result table = edge_fields(graph);
  set_field(table, "p_value", edges, [&](Edge edge) { return tail(edge).p; });
  set_field(table, "log_p_value", edges, [&](Edge edge) { return tail(edge).log_p; });
  set_field(table, "n", edges, [&](Edge edge) {
    return static_cast<std::int64_t>(evidence_of(edge.from, edge.to).verdict.rows);
  });
  description.set_records("edges", std::move(table));
}

void describe_removals(const Texts& names, const std::vector<Removal>& rows,
                       const Relations& relations, Result& description) {
  const auto given_text = [&](const Removal& row) {
    return row.evidence->is_given_all ? "all other columns"
                                      : listed_names(names, row.evidence->given);
  };
  std::vector<std::int64_t> unreliable =
      field_of<std::int64_t>(rows, [&](auto& row) { return is_unreliable(row, names, relations); });
  if (const auto count = std::count(unreliable.begin(), unreliable.end(), 1)) {
    description.warn(
        concat(count, count == 1 ? " edge was" : " edges were",
               " removed by conditioning on columns that (nearly) fix one end, and may "
               "be real: see 'unreliable' among the removed edges"));
  }
  Result table;
  table.set("x", field_of<std::string>(rows, [&](auto& row) { return names[row.x]; }));
  table.set("y", field_of<std::string>(rows, [&](auto& row) { return names[row.y]; }));
  table.set("given", field_of<std::string>(rows, given_text));
  table.set("p_value", field_of<double>(rows, [](auto& row) { return tail_of(*row.evidence).p; }));
  table.set("n",
            field_of<std::int64_t>(rows, [](auto& row) { return row.evidence->verdict.rows; }));
  table.set("unreliable", std::move(unreliable));
  description.set_records("removed", std::move(table));
}

void describe_doubts(const Graph& graph, std::span<const Conflict> conflicts,
                     const std::set<Triple>& ambiguous, Result& description) {
  const auto names_of = [&](const auto& rows, const auto& node) {
    return field_of<std::string>(rows, [&](auto& row) { return graph.names()[node(row)]; });
  };
  Result arrows;
  arrows.set("from", names_of(conflicts, [](auto& row) { return row.arrow.from; }));
  arrows.set("to", names_of(conflicts, [](auto& row) { return row.arrow.to; }));
  arrows.set("reason", field_of<std::string>(conflicts, [](auto& row) { return row.reason; }));
  description.set_records("conflicts", std::move(arrows));
  Result triples;
  triples.set("x", names_of(ambiguous, [](auto& row) { return row.x; }));
  triples.set("middle", names_of(ambiguous, [](auto& row) { return row.middle; }));
  triples.set("y", names_of(ambiguous, [](auto& row) { return row.y; }));
  description.set_records("ambiguous", std::move(triples));
}

}  // namespace causant
