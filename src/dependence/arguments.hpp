// What every measure and test does with its arguments.
#pragma once

#include <array>

#include "base/context.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"

namespace causant {

// The columns of x, y and z side by side, on their complete rows. Refuses an empty x or y, unequal
// lengths, and missing cells unless the call drops them.
Table joined_arguments(const Table& x, const Table& y, const Table& z, const Context& context);

// Back into x, y and z.
std::array<Table, 3> split_arguments(const Table& joined, std::size_t x_width, std::size_t y_width);

void warn_of_constants(const Table& table, std::string_view argument, Result& result);

}  // namespace causant
