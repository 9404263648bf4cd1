#include "base/limits.hpp"

namespace causant {

// A pass of its own, so that the refusal comes before the tree has taken the memory.
void check_json_limits(std::string_view json) {
  limits::kTextBytes.check(json.size());
  std::ptrdiff_t depth = 0;
  std::size_t values = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char letter = json[at];
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted) {
      at += letter == '\\';
    } else if (letter == '[' || letter == '{' || letter == ',') {
      limits::kTextDepth.check(depth += letter != ',');
      limits::kTextCells.check(++values);
    } else {
      depth -= letter == ']' || letter == '}';
    }
  }
}

}  // namespace causant
