# The C++ binding. ./dev lint covers its sources.
build dev cpp_cases cpp_tests cpp_example
programs=$PWD/build/dev/tests
(cd tests/bindings && "$programs/cpp_cases" cases.txt "$CAUSANT_SAVE_TO" "$CAUSANT_LOAD_FROM")
"$programs/cpp_tests" --gtest_brief=1
"$programs/cpp_example" examples/auto_mpg.csv categorical=origin | grep -E 'mpg --. weight|weight --. mpg'
"$programs/cpp_example" <(printf 'Cars\n\n' && cut -d, -f1,2 examples/auto_mpg.csv) | grep 'for a title'

# The README's program, from the installed headers.
sed -n '/^```cpp/,/^```/{/^```/!p}' bindings/cpp/README.md >build/readme.cpp
c++ -std=c++17 -Wall -Werror build/readme.cpp $(pkg-config --cflags --libs causant) -o build/readme
build/readme | grep '^0.571026$'
