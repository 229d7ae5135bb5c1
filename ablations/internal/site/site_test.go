package site

import (
	"io/fs"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/manifest"
)

func build(files map[string]string, studies ...string) (map[string][]byte, error) {
	m := &manifest.Manifest{Studies: studies, Outputs: map[string]string{}}
	for name := range files {
		m.Outputs[name] = "digest"
	}
	return Build(m, func(name string) ([]byte, error) {
		if files[name] == "" {
			return nil, fs.ErrNotExist
		}
		return []byte(files[name]), nil
	})
}

func TestPagesComeFromTheFolder(t *testing.T) {
	pages, err := build(map[string]string{
		"tables-contents.json": `{"version":1, "question":"Tables", "items":[{"name":"table-2", "title":"Table 2. Truth"}, {"name":"table-3"}, {"name":"means"}]}`,
		"new-contents.json":    `{"version":1, "question":"Is <b> new?", "items":[{"name":"lambda-change"}, {"name":"audit-model"}]}`,
		"lambda-change.csv":    "marginal_points,map_points\n0.25,0\n1.5,0.125\n",
		"means.csv":            "corpus,split,view,setting\navalon-nlu,truth,objective,strict\n",
		"audit-table-6.csv":    "corpus,method,view,metric,published,ours,with_departures\nc,strict,v,marginal,0.11,0.22,0.33\nc,strict,v,map,0.44,0.55,0.66\n",
		"audit-model.csv":      "method,computed,computed_low,computed_high\nhyp-ig,-2,-3,-1\nturn-ig,-1,-3,1\nllm+hyp-ig,2,1,3\nlearned,2,1,3\n",
		"old.png":              "picture",
	}, "tables", "new", "old")
	if err != nil {
		t.Fatal(err)
	}
	for page, wants := range map[string][]string{
		"index.html":         {"<b>Table 2.</b> Truth", `<a href="study-new.html">Is &lt;b&gt; new?`, "at most 1.50 percentage points", "No. A later model is ahead in 2 of 2 views, clearly so in 1.", "helps it in 1 of 1 views", "\nold. Their files", `"old.png"`},
		"paper-table-2.html": {"published</div></th><td>0.11 / 0.44", "ours</div></th><td>0.22 / 0.55", "departures</div></th><td>0.33 / 0.66"},
		"paper-table-3.html": {"--study audit"},
	} {
		for _, want := range wants {
			if !strings.Contains(string(pages[page]), want) {
				t.Errorf("%s lacks %q", page, want)
			}
		}
	}
	if index := string(pages["index.html"]); strings.Contains(index, "Do soft constraints") || strings.Contains(index, "<b>Simulated") {
		t.Error("the index has a finding without its numbers, or calls real games simulated")
	}
}

func TestContentsOfALaterReleaseAreRefused(t *testing.T) {
	if _, err := build(map[string]string{"x-contents.json": `{"version":2}`}, "x"); err == nil || !strings.Contains(err.Error(), "x-contents.json: version 2") {
		t.Errorf("got %v", err)
	}
}

func TestTheAnswerAboutTheModelFollowsTheRows(t *testing.T) {
	wins := record{"method": "hyp-ig", "computed": "2", "computed_low": "1", "computed_high": "3"}
	ties := record{"method": "hyp-ig", "computed": "1", "computed_low": "-1", "computed_high": "3"}
	for want, rows := range map[string][]record{"Yes.": {wins, wins}, "In part.": {wins, ties}, "No.": {ties}, "NaN": nil} {
		if got := modelClaims(rows); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q first", got, want)
		}
	}
}
