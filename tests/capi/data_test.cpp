#include <array>

#include "handles.hpp"

namespace {

TEST(CData, FollowsSignedStrides) {
  const std::array<double, 6> doubles = {1, 2, 3, 4, 5, 6};
  const std::array<float, 3> floats = {0.5, 1.5, 2.5};
  const int32_t repeated = 7;
  const Data data = data_of({});
  ASSERT_TRUE(succeeds(causant_data_append_f64, data, nullptr, doubles.data(), 3, 2, 2, 1, 0));
  ASSERT_TRUE(succeeds(causant_data_append_f32, data, nullptr, &floats.back(), 3, 1, -1, 0, 0));
  ASSERT_TRUE(succeeds(causant_data_append_i32, data, nullptr, &repeated, 3, 1, 0, 0, 0));
  EXPECT_EQ(values_in(data, 1), (Values{2, 4, 6}));
  EXPECT_EQ(values_in(data, 2), (Values{2.5, 1.5, 0.5}));
  EXPECT_EQ(values_in(data, 3), (Values{7, 7, 7}));
  EXPECT_STREQ(causant_data_column_name(data, 3), "3");

  Values backwards(5, 0);
  ASSERT_TRUE(succeeds(causant_data_values, data, 0, &backwards.back(), -2));
  EXPECT_EQ(backwards, (Values{5, 0, 3, 0, 1}));
}

TEST(CData, LabelsReadBackWhateverTheirCodes) {
  const std::array<const char*, 2> labels = {"small", "large"};
  const std::array<int32_t, 3> codes = {0, -1, 1};
  const std::array<const char*, 3> cells = {"small", nullptr, "large"};
  const Data data = data_of({});
  ASSERT_TRUE(succeeds(causant_data_append_labels, data, "coded", codes.data(), 3, 1, labels.data(),
                       2, CAUSANT_KIND_CATEGORICAL));
  ASSERT_TRUE(succeeds(causant_data_append_text, data, "text", cells.data(), 3));
  for (const int column : {0, 1}) {
    const Values values = values_in(data, column);
    EXPECT_EQ(causant_data_column_kind(data, column), CAUSANT_KIND_CATEGORICAL);
    EXPECT_STREQ(causant_data_label(data, column, values[0]), "small");
    EXPECT_TRUE(std::isnan(values[1]));
    EXPECT_STREQ(causant_data_label(data, column, values[2]), "large");
  }
}

TEST(CData, LargeIntegersAreNeverJoinedByRounding) {
  const std::array<int64_t, 2> keys = {1LL << 53, (1LL << 53) + 1};
  const Data data = data_of({});
  EXPECT_TRUE(gives(CAUSANT_BAD_DATA, "row 1", causant_data_append_i64, data, nullptr, keys.data(),
                    2, 1, 1, 0, CAUSANT_KIND_CONTINUOUS));
  ASSERT_TRUE(succeeds(causant_data_append_i64, data, nullptr, keys.data(), 2, 1, 1, 0,
                       CAUSANT_KIND_CATEGORICAL));
  EXPECT_EQ(causant_data_label_count(data, 0), 2);
}

TEST(CData, RefusedAppendChangesNothing) {
  const Values values = {1, 2, 3, 4};
  const std::array<const char*, 2> names = {"new", "0"};
  const std::array<int32_t, 2> codes = {0, 2};
  const Data data = data_of({{5, 6}});
  const auto append = causant_data_append_f64;
  EXPECT_TRUE(
      gives(CAUSANT_BAD_DATA, "has 3 rows", append, data, nullptr, values.data(), 3, 1, 1, 0, 0));
  EXPECT_TRUE(
      gives(CAUSANT_BAD_DATA, "'0'", append, data, names.data(), values.data(), 2, 2, 1, 2, 0));
  EXPECT_TRUE(is_invalid("rows", append, data, nullptr, values.data(), -1, 1, 1, 0, 0));
  EXPECT_TRUE(is_invalid("kind", append, data, nullptr, values.data(), 2, 1, 1, 0, 3));
  EXPECT_TRUE(is_invalid("values is NULL", append, data, nullptr, nullptr, 2, 1, 1, 0, 0));
  EXPECT_TRUE(gives(CAUSANT_BAD_DATA, "row 1, column 'c' has code 2", causant_data_append_labels,
                    data, "c", codes.data(), 2, 1, names.data(), 2, CAUSANT_KIND_ORDINAL));
  EXPECT_EQ(causant_data_column_count(data), 1);
  EXPECT_TRUE(succeeds(append, data, names.data(), values.data(), 2, 1, 1, 0, 0));
}

TEST(CData, BadIndicesAreAnsweredNotFollowed) {
  const Data data = data_of({{1, 2}});
  Values values(2);
  Data selected;
  for (const int64_t index : {int64_t{-1}, int64_t{2}, INT64_MAX, INT64_MIN}) {
    EXPECT_EQ(causant_data_column_name(data, index), nullptr);
    EXPECT_EQ(causant_data_column_kind(data, index), -1);
    EXPECT_EQ(causant_data_label(data, 0, index), nullptr);
    EXPECT_EQ(causant_data_line(data, index), 0);
    EXPECT_TRUE(is_invalid("column is", causant_data_values, data, index, values.data(), 1));
    EXPECT_TRUE(is_invalid("position", causant_data_select, data, &index, 1, selected.out()));
  }
}

TEST(CData, DerivedTablesOutliveTheirSource) {
  Data data = data_of({{1, 2}, {0, 4}});
  const int64_t second = 1;
  Data selected;
  Data declared;
  ASSERT_TRUE(succeeds(causant_data_select, data, &second, 1, selected.out()));
  ASSERT_TRUE(
      succeeds(causant_data_declare, data, options_of("na=1=0 categorical=0"), declared.out()));
  data.reset();
  EXPECT_EQ(values_in(selected, 0), (Values{0, 4}));
  EXPECT_EQ(causant_data_column_kind(declared, 0), CAUSANT_KIND_CATEGORICAL);
  EXPECT_TRUE(std::isnan(values_in(declared, 1)[0]));
}

TEST(COptions, OptionsRememberNothingOfEarlierData) {
  const Values values = scattered(100, 2);
  const Data x = data_of({values});
  const Data y = data_of({scattered(100, 3)});
  const Options options = options_of("seed=5 permutations=99");
  const std::string first = tested(x, y, options);
  EXPECT_NE(tested(data_of({scattered(70, 5)}), data_of({scattered(70, 7)}), options), first);
  EXPECT_EQ(tested(x, y, options), first);
  EXPECT_EQ(values_in(x, 0), values);
}

}  // namespace
