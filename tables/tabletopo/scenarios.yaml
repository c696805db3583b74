# yaml-language-server: $schema=../../schema/pack.schema.json
id: usual-scenarios
name: The usual scenarios
version: 2
source: The shapes of deployment that are usual in tournament play.

# Each sightAim is the median of Games Workshop's layouts for that deployment: see docs/generator.md.
scenarios:
  - id: long-edges
    name: Long edges
    text: The armies face each other across the short way of the table.
    zones:
      - [[0, 0], [60, 0], [60, 12], [0, 12]]
    objectives: [[30, 22], [30, 6], [30, 38], [10, 22], [50, 22]]
    sightAim: {clearLines: 0.039, hidden: 0.44}
    rulings: &scaled ["It is drawn on 60 x 44 in. On another board it is scaled, and turned to match the long edges."]
  - id: short-edges
    name: Short edges
    text: The armies face each other down the length of the table.
    zones:
      - [[0, 0], [18, 0], [18, 44], [0, 44]]
    objectives: [[30, 22], [10, 22], [50, 22], [30, 6], [30, 38]]
    sightAim: {clearLines: 0.02, hidden: 0.71}
    rulings: *scaled
  - id: stepped-long
    name: Stepped long edges
    text: Each zone runs along a long edge, and one half of it juts forward.
    zones:
      - [[0, 0], [60, 0], [60, 14], [30, 14], [30, 8], [0, 8]]
    objectives: [[30, 22], [42, 6], [18, 38], [10, 18], [50, 26]]
    sightAim: {clearLines: 0.033, hidden: 0.49}
    rulings: *scaled
  - id: stepped-short
    name: Stepped short edges
    text: Each zone runs along a short edge, and one half of it juts forward.
    zones:
      - [[0, 0], [12, 0], [12, 22], [20, 22], [20, 44], [0, 44]]
    objectives: [[30, 22], [14, 34], [46, 10], [22, 8], [38, 36]]
    sightAim: {clearLines: 0.024, hidden: 0.69}
    rulings: *scaled
  - id: diagonal
    name: Diagonal
    text: Each zone is a triangle, from one short edge to the middle of a long one.
    zones:
      - [[0, 0], [30, 44], [0, 44]]
    objectives: [[30, 22], [14, 32], [46, 12], [20, 8], [40, 36]]
    sightAim: {clearLines: 0.006, hidden: 0.75}
    rulings: *scaled
  - id: corners
    name: Corners
    text: The zones are opposite quarters of the table, less a circle round the centre.
    zones:
      - [[0, 22], [21, 22], [21.31, 24.33], [22.21, 26.5], [23.64, 28.36], [25.5, 29.79], [27.67, 30.69], [30, 31],
         [30, 44], [0, 44]]
    objectives: [[30, 22], [14, 32], [46, 12], [14, 10], [46, 34]]
    sightAim: {clearLines: 0.009, hidden: 0.86}
    rulings: *scaled
