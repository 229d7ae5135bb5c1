// Command measure renews the measurement that lobby.Saved returns. It takes a few minutes.
//
//	go run ./ablations/lobby/internal/measure -cpu "NAME OF THE PROCESSOR"
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"strings"

	"csp4sdg/ablations/lobby"
	"csp4sdg/internal/atomicfile"
)

// The small Avalon boards get most games, since there every error is known.
var plan = []struct {
	games  int
	boards string
}{
	{10, "avalon-8 avalon-9 avalon-10"},
	{3, "distinct-6 distinct-8 distinct-10 distinct-12 distinct-16 distinct-20 distinct-32"},
	{3, "mafia-8 mafia-16 mafia-24 mafia-28 mafia-40 mafia-64"},
	{5, "werewolf clocktower"},
}

func main() {
	out := flag.String("out", "ablations/lobby/measured.json", "`file` to write")
	cpu := flag.String("cpu", "an unnamed processor", "`name` of this machine's processor")
	flag.Parse()
	all := new(lobby.Measurement)
	for _, step := range plan {
		log.Print(step.boards)
		m, err := lobby.Measure(context.Background(), step.games, strings.Fields(step.boards)...)
		if err != nil {
			log.Fatal(err)
		}
		all.Version = m.Version
		all.Hardware = *cpu + ", " + m.Hardware
		all.Trials = append(all.Trials, m.Trials...)
	}
	data, err := json.MarshalIndent(all, "", " ")
	if err == nil {
		err = atomicfile.Write(*out, append(data, '\n'))
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(all.Times())
	fmt.Println(all.Errors())
}
