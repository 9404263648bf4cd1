// Why two plans are not the same.
#include "jobs/sketch/plan.hpp"

namespace causant::sketches {
namespace {

// Of a plan's own making, so its nesting is shallow.
bool is_same(const Fields& one, const Fields& other);

bool is_same(const Fields::Value& one, const Fields::Value& other) {
  const auto equals_other = [&]<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, std::vector<Fields>>) {
      return std::ranges::equal(value, std::get<Value>(other),
                                [](const Fields& a, const Fields& b) { return is_same(a, b); });
    } else {
      return value == std::get<Value>(other);
    }
  };
  return one.index() == other.index() && std::visit(equals_other, one);
}

const Fields::Value* value_of(const Fields& fields, const std::string& key) {
  const auto found = std::ranges::find(fields.entries(), key, &Fields::Entry::key);
  return found == fields.entries().end() ? nullptr : &found->value;
}

// Empty if there is none.
std::string first_differing_key(const Fields& one, const Fields& other) {
  for (const Fields* side : {&one, &other}) {
    for (const Fields::Entry& entry : side->entries()) {
      const Fields::Value* facing = value_of(side == &one ? other : one, entry.key);
      if (!facing || !is_same(entry.value, *facing)) return entry.key;
    }
  }
  return {};
}

bool is_same(const Fields& one, const Fields& other) {
  return first_differing_key(one, other).empty();
}

// Empty for what is too long to show.
std::string shown(const Fields::Value* value) {
  if (!value) return "unset";
  if (const auto* number = std::get_if<std::int64_t>(value)) return to_text(*number);
  if (const auto* number = std::get_if<double>(value)) return to_text(*number);
  if (const auto* text = std::get_if<std::string>(value)) return *text;
  const auto* texts = std::get_if<std::vector<std::string>>(value);
  return texts ? concat("[", join(*texts, ", "), "]") : "";
}

std::string contrast(std::string_view subject, std::string_view one, std::string_view other) {
  if (one.empty() || other.empty()) return concat(subject, " is not the same");
  return concat(subject, " is ", one, " in one and ", other, " in the other");
}

std::string difference_in_names(const Plan& one, const Plan& other) {
  for (const Plan* side : {&one, &other}) {
    const std::vector<std::string> facing = (side == &one ? other : one).names();
    for (const std::string& name : side->names()) {
      if (std::ranges::count(facing, name) == 0)
        return concat("column ", in_quotes(name), " is in one and not in the other");
    }
  }
  if (one.names() == other.names()) return {};
  return contrast("the order of the columns", join(one.names(), ","), join(other.names(), ","));
}

std::string difference_in_fit(const Plan& one, const Plan& other) {
  for (std::size_t j = 0; j < one.columns().size(); ++j) {
    const ColumnPlan& own = one.columns()[j];
    const ColumnPlan& facing = other.columns()[j];
    const std::string column = concat("column ", in_quotes(own.name()));
    if (own.kind() != facing.kind())
      return contrast(column, kind_name(own.kind()), kind_name(facing.kind()));
    const Fields a = own.save();
    const Fields b = facing.save();
    if (const std::string key = first_differing_key(a, b); !key.empty()) {
      return contrast(concat(in_quotes(key), " of ", column), shown(value_of(a, key)),
                      shown(value_of(b, key)));
    }
  }
  if (!is_same(one.rows().save(), other.rows().save()))
    return "the features of rows are not the same";
  for (std::size_t j = 0; j < one.columns().size(); ++j) {
    if (one.kept()[j].values != other.kept()[j].values) return "they keep other rows of the pilot";
  }
  return {};
}

}  // namespace

std::string difference_in_settings(const Fields& one, const Fields& other) {
  const std::string key = first_differing_key(one, other);
  if (key.empty()) return {};
  return contrast(concat("option ", in_quotes(key)), shown(value_of(one, key)),
                  shown(value_of(other, key)));
}

std::string difference(const Plan& one, const Plan& other) {
  if (&one == &other) return {};
  if (std::string names = difference_in_names(one, other); !names.empty()) return names;
  // Options that differ to no effect are no obstacle.
  const std::string fit = difference_in_fit(one, other);
  if (fit.empty()) return {};
  const std::string options = difference_in_settings(one.settings(), other.settings());
  return options.empty() ? concat(fit, ", since their pilots differ") : concat(options, "; ", fit);
}

}  // namespace causant::sketches
