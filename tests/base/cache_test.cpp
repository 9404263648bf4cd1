#include "base/cache.hpp"

#include "base/parallel.hpp"
#include "support/tables.hpp"

namespace causant {
namespace {

struct Sized {
  int size;
  double bytes() const { return size; }
};

TEST(Cache, EvictsTheLeastRecentlyUsedAndKeepsTheNewest) {
  const Cache<int, Sized> cache(100);
  std::vector<int> made;
  for (const int size : {40, 41, 40, 42, 40, 41, 500, 500, 40}) {
    const auto make = [&] { return Sized{made.emplace_back(size)}; };
    EXPECT_EQ(cache.get(size, make)->size, size);
  }
  EXPECT_EQ(made, (std::vector{40, 41, 42, 41, 500, 40}));
}

TEST(Cache, ManyThreadsMakeEachValueOnce) {
  const Cache<int, Sized> cache(1e6);
  std::atomic<int> made = 0;
  parallel_for(Context(Options::from_text("threads=16")), 1600, [&](std::size_t task) {
    const int key = task / 16;
    const auto make = [&] {
      ++made;
      std::this_thread::yield();
      return Sized{key};
    };
    EXPECT_EQ(cache.get(key, make)->size, key);
  });
  EXPECT_EQ(made, 100);
}

TEST(Cache, AFailureIsNotKept) {
  const Cache<int, Sized> cache(100);
  const auto failing = []() -> Sized { fail(Status::numerical, "no value"); };
  EXPECT_TRUE(refuses([&] { cache.get(1, failing); }, Status::numerical, "no value"));
  EXPECT_EQ(cache.get(1, [] { return Sized{7}; })->size, 7);
}

}  // namespace
}  // namespace causant
