package ablations

import (
	"maps"
	"slices"

	"csp4sdg/analysis/methods"
)

// parameters is a set of the fields of [Params], by which a study declares those that it reads or refuses.
// Every study reads the fields that choose games: Corpora, Players, Part and Edit.
type parameters uint

const (
	readsViews parameters = 1 << iota
	readsSplit
	readsSettings
	readsMethods
	readsSampleQuest
	readsLearned // even if no setting is "learned"
	readsValues
	readsWeights
	readsMetric
	readsSeed // even if no quest or game is sampled
	readsDepartures
	// eventsOnly marks a study that has no use for Constraints, which all others read.
	eventsOnly

	readsScoring = readsViews | readsSplit | readsSettings | readsMethods | readsSampleQuest
)

// unused names what p gives and a study does not read, as the field and its flag.
func (p Params) unused(reads parameters) []string {
	if reads&readsSettings != 0 && slices.Contains(p.Settings, methods.Learned) {
		reads |= readsLearned
	}
	if p.SampleQuest && reads&readsSampleQuest != 0 || p.Options["games"] != "" {
		reads |= readsSeed
	}
	var names []string
	for _, field := range []struct {
		parameters
		given bool
		name  string
	}{
		{readsViews, len(p.Views) > 0, "Views (--view)"},
		{readsSplit, p.Split != "", "Split (--split)"},
		{readsSettings, len(p.Settings) > 0, "Settings (--setting)"},
		{readsMethods, len(p.Methods) > 0, "Methods (--backbone, --predictions)"},
		{readsSampleQuest, p.SampleQuest, "SampleQuest (--sample-quest)"},
		{readsLearned, p.Learned != nil, "Learned (--parameters)"},
		{readsValues, len(p.Values) > 0, "Values (--values)"},
		{readsWeights, len(p.Strong)+len(p.Mid)+len(p.Low) > 0, "Strong, Mid or Low (--strong, --mid, --low)"},
		{readsMetric, p.Metric != "", "Metric (--metric)"},
		{readsSeed, p.Seed != 0, "Seed (--seed)"},
		{readsDepartures, p.Options["departures"] != "", "the option departures (--departures)"},
	} {
		if field.given && reads&field.parameters == 0 {
			names = append(names, field.name)
		}
	}
	if p.Constraints != "" && reads&eventsOnly != 0 {
		names = append(names, "Constraints (--constraints)")
	}
	for _, option := range slices.Sorted(maps.Keys(p.Options)) {
		// The options games and extractor only describe p.Edit.
		known := option == "departures" || option == "games" || option == "extractor" && p.Edit != nil
		if !known {
			names = append(names, "the option "+option)
		}
	}
	return names
}
