package exchange_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"csp4sdg/analysis"
	"csp4sdg/analysis/exchange"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func score(t *testing.T, games []*datasets.Game, text string) ([]analysis.Row, error) {
	file := filepath.Join(t.TempDir(), "mine.csv")
	check(t, os.WriteFile(file, []byte(text), 0o666))
	m, err := exchange.ReadPredictions("mine", file)
	if err != nil {
		return nil, err
	}
	return analysis.Rows(t.Context(), games, analysis.Options{By: analysis.BySeat}, m)
}

func TestBeliefsComeBackWithTheirScores(t *testing.T) {
	games, err := simulate.Games(simulate.Options{Like: datasets.AvalonNLU, Games: 3})
	check(t, err)
	var file bytes.Buffer
	w, err := exchange.NewBeliefWriter(&file)
	check(t, err)
	want, err := analysis.Rows(t.Context(), games, analysis.Options{By: analysis.BySeat, Observe: w.Write}, analysis.Paper(solver.HypIG))
	check(t, err)
	check(t, w.Close())
	got, err := score(t, games, file.String())
	check(t, err)
	if !slices.EqualFunc(got, want, func(a, b analysis.Row) bool {
		return a.Seat == b.Seat && math.Abs(a.Marginal-b.Marginal)+math.Abs(a.LogLoss-b.LogLoss)+math.Abs(a.Brier-b.Brier) < 1e-12
	}) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func threePlayers(t *testing.T) []*datasets.Game {
	board, err := solver.NewBoard([]string{"=Ann", "Bo", "Cy"}, "mafia", "bystander", "bystander")
	check(t, err)
	g, err := datasets.PlayOn(board).Deal("mafia", "bystander", "bystander").
		Vote("Bo", "=Ann").Trust("Cy", "Bo", "Cy").Lynch("=Ann").Game()
	check(t, err)
	g.ID = "17"
	return []*datasets.Game{g}
}

const (
	header = "game,round,view,seat,role,probability\n"
	clean  = header + "17,1,objective,0,mafia,0.75\n17,1,objective,0,bystander,0.25\n17,1,objective,1,bystander,1\n17,1,objective,2,bystander,1\n"
)

// seated returns the clean file with a column of players.
func seated(players ...string) string {
	text := "player," + header
	for i, row := range strings.Fields(strings.TrimPrefix(clean, header)) {
		text += players[max(0, i-1)] + "," + row + "\n"
	}
	return text
}

func TestANameThatWasReadAsANumberFindsItsGame(t *testing.T) {
	games := threePlayers(t)
	games[0].ID = "0017"
	if rows, err := score(t, games, clean); err != nil || len(rows) != 1 {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestOnly(t *testing.T) {
	games := []*datasets.Game{{Record: datasets.Record{ID: "001"}}, {Record: datasets.Record{ID: "b"}}, {Record: datasets.Record{ID: "c"}}}
	file := filepath.Join(t.TempDir(), "only.csv")
	for _, text := range []string{"b\n001\nb", "b;train\n001;train\n", "part;Game\r\nx;b\r\nx;1\r\n", "Chosen\n\n,game\n0,b\n1,1.0\n", "sep=;\ngame\nb\n001\n"} {
		check(t, os.WriteFile(file, []byte(text), 0o666))
		if got, err := exchange.Only(file, games); err != nil || !slices.Equal(got, []*datasets.Game{games[1], games[0]}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"game\n": "names no game", "b\nd\n": `line 2: "d" is not among`} {
		check(t, os.WriteFile(file, []byte(text), 0o666))
		if _, err := exchange.Only(file, games); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	check(t, err)
	for name, text := range map[string]string{
		"clean":        clean,
		"spreadsheet":  "\ufeff" + strings.ReplaceAll(strings.ToUpper(clean), "\n", "\r\n") + ",,,,,\r\n",
		"European":     strings.NewReplacer(",", ";", ".", ",").Replace(clean),
		"Unicode text": utf16,
		"sep line":     "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"title":        "My \"best; model\n,,\n\n" + clean,
		"Macintosh":    strings.ReplaceAll(clean, "\n", "\r"),
		"joined":       strings.Replace(clean, "0.25\n", "0.25\n"+header, 1),
		"players":      seated("'=Ann", " bo", ""),
		"anonymous":    seated(threePlayers(t)[0].Anonymous().Board.Players...),
		"pandas": ",probability,role,seat,view,round,game\n0,1.0,bystander,2.0,objective,1.0,17.0\n1,7.5e-01,mafia,0.0,objective,1.0,17.0\n" +
			"2,1.0,bystander,1.0,objective,1.0,17.0\n3,0.25,bystander,0.0,objective,1.0,17.0\n4,0.0,merlin,0.0,objective,1.0,17.0",
		"R": `"","game","round","view","seat","role","probability"` + "\n" + `"1","17",1,"objective",0,"mafia",0.75375` + "\n" +
			`"2","17",1,"objective",0,"bystander",0.25125` + "\n" + `"3","17",1,"objective",1,"bystander",1` + "\n" + `"4","17",1,"objective",2,"bystander",1` + "\n",
	} {
		rows, err := score(t, threePlayers(t), text)
		if err != nil || len(rows) != 1 || math.Abs(rows[0].Marginal-2.75/3) > 1e-12 || rows[0].MAP != 1 {
			t.Errorf("%s: got %+v, %v", name, rows, err)
		}
	}
}

func TestBadFilesAreRefusedByLine(t *testing.T) {
	for want, text := range map[string]string{
		"the file is empty":                       "",
		"no predictions under the header":         header,
		`line 1: there is no column "view"`:       "game,round,seat,role,probability\n",
		`line 2: there is no column "seat"`:       "Title\ngame,round,view,role,probability\n",
		`line 1: two columns are named "game"`:    "Game," + header,
		"line 8: there are 2 cells":               "Title\n\n" + clean + "17,1\n",
		`line 4: the player is "Cy", but seat 1`:  seated("=Ann", "Cy", "Bo"),
		"line 6: there are 2 cells":               clean + "17,1\n",
		`line 6: the round is "0"`:                clean + "17,0,objective,0,mafia,1\n",
		`line 6: the view is "mafia"`:             clean + "17,1,mafia,0,mafia,1\n",
		`line 6: the seat is "1.5"`:               clean + "17,1,objective,1.5,mafia,1\n",
		`line 6: the probability is "NA"`:         clean + "17,1,objective,1,mafia,NA\n",
		`line 6: the probability is "-0.1"`:       clean + "17,1,objective,1,mafia,-0.1\n",
		"line 6: it repeats the game":             clean + "17,1,objective,0,mafia,0\n",
		"line 4: the probabilities of seat 1 add": clean + "17,1,objective,1,mafia,0.02\n",
		"line 6: there is no seat 3":              clean + "17,1,objective,3,mafia,1\n",
		"line 6: there is no round 2":             clean + "17,2,objective,0,mafia,1\n",
		"line 6: there is no view from seat 3":    clean + "17,1,3,0,mafia,1\n",
		"line 6: this round and view have no row": clean + "17,1,0,0,mafia,1\n",
		`line 2: the game has no role "werewolf"`: strings.Replace(clean, "mafia", "werewolf", 1),
	} {
		if _, err := score(t, threePlayers(t), text); err == nil || !strings.Contains(err.Error(), "mine.csv: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWriteCorpus(t *testing.T) {
	dir := t.TempDir()
	check(t, exchange.WriteCorpus(t.Context(), dir, threePlayers(t), nil))
	for name, want := range map[string]string{
		"seats":  "17,0,'=Ann,mafia,true,\n17,1,Bo,bystander,false,\n17,2,Cy,bystander,false,\n",
		"events": "17,1,1,vote,1,0,,,\n17,1,2,lynch,,0,,,\n",
		"labels": "17,1,1,,hypo_team_good,2,1,good,,mid,\n17,1,1,,hypo_team_good,2,2,good,,mid,\n",
	} {
		data, err := os.ReadFile(filepath.Join(dir, name+".csv"))
		if _, rows, _ := strings.Cut(string(data), "\n"); err != nil || rows != want {
			t.Errorf("%s.csv: got %q, %v", name, rows, err)
		}
	}
}
