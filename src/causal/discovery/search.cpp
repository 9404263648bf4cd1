#include "causal/discovery/search.hpp"

#include "base/declarations.hpp"
#include "graph/knowledge.hpp"

namespace causant {
namespace {

constexpr std::size_t kFewestRows = 4;

void check_searchable(const Table& by_name, const Context& context, Result& description) {
  if (by_name.width() < 2) {
    fail(Status::bad_data, "data: a search needs at least 2 columns, but has ", by_name.width());
  }
  if (by_name.rows() < kFewestRows) {
    fail(Status::bad_data, "data: a search needs at least ", kFewestRows, " rows, but has ",
         by_name.rows());
  }
  if (!context.drops_missing()) by_name.refuse_missing("data");
  for (std::size_t j = 0; j < by_name.width(); ++j) {
    const Column& column = by_name[j];
    if (j > 0 && column.name == by_name[j - 1].name) {
      fail(Status::bad_data, "data: two columns are called ", in_quotes(column.name));
    }
    if (column.missing == by_name.rows()) {
      fail(Status::bad_data, "data: column ", in_quotes(column.name),
           " has no values; the option exclude leaves it out");
    }
    if (column.constant) description.warn(constant_column_warning(column.name));
  }
}

}  // namespace

const std::vector<SearchMethod>& search_methods() {
  static const std::vector<SearchMethod> table = [] {
    std::vector<SearchMethod> rows;
    for (const auto part : {constraint_searches, model_searches, series_searches}) {
      for (SearchMethod& row : part()) rows.push_back(std::move(row));
    }
    for (SearchMethod& row : rows)
      row.options = row.options + knowledge_options() + declaration_options();
    return rows;
  }();
  return table;
}

const SearchMethod& search_named(std::string_view name) {
  return method_named(search_methods(), name.empty() ? "pc" : name, "search");
}

std::string constant_column_warning(std::string_view name) {
  return concat("column ", in_quotes(name), " is constant, so it has no edges");
}

DescribedGraph discover(const Table& data, std::string_view method, const Options& options,
                        const Relations& relations) {
  const SearchMethod& row = search_named(method);
  const Settings settings(options, row.options, row.name);
  const Context context(options);
  const Table table = declared(data, settings);
  const Nodes order = name_order(table.names());
  const Table by_name = table.select(order);

  Result description;
  check_searchable(by_name, context, description);
  description.set("method", row.name);
  if (!row.is_temporal) description.set("nodes", table.names());
  description.set("n", table.rows());
  const Constraints knowledge =
      knowledge_in(settings).among(table.names(), data.names()).constraints(by_name.names());
  Result used;
  Graph graph = row.search({by_name, settings, relations, context, knowledge}, description, used);
  record_settings(settings, context, description, &used);
  return described(row.is_temporal ? std::move(graph) : graph.renumbered(order),
                   std::move(description));
}

}  // namespace causant
