// What each method of prediction is given, what it gives back, and the table of them.
#pragma once

#include "base/method.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "learn/inputs.hpp"

namespace causant::predictors {

// What is predicted: one or more numbers, or the classes of one column.
struct Targets {
  std::vector<std::string> names;
  std::vector<std::string> classes;  // Empty for regression.
  // Learners see (number - centre) / unit. One for each output.
  std::vector<double> centres;
  std::vector<double> units;

  bool are_classes() const { return !classes.empty(); }
  std::size_t outputs() const { return are_classes() ? classes.size() : names.size(); }
};

// Rows with no missing cell.
struct Examples {
  Table x;
  Targets targets;
  Matrix y;               // Numbers, or the probability of each class.
  Array<double> weights;  // Positive, and of a few distinct values.

  // Sorted, so that random draws do not depend on the order of the rows or of the columns.
  Examples in_order() const;
  // The weighted mean of each column of y.
  std::vector<double> means() const;
};

// From a learner's scores to the probabilities of classes.
enum class Link {
  softmax,
  nearest,  // The nearest point whose coordinates are probabilities.
};
void to_probabilities(View scores, Link link);

class Learner {
 public:
  virtual ~Learner() = default;
  virtual const Inputs& inputs() const = 0;
  // A column for each output. The table is matched, with no missing cell.
  virtual Matrix scores(const Table& matched, const Context& context) const = 0;
  // Of each row's score, or of a new observation there. Only a Gaussian process has one.
  virtual Matrix variance(const Table& matched, bool with_noise, const Context& context) const;
  virtual Fields save() const = 0;
};
using LearnerPtr = std::unique_ptr<const Learner>;

enum class Tasks { both, regression, classes };

struct PredictorMethod : MethodInfo {
  Tasks tasks;
  Link link;
  // Adds what it found out to the description.
  LearnerPtr (*fit)(const Examples& examples, const Settings& settings, const Context& context,
                    Result& description);
  LearnerPtr (*load)(const Fields& saved, std::size_t outputs);
};

const std::vector<PredictorMethod>& methods();
// An empty name is the first.
const PredictorMethod& method_of_name(std::string_view name);

PredictorMethod ridge_method();
PredictorMethod gaussian_process_method();
PredictorMethod logistic_method();
PredictorMethod forest_method();
PredictorMethod boosting_method();
PredictorMethod network_method();

}  // namespace causant::predictors
