// What fit, apply and describe do with components.
#include <algorithm>

#include "csv_output.hpp"
#include "format.hpp"
#include "invocation.hpp"

void release(causant_transform* handle) { causant_transform_free(handle); }

namespace cli {
namespace {

using Transform = Owned<causant_transform>;

Transform fit_transform(Invocation& invocation) {
  Texts x = invocation.texts("x");
  Texts y = invocation.texts("y");
  // The target is a column of y, and only privileged needs to know which.
  for (const std::string& target : invocation.typed_option("target")) {
    if (std::ranges::count(y, target) == 0) y.push_back(target);
  }
  if (invocation.text("method") != "privileged") invocation.typed_options().erase("target");
  const std::string path = invocation.text("table");
  const Data data = x.empty() ? invocation.read_subject(path) : invocation.read(path);
  if (x.empty()) {
    while (const char* name = causant_data_column_name(data.get(), x.size())) x.emplace_back(name);
    std::erase_if(x, [&](const std::string& name) { return std::ranges::count(y, name) > 0; });
  }
  const Data targets = y.empty() ? nullptr : select_columns(data.get(), y);
  return make<causant_transform>(causant_transform_fit, select_columns(data.get(), x).get(),
                                 targets.get(), invocation.method(), invocation.options().get());
}

// A line for each single value, and a row for each component.
std::string transform_summary(const Result& description) {
  constexpr int kDigits = 6;
  TextColumn keys;
  TextColumn values;
  std::vector<TextColumn> components = {{"component", {}, true}};
  for (int64_t j = 1; j <= description.integer("components"); ++j)
    components[0].cells.push_back(std::to_string(j));
  for (const std::string& key : description.keys()) {
    const int32_t type = description.type(key);
    if (type == CAUSANT_TYPE_TEXT || type == CAUSANT_TYPE_INTEGER || type == CAUSANT_TYPE_REAL) {
      keys.cells.push_back(key);
      values.cells.push_back(type == CAUSANT_TYPE_TEXT ? description.text(key)
                             : type == CAUSANT_TYPE_REAL
                                 ? number_text(description.real(key), kDigits)
                                 : std::to_string(description.integer(key)));
    } else if (key == "sources") {
      components.push_back({key, description.texts(key)});
    } else if (type == CAUSANT_TYPE_REALS && !key.starts_with("weights") && key != "loadings") {
      components.push_back({key, {}, true});
      for (const double value : description.reals(key))
        components.back().cells.push_back(number_text(value, kDigits));
    }
  }
  std::erase_if(components, [count = components[0].cells.size()](const TextColumn& column) {
    return column.cells.size() != count;
  });
  std::string text = aligned({keys, values});
  text.erase(0, text.find('\n') + 1);  // These two columns have no titles.
  return components.size() > 1 ? text + "\n" + aligned(components) : text;
}

void apply_transform(Invocation& invocation, const Transform& transform) {
  const Texts names =
      Result::of(causant_transform_outputs, transform.get(), invocation.method(), nullptr)
          .texts("names");
  const Data data = invocation.read(invocation.text("table"));
  std::vector<double> values(causant_data_row_count(data.get()) * names.size());
  call(causant_transform_apply, transform.get(), data.get(), invocation.method(),
       invocation.options().get(), values.data(), names.size(), names.size(), 1, nullptr);
  invocation.print_csv(csv_of_numbers(names, values));
}

}  // namespace

void run_for_transform(Invocation& invocation, const causant_model* model) {
  if (invocation.command() == "sample")
    throw Failure(kBadUsage, "sample does not take a transform");
  if (invocation.has("vinecopulib")) throw Failure(kBadUsage, "--vinecopulib is for copulas");
  const Transform transform =
      model ? make<causant_transform>(causant_model_transform, model) : fit_transform(invocation);
  if (invocation.command() == "apply") return apply_transform(invocation, transform);
  if (model) invocation.refuse_options();
  if (invocation.has("output"))
    call(causant_transform_save, transform.get(), invocation.text("output").c_str());
  const Result description = Result::of(causant_transform_describe, transform.get());
  invocation.print(description, [&] { return transform_summary(description); });
}

}  // namespace cli
