// Package scorer grades MCP tool definitions with the Tool Definition Quality
// Score (TDQS) rubric: definitions in, report out, with no I/O of its own.
//
// [ParseList] reads a tools/list result and [Evaluate] scores it with a
// [Judge]. Only the judge has opinions. Signals, gates and arithmetic are
// fixed by the rubric and give the same result everywhere.
//
// A caller that keeps scores between runs uses the three steps of Evaluate
// directly: [ScoreTool] for each [Tool.Hash] it has not seen, then
// [ScoreServer] and [NewReport].
package scorer

// SpecVersion is the revision of the TDQS rubric that this package implements.
const SpecVersion = "1.3"
