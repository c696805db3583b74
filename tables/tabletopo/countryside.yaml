# yaml-language-server: $schema=../../schema/pack.schema.json
id: open-country
name: Open country
version: 2
source: Our own theme, and no game's rules.

features:
  - kind: hill
    name: Hill
    alsoCalled: [knoll, ridge, mound]
    text: High ground with gentle slopes. It blocks sight at ground level.
    raised: true
    effects: [{type: tall, amount: 3}]
    area: {across: {min: 7, max: 14}, usual: {min: 9, max: 13.5}, aspect: 0.72, anySize: true}
    rulings: &ours [This piece and its rules are our own.]
    look:
      fill: "#b9b56f"
      ink: "#75702f"
      texture: contours
      paint:
        brush: hill
        colour: "#7a9a48"
        accent: "#c2c76f"
        scatter:
          - {stamp: boulder, colour: "#a8a596", accent: "#8fa050", across: 0.9, cover: 0.012}
          - {stamp: tuft, colour: "#7f9a48", accent: "#a9c862", across: 1.4, cover: 0.12}
          - {stamp: flowers, colour: "#fff3c4", accent: "#f2b02f", across: 1.4, cover: 0.02}
  - kind: wood
    name: Wood
    alsoCalled: [forest, trees, woodland, copse, grove, orchard]
    text: Difficult ground and soft cover. It blocks sight through more than 2 in.
    movement: difficult
    cover: soft
    sight: screened
    sightDepth: 2
    effects: [{type: tall, amount: 5}]
    area: {usual: {min: 7.5, max: 12}, anySize: true}
    rulings: *ours
    look:
      fill: "#47793f"
      ink: "#234423"
      accent: "#6fa35a"
      texture: canopy
      paint:
        brush: grass
        colour: "#3f5c30"
        accent: "#62703a"
        scatter:
          - {stamp: tree, colour: "#478538", accent: "#c2dd62", across: 4, cover: 0.42}
          - {stamp: tree, colour: "#7f9a34", accent: "#e6dd66", across: 2.6, cover: 0.22}
          - {stamp: tree, colour: "#3a7340", accent: "#a3cc5c", across: 1.5, cover: 0.16}
  - kind: field
    name: Field
    alsoCalled: [crops, cornfield, wheatfield]
    text: Standing crops. Open ground that gives soft cover.
    cover: soft
    effects: [{type: tall, amount: 1}]
    area: {form: box, aspect: 0.65, usual: {min: 8.5, max: 12}, anySize: true, abuts: [wall, building]}
    rulings: *ours
    look:
      fill: "#dcc370"
      ink: "#94782b"
      accent: "#f3e4a6"
      texture: reeds
      paint: {brush: crops, colour: "#7a6238", accent: "#dcbb58"}
  - kind: building
    name: Farmhouse
    alsoCalled: [house, cottage, barn, farm, hut, tower, church, inn, mill, windmill, watchtower]
    text: Impassable, and blocks sight.
    movement: impassable
    sight: blocked
    effects: [{type: tall, amount: 3}]
    area:
      form: box
      aspect: 0.68
      across: {min: 5, max: 9}
      usual: {min: 6, max: 8.5}
      anySize: true
      abuts: [wall]
      spacing: {fromEdges: 2}
    rulings: *ours
    look:
      fill: "#ad6242"
      ink: "#4d2716"
      texture: roof
      paint: {brush: tiles, colour: "#b8623f", accent: "#7f7f3a"}
  - kind: ruin
    name: Ruin
    alsoCalled: [ruined building, ruined house, ruined tower, ruined church, ruined chapel]
    text: A roofless chapel or tower. Difficult ground and hard cover. One sees into and out of it, but not through it.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 3}]
    area:
      form: box
      aspect: 0.7
      usual: {min: 8, max: 11}
      anySize: true
      parts: [{features: [ruined-wall], layout: gapped}]
    rulings: *ours
    look:
      fill: "#b3ad9e"
      ink: "#625c4f"
      accent: "#d8d3c6"
      texture: paving
      paint:
        brush: paving
        colour: "#aaa595"
        accent: "#5a8a34"
        scatter:
          - {stamp: block, colour: "#bdb7a6", accent: "#6f7d4a", across: 1.4, cover: 0.07}
          - {stamp: stones, colour: "#bdb7a6", across: 1.3, cover: 0.12}
          - {stamp: fern, colour: "#4f8f3c", accent: "#a9d060", across: 1.3, cover: 0.05}
  - kind: wall
    name: Stone wall
    alsoCalled: [fence, hedge, hedgerow]
    text: A low wall, 8 in long. An obstacle that gives hard cover, and does not block sight.
    movement: obstacle
    cover: hard
    effects: [{type: tall, amount: 1}]
    area:
      form: box
      aspect: 0.15
      across: {min: 4, max: 9}
      anySize: true
      footprint: [[0, 0], [8, 0], [8, 1], [0, 1]]
      abuts: [wall]
    rulings: *ours
    look:
      fill: "#8e8a80"
      ink: "#3d3a33"
      accent: "#c4c0b5"
      texture: stones
      paint: {brush: masonry, colour: "#aba79a"}

  - kind: ruined-wall
    name: Ruined wall
    text: What still stands of an outer wall. It plays as the rest of its ruin.
    movement: difficult
    cover: hard
    sight: blockedThrough
    effects: [{type: tall, amount: 3}]
    fitting: {size: 0.5}
    look:
      fill: "#6f695d"
      ink: "#322e27"
      paint: {brush: masonry, colour: "#857f73"}

tables:
  - id: countryside
    name: Countryside
    text: Our own table of farmland.
    dice: 2d6
    entries:
      - {roll: 2-3, features: [ruin]}
      - {roll: 4, features: [field]}
      - {roll: 5, features: [building]}
      - {roll: 6, features: [hill]}
      - {roll: 7, features: [wood]}
      - {roll: 8, features: [wall]}
      - {roll: 9, features: [field]}
      - {roll: 10, features: [hill]}
      - {roll: 11, features: [wood]}
      - {roll: 12, features: [building]}

themes:
  - id: countryside
    name: Countryside
    text: Our own theme for any game of ranks and open fields. Hills, woods, fields, farmhouses, ruins and stone walls.
    table: countryside
    inchesPerRoll: 6
    counts:
      - {feature: hill, least: 1}
      - {feature: wood, least: 1}
    scenario: long-edges
    look:
      fill: "#b4c98a"
      ink: "#8fa966"
      texture: grass
      paint:
        brush: grass
        colour: "#7b9a4c"
        accent: "#c4bb62"
        scatter:
          - {stamp: tree, colour: "#478538", accent: "#c2dd62", across: 5, cover: 1, atRim: true}
          - {stamp: stain, colour: "#7f6a3f", across: 9, cover: 0.12}
          - {stamp: flowers, colour: "#fff8dc", accent: "#f2b02f", across: 2, cover: 0.02}
          - {stamp: flowers, colour: "#e8604f", accent: "#3a2a20", across: 1.6, cover: 0.004}
          - {stamp: stones, colour: "#a8a892", across: 1, cover: 0.004}
    rulings:
      - This theme and all its rules are our own.
      - The default board is 72 x 48 in, with one roll for each 6 in of the longest edge, rounded up.
      - Every board has a hill and a wood. The last rolls are rolled again until it does.
      - Pieces lie wholly on the board and do not overlap. Walls may abut fields, farmhouses and each other.
