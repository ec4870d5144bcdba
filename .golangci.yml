version: "2"
run:
  build-tags: [asmgen, browser, pqarrow]
linters:
  default: standard
  enable: [errorlint, lll, revive, unconvert]
  settings:
    lll:
      line-length: 140
      tab-width: 1
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [lll]
        path: _test\.go # whose tables keep a case on a line
formatters:
  enable: [gofmt]
