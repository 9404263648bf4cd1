// libFuzzer's entry points. Usage: fuzzer --target=NAME [--seeds=FOLDER] [its own arguments]
#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "mutations.hpp"

namespace {

std::optional<fuzz::Target> target;

}  // namespace

// libFuzzer ignores the arguments that begin with two dashes.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const std::string_view argument : std::span(*arguments, *count)) {
    const std::string value(argument.substr(argument.find('=') + 1));
    if (argument.starts_with("--target=")) target.emplace(value);
    if (!argument.starts_with("--seeds=")) continue;
    int number = 0;
    for (const std::string& seed : target.value().seeds())
      causant::replace_whole_file(causant::concat(value, "/seed-", ++number), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  target.value().run({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  static fuzz::Mutator mutator(target.value());
  const std::string mutated = mutator.mutated({reinterpret_cast<char*>(data), size}, seed);
  if (mutated.size() > most) return size;
  std::ranges::copy(mutated, data);
  return mutated.size();
}
