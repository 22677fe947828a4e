version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    # Imports run one way: cmd > web > internal > store and nodes > graph and sim > sim/bytecode > sim/num.
    # A file obeys every rule that names it. No entry of a list may be a prefix of another, which depguard would miss.
    depguard:
      rules:
        web:
          list-mode: lax
          files: ["${config-path}/web/**", "!$test"]
          allow: [tickloom/web, tickloom/internal, tickloom/store, tickloom/nodes, tickloom/graph, tickloom/sim, tickloom/static, tickloom/examples]
          deny: [{pkg: tickloom/, desc: "cmd and bench are above web"}]
        features:
          list-mode: lax
          files: ["${config-path}/web/internal/**", "!${config-path}/web/internal/editor/**"]
          allow: [tickloom/web/internal/assets, tickloom/web/internal/httpx, tickloom/web/internal/ui]
          deny: [{pkg: tickloom/web, desc: "a feature imports no other; web/routes.go hands it what it needs, and only editor composes pages"}]
        internal:
          list-mode: lax
          files: ["${config-path}/internal/**", "!${config-path}/internal/dev/**", "!$test"]
          allow: [tickloom/internal, tickloom/store, tickloom/nodes, tickloom/graph, tickloom/sim]
          deny: [{pkg: tickloom/, desc: "the services are below web"}]
        store:
          list-mode: lax
          files: ["${config-path}/store/**", "!$test"]
          allow: [tickloom/graph, tickloom/migrations]
          deny: [{pkg: tickloom/, desc: "the store knows only the document"}]
        nodes:
          list-mode: lax
          files: ["${config-path}/nodes/**", "!$test"]
          allow: [tickloom/nodes, tickloom/graph, tickloom/sim]
          deny: [{pkg: tickloom/, desc: "nodes are below the services, and beside the store"}]
        emit:
          list-mode: lax
          files: ["${config-path}/nodes/internal/emit/**", "${config-path}/nodes/internal/plan/**"]
          allow: [tickloom/nodes/internal/plan, tickloom/sim/bytecode, tickloom/sim/num]
          deny: [{pkg: tickloom/, desc: "what is emitted has been checked, so it knows no graph and reports no problem"}]
        check:
          list-mode: lax
          files: ["${config-path}/nodes/internal/check/**", "!$test"]
          allow: [tickloom/nodes/internal/plan, tickloom/graph, tickloom/sim/bytecode, tickloom/sim/num]
          deny: [{pkg: tickloom/, desc: "checking neither emits nor runs"}]
        graph:
          list-mode: lax
          files: ["${config-path}/graph/**", "!$test"]
          allow: [tickloom/graph, tickloom/sim/num]
          deny: [{pkg: tickloom/, desc: "of the engine, the document knows only its numbers"}]
        formula:
          list-mode: lax
          files: ["${config-path}/graph/formula/**", "!$test"]
          allow: [tickloom/graph/formula, tickloom/graph/reason, tickloom/sim/num]
          deny: [{pkg: tickloom/, desc: "sim imports formula, so it knows nothing of the document"}]
        reason:
          list-mode: lax
          files: ["${config-path}/graph/reason/**", "!$test"]
          deny: [{pkg: tickloom/, desc: "formula imports reason, so it is a leaf"}]
        sim:
          list-mode: lax
          files: ["${config-path}/sim/**", "!$test"]
          allow: [tickloom/sim, tickloom/graph/formula]
          deny: [{pkg: tickloom/, desc: "of the document, the engine knows only formulas"}]
        bytecode:
          list-mode: lax
          files: ["${config-path}/sim/bytecode/**", "!$test"]
          allow: [tickloom/sim/bytecode, tickloom/sim/num]
          deny: [{pkg: tickloom/, desc: "bytecode is below the rest of sim"}]
        num:
          list-mode: lax
          files: ["${config-path}/sim/num/**", "!$test"]
          allow: [tickloom/sim/num]
          deny: [{pkg: tickloom/, desc: "num is below everything"}]
        dev:
          list-mode: lax
          files: ["$all", "!${config-path}/internal/dev/**", "!${config-path}/bench/**", "!$test"]
          deny: [{pkg: tickloom/internal/dev, desc: "internal/dev is for tests and generators"}]
        engine-tests:
          list-mode: lax
          files: ["${config-path}/store/**_test.go", "${config-path}/nodes/**_test.go", "${config-path}/graph/**_test.go", "${config-path}/sim/**_test.go"]
          allow: [tickloom/internal/dev, tickloom/store, tickloom/nodes, tickloom/graph, tickloom/sim, tickloom/examples, tickloom/migrations]
          deny: [{pkg: tickloom/, desc: "a test may build projects with nodes and internal/dev, and reaches no higher"}]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict
    presets:
      - std-error-handling
    rules:
      # The linter does not know that go:wasmexport is a use.
      - {path: cmd/gamewasm/, linters: [unused]}

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
