package crawler

import (
	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/event"
	"github.com/toolscore/toolscore/internal/status"
)

// condition is a status as a subscriber sees it. The values are stored.
type condition string

const (
	unknown  condition = ""
	readable condition = "readable"
	locked   condition = "locked"
	down     condition = "down"
)

func conditionOf(s status.Status) condition {
	switch s {
	case status.Pending:
		return unknown
	case status.OK:
		return readable
	case status.AuthRequired:
		return locked
	default:
		return down
	}
}

// health is where a source stands after a check.
type health struct {
	// streak counts the checks in a row that ended in the same condition.
	streak int
	// reported is the condition that subscribers know of.
	reported condition
	// news is what to tell them now, if anything.
	news event.Type
}

// nextHealth takes in a check that ended in found. One bad check is no news: it
// takes three in a row to report trouble, and two to report that it is over.
func nextHealth(source db.Source, streak int, found status.Status) health {
	now := conditionOf(found)
	h := health{streak: 1, reported: condition(source.Reported)}
	if now == conditionOf(source.Status) {
		h.streak = streak + 1
	}
	// A server that has only ever asked for sign-in is doing all that it can.
	recovery := now == readable || now == locked && source.CaptureID == nil
	switch {
	case now == h.reported:
	case h.reported == unknown:
		if now != down {
			h.reported = now
		}
	case recovery && h.streak >= 2:
		h.reported, h.news = now, event.Up
	case now == locked && h.streak >= 3:
		h.reported, h.news = now, event.AuthRequired
	case now == down && h.streak >= 3:
		h.reported, h.news = now, event.Down
	}
	return h
}
