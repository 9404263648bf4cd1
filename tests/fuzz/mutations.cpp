#include "mutations.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "scripts.hpp"

namespace fuzz {
namespace {

const std::vector<std::string>& odd_values() {
  static const std::vector<std::string> kValues = causant::split(
      "0 1 2 3 -1 0.5 0.999999 7 59 60 61 1000 65536 1e6 1e9 2147483648 1e18 9223372036854775807 "
      "1e-300 1e-12 1e300 -1e300 nan true false a b c k o a,b a,a k,o 1,2 0.5,0.5,0.5 a=0.5 k=p "
      "a=0:1 a=1:0 b=:0.2 a->b a<b<c a-b,b-c a=normal(0,1) @g @known @smooth t u x y z w s g -",
      ' ');
  return kValues;
}

}  // namespace

std::string changed_bytes(std::string text) {
  const std::size_t size = text.size();
  text.resize(size + 16 + size / 2);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

Mutator::Mutator(const Target& target) : form_(target.form) {
  if (form_ != Target::kScript) return;
  statements_ = expanded_lines(causant::join(target.seeds(), "\n"));
  for (const std::string& statement : Target("options").seeds())
    statements_.push_back("m = " + statement);
}

// Knuth's linear congruence, of which the high bits are good.
std::size_t Mutator::below(std::size_t count) {
  state_ = state_ * 6364136223846793005U + 1442695040888963407U;
  return (state_ >> 33) % count;
}

std::string Mutator::mutated(std::string input, std::uint64_t seed) {
  state_ = seed * 0x9E3779B97F4A7C15U;
  if (form_ == Target::kModel) return changed_model(input);
  return form_ == Target::kText || below(4) == 0 ? changed_bytes(std::move(input))
                                                 : changed_script(input);
}

std::string Mutator::changed_text(std::string text) {
  if (below(3) == 0) return one_of(listed("methods", "name"));
  return below(2) ? one_of(odd_values()) : changed_bytes(std::move(text));
}

// An option of a method that the statement names, or one that goes with any method.
std::string Mutator::option_for(const std::vector<std::string>& words) {
  const std::vector<std::string>& methods = listed("options", "method");
  const std::vector<std::string>& families = listed("options", "family");
  const std::string text = causant::join(words, " ");
  std::vector<std::size_t> rows;
  const bool is_any = below(8) == 0;
  for (std::size_t k = 0; k < methods.size(); ++k) {
    const bool suits = families[k] == "call"
                           ? is_any || text.find(methods[k].substr(0, 3)) != std::string::npos
                           : std::ranges::count(words, methods[k]) > 0;
    if (suits || methods[k] == "common") rows.push_back(k);
  }
  const std::size_t row = one_of(rows);
  // Its description holds its choices and its bounds.
  std::vector<std::string> values = causant::split(listed("options", "values")[row], ' ');
  for (std::string& value : values) std::erase(value, ',');
  const std::string& fallback = listed("options", "default")[row];
  return listed("options", "key")[row] + "=" +
         (below(2) && values.size() > 1 ? one_of(values) : changed_text(fallback));
}

std::string Mutator::changed_script(const std::string& script) {
  std::vector<std::string> lines = causant::split(script, '\n');
  if (lines.empty()) lines.emplace_back();
  const auto line = lines.begin() + static_cast<std::ptrdiff_t>(below(lines.size()));
  if (!statements_.empty() && below(3) == 0) {
    lines.insert(line, one_of(statements_));
    if (below(2)) lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(below(lines.size())));
    return causant::join(lines, "\n");
  }
  std::vector<std::string> words = causant::split(*line, ' ');
  if (words.empty() || below(2)) {
    words.push_back(option_for(words));
  } else if (std::string& word = one_of(words); below(4) == 0) {
    word.clear();
  } else {
    const std::size_t start = word.find('=') + 1;
    word = word.substr(0, start) + changed_text(word.substr(start));
  }
  *line = causant::join(words, " ");
  return causant::join(lines, "\n");
}

}  // namespace fuzz
