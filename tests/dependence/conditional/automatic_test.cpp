#include "dependence/conditional/table_test.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

// The test that `auto` runs on three columns with this many values each.
std::string chosen_for(std::size_t rows, std::size_t values, Kind kind) {
  RandomStream random(0, "automatic");
  const auto draw = [&] {
    return table_of({values_of(rows, [&](int) { return random.below(values); })}, kind);
  };
  return test_conditionally(draw(), draw(), draw(), "auto", {}).get<std::string>("chosen");
}

TEST(Automatic, CountsUnlessThereAreManyValuesOrASparseTableOfOrderedOnes) {
  EXPECT_EQ(chosen_for(625, 5, Kind::continuous), "chi_square");
  EXPECT_EQ(chosen_for(624, 5, Kind::continuous), "kci");
  EXPECT_EQ(chosen_for(100, 5, Kind::ordinal), "kci");
  EXPECT_EQ(chosen_for(100, 5, Kind::categorical), "chi_square");
  EXPECT_EQ(chosen_for(100, 4, Kind::continuous), "chi_square");
  EXPECT_EQ(chosen_for(7000, 11, Kind::continuous), "kci");
}

}  // namespace
}  // namespace causant
