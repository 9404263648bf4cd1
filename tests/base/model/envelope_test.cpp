#include "base/model/envelope.hpp"

#include <sys/resource.h>

#include <boost/crc.hpp>
#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/input_file.hpp"
#include "base/model/cbor.hpp"
#include "base/whole_file.hpp"
#include "support/scratch_file.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

SavedModel example() {
  Fields part;
  part.set("indices", std::vector<std::int32_t>{-1, 70000});
  SavedModel model{"vine", 2, {}};
  model.body.set("count", std::int64_t{-5000000000});
  model.body.set("bound", HUGE_VAL);
  model.body.set("family", "frank");
  model.body.set("names", std::vector<std::string>{"a", "ü"});
  model.body.set("none", std::vector<std::string>());
  model.body.set("weights", std::vector<float>{1, -2});
  model.body.set("gaps", std::vector<double>{0.1, NAN});
  model.body.set("parts", std::vector<Fields>{part});
  return model;
}

TEST(Envelope, KeepsEveryTypeOfValue) {
  const SavedModel model = decode_model(encode_model(example()));
  EXPECT_EQ(encode_model(model), encode_model(example()));
  EXPECT_EQ(model.body.get<std::int64_t>("count"), -5000000000);
  EXPECT_EQ(model.body.get<double>("bound"), HUGE_VAL);
  EXPECT_EQ(model.body.texts("names")[1], "ü");
  EXPECT_TRUE(model.body.texts("none").empty());
  EXPECT_TRUE(std::isnan(model.body.get<Values>("gaps")[1]));
  EXPECT_EQ(model.body.part("parts").numbers<std::int32_t>("indices", 2)[1], 70000);
}

TEST(Envelope, IsReadByAnotherDecoder) {
  using Json = nlohmann::json;
  const Json file = Json::from_cbor(encode_model(example()));
  const std::vector<std::uint8_t>& bytes = file["body"].get_binary();
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  EXPECT_EQ(file["format"], "causant-model");
  EXPECT_EQ(file["kind"], "vine");
  EXPECT_EQ(file["version"], 2);
  EXPECT_EQ(file["length"], bytes.size());
  EXPECT_EQ(file["checksum"], crc.checksum());
  const Json body = Json::from_cbor(bytes, true, true, Json::cbor_tag_handler_t::store);
  EXPECT_EQ(body["count"], -5000000000);
  EXPECT_EQ(body["weights"], Json::binary({0, 0, 0x80, 0x3f, 0, 0, 0, 0xc0}, 85));
  EXPECT_EQ(body["parts"][0]["indices"].get_binary().subtype(), 78);
}

TEST(Envelope, RefusesEveryTruncationAndEveryChangedByte) {
  const std::string whole = encode_model(example());
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string changed = whole;
    changed[i] ^= 4;
    EXPECT_TRUE(refuses([&] { decode_model(whole.substr(0, i)); }, Status::bad_data, "model"));
    EXPECT_TRUE(refuses([&] { decode_model(changed).expect("vine", 2); }, Status::bad_data, ""));
  }
  EXPECT_TRUE(refuses([&] { decode_model(whole + "x"); }, Status::bad_data, "length"));
}

TEST(Envelope, NamesWhatIsWrong) {
  const SavedModel model = example();
  const auto names = [](const auto& call, std::string_view part) {
    return refuses(call, Status::bad_data, part);
  };
  EXPECT_TRUE(names([&] { model.expect("vine", 1); }, "reads versions 1 to 1"));
  EXPECT_TRUE(names([&] { model.expect("classifier", 2); }, "a vine, not a classifier"));
  EXPECT_TRUE(names([&] { model.body.get<double>("family"); }, "'family'"));
  EXPECT_TRUE(names([&] { model.body.integer("count", 0, 9); }, "outside 0 to 9"));
  EXPECT_TRUE(names([&] { model.body.numbers<float>("weights", 3); }, "2 numbers, not 3"));
  EXPECT_TRUE(names([&] { model.body.numbers<double>("gaps"); }, "not finite"));
  const ScratchFile table("a,b\n1,2\n");
  EXPECT_TRUE(names([&] { read_model(table.path()); }, "' is not a Causant model"));
  EXPECT_TRUE(refuses([] { read_model("absent.causant"); }, Status::io, "'absent.causant'"));
}

TEST(Cbor, TrustsNoDepthAndNoLength) {
  std::string deep;
  for (int level = 0; level < 100000; ++level) deep += "\xa1\x61k\x81";
  EXPECT_TRUE(refuses([&] { CborReader(deep).read_fields(); }, Status::bad_data, "nested"));
  const std::string long_list = "\xa1\x61k\x9b\x7f\xff\xff\xff\xff\xff\xff\xff\xa0";
  EXPECT_TRUE(refuses([&] { CborReader(long_list).read_fields(); }, Status::bad_data, "early"));
}

std::string text_in(const char* path) {
  std::string text;
  InputFile(path).read_up_to(100, text);
  return text;
}

TEST(WholeFile, AFailedSaveLeavesTheOldFileAndNoOther) {
  const ScratchFile file("old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto refused = refuses([&] { replace_whole_file(file.path(), std::string(99, 'x')); },
                               Status::io, "cannot write");
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(refused);
  EXPECT_EQ(text_in(file.path()), "old");
  EXPECT_FALSE(std::filesystem::exists(concat(file.path(), ".", getpid(), ".0.part")));

  const auto permissions = std::filesystem::status(file.path()).permissions();
  replace_whole_file(file.path(), "new");
  EXPECT_EQ(text_in(file.path()), "new");
  EXPECT_EQ(std::filesystem::status(file.path()).permissions(), permissions);
}

}  // namespace
}  // namespace causant
