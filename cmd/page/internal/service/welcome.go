package service

import (
	"embed"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/label"
	"csp4sdg/internal/palette"
	"csp4sdg/internal/slider"
	"csp4sdg/solver"
)

// A Welcome is what the page offers whatever the game.
type Welcome struct {
	Examples []Example     `json:"examples"`
	Games    []Option      `json:"games"`
	Endings  []Option      `json:"endings"`
	Methods  []Method      `json:"methods"`
	Lambda   slider.Slider `json:"lambda"`
	WA       slider.Slider `json:"wA"`
	// Ideas says what the picture of the worlds shows.
	Ideas []Idea `json:"ideas"`
	Evil  string `json:"evil"` // its colour
	// MaxBytes is the size of the largest game file.
	MaxBytes int `json:"maxBytes"`
}

// An Example is an invented game that is under way.
type Example struct {
	Title string `json:"title"`
	About string `json:"about"`
	File  *File  `json:"file"`
}

// An Option has a name for programs, and a label for people.
type Option struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

// A Method says which sliders it has, and what it does.
type Method struct {
	Option
	Lambda bool `json:"lambda"`
	WA     bool `json:"wA"`
	Idea   Idea `json:"idea"`
}

// An Idea is a sentence or two, and where to read more.
type Idea struct {
	Text   string `json:"text"`
	Lesson Lesson `json:"lesson"`
}

// A Lesson is a file of the project, and its title.
type Lesson struct {
	Title string `json:"title"`
	Path  string `json:"path"`
}

var (
	worldsLesson      = Lesson{"1. Worlds, and how clues prune them", "notebooks/course/1-worlds.ipynb"}
	scoresLesson      = Lesson{"2. Scoring the survivors: Eq. 1 by hand", "notebooks/course/2-scores.ipynb"}
	informationLesson = Lesson{"3. How much does a remark say?", "notebooks/course/3-information.ipynb"}
	viewsLesson       = Lesson{"4. What each role sees", "notebooks/course/4-views.ipynb"}
	liesLesson        = Lesson{"5. When good players lie", "notebooks/course/5-lies.ipynb"}
	learnedPage       = Lesson{"The learned likelihood", "docs/learned.md"}
)

var methodIdeas = []struct {
	name string
	Idea
}{
	{analysis.Learned, Idea{"Each vote, quest and remark is weighed by how likely it is in each world, as fitted to recorded games. It is not the paper's.", learnedPage}},
	{string(solver.Strict), Idea{"Logic alone. Every world that the hard constraints leave is as likely as any other.", worldsLesson}},
	{string(solver.Assert), Idea{"Each assertion that is true in a world, such as a claim, multiplies its score by wA.", scoresLesson}},
	{string(solver.HypIG), Idea{"Assertions multiply by wA. Each hunch or vote that is true in a world adds λ times its information gain.", informationLesson}},
	{string(solver.HypM), Idea{"Assertions multiply by wA. Each hunch or vote that is true in a world adds λ times a weight set by hand.", scoresLesson}},
	{string(solver.TurnIG), Idea{"Like +HypIG, but only the hunches and votes of the latest round count.", informationLesson}},
}

var ideas = []Idea{
	{"A world is one way to deal the cards. A clue that cannot be wrong, such as a fail card, prunes the worlds that break it.", worldsLesson},
	{"Talk and votes may be wrong, so they only score the worlds that are left. A world's chance is its share of all the scores.", scoresLesson},
	{"A bold remark rules out more worlds than a cheap one, so it has more information gain.", informationLesson},
	{"Your own card prunes worlds too. Tap Hide to see the game as an onlooker does.", viewsLesson},
	{"With a large wA a claim is all but believed, even when it is a lie.", liesLesson},
}

//go:embed examples
var exampleFiles embed.FS

var examples = []struct{ file, title, about string }{
	{"friday.yaml", "Watch a game of Avalon", "The course's game: two quests have failed, and the table has begun to talk."},
	{"percival.yaml", "Play Percival", "You are Ann, and were shown Bo and Cy. Which of them is Merlin?"},
	{"two-seers.yaml", "Two seers", "Werewolf for seven. Two players claim the one seer's card."},
}

func welcome() (*Welcome, error) {
	w := &Welcome{Lambda: slider.Lambda, WA: slider.WA, Ideas: ideas, Evil: palette.CSS(palette.Evil), MaxBytes: gamefile.MaxBytes}
	for _, e := range examples {
		text, err := exampleFiles.ReadFile("examples/" + e.file)
		if err != nil {
			return nil, err
		}
		file, err := fileOf(gamefile.Open(e.file, text))
		if err != nil {
			return nil, err
		}
		w.Examples = append(w.Examples, Example{e.title, e.about, file})
	}
	for _, game := range datasets.StandardBoards() {
		w.Games = append(w.Games, Option{game, label.Capital(game)})
	}
	w.Endings = []Option{{string(datasets.Parity), "The killers outnumber the rest"}, {string(datasets.Elimination), "Only killers are left"}}
	for _, m := range methodIdeas {
		method := Method{Option: Option{m.name, label.Method(m.name)}, Idea: m.Idea}
		if m.name != analysis.Learned {
			method.Lambda = solver.Setting(m.name).Counts(solver.Hypothesis)
			method.WA = solver.Setting(m.name).Counts(solver.Assertion)
		}
		w.Methods = append(w.Methods, method)
	}
	return w, nil
}
