#include "scripts.hpp"

#include <cstdint>
#include <map>

#include "base/input_file.hpp"
#include "base/text.hpp"
#include "handles.hpp"

namespace fuzz {

std::string file_text(const std::string& path) {
  std::string text;
  causant::InputFile(path).read_up_to(SIZE_MAX, text);
  return text;
}

const std::vector<std::string>& listed(const std::string& table, const std::string& column) {
  static std::map<std::string, std::vector<std::string>> columns;
  std::vector<std::string>& cells = columns[table + "/" + column];
  if (!cells.empty()) return cells;
  Owner<causant_result> all;
  Owner<causant_result> records;
  causant_library_methods(all.out(), nullptr);
  causant_result_inner(all, table.c_str(), records.out(), nullptr);
  const char* cell = nullptr;
  while (causant_result_text_at(records, column.c_str(), std::ssize(cells), &cell, nullptr) == 0)
    cells.emplace_back(cell);
  return cells;
}

std::vector<std::string> expanded_lines(const std::string& text) {
  const std::vector<std::string>& families = listed("methods", "family");
  const std::vector<std::string>& names = listed("methods", "name");
  std::vector<std::string> lines;
  for (const std::string& line : causant::split(text, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t before = lines.size();
    for (std::size_t k = 0; k < families.size(); ++k) {
      const std::size_t at = line.find("<" + families[k] + ">");
      if (at == std::string::npos) continue;
      lines.push_back(std::string(line).replace(at, families[k].size() + 2, names[k]));
    }
    if (lines.size() == before) lines.push_back(line);
  }
  return lines;
}

const std::string& section(const std::string& name) {
  static std::map<std::string, std::string> sections = [] {
    std::map<std::string, std::string> found;
    std::string heading;
    for (const std::string& line : expanded_lines(file_text(FUZZ_FOLDER "/uses.txt"))) {
      if (line.starts_with('[')) {
        heading = line.substr(1, line.size() - 2);
      } else {
        found[heading] += line + "\n";
      }
    }
    return found;
  }();
  return sections[name];
}

}  // namespace fuzz
