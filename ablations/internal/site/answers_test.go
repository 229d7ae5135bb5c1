package site

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/manifest"
)

// Invented differences with their intervals.
const ahead, level, behind = ".02,.01,.03", ".01,-.01,.03", "-.02,-.03,-.01"

// differences returns a table with a row for each difference. Its format is given the row's number.
func differences(header, format string, all ...string) string {
	for i, d := range all {
		header += "\n" + fmt.Sprintf(format, i) + "," + d
	}
	return header + "\n"
}

// singleGames returns scores in which a setting is a step ahead of the baseline in every game of each group. The games differ
// by far more than that, so only a paired interval is clear of 0. The format is given the group's number.
func singleGames(setting, baseline, format string, steps ...float64) string {
	csv := "corpus,split,players,view,game,setting,marginal_accuracy\n"
	for group, step := range steps {
		for game, score := range []float64{0.1, 0.9, 0.3, 0.7} {
			place := fmt.Sprintf(format+",g%[1]d-%d", group, game)
			csv += fmt.Sprintf("%s,%s,%g\n%[1]s,%[4]s,%[5]g\n", place, baseline, score, setting, score+step)
		}
	}
	return csv
}

func TestVerdictsFollowTheTables(t *testing.T) {
	summary := func(counts string) string {
		return "table,corpus,numbers,reproduced,explained,not_comparable\nall,all," + counts + "\n"
	}
	model := func(method string, all ...string) string {
		return differences("method,view,computed,computed_low,computed_high", method+",v%d", all...)
	}
	soft := func(steps ...float64) string { return singleGames("hyp-ig", "strict", "c,truth,6,v%d", steps...) }
	const change = "marginal_accuracy_change,marginal_accuracy_change_low,marginal_accuracy_change_high"
	learned := func(all ...string) string { return differences("view,"+change, "v%d", all...) }
	theorem := func(share string) string {
		return "assertion_weight,beliefs,bound,largest_gap,over_bound\n10,50,.1,.5,.5\n1e4,50,1e-4,1e-4," + share + "\n"
	}
	lambda := func(best, mean string) string {
		return fmt.Sprintf("claim,quantity,computed\n%s,\"in MAP, c\",%s\n%[1]s,\"in marginal accuracy, c\",%[3]s\n", audit.LambdaSmall, best, mean)
	}
	// Each view is set against two parts.
	pooling := func(first, second []string) string {
		return differences("method,view,"+change, "pooled,v%d", first...) + differences("", "pooled,v%d", second...)
	}
	both := []string{ahead, ahead}
	merlin := func(all ...string) string {
		return differences("players,learned,human,chance,change,change_low,change_high", "%d,.4,.3,.2", all...) + "all,.4,.3,.2," + ahead + "\n"
	}
	bots := func(all ...string) string {
		return differences("agent,side,players,opponent,win_rate,change,change_low,change_high", "learned,good,5,o%d,.5", all...)
	}
	// Each has the tables that give Yes, Partly, No and no answer.
	for _, c := range []struct {
		id, file string
		tables   [4]string
	}{
		{"numbers", "audit-summary", [4]string{summary("9,7,0,2"), summary("9,0,1,0"), summary("9,0,0,0"), summary("9,0,0,9")}},
		{"model", "audit-model", [4]string{model("hyp-ig", ahead, ahead), model("hyp-m", ahead, level), model("strict", level), model("learned", ahead)}},
		{"advice", "audit-model", [4]string{model("llm+hyp-ig", ahead), model("llm+hyp-ig", ahead, ahead, behind), model("llm+hyp-ig", ahead, behind), model("llm+hyp-ig", ".1,,")}},
		{"soft", "tables-games", [4]string{soft(.01, .01), soft(.01, 0), soft(-.01), soft()}},
		{"theorem", "theorem-1", [4]string{theorem("0"), "", theorem(".02"), theorem("")}},
		{"lambda", "audit-claims", [4]string{lambda(".02", ".02"), lambda("0", ".02"), lambda("0", ".0115"), lambda("0", "")}},
		{"learned", "learned-gains", [4]string{learned(ahead, ahead), learned(ahead, level), learned(level), learned()}},
		{"pooled", "pooled-gains", [4]string{pooling(both, both), pooling(both, []string{ahead, level}),
			pooling([]string{level, ahead}, []string{ahead, level}), pooling(both, nil)}},
		{"merlin", "merlin-shots", [4]string{merlin(ahead), merlin(ahead, level), merlin(behind), merlin()}},
		{"bots", "win-rate", [4]string{bots(ahead, ahead), bots(ahead, level), bots(behind), bots()}},
	} {
		q := questions[slices.IndexFunc(questions, func(q question) bool { return q.ID == c.id })]
		for i, want := range []string{audit.Yes, audit.Partly, audit.No, ""} {
			if c.tables[i] == "" {
				continue // A bound does not hold in part.
			}
			m := &manifest.Manifest{Parameters: manifest.Parameters{AssertionWeight: 1e4}}
			var got answer
			if a := q.read(results{folderOf(map[string]string{c.file + ".csv": c.tables[i]}), m}); a != nil {
				got = *a
			}
			if got.Verdict != want || strings.Contains(got.Says+got.Of+got.Caveat, "NaN") {
				t.Errorf("%s: got %+v, want %q from\n%s", q.Text, got, want, c.tables[i])
			}
		}
	}
}

