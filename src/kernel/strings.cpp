#include "kernel/strings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "base/error.hpp"

namespace causant {
namespace {

using Counts = std::vector<std::pair<std::size_t, double>>;

std::vector<std::string> words_of(std::string_view text) {
  std::string spaced = ascii_lower(text);
  std::ranges::replace_if(
      spaced,
      [](unsigned char c) {
        return c < 0x80 && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9');
      },
      ' ');
  std::vector<std::string> words = split(spaced, ' ');
  std::erase(words, "");
  return words;
}

std::vector<std::string> substrings_of(std::string_view text, std::size_t length) {
  std::vector<std::size_t> starts;
  for (std::size_t k = 0; k <= text.size(); ++k) {
    const bool continues_character = k < text.size() && (text[k] & 0xC0) == 0x80;
    if (!continues_character) starts.push_back(k);
  }
  std::vector<std::string> substrings;
  for (std::size_t k = 0; k + length < starts.size(); ++k)
    substrings.emplace_back(text.substr(starts[k], starts[k + length] - starts[k]));
  return substrings;
}

void normalise(Counts& counts) {
  double squares = 0;
  for (const auto& [token, count] : counts) squares += count * count;
  for (auto& [token, count] : counts) count /= std::sqrt(squares);
}

}  // namespace

KernelValues string_kernel(const Table& table, std::size_t length, bool is_normalised,
                           const Context& context) {
  const auto counts = std::make_shared<std::vector<Counts>>(table.rows());
  std::size_t tokens = 0;
  for (const ColumnPtr& column : table.columns()) {
    if (column->labels.empty()) {
      fail(Status::bad_data, "kernel: column ", in_quotes(column->name),
           " holds numbers, not text");
    }
    std::unordered_map<std::string, std::size_t> numbers;
    std::vector<std::map<std::size_t, double>> of_label;
    for (const std::string& label : column->labels) {
      context.check_cancel();
      of_label.emplace_back();
      for (const std::string& token : length ? substrings_of(label, length) : words_of(label))
        ++of_label.back()[numbers.try_emplace(token, tokens + numbers.size()).first->second];
    }
    tokens += numbers.size();
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const auto& own = of_label[static_cast<std::size_t>(column->values[row])];
      (*counts)[row].insert((*counts)[row].end(), own.begin(), own.end());
    }
  }
  if (is_normalised) std::ranges::for_each(*counts, normalise);
  return [counts, tokens](std::span<const Row> rows, std::span<const Row> columns, View tile) {
    std::vector<double> dense(tokens);
    for (std::size_t j = 0; j < columns.size(); ++j) {
      for (const auto& [token, count] : (*counts)[columns[j]]) dense[token] = count;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        double product = 0;
        for (const auto& [token, count] : (*counts)[rows[i]]) product += dense[token] * count;
        tile(i, j) = product;
      }
      for (const auto& [token, count] : (*counts)[columns[j]]) dense[token] = 0;
    }
  };
}

}  // namespace causant
