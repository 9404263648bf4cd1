#include "jobs/sketch/row_plan.hpp"

namespace causant::sketches {
namespace {

Table named_columns(const Table& table, const std::vector<std::string>& names,
                    std::string_view argument) {
  std::vector<std::size_t> positions;
  positions.reserve(names.size());
  for (const std::string& name : names) positions.push_back(table.position(name, argument));
  return table.select(positions);
}

// The same options, by the names that they have in a fitted model.
Settings map_settings(const Options& given, const Settings& settings) {
  Options options;
  for (const auto& [own, theirs] : {std::pair("row_features", "features"),
                                    {"row_kernel", "kernel"},
                                    {"row_bandwidth", "bandwidth"},
                                    {"feature_map", "feature_map"},
                                    {"standardise", "standardise"}}) {
    if (settings.has(own)) options.values[theirs] = settings.at(own);
  }
  const Kernel kernel = Kernel::of_option(settings.at("row_kernel"));
  if (kernel.as_option().calls_back)
    fail(Status::invalid_argument, "row_kernel: a sketch cannot keep a kernel that is a callback");
  if (kernel.single() && kernel.single()->name == "linear") {
    if (given.values.contains("row_features"))
      fail(Status::invalid_argument, "option 'row_features' has no use with the kernel linear");
    options.values.erase("features");
  }
  return {options, row_feature_options(), "row_kernel"};
}

void check_against(const Inputs& inputs, const Table& shape) {
  for (const InputColumn& own : inputs.columns()) {
    const auto is_alike = [&](const ColumnPtr& column) {
      return column->name == own.name && column->kind == own.kind && column->labels == own.labels;
    };
    if (std::ranges::none_of(shape.columns(), is_alike))
      fail_damaged("the features of rows read a column ", in_quotes(own.name),
                   " unlike the plan's");
  }
}

}  // namespace

OptionSpecs row_plan_options() {
  OptionSpec feature_map = feature_options().back();
  feature_map.meaning = "Which random features those are.";
  return {
      {"row_features", OptionType::integer, "100",
       "How many random features of whole rows, for mmd, pca, cca and ridge; 0 keeps none.", 0,
       1e5},
      {"row_kernel", OptionType::kernel, "gaussian",
       "Their kernel. With linear they are the columns themselves."},
      {"row_bandwidth", OptionType::reals, "", "Its bandwidth; the median distance if unset.",
       1e-300},
      feature_map,
      {"standardise", OptionType::flag, "true",
       "Whether that kernel sees each column in units of the pilot's standard deviation."},
      {"target", OptionType::texts, "",
       "Columns that get row features of their own: cca sets them against the others, and ridge "
       "predicts them."},
  };
}

RowPlan::RowPlan(const Table& pilot, const Options& given, const Settings& settings,
                 const Context& context) {
  if (settings.integer("row_features") == 0) {
    for (const OptionSpec& spec : row_plan_options()) {
      if (spec.key == "row_features" || !given.values.contains(spec.key)) continue;
      fail(Status::invalid_argument, "option ", in_quotes(spec.key),
           " has no use with row_features=0");
    }
    return;
  }
  const Settings of_maps = map_settings(given, settings);
  const KernelChoice choice(of_maps, {"x", "y"});
  const std::vector<std::string> targets = settings.texts("target");
  const Table target = named_columns(pilot, targets, "target");
  std::vector<ColumnPtr> others = pilot.columns();
  std::erase_if(others,
                [&](const ColumnPtr& column) { return std::ranges::count(targets, column->name); });
  if (others.size() + targets.size() != pilot.width())
    fail(Status::invalid_argument, "target: a column is listed twice");
  if (others.empty()) fail(Status::invalid_argument, "target: no other column is left");
  maps_.emplace_back(Table(std::move(others)), choice, "x", of_maps, context);
  if (targets.empty()) return;
  maps_.emplace_back(target, choice, "y", of_maps, context);
  target_ = Inputs(target, Scaling::centre);
}

RowPlan::RowPlan(const Fields& saved, const Table& shape) {
  for (const Fields& map : saved.parts("maps")) {
    check_against(maps_.emplace_back(map).inputs(), shape);
  }
  if (maps_.size() > 2) fail_damaged("it has ", maps_.size(), " maps of rows");
  if (maps_.size() == 2) target_ = Inputs(saved.part("target"));
  check_against(target_, shape);
}

Fields RowPlan::save() const {
  std::vector<Fields> maps;
  maps.reserve(maps_.size());
  for (const RowFeatures& map : maps_) maps.push_back(map.save());
  Fields saved;
  saved.set("maps", std::move(maps));
  if (maps_.size() == 2) saved.set("target", std::vector{target_.save()});
  return saved;
}

std::size_t RowPlan::feature_count() const {
  std::size_t count = 0;
  for (const RowFeatures& map : maps_) count += map.count();
  return count;
}

Moments RowPlan::moments(const Table& conformed, const Context& context) const {
  if (maps_.empty()) return {static_cast<double>(conformed.rows()), {}, {}};
  std::vector<Table> tables;
  tables.reserve(maps_.size());
  std::vector<MappedRows> parts;
  for (const RowFeatures& map : maps_) {
    tables.push_back(named_columns(conformed, map.inputs().names(), "batch"));
    parts.push_back({map, tables.back()});
  }
  const Matrix numbers =
      maps_.size() == 2
          ? target_.numbers(named_columns(conformed, target_.names(), "batch"), context)
          : Matrix();
  return feature_moments(parts, numbers, Precision::full, context);
}

}  // namespace causant::sketches
