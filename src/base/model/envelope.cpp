#include "base/model/envelope.hpp"

#include <array>
#include <utility>

#include "base/input_file.hpp"
#include "base/limits.hpp"
#include "base/model/cbor.hpp"

namespace causant {
namespace {

constexpr std::string_view kFormat = "causant-model";
constexpr std::size_t kEnvelopeKeys = 6;

// The CRC-32 of zlib.
std::int64_t checksum(std::string_view bytes) {
  static constexpr auto kTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      std::uint32_t rest = byte;
      for (int bit = 0; bit < 8; ++bit) rest = rest >> 1 ^ (rest & 1 ? 0xedb88320 : 0);
      table[byte] = rest;
    }
    return table;
  }();
  std::uint32_t rest = 0xffffffff;
  for (const unsigned char byte : bytes) rest = rest >> 8 ^ kTable[(rest ^ byte) & 0xff];
  return ~rest;
}

// What every model file starts with.
std::string signature() {
  CborWriter writer;
  writer.begin_map(kEnvelopeKeys);
  writer.write("format");
  writer.write(kFormat);
  return writer.take();
}

CborReader& after_key(CborReader& reader, std::string_view key) {
  if (reader.read_text() != key) fail_damaged(in_quotes(key), " is absent");
  return reader;
}

// All that comes before the bytes of the body.
struct Head {
  std::string kind;
  std::int64_t version;
  std::int64_t checksum;
  std::size_t size;
  std::size_t body_size;
};
constexpr std::size_t kLongestHead = 256;

// `bytes` begin with the signature.
Head head_of(std::string_view bytes) {
  bytes = bytes.substr(0, kLongestHead);
  CborReader reader(bytes.substr(signature().size()));
  const std::string_view kind = after_key(reader, "kind").read_text();
  const std::int64_t version = after_key(reader, "version").read_integer();
  const std::int64_t length = after_key(reader, "length").read_integer();
  const std::int64_t stated_checksum = after_key(reader, "checksum").read_integer();
  const std::uint64_t body_size = after_key(reader, "body").begin_bytes();
  if (std::cmp_not_equal(length, body_size)) fail_damaged("its length is wrong");
  limits::kModelBytes.check(body_size);
  return {std::string(kind), version, stated_checksum, bytes.size() - reader.remaining(),
          body_size};
}

}  // namespace

void SavedModel::expect(std::string_view wanted_kind, std::int64_t newest) const {
  if (kind != wanted_kind) {
    fail(Status::bad_data, "the model is a ", kind, ", not a ", wanted_kind);
  }
  if (version < 1 || version > newest) {
    fail(Status::bad_data, "the model is a ", kind, " of version ", version,
         ", and this library reads versions 1 to ", newest);
  }
}

std::string encode_model(const SavedModel& model) {
  CborWriter inner;
  inner.write(model.body);
  const std::string body = inner.take();
  limits::kModelBytes.check(body.size());
  CborWriter writer;
  const auto entry = [&](std::string_view key, const auto& value) {
    writer.write(key);
    writer.write(value);
  };
  entry("kind", model.kind);
  entry("version", model.version);
  entry("length", static_cast<std::int64_t>(body.size()));
  entry("checksum", checksum(body));
  writer.write("body");
  writer.write_bytes(body);
  return signature() + writer.take();
}

SavedModel decode_model(std::string_view bytes) {
  if (!bytes.starts_with(signature())) fail(Status::bad_data, "this is not a Causant model");
  const Head head = head_of(bytes);
  const std::string_view body = bytes.substr(head.size);
  if (body.size() < head.body_size) fail_damaged("it ends early");
  if (body.size() > head.body_size) fail_damaged("its length is wrong");
  if (checksum(body) != head.checksum) fail_damaged("its checksum is wrong");
  CborReader reader(body);
  SavedModel model{head.kind, head.version, reader.read_fields()};
  if (reader.remaining() > 0) fail_damaged("bytes follow its body");
  return model;
}

SavedModel read_model(const std::string& path) {
  InputFile file(path);
  std::string bytes;
  file.read_up_to(kLongestHead, bytes);
  if (!bytes.starts_with(signature())) {
    fail(Status::bad_data, in_quotes(path), " is not a Causant model");
  }
  const Head head = head_of(bytes);
  // One byte more shows whether it ends where it should.
  file.read_up_to(head.size + head.body_size + 1, bytes);
  return decode_model(bytes);
}

}  // namespace causant
