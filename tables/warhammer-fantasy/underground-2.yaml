# yaml-language-server: $schema=../../schema/pack.schema.json
id: underground
name: Underground battlefields
version: 2
game: Warhammer Fantasy
source: The underground terrain tables. Costs of movement come from the game's main rules.

features:
  - kind: river
    name: River
    text: Joins two edges. Impassable except at a ford or bridge. A long one needs both players' consent and two crossings.
    movement: impassable
    line:
      width: {min: 3, max: 4}
      anyWidth: true
      ends: twoEdges
      winding: 0.7
      crossings: {features: [bridge, ford], least: 1, apart: 6, fromEnd: 2}
      long: {consent: true, crossings: [placer, opponent]}
    rulings:
      - The generator draws a river 3 to 4 in wide.
      - &long Length is measured along the centre line, and exactly half the longest edge is not long.
      - &spacing Two crossings lie at least 6 in apart, and none lies within 2 in of an end.
    look:
      fill: "#3f83b0"
      ink: "#1f4f73"
      accent: "#cfe8f5"
      texture: water
      paint:
        brush: water
        colour: "#134562"
        accent: "#4fa3ad"
        scatter:
          - {stamp: boulder, colour: "#8c8a86", across: 1, cover: 0.03, atRim: true}
          - {stamp: stones, colour: "#8f8c86", across: 0.8, cover: 0.035, atRim: true}
  - kind: lake
    name: Lake
    alsoCalled: [pond, pool]
    text: Impassable water.
    movement: impassable
    area: &patch {usual: {min: 6.5, max: 12}, anySize: true}
    look:
      fill: "#3f83b0"
      ink: "#1f4f73"
      accent: "#cfe8f5"
      texture: water
      paint:
        brush: water
        colour: "#113c5a"
        accent: "#4fa3ad"
        scatter:
          - {stamp: boulder, colour: "#8c8a86", across: 1.3, cover: 0.05, atRim: true}
          - {stamp: stones, colour: "#8f8c86", across: 0.8, cover: 0.049, atRim: true}
  - kind: stream
    name: Stream
    alsoCalled: [brook]
    text: Joins two edges. Difficult ground, with at most one ford or bridge.
    movement: difficult
    line:
      width: {min: 1, max: 2}
      anyWidth: true
      usualWidth: {min: 1.5, max: 2}
      ends: twoEdges
      endsAt: [waterfall]
      winding: 1
      crossings: {features: [bridge, ford], most: 1, usual: 0.7, apart: 6, fromEnd: 2}
    rulings: [The generator draws a stream 1 to 2 in wide., Its crossing lies at least 2 in from either end.]
    look:
      fill: "#7dbbd9"
      ink: "#3a7ba0"
      accent: "#eaf6fb"
      texture: water
      paint:
        brush: water
        colour: "#1c6480"
        accent: "#62b8b4"
        scatter:
          - {stamp: stones, colour: "#8f8c86", across: 0.8, cover: 0.07, atRim: true}
  - kind: torrent
    name: Raging torrent
    text: Joins two edges. Impassable except at a bridge or stepping stones. A long one has two crossings.
    movement: impassable
    line:
      width: {min: 3, max: 4}
      anyWidth: true
      ends: twoEdges
      winding: 0.7
      crossings: {features: [bridge, stepping-stones], least: 1, apart: 6, fromEnd: 2}
      long: {crossings: [placer, opponent]}
    rulings: [The generator draws a torrent 3 to 4 in wide., *long, *spacing]
    look:
      fill: "#2f7396"
      ink: "#17455e"
      accent: "#ffffff"
      texture: water
      paint:
        brush: water
        colour: "#1f6a8c"
        accent: "#b5e4e2"
        scatter:
          - {stamp: boulder, colour: "#77797c", across: 1.1, cover: 0.05}
          - {stamp: stones, colour: "#8f8c86", across: 0.8, cover: 0.035, atRim: true}
  - kind: waterfall
    name: Waterfall
    text: A basin up to 12 in across that gives hard cover. On a 1 or 2, a stream may leave it.
    movement: difficult
    cover: hard
    area: {form: circle, across: {min: 0, max: 12}, usual: {min: 6.5, max: 11}}
    rulings:
      - The basin is difficult ground.
      - The basin stands for one edge of its stream. The stream costs no roll, and the generator adds it.
    look:
      fill: "#6db0d2"
      ink: "#4a5d68"
      accent: "#ffffff"
      texture: bubbles
      paint:
        brush: falls
        colour: "#17577a"
        accent: "#5db8c0"
        scatter:
          - {stamp: boulder, colour: "#85868a", accent: "#5c8a62", across: 2.2, cover: 0.26, atRim: true}
          - {stamp: boulder, colour: "#85868a", accent: "#5c8a62", across: 1, cover: 0.08, atRim: true}
  - kind: chasm
    name: Chasm
    alsoCalled: [ravine, crevasse]
    text: Starts on an edge. Impassable except at a bridge. A long one needs consent, and the other player sites its bridge.
    movement: impassable
    line:
      width: {min: 2, max: 4}
      anyWidth: true
      usualWidth: {min: 2.8, max: 4}
      ends: oneEdge
      tapers: true
      winding: 0.5
      crossings: {features: [bridge], most: 1, usual: 0.8, apart: 6, fromEnd: 2}
      long: {consent: true, crossings: [opponent]}
    rulings: [The generator draws a chasm 2 to 4 in wide., A short chasm has no bridge or one., *long]
    look:
      fill: "#3a3238"
      ink: "#120f14"
      accent: "#7d7068"
      texture: depths
      paint: {brush: chasm}
  - kind: rock-wall
    name: Natural rock wall
    text: Impassable rock, 1 to 2 in thick. A long one needs both players' consent.
    movement: impassable
    sight: blocked
    effects: [{type: reaches-ceiling}]
    line: {width: {min: 1, max: 2}, usualWidth: {min: 1.6, max: 2}, winding: 0.5, long: {consent: true}}
    rulings: [A rock wall blocks sight., *long]
    look:
      fill: "#6b625b"
      ink: "#2e2925"
      accent: "#968b80"
      texture: hatch
      paint: {brush: ridge, colour: "#7f7a76", accent: "#5c7f62"}
  - kind: boulders
    name: Boulders
    alsoCalled: [rocks]
    text: Difficult ground that gives hard cover.
    movement: difficult
    cover: hard
    effects: [{type: tall, amount: 1}]
    area: *patch
    look:
      fill: "#a9a196"
      ink: "#4d4740"
      accent: "#d3cec6"
      texture: rocks
      paint:
        brush: earth
        colour: "#55504e"
        accent: "#6b6660"
        scatter:
          - {stamp: boulder, colour: "#a39d95", accent: "#7f9468", across: 3.4, cover: 0.5}
          - {stamp: boulder, colour: "#a39d95", accent: "#7f9468", across: 1.5, cover: 0.3}
          - {stamp: stones, colour: "#a39d95", across: 1.2, cover: 0.1}
  - kind: toadstools
    name: Gigantic toadstools
    alsoCalled: [mushrooms, fungi]
    text: "As woods: difficult ground that gives cover."
    movement: difficult
    cover: soft
    sight: screened
    sightDepth: 2
    effects: [{type: kills, trait: fanatic}, {type: tall, amount: 4}]
    area: *patch
    rulings:
      - &soft The cover is soft.
      - &woods Woods block sight through more than 2 in.
      - A Night Goblin Fanatic dies here, as on stalagmites.
    look:
      fill: "#9a86a8"
      ink: "#4e3a5e"
      accent: "#d9584a"
      texture: toadstools
      paint:
        brush: earth
        colour: "#443d58"
        accent: "#4f7f7a"
        scatter:
          - {stamp: toadstool, colour: "#b04a7e", accent: "#fbe6d4", across: 3.6, cover: 0.42}
          - {stamp: toadstool, colour: "#3f9c9a", accent: "#d5fff0", across: 1.7, cover: 0.24}
          - {stamp: toadstool, colour: "#d9964a", accent: "#fff0c8", across: 0.9, cover: 0.07}
          - {stamp: spores, colour: "#5ff0d0", accent: "#d5fff0", across: 2, cover: 0.1}
  - kind: stalagmites
    name: Stalagmites
    text: "As woods: difficult ground that gives cover. A Night Goblin Fanatic dies on them."
    movement: difficult
    cover: soft
    sight: screened
    sightDepth: 2
    effects: [{type: kills, trait: fanatic}, {type: tall, amount: 4}]
    area: *patch
    rulings: [*soft, *woods]
    look:
      fill: "#a8a58f"
      ink: "#55523f"
      accent: "#ece7d0"
      texture: spikes
      paint:
        brush: earth
        colour: "#574f4b"
        accent: "#857a6c"
        scatter:
          - {stamp: spike, colour: "#bdb09a", across: 4, cover: 0.36}
          - {stamp: spike, colour: "#bdb09a", across: 2, cover: 0.17}
          - {stamp: stones, colour: "#8d8474", across: 1, cover: 0.12}
  - kind: pillars
    name: Massive pillars
    text: Hard cover. Intact or broken, by choice; broken pillars are difficult ground.
    cover: hard
    area: {form: box, usual: {min: 9, max: 12}, anySize: true}
    variants:
      - {id: intact, name: Intact pillars, parts: [{features: [column], layout: scattered, least: 2, most: 6}]}
      - id: broken
        name: Broken pillars
        movement: difficult
        look:
          fill: "#b3ada3"
          ink: "#57524b"
          accent: "#e2ded6"
          texture: stones
          paint:
            brush: paving
            colour: "#938d82"
            accent: "#5a5546"
            scatter:
              - {stamp: drum, colour: "#d6cebb", accent: "#8a8a66", across: 3.6, cover: 0.26}
              - {stamp: block, colour: "#cbc3b0", accent: "#8a8a66", across: 1.4, cover: 0.13}
              - {stamp: stones, colour: "#cbc3b0", across: 1.3, cover: 0.16}
    rulings: ["Intact pillars are 2 to 6 columns, each impassable and blocking sight. The floor between them is open."]
    look:
      fill: "#c2bdb4"
      ink: "#7b756c"
      texture: paving
      paint:
        brush: paving
        colour: "#aaa497"
        accent: "#6f6a58"
        scatter:
          - {stamp: stones, colour: "#b5ae9f", across: 1, cover: 0.03}
  - kind: low-hill
    name: Low hill
    text: High ground with gentle slopes.
    raised: true
    effects: [{type: tall, amount: 1}]
    area: *patch
    rulings: [A low hill is open ground., &hills Hills block sight at ground level.]
    look:
      fill: "#c4a877"
      ink: "#85693a"
      texture: contours
      paint:
        brush: crag
        scatter:
          - {stamp: stones, colour: "#a09c94", across: 1, cover: 0.04}
  - kind: plateau
    name: Plateau
    text: Flat high ground. Each side is steep (difficult) or sheer (impassable).
    raised: true
    effects: [{type: tall, amount: 3}]
    area:
      usual: {min: 9, max: 12}
      anySize: true
      parts: [{features: [steep-side, sheer-side], layout: sides, least: 1}]
    rulings: [At least one side is steep., *hills]
    look:
      fill: "#cfb48a"
      ink: "#6e5632"
      paint:
        brush: mesa
        scatter:
          - {stamp: stones, colour: "#a09c94", across: 1.2, cover: 0.04}
  - kind: ruin
    name: Ruin
    alsoCalled: [ruined building, ruined house, ruined tower]
    text: A walled area with a gap in every side. The wall is an obstacle.
    area:
      form: box
      usual: {min: 8.5, max: 12}
      anySize: true
      parts: [{features: [ruined-wall], layout: gapped, least: 1}]
    rulings: [The ground inside is open., A gap is at least 1 in wide.]
    look:
      fill: "#bdb4a5"
      ink: "#877d6d"
      texture: paving
      paint:
        brush: paving
        colour: "#a59c8c"
        accent: "#5f7152"
        scatter:
          - {stamp: block, colour: "#b9b09e", accent: "#6f7d4a", across: 1.4, cover: 0.07}
          - {stamp: stones, colour: "#b9b09e", across: 1.3, cover: 0.12}
  - kind: side-passage
    name: Side passage
    text: A narrow branch off the hall, with impassable walls.
    area:
      form: box
      aspect: 0.45
      usual: {min: 9, max: 12}
      anySize: true
      againstEdge: true
      parts: &room
        - {features: [chamber-wall], layout: enclosing, least: 1}
        - {features: [doorway, door], layout: entrance, least: 1, most: 1}
    rulings: &side [It stands against an edge., It has one opening that faces the board. A door is optional.]
    look:
      fill: "#aaa090"
      ink: "#756b5b"
      texture: paving
      paint:
        brush: paving
        colour: "#a0957f"
        accent: "#62553f"
        scatter:
          - {stamp: stones, colour: "#a89e8a", across: 1, cover: 0.05}
  - kind: side-chamber
    name: Side chamber
    text: A room off the hall, with impassable walls.
    area: {form: box, usual: {min: 9, max: 12}, anySize: true, againstEdge: true, parts: *room}
    rulings: *side
    look:
      fill: "#aaa090"
      ink: "#756b5b"
      texture: paving
      paint:
        brush: paving
        colour: "#a0957f"
        accent: "#62553f"
        scatter:
          - {stamp: barrel, colour: "#96683c", across: 1.1, cover: 0.02, atRim: true}
          - {stamp: stones, colour: "#a89e8a", across: 1, cover: 0.05}
  - kind: abandoned-mine
    name: Abandoned mine
    text: An impassable opening amid debris, which is difficult ground.
    movement: difficult
    area:
      usual: {min: 7.5, max: 12}
      anySize: true
      parts: [{features: [mine-opening], layout: scattered, least: 1, most: 1}]
    look:
      fill: "#a58f72"
      ink: "#54432d"
      accent: "#c9a36b"
      texture: crates
      paint:
        brush: earth
        colour: "#6a5a49"
        accent: "#94744a"
        scatter:
          - {stamp: beam, colour: "#a67c4c", across: 2.8, cover: 0.14}
          - {stamp: crate, colour: "#ab8350", across: 1.5, cover: 0.06}
          - {stamp: barrel, colour: "#96683c", across: 1.1, cover: 0.04}
          - {stamp: boulder, colour: "#8f877c", across: 1.3, cover: 0.1}
          - {stamp: stones, colour: "#8f877c", across: 1.2, cover: 0.22}
  - kind: scree
    name: Scree
    alsoCalled: [rubble]
    text: Loose stones. Difficult ground.
    movement: difficult
    area: *patch
    look:
      fill: "#b5ada0"
      ink: "#6a6256"
      texture: scree
      paint:
        brush: earth
        colour: "#6d675f"
        accent: "#948a7a"
        scatter:
          - {stamp: boulder, colour: "#aaa396", across: 1, cover: 0.1}
          - {stamp: stones, colour: "#aaa396", across: 2.2, cover: 0.9}
          - {stamp: stones, colour: "#aaa396", across: 1.1, cover: 0.2}
  - kind: bones
    name: Heap of bones
    text: Difficult ground.
    movement: difficult
    area: *patch
    look:
      fill: "#a3957a"
      ink: "#5d523d"
      accent: "#f5efdc"
      texture: bones
      paint:
        brush: earth
        colour: "#5c5044"
        accent: "#7f6c52"
        scatter:
          - {stamp: ribs, colour: "#e9dfc4", across: 4, cover: 0.17}
          - {stamp: skull, colour: "#efe6cd", across: 1.2, cover: 0.09}
          - {stamp: bone, colour: "#e2d6b8", across: 1.7, cover: 0.3}
  - kind: ruined-road
    name: Ruined road
    text: Broken flagstones. Difficult ground.
    movement: difficult
    line: {width: {min: 4, max: 4}, anyWidth: true, winding: 0.1}
    rulings: [The generator draws a strip 4 in wide.]
    look:
      fill: "#a7a39c"
      ink: "#5f5b55"
      texture: paving
      paint:
        brush: paving
        colour: "#a49f96"
        accent: "#5f584a"
        scatter:
          - {stamp: block, colour: "#a49f96", accent: "#6f7d4a", across: 1.4, cover: 0.056}
          - {stamp: stones, colour: "#a49f96", across: 1.3, cover: 0.096}

  - kind: bridge
    name: Bridge
    text: Open ground over a river, stream or chasm.
    fitting: {size: 3}
    rulings: [&wide A crossing is 3 in wide.]
    look:
      fill: "#c69c62"
      ink: "#5a3e1c"
      texture: planks
      paint: {brush: bridge, colour: "#a87c4c"}
  - kind: ford
    name: Ford
    text: Shallows that can be waded, as difficult ground.
    movement: difficult
    fitting: {size: 3}
    rulings: [*wide]
    look:
      fill: "#c3dde2"
      ink: "#6f8f98"
      texture: scree
      paint:
        brush: shallows
        colour: "#8fc4ba"
        accent: "#c9bf9f"
        scatter:
          - {stamp: boulder, colour: "#b5ad9a", across: 0.7, cover: 0.16}
  - kind: stepping-stones
    name: Stepping stones
    text: Boulders by which troops can jump a torrent.
    movement: difficult
    fitting: {size: 3}
    rulings: [*wide, "Stepping stones are difficult ground, as a ford is."]
    look:
      fill: "#8fbbd0"
      ink: "#3e3b37"
      accent: "#c9c4bb"
      texture: stones
      paint:
        brush: shallows
        colour: "#5aa3b5"
        accent: "#8fb9bd"
        scatter:
          - {stamp: boulder, colour: "#b0aca2", across: 1.5, cover: 0.6}
  - kind: column
    name: Column
    text: Impassable, and blocks sight.
    movement: impassable
    cover: hard
    sight: blocked
    effects: [{type: reaches-ceiling}]
    fitting: {size: 1.6, round: true}
    look:
      fill: "#ece8e0"
      ink: "#3f3b36"
      paint: {brush: column, colour: "#d9d1bd"}
  - kind: steep-side
    name: Steep side
    text: Difficult ground.
    movement: difficult
    raised: true
    fitting: {size: 1}
    look:
      fill: "#b39463"
      ink: "#6e5632"
      texture: scree
      paint:
        brush: slope
        scatter:
          - {stamp: stones, colour: "#aaa396", across: 0.9, cover: 0.25}
  - kind: sheer-side
    name: Sheer side
    text: Impassable.
    movement: impassable
    raised: true
    fitting: {size: 1}
    look:
      fill: "#4f3e27"
      ink: "#2a2013"
      accent: "#a08a63"
      texture: hatch
      paint: {brush: cliff}
  - kind: ruined-wall
    name: Ruined wall
    text: An obstacle.
    movement: obstacle
    effects: [{type: tall, amount: 1}]
    fitting: {size: 0.5}
    look:
      fill: "#7b7266"
      ink: "#37322b"
      paint: {brush: masonry, colour: "#c2b9a6"}
  - kind: chamber-wall
    name: Chamber wall
    text: Impassable.
    movement: impassable
    sight: blocked
    effects: [{type: reaches-ceiling}]
    fitting: {size: 0.6}
    rulings: [The wall blocks sight.]
    look:
      fill: "#4a443d"
      ink: "#211d19"
      paint: {brush: masonry, colour: "#66605a"}
  - kind: doorway
    name: Doorway
    text: An open way in.
    fitting: {size: 0.6}
    look:
      fill: "#d8cfbd"
      ink: "#9a907e"
      paint: {brush: paving, colour: "#cbc0a8"}
  - kind: door
    name: Door
    text: A way in.
    sight: blocked
    effects: [{type: reaches-ceiling}]
    fitting: {size: 0.6}
    rulings: ["A door blocks sight, and does not hinder movement."]
    look:
      fill: "#b07d3c"
      ink: "#4d3413"
      paint: {brush: boards, colour: "#a8713a"}
  - kind: mine-opening
    name: Mine opening
    text: Impassable.
    movement: impassable
    fitting: {size: 3, round: true}
    look:
      fill: "#1d181b"
      ink: "#6b4f2a"
      paint: {brush: shaft, colour: "#6f6358", accent: "#a67c4c"}

