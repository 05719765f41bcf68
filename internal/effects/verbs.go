package effects

import (
	"strings"

	"github.com/toolscore/toolscore/internal/prose"
)

// sense is what a verb does to the world.
type sense uint8

const (
	noVerb   sense = iota
	reads          // looks, or works something out
	acts           // may or may not change anything: run, generate
	controls       // changes the state of something, unless that is only a search or a view
	writes         // changes stored data
	drops          // takes away or replaces, often in a way that can be put back
	sends          // leaves for good, though most authors would not call it destructive
	destroys
)

type verb struct {
	sense sense
	base  string
}

// verbs has each verb in its base and third-person forms only: "created" and
// "creating" seldom say what the tool itself does.
var verbs = func() map[string]verb {
	m := make(map[string]verb, 800)
	for index, list := range [...]string{
		reads: `analyse analyze assess audit browse calculate check classify compare compute convert count crawl decode decompile decrypt
			describe detect determine diagnose diff discover display divide echo encode encrypt enumerate estimate examine explain explore
			extract fetch filter find forecast get identify inspect lint list locate look lookup measure monitor multiply observe obtain parse peek
			ping predict preview query rank read recall recommend report rerank research resolve retrieve return review scan scrape search
			show simulate subtract suggest summarise summarize trace transcribe translate validate verify view visualize`,
		acts: `accept access ask authenticate build call capture change choose close compile compose connect control debug download draw evaluate exec execute
			export format generate handle hover initialize interact invoke load log login make manage navigate open optimize perform
			plot prepare process produce provide pull record refresh render request run scroll select sign switch sync take test track
			transform turn wait watch`,
		controls: `activate apply boot click complete configure continue deactivate decline disconnect drag equip fill finish initiate join
			launch leave logout paste pause play press quit reboot reload rerun respond restart resume retry shutdown spawn start
			stop suspend swipe tap toggle transition trigger type`,
		writes: `acknowledge add adjust alter amend append approve archive assign associate attach ban block book bookmark checkout clone comment
			commit copy create decrement delegate demote deploy disable dismiss duplicate edit enable enqueue enroll escalate favorite finalize follow
			fork grant import increment ingest insert install invite label like link lock mark merge migrate mint modify move mute patch persist pin
			place post prepend promote protect provision publish push put queue reassign rebase rebuild recreate redelegate redeploy redo regenerate register
			reindex reject release remember rename renew reopen reorder reschedule resize restore retweet rotate save scaffold scale schedule set
			share snooze stage stake star stash store submit subscribe tag unarchive unban unblock undelegate undo unlock unmerge unmute unpause unpin unprotect
			unstage unstake unstar update upgrade upload upsert vote write`,
		drops: `abort cancel clean cleanup clear deregister detach discard evict flush forget kick remove replace reset revert roll rollback trash
			unassign unfollow uninstall unlink unpublish unregister unschedule unset unsubscribe`,
		sends:    `broadcast email forward notify reply send swap tweet`,
		destroys: `buy charge delete destroy drop erase kill overwrite pay prune purchase purge refund revoke sell terminate transfer truncate wipe withdraw`,
	} {
		for base := range strings.FieldsSeq(list) {
			v := verb{sense(index), base}
			m[base], m[thirdPerson(base)] = v, v
		}
	}
	return m
}()

func thirdPerson(base string) string {
	switch n := len(base); {
	case base[n-1] == 'y' && !strings.ContainsRune("aeou", rune(base[n-2])):
		return base[:n-1] + "ies"
	case strings.ContainsRune("sxo", rune(base[n-1])), strings.HasSuffix(base, "ch"), strings.HasSuffix(base, "sh"):
		return base + "es"
	}
	return base + "s"
}

// IsVerb reports whether a lower-case word is the base form of a verb that
// tools are named with.
func IsVerb(word string) bool { return word != "" && verbs[word].base == word }

// NameVerb returns the verb of a tool's name, given its lower-case words, and
// its index. A word that can only be a verb wins over one that is often a
// noun, so "post_list" lists. The index is -1 when there is no verb.
func NameVerb(words []string) (string, int) {
	at := -1
	for i, word := range words {
		if !IsVerb(word) {
			continue
		}
		if !nounLike.Has(prose.StemOf(word)) {
			return word, i
		}
		if at < 0 {
			at = i
		}
		if i == 0 && len(words) > 1 && !IsVerb(words[len(words)-1]) && !IsVerb(words[1]) {
			break
		}
	}
	if at < 0 {
		return "", -1
	}
	return words[at], at
}

// nounLike are verbs that name a thing at least as often as a deed.
var nounLike = prose.NewWords(`archive audit block book bookmark broadcast build call change charge checkout comment commit control diff
	draw drop email export favorite filter follow forecast fork format forward grant import invite label like link lock log mark merge
	mint monitor release patch pay pin place play post process pull purchase push query queue rank record refund reply report request research review
	paste roll run scaffold scale schedule share sign stage stake star stash store swap tag test trace track transfer transition trash
	trigger tweet type view vote watch`)

