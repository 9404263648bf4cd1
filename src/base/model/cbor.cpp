#include "base/model/cbor.hpp"

#include <bit>
#include <cstring>
#include <limits>

#include "base/limits.hpp"

namespace causant {
namespace {

static_assert(std::endian::native == std::endian::little, "typed arrays are copied as they lie");

enum Major { kUnsigned, kNegative, kBytes, kText, kList, kMap, kTag, kSimple };
constexpr char kDoubleHead = '\xfb';
constexpr int kDeepest = 16;
constexpr std::size_t kMostKeys = 256;

template <class T>
constexpr std::uint64_t tag_of() {
  if constexpr (std::is_integral_v<T>) return 76 + std::countr_zero(sizeof(T));
  return sizeof(T) == 4 ? 85 : 86;
}

template <class T>
std::vector<T> numbers_in(std::string_view bytes) {
  if (bytes.size() % sizeof(T) != 0) fail_damaged("an array ends inside a number");
  std::vector<T> numbers(bytes.size() / sizeof(T));
  if (!bytes.empty()) std::memcpy(numbers.data(), bytes.data(), bytes.size());
  return numbers;
}

// Descriptions repeat a name for each of its labels, features or edges.
void check_if_name(const Fields::Entry& entry) {
  const auto* text = std::get_if<std::string>(&entry.value);
  if (text && entry.key == "name") limits::kNameBytes.check(text->size());
}

}  // namespace

void CborWriter::write_big_endian(std::uint64_t value, int size) {
  while (size-- > 0) bytes_ += static_cast<char>(value >> (8 * size));
}

void CborWriter::write_head(int major, std::uint64_t argument) {
  if (argument < 24) return write_big_endian(major << 5 | argument, 1);
  const unsigned size = std::bit_ceil(static_cast<unsigned>(std::bit_width(argument) + 7) / 8);
  write_big_endian(major << 5 | (24 + std::countr_zero(size)), 1);
  write_big_endian(argument, size);
}

void CborWriter::begin_map(std::size_t entries) { write_head(kMap, entries); }

void CborWriter::write(std::int64_t value) {
  write_head(value < 0 ? kNegative : kUnsigned, value < 0 ? ~value : value);
}

void CborWriter::write(double value) {
  bytes_ += kDoubleHead;
  write_big_endian(std::bit_cast<std::uint64_t>(value), 8);
}

void CborWriter::write(std::string_view text) {
  write_head(kText, text.size());
  bytes_ += text;
}

void CborWriter::write_bytes(std::string_view bytes) {
  write_head(kBytes, bytes.size());
  bytes_ += bytes;
}

template <class T>
void CborWriter::write(const std::vector<T>& list) {
  if constexpr (std::is_arithmetic_v<T>) {
    write_head(kTag, tag_of<T>());
    write_bytes({reinterpret_cast<const char*>(list.data()), list.size() * sizeof(T)});
  } else {
    limits::kModelValues.check(values_ += list.size());
    write_head(kList, list.size());
    for (const T& item : list) write(item);
  }
}

void CborWriter::write(const Fields& fields) {
  limits::kModelValues.check(values_ += fields.entries().size());
  begin_map(fields.entries().size());
  for (const Fields::Entry& entry : fields.entries()) {
    check_if_name(entry);
    write(entry.key);
    std::visit([&](const auto& value) { write(value); }, entry.value);
  }
}

std::string_view CborReader::take(std::uint64_t size) {
  if (size > rest_.size()) fail_damaged("it ends early");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

int CborReader::next_major() const {
  if (rest_.empty()) fail_damaged("it ends early");
  return static_cast<unsigned char>(rest_.front()) >> 5;
}

std::uint64_t CborReader::read_head(int major) {
  if (next_major() != major) fail_damaged("a value has the wrong type");
  const int code = take(1).front() & 31;
  if (code < 24) return code;
  if (code > 27) fail_damaged("a value has no stated length");
  std::uint64_t argument = 0;
  for (const unsigned char byte : take(1 << (code - 24))) argument = argument << 8 | byte;
  return argument;
}

std::size_t CborReader::begin_map() { return read_head(kMap); }

std::string_view CborReader::read_text() {
  const std::string_view text = take(read_head(kText));
  // In C it would end there, and be another name.
  if (text.find('\0') != std::string_view::npos) fail_damaged("a text holds a zero byte");
  return text;
}

std::string_view CborReader::read_bytes() { return take(begin_bytes()); }
std::uint64_t CborReader::begin_bytes() { return read_head(kBytes); }

std::int64_t CborReader::read_integer() {
  const bool is_negative = next_major() == kNegative;
  const std::uint64_t argument = read_head(is_negative ? kNegative : kUnsigned);
  if (argument > std::numeric_limits<std::int64_t>::max()) fail_damaged("an integer is too large");
  return static_cast<std::int64_t>(is_negative ? ~argument : argument);
}

Fields CborReader::read_fields(int depth) {
  if (depth > kDeepest) fail_damaged("it is nested more than ", kDeepest, " deep");
  std::size_t entries = begin_map();
  if (entries > kMostKeys) fail_damaged("a map has more than ", kMostKeys, " keys");
  limits::kModelValues.check(values_ += entries);
  Fields fields;
  while (entries-- > 0) {
    std::string key(read_text());
    fields.set(std::move(key), read_value(depth));
    check_if_name(fields.entries().back());
  }
  return fields;
}

Fields::Value CborReader::read_value(int depth) {
  switch (next_major()) {
    case kText:
      return std::string(read_text());
    case kList:
      return read_list(depth);
    case kTag:
      return read_typed_array();
    default:
      if (rest_.front() == kDoubleHead) return std::bit_cast<double>(read_head(kSimple));
      return read_integer();
  }
}

Fields::Value CborReader::read_list(int depth) {
  const std::uint64_t count = read_head(kList);
  if (count > rest_.size()) fail_damaged("it ends early");
  limits::kModelValues.check(values_ += count);
  if (count > 0 && next_major() == kText) {
    std::vector<std::string> texts;
    while (texts.size() < count) texts.emplace_back(read_text());
    return texts;
  }
  std::vector<Fields> parts;
  while (parts.size() < count) parts.push_back(read_fields(depth + 1));
  return parts;
}

Fields::Value CborReader::read_typed_array() {
  const std::uint64_t tag = read_head(kTag);
  const std::string_view bytes = read_bytes();
  if (tag == tag_of<std::int16_t>()) return numbers_in<std::int16_t>(bytes);
  if (tag == tag_of<std::int32_t>()) return numbers_in<std::int32_t>(bytes);
  if (tag == tag_of<std::int64_t>()) return numbers_in<std::int64_t>(bytes);
  if (tag == tag_of<float>()) return numbers_in<float>(bytes);
  if (tag == tag_of<double>()) return numbers_in<double>(bytes);
  fail_damaged("an array has the unknown tag ", tag);
}

}  // namespace causant
