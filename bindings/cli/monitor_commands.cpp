// The commands that fit a drift monitor and watch a stream.
#include <filesystem>

#include "csv_output.hpp"
#include "format.hpp"
#include "invocation.hpp"
#include "terminal.hpp"

inline void release(causant_monitor* handle) { causant_monitor_free(handle); }

namespace cli {
namespace {

using Monitor = Owned<causant_monitor>;

constexpr int64_t kUsualInterval = 10000;

Monitor loaded(const std::string& path) {
  return make<causant_monitor>(causant_model_monitor,
                               make<causant_model>(causant_model_load, path.c_str()).get());
}

Monitor fitted(const Invocation& invocation, const std::string& path) {
  return make<causant_monitor>(causant_monitor_fit, invocation.read_subject(path).get(),
                               invocation.method(), invocation.options().get());
}

// Whatever the first rows look like, the monitor's columns keep their kinds.
Owned<causant_reader> open_stream(const Invocation& invocation, const Monitor& monitor) {
  for (const std::string key : {"columns", "include", "exclude", "categorical", "ordinal"}) {
    if (invocation.has("model") && !invocation.typed_option(key).empty())
      throw Failure(kBadUsage,
                    "--" + key + " goes with the reference; a saved monitor knows its columns");
  }
  const Options options = invocation.reader_options();
  const Result columns = Result::of(causant_monitor_describe, monitor.get()).inner("columns");
  const Texts names = columns.texts("name");
  const Texts kinds = columns.texts("kind");
  Texts labelled;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (kinds[j] != "continuous") labelled.push_back(names[j]);
  }
  set_list(options.get(), "columns", names);
  set_list(options.get(), "categorical", labelled);
  for (const char* key : {"include", "exclude", "ordinal"}) set_list(options.get(), key, {});
  return make<causant_reader>(causant_reader_open, invocation.text("table").c_str(), options.get());
}

std::string change_lines(const Result& result) {
  const Result changes = result.inner("changes");
  const Texts x = changes.texts("x");
  const Texts y = changes.texts("y");
  const std::vector<double> rows = changes.reals("row");
  const std::vector<double> lines = changes.reals("line");
  const std::vector<double> scores = changes.reals("score");
  std::string text;
  for (std::size_t k = 0; k < x.size(); ++k) {
    text +=
        csv_rows(std::vector{rows[k], lines[k], 0.0, 0.0, scores[k]}, {{}, {}, {x[k]}, {y[k]}, {}});
  }
  return text;
}

// With --resume, it takes the checkpoint's place and returns the rows that the table has fed it.
int64_t resume(const Invocation& invocation, Monitor& monitor) {
  if (!invocation.has("resume")) return 0;
  const std::string path = invocation.text("checkpoint");
  std::error_code ignored;
  if (path.empty() || std::filesystem::equivalent(path, invocation.text("model"), ignored))
    throw Failure(kBadUsage, "--resume needs a --checkpoint, in another file than --model");
  if (!std::filesystem::exists(path, ignored)) return 0;
  Monitor saved = loaded(path);
  const int64_t done =
      causant_monitor_row_count(saved.get()) - causant_monitor_row_count(monitor.get());
  const auto plan_of = [](const Monitor& each) {
    return Result::of(causant_monitor_describe, each.get()).text("fingerprint");
  };
  if (done < 0 || plan_of(saved) != plan_of(monitor))
    throw Failure(kBadData,
                  "'" + path + "' is the checkpoint of another monitor, reference or settings");
  monitor = std::move(saved);
  return done;
}

void pass_over(causant_reader* reader, int64_t rows) {
  while (rows > 0) {
    const Data batch =
        make<causant_data>(causant_reader_next, reader, std::min(rows, kUsualInterval));
    if (!batch) throw Failure(kBadData, "the table has fewer rows than the checkpoint has seen");
    rows -= causant_data_row_count(batch.get());
  }
}

Data no_rows(const Monitor& monitor) {
  Data data = make<causant_data>(causant_data_create);
  const double none = 0;
  call(causant_data_append_f64, data.get(), nullptr, &none, 0,
       causant_monitor_column_count(monitor.get()), 1, 0, CAUSANT_KIND_CONTINUOUS);
  return data;
}

// Alarms are printed before the checkpoint that holds them, so a crash may repeat one but never
// loses one.
void feed_stream(const Invocation& invocation, const Monitor& monitor, causant_reader* reader) {
  const int64_t every = invocation.count("checkpoint-rows", kUsualInterval);
  if (every == 0 || (invocation.has("checkpoint-rows") && !invocation.has("checkpoint")))
    throw Failure(kBadUsage, "--checkpoint-rows needs a --checkpoint, and at least 1 row");
  if (invocation.has("checkpoint-rows") && invocation.has("json"))
    throw Failure(kBadUsage,
                  "--checkpoint-rows has no use with --json, which reads the table whole");
  std::error_code ignored;
  const std::string table = invocation.text("table");
  // On a pipe, no alarm waits for later rows.
  const bool is_live =
      !std::filesystem::is_regular_file(table == "-" ? "/dev/stdin" : table, ignored);
  const int64_t most = invocation.has("json") ? 0 : is_live ? 1 : std::min(every, kUsualInterval);
  const Options options = invocation.options();
  // The first batch is saved, so that a checkpoint that cannot be written is known at once.
  int64_t unsaved = every;
  const auto save = [&] {
    if (invocation.has("checkpoint"))
      call(causant_monitor_save, monitor.get(), invocation.text("checkpoint").c_str());
    unsaved = 0;
  };
  if (!invocation.has("json")) write_output("-", csv_header({"row", "line", "x", "y", "score"}));
  Data last;
  while (Data batch = make<causant_data>(causant_reader_next, reader, most)) {
    const Result result =
        Result::of(causant_monitor_feed_data, monitor.get(), batch.get(), options.get());
    const bool has_alarm = result.rows("alarms") > 0;
    if (invocation.has("json") || has_alarm)
      write_output("-", invocation.has("json") ? result.json() : change_lines(result));
    unsaved += causant_data_row_count(batch.get());
    if (has_alarm || unsaved >= every) save();
    last = std::move(batch);
  }
  save();
  if (last) {
    invocation.print_warnings(Result::of(causant_data_describe, last.get()));
  } else if (invocation.has("json")) {
    write_output("-", Result::of(causant_monitor_feed_data, monitor.get(), no_rows(monitor).get(),
                                 options.get())
                          .json());
  }
}

void watch(Invocation& invocation) {
  if (invocation.has("reference") == invocation.has("model"))
    throw Failure(kBadUsage, "give either --reference or --model");
  if (invocation.has("model") && invocation.has("method"))
    throw Failure(kBadUsage, "--method goes with --reference, since a --model is already fitted");
  Monitor monitor = invocation.has("model") ? loaded(invocation.text("model"))
                                            : fitted(invocation, invocation.text("reference"));
  if (invocation.has("reference")) {
    invocation.print_read_aside();
    invocation.print_warnings(Result::of(causant_monitor_describe, monitor.get()));
    for (const char* key : {"false_alarm_time", "window", "missing"})
      invocation.typed_options().erase(key);
  }
  const int64_t done = resume(invocation, monitor);
  const auto reader = open_stream(invocation, monitor);
  pass_over(reader.get(), done);
  feed_stream(invocation, monitor, reader.get());
  print_message(counted(causant_monitor_row_count(monitor.get()), "row") + ", " +
                std::to_string(causant_monitor_skipped_count(monitor.get())) + " skipped, " +
                counted(causant_monitor_alarm_count(monitor.get()), "alarm"));
}

void print_scores(const Invocation& invocation, const Monitor& monitor) {
  if (invocation.has("method")) throw Failure(kBadUsage, "a monitor has no operation to choose");
  const auto reader = open_stream(invocation, monitor);
  std::string text = csv_header({"score"});
  while (const Data batch = make<causant_data>(causant_reader_next, reader.get(), 0)) {
    invocation.note_read(invocation.text("table"), Result::of(causant_data_describe, batch.get()));
    const Result result = Result::of(causant_monitor_feed_data, monitor.get(), batch.get(),
                                     invocation.options().get());
    text += csv_rows(result.reals("scores"), {Texts()});
  }
  invocation.print_csv(text);
}

}  // namespace

