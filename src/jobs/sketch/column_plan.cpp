#include "jobs/sketch/column_plan.hpp"

#include <map>
#include <numeric>

#include "base/declarations.hpp"
#include "base/model/checks.hpp"
#include "kernel/bandwidth.hpp"
#include "numeric/distributions.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::sketches {
namespace {

constexpr double kRankBandwidth = 1.0 / 6;  // That of rdc.
constexpr int kLargestExponent = 1022;
// In units of the pilot's range. Sums of squares stay finite within the first, and the second
// keeps one wild value from taking every digit of the cubes.
constexpr double kFarthest = 1e100;
constexpr double kFarthestPower = 1e3;

Array<double> sorted_values(const Column& column) {
  Array<double> values = column.values;
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  sort_values(values);
  return values;
}

double finite_number(const Fields& saved, std::string_view key) {
  const double value = saved.get<double>(key);
  if (!std::isfinite(value)) fail_damaged(in_quotes(key), " is not finite");
  return value;
}

std::vector<std::string> list_of(std::span<const std::string> texts) {
  return {texts.begin(), texts.end()};
}

}  // namespace

ColumnPlan::ColumnPlan(const Column& pilot, const ColumnChoices& choices, const Context& context)
    : name_(pilot.name),
      kind_(pilot.kind),
      missing_codes_(choices.missing_codes),
      pilot_values_(pilot.values.size() - pilot.missing) {
  if (is_categorical()) {
    choose_labels(pilot, choices.most_labels);
  } else {
    labels_ = pilot.labels;
    fit_numbers(sorted_values(pilot), choices, context);
  }
}

void ColumnPlan::choose_labels(const Column& pilot, std::size_t most) {
  std::vector<std::size_t> counts(pilot.labels.size());
  for (const double code : pilot.values) {
    if (std::isfinite(code)) ++counts[static_cast<std::size_t>(code)];
  }
  std::vector<std::size_t> codes(counts.size());
  std::iota(codes.begin(), codes.end(), 0);
  std::erase_if(codes, [&](std::size_t code) { return counts[code] == 0; });
  std::ranges::stable_sort(codes, std::greater(), [&](std::size_t code) { return counts[code]; });
  codes.resize(std::min(most, codes.size()));
  std::ranges::sort(codes);
  for (const std::size_t code : codes) labels_.push_back(pilot.labels[code]);
  highest_ = labels_.size() - 1.0;
  std::string others = "(other)";
  while (std::ranges::count(labels_, others) > 0) others += "'";
  labels_.push_back(std::move(others));
}

void ColumnPlan::fit_numbers(Array<double> sorted, const ColumnChoices& choices,
                             const Context& context) {
  lowest_ = sorted.front();
  highest_ = sorted.back();
  centre_ = sorted[sorted.size() / 2];
  const double half_range = lowest_ < highest_ ? highest_ / 2 - lowest_ / 2 : std::abs(centre_);
  if (half_range > 0)
    exponent_ = std::clamp(std::ilogb(half_range) + 1, -kLargestExponent, kLargestExponent);
  normalise(sorted);
  quantiles_ = QuantileMap(sorted);
  Array<double> ranks(sorted.size());
  quantiles_.fill(sorted, ranks);
  smooth_ = ScalarFeatures(ranks, kRankBandwidth, choices.rank_features);
  if (choices.kernel_features == 0) return;

  const bool is_ordinal = kind_ == Kind::ordinal;
  const Array<double>& seen = is_ordinal ? ranks : sorted;
  const int unit = is_ordinal ? 0 : exponent_;
  double bandwidth =
      choices.bandwidth ? std::ldexp(*choices.bandwidth, -unit) : median_gap(seen, context).value;
  if (!choices.bandwidth && bandwidth == 0) bandwidth = 1;
  if (choices.bandwidth && !(bandwidth > 1e-100 && bandwidth < 1e4)) {
    fail(Status::invalid_argument, "the bandwidth ", *choices.bandwidth,
         " is out of all proportion to column ", in_quotes(name_), ", which runs from ", lowest_,
         " to ", highest_);
  }
  bandwidth_ = std::min(std::ldexp(bandwidth, unit), std::numeric_limits<double>::max());
  kernel_ = ScalarFeatures(seen, bandwidth, choices.kernel_features);
}