tables:
  - id: fungal-forest
    name: Fungal Forest
    text: Caverns overrun by giant fungi.
    dice: 2d6
    entries:
      - {roll: 2, name: River or lake, features: [river, lake]}
      - {roll: 3, features: [stream]}
      - {roll: 4, features: [boulders]}
      - {roll: 5, features: [toadstools]}
      - {roll: 6, features: [stalagmites]}
      - {roll: 7, features: [low-hill]}
      - {roll: 8, features: [chasm]}
      - {roll: 9, features: [scree]}
      - {roll: 10, features: [ruin]}
      - {roll: 11, features: [bones]}
      - {roll: 12, features: [plateau]}
  - id: underway
    name: The Underway
    text: A wrecked stretch of the Dwarfs' great tunnel road.
    dice: 2d6
    entries:
      - {roll: 2, features: [torrent]}
      - roll: 3
        features: [waterfall]
        followUps: [{id: stream, dice: d6, when: 1-2, adds: stream}]
      - {roll: 4, features: [stream]}
      - {roll: 5, features: [boulders]}
      - {roll: 6-7, features: [pillars]}
      - {roll: 8, features: [stalagmites]}
      - {roll: 9, features: [chasm]}
      - {roll: 10, features: [scree]}
      - {roll: 11, name: Side passage or chamber, features: [side-passage, side-chamber]}
      - {roll: 12, features: [abandoned-mine]}
  - id: lost-dwarf-realm
    name: Lost Dwarf Realm
    text: A fallen hold, with its pillars, mines and roads.
    dice: 2d6
    entries:
      - {roll: 2, name: River or lake, features: [river, lake]}
      - {roll: 3, features: [stream]}
      - {roll: 4, features: [boulders]}
      - {roll: 5, features: [pillars]}
      - {roll: 6, features: [stalagmites]}
      - {roll: 7, features: [low-hill]}
      - {roll: 8, features: [chasm]}
      - {roll: 9, features: [scree]}
      - {roll: 10, features: [ruin]}
      - {roll: 11, features: [abandoned-mine]}
      - {roll: 12, features: [ruined-road]}
  - id: living-cavern
    name: Living Cavern
    text: A wet, natural cave.
    dice: 2d6
    entries:
      - {roll: 2, name: River or lake, features: [river, lake]}
      - {roll: 3, features: [stream]}
      - {roll: 4, features: [boulders]}
      - {roll: 5, features: [rock-wall]}
      - {roll: 6, features: [stalagmites]}
      - {roll: 7, features: [low-hill]}
      - {roll: 8, features: [chasm]}
      - {roll: 9, features: [scree]}
      - {roll: 10, features: [bones]}
      - {roll: 11, features: [plateau]}
      - {roll: 12, features: [ruin]}
  - id: dead-cavern
    name: Dead Cavern
    text: A natural cave that has dried out, so that chasms stand where water was.
    variantOf: living-cavern
    entries:
      - {roll: 2-3, features: [chasm]}

