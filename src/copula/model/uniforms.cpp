#include "copula/model/uniforms.hpp"

#include <boost/random/sobol.hpp>
#include <numeric>

#include "base/error.hpp"
#include "base/random.hpp"

namespace causant::copula {

RowNumbers rows_from(std::uint64_t first) {
  RowNumbers rows;
  std::iota(rows.begin(), rows.end(), first);
  return rows;
}

void random_uniforms(std::uint64_t seed, std::string_view purpose, const RowNumbers& rows,
                     std::span<Batch> columns) {
  for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
    RandomStream random(seed, purpose, rows[lane]);
    for (Batch& column : columns) column[lane] = random.uniform();
  }
}

void sobol_uniforms(std::uint64_t seed, std::uint64_t first, std::span<Batch> columns) {
  constexpr std::size_t kMostColumns = boost::random::default_sobol_table::max_dimension;
  if (columns.size() > kMostColumns)
    fail(Status::invalid_argument, "quasi-random rows have at most ", kMostColumns - 1, " columns");
  std::vector<std::uint64_t> shifts(columns.size());
  RandomStream random(seed, "digital shift");
  for (std::uint64_t& shift : shifts) shift = static_cast<std::uint64_t>(random.uniform() * 0x1p52);
  // Boost's sequence leaves out row 0, the origin.
  boost::random::sobol sequence(columns.size());
  if (first > 0) sequence.seed(first - 1);
  for (std::size_t lane = 0; lane < Batch::kSize; ++lane) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const std::uint64_t bits = first + lane == 0 ? 0 : sequence() >> 12;
      columns[j][lane] = (static_cast<double>(bits ^ shifts[j]) + 0.5) * 0x1p-52;
    }
  }
}

}  // namespace causant::copula
