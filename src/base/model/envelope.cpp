#include "base/model/envelope.hpp"

#include <array>

#include "base/model/cbor.hpp"
#include "base/whole_file.hpp"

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
  const std::string start = signature();
  if (!bytes.starts_with(start)) fail(Status::bad_data, "this is not a Causant model");
  CborReader reader(bytes.substr(start.size()));
  SavedModel model;
  model.kind = after_key(reader, "kind").read_text();
  model.version = after_key(reader, "version").read_integer();
  const std::int64_t length = after_key(reader, "length").read_integer();
  const std::int64_t stated_checksum = after_key(reader, "checksum").read_integer();
  const std::string_view body = after_key(reader, "body").read_bytes();
  if (!reader.at_end() || std::ssize(body) != length) fail_damaged("its length is wrong");
  if (checksum(body) != stated_checksum) fail_damaged("its checksum is wrong");
  CborReader inner(body);
  model.body = inner.read_fields();
  if (!inner.at_end()) fail_damaged("bytes follow its body");
  return model;
}

SavedModel read_model(const std::string& path) {
  const std::string bytes = read_whole_file(path, signature());
  if (!bytes.starts_with(signature())) {
    fail(Status::bad_data, in_quotes(path), " is not a Causant model");
  }
  return decode_model(bytes);
}

}  // namespace causant
