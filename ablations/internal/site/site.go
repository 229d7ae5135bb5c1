package site

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/internal/label"
)

//go:embed pages.html.tmpl
var pagesText string

// A Folder gives the contents of a file by name, or an error that wraps fs.ErrNotExist.
type Folder func(name string) ([]byte, error)

// paperItems are the tables and figures of the paper's results. A study's item of that name stands for it.
var paperItems = []string{"table-2", "table-3", "table-4", "table-5", "table-6", "table-7", "table-8", "table-9", "figure-2", "figure-3"}

// bearing lists the findings that each of those is evidence for.
var bearing = map[string][]string{
	"table-2": {"model", "advice", "soft"}, "table-6": {"model", "advice", "soft"}, "table-3": {"soft"}, "table-8": {"soft"},
	"table-4": {"advice"}, "table-5": {"model"}, "figure-2": {"model"},
}

var leadingNumber = regexp.MustCompile(`^(Table|Figure) \d+[.:] `)

// A page shows a study, or one of the paper's tables and figures.
type page struct {
	File, Number, Title string
	Study               *Contents
	Items               []Item
	Relation            relation
	Findings            []finding // those that bear on it
	More                []Link
}

// An index is the first page.
type index struct {
	Findings, Open       []finding
	Terms                []term
	Paper, Ours, OfPaper []*page
	Unlisted, Files      []string
}

// IsPage reports whether [Build] names a page or a picture so.
func IsPage(name string) bool {
	if strings.HasPrefix(name, picturePrefix) {
		return strings.HasSuffix(name, ".svg")
	}
	return name == "index.html" || strings.HasSuffix(name, ".html") && (strings.HasPrefix(name, "study-") || strings.HasPrefix(name, "paper-"))
}

func studyFile(study string) string { return "study-" + study + ".html" }

// Build returns index.html with its pictures and the pages that it leads to, by file name.
func Build(m *manifest.Manifest, folder Folder) (map[string][]byte, error) {
	listed := func(name string) ([]byte, error) {
		if m.Outputs[name] == "" {
			return nil, fs.ErrNotExist
		}
		return folder(name)
	}
	var home index
	var studies []*Contents
	for _, name := range m.Studies {
		data, err := listed(ContentsFile(name))
		if errors.Is(err, fs.ErrNotExist) {
			home.Unlisted = append(home.Unlisted, name)
			continue
		} else if err != nil {
			return nil, err
		}
		c, err := parseContents(ContentsFile(name), data)
		if err != nil {
			return nil, err
		}
		c.Study = name // as the manifest has it, since it names a file
		studies = append(studies, c)
		p := &page{File: studyFile(name), Title: c.Question, Study: c, Items: c.Items}
		if slices.ContainsFunc(c.Items, func(i Item) bool { return slices.Contains(paperItems, i.Name) }) {
			home.OfPaper = append(home.OfPaper, p)
		} else {
			home.Ours = append(home.Ours, p)
		}
	}
	r := results{listed, m}
	home.Findings, home.Open = findings(r, studies)
	for _, p := range slices.Concat(home.OfPaper, home.Ours) {
		p.Findings = slices.DeleteFunc(slices.Clone(home.Findings), func(f finding) bool { return f.Study != p.Study.Study })
	}
	home.Terms = glossary(m.Parameters)
	for _, name := range paperItems {
		p, err := paperPage(name, studies, r, home.Findings)
		if err != nil {
			return nil, err
		}
		if p != nil {
			home.Paper = append(home.Paper, p)
		}
	}
	home.Files = slices.DeleteFunc(slices.Sorted(maps.Keys(m.Outputs)), IsPage)
	return home.render(m)
}

// paperPage returns nil if no study has the item.
func paperPage(name string, studies []*Contents, r results, found []finding) (*page, error) {
	study := studyOf(name, studies)
	if study == nil {
		return nil, nil
	}
	p := &page{File: "paper-" + name + ".html", Number: label.Capital(strings.Replace(name, "-", " ", 1)), Study: study}
	for _, item := range slices.Backward(study.Items) { // A table comes before a figure of it.
		if item.Name == name {
			p.Items = append(p.Items, item)
		}
	}
	p.Title = leadingNumber.ReplaceAllString(p.Items[0].Title, "")
	p.More = []Link{{"The rest of this study", studyFile(study.Study)}}
	if audit := studyOf(auditTables[name], studies); audit != nil {
		p.More = append(p.More, Link{"Each published number with its verdict and our interval", studyFile(audit.Study) + "#" + auditTables[name]})
	}
	p.Findings = slices.DeleteFunc(slices.Clone(found), func(f finding) bool { return !slices.Contains(bearing[name], f.ID) })
	var err error
	p.Relation, err = relationOf(p.Items[0], study, r)
	return p, err
}

func studyOf(item string, studies []*Contents) *Contents {
	for _, c := range studies {
		if slices.ContainsFunc(c.Items, func(i Item) bool { return i.Name == item }) {
			return c
		}
	}
	return nil
}

var subscripted = regexp.MustCompile(`\bw_(strong|weak|mid|low|A)\b`)

// maths escapes text, and writes the paper's weights in it with subscripts.
func maths(text string) template.HTML {
	return template.HTML(subscripted.ReplaceAllString(template.HTMLEscapeString(text), "<i>w</i><sub>$1</sub>"))
}

func (home index) render(m *manifest.Manifest) (map[string][]byte, error) {
	templates, err := template.New("").Funcs(template.FuncMap{"maths": maths, "corpus": label.Corpus}).Parse(pagesText)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	write := func(file, kind, title string, data any) {
		var b bytes.Buffer
		if problem := templates.ExecuteTemplate(&b, kind, map[string]any{"Title": title, "Manifest": m, "Page": data}); problem != nil {
			err = fmt.Errorf("%s: %w", file, problem)
		}
		files[file] = b.Bytes()
	}
	for _, f := range home.Findings {
		if files[f.Picture], err = f.draw(m.Simulated); err != nil {
			return nil, err
		}
	}
	write("index.html", "index", "CSP4SDG results", home)
	for _, p := range slices.Concat(home.Paper, home.Ours, home.OfPaper) {
		write(p.File, "page", strings.TrimPrefix(p.Number+". "+p.Title, ". "), p)
	}
	return files, err
}
