#include <thread>

#include "handles.hpp"

namespace {

struct Calls {
  std::thread::id caller = std::this_thread::get_id();
  bool left_the_thread = false;
  int32_t answer = 0;
};

int32_t inner_product(void* user, const double* a, int64_t a_rows, const double* b, int64_t b_rows,
                      int64_t columns, double* tile) {
  Calls& calls = *static_cast<Calls*>(user);
  if (std::this_thread::get_id() != calls.caller) calls.left_the_thread = true;
  for (int64_t j = 0; j < b_rows; ++j) {
    for (int64_t i = 0; i < a_rows; ++i) {
      tile[i + j * a_rows] = 0;
      for (int64_t k = 0; k < columns; ++k)
        tile[i + j * a_rows] += a[i + k * a_rows] * b[j + k * b_rows];
    }
  }
  return calls.answer;
}

TEST(CKernel, ACallbackServesAMeasureOnTheCallingThread) {
  const auto x = data_of({scattered(700, 2), scattered(700, 3)});
  const auto y = data_of({scattered(700, 5)});
  Calls calls;
  causant_kernel* kernel = nullptr;
  causant_options* options = nullptr;
  ASSERT_TRUE(succeeds(causant_kernel_from_callback, inner_product, &calls, nullptr, &kernel));
  ASSERT_TRUE(succeeds(causant_options_create, &options));
  ASSERT_TRUE(succeeds(causant_options_parse, options, "kernel=linear threads=4"));
  const auto hsic = [&] {
    Result result;
    double value = 0;
    EXPECT_TRUE(succeeds(causant_dependence_measure, x, y, nullptr, "hsic", options, result.out()));
    EXPECT_TRUE(succeeds(causant_result_real, result, "value", &value));
    return value;
  };
  const double expected = hsic();
  ASSERT_TRUE(succeeds(causant_options_set_kernel, options, "kernel", kernel));
  causant_kernel_free(kernel);
  EXPECT_NEAR(hsic() / expected, 1, 1e-8);
  EXPECT_FALSE(calls.left_the_thread);

  calls.answer = 7;
  Result none;
  EXPECT_EQ(causant_dependence_measure(x, y, nullptr, "hsic", options, none.out(), nullptr),
            CAUSANT_CANCELLED);
  causant_options_free(options);
}

TEST(CKernel, OutputsFollowTheirStrides) {
  const auto x = data_of({{1, 2, 3}});
  const auto y = data_of({{10, 20}});
  causant_kernel* kernel = nullptr;
  ASSERT_TRUE(succeeds(causant_kernel_create, "linear", nullptr, &kernel));
  Values cells(6);
  ASSERT_TRUE(succeeds(causant_kernel_gram, kernel, x, y, nullptr, &cells[4], -2, 1));
  EXPECT_EQ(cells, (Values{30, 60, 20, 40, 10, 20}));
  Values by_columns(6);
  ASSERT_TRUE(succeeds(causant_kernel_features, kernel, x, 2, nullptr, cells.data(), 2, 1));
  ASSERT_TRUE(succeeds(causant_kernel_features, kernel, x, 2, nullptr, by_columns.data(), 1, 3));
  for (std::size_t k = 0; k < 6; ++k) EXPECT_EQ(cells[k], by_columns[k / 2 + 3 * (k % 2)]);
  EXPECT_EQ(causant_kernel_gram(kernel, x, y, nullptr, nullptr, 1, 3, nullptr),
            CAUSANT_INVALID_ARGUMENT);
  EXPECT_EQ(causant_kernel_features(kernel, x, 0, nullptr, cells.data(), 1, 3, nullptr),
            CAUSANT_INVALID_ARGUMENT);
  causant_kernel_free(kernel);
}

}  // namespace

TEST(CKernel, ReleasesItsUserOnceWhenTheLastHolderIsFreed) {
  const auto release = [](void* user) { ++static_cast<Calls*>(user)->answer; };
  Calls calls;
  EXPECT_TRUE(gives(CAUSANT_INVALID_ARGUMENT, "is NULL", causant_kernel_from_callback,
                    inner_product, &calls, release, nullptr));
  causant_kernel* kernel = nullptr;
  ASSERT_TRUE(succeeds(causant_kernel_from_callback, inner_product, &calls, release, &kernel));
  Options options = options_of("");
  ASSERT_TRUE(succeeds(causant_options_set_kernel, options, "kernel", kernel));
  causant_kernel_free(kernel);
  EXPECT_EQ(calls.answer, 0);
  options.reset();
  EXPECT_EQ(calls.answer, 1);
}
