#include "learn/row_features.hpp"

#include <array>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "kernel/feature_map.hpp"
#include "learn/saved_matrix.hpp"
#include "numeric/blas.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kBlockRows = 264;
constexpr std::array<std::string_view, 4> kMapNames = {"linear", "fourier", "nystrom", "exact"};

bool is_linear(const Kernel& kernel) {
  return kernel.single() && kernel.single()->name == "linear";
}

Scaling scaling_of(const KernelChoice& choice, std::string_view side, const Settings& settings) {
  const bool standardises = settings.has("standardise") && settings.flag("standardise");
  if (choice.reading() == Reading::ranks && standardises)
    fail(Status::invalid_argument, "option 'standardise' has no use with 'copula'");
  if (choice.reading() == Reading::ranks) return Scaling::ranks;
  if (standardises) return Scaling::standardise;
  return is_stationary(choice.kernel(side)) ? Scaling::centre : Scaling::none;
}

void fill_waves(Matrix numbers, std::span<const double> sharpness, ConstView frequencies,
                std::span<const double> phases, View features) {
  constexpr std::size_t kPairsInCache = 32;
  constexpr double kExactReach = 0x1p45;
  for (std::size_t j = 0; j < numbers.columns(); ++j)
    shift_and_scale(numbers.column(j), 0, sharpness[j]);
  refuse_huge(numbers);
  const double amplitude = std::sqrt(2.0 / phases.size());
  for (std::size_t first = 0; first < frequencies.columns; first += kPairsInCache) {
    const std::size_t end = std::min(frequencies.columns, first + kPairsInCache);
    // Each pair's angles go in its first column.
    multiply(numbers, Op::plain, frequencies.column_range(first, end), Op::plain,
             {&features(0, 2 * first), features.rows, end - first, 2 * features.stride});
    for (std::size_t j = 2 * first; j < 2 * end; j += 2) {
      const std::span<double> angles = features.column(j);
      if (largest_magnitude(angles) > kExactReach) {
        for (double& angle : angles) angle = std::fmod(angle, 2);
      }
      if (j + 1 < phases.size()) {
        std::ranges::copy(angles, features.column(j + 1).begin());
        cosines_of_half_turns(features.column(j + 1), phases[j + 1], amplitude);
      }
      cosines_of_half_turns(angles, phases[j], amplitude);
    }
  }
}

}  // namespace

RowFeatures::RowFeatures(const Table& table, const KernelChoice& choice, std::string_view side,
                         const Settings& settings, const Context& context)
    : RowFeatures(table, choice, side, scaling_of(choice, side, settings), context) {}

RowFeatures::RowFeatures(const Table& table, const KernelChoice& choice, std::string_view side,
                         Scaling scaling, const Context& context)
    : inputs_(table, scaling, is_linear(choice.kernel(side)) ? Layout::as_given : Layout::by_name),
      kernel_(choice.kernel(side), inputs_, table, context) {
  const std::size_t wanted = choice.feature_count();
  if (is_linear(kernel_.settled())) {
    // With two sides, the features may be meant for the other one.
    if (wanted > 0 && side.empty())
      fail(Status::invalid_argument, "option 'features' has no use with the kernel linear");
    return;
  }
  RandomStream random(context.seed(), concat("row features ", side));
  if (wanted == 0) {
    map_ = Map::exact;
    anchors_ = inputs_.numbers(table, context);
  } else if (const std::optional<Directions> directions = choice.directions()) {
    context.require_memory(8.0 * wanted * inputs_.width(), "the random features", "ask for fewer");
    draw_waves(wanted, *directions, std::uint64_t{random.bits()} << 32 ^ context.seed());
  } else {
    map_ = Map::nystrom;
    const Array<Row> order = row_order(sorted_by_name(table));
    Array<Row> rows = random.subset(table.rows(), std::min(wanted, table.rows()));
    for (Row& row : rows) row = order[row];
    anchors_ = inputs_.numbers(table.take_rows(rows), context);
    whiten_landmarks(context);
  }
}

void RowFeatures::draw_waves(std::size_t count, Directions directions, std::uint64_t seed) {
  if (!kernel_.profile()) {
    fail(Status::invalid_argument, "a fitted model has no Fourier features of the kernel ",
         kernel_.settled().formula(), "; feature_map=nystrom takes any kernel");
  }
  map_ = Map::fourier;
  const FourierMap waves(inputs_.width(), 0, *kernel_.profile(), 1, count, seed, directions);
  frequencies_ = waves.frequencies(inputs_.width());
  phases_ = waves.phases();
}

void RowFeatures::whiten_landmarks(const Context& context) {
  const std::size_t count = anchors_.rows();
  context.require_memory(32.0 * count * count, "Nyström's features", "ask for fewer");
  Matrix among(count, count);
  parallel_blocks(context, count, kBlockRows, [&](std::size_t begin, std::size_t end) {
    kernel_.fill(anchors_.view().row_range(begin, end), anchors_,
                 among.view().row_range(begin, end), context);
  });
  whitening_ = whitening(among, count, 1e-13);
  if (whitening_.columns() == 0)
    fail(Status::bad_data, "the kernel is 0 on all of Nyström's landmarks");
}

