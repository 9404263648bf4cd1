// Runs scripts of C calls. README.md gives their form.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "handles.hpp"

namespace fuzz {

class Session {
 public:
  // The word `$` stands for `input`.
  explicit Session(std::string_view input = {}) : input_(input) {}

  static const Session& fixtures();

  // Whether the first statement succeeded.
  bool run(std::string_view script);
  // The last buffer that a statement named.
  std::string bytes;

  // For a function, which takes its arguments from the statement in order.
  std::string next_word();
  // A session's own handles come first. The fixtures are shared, and so cannot be changed.
  void* find(const std::string& name, std::string_view noun, bool is_read_only) const;
  // All the words that remain.
  const causant_options* options();
  void keep(std::string_view noun, std::shared_ptr<void> handle);
  // Holds an argument until the statement ends.
  template <class T>
  T* hold(std::vector<T> values) {
    const auto held = std::make_shared<std::vector<T>>(std::move(values));
    held_.push_back(held);
    return held->data();
  }
  // The length of the shortest list that has not been followed by its count yet, or -1.
  int64_t count = -1;

 private:
  struct Slot {
    std::string_view noun;
    std::shared_ptr<void> handle;
  };

  bool execute();
  void use(const Slot& slot) const;

  std::string_view input_;
  std::map<std::string, Slot> slots_;
  std::vector<std::string> words_;  // The last is the next.
  std::string target_;
  std::vector<std::shared_ptr<void>> held_;
};

using Function = int32_t (*)(Session&, causant_error**);
const std::map<std::string, Function>& functions();

// While one lasts, calls are cancelled after a quarter of a second of the processor's time, and the
// process aborts after twenty seconds.
class Deadline {
 public:
  Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;
  ~Deadline();
};

}  // namespace fuzz
