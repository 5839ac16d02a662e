#!/bin/sh
# Usage: lint.sh BUILD JOBS, where BUILD holds compile_commands.json; or lint.sh --format, to reformat.
set -eu

sources() { find include src tests examples fuzz -name '*.[ch]pp'; }

if [ "$1" = --format ]; then
  sources | xargs clang-format -i
  exit
fi

sources | xargs clang-format --dry-run --Werror
flake8 --max-line-length 120 --exclude baselines bench
mypy --strict --cache-dir "$1/mypy" --exclude baselines bench

# Each layer is checked as one file, since parsing the standard headers once a file would take ten times as
# long. The analyser looks inside included sources only under a name that holds "UnifiedSource".
for unity in $(find "$1" -name 'unity_*.cxx'); do cp "$unity" "$(dirname "$unity")/UnifiedSource.cxx"; done
sed 's/unity_0_cxx\.cxx/UnifiedSource.cxx/g' "$1/compile_commands.json" > "$1/CMakeFiles/compile_commands.json"
# The largest go first, so that the jobs end together. Tests skip the analyser, which is slowest on their macros.
{
  find "$1/CMakeFiles" -name UnifiedSource.cxx -exec ls -S {} + | sed 's/^/--checks= /'
  find "$1/tests" -name UnifiedSource.cxx -exec ls -S {} + | sed 's/^/--checks=-clang-analyzer-* /'
  find examples/library fuzz -name '*.cpp' | sed 's/^/--checks= /'
} | xargs -P "$2" -L 1 clang-tidy --quiet --config-file .clang-tidy -p "$1/CMakeFiles"
echo "Lint passed."
