#include "kernel/bound_kernel.hpp"

#include <cmath>

#include "base/random.hpp"
#include "kernel/feature_map.hpp"
#include "kernel/inner_product.hpp"
#include "kernel/precomputed.hpp"
#include "kernel/strings.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

bool is_of_inner_products(const KernelTerm& term) {
  return term.name == "linear" || term.name == "polynomial" || term.name == "arccos" ||
         term.name == "distance";
}

KernelValues callback_kernel(const KernelCallback& callback, Points points) {
  if (!points.groups.empty())
    fail(Status::bad_data, "kernel: a callback takes numeric columns only");
  const auto numbers = std::make_shared<const Matrix>(std::move(points.numbers));
  return [=](std::span<const Row> rows, std::span<const Row> columns, View tile) {
    callback(gather_rows(*numbers, rows), gather_rows(*numbers, columns), tile);
  };
}

// Squares of the values must not overflow either.
void refuse_overflow(ConstView tile) {
  for (std::size_t j = 0; j < tile.columns; ++j) {
    if (dot(tile.column(j), tile.column(j)) < 1e250) continue;
    fail(Status::numerical, "kernel: a value is NaN, or too large; rescale the data");
  }
}

// target = weight * the product of what each of `fills` writes.
template <class Fill, class... Where>
void fill_product(const std::vector<Fill>& fills, double weight, View target,
                  const Where&... where) {
  fills[0](where..., target);
  Matrix next(fills.size() > 1 ? target.rows : 0, target.columns);
  for (std::size_t k = 1; k < fills.size(); ++k) {
    fills[k](where..., next.view());
    for (std::size_t j = 0; j < target.columns; ++j)
      multiply_elements(target.column(j), next.column(j), target.column(j));
  }
  for (std::size_t j = 0; weight != 1 && j < target.columns; ++j)
    shift_and_scale(target.column(j), 0, weight);
}

}  // namespace

BoundKernel::BoundKernel(Kernel kernel, Table table, Reading reading, bool as_given,
                         const Context& context)
    : kernel_(std::move(kernel)), table_(std::move(table)), reading_(reading) {
  for (Kernel::Product& product : kernel_.products) {
    for (KernelTerm& term : product.terms) {
      std::optional<RadialKernel> radial =
          RadialKernel::of(term, table_, reading, as_given, context);
      if (radial && !radial->bandwidths.empty()) {
        term.parameters.values.erase("scale");
        term.parameters.values.erase("per_column");
        term.parameters.values["bandwidth"] = radial->bandwidths;
      }
      radials_.push_back(radial ? std::make_unique<const RadialKernel>(*std::move(radial))
                                : nullptr);
    }
  }
}

const RadialKernel* BoundKernel::radial() const {
  return kernel_.single() ? radials_[0].get() : nullptr;
}

void BoundKernel::describe(Result& details) const {
  if (radial() && radial()->bandwidths.size() == 1) {
    details.set("bandwidth", radial()->bandwidths[0]);
  } else if (!kernel_.single() || (radial() && !radial()->bandwidths.empty())) {
    details.set("kernel", kernel_.formula());
  }
  for (const auto& radial : radials_) {
    if (radial && !radial->rule.empty() &&
        (radial->rule != "given" || !details.find("bandwidth_rule")))
      details.set("bandwidth_rule", radial->rule);
  }
}

KernelValues BoundKernel::term_values(const KernelTerm& term, const RadialKernel* radial,
                                      const Context& context) const {
  if (radial) {
    const auto gram =
        std::make_shared<const Gram>(radial->points, radial->profile, radial->bandwidth);
    return [gram](std::span<const Row> rows, std::span<const Row> columns, View tile) {
      gram->fill(rows, columns, tile);
    };
  }
  if (term.callback) return callback_kernel(term.callback, Points(table_, reading_, true));
  if (is_of_inner_products(term)) return inner_product_kernel(term, Points(table_, reading_, true));
  if (term.name == "precomputed") return precomputed_kernel(table_, context);
  const Settings settings = term.settings();
  return string_kernel(table_, term.name == "words" ? 0 : settings.integer("length"),
                       settings.flag("normalised"), context);
}

Gram BoundKernel::gram(const Context& context) const {
  if (radial()) return {radial()->points, radial()->profile, radial()->bandwidth};
  std::vector<std::pair<double, std::vector<KernelValues>>> products;
  for (auto radial = radials_.begin(); const Kernel::Product& product : kernel_.products) {
    products.emplace_back(product.weight, 0);
    for (const KernelTerm& term : product.terms)
      products.back().second.push_back(term_values(term, (radial++)->get(), context));
  }
  const auto values = [products](std::span<const Row> rows, std::span<const Row> columns,
                                 View tile) {
    fill_product(products[0].second, products[0].first, tile, rows, columns);
    Matrix next(products.size() > 1 ? tile.rows : 0, tile.columns);
    for (std::size_t k = 1; k < products.size(); ++k) {
      fill_product(products[k].second, products[k].first, next, rows, columns);
      for (std::size_t j = 0; j < tile.columns; ++j) add_scaled(next.column(j), 1, tile.column(j));
    }
    refuse_overflow(tile);
  };
  return {values, table_.rows()};
}

BoundKernel::Fill BoundKernel::term_features(const KernelTerm& term, const RadialKernel* radial,
                                             std::size_t count, Directions directions,
                                             std::uint64_t seed) const {
  if (radial) {
    return [radial, map = FourierMap(radial->points, radial->profile, radial->bandwidth, count,
                                     seed, directions)](std::size_t begin, View features) {
      map.fill(radial->points, begin, features);
    };
  }
  if (is_of_inner_products(term) && directions == Directions::independent) {
    const auto points = std::make_shared<const Points>(table_, reading_, true);
    const FeatureFill fill = inner_product_features(term, points->numbers.columns(), count, seed);
    if (fill && points->groups.empty()) {
      return [=](std::size_t begin, View features) {
        fill(points->numbers.view().row_range(begin, begin + features.rows), features);
        refuse_overflow(features);
      };
    }
  }
  fail(Status::invalid_argument, "the kernel ", term.name,
       " has no such random features of these columns; feature_map=nystrom takes any kernel");
}

// The kernels of a sum share out the features. Those of a product multiply independent ones.
BoundKernel::Fill BoundKernel::random_features(std::size_t count, Directions directions,
                                               const Context& context) const {
  struct Share {
    std::size_t begin;
    std::size_t end;
    double weight;
    std::vector<Fill> fills;
  };
  const std::size_t parts = kernel_.products.size();
  if (count < parts)
    fail(Status::invalid_argument, "option 'features' must be at least ", parts, " for this sum");
  std::vector<Share> shares;
  RandomStream seeds(context.seed(), "kernel features");
  for (auto radial = radials_.begin(); const Kernel::Product& product : kernel_.products) {
    Share share{shares.size() * count / parts, (shares.size() + 1) * count / parts};
    const std::size_t own = share.end - share.begin;
    share.weight = std::sqrt(product.weight * std::pow(own, product.terms.size() - 1));
    for (const KernelTerm& term : product.terms)
      share.fills.push_back(term_features(term, (radial++)->get(), own, directions, seeds.bits()));
    shares.push_back(std::move(share));
  }
  return [shares = std::move(shares)](std::size_t begin, View features) {
    for (const Share& share : shares)
      fill_product(share.fills, share.weight, features.column_range(share.begin, share.end), begin);
  };
}

}  // namespace causant
