// Runge's shuffle, which pairs each row with one that is near it in Z.
#pragma once

#include "base/context.hpp"
#include "numeric/matrix.hpp"

namespace causant {

class LocalPermutation {
 public:
  // `z` holds neighbour_coordinates, of no columns or more, with the rows in a random order: it
  // settles ties. A row draws among its `candidates` nearest, itself included. Where that many rows
  // are equal in Z, they are permuted among themselves, which is exact.
  LocalPermutation(ConstView z, std::size_t candidates, const Context& context);

  // A row whose candidates are all taken repeats one.
  Array<Row> pairing(std::uint64_t seed, std::size_t replicate) const;

 private:
  std::size_t rows_;
  std::vector<Array<Row>> strata_;
  Array<Row> others_;
  // The candidates of others_[k] run from starts_[k] to starts_[k + 1].
  std::vector<std::size_t> starts_ = {0};
  Array<Row> candidates_;
};

}  // namespace causant
