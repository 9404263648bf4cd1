#include "base/parallel.hpp"

#include "support/tables.hpp"

namespace causant {
namespace {

TEST(Parallel, RunsEachTaskOnce) {
  const Context context(Options::from_text("threads=16"));
  std::vector<int> runs(1000);
  parallel_for(context, runs.size(), [&](std::size_t task) { ++runs[task]; });
  EXPECT_EQ(runs, std::vector<int>(1000, 1));
}

TEST(Parallel, RethrowsTheLowestFailure) {
  const Context context(Options::from_text("threads=4"));
  const auto fail_from_seven = [](std::size_t task) {
    if (task >= 7) fail(Status::numerical, "task ", task, " failed");
  };
  EXPECT_TRUE(refuses([&] { parallel_for(context, 100, fail_from_seven); }, Status::numerical,
                      "task 7 failed"));
}

TEST(Parallel, StopsWhenCancelled) {
  const auto token = std::make_shared<CancelToken>(false);
  const Context context(Options{{}, token, {}});
  std::size_t runs = 0;
  const auto cancel_at_third = [&](std::size_t) { *token = ++runs == 3; };
  EXPECT_TRUE(
      refuses([&] { parallel_for(context, 100, cancel_at_third); }, Status::cancelled, "cancel"));
  EXPECT_EQ(runs, 3U);
}

TEST(Parallel, ReportsOnlyOnTheCallingThread) {
  Options options = Options::from_text("threads=4");
  std::vector<std::thread::id> reporters;
  options.progress = [&](const char*, double) {
    reporters.push_back(std::this_thread::get_id());
    return true;
  };
  const Context context(options);
  parallel_for(
      context, 500, [](std::size_t) {}, "stage");
  ASSERT_FALSE(reporters.empty());
  EXPECT_EQ(reporters, std::vector(reporters.size(), std::this_thread::get_id()));
}

}  // namespace
}  // namespace causant