func TestLambdasFigureIsTheAuditsWithItsView(t *testing.T) {
	pages := wantPages(t, map[string]string{
		"audit-contents.json": `{"version":1}`, "lambda-contents.json": `{"version":1}`,
		"lambda-change.csv": "corpus,view,marginal_points,map_points\nmafia,objective,0.25,0\n",
		"audit-claims.csv":  "claim,quantity,computed,view,split,games\n" + audit.LambdaSmall + ",\"in marginal accuracy, avalon-nlu\",0.0115,merlin,lie,1\n",
	}, []string{"lambda", "audit"}, map[string][]string{"index.html": {"at most 1.15 points (Avalon-NLU, Merlin view, 1 lie game)", "Avalon-NLU (every view, truthful and lie games apart), under"}})
	if n := strings.Count(string(pages["index.html"]), `id="found-lambda"`); n != 1 {
		t.Errorf("the finding is there %d times", n)
	}
}

func TestLambdasSweepStatesWhatWasRun(t *testing.T) {
	files := map[string]string{
		"lambda-contents.json": `{"version":1}`,
		"lambda-change.csv":    "corpus,view,setting,marginal_points,map_points\nmafia,objective,hyp-m,3,4\n",
		"lambda.csv":           "lambda\n0\n100\n",
	}
	wantPages(t, files, []string{"lambda"}, map[string][]string{
		"index.html":        {"under &#43;HypM, with λ from 0 to 100."},
		"study-lambda.html": {`Yes</b><a href="index.html#found-lambda">`},
	})
	files["lambda.csv"] = "lambda\n1\n"
	wantPages(t, files, []string{"lambda"}, map[string][]string{"index.html": {"Does λ matter? Run"}})
}

func TestAFindingTellsWhatTheOtherMetricsShow(t *testing.T) {
	wantPages(t, map[string]string{
		"tables-contents.json": `{"version":1}`,
		"tables-games.csv": "corpus,view,game,setting,marginal_accuracy,log_loss\n" +
			"mafia,objective,a,strict,.5,1\nmafia,objective,b,strict,.7,2\nmafia,objective,a,hyp-ig,.6,1.25\nmafia,objective,b,hyp-ig,.8,2.25\n",
	}, []string{"tables"}, map[string][]string{"index.html": {"Yes.</b> Against Strict", "</b> By log-loss it is clearly behind in 1 of 1 view", "[10.00, 10.00]", "[-0.250, -0.250]"}})
}

func TestAFindingSaysWhoseConstraintsAndWhichGames(t *testing.T) {
	for contents, want := range map[string]string{`{"version":1}`: "are model-labelled", `{"version":1, "supplied":true}`: "that were supplied"} {
		files := map[string]string{"tables-contents.json": contents, "tables-games.csv": singleGames("hyp-ig", "strict", "c,all,6,v%d", .01)}
		index := string(wantPages(t, files, []string{"tables"}, map[string][]string{"index.html": {want}})["index.html"])
		if strings.Contains(index, "model-labelled") == strings.Contains(index, "were supplied") || strings.Contains(index, "lie games are left out") {
			t.Errorf("with %s, the index speaks of other constraints or games", contents)
		}
	}
}
