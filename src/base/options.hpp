// What the caller asked for, unchecked. Settings checks it against a method's row.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace causant {

// An object of a higher layer, such as a kernel, as the value of an option.
struct OptionHandle {
  std::string text;  // What stands for it in a result.
  std::shared_ptr<const void> object;
  // It runs the caller's code, so the call stays on the caller's thread.
  bool calls_back = false;
  std::string kind = "kernel";  // The noun of its C handle.
};

using OptionValue = std::variant<std::int64_t, double, std::string, std::vector<std::int64_t>,
                                 std::vector<double>, std::vector<std::string>, OptionHandle>;
using CancelToken = std::atomic<bool>;
// Returns false to stop the call.
using Progress = std::function<bool(const char* stage, double fraction)>;

struct Options {
  std::map<std::string, OptionValue, std::less<>> values;
  std::shared_ptr<const CancelToken> cancel;
  Progress progress;

  // Adds the settings in "key=value key=value". Blanks or semicolons separate them.
  void add_text(std::string_view text);
  static Options from_text(std::string_view text);
};

}  // namespace causant
