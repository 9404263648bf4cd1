#include "dependence/relate.hpp"

#include <array>

#include "base/parallel.hpp"
#include "dependence/arguments.hpp"
#include "dependence/conditional/table_test.hpp"
#include "dependence/null/choice.hpp"
#include "dependence/within_groups.hpp"
#include "kernel/precomputed.hpp"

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

  Result measure(const Table& x, const Table& y) {
    const std::unique_ptr<Pair> pair = make_pair(x, y);
    result_.set("value", pair ? pair->value() : 0.0);
    result_.set("n", tables_[0].rows());
    return finish(pair.get());
  }

  Result test(const Table& x, const Table& y) {
    const NullChoice null(settings_);
    const std::unique_ptr<Pair> pair = make_pair(x, y);
    const Outcome outcome =
        pair ? null.judge(*pair, tables_[0], tables_[1], context_, tables_[2]) : Outcome();
    if (pair && settings_.text("null") == "analytic" && !pair->analytic_holds()) {
      result_.warn(
          "the analytic null may miss its level on so few rows or such rare values; null=auto "
          "would permute");
    }
    if (tables_[2].width() > 0 && tables_[2][0].labels.size() == x.rows())
      result_.warn("each row is a group of its own, so nothing can be permuted");
    result_.set("statistic", outcome.statistic);
    result_.set("p_value", outcome.tail.p);
    result_.set("log_p_value", outcome.tail.log_p);
    result_.set("n", tables_[0].rows());
    result_.set("effect", outcome.effect);
    result_.set("null", std::string(outcome.null));
    result_.set("permutations", outcome.permutations);
    return finish(pair.get());
  }

 private:
  Table groups_of(std::size_t rows) const {
    if (!settings_.has("groups")) return {};
    const std::vector<std::string> labels = settings_.texts("groups");
    if (labels.size() != rows) {
      fail(Status::invalid_argument, "option 'groups' needs a label for each of the ", rows,
           " rows, but has ", labels.size());
    }
    const auto empty = std::ranges::find(labels, "");
    if (empty != labels.end())
      fail(Status::bad_data, "groups: row ", empty - labels.begin(), " has no label");
    return Table({text_column(
        "groups", std::vector<std::optional<std::string_view>>(labels.begin(), labels.end()))});
  }

  bool holds_gram(std::string_view side) const {
    const std::string own = concat("kernel_", side);
    const std::string key = settings_.has(own) ? own : "kernel";
    return settings_.has(key) && reads_gram(Kernel::of_option(settings_.at(key)));
  }

  // Null if x or y is constant.
  std::unique_ptr<Pair> make_pair(const Table& x, const Table& y) {
    const Table joined = joined_arguments(x, y, groups_of(x.rows()), context_);
    tables_ = split_arguments(joined, x.width(), y.width());
    const std::size_t fewest =
        std::max(purpose_ == Purpose::test ? kFewestTestRows : 0, measure_->fewest_rows());
    if (joined.rows() < fewest) {
      fail(Status::bad_data, method_.name, " needs at least ", fewest,
           " complete rows here, but there are ", joined.rows());
    }
    for (const std::size_t side : {0, 1}) {
      check_variable(tables_[side], kNames[side]);
      if (tables_[2].width() > 0 && !holds_gram(kNames[side]))
        tables_[side] = centred_within(tables_[2], tables_[side]);
    }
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
    warn_of_constants(table, name, result_);
  }

  Result finish(const Pair* pair) {
    for (const std::size_t side : {0, 1}) {
      if (variables_[side]) describe_side(*variables_[side], kNames[side], result_);
    }
    if (pair) pair->describe(result_);
    record_settings(settings_, context_, result_);
    return std::move(result_);
  }

  const MeasureMethod& method_;
  Purpose purpose_;
  Settings settings_;
  Context context_;
  std::unique_ptr<Measure> measure_;
  std::array<Table, 3> tables_;  // x, y and any groups.
  std::array<std::unique_ptr<Variable>, 2> variables_;
  Result result_;
};

const ConditionalMethod& conditional_form(const MeasureMethod& measure) {
  if (const ConditionalMethod* row = find_conditional(measure.name)) return *row;
  std::vector<std::string> having;
  for (const MeasureMethod& row : measures()) {
    if (!row.conditional.empty()) having.push_back(row.name);
  }
  fail(Status::invalid_argument, "given: ", measure.name,
       " has no conditional form; these measures do: ", join(having, ", "),
       "; and the default conditional test is kci");
}

}  // namespace

Result measure(const Table& x, const Table& y, const Table& given, std::string_view method,
               const Options& options) {
  if (const ConditionalMethod* row = find_method(conditional_methods(), method))
    return measure_conditionally(x, y, given, *row, options);
  const MeasureMethod& row = method_named(measures(), method.empty() ? "rdc" : method, "measure");
  if (given.width() > 0) return measure_conditionally(x, y, given, conditional_form(row), options);
  return Call(row, Purpose::value, options).measure(x, y);
}

Result test(const Table& x, const Table& y, const Table& given, std::string_view method,
            const Options& options) {
  if (method.empty()) method = given.width() > 0 ? "kci" : "hsic";
  if (const MeasureMethod* row = find_method(measures(), method)) {
    if (given.width() > 0)
      return test_conditionally(x, y, given, conditional_form(*row).name, options);
    return Call(*row, Purpose::test, options).test(x, y);
  }
  if (find_method(conditional_methods(), method))
    return test_conditionally(x, y, given, method, options);
  std::vector<std::string> known = method_names(measures());
  for (const ConditionalMethod& row : conditional_methods()) known.push_back(row.name);
  fail_unknown_method("test", method, known);
}

}  // namespace causant
