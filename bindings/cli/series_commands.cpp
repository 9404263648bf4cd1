// The commands that test time series.
#include "format.hpp"
#include "invocation.hpp"
#include "reports.hpp"

namespace cli {
namespace {

// The columns that a command names, read from its table.
class Series {
 public:
  Series(const Invocation& invocation, const Texts& parameters) : invocation_(invocation) {
    for (const char* key : {"time", "group"}) {
      for (const std::string& name : invocation.typed_option(key)) {
        std::erase(index_, name);
        index_.push_back(name);
      }
    }
    data_ = invocation.read_variables(parameters, index_);
  }

  // Each is null if it was not given.
  Data variable(const std::string& parameter) const { return select(invocation_.texts(parameter)); }
  Data index() const { return select(index_); }

 private:
  Data select(const Texts& names) const {
    return names.empty() ? nullptr : select_columns(data_.get(), names);
  }

  const Invocation& invocation_;
  Texts index_;
  Data data_;
};

void granger(Invocation& invocation) {
  const Series series(invocation, {"x", "y", "given"});
  invocation.print(Result::of(causant_series_granger, series.variable("x").get(),
                              series.variable("y").get(), series.variable("given").get(),
                              series.index().get(), invocation.method(),
                              invocation.options().get()));
}

std::string lag_report(const Result& result) {
  const Result lags = result.inner("by_lag");
  std::vector<TextColumn> columns;
  for (const std::string& key : lags.keys()) {
    columns.push_back({key, {}, true});
    for (const double value : lags.reals(key))
      columns.back().cells.push_back(number_text(value, 3));
  }
  return value_report(result) + "\n" + aligned(columns) + "\n" +
         paragraph(
             "  ",
             "At a positive lag x comes before y. q_value allows for all the lags tested, and "
             "the least is the p_value above.",
             2);
}

void series_test(Invocation& invocation) {
  const Series series(invocation, {"x", "y"});
  const Result result =
      Result::of(causant_series_test, series.variable("x").get(), series.variable("y").get(),
                 series.index().get(), invocation.method(), invocation.options().get());
  invocation.print(result, [&] { return lag_report(result); });
}

}  // namespace

Commands series_commands() {
  return {
      {"granger",
       "Test whether the past of one series helps to predict another",
       {"causant granger auto_mpg.csv --x weight --y mpg --group origin --lags 2"},
       {table_parameter(),
        method_parameter({"granger_test"}, "The test; linear unless set"),
        json_parameter(),
        {"--x", Parameter::kColumns, "The cause", true},
        {"--y", Parameter::kColumns, "The effect", true},
        {"--given", Parameter::kColumns, "Other series, whose past is conditioned on"}},
       granger},
      {"series-test",
       "Test two autocorrelated series for independence, lag by lag",
       {"causant series-test auto_mpg.csv --x weight --y mpg --lags 2"},
       {table_parameter(),
        method_parameter({"series_test"}, "The test; kernel unless set"),
        json_parameter(),
        {"--x", Parameter::kColumns, "The first series", true},
        {"--y", Parameter::kColumns, "The second series", true}},
       series_test},
  };
}

}  // namespace cli
