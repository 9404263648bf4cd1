#include "report/page.hpp"

#include <nlohmann/json.hpp>

#include "report/blank_page.hpp"
#include "report/plotted_rows.hpp"

namespace cli {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kDataMark = "{{data}}";
// Each costs up to one search.
constexpr const char* kUsualResamples = "20";

Texts used_columns(const Json& analysis) {
  Texts names;
  for (const Json& column : analysis.at("columns")) {
    if (column.at("used") == 1) names.push_back(column.at("name"));
  }
  return names;
}

// To each pair, under the method's name; null where that is not defined.
void add_correlations(Json& pairs, const char* method, const causant_data* data,
                      const Options& options) {
  const Result screened = Result::of(causant_dependence_screen, data, method, options.get());
  std::map<std::string, std::size_t> place;
  for (const std::string& name : screened.texts("names")) place.emplace(name, place.size());
  const std::vector<double> values = screened.reals("value");
  for (Json& pair : pairs) {
    pair[method] = values[place.at(pair.at("x")) * place.size() + place.at(pair.at("y"))];
  }
}

// A table with a row for each pair of columns would be twice as long with its keys in every row.
Json by_field(const Json& rows) {
  Json fields = Json::object();
  for (const Json& row : rows) {
    for (const auto& [key, value] : row.items()) fields[key].push_back(value);
  }
  return fields;
}

Json parsed_with_flags(const Result& result, const Catalog& catalog) {
  Json parsed = Json::parse(result.json());
  for (const char* key : {"warnings", "bounds"}) {
    for (Json& message : parsed[key]) message = catalog.with_flags(message);
  }
  return parsed;
}

Json packed_analysis(const Invocation& invocation, const causant_data* data, const Result& result) {
  Json analysis = parsed_with_flags(result, invocation.catalog());
  for (Json& column : analysis.at("columns")) {
    column["note"] = invocation.catalog().with_flags(column.at("note"));
  }
  const Options options = invocation.common_options();
  call(causant_options_set_text, options.get(), "missing", "drop");
  set_list(options.get(), "columns", used_columns(analysis));
  for (const char* method : {"pearson", "spearman"}) {
    add_correlations(analysis.at("dependences"), method, data, options);
  }
  for (const char* key : {"dependences", "removed"}) analysis[key] = by_field(analysis[key]);
  for (const char* key : {"conflicts", "ambiguous"}) analysis[key] = analysis[key].size();
  return analysis;
}

// With no "<" in it, no name can end the element that holds the data.
std::string script_text(const Json& content) {
  std::string text;
  for (const char letter : content.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return text;
}

}  // namespace

void prepare_page(Invocation& invocation) {
  if (*blank_page() == '\0') {
    throw Failure(kBadUsage, "--report needs a build with CAUSANT_WITH_REPORT=ON");
  }
  if (invocation.has("stream")) {
    throw Failure(kBadUsage, "--report plots and resamples rows, which --stream does not keep");
  }
  invocation.typed_options().try_emplace("resamples", Texts{kUsualResamples});
}

std::string page_of(const Invocation& invocation, const causant_data* data,
                    const Result& analysis) {
  Json content = {
      {"version", causant_library_version()},
      {"words", invocation.words()},
      {"path", invocation.text("table")},
      {"table", parsed_with_flags(Result::of(causant_data_describe, data), invocation.catalog())},
      {"analysis", packed_analysis(invocation, data, analysis)}};
  for (const PlottedColumn& column : plotted_rows(data, used_columns(content.at("analysis")))) {
    content["plotted"].push_back(
        {{"name", column.name}, {"values", column.values}, {"labels", column.labels}});
  }
  std::string page = blank_page();
  return page.replace(page.find(kDataMark), kDataMark.size(), script_text(content));
}

}  // namespace cli
