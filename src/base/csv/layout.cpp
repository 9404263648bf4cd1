#include "base/csv/layout.hpp"

#include <algorithm>
#include <set>

#include "base/csv/cells.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"

namespace causant::csv {
namespace {

using Records = std::span<const Record>;

char chosen_separator(std::span<const Line> head, const std::string& choice) {
  const std::map<std::string, char> named = {
      {"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"bar", '|'}};
  if (choice == "auto") return find_separator(head);
  if (named.contains(choice)) return named.at(choice);
  if (choice.size() == 1 && choice != "\"" && choice != "\n" && choice != "\r") return choice[0];
  fail(Status::invalid_argument, "option 'separator' must be auto, comma, semicolon, tab, space, ",
       "bar or one character; not ", in_quotes(choice));
}

std::string_view cell_at(const Record& record, std::size_t j) {
  return j < record.cells.size() ? std::string_view(record.cells[j]) : std::string_view();
}

template <class Predicate>
std::size_t count_cells(Records records, std::size_t j, const Predicate& holds) {
  return std::count_if(records.begin(), records.end(),
                       [&](const Record& record) { return holds(cell_at(record, j)); });
}

bool is_word(std::string_view cell) { return !is_missing_word(cell) && !is_value(cell); }
bool is_fraction(std::string_view cell) { return looks_like_number(cell) && !parse_integer(cell); }

// The shape of the rows that are surely data.
struct Body {
  explicit Body(Records records) : width(usual_width(records)) {
    const Records rows = records.subspan(records.size() / 2);
    for (const Record& row : rows) extent = std::max(extent, std::min(row.extent(), width));
    for (std::size_t j = 0; j < extent; ++j) {
      if (count_cells(rows, j, is_value) > count_cells(rows, j, is_word)) numeric.push_back(j);
    }
  }

  // Whether a record has words where the data have numbers.
  bool is_named_by(const Record& record) const {
    return std::any_of(numeric.begin(), numeric.end(),
                       [&](std::size_t j) { return is_word(cell_at(record, j)); });
  }

  bool may_be_headed_by(const Record& record) const {
    return record.extent() + 1 >= extent && is_named_by(record) &&
           std::ranges::none_of(record.cells, is_value);
  }

  std::size_t width;
  std::size_t extent = 0;
  std::vector<std::size_t> numeric;  // Positions of the columns of numbers or dates.
};

bool is_comment(const Record& record) { return record.cells[0].starts_with('#'); }

// Whether the first record stands above the table.
bool starts_with_title(Records records, const Body& body, bool follows_comment) {
  if (records.size() < 2) return false;
  const Record& first = records[0];
  const bool fills_a_row = first.extent() >= body.extent && first.extent() <= body.width;
  const bool stands_apart = records[1].line > first.line + 1;
  // The last of several comments may hold the names, as NumPy writes them.
  const bool is_prose = follows_comment && std::ranges::any_of(first.cells, is_value);
  if (is_comment(first) && !is_comment(records.back()) &&
      (!fills_a_row || is_comment(records[1]) || is_prose)) {
    return true;
  }
  if (body.may_be_headed_by(records[1]) && (stands_apart || is_comment(first) || !fills_a_row))
    return true;
  if (fills_a_row || is_value(first.cells.front())) return false;
  if (std::any_of(records.begin() + 1, records.end(), [&](const Record& later) {
        return later.extent() == body.extent && body.may_be_headed_by(later);
      })) {
    return true;
  }
  // Nothing below is plainly a header, so only a lone text is a title. Above two columns it may
  // as well name one column with decimal commas.
  const bool recurs =
      count_cells(records, 0, [&](auto cell) { return cell == first.cells[0]; }) > 1;
  const bool may_be_data = first.cells.size() == body.width && !body.numeric.empty() &&
                           !body.is_named_by(first) && !stands_apart && (recurs || body.width == 2);
  if (first.extent() != 1 || may_be_data) return false;
  return body.width > 2 || body.numeric.empty() || first.cells.size() > 1 || stands_apart;
}

// pandas numbers unnamed columns from 0, and years follow each other too.
bool counts_upwards(const Record& record, const Body& body) {
  std::vector<std::int64_t> numbers;
  for (const std::size_t j : body.numeric) {
    if (j == 0 && cell_at(record, j).empty()) continue;
    const std::optional<std::int64_t> number = parse_integer(cell_at(record, j));
    if (!number || *number < 0 || (!numbers.empty() && *number - 1 != numbers.back())) return false;
    numbers.push_back(*number);
  }
  return numbers.size() > 1;
}

bool starts_with_header(Records records, const Body& body) {
  const Record& first = records.front();
  const Records rest = records.subspan(1);
  const auto& cells = first.cells;
  const bool numbers_are_an_index = cells[0].empty() && body.numeric == std::vector<std::size_t>{0};
  if (body.numeric.empty() || numbers_are_an_index) {
    std::size_t recurring = 0;
    for (std::size_t j = 0; j < body.extent; ++j) {
      const std::string_view name = cell_at(first, j);
      recurring +=
          count_cells(rest, j, [&](auto cell) { return is_word(cell) && cell == name; }) > 0;
    }
    if (recurring == 0) return true;
  } else if (body.is_named_by(first)) {
    if (std::none_of(cells.begin(), cells.end(), is_fraction)) return true;
  } else if (!counts_upwards(first, body)) {
    return false;
  } else if (count_cells(rest, body.numeric.back(), is_fraction) == rest.size()) {
    return true;
  }
  fail(Status::bad_data, "line ", first.line, " may be the header or data; say which with ",
       "header=yes or header=no");
}

// pandas leaves its index unnamed, and names it when it reads that file back.
bool names_index(std::string_view name, std::size_t j) {
  return name.empty() ? j == 0 : name == "Unnamed: 0" || name.starts_with("Unnamed: 0.");
}

void name_columns(Layout& layout, std::vector<std::string> names, Records rows, const Body& body) {
  // R's write.table leaves out the cell above its row names.
  const bool may_have_index = count_cells(rows, 0, is_fraction) == 0;
  const std::size_t named = Record{0, names}.extent();
  const bool lacks_corner = names.size() + 1 == body.extent ||
                            (names.size() + 1 == body.width && named + 1 == body.extent);
  if (lacks_corner && names.size() > 1 && may_have_index && std::ranges::none_of(names, is_value)) {
    std::set<std::string_view> distinct;
    for (const Record& row : rows) distinct.insert(cell_at(row, 0));
    if (distinct.size() == rows.size()) names.insert(names.begin(), "");
  }
  std::size_t position = 0;
  for (std::size_t j = 0; j < names.size(); ++j) {
    auto use = Layout::Use::column;
    if (names[j].empty() && count_cells(rows, j, [](auto cell) { return !cell.empty(); }) == 0) {
      use = Layout::Use::empty;
    } else if (position == 0 && names_index(names[j], j) &&
               count_cells(rows, j, is_fraction) == 0) {
      use = Layout::Use::index;
      layout.notes.push_back(
          concat(names[j].empty() ? "the unnamed first column" : in_quotes(names[j]),
                 " is taken for an index, and left out"));
    }
    layout.uses.push_back(use);
    layout.names.push_back(names[j].empty() ? to_text(position) : std::string(unguarded(names[j])));
    position += use == Layout::Use::column;
  }
  while (!layout.uses.empty() && layout.uses.back() == Layout::Use::empty) {
    layout.uses.pop_back();
    layout.names.pop_back();
  }
}

// Of two records that may each be the header, the later.
std::int64_t first_regular_line(Records records, const Body& body) {
  if (records.size() > 1 && body.may_be_headed_by(records[1])) return records[1].line;
  const auto is_regular = [&](const Record& record) { return record.cells.size() == body.width; };
  const auto found = std::ranges::find_if(records, is_regular);
  return found == records.end() ? 0 : found->line;
}

void check_names(const Layout& layout, std::int64_t line) {
  std::set<std::string_view> seen;
  for (std::size_t j = 0; j < layout.names.size(); ++j) {
    check_at_line(limits::kNameBytes, layout.names[j].size(), line,
                  "; if the line is data say header=no");
    if (!is_utf8(layout.names[j])) fail_encoding(concat("line ", line));
    if (layout.uses[j] == Layout::Use::column && !seen.insert(layout.names[j]).second) {
      fail(Status::bad_data, "line ", line, " names two columns ", in_quotes(layout.names[j]),
           "; rename one, or if the line is data say header=no");
    }
  }
}

}  // namespace

Layout find_layout(std::span<const Line> head, const Settings& settings) {
  Layout layout{chosen_separator(head, settings.text("separator"))};
  layout.unpadded_width = unpadded_width(head, layout.separator);
  const std::vector<Record> sample = sample_records(head, layout.separator);
  if (sample.empty()) return layout;
  const Body body(sample);
  Records records = sample;
  bool follows_comment = false;
  while (!settings.has("skip") && starts_with_title(records, body, follows_comment)) {
    follows_comment = is_comment(records[0]);
    records = records.subspan(1);
  }
  const Record& first = records.front();
  if (records.size() < sample.size()) {
    layout.notes.push_back(concat("what stands above line ", first.line, " is taken for a title"));
  }

  layout.first_regular_line = first_regular_line(records, body);

  const std::string& header = settings.text("header");
  if (header == "auto" ? starts_with_header(records, body) : header == "yes") {
    layout.first_data_line = first.line + 1;
    name_columns(layout, first.cells, records.subspan(1), body);
    check_names(layout, first.line);
    return layout;
  }
  layout.first_data_line = first.line;
  for (std::size_t j = 0; j < std::max(body.extent, first.extent()); ++j) {
    layout.names.push_back(to_text(j));
  }
  layout.uses.assign(layout.names.size(), Layout::Use::column);
  if (header == "auto") {
    layout.notes.push_back(concat("line ", first.line, " is taken for data, so the columns are ",
                                  "numbered from 0; header=yes takes it for their names"));
  }
  return layout;
}

}  // namespace causant::csv
