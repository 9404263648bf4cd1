// A conditional test whose null moves the rows of X.
#pragma once

#include "base/result.hpp"
#include "dependence/conditional/conditional_test.hpp"
#include "dependence/null/permutation.hpp"

namespace causant {

class PermutedTest : public ConditionalTest {
 public:
  // The settings hold permutation_options().
  PermutedTest(Table table, Settings settings)
      : settings_(std::move(settings)), table_(std::move(table)) {}

  Verdict run(Columns x, Columns y, Columns z, const Context& context, Result* details) const final;
  Verdict value(Columns x, Columns y, Columns z, const Context& context,
                Result* details) const final;

 protected:
  // The statistic when each row takes the X of its partner.
  using Statistic = std::function<std::vector<double>(std::span<const Pairing>)>;

  virtual Statistic statistic(const Table& x, const Table& y, const Table& z,
                              const Context& context, Result& details) const = 0;
  // Rows move only among those that are equal in these columns.
  virtual Table groups(const Table& /*z*/) const { return {}; }

  Settings settings_;

 private:
  Verdict evaluate(Columns x, Columns y, Columns z, bool permutes, const Context& context,
                   Result* details) const;

  Table table_;
};

}  // namespace causant
