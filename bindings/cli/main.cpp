#include "commands.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) try {
  cli::handle_signals();
  const cli::Catalog catalog;
  try {
    cli::run_command(cli::parse_arguments({argv + 1, argv + argc}, catalog), catalog);
  } catch (const cli::Failure& failure) {
    cli::print_message(catalog.with_flags(failure.what()));
    return failure.exit_code;
  }
  return 0;
} catch (const std::exception& failure) {
  cli::print_message(failure.what());
  return cli::kBadData;
}
