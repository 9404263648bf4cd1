#include "density/multivariate/operations.hpp"

#include "base/parallel.hpp"
#include "density/multivariate/gaussianization.hpp"
#include "density/multivariate/mixture_distribution.hpp"
#include "density/option_text.hpp"
#include "learn/new_rows.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {

struct Application {
  const Estimate& model;
  const Settings& settings;
  const Context& context;
};

// How one operation turns blocks of rows into its outputs.
struct Plan {
  using Step = std::function<void(ConstView rows, View outputs)>;

  Texts names;
  // From the variables that the table has, in increasing order.
  std::function<Step(const Positions& present)> prepare;
  // The variable that is not read. With one, the table may also lack others.
  std::optional<std::size_t> target = {};
  bool reads_units = true;
  bool writes_units = false;
};

namespace {

constexpr double kFewEffective = 100;

Plan of_whole_rows(Texts names, const Plan::Step& step) {
  return {std::move(names), [step](const Positions& /*present*/) { return step; }};
}

std::optional<Plan> log_density(const Application& call) {
  const double jacobian = call.model.layout.log_jacobian();
  return of_whole_rows({"log_density"}, [&call, jacobian](ConstView rows, View outputs) {
    call.model.distribution().log_densities(rows, outputs.column(0), call.context);
    shift_and_scale(outputs.column(0), jacobian, 1);
  });
}

std::optional<Plan> component_probabilities(const Application& call) {
  const Mixture* mixture = mixture_in(call.model.distribution());
  if (!mixture) return {};
  Texts names;
  while (names.size() < mixture->size()) names.push_back(concat("p_", names.size()));
  return of_whole_rows(std::move(names), [mixture](ConstView rows, View outputs) {
    Array<double> unused(rows.rows);
    mixture->posterior(rows, outputs, unused);
  });
}

template <bool kInverts>
std::optional<Plan> gaussianize(const Application& call) {
  const auto* map = dynamic_cast<const Gaussianization*>(&call.model.distribution());
  if (!map) return {};
  const Layout& layout = call.model.layout;
  Plan plan = of_whole_rows(layout.names(), [map, &layout](ConstView rows, View outputs) {
    const Matrix moved = kInverts ? map->inverse(Matrix(rows)) : map->forward(Matrix(rows));
    for (std::size_t j = 0; j < layout.size(); ++j) {
      for (std::size_t i = 0; i < rows.rows; ++i) {
        const double value = moved(i, layout.places[j]);
        outputs(i, j) = kInverts ? layout.column(j).in_units(value) : value;
      }
    }
  });
  plan.reads_units = !kInverts;
  plan.writes_units = kInverts;
  return plan;
}

Texts forecast_names(const Variable& target, std::span<const double> levels) {
  Texts names;
  if (target.labels.empty()) {
    names = {"mean", "deviation"};
    for (const double level : levels) names.push_back(concat("q", level));
  } else if (!levels.empty()) {
    fail(Status::invalid_argument, "option 'levels': ", in_quotes(target.name),
         " holds labels, which have no quantiles");
  }
  for (const std::string& label : target.labels) names.push_back(concat("p_", label));
  return names;
}

std::optional<Plan> predict(const Application& call) {
  const Distribution& distribution = call.model.distribution();
  if (dynamic_cast<const Gaussianization*>(&distribution)) return {};
  if (!call.settings.has("target"))
    fail(Status::invalid_argument, "predict needs the option 'target'");
  const Layout& layout = call.model.layout;
  const Question question = {
      {},
      layout.places[column_position(layout.names(), call.settings.text("target"), "target")],
      quantile_levels(call.settings),
      static_cast<std::size_t>(call.settings.integer("draws"))};
  const Variable& target = layout.variables[question.target];
  Plan plan = {.names = forecast_names(target, question.levels), .target = question.target};
  if (distribution.forecasts_by_sampling()) plan.names.emplace_back("effective_sample_size");
  plan.prepare = [&call, &target, question](const Positions& present) -> Plan::Step {
    Question asked = question;
    asked.known = present;
    return [&target, moments = 2 + asked.levels.size(),
            forecast = call.model.distribution().forecast(asked, call.context)](ConstView rows,
                                                                                View outputs) {
      forecast(rows, outputs);
      for (std::size_t k = 0; !target.is_discrete() && k < moments; ++k) {
        shift_and_scale(outputs.column(k), 0, target.deviation);
        if (k != 1) shift_and_scale(outputs.column(k), target.centre, 1);
      }
    };
  };
  return plan;
}

// An operation with its options, checked against a model.
struct Request {
  Request(const Estimate& model, std::string_view name, const Options& options)
      : row(find_method(operations(), name.empty() ? "log_density" : name)),
        settings(row ? options : Options(), row ? row->options : OptionSpecs(),
                 row ? row->name : ""),
        context(options),
        call{model, settings, context} {
    std::optional<Plan> made = row ? row->plan(call) : std::nullopt;
    if (!made) {
      fail(Status::invalid_argument, "the method ", in_quotes(model.method()), " has no operation ",
           in_quotes(name),
           row ? ""
               : concat("; the nearest is ",
                        in_quotes(nearest_name(name, method_names(operations())))));
    }
    plan = std::move(*made);
  }

