package db

import "github.com/toolscore/toolscore/scorer"

// Info returns the judge's identity.
func (j Judge) Info() scorer.JudgeInfo {
	return scorer.JudgeInfo{Name: j.Name, Version: j.Version, Model: j.Model, ReadsSiblings: j.ReadsSiblings}
}

// Scope returns the key under which the judge's opinions of a source's tools
// are kept: 0 when they hold for every source.
func (j Judge) Scope(sourceID int64) int64 {
	if j.ReadsSiblings {
		return sourceID
	}
	return 0
}
