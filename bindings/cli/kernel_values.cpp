#include "kernel_values.hpp"

#include <array>
#include <charconv>

namespace cli {
namespace {

std::string csv_of(const std::vector<double>& cells, std::size_t columns,
                   const std::string& heading) {
  std::string text;
  for (std::size_t j = 0; j < columns; ++j)
    text += heading + (columns > 1 ? "_" + std::to_string(j) : "") + (j + 1 < columns ? "," : "\n");
  for (std::size_t column = 0; const double value : cells) {
    std::array<char, 32> cell{};
    text.append(cell.data(), std::to_chars(cell.begin(), cell.end(), value).ptr);
    if (++column == columns) column = 0;
    text += column > 0 ? ',' : '\n';
  }
  return text;
}

std::size_t feature_count(const std::string& text) {
  std::size_t count = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), count);
  if (*parsed.ptr != '\0' || count < 1 || count > 100000) {
    throw Failure(kBadUsage,
                  "--features must be a whole number from 1 to 100000, not '" + text + "'");
  }
  return count;
}

}  // namespace

std::string kernel_values(Invocation& invocation, const causant_data* data,
                          const causant_data* at) {
  const Catalog& catalog = invocation.catalog();
  const bool embeds = invocation.has("embed");
  const auto typed = invocation.typed_options();
  std::erase_if(invocation.typed_options(),
                [&](const auto& option) { return !catalog.belongs_to(option.first, "common"); });
  const Options options = invocation.options();
  causant_options* common = options.get();
  std::string formula = "gaussian";
  std::size_t count = 0;
  const auto parameters = make<causant_options>(causant_options_create);
  for (const auto& [key, values] : typed) {
    if (catalog.belongs_to(key, "read") || catalog.belongs_to(key, "common")) continue;
    if (key == "kernel") {
      formula = values.front();
    } else if (key == "features") {
      count = feature_count(values.front());
    } else {
      call(causant_options_set_text, catalog.belongs_to(key, "kernel") ? common : parameters.get(),
           key.c_str(), values.empty() ? "" : values.front().c_str());
    }
  }
  const auto kernel =
      make<causant_kernel>(causant_kernel_create, formula.c_str(), parameters.get());
  const std::size_t rows = causant_data_row_count(data);
  if (count > 0) {
    if (at) throw Failure(kBadUsage, "--at has no use with --features");
    std::vector<double> cells((embeds ? 1 : rows) * count);
    if (embeds) {
      call(causant_kernel_mean_features, kernel.get(), data, count, common, cells.data(), 1);
    } else {
      call(causant_kernel_features, kernel.get(), data, count, common, cells.data(), count, 1);
    }
    return csv_of(cells, count, "feature");
  }
  const std::size_t others = at ? causant_data_row_count(at) : rows;
  std::vector<double> cells(std::max<std::size_t>((embeds ? 1 : rows) * others, 1));
  if (embeds) {
    call(causant_kernel_embedding, kernel.get(), data, at ? at : data, common, cells.data(), 1);
    return csv_of(cells, 1, "embedding");
  }
  call(causant_kernel_gram, kernel.get(), data, at, common, cells.data(), others, 1);
  return csv_of(cells, others, "row");
}

}  // namespace cli
