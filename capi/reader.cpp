#include "causant/reader.h"

#include "guard.hpp"
#include "reader_handle.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_data_read(const char* path, const causant_options* options, causant_data** data,
                          causant_error** error) {
  return guard_new(data, error, [&] {
    CsvReader reader(non_null(path, "path"), options_of(options));
    Table table = reader.next(0);
    if (table.rows() == 0)
      fail(Status::bad_data, reader.source_name(), " has a header but no rows");
    return causant_data{std::move(table), reader.notes(), reader.source()};
  });
}

int32_t causant_reader_open(const char* path, const causant_options* options,
                            causant_reader** reader, causant_error** error) {
  return guard_new(reader, error,
                   [&] { return CsvReader(non_null(path, "path"), options_of(options)); });
}

int32_t causant_reader_next(causant_reader* reader, int64_t most_rows, causant_data** batch,
                            causant_error** error) {
  return guard(error, [&] {
    *non_null(batch, "batch") = nullptr;
    Table table = non_null(reader, "reader")->reader.next(checked_count(most_rows, "most_rows"));
    if (table.rows() > 0)
      *batch = new causant_data{std::move(table), reader->reader.notes(), reader->reader.source()};
  });
}

void causant_reader_free(causant_reader* reader) { delete reader; }
