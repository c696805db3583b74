// Sets the sections of sections.py. They come as JSON, whose strings Typst never reads as markup.
#let job = json(bytes(sys.inputs.job))

#let ink = rgb("#2a251d")
#let faded = rgb("#6b6252")
#let accent = rgb("#8a3b1e")
#let night = rgb("#1d2a24")
#let cream = rgb("#f3eee2")
#let hairline = 0.5pt + rgb("#cfc6b4")
#let margin = 42pt

#set document(title: job.event, date: none)
#set text(font: "Noto Sans", size: 9.5pt, fill: ink)
#set page(
  width: job.width * 1pt,
  height: job.height * 1pt,
  margin: (x: margin, top: margin, bottom: margin + 8pt),
  footer: context {
    set text(size: 7.5pt, fill: faded)
    grid(columns: (1fr, auto), gutter: 12pt, box(height: 1.3em, clip: true, job.event), counter(page).display())
  },
)
#set table(stroke: none)
#show heading.where(level: 1): set text(size: 20pt)
#show heading.where(level: 2): set text(size: 12pt, fill: accent)
#show heading: set block(above: 16pt, below: 9pt)
// A word too long for its column may break anywhere.
#show regex("\S{28,}"): word => word.text.clusters().join(sym.zws)

#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)

// As large as can be within a width and a height, with no blank room round it.
#let fitted(svg, height) = layout(room => {
  let natural = measure(picture(svg))
  let factor = calc.min(room.width / natural.width, height / natural.height)
  picture(svg, width: natural.width * factor)
})

#let title(words, aside: "") = {
  grid(
    columns: (1fr, auto),
    gutter: 12pt,
    align: bottom,
    heading(level: 1, words),
    block(width: if aside.len() > 30 { 150pt } else { auto }, text(size: 12pt, fill: accent, aside)),
  )
  v(-3pt)
  line(length: 100%, stroke: 1.2pt + accent)
}

#let facts(rows) = if rows.len() > 0 { table(
  columns: (auto, 1fr),
  inset: (left: 0pt, right: 8pt, y: 4pt),
  stroke: (top: hairline),
  ..rows.map(row => (strong(row.label), row.words)).flatten(),
) }

#let notice(words) = block(fill: cream, inset: 8pt, radius: 3pt, width: 100%, sticky: true, words)

#let page-of(round) = context {
  let place = label("round-" + str(round))
  link(place, [page #locate(place).page()])
}

#let schedule(rows) = {
  let diagram(row) = if row.diagram != none { picture(row.diagram, width: 66pt, height: 46pt, fit: "contain") }
  let map(row) = if row.is_revealed { page-of(row.round) } else { text(fill: faded)[To come] }
  let columns = ((heading: [Round], width: auto, cell: row => text(size: 16pt, fill: accent, strong(str(row.round)))),)
  if rows.any(row => row.name != "") { columns.push((heading: [], width: 1fr, cell: row => strong(row.name))) }
  if rows.any(row => row.time != "") { columns.push((heading: [Time], width: 1.1fr, cell: row => row.time)) }
  columns += (
    (heading: [Scenario], width: auto, cell: diagram),
    (heading: [], width: 1.3fr, cell: row => row.scenario),
    (heading: [Terrain], width: 1.1fr, cell: row => row.terrain),
    (heading: [Map], width: auto, cell: map),
  )
  table(
    columns: columns.map(column => column.width),
    align: horizon,
    inset: (left: 0pt, right: 10pt, y: 6pt),
    stroke: (bottom: hairline),
    table.header(..columns.map(column => text(size: 8pt, fill: faded, column.heading))),
    ..rows.map(row => columns.map(column => (column.cell)(row))).flatten(),
  )
}

