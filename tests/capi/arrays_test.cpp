#include <array>
#include <cstring>

#include "handles.hpp"

namespace {

constexpr std::array<double, 6> kX = {0, 1, 3, 7, 8, 12};
constexpr std::array<double, 6> kY = {5, 1, 0, 2, 9, 4};

int32_t measure(const double* x, const char* options, double* value, char* message, int64_t size) {
  return causant_arrays_measure(x, 1, kY.data(), 1, nullptr, 0, 6, "dcor", options, value, message,
                                size);
}

TEST(CArrays, MeasureNeedsNoHandle) {
  double value = 0;
  std::array<char, 8> message = {'x'};
  ASSERT_EQ(measure(kX.data(), nullptr, &value, message.data(), message.size()), CAUSANT_OK);
  EXPECT_NEAR(value, 0.571025669751, 1e-11);
  EXPECT_STREQ(message.data(), "");
  EXPECT_EQ(measure(kX.data(), nullptr, nullptr, nullptr, 0), CAUSANT_OK);
}

TEST(CArrays, TestEqualsTheFormWithHandles) {
  const Values x = scattered(80, 2);
  const Values y = scattered(80, 3);
  const std::vector<Values> z = {scattered(80, 5), scattered(80, 7)};
  Values given = z[0];
  given.insert(given.end(), z[1].begin(), z[1].end());
  double statistic = 0;
  double p_value = 0;
  ASSERT_EQ(causant_arrays_test(x.data(), 1, y.data(), 1, given.data(), 2, 80, "fisher_z", "seed=1",
                                &statistic, &p_value, nullptr, 0),
            CAUSANT_OK);
  Result result;
  ASSERT_TRUE(succeeds(causant_dependence_test, data_of({x}), data_of({y}), data_of(z), "fisher_z",
                       nullptr, result.out()));
  for (const auto& [key, value] : {std::pair("statistic", statistic), {"p_value", p_value}}) {
    double expected = 0;
    ASSERT_TRUE(succeeds(causant_result_real, result, key, &expected));
    EXPECT_EQ(value, expected) << key;
  }
}

TEST(CArrays, TwoSampleEqualsTheFormWithHandles) {
  double statistic = 0;
  ASSERT_EQ(causant_arrays_two_sample(kX.data(), 3, kY.data(), 2, 2, "energy", nullptr, &statistic,
                                      nullptr, nullptr, 0),
            CAUSANT_OK);
  const Data x = data_of({{0, 1, 3}, {7, 8, 12}});
  const Data y = data_of({{5, 1}, {0, 2}});
  std::array<const causant_data*, 2> samples = {x, y};
  Result result;
  ASSERT_TRUE(succeeds(causant_samples_test, samples.data(), 2, "energy", nullptr, result.out()));
  double expected = 0;
  ASSERT_TRUE(succeeds(causant_result_real, result, "statistic", &expected));
  EXPECT_EQ(statistic, expected);
  samples[1] = nullptr;
  EXPECT_TRUE(is_invalid("samples[1] is NULL", causant_samples_witness, samples.data(), 2, nullptr,
                         nullptr, nullptr, result.out()));
}

TEST(CArrays, FailureWritesNaNAndNoMoreOfTheMessageThanFits) {
  double value = 0;
  std::array<char, 100> message{};
  EXPECT_EQ(measure(kX.data(), "sed=1", &value, message.data(), 100), CAUSANT_INVALID_ARGUMENT);
  EXPECT_TRUE(std::isnan(value));
  EXPECT_NE(std::strstr(message.data(), "the nearest is 'seed'"), nullptr) << message.data();

  message.fill('#');
  EXPECT_EQ(measure(nullptr, nullptr, &value, message.data(), 5), CAUSANT_INVALID_ARGUMENT);
  EXPECT_EQ(std::strlen(message.data()), 4);
  EXPECT_EQ(message[5], '#');
}

TEST(CArrays, SuccessWritesTheWarnings) {
  const Values constant(6, 0.1);
  double value = 1;
  std::array<char, 200> message{};
  ASSERT_EQ(measure(constant.data(), nullptr, &value, message.data(), message.size()), CAUSANT_OK);
  EXPECT_EQ(value, 0);
  EXPECT_NE(std::strstr(message.data(), "constant"), nullptr) << message.data();
}

}  // namespace
