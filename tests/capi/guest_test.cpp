// The library leaves its host's process as it found it.
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <filesystem>
#include <thread>

#include "handles.hpp"

namespace {

std::ptrdiff_t thread_count() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

// Large enough for worker threads and for BLAS.
std::string screened(const char* options) {
  const Data data = data_of({scattered(3000, 2), scattered(3000, 3), scattered(3000, 5),
                             scattered(3000, 7), scattered(3000, 11)});
  Result result;
  EXPECT_TRUE(succeeds(causant_dependence_screen, data, "hsic", options_of(options), result.out()));
  return json_of(result);
}

TEST(CGuest, NoThreadIsStartedByLoadingOrLeftByACall) {
  EXPECT_EQ(thread_count(), 1);
  screened("threads=4");
  // The kernel lists a joined thread for a moment longer.
  for (int wait = 0; wait < 100 && thread_count() > 1; ++wait) usleep(10000);
  EXPECT_EQ(thread_count(), 1);
}

TEST(CGuest, ChildForkedBetweenCallsGetsTheSameResult) {
  const std::string before = screened("threads=2");
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(screened("threads=2") == before ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

TEST(CGuest, HostsFloatingPointNeitherMattersNorChanges) {
  const Data x = data_of({scattered(300, 2)});
  const Data y = data_of({scattered(300, 3)});
  const Options options = options_of("threads=2 permutations=99");
  const std::string usual = tested(x, y, options);

  std::fesetround(FE_UPWARD);
  std::feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_UNDERFLOW);
  const int traps = fegetexcept();
  const std::string unusual = tested(x, y, options);
  EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), 0);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  EXPECT_EQ(fegetexcept(), traps);
  std::fesetenv(FE_DFL_ENV);
  EXPECT_EQ(unusual, usual);
}

TEST(CGuest, ThreadsMayShareDataAndOptions) {
  const Data x = data_of({scattered(2000, 2)});
  const Data y = data_of({scattered(2000, 3)});
  const Options options = options_of("permutations=49");
  std::vector<std::string> results(4);
  std::vector<std::jthread> callers;
  callers.reserve(results.size());
  for (std::string& result : results) callers.emplace_back([&] { result = tested(x, y, options); });
  callers.clear();
  EXPECT_EQ(results, std::vector(4, tested(x, y, options)));
}

TEST(CGuest, OptionsRememberNothingOfEarlierData) {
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
