use crate::argument::or_default;
use crate::options::Given;
use crate::{AsOptions, Data, Outcome, Result, View, sys};

/// A column, or a pair of columns, that an alarm names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// The position of the column.
    pub x: usize,
    /// That of the other, if the dependence of a pair has changed.
    pub y: Option<usize>,
    /// The evidence against it. One above 1 raised the alarm.
    pub score: f64,
}

handle! {
    /// Watches a stream of rows for a change in a column's distribution or a pair's dependence.
    pub Monitor(causant_monitor, causant_monitor_free): Send, Sync
}

impl Monitor {
    /// Fits one to rows in time order.
    pub fn fit(reference: &Data, method: &str, options: impl AsOptions) -> Result<Self> {
        make!(causant_monitor_fit(reference, or_default(method), Given(options)))
    }

    /// Feeds a number, or the code of a label, for each column, and says whether that raises an
    /// alarm. It allocates nothing unless it fails.
    pub fn feed<'a>(&mut self, row: impl Into<View<'a>>) -> Result<bool> {
        let row = row.into();
        let (count, stride) = row.as_list()?;
        value!(causant_monitor_feed(self, row.first, count, stride)).map(|alarm: i32| alarm != 0)
    }

    /// Feeds all rows of a table, or on failure none: keys `alarms`, `changes` and `scores`.
    pub fn feed_data(&mut self, data: &Data, options: impl AsOptions) -> Result<Outcome> {
        make!(causant_monitor_feed_data(self, data, Given(options)))
    }

    /// Forgets the evidence of the recent rows, as an alarm does. The counts stay.
    pub fn reset(&mut self) {
        // SAFETY: the handle is borrowed mutably.
        unsafe { sys::causant_monitor_reset(self.0) }
    }

    /// The highest score of the last row that was not skipped; above 1 is an alarm.
    pub fn score(&self) -> f64 {
        peek!(causant_monitor_score(self))
    }

    /// What the last alarm named: columns before pairs, and then higher scores first.
    pub fn changes(&self) -> Result<Vec<Change>> {
        (0..peek!(causant_monitor_change_count(self)))
            .map(|change| {
                let (mut x, mut y) = (0, 0);
                let score = value!(causant_monitor_change(self, change, &raw mut x, &raw mut y))?;
                Ok(Change { x: x as usize, y: usize::try_from(y).ok(), score })
            })
            .collect()
    }

    /// How many rows were fed, skipped ones too.
    pub fn row_count(&self) -> u64 {
        peek!(causant_monitor_row_count(self)) as u64
    }

    /// How many of them were skipped for NaN or an infinity.
    pub fn skipped_count(&self) -> u64 {
        peek!(causant_monitor_skipped_count(self)) as u64
    }

    /// How many of them raised an alarm.
    pub fn alarm_count(&self) -> u64 {
        peek!(causant_monitor_alarm_count(self)) as u64
    }

    /// How many numbers a row has.
    pub fn column_count(&self) -> usize {
        peek!(causant_monitor_column_count(self)) as usize
    }

    /// The columns' names.
    pub fn names(&self) -> Vec<String> {
        texts!(causant_monitor_column_name(self), self.column_count())
    }

    /// A column's labels, in the order of their codes; none if it holds numbers.
    pub fn labels(&self, column: usize) -> Vec<String> {
        let count = peek!(causant_monitor_label_count(self, column));
        texts!(causant_monitor_label(self, column), count)
    }

    saveable!(
        causant_monitor_describe,
        causant_monitor_save,
        causant_monitor_to_bytes,
        causant_model_monitor
    );
}
