package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

// The columns of a file of predictions, by their place in predictionColumns.
const (
	gameColumn = iota
	roundColumn
	viewColumn
	seatColumn
	roleColumn
	probabilityColumn
	corpusColumn
	playerColumn
)

var predictionColumns = textfile.Columns{
	Needed:   []string{"game", "round", "view", "seat", "role", "probability"},
	Optional: []string{"corpus", "player"},
}

// ReadPredictions reads a CSV file of beliefs, which is gzipped if its name ends in .gz, as the
// method of the given name. Rows and columns may come in any order, and other columns are ignored.
func ReadPredictions(name, file string) (*Predictions, error) {
	p := &Predictions{name: name, file: file, games: map[gameKey]*predictedGame{}}
	if err := predictionColumns.ReadFile(file, p.add); err != nil {
		return nil, err
	}
	if len(p.games) == 0 {
		return nil, fmt.Errorf("%s: there are no predictions under the header", file)
	}
	if err := p.normalise(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return p, nil
}

func (p *Predictions) add(line int, cells []string) error {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	key := gameKey{id: cells[gameColumn]}
	if strings.HasPrefix(cells[corpusColumn], datasets.SimulatedPrefix) {
		key.corpus = cells[corpusColumn]
	}
	round, isRound := whole(cells[roundColumn], 1, math.MaxInt32)
	seat, isSeat := whole(cells[seatColumn], 0, solver.MaxPlayers-1)
	view, isView := solver.Nobody, strings.EqualFold(cells[viewColumn], analysis.Objective)
	if !isView {
		view, isView = whole(cells[viewColumn], 0, solver.MaxPlayers-1)
	}
	probability := number(cells[probabilityColumn])
	switch {
	case key.id == "" || cells[roleColumn] == "":
		return errors.New("the game or the role is empty")
	case !isRound:
		return fmt.Errorf("the round is %q, but must be a whole number from 1", cells[roundColumn])
	case !isView:
		return fmt.Errorf("the view is %q, but must be %s or the viewer's seat, from 0", cells[viewColumn], analysis.Objective)
	case !isSeat:
		return fmt.Errorf("the seat is %q, but must be a whole number from 0 to %d", cells[seatColumn], solver.MaxPlayers-1)
	case !(probability >= 0):
		return fmt.Errorf("the probability is %q, but must be a number of at least 0", cells[probabilityColumn])
	}
	role := slices.Index(p.roles, cells[roleColumn])
	if role < 0 {
		role = len(p.roles)
		p.roles = append(p.roles, strings.Clone(cells[roleColumn]))
	}
	if role == maxRoleNames {
		return fmt.Errorf("the role %q is past the limit of %d roles in a file", cells[roleColumn], maxRoleNames)
	}
	g := p.games[key]
	if g == nil {
		g = &predictedGame{line: int32(line), answers: map[question][]prediction{}, seated: map[seated]int32{}}
		p.games[key] = g
	}
	if s := (seated{seat, cells[playerColumn]}); s.player != "" && g.seated[s] == 0 {
		g.seated[s] = int32(line)
	}
	q := question{round, view}
	g.answers[q] = append(g.answers[q], prediction{probability, int32(line), uint16(seat), uint16(role)})
	return nil
}

const maxRoleNames = 1000

// number reads a number with a decimal point or comma, and gives NaN for anything else.
func number(cell string) float64 {
	x, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// whole reads a whole number, which pandas may have written as 1.0.
func whole(cell string, least, most float64) (int, bool) {
	x := number(cell)
	return int(x), x == math.Trunc(x) && least <= x && x <= most
}

// normalise makes each seat's probabilities add up to 1, and returns the fault on the earliest line if any.
func (p *Predictions) normalise() *lineError {
	var first *lineError
	for _, g := range p.games {
		for _, rows := range g.answers {
			slices.SortStableFunc(rows, func(a, b prediction) int { return cmp.Compare(a.seat, b.seat) })
			for from, to := 0, 0; from < len(rows); from = to {
				for to < len(rows) && rows[to].seat == rows[from].seat {
					to++
				}
				first = earlier(first, p.normaliseSeat(rows[from:to]))
			}
		}
	}
	return first
}

func (p *Predictions) normaliseSeat(rows []prediction) *lineError {
	sum := 0.0
	for i, row := range rows {
		if at := slices.IndexFunc(rows[:i], func(r prediction) bool { return r.role == row.role }); at >= 0 {
			return errorAt(row.line, "it repeats the game, round, view, seat and role of line %d: a file holds one method's predictions", rows[at].line)
		}
		sum += row.probability
	}
	if !(math.Abs(sum-1) <= 0.01+1e-9) {
		return errorAt(rows[0].line, "the probabilities of seat %d add up to %.6g in this game, round and view, not 1", rows[0].seat, sum)
	}
	for i := range rows {
		rows[i].probability /= sum
	}
	return nil
}
