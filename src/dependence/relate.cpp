#include "dependence/relate.hpp"

#include <array>

#include "base/parallel.hpp"
#include "dependence/arguments.hpp"
#include "dependence/conditional/table_test.hpp"
#include "dependence/null/choice.hpp"

namespace causant {
namespace {

constexpr std::array<std::string_view, 2> kNames = {"x", "y"};

// One call of a measure, from its arguments to the pair.
class Call {
 public:
  Call(const MeasureMethod& method, Purpose purpose, const Options& options)
      : method_(method),
        purpose_(purpose),
        settings_(options,
                  purpose == Purpose::test ? method.options + null_options() : method.options,
                  method.name),
        context_(options),
        measure_(method.make(settings_)) {
    result_.set("method", method.name);
  }

  Result measure(const Table& x, const Table& y, const Table& given) {
    const std::unique_ptr<Pair> pair = make_pair(x, y, given);
    result_.set("value", pair ? pair->value() : 0.0);
    result_.set("n", tables_[0].rows());
    return finish();
  }

  Result test(const Table& x, const Table& y, const Table& given) {
    const NullChoice null(settings_);
    const std::unique_ptr<Pair> pair = make_pair(x, y, given);
    const Outcome outcome = pair ? null.judge(*pair, tables_[0], tables_[1], context_) : Outcome();
    if (pair && settings_.text("null") == "analytic" && !pair->analytic_holds()) {
      result_.warn(
          "the analytic null may miss its level on so few rows or such rare values; null=auto "
          "would permute");
    }
    result_.set("statistic", outcome.statistic);
    result_.set("p_value", outcome.tail.p);
    result_.set("log_p_value", outcome.tail.log_p);
    result_.set("n", tables_[0].rows());
    result_.set("effect", outcome.effect);
    result_.set("null", std::string(outcome.null));
    result_.set("permutations", outcome.permutations);
    return finish();
  }

 private:
  // Null if x or y is constant.
  std::unique_ptr<Pair> make_pair(const Table& x, const Table& y, const Table& given) {
    if (given.width() > 0) {
      fail(Status::invalid_argument, "given: ", method_.name,
           " has no conditional form; the conditional tests are ",
           join(method_names(conditional_methods()), ", "));
    }
    const Table joined = joined_arguments(x, y, given, context_);
    const auto middle = joined.columns().begin() + x.width();
    tables_ = {Table({joined.columns().begin(), middle}), Table({middle, joined.columns().end()})};
    const std::size_t fewest =
        purpose_ == Purpose::test ? kFewestTestRows : measure_->fewest_rows();
    if (joined.rows() < fewest) {
      fail(Status::bad_data, method_.name, " needs at least ", fewest,
           " complete rows here, but there are ", joined.rows());
    }
    for (const std::size_t side : {0, 1}) check_variable(tables_[side], kNames[side]);
    if (tables_[0].is_constant() || tables_[1].is_constant()) return nullptr;

    context_.require_memory(joined.rows() * (96.0 + 24.0 * joined.width()), method_.name,
                            "use fewer rows");
    const auto prepare = [&](std::size_t side) {
      variables_[side] =
          measure_->prepare(tables_[side], side == 0 ? Side::x : Side::y, purpose_, context_);
    };
    // Scalars are mostly sorting, which has no parallel loop of its own.
    if (joined.width() == 2 && joined.rows() > 2000) {
      parallel_for(context_, 2, prepare);
    } else {
      for (const std::size_t side : {0, 1}) prepare(side);
    }
    return measure_->pair(*variables_[0], *variables_[1], nullptr, context_);
  }

  void check_variable(const Table& table, std::string_view name) {
    if (const std::string objection = measure_->objection(table); !objection.empty()) {
      fail(Status::bad_data, method_.name, " is not defined for ", name, ": ", objection);
    }
    for (const ColumnPtr& column : table.columns()) {
      if (!column->constant) continue;
      result_.warn(concat("column ", in_quotes(column->name), " of ", name,
                          " is constant, so it carries no information"));
    }
  }

  Result finish() {
    for (const std::size_t side : {0, 1}) {
      Result details;
      if (variables_[side]) variables_[side]->describe(details);
      for (const auto& [key, value] : details.entries())
        result_.set(concat(key, "_", kNames[side]), value);
    }
    Result used;
    settings_.describe(used);
    context_.describe(used);
    result_.set("settings", std::move(used));
    return std::move(result_);
  }

  const MeasureMethod& method_;
  Purpose purpose_;
  Settings settings_;
  Context context_;
  std::unique_ptr<Measure> measure_;
  std::array<Table, 2> tables_;
  std::array<std::unique_ptr<Variable>, 2> variables_;
  Result result_;
};

}  // namespace

Result measure(const Table& x, const Table& y, const Table& given, std::string_view method,
               const Options& options) {
  if (find_method(conditional_methods(), method)) {
    fail(Status::invalid_argument, "method: ", method, " is a test, not a measure; call test");
  }
  const MeasureMethod& row = method_named(measures(), method.empty() ? "rdc" : method, "measure");
  return Call(row, Purpose::value, options).measure(x, y, given);
}

Result test(const Table& x, const Table& y, const Table& given, std::string_view method,
            const Options& options) {
  if (method.empty()) method = given.width() > 0 ? "kci" : "hsic";
  if (const MeasureMethod* row = find_method(measures(), method))
    return Call(*row, Purpose::test, options).test(x, y, given);
  if (find_method(conditional_methods(), method))
    return test_conditionally(x, y, given, method, options);
  std::vector<std::string> known = method_names(measures());
  for (const ConditionalMethod& row : conditional_methods()) known.push_back(row.name);
  fail_unknown_method("test", method, known);
}

}  // namespace causant
