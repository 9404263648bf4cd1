# The HTML report: its scripts' linter, its tests in Chromium, and its picture. Sourced by ./dev.

report_tools() {
  local folder=build/report/tools
  install_packages chromium fonts-inter poppler-utils
  command -v npm >/dev/null || install_packages npm
  cmp -s tests/report/package.json $folder/package.json && [[ -d $folder/node_modules ]] && return
  rm -rf $folder
  install -D --mode 644 tests/report/package.json $folder/package.json
  npm install --prefix $folder --silent --ignore-scripts --no-audit
}

report() {
  local biome=(build/report/tools/node_modules/.bin/biome check --error-on-warnings)
  report_tools
  case ${1:-test} in
    format) "${biome[@]}" --write ;;
    picture)
      build dev causant_cli
      install_packages pngquant
      node tests/report/picture.js build/report/picture.png
      pngquant --force --nofs --output docs/report.png build/report/picture.png
      ;;
    test)
      "${biome[@]}"
      build dev causant_cli
      node --test tests/report/*.test.js
      ;;
    *)
      usage >&2
      exit 2
      ;;
  esac
}
