#include "causal/direction/learned/classifier.hpp"

#include "base/parallel.hpp"
#include "causal/direction/arguments.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

constexpr std::int64_t kVersion = 1;

// Those in which a variable is constant say nothing, and are left out.
bool is_informative(const Pair& block) {
  return block.size() >= kFewestRows && !block.has_constant();
}

Examples cut_to_blocks(Examples examples, std::uint64_t seed) {
  examples.pair = [seed, whole = std::move(examples.pair)](std::size_t index) {
    Pair pair = whole(index);
    if (pair.size() <= kBlockRows) return pair;
    for (const Array<Row>& rows : random_blocks(pair, kBlockRows, seed)) {
      if (Pair block = take_rows(pair, rows); is_informative(block)) return block;
    }
    return pair;
  };
  return examples;
}

std::vector<std::string> as_texts(const Settings& settings, const OptionSpecs& specs) {
  std::vector<std::string> texts;
  for (const OptionSpec& spec : specs) {
    const std::string& key = spec.key;
    texts.push_back(concat(key, "=",
                           spec.type == OptionType::integer ? to_text(settings.integer(key))
                           : spec.type == OptionType::real  ? to_text(settings.real(key))
                           : spec.type == OptionType::texts ? join(settings.texts(key), ",")
                                                            : settings.text(key)));
  }
  return texts;
}

}  // namespace

const std::vector<Learner>& learners() {
  static const std::vector<Learner> table = {evidence_learner(), rcc_learner(), ncc_learner(),
                                             rcc_graph_learner()};
  return table;
}

Classifier::Classifier(std::span<const Table> pairs, std::vector<Relation> labels,
                       std::string_view method, const Options& options)
    : learner_(method.empty() ? &learners().front()
                              : &method_named(learners(), method, "classifier")) {
  OptionSpecs specs = learner_->options;
  for (const OptionSpec& spec : pairs.empty() ? OptionSpecs() : synthetic_options("", "")) {
    if (options.values.contains(spec.key)) {
      fail(Status::invalid_argument, "option ", in_quotes(spec.key),
           " is for synthetic pairs, but labelled pairs were given");
    }
    std::erase_if(specs, [&](const OptionSpec& own) { return own.key == spec.key; });
  }
  const Settings settings(options, specs, learner_->name);
  const Context context(options);
  if (pairs.empty()) {
    context.require_memory(1.0 * sizeof(Relation) * settings.integer("pairs"),
                           "labelling the pairs", "use fewer pairs");
  }
  Examples examples = pairs.empty() ? learner_->synthesize(settings, context)
                                    : given_examples(pairs, std::move(labels), context);
  if (learner_->reads_blocks && examples.pair)
    examples = cut_to_blocks(std::move(examples), context.seed());
  labels_ = examples.label_count();
  pairs_ = examples.size();
  settings_ = as_texts(settings, specs);
  settings_.push_back(concat("seed=", static_cast<std::int64_t>(context.seed())));
  learned_ = learner_->train(examples, settings, context);
}

Classifier::Classifier(const SavedModel& saved) {
  saved.expect(kKind, kVersion);
  const auto& method = saved.body.get<std::string>("method");
  learner_ = find_method(learners(), method);
  if (!learner_) fail(Status::bad_data, "the model's method, ", in_quotes(method), ", is unknown");
  labels_ = saved.body.integer("labels", 2, 4);
  if (labels_ == 3) fail_damaged("it has 3 labels");
  pairs_ = saved.body.integer("pairs", 1, INT64_MAX);
  const std::span<const std::string> settings = saved.body.texts("settings");
  settings_.assign(settings.begin(), settings.end());
  learned_ = learner_->load(saved.body.part("learned"), labels_);
}

SavedModel Classifier::save() const {
  SavedModel saved{std::string(kKind), kVersion, {}};
  saved.body.set("method", method());
  saved.body.set("labels", static_cast<std::int64_t>(labels_));
  saved.body.set("pairs", pairs_);
  saved.body.set("settings", settings_);
  saved.body.set("learned", std::vector{learned_->save()});
  return saved;
}

Result Classifier::describe() const {
  Result result;
  result.set("method", method());
  result.set("labels",
             std::vector<std::string>(kRelationNames.begin(), kRelationNames.begin() + labels_));
  result.set("pairs", pairs_);
  result.set("settings", settings_);
  return result;
}

template <class Read>
std::vector<double> Classifier::mean_over_blocks(const Pair& pair, const Context& context,
                                                 const Read& read) const {
  if (!learner_->reads_blocks || pair.size() <= kBlockRows) return read(pair);
  const std::vector<Array<Row>> blocks = random_blocks(pair, kBlockRows, context.seed());
  std::vector<std::vector<double>> found(blocks.size());
  parallel_for(context, blocks.size(), [&](std::size_t k) {
    if (const Pair block = take_rows(pair, blocks[k]); is_informative(block))
      found[k] = read(block);
  });
  std::erase_if(found, [](const std::vector<double>& values) { return values.empty(); });
  if (found.empty()) return {};
  for (std::size_t k = 1; k < found.size(); ++k) add_scaled(found[k], 1, found[0]);
  shift_and_scale(found[0], 0, 1.0 / found.size());
  return found[0];
}

std::vector<double> Classifier::probabilities(const Pair& pair, const Context& context) const {
  std::vector<double> found = mean_over_blocks(
      pair, context, [&](const Pair& block) { return learned_->probabilities(block, context); });
  if (found.empty()) found.assign(labels_, 1.0 / labels_);
  if (!std::isfinite(sum(found))) fail(Status::numerical, "the classifier's outputs overflow");
  return found;
}

Result Classifier::features(const Table& pair, const Options& options) const {
  const Settings checked(options, {}, "features");
  const Context context(options);
  std::vector<double> both =
      mean_over_blocks(pair_of(informative_pair(pair, "pair", context)), context,
                       [&](const Pair& block) { return learned_->features(block, context); });
  const std::size_t width = both.size() / 2;
  Result result;
  result.set("features", Grid<double>{std::move(both), width});
  return result;
}

Finding Classifier::find(const Pair& pair, const Context& context) const {
  const std::vector<double> shares = probabilities(pair, context);
  Finding finding{contrast(shares[1], shares[0]), {}};
  if (labels_ > 2) {
    for (std::size_t k = 0; k < labels_; ++k) finding.details.set(kRelationNames[k], shares[k]);
    finding.details.set("label", kRelationNames[std::ranges::max_element(shares) - shares.begin()]);
  }
  if (learner_->reads_blocks) finding.details.set("blocks", block_count(pair.size(), kBlockRows));
  return finding;
}

}  // namespace causant::direction
