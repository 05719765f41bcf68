package service

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestLargeListsShareABudgetThatSmallOnesDoNotNeed(t *testing.T) {
	s := &Services{Limits: NewLimits(0), lists: newListDesk()}
	// send calls during once the list is read, and before the request ends.
	send := func(ctx context.Context, list string, during func()) (status int) {
		s.LimitBodies(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			data, err := ReadBody(r.Context())
			if err == nil {
				_, err = s.ParseList(r.Context(), data)
			}
			if e, ok := errors.AsType[*Error](err); ok {
				status = e.Status
			}
			during()
		})).ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodPost, "/", strings.NewReader(list)))
		return status
	}
	small, large, nothing := `[{"name": "a"}]`, `[{"name": "a"}]`+strings.Repeat(" ", 1<<20), func() {}

	if status := send(t.Context(), large, func() {
		if s.lists.large.TryAcquire(largeLane) || s.lists.bodies.TryAcquire(bodyBudget) {
			t.Fatal("a list gave back its memory before its answer was sent")
		}
	}); status != 0 {
		t.Errorf("a large list got %d", status)
	}
	if !s.lists.large.TryAcquire(largeLane) || !s.lists.bodies.TryAcquire(bodyBudget) {
		t.Fatal("a request that has ended still holds memory")
	}
	if got := [2]int{send(t.Context(), small, nothing), send(t.Context(), large, nothing)}; got != [2]int{0, http.StatusServiceUnavailable} {
		t.Errorf("with the budget spent, a small and a large list got %v", got)
	}
}
