#include "jobs/subject.hpp"

#include <algorithm>

#include "base/declarations.hpp"
#include "base/error.hpp"
#include "graph/knowledge.hpp"
#include "jobs/identifiers.hpp"

namespace causant {
namespace {

// The call itself checks its other options.
Settings settings_among(Options options, const OptionSpecs& specs) {
  std::erase_if(options.values, [&](const auto& entry) {
    return std::ranges::count(specs, entry.first, &OptionSpec::key) == 0;
  });
  return {options, specs, "the call"};
}

}  // namespace

Subject::Subject(const Table& data, const Source& source, Options given, Use use)
    : options(std::move(given)) {
  const Table chosen = declared(data, settings_among(options, declaration_options()));
  Flaws flaws;
  if (data.width() > 0 && !is_from_array(data[0]))
    flaws = identifiers_and_dates(chosen, source.naming(options));
  const std::vector<std::string> all = source.names_with(data);
  const bool cuts_knowledge = use == Use::search && (!flaws.empty() || all.size() > data.width());
  const Knowledge knowledge =
      cuts_knowledge ? knowledge_in(settings_among(options, knowledge_options())) : Knowledge();
  for (const std::string& name : knowledge.names()) flaws.erase(name);
  std::vector<std::size_t> kept;
  for (std::size_t j = 0; j < data.width(); ++j) {
    const auto flaw = flaws.find(data[j].name);
    if (flaw == flaws.end()) {
      kept.push_back(j);
    } else {
      warnings_.push_back(left_out_warning(flaw->first, flaw->second.note));
    }
  }
  if (!flaws.empty() && chosen.width() < flaws.size() + 2)
    fail(Status::bad_data, "data: fewer than 2 columns remain; ", join(warnings_, "; "));
  table = data.select(kept);
  if (!knowledge.names().empty()) set_knowledge(options, knowledge.among(table.names(), all));
}

Result Subject::noted(Result result) const {
  for (const std::string& warning : warnings_) result.warn(warning);
  return result;
}

}  // namespace causant
