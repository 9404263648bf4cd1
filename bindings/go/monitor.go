package causant

// #include <causant/causant.h>
import "C"

import "context"

// A Monitor watches a stream of rows for a change in a column's distribution or a pair's
// dependence.
type Monitor struct{ *handle[*C.causant_monitor] }

var makeMonitor = maker[Monitor](func(p *C.causant_monitor) { C.causant_monitor_free(p) })

// A Change is a column, or a pair of columns, that an alarm names.
type Change struct {
	// X and Y are positions of columns. Y is -1 unless the dependence of a pair has changed.
	X, Y int
	// Score is the evidence against it. One above 1 raised the alarm.
	Score float64
}

// FitMonitor fits one to rows in time order.
func FitMonitor(ctx context.Context, reference *Data, method string,
	options ...Option) (*Monitor, error) {
	return makeMonitor(func(c *call, out **C.causant_monitor) {
		C.causant_monitor_fit(read(c, reference), orNull(method), c.options(ctx, options), out,
			c.err)
	})
}

// Feed takes a number, or the code of a label, for each column, and says whether that raises an
// alarm.
func (m *Monitor) Feed(row []float64) (bool, error) {
	return compute(func(c *call) bool {
		var alarm C.int32_t
		C.causant_monitor_feed(change(c, m), first[C.double](row), size(row), 1, &alarm, c.err)
		return alarm != 0
	})
}

// FeedData feeds all rows of a table, or on failure none: keys alarms, changes and scores.
func (m *Monitor) FeedData(ctx context.Context, data *Data, options ...Option) (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_monitor_feed_data(change(c, m), read(c, data), c.options(ctx, options), out,
			c.err)
	})
}

// Reset forgets the evidence of the recent rows, as an alarm does. The counts stay.
func (m *Monitor) Reset() error {
	return run(func(c *call) { C.causant_monitor_reset(change(c, m)) })
}

// Score gives the highest of the last row that was not skipped; above 1 is an alarm.
func (m *Monitor) Score() float64 {
	return peek(m, func(p *C.causant_monitor) float64 {
		return float64(C.causant_monitor_score(p))
	})
}

// Changes gives what the last alarm named: columns before pairs, and then higher scores first.
func (m *Monitor) Changes() ([]Change, error) {
	return compute(func(c *call) []Change {
		monitor := read(c, m)
		return list(C.causant_monitor_change_count(monitor), func(i C.int64_t) Change {
			var x, y C.int64_t
			var score C.double
			c.check(C.causant_monitor_change(monitor, i, &x, &y, &score, c.err))
			return Change{int(x), int(y), float64(score)}
		})
	})
}

// RowCount says how many rows were fed, skipped ones too.
func (m *Monitor) RowCount() int64 {
	return peek(m, func(p *C.causant_monitor) int64 {
		return int64(C.causant_monitor_row_count(p))
	})
}

// SkippedCount says how many of them were skipped for NaN or an infinity.
func (m *Monitor) SkippedCount() int64 {
	return peek(m, func(p *C.causant_monitor) int64 {
		return int64(C.causant_monitor_skipped_count(p))
	})
}

// AlarmCount says how many of them raised an alarm.
func (m *Monitor) AlarmCount() int64 {
	return peek(m, func(p *C.causant_monitor) int64 {
		return int64(C.causant_monitor_alarm_count(p))
	})
}

// ColumnCount says how many numbers a row has.
func (m *Monitor) ColumnCount() int {
	return peek(m, func(p *C.causant_monitor) int { return int(C.causant_monitor_column_count(p)) })
}

// Names gives the columns' names.
func (m *Monitor) Names() []string {
	return peek(m, func(p *C.causant_monitor) []string {
		return goTexts(C.causant_monitor_column_count(p), func(i C.int64_t) *C.char {
			return C.causant_monitor_column_name(p, i)
		})
	})
}

// Labels gives a column's labels, in the order of their codes; none if it holds numbers.
func (m *Monitor) Labels(column int) []string {
	return peek(m, func(p *C.causant_monitor) []string {
		return goTexts(C.causant_monitor_label_count(p, C.int64_t(column)), func(i C.int64_t) *C.char {
			return C.causant_monitor_label(p, C.int64_t(column), i)
		})
	})
}

// Describe gives what was fitted, with the warnings of its fit.
func (m *Monitor) Describe() (*Result, error) {
	return makeResult(func(c *call, out **C.causant_result) {
		C.causant_monitor_describe(read(c, m), out, c.err)
	})
}

// Save writes a model file. If that fails, a file already at path is left whole.
func (m *Monitor) Save(path string) error {
	return run(func(c *call) {
		C.causant_monitor_save(read(c, m), text(path), c.err)
	})
}

// MarshalBinary gives the bytes of its model file, for [ModelFromBytes].
func (m *Monitor) MarshalBinary() ([]byte, error) {
	return bytesOf(func(c *call, out **C.causant_buffer) {
		C.causant_monitor_to_bytes(read(c, m), out, c.err)
	})
}

// Monitor takes the model as a [Monitor], and refuses one of another kind.
func (m *Model) Monitor() (*Monitor, error) {
	return makeMonitor(func(c *call, out **C.causant_monitor) {
		C.causant_model_monitor(read(c, m), out, c.err)
	})
}

// LoadMonitor reads a model file of this kind.
func LoadMonitor(path string) (*Monitor, error) {
	return load(path, (*Model).Monitor)
}
