// The library's methods and options: what flags mean, and their help.
#pragma once

#include "flags.hpp"

namespace cli {

class Catalog {
 public:
  Catalog();

  // The option's type, such as "flag", or empty if no method has it. Only a key's last part counts.
  // Where methods differ, the named `call` and `method` decide.
  std::string type_of(const std::string& key, const std::string& call = "",
                      const std::string& method = "") const;
  // Whether the family has a method of this name.
  bool has_method(const std::string& family, const std::string& name) const;
  // Whether it is an option of the call so named, such as "read".
  bool belongs_to(const std::string& key, const std::string& call) const;
  // A message of the library, with each key=value in it as the flag that a user would type.
  std::string with_flags(const std::string& message) const;

  // Every method, with its summary.
  std::string overview() const;
  // The methods and calls of this name, with their options.
  std::string details(const std::string& name) const;
  Texts methods_of(const std::string& family) const;
  // The options of a method, or in the family "call" of a call.
  Flags flags(const std::string& family, const std::string& method) const;
  std::string json() const { return list_.json(); }

 private:
  Result list_;
  struct {
    Texts family, name, summary;
  } methods_;
  struct {
    Texts family, method, key, type, values, fallback, meaning;
  } options_;
};

}  // namespace cli
