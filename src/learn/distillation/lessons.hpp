// What a teacher says about each row: soft labels.
#pragma once

#include "learn/predictors/predictor.hpp"

namespace causant::predictors {

struct Lessons {
  Targets targets;  // Only its names and classes.
  // The probability of each class, or each target's number. A row without a lesson is NaN.
  Matrix values;

  bool covers(std::size_t row) const { return !std::isnan(values(row, 0)); }

  // Leaves out these classes, and makes each row's probabilities proportional to p^(1/temperature),
  // which is the softmax of the teacher's scores over the temperature.
  void soften(double temperature, const std::vector<std::string>& universum);
};

// As text, or as numbers.
bool is_listed(const std::string& label, const std::vector<std::string>& labels);

// The teacher's predictions on the rows of `seen` in which its columns are complete.
Lessons lessons_from(const Predictor& teacher, const Table& seen, const Context& context);

// The user's own. `y` is from as_targets(), and may be empty. Probabilities are in columns named
// for their classes or, without names, in the order of y's classes; for two, one column may give
// the second's.
Lessons lessons_in(const Table& soft_labels, const Table& y, bool are_classes);

}  // namespace causant::predictors
