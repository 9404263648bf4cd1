// A multilayer network on standardised rows.
#include "base/parallel.hpp"
#include "learn/descent.hpp"
#include "learn/predictors/learner.hpp"
#include "learn/row_kernel.hpp"
#include "numeric/vector_math.hpp"

namespace causant::predictors {
namespace {

class Perceptron : public Learner {
 public:
  Perceptron(Inputs inputs, Network network)
      : inputs_(std::move(inputs)), network_(std::move(network)) {}

  const Inputs& inputs() const override { return inputs_; }

  Matrix scores(const Table& matched, const Context& context) const override {
    Matrix scores(matched.rows(), network_.outputs());
    const auto fill = [&](std::size_t begin, std::size_t end) {
      Matrix numbers(end - begin, inputs_.width());
      inputs_.fill(matched, begin, numbers);
      refuse_huge(numbers);
      copy(network_.apply(std::move(numbers)), scores.view().row_range(begin, end));
    };
    parallel_blocks(context, matched.rows(), 520, fill, "rows");
    return scores;
  }

  Fields save() const override {
    Fields saved;
    saved.set("inputs", std::vector{inputs_.save()});
    saved.set("network", std::vector{network_.save()});
    return saved;
  }

 private:
  Inputs inputs_;
  Network network_;
};

LearnerPtr load_network(const Fields& saved, std::size_t outputs) {
  Inputs inputs(saved.part("inputs"));
  Network network(saved.part("network"), Network::Output::linear, inputs.width());
  if (network.outputs() != outputs) fail_damaged("its network does not suit its targets");
  return std::make_unique<const Perceptron>(std::move(inputs), std::move(network));
}

// For squared error and for cross-entropy alike, the gradient at the scores is prediction - target.
void add_gradient(const Network& network, const Matrix& by_row, const Examples& examples,
                  std::span<const Row> rows, double share, std::span<double> gradient) {
  Matrix batch(by_row.rows(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::ranges::copy(by_row.column(rows[i]), batch.column(i).begin());
  const Network::Activations activations = network.forward(transposed(batch));
  Matrix errors = activations.back();
  if (examples.targets.are_classes()) to_probabilities(errors, Link::softmax);
  for (std::size_t k = 0; k < errors.columns(); ++k) {
    for (std::size_t i = 0; i < rows.size(); ++i)
      errors(i, k) = (errors(i, k) - examples.y(rows[i], k)) * examples.weights[rows[i]] * share;
  }
  network.backward(activations, std::move(errors), gradient);
}

// A constant target is all 0 here, and has no scale in which training could come close to it.
void silence_constant_outputs(Network& network, std::size_t last_width, const Matrix& y) {
  const std::span<double> layer = network.parameters().last((last_width + 1) * y.columns());
  for (std::size_t k = 0; k < y.columns(); ++k) {
    if (largest_magnitude(y.column(k)) > 0) continue;
    std::ranges::fill(layer.subspan(k * last_width, last_width), 0.0);
    layer[y.columns() * last_width + k] = 0;
  }
}

LearnerPtr fit_network(const Examples& given, const Settings& settings, const Context& context,
                       Result& description) {
  constexpr std::size_t kWidestInput = 1 << 16;
  constexpr std::size_t kShardRows = 128;
  const Examples examples = given.in_order();
  Inputs inputs(examples.x, Scaling::standardise, Layout::by_name);
  if (std::max(inputs.width(), examples.y.columns()) > kWidestInput)
    fail(Status::bad_data, "a network takes and gives at most ", kWidestInput, " numbers a row");
  std::vector<std::int32_t> widths(settings.integer("layers") + 2, settings.integer("width"));
  widths.front() = inputs.width();
  widths.back() = examples.y.columns();
  const std::size_t batch = settings.integer("batch");
  const Descent descent{static_cast<std::size_t>(settings.integer("steps")),
                        block_count(batch, kShardRows), settings.real("rate"),
                        settings.real("decay")};
  double parameters = 0;
  for (std::size_t k = 1; k < widths.size(); ++k) parameters += (widths[k - 1] + 1.0) * widths[k];
  context.require_memory(
      8 * parameters * (3 + descent.shards) + 16.0 * examples.x.rows() * widths[0],
      "training the network", "lower 'width' or 'batch'");
  Network network(widths, Network::Output::linear, RandomStream(context.seed(), "network"));
  const Matrix by_row = transposed(inputs.numbers(examples.x, context));
  const auto add_shard = [&](RandomStream& random, std::span<Array<double>> gradients) {
    Array<Row> rows(block_count(batch, descent.shards));
    for (Row& row : rows) row = random.below(by_row.columns());
    add_gradient(network, by_row, examples, rows, 1.0 / batch, gradients[0]);
  };
  Network* const networks[] = {&network};
  descend(networks, descent, "network batches", add_shard, context);
  if (!std::isfinite(sum(network.parameters())))
    fail(Status::numerical, "the network's training diverged; lower 'rate'");
  if (!examples.targets.are_classes())
    silence_constant_outputs(network, widths[widths.size() - 2], examples.y);
  description.set("widths", std::vector<std::int64_t>(widths.begin(), widths.end()));
  return std::make_unique<const Perceptron>(std::move(inputs), std::move(network));
}

}  // namespace

PredictorMethod network_method() {
  return {{"network",
           "A multilayer network of rectified units on standardised columns, trained by Adam.",
           {{"layers", OptionType::integer, "2", "Hidden layers.", 0, 32},
            {"width", OptionType::integer, "64", "Units in each hidden layer.", 1, 4096},
            {"steps", OptionType::integer, "2000", "Steps of descent.", 1},
            {"batch", OptionType::integer, "64",
             "Random rows in each step; over 128, rounded up to equal shares.", 1, 65536},
            {"rate", OptionType::real, "0.005",
             "The learning rate at its peak; it then falls to 0 along a cosine.", 1e-8, 1},
            {"decay", OptionType::real, "0.2",
             "Each step shrinks the parameters by this times the rate.", 0, 100}}},
          Tasks::both,
          Link::softmax,
          fit_network,
          load_network};
}

}  // namespace causant::predictors
