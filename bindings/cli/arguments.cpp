#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>

namespace cli {
namespace {

// Splits at commas. A name that holds one goes in double quotes.
void append_list(Texts& list, const std::string& text) {
  std::string item;
  bool is_quoted = false;
  for (const char letter : text + ",") {
    if (letter == '"' && (is_quoted || item.empty())) {
      is_quoted = !is_quoted;
    } else if (letter == ',' && !is_quoted) {
      if (!CLI::detail::trim(item).empty()) list.push_back(item);
      item.clear();
    } else if (letter != ' ' || !item.empty()) {
      item += letter;
    }
  }
  if (is_quoted) throw Failure(kBadUsage, "a quote in '" + text + "' is not closed");
}

bool is_flag_value(const std::string& word) {
  const std::set<std::string> values = {"true", "false", "yes", "no", "on", "off", "1", "0"};
  return values.contains(CLI::detail::to_lower(word));
}

bool is_own_flag(const CLI::App& app, const std::string& flag) {
  const auto has_flag = [&](const CLI::App* command) { return command->get_option_no_throw(flag); };
  return has_flag(&app) || !app.get_subcommands(has_flag).empty();
}

// Moves each --key that is not the command's own to `options`, and returns the other words. The
// library checks them, so a new method needs no change here.
Texts take_library_options(const Texts& words, const CLI::App& app, const Catalog& catalog,
                           std::map<std::string, Texts>& options) {
  Texts rest;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      rest.insert(rest.end(), word, words.end());
      break;
    }
    const std::size_t equals = word->find('=');
    const std::string flag = word->substr(0, equals);
    if (!flag.starts_with("--") || is_own_flag(app, flag)) {
      rest.push_back(*word);
      continue;
    }
    std::string key = flag.substr(2);
    std::replace(key.begin(), key.end(), '-', '_');
    const std::string type = catalog.type_of(key);
    const bool has_next = word + 1 != words.end() && !word[1].starts_with("--");
    std::string value = "true";
    if (equals != std::string::npos) {
      value = word->substr(equals + 1);
    } else if (has_next && (type != "flag" || is_flag_value(word[1]))) {
      value = *++word;
    } else if (type != "flag") {
      throw Failure(kBadUsage,
                    type.empty() ? "there is no option " + flag : flag + " needs a value");
    }
    if (type == "texts") {
      append_list(options[key], value);
    } else {
      options[key] = {value};
    }
  }
  return rest;
}

class Commands {
 public:
  Commands(CLI::App& app, Arguments& arguments, const Catalog& catalog)
      : app_(app), arguments_(arguments), catalog_(catalog) {}

  CLI::App* add(const std::string& name, const std::string& summary, const std::string& example) {
    CLI::App* command = app_.add_subcommand(name, summary);
    command->add_option("table", arguments_.table, "A CSV or TSV file; - is standard input")
        ->required();
    if (name != "analyze") {
      command->add_option("--method", arguments_.method, "One of 'causant methods'");
    }
    command->add_flag("--json", arguments_.json, "Print the whole result as JSON");
    std::string own = catalog_.option_lines("call", name, "read");
    if (!own.empty()) own = "Options of " + name + ":\n" + own + "\n";
    command->footer(own + "Options for reading the table:\n" +
                    catalog_.option_lines("call", "read") + "\nOptions of every command:\n" +
                    catalog_.option_lines("call", "common") +
                    "\nA method's own options are listed by 'causant methods NAME'.\n\n" +
                    "Example:\n  causant " + name + " " + example);
    return command;
  }

  void add_variables(CLI::App* command) {
    add_columns(command, "--x", arguments_.x, "The first variable")->required();
    add_columns(command, "--y", arguments_.y, "The second variable")->required();
    add_columns(command, "--given", arguments_.given, "What to condition on");
  }

  void add_samples(CLI::App* command) {
    command->add_option("more", arguments_.more_tables, "A file for each further sample");
    add_columns(command, "--x", arguments_.x, "What to compare (all columns unless set)");
    add_columns(command, "--y", arguments_.y, "The second sample, if it lies beside --x");
    command->add_option("--witness", arguments_.witness)
        ->description("In place of the test, print the witness function at each row of this file")
        ->type_name("FILE");
  }

  void add_direction() {
    CLI::App* command = add("direction", "Tell cause from effect", "table.csv --x weight --y mpg");
    CLI::Option* x = command->add_option("--x", arguments_.x, "One column")->expected(1);
    CLI::Option* y = command->add_option("--y", arguments_.y, "The other")->expected(1)->needs(x);
    x->needs(y);
    command->add_option("--series", arguments_.series, "Find this column's arrow of time")
        ->excludes(x);
    command->footer("Without --x or --series, it judges every pair of columns:\n" +
                    catalog_.option_lines("call", "direction_table", "read") + "\n" +
                    command->get_footer());
  }

