// The texts beside these sources, and the library's own lists of methods and options.
#pragma once

#include <string>
#include <vector>

namespace fuzz {

std::string file_text(const std::string& path);

// A column of a table of causant_library_methods().
const std::vector<std::string>& listed(const std::string& table, const std::string& column);

// The lines of `text`. One that holds `<FAMILY>` is repeated for each method of that family.
std::vector<std::string> expanded_lines(const std::string& text);

// The script under `[name]` in uses.txt, which may be empty.
const std::string& section(const std::string& name);

}  // namespace fuzz
