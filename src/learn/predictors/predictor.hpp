// A fitted predictor of any method: what the handle `predictor` holds.
#pragma once

#include "base/model/envelope.hpp"
#include "learn/predictors/learner.hpp"

namespace causant::predictors {

// predict, probabilities, variance and latent_variance.
const std::vector<MethodInfo>& operations();

class Predictor {
 public:
  static constexpr const char* kKind = "predictor";

  // The description is that of the fit; the method, the columns and the targets go in front of it.
  Predictor(const PredictorMethod& method, Targets targets, LearnerPtr learner,
            const Result& description);
  explicit Predictor(const SavedModel& saved);
  SavedModel save() const;

  const Targets& targets() const { return targets_; }
  const Result& description() const { return description_; }

  // The `names` of the columns that the operation writes, and the `labels` that its values are
  // positions in, if they are. An empty operation is predict.
  Result outputs(std::string_view operation) const;
  // A row for each row of the table. With missing=drop, one with a missing cell gives NaN.
  Matrix apply(const Table& table, std::string_view operation, const Options& options) const;
  // Its two steps. The second takes no missing cell.
  Table matched(const Table& table, std::string_view argument) const;
  Matrix apply_to_matched(const Table& matched, std::string_view operation,
                          const Context& context) const;

 private:
  std::string_view checked(std::string_view operation) const;

  const PredictorMethod* method_;
  Targets targets_;
  LearnerPtr learner_;
  Result description_;
};
using PredictorPtr = std::shared_ptr<const Predictor>;

}  // namespace causant::predictors
