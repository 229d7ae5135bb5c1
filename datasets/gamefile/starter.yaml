# A game for csp4sdg. Add a line under "events" as play goes on, then ask:
#   csp4sdg infer FILE                 who is who?
#   csp4sdg explain FILE --player NAME why?
#   csp4sdg advise FILE                what next?
version: 1

# How clues are weighed, unless --setting says otherwise. For the paper's Eq. 1, write hyp-ig.
setting: learned

# In play: {{.Cards}}.
# Or name another board ({{.Boards}}), or list the cards,
# as in [merlin, servant, servant, assassin, minion].
board: {{.Board}}
players: {{.Everyone}}
{{- if not .Quests}}

# With parity, evil has won once the killers outnumber the rest. If your table plays on, write elimination.
ends: {{.Ends}}
{{- end}}

# What you knew before play. Leave it out to see the game as a spectator does.
{{.Off}}me: {name: {{name 0}}, role: {{.Role}}, shown: {{.Shown}}}

events:
{{- if .Quests}}
  # A team, then its vote: give those who "reject", or those who "approve".
  {{.Off}}- {{does 0 "proposes"}}: {{team 1 0 1 4}}
  {{.Off}}- reject: nobody
  {{.Off}}- fails: 0 # The number of fail cards ends the round.

  {{.Off}}- {{does 1 "proposes"}}: {{team 2 0 1 3 4}}
  {{.Off}}- reject: [{{name 2}}]
  {{.Off}}- fails: 1

  # A round in progress counts too.
  {{.Off}}- {{does 1 "accuses"}}: {{name 3}}
  {{.Off}}- {{does 2 "proposes"}}: {{team 3 2 3 4 0}}
  {{.Off}}- approve: [{{name 2}}, {{name 3}}]

  # The Lady of the Lake passes:
  # - {{does 0 "examines"}}: {{name 3}}
{{- else}}
  {{.Off}}- killed: {{name 3}} # In the night, by the killers. If that is not known, write "dies".
  {{.Off}}- {{does 1 "accuses"}}: {{name 2}}
  {{.Off}}- {{does 0 "votes"}}: {{name 2}}
  {{.Off}}- {{does 1 "votes"}}: {{name 2}}
  {{.Off}}- {{does 2 "votes"}}: {{name 1}}
  {{.Off}}- lynched: {{name 2}} # Or nobody. It ends the round, but a round in progress counts too.
{{- end}}

  # A private result is certain, in that player's view alone. One that is announced may be a lie:
  # - {{does 0 "learns"}}: { {{- name 3}}: {{.Result -}} }
  # - {{does 0 "reports"}}: { {{- name 3}}: {{.Result -}} }
  # Hunches are hypotheses, and count a little:
  # - {{does 0 "suspects"}}: {{name 2}}
  # - {{does 0 "trusts"}}: [{{name 1}}]
  # - {{does 0 "thinks"}}: { {{- name 1}}: {{.Other -}} }
  # Flat statements are assertions, which Eq. 1 all but believes:
  # - {{does 1 "claims"}}: {{.Other}}
  # - {{does 1 "vouches"}}: [{{name 0}}]
  # - {{does 1 "says"}}: { {{- name 2}}: evil}
  # A role or a side that was shown to all is certain:
  # - {{does 2 "is"}}: {{if .Quests}}evil{{else}}good{{end}}
