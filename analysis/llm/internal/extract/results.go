package extract

import (
	"regexp"
	"slices"
	"strings"

	"csp4sdg/solver"
)

const (
	// checked holds the verbs that only a power does, and looked those that anyone may do.
	checked = `(?:re )?(?:checked|rechecked|divined|inspected|investigated|scanned|scried|seered|copped|ladied|lady d|laked|peeked(?: at)?|fortune told|` +
		`(?:used|did|performed|cast) (?:my|the|a) (?:\S+ )?(?:lady(?: of the lake)?|lake|power|ability|check|divination|investigation) (?:on|to \S+)|` +
		`(?:chose|decided) to (?:check|divine|inspect|investigate|scan|lady))`
	looked = `(?:examined|chose|targeted|looked (?:at|into)|viewed|saw|found(?: out)?|learned|learnt|discovered|identified|confirmed|verified)`
	// finding holds the nouns for a check or its result.
	finding = `(?:(?:results?|checks?|divinations?|investigations?|inspections?|scans?|peeks?|visions?|findings?|readings?|reports?|fortune telling|seance) )+`
	when    = `(?:last night(?: s)?|yesterday(?: s)?|overnight|today(?: s)?|this morning|(?:on |in |during |from |for )?(?:the )?(?:(?:first|second|third) night|(?:night|day|n|d) (?:\d+|one|two|three|zero)))`
	night   = `(?:last night|(?:on )?(?:night|n) (?:\d+|one|two|three|zero))`
	targets = `(?:(?:that|out|on|of|for|about|both|is|was|are|were|said|says|shows|showed|revealed|,) |` + when + ` )*` + who
	myself  = `(?: i| i ve| i , \S+ #\S+ ,)(?: (?:have|had|just|also|already|then|first|actually|personally))*`
	// heading is what may come before a verb that has no subject: "Seer here, night 1 checked Bo".
	heading = `^(?: (?:,|ok|so|just|also|and|then|i am|the|real|here|co|hard|claim|#\S+ (?:here|co|,)|(?:co|claim|i am|i am the) #\S+|` + when + `))*`

	blackWords = "black guilty evil bad red suspicious"
	whiteWords = "white innocent inno human humans good clean clear green blue safe village loyal fine"
)

// A cue says that the verdicts after it are results. Its one group, if it matches, holds who was checked.
type cue struct {
	*regexp.Regexp
	// weak is whether it says so only from a speaker who has claimed to get results.
	weak bool
	// unowned is whether it does not say whose the results are, so that it may repeat another's.
	unowned bool
	// others is whether the results are somebody else's.
	others bool
	// backward is whether it follows its verdict, as in "Bo is a wolf, I checked him".
	backward bool
}

var cues = []cue{
	{Regexp: regexp.MustCompile(`(?:` + myself + `|` + heading + `) ` + checked + ` ` + targets + ` `)},
	{Regexp: regexp.MustCompile(` my (?:(?:first|second|third|last|latest|new|own|lady|#\S+) |` + when + ` )*` + finding + `(?:` + targets + ` )?`)},
	{Regexp: regexp.MustCompile(heading + ` (?:divination|investigation|inspection|check|seance) results? (?:` + targets + ` )?`)},
	{Regexp: regexp.MustCompile(myself + ` ` + checked + ` (?:him|her|them) | (?:according to|per|by|in) my (?:\S+ )?` + finding), backward: true},
	{Regexp: regexp.MustCompile(` (?:lady|lotl) (?:of the lake )?(?:card )?(?:says|said|shows|showed|reveals|revealed|(?:tells|told|showed) me|result) (?:` + targets + ` )?`)},
	// "Use the Lady on Bo" and "Lady on Bo is good" are advice.
	{Regexp: regexp.MustCompile(heading + ` (?:lady|lotl) (?:of the lake )?(?:check )?on ` + who + ` (?:,|he|she|they|says|said|shows|showed|` + cameBack + `|` + verdictWord + `) `)},
	{Regexp: regexp.MustCompile(myself + ` (?:saw|viewed|examined|looked (?:at|into)) ` + who + ` ` + night + ` `)},
	{Regexp: regexp.MustCompile(`(?:` + myself + `|` + heading + `) (?:saw|looked at) ` + who + ` s loyalty `)},
	{Regexp: regexp.MustCompile(heading + ` #\S+ results? (?:, |` + when + ` )*` + who + ` `), unowned: true},
	{Regexp: regexp.MustCompile(`(?:` + myself + `|` + heading + `| and| then| but) (?:` + looked + `|` + checked + `) ` + targets + ` `), weak: true},
	{Regexp: regexp.MustCompile(myself + ` ` + checked + ` and `), weak: true},
	{Regexp: regexp.MustCompile(`(?:` + heading + `| the| ` + when + `) (?:#\S+ )?` + finding + `(?:` + targets + ` )?`), weak: true},
	{Regexp: regexp.MustCompile(` (?:@\d+|he|she|they|you|who|someone|(?:the|our) (?:\S+ )?#\S+) (?:(?:has|have|had|just|also|already|then|says|said|claims|to|is the \S+ and) )*` + checked + ` |` +
		` (?:(?:@\d+|#\S+) s|his|her|your|their) (?:\S+ )?(?:` + finding + `|lady )| ` + checked + ` (?:\S+ ){0,3}by (?:@\d+|the|you|him|her) `), others: true},
}

