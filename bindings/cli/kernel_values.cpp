#include "kernel_values.hpp"

#include "csv_output.hpp"

namespace cli {
namespace {

constexpr int64_t kMostFeatures = 100000;

std::string csv_of(const std::vector<double>& cells, std::size_t columns,
                   const std::string& heading) {
  Texts names(columns, heading);
  for (std::size_t j = 0; j < columns && columns > 1; ++j) names[j] += "_" + std::to_string(j);
  return csv_of_numbers(names, cells);
}

// 0 if none are asked for.
std::size_t feature_count(const Invocation& invocation) {
  const int64_t count = invocation.count("features", 0);
  if (invocation.has("features") && (count < 1 || count > kMostFeatures)) {
    throw Failure(kBadUsage, "--features must be a whole number from 1 to " +
                                 std::to_string(kMostFeatures) + ", not " + std::to_string(count));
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
  const std::string formula = invocation.has("kernel") ? invocation.text("kernel") : "gaussian";
  const std::size_t count = feature_count(invocation);
  const auto parameters = make<causant_options>(causant_options_create);
  for (const auto& [key, values] : typed) {
    if (catalog.belongs_to(key, "read") || catalog.belongs_to(key, "common")) continue;
    call(causant_options_set_text, catalog.belongs_to(key, "kernel") ? common : parameters.get(),
         key.c_str(), values.empty() ? "" : values.front().c_str());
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
