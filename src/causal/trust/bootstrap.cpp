#include "causal/trust/bootstrap.hpp"

#include <cmath>
#include <mutex>

#include "base/declarations.hpp"
#include "base/option_subset.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/records.hpp"
#include "causal/discovery/search.hpp"
#include "causal/series/lag_order.hpp"
#include "causal/series/lags.hpp"
#include "causal/series/window.hpp"
#include "causal/trust/blocks.hpp"
#include "graph/knowledge.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

// Tells a search over time where each block ends.
constexpr const char* kBlockColumn = "(block)";
constexpr std::size_t kRowsPerLag = 20;

// A table, cut into the pieces that are drawn: rows, blocks or groups.
struct Pieces {
  Table table;
  std::vector<Run> runs;
  std::string unit = "row";
  std::size_t block = 0;
  std::size_t lags = 0;  // Of a search over time.
};

Pieces pieces_of(const Table& table, const Settings& settings, const SearchMethod& search,
                 const Context& context, Result& result) {
  Pieces pieces;
  const bool is_in_time = search.is_temporal || settings.has("time") || settings.has("block");
  if (!is_in_time && !Timeline::is_asked_for(settings)) {
    pieces.table = table.take_rows(row_order(table.select(name_order(table.names()))));
    for (std::size_t row = 0; row < table.rows(); ++row) pieces.runs.push_back({row, row + 1});
    return pieces;
  }
  const Timeline timeline(table, settings, context);
  timeline.warn(result);
  pieces.table = timeline.table();
  if (!is_in_time) return {pieces.table, timeline.runs(), "group"};
  std::size_t reach = 0;
  if (search.is_temporal) {
    if (pieces.table.width() == 0)
      fail(Status::bad_data, "data: there is no series besides the time and group");
    // Chosen once, so that all the resamples have the same links to choose from.
    pieces.lags = series::lag_order(timeline, pieces.table, settings, context, result);
    reach = series::rows_before(search, pieces.lags);
    series::require_rows("the bootstrap", 2, timeline.rows_with_past(reach).size(), reach,
                         timeline);
  }
  pieces.unit = "block";
  pieces.block =
      block_length(timeline, settings, std::max<std::size_t>(1, kRowsPerLag * pieces.lags));
  // Each block brings the rows that its lags reach, so every row with a past is in one block.
  for (const Run run : timeline.runs()) {
    if (run.size() <= reach) continue;
    const std::size_t size = run.size() - reach;
    const std::size_t count = std::max<std::size_t>(1, size / pieces.block);
    for (std::size_t k = 0; k < count; ++k) {
      pieces.runs.push_back(
          {run.begin + k * size / count, run.begin + reach + (k + 1) * size / count});
    }
  }
  return pieces;
}

// A flexible fit or a kernel test takes a repeated row for dependence. Half of the rows vary as
// much as a bootstrap sample does, and repeat none.
bool bears_repeated_rows(const SearchMethod& search, const Settings& settings) {
  constexpr std::array<std::string_view, 7> kParametric = {
      "fisher_z", "chi_square", "g_test", "ges", "boss", "lingam", "var_lingam"};
  const bool fits_curves =
      search.name == "resit" || search.name == "timino" || search.name == "kcl";
  return !fits_curves &&
         std::ranges::count(kParametric,
                            settings.has("test") ? settings.text("test") : search.name) > 0;
}

// How many pieces to draw without replacement; 0 to draw with it.
std::size_t kept_count(const Pieces& pieces, const Settings& settings, const SearchMethod& search) {
  const std::size_t count = pieces.runs.size();
  if (count < 2)
    fail(Status::bad_data, "data: there are fewer than 2 ", pieces.unit, "s to resample");
  const bool has_share = settings.has("subsample");
  if (settings.has("replace") ? settings.flag("replace")
                              : !has_share && bears_repeated_rows(search, settings)) {
    if (has_share)
      fail(Status::invalid_argument, "option 'subsample' has no use with replace=true");
    return 0;
  }
  const std::size_t kept = std::lround((has_share ? settings.real("subsample") : 0.5) * count);
  if (kept == 0 || kept == count) {
    fail(Status::invalid_argument, "option 'subsample' would keep ", kept, " of the ", count, " ",
         pieces.unit, "s");
  }
  return kept;
}

// With `kept` 0, as many as there are, with replacement.
Table resample(const Pieces& pieces, std::size_t kept, bool marks_blocks, RandomStream random) {
  Array<Row> drawn = random.subset(pieces.runs.size(), kept);
  while (kept == 0 && drawn.size() < pieces.runs.size())
    drawn.push_back(random.below(pieces.runs.size()));
  Array<Row> rows;
  Array<double> blocks;
  for (std::size_t k = 0; k < drawn.size(); ++k) {
    for (std::size_t row = pieces.runs[drawn[k]].begin; row < pieces.runs[drawn[k]].end; ++row) {
      rows.push_back(row);
      blocks.push_back(k);
    }
  }
  Table table = pieces.table.take_rows(rows);
  if (!marks_blocks) return table;
  return side_by_side(table, Table({numeric_column(kBlockColumn, std::move(blocks))}));
}

// `memory_limit` is in bytes; 0 is none.
Options options_of_search(Options options, const Knowledge& knowledge, std::size_t lags,
                          double memory_limit) {
  for (const OptionSpec& spec : bootstrap_options() + declaration_options())
    options.values.erase(spec.key);
  set_knowledge(options, knowledge);
  if (lags > 0) {
    for (const OptionSpec& spec : series::lag_options()) options.values.erase(spec.key);
    options.values["lags"] = static_cast<std::int64_t>(lags);
    options.values["group"] = kBlockColumn;
  }
  options.values["threads"] = std::int64_t{1};
  options.values["memory_limit"] = std::ceil(memory_limit);
  options.progress = nullptr;
  return options;
}