var (
	black = WordSet(blackWords)
	// jargon holds the verdicts that are seldom an opinion, and everyday those that are often no verdict at all.
	jargon   = WordSet("black white guilty innocent inno human humans")
	everyday = WordSet("good bad clean clear safe red green blue loyal suspicious fine")

	verdictWord = `(#\S+|` + strings.ReplaceAll(blackWords+" "+whiteWords, " ", "|") + `)`
	correction  = `(?:@\d+|(?:not )?(?:an? )?` + verdictWord + `) `
	resultOn    = `(?:an? )?` + verdictWord + ` (?:result |check |report )?on ` + who + ` `
	cameBack    = `(?:(?:came|comes|come|showed|shows|turned) (?:back|up)|checked(?: out)?|checks out|scanned)`
	// link is the words between a player and the verdict on them.
	link = `((?:(?:,|and|but|who|which|he|she|they|it|him|her|them|that|is|s|was|are|re|were|has been|as|to be|both|all|also|just|indeed|actually|definitely|in fact|sadly|unfortunately|instead|` +
		`(?:the |my )?(?:result|check|answer|card|lady|role|alignment|identity|loyalty)|(?:came|turned|turns|found) out|i|got|found|saw|says|said|shows|showed|revealed|confirmed|divined|identified|100|` + cameBack + `|` + when + `) )*)`
	// A verdict's groups are its players, the link, any "not", any article, and the verdict's word.
	verdictAt = regexp.MustCompile(`^ (?:` + who + ` )?` + link + `(not |no |non |neither (?:of them |one )?(?:is |was |are )?)?((?:a|an|the|one of the|on the) )?` + verdictWord + ` `)
	// inverted is "I got a guilty on Bo", and shorthand "red check on Bo", which does not say whose it is.
	inverted  = regexp.MustCompile(`(?:` + myself + `|` + heading + `) (?:got|have) ` + resultOn)
	andOn     = regexp.MustCompile(`^ (?:, )?(?:and )?` + resultOn)
	shorthand = regexp.MustCompile(heading + ` (red|green|black|white|guilty|inno|innocent) (?:result|check) on ` + who + ` `)
	// showedMe is what the holder of the Lady of the Lake says.
	showedMe = regexp.MustCompile(` (@\d+) showed me (?:an? )?(red|blue|good|evil|bad) `)

	// These are looked for anywhere in a sentence.
	unchecked = regexp.MustCompile(` i (?:\S+ ){0,2}(?:not|never) (?:\S+ )?(?:check|divine|inspect|investigate|` + checked + `) (?:` + who + ` )?|` +
		` i (?:will|ll|am going to) (?:check|divine|inspect|investigate) (?:him|her|them) `)
	// relayed names somebody else as the one who gets results.
	relayed     = regexp.MustCompile(` @\d+ (?:is|s|claimed|claims|has claimed) (?:to be )?(?:the |a |our )?(?:real )?(#\S+) `)
	firstPerson = regexp.MustCompile(` (?:i|my|me) `)
	corrected   = regexp.MustCompile(` (?:i meant|sorry (?:, )?i mean) (?:to say )?(?:(?:he|she|they) (?:is|s|was|are) )?` + correction + `|` +
		` (?:i mean|no wait|wait no|correction) (?:, )?` + correction + `$`)
	// A message such as "*Cy" or "*not a wolf" is starred, and has only a correction.
	starred        = regexp.MustCompile(`^(?:\*[^*\s][^*]*|[^*]+\*)$`)
	onlyCorrection = regexp.MustCompile(`^ ` + correction + `$`)
	// reads heads a list of opinions.
	reads     = regexp.MustCompile(`^ (?:my )?(?:reads|guesses|thoughts|suspects|suspicions) `)
	protected = regexp.MustCompile(`(?:` + myself + `|` + heading + `| and) (?:protected|saved|healed|guarded) ` + who + ` `)
	// flipped shows that a role may have come out with a death.
	flipped = regexp.MustCompile(` (?:lynched|hanged|executed|killed|died|flipped|the (?:lynch|lynching|flip)) `)

	ownRole  = regexp.MustCompile(`^ s (?:role|alignment|identity|card|not|an?|` + verdictWord + `) `)
	notYet   = regexp.MustCompile(` (?:no results?|not (?:yet|checked|divined)|yet|tonight|tomorrow) `)
	several  = regexp.MustCompile(` (?:results|checks|divinations|investigations|findings) `)
	pronoun  = regexp.MustCompile(`^ (?:he|she|they|it|(?:the |my )?(?:result|answer)) `)
	copula   = regexp.MustCompile(` (?:is|s|was|are|re|were|be|been) `)
	singular = regexp.MustCompile(`^ (?:is|s|was) `)
	plural   = regexp.MustCompile(` (?:both|all|they|them|are|re|were|neither|` + cameBack + `) `)
	casual   = regexp.MustCompile(` checked (?:on|out) @`)
	motive   = regexp.MustCompile(` (?:because|cause|since) (?:he|she|they|@\d+) (?:was|were) `)
	dated    = regexp.MustCompile(` ` + when + ` `)
	returned = regexp.MustCompile(` ` + cameBack + ` `)
	deduced  = regexp.MustCompile(` (?:so|therefore|thus|hence|means|meaning|then|elimination|leaves) (?:that |, )?$`)
	// These may follow a verdict, the first an everyday word and the second none.
	verdictEnds = regexp.MustCompile(`^ (?:$|(?:,|and|but|so|too|as well|guys?|person|side|team|card|for sure|btw|though|lol|when i|in my|@\d+|` + when + `) )`)
	urging      = regexp.MustCompile(`^ (?:vote|lynch|hang|kill|let s|get|100|confirmed) `)
	// address is a word that hails the table, and then what is said to it.
	address     = regexp.MustCompile(`^ (?:#town|#villager|village|humans|good) , (?:now|please|listen|trust|believe|hear|look|vote|lynch|we|i|he|she|they|,) `)
	whenChecked = regexp.MustCompile(`^ when i ` + checked + ` `)
	oneMore     = regexp.MustCompile(`^ (?:, |and )*(?:not )?(?:an? )?` + verdictWord + ` `)
	notAVerdict = regexp.MustCompile(`^ (?:suspect|target|claim|like|read|lean|until)\b`)
)

