// A graph as separated values: an adjacency matrix, or a list of edges.
#include <algorithm>
#include <cmath>

#include "base/csv/cells.hpp"
#include "base/csv/layout.hpp"
#include "graph/draft.hpp"
#include "graph/formats/formats.hpp"
#include "graph/formats/text_file.hpp"

namespace causant {
namespace {

// In the corner of a matrix whose cells are pcalg's codes for the mark at the column's end.
constexpr std::string_view kMarksCorner = "marks";
constexpr std::string_view kEdgeHeader = "from,mark,to\n";
constexpr std::string_view kSignsByCode = " o>-";

// A spreadsheet runs no cell that starts with an apostrophe.
std::string cell_of(const std::string& name) {
  const std::string text = csv::starts_formula(name) ? concat("'", name) : name;
  return text.find_first_of("\",;|\t\r\n #") == std::string::npos ? text : csv_quoted(text);
}

std::string name_in(const std::string& cell) { return std::string(csv::unguarded(cell)); }

std::optional<std::size_t> column_called(const csv::Record& header,
                                         std::initializer_list<std::string_view> names) {
  for (std::size_t j = 0; j < header.cells.size(); ++j) {
    if (std::ranges::count(names, ascii_lower(header.cells[j])) > 0) return j;
  }
  return std::nullopt;
}

// A matrix may have nodes called from and to. Its first row starts with the first node, then 0.
bool starts_matrix(std::span<const csv::Record> records) {
  if (records.size() < 2 || records[1].cells.size() < 2) return false;
  const csv::Record& header = records[0];
  const bool has_corner = records.size() == header.extent();
  const std::string& diagonal = records[1].cells[1];
  return records[1].cells[0] == header.cells[has_corner] &&
         (parse_real(diagonal) == 0.0 || ascii_lower(diagonal) == "false");
}

// Other tools' column of types holds marks, or Gephi's word, or something that is no direction.
std::string mark_of_type(const std::string& type) {
  if (ascii_lower(type) == "undirected") return "---";
  const bool is_mark = type.size() > 1 && type.find_first_not_of("<->o") == std::string::npos;
  return is_mark ? type : "-->";
}

std::optional<DescribedGraph> from_edge_list(std::span<const csv::Record> records) {
  const auto from = column_called(records[0], {"from", "source", "cause"});
  const auto to = column_called(records[0], {"to", "target", "effect"});
  const auto mark = column_called(records[0], {"mark"});
  const auto type = column_called(records[0], {"type", "edge", "edge_type"});
  if (!from || !to || starts_matrix(records)) return std::nullopt;
  GraphDraft draft;
  for (const csv::Record& record : records.subspan(1)) try {
      if (record.extent() > records[0].cells.size())
        fail(Status::bad_data, "it has more cells than the header");
      const auto cell = [&](std::optional<std::size_t> column) {
        return column && *column < record.cells.size() ? name_in(record.cells[*column]) : "";
      };
      const std::string cause = cell(from);
      if (!cell(to).empty()) {
        draft.add_edge(cause, mark ? cell(mark) : mark_of_type(cell(type)), cell(to));
      } else if (!draft.has_node(cause)) {
        draft.add_node(cause);
      }
    } catch (const Error& error) {
      fail(error.status(), "line ", record.line, ": ", error.what());
    }
  return draft.finish();
}

double weight_in(const csv::Record& record, std::size_t column) {
  std::string cell = column < record.cells.size() ? ascii_lower(record.cells[column]) : "";
  if (cell.empty() || cell == "false" || cell == "true") return cell == "true";
  std::ranges::replace(cell, ',', '.');
  const std::optional<double> weight = parse_real(cell);
  if (!weight || !std::isfinite(*weight)) {
    fail(Status::bad_data, "line ", record.line, ": a matrix holds numbers, not ",
         in_quotes(record.cells[column]), "; a list of edges needs the header from,to");
  }
  return *weight;
}

// Empty if there is no edge.
std::string mark_between(double forward, double backward, bool holds_marks) {
  if (forward == 0 && backward == 0) return "";
  if (holds_marks) {
    const auto sign = [](double code) {
      return code == 1 || code == 2 || code == 3 ? kSignsByCode[code] : '?';
    };
    return {backward == 2 ? '<' : sign(backward), '-', sign(forward)};
  }
  if (forward == backward) return "---";
  if (forward == 0 || backward == 0) return forward == 0 ? "<--" : "-->";
  fail(Status::bad_data, "the matrix has both ", forward, " and ", backward,
       " for one pair; if they are pcalg's codes of marks, write 'marks' in its first cell");
}

DescribedGraph from_matrix(std::span<const csv::Record> records) {
  const auto is_number = [](const std::string& cell) { return cell.empty() || parse_real(cell); };
  const csv::Record& first = records[0];
  // Nodes that are numbered still have a header, which makes one row more than there are columns.
  const bool has_header = !std::ranges::all_of(first.cells, is_number) || first.cells[0].empty() ||
                          records.size() == first.extent() + 1;
  const auto rows = records.subspan(has_header);
  const std::size_t size = rows.size();
  const std::size_t width = first.extent();
  const bool has_corner = has_header && (width == size + 1 || first.cells[0].empty());
  if (width != size + has_corner) {
    fail(Status::bad_data, "a matrix has a row for each node, but this has ", size, " rows and ",
         width - has_corner, " columns; a list of edges needs the header from,to");
  }
  GraphDraft draft;
  std::vector<std::string> names;
  for (std::size_t j = 0; j < size; ++j) {
    names.push_back(has_header ? name_in(first.cells[width - size + j]) : to_text(j));
    draft.add_node(names.back());
  }
  // R leaves the corner out of the header.
  const std::size_t start = width > size || (size > 0 && rows[0].extent() > size);
  for (std::size_t i = 0; i < size; ++i) {
    if (rows[i].extent() > start + size)
      fail(Status::bad_data, "line ", rows[i].line, " has more cells than the matrix has nodes");
    const std::string name = name_in(rows[i].cells[0]);
    if (start > 0 && name != names[i] && (draft.has_node(name) || !parse_integer(name))) {
      fail(Status::bad_data, "line ", rows[i].line, " is the row of ", in_quotes(name),
           ", but the column in that place is ", in_quotes(names[i]));
    }
  }
  const bool holds_marks = width > size && ascii_lower(first.cells[0]) == kMarksCorner;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = i; j < size; ++j) {
      if (start + j >= rows[i].cells.size() && start + i >= rows[j].cells.size()) continue;
      const std::string mark =
          mark_between(weight_in(rows[i], start + j), weight_in(rows[j], start + i), holds_marks);
      if (!mark.empty()) draft.add_edge(names[i], mark, names[j]);
    }
  }
  return draft.finish();
}

}  // namespace

