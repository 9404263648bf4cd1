// Knowledge as it is written: in Tetrad's file, and in options.
#include <algorithm>

#include "base/error.hpp"
#include "graph/formats/text_file.hpp"
#include "graph/knowledge.hpp"

namespace causant {
namespace {

class KnowledgeFile {
 public:
  void add(const csv::Record& record) {
    line_ = record.line;
    Knowledge::Names words = record.cells;
    std::erase(words, "");
    if (words.empty()) return;
    const std::string word = ascii_lower(words[0]);
    if (words.size() == 1 && is_heading(word)) {
      finish_section();
      section_ = word;
    } else if (section_ == "addtemporal") {
      add_tier(std::move(words));
    } else if (section_.ends_with("direct")) {
      if (words.size() != 2) {
        refuse("an edge is two names, the cause first; put a name that has spaces in quotes");
      }
      arrows().emplace(words[0], words[1]);
    } else if (section_.ends_with("group")) {
      add_group(std::move(words));
    } else if (!section_.empty()) {
      refuse("expected addtemporal, forbiddirect or requiredirect");
    }
  }

  Knowledge finish() {
    finish_section();
    if (section_.empty()) {
      fail(Status::bad_data, "it is not Tetrad's knowledge format: no line says /knowledge");
    }
    for (auto& [number, tier] : tiers_) knowledge_.tiers.push_back(std::move(tier));
    return std::move(knowledge_);
  }

 private:
  static bool is_heading(std::string_view word) {
    return word == "/knowledge" || word == "addtemporal" || word == "forbiddirect" ||
           word == "requiredirect" || word == "forbiddengroup" || word == "requiredgroup";
  }

  [[noreturn]] void refuse(std::string_view cause) const {
    fail(Status::bad_data, "line ", line_, ": ", cause);
  }

  Knowledge::Arrows& arrows() {
    return section_.starts_with("forbid") ? knowledge_.forbidden : knowledge_.required;
  }

  // "2* a b": the number, and its signs, may also stand apart.
  void add_tier(Knowledge::Names words) {
    const std::size_t digits = std::min(words[0].find_first_not_of("0123456789"), words[0].size());
    const auto number = parse_integer(words[0].substr(0, digits));
    const std::string signs = words[0].substr(digits);
    if (!number || signs.find_first_not_of("*-.:") != std::string::npos) {
      refuse(concat("a tier starts with its number, not ", in_quotes(words[0])));
    }
    Knowledge::Tier& tier = tiers_[*number];
    tier.is_sealed |= signs.find('*') != std::string::npos;
    tier.causes_next_only |= signs.find('-') != std::string::npos;
    tier.names.insert(tier.names.end(), words.begin() + 1, words.end());
  }

  // A line of causes, then a line of their effects.
  void add_group(Knowledge::Names words) {
    if (causes_.empty()) {
      causes_ = std::move(words);
      return;
    }
    for (const std::string& cause : causes_) {
      for (const std::string& effect : words) {
        if (cause != effect) arrows().emplace(cause, effect);
      }
    }
    causes_.clear();
  }

  void finish_section() const {
    if (!causes_.empty()) refuse("a group needs a line of effects after its line of causes");
  }

  Knowledge knowledge_;
  std::map<std::int64_t, Knowledge::Tier> tiers_;
  Knowledge::Names causes_;
  std::string section_;
  std::int64_t line_ = 0;
};

void add_arrows(Knowledge::Arrows& arrows, const Settings& settings, std::string_view key) {
  for (const std::string& edge : settings.texts(key)) {
    const std::size_t end = edge.find("->");
    if (end == std::string::npos || end == 0 || edge.find("->", end + 1) != std::string::npos) {
      fail(Status::invalid_argument, "option ", in_quotes(key),
           " takes edges written cause->effect, not ", in_quotes(edge));
    }
    arrows.emplace(trim(edge.substr(0, end - (edge[end - 1] == '-'))), trim(edge.substr(end + 2)));
  }
}

}  // namespace

Knowledge parse_knowledge(std::string_view text) {
  std::vector<csv::Line> lines = lines_of(text);
  std::erase_if(lines, [](const csv::Line& line) {
    return trim(line.text).starts_with("//") || trim(line.text).starts_with('#');
  });
  KnowledgeFile file;
  for (const csv::Record& record : records_of(lines, ' ')) file.add(record);
  return file.finish();
}

Knowledge read_knowledge(const std::string& path) { return parsed_file(path, parse_knowledge); }

OptionSpecs knowledge_options() {
  return {
      handle_option("knowledge", "knowledge",
                    "What is known of the graph beforehand; its file is in Tetrad's format."),
      {"required", OptionType::texts, "", "Edges that the graph must have, each as cause->effect."},
      {"forbidden", OptionType::texts, "", "Edges that it must not have, written likewise."},
      {"tiers", OptionType::text, "",
       "Groups of columns, as in age,sex<smoking<cancer. None causes one of an earlier group."},
  };
}

Knowledge knowledge_in(const Settings& settings) {
  Knowledge knowledge;
  if (const auto given = settings.handle<Knowledge>("knowledge")) {
    knowledge = *given;
  } else if (settings.has("knowledge")) {
    knowledge = read_knowledge(settings.text("knowledge"));
  }
  add_arrows(knowledge.required, settings, "required");
  add_arrows(knowledge.forbidden, settings, "forbidden");
  if (!settings.has("tiers")) return knowledge;
  if (!knowledge.tiers.empty()) {
    fail(Status::invalid_argument, "the options 'knowledge' and 'tiers' both give tiers");
  }
  for (const std::string& tier : split(settings.text("tiers"), '<')) {
    knowledge.tiers.push_back({split(tier, ',')});
  }
  if (knowledge.tiers.size() < 2) {
    fail(Status::invalid_argument, "option 'tiers' needs two tiers or more, with < between them");
  }
  return knowledge;
}

void set_knowledge(Options& options, const Knowledge& knowledge) {
  for (const OptionSpec& spec : knowledge_options()) options.values.erase(spec.key);
  if (!knowledge.names().empty()) options.values["knowledge"] = knowledge.as_option();
}

}  // namespace causant