  void add_train() {
    CLI::App* command = app_.add_subcommand("train", "Train a classifier of pairs");
    command->add_option("pairs", arguments_.causal,
                        "Tables of two columns, the cause first. Without any, pairs are synthetic");
    command->add_option("--confounded", arguments_.confounded, "Tables of confounded pairs");
    command->add_option("--independent", arguments_.independent, "Tables of independent pairs");
    command->add_option("--method", arguments_.method, "evidence, rcc or ncc");
    command->add_option("--output", arguments_.output, "The model file to write")->required();
    command->add_flag("--json", arguments_.json, "Describe the classifier as JSON");
    command->footer(
        "A classifier's options are listed by 'causant methods NAME'.\n\n"
        "Example:\n  causant train --method rcc --pairs 2000 --output rcc.causant");
  }

  void add_generate() {
    CLI::App* command = app_.add_subcommand("generate", "Print a synthetic pair as CSV");
    command->add_option("recipe", arguments_.method, "One of 'causant methods'; by default wide");
    command->footer("Options of generate:\n" + catalog_.option_lines("call", "generate") +
                    "\nExample:\n  causant generate wide --noise multiplicative --seed 3");
  }

  void add_densities() {
    add_saving(add("fit", "Fit margins and a copula to a table",
                   "claims.csv --margins tails --censored loss=censored --output claims.causant"));
    CLI::App* apply = add_using("apply", "Print a density's outputs for each row, as CSV",
                                "claims.causant new.csv --method predict --target loss",
                                {{"table", &arguments_.table}});
    apply->add_option("--method", arguments_.method, "An operation; by default log_density");
    CLI::App* sample = add_using("sample", "Draw a synthetic table from a density, as CSV",
                                 "claims.causant --rows 1000 --given loss=100000:");
    sample->footer("  --rows  How many to draw [default 1000]\n\n" + sample->get_footer());
    CLI::App* scenario = add_using("scenario", "Estimate a weighted sum's tail under stress",
                                   "claims.causant --given-quantiles loss=0.999: --level 0.995");
    CLI::App* goodness = add_using("goodness", "Test whether a pair copula's family fits",
                                   "claims.causant claims.csv", {{"table", &arguments_.table}});
    CLI::App* adapt = add_using("adapt", "Refit what differs in another table",
                                "white.causant white.csv red.csv --output red.causant",
                                {{"source", &arguments_.source}, {"target", &arguments_.table}});
    CLI::App* describe =
        add_using("describe", "Print or convert a density", "vine.json --output vine.causant");
    CLI::App* create = app_.add_subcommand("create", "Make a copula from its parameters");
    create->add_option("--method", arguments_.method, "pair, vine, gaussian or student");
    create->footer("Example:\n  causant create --family frank --tau 0.5 --output frank.causant");
    for (CLI::App* command : {apply, sample})
      command->add_option("--output", arguments_.output, "In place of standard output");
    for (CLI::App* command : {sample, scenario})
      add_columns(command, "--given", arguments_.given, "Conditions, as below");
    for (CLI::App* command : {adapt, describe, create}) add_saving(command);
    for (CLI::App* command : {scenario, goodness, adapt, describe, create}) {
      command->add_flag("--json", arguments_.json, "Print the whole result as JSON");
    }
  }

  void add_dot(CLI::App* command) {
    command->add_option("--dot", arguments_.dot, "Write the graph for Graphviz; - prints it alone")
        ->type_name("FILE");
  }

  void add_top(CLI::App* command) {
    command->add_option("--top", arguments_.top, "How many pairs to print; 0 means all")
        ->check(CLI::NonNegativeNumber.description(""))
        ->capture_default_str();
  }

 private:
  // A command that reads a density, and then these tables.
  CLI::App* add_using(const std::string& name, const std::string& summary,
                      const std::string& example,
                      const std::vector<std::pair<std::string, std::string*>>& tables = {}) {
    CLI::App* command = app_.add_subcommand(name, summary);
    command->add_option("model", arguments_.model, "A saved density, or vinecopulib's JSON")
        ->required();
    for (const auto& [role, path] : tables)
      command->add_option(role, *path, "A CSV or TSV file")->required();
    command->footer(catalog_.option_lines("call", name) + catalog_.option_lines("call", "common") +
                    "\nExample:\n  causant " + name + " " + example);
    return command;
  }