themes:
  - id: fungal-forest
    name: Fungal Forest
    text: Toadstools, stalagmites and chasms on a slimy floor.
    table: fungal-forest
    look:
      fill: "#cfccb4"
      ink: "#a3a283"
      texture: scree
      paint:
        brush: cavern
        colour: "#83858b"
        accent: "#4a9a7c"
        scatter:
          - {stamp: stones, colour: "#96979a", across: 1.9, cover: 0.03}
          - {stamp: spores, colour: "#6ff5d2", accent: "#e0fff4", across: 4.6, cover: 0.05}
          - {stamp: spores, colour: "#e58ad6", accent: "#ffe6fa", across: 3.4, cover: 0.012}
    rulings: &cavern
      - The default board is 72 x 48 in, with one roll for each 9 in of the longest edge, rounded up. Players alternate.
      - Pieces lie wholly on the board and do not overlap. An area with no size in the source may have any; the generator draws 6 to 12 in across.
      - Zones run along the long edges, 12 in deep or a quarter of the short edge if that is less.
      - When consent for a long piece is refused, the roll stands and the player places a short piece.
      - Very difficult ground quarters speed.
  - id: underway
    name: The Underway
    text: Pillared halls, side chambers and falling water.
    table: underway
    look:
      fill: "#d8d3ca"
      ink: "#b0a99d"
      texture: scree
      paint:
        brush: cavern
        colour: "#928777"
        accent: "#a87a48"
        scatter:
          - {stamp: flagstones, colour: "#9e9585", across: 11, cover: 0.2}
          - {stamp: stones, colour: "#a39a8a", across: 1.9, cover: 0.03}
    rulings: *cavern
  - id: lost-dwarf-realm
    name: Lost Dwarf Realm
    text: Ruins, mines and broken roads.
    table: lost-dwarf-realm
    look:
      fill: "#dbd1be"
      ink: "#b3a78f"
      texture: scree
      paint:
        brush: cavern
        colour: "#8c8583"
        accent: "#b3924c"
        scatter:
          - {stamp: flagstones, colour: "#a39c98", across: 9, cover: 0.12}
          - {stamp: stones, colour: "#a09a96", across: 1.9, cover: 0.03}
    rulings: *cavern
  - id: living-cavern
    name: Living Cavern
    text: Rock walls, streams and stalagmites.
    table: living-cavern
    look:
      fill: "#cbd0c6"
      ink: "#9fa79a"
      texture: scree
      paint:
        brush: cavern
        colour: "#7f8b8b"
        accent: "#4f8a5c"
        scatter:
          - {stamp: puddle, colour: "#6f8f96", accent: "#d5f0f0", across: 2, cover: 0.005}
          - {stamp: stones, colour: "#959e9c", across: 1.9, cover: 0.03}
          - {stamp: spores, colour: "#8fd8ff", accent: "#ecfaff", across: 3, cover: 0.01}
    rulings: *cavern
  - id: dead-cavern
    name: Dead Cavern
    text: Dry rock, split by chasms.
    table: dead-cavern
    look:
      fill: "#e0d3b8"
      ink: "#b9a984"
      texture: scree
      paint:
        brush: cavern
        colour: "#ab9a7f"
        accent: "#b56f44"
        scatter:
          - {stamp: stones, colour: "#b3a388", across: 1.9, cover: 0.03}
          - {stamp: bone, colour: "#d9ccb0", across: 1, cover: 0.0015}
    rulings: *cavern