std::string to_matrix(const DescribedGraph& described) {
  const Graph& graph = described.graph;
  if (graph.size() == 0) fail(Status::bad_data, "a graph without nodes has no matrix");
  const bool holds_marks = described.kind() == "pag" || described.kind() == "mag";
  std::string text(holds_marks ? kMarksCorner : "");
  for (const std::string& name : graph.names()) text += concat(",", cell_of(name));
  for (Node a = 0; a < graph.size(); ++a) {
    text += concat("\n", cell_of(graph.names()[a]));
    for (Node b = 0; b < graph.size(); ++b) {
      const char code = "0312"[static_cast<std::size_t>(graph.mark(a, b))];
      const char flag = graph.directed(a, b) || graph.undirected(a, b) ? '1' : '0';
      text += {',', holds_marks ? code : flag};
    }
  }
  return text + "\n";
}

std::string to_edge_list(const DescribedGraph& described) {
  const Graph& graph = described.graph;
  std::string text(kEdgeHeader);
  for (const Edge& edge : described.edges) {
    text += concat(cell_of(graph.names()[edge.from]), ",", edge.mark, ",",
                   cell_of(graph.names()[edge.to]), "\n");
  }
  for (Node node = 0; node < graph.size(); ++node) {
    if (graph.neighbours(node).empty()) text += cell_of(graph.names()[node]) + ",,\n";
  }
  return text;
}

bool starts_as_written_table(std::string_view text) {
  return text.starts_with(',') || text.starts_with(concat(kMarksCorner, ",")) ||
         text.starts_with(kEdgeHeader);
}

DescribedGraph from_table(std::string_view text) {
  const std::vector<csv::Line> lines = lines_of(text);
  const auto head = std::span(lines).first(std::min<std::size_t>(lines.size(), 100));
  const char separator = starts_as_written_table(text) ? ',' : csv::find_separator(head);
  std::vector<csv::Record> records = records_of(lines, separator);
  std::erase_if(records, [](const csv::Record& record) {
    return record.extent() == 0 || (record.cells.size() == 1 && record.cells[0].starts_with("```"));
  });
  // A title is a lone cell above a wider row.
  const auto wide =
      std::ranges::find_if(records, [](const csv::Record& record) { return record.extent() > 1; });
  if (wide == records.end()) fail(Status::bad_data, "it is neither a matrix nor a list of edges");
  const std::span<const csv::Record> table(wide, records.end());
  if (auto graph = from_edge_list(table)) return std::move(*graph);
  return from_matrix(table);
}

}  // namespace causant