  const Operation* row;
  Settings settings;
  Context context;
  Application call;
  Plan plan;
};

// The variables that a table has, in standard units.
struct NewRows {
  Positions present;
  Matrix values;
  Table sources;
};

NewRows read_rows(const Estimate& model, const Table& data, const Plan& plan) {
  const Layout& layout = model.layout;
  const Positions matched = matched_columns(layout.names(), data, "data", !plan.target);
  Positions places(layout.size());
  for (std::size_t j = 0; j < layout.size(); ++j) places[layout.places[j]] = matched[j];
  const Texts na = plan.reads_units ? model.fit_settings().texts("na") : Texts();
  NewRows rows;
  for (std::size_t j = 0; j < layout.size(); ++j) {
    if (places[j] < data.width() && j != plan.target) rows.present.push_back(j);
  }
  rows.values = Matrix(data.rows(), rows.present.size());
  std::vector<ColumnPtr> sources;
  for (const std::size_t j : rows.present) {
    const Variable& variable = layout.variables[j];
    const std::span<double> values = rows.values.column(sources.size());
    const Column& source =
        *sources.emplace_back(without_codes(data.columns()[places[j]], variable.name, na));
    if (variable.labels.empty() && source.labels.empty() && source.missing == 0) {
      std::ranges::copy(source.values, values.begin());
    } else {
      std::ranges::copy(values_as(source, variable.labels, "data"), values.begin());
    }
    (plan.reads_units ? variable : Variable()).to_standard(values);
    if (!plan.target || !variable.is_discrete()) continue;
    if (const std::size_t row = std::ranges::find(values, -1) - values.begin(); row < values.size())
      fail_cell(source, row, "the model gives no probability to ", text_at(source, row));
  }
  rows.sources = Table(std::move(sources));
  return rows;
}

}  // namespace

const std::vector<Operation>& operations() {
  static const std::vector<Operation> table = {
      {{"log_density", "Of each row. Discrete values add log probabilities.", {}}, log_density},
      {{"predict",
        "The conditional distribution of one column, given the others that the table has.",
        {{"target", OptionType::text, "", "The column to predict."},
         {"levels", OptionType::texts, "", "Of the quantiles wanted."},
         {"draws", OptionType::integer, "4000", "For each row that needs sampling.", 100, 1e8}}},
       predict},
      {{"component_probabilities", "That the row came from each component of a mixture.", {}},
       component_probabilities},
      {{"gaussianize", "Independent standard normals from rows of a Gaussianization.", {}},
       gaussianize<false>},
      {{"inverse_gaussianize", "Rows of a Gaussianization from independent standard normals.", {}},
       gaussianize<true>},
  };
  return table;
}

Result Estimate::outputs(std::string_view operation, const Options& given) const {
  const Request request(*this, operation, given);
  Result result;
  result.set("names", request.plan.names);
  result.set("in_units", request.plan.writes_units);
  return result;
}

Result Estimate::apply(const Table& data, std::string_view operation, const Options& given,
                       const Output& output) const {
  const Request request(*this, operation, given);
  const Context& context = request.context;
  const std::size_t count = request.plan.names.size();
  context.require_memory(8.0 * data.rows() * (width() + 1), "reading the rows",
                         "apply the model to fewer rows at a time");
  const NewRows read = read_rows(*this, data, request.plan);
  if (!context.drops_missing()) read.sources.refuse_missing("data");
  const Plan::Step step = request.plan.prepare(read.present);
  const bool is_sampled = request.plan.target && distribution().forecasts_by_sampling();
  std::vector<bool> is_complete(data.rows(), !read.sources.has_missing());
  if (read.sources.has_missing()) {
    for (const Row row : read.sources.complete_rows()) is_complete[row] = true;
  }
  std::atomic<bool> has_few = false;
  parallel_blocks(
      context, data.rows(), is_sampled ? 8 : kRowsAtOnce,
      [&](std::size_t begin, std::size_t end) {
        Matrix block(end - begin, count);
        step(read.values.view().row_range(begin, end), block);
        for (std::size_t i = begin; i < end; ++i) {
          for (std::size_t k = 0; k < count; ++k)
            output.at(i, k) = is_complete[i] ? block(i - begin, k) : NAN;
          if (!is_sampled || !is_complete[i]) continue;
          const double effective_size = block(i - begin, count - 1);
          if (effective_size < kFewEffective) has_few = true;
          if (effective_size == 0)
            fail(Status::bad_data, data[0].place(i), ": the model gives its values no probability");
        }
      },
      "rows");
  Result result;
  if (has_few) {
    result.warn(concat("some rows have an effective sample size below ", kFewEffective,
                       ", so their answers are rough; the option 'draws' raises it"));
  }
  result.set("n", std::count(is_complete.begin(), is_complete.end(), true));
  record_settings(request.settings, context, result);
  return result;
}

}  // namespace causant::density
