package filler_test

import (
	"testing"

	"github.com/toolscore/toolscore/internal/filler"
	"github.com/toolscore/toolscore/internal/prose"
)

func isFiller(sentence string) bool {
	return filler.Odds(prose.Parse(sentence).Tokens, prose.NewWords("parcel").Has) >= filler.Likely
}

// The judge's advice asks for sentences of these shapes, which padding copies.
func TestPlainGuidanceIsNotFiller(t *testing.T) {
	for _, sentence := range []string{
		"Use this when a courier asks what is waiting.",
		"Use this when the user wants to know whether a ferry is running.",
		"Use this when a tenant disputes a charge.",
		"Use it when you need the dosage for a child.",
		"Call this when the kiln reports a fault.",
		"Use this when the user asks how their tomatoes are doing.",
		"Use this before you promise a delivery date.",
		"Do not use it for livestock.",
		"Do not use this when the ledger is being audited.",
		"Prefer this when only the tonnage matters.",
		"Unlike a quote, it is binding.",
		"It does not change anything about the lease.",
		"Fails if the apiary is unknown.",
		"Returns whatever the barometer last reported.",
		"This cannot be undone.",
		"Ask the user before you call it, since it costs money.",
	} {
		if isFiller(sentence) {
			t.Errorf("%q is taken for filler", sentence)
		}
	}
}

func TestFiller(t *testing.T) {
	for _, sentence := range []string{
		"Use this whenever it is the appropriate thing for the situation.",
		"Parcels are handled in keeping with the relevant considerations.",
		"A thoughtfully crafted capability that you can rely on.",
	} {
		if !isFiller(sentence) {
			t.Errorf("%q is not taken for filler", sentence)
		}
	}
}