  void add_saving(CLI::App* command) {
    command->add_option("--output", arguments_.output, "The model file to write");
    command->add_option("--vinecopulib", arguments_.vinecopulib, "Write the copula as its JSON")
        ->type_name("FILE");
  }

  static CLI::Option* add_columns(CLI::App* command, const std::string& flag, Texts& columns,
                                  const std::string& meaning) {
    return command->add_option(flag)
        ->description(meaning + ": one column, or several with commas")
        ->type_name("COLUMNS")
        ->take_all()
        ->each([&columns](const std::string& text) { append_list(columns, text); });
  }

  CLI::App& app_;
  Arguments& arguments_;
  const Catalog& catalog_;
};

void define_commands(CLI::App& app, Arguments& arguments, const Catalog& catalog) {
  Commands commands(app, arguments, catalog);
  CLI::App* analyze =
      commands.add("analyze", "Rank a table's dependences and learn its causal graph",
                   "table.csv --categorical origin --na Insulin=0 --dot graph.dot");
  commands.add_dot(analyze);
  commands.add_top(analyze);
  commands.add_variables(commands.add("measure", "Measure the dependence of two variables",
                                      "table.csv --x mpg --y weight --method dcor"));
  commands.add_variables(commands.add("test", "Test two variables for (conditional) independence",
                                      "table.csv --x mpg --y cylinders --given weight,modelyear"));
  commands.add_samples(commands.add("two-sample", "Test whether samples have one distribution",
                                    "table.csv --x mpg,weight --by origin --method energy"));
  commands.add_variables(commands.add("interval", "Measure with a bootstrap interval",
                                      "table.csv --x mpg --y weight --method spearman"));
  commands.add("joint", "Test whether columns are all independent of each other",
               "table.csv --columns mpg,weight,modelyear");
  commands.add("select", "Choose the columns that a target depends on",
               "table.csv --target mpg --method hsic --count 3");
  CLI::App* kernel =
      commands.add("kernel", "Print a Gram matrix, or --features N random features, as CSV",
                   "table.csv --kernel matern --nu 2.5 --features 100");
  kernel->remove_option(kernel->get_option("--method"));
  kernel->remove_option(kernel->get_option("--json"));
  kernel->add_option("--at", arguments.at, "Pair each row with each row of this file")
      ->type_name("FILE");
  kernel->add_flag("--embed", arguments.embed, "Average over the table's rows: its mean embedding");
  commands.add_top(commands.add("screen", "Test all pairs of columns, or all against a target",
                                "table.csv --target mpg --method spearman"));
  commands.add_dot(
      commands.add("discover", "Learn a causal graph", "table.csv --test fisher_z --alpha 0.01"));
  commands.add_direction();
  commands.add_train();
  commands.add_generate();
  commands.add_densities();
  CLI::App* methods = app.add_subcommand("methods", "List the methods and their options");
  CLI::Option* name = methods->add_option("name", arguments.method, "Show this one's options");
  methods->add_flag("--json", arguments.json, "Print all of them as JSON")->excludes(name);
}

}  // namespace

Arguments parse_arguments(Texts words, const Catalog& catalog) {
  Arguments arguments;
  CLI::App app("Dependence measures, independence tests and causal graphs.", "causant");
  app.set_version_flag("--version", std::string("causant ") + causant_library_version());
  app.require_subcommand(0, 1);
  define_commands(app, arguments, catalog);
  app.footer("Start with 'causant analyze table.csv'. 'causant COMMAND --help' lists its options.");

  words = take_library_options(words, app, catalog, arguments.options);
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    arguments.answer = app.help();
    return arguments;
  } catch (const CLI::CallForVersion& version) {
    arguments.answer = version.what() + std::string("\n");
    return arguments;
  } catch (const CLI::ParseError& failure) {
    // A misspelt flag will have taken the next word for its value.
    for (const auto& [key, values] : arguments.options) {
      if (catalog.type_of(key).empty()) throw Failure(kBadUsage, "there is no option --" + key);
    }
    throw Failure(kBadUsage, failure.what() + std::string("; see --help"));
  }
  if (app.get_subcommands().empty()) {
    throw Failure(kBadUsage, "name a command, as in 'causant analyze table.csv'; see --help");
  }
  arguments.command = app.get_subcommands().front()->get_name();
  if (arguments.json && arguments.dot == "-") {
    throw Failure(kBadUsage, "--json and --dot - cannot share standard output");
  }
  return arguments;
}

}  // namespace cli