ColumnPlan::ColumnPlan(const Fields& saved)
    : name_(saved.get<std::string>("name")),
      kind_(static_cast<Kind>(saved.integer("kind", 0, 2))),
      labels_(list_of(saved.texts("labels"))),
      missing_codes_(list_of(saved.texts("na"))),
      pilot_values_(saved.integer("pilot_values", 1, kMaxRows)) {
  if (is_categorical() ? labels_.size() < 2 : kind_ == Kind::continuous && !labels_.empty())
    fail_damaged("the labels of column ", in_quotes(name_), " do not suit its kind");
  require_distinct(labels_, "labels");
  if (is_categorical()) {
    highest_ = labels_.size() - 2.0;
    return;
  }
  bandwidth_ = finite_number(saved, "bandwidth");
  lowest_ = finite_number(saved, "lowest");
  highest_ = finite_number(saved, "highest");
  centre_ = finite_number(saved, "centre");
  exponent_ = saved.integer("exponent", -kLargestExponent, kLargestExponent);
  quantiles_ = QuantileMap(saved.part("quantile_map"));
  smooth_ = ScalarFeatures(saved.part("rank_features"));
  kernel_ = ScalarFeatures(saved.part("kernel_features"));
}

// A refused merge names the first of these that differs.
Fields ColumnPlan::save() const {
  Fields saved;
  saved.set("name", name_);
  saved.set("kind", static_cast<std::int64_t>(kind_));
  saved.set("na", missing_codes_);
  saved.set("labels", labels_);
  if (!is_categorical()) {
    saved.set("bandwidth", bandwidth_);
    saved.set("quantile_map", std::vector{quantiles_.save()});
    saved.set("lowest", lowest_);
    saved.set("highest", highest_);
    saved.set("centre", centre_);
    saved.set("exponent", std::int64_t{exponent_});
    saved.set("rank_features", std::vector{smooth_.save()});
    saved.set("kernel_features", std::vector{kernel_.save()});
  }
  saved.set("pilot_values", static_cast<std::int64_t>(pilot_values_));
  return saved;
}

void ColumnPlan::describe(Role role, Result& details) const {
  if (role == Role::smooth && smooth_.count() > 0) {
    details.set("bandwidth", kRankBandwidth);
    details.set("features", smooth_.count());
  }
  if (role != Role::kernel || kernel_.count() == 0) return;
  details.set("bandwidth", bandwidth_);
  details.set("bandwidth_rule", std::string("plan"));
  details.set("kernel_share", kernel_.share());
}

ColumnPtr ColumnPlan::conformed(ColumnPtr given) const {
  Declarations declarations({name_}, Settings({}, {}, "a plan"));
  Declarations::OfColumn& declared = declarations.of_column[0];
  declared.missing_codes = missing_codes_;
  if (is_categorical()) declared.kind = kind_;
  if (kind_ == Kind::ordinal) declared.order = labels_;
  given = declarations.applied(0, std::move(given));
  if (is_categorical()) return relabelled(*given);
  if (given->missing == given->values.size()) return column_of(given->values, given->lines);
  if (labels_.empty() && !given->labels.empty()) {
    const auto word = std::ranges::find_if_not(
        given->labels, [](const std::string& label) { return parse_real(label).has_value(); });
    fail(Status::bad_data, "column ", in_quotes(name_),
         " holds numbers in the plan, but here labels such as ",
         in_quotes(word == given->labels.end() ? given->labels[0] : *word));
  }
  refuse_far_values(*given);
  return given->kind == kind_ && given->name == name_ ? given
                                                      : column_of(given->values, given->lines);
}

