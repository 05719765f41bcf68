package cues

import "github.com/toolscore/toolscore/internal/prose"

// phrases are the wordings that fire a cue anywhere in a description.
var phrases = new(prose.Phrases[Cue]).
	Add(Trigger, `use|used|call|called|invoke|run|choose|pick * when|whenever|if, useful|helpful|essential when|if|while, useful for when,
		when|whenever|if * user~ * ask~|want~|need~|say~|request~|mention~|provide~, when|if you need|want|have|know|already|only,
		use|call this|it * to|for|as|before|after|first, ^use to|for|before|after|first, should|must * use~|call~ this, ^when use,
		^when|if * use|call this|it,
		when asked|instructed, when you are asked, must|should be called|used, in|for cases|environments|situations where|when, always * before|after,
		check|look|do|read this|it|these|here when|if|once, ^use|call|run at|between|during|once, only needed|do * when|if|after, last resort`).
	Add(UseCase, `useful|helpful|ideal|perfect|best|good|great|suitable|intended|designed|essential|meant|handy for|to, used to|for,
		use this|these|the * to, help~ * find|identify|understand|decide|determine|discover|diagnose|debug|choose|you,
		so * can, can be used, for * debugging|troubleshooting|analysis|monitoring|testing|auditing, in order to,
		recommended for, as input, provided|passed to, for use in|with, ^helps to|with, needed for|to, works well|best on|for|with, specifically for`).
	Add(Exclusion, `do|should|must not * use|used|call|called, don't|never use|call, avoid using|calling|this, not for|intended|suitable|meant|useful|recommended|needed,
		only use|call, only run this, use|call|used|called * only when|if|for|after, only be used|called, when not, no need to call|use, skip this|it, ^deprecated, is deprecated, prefer,
		not required|necessary|available, rarely need, the only tool, use this instead, use * instead`).
	Add(Sequence, `before|after calling|using|running|creating|you|invoking|any|making|attempting, call|use|run|check|read * first,
		^first|then|afterwards|next use|call, then use|call|pass|poll, follow~ up|with, prior to, ^step #, subsequent, essential|required before, starting|entry point, entrypoint,
		use|call * before|after, do|run|check|read|consult|try|look|need this|it|these|here * before|after|first, ^run before|after, ^start here,
		useful|helpful|recommended before|after|between, confirm|verify|check * before|first`).
	Add(Precondition, `must * exist|first|already|running|installed|open|enabled|connected, requires a|an|the|that, ^requires|needs, has|have to be * first,
		only works|available|valid|applies|supported|possible|allowed, works|available|possible|allowed only, prerequisite~|precondition~, make sure, need~ to be|have * first|before|installed|running|enabled,
		obtained|returned from|by, was|were|been previously`).
	Add(Directive, `you must|should, ^always|never|ask|confirm|pass|provide|specify|ensure, ask|tell|inform the user, do not, must be`).
	Add(Advice, `^use|call|prefer|pair|combine, then|so|to|and|or|should|only use|call, recommended, use this|it, for use`).
	Add(Failure, `fail~ if|when|with|on|for|unless|the, error~ if|when|on|out|unless, return~|raise~|throw~|give~|report~ * error|404|403|409|401|400|429,
		rejected|rejects|refused|refuses|raises|throws, not found, return~ * null|empty|none|false|nothing * if|when, on failure|error|timeout,
		time~ out, may|might|can|will fail, if * fail~|missing|invalid|unavailable|unknown, if no|none`).
	Add(Limit, `up to #, at most, max|maximum * #, max|maximum of, limit~|cap~ to|at|of, truncate~|capped, rate limit~, rate-limit~|rate-limited|quota, # * per,
		first|last|top|latest #, no more than, exceed~, only the first|last|latest, can|may be * large|slow|long,
		stop~ at #, # * a second|minute|hour|day`).
	Add(Paging, `paginate~|pagination|paged|paging, next page, per page, next_cursor|nextcursor|next_page|has_more|next_offset|nextpagetoken, page through`).
	Add(Access, `require~|need~ * authentication|auth|token|key|permission~|scope~|admin|login|credential~|role|access|privilege~|rights|subscription|oauth,
		authentication|auth|token|key|login|permission~ * required|needed, admin|admins|owner~ only, only * author|owner~|admin~ * may|can, must be * logged|authenticated|signed|admin, admin-only`).
	Add(Irreversible, `irreversible|irreversibly|permanent|permanently|unrecoverable|reversible|recoverable|soft-delete~,
		cannot|can't|can be * undone|reversed|recovered|restored, no undo, non-refundable`).
	Add(SideEffect, `overwrite~|overwritten|cascade~|deleting|removing|replacing|invalidating|revoking|modifies|removes|becomes, will become, also delete~|remove~|create~|update~|send~|clear~|cancel~|close~, will * create|delete|remove|replace|update|send|overwrite|modify|change|stop|start|open,
		is|are * created|deleted|removed|replaced|saved|written|stored|sent|lost|cleared|updated|notified|appended|discarded|added,
		will be * created|deleted|removed|replaced|overwritten|saved|sent|lost, creates a new version|revision,
		replace~ * existing|entire|all|whole, notifies|persists|invalidates|affects, triggers a|an|the, take~ effect,
		saves|writes|stores * to|in|into, along with all, and all its|their|associated, in place,
		is|are * cancelled|canceled|dropped|archived|closed|logged|shared|forwarded|rolled|revoked|recalculated|emailed,
		get~|receive~ a|an * email|notification, stop~ working, and their associated, changes * affect~|apply, optionally sets|creates|deletes, no rollback, without a rollback`).
	Add(Boundary, `does|will|do|is|are not, doesn't|isn't|aren't|won't|cannot|can't|never, left out, no * is|are changed|returned|sent|stored|saved|made|modified|deleted, without * creating|materializing|activating|reading|changing|modifying|saving|executing|affecting|running|sending,
		unchanged|untouched|preserved|preserves|ignored|skipped|skips|skipping|excluded|excludes|excluding|no-op, only * change~|affect~|return~|include~|support~,
		returns|includes|supports|changes only, nothing, not included|supported|returned, can only, is|are omitted`).
	Add(Cost, `cost~|consume~|spend~|use~|require~ * credit~|money|quota|gas, billed|billable|charged|incur~|expensive|paid, free of|tier, token usage|cost`).
	Add(Timing, `asynchronous|asynchronously|async|synchronously|immediately|cached|caches|caching|real-time|blocks|blocking|expire~|poll~|delay~|stale|timeout|retries|atomic|atomically,
		in the background, take~ * seconds|minutes|hours|days|while|time, within seconds|minutes, queued, valid|kept|locked for #, wait~ for|until, # seconds|minutes|hours|ms, updated|refreshed every|daily|hourly`).
	Add(Fallback, `if|when * omitted|provided|specified|given|set|supplied|empty|exist~|true|false|present, by default, defaults|defaulting to, otherwise|unless,
		fall~ back, if * already exist~, ^omit|omitting`).
	Add(Ordering, `sorted|ordered|ranked|grouped by|in|from, newest|oldest|recent first, chronological|descending|ascending|alphabetical~`).
	Add(Mechanism, `automatically|recursively|internally|locally|case-insensitive|case-sensitive|fuzzy|exact-match, ^uses, it|tool|function uses, under the hood,
		make~ a request`).
	Add(SafetyStated, `read-only|readonly|idempotent|non-destructive, read only, no side effect~, changes|modifies|writes nothing`).
	Add(Result, `returns|returning|yields|outputs, ^return, and|will|then|must return, responds with, response~|result~|output * include~|contain~|has, response|result|output is a|an|json|the, ^gives|provides|shows|includes, this|it includes|gives|shows, comes back`).
	Add(ImplicitInput, `no arguments|parameters|input|inputs`).
	Add(Example, `e.g|eg, for example|instance, such as, example~`).
	Add(Distinction, `unlike|whereas|versus|vs, rather than, instead of, as opposed to, differ~ from, compared to|with, only|just the|what, same as, alternative to`)