// passing are things that a tool can make, add or start without leaving a trace.
var passing = prose.NewWords(`analysis animation answer array audio calculation chart checksum code comparison completion crawl diagram
	digest dimension embedding estimate example explanation expression forecast graph hash haiku idea image integer itinerary matrix
	mindmap number operand outline overview payload picture plan plot poem preview prompt qr query quote recommendation report
	representation research response scan screenshot search sentence signature snippet sql story string suggestion sum summary
	text thought translation url uuid vector view viewport visualization whitespace window`)

// lasting are the words that make a passing thing a kept one.
var lasting = prose.NewWords("new saved docx xlsx pptx")

// plainWrites are the verbs that write whatever else the definition says.
var plainWrites = prose.NewWords("create update delete insert modify overwrite upsert destroy erase purge wipe")

// alsoWrites are the verbs that write even when they follow another, as in "build and install".
var alsoWrites = prose.NewWords("save store install deploy publish upload")

// ofTheSession are things that belong to the conversation, not to stored data.
var ofTheSession = prose.NewWords("project profile context session connection tab page browser environment")

// records are things that "close" or "resolve" changes for everyone.
var records = prose.NewWords("issue ticket request pr position order account incident case task")

// anyCommand are the ways of saying that the caller decides what is run.
var anyCommand = new(prose.Phrases[bool]).Add(true, `shell|bash|terminal|cli|powershell|system|arbitrary command~|script~|code,
	insert|update|delete|ddl|dml * query|statement~|command~, command~ in|on|over|inside, destructive|pod|container|migration~|deployment|refactoring,
	a|an|the trade|swap|transfer|payment, javascript|js|applescript|lua, python|r|ruby|node|typescript|prolog code|script~|program|snippet,
	execute~|run~ * script|snippet|workflow|playbook|shortcut|macro|cell~, transaction with * write, execute~ a|an|the * command, execute~|run~ code,
	arbitrary sql, vacuum`)

// commandText are the things that a tool may generate for someone else to run.
var commandText = new(prose.Phrases[bool]).Add(true, `command~|plan|script~|ddl|instructions`)

// started are the things that stay changed once they are triggered.
var started = prose.NewWords("pipeline build workflow deployment job run")

// aboutWriting are the last words of names that only talk about a write.
var aboutWriting = prose.NewWords("guide help docs documentation preview example template schema instruction")

// preamble are the words that may stand before a sentence's main verb.
var preamble = prose.NewWords(`a allow also an and api async auto batch be bulk can command designed endpoint first for force function
	hard help is it let method operation soft that the then this to tool use user which will you`)

// harmless are the ways of saying that a call leaves things as they are.
var harmless = new(prose.Phrases[bool]).Add(true, `^read-only|readonly, ^read only, tool|operation|call|it|this is * read-only, unsigned|hypothetical,
	execute~|run~ * read-only|readonly, in|inside * sandbox, sandboxed, no side effects, ^dry-run|simulation, ^dry run,
	without * saving|sending|executing|applying|writing|submitting|broadcasting|persisting|signing,
	not|never|doesn't|won't * saved|executed|applied|submitted|broadcast|persist~|stored|signed,
	not|never|doesn't|won't|without * save~|send~|execute~|apply~|modify~|change~|write~|submit~|store~|sign~|create~|delete~ anything|it|them|state,
	nothing is * saved|sent|written|changed|stored|deleted|created|modified, no changes`)

// recoverable are the ways of saying that what is removed can be had back.
var recoverable = new(prose.Phrases[bool]).Add(true, `soft-delete~|trash|recoverable|reversible|recycle|cache~|temporary, soft delete~,
	can be * restored|recovered|undone|reversed|re-added|recreated`)

// leavesEffects are the ways of owning to a change without naming it.
var leavesEffects = new(prose.Phrases[bool]).Add(true, `persistent|lasting|permanent * side effects`)

// forGood are the ways of saying that there is no way back.
var forGood = new(prose.Phrases[bool]).Add(true, `irreversible|irreversibly|irrevocably|unrecoverable, cannot|can't be undone|reversed|recovered|recalled,
	permanently delete~|remove~|erase~|destroy~, delete~|remove~ * permanently`)

// openWeb are the ways of saying that a tool goes wherever it is pointed. The
// value is true where nothing else can be meant.
var openWeb = new(prose.Phrases[bool]).
	Add(true, `search~|browse~|crawl~|scrape~ the web|internet, search~|browse~|crawl~ the live|open|public web|internet,
		any|arbitrary url~|website~|webpage~, any|arbitrary web page~, any|arbitrary public|external|http url~|website~, any phone number,
		perform~|run~ a web|internet search`).
	Add(false, `web|internet search, from|on|across the internet, fetch~|scrape~|crawl~|download~ * website~|webpage~,
		fetch~|scrape~|crawl~|download~ * web page~, fetch~|scrape~|crawl~|download~ a url, fetch~|scrape~|crawl~|download~ * from a url`)