// keyWords holds a part of every cue that needs no claim before it.
var keyWords = strings.Split("check,divin,inspect,investigat,scan,scried,seered,copped,lad,lake,peek,fortune,power,ability,"+
	"result,vision,finding,reading,report,seance,back, up,got ,have a,night,n1,n2,n3,lotl,loyalty,showed,mean,wait,correction", ",")

// A verdictOn is a sentence's word on what some players are.
type verdictOn struct {
	// players is empty if the verdict is on "he", or on nobody in so many words.
	players solver.Seats
	word    string
	not     bool
	// link holds the words between the players and the verdict.
	link string
	// inferred is whether it is given as a conclusion, or of a player who is not the subject.
	inferred bool
	// open is whether it has no verb, and the sentence goes on: "Bo, werewolves often lie".
	open bool
	// unclear is whether its players may have a verdict each: "Bo and Cy, wolf and human".
	unclear bool
}

func (v verdictOn) cameBack() bool { return returned.MatchString(v.link) }

// verdictAt returns the verdict whose players, or else whose link, start at text[from], and where it ends.
func (p phrase) verdictAt(from int) (v verdictOn, to int, ok bool) {
	g := verdictAt.FindStringSubmatch(p.text[from:min(len(p.text), from+lookBack)])
	if g == nil {
		return v, 0, false
	}
	to = from + len(g[0])
	before, after := p.around(from, to)
	v = verdictOn{players: seats(g[1]), link: " " + g[2], not: g[3] != "", word: g[5]}
	v.inferred = deduced.MatchString(before) || object.MatchString(before)
	unfinished := !verdictEnds.MatchString(after) && !urging.MatchString(after) || from == 0 && address.MatchString(p.text)
	v.open = !copula.MatchString(v.link) && !v.cameBack() && unfinished
	// In "I checked Bo and Cy is human", the verdict is Cy's alone.
	if v.players.Len() > 1 && singular.MatchString(v.link) {
		return v, 0, false
	}
	if motive.MatchString(lastWords.FindString(before)+g[0][1:]) && !v.cameBack() {
		return v, 0, false
	}
	v.unclear = !plural.MatchString(v.link+g[3]) || oneMore.MatchString(after)
	if takenBack.MatchString(after) && !whenChecked.MatchString(after) || notAVerdict.MatchString(after) || everyday[v.word] && !verdictEnds.MatchString(after) {
		return v, 0, false
	}
	return v, to, p.affirms(from, to)
}

// A cueAt is a cue that was found in a phrase, and ends at text[to].
type cueAt struct {
	cue
	from, to int
	players  solver.Seats
	// object is where its players start, or else where it ends.
	object int
}

// cues returns the cues of p in order. Of those that start together, the speaker's own strong one is first.
func (p phrase) cues() []cueAt {
	var found []cueAt
	for _, c := range cues {
		for _, at := range c.FindAllStringSubmatchIndex(p.text, -1) {
			one := cueAt{cue: c, from: at[0], to: at[1], object: at[1] - 1}
			if len(at) > 2 && at[2] >= 0 {
				one.players = seats(p.text[at[2]:at[3]])
				one.object = at[2] - 1
				// In "I checked Bo and Cy is the wolf", Cy starts a new clause.
				if one.players.Len() > 1 && singular.MatchString(p.text[at[3]:]) {
					one.players = seats(p.text[at[2]:strings.LastIndex(p.text[:at[3]], "@")])
				}
			}
			// "I checked Bo's votes" is no check of Bo.
			if after := p.text[one.to-1:]; !strings.HasPrefix(after, " s ") || ownRole.MatchString(after) {
				found = append(found, one)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b cueAt) int { return a.from - b.from })
	return found
}
