package service

import (
	"slices"
	"strconv"

	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

// A Step is one question of an offer.
type Step struct {
	// Field is that of the entry which the answer fills: who, players or what.
	Field   string   `json:"field"`
	Prompt  string   `json:"prompt"`
	Options []string `json:"options"`
	// Count is how many options answer it, or 0 if the user says when they are enough.
	Count int `json:"count"`
	// None labels the answer of no option, if there is one.
	None string `json:"none"`
	// Others rules out whoever does the event.
	Others bool `json:"others"`
	// Likely holds the options to point out.
	Likely []string `json:"likely,omitempty"`
}

// offer returns the questions that a verb takes.
func (m moment) offer(verb string) Offer {
	living := m.Board.Names(m.Alive())
	who := func(prompt string) Step { return Step{Field: "who", Prompt: prompt, Options: living, Count: 1} }
	whom := func(prompt string) Step {
		return Step{Field: "players", Prompt: prompt, Options: living, Count: 1, Others: true}
	}
	about := Step{Field: "players", Prompt: "About whom?", Options: m.Board.Players, Count: 1, Others: true}
	what := func(prompt string, options []string) Step {
		return Step{Field: "what", Prompt: prompt, Options: options, Count: 1}
	}
	several := func(prompt, none string) Step {
		return Step{Field: "players", Prompt: prompt, Options: living, None: none}
	}
	orNobody := func(prompt string) Step {
		return Step{Field: "players", Prompt: prompt, Options: living, Count: 1, None: "Nobody"}
	}
	offer := func(label string, steps ...Step) Offer {
		return Offer{Label: label, Entry: gamefile.Entry{Verb: verb, Players: []string{}}, Steps: steps}
	}
	switch verb {
	case "proposes":
		return offer("Team", likely(who("Who leads?"), m.nextLeader()), m.teamStep())
	case "reject":
		return offer("Vote", several("Who rejects it?", "All approve"))
	case "approve":
		return offer("Vote", several("Who approves it?", "All reject"))
	case "fails":
		return offer("Quest", what("How many fail cards?", m.failCards()))
	case "examines":
		return offer("Lady of the Lake", likely(who("Who has the Lady?"), m.lady()), whom("Whom do they examine?"))
	case "shoots":
		return offer("Shot", who("Who shoots?"), whom("At whom?"))
	case "killed":
		return offer("Night", orNobody("Who was killed in the night?"))
	case "votes":
		return offer("Vote", likely(who("Who votes?"), m.nextVoter()), orNobody("To lynch whom?"))
	case "lynched":
		return offer("Lynching", likely(orNobody("Who is lynched?"), m.mostVoted()))
	case "dies":
		return offer("Other death by night", whom("Who died in the night, perhaps not by the killers?"))
	case "dies by day":
		return offer("Other death by day", whom("Who died by day, and was not lynched?"))
	case "claims":
		return offer("Claim", who("Who claims a role?"), what("Which?", m.sets()))
	case "accuses":
		return offer("Accusation", who("Who accuses?"), whom("Whom?"))
	case "suspects":
		return offer("Suspicion", who("Who has a suspicion?"), whom("Of whom?"))
	case "trusts":
		return offer("Trust", who("Who has a good feeling?"), several("About whom?", ""))
	case "vouches":
		return offer("Vouching", who("Who swears that someone is good?"), several("For whom?", ""))
	case "thinks":
		return offer("Guess at a role", who("Who guesses?"), about, what("That they are what?", m.sets()))
	case "says":
		return offer("Assertion", who("Who says that they know?"), about, what("That they are what?", m.sets()))
	case "reports":
		return offer("Report", who("Who announces a result?"), about, what("Which result?", m.results()))
	case "learns":
		if m.Me.Objective() {
			return offer("Private result", who("Who got it? It counts once Set-up says that this is you."), about, what("Which result?", m.results()))
		}
		about.Prompt = "Whom did you check?"
		return offer("Private result", about, what("Which result?", m.results())).by(m.Board.Players[m.Me.Seat])
	}
	anyone := Step{Field: "who", Prompt: "Whose card is shown to all?", Options: m.Board.Players, Count: 1}
	return offer("Card shown", anyone, what("What is it?", m.sets()))
}

func likely(s Step, options []string) Step {
	s.Likely = options
	return s
}

// by returns o with no need to ask who does it.
func (o Offer) by(player string) Offer {
	o.Entry.Who = player
	o.Steps = slices.DeleteFunc(o.Steps, func(s Step) bool { return s.Field == "who" })
	return o
}

// sets returns the roles in play, and the two sides.
func (m moment) sets() (sets []string) {
	for _, role := range m.Board.Roles {
		if role.Count > 0 {
			sets = append(sets, role.Name)
		}
	}
	return append(sets, solver.Good, solver.Evil)
}

// results returns what a check may show, the usual answers first.
func (m moment) results() (results []string) {
	if m.Family() != solver.Avalon {
		for _, killer := range m.Board.Killers() {
			results = append(results, killer, "not "+killer)
		}
	}
	for _, set := range slices.Concat([]string{solver.Good, solver.Evil}, m.sets()) {
		if !slices.Contains(results, set) {
			results = append(results, set)
		}
	}
	return results
}

// shown offers the card of the player whom e is about.
func (m moment) shown(e gamefile.Placed) Offer {
	o := m.offer("is").by(e.Players[0])
	o.Label = "Their card"
	o.Steps[0].Prompt = "If " + e.Players[0] + "'s card is shown, what is it?"
	return o
}

func numbers(most int) (all []string) {
	for n := range most + 1 {
		all = append(all, strconv.Itoa(n))
	}
	return all
}
