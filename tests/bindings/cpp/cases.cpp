// Runs the shared cases (../README.md): cases FILE SAVE_TO LOAD_FROM
#include <algorithm>
#include <any>
#include <causant/causant.hpp>
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>

using namespace causant;

namespace {

void expect(bool holds, const std::string& found) {
  if (!holds) throw std::logic_error("found " + found);
}

template <class Number>
void expect_near(const std::vector<Number>& found, const std::vector<double>& expected) {
  expect(found.size() == expected.size(), std::to_string(found.size()) + " numbers");
  for (std::size_t i = 0; i < found.size(); ++i) {
    expect(std::abs(found[i] - expected[i]) <= 1e-9 * std::abs(expected[i]) + 1e-12,
           std::to_string(found[i]));
  }
}

void expect_same(const Texts& found, const Texts& expected) {
  std::string joined;
  for (const std::string& word : found) joined += word + ' ';
  expect(found == expected, joined);
}

bool holds(const std::string& text, const std::string& word) {
  return text.find(word) != std::string::npos;
}

class Cases {
 public:
  Cases(std::string save_to, std::string load_from)
      : save_to_(std::move(save_to)), load_from_(std::move(load_from)) {}

  void run(const Texts& words) {
    if (words[0] == "fails") return run_failing(words);
    const auto with = std::find(words.begin(), words.end(), "with");
    words_.assign(words.begin(), with);
    options_ = Options();
    if (with != words.end())
      std::for_each(with + 1, words.end(), [&](const auto& word) { set_option(word); });
    const std::string& verb = words[0];
    if (!run_table(verb) && !run_call(verb) && !run_model(verb) && !run_check(verb))
      throw std::logic_error("an unknown verb");
  }

 private:
  template <class T>
  T* find(const std::string& name) {
    const auto* held = std::any_cast<std::shared_ptr<T>>(&held_[name]);
    return held ? held->get() : nullptr;
  }
  template <class T>
  T& at(std::size_t word) {
    T* found = find<T>(words_.at(word));
    expect(found != nullptr, "no such thing as " + words_[word]);
    return *found;
  }
  template <class T>
  void keep(T made) {
    held_[words_[1]] = std::make_shared<T>(std::move(made));
  }
  // Calls `use` with the handle of this name, whichever of the types it has.
  template <class... Types, class Use>
  void visit(const std::string& name, const Use& use) {
    expect((... || (find<Types>(name) && (use(*find<Types>(name)), true))), "another type");
  }
  template <class Use>
  void visit_model(const std::string& name, const Use& use) {
    visit<Classifier, Density, Monitor, Predictor, Sem, Sketch, Transform>(name, use);
  }
  const Data* data_or_null(std::size_t word) {
    return words_.at(word) == "-" ? nullptr : &at<Data>(word);
  }
  std::string method() const { return words_.back() == "-" ? "" : words_.back(); }
  Texts rest(std::ptrdiff_t first) const { return {words_.begin() + first, words_.end()}; }
  std::vector<double> numbers(std::ptrdiff_t first) const {
    std::vector<double> values;
    for (const std::string& word : rest(first)) values.push_back(std::stod(word));
    return values;
  }

  void run_failing(const Texts& words) {
    try {
      run({words.begin() + 3, words.end()});
    } catch (const Error& error) {
      return expect(error.status_name() == words[1] && holds(error.what(), words[2]), error.what());
    }
    expect(false, "no failure");
  }

  void set_option(const std::string& word) {
    if (word == "cancelled") {
      Cancel cancel;
      cancel.set();
      options_.set_cancel(cancel);
      return;
    }
    const std::string key = word.substr(0, word.find('=')), value = word.substr(key.size() + 1);
    if (value[0] != '@')
      options_.set(key, value);
    else
      visit<Kernel, Graph, Knowledge>(value.substr(1),
                                      [&](const auto& handle) { options_.set(key, handle); });
  }