void run_for_monitor(Invocation& invocation, const causant_model* model) {
  if (invocation.command() == "sample") throw Failure(kBadUsage, "a monitor cannot be sampled");
  if (invocation.has("vinecopulib")) throw Failure(kBadUsage, "a monitor is not a copula");
  const Monitor monitor = model ? make<causant_monitor>(causant_model_monitor, model)
                                : fitted(invocation, invocation.text("table"));
  if (invocation.command() == "apply") return print_scores(invocation, monitor);
  if (model) invocation.refuse_options();
  if (invocation.has("output"))
    call(causant_monitor_save, monitor.get(), invocation.text("output").c_str());
  invocation.print(Result::of(causant_monitor_describe, monitor.get()));
}

Commands monitor_commands() {
  return {
      {"monitor",
       "Watch a file or a pipe for drift, and print each alarm as CSV",
       {kDensityExample, "causant sample cars.causant --rows 2000 --output normal.csv",
        "causant sample cars.causant --given weight=4000: | causant monitor - --reference "
        "normal.csv"},
       {table_parameter(),
        {"--reference", Parameter::kInput, "Normal rows, in time order, to fit the monitor to"},
        // Not an input, since the checkpoint may replace it.
        {"--model", Parameter::kValue, "Or the file of a saved monitor, to go on from"},
        method_parameter({"monitor"}),
        {"--checkpoint", Parameter::kSaved, "Where to keep saving the monitor"},
        {"--checkpoint-rows", Parameter::kValue, "The rows between checkpoints; 10000 unless set"},
        {"--resume", Parameter::kFlag,
         "Go on from the checkpoint, if there is one, past the rows that it has seen"},
        json_parameter()},
       watch},
  };
}

}  // namespace cli
