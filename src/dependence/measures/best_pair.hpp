// A measure that takes the best of several settings. Each permutation chooses afresh, so the choice
// does not bias a test.
#pragma once

#include "dependence/measure.hpp"

namespace causant {

// One variable under each setting.
struct Candidates final : Variable {
  std::vector<std::unique_ptr<Variable>> each;
  Table table;

  double bytes() const override;
};

class BestPair : public Pair {
 public:
  struct Entry {
    std::unique_ptr<Pair> pair;
    double handicap = 0;  // Taken off its score.
  };

  BestPair(const Candidates& x, const Candidates& y, std::vector<Entry> entries);

  double value() const override { return entries_[best_].pair->value(); }
  double effect() const override { return entries_[best_].pair->effect(); }
  double score() const override { return entries_[best_].pair->score() - entries_[best_].handicap; }
  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const override;
  std::size_t batch_size() const override { return entries_[0].pair->batch_size(); }
  void describe(Result& details) const override;

 protected:
  std::vector<Entry> entries_;

 private:
  const Candidates& x_;
  const Candidates& y_;
  std::size_t best_ = 0;
};

}  // namespace causant
