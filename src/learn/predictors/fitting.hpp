// From a caller's tables and options to a fitted predictor.
#pragma once

#include "learn/predictors/predictor.hpp"

namespace causant::predictors {

// target, targets and task, and the declarations.
OptionSpecs fit_options();

// `y` may be null if an option names the targets among the columns of x.
PredictorPtr fit(const Table& x, const Table* y, std::string_view method, const Options& options);

// The steps of that, which distillation takes too.

// The `given` table or, if that is null, the columns that the option `key` names, which leave x.
Table take_columns(Table& x, const Table* given, const Settings& settings, std::string_view key);
Table take_targets(Table& x, const Table* y, const Settings& settings);

// Whether the option `task`, the method and the kind of y, which may be empty, call for classes.
bool wants_classes(const Table& y, const PredictorMethod& method, const Settings& settings);
// One categorical column, or columns of numbers. Missing cells stay.
Table as_targets(const Table& y, bool are_classes);
// The complete rows, each with a weight of 1.
Examples examples_of(const Table& x, const Table& y, const Context& context);

// `examples.targets` needs no centres or units. The description may hold what to add to it.
PredictorPtr train(Examples examples, const PredictorMethod& method, const Settings& settings,
                   const Context& context, const Result& more = {});

}  // namespace causant::predictors
