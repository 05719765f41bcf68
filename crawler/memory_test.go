package crawler

import "testing"

func TestLargeRepliesYieldWhenMemoryIsShort(t *testing.T) {
	m := newMemory()
	hog, large, small := m.open(), m.open(), m.open()
	if err := hog.charge(replyBudget); err != nil {
		t.Fatal(err)
	}
	if small.charge(largeReply) != nil || large.charge(largeReply+1) == nil || !large.refused.Load() {
		t.Error("past the budget, a small reply must pass and a large one must not")
	}
	for _, a := range []*account{hog, large, small} {
		a.close()
	}
	if err := small.charge(100); err != nil || m.held.Load() != 0 {
		t.Errorf("%d bytes are still held (%v)", m.held.Load(), err)
	}
}
