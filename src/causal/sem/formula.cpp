#include "causal/sem/formula.hpp"

#include "base/known_columns.hpp"
#include "base/limits.hpp"
#include "causal/sem/parser.hpp"
#include "causal/sem/statements.hpp"

namespace causant::sem {
namespace {

struct Instruction {
  Step step;
  std::size_t parent = 0;
  std::vector<double> of_label = {};  // What each label of that parent counts as.
};
using Program = std::vector<Instruction>;

// What is known of a part of a formula without running it.
struct Form {
  double constant = 0;  // Its value, if it has neither parents nor noise.
  std::map<std::string, double> slopes = {};
  bool has_parents = false;
  bool has_noise = false;
  bool is_curved = false;
  bool is_mixed = false;  // Its noise is not additive.

  bool is_constant() const { return !has_parents && !has_noise; }
};

Form combined(const Function& function, Form a, const Form& b) {
  if (!function.is_noise() && a.is_constant() && b.is_constant())
    return {function.value(a.constant, b.constant, 0, 0)};
  Form form{0,
            {},
            a.has_parents || b.has_parents,
            a.has_noise || b.has_noise || function.is_noise(),
            a.is_curved || b.is_curved,
            a.is_mixed || b.is_mixed};
  const auto add_slopes = [&](const Form& part, double factor) {
    for (const auto& [term, slope] : part.slopes) form.slopes[term] += factor * slope;
  };
  const bool scales = function.shape == Function::kProduct || function.shape == Function::kQuotient;
  if (function.shape == Function::kSum) {
    // Copying them would make a long sum quadratic.
    if (function.value(1, 0, 0, 0) == 1) form.slopes.swap(a.slopes);
    add_slopes(a, function.value(1, 0, 0, 0));
    add_slopes(b, function.value(0, 1, 0, 0));
  } else if (scales && b.is_constant()) {
    add_slopes(a, function.value(1, b.constant, 0, 0));
  } else if (function.shape == Function::kProduct && a.is_constant()) {
    add_slopes(b, a.constant);
  } else if (function.shape == Function::kShiftedNoise && !b.has_parents) {
    add_slopes(a, 1);
  } else {
    form.is_curved = form.has_parents;
    form.is_mixed = form.has_parents && form.has_noise;
  }
  return form;
}

Form form_of(const Program& program) {
  std::vector<Form> stack;
  for (const auto& [step, parent, of_label] : program) {
    if (step.kind != Step::kFunction) {
      stack.push_back(step.kind == Step::kNumber ? Form{step.number}
                                                 : Form{0, {{step.text, 1}}, true});
      continue;
    }
    const std::size_t first = stack.size() - step.function->arity;
    Form form = combined(*step.function, std::move(stack[first]),
                         step.function->arity == 2 ? stack.back() : Form());
    stack.resize(first);
    stack.push_back(std::move(form));
  }
  return stack.front();
}

class Formula final : public Mechanism {
 public:
  Formula(std::string text, const Column& node, const Table& nodes)
      : text_(std::move(text)), labels_(node.labels.size()) {
    std::vector<Choice> choices = choices_of(text_);
    if (labels_ == 0) {
      if (!choices.empty())
        fail(Status::invalid_argument, in_quotes(node.name), " holds numbers, not labels");
      form_ = form_of(programs_.emplace_back(link(text_, node.name, nodes)));
      return;
    }
    if (choices.empty()) choices.push_back({unquoted(text_), "1"});
    for (const Choice& choice : choices) {
      codes_.push_back(code_of(node, choice.label, node.name));
      programs_.push_back(link(choice.weight, node.name, nodes));
    }
  }

  std::vector<std::string> parents() const override { return parents_; }
  bool is_additive() const override { return labels_ == 0 && !form_.is_mixed; }

  Array<double> draw(const Table& parents, const Noise& noise,
                     const Context& /*context*/) const override {
    std::size_t slot = labels_ > 0;
    std::vector<Array<double>> values;
    values.reserve(programs_.size());
    for (const Program& program : programs_) values.push_back(run(program, parents, noise, slot));
    if (labels_ == 0) return std::move(values[0]);
    Array<double> codes = noise.uniforms(0);
    std::vector<double> weights(labels_);
    for (std::size_t i = 0; i < codes.size(); ++i) {
      for (std::size_t k = 0; k < codes_.size(); ++k) weights[codes_[k]] = values[k][i];
      codes[i] = pick(weights, codes[i]);
    }
    return codes;
  }

