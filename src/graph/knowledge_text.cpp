// Knowledge as it is written: in Tetrad's file, and in options.
#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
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
    for (const std::string& name : words) limits::kNameBytes.check(name.size());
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
      limits::kEdges.check(++edges_);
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

  // "2* a b": the number, its signs, and the names.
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
    const double causes = causes_.size();
    const double effects = words.size();
    limits::kEdges.check(edges_ += causes * effects);
    name_bytes_ += join(causes_, "").size() * effects + join(words, "").size() * causes;
    limits::kEdgeNameBytes.check(name_bytes_);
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
  // As written, repeats included.
  double edges_ = 0;
  double name_bytes_ = 0;
};

// At each separator that is not within double quotes.
Knowledge::Names split_outside_quotes(std::string_view text, std::string_view separator) {
  Knowledge::Names parts(1);
  bool is_quoted = false;
  for (std::size_t k = 0; k < text.size(); ++k) {
    if (!is_quoted && text.substr(k).starts_with(separator)) {
      parts.emplace_back();
      k += separator.size() - 1;
    } else {
      is_quoted ^= text[k] == '"';
      parts.back() += text[k];
    }
  }
  return parts;
}

std::string name_in(std::string_view written) {
  written = trim(written);
  if (written.size() < 2 || !written.starts_with('"') || !written.ends_with('"')) {
    return std::string(written);
  }
  std::string name;
  for (std::size_t k = 1; k + 1 < written.size(); k += 1 + (written[k] == '"')) name += written[k];
  return name;
}

void add_arrows(Knowledge::Arrows& arrows, const Settings& settings, std::string_view key) {
  for (const std::string& edge : settings.texts(key)) {
    Knowledge::Names ends = split_outside_quotes(edge, "->");
    if (ends.size() != 2 || ends[0].empty()) {
      fail(Status::invalid_argument, "option ", in_quotes(key),
           " takes edges written cause->effect, not ", in_quotes(edge));
    }
    if (ends[0].ends_with('-')) ends[0].pop_back();
    arrows.emplace(name_in(ends[0]), name_in(ends[1]));
  }
}

}  // namespace

Knowledge parse_knowledge(std::string_view text) {
  std::vector<csv::Line> lines = lines_of(text);
  std::erase_if(lines, [](const csv::Line& line) {
    return trim(line.text).starts_with("//") || trim(line.text).starts_with('#');
  });
  for (csv::Line& line : lines) {
    for (const char* comment : {" //", "\t//"})
      line.text = split_outside_quotes(line.text, comment)[0];
  }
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
  if (!settings.has("tiers") || settings.text("tiers").empty()) return knowledge;
  if (!knowledge.tiers.empty()) {
    fail(Status::invalid_argument, "the options 'knowledge' and 'tiers' both give tiers");
  }
  for (const std::string& tier : split_outside_quotes(settings.text("tiers"), "<")) {
    Knowledge::Names& names = knowledge.tiers.emplace_back().names;
    for (const std::string& name : split_outside_quotes(tier, ",")) {
      if (!trim(name).empty()) names.push_back(name_in(name));
    }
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