  bool run_table(const std::string& verb) {
    if ((verb == "numbers" || verb == "texts") && !find<Data>(words_[1])) keep(Data());
    if (verb == "numbers") {
      const std::vector<double> values = numbers(3);
      at<Data>(1).append(column(values), {words_[2]});
    } else if (verb == "texts")
      at<Data>(1).append_text(words_[2], rest(3));
    else if (verb == "read")
      keep(Data::read(words_[2], options_));
    else if (verb == "reader")
      keep(Reader(words_[2], options_));
    else if (verb == "next")
      keep(at<Reader>(2).next(std::stoi(words_[3])).value());
    else if (verb == "select")
      keep(at<Data>(2).select(rest(3)));
    else if (verb == "values") {
      const std::vector<double> values = at<Data>(2).values(at<Data>(2).find(words_[3]));
      Matrix cells(at<Data>(2).row_count(), 1);
      std::copy(values.begin(), values.end(), cells.view().data);
      keep(std::move(cells));
    } else
      return false;
    return true;
  }

  bool run_call(const std::string& verb) {
    const auto table = [&](std::size_t word) -> const Data& { return at<Data>(word); };
    if (verb == "measure" && data_or_null(4))
      keep(measure(table(2), table(3), table(4), method(), options_));
    else if (verb == "measure")
      keep(measure(table(2), table(3), method(), options_));
    else if (verb == "test" && data_or_null(4))
      keep(test(table(2), table(3), table(4), method(), options_));
    else if (verb == "test")
      keep(test(table(2), table(3), method(), options_));
    else if (verb == "two_sample")
      keep(two_sample({table(2), table(3)}, method(), options_));
    else if (verb == "direction")
      keep(direction(table(2), table(3), method(), options_));
    else if (verb == "granger")
      keep(granger(table(2), table(3), nullptr, nullptr, method(), options_));
    else if (verb == "screen")
      keep(screen(table(2), method(), options_));
    else if (verb == "analyze")
      keep(analyze(table(2), options_));
    else if (verb == "discover")
      keep(discover(table(2), method(), options_));
    else if (verb == "result_graph")
      keep(Graph::from_result(at<Result>(2), words_[3]));
    else if (verb == "graph") {
      std::vector<Edge> edges;
      for (std::size_t i = 2; i < words_.size(); i += 3)
        edges.push_back({words_[i], words_[i + 1], words_[i + 2]});
      keep(Graph::create(edges));
    } else if (verb == "compare")
      keep(at<Graph>(2).compare(at<Graph>(3)));
    else if (verb == "knowledge")
      keep(Knowledge());
    else if (verb == "forbid")
      at<Knowledge>(1).forbid(words_[2], words_[3]);
    else if (verb == "kernel")
      keep(Kernel(words_[2], options_));
    else if (verb == "gram")
      keep(at<Kernel>(2).gram(table(3), data_or_null(4), options_));
    else
      return false;
    return true;
  }

  void fit(const std::string& kind, const Data& x, const Data* y) {
    if (kind == "density")
      keep(Density::fit(x, method(), options_));
    else if (kind == "transform")
      keep(Transform::fit(x, y, method(), options_));
    else if (kind == "predictor")
      keep(Predictor::fit(x, y, method(), options_));
    else if (kind == "sem")
      keep(Sem::fit(x, method(), options_));
    else if (kind == "monitor")
      keep(Monitor::fit(x, method(), options_));
    else
      keep(Sketch::plan(x, options_));
  }

  void take(const Model& model) {
    const std::string kind = model.kind();
    if (kind == "classifier")
      keep(Classifier::from_model(model));
    else if (kind == "density")
      keep(Density::from_model(model));
    else if (kind == "transform")
      keep(Transform::from_model(model));
    else if (kind == "predictor")
      keep(Predictor::from_model(model));
    else if (kind == "sem")
      keep(Sem::from_model(model));
    else if (kind == "monitor")
      keep(Monitor::from_model(model));
    else
      keep(Sketch::from_model(model));
  }

