// Ranks a table's dependences and learns its causal graph: analyze TABLE ["key=value ..."]
#include <causant/causant.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  const causant::Data table = causant::Data::read(argc > 1 ? argv[1] : "-");
  const causant::Result analysis = causant::analyze(table, argc > 2 ? argv[2] : "");
  for (const causant::Texts& warnings : {table.describe().warnings(), analysis.warnings()}) {
    for (const std::string& warning : warnings) std::cout << "warning: " << warning << '\n';
  }

  const causant::Result pairs = analysis.inner("dependences");
  const causant::Texts x = pairs.texts("x"), y = pairs.texts("y");
  const std::vector<double> effect = pairs.reals("effect");
  for (std::size_t i = 0; i < x.size() && i < 10; ++i)
    std::cout << x[i] << " and " << y[i] << ": effect " << effect[i] << '\n';

  for (const auto& [from, mark, to] : causant::Graph::from_result(analysis).edges())
    std::cout << from << ' ' << mark << ' ' << to << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
