#include <thread>

#include "handles.hpp"

namespace {

class CStopping : public testing::Test {
 protected:
  testing::AssertionResult ends_with(int32_t status) {
    Result result;
    return gives(status, "", causant_dependence_test, x, y, nullptr, "hsic", options, result.out());
  }

  Data x = data_of({scattered(2000, 2)});
  Data y = data_of({scattered(2000, 3)});
  // Minutes of work, unless it is stopped.
  Options options = options_of("permutations=10000000 threads=2");
};

TEST_F(CStopping, TokenStopsACallFromAnotherThreadAndServesAgain) {
  Cancel cancel;
  ASSERT_TRUE(succeeds(causant_cancel_create, cancel.out()));
  ASSERT_TRUE(succeeds(causant_options_set_cancel, options, cancel));
  {
    const std::jthread other([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      causant_cancel_set(cancel);
    });
    EXPECT_TRUE(ends_with(CAUSANT_CANCELLED));
  }
  ASSERT_TRUE(succeeds(causant_options_set_integer, options, "permutations", 9));
  EXPECT_TRUE(ends_with(CAUSANT_CANCELLED));
  causant_cancel_reset(cancel);
  cancel.reset();
  EXPECT_TRUE(ends_with(CAUSANT_OK));
}

struct Reports {
  std::size_t most;
  Values fractions;
  std::thread::id caller = std::this_thread::get_id();
};

int32_t record(void* user, const char* stage, double fraction) {
  auto& reports = *static_cast<Reports*>(user);
  EXPECT_EQ(std::this_thread::get_id(), reports.caller);
  EXPECT_STRNE(stage, "");
  EXPECT_TRUE(fraction >= 0 && fraction <= 1) << fraction;
  reports.fractions.push_back(fraction);
  return reports.fractions.size() >= reports.most;
}

TEST_F(CStopping, CallbackStopsACallAndIsNotCalledAgain) {
  Reports reports{3};
  ASSERT_TRUE(succeeds(causant_options_set_progress, options, record, &reports, nullptr));
  EXPECT_TRUE(ends_with(CAUSANT_CANCELLED));
  EXPECT_EQ(reports.fractions.size(), 3);
}

TEST_F(CStopping, ReleasesTheUserOfACallbackThatIsReplaced) {
  const auto release = [](void* user) { ++static_cast<Reports*>(user)->most; };
  Reports reports{0};
  EXPECT_TRUE(gives(CAUSANT_INVALID_ARGUMENT, "options is NULL", causant_options_set_progress,
                    nullptr, record, &reports, release));
  ASSERT_TRUE(succeeds(causant_options_set_progress, options, record, &reports, release));
  EXPECT_EQ(reports.most, 0);
  ASSERT_TRUE(succeeds(causant_options_set_progress, options, nullptr, nullptr, nullptr));
  EXPECT_EQ(reports.most, 1);
}

TEST_F(CStopping, WatchingChangesNoResult) {
  ASSERT_TRUE(succeeds(causant_options_parse, options, "permutations=1999 threads=1"));
  const std::string unwatched = tested(x, y, options);
  Reports reports{SIZE_MAX};
  ASSERT_TRUE(succeeds(causant_options_set_progress, options, record, &reports, nullptr));
  EXPECT_EQ(tested(x, y, options), unwatched);
  EXPECT_FALSE(reports.fractions.empty());
}

}  // namespace
