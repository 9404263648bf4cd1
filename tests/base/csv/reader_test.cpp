#include "base/csv/reader.hpp"

#include "support/scratch_file.hpp"
#include "support/table_text.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

std::string read(std::string_view bytes, std::string_view options = "") {
  try {
    return table_text(CsvReader(ScratchFile(bytes).path(), Options::from_text(options)).next(0));
  } catch (const Error& failure) {
    return concat("refused: ", failure.what());
  }
}

testing::AssertionResult refused(std::string_view bytes, std::string_view cause,
                                 std::string_view remedy = "") {
  const std::string outcome = read(bytes);
  if (outcome.starts_with("refused: ") && outcome.find(cause) != std::string::npos &&
      outcome.find(remedy) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << outcome;
}

std::string notes_on(std::string_view bytes) {
  CsvReader reader(ScratchFile(bytes).path(), {});
  reader.next(0);
  return join(reader.notes(), "\n");
}

TEST(CsvReader, EveryWayOfSavingGivesTheSameTable) {
  for (const char* bytes : {
           "a,b,ok\n1.5,10,yes\n-2,NA,no\n3.25,30,yes\n",
           "a,b,ok\n1.5,10,yes\n-2,,no\n3.25,30,yes",
           "\xEF\xBB\xBF\"a\",b,ok\r\n1.5,10,yes\r\n-2,?,no\r\n3.25,30,yes\r\n",
           "a,b,ok\r1.5,10,Yes\r-2,n/a,NO\r3.25,30,YES\r",
           "a;b;ok\n1,5;10;yes\n-2;nan;no\n3,25;30;yes\n",
           "sep=;\na;b;ok\n1.5;10;yes\n-2;Null;no\n3.25;30;yes\n",
           "a\tb\tok\n1,5\t10\tyes\n-2\t\tno\n3,25\t30\tyes\n",
           "a|b|ok\n1.5|10|yes\n-2|#N/A|no\n3.25|30|yes\n",
           "  a    b  ok\n 1,5  10  yes \n  -2\tNA  \"no\"\n3,25  30  yes\n",
           "a , b, ok\n 1.5 ,\" 10\", yes\u00A0\n-2, na , no\n3.25, 30, \"yes\" \n",
           "a,b,ok\n\"1,5\",10,yes\n-2,,no\n\"3,25\",30,yes\n",
           "\n\na,b,ok\n\n1.5,10,yes\n,,\n-2,,no\n  \n3.25,30,yes\n\n",
           "a,b,ok,,\n1.5,10,yes,,\n-2,,no,,\n3.25,30,yes,,\n",
           "a,b,ok\n1.5,10,yes,\n-2,,no,\n3.25,30,yes,\n",
           ",a,b,ok\n,1.5,10,yes\n,-2,,no\n,3.25,30,yes\n",
           "My study\na,b,ok\n1.5,10,yes\n-2,,no\n3.25,30,yes\n",
           "My study,,\nSaved,2024-03-15,\n,,\na,b,ok\n1.5,10,yes\n-2,,no\n3.25,30,yes\n",
           "Doses, counts, and outcomes\n\na,b,ok\n1.5,10,yes\n-2,,no\n3.25,30,yes\n",
           "# a long title with spaces\na b ok\n1.5 10 yes\n-2 NA no\n3.25 30 yes\n",
           "# by hand\n# saved 2024-03-15\na b ok\n1.5 10 yes\n-2 NA no\n3.25 30 yes\n",
           "Three word title\na\tb\tok\n1.5\t10\tyes\n-2\tNA\tno\n3.25\t30\tyes\n",
           ",a,b,ok\n0,1.5,10,yes\n1,-2,,no\n2,3.25,30,yes\n",
           "Unnamed: 0,a,b,ok\n0,1.5,10,yes\n1,-2,,no\n2,3.25,30,yes\n",
           "\"a\" \"b\" \"ok\"\n\"1\" 1.5 10 \"yes\"\n\"2\" -2 NA \"no\"\n\"3\" 3.25 30 \"yes\"\n",
           "My study\na,b,ok\nfirst,1.5,10,yes\nsecond,-2,,no\nthird,3.25,30,yes\n",
       }) {
    EXPECT_EQ(read(bytes), "a: 1.5 -2 3.25; b: 10 _ 30; ok(categorical): yes no yes") << bytes;
  }
}

TEST(CsvReader, TextKeepsItsSeparatorsAndQuotes) {
  EXPECT_EQ(read("\"w, kg\",Größe\n1,\"a, \"\"b\"\"\nc\"\n2,5\" nail\n3,None\n"),
            "w, kg: 1 2 3; Größe(categorical): a, \"b\"\nc 5\" nail None");
  EXPECT_EQ(read(",a,b\n0,x,u\n1,y,v\n"), "a(categorical): x y; b(categorical): u v");
  EXPECT_EQ(read("tags,n\na;b,1\nc;d,2\n"), "tags(categorical): a;b c;d; n: 1 2");
  EXPECT_EQ(read("my colour,my room\nred,Room 1\nblue,Room 2\n"),
            "my colour(categorical): red blue; my room(categorical): Room 1 Room 2");
}

TEST(CsvReader, TableWithoutHeaderKeepsItsFirstRow) {
  EXPECT_EQ(read("1.5,x\n2,y\n3,x\n"), "0: 1.5 2 3; 1(categorical): x y x");
  EXPECT_EQ(read("x,,\ny,2,5\nx,3,6\n"), "0(categorical): x y x; 1: _ 2 3; 2: _ 5 6");
  EXPECT_EQ(read("Survey,,\ny,2,5\nx,3,6\n"), "0(categorical): y x; 1: 2 3; 2: 5 6");
  EXPECT_EQ(read("# by hand\n# saved 2024\n4 1 7\n2 5 3\n3 6 1\n"), "0: 4 2 3; 1: 1 5 6; 2: 7 3 1");
  EXPECT_EQ(read("A title\n4,1,7\n2,5,3\n3,6,1\n"), "0: 4 2 3; 1: 1 5 6; 2: 7 3 1");
  EXPECT_EQ(read("0,1\n0.5,1.5\n2.5,3.5\n"), "0: 0.5 2.5; 1: 1.5 3.5");
}

TEST(CsvReader, DoubtNamesTheOptionThatSettlesIt) {
  struct Case {
    const char *bytes, *cause, *option, *table;
  };
  for (const auto& [bytes, cause, option, table] : std::initializer_list<Case>{
           {"2019,2020\n5,7\n6,8\n", "line 1", "header=yes", "2019: 5 6; 2020: 7 8"},
           {"x,u\ny,u\nx,v\n", "line 1", "header=no",
            "0(categorical): x y x; 1(categorical): u u v"},
           {"a;b\n1,234;1\n5;2\n", "line 2, column 'a'", "decimal=comma", "a: 1.234 5; b: 1 2"},
           {"a;b\n5;1\n1.234;2\n", "line 3, column 'a'", "decimal=comma", "a: 5 1234; b: 1 2"},
           {"My cars\na b\n1 2\n3 4\n", "line 2", "skip=1", "a: 1 3; b: 2 4"},
           {"Saved 2024-03-15\n4 1 7\n2 5 3\n", "line 2", "skip=1", "0: 4 2; 1: 1 5; 2: 7 3"},
           {"d,b\n02/01/1970,1\n", "line 2, column 'd'", "date_order=day_first", "d: 1; b: 1"},
           {"a,b\n1,2\n3,oops\n5,6\n", "line 3, column 'b'", "na=oops", "a: 1 3 5; b: 2 _ 6"},
           {"a,b\n1,2\n3,4.0\n5,6+\n", "line 4, column 'b'", "categorical=b",
            "a: 1 3 5; b(categorical): 2 4 6+"},
       }) {
    EXPECT_TRUE(refused(bytes, cause, option));
    EXPECT_EQ(read(bytes, option), table);
  }
  EXPECT_TRUE(refused("a,b c\n1,2\n3,#REF!\n5,6\n", "na='#REF!'", "categorical='b c'"));
  EXPECT_TRUE(refused("a\n1,5\n2,5\n", "line 2 has 2 cells", "separator"));
  EXPECT_EQ(read("a\n1,5\n2,5\n", "separator=semicolon"), "a: 1.5 2.5");
  EXPECT_EQ(read("x,y\na,b\n1,2\n", "skip=1"), "a: 1; b: 2");
}

TEST(CsvReader, OneCellSettlesTheOthers) {
  EXPECT_EQ(read("a;b\n1.234;0,5\n5;2\n"), "a: 1234 5; b: 0.5 2");
  EXPECT_EQ(read("a,b\n\"1,234\",0.5\n5,2\n"), "a: 1234 5; b: 0.5 2");
  EXPECT_EQ(read("d,b\n02/01/1970,1\n13/01/1970,2\n"), "d: 1 12; b: 1 2");
  EXPECT_EQ(read("d,b\n02/01/1970,1\n01/13/1970,2\n"), "d: 31 12; b: 1 2");
}

TEST(CsvReader, NumbersNeverSilentlyBecomeLabels) {
  EXPECT_TRUE(refused("a,b\nlost,1\nlost,2\nlost,3\n1.5,4\n2.5,5\n", "line 2, column 'a': 'lost'"));
  EXPECT_TRUE(refused("a,b\n$1.50,1\n$2.50,2\n", "line 2, column 'a'", "currency"));
  EXPECT_TRUE(refused("a;b\n1,5;2,5\n2,5;3.5\n", "line 3, column 'b'", "decimal mark"));
  EXPECT_EQ(read("a,b\n1,2\n3,oops\n5,6\n", "exclude=b"), "a: 1 3 5");
  EXPECT_EQ(read("zip,b\n007,1\n7,2\n", "categorical=zip"), "zip(categorical): 007 7; b: 1 2");
}

TEST(CsvReader, DamageIsRefusedWithItsLine) {
  EXPECT_TRUE(refused("a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3 has 2 cells, but the table has 3"));
  EXPECT_TRUE(refused("a,b\n1,2\n\n4,5,6\n6,7\n8,9\n", "line 4 has 3 cells"));
  EXPECT_TRUE(refused("a,b\n1,x\n2,\"y\n3,z\n", "line 3 opens a quote"));
  EXPECT_TRUE(refused("a,b\n1,x\n2,\"y\n3,\"z\"\n", "line 3 opens a quote"));
  EXPECT_TRUE(refused("a,b,a\n1,2,3\n", "line 1 names two columns 'a'"));
  EXPECT_TRUE(refused(std::string("\xFF\xFE"
                                  "a\0,\0b\0",
                                  8),
                      "not UTF-8"));
  EXPECT_TRUE(refused("\n \n", "holds no table"));
}

TEST(CsvReader, SaysWhatItAssumed) {
  EXPECT_EQ(notes_on("a,b\n1,2\n"), "");
  for (const auto& [bytes, note] : std::initializer_list<std::pair<const char*, const char*>>{
           {"Title\n\na,b\n1,2\n3,4\n", "above line 3"},
           {",a\n0,5\n1,6\n", "index"},
           {"a\tb\n1.930\t5\n1.931\t6\n", "decimal=comma"},
           {"5,1\n2,7\n", "line 1 is taken for data"},
           {"d,b\n2024-01-01,1\n", "days since 1970-01-01"},
           {"s,b\nMale,1\nmale,2\n", "both 'Male' and 'male'"},
           {"s,b\nx,1\ny,2\nTotal,3\n", "row of totals"},
       }) {
    EXPECT_NE(notes_on(bytes).find(note), std::string::npos) << bytes;
  }
}

TEST(CsvReader, LongFileKeepsItsLineNumbersAcrossChunks) {
  std::string bytes = "a,b\r\n";
  for (int row = 0; row < 200000; ++row) bytes += concat(row, ",", row % 7, "\r\n");
  const ScratchFile file(bytes);
  const Table table = CsvReader(file.path(), {}).next(0);
  ASSERT_EQ(table.rows(), 200000);
  EXPECT_EQ(table[0].values.back(), 199999);
  EXPECT_EQ(table[0].place(199999), "line 200001");
  EXPECT_TRUE(
      refuses([&] { CsvReader(file.path(), Options::from_text("memory_limit=1MB")).next(0); },
              Status::memory_limit, "read in batches"));
}

}  // namespace
}  // namespace causant
