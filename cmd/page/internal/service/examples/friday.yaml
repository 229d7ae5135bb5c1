# An invented game: that of the course's first two lessons.
version: 1
board: [merlin, servant, servant, assassin, minion]
players: [Ann, Bo, Cy, Di, Ed]
setting: hyp-m
events:
  - Ann proposes: [Ann, Bo]
  - fails: 1
  - Bo proposes: [Bo, Cy, Ed]
  - fails: 2
  - Ann suspects: Ed
  - Di trusts: Cy
  - Ed accuses: Cy
