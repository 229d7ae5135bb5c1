// Package seeded gives each game random numbers of its own, which depend neither on the other games
// nor on the order of work.
package seeded

import (
	"hash/fnv"
	"math/rand/v2"
)

// Rand returns the stream of random numbers that a seed gives to key, such as a game's ID.
func Rand(seed uint64, key string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(key))
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}
