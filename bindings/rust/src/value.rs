use crate::sealed::Sealed;
use crate::{Graph, Kernel, Knowledge, Options, Result};

/// What an option may be set to.
pub trait Value: Sealed {
    #[doc(hidden)]
    fn set_in(&self, options: &mut Options, key: &str) -> Result<()>;
}

macro_rules! values {
    ($($type:ty: |$value:ident| $setter:ident($($argument:expr),*);)*) => {$(
        impl Sealed for $type {}

        impl Value for $type {
            fn set_in(&self, options: &mut Options, key: &str) -> Result<()> {
                let $value = self;
                call!($setter(options, key, $($argument),*))
            }
        }
    )*};
}

values! {
    // As text it also suits a choice such as `header`, which may be "auto".
    bool: |flag| causant_options_set_text(if *flag { "yes" } else { "no" });
    char: |letter| causant_options_set_text(letter.to_string().as_str());
    i32: |integer| causant_options_set_integer(i64::from(*integer));
    u32: |integer| causant_options_set_integer(i64::from(*integer));
    i64: |integer| causant_options_set_integer(*integer);
    u64: |integer| causant_options_set_integer(*integer);
    usize: |integer| causant_options_set_integer(*integer);
    f64: |real| causant_options_set_real(*real);
    str: |text| causant_options_set_text(text);
    String: |text| causant_options_set_text(text.as_str());
    [i64]: |list| causant_options_set_integers(list.as_ptr(), list.len());
    [f64]: |list| causant_options_set_reals(list.as_ptr(), list.len());
    [&str]: |list| causant_options_set_texts(list, list.len());
    Graph: |graph| causant_options_set_graph(graph);
    Kernel: |kernel| causant_options_set_kernel(kernel);
    Knowledge: |knowledge| causant_options_set_knowledge(knowledge);
}

impl<T: Sealed + ?Sized> Sealed for &T {}
impl<T, const N: usize> Sealed for [T; N] {}
impl<T> Sealed for Vec<T> {}

impl<T: Value + ?Sized> Value for &T {
    fn set_in(&self, options: &mut Options, key: &str) -> Result<()> {
        T::set_in(self, options, key)
    }
}

impl<T, const N: usize> Value for [T; N]
where
    [T]: Value,
{
    fn set_in(&self, options: &mut Options, key: &str) -> Result<()> {
        self.as_slice().set_in(options, key)
    }
}

impl<T> Value for Vec<T>
where
    [T]: Value,
{
    fn set_in(&self, options: &mut Options, key: &str) -> Result<()> {
        self.as_slice().set_in(options, key)
    }
}
