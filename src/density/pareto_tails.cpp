#include "density/pareto_tails.hpp"

#include "density/parametric_margin.hpp"
#include "density/steps.hpp"

namespace causant::density {
namespace {

constexpr std::ptrdiff_t kFewestExcesses = 10;

struct ParetoTail {
  double threshold = 0;
  MarginPtr excess;  // Null where the margin stays empirical.
};

class ParetoTails : public Margin {
 public:
  ParetoTails(Steps body, ParetoTail lower, ParetoTail upper)
      : body_(std::move(body)),
        lower_(std::move(lower)),
        upper_(std::move(upper)),
        start_(lower_.excess ? body_.cdf_before(lower_.threshold) : 0),
        end_(upper_.excess ? body_.cdf(upper_.threshold) : 1) {}

  std::string name() const override { return "tails"; }
  double cdf(double x) const override { return in_tail(x).value_or(body_.cdf(x)); }
  double cdf_before(double x) const override { return in_tail(x).value_or(body_.cdf_before(x)); }
  double quantile(double p) const override {
    if (p < start_)
      return lower_.threshold - lower_.excess->quantile(std::min(1 - p / start_, 1 - 0x1p-53));
    if (p > end_) return upper_.threshold + upper_.excess->quantile((p - end_) / (1 - end_));
    return body_.quantile(p);
  }
  Bounds informed() const override {
    return {lower_.excess ? 0 : body_.informed().low, upper_.excess ? 1 : body_.informed().high};
  }
  bool has_density() const override { return false; }
  double log_density(double x) const override { return body_.log_density(x); }

  std::vector<std::pair<std::string, double>> parameters() const override {
    std::vector<std::pair<std::string, double>> named;
    for (const auto& [side, tail] : {std::pair("lower_", &lower_), {"upper_", &upper_}}) {
      if (!tail->excess) continue;
      named.emplace_back(concat(side, "threshold"), tail->threshold);
      for (const auto& [name, value] : tail->excess->parameters()) {
        if (name != "aic") named.emplace_back(side + name, value);
      }
    }
    return named;
  }
  void save(Fields& fields) const override {
    fields.set("body", std::vector{saved_margin(body_)});
    fields.set("thresholds", std::vector{lower_.threshold, upper_.threshold});
    if (lower_.excess) fields.set("lower", std::vector{saved_margin(*lower_.excess)});
    if (upper_.excess) fields.set("upper", std::vector{saved_margin(*upper_.excess)});
  }

 private:
  std::optional<double> in_tail(double x) const {
    if (lower_.excess && x < lower_.threshold)
      return start_ * (1 - lower_.excess->cdf(lower_.threshold - x));
    if (upper_.excess && x > upper_.threshold)
      return end_ + (1 - end_) * upper_.excess->cdf(x - upper_.threshold);
    return std::nullopt;
  }

  Steps body_;
  ParetoTail lower_;
  ParetoTail upper_;
  double start_;
  double end_;
};

// `sign` is -1 for the lower tail.
ParetoTail fit_tail(const MarginData& data, double threshold, double sign, Result& notes) {
  MarginData excesses{data.context, data.column};
  for (const Observation& row : data.rows) {
    const double excess = sign * (row.value - threshold);
    // A row that is censored low down may lie anywhere, so it says little of the lower tail.
    if (excess > 0 && (sign > 0 || !row.is_censored))
      excesses.rows.push_back({excess, row.weight, row.is_censored});
  }
  if (std::ranges::count(excesses.rows, false, &Observation::is_censored) < kFewestExcesses) {
    notes.warn(concat("the ", sign > 0 ? "upper" : "lower", " tail of ", in_quotes(data.column),
                      " has fewer than ", kFewestExcesses, " values, and stays empirical"));
    return {};
  }
  excesses.prepare();
  return {threshold, fit_law(*find_method(laws(), "generalised_pareto"), excesses)};
}

}  // namespace

MarginPtr fit_pareto_tails(const MarginData& data, Result& notes) {
  if (data.is_discrete) {
    fail(Status::bad_data, "the margin 'tails' cannot describe the discrete column ",
         in_quotes(data.column));
  }
  Steps body(data);
  ParetoTail lower;
  ParetoTail upper;
  if (std::isinf(data.support.low))
    lower = fit_tail(data, body.quantile(data.tail_share), -1, notes);
  if (std::isinf(data.support.high))
    upper = fit_tail(data, body.quantile(1 - data.tail_share), 1, notes);
  return std::make_shared<ParetoTails>(std::move(body), std::move(lower), std::move(upper));
}

MarginPtr load_pareto_tails(const Fields& fields) {
  const std::vector<double>& thresholds = fields.numbers<double>("thresholds", 2);
  const auto excess = [&](std::string_view side) {
    return fields.has(side) ? load_law(fields.part(side)) : nullptr;
  };
  return std::make_shared<ParetoTails>(Steps(fields.part("body")),
                                       ParetoTail{thresholds[0], excess("lower")},
                                       ParetoTail{thresholds[1], excess("upper")});
}

double tail_index(const Margin& margin, bool is_upper) {
  const std::string law = margin.name();
  for (const auto& [name, value] : margin.parameters()) {
    if (law == "tails" && name == (is_upper ? "upper_shape" : "lower_shape") && value > 0)
      return 1 / value;
    if (law == "student" && name == "nu") return value;
    if ((law == "pareto" || law == "lomax") && name == "shape" && is_upper) return value;
  }
  return HUGE_VAL;
}

}  // namespace causant::density
