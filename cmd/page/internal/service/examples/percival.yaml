# An invented game.
version: 1
board: avalon
players: [Ann, Bo, Cy, Di, Ed]
me: {name: Ann, role: percival, shown: [Bo, Cy]}
events:
  - Ann proposes: [Ann, Ed]
  - reject: nobody
  - fails: 0
  - Bo proposes: [Ann, Bo, Di]
  - reject: Cy
  - fails: 1
  - Bo accuses: Di
  - Cy proposes: [Cy, Ed]
