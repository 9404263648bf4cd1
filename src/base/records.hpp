// Turning one result for each record into a table.
#pragma once

#include <span>

#include "base/result.hpp"

namespace causant {

// A field for each number or text that some record has. Where a record lacks it: NaN, 0 or empty.
Result fields_of(std::span<const Result> records);

// Sets `key` to field(item) for each item.
template <class Item, class Field>
void set_field(Result& fields, std::string_view key, const std::vector<Item>& items,
               const Field& field) {
  std::vector<decltype(field(items.front()))> values;
  values.reserve(items.size());
  for (const Item& item : items) values.push_back(field(item));
  fields.set(key, std::move(values));
}

}  // namespace causant
