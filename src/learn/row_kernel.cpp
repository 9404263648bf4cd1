#include "learn/row_kernel.hpp"

#include "base/random.hpp"
#include "kernel/bound_kernel.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

template <class Visit>
void for_each_term(Kernel& kernel, const Visit& visit) {
  for (Kernel::Product& product : kernel.products) std::ranges::for_each(product.terms, visit);
}

// The rows of a, then those of b.
Table table_of(ConstView a, ConstView b = {}) {
  std::vector<ColumnPtr> columns;
  for (std::size_t j = 0; j < a.columns; ++j) {
    Array<double> values(a.rows + b.rows);
    std::ranges::copy(a.column(j), values.begin());
    if (b.rows > 0) std::ranges::copy(b.column(j), values.begin() + a.rows);
    columns.push_back(numeric_column(to_text(j), std::move(values)));
  }
  return Table(std::move(columns));
}

void refuse_unless_of_numbers(const KernelTerm& term) {
  if (term.name != "words" && term.name != "spectrum" && term.name != "precomputed") return;
  fail(Status::invalid_argument, "kernel: a fitted model cannot use the kernel ", term.name,
       ", since it reads rows as numbers");
}

// From one bandwidth for each numeric column to one for each number. One-hot codes get 1.
void spread_bandwidths(KernelTerm& term, const Inputs& inputs) {
  if (!term.takes("bandwidth")) return;
  const std::vector<double> given = term.settings().reals("bandwidth");
  if (given.size() < 2) return;
  const std::size_t numeric = inputs.columns().size() -
                              std::ranges::count_if(inputs.columns(), &InputColumn::is_categorical);
  if (given.size() != numeric) {
    fail(Status::invalid_argument, "option 'bandwidth' has ", given.size(), " numbers, for ",
         numeric, " numeric columns");
  }
  std::vector<double> spread(inputs.width(), 1.0);
  for (auto next = given.begin(); const InputColumn& column : inputs.columns()) {
    if (!column.is_categorical()) spread[column.first] = *next++;
  }
  term.parameters.values["bandwidth"] = spread;
}

Matrix sharpened(ConstView numbers, std::span<const double> sharpness) {
  Matrix scaled(numbers);
  for (std::size_t j = 0; j < scaled.columns(); ++j)
    shift_and_scale(scaled.column(j), 0, sharpness[j]);
  refuse_huge(scaled);
  return scaled;
}

}  // namespace

bool is_stationary(const Kernel& kernel) {
  return std::ranges::all_of(kernel.products, [](const Kernel::Product& product) {
    return std::ranges::all_of(product.terms,
                               [](const KernelTerm& term) { return term.takes("bandwidth"); });
  });
}

void refuse_huge(ConstView numbers) {
  for (std::size_t j = 0; j < numbers.columns; ++j) {
    if (largest_magnitude(numbers.column(j)) < 1e140) continue;
    fail(Status::bad_data,
         "a value is too large for the model, which would overflow on its square;",
         " rescale the data, or fit with standardise=true");
  }
}

RowKernel::RowKernel(Kernel kernel, const Inputs& inputs, const Table& matched,
                     const Context& context) {
  constexpr std::size_t kMostRows = 1000;
  bool is_open = false;
  for_each_term(kernel, [&](KernelTerm& term) {
    refuse_unless_of_numbers(term);
    spread_bandwidths(term, inputs);
    is_open |= term.takes("bandwidth") && !term.settings().has("bandwidth");
  });
  std::string rule = is_open ? "" : "given";
  if (is_open) {
    if (matched.rows() == 0) fail(Status::bad_data, "there are no rows to take a bandwidth from");
    Table sample = matched;
    if (inputs.width() > 1 && matched.rows() > kMostRows) {
      Array<Row> rows = RandomStream(context.seed(), "bandwidth").subset(matched.rows(), kMostRows);
      const Array<Row> order = row_order(sorted_by_name(matched));
      for (Row& row : rows) row = order[row];
      sample = matched.take_rows(rows);
    }
    const BoundKernel bound(kernel, table_of(inputs.numbers(sample, context)), Reading::values,
                            false, context);
    kernel = bound.settled();
    Result notes;
    bound.describe(notes);
    rule = notes.find("bandwidth_rule") ? notes.get<std::string>("bandwidth_rule") : "equal rows";
    if (sample.rows() < matched.rows()) rule += concat(" of a subset of ", kMostRows, " rows");
  }
  // Rows that are all equal leave a bandwidth open, and any will do.
  kernel.offer("bandwidth", 1.0);
  *this = RowKernel(std::move(kernel), inputs.width(), std::move(rule));
}

RowKernel::RowKernel(Kernel settled, std::size_t width, std::string rule)
    : rule_(std::move(rule)), width_(width) {
  for_each_term(settled, refuse_unless_of_numbers);
  const BoundKernel bound(std::move(settled), table_of(Matrix(1, width, 0.0)), Reading::values,
                          true, Context());
  kernel_ = bound.settled();
  if (!bound.radial() || !is_stationary(kernel_)) return;
  profile_ = bound.radial()->profile;
  for (const double bandwidth : bound.radial()->bandwidths)
    sharpness_.push_back(std::min(1 / bandwidth, 1e300));
  sharpness_.resize(width, sharpness_[0]);
}

RowKernel::RowKernel(const Fields& saved, std::size_t width)
    : RowKernel(Kernel::parse(saved.get<std::string>("formula")), width,
                saved.get<std::string>("rule")) {}

Fields RowKernel::save() const {
  if (kernel_.as_option().calls_back)
    fail(Status::invalid_argument, "a model whose kernel is a callback cannot be saved");
  Fields saved;
  saved.set("formula", kernel_.formula());
  saved.set("rule", rule_);
  return saved;
}

RowKernel RowKernel::widened(double factor) const {
  Kernel kernel = kernel_;
  kernel.offer("scale", factor);
  return {std::move(kernel), width_, rule_};
}

void RowKernel::fill(ConstView a, ConstView b, View tile, const Context& context) const {
  if (profile_) {
    const Gram rows(sharpened(a, sharpness_), *profile_, 1);
    return rows.fill(0, Gram(sharpened(b, sharpness_), *profile_, 1), 0, tile);
  }
  const Gram pooled =
      BoundKernel(kernel_, table_of(a, b), Reading::values, true, context).gram(context);
  pooled.fill(0, pooled, a.rows, tile);
}

Array<double> RowKernel::diagonal(ConstView rows, const Context& context) const {
  Array<double> peaks(rows.rows, 1.0);
  if (profile_) return peaks;
  const Gram gram =
      BoundKernel(kernel_, table_of(rows), Reading::values, true, context).gram(context);
  for (std::size_t i = 0; i < rows.rows; ++i) peaks[i] = gram.peak(i);
  return peaks;
}

void RowKernel::describe(Result& result, std::string_view suffix) const {
  result.set(concat("kernel", suffix), kernel_.formula());
  if (profile_) {
    const std::vector<double> bandwidths = kernel_.single()->settings().reals("bandwidth");
    if (bandwidths.size() == 1) result.set(concat("bandwidth", suffix), bandwidths[0]);
  }
  if (profile_ || rule_ != "given") result.set(concat("bandwidth_rule", suffix), rule_);
}

}  // namespace causant
