// Runs a target without libFuzzer: its seeds, its past findings, and some mutations of the seeds.
// Usage: fuzz_replay NAME MUTATIONS
#include <glob.h>

#include <algorithm>
#include <cstdio>

#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "handles.hpp"
#include "mutations.hpp"
#include "scripts.hpp"

namespace {

using namespace fuzz;

std::vector<std::string> findings_of(const Target& target) {
  glob_t found{};
  glob((FUZZ_FOLDER "/findings/" + target.name + "/*").c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

}  // namespace

// In place of libFuzzer's: it takes out one byte.
std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t /*most*/) {
  static std::size_t calls = 0;
  if (size == 0) return 0;
  const std::size_t at = ++calls * 7919 % size;
  std::copy(data + at + 1, data + size, data + at);
  return size - 1;
}

int main(int count, char** arguments) try {
  expect(count == 3, "usage: fuzz_replay NAME MUTATIONS");
  const Target target(arguments[1]);
  int failures = 0;
  const auto attempt = [&](const std::string& name, const std::string& input, auto is_right) {
    try {
      expect(is_right(target.run(input)), "it is wrongly accepted or refused");
    } catch (const Finding& finding) {
      const std::string copy = causant::concat("failed-", target.name, "-", ++failures);
      causant::replace_whole_file(copy, input);
      std::printf("%s, copied to %s: %s\n", name.c_str(), copy.c_str(), finding.what());
    }
  };
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string& seed : seeds) {
    // Not every method suits the fixtures.
    attempt("a seed", seed, [&](bool taken) { return taken || target.form == Target::kStatement; });
    if (target.form != Target::kModel) continue;
    for (std::size_t at = 0; at < seed.size(); at += 1 + seed.size() / 20) {
      std::string flipped = seed;
      flipped[at] = static_cast<char>(flipped[at] ^ 16);
      for (const std::string& damaged : {seed.substr(0, at), flipped})
        attempt("a damaged seed", damaged, [](bool taken) { return !taken; });
    }
  }
  for (const std::string& path : findings_of(target)) {
    const bool is_refused = path.ends_with(".refused");
    attempt(path, file_text(path), [&](bool taken) { return !(taken && is_refused); });
  }
  Mutator mutator(target);
  for (int64_t k = 0; k < causant::parse_integer(arguments[2]).value(); ++k)
    attempt("a mutation", mutator.mutated(seeds[k % seeds.size()], k), [](bool) { return true; });
  return failures > 0;
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
