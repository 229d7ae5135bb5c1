# An invented game.
version: 1
board: [seer, villager, villager, villager, villager, werewolf, werewolf]
players: [Ann, Bo, Cy, Di, Ed, Flo, Gus]
ends: parity
events:
  - killed: Gus
  - Bo claims: seer
  - Bo reports: {Ed: werewolf}
  - Ed claims: seer
  - Ed reports: {Bo: werewolf}
  - Flo trusts: Ed
  - Ann votes: Ed
  - Bo votes: Ed
