// What can be fuzzed. Each target has its seeds in seeds/NAME.txt.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

struct Target {
  enum Form { kText, kStatement, kScript, kModel };

  // `name` is that of its seeds.
  explicit Target(std::string name);

  // Whether the library accepted the input. Throws a Finding.
  bool run(std::string_view input) const;
  std::vector<std::string> seeds() const;

  std::string name;
  Form form;
};

}  // namespace fuzz
