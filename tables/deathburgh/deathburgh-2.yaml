# yaml-language-server: $schema=../../schema/pack.schema.json
id: deathburgh
name: Deathburgh
version: 2
game: Deathburgh
source: The game's rules for maps and terrain. The count of pieces and their quotas, the distances and the control points come from elsewhere in the game.

features:
  - kind: obstacle
    name: Obstacle
    alsoCalled: [wall, fence, barricade]
    text: Small, and does not block sight. Crossing it costs 2 in of Movement. No unbroken barrier is over 6 in.
    movement: obstacle
    effects: [{type: toll, amount: 2}, {type: tall, amount: 1}]
    area: {form: box, aspect: 0.5, across: {min: 2, max: 4}, usual: {min: 2.6, max: 4}, longestBarrier: 6, anySize: true}
    rulings:
      - The generator draws an obstacle 2 to 4 in across.
      - Obstacles less than 1 in apart form one unbroken barrier.
      - Its cost comes on top of the distance, and a move cannot end on it.
    look:
      fill: "#9c7a4f"
      ink: "#45311a"
      accent: "#d1a868"
      texture: crates
      paint:
        brush: earth
        colour: "#574b40"
        accent: "#6f5f4c"
        scatter:
          - {stamp: crate, colour: "#ab8350", across: 1.5, cover: 0.45}
          - {stamp: barrel, colour: "#96683c", across: 0.9, cover: 0.25}
          - {stamp: beam, colour: "#a67c4c", across: 1.3, cover: 0.3}
  - kind: impassable
    name: Impassable terrain
    alsoCalled: [building, house, tower]
    text: Blocks movement and sight. A model hidden behind it can spring an Ambush.
    movement: impassable
    sight: blocked
    effects: [{type: ambush}, {type: tall, amount: 4}]
    area: {form: box, aspect: 0.75, across: {min: 4, max: 8}, usual: {min: 5.5, max: 8}, anySize: true, outsideZones: true}
    rulings: [The generator draws it 4 to 8 in across., It never stands in a deployment zone.]
    look:
      fill: "#7a5a58"
      ink: "#2b1e20"
      texture: roof
      paint: {brush: tiles, colour: "#8f5148", accent: "#4f5238"}
  - kind: difficult
    name: Difficult terrain
    alsoCalled: [rubble]
    text: >-
      A model that enters moves at most 2 in inside; one that starts there is not slowed. Gives Take Cover if taller
      than 1 in, or by agreement. It stands at least 4 in from each zone.
    movement: difficult
    effects: [{type: caps-move, amount: 2}, {type: take-cover, amount: 1}]
    area:
      across: {min: 4, max: 8}
      usual: {min: 5, max: 8}
      anySize: true
      height: {min: 0.5, max: 2}
      spacing: {fromZones: 4}
    rulings: [The generator draws it 4 to 8 in across.]
    look:
      fill: "#87916c"
      ink: "#414a2e"
      accent: "#c3caa8"
      texture: reeds
      paint:
        brush: earth
        colour: "#5f5640"
        accent: "#4f6034"
        scatter:
          - {stamp: puddle, colour: "#667f80", accent: "#d0e2e0", across: 2.4, cover: 0.3}
          - {stamp: reeds, colour: "#8f9c54", accent: "#553518", across: 1.4, cover: 0.16}
          - {stamp: stones, colour: "#8a8578", across: 0.8, cover: 0.1}
          - {stamp: tuft, colour: "#6f7f40", accent: "#a9c862", across: 1.4, cover: 0.15}

themes:
  - id: deathburgh
    name: Deathburgh
    text: A skirmish board of barricades, mud and ruined buildings. Players take turns until D6+4 pieces stand.
    quota: {dice: d6+4, features: [obstacle, impassable, difficult]}
    width: 36
    depth: 36
    zoneDepth: 3
    wholeBoard: {mostImpassable: 0.2, neverParted: true, everyQuarter: true, zonesApart: 30}
    pace: null
    look:
      fill: "#c9c5be"
      ink: "#aaa59c"
      texture: paving
      paint:
        brush: earth
        colour: "#7a7166"
        accent: "#66502c"
        scatter:
          - {stamp: block, colour: "#8f887e", across: 3.2, cover: 0.9, atRim: true}
          - {stamp: cobbles, colour: "#9a948e", across: 9, cover: 0.75}
          - {stamp: stain, colour: "#4f5f38", across: 5, cover: 0.05}
          - {stamp: stones, colour: "#8f8980", across: 1.9, cover: 0.03}
          - {stamp: puddle, colour: "#6f7a7c", accent: "#d5e0e6", across: 1.8, cover: 0.004}
    rulings:
      - Pieces lie wholly on the board and do not overlap.
      - From six pieces up, the generator includes a difficult one.
      - The difficult one is left out where it would stand at the centre and too near a zone.
      - A symmetric board has the count of pieces, less one if that is even, and one of them at the centre.
      - The board is parted where a model 2 in wide cannot walk from zone to zone.
      - A quarter is empty where no piece reaches into it.
      - A board too small to keep its zones 30 in apart has zones 1 in deep.

scenarios:
  - id: control-points
    name: Control points
    text: >-
      After the terrain, players take turns to place D3+2 control points: one at the centre, one within 7 in of each
      zone, and all 7 to 20 in apart.
    width: 36
    depth: 36
    controlPoints: {dice: d3+2, across: 3, leastApart: 7, mostApart: 20, nearZone: 7, farFromZones: 13}
    rulings:
      - One roll sets the count. The source has each player roll, and does not say whose roll stands.
      - The 20 in are measured to the nearest other control point.
      - A control point lies wholly on the board, and clear of impassable ground.
      - The central one is placed first.
