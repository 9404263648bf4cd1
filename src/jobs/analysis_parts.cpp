#include "jobs/analysis_parts.hpp"

#include <algorithm>

#include "base/records.hpp"
#include "jobs/chance_edges.hpp"

namespace causant {
namespace {

// An inner method's option counts as its owner's.
bool is_listed(std::string_view key, const OptionSpecs& specs) {
  return std::ranges::count(specs, key.substr(0, key.find('.')), &OptionSpec::key) > 0;
}

}  // namespace

Options options_of_part(const Options& whole, const Settings& settings, std::string_view key,
                        const OptionSpecs& reserved, const OptionSpecs& passed) {
  Options part = settings.inner(key);
  for (const OptionSpec& spec : reserved) {
    if (!part.values.contains(spec.key)) continue;
    fail(Status::invalid_argument, "option ", in_quotes(concat(key, ".", spec.key)),
         " holds for the whole call: write ", in_quotes(spec.key));
  }
  const OptionSpecs shared = passed + common_options();
  for (const auto& entry : whole.values) {
    if (is_listed(entry.first, shared)) part.values.insert(entry);
  }
  part.cancel = whole.cancel;
  part.progress = whole.progress;
  return part;
}

std::optional<direction::Judge> judge_of(const Options& whole, const Settings& settings,
                                         const OptionSpecs& reserved) {
  const Options part = options_of_part(whole, settings, "direction", reserved);
  if (settings.text("direction") != "none")
    return direction::Judge(direction::direction_method(settings.text("direction")), part);
  const Settings checked(part, {}, "direction=none");
  return {};
}

void report_parts(const Findings& findings, const Result& screened, const Result& searched,
                  const std::vector<std::string>& other_bounds, Result& result) {
  Result table;
  set_field(table, "kind", findings, [](const Finding& each) { return std::string(each.kind); });
  set_field(table, "column", findings, [](const Finding& each) { return each.column; });
  set_field(table, "message", findings, [](const Finding& each) { return each.message; });
  result.set_records("findings", std::move(table));
  for (const Finding& finding : findings) result.warn(finding.message);

  result.set("measure", screened.at("method"));
  result.set("dependences", screened.at("pairs"));
  result.set("search", searched.at("method"));
  for (const auto& [key, value] : searched.entries()) {
    if (key != "method" && key != "settings" && !result.find(key)) result.set(key, value);
  }
  std::vector<std::string> bounds;
  if (searched.find("bounds")) bounds = searched.get<Grid<std::string>>("bounds").cells;
  bounds.insert(bounds.end(), other_bounds.begin(), other_bounds.end());
  result.set("bounds", std::move(bounds));
}

Result settings_used(Result used, const OptionSpecs& own, const Result& screened,
                     const Result& searched) {
  const OptionSpecs unprefixed = own + common_options();
  used.set("search", searched.at("method"));
  for (const auto& [key, value] : searched.get<ResultPtr>("settings")->entries()) {
    // The search may have been given all knowledge as one handle.
    if (key != "knowledge") used.set(is_listed(key, unprefixed) ? key : "search." + key, value);
  }
  for (const auto& [key, value] : screened.get<ResultPtr>("settings")->entries()) {
    if (!used.find(key)) used.set("measure." + key, value);
  }
  return used;
}

void warn_as_parts(const Result& screened, const Result& searched, bool tests_pairs,
                   Result& result) {
  for (const Result* part : {&screened, &searched}) {
    for (const std::string& warning : part->warnings()) result.warn(warning);
  }
  const Result& edges = *searched.get<Records>("edges").fields;
  if (tests_pairs && edges.find("p_value"))
    warn_of_chance_edges(*screened.get<Records>("pairs").fields, edges, result);
}

}  // namespace causant
