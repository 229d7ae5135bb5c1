package site

import (
	"io/fs"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/manifest"
)

func folderOf(files map[string]string) Folder {
	return func(name string) ([]byte, error) {
		if files[name] == "" {
			return nil, fs.ErrNotExist
		}
		return []byte(files[name]), nil
	}
}

func build(files map[string]string, studies ...string) (map[string][]byte, error) {
	m := &manifest.Manifest{Studies: studies, Outputs: map[string]string{}}
	for name := range files {
		m.Outputs[name] = "digest"
	}
	return Build(m, folderOf(files))
}

func wantPages(t *testing.T, files map[string]string, studies []string, wants map[string][]string) map[string][]byte {
	t.Helper()
	pages, err := build(files, studies...)
	if err != nil {
		t.Fatal(err)
	}
	for page, texts := range wants {
		for _, want := range texts {
			if !strings.Contains(string(pages[page]), want) {
				t.Errorf("%s lacks %q", page, want)
			}
		}
	}
	return pages
}

func TestPagesComeFromTheFolder(t *testing.T) {
	pages := wantPages(t, map[string]string{
		"tables-contents.json": `{"version":1, "question":"Tables", "items":[{"name":"table-2", "title":"Table 2. Truth"}, {"name":"table-3"}, {"name":"table-6"}, {"name":"means"}]}`,
		"audit-contents.json":  `{"version":1, "question":"Is <b> new?", "items":[{"name":"audit-model", "title":"<i> w_A"}, {"name":"a"}, {"name":"b"}, {"name":"c"}]}`,
		"lambda-contents.json": `{"version":1}`,
		"lambda-change.csv":    "corpus,view,marginal_points,map_points\nmafia,objective,0.25,0\n<c>,objective,1.4,0.125\n",
		"lambda.csv":           "lambda\n1\n2\n",
		"table-2.csv":          "setting,marginal,map\nstrict,0.11,0.55\n",
		"table-6.csv":          "setting,marginal,map\nstrict,0.11,0.56\n",
		"audit-table-6.csv": "corpus,method,view,metric,published,ours,with_departures,verdict,reason\n" +
			"mafia,strict,objective,marginal,0.11,0.11,0.11,reproduced,\nmafia,strict,objective,map,0.44,0.55,0.66,unexplained,Why <u>.\n",
		"audit-model.csv": "method,view,computed,computed_low,computed_high\nhyp-ig,merlin,-.02,-.03,-.01\nturn-ig,objective,-.01,-.03,.01\nllm+hyp-ig,merlin,.02,.01,.03\nlearned,merlin,2,1,3\n",
		"old.png":         "picture",
	}, []string{"tables", "audit", "lambda", "old"}, map[string][]string{
		"index.html": {"<b>Table 2.</b> Truth", `<a href="study-audit.html">Is &lt;b&gt; new?`, "at most 1.40 points (&lt;c&gt;, Objective view)", "Just 1 view (Objective)",
			"No.</b> Against a later", "clearly behind in 1 of 2 views", "−2.0 to −1.0", "clearly ahead in 1 of 1 view.", "--study merlin",
			"rules alone? This run doesn't give", "<code>old</code>. Their files", `"old.png"`, `src="finding-model.svg"`},
		"finding-model.svg":  {"<svg"},
		"study-audit.html":   {"&lt;i&gt; <i>w</i><sub>A</sub>"},
		"paper-table-2.html": {"Partly reproduced.</b> Of the 2 ", "Why &lt;u&gt;.", "1 number (Mafia-UCB; Strict; Obj)", "MAP</div></th><td>0.44</td><td>0.550</td><td>0.660"},
		"paper-table-3.html": {"--study audit"},
		"paper-table-6.html": {"gives no verdict on it"},
	})
	if index := string(pages["index.html"]); strings.Contains(index, "found-soft") || strings.Contains(index, "simulated games") {
		t.Error("the index has a finding without its numbers, or calls real games simulated")
	}
}

func TestAnEarlierReleasesFolderSaysWhatItLacks(t *testing.T) {
	wantPages(t, map[string]string{
		"tables-contents.json": `{"version":1, "items":[{"name":"table-2", "table":"<table></table>"}]}`,
		"table-2.csv":          "map\n0.55\n",
		"audit-table-6.csv":    "corpus,method,view,metric,published,ours,with_departures,verdict\nmafia,strict,objective,map,0.44,0.55,0.66,unexplained\n",
	}, []string{"tables"}, map[string][]string{
		"paper-table-2.html": {"Not reproduced.", "<td>0.44</td>", "--study audit", "An earlier release wrote these tables", "--study tables"},
	})
}

func TestTable5SaysHowItRelates(t *testing.T) {
	const tests = "corpus,split,view,difference,wilcoxon_p,t_p\n" +
		"avalon-nlu,truth,a,-1,.01,.01\navalon-nlu,truth,a,-1,.01,.01\navalon-nlu,truth,b,1,.01,.01\navalon-nlu,truth,b,1,.01,.2\navalon-nlu,truth,c,-1,.01,.01\navalon-nlu,truth,d,1,.01,.01\n"
	files := map[string]string{
		"significance-contents.json": `{"version":1, "items":[{"name":"table-5", "title":"+HypIG against GChat (large-model)"}]}`,
		"table-5.csv":                tests,
		"audit-claims.csv":           "claim,published,computed,agrees,reason\n" + audit.PossibleP + ",1e-16,4e-6,false,Not by game.\n",
	}
	wantPages(t, files, []string{"significance"}, map[string][]string{"paper-table-5.html": {"better in 1 of the 4 views", "worse in 2.", "is 4.0e-06. Not by game."}})

	files["significance-contents.json"] = `{"version":1, "items":[{"name":"table-5", "title":"hyp-ig against llm-global model=large-model"}]}`
	wantPages(t, files, []string{"significance"}, map[string][]string{"paper-table-5.html": {"better in 1 of the 4 views"}})

	files["significance-contents.json"] = `{"version":1, "items":[{"name":"table-5", "title":"learned against +HypIG"}]}`
	wantPages(t, files, []string{"significance"}, map[string][]string{"paper-table-5.html": {"This run tests another pair.</p>"}})
}

func TestAFiguresWordsAreOfWhatItPlots(t *testing.T) {
	pages := wantPages(t, map[string]string{
		"figures-contents.json": `{"version":1, "items":[{"name":"figure-2"}, {"name":"figure-3"}]}`,
		"figure-2-points.csv":   "corpus,split,view,quest,setting,marginal_accuracy\nmafia,truth,bystander,1,hyp-ig,.5\nmafia,truth,bystander,2,hyp-ig,.6\n",
		"figure-3-means.csv":    "corpus,view,setting,marginal_accuracy\nmafia,bystander,hyp-ig,.5\n",
	}, []string{"figures"}, map[string][]string{"paper-figure-2.html": {"On Mafia-UCB here, marginal accuracy from the Bystander view goes from 0.50 in round 1 to 0.60"}})
	if strings.Contains(string(pages["paper-figure-2.html"]), "model here") || strings.Contains(string(pages["paper-figure-3.html"]), "lowest from") {
		t.Error("a page speaks of a model that is not plotted, or ranks its only view")
	}
}

func TestContentsOfALaterReleaseAreRefused(t *testing.T) {
	if _, err := build(map[string]string{"x-contents.json": `{"version":2}`}, "x"); err == nil || !strings.Contains(err.Error(), "x-contents.json: version 2") {
		t.Errorf("got %v", err)
	}
}