#let Cover(it) = {
  block(fill: night, width: 100%, outset: (x: margin, top: margin), inset: (top: 40pt, bottom: 28pt), {
    set text(fill: cream)
    text(size: 11pt, tracking: 2pt, upper[Players' pack])
    v(0pt)
    par(leading: 0.4em, text(size: if job.event.len() > 50 { 20pt } else { 36pt }, strong(job.event)))
    v(-2pt)
    text(size: 13pt, it.facts)
    if it.frieze.len() > 0 {
      v(14pt)
      let tiles = it.frieze.map(svg => box(radius: 5pt, clip: true, picture(svg, width: 56pt)))
      stack(dir: ltr, spacing: 8pt, ..tiles)
    }
  })
  v(14pt)
  heading(level: 1)[Schedule]
  schedule(it.schedule)
  notice(it.notes.join(" "))
}

#let RoundPage(it) = block(breakable: it.small_maps.len() + it.rolls.len() > 0, below: 26pt, {
  [#metadata(it.round)#label("round-" + str(it.round))]
  title(it.title, aside: it.time)
  let words = {
    heading(level: 2, outlined: false, it.subject)
    if it.text != "" { par(it.text) }
    facts(it.facts)
  }
  if it.diagram == none { words } else {
    grid(columns: (1fr, 235pt), gutter: 14pt, words, align(right, fitted(it.diagram, 175pt)))
  }
  if it.note != "" { notice(it.note) }
  if it.map != none { align(center, fitted(it.map, 380pt)) }
  facts(it.rolls)
  let columns = if it.small_maps.len() > 9 { 4 } else if it.small_maps.len() > 4 { 3 } else { 2 }
  grid(
    columns: (1fr,) * columns,
    gutter: 8pt,
    ..it.small_maps.map(map => block(breakable: false, stack(
      spacing: 3pt,
      text(size: 8pt, strong[Table #map.table]),
      fitted(map.picture, 560pt / columns),
    ))),
  )
})

#let TableMap(it) = block(breakable: false, below: 10pt, {
  heading(level: 2)[Table #it.table #h(6pt) #text(fill: faded, weight: "regular", it.rounds)]
  let room = job.height * 1pt - 2 * margin
  align(center, fitted(it.picture, if it.is_upright { room - 90pt } else { room / 2 - 56pt }))
})

#let TerrainGuide(it) = {
  heading(level: 2, it.theme)
  if it.text != "" { block(sticky: true, text(fill: faded, it.text)) }
  grid(
    columns: (1fr, 1fr),
    column-gutter: 16pt,
    row-gutter: 11pt,
    ..it.entries.map(entry => grid.cell(breakable: entry.in_play.len() > 600, grid(
      columns: (40pt, 1fr),
      gutter: 8pt,
      box(radius: 3pt, clip: true, picture(entry.swatch, width: 40pt)),
      [#strong(entry.name) \ #text(size: 8.5pt, entry.in_play)],
    ))),
  )
}

#let Proof(it) = block(breakable: false, above: 30pt, {
  title[Check the draw]
  let steps = enum(spacing: 9pt, ..it.steps)
  if it.url == none { steps } else {
    let address = align(center, stack(picture(it.qr_code, width: 100pt), text(size: 7.5pt, link(it.url, it.url))))
    grid(columns: (1fr, 160pt), gutter: 14pt, steps, address)
  }
  heading(level: 2, outlined: false)[What that shows]
  list(spacing: 7pt, ..it.limits)
  heading(level: 2, outlined: false)[The fingerprints]
  facts(it.commitments.enumerate(start: 1).map(((round, digest)) => (
    label: [Round #round],
    words: text(size: 8.5pt, digest.clusters().chunks(8).map(array.join).join(" ")),
  )))
})

// For each type of section: the function that sets it, and the title over a run of them.
#let types = (
  Cover: (Cover, none),
  RoundPage: (RoundPage, none),
  TableMap: (TableMap, [The tables]),
  TerrainGuide: (TerrainGuide, [What the terrain does]),
  Proof: (Proof, none),
)

#let last = none
#for section in job.sections {
  let (setter, words) = types.at(section.type)
  let has-maps = section.type == "RoundPage" and section.small_maps.len() > 0
  let begins-a-run = section.type != last and section.type != "Proof"
  if begins-a-run or has-maps { pagebreak(weak: true) }
  if begins-a-run and words != none { title(words) }
  setter(section)
  last = section.type
}
