#include "jobs/sketch/reading.hpp"

#include <deque>
#include <filesystem>

#include "base/option_subset.hpp"
#include "base/whole_file.hpp"
#include "graph/knowledge.hpp"
#include "jobs/sketch/pilot.hpp"

namespace causant::sketches {
namespace {

OptionSpecs checkpoint_options() {
  return {{"checkpoint", OptionType::text, "",
           "A file that keeps the progress. If it exists, the same input resumes from it."},
          {"checkpoint_rows", OptionType::integer, "100000", "How often it is replaced.", 1}};
}

OptionSpecs undeclared_plan_options() {
  OptionSpecs specs = plan_options();
  for (const OptionSpec& declaration : declaration_options())
    std::erase_if(specs, [&](const OptionSpec& spec) { return spec.key == declaration.key; });
  return specs;
}

OptionSpecs naming_options() {
  OptionSpecs specs = knowledge_options();
  for (OptionSpec& spec : specs)
    spec.meaning = "As in a search. The plan keeps the identifiers and dates that it names.";
  return specs;
}

// The reader applies its declarations; the plan must know them for the batches of others.
Options planning_options(const CsvReader& reader, const Options& options) {
  std::vector<std::string> names, categorical, codes;
  for (const auto& [name, declared] : reader.declared()) {
    names.push_back(name);
    if (declared.kind == Kind::categorical) categorical.push_back(name);
    for (const std::string& code : declared.missing_codes) codes.push_back(concat(name, "=", code));
  }
  Options planning = only(options, plan_options() + common_options());
  if (reader.options().values.contains("columns")) planning.values["columns"] = names;
  if (!categorical.empty()) planning.values["categorical"] = categorical;
  if (!codes.empty()) planning.values["na"] = codes;
  return planning;
}

// Knowledge that does not fit the header is refused here, before any row is read.
Source source_of(const CsvReader& reader, const Options& options, const Settings& settings) {
  Source source = reader.source().naming(options);
  std::vector<std::string> kept;
  for (const auto& column : reader.declared()) kept.push_back(column.first);
  const Knowledge knowledge = knowledge_in(settings);
  knowledge.among(kept, source.names).constraints(kept);
  source.named.merge(knowledge.names());
  return source;
}

// What the reader settles before the plan's options apply, so that those do not show it.
Fields reader_choices(const CsvReader& reader, const Source& source) {
  std::vector<std::string> names, ordinal, included;
  for (const auto& [name, declared] : reader.declared()) {
    names.push_back(name);
    if (source.named.contains(name)) included.push_back(name);
    if (declared.kind != Kind::ordinal) continue;
    ordinal.push_back(declared.order.empty() ? name : concat(name, "=", join(declared.order, "<")));
  }
  Fields choices;
  choices.set("columns", std::move(names));
  // An empty list would not keep its type in a file.
  if (!ordinal.empty()) choices.set("ordinal", std::move(ordinal));
  if (!included.empty()) choices.set("include", std::move(included));
  return choices;
}

// A batch is put in the plan's terms, which would silently undo such a declaration.
void refuse_kinds_unlike_plan(const CsvReader& reader, const Plan& plan) {
  for (const auto& [name, declared] : reader.declared()) {
    const auto planned = std::ranges::find(plan.columns(), name, &ColumnPlan::name);
    if (!declared.kind || planned == plan.columns().end()) continue;
    if (*declared.kind != planned->kind()) {
      fail(Status::invalid_argument, "column ", in_quotes(name), " is declared ",
           kind_name(*declared.kind), ", but the plan has it as ", kind_name(planned->kind()));
    }
    if (!declared.order.empty() && declared.order != planned->labels()) {
      fail(Status::invalid_argument, "ordinal: column ", in_quotes(name), " has the order of ",
           planned->labels().empty() ? "its numbers" : join(planned->labels(), "<"),
           " in the plan");
    }
  }
}

void refuse_options_unlike_plan(const CsvReader& reader, const Plan& plan, const Options& options) {
  const Options of_plan = only(options, undeclared_plan_options() + naming_options());
  if (!of_plan.values.empty()) {
    fail(Status::invalid_argument, "option ", in_quotes(of_plan.values.begin()->first),
         " has no use with a plan that is already made");
  }
  const std::int64_t seed = plan.settings().get<std::int64_t>("seed");
  if (options.values.contains("seed") &&
      Context(options).seed() != static_cast<std::uint64_t>(seed))
    fail(Status::invalid_argument, "option 'seed' has no use with a plan, whose own is ", seed);
  for (const std::string& name :
       Settings(reader.options(), reader_options(), "the reader").texts("include")) {
    if (std::ranges::count(plan.columns(), name, &ColumnPlan::name) == 0)
      fail(Status::invalid_argument, "include: the plan has no column ", in_quotes(name));
  }
}

void expect_plan(CsvReader& reader, const Plan& plan) {
  CsvReader::Declared columns;
  for (const ColumnPlan& column : plan.columns()) {
    Declarations::OfColumn declared{.missing_codes = column.missing_codes()};
    if (!column.labels().empty()) declared.kind = Kind::categorical;
    columns.emplace_back(column.name(), std::move(declared));
  }
  reader.expect(columns);
}

class Pass {
 public:
  Pass(CsvReader& reader, const Options& options)
      : reader_(reader),
        settings_(options, reading_options(), "sketching"),
        planning_(planning_options(reader, options)),
        adding_(only(options, common_options())),
        source_(source_of(reader, options, settings_)),
        choices_(reader_choices(reader, source_)),
        checkpoint_(settings_.has("checkpoint") ? settings_.text("checkpoint") : ""),
        batch_rows_(reader.declared().size() <= 50 ? 10000 : 2000) {
    if (checkpoint_.empty() && options.values.contains("checkpoint_rows"))
      fail(Status::invalid_argument, "option 'checkpoint_rows' needs 'checkpoint', a file");
    // The reader reports the progress, which it alone can tell.
    adding_.progress = nullptr;
    reader.heed(options);
  }

