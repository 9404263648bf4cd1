#include "copula/model/operations.hpp"

#include "copula/model/creation.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/option_text.hpp"
#include "copula/vine/vine.hpp"

namespace causant::copula {
namespace {

using Names = std::vector<std::string>;

Names column_names(const Model& model, const Settings& /*settings*/) { return model.names(); }

template <class Task>
void each_batch(const Application& call, const Task& task) {
  for_each_batch(call.context, call.data.rows, nullptr,
                 [&](Walk* /*none*/, std::size_t begin) { task(begin); });
}

// Of a censored value, the log of the probability beyond it.
Batch margin_log_density(const Observed& data, std::size_t j, std::size_t begin) {
  const density::Margin& margin = *data.model.columns[j].margin;
  const Batch censored =
      data.columns[j].censored.empty() ? 0 : Batch(data.columns[j].censored, begin);
  const double top = margin.informed().high;
  Batch values = data.values(j, begin);
  for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
    values[lane] = censored[lane] == 1 ? std::log1p(-std::min(margin.cdf(values[lane]), top))
                                       : margin.log_density(values[lane]);
  }
  return values;
}

// The margins that add to a log density.
Variables counted_margins(const Application& call) {
  const FitMethod* method = find_method(fit_methods(), call.model.method);
  const std::size_t modelled =
      std::min(call.model.columns.size(), method && method->has_covariates ? 2 : SIZE_MAX);
  Variables counted;
  Names left_out;
  for (std::size_t j = 0; j < modelled; ++j) {
    const ModelColumn& column = call.model.columns[j];
    if (column.margin && column.margin->has_density()) counted.push_back(j);
    if (column.margin && !column.margin->has_density()) left_out.push_back(in_quotes(column.name));
  }
  if (!left_out.empty()) {
    call.notes.warn(
        concat("an empirical margin has no density, so the log density leaves out the margins of ",
               join(left_out, ", "), "; kernel and parametric margins have one"));
  }
  return counted;
}

template <bool kWithMargins>
void log_density(const Application& call) {
  if (const std::string lack = call.model.joint->lack_of_density(); !lack.empty())
    fail(Status::invalid_argument, lack);
  const Variables margins = kWithMargins ? counted_margins(call) : Variables();
  const auto route = call.model.joint->usual_route();
  for_each_batch(call.context, call.data.rows, route.get(), [&](Walk* walk, std::size_t begin) {
    Batch total = 0;
    for (std::size_t step = 0; step < route->order.size(); ++step) {
      walk->fix(step, call.data.cell(route->order[step], begin), &total, nullptr);
    }
    for (const std::size_t j : margins) total = total + margin_log_density(call.data, j, begin);
    call.output.write(0, begin, total);
  });
}

void cdf(const Application& call) {
  each_batch(call, [&](std::size_t begin) {
    std::vector<Batch> levels;
    for (const ModelColumn& column : call.model.columns) {
      Batch& level = levels.emplace_back(call.data.values(levels.size(), begin));
      if (!column.margin) continue;
      // The empirical copula holds scores, and a score counts its own ties.
      const bool by_score = call.model.method == "empirical";
      for (double& x : level.lanes) {
        const double below = column.margin->cdf(x);
        const bool is_scored = by_score && !column.is_discrete() && below > 0 && below < 1;
        x = is_scored ? column.margin->score(x) : below;
      }
    }
    call.output.write(0, begin, call.model.joint->cdf(levels));
  });
}

// The level of a continuous column, and the middle of a discrete one's cell.
Batch level_of(const Observed& data, std::size_t j, std::size_t begin) {
  const ModelColumn& column = data.model.columns[j];
  return column.margin ? column.cell_of(data.values(j, begin)).middle() : data.values(j, begin);
}

void uniforms(const Application& call) {
  each_batch(call, [&](std::size_t begin) {
    for (std::size_t j = 0; j < call.model.columns.size(); ++j)
      call.output.write(j, begin, level_of(call.data, j, begin));
  });
}

// Writes the values at the levels that `find(walk, begin, levels)` gives each batch.
template <class Find>
void write_values(const Application& call, const Route* route, const Find& find) {
  BeyondData beyond(call.model);
  for_each_batch(call.context, call.data.rows, route, [&](Walk* walk, std::size_t begin) {
    std::vector<Batch> levels(call.model.columns.size());
    find(walk, begin, levels);
    for (std::size_t j = 0; j < levels.size(); ++j) {
      call.output.write(j, begin, call.model.columns[j].value_at(levels[j]));
      beyond.add(j, levels[j], call.data.rows - begin);
    }
  });
  beyond.warn(call.notes, [](const ModelColumn& /*column*/) { return 0.0; });
}

void quantiles(const Application& call) {
  write_values(call, nullptr, [&](Walk* /*none*/, std::size_t begin, std::span<Batch> levels) {
    for (std::size_t j = 0; j < levels.size(); ++j) levels[j] = call.data.values(j, begin);
  });
}

void rosenblatt(const Application& call) {
  const auto route = call.model.joint->usual_route();
  for_each_batch(call.context, call.data.rows, route.get(), [&](Walk* walk, std::size_t begin) {
    std::vector<Batch> within;
    for (std::size_t step = 0; step < route->order.size(); ++step) {
      const std::size_t j = route->order[step];
      Cell rank;
      walk->fix(step, call.data.cell(j, begin), nullptr, &rank);
      if (rank.is_wide && within.empty()) {
        within.resize(route->order.size());
        random_uniforms(call.context.seed(), "within cells", rows_from(begin), within);
      }
      call.output.write(
          j, begin, rank.is_wide ? rank.low + (rank.high - rank.low) * within[step] : rank.high);
    }
  });
}

void inverse_rosenblatt(const Application& call) {
  const Conditioned plain(call.model, {});
  write_values(call, &plain.route(), [&](Walk* walk, std::size_t begin, std::span<Batch> levels) {
    std::vector<Batch> by_step;
    for (const std::size_t j : plain.route().order) by_step.push_back(call.data.values(j, begin));
    plain.draw(*walk, by_step, levels, nullptr);
  });
}

template <Given kSide, bool kInverts>
void h_function(const Application& call) {
  const Vine& vine = vine_of(call.model, "an h-function");
  if (vine.dimension() != 2 || vine.pairs().size() != 1) {
    fail(Status::invalid_argument,
         "an h-function needs a pair copula, such as one edge of this vine");
  }
  const PairCopula& copula = *vine.pairs().front().copula;
  const std::size_t given = kSide == Given::second;
  const Given side = vine.structure().links().front().first == given ? Given::first : Given::second;
  each_batch(call, [&](std::size_t begin) {
    const Batch known = call.data.values(given, begin);
    const Batch other = call.data.values(1 - given, begin);
    Batch found;
    if (kInverts) {
      found = copula.invert(side, known, other);
    } else if (side == Given::first) {
      copula.evaluate(known, other, {.h1 = &found});
    } else {
      copula.evaluate(other, known, {.h2 = &found});
    }
    call.output.write(0, begin, found);
  });
}

void tau(const Application& call) {
  const Vine& vine = vine_of(call.model, "the operation 'tau'");
  const std::size_t edge =
      call.settings.has("edge") ? call.settings.integer("edge") : vine.pairs().size() - 1;
  if (edge >= vine.pairs().size())
    fail(Status::invalid_argument, "option 'edge': the vine has only ", vine.pairs().size(),
         " edges, counted from 0");
  const NamedCopula& copula = *vine.pairs()[edge].copula;
  const Variables& conditioning = vine.structure().links()[edge].conditioning;
  for (const std::size_t j : conditioning) {
    if (!call.data.has(j))
      fail(Status::bad_data, "the data have no column ", in_quotes(call.model.columns[j].name),
           ", on which the edge is conditioned");
  }
  const double constant = copula.tau();
  each_batch(call, [&](std::size_t begin) {
    std::vector<Batch> conditions;
    conditions.reserve(conditioning.size());
    for (const std::size_t j : conditioning) conditions.push_back(level_of(call.data, j, begin));
    Batch mean = constant;
    Batch deviation = NAN;
    copula.local_tau(conditions, mean, deviation);
    call.output.write(0, begin, mean);
    call.output.write(1, begin, deviation);
  });
}

const Operation& operation_named(std::string_view name) {
  return method_named(operations(), name.empty() ? "log_density" : name, "operation");
}

Names names_of(const Operation& row, const Model& model, const Settings& settings) {
  return row.outputs ? row.outputs(model, settings) : Names{row.name};
}

}  // namespace

