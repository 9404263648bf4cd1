// Generalised distillation (Lopez-Paz, Bottou, Schölkopf and Vapnik): a student lowers
// (1 - imitation) loss(label) + imitation loss(soft label), over the rows that have each.
#pragma once

#include "learn/predictors/predictor.hpp"

namespace causant::predictors {

// Those of the call, beside fit_options() and the student's own.
OptionSpecs distillation_options();

// All but x may be null. Options may name the tables among the columns of x.
struct Classroom {
  const Table& x;
  const Table* y;
  const Table* privileged;
  const Table* soft_labels;
  const Predictor* teacher;
};

// The student, whose method is `method`.
PredictorPtr distil(const Classroom& given, std::string_view method, const Options& options);

}  // namespace causant::predictors
