// Times an hsic test for each line of standard input; see ../bench_bindings.py.
#include <causant/causant.hpp>
#include <chrono>
#include <fstream>
#include <iostream>

int main(int argc, char** argv) try {
  constexpr std::int64_t kRows = 100000;
  std::vector<double> values(2 * kRows);
  std::ifstream file(argc > 1 ? argv[1] : "", std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(values.data()), 2 * kRows * sizeof(double))) return 1;
  std::cout.precision(17);
  std::cout << std::unitbuf;
  for (std::string line; std::getline(std::cin, line);) {
    const auto start = std::chrono::steady_clock::now();
    const double statistic =
        causant::test(causant::Data(causant::by_columns(values.data(), kRows, 1)),
                      causant::Data(causant::by_columns(values.data() + kRows, kRows, 1)), "hsic",
                      "threads=1")
            .real("statistic");
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::cout << taken.count() << ' ' << statistic << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
