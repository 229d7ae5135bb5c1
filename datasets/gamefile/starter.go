package gamefile

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

//go:embed starter.yaml
var starter string

var cast = strings.Fields("Ann Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lee Max Nia Oz Pia Quin Ray Sue Tom")

// Starter returns a commented YAML file for a game on the [datasets.StandardBoard] of that name.
// With no players it holds a short example game. With players, the examples are only comments.
func Starter(board string, players ...string) ([]byte, error) {
	b, err := datasets.StandardBoard(board, players...)
	if err != nil {
		return nil, err
	}
	setup, _ := datasets.SetUp(board, players...) // The name is a standard one.
	page := struct {
		Board, Boards, Cards, Everyone, Role, Shown, Other, Result, Off string
		Quests                                                          bool
		Ends                                                            datasets.Ending
	}{Board: strings.TrimRight(names.Term(board), "_0123456789"), Boards: strings.Join(datasets.StandardBoards(), ", "),
		Role: b.Roles[0].Name, Shown: "[]", Other: b.Roles[0].Name, Result: "not " + b.Killers()[0], Off: "# ",
		Quests: b.Family() == solver.Avalon, Ends: cmp.Or(setup.Ends, datasets.Elimination)}
	if len(players) == 0 {
		copy(b.Players, cast)
		page.Off = ""
	}
	page.Everyone = yamlList(b.Players)
	if page.Quests {
		page.Result = solver.Good
	}
	if page.Board == "avalon" {
		page.Role, page.Shown = "percival", yamlList(b.Names(solver.SeatsOf(1, 2)))
	} else if len(b.Roles) > 2 {
		page.Role = b.Roles[1].Name
	}
	var cards []string
	for _, role := range b.Roles {
		cards = append(cards, strings.TrimPrefix(fmt.Sprint(role.Count, " ", role.Name), "1 "))
	}
	page.Cards = strings.Join(cards, ", ")

	var out bytes.Buffer
	err = template.Must(template.New("").Funcs(template.FuncMap{
		"name": func(seat int) string { return yamlText(b.Players[seat]) },
		"does": func(seat int, verb string) string { return yamlText(b.Players[seat] + " " + verb) },
		// team takes as many of seats as go on a quest.
		"team": func(quest int, seats ...int) string {
			return yamlList(b.Names(solver.SeatsOf(seats[:avalon.TeamSize(quest, len(b.Players))]...)))
		},
	}).Parse(starter)).Execute(&out, page)
	return out.Bytes(), err
}

var plain = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN .'_-]*$`)

// yamlText quotes s if YAML might take it for anything but text.
func yamlText(s string) string {
	if plain.MatchString(s) {
		return s
	}
	return strconv.Quote(s)
}

func yamlList(all []string) string {
	quoted := make([]string, len(all))
	for i, s := range all {
		quoted[i] = yamlText(s)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