// steering are the wordings that make a named tool an alternative, and not
// just a step before or after.
var steering = new(prose.Phrases[bool]).Add(true, `instead|prefer~|rather|unlike|otherwise|alternative~|consider|deprecated|see|vs|whereas|not|than|cheaper,
	fall~ back, in place of,
	^for|to|if|when, use * for|when|if|to`)

// offers are the openings of a sentence on what a tool is for.
var offers = new(prose.Phrases[bool]).Add(true, `this|the tool|function|endpoint|method|operation allows|lets|enables|helps, it allows|lets|enables|helps`)

// ordering are the wordings that make a named tool a step before or after.
var ordering = new(prose.Phrases[bool]).Add(true, `first|before|after|then|afterwards|obtain~|returned|prior`)

// valueDetail are the wordings that say what values a parameter takes.
var valueDetail = new(prose.Phrases[bool]).Add(true, `e.g|example~|default~|format~|iso|yyyy-mm-dd|comma-separated|absolute|range|max|maximum, between #, valid|allowed|possible values,
	one of, such as, must be`)

var (
	vagueVerbs   = prose.NewWords("manage handle process perform do interact control provide access")
	vagueObjects = prose.NewWords("data information info stuff thing operation content statistics stats context")
	abstract     = prose.NewWords(`analysis insight context operation task prompt thinking thought reasoning strategy resource action command endpoint
		api agent tool capability management entity object item`)
	extents     = prose.NewWords("all single one two its their each every current latest top full exact")
	crispVerbs  = prose.NewWords("list check convert calculate compute count rename move deploy validate verify resolve compare download render wait multiply divide subtract")
	determiners = prose.NewWords("a an the all two one any every each multiple whether")
	broadVerbs  = prose.NewWords("run execute call query analyze generate search optimize evaluate make trigger start explore track")
	relations   = prose.NewWords("that whose which whether if between associated linked attached")
	// plumbing are words for how a tool is built, not for what it does.
	plumbing   = prose.NewWords("api endpoint tool through service capability wrapper")
	simpleJobs = prose.NewWords("ping echo random health version hello greet time dice uuid sum multiply divide subtract sqrt power factorial whoami sleep wait")
	// subjects are general words that can also be what a tool is about.
	subjects = prose.NewWords(`agent case credential document documentation error feature field form goal job message model note order
		permission process review schema server service task time user workflow`)
	// aboutCalling are the general words that any sentence on using a tool has.
	aboutCalling = prose.NewWords(`tool use usage call invoke need want wish user ask request return result response output input operation function
		action perform error fail parameter argument valid require information data task help related case available`)
	chatter      = prose.NewWords("you your please etc we")
	computeVerbs = prose.NewWords("calculate compute convert multiply divide subtract encode decode count parse translate")
	runVerbs     = prose.NewWords("run execute call perform")
	nameLinks    = prose.NewWords("by for from to with in")
	keys         = prose.NewWords("id name key slug url path uuid email number")
	// valueLabels open a line that goes on about the parameter above it.
	valueLabels = prose.NewWords("valid possible allowed default option format")
	// freeInputs are parameters that take a language of their own.
	freeInputs = prose.NewWords("query sql code command prompt script action")
	// conventional are parameter names that need little explaining.
	conventional = prose.NewWords("query url path limit offset page cursor name title text content id file city symbol sql code message description username email")
	pagingParams = prose.NewWords("limit offset page cursor")
	valueWords   = prose.NewWords("e.g absolute relative regex glob iso non-negative positive comma-separated radians degrees meters seconds milliseconds kg syntax")
	// typeWords say nothing of a parameter that its schema does not.
	typeWords = prose.NewWords("str string int integer float number bool boolean list dict array object optional required none any parameter value")
)

