version: "2"
run:
  build-tags: [asmgen, browser, pqarrow]
linters:
  default: standard
  enable: [errorlint, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
