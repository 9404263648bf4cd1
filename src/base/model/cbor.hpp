// The part of CBOR (RFC 8949) that model files use. Arrays of numbers are the little-endian typed
// arrays of RFC 8746.
#pragma once

#include "base/model/fields.hpp"

namespace causant {

// Refuses too many values and too long a name, as the reader would.
class CborWriter {
 public:
  void begin_map(std::size_t entries);
  void write(std::int64_t value);
  void write(double value);
  void write(std::string_view text);
  void write(const Fields& fields);
  void write_bytes(std::string_view bytes);

  std::string take() { return std::move(bytes_); }

 private:
  template <class T>
  void write(const std::vector<T>& list);
  void write_head(int major, std::uint64_t argument);
  void write_big_endian(std::uint64_t value, int size);

  std::string bytes_;
  std::size_t values_ = 0;
};

// Trusts no length and no depth, so that its memory and stack stay in proportion to its input.
class CborReader {
 public:
  explicit CborReader(std::string_view bytes) : rest_(bytes) {}

  // The number of entries.
  std::size_t begin_map();
  std::int64_t read_integer();
  std::string_view read_text();
  std::string_view read_bytes();
  // Only the head of a byte string: how many bytes follow.
  std::uint64_t begin_bytes();
  Fields read_fields(int depth = 0);

  std::size_t remaining() const { return rest_.size(); }

 private:
  int next_major() const;
  std::uint64_t read_head(int major);
  std::string_view take(std::uint64_t size);
  Fields::Value read_value(int depth);
  Fields::Value read_list(int depth);
  Fields::Value read_typed_array();

  std::string_view rest_;
  std::size_t values_ = 0;
};

}  // namespace causant
