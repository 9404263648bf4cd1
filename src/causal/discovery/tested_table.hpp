// The independences of a table, as judged by the test that a search's option `test` names.
#pragma once

#include <algorithm>

#include "causal/discovery/independences.hpp"
#include "dependence/conditional/table_test.hpp"
#include "dependence/null/permutation.hpp"

namespace causant {

class TestedTable final : public Independences {
 public:
  TestedTable(const Table& table, const Settings& search_settings, const Context& context,
              std::optional<double> cache_bytes = {})
      : table_(table),
        method_(test_named(search_settings.text("test"))),
        settings_(search_settings.inner("test"), method_.options, concat("test ", method_.name)),
        test_(table, method_, settings_, context, cache_bytes) {}

  Verdict test(Node x, Node y, Columns given, const Context& context) const override {
    const Verdict verdict = test_.run({&x, 1}, {&y, 1}, given, context);
    // It takes no rows to know that a constant is independent of everything.
    if (verdict.lacks_rows() && (table_[x].constant || table_[y].constant)) {
      return {.rows = verdict.rows};
    }
    return verdict;
  }
  bool shares_work_by_set() const override { return test_.shares_work_by_set(); }

  const Caveats& caveats() const { return test_.caveats(); }

  // Refuses a level below every p-value that the test can give: it would remove every edge.
  void require_level(double alpha) const {
    if (std::ranges::count(method_.options, "permutations", &OptionSpec::key) == 0) return;
    const std::size_t most = PermutationCount::of(settings_).most;
    if (1.0 / (most + 1) <= alpha) return;
    fail(Status::invalid_argument, "option 'alpha' is ", alpha, ", but the p-values of ",
         method_.name, " cannot fall below 1/", most + 1,
         ", so every edge would be removed; raise alpha, or set test.permutations to at least "
         "1/alpha");
  }

  // Writes the test's options as `test.key`.
  void describe_settings(Result& search_settings) const {
    Result own;
    settings_.describe(own);
    for (const auto& [key, value] : own.entries()) search_settings.set("test." + key, value);
  }

 private:
  static const ConditionalMethod& test_named(std::string_view name) {
    if (const ConditionalMethod* row = find_conditional(name)) return *row;
    const std::vector<std::string> known = method_names(conditional_methods());
    fail(Status::invalid_argument, "option 'test': there is no conditional test ", in_quotes(name),
         "; the nearest is ", in_quotes(nearest_name(name, known)), " (known: ", join(known, ", "),
         ")");
  }

  Table table_;
  const ConditionalMethod& method_;
  Settings settings_;
  TableTest test_;
};

}  // namespace causant
