#include "base/parallel.hpp"

#include <exception>
#include <mutex>
#include <vector>

namespace causant {

class ParallelLoop {
  // Takes a flag if it is wanted and free, and gives it back.
  class Claim {
   public:
    Claim(std::atomic<bool>& flag, bool wanted)
        : flag_(flag), held_(wanted && !flag.load() && !flag.exchange(true)) {}
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() {
      if (held_) flag_ = false;
    }
    bool held() const { return held_; }

   private:
    std::atomic<bool>& flag_;
    bool held_;
  };

 public:
  ParallelLoop(const Context& context, std::size_t count,
               const std::function<void(std::size_t)>& task, const char* stage)
      : context_(context),
        count_(count),
        task_(task),
        stage_(stage),
        workers_(context.workers_busy_, count > 1 && context.threads() > 1),
        reports_(context.reporting_, stage && std::this_thread::get_id() == context.caller_) {}

  void run() {
    {
      std::vector<std::jthread> workers;
      const std::size_t wanted = workers_.held() ? std::min(context_.threads(), count_) - 1 : 0;
      try {
        while (workers.size() < wanted) workers.emplace_back([this] { work(false); });
      } catch (const std::exception&) {
        // A worker that cannot start means fewer workers.
      }
      work(reports_.held());
    }
    if (failure_) std::rethrow_exception(failure_);
    if (reports_.held()) context_.report(stage_, 1);
  }

 private:
  void work(bool reports) noexcept {
    constexpr std::size_t kReports = 200;
    std::size_t next_report = 0;
    for (std::size_t index = next_++; index < count_; index = next_++) {
      try {
        context_.check_cancel();
        if (reports && index >= next_report) {
          context_.report(stage_, static_cast<double>(index) / count_);
          next_report = index + 1 + count_ / kReports;
        }
        task_(index);
      } catch (...) {
        next_ = count_;
        const std::lock_guard lock(failure_mutex_);
        if (!failure_ || index < failed_task_) {
          failure_ = std::current_exception();
          failed_task_ = index;
        }
      }
    }
  }

  const Context& context_;
  std::size_t count_;
  const std::function<void(std::size_t)>& task_;
  const char* stage_;
  Claim workers_;
  Claim reports_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
  std::size_t failed_task_ = 0;
};

void parallel_for(const Context& context, std::size_t count,
                  const std::function<void(std::size_t)>& task, const char* stage) {
  ParallelLoop(context, count, task, stage).run();
}

}  // namespace causant
