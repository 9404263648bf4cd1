#include "jobs/sketch/sketch.hpp"

#include <set>

namespace causant::sketches {
namespace {

constexpr std::int64_t kMostRows = std::int64_t{1} << 53;

Moments of_nothing(std::size_t width) {
  return {0, std::vector<double>(width), Matrix(width, width, 0.0)};
}

void tally_values(const ColumnPlan& plan, std::span<const double> values, Tally& tally) {
  const double first = plan.lowest();
  const double last = plan.highest();
  for (const double value : values) {
    tally.lowest = std::min(tally.lowest, value);
    tally.highest = std::max(tally.highest, value);
    tally.outside += value < first || value > last;
  }
}

Fields saved_moments(const Moments& moments) {
  std::vector<double> lower;
  const std::size_t width = moments.means.size();
  lower.reserve(width * (width + 1) / 2);
  for (std::size_t j = 0; j < width; ++j) {
    const std::span<const double> part = moments.products.column(j).subspan(j);
    lower.insert(lower.end(), part.begin(), part.end());
  }
  Fields saved;
  saved.set("means", moments.means);
  saved.set("products", std::move(lower));
  return saved;
}

Moments loaded_moments(const Fields& saved, double count, std::size_t width) {
  if (width > kMaxRows) fail_damaged("it has ", width, " features");
  auto cell = saved.numbers<double>("products", width * (width + 1) / 2).begin();
  Moments moments{count, saved.numbers<double>("means", width), Matrix(width, width)};
  for (std::size_t j = 0; j < width; ++j) {
    if (*cell < 0) fail_damaged("a sum of squares is negative");
    for (std::size_t i = j; i < width; ++i)
      moments.products(i, j) = moments.products(j, i) = *cell++;
  }
  // Looser than Cauchy and Schwarz, so that rounding cannot break it, and nor can a merge.
  for (std::size_t j = 0; j < width; ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (std::abs(moments.products(i, j)) >
          moments.products(i, i) + moments.products(j, j) + count)
        fail_damaged("a sum of products exceeds its sums of squares");
    }
  }
  return moments;
}

// Where the squares stay finite, so do the products.
void refuse_overflow(const Moments& sums, const Moments& added) {
  for (std::size_t j = 0; added.count > 0 && j < added.means.size(); ++j) {
    const double gap = sums.count > 0 ? added.means[j] - sums.means[j] : 0;
    if (!(sums.products(j, j) + added.products(j, j) + gap * gap * added.count < 1e307))
      fail(Status::numerical, "the sketch's sums overflow; rescale the data");
  }
}

}  // namespace

Sketch::Sketch(PlanPtr plan)
    : plan_(std::move(plan)),
      of_columns_(of_nothing(plan_->width())),
      of_rows_(of_nothing(plan_->rows().width())),
      tallies_(plan_->columns().size()) {}

Sketch::Sketch(const SavedModel& saved) {
  saved.expect(kKind, 1);
  const Fields& body = saved.body;
  plan_ = std::make_shared<const Plan>(body.part("plan"));
  const std::size_t columns = plan_->columns().size();
  const auto& counts = body.numbers<std::int64_t>("counts", 2 + 2 * columns);
  if (std::ranges::min(counts) < 0 || std::ranges::max(counts) > kMostRows)
    fail_damaged("a count of rows is out of range");
  of_columns_ = loaded_moments(body.part("of_columns"), counts[0], plan_->width());
  of_rows_ = loaded_moments(body.part("of_rows"), counts[0], plan_->rows().width());
  dropped_ = counts[1];
  const auto& ranges = body.numbers<double>("ranges", 2 * columns);
  for (std::size_t j = 0; j < columns; ++j) {
    Tally& tally = tallies_.emplace_back();
    if (counts[0] > 0) tally = {ranges[2 * j], ranges[2 * j + 1]};
    tally.missing = counts[2 + 2 * j];
    tally.outside = counts[3 + 2 * j];
    if (tally.missing > dropped_ || tally.outside > counts[0])
      fail_damaged("a column counts more rows than the sketch");
  }
  notes_.assign(body.texts("notes").begin(), body.texts("notes").end());
}

