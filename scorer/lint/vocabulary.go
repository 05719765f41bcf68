package lint

import (
	"sync"

	"github.com/toolscore/toolscore/internal/prose"
)

// wordSets are the single words that rules look for, whatever their endings.
type wordSets struct {
	// wideReads are verbs of reading that often store or run something too.
	wideReads prose.Words
	// sideEffects make it unsafe to call a tool read-only, and losses to call it additive.
	sideEffects, losses prose.Words
	switches            prose.Words
	boasts              prose.Words
	bulk                prose.Words
	// slight are things that are easily put back, or soon gone anyway.
	slight prose.Words
	// variants tell two tools apart without saying how.
	variants prose.Words
	// boilerplate is what prose uses to repeat a schema.
	boilerplate prose.Words
}

var vocabulary = sync.OnceValue(func() *wordSets {
	return &wordSets{
		wideReads: prose.NewWords(`convert crawl display encrypt extract monitor report research resolve review scan transcribe translate verify visualize`),
		sideEffects: prose.NewWords(`save store write download execute run install create delete remove update modify clear mark consume
			send upload export generate launch start trigger fix manage set apply`),
		losses:   prose.NewWords(`overwrite replace update upsert delete remove modify edit charge pay payment order send publish transaction refund`),
		switches: prose.NewWords(`action operation op method mode command cmd subcommand`),
		boasts: prose.NewWords(`ultimate amazing awesome unbeatable fastest greatest smartest revolutionary superior incredible
			magical supercharged flawless`),
		bulk: prose.NewWords(`bulk batch multiple many multi`),
		slight: prose.NewWords(`cell node element shape layer paragraph slide range log cache session breakpoint invitation invite
			reaction label tag member alias bookmark watch cursor browser tab window process block`),
		variants: prose.NewWords(`v1 v2 v3 v4 2 new old legacy advanced enhanced simple basic smart quick fast alt tool`),
		boilerplate: prose.NewWords(`str string int integer number float bool boolean list array dict object optional required default
			parameter param arg argument type none true false`),
	}
})
