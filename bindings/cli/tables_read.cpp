#include "tables_read.hpp"

#include <numeric>

#include "record_columns.hpp"

namespace cli {
namespace {

// More tables are only counted.
constexpr std::size_t kMostListed = 10;

bool is_of_sketch(const Result& description) { return !description.has("rows"); }

int64_t rows_read(const Result& description) {
  return is_of_sketch(description) ? description.integer("n") + description.integer("dropped_rows")
                                   : description.integer("rows");
}

std::string source_name(const std::string& path) {
  return path == "-" ? "standard input" : printable(path);
}

std::string contents_report(const std::string& path, const Result& description) {
  const Result columns = description.inner("columns");
  const Texts names = columns.texts("name");
  const Texts kinds = columns.texts("kind");
  const std::vector<double> labels =
      columns.has("labels") ? columns.reals("labels") : std::vector<double>(names.size());
  const std::vector<double> missing = columns.reals("missing");
  std::string text = "Read " + source_name(path) + ": " + counted(rows_read(description), "row") +
                     ", " + counted(names.size(), "column") + "\n";
  for (const char* kind : {"continuous", "ordinal", "categorical"}) {
    Texts of_kind;
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (kinds[j] != kind) continue;
      of_kind.push_back(names[j] + (labels[j] > 0 ? " (" + counted(labels[j], "label") + ")" : ""));
    }
    text += listed(kind, of_kind);
  }
  Texts incomplete;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (missing[j] > 0) incomplete.push_back(number_text(missing[j], 1) + " in " + names[j]);
  }
  return text + listed("missing cells", incomplete.empty() ? Texts{"none"} : incomplete);
}

}  // namespace

void TablesRead::add(const std::string& path, Result description) {
  // What is found from a sketch repeats its notes.
  Texts notes = is_of_sketch(description) ? Texts() : description.warnings();
  tables_.push_back({path, std::move(description), std::move(notes)});
}

void TablesRead::leave_out(const std::string& name, const std::string& why) {
  tables_.back().notes.push_back("column '" + name + "' is left out: it " + why);
}

Texts TablesRead::notes() const {
  Texts notes;
  for (const Entry& table : tables_) {
    for (const std::string& note : table.notes)
      notes.push_back(tables_.size() > 1 ? source_name(table.path) + ": " + note : note);
  }
  return notes;
}

std::string TablesRead::take_report(const Catalog& catalog) {
  std::string text;
  const auto add_notes = [&](const Texts& notes) {
    for (const std::string& note : notes)
      text += paragraph("  note: ", catalog.with_flags(note), 4);
  };
  if (tables_.size() > kMostListed) {
    double rows = 0, missing = 0;
    for (const Entry& table : tables_) {
      const std::vector<double> counts = table.description.inner("columns").reals("missing");
      missing = std::accumulate(counts.begin(), counts.end(), missing);
      rows += rows_read(table.description);
    }
    text = "Read " + counted(tables_.size(), "table") + ": " + counted(rows, "row") + ", " +
           counted(missing, "missing cell") + "\n";
    add_notes(notes());
  } else {
    for (const Entry& table : tables_) {
      text += contents_report(table.path, table.description);
      add_notes(table.notes);
    }
  }
  tables_.clear();
  return text;
}

}  // namespace cli