  Sketch run(PlanPtr plan) {
    std::error_code ignored;
    const bool resumes = !checkpoint_.empty() && std::filesystem::exists(checkpoint_, ignored);
    Sketch sketch = resumes ? resumed(plan) : started(std::move(plan));
    for (Table batch = next_batch(); batch.rows() > 0; batch = next_batch()) {
      // The plan is saved early, but not before some rows tie it to this input.
      const bool is_first = rows_ == 0;
      sketch.add(batch, adding_);
      advance(sketch.plan(), batch);
      if (is_first || rows_ % settings_.integer("checkpoint_rows") == 0) save_checkpoint(sketch);
    }
    sketch.set_notes(reader_.notes());
    save_checkpoint(sketch);
    return sketch;
  }

 private:
  // Batches end at the same rows in every run, so a resumed one rounds as an unbroken one does.
  std::size_t batch_after(std::size_t rows) const {
    std::size_t size = batch_rows_ - rows % batch_rows_;
    const std::size_t pilot_rows = settings_.integer("pilot_rows");
    const std::size_t interval = settings_.integer("checkpoint_rows");
    if (rows < pilot_rows) size = std::min(size, pilot_rows - rows);
    return std::min(size, interval - rows % interval);
  }

  Table next_batch() {
    if (waiting_.empty()) return reader_.next(batch_after(rows_));
    Table batch = std::move(waiting_.front());
    waiting_.pop_front();
    return batch;
  }

  void advance(const Plan& plan, const Table& batch) {
    rows_ += batch.rows();
    if (checkpoint_.empty()) return;
    for (const std::uint64_t hash : row_hashes(plan.conformed(batch)))
      digest_ = mixed(digest_ + hash + 1);
  }