  Account account() const override {
    return {"formula", text_, form_.is_curved ? decltype(form_.slopes)() : form_.slopes};
  }

  Fields save() const override {
    Fields saved;
    saved.set("form", std::string("formula"));
    saved.set("text", text_);
    return saved;
  }

 private:
  static std::size_t code_of(const Column& column, std::string_view label, std::string_view node) {
    const std::size_t code = label_position(column.labels, label);
    if (code < column.labels.size()) return code;
    fail(Status::invalid_argument, "the equation of ", in_quotes(node), ": ",
         in_quotes(column.name), " has no label ", in_quotes(label),
         column.labels.empty() ? "" : "; it has ", join(column.labels, ", "));
  }

  // Finds the parents. `name == "label"` becomes one instruction.
  Program link(std::string_view formula, const std::string& node, const Table& nodes) {
    std::vector<Step> steps = parse_formula(formula, node);
    const std::string where = concat("the equation of ", in_quotes(node));
    Program program;
    for (std::size_t k = 0; k < steps.size(); ++k) {
      const std::string_view third =
          k + 2 < steps.size() && steps[k + 2].function ? steps[k + 2].function->name : "";
      const bool compares = third == "==" || third == "!=";
      if (compares && steps[k].kind == Step::kLabel) std::swap(steps[k], steps[k + 1]);
      Instruction& now = program.emplace_back(Instruction{steps[k]});
      if (now.step.kind == Step::kLabel) {
        fail(Status::invalid_argument, where, ": the label ", in_quotes(now.step.text),
             " may only be compared with a name, by == or !=");
      }
      if (now.step.kind != Step::kName) continue;
      const Column& parent = nodes[nodes.position(now.step.text, where)];
      limits::kEquationLookups.check(lookups_ += parent.labels.size());
      now.parent = std::ranges::find(parents_, parent.name) - parents_.begin();
      if (now.parent == parents_.size()) parents_.push_back(parent.name);
      if (compares && steps[k + 1].kind == Step::kLabel) {
        const std::size_t code = code_of(parent, steps[k + 1].text, node);
        now.of_label.assign(parent.labels.size(), third == "!=");
        now.of_label[code] = third == "==";
        now.step.text += concat(third == "==" ? "=" : "!=", parent.labels[code]);
        k += 2;
      }
      for (std::size_t code = now.of_label.size(); code < parent.labels.size(); ++code) {
        const std::optional<double> number = parse_real(parent.labels[code]);
        if (!number) {
          fail(Status::invalid_argument, where, ": ", in_quotes(parent.name),
               " has labels; compare it, as in ", name_text(parent.name),
               " == ", quoted(parent.labels[code], '"'));
        }
        now.of_label.push_back(*number);
      }
    }
    return program;
  }

  static Array<double> run(const Program& program, const Table& parents, const Noise& noise,
                           std::size_t& slot) {
    std::vector<Array<double>> stack;
    for (const auto& [step, parent, of_label] : program) {
      if (step.kind == Step::kNumber) {
        stack.emplace_back(noise.rows, step.number);
      } else if (step.kind == Step::kName) {
        for (double& value : stack.emplace_back(parents[parent].values))
          value = of_label.empty() ? value : of_label[static_cast<std::size_t>(value)];
      } else {
        const Function& function = *step.function;
        Array<double>& a = stack[stack.size() - function.arity];
        const Array<double> u = function.is_noise() ? noise.uniforms(slot++) : Array<double>();
        const Array<double> v = function.is_noise() ? noise.uniforms(slot++) : Array<double>();
        for (std::size_t i = 0; i < noise.rows; ++i)
          a[i] = function.value(a[i], stack.back()[i], u.empty() ? 0 : u[i], u.empty() ? 0 : v[i]);
        if (function.arity == 2) stack.pop_back();
      }
    }
    return std::move(stack.front());
  }

  std::string text_;
  std::size_t labels_;
  std::size_t lookups_ = 0;  // The cells of all `of_label`.
  std::vector<std::string> parents_;
  std::vector<Program> programs_;  // One, or a weight for each of `codes_`.
  std::vector<std::size_t> codes_;
  Form form_;
};

}  // namespace

MechanismPtr formula_mechanism(std::string formula, const Column& node, const Table& nodes) {
  return std::make_shared<const Formula>(std::move(formula), node, nodes);
}

}  // namespace causant::sem
