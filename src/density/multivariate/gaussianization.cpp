#include "density/multivariate/gaussianization.hpp"

#include "base/parallel.hpp"
#include "learn/saved_matrix.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/blas.hpp"
#include "numeric/lapack.hpp"
#include "numeric/moments.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

using Layer = Gaussianization::Layer;

// The fit ends once so many rotations in a row show nothing but normal coordinates.
constexpr std::size_t kPatience = 20;
// Of a column's interquartile range: noise that gives dependent columns a density.
constexpr double kLeastBlur = 1e-6;

// Unlike BLAS, this rounds a row the same way wherever it stands.
Matrix rotated(ConstView rows, ConstView rotation) {
  Matrix out(rows.rows, rows.columns, 0.0);
  for (std::size_t begin = 0; begin < rows.rows; begin += kRowsAtOnce) {
    const std::size_t end = std::min(rows.rows, begin + kRowsAtOnce);
    add_product(rows.row_range(begin, end), rotation, out.view().row_range(begin, end));
  }
  return out;
}

// No smooth map makes ties normal, so they are spread over the least gap between values.
Matrix blurred(const Training& training) {
  Matrix rows = training.rows;
  for (std::size_t j = 0; j < rows.columns(); ++j) {
    const Variable& variable = training.layout.variables[j];
    Array<double> sorted(rows.column(j).begin(), rows.column(j).end());
    sort_values(sorted);
    const double quartiles = sorted[sorted.size() * 3 / 4] - sorted[sorted.size() / 4];
    double width = kLeastBlur * (quartiles > 0 ? quartiles : 1);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    if (sorted.size() > 1 && sorted.size() < rows.rows()) {
      double gap = HUGE_VAL;
      for (std::size_t k = 1; k < sorted.size(); ++k)
        gap = std::min(gap, sorted[k] - sorted[k - 1]);
      width = std::max(width, gap);
    }
    if (sorted.size() > 1 && 2 * sorted.size() <= rows.rows()) {
      training.notes.warn(concat("column ", in_quotes(variable.name), " has only ", sorted.size(),
                                 " distinct values, so each was spread over a width of ",
                                 rounded_text(width * variable.deviation)));
    }
    RandomStream random(training.context.seed(), concat("blur of ", variable.name));
    for (double& value : rows.column(j)) value += width * (random.uniform() - 0.5);
  }
  return rows;
}

// First none; then principal axes, which remove correlation at once, and random ones by turns.
Matrix rotation_for(std::size_t turn, ConstView rows, const Context& context) {
  const std::size_t width = rows.columns;
  Matrix square(width, width, 0.0);
  if (turn == 0) {
    for (std::size_t j = 0; j < width; ++j) square(j, j) = 1;
    return square;
  }
  if (turn % 2) return symmetric_eigensystem(Moments::of(rows, context).products).vectors;
  RandomStream random(context.seed(), "rotation", turn);
  for (double& cell : square.cells()) cell = random.normal();
  return symmetric_eigensystem(cross_product(square)).vectors;
}

Fitted fit_gaussianized_density(Training& training) {
  const Context& context = training.context;
  const std::size_t most = training.settings.integer("layers");
  const std::size_t width = training.rows.columns();
  context.require_memory(
      8.0 * (training.rows.rows() * (3 * width + 4) + most * width * (width + 200)),
      "Gaussianization", "fit fewer rows or layers");
  Matrix rows = blurred(training);
  std::vector<Layer> layers;
  const std::size_t patience = width == 1 ? 1 : kPatience;
  for (std::size_t turn = 0, idle = 0; layers.size() < most && idle < patience; ++turn) {
    context.report("layers", 1.0 * layers.size() / most);
    Layer layer = {rotation_for(turn, rows, context), std::vector<MonotoneMap>(width)};
    Matrix moved = rotated(rows, layer.rotation);
    parallel_for(context, width, [&](std::size_t j) {
      layer.maps[j] = MonotoneMap::towards_normal(moved.column(j));
      layer.maps[j].forward(moved.column(j), {});
    });
    idle = std::ranges::all_of(layer.maps, &MonotoneMap::is_identity) ? idle + 1 : 0;
    if (idle > 0) continue;
    layers.push_back(std::move(layer));
    rows = std::move(moved);
  }
  if (layers.size() == most) {
    training.notes.warn(concat("the rows may not be normal yet after ", most,
                               " layers; the option 'layers' allows more"));
  }
  const auto distribution = std::make_shared<Gaussianization>(std::move(layers));
  return {distribution, log_likelihood_of(*distribution, training.rows, context)};
}

