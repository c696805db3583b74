# yaml-language-server: $schema=../../schema/pack.schema.json
id: deathburgh
name: Deathburgh
game: Deathburgh
source: The game's rules for maps and terrain. The count of pieces and their quotas come from elsewhere in the game.

features:
  - kind: obstacle
    name: Obstacle
    text: Small, and does not block sight. Crossing it costs 2 in of Movement.
    movement: obstacle
    effects: [{type: toll, amount: 2}]
    area: {form: box, aspect: 0.5, across: {min: 2, max: 4}, usual: {min: 3.2, max: 4}}
    rulings:
      - An obstacle is 2 to 4 in across.
      - Its cost comes on top of the distance, and a move cannot end on it.
    look: {fill: "#9c7a4f", ink: "#45311a", accent: "#d1a868", texture: crates}
  - kind: impassable
    name: Impassable terrain
    text: Blocks movement and sight. A model hidden behind it can spring an Ambush.
    movement: impassable
    sight: blocked
    effects: [{type: ambush}]
    area: {form: box, aspect: 0.75, across: {min: 4, max: 8}, usual: {min: 6.5, max: 8}, outsideZones: true}
    rulings: [It is 4 to 8 in across., It never stands in a deployment zone.]
    look: {fill: "#7a5a58", ink: "#2b1e20", texture: roof}
  - kind: difficult
    name: Difficult terrain
    text: >-
      A model that enters moves at most 2 in inside; one that starts there is not slowed. Gives Take Cover if taller
      than 1 in, or by agreement.
    movement: difficult
    effects: [{type: caps-move, amount: 2}, {type: take-cover, amount: 1}]
    area: {across: {min: 4, max: 8}, usual: {min: 6, max: 8}, height: {min: 0.5, max: 2}}
    rulings: [It is 4 to 8 in across.]
    look: {fill: "#87916c", ink: "#414a2e", accent: "#c3caa8", texture: reeds}

themes:
  - id: deathburgh
    name: Deathburgh
    text: A skirmish board of barricades, mud and ruined buildings. Players take turns until D6+4 pieces stand.
    quota: {dice: d6+4, features: [obstacle, impassable, difficult]}
    width: 36
    depth: 36
    zoneDepth: 3
    pace: null
    look: {fill: "#c9c5be", ink: "#aaa59c", texture: paving}
    rulings:
      - Pieces lie wholly on the board and do not overlap.
      - From six pieces up, the generator includes a difficult one.
      - A symmetric board has the count of pieces, less one if that is even, and one of them at the centre.