RowFeatures::RowFeatures(const Fields& saved)
    : map_(static_cast<Map>(saved.integer("map", 0, 3))),
      inputs_(saved.part("inputs")),
      kernel_(saved.part("kernel"), inputs_.width()) {
  const std::size_t count = saved.integer("count", 1, kMaxRows);
  if (map_ == Map::fourier) {
    if (!kernel_.profile()) fail_damaged("its kernel has no Fourier features");
    phases_ = saved.numbers<double>("phases", count);
    frequencies_ = load_matrix(saved, "frequencies", inputs_.width(), (count + 1) / 2);
  } else if (map_ != Map::linear) {
    anchors_ = load_matrix(saved, "anchors", saved.integer("rows", 1, kMaxRows), inputs_.width());
    if (map_ == Map::nystrom) whitening_ = load_matrix(saved, "whitening", anchors_.rows(), count);
  }
  if (count != this->count()) fail_damaged("it has ", this->count(), " features, not ", count);
}

Fields RowFeatures::save() const {
  Fields saved;
  saved.set("map", static_cast<std::int64_t>(map_));
  saved.set("inputs", std::vector{inputs_.save()});
  saved.set("kernel", std::vector{kernel_.save()});
  saved.set("count", static_cast<std::int64_t>(count()));
  if (map_ == Map::fourier) {
    saved.set("phases", phases_);
    saved.set("frequencies", saved_cells(frequencies_));
  } else if (map_ != Map::linear) {
    saved.set("rows", static_cast<std::int64_t>(anchors_.rows()));
    saved.set("anchors", saved_cells(anchors_));
    if (map_ == Map::nystrom) saved.set("whitening", saved_cells(whitening_));
  }
  return saved;
}

std::size_t RowFeatures::count() const {
  if (map_ == Map::linear) return inputs_.width();
  if (map_ == Map::fourier) return phases_.size();
  return map_ == Map::nystrom ? whitening_.columns() : anchors_.rows();
}

RowFeatures RowFeatures::widened(double factor, const Context& context) const {
  RowFeatures wider = *this;
  wider.kernel_ = kernel_.widened(factor);
  if (map_ == Map::nystrom) wider.whiten_landmarks(context);
  return wider;
}

void RowFeatures::describe(Result& result, std::string_view suffix) const {
  kernel_.describe(result, suffix);
  result.set(concat("feature_map", suffix), std::string(kMapNames[static_cast<int>(map_)]));
  if (map_ != Map::exact) result.set(concat("features", suffix), count());
}

void RowFeatures::fill_unmixed(const Table& matched, std::size_t begin, View out,
                               const Context& context) const {
  if (map_ == Map::linear) {
    inputs_.fill(matched, begin, out);
    return refuse_huge(out);
  }
  Matrix numbers(out.rows, inputs_.width());
  inputs_.fill(matched, begin, numbers);
  if (map_ != Map::fourier) return kernel_.fill(numbers, anchors_, out, context);
  fill_waves(std::move(numbers), kernel_.sharpness(), frequencies_, phases_, out);
}

void RowFeatures::fill(const Table& matched, std::size_t begin, View features,
                       const Context& context) const {
  if (features.rows == 0) return;
  if (map_ != Map::nystrom) return fill_unmixed(matched, begin, features, context);
  Matrix tile(std::min(kBlockRows, features.rows), anchors_.rows());
  for (std::size_t done = 0; done < features.rows; done += kBlockRows) {
    context.check_cancel();
    const View part = tile.view().row_range(0, std::min(kBlockRows, features.rows - done));
    fill_unmixed(matched, begin + done, part, context);
    multiply(part, Op::plain, whitening_, Op::plain, features.row_range(done, done + part.rows));
  }
}

Matrix RowFeatures::features(const Table& matched, const Context& context) const {
  const bool is_exact = map_ == Map::exact;
  context.require_memory(8.0 * matched.rows() * count(),
                         is_exact ? "the Gram matrix" : "the features of all rows",
                         is_exact ? "the option 'features' needs less" : "ask for fewer");
  Matrix all(matched.rows(), count());
  parallel_blocks(context, matched.rows(), kBlockRows, [&](std::size_t begin, std::size_t end) {
    fill(matched, begin, all.view().row_range(begin, end), context);
  });
  return all;
}

Matrix RowFeatures::project(const Table& matched, ConstView weights, const Context& context) const {
  const Matrix mixed = map_ == Map::nystrom ? product(whitening_, weights) : Matrix();
  if (map_ == Map::nystrom) weights = mixed;
  Matrix projected(matched.rows(), weights.columns);
  const auto share = [&](std::size_t start, std::size_t end) {
    Matrix storage(std::min(kBlockRows, end - start), weights.rows);
    for (std::size_t begin = start; begin < end; begin += kBlockRows) {
      context.check_cancel();
      const View block = storage.view().row_range(0, std::min(kBlockRows, end - begin));
      fill_unmixed(matched, begin, block, context);
      multiply(block, Op::plain, weights, Op::plain,
               projected.view().row_range(begin, begin + block.rows));
    }
  };
  // One share stays on the calling thread, as a callback must.
  const bool calls_back = kernel_.settled().as_option().calls_back;
  parallel_blocks(context, matched.rows(), calls_back ? kMaxRows : 4 * kBlockRows, share, "rows");
  return projected;
}

}  // namespace causant
