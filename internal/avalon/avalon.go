// Package avalon holds the rules of Avalon's quests, which count from 1.
package avalon

// teamSizes is by the number of players, then by quest.
var teamSizes = map[int][]int{
	5: {2, 3, 2, 3, 3}, 6: {2, 3, 4, 3, 4}, 7: {2, 3, 3, 4, 4},
	8: {3, 4, 4, 5, 5}, 9: {3, 4, 4, 5, 5}, 10: {3, 4, 4, 5, 5},
}

// TeamSize returns how many go on a quest, or 0 if Avalon has no such quest for that many players.
func TeamSize(quest, players int) int {
	if sizes := teamSizes[players]; quest >= 1 && quest <= len(sizes) {
		return sizes[quest-1]
	}
	return 0
}

// FailsRequired returns the number of fail cards that it takes to fail a quest.
func FailsRequired(quest, players int) int {
	if quest == 4 && players >= 7 {
		return 2
	}
	return 1
}
