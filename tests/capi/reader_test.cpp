#include <array>
#include <thread>

#include "handles.hpp"
#include "support/scratch_file.hpp"

namespace {

Data next_batch(causant_reader* reader, int64_t most_rows) {
  Data batch;
  EXPECT_TRUE(succeeds(causant_reader_next, reader, most_rows, batch.out()));
  return batch;
}

TEST(CReader, BatchesKnowTheirLinesAndKeepTheirKinds) {
  const ScratchFile file("a,b\n1,\"x\ny\"\n\n2,z\n3,7\n");
  Reader reader;
  ASSERT_TRUE(succeeds(causant_reader_open, file.path(), options_of("na=3"), reader.out()));
  const Data first = next_batch(reader, 2);
  const Data second = next_batch(reader, 2);
  EXPECT_FALSE(next_batch(reader, 2));
  reader.reset();
  EXPECT_EQ(values_in(first, 0), (Values{1, 2}));
  EXPECT_EQ(causant_data_line(first, 1), 5);
  EXPECT_EQ(causant_data_line(second, 0), 6);
  EXPECT_TRUE(std::isnan(values_in(second, 0)[0]));
  EXPECT_STREQ(causant_data_label(second, 1, 0), "7");
}

TEST(CReader, GoesOnAfterABadRowOrCell) {
  const ScratchFile file("a,b\n1,2\n3\n4,oops\n5,6\n7,8\n");
  Reader reader;
  Data batch;
  ASSERT_TRUE(succeeds(causant_reader_open, file.path(), nullptr, reader.out()));
  EXPECT_EQ(values_in(next_batch(reader, 1), 0), Values{1});
  EXPECT_TRUE(gives(CAUSANT_BAD_DATA, "line 3", causant_reader_next, reader, 1, batch.out()));
  EXPECT_TRUE(gives(CAUSANT_BAD_DATA, "line 4", causant_reader_next, reader, 1, batch.out()));
  EXPECT_TRUE(is_invalid("most_rows", causant_reader_next, reader, -1, batch.out()));
  EXPECT_EQ(values_in(next_batch(reader, 0), 0), (Values{5, 7}));
}

TEST(CReader, SaysWhyItCannotRead) {
  Data data;
  const ScratchFile header("a,b\n");
  const std::string absent = std::string(header.path()) + ".absent";
  const auto read = causant_data_read;
  EXPECT_TRUE(gives(CAUSANT_IO, "No such file", read, absent.c_str(), nullptr, data.out()));
  EXPECT_TRUE(
      gives(CAUSANT_IO, "directory", read, testing::TempDir().c_str(), nullptr, data.out()));
  EXPECT_TRUE(gives(CAUSANT_BAD_DATA, "no rows", read, header.path(), nullptr, data.out()));
  EXPECT_TRUE(
      is_invalid("'separator'", read, header.path(), options_of("seperator=tab"), data.out()));
}

TEST(CReader, WaitForAPipeCanBeCancelledWithoutLosingRows) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  std::string bytes = "a,b\n";
  for (int row = 0; row < 150; ++row) bytes += "1,2\n";
  bytes += "3,";
  ASSERT_GT(write(ends[1], bytes.data(), bytes.size()), 0);

  Cancel cancel;
  Reader reader;
  Data batch;
  const Options options = options_of("");
  const std::string path = "/dev/fd/" + std::to_string(ends[0]);
  ASSERT_TRUE(succeeds(causant_cancel_create, cancel.out()));
  ASSERT_TRUE(succeeds(causant_options_set_cancel, options, cancel));
  ASSERT_TRUE(succeeds(causant_reader_open, path.c_str(), options, reader.out()));
  {
    const std::jthread other([&] {
      usleep(100000);
      causant_cancel_set(cancel);
    });
    EXPECT_TRUE(gives(CAUSANT_CANCELLED, "", causant_reader_next, reader, 0, batch.out()));
  }
  causant_cancel_reset(cancel);
  ASSERT_EQ(write(ends[1], "4\n", 2), 2);
  for (const int end : ends) close(end);
  const Values second = values_in(next_batch(reader, 0), 1);
  ASSERT_EQ(second.size(), 151);
  EXPECT_EQ(second.back(), 4);
}

}  // namespace
