#include "help.hpp"

namespace cli {
namespace {

// As one line of running text.
std::string roff(const std::string& text) {
  std::string line = "\\&";
  for (const char letter : text) {
    if (letter == '\\') {
      line += "\\e";
    } else if (letter == '-') {
      line += "\\-";
    } else if (letter == '\'') {
      line += "\\(aq";
    } else {
      line += letter;
    }
  }
  return line + "\n";
}

std::string tagged(const std::string& tag, const std::string& text) {
  return ".TP\n.B\n" + roff(tag) + roff(text);
}

std::string tagged(const Flags& flags) {
  std::string text;
  for (const Flag& flag : flags) text += tagged(flag.head(), flag.meaning);
  return text;
}

std::string command_section(const Command& command, const Catalog& catalog) {
  std::string text = ".SS\n" + roff(synopsis(command)) + roff(command.summary + ".");
  for (const std::string& line : command.examples) text += ".IP $ 2\n" + roff(line);
  return text + tagged(flags_of(command, catalog).own);
}

}  // namespace

std::string man_page(const Commands& commands, const Catalog& catalog) {
  std::string page = std::string(R"(.TH CAUSANT 1 "" "causant )") + causant_library_version() +
                     "\"\n.nh\n.ad l\n.SH NAME\ncausant \\- " + kPurpose + "\n.SH SYNOPSIS\n" +
                     roff("causant COMMAND [ARGUMENTS] [OPTIONS]") + ".SH DESCRIPTION\n";
  page += roff(
      "A table is a file of comma-, semicolon-, tab- or space-separated values in UTF-8, or - for "
      "standard input. The output begins with what was read; that goes to standard error when "
      "standard output holds JSON, CSV or a graph.");
  page += ".PP\n" + roff(
                        "A list has commas between its items, or its flag is repeated; an item "
                        "that holds a comma goes in double quotes. A method's own options are "
                        "listed by 'causant methods NAME'.");
  page += roff(kAboutExamples) + ".SH COMMANDS\n";
  for (const Command& command : commands) page += command_section(command, catalog);
  return page + ".SH OPTIONS FOR READING A TABLE\n" + tagged(catalog.flags("call", "read")) +
         ".SH COMMON OPTIONS\n" + tagged(catalog.flags("call", "common")) + ".SH ENVIRONMENT\n" +
         tagged("CAUSANT_THREADS", "The default of --threads.") + ".SH EXIT STATUS\n" +
         tagged("0", "Success, with or without warnings.") +
         tagged("1", "Unusable data, a memory limit, or a file that cannot be read or written.") +
         tagged("2", "An unknown command, flag, method or column, or a value out of range.");
}

}  // namespace cli
