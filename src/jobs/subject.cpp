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
                  const Options& options, bool is_sample = false) {
  if (data.width() == 0 || is_from_array(data[0])) return {};
  return identifiers_and_dates(chosen, source.naming(options), is_sample);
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

// The columns of a sample that are compared: not those that split or group its rows.
Table compared_columns(const Table& sample, const Options& options) {
  if (sample.width() == 0) return {};
  Options splitters = options;
  std::erase_if(splitters.values,
                [](const auto& entry) { return entry.first != "by" && entry.first != "groups"; });
  const std::set<std::string> splitting = Source().naming(splitters).named;
  std::vector<ColumnPtr> columns =
      declared(sample, settings_among(options, declaration_options())).columns();
  std::erase_if(columns, [&](const ColumnPtr& column) { return splitting.contains(column->name); });
  return Table(std::move(columns));
}

// What the first sample calls each column of another. They match by name, or else by position.
std::vector<std::string> names_in_first(const Table& sample, const Table& first) {
  std::vector<std::string> names = sample.names();
  const std::vector<std::string> theirs = first.names();
  const std::set<std::string_view> known(theirs.begin(), theirs.end());
  for (std::size_t j = 0; j < names.size() && names.size() == theirs.size(); ++j) {
    if (!known.contains(names[j])) names[j] = theirs[j];
  }
  return names;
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
  if (use == Use::joint && flaws.size() == chosen.width()) flaws.clear();
  warnings_ = warnings_of(data, flaws);
  if (!flaws.empty() && chosen.width() < flaws.size() + 2)
    fail(Status::bad_data, "data: fewer than 2 columns remain; ", join(warnings_, "; "));
  table = unflawed(data, flaws);
  if (!knowledge.names().empty()) set_knowledge(options, knowledge.among(table.names(), all));
}

SubjectSamples::SubjectSamples(std::vector<Table> samples, std::span<const Source> sources,
                               const Options& options)
    : tables(std::move(samples)) {
  std::vector<Table> compared;
  Flaws flaws;  // By the first sample's names.
  std::set<std::string> categories;
  for (std::size_t g = 0; g < tables.size(); ++g) {
    const Table& sample = compared.emplace_back(compared_columns(tables[g], options));
    const Flaws own = flaws_among(sample, tables[g], sources[g], options, true);
    const std::vector<std::string> names = names_in_first(sample, compared[0]);
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (const auto flaw = own.find(sample[j].name); flaw != own.end()) {
        flaws.emplace(names[j], flaw->second);
      } else if (sample[j].is_categorical()) {
        categories.insert(names[j]);
      }
    }
  }
  // A few rows can each have their own label by chance.
  for (const std::string& name : categories) flaws.erase(name);
  if (flaws.empty() || unflawed(compared[0], flaws).width() == 0) return;
  for (const auto& [name, flaw] : flaws) warnings_.push_back(left_out_warning(name, flaw.note));
  for (std::size_t g = 0; g < tables.size(); ++g) {
    const std::vector<std::string> names = names_in_first(compared[g], compared[0]);
    Flaws own;
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (flaws.contains(names[j])) own[compared[g][j].name] = {};
    }
    tables[g] = unflawed(tables[g], own);
  }
}

Result LeftOut::noted(Result result) const {
  for (const std::string& warning : warnings_) result.warn(warning);
  return result;
}

}  // namespace causant
