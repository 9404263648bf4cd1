// Background knowledge as its user gives it: by name, for any table that has those columns.
#pragma once

#include "base/result.hpp"
#include "base/settings.hpp"
#include "graph/constraints.hpp"

namespace causant {

class Knowledge {
 public:
  using Names = std::vector<std::string>;
  using Arrows = std::set<std::pair<std::string, std::string>>;
  struct Tier {
    Names names;
    bool is_sealed = false;         // No edges inside it.
    bool causes_next_only = false;  // None into tiers beyond the next.
  };

  Arrows required;
  Arrows forbidden;
  std::vector<Tier> tiers;

  // Every name that it mentions.
  std::set<std::string> names() const;
  // What it says of `kept`. It may also name the columns of `all`, which were left out, but not in
  // a required edge. A name that is no column, and holds * or ?, stands for those that it matches.
  Knowledge among(const Names& kept, const Names& all) const;
  // By position in `nodes`, which must hold every name. Fails on a contradiction.
  Constraints constraints(const Names& nodes) const;

  // The tables `required`, `forbidden` and `tiers`.
  Result describe() const;
  OptionHandle as_option() const;
};

// Tetrad's knowledge file, as its text or by its path.
Knowledge parse_knowledge(std::string_view text);
Knowledge read_knowledge(const std::string& path);

// knowledge, required, forbidden and tiers; and all that they say.
OptionSpecs knowledge_options();
Knowledge knowledge_in(const Settings& settings);
// Replaces those options by one handle, or by nothing if there is nothing to say.
void set_knowledge(Options& options, const Knowledge& knowledge);

}  // namespace causant
