#include "base/records.hpp"

#include <limits>

namespace causant {
namespace {

template <class T>
void add_field(Result& fields, std::span<const Result> records, const Result::Entry& entry,
               const T& absent) {
  if (!std::holds_alternative<T>(entry.second)) return;
  std::vector<T> values;
  values.reserve(records.size());
  for (const Result& record : records) {
    const T* value = std::get_if<T>(record.find(entry.first));
    values.push_back(value ? *value : absent);
  }
  fields.set(entry.first, std::move(values));
}

}  // namespace

Result fields_of(std::span<const Result> records) {
  Result fields;
  for (const Result& record : records) {
    for (const Result::Entry& entry : record.entries()) {
      if (fields.find(entry.first)) continue;
      add_field(fields, records, entry, std::numeric_limits<double>::quiet_NaN());
      add_field(fields, records, entry, std::string());
      add_field(fields, records, entry, std::int64_t{0});
    }
  }
  return fields;
}

}  // namespace causant
