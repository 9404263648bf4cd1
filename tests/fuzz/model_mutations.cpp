// Changes to a model file, after which its length and checksum are right again.
#include <boost/crc.hpp>
#include <limits>

#include "base/model/cbor.hpp"
#include "base/model/envelope.hpp"
#include "mutations.hpp"

namespace fuzz {
namespace {

using causant::Fields;

// The fields belong to the mutator, though Fields offers no way to change them.
std::vector<Fields::Entry>& entries_of(const Fields& fields) {
  return const_cast<std::vector<Fields::Entry>&>(fields.entries());
}

void collect(const Fields& fields, std::vector<Fields::Entry*>& entries) {
  for (Fields::Entry& entry : entries_of(fields)) {
    entries.push_back(&entry);
    if (const auto* parts = std::get_if<std::vector<Fields>>(&entry.value)) {
      for (const Fields& part : *parts) collect(part, entries);
    }
  }
}

template <class T>
void change(T& value, Mutator& random) {
  if constexpr (std::is_same_v<T, std::string>) {
    value = random.changed_text(value);
  } else if constexpr (std::is_same_v<T, Fields>) {
    std::vector<Fields::Entry>& entries = entries_of(value);
    if (entries.empty()) return;
    std::swap(random.one_of(entries), entries.back());
    entries.pop_back();
  } else if constexpr (std::is_integral_v<T>) {
    constexpr T kMost = std::numeric_limits<T>::max();
    const int64_t near = std::clamp<T>(value, -kMost / 2, kMost / 2);
    const int64_t odd[] = {0,
                           1,
                           2,
                           3,
                           -1,
                           90,
                           near - 1,
                           near + 1,
                           2 * near,
                           1000,
                           1 << 20,
                           INT32_MAX,
                           int64_t{1} << 32,
                           kMost,
                           -kMost - 1};
    value = static_cast<T>(random.one_of(odd));
  } else if constexpr (std::is_floating_point_v<T>) {
    using Limits = std::numeric_limits<T>;
    const T odd[] = {0,
                     1,
                     -1,
                     0.5,
                     2,
                     50,
                     1e6,
                     1e-9,
                     1e18,
                     1e-30,
                     -value,
                     value * 2,
                     value + 1,
                     std::sqrt(Limits::max()),
                     Limits::max(),
                     Limits::lowest(),
                     Limits::denorm_min(),
                     Limits::infinity(),
                     Limits::quiet_NaN()};
    value = random.one_of(odd);
  } else if (value.empty()) {
    value.emplace_back();
  } else {
    auto item = random.one_of(value);
    switch (random.below(10)) {
      case 0:
        return value.resize(random.below(2) * value.size() / 2);
      case 1:
        return value.pop_back();
      case 2:
        return value.push_back(item);
      case 3:
        return std::swap(random.one_of(value), random.one_of(value));
      case 4:
        random.one_of(value) = item;
        return;
      case 5:
        change(item, random);
        return value.assign(value.size(), item);
      case 6:
        return change(random.below(2) ? value.front() : value.back(), random);
      default:
        return change(random.one_of(value), random);
    }
  }
}

std::string sealed(const causant::SavedModel& model, const std::string& body) {
  boost::crc_32_type checksum;
  checksum.process_bytes(body.data(), body.size());
  causant::CborWriter writer;
  writer.begin_map(6);
  for (const char* text : {"format", "causant-model", "kind", model.kind.c_str(), "version"})
    writer.write(std::string_view(text));
  writer.write(model.version);
  writer.write(std::string_view("length"));
  writer.write(int64_t{std::ssize(body)});
  writer.write(std::string_view("checksum"));
  writer.write(int64_t{checksum.checksum()});
  writer.write(std::string_view("body"));
  writer.write_bytes(body);
  return writer.take();
}

}  // namespace

std::string Mutator::changed_model(const std::string& file) try {
  if (below(50) == 0) return changed_bytes(file);
  const causant::SavedModel model = causant::decode_model(file);
  std::vector<Fields::Entry*> entries;
  collect(model.body, entries);
  if (entries.empty() || below(10) == 0) {
    causant::CborWriter writer;
    writer.write(model.body);
    return sealed(model, changed_bytes(writer.take()));
  }
  Fields::Entry& entry = *one_of(entries);
  if (below(8) > 0) {
    std::visit([&](auto& value) { change(value, *this); }, entry.value);
    return causant::encode_model(model);
  }
  // Another field's value, if possible of the same key.
  if (below(2)) std::erase_if(entries, [&](const auto* other) { return other->key != entry.key; });
  entry.value = Fields::Value(one_of(entries)->value);
  return causant::encode_model(model);
} catch (const causant::Error&) {
  return changed_bytes(file);
}

}  // namespace fuzz
