// What every direction method shares: the pairs that it must not decide, and the decision.
#pragma once

#include "base/table.hpp"
#include "causal/direction/finder.hpp"

namespace causant::direction {

struct Verdict {
  double score = 0;
  double probability = 0.5;      // NaN if the method gives none.
  const char* reason = nullptr;  // Why it is undecided, if it is.
  std::size_t rows = 0;
  Result details;

  // "undecided", or one of the two names.
  const char* decision(const char* positive = "x_causes_y",
                       const char* negative = "y_causes_x") const;
  // Keys: score, probability, decision, reason, n, then the method's own.
  void write(Result& result, const char* decision) const;
};

// threshold.
OptionSpecs decision_options();

// With an `obstacle`, the score shrinks to within 0.05 of zero and keeps its sign.
Verdict verdict_of(Finding finding, const char* obstacle, Scores scores, std::size_t rows,
                   const Settings& settings);
// Looks for an obstacle, then asks the finder if there is anything to ask.
Verdict verdict_on(const Pair& pair, const Finder& finder, Scores scores, const Settings& settings,
                   const Context& context);

class Judge {
 public:
  static constexpr double kBytesPerRow = 320;

  // `options` are checked against the method's, the decision's and those of the `call`.
  Judge(const DirectionMethod& method, const Options& options, const OptionSpecs& call = {});
  // With a finder that is already made.
  Judge(const DirectionMethod& method, Finder finder, const Options& options);

  // Why the method cannot take this column; empty if it can.
  std::string objection(const Column& column) const;
  // The table holds x and y, with no missing cell and none that the method objects to.
  Verdict operator()(const Table& table, const Context& context) const;

  const std::string& method() const { return method_.name; }
  const Settings& settings() const { return settings_; }

 private:
  DirectionMethod method_;
  Settings settings_;
  Finder finder_;
};

// An empty name is the default method.
const DirectionMethod& direction_method(std::string_view name);

void warn_of_constants(const Table& table, Result& result);

}  // namespace causant::direction
