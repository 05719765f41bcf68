package record

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/jobs"
)

const (
	beatEvery = 10 * time.Second
	// silence is how long after its last heartbeat a worker counts as gone.
	silence = 3 * beatEvery
)

// Member is a worker process's standing claim for its judge.
//
// A judge becomes the active one if it has never been, which is an upgrade, or
// when no worker of the active judge is left. So an old worker that restarts
// beside new ones stands by, and the two never undo each other's scores.
type Member struct {
	recorder *Recorder
	worker   string
}

// Join announces this process as a worker and makes its judge the
// active one if the rule of [Member] allows. Call [Member.Run] next.
func (r *Recorder) Join(ctx context.Context) (*Member, error) {
	m := &Member{recorder: r, worker: rand.Text()}
	if err := r.DB.BeatJudgeWorker(ctx, m.worker, r.self.ID); err != nil {
		return nil, fmt.Errorf("announce worker: %w", err)
	}
	return m, r.activate(ctx, func(s db.JudgeStandingRow) bool { return !s.WasActive || !s.ActiveHasWorkers })
}

// Run keeps up the heartbeat until ctx ends, and takes over from a judge
// whose workers have gone.
func (m *Member) Run(ctx context.Context) {
	ticker := time.NewTicker(beatEvery)
	defer ticker.Stop()
	vacant := false
	for {
		select {
		case <-ctx.Done():
			m.leave(context.WithoutCancel(ctx))
			return
		case <-ticker.C:
		}
		var err error
		if vacant, err = m.beat(ctx, vacant); err != nil && ctx.Err() == nil {
			m.recorder.Logger.WarnContext(ctx, "worker heartbeat failed", "error", err)
		}
	}
}

// beat takes over only at the second sign of a vacancy in a row: just after an
// outage of the database, every worker looks gone.
func (m *Member) beat(ctx context.Context, wasVacant bool) (vacant bool, err error) {
	r := m.recorder
	if err := r.DB.BeatJudgeWorker(ctx, m.worker, r.self.ID); err != nil {
		return false, err
	}
	err = r.activate(ctx, func(s db.JudgeStandingRow) bool {
		vacant = !s.ActiveHasWorkers
		return vacant && wasVacant
	})
	return vacant, err
}

func (m *Member) leave(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if err := m.recorder.DB.DeleteJudgeWorker(ctx, m.worker); err != nil {
		m.recorder.Logger.WarnContext(ctx, "could not withdraw the worker's heartbeat", "error", err)
	}
}

// activate makes this process's judge the active one if there is none, or if
// another is active and replace agrees.
func (r *Recorder) activate(ctx context.Context, replace func(db.JudgeStandingRow) bool) error {
	if active, err := r.DB.ActiveJudge(ctx); err == nil && active.Judge.ID == r.self.ID {
		return nil
	}
	err := r.DB.InTx(ctx, func(tx *db.Tx) error {
		if err := tx.LockJudgeActivations(ctx); err != nil {
			return err
		}
		active, err := tx.ActiveJudge(ctx)
		if errors.Is(err, db.ErrNotFound) {
			return tx.ActivateJudge(ctx, r.self.ID)
		}
		if err != nil || active.Judge.ID == r.self.ID {
			return err
		}
		standing, err := tx.JudgeStanding(ctx, db.JudgeStandingParams{JudgeID: r.self.ID, ActiveID: active.Judge.ID, Silence: silence})
		if err != nil || !replace(standing) {
			return err
		}
		r.Logger.InfoContext(ctx, "changing judge and rescoring in the background", "from", active.Judge.Info().ID(), "to", r.self.Info().ID())
		if err := tx.ActivateJudge(ctx, r.self.ID); err != nil {
			return err
		}
		if err := tx.DropJobsOutside(ctx, jobs.Score{}.Kind(), jobs.ScoreQueue(r.self.ID)); err != nil {
			return err
		}
		return tx.Enqueue(ctx, river.InsertManyParams{Args: sweep{}})
	})
	if err != nil {
		return fmt.Errorf("choose the active judge: %w", err)
	}
	return nil
}
