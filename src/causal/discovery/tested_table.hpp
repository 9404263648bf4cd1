// The independences of a table, as judged by the test that a search's option `test` names.
#pragma once

#include "causal/discovery/independences.hpp"
#include "dependence/conditional/table_test.hpp"

namespace causant {

class TestedTable final : public Independences {
 public:
  TestedTable(const Table& table, const Settings& search_settings, const Context& context)
      : method_(test_named(search_settings.text("test"))),
        settings_(search_settings.inner("test"), method_.options, concat("test ", method_.name)),
        test_(table, method_, settings_, context) {}

  Verdict test(Node x, Node y, Columns given, const Context& context) const override {
    return test_.run({&x, 1}, {&y, 1}, given, context);
  }
  bool shares_work_by_set() const override { return test_.shares_work_by_set(); }

  const Caveats& caveats() const { return test_.caveats(); }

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

  const ConditionalMethod& method_;
  Settings settings_;
  TableTest test_;
};

}  // namespace causant
