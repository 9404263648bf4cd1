// A trained classifier of pairs: training, saving, loading, and its use as a direction method.
#pragma once

#include "base/model/envelope.hpp"
#include "causal/direction/finder.hpp"
#include "causal/direction/learned/learner.hpp"

namespace causant::direction {

class Classifier {
 public:
  static constexpr std::string_view kKind = "classifier";

  // Trains on `pairs`, each a table of x and y, or without any on synthetic ones. An empty method
  // is the default.
  Classifier(std::span<const Table> pairs, std::vector<Relation> labels, std::string_view method,
             const Options& options);
  explicit Classifier(const SavedModel& saved);

  const std::string& method() const { return learner_->name; }
  std::size_t label_count() const { return labels_; }
  const Learned& learned() const { return *learned_; }
  // For each label, in the order of Relation: two of them, or all four.
  std::vector<double> probabilities(const Pair& pair, const Context& context) const;
  // The score is the contrast of the first two. With four labels the details give each one's.
  Finding find(const Pair& pair, const Context& context) const;
  // The matrix `features`: one row for the pair, and one for its mirror image.
  Result features(const Table& pair, const Options& options) const;

  // Keys: method, labels, pairs, and settings, as the texts key=value.
  Result describe() const;
  SavedModel save() const;

 private:
  template <class Read>
  std::vector<double> mean_over_blocks(const Pair& pair, const Context& context,
                                       const Read& read) const;

  const Learner* learner_;
  std::size_t labels_;
  std::int64_t pairs_;
  std::vector<std::string> settings_;
  std::unique_ptr<const Learned> learned_;
};

using ClassifierPtr = std::shared_ptr<const Classifier>;

}  // namespace causant::direction
