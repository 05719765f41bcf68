// Package event is the registry's log of what happened to each listing. Feeds,
// the event stream and notices are all read from it.
package event

import (
	"time"

	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// Type is the kind of an event. The values are part of the public API.
type Type string

// The types of event.
const (
	// Rescored is a new scorecard.
	Rescored Type = "server.rescored"
	// Changed is a change with no new score to go with it, or none yet.
	Changed Type = "server.changed"
	Down    Type = "server.down"
	Up      Type = "server.up"
	// AuthRequired is a server that could be read and now wants sign-in.
	AuthRequired Type = "server.auth_required"
	// Volatile is a server with a newly muted part.
	Volatile   Type = "server.volatile"
	Moved      Type = "server.moved"
	Deprecated Type = "server.deprecated"
	Delisted   Type = "server.delisted"
	Deleted    Type = "server.deleted"
	// Restored is a listing that is active again.
	Restored Type = "server.restored"
)

// Event is one thing that happened to one listing.
type Event struct {
	// ID rises in commit order across the registry, with no gaps.
	ID        int64
	ListingID int64
	// Server is the listing's name.
	Server string
	// Sequence counts the listing's events from 1.
	Sequence int64
	Type     Type
	At       time.Time
	Data     Data
}

// Data is what an event has to say. It is stored as JSON.
type Data struct {
	// The fields down to Changes are set for Rescored and Changed.
	Cause scorecard.Cause `json:"cause,omitempty"`
	// From and To are overall scores. To is nil while the judge is awaited.
	From  *scorer.Score `json:"from,omitempty"`
	To    *scorer.Score `json:"to,omitempty"`
	Judge string        `json:"judge,omitempty"`
	// Partial is true when To leaves out tools that wait for the judge.
	Partial bool `json:"partial,omitempty"`
	// Announced is true for a Rescored event whose changes of definition were
	// already the subject of a Changed event.
	Announced         bool               `json:"announced,omitempty"`
	CaptureID         int64              `json:"captureId,omitempty"`
	PreviousCaptureID *int64             `json:"previousCaptureId,omitempty"`
	Changes           *scorecard.Changes `json:"changes,omitempty"`

	// Status is set when the event comes from a check's outcome.
	Status status.Status `json:"status,omitempty"`
	// Detail is a plain sentence, for the types that have no Changes.
	Detail string `json:"detail,omitempty"`
}
