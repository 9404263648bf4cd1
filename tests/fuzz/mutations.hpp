// Changes to an input that keep its structure, so that they get past the first checks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "targets.hpp"

// libFuzzer's own changes, which know no structure. Returns the new size.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace fuzz {

std::string changed_bytes(std::string text);

class Mutator {
 public:
  explicit Mutator(const Target& target);

  std::string mutated(std::string input, std::uint64_t seed);

  // From 0 to `count` - 1.
  std::size_t below(std::size_t count);
  template <class List>
  auto& one_of(List& list) {
    return list[below(std::size(list))];
  }
  std::string changed_text(std::string text);

 private:
  std::string changed_model(const std::string& file);
  std::string changed_script(const std::string& script);
  std::string option_for(const std::vector<std::string>& words);

  Target::Form form_;
  std::vector<std::string> statements_;
  std::uint64_t state_ = 0;
};

}  // namespace fuzz
