#include "jobs/subject.hpp"

#include <algorithm>

#include "base/declarations.hpp"
#include "base/error.hpp"
#include "base/option_subset.hpp"
#include "graph/knowledge.hpp"
#include "jobs/identifiers.hpp"

namespace causant {
namespace {

Flaws flaws_among(const Table& chosen, const Table& data, const Source& source,
                  const Options& options) {
  if (data.width() == 0 || is_from_array(data[0])) return {};
  return identifiers_and_dates(chosen, source.naming(options));
}

Table unflawed(const Table& table, const Flaws& flaws) {
  std::vector<ColumnPtr> columns = table.columns();
  std::erase_if(columns, [&](const ColumnPtr& column) { return flaws.contains(column->name); });
  return Table(std::move(columns));
}

std::vector<std::string> warnings_of(const Table& table, const Flaws& flaws) {
  std::vector<std::string> warnings;
  for (const ColumnPtr& column : table.columns()) {
    if (const auto flaw = flaws.find(column->name); flaw != flaws.end())
      warnings.push_back(left_out_warning(flaw->first, flaw->second.note));
  }
  return warnings;
}

}  // namespace

Subject::Subject(const Table& data, const Source& source, Options given, Use use)
    : options(std::move(given)) {
  const Table chosen = declared(data, settings_among(options, declaration_options()));
  Flaws flaws = flaws_among(chosen, data, source, options);
  const std::vector<std::string> all = source.names_with(data);
  const bool cuts_knowledge = use == Use::search && (!flaws.empty() || all.size() > data.width());
  const Knowledge knowledge =
      cuts_knowledge ? knowledge_in(settings_among(options, knowledge_options())) : Knowledge();
  for (const std::string& name : knowledge.names()) flaws.erase(name);
  warnings_ = warnings_of(data, flaws);
  if (!flaws.empty() && chosen.width() < flaws.size() + 2)
    fail(Status::bad_data, "data: fewer than 2 columns remain; ", join(warnings_, "; "));
  table = unflawed(data, flaws);
  if (!knowledge.names().empty()) set_knowledge(options, knowledge.among(table.names(), all));
}

SubjectSamples::SubjectSamples(std::vector<Table> samples, const Source& source,
                               const Options& options)
    : tables(std::move(samples)) {
  if (tables.empty() || tables[0].width() == 0) return;
  const Table chosen = declared(tables[0], settings_among(options, declaration_options()));
  const Flaws flaws = flaws_among(chosen, tables[0], source, options);
  Options splitters = options;
  std::erase_if(splitters.values,
                [](const auto& entry) { return entry.first != "by" && entry.first != "groups"; });
  const Source splitting = Source().naming(splitters);
  const auto is_compared = [&](const ColumnPtr& column) {
    return !flaws.contains(column->name) && !splitting.named.contains(column->name);
  };
  // A table of nothing else, such as one of texts, is meant as it is.
  if (std::ranges::none_of(chosen.columns(), is_compared)) return;
  warnings_ = warnings_of(chosen, flaws);
  for (Table& table : tables) table = unflawed(table, flaws);
}

Result LeftOut::noted(Result result) const {
  for (const std::string& warning : warnings_) result.warn(warning);
  return result;
}

}  // namespace causant
