#include "graph/formats/text_file.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "base/input_file.hpp"
#include "base/limits.hpp"

namespace causant {

std::string read_text_file(const std::string& path) {
  constexpr std::size_t kStep = 1 << 16;
  InputFile file(path);
  if (struct stat facts{}; stat(path.c_str(), &facts) == 0) limits::kTextBytes.check(facts.st_size);
  std::string text;
  while (text.size() <= limits::kTextBytes.most && file.read_up_to(text.size() + kStep, text)) {
    if (text.find('\0', text.size() - kStep) != std::string::npos) break;
  }
  return text;
}

std::string_view text_body(std::string_view text) {
  limits::kTextBytes.check(text.size());
  if (text.find('\0') != std::string_view::npos) {
    fail(Status::bad_data, "it holds a zero byte; save it as UTF-8 text");
  }
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::vector<csv::Line> lines_of(std::string_view text) {
  std::vector<csv::Line> lines;
  text = text_body(text);
  limits::kTextLines.check(
      std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')));
  limits::kTextCells.check(std::ranges::count_if(text, [](char letter) {
    return letter == ',' || letter == ';' || letter == '|' || letter == '\t' || letter == ' ';
  }));
  for (std::int64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (!trim(line).empty()) lines.push_back({number, std::string(line)});
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
  }
  return lines;
}

std::vector<csv::Record> records_of(std::span<const csv::Line> lines, char separator) {
  csv::Tokenizer tokenizer(separator);
  std::vector<csv::Record> records;
  for (const csv::Line& line : lines) {
    if (const csv::Record* record = tokenizer.feed(line)) records.push_back(*record);
  }
  tokenizer.finish();
  return records;
}

std::string csv_quoted(std::string_view text) {
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '"');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

std::string listed_names(std::span<const std::string> names, std::span<const std::size_t> nodes) {
  std::string text;
  for (const std::size_t node : nodes) {
    const bool is_plain = names[node].find_first_of(",\"") == std::string::npos;
    text.append(text.empty() ? "" : ", ").append(is_plain ? names[node] : csv_quoted(names[node]));
  }
  return text;
}

}  // namespace causant
