// What one call shares with everything under it: seed, threads, memory, cancel and progress.
#pragma once

#include <thread>

#include "base/options.hpp"

namespace causant {

class Result;

class Context {
 public:
  // Reads the common options, and ignores the rest.
  explicit Context(const Options& options = {});
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  std::uint64_t seed() const { return seed_; }
  std::size_t threads() const { return threads_; }
  bool drops_missing() const { return drops_missing_; }

  // Throws once the call is cancelled. Cheap: call it every few milliseconds of work.
  void check_cancel() const {
    if (stopped_.load(std::memory_order_relaxed) ||
        (cancel_ && cancel_->load(std::memory_order_relaxed))) {
      throw_cancelled();
    }
  }
  // Reaches the callback only from the calling thread. Hold no lock.
  void report(const char* stage, double fraction) const;

  // The bytes that optional storage (caches, stacked factors) may take: the limit, or 2 GB.
  double memory_budget() const;
  // Refuses `what` if it needs more than the limit, naming the bytes and the `remedy`.
  void require_memory(double bytes, std::string_view what, std::string_view remedy) const;

  // Writes the common options that bear on results: not threads.
  void describe(Result& settings) const;

 private:
  friend class ParallelLoop;
  [[noreturn]] static void throw_cancelled();

  std::uint64_t seed_;
  std::size_t threads_;
  double memory_limit_;
  bool drops_missing_;
  std::shared_ptr<const CancelToken> cancel_;
  Progress progress_;
  std::thread::id caller_ = std::this_thread::get_id();
  mutable std::atomic<bool> stopped_ = false;
  // Whether a loop holds the workers, and whether one owns the progress reports.
  mutable std::atomic<bool> workers_busy_ = false;
  mutable std::atomic<bool> reporting_ = false;
};

}  // namespace causant
