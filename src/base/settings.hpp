// Options checked against a method's row, with its defaults filled in.
#pragma once

#include "base/option_spec.hpp"

namespace causant {

class Context;
class Result;

class Settings {
 public:
  // Fails on a key that is neither in `specs`, nor common, nor an inner method's, naming `owner`
  // and the nearest key.
  Settings(const Options& options, const OptionSpecs& specs, std::string_view owner);

  // False for an option that has no default and was not given.
  bool has(std::string_view key) const { return values_.contains(key); }
  const OptionValue& at(std::string_view key) const;
  bool flag(std::string_view key) const { return integer(key) != 0; }
  std::int64_t integer(std::string_view key) const;
  double real(std::string_view key) const;
  const std::string& text(std::string_view key) const;
  // Empty when unset.
  std::vector<double> reals(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;

  // The object of a handle option. Null if it is unset, or is a path.
  template <class Object>
  std::shared_ptr<const Object> handle(std::string_view key) const {
    const auto* given = has(key) ? std::get_if<OptionHandle>(&at(key)) : nullptr;
    return given ? std::static_pointer_cast<const Object>(given->object) : nullptr;
  }

  // The options written `key.option`, without the prefix.
  Options inner(std::string_view key) const;

  // Writes every value into `settings`.
  void describe(Result& settings) const;

 private:
  std::map<std::string, OptionValue, std::less<>> values_;
  std::map<std::string, OptionValue, std::less<>> inner_values_;
};

// Sets the result's key `settings`: these, the common ones, and what an inner method `also_used`.
void record_settings(const Settings& settings, const Context& context, Result& result,
                     const Result* also_used = nullptr);

}  // namespace causant