  Table pilot_rows(bool is_file) {
    const std::size_t most = settings_.integer("pilot_rows");
    Pilot pilot(most, Context(planning_).seed());
    if (is_file) {
      CsvReader first(reader_.path(), reader_.options());
      for (Table batch; (batch = first.next(batch_rows_)).rows() > 0;) {
        if (first_rows_.rows() == 0) first_rows_ = batch;
        pilot.add(batch);
      }
      source_.dates = first.source().dates;
    }
    for (std::size_t rows = 0; !is_file && rows < most; rows += waiting_.back().rows()) {
      Table batch = reader_.next(batch_after(rows));
      if (batch.rows() == 0) break;
      if (rows == 0) first_rows_ = batch;
      pilot.add(waiting_.emplace_back(std::move(batch)));
      source_.dates = reader_.source().dates;
    }
    Table rows = pilot.rows();
    if (rows.rows() == 0)
      fail(Status::bad_data, reader_.source_name(), " has a header but no rows");
    return rows;
  }

  Sketch started(PlanPtr plan) {
    std::error_code ignored;
    const std::string& path = reader_.path();
    if (!plan) {
      const bool is_file = path != "-" && std::filesystem::is_regular_file(path, ignored);
      const Table pilot = pilot_rows(is_file);
      plan = std::make_shared<const Plan>(pilot, planning_, source_, first_rows_);
    }
    if (waiting_.empty()) expect_plan(reader_, *plan);
    return Sketch(std::move(plan));
  }

  [[noreturn]] void refuse_checkpoint(std::string_view reason) const {
    fail(Status::bad_data, "checkpoint: cannot resume from ", in_quotes(checkpoint_), ", since ",
         reason, "; delete it to start again");
  }

  // Reads again what the checkpoint has summed, to find its place and to check that it is the same.
  Sketch resumed(const PlanPtr& plan) {
    const SavedModel saved = read_model(checkpoint_);
    if (!saved.body.has("progress")) refuse_checkpoint("it is a model, and no checkpoint");
    Sketch sketch(saved);
    const Fields& progress = saved.body.part("progress");
    std::string found = difference_in_settings(progress.part("settings"), plan_settings(planning_));
    if (found.empty()) found = difference_in_settings(progress.part("reader"), choices_);
    if (found.empty() && plan) found = difference(sketch.plan(), *plan);
    if (!found.empty()) refuse_checkpoint(concat("its run and this one differ: ", found));
    expect_plan(reader_, sketch.plan());
    const std::size_t done = sketch.count() + sketch.dropped();
    while (rows_ < done) {
      const Table batch = reader_.next(std::min(batch_after(rows_), done - rows_));
      if (batch.rows() == 0) break;
      advance(sketch.plan(), batch);
    }
    if (rows_ < done || static_cast<std::int64_t>(digest_) != progress.get<std::int64_t>("digest"))
      refuse_checkpoint(concat("its ", done, " rows are not the first of ", reader_.source_name()));
    return sketch;
  }

  void save_checkpoint(const Sketch& sketch) const {
    if (checkpoint_.empty()) return;
    Fields progress;
    progress.set("settings", std::vector{plan_settings(planning_)});
    progress.set("reader", std::vector{choices_});
    progress.set("digest", static_cast<std::int64_t>(digest_));
    SavedModel saved = sketch.save();
    saved.body.set("progress", std::vector{std::move(progress)});
    replace_whole_file(checkpoint_, encode_model(saved));
  }

  CsvReader& reader_;
  Settings settings_;
  Options planning_;
  Options adding_;
  Source source_;
  Table first_rows_;
  Fields choices_;
  std::string checkpoint_;
  std::size_t batch_rows_;
  std::deque<Table> waiting_;  // A pipe's pilot, which cannot be read again.
  std::size_t rows_ = 0;
  std::uint64_t digest_ = 0;
};

}  // namespace

OptionSpecs reading_options() {
  return undeclared_plan_options() + checkpoint_options() + naming_options();
}

Sketch read(CsvReader& reader, PlanPtr plan, const Options& options) {
  if (plan) refuse_options_unlike_plan(reader, *plan, options);
  if (plan) refuse_kinds_unlike_plan(reader, *plan);
  return Pass(reader, options).run(std::move(plan));
}

}  // namespace causant::sketches
