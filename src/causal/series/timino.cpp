// TiMINo (Peters, Janzing and Schölkopf 2013). A series that causes no other is one whose
// residuals, given the others, are independent of their past and their future. Such sinks are set
// aside one by one, and where there is none the search says that it does not know.
#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "causal/functional/noise_models.hpp"
#include "causal/functional/precedence.hpp"
#include "causal/series/lag_order.hpp"
#include "causal/series/lags.hpp"
#include "causal/series/link_tests.hpp"
#include "causal/series/projection.hpp"
#include "dependence/conditional/column_residuals.hpp"
#include "dependence/measure.hpp"

namespace causant::series {
namespace {

constexpr std::size_t kFewestTiminoRows = 20;

// The series from `lags` steps after each row to as many before it.
Table shifted_table(const Window& window, std::size_t lags, const Context& context,
                    Result& description) {
  const Array<Row> with_past = window.timeline().rows_with_past(2 * lags);
  const Array<Row> rows = complete_among(with_past, window.series(), 0, 2 * lags);
  require_rows("timino", std::max(kFewestTiminoRows, window.node(2, lags + 1)), rows.size(),
               2 * lags, window.timeline());
  describe_rows(rows.size(), with_past.size(), description);
  constexpr double kBytesOfFactor = 320;
  context.require_memory(kBytesOfFactor * rows.size() * window.node(0, 2 * lags + 1), "timino",
                         "use fewer lags, series or rows");
  return lagged(window.series(), rows, 0, 2 * lags, context);
}

class SinkTest {
 public:
  SinkTest(const Window& window, const SearchInput& input, std::size_t lags, Result& description)
      : window_(window),
        context_(input.context),
        lags_(lags),
        present_(window.node(0, lags)),
        is_linear_(input.settings.text("mechanism") == "linear"),
        table_(shifted_table(window, lags, context_, description)),
        regressions_(table_, context_.memory_budget() / 8),
        variables_(table_.width()) {
    const MeasureMethod& hsic = method_named(measures(), "hsic", "measure");
    measure_ = hsic.make(Settings({}, hsic.options, hsic.name));
    parallel_for(context_, table_.width(), [&](std::size_t j) {
      if (!table_[j].constant) variables_[j] = prepared(table_.columns()[j], Side::x);
    });
  }

  // The logarithm of Bonferroni's bound over the series and shifts, which may exceed 1.
  double log_p(Node sink, const Nodes& remaining) const {
    const ColumnPtr noise = numeric_column("noise", residuals(sink, remaining));
    if (noise->constant) return HUGE_VAL;
    const std::unique_ptr<Variable> variable = prepared(noise, Side::y);
    double least = 0;
    double count = 0;
    for (Node j = 0; j < table_.width(); ++j) {
      const std::size_t series = window_.series_of(j);
      const bool is_own_effect = series == sink && j <= present_ + sink;
      if (!variables_[j] || is_own_effect || std::ranges::count(remaining, series) == 0) continue;
      const auto pair = measure_->pair(*variables_[j], *variable, nullptr, context_);
      least = std::min(least, pair->analytic_tail().log_p);
      ++count;
    }
    return least + std::log(std::max(count, 1.0));
  }

 private:
  std::unique_ptr<Variable> prepared(const ColumnPtr& column, Side side) const {
    return measure_->prepare(Table({column}), side, Purpose::test, context_);
  }

  // None, if the fit is exact.
  Array<double> residuals(Node sink, const Nodes& remaining) const {
    const std::size_t target = present_ + sink;
    if (table_[target].constant) return {};
    Nodes terms;
    for (const Node cause : window_.possible_causes(sink, 0, lags_)) {
      const bool remains = std::ranges::count(remaining, window_.series_of(cause)) > 0;
      if (remains && !table_[present_ + cause].constant) terms.push_back(present_ + cause);
    }
    if (!is_linear_) {
      const auto left = regressions_.residuals(target, terms, context_);
      return {left->values.cells().begin(), left->values.cells().end()};
    }
    const std::size_t last = terms.size();
    terms.push_back(target);
    Projection fit(design_matrix(table_.select(terms), context_));
    fit.take(0, last, context_);
    if (fit.is_fixed(last)) return {};
    return {fit.residuals(last).begin(), fit.residuals(last).end()};
  }

