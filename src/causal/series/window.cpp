#include "causal/series/window.hpp"

#include <algorithm>
#include <cmath>

#include "base/records.hpp"
#include "causal/series/lags.hpp"

namespace causant::series {
namespace {

Constraints over_series(const SearchInput& input, Columns columns) {
  const Constraints& all = input.knowledge;
  const auto series_at = [&](Node column) -> Node {
    return std::ranges::find(columns, column) - columns.begin();
  };
  Constraints own{.sealed_tiers = all.sealed_tiers};
  for (const auto& [from, to] : all.required) {
    if (std::max(series_at(from), series_at(to)) == columns.size()) {
      fail(Status::invalid_argument, "the required edge ", input.table[from].name, " --> ",
           input.table[to].name, " names the time or the group, which is not a series");
    }
    own.required.emplace(series_at(from), series_at(to));
  }
  for (const auto& [from, to] : all.forbidden) {
    if (std::max(series_at(from), series_at(to)) == columns.size()) continue;
    own.forbidden.emplace(series_at(from), series_at(to));
  }
  for (const std::size_t column : all.tiers.empty() ? Columns() : columns) {
    own.tiers.push_back(all.tiers[column]);
  }
  return own;
}

// Its steps are equal, or as nearly so as months are.
bool looks_like_time(const Column& column, const Timeline& timeline) {
  if (column.is_categorical() || column.missing > 0) return false;
  const Array<Row> rows = timeline.rows_with_past(1);
  const auto step = [&](Row row) { return column.values[row] - column.values[row - 1]; };
  return rows.size() > 2 && std::ranges::all_of(rows, [&](Row row) {
           return std::abs(step(row) / step(rows[0]) - 1) < 0.12;
         });
}

}  // namespace

std::size_t rows_before(const SearchMethod& search, std::size_t lags) {
  return search.name == "var_lingam" ? lags : 2 * lags;
}

Window::Window(const SearchInput& input, Result& description)
    : timeline_(input.table, input.settings, input.context),
      knowledge_(over_series(input, timeline_.source_columns())) {
  if (width() == 0) fail(Status::bad_data, "data: there is no series besides the time and group");
  timeline_.warn(description);
  description.set("series", series().names());
  for (const ColumnPtr& column : series().columns()) {
    if (!looks_like_time(*column, timeline_)) continue;
    description.warn(concat("column ", in_quotes(column->name),
                            " moves in equal steps, but is searched as a series; if it is the "
                            "time, name it with the option time"));
  }
}

Graph Window::empty_graph(std::size_t lags, const Context& context) const {
  constexpr double kBytesOfEvidence = 500;
  const double size = width() * (lags + 1.0);
  context.require_memory(size * (size + kBytesOfEvidence * width()), "the graph of lagged series",
                         "use fewer lags or series");
  std::vector<std::string> names(node(0, lags + 1));
  for (Node k = 0; k < names.size(); ++k) {
    names[k] = lagged_name(series()[series_of(k)].name, lag_of(k));
  }
  return Graph(std::move(names));
}

bool Window::may_cause(Node cause, Node effect) const {
  const std::size_t from = series_of(cause);
  if (cause == effect || series()[from].constant || series()[effect].constant) return false;
  if (from == effect) return true;
  // Over time, a required arrow leaves room for feedback.
  if (cause != from && knowledge_.is_required(effect, from)) {
    Constraints rest = knowledge_;
    rest.required.clear();
    return !rest.is_forbidden(from, effect);
  }
  return !knowledge_.is_forbidden(from, effect);
}

Nodes Window::possible_causes(Node effect, std::size_t first, std::size_t last) const {
  Nodes causes;
  for (Node cause = node(0, first); cause < node(0, last + 1); ++cause) {
    if (may_cause(cause, effect)) causes.push_back(cause);
  }
  return causes;
}

Constraints::Arrows Window::unmet_requirements(const Graph& graph) const {
  Constraints::Arrows unmet = knowledge_.required;
  for (Node effect = 0; effect < width(); ++effect) {
    for (const Node cause : graph.neighbours(effect)) {
      if (graph.directed(cause, effect)) unmet.erase({series_of(cause), effect});
    }
  }
  return unmet;
}

void Window::warn_of_forced_link(const Graph& graph, Node cause, Node effect,
                                 Result& description) const {
  description.warn(concat(graph.names()[cause], " --> ", graph.names()[effect],
                          " is kept only because a link from ", series()[series_of(cause)].name,
                          " is required"));
}

std::vector<std::string> Window::names_of(const Nodes& series) const {
  return this->series().select(series).names();
}

void Window::describe_links(const Graph& graph, Result& description) const {
  const std::vector<Edge> edges = graph.edges();
  const Result& of_edges = *description.get<Records>("edges").fields;
  Result links;
  set_field(links, "from", edges, [&](Edge edge) { return series()[series_of(edge.from)].name; });
  links.set("mark", of_edges.at("mark"));
  set_field(links, "to", edges, [&](Edge edge) { return series()[edge.to].name; });
  set_field(links, "lag", edges, [&](Edge edge) -> std::int64_t { return lag_of(edge.from); });
  for (const auto& [key, value] : of_edges.entries()) {
    if (!links.find(key)) links.set(key, value);
  }
  description.set_records("links", std::move(links));
}

}  // namespace causant::series
