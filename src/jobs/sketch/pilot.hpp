// A uniform sample of rows that arrive in batches.
//
// It keeps the rows whose cells hash lowest, so sorting or splitting the rows does not change it.
// A row that recurs often also hashes the number of the occurrence, or it would be kept every time
// or never. Occurrences are counted in a fixed table: from about 10⁷ rows, or when many rows recur,
// its collisions make the sample depend on the order, but it stays uniform.
#pragma once

#include "base/table.hpp"

namespace causant::sketches {

class Pilot {
 public:
  Pilot(std::size_t most_rows, std::uint64_t seed) : most_rows_(most_rows), seed_(seed) {}

  // Batches have the same columns, in the same order.
  void add(const Table& batch);
  Table rows();

 private:
  void admit(const Table& batch);
  void thin();

  std::size_t most_rows_;
  std::uint64_t seed_;
  std::vector<Table> parts_;
  std::size_t held_ = 0;
  // Both are empty until there are more rows than can be kept.
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint32_t> occurrences_;
  std::uint64_t highest_key_ = UINT64_MAX;
};

// For each row, a hash of its cells that depends on no order of columns or labels.
Array<std::uint64_t> row_hashes(const Table& table);

// SplitMix64's finaliser.
inline std::uint64_t mixed(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

}  // namespace causant::sketches