  bool run_model(const std::string& verb) {
    if (verb == "density")
      keep(Density::create(method(), options_));
    else if (verb == "sem")
      keep(Sem::parse(words_[2]));
    else if (verb == "classifier")
      keep(Classifier::pretrained(words_[2]));
    else if (verb == "fit")
      fit(words_[2], at<Data>(3), data_or_null(4));
    else if (verb == "apply")
      visit<Density, Transform, Predictor>(words_[2], [&](const auto& model) {
        keep(model.apply(at<Data>(3), method(), options_).values);
      });
    else if (verb == "sample")
      keep(at<Density>(2).sample(std::stoi(words_[3]), options_).values);
    else if (verb == "simulate")
      keep(at<Sem>(2).sample(std::stoi(words_[3]), options_));
    else if (verb == "classify")
      keep(at<Classifier>(2).apply({at<Data>(3)}, options_));
    else if (verb == "add")
      at<Sketch>(1).add(at<Data>(2), options_);
    else if (verb == "merge")
      at<Sketch>(1).merge(at<Sketch>(2));
    else if (verb == "sketch_measure")
      keep(at<Sketch>(2).measure({words_[3]}, {words_[4]}, {}, method(), options_));
    else if (verb == "feed")
      at<Monitor>(1).feed(numbers(2));
    else if (verb == "describe")
      visit<Data, Kernel, Graph, Knowledge, Classifier, Density, Monitor, Predictor, Sem, Sketch,
            Transform>(words_[2], [&](const auto& handle) { keep(handle.describe()); });
    else if (verb == "save")
      visit_model(words_[1], [&](const auto& model) { model.save(save_to_ + '/' + words_[2]); });
    else if (verb == "load")
      take(Model::load(load_from_ + '/' + words_[2]));
    else if (verb == "from_bytes")
      visit_model(words_[2], [&](const auto& model) { take(Model::from_bytes(model.to_bytes())); });
    else
      return false;
    return true;
  }

  bool check_key(const std::string& verb, const Result& result, const std::string& key) {
    if (const std::size_t slash = key.find('/'); slash != std::string::npos)
      return check_key(verb, result.inner(key.substr(0, slash)), key.substr(slash + 1));
    if (verb == "real")
      expect_near<double>({result.real(key)}, numbers(3));
    else if (verb == "integer")
      expect_near<std::int64_t>({result.integer(key)}, numbers(3));
    else if (verb == "text")
      expect_same({result.text(key)}, rest(3));
    else if (verb == "reals")
      expect_near(result.reals(key), numbers(3));
    else if (verb == "integers")
      expect_near(result.integers(key), numbers(3));
    else if (verb == "words")
      expect_same(result.texts(key), rest(3));
    else
      return false;
    return true;
  }

  bool run_check(const std::string& verb) {
    if (verb == "matrix") {
      const Matrix& found = at<Matrix>(1);
      expect_same({std::to_string(found.rows()), std::to_string(found.columns())},
                  {words_[2], words_[3]});
      expect_near(found.cells(), numbers(4));
    } else if (verb == "edges") {
      Texts found;
      for (const Edge& edge : at<Graph>(1).edges())
        found.insert(found.end(), {edge.from, edge.mark, edge.to});
      expect_same(found, rest(2));
    } else if (verb == "warns") {
      const Texts all = at<Result>(1).warnings();
      expect(std::any_of(all.begin(), all.end(),
                         [&](const auto& text) { return holds(text, words_[2]); }),
             "no such warning");
    } else if (verb == "json") {
      expect(holds(at<Result>(1).to_json(), words_[2]), at<Result>(1).to_json());
    } else {
      return check_key(verb, at<Result>(1), words_.at(2));
    }
    return true;
  }

  std::string save_to_, load_from_;
  std::map<std::string, std::any> held_;
  Texts words_;
  Options options_;
};

}  // namespace

int main(int argc, char** argv) {
  std::string line;
  try {
    const Texts arguments(argv, argv + argc);
    Cases cases(arguments.at(2), arguments.at(3));
    std::ifstream file(arguments[1]);
    int count = 0;
    while (std::getline(file, line)) {
      if (line.empty() || line[0] == '#') continue;
      std::istringstream words(line);
      cases.run({std::istream_iterator<std::string>(words), std::istream_iterator<std::string>()});
      ++count;
    }
    expect(count > 0, "no cases");
    std::cout << count << " lines passed\n";
  } catch (const std::exception& failure) {
    std::cerr << line << ": " << failure.what() << '\n';
    return 1;
  }
}
