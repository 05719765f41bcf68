// Package jobs has the arguments of the background jobs that one package queues
// and another works. Queued jobs outlive a release, so kinds and JSON keys stay.
package jobs

import (
	"strconv"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// The crawler's queues. Checks that someone is waiting for have their own, so
// that they never stand behind the schedule.
const (
	QueueChecks    = "checks"
	QueueChecksNow = "checks_now"
)

// CheckLease is how long a queued check has to finish before its source is due
// again. This, not a retry, is what recovers the work of a killed process.
const CheckLease = 90 * time.Second

// Check checks a batch of sources.
type Check struct {
	Leases []Lease `json:"leases"`
}

// Lease is the right to check a source. A later ticket cancels it.
type Lease struct {
	SourceID int64 `json:"source"`
	Ticket   int64 `json:"ticket"`
}

// Kind implements river.JobArgs.
func (Check) Kind() string { return "check" }

// In returns the job, ready for queue.
func (c Check) In(queue string) river.InsertManyParams {
	return river.InsertManyParams{Args: c, InsertOpts: &river.InsertOpts{Queue: queue, MaxAttempts: 1}}
}

// Score gives a capture its scorecard.
type Score struct {
	SourceID  int64 `json:"source"`
	CaptureID int64 `json:"capture"`
}

// Kind implements river.JobArgs.
func (Score) Kind() string { return "score" }

// Priority orders the jobs of a queue.
type Priority int

// A fresh change goes before the backlog of a sweep.
const (
	Fresh   Priority = 1
	Backlog Priority = 3
)

// For returns the job, ready for the workers of one judge.
func (s Score) For(judgeID int, priority Priority) river.InsertManyParams {
	return river.InsertManyParams{Args: s, InsertOpts: &river.InsertOpts{
		Queue:       ScoreQueue(judgeID),
		Priority:    int(priority),
		MaxAttempts: 3,
		UniqueOpts:  river.UniqueOpts{ByArgs: true, ByQueue: true, ByState: Unfinished()},
	}}
}

// ScoreQueue names the queue that only the workers of one judge read.
func ScoreQueue(judgeID int) string { return "score_" + strconv.Itoa(judgeID) }

// Unfinished lists the states in which a unique job keeps out its twins.
// River's default includes completed jobs.
func Unfinished() []rivertype.JobState {
	return []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning,
		rivertype.JobStateRetryable, rivertype.JobStateScheduled,
	}
}
