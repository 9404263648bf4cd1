#include "dependence/null/permutation.hpp"

#include "base/parallel.hpp"

namespace causant {

OptionSpecs permutation_options() {
  return {{"permutations", OptionType::integer, "",
           "Draws this many permutations. Unless set, a test that permutes stops early.", 1, 1e9},
          {"stop_after", OptionType::integer, "",
           "Stops once this many permutations have reached the statistic; the p-value stays valid. "
           "It is 25 unless it or permutations is set.",
           1, 1e9}};
}

PermutationCount PermutationCount::of(const Settings& settings, std::size_t usual) {
  // 25 leave p with a standard error of a fifth of itself.
  PermutationCount count{usual, 25};
  if (settings.has("permutations"))
    count = {static_cast<std::size_t>(settings.integer("permutations")), 0};
  if (settings.has("stop_after")) count.enough = settings.integer("stop_after");
  return count;
}

Draws Draws::of(const Shuffler& shuffler,
                std::function<std::vector<double>(std::span<const Pairing>)> scores,
                std::size_t batch_size, const Context& context) {
  const auto draw = [&shuffler, &context, scores = std::move(scores)](std::size_t first,
                                                                      std::size_t count) {
    std::vector<Array<Row>> pairings;
    for (std::size_t k = 0; k < count; ++k) {
      context.check_cancel();
      pairings.push_back(shuffler.pairing(first + k));
    }
    return scores(std::vector<Pairing>(pairings.begin(), pairings.end()));
  };
  return {draw, batch_size};
}

std::vector<double> Draws::in_parallel(std::size_t first, std::size_t count,
                                       const Context& context) const {
  std::vector<double> all(count);
  parallel_blocks(context, count, batch_size, [&](std::size_t begin, std::size_t end) {
    std::ranges::copy(scores(first + begin, end - begin), all.begin() + begin);
  });
  return all;
}

PermutationTail permutation_tail(double score, const Draws& draws, PermutationCount count,
                                 const Context& context) {
  constexpr std::size_t kLargestWave = 1024;
  std::size_t reached = 0;
  for (std::size_t drawn = 0; drawn < count.most;) {
    const std::size_t wave =
        count.enough ? std::clamp<std::size_t>(drawn / 64 * 32, 32, kLargestWave) : kLargestWave;
    for (const double permuted :
         draws.in_parallel(drawn, std::min(wave, count.most - drawn), context)) {
      ++drawn;
      if (reaches(permuted, score, draws.rounding) && ++reached == count.enough)
        return {static_cast<double>(reached) / drawn, drawn};
    }
    if (!count.enough) context.report("permuting", static_cast<double>(drawn) / count.most);
  }
  return {(reached + 1.0) / (count.most + 1), count.most};
}

}  // namespace causant
