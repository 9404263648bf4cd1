#include "invocation.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) try {
  cli::handle_signals();
  const cli::Catalog catalog;
  try {
    const cli::Commands commands = cli::all_commands();
    const cli::Arguments arguments =
        cli::parse_arguments({argv + 1, argv + argc}, commands, catalog);
    if (arguments.answer) {
      cli::write_output("-", *arguments.answer);
    } else {
      cli::Invocation(arguments, catalog).run();
    }
  } catch (const cli::Failure& failure) {
    cli::print_message(catalog.with_flags(failure.what()));
    return failure.exit_code;
  }
  return 0;
} catch (const std::exception& failure) {
  cli::print_message(failure.what());
  return cli::kBadData;
}
