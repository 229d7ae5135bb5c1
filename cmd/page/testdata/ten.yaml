board: avalon
players: [Ann, Bo, Cy, Di, Ed, Flo, Gus, Hal, Ida, Jo]
events:
  - Ann proposes: Ann, Bo, Cy
  - reject: Di, Flo
  - fails: 0
  - Bo proposes: Ann, Bo, Cy, Di
  - approve: Bo, Di
  - Cy proposes: Ann, Cy, Ed, Gus
  - reject: Hal, Jo, Bo
  - fails: 1
  - Bo accuses: Gus
  - Di claims: percival
  - Di proposes: Ann, Bo, Di, Hal
  - reject: Gus, Ed
  - fails: 0
  - Ed proposes: Ann, Bo, Di, Hal, Ed
  - reject: Gus, Ida
  - fails: 2
  - Flo proposes: Ann, Bo, Flo, Ida, Jo
  - reject: Gus