SavedModel Sketch::save() const {
  // In a list, a count takes eight bytes however large it is.
  std::vector<std::int64_t> counts = {count(), dropped_};
  std::vector<double> ranges;
  for (const Tally& tally : tallies_) {
    counts.insert(counts.end(), {tally.missing, tally.outside});
    for (const double end : {tally.lowest, tally.highest}) ranges.push_back(count() > 0 ? end : 0);
  }
  SavedModel saved{std::string(kKind), 1, {}};
  saved.body.set("plan", std::vector{plan_->save()});
  saved.body.set("counts", std::move(counts));
  saved.body.set("ranges", std::move(ranges));
  saved.body.set("of_columns", std::vector{saved_moments(of_columns_)});
  saved.body.set("of_rows", std::vector{saved_moments(of_rows_)});
  saved.body.set("notes", notes_);
  return saved;
}

void Sketch::add(const Table& batch, const Options& options) {
  const Settings checked(options, {}, "adding to a sketch");
  const Context context(plan_->with_missing(options));
  const Table all = plan_->conformed(batch);
  if (!context.drops_missing()) all.refuse_missing("batch");
  const Table rows = all.has_missing() ? all.take_rows(all.complete_rows()) : all;
  std::vector<Tally> tallies(tallies_.size());
  for (std::size_t j = 0; j < tallies.size(); ++j) {
    tallies[j].missing = all[j].missing;
    tally_values(plan_->columns()[j], rows[j].values, tallies[j]);
  }
  const bool is_empty = rows.rows() == 0;
  const Moments of_columns = is_empty ? Moments() : plan_->moments(rows, context);
  const Moments of_rows = is_empty ? Moments() : plan_->rows().moments(rows, context);
  context.check_cancel();
  absorb(of_columns, of_rows, tallies, all.rows() - rows.rows());
}

void Sketch::merge(const Sketch& other) {
  require_one_plan(*this, other, "merge");
  std::vector<std::string> notes = notes_;
  std::set<std::string> known(notes.begin(), notes.end());
  for (const std::string& note : other.notes_) {
    if (known.insert(note).second) notes.push_back(note);
  }
  absorb(other.of_columns_, other.of_rows_, other.tallies_, other.dropped_);
  notes_ = std::move(notes);
}

// The smaller sums go first, into a copy, so that running out of memory leaves both as they were.
void Sketch::absorb(const Moments& of_columns, const Moments& of_rows,
                    std::span<const Tally> tallies, std::int64_t dropped) {
  if (of_columns.count >= kMostRows - of_columns_.count || dropped > kMostRows - dropped_)
    fail(Status::bad_data, "a sketch holds fewer than ", kMostRows, " rows");
  refuse_overflow(of_columns_, of_columns);
  refuse_overflow(of_rows_, of_rows);
  const bool rows_are_smaller = of_rows_.means.size() < of_columns_.means.size();
  Moments& smaller = rows_are_smaller ? of_rows_ : of_columns_;
  Moments merged = smaller;
  merged.merge(rows_are_smaller ? of_rows : of_columns);
  (rows_are_smaller ? of_columns_ : of_rows_).merge(rows_are_smaller ? of_columns : of_rows);
  smaller = std::move(merged);
  dropped_ += dropped;
  for (std::size_t j = 0; j < tallies_.size(); ++j) {
    Tally& own = tallies_[j];
    own = {std::min(own.lowest, tallies[j].lowest), std::max(own.highest, tallies[j].highest),
           own.missing + tallies[j].missing, own.outside + tallies[j].outside};
  }
}

void require_one_plan(const Sketch& one, const Sketch& other, std::string_view verb) {
  if (const std::string found = difference(one.plan(), other.plan()); !found.empty()) {
    fail(Status::bad_data, "cannot ", verb, " sketches of different plans: ", found,
         "; make one plan, and start every sketch from it");
  }
}

}  // namespace causant::sketches