const std::vector<Operation>& operations() {
  constexpr auto kLevels = Observed::Units::levels;
  constexpr auto kData = Observed::Units::data;
  static const std::vector<Operation> table = {
      {{"log_density",
        "Of the copula and the margins. Discrete and censored values add log probabilities.",
        {}},
       log_density<true>},
      {{"copula_log_density", "Of the copula alone.", {}}, log_density<false>},
      {{"cdf", "The distribution function of a margin, a pair or the empirical copula.", {}}, cdf},
      {{"uniforms", "Each value through its margin: the pseudo-observations.", {}},
       uniforms,
       column_names},
      {{"quantiles", "Each margin's quantile at a level in [0, 1].", {}},
       quantiles,
       column_names,
       kLevels},
      {{"rosenblatt",
        "Independent uniforms from rows of the model. Discrete and censored values get seeded "
        "random ones.",
        {}},
       rosenblatt,
       column_names},
      {{"inverse_rosenblatt", "Rows of the model from independent uniforms.", {}},
       inverse_rosenblatt,
       column_names,
       kLevels},
      {{"h1", "P(V <= v | U = u) of a pair copula, at (u, v).", {}},
       h_function<Given::first, false>,
       nullptr,
       kLevels},
      {{"h2", "P(U <= u | V = v) of a pair copula, at (u, v).", {}},
       h_function<Given::second, false>,
       nullptr,
       kLevels},
      {{"inverse_h1", "The v where h1(u, v) = p, at (u, p).", {}},
       h_function<Given::first, true>,
       nullptr,
       kLevels},
      {{"inverse_h2", "The u where h2(u, v) = p, at (p, v).", {}},
       h_function<Given::second, true>,
       nullptr,
       kLevels},
      {{"tau",
        "An edge's Kendall's tau at each row's conditioning values, and its posterior deviation "
        "under a Gaussian process.",
        {{"edge", OptionType::integer, "",
          "Its row in the table of edges, from 0. Unset, the last.", 0}}},
       tau,
       [](const Model& /*model*/, const Settings& /*settings*/) {
         return Names{"tau", "deviation"};
       },
       kData,
       Observed::Need::any},
      {{"predict",
        "The conditional mean and quantiles of one column, given the others that the table has.",
        prediction_options()},
       predict,
       prediction_outputs,
       kData,
       Observed::Need::any},
  };
  return table;
}

