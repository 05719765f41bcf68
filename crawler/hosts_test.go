package crawler

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestHostsArePacedEachByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hs, start := newHosts(2, 10), time.Now()
		visit := func(url string) {
			leave, err := hs.enter(t.Context(), url)
			if err != nil {
				t.Fatal(err)
			}
			leave()
			hs.forgetIdle()
		}
		for i := range 12 {
			visit([]string{"https://a.example/x", "https://a.example:8443/y"}[i%2])
		}
		visit("https://b.example/")
		// The bubble's clock moves only while the limiter sleeps.
		if got := time.Since(start).Round(time.Millisecond); got != time.Second {
			t.Errorf("a burst of 2 and 10 more took %s, want 1s", got)
		}
		time.Sleep(time.Second)
		if hs.forgetIdle(); len(hs.byName) != 0 {
			t.Errorf("%d idle hosts are remembered", len(hs.byName))
		}
	})
}

func TestAFullHostIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hs := newHosts(1, 10)
		if _, err := hs.enter(t.Context(), "https://a.example/1"); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), turnPatience)
		defer cancel()
		if _, err := hs.enter(ctx, "https://a.example/2"); !errors.Is(err, errBusy) {
			t.Errorf("got %v, want errBusy", err)
		}
	})
}
