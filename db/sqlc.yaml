version: "2"
sql:
  - engine: postgresql
    schema: ../migrations
    queries: queries
    gen:
      go:
        package: db
        out: .
        sql_package: pgx/v5
        output_db_file_name: queries.sql.go
        output_models_file_name: models.sql.go
        emit_pointers_for_null_types: true
        emit_empty_slices: true
        omit_unused_structs: true
        query_parameter_limit: 2
        initialisms: [id, url, tdqs, ms]
        overrides:
          - { db_type: timestamptz, go_type: time.Time }
          - { db_type: timestamptz, nullable: true, go_type: { import: time, type: Time, pointer: true } }
          - { db_type: date, go_type: time.Time }
          - { db_type: pg_catalog.interval, go_type: time.Duration }
          - { db_type: interval, go_type: time.Duration }
          - { db_type: pg_catalog.int4, go_type: int }
          - { db_type: integer, go_type: int }
          - { db_type: int, go_type: int }
          - { db_type: pg_catalog.int4, nullable: true, go_type: { type: int, pointer: true } }
          - { column: "*.status", go_type: github.com/toolscore/toolscore/internal/status.Status }
          - { column: "*.tdqs", go_type: github.com/toolscore/toolscore/scorer.Score }
          - column: "*.score"
            go_type: { import: github.com/toolscore/toolscore/scorer, type: Score, pointer: true }
          - column: "*.previous_score"
            go_type: { import: github.com/toolscore/toolscore/scorer, type: Score, pointer: true }
          - column: scorecards.server_score
            go_type: { import: github.com/toolscore/toolscore/scorer, type: ServerScore, pointer: true }
          - { column: judgements.report, go_type: github.com/toolscore/toolscore/scorer.ToolReport }
          - { column: listings.origin, go_type: { type: Origin } }
          - { column: listings.state, go_type: { type: ListingState } }
          - { column: sources.notes, go_type: { type: Note, slice: true } }
