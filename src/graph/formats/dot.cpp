#include "graph/formats/dot.hpp"

#include "base/text.hpp"

namespace causant {
namespace {

// In a label, Graphviz expands backslash escapes such as \N, and entities such as &lt;.
std::string quoted(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) {
    if (c == '"' || c == '\\') {
      text += {'\\', c};
    } else if (c == '&') {
      text += "&amp;";
    } else if (c == '\n') {
      text += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      text += concat("&#", static_cast<int>(c), ";");
    } else {
      text += c;
    }
  }
  return text + '"';
}

std::string_view shape(Mark mark) {
  if (mark == Mark::arrow) return "normal";
  return mark == Mark::circle ? "odot" : "none";
}

}  // namespace

std::string to_dot(const Graph& graph) {
  std::string dot = "digraph causant {\n";
  for (const std::string& name : graph.names()) {
    // Graphviz takes a name that starts with % for one of its own, and would show another.
    const std::string label = name.starts_with('%') ? concat(" [label=", quoted(name), "]") : "";
    dot += concat("  ", quoted(name), label, ";\n");
  }
  for (const auto& [from, to, mark] : graph.edges()) {
    dot += concat("  ", quoted(graph.names()[from]), " -> ", quoted(graph.names()[to]));
    if (graph.undirected(from, to)) {
      dot += " [dir=none]";
    } else if (!graph.directed(from, to)) {
      dot += concat(" [dir=both, arrowtail=", shape(graph.mark(to, from)),
                    ", arrowhead=", shape(graph.mark(from, to)), "]");
    }
    dot += ";\n";
  }
  return dot + "}\n";
}

}  // namespace causant
