#include "flags.hpp"

#include <algorithm>

#include "format.hpp"

namespace cli {

std::string flag_of(std::string key) {
  std::ranges::replace(key, '_', '-');
  return "--" + key;
}

std::string flag_lines(const Flags& flags) {
  std::string text;
  for (const Flag& flag : flags) text += glossary_entry(flag.head(), flag.meaning, 22);
  return text;
}

}  // namespace cli
