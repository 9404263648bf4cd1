#include "base/random.hpp"

#include <Random123/philox.h>

#include <cmath>
#include <numbers>

namespace causant {
namespace {

// FNV-1a; std::hash differs between standard libraries.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

}  // namespace

RandomStream::RandomStream(std::uint64_t seed, std::string_view purpose, std::uint64_t replicate)
    : key_{seed, hash_of(purpose)}, replicate_(replicate) {}

void RandomStream::refill() {
  for (used_ = 0; used_ < buffer_.size();) {
    for (const std::uint64_t word :
         r123::Philox4x64()({{counter_++, replicate_, 0, 0}}, {{key_[0], key_[1]}})) {
      buffer_[used_++] = static_cast<std::uint32_t>(word);
      buffer_[used_++] = static_cast<std::uint32_t>(word >> 32);
    }
  }
  used_ = 0;
}

double RandomStream::uniform() {
  const std::uint64_t high = bits();
  return (static_cast<double>(high << 20 | bits() >> 12) + 0.5) * 0x1p-52;
}

double RandomStream::normal() {
  const double radius = std::sqrt(-2 * std::log(uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

void RandomStream::shuffle(std::span<Row> rows) {
  for (std::size_t left = rows.size(); left > 1; --left) {
    std::swap(rows[left - 1], rows[below(left)]);
  }
}

Array<Row> RandomStream::subset(std::size_t size, std::size_t count) {
  Array<Row> chosen;
  for (std::size_t row = 0; row < size && chosen.size() < count; ++row) {
    if (below(size - row) < count - chosen.size()) chosen.push_back(row);
  }
  return chosen;
}

}  // namespace causant
