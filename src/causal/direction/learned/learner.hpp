// The table of methods that learn to label pairs.
#pragma once

#include <memory>

#include "base/method.hpp"
#include "base/model/fields.hpp"
#include "causal/direction/learned/examples.hpp"

namespace causant::direction {

// What one method has learned. Immutable. Pairs have no constant variable.
class Learned {
 public:
  virtual ~Learned() = default;

  // For each label, in the order of Relation. Swapping the variables swaps the first two exactly.
  virtual std::vector<double> probabilities(const Pair& pair, const Context& context) const = 0;
  // The numbers that stand for the pair, on which it decides.
  virtual std::vector<double> features(const Pair& pair, const Context& context) const = 0;
  virtual Fields save() const = 0;
};

struct Learner : MethodInfo {
  // Whether it reads a long pair in blocks of kBlockRows, the size that it is trained on.
  bool reads_blocks;
  std::unique_ptr<Learned> (*train)(const Examples&, const Settings&, const Context&);
  std::unique_ptr<Learned> (*load)(const Fields& saved, std::size_t labels);
  Examples (*synthesize)(const Settings&, const Context&) = synthetic_examples;
};

inline constexpr std::size_t kBlockRows = 1500;

// The first is the default.
const std::vector<Learner>& learners();

Learner evidence_learner();
Learner rcc_learner();
Learner ncc_learner();
Learner rcc_graph_learner();

}  // namespace causant::direction
