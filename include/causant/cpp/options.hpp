// Options by key, and stopping a call (options.h, cancel.h).
#pragma once

#include <functional>

#include "causant/cpp/handle.hpp"

namespace causant {
inline namespace cpp17 {

class Cancel : public detail::Handle<causant_cancel, causant_cancel_free> {
 public:
  Cancel() : Handle(detail::value_of<causant_cancel*>(causant_cancel_create)) {}
  // From any thread, or a signal handler.
  void set() noexcept { causant_cancel_set(get()); }
  void reset() noexcept { causant_cancel_reset(get()); }
};

class Options : public detail::Handle<causant_options, causant_options_free> {
 public:
  // Returns false to stop the call. What it throws comes out of the call.
  using Progress = std::function<bool(std::string_view stage, double fraction)>;

  Options() : Handle(detail::value_of<causant_options*>(causant_options_create)) {}
  // "key=value key=value"
  Options(const char* text) : Options() { detail::call(causant_options_parse, get(), text); }
  Options(const std::string& text) : Options(detail::raw(text)) {}

  template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Options& set(const std::string& key, Number value) {
    if constexpr (std::is_same_v<Number, bool>) {
      // As text it also suits a choice such as `header`, which may be "auto".
      return set(key, value ? "yes" : "no");
    } else if constexpr (std::is_same_v<Number, char>) {
      return set(key, std::string(1, value));
    } else if constexpr (std::is_integral_v<Number>) {
      detail::require(value <= 0 || static_cast<std::int64_t>(value) > 0,
                      "an integer option must be below 2^63");
      return with(causant_options_set_integer, key, static_cast<std::int64_t>(value));
    } else {
      return with(causant_options_set_real, key, static_cast<double>(value));
    }
  }
  Options& set(const std::string& key, const std::string& value) {
    return with(causant_options_set_text, key, value);
  }
  // A kernel, a graph or knowledge.
  template <class Owner, class = typename Owner::CType>
  Options& set(const std::string& key, const Owner& value) {
    return with(setter(value.get()), key, value);
  }
  Options& set_integers(const std::string& key, const std::vector<std::int64_t>& values) {
    return with(causant_options_set_integers, key, values.data(), values.size());
  }
  Options& set_reals(const std::string& key, const std::vector<double>& values) {
    return with(causant_options_set_reals, key, values.data(), values.size());
  }
  Options& set_texts(const std::string& key, const Texts& values) {
    return with(causant_options_set_texts, key, detail::c_texts(values).data(), values.size());
  }
  Options& set_cancel(const Cancel& cancel) { return with(causant_options_set_cancel, cancel); }

  // An empty function removes it.
  Options& set_progress(Progress progress) {
    const causant_progress report = [](void* user, const char* stage, double fraction) {
      return detail::stop_if_thrown(
          [&] { return !(*static_cast<Progress*>(user))(stage, fraction); });
    };
    auto owned = std::make_unique<Progress>(std::move(progress));
    with(causant_options_set_progress, *owned ? report : nullptr, owned.get(),
         &detail::delete_callback<Progress>);
    [[maybe_unused]] const Progress* now_the_librarys = owned.release();
    return *this;
  }

 private:
  using SetKernel = decltype(&causant_options_set_kernel);
  using SetGraph = decltype(&causant_options_set_graph);
  using SetKnowledge = decltype(&causant_options_set_knowledge);
  static SetKernel setter(const causant_kernel*) { return causant_options_set_kernel; }
  static SetGraph setter(const causant_graph*) { return causant_options_set_graph; }
  static SetKnowledge setter(const causant_knowledge*) { return causant_options_set_knowledge; }

  template <class Function, class... Arguments>
  Options& with(Function function, const Arguments&... arguments) {
    detail::call(function, get(), arguments...);
    return *this;
  }
};

}  // namespace cpp17
}  // namespace causant