DistributionPtr load_gaussianized_density(const Fields& fields, const Layout& layout) {
  const std::size_t width = layout.size();
  std::vector<Layer> layers;
  for (const Fields& part : fields.parts("layers")) {
    Layer& layer = layers.emplace_back(load_matrix(part, "rotation", width, width));
    for (const Fields& map : part.parts("maps")) layer.maps.push_back(MonotoneMap::load(map));
    Matrix excess = cross_product(layer.rotation);
    for (std::size_t j = 0; j < width; ++j) excess(j, j) -= 1;
    if (layer.maps.size() != width || !(squared_norm(excess) < 1e-12))
      fail_damaged("a layer is not a rotation and a map for each column");
  }
  return std::make_shared<Gaussianization>(std::move(layers));
}

}  // namespace

Matrix Gaussianization::forward(Matrix rows, std::span<double> log_jacobians) const {
  for (const Layer& layer : layers_) {
    rows = rotated(rows, layer.rotation);
    for (std::size_t j = 0; j < rows.columns(); ++j)
      layer.maps[j].forward(rows.column(j), log_jacobians);
  }
  return rows;
}

Matrix Gaussianization::inverse(Matrix normals) const {
  for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
    for (std::size_t j = 0; j < normals.columns(); ++j) layer->maps[j].inverse(normals.column(j));
    normals = rotated(normals, transposed(layer->rotation));
  }
  return normals;
}

void Gaussianization::log_densities(ConstView rows, std::span<double> out,
                                    const Context& /*context*/) const {
  std::ranges::fill(out, -kLogRootTwoPi * rows.columns);
  const Matrix normals = forward(Matrix(rows), out);
  for (std::size_t j = 0; j < rows.columns; ++j) add_squares(normals.column(j), -0.5, out);
}

Sampler Gaussianization::sampler(const Evidence& evidence, std::size_t /*draws*/,
                                 const Context& /*context*/) const {
  if (!evidence.known.empty()) {
    fail(Status::invalid_argument,
         "option 'given': the method 'gaussianization' has no conditionals, so it takes intervals "
         "but no values");
  }
  return {[this](std::span<RandomStream> streams, View rows) {
    for (std::size_t i = 0; i < rows.rows; ++i) {
      for (std::size_t j = 0; j < rows.columns; ++j) rows(i, j) = streams[i].normal();
    }
    copy(inverse(Matrix(rows)), rows);
  }};
}

void Gaussianization::describe(const Layout& /*layout*/, Result& description) const {
  description.set("layers", layers_.size());
}

std::string Gaussianization::overview(const Layout& /*layout*/,
                                      const Result& /*description*/) const {
  return concat("layers: ", layers_.size(), "\n");
}

void Gaussianization::save(Fields& fields) const {
  std::vector<Fields> parts;
  for (const Layer& layer : layers_) {
    std::vector<Fields> maps(layer.maps.size());
    std::ranges::transform(layer.maps, maps.begin(), &MonotoneMap::saved);
    parts.emplace_back().set("rotation", saved_cells(layer.rotation));
    parts.back().set("maps", std::move(maps));
  }
  fields.set("layers", std::move(parts));
}

Estimator gaussianization_estimator() {
  return {
      {"gaussianization",
       "An invertible map to independent normals, by rotations and maps of each coordinate.",
       {{"layers", OptionType::integer, "100",
         "The most. The fit ends sooner once further ones would only follow noise.", 1, 100000}}},
      fit_gaussianized_density,
      load_gaussianized_density};
}

}  // namespace causant::density
