version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gochecknoinits
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    # Imports point down through the layers, which docs/architecture.md describes.
    # Each rule lists all of the judge that a layer may import.
    depguard:
      rules:
        base:
          files: ["**/judge/internal/base/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
          deny: &the-rest
            - pkg: cpjudge/judge
              desc: a layer imports only those below it, and no command imports another
        proc:
          files: ["**/judge/internal/proc/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
          deny: *the-rest
        build:
          files: ["**/judge/internal/build/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
            - cpjudge/judge/internal/build
          deny: *the-rest
        format:
          files: ["**/judge/internal/format/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/format
          deny: *the-rest
        rules:
          files: ["**/judge/internal/rules/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/rules
          deny: *the-rest
        problem:
          files: ["**/judge/internal/problem/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/build
            - cpjudge/judge/internal/format
            - cpjudge/judge/internal/rules
            - cpjudge/judge/internal/problem
          deny: *the-rest
        judging:
          files: ["**/judge/internal/judging/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
            - cpjudge/judge/internal/build
            - cpjudge/judge/internal/format
            - cpjudge/judge/internal/rules
            - cpjudge/judge/internal/problem
            - cpjudge/judge/internal/judging
          deny: *the-rest
        command:
          files: ["**/judge/internal/command/**", "!**/judge/internal/command/bundle/**", "!**/judge/internal/command/compare/**", "!**/judge/internal/command/grade/**", "!**/judge/internal/command/importer/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
            - cpjudge/judge/internal/build
            - cpjudge/judge/internal/format
            - cpjudge/judge/internal/rules
            - cpjudge/judge/internal/problem
            - cpjudge/judge/internal/judging
          deny: *the-rest
        bundle:
          files: ["**/judge/internal/command/bundle/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
            - cpjudge/judge/internal/build
            - cpjudge/judge/internal/format
            - cpjudge/judge/internal/rules
            - cpjudge/judge/internal/problem
            - cpjudge/judge/internal/judging
            - cpjudge/judge/internal/command/bundle
          deny: *the-rest
        compare:
          files: ["**/judge/internal/command/compare/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
            - cpjudge/judge/internal/build
            - cpjudge/judge/internal/format
            - cpjudge/judge/internal/rules
            - cpjudge/judge/internal/problem
            - cpjudge/judge/internal/judging
            - cpjudge/judge/internal/command/compare
          deny: *the-rest
        grade:
          files: ["**/judge/internal/command/grade/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
            - cpjudge/judge/internal/build
            - cpjudge/judge/internal/format
            - cpjudge/judge/internal/rules
            - cpjudge/judge/internal/problem
            - cpjudge/judge/internal/judging
            - cpjudge/judge/internal/command/grade
          deny: *the-rest
        importer:
          files: ["**/judge/internal/command/importer/**"]
          list-mode: lax
          allow:
            - cpjudge/judge/internal/base
            - cpjudge/judge/internal/proc
            - cpjudge/judge/internal/build
            - cpjudge/judge/internal/format
            - cpjudge/judge/internal/rules
            - cpjudge/judge/internal/problem
            - cpjudge/judge/internal/judging
            - cpjudge/judge/internal/command/importer
          deny: *the-rest
        report:
          files: ["**/judge/internal/report/**"]
          list-mode: lax
          deny:
            - pkg: cpjudge/judge/internal/cli
              desc: a layer imports only those below it
        cli:
          files: ["**/judge/internal/cli/**"]
          list-mode: lax
          deny:
            - pkg: cpjudge/judge/internal/judging/runner
              desc: &no-workflow cli only reads flags and shows results; put the work in a package under command/
            - pkg: cpjudge/judge/internal/judging/explain
              desc: *no-workflow
            - pkg: cpjudge/judge/internal/judging/search
              desc: *no-workflow
            - pkg: cpjudge/judge/internal/judging/request
              desc: *no-workflow
    misspell:
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Solve cannot return an error, and the judge validates its input.
      - path: ^problems/
        linters: [errcheck]
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