ColumnPtr ColumnPlan::column_of(Array<double> values, SourceLines lines) const {
  return finish_column({name_, kind_, std::move(values), labels_, std::move(lines)});
}

ColumnPtr ColumnPlan::relabelled(const Column& given) const {
  std::map<std::string_view, std::size_t> code_of;
  for (const std::string& label : labels_) code_of.emplace(label, code_of.size());
  std::vector<double> codes;
  for (const std::string& label : given.labels) {
    const auto found = code_of.find(label);
    codes.push_back(found == code_of.end() ? labels_.size() - 1 : found->second);
  }
  Array<double> values = given.values;
  for (double& value : values) {
    if (std::isfinite(value)) value = codes[static_cast<std::size_t>(value)];
  }
  return column_of(std::move(values), given.lines);
}

void ColumnPlan::refuse_far_values(const Column& given) const {
  const double reach = std::ldexp(kFarthest, exponent_);
  if (given.missing == 0 && largest_magnitude(given.values) <= reach) return;
  for (std::size_t row = 0; row < given.values.size(); ++row) {
    const double value = given.values[row];
    if (!std::isfinite(value) || std::abs(value) <= reach) continue;
    fail(Status::bad_data, given.place(row), ", column ", in_quotes(name_), " is ", value,
         ", too far from the pilot's ", lowest_, " to ", highest_,
         " to be summed; if it means missing, declare it with na");
  }
}

// The order is: linear, rank, smooth, kernel, powers.
std::size_t ColumnPlan::width() const {
  if (is_categorical()) return labels_.size();
  return 1 + has_rank() + smooth_.count() + kernel_.count() + (has_powers() ? 2 : 0);
}

std::pair<std::size_t, std::size_t> ColumnPlan::features(Role role) const {
  if (is_categorical() || role == Role::basis) return {0, width()};
  const std::size_t smooth = 1 + has_rank();
  const std::size_t kernel = smooth + smooth_.count();
  if (role == Role::linear) return {0, 1};
  if (role == Role::rank) return {1, smooth};
  if (role == Role::smooth) return {smooth, kernel};
  return {kernel, kernel + kernel_.count()};
}

// Scaling by a power of two is exact, and so is subtracting a nearby number.
void ColumnPlan::normalise(std::span<double> values) const {
  const double scale = std::ldexp(1.0, -exponent_);
  shift_and_scale(values, 0, scale);
  shift_and_scale(values, -centre_ * scale, 1);
}

void ColumnPlan::fill(std::span<const double> values, View out) const {
  if (is_categorical()) {
    for (std::size_t k = 0; k < out.columns; ++k) std::ranges::fill(out.column(k), 0);
    for (std::size_t i = 0; i < values.size(); ++i) out(i, static_cast<std::size_t>(values[i])) = 1;
    return;
  }
  const auto of_role = [&](Role role) {
    return out.column_range(features(role).first, features(role).second);
  };
  const std::span<double> linear = out.column(0);
  std::ranges::copy(values, linear.begin());
  normalise(linear);
  if (has_rank()) {
    quantiles_.fill(linear, out.column(1));
    smooth_.fill(out.column(1), of_role(Role::smooth));
  }
  kernel_.fill(out.column(kind_ == Kind::ordinal ? 1 : 0), of_role(Role::kernel));
  if (kind_ == Kind::ordinal) {
    const double edge = 0.5 / pilot_values_;
    for (std::size_t i = 0; i < out.rows; ++i)
      linear[i] = normal_quantile(std::clamp(out(i, 1), edge, 1 - edge));
  }
  if (!has_powers()) return;
  const std::span<double> squares = out.column(out.columns - 2);
  const std::span<double> cubes = out.column(out.columns - 1);
  for (std::size_t i = 0; i < out.rows; ++i)
    cubes[i] = std::min(std::max(linear[i], -kFarthestPower), kFarthestPower);
  multiply_elements(cubes, cubes, squares);
  multiply_elements(cubes, squares, cubes);
}

}  // namespace causant::sketches