// Counts commute, so the order in which resamples end does not show.
class Tally {
 public:
  void add(std::size_t resample, const Table& sample, const DescribedGraph& found) {
    const std::lock_guard lock(mutex_);
    ++resamples_;
    if (resample < first_)
      std::tie(first_, search_settings_) =
          std::pair(resample, found.description->get<ResultPtr>("settings"));
    for (const ColumnPtr& column : sample.columns()) {
      if (column->constant && column->name != kBlockColumn) ++constant_[column->name];
    }
    for (const auto& [from, to, mark] : found.edges) {
      const std::vector<std::string>& names = found.graph.names();
      ++edges_[{names[from], mark, names[to]}];
      ++pairs_[std::minmax(names[from], names[to])];
    }
  }

  void add_failure(std::size_t resample, const Error& error) {
    const std::lock_guard lock(mutex_);
    failures_.emplace(resample, error);
  }

  // Of the first resample.
  const ResultPtr& search_settings() const { return search_settings_; }

  void describe(Result& result) const {
    if (resamples_ == 0) throw Error(failures_.begin()->second);
    result.set("resamples", resamples_);
    result.set("failures", failures_.size());
    if (!failures_.empty()) {
      result.warn(concat("the search failed on ", failures_.size(),
                         " resamples, which are not counted; on the first, ",
                         failures_.begin()->second.what()));
    }
    describe_edges(result);
    const std::vector constant(constant_.begin(), constant_.end());
    Result fields;
    set_field(fields, "column", constant, [](const auto& each) { return each.first; });
    set_field(fields, "count", constant, [](const auto& each) { return each.second; });
    result.set_records("constant", std::move(fields));
    for (const auto& [name, count] : constant) {
      result.warn(concat("column ", in_quotes(name), " was constant in ", count, " of ", resamples_,
                         " resamples, and had no edges there"));
    }
  }

 private:
  using NamedEdge = std::array<std::string, 3>;
  using Counted = std::pair<NamedEdge, std::int64_t>;

  void describe_edges(Result& result) const {
    std::vector<Counted> edges(edges_.begin(), edges_.end());
    std::ranges::stable_sort(edges, std::greater(), &Counted::second);
    Result fields;
    for (std::size_t k = 0; const char* key : {"from", "mark", "to"}) {
      set_field(fields, key, edges, [k](const Counted& edge) { return edge.first[k]; });
      ++k;
    }
    set_field(fields, "count", edges, [](const Counted& edge) { return edge.second; });
    const double total = resamples_;
    set_field(fields, "frequency", edges, [&](const Counted& edge) { return edge.second / total; });
    set_field(fields, "adjacency", edges, [&](const Counted& edge) {
      return pairs_.at(std::minmax(edge.first[0], edge.first[2])) / total;
    });
    result.set_records("edges", std::move(fields));
  }

  std::mutex mutex_;
  std::size_t resamples_ = 0;
  std::size_t first_ = SIZE_MAX;
  ResultPtr search_settings_;
  std::map<NamedEdge, std::int64_t> edges_;
  std::map<std::pair<std::string, std::string>, std::int64_t> pairs_;
  std::map<std::string, std::int64_t> constant_;
  std::map<std::size_t, Error> failures_;
};

}  // namespace

OptionSpecs bootstrap_options() {
  const OptionSpecs own = {
      {"resamples", OptionType::integer, "100", "How many times to search.", 1, 1e9},
      {"first_resample", OptionType::integer, "0",
       "Where to start in the seed's sequence of resamples, to share a job out.", 0, 1e15},
      {"replace", OptionType::flag, "",
       "Whether to draw with replacement. Unset, only parametric scores and tests do."},
      {"subsample", OptionType::real, "",
       "The share that is drawn without replacement; half if unset.", 0, 1}};
  return own + block_options();
}

Result bootstrap_edges(const Table& data, std::string_view method, const Options& options) {
  const SearchMethod& search = search_named(method);
  const Settings settings(options, bootstrap_options() + search.options, search.name);
  const Context context(options);
  const Table table = declared(data, settings);
  if (!context.drops_missing()) table.refuse_missing("data");

  Result result;
  const Pieces pieces = pieces_of(table, settings, search, context, result);
  const std::size_t kept = kept_count(pieces, settings, search);
  const std::size_t resamples = settings.integer("resamples");
  const double memory_share = settings_among(options, common_options()).integer("memory_limit") /
                              static_cast<double>(std::min(context.threads(), resamples));
  const Options searching =
      options_of_search(options, knowledge_in(settings).among(pieces.table.names(), data.names()),
                        pieces.lags, memory_share);
  Tally tally;
  parallel_for(
      context, resamples,
      [&](std::size_t k) {
        const RandomStream random(context.seed(), "edge bootstrap",
                                  settings.integer("first_resample") + k);
        const Table sample = resample(pieces, kept, search.is_temporal, random);
        try {
          tally.add(k, sample, discover(sample, search.name, searching));
        } catch (const Error& error) {
          if (error.status() != Status::bad_data && error.status() != Status::numerical) throw;
          tally.add_failure(k, error);
        }
      },
      "resampling");

  result.set("method", search.name);
  result.set("n", pieces.table.rows());
  result.set("unit", pieces.unit);
  result.set("replace", kept == 0);
  if (pieces.block > 0) result.set("block", pieces.block);
  tally.describe(result);
  Result used;
  for (const auto& [key, value] : tally.search_settings()->entries()) {
    if (key.find('.') != std::string::npos) used.set(key, value);
  }
  record_settings(settings, context, result, &used);
  return result;
}

}  // namespace causant