Result outputs_of(const Model& model, std::string_view operation, const Options& options) {
  const Operation& row = operation_named(operation);
  Result result;
  result.set("names", names_of(row, model, Settings(options, row.options, row.name)));
  result.set("in_units", row.outputs == column_names && row.units == Observed::Units::levels);
  return result;
}

Result apply(const Model& model, const Table& data, std::string_view operation,
             const Options& options, const Output& output) {
  const Operation& row = operation_named(operation);
  const Settings settings(options, row.options, row.name);
  const Context context(options);
  const std::size_t width = names_of(row, model, settings).size();
  Observed observed(model, data, row.units, row.need);
  if (settings.has("target")) observed.forget(model.position(settings.text("target"), "target"));
  const Table used = observed.used();
  if (!context.drops_missing()) used.refuse_missing("data");
  Result result;
  if (data.rows() > 0) row.run({model, observed, settings, context, output, result});
  for (const ColumnPtr& column : used.columns()) {
    for (std::size_t i = 0; column->missing > 0 && i < data.rows(); ++i) {
      for (std::size_t k = 0; !std::isfinite(column->values[i]) && k < width; ++k)
        output.at(i, k) = NAN;
    }
  }
  result.set("n", used.has_missing() ? used.complete_rows().size() : data.rows());
  record_settings(settings, context, result);
  return result;
}

}  // namespace causant::copula
