#include "base/context.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/option_subset.hpp"
#include "base/result.hpp"

namespace causant {
namespace {

// OpenBLAS keeps a fixed number of buffers for concurrent callers, and prints past it.
constexpr std::size_t kMaxThreads = 64;
constexpr double kDefaultBudget = 2e9;

std::size_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return CPU_COUNT(&cores);
}

}  // namespace

Context::Context(const Options& options) : cancel_(options.cancel), progress_(options.progress) {
  const Settings settings = settings_among(options, common_options());
  const std::size_t threads = settings.integer("threads");
  seed_ = settings.integer("seed");
  threads_ = std::min(threads ? threads : usable_cores(), kMaxThreads);
  for (const auto& [key, value] : options.values) {
    const auto* handle = std::get_if<OptionHandle>(&value);
    if (handle && handle->calls_back) threads_ = 1;
  }
  memory_limit_ = settings.integer("memory_limit");
  drops_missing_ = settings.text("missing") == "drop";
  check_cancel();
}

void Context::throw_cancelled() { fail(Status::cancelled, "the call was cancelled"); }

void Context::report(const char* stage, double fraction) const {
  if (progress_ && std::this_thread::get_id() == caller_ && !stopped_ &&
      !progress_(stage, fraction)) {
    stopped_ = true;
  }
  check_cancel();
}

double Context::memory_budget() const { return memory_limit_ > 0 ? memory_limit_ : kDefaultBudget; }

void Context::require_memory(double bytes, std::string_view what, std::string_view remedy) const {
  if (memory_limit_ > 0 && bytes > memory_limit_) {
    fail(Status::memory_limit, what, " needs ", std::ceil(bytes), " bytes, and memory_limit is ",
         memory_limit_, "; ", remedy);
  }
}

void Context::describe(Result& settings) const {
  settings.set("seed", seed_);
  settings.set("missing", drops_missing_ ? "drop" : "error");
}

}  // namespace causant
