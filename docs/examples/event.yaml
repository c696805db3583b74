name: Winter Open
tables: 4
mode: same-map
rounds:
  - theme: jungle
  - {theme: fungal-forest, width: 60, depth: 44}
  - theme: warlord-terrain
stock: {low-hill: 8, chasm: 4, river: 0}
beaconSource:
  source: The main numbers of Saturday's national lottery
  time: 2031-01-04 20:00 UTC
  spelling: numbers
