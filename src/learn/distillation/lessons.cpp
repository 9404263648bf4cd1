#include "learn/distillation/lessons.hpp"

namespace causant::predictors {
namespace {

// A row with any missing cell is all NaN.
Matrix numbers_in(const Table& soft_labels) {
  Matrix values(soft_labels.rows(), soft_labels.width(), NAN);
  const Array<Row> rows = soft_labels.complete_rows();
  for (std::size_t k = 0; k < values.columns(); ++k) {
    if (!soft_labels[k].labels.empty()) {
      fail(Status::bad_data, "soft_labels: column ", in_quotes(soft_labels[k].name),
           " holds labels, not numbers");
    }
    for (const Row row : rows) values(row, k) = soft_labels[k].values[row];
  }
  return values;
}

Matrix with_complement(const Matrix& second) {
  Matrix both(second.rows(), 2);
  for (std::size_t i = 0; i < both.rows(); ++i) {
    both(i, 0) = 1 - second(i, 0);
    both(i, 1) = second(i, 0);
  }
  return both;
}

void check_probabilities(const Lessons& lessons, const Column& first) {
  constexpr double kRoundedDigits = 0.02;
  for (std::size_t i = 0; i < lessons.values.rows(); ++i) {
    double total = 0;
    double least = 0;
    for (std::size_t k = 0; k < lessons.values.columns(); ++k) {
      total += lessons.values(i, k);
      least = std::min(least, lessons.values(i, k));
    }
    if (!lessons.covers(i) || (least >= 0 && std::abs(total - 1) <= kRoundedDigits)) continue;
    fail(Status::bad_data, "soft_labels: ", first.place(i), " must hold probabilities, but ",
         least < 0 ? "one is outside [0, 1]" : concat("they sum to ", rounded_text(total)));
  }
}

}  // namespace

bool is_listed(const std::string& label, const std::vector<std::string>& labels) {
  const std::optional<double> number = parse_real(label);
  return std::ranges::any_of(labels, [&](const std::string& other) {
    return other == label || (number && number == parse_real(other));
  });
}

void Lessons::soften(double temperature, const std::vector<std::string>& universum) {
  for (const std::string& label : universum) {
    if (is_listed(label, targets.classes)) continue;
    fail(Status::invalid_argument, "universum: the teacher has no class ", in_quotes(label),
         " (known: ", join(targets.classes, ", "), ")");
  }
  std::vector<std::string> kept;
  for (std::size_t k = 0; k < values.columns(); ++k) {
    if (is_listed(targets.classes[k], universum)) continue;
    for (std::size_t i = 0; i < values.rows(); ++i)
      values(i, kept.size()) = std::log(values(i, k)) / temperature;
    kept.push_back(targets.classes[k]);
  }
  if (kept.size() < 2)
    fail(Status::bad_data, "the student must have two classes, not ", kept.size());
  values.resize_columns(kept.size());
  targets.classes = std::move(kept);
  // A row whose probability all lay on the Universum becomes NaN, and so has no lesson.
  to_probabilities(values, Link::softmax);
}

Lessons lessons_from(const Predictor& teacher, const Table& seen, const Context& context) {
  const Table matched = teacher.matched(seen, "the teacher's table");
  const Array<Row> rows = matched.complete_rows();
  const Matrix taught = teacher.apply_to_matched(
      matched.take_rows(rows), teacher.targets().are_classes() ? "probabilities" : "predict",
      context);
  Lessons lessons{teacher.targets(), Matrix(seen.rows(), taught.columns(), NAN)};
  for (std::size_t k = 0; k < taught.columns(); ++k) {
    for (std::size_t i = 0; i < rows.size(); ++i) lessons.values(rows[i], k) = taught(i, k);
  }
  return lessons;
}

Lessons lessons_in(const Table& soft_labels, const Table& y, bool are_classes) {
  if (!are_classes) return {{soft_labels.names()}, numbers_in(soft_labels)};
  const std::vector<std::string> names = soft_labels.names();
  const std::vector<std::string> known = y.width() > 0 ? y[0].labels : std::vector<std::string>();
  const auto is_named = [&](const std::string& label) { return is_listed(label, names); };
  const bool names_all = !known.empty() && std::ranges::all_of(known, is_named);
  Lessons lessons{{{"class"}, known}};
  std::vector<std::string>& classes = lessons.targets.classes;
  if (names.size() == 1) {
    lessons.values = with_complement(numbers_in(soft_labels));
    if (known.size() == 2 && !are_unnamed(names) && is_named(known[0]))
      std::ranges::swap_ranges(lessons.values.column(0), lessons.values.column(1));
  } else if (are_unnamed(names) && !names_all) {
    lessons.values = numbers_in(soft_labels);
  } else {
    // In the order that a column of these labels would give them.
    classes = coded_column("", {}, names, Kind::categorical)->labels;
    std::vector<std::size_t> order;
    order.reserve(classes.size());
    for (const std::string& label : classes) order.push_back(soft_labels.position(label, ""));
    lessons.values = numbers_in(soft_labels.select(order));
  }
  while (known.empty() && classes.size() < lessons.values.columns())
    classes.push_back(to_text(classes.size()));
  if (classes.size() != lessons.values.columns()) {
    fail(Status::bad_data, "soft_labels has ", names.size(), " columns, for the ", classes.size(),
         " classes ", join(classes, ", "), "; name the columns for their classes");
  }
  check_probabilities(lessons, soft_labels[0]);
  return lessons;
}

}  // namespace causant::predictors
