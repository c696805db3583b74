# yaml-language-server: $schema=../../schema/pack.schema.json
id: jungle
name: Jungle battlefields
version: 2
game: Warhammer 40,000
source: The jungle terrain generator and its rules for trails.

features:
  - kind: dangerous-terrain
    name: Dangerous terrain
    alsoCalled: [swamp, bog]
    text: A Deathworld hazard up to 12 in across. Its effects are in the game's rulebook.
    movement: unspecified
    sight: unspecified
    effects: [{type: unspecified, text: the effects of Deathworld hazards}]
    area: {across: {min: 0, max: 12}, usual: {min: 6, max: 12}}
    variants:
      - id: marshes
        name: Marshes
        look:
          fill: "#7f9a7a"
          ink: "#33503a"
          accent: "#c9dcc0"
          texture: reeds
          paint:
            brush: water
            colour: "#33574a"
            accent: "#7f9a62"
            scatter:
              - {stamp: puddle, colour: "#62803c", accent: "#9ab85a", across: 2.6, cover: 0.16}
              - {stamp: reeds, colour: "#8fb04c", accent: "#6b4020", across: 2, cover: 0.22}
              - {stamp: lily, colour: "#62a84c", accent: "#ffd9e8", across: 1.5, cover: 0.14}
      - id: thermotropic-vines
        name: Thermotropic vines
        look:
          fill: "#8a5a3c"
          ink: "#47240f"
          accent: "#f0a050"
          texture: fronds
          paint:
            brush: earth
            colour: "#4a3026"
            accent: "#b0501f"
            scatter:
              - {stamp: vine, colour: "#e8702a", accent: "#b02f22", across: 4.4, cover: 0.5}
              - {stamp: spores, colour: "#ffa040", accent: "#fff0b0", across: 2, cover: 0.15}
      - id: venus-mantrap
        name: Venus mantrap
        look:
          fill: "#9c5560"
          ink: "#4d1f2b"
          accent: "#f0b9a0"
          texture: fronds
          paint:
            brush: earth
            colour: "#45482a"
            accent: "#6b3a34"
            scatter:
              - {stamp: maw, colour: "#6fa838", accent: "#d13c50", across: 4, cover: 0.45}
              - {stamp: maw, colour: "#6fa838", accent: "#d13c50", across: 1.8, cover: 0.15}
              - {stamp: bone, colour: "#e2d6b8", across: 1.2, cover: 0.06}
      - id: spitting-cactus
        name: Spitting cactus
        look:
          fill: "#b9a866"
          ink: "#3f5a24"
          accent: "#8fc152"
          texture: spikes
          paint:
            brush: sand
            colour: "#bba268"
            accent: "#a07c48"
            scatter:
              - {stamp: cactus, colour: "#5f9e4c", accent: "#f25f8f", across: 2.6, cover: 0.3}
              - {stamp: cactus, colour: "#7fae4c", accent: "#ffd24a", across: 1.1, cover: 0.1}
              - {stamp: stones, colour: "#b59f78", across: 1, cover: 0.08}
      - id: strangle-vines
        name: Strangle vines
        look:
          fill: "#5e6a58"
          ink: "#252d22"
          accent: "#b9a2d0"
          texture: fronds
          paint:
            brush: earth
            colour: "#2f3328"
            accent: "#4a3f58"
            scatter:
              - {stamp: vine, colour: "#8a68a3", accent: "#5f9444", across: 4.6, cover: 0.55}
              - {stamp: skull, colour: "#e2d6b8", across: 0.9, cover: 0.02}
              - {stamp: vine, colour: "#6f8a4a", accent: "#3f6f38", across: 2, cover: 0.2}
      - id: carnivore-lair
        name: Carnivore lair
        look:
          fill: "#8a6a4d"
          ink: "#42301e"
          accent: "#f5efdc"
          texture: bones
          paint:
            brush: earth
            colour: "#6b4f38"
            accent: "#7f231c"
            scatter:
              - {stamp: ribs, colour: "#e9dfc4", across: 4.2, cover: 0.14}
              - {stamp: boulder, colour: "#857a6b", accent: "#5f8a3c", across: 2.4, cover: 0.2, atRim: true}
              - {stamp: skull, colour: "#efe6cd", across: 1.1, cover: 0.05}
              - {stamp: bone, colour: "#e2d6b8", across: 1.5, cover: 0.16}
      - id: boiling-mud
        name: Boiling mud
        look:
          fill: "#96683f"
          ink: "#4d3018"
          accent: "#dcb488"
          texture: bubbles
          paint:
            brush: water
            colour: "#7a4a28"
            accent: "#b5854f"
            scatter:
              - {stamp: bubble, colour: "#a3703f", accent: "#f0d5a8", across: 2.2, cover: 0.3}
              - {stamp: puff, colour: "#e6dccf", accent: "#ffffff", across: 2.4, cover: 0.05}
              - {stamp: stones, colour: "#7f6648", across: 0.8, cover: 0.07, atRim: true}
      - id: tar-pits
        name: Tar pits
        look:
          fill: "#38322f"
          ink: "#14100e"
          accent: "#8d837c"
          texture: bubbles
          paint:
            brush: water
            colour: "#121016"
            accent: "#453d42"
            scatter:
              - {stamp: bubble, colour: "#2b2830", accent: "#a39fb8", across: 2, cover: 0.18}
              - {stamp: ribs, colour: "#cfc4a8", across: 2.8, cover: 0.04}
              - {stamp: stones, colour: "#5f574f", across: 0.8, cover: 0.07, atRim: true}
    look:
      fill: "#9c5560"
      ink: "#4d1f2b"
      accent: "#f0b9a0"
      texture: fronds
      paint:
        brush: earth
        colour: "#4f3238"
        accent: "#8a3f48"
        scatter:
          - {stamp: fern, colour: "#b04a5a", accent: "#f0b9a0", across: 3.4, cover: 0.5}
  - kind: settlement
    name: Settlement
    alsoCalled: [village]
    text: Two to four buildings, with up to 12 in of adjoining wall or fence. D3 trails leave it.
    area:
      form: oval
      aspect: 0.92
      usual: {min: 10.5, max: 12}
      anySize: true
      parts:
        - {features: [building], layout: scattered, least: 2, most: 4}
        - {features: [wall], layout: adjoining, length: 12}
    rulings: ["The ground between a settlement's buildings is open."]
    look:
      fill: "#d5bf8f"
      ink: "#86703f"
      texture: scree
      paint:
        brush: earth
        colour: "#a8936a"
        accent: "#8f7a48"
        scatter:
          - {stamp: barrel, colour: "#96683c", across: 0.8, cover: 0.008}
          - {stamp: crate, colour: "#ab8350", across: 1, cover: 0.01}
          - {stamp: tuft, colour: "#5f8a3c", accent: "#a9c862", across: 1.4, cover: 0.1, atRim: true}
          - {stamp: stones, colour: "#b5a585", across: 0.9, cover: 0.04}
  - kind: stream
    name: Stream
    alsoCalled: [river, brook]
    text: Joins two edges, with at least one ford. A trail leaves each bank of a ford.
    movement: difficult
    line:
      width: {min: 1, max: 2}
      anyWidth: true
      usualWidth: {min: 1.6, max: 2}
      ends: twoEdges
      winding: 1
      crossings: {features: [ford], least: 1, trails: true}
    rulings: ["A stream is drawn 1 to 2 in wide, and is difficult ground away from its fords.", The generator makes one ford.]
    look:
      fill: "#62aed0"
      ink: "#255f80"
      accent: "#eaf6fb"
      texture: water
      paint:
        brush: water
        colour: "#1a6580"
        accent: "#5fb8a8"
        scatter:
          - {stamp: stones, colour: "#9a9480", across: 0.8, cover: 0.049, atRim: true}
  - kind: clearing
    name: Clearing
    text: Open ground 12 in across. D3 trails leave it.
    area: {form: circle, across: {min: 12, max: 12}, round: true}
    look:
      fill: "#bfd389"
      ink: "#6f8f3f"
      texture: grass
      paint:
        brush: grass
        colour: "#7ba046"
        accent: "#bcc866"
        scatter:
          - {stamp: fern, colour: "#4f8f3c", accent: "#a9d060", across: 1.5, cover: 0.04, atRim: true}
          - {stamp: flowers, colour: "#fff3c4", accent: "#f2b02f", across: 1.6, cover: 0.04}
          - {stamp: flowers, colour: "#f08ab0", accent: "#fff3c4", across: 1.3, cover: 0.015}
  - kind: cleared-ground
    name: Cleared ground
    text: In place of a clearing, 6 in of open ground all round a settlement that already stands.
    band: {around: [settlement], width: 6}
    trailsCross: true
    rulings:
      - The band is cut at the board's edge, and other pieces may stand on it.
      - A settlement can be cleared round once, and the band owes no trails.
    look:
      fill: "#cbd596"
      ink: "#7f9350"
      texture: grass
      paint:
        brush: grass
        colour: "#8fa552"
        accent: "#c4b872"
        scatter:
          - {stamp: fern, colour: "#5f943c", accent: "#b5d468", across: 1.2, cover: 0.012}
          - {stamp: stones, colour: "#a39c80", across: 1, cover: 0.02}
  - kind: hill
    name: Jungle hill
    text: High ground that stays jungle.
    raised: true
    overgrown: true
    trailsCross: true
    effects: [{type: unspecified, text: the rules for hills in jungle}, {type: tall, amount: 3}]
    area: {usual: {min: 7, max: 12}, anySize: true}
    rulings: [&hills Hills block sight at ground level.]
    look:
      fill: "#6d9a48"
      ink: "#d3e6a3"
      texture: contours
      paint:
        brush: hill
        colour: "#6b8a3c"
        accent: "#c2c96a"
        scatter:
          - {stamp: palm, colour: "#3f8f3c", accent: "#bfe06a", across: 3.2, cover: 0.08}
          - {stamp: tree, colour: "#357538", accent: "#a9d060", across: 2.2, cover: 0.07}
          - {stamp: fern, colour: "#357538", accent: "#a9d060", across: 1.3, cover: 0.05}
  - kind: barren-hill
    name: Barren hill
    text: High ground with no jungle on it.
    raised: true
    effects: [{type: unspecified, text: the rules for hills in jungle}, {type: tall, amount: 3}]
    area: {usual: {min: 7, max: 12}, anySize: true}
    rulings: [*hills]
    look:
      fill: "#cdae78"
      ink: "#85693a"
      texture: contours
      paint:
        brush: crag
        colour: "#ab8f66"
        accent: "#8f9a4a"
        scatter:
          - {stamp: boulder, colour: "#ab9878", across: 1, cover: 0.025}
          - {stamp: stones, colour: "#ab9878", across: 1, cover: 0.05}
          - {stamp: tuft, colour: "#5f8a3c", accent: "#a9c862", across: 1.4, cover: 0.05, atRim: true}
  - kind: road
    name: Road
    text: About 4 in wide, from an edge to another edge, a settlement or a clearing. It crosses by bridge or ford.
    trailsCross: true
    line:
      width: {min: 3, max: 5}
      usualWidth: {min: 4, max: 4}
      anyWidth: true
      ends: twoEdges
      endsAt: [settlement, clearing]
      winding: 0.25
      bridges: [bridge, ford]
    rulings:
      - The generator draws a road 4 in wide.
      - A stream or ravine may cross a road that was there first. It lists that crossing, which is safe and owes no trails.
    look:
      fill: "#c9b08a"
      ink: "#77603b"
      texture: scree
      paint:
        brush: track
        colour: "#a88f66"
        accent: "#6f8a3c"
        scatter:
          - {stamp: stones, colour: "#b5a585", across: 0.9, cover: 0.03}
          - {stamp: tuft, colour: "#5f8a3c", accent: "#a9c862", across: 1.4, cover: 0.05, atRim: true}
  - kind: ravine
    name: Ravine
    alsoCalled: [chasm, gorge]
    text: Starts on an edge, 12 to 24 in long. Impassable but for a fallen tree halfway, with a trail from each side.
    movement: impassable
    line:
      width: {min: 1, max: 6}
      usualWidth: {min: 2.5, max: 4.5}
      length: {min: 12, max: 24}
      ends: oneEdge
      tapers: true
      winding: 0.4
      crossings: {features: [fallen-tree], least: 1, most: 1, midpoint: true, trails: true}
    look:
      fill: "#43352b"
      ink: "#16100c"
      accent: "#8a7358"
      texture: depths
      paint: {brush: chasm, colour: "#9a7d5a"}
  - kind: overgrown-ruins
    name: Overgrown ruins
    text: Difficult ground, with up to 12 in of adjoining wall.
    movement: difficult
    area:
      usual: {min: 7.5, max: 12}
      anySize: true
      parts: [{features: [wall], layout: adjoining, length: 12}]
    look:
      fill: "#a3ab8e"
      ink: "#4f5943"
      accent: "#d5d6c8"
      texture: stones
      paint:
        brush: paving
        colour: "#939679"
        accent: "#3f7a2a"
        scatter:
          - {stamp: drum, colour: "#c4c4ab", accent: "#5f9438", across: 3, cover: 0.08}
          - {stamp: vine, colour: "#4f7a34", accent: "#7fb548", across: 3.2, cover: 0.14}
          - {stamp: block, colour: "#b9baa0", accent: "#5f9438", across: 1.4, cover: 0.12}
          - {stamp: fern, colour: "#4f9a3c", accent: "#bfe06a", across: 1.8, cover: 0.12}

  - kind: jungle
    name: Jungle
    text: All that is not a feature or a trail. It should cover 50% to 90% of the board.
    movement: unspecified
    sight: screened
    fitting: {}
    look:
      fill: "#2f5d34"
      ink: "#1f4426"
      accent: "#4a8146"
      texture: canopy
      paint:
        brush: canopy
        colour: "#35753a"
        accent: "#b9d95c"
        scatter:
          - {stamp: palm, colour: "#4f9c40", accent: "#cbe872", across: 4.6, cover: 0.08}
          - {stamp: flowers, colour: "#ff8f6b", accent: "#ffe9a0", across: 1.6, cover: 0.008}
  - kind: trail
    name: Trail
    text: Open ground, 2 in wide and 12 to 36 in long. Sight runs along it, but not down into it from a hill.
    effects: [{type: canopy}]
    fitting: {size: 2}
    rulings:
      - A trail may bend. It is measured along its centre line, from its source's rim or bank to first contact with its end.
      - The trails of one feature end at different places. Each edge, feature and trail is one place.
      - No trail returns to its source or ends on another trail of that source.
      - A trail may cross a road, a trail, a jungle hill or cleared ground, and water or a ravine only at a crossing.
      - A trail may cross another, but does not run on it for more than 6 in.
      - Its centre line keeps 1 in from every other feature.
      - Where no legal trail is found, first its length gives way, then it may repeat a destination, then it is waived.
    look:
      fill: "#dcc896"
      ink: "#8a7444"
      paint: {brush: track, colour: "#a88f66", accent: "#62823a"}
  - kind: ford
    name: Ford
    text: Open ground.
    fitting: {size: 3}
    rulings: [&wide A crossing is 3 in wide.]
    look:
      fill: "#cfe0d6"
      ink: "#6f8f98"
      texture: scree
      paint:
        brush: shallows
        colour: "#93c4b0"
        accent: "#cbbd98"
        scatter:
          - {stamp: boulder, colour: "#b5ad9a", across: 0.7, cover: 0.16}
  - kind: bridge
    name: Bridge
    text: Carries a road over a stream or ravine.
    fitting: {size: 3}
    rulings: [A road's crossing is as wide as the road.]
    look:
      fill: "#c69c62"
      ink: "#5a3e1c"
      texture: planks
      paint: {brush: bridge, colour: "#a87c4c"}
  - kind: fallen-tree
    name: Fallen tree
    text: Difficult ground. Each model that crosses rolls a D6, and is removed on a 1.
    movement: difficult
    effects: [{type: risk, dice: d6, amount: 1}]
    fitting: {size: 3}
    rulings: [*wide]
    look:
      fill: "#a67744"
      ink: "#4a3015"
      texture: log
      paint: {brush: log, colour: "#8a623c", accent: "#5f9a34"}
  - kind: building
    name: Building
    text: One of a settlement's huts or sheds.
    movement: impassable
    sight: blocked
    effects: [{type: tall, amount: 2}]
    fitting: {size: 3.4}
    rulings: ["A building is impassable, and blocks sight."]
    look:
      fill: "#a85f3c"
      ink: "#4a2514"
      texture: roof
      paint: {brush: thatch, colour: "#c9a55a"}
  - kind: wall
    name: Wall or fence
    text: A low barrier.
    movement: obstacle
    effects: [{type: tall, amount: 1}]
    fitting: {size: 0.4}
    rulings: [A wall or fence is an obstacle.]
    look:
      fill: "#77705f"
      ink: "#332f26"
      paint: {brush: masonry, colour: "#a8a28c"}

tables:
  - id: jungle
    name: Jungle
    text: Players take turns to roll and place, once for each 12 in of the longest edge. Then they lay the trails.
    dice: 2d6
    rulings: [The D3 for trails is rolled with its feature.]
    entries:
      - roll: 2
        features: [dangerous-terrain]
        followUps: [{id: hazard, table: jungle-dangerous-terrain}]
      - {roll: 3, features: [settlement], followUps: &trails [{id: trails, dice: d3}]}
      - {roll: 4, features: [stream]}
      - {roll: 5, name: Clearing, features: [clearing, cleared-ground], followUps: *trails}
      - {roll: 6, name: Hill, features: [hill]}
      - {roll: 7, name: Clearing, features: [clearing, cleared-ground], followUps: *trails}
      - {roll: 8, features: [barren-hill]}
      - {roll: 9, name: Clearing, features: [clearing, cleared-ground], followUps: *trails}
      - {roll: 10, features: [road]}
      - {roll: 11, features: [ravine]}
      - {roll: 12, features: [overgrown-ruins]}
  - id: jungle-dangerous-terrain
    name: Jungle dangerous terrain
    text: Which hazard a roll of 2 on the jungle table places.
    dice: d6
    entries:
      - roll: 1
        name: Marshes
        text: &see Up to 12 in across. The source does not give its effects; they are in the game's rulebook.
        variants: [marshes]
        effects: &hazard [{type: unspecified, text: the effects of Deathworld hazards}]
      - {roll: 2, name: Thermotropic vines, text: *see, variants: [thermotropic-vines], effects: *hazard}
      - {roll: 3, name: Venus mantrap, text: *see, variants: [venus-mantrap], effects: *hazard}
      - roll: 4
        name: Spitting cactus or strangle vines
        text: *see
        variants: [spitting-cactus, strangle-vines]
        effects: *hazard
      - {roll: 5, name: Carnivore lair, text: *see, variants: [carnivore-lair], effects: *hazard}
      - {roll: 6, name: Boiling mud or tar pits, text: *see, variants: [boiling-mud, tar-pits], effects: *hazard}

themes:
  - id: jungle
    name: Jungle
    text: Clearings, streams and settlements, linked by trails through dense jungle.
    table: jungle
    inchesPerRoll: 12
    trails: {feature: trail, length: {min: 12, max: 36}, clearance: 1, longestShared: 6}
    ground: {feature: jungle, cover: {min: 0.5, max: 0.9}}
    pace: null
    rulings:
      - The default board is 72 x 48 in, and the number of rolls is rounded up.
      - Pieces lie wholly on the board and do not overlap. An area with no size in the source may have any; the generator draws 6 to 12 in across.
      - Zones run along the long edges, 12 in deep or a quarter of the short edge if that is less.
      - Turns keep alternating into the trail phase, and a player may pick any feature that still owes trails.
      - Jungle cover is the board less the union of all trails and pieces, jungle hills excepted.
