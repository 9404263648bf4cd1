// The tables that a command has read, of which its output must first give an account.
#pragma once

#include "catalog.hpp"

namespace cli {

class TablesRead {
 public:
  // Of a table, or of the sketch that was made from one.
  void add(const std::string& path, Result description);
  // Says of the latest table that the command does not use this column.
  void leave_out(const std::string& name, const std::string& why);
  const Result& latest() const { return tables_.back().description; }
  // What the reader assumed.
  Texts notes() const;
  // Each table is reported once.
  std::string take_report(const Catalog& catalog);

 private:
  struct Entry {
    std::string path;
    Result description;
    Texts notes;
  };
  std::vector<Entry> tables_;
};

}  // namespace cli