  const Window& window_;
  const Context& context_;
  std::size_t lags_;
  std::size_t present_;  // The first of its columns.
  bool is_linear_;
  Table table_;
  ColumnRegressions regressions_;
  std::unique_ptr<Measure> measure_;
  std::vector<std::unique_ptr<Variable>> variables_;
};

struct Sink {
  Node series;
  double p_value;
  Nodes earlier;  // The series that remained.
  Nodes rivals;   // Those of them that would have passed too.
};

// Last first. Leaves in `remaining` the series that it cannot order.
std::vector<Sink> find_sinks(const SinkTest& test, Nodes& remaining, const Window& window,
                             const SearchInput& input) {
  const double log_alpha = std::log(input.settings.real("alpha"));
  std::vector<Sink> sinks;
  while (!remaining.empty()) {
    const Nodes candidates = free_to_come(OrderEnd::last, remaining, window.knowledge());
    std::vector<double> log_p(candidates.size());
    const auto judge = [&](std::size_t k) { log_p[k] = test.log_p(candidates[k], remaining); };
    parallel_for(input.context, candidates.size(), judge, "ordering series");
    const std::size_t best = std::ranges::max_element(log_p) - log_p.begin();
    if (log_p[best] <= log_alpha && remaining.size() > 1) break;
    std::erase(remaining, candidates[best]);
    Sink sink{candidates[best], std::exp(std::min(log_p[best], 0.0)), remaining, {}};
    for (std::size_t k = 0; k < candidates.size(); ++k) {
      if (k != best && log_p[k] > log_alpha) sink.rivals.push_back(candidates[k]);
    }
    sinks.push_back(std::move(sink));
  }
  return sinks;
}

// Each lag of a series is one more chance of a false link from it, which the level allows for.
void add_links(const std::vector<Sink>& sinks, const Window& window, std::size_t lags,
               LinkTests& tests) {
  std::vector<Nodes> candidates(window.width());
  for (const Sink& sink : sinks) {
    for (const Node cause : window.possible_causes(sink.series, 0, lags)) {
      const std::size_t series = window.series_of(cause);
      if (series == sink.series || std::ranges::count(sink.earlier, series) > 0) {
        candidates[sink.series].push_back(cause);
      }
    }
  }
  const double alpha = tests.task().limits.alpha / (lags + 1);
  const std::vector<Nodes> parents = tests.select_parents(std::move(candidates), alpha);
  for (Node effect = 0; effect < window.width(); ++effect) {
    for (const Node cause : parents[effect]) tests.graph().set_directed(cause, effect);
  }
}

void describe_sinks(std::vector<Sink> sinks, const Nodes& undecided, const Window& window,
                    const Graph& graph, Result& description) {
  std::ranges::reverse(sinks);
  const auto name_of = [&](const Sink& sink) { return window.series()[sink.series].name; };
  set_field(description, "order", sinks, name_of);
  Result fits;
  set_field(fits, "series", sinks, name_of);
  set_field(fits, "p_value", sinks, [](const Sink& sink) { return sink.p_value; });
  description.set_records("fits", std::move(fits));
  description.set("undecided", window.names_of(undecided));
  if (!undecided.empty()) {
    description.warn(concat("no model with independent noise fits any of ",
                            join(window.names_of(undecided), ", "),
                            ", so the links into them are unknown and left out; feedback, a hidden "
                            "cause or too few lags would do this"));
  }
  for (const Sink& sink : sinks) {
    for (const Node rival : sink.rivals) {
      if (!graph.adjacent(rival, sink.series)) continue;
      description.warn(concat("the link ", graph.names()[rival], " --> ",
                              graph.names()[sink.series], " fits the other way round too"));
    }
  }
}

Graph search_timino(const SearchInput& input, Result& description, Result& settings_used) {
  const Window window(input, description);
  require_numbers(window.series(), "timino");
  const std::size_t lags =
      lag_order(window.timeline(), window.series(), input.settings, input.context, description);
  LinkTests tests(window, input, lags, lags, description, settings_used);
  Nodes remaining;
  for (Node j = 0; j < window.width(); ++j) {
    if (!window.series()[j].constant) remaining.push_back(j);
  }
  Result of_order;
  const std::vector<Sink> sinks =
      find_sinks(SinkTest(window, input, lags, of_order), remaining, window, input);
  add_links(sinks, window, lags, tests);
  tests.finish();
  for (const auto& [key, value] : of_order.entries()) description.set(key, value);
  for (const std::string& warning : of_order.warnings()) description.warn(warning);
  description.set("kind", "dag");
  describe_sinks(sinks, remaining, window, tests.graph(), description);
  window.describe_links(tests.graph(), description);
  return tests.graph();
}

}  // namespace

SearchMethod timino_method() {
  const OptionSpecs own = {
      choice_option("mechanism", {"nonlinear", "linear"}, "The regression of each series."),
      {"alpha", OptionType::real, "0.05",
       "The level of the tests of residuals, and of the links from one series to another.", 0, 1},
      {"test", OptionType::method, "auto", "The conditional test that prunes the links."}};
  return {{"timino",
           "Orders time series without feedback by the independence of their noise, or says that "
           "it cannot.",
           lag_options() + own + timeline_options()},
          search_timino,
          true};
}

}  // namespace causant::series
