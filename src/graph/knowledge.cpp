#include "graph/knowledge.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/records.hpp"
#include "graph/order.hpp"

namespace causant {
namespace {

using Names = Knowledge::Names;

// Turns what the user wrote into the kept columns that it means.
class NameMatcher {
 public:
  NameMatcher(const Names& kept, const Names& all)
      : kept_(kept.begin(), kept.end()), known_(all.begin(), all.end()), all_(all) {}

  Names operator()(const std::string& written) const {
    Names found;
    if (known_.contains(written)) {
      found = {written};
    } else if (written.find_first_of("*?") != std::string::npos) {
      std::ranges::copy_if(known_, std::back_inserter(found), [&](const std::string& name) {
        return fnmatch(written.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
      });
    }
    if (found.empty()) {
      fail(Status::invalid_argument, "knowledge: there is no column ", in_quotes(written),
           "; the nearest is ", in_quotes(nearest_name(written, all_)));
    }
    std::erase_if(found, [&](const std::string& name) { return !kept_.contains(name); });
    return found;
  }

  Knowledge::Arrows operator()(const Knowledge::Arrows& written) const {
    Knowledge::Arrows arrows;
    for (const auto& [from, to] : written) {
      const Names effects = (*this)(to);
      for (const std::string& cause : (*this)(from)) {
        for (const std::string& effect : effects) {
          if (cause != effect || (cause == from && cause == to)) arrows.emplace(cause, effect);
        }
      }
    }
    return arrows;
  }

 private:
  std::set<std::string> kept_;
  std::set<std::string> known_;
  const Names& all_;
};

template <class... Parts>
[[noreturn]] void fail_contradiction(const Parts&... parts) {
  fail(Status::invalid_argument, "knowledge contradicts itself: ", parts...);
}

void check_required(const Constraints& known, const Names& nodes) {
  Graph required(nodes);
  for (const auto& [from, to] : known.required) {
    const std::string edge = concat("the required edge ", nodes[from], " --> ", nodes[to]);
    if (from == to) fail_contradiction(edge, " is a cycle");
    if (known.is_required(to, from)) fail_contradiction(edge, " makes a cycle with its opposite");
    if (known.forbidden.contains({from, to})) fail_contradiction(edge, " is also forbidden");
    if (known.is_forbidden(from, to)) fail_contradiction(edge, " goes against the tiers");
    required.set_directed(from, to);
  }
  if (const Nodes cycle = directed_cycle(required); !cycle.empty()) {
    fail_contradiction("the required edges make the cycle ", cycle_text(nodes, cycle));
  }
  // A path can also go back in the tiers by way of columns that are in none.
  Nodes latest(nodes.size());
  for (const Node node : topological_order(required, "knowledge")) {
    latest[node] = node;
    for (const Node parent : parents_of(required, node)) {
      const Node above = latest[parent];
      if (known.is_earlier(node, above)) {
        fail_contradiction("required edges lead from ", nodes[above], " to ", nodes[node],
                           ", which is in an earlier tier");
      }
      if (known.tiers.empty() || known.tiers[above] == Constraints::kNoTier) continue;
      if (!known.is_earlier(above, latest[node])) latest[node] = above;
    }
  }
}

Result arrow_fields(const Knowledge::Arrows& arrows) {
  const std::vector list(arrows.begin(), arrows.end());
  Result fields;
  set_field(fields, "from", list, [](const auto& arrow) { return arrow.first; });
  set_field(fields, "to", list, [](const auto& arrow) { return arrow.second; });
  return fields;
}

}  // namespace

std::set<std::string> Knowledge::names() const {
  std::set<std::string> names;
  for (const Arrows* arrows : {&required, &forbidden}) {
    for (const auto& [from, to] : *arrows) names.insert({from, to});
  }
  for (const Tier& tier : tiers) names.insert(tier.names.begin(), tier.names.end());
  return names;
}

Knowledge Knowledge::among(const Names& kept, const Names& all) const {
  const NameMatcher match(kept, all);
  for (const auto& [from, to] : required) {
    for (const std::string& end : {from, to}) {
      if (!match(end).empty()) continue;
      fail(Status::invalid_argument, "knowledge: the edge ", from, " --> ", to,
           " is required, but column ", in_quotes(end), " is left out");
    }
  }
  Knowledge part{match(required), match(forbidden), tiers};
  for (Tier& tier : part.tiers) {
    Names names;
    std::set<std::string> seen;
    for (const std::string& written : tier.names) {
      std::ranges::copy_if(match(written), std::back_inserter(names),
                           [&](const std::string& name) { return seen.insert(name).second; });
    }
    tier.names = std::move(names);
  }
  return part;
}

Constraints Knowledge::constraints(const Names& nodes) const {
  std::map<std::string_view, Node> places;
  for (const std::string& name : nodes) places.emplace(name, places.size());
  Constraints known;
  for (const auto& [from, to] : required) known.required.emplace(places.at(from), places.at(to));
  for (const auto& [from, to] : forbidden) known.forbidden.emplace(places.at(from), places.at(to));
  for (std::size_t k = 0; k < tiers.size(); ++k) {
    if (tiers[k].is_sealed) known.sealed_tiers.insert(k);
    for (const std::string& name : tiers[k].names) {
      known.tiers.resize(nodes.size(), Constraints::kNoTier);
      std::size_t& tier = known.tiers[places.at(name)];
      if (tier < k) fail_contradiction(in_quotes(name), " is in two tiers");
      tier = k;
      for (std::size_t far = k + 2; tiers[k].causes_next_only && far < tiers.size(); ++far) {
        for (const std::string& effect : tiers[far].names) {
          known.forbidden.emplace(places.at(name), places.at(effect));
        }
      }
    }
  }
  if (!known.required.empty()) check_required(known, nodes);
  return known;
}

Result Knowledge::describe() const {
  Names names;
  std::vector<std::int64_t> numbers, sealed, next_only;
  for (std::size_t k = 0; k < tiers.size(); ++k) {
    names.insert(names.end(), tiers[k].names.begin(), tiers[k].names.end());
    numbers.resize(names.size(), k);
    sealed.resize(names.size(), tiers[k].is_sealed);
    next_only.resize(names.size(), tiers[k].causes_next_only);
  }
  Result members;
  members.set("name", std::move(names));
  members.set("tier", std::move(numbers));
  members.set("sealed", std::move(sealed));
  members.set("causes_next_only", std::move(next_only));
  Result description;
  description.set_records("required", arrow_fields(required));
  description.set_records("forbidden", arrow_fields(forbidden));
  description.set_records("tiers", std::move(members));
  return description;
}

OptionHandle Knowledge::as_option() const {
  return {.text = concat(required.size(), " required, ", forbidden.size(), " forbidden, ",
                         tiers.size(), " tiers"),
          .object = std::make_shared<const Knowledge>(*this),
          .kind = "knowledge"};
}

}  // namespace causant