// section is what a heading or a label says that the text after it is about.
type section uint8

const (
	noSection section = iota
	otherSection
	purposeSection
	argumentSection
	resultSection
	failureSection
	whenSection
	whenNotSection
	relatedSection
	beforeSection
	exampleSection
)

// sections are tried on a heading's words; the leftmost match wins.
var sections = new(prose.Phrases[section]).
	Add(whenNotSection, `when not, not for, do not use, don't use, avoid`).
	Add(whenSection, `^when, use|used * when|for|to|if, use case~, best|useful|ideal|perfect for, usage guidance|guidelines, trigger~`).
	Add(argumentSection, `args|arguments|argument|parameters|parameter|params|param|inputs|input, 参数`).
	Add(resultSection, `return~|output~|response|result~|yields, 返回`).
	Add(failureSection, `raises|errors|throws, error responses|handling|codes`).
	Add(relatedSection, `see also, related|alternative~`).
	Add(beforeSection, `prerequisite~|precondition~|requires|requirements`).
	Add(exampleSection, `example~, ^usage`).
	Add(purposeSection, `^purpose|description|summary|overview`)

// cueOfSection is the cue that any statement under such a heading fires.
var cueOfSection = [...]Cue{
	resultSection: Result, failureSection: Failure, whenSection: Trigger, whenNotSection: Exclusion,
	beforeSection: Precondition, exampleSection: Example,
}
