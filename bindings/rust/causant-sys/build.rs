fn main() {
    let found =
        pkg_config::Config::new().atleast_version(env!("CARGO_PKG_VERSION")).probe("causant");
    if let Err(error) = found {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
